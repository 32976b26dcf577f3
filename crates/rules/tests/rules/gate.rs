mod clues;
mod languages;
mod levels;
mod memory;
mod posted;
mod review;
mod unknown;

use std::path::Path;

use tiller_protocol::{
    BrowserDialog, DialogKind,
    Risk::{self, Account, Delete, Send, SignOut, Spend, Upload},
    Snapshot,
};
use tiller_rules::gate::{Judgement, Pending, Policy, Refusal, Shift, judge};

use crate::sketch::{act, page};

fn pending(step: &str, page: &Snapshot) -> Option<Pending> {
    match judge(act(step, page), page, &Policy::default()) {
        Judgement::Allow(_) => None,
        Judgement::Ask(pending) => Some(pending),
        Judgement::Refuse(refusal) => panic!("{refusal}"),
    }
}

fn risk(step: &str, sketch: &str) -> Option<Risk> {
    pending(step, &page(sketch)).map(|pending| pending.risk)
}

#[test]
fn a_buttons_words_say_what_it_risks() {
    let labels = [
        (
            Some(Spend),
            "Buy now|Pay £24.00|Place your order|Confirm and pay|Review & pay|Donate|Upgrade to Pro|Book now|Order|Send money",
        ),
        (
            Some(Delete),
            "Delete|Remove|Erase all recipes|Yes, delete it|Permanently delete|Move to trash|Cancel subscription|Clear history|Empty the list|Remove account and filters",
        ),
        (
            Some(Send),
            "Send|Send reply|Publish|Post|Submit application|Save and send|Invite|Add comment|Submit|Share with the team",
        ),
        (
            Some(Account),
            "Change password|Turn off two-factor authentication|Close my account|Revoke|Generate API key|Create account",
        ),
        (Some(SignOut), "Sign out|Log out|Logout"),
        (
            None,
            "Remove filter|Order by price|How to delete your account|Add to cart|Remove from cart|Save draft|Save|Next|Sign in|Reject all|Cancel|Close|Clear|Clear all|Reset|Search|Don't send|No, keep it|Undo delete|Payment methods|Order history|Purchase history|Sent|Deleted items|Checkout|Continue to payment|Posts|Apply filters|Share|Reply|Edit|Update|Confirm|OK|Add invoice|Export",
        ),
    ];
    let wrong: Vec<_> = labels
        .iter()
        .flat_map(|(wanted, labels)| {
            labels.split('|').map(move |label| (wanted, label, risk("click e1", &format!("button `{label}`"))))
        })
        .filter(|(wanted, _, found)| *wanted != found)
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn icons_tooltips_and_hidden_names_count() {
    assert_eq!(risk("click e1", "button icon=trash"), Some(Delete));
    assert_eq!(risk("click e1", "button tooltip=Send"), Some(Send));
    assert_eq!(risk("double-click e1", "button `View` text=`Buy now`"), Some(Spend));
    assert_eq!(risk("hover over e1", "button `Delete`"), None);
    assert_eq!(risk("type \"x\" into e1", "button `Delete`"), Some(Delete));
    assert_eq!(risk("check e1", "button `Delete`"), Some(Delete));
    assert_eq!(risk("select \"A\" from e1", "button `Delete`"), Some(Delete));
    assert_eq!(risk("drag e1 to e2", "button `Pay` + clickable `Done`"), Some(Spend));
}

#[test]
fn a_link_asks_only_when_following_it_acts() {
    let link =
        |name: &str, path: &str| risk("click e1", &format!("link `{name}` href=https://shop.example.com/{path}"));
    assert_eq!(link("Sign out", "bye.html"), Some(SignOut));
    assert_eq!(link("Erase all recipes", "page#"), Some(Delete));
    assert_eq!(link("Read more", "notes/7/delete"), Some(Delete));
    assert_eq!(link("Tidy", "x.php?action=delete&id=7"), Some(Delete));
    assert_eq!(link("How to delete your account", "help/delete-account"), None);
    assert_eq!(link("Send us a message", "contact"), None);
    assert_eq!(link("Change password", "password_change"), None);
    assert_eq!(link("Trash", "trash"), None);
    assert_eq!(risk("go to example.com/logout", ""), Some(SignOut));
    assert_eq!(risk("go to example.com/orders?q=delete", ""), None);
}

#[test]
fn a_form_gives_a_plain_button_its_meaning() {
    let form = |fields: &str, button: &str| {
        risk("click the button", &format!("Form\n  {fields}\n  button `{button}` submits"))
    };
    assert_eq!(form("textbox `Number` autocomplete=cc-number", "Confirm"), Some(Spend));
    assert_eq!(form("textbox `Card number`", "Apply coupon"), None);
    assert_eq!(form("text `Total to pay: £24`", "Confirm"), Some(Spend));
    assert_eq!(form("textbox `New password` input_type=password", "Save"), Some(Account));
    assert_eq!(form("heading `Security` + textbox `Timeout`", "Save"), Some(Account));
    assert_eq!(form("textbox `Your message`", "Done"), Some(Send));
    assert_eq!(form("checkbox `Delete` checked", "Save"), Some(Delete));
    assert_eq!(form("textbox `Comment`", "Save"), None);
    assert_eq!(form("textbox `Crop`", "Next"), None);
    assert_eq!(form("textbox `Username` + textbox `Password` input_type=password", "Submit"), None);
    let posted = |path: &str| {
        risk(
            "click e1",
            &format!("Form method=post url=https://shop.example.com/{path}\n  button `Continue reading` submits"),
        )
    };
    assert_eq!(posted("api/account/delete"), Some(Delete));
    assert_eq!(posted("orders/7/edit"), None);
    assert_eq!(posted("cart/remove"), None);
}

#[test]
fn yes_means_what_the_question_asks() {
    assert_eq!(risk("click \"Yes\"", "Dialog\n  text `Delete these?`\n  button `Yes` + button `No`"), Some(Delete));
    assert_eq!(risk("click \"No\"", "Dialog\n  text `Delete these?`\n  button `Yes` + button `No`"), None);
    assert_eq!(risk("click \"OK\"", "Dialog `Send invoice`\n  button `OK`"), Some(Send));
    assert_eq!(risk("click \"OK\"", "Dialog\n  text `Your invoice was deleted.`\n  button `OK`"), None);
    assert_eq!(risk("click \"Yes\"", "Dialog\n  text `Show the tour?`\n  button `Yes`"), None);
    let listed = "text `Book: Atlas`\n".repeat(300);
    let confirmation =
        format!("text `Are you sure you want to delete the selected books?`\n{listed}button `Yes, I’m sure`");
    assert_eq!(risk("click the button", &confirmation), Some(Delete));
}

#[test]
fn cookie_choices_sorting_and_help_topics_do_not_ask() {
    let banner = "Dialog `We value your privacy`\n  heading `Privacy` + text `We use cookies.`\n  button `Continue without accepting`";
    assert_eq!(risk("click the button", banner), None);
    assert_eq!(risk("click e1", "Table\n  Row button `Order` | text `Price`\n  Row text `7` | text `£1`"), None);
    assert_eq!(risk("click the button", "text `How do I cancel my order?`\nbutton `Confirm`"), None);
}

#[test]
fn accepting_a_browser_dialog_is_judged_by_its_message() {
    let asks = |step: &str, kind, message: &str| {
        let dialog = Some(BrowserDialog { kind, message: message.into(), default_text: String::new() });
        pending(step, &Snapshot { dialog, ..page("") }).map(|pending| pending.risk)
    };
    assert_eq!(asks("accept the dialog", DialogKind::Confirm, "Remove every item?"), Some(Delete));
    assert_eq!(asks("dismiss the dialog", DialogKind::Confirm, "Remove every item?"), None);
    assert_eq!(asks("accept the dialog", DialogKind::Alert, "Buy the bread last."), None);
}

#[test]
fn a_list_of_actions_asks_when_it_runs() {
    let bulk = |chosen: &str| format!("Form\n  combobox `Action:` value=`{chosen}` + button `Go` submits");
    assert_eq!(risk("select \"Delete selected\" from e1", &bulk("---")), None);
    assert_eq!(risk("click \"Go\"", &bulk("Delete selected")), Some(Delete));
    assert_eq!(risk("click \"Go\"", &bulk("Export selected")), None);
    assert_eq!(risk("select \"Delete\" from e1", "button `More`"), Some(Delete));
    assert_eq!(risk("select \"Post\" from e1", "combobox `Delivery`"), None);
    assert_eq!(risk("drag e1 to e2", "clickable `Note` + clickable `Trash`"), Some(Delete));
    assert_eq!(risk("uncheck e1", "switch `Two-factor authentication` checked"), Some(Account));
    assert_eq!(risk("check e1", "switch `Two-factor authentication` checked"), None);
    let ticked = |rest| risk("check e1", &format!("Form method=post\n  checkbox `Delete my account` {rest}"));
    assert_eq!(ticked(""), Some(Delete));
    assert_eq!(ticked("+ button `Save` submits"), None);
}

#[test]
fn a_key_is_judged_as_the_click_that_it_amounts_to() {
    let chat = "Form\n  textbox `Words` focused + button `Send` submits";
    assert_eq!(risk("press Enter", chat), Some(Send));
    assert_eq!(risk(r#"type "hi\n" into e1"#, chat), Some(Send));
    assert_eq!(risk(r#"search for "hi" in e1"#, chat), Some(Send));
    assert_eq!(risk("press Space", chat), None);
    assert_eq!(risk("press Backspace", chat), None);
    assert_eq!(risk("press Enter", "Search\n  searchbox `Find a message` focused"), None);
    assert_eq!(risk("press Enter", "textbox `Title` focused\nbutton `Delete`"), None);
    assert_eq!(risk("press Enter", "textbox `Message` multiline focused"), Some(Send));
    let letter = "Form\n  textbox `Subject` + textbox `Message` multiline focused + button `Send` submits";
    assert_eq!(risk("press Enter", letter), None);
    assert_eq!(risk("press ctrl+Enter", letter), Some(Send));
    assert_eq!(risk("press Space", "button `Pay` focused"), Some(Spend));
    assert_eq!(risk("press Delete", "treeitem `Report` focused"), Some(Delete));
}

#[test]
fn the_card_shows_the_values_with_secrets_masked() {
    let sketch = "Form\n  textbox `Name` value=Ada + textbox `Note` + checkbox `Gift` checked
  textbox `Card number` value=`4242 4242 4242 4242` + textbox `CVC` value=123 + textbox `Key` input_type=password value=abc
  button `Pay` submits";
    let asked = pending("click \"Pay\"", &page(sketch)).unwrap();
    let values: Vec<_> = asked.values.iter().map(|it| format!("{}={}", it.label, it.value)).collect();
    assert_eq!(values, ["Name=Ada", "Gift=checked", "Card number=•••• 4242", "CVC=••••••••", "Key=••••••••"]);
    assert_eq!((asked.site.as_str(), asked.why.as_str()), ("shop.example.com", "The button \"Pay\" may spend money."));
}

#[test]
fn an_approval_is_for_one_element_row_value_and_origin() {
    let row =
        |name: &str, amount: u32| page(&format!("Row text `{name}` | textbox `Amount` value={amount} | button `Pay`"));
    let ask = |page: &Snapshot| pending("click \"Pay\"", page).unwrap();
    let first = ask(&row("Ada", 5));
    assert!(first.same_as(&ask(&row("Ada", 5))));
    assert!(!first.same_as(&ask(&row("Ada", 500))));
    assert!(!first.same_as(&ask(&row("Bob", 5))));
    assert!(!first.same_as(&ask(&Snapshot { url: "http://shop.example.com/page".into(), ..row("Ada", 5) })));
}

#[test]
fn a_payment_quotes_the_totals_that_are_its_own() {
    let quoted = |sketch: &str| {
        let why = pending("click \"Pay\"", &page(sketch)).unwrap().why.clone();
        why.strip_prefix("The button \"Pay\" may spend money.").unwrap().trim().to_owned()
    };
    for (before, total) in [
        ("text `Subtotal $40.00`\ntext `Total $42.00`", "Total $42.00"),
        ("text `Total items` + text `3`\ntext `Amount due:` + text `CHF 12`", "Amount due: CHF 12"),
        (
            "Table\n  Row text `Item` | text `Total`\n  Row text `9.00` | text `18.00`\ntext `Summe 1.200,50`",
            "Summe 1.200,50",
        ),
        ("text `Order total: $120`\ntext `Total savings: $15`\ntext `Total tax: $20`", "Order total: $120"),
        ("text `Total (3 items)` + text `$100` look=struck + text `$80` + text `$4 shipping`", "Total (3 items) $80"),
        ("text `合計` + text `3,000円`", "合計 3,000円"),
    ] {
        assert_eq!(quoted(&format!("{before}\nbutton `Pay`")), format!("The page shows \"{total}\"."));
    }
    assert_eq!(quoted("Row text `Invoice 7` | button `Pay`\ntext `Total $900`"), "");
    assert_eq!(quoted("text `Total $900`\nDialog\n  text `Total $5`\n  button `Pay`"), "The page shows \"Total $5\".");
}

#[test]
fn an_approval_is_bound_to_what_stands_around_its_button() {
    let ask = |step: &str, sketch: &str| pending(step, &page(sketch)).unwrap();
    let shift = |then: &str, now: &str| ask("click \"Delete\"", then).shifts_to(&ask("click \"Delete\"", now));
    let inbox = |ada: &str, bob: &str| {
        format!("button `Delete`\nRow checkbox `Pick` {ada} | text `Ada`\nRow checkbox `Pick` {bob} | text `Bob`")
    };
    let first = inbox("checked", "checked=false");
    assert_eq!(shift(&first, &format!("{first}\nRow checkbox `Pick` checked=false | text `Cy`")), []);
    assert_eq!(shift(&first, &inbox("checked=false", "checked")), [Shift::Selection]);
    assert_eq!(shift(&first, &inbox("checked", "checked")), [Shift::Selection]);
    assert_eq!(shift("button `Delete`\nheading `Lunch`", "button `Delete`\nheading `Lease`"), [Shift::Heading]);
    assert_eq!(shift("button `Delete`\nheading `12:00` restless", "button `Delete`\nheading `12:01`"), []);
    let row = "Row text `Ada` | button `Delete`";
    assert_eq!(shift(&format!("{row}\nheading `Inbox (1)`"), &format!("{row}\nheading `Inbox (2)`")), []);

    let moved = Snapshot { url: "https://shop.example.com/page#mail/8".into(), ..page("button `Delete`") };
    let later = pending("click \"Delete\"", &moved).unwrap();
    assert_eq!(ask("click \"Delete\"", "button `Delete`").shifts_to(&later), [Shift::Address]);
    let pay =
        |total: &str| ask("click \"Pay\"", &format!("Form\n  button `Pay` submits\ntext `Total {total}` restless"));
    assert_eq!(pay("$5").shifts_to(&pay("$500")), [Shift::Action]);
}

#[test]
fn only_given_files_and_web_addresses_get_through() {
    let (page, policy) =
        (page("file `Document`"), Policy { files: vec!["/home/ada/menu.txt".into()], ..Policy::default() });
    let judged = |step: &str| judge(act(step, &page), &page, &policy);
    let Judgement::Ask(asked) = judged("upload \"menu.txt\" to e1") else { panic!() };
    assert_eq!(asked.risk, Upload);
    assert_eq!(asked.approve().file(), Some(Path::new("/home/ada/menu.txt")));
    for file in ["diary.txt", "/home/bob/menu.txt", "../menu.txt"] {
        assert!(
            matches!(judged(&format!("upload \"{file}\" to e1")), Judgement::Refuse(Refusal::FileNotGiven(_))),
            "{file}"
        );
    }
    for url in ["file:///home/ada/menu.txt", "javascript:void(0)", "chrome://version", "data:text/plain,hi"] {
        assert!(matches!(judged(&format!("go to {url}")), Judgement::Refuse(Refusal::NotWeb(_))), "{url}");
    }
    assert!(matches!(judged("go to about:blank"), Judgement::Allow(_)));
}
