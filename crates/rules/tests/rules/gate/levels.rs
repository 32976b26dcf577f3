use tiller_protocol::{
    Action, Element,
    Level::{self, Careful, Normal, Off},
    Node, Point, Rect, Risk, SiteSettings, Snapshot,
};
use tiller_rules::gate::{self, Judgement, Policy, Refusal, judge};

use super::{pending, risk};
use crate::sketch::{act, page};

fn at(level: Level, step: &str, page: &Snapshot) -> Option<Risk> {
    gate::risk(&act(step, page), page, level)
}

#[test]
fn careful_adds_every_form_and_every_settings_page() {
    let search = page("Search\n  searchbox `Words` focused + button `Find` submits");
    let loose = page("textbox `Crop`\nbutton `Save`");
    let links = page(
        "link `Yours` href=https://shop.example.com/einstellungen + link `Lamps` href=https://shop.example.com/lamps",
    );
    let settings = page("heading `Settings`\nswitch `Dark` + link `Lamps` href=https://shop.example.com/lamps");
    let buttonless = page("Form method=post\n  combobox `Status` + checkbox `Pinned`");
    let with_button = page("Form method=post\n  combobox `Status` + button `Save` submits");
    let cases = [
        ("select \"Shut\" from e1", &buttonless, Some(Risk::Form)),
        ("check \"Pinned\"", &buttonless, Some(Risk::Form)),
        ("select \"Shut\" from e1", &with_button, None),
        ("click \"Find\"", &search, Some(Risk::Form)),
        ("press Enter", &search, Some(Risk::Form)),
        ("search for \"lamps\"", &search, Some(Risk::Form)),
        ("type \"lamps\" into e1", &search, None),
        ("click \"Save\"", &loose, Some(Risk::Form)),
        ("click \"Yours\"", &links, Some(Risk::Settings)),
        ("go to example.com/account/profile", &links, Some(Risk::Settings)),
        ("click \"Lamps\"", &links, None),
        ("check \"Dark\"", &settings, Some(Risk::Settings)),
        ("click \"Lamps\"", &settings, None),
    ];
    for (step, page, wanted) in cases {
        assert_eq!((at(Careful, step, page), at(Normal, step, page)), (wanted, None), "{step}");
    }
    assert_eq!(at(Careful, "click e1", &page("button `Delete`")), Some(Risk::Delete));
}

#[test]
fn what_only_careful_asks_about_stays_guarded_once_it_is_approved() {
    let page = page(
        "Form\n  textbox `Crop` + button `Save` submits\nlink `Settings` href=https://shop.example.com/settings\nbutton `Delete`",
    );
    let lifts_guard = |step| match judge(act(step, &page), &page, &Policy { level: Careful, ..Policy::default() }) {
        Judgement::Ask(pending) => pending.approve().was_approved(),
        other => panic!("{other:?}"),
    };
    assert_eq!(["click \"Save\"", "click \"Settings\"", "click \"Delete\""].map(lifts_guard), [false, false, true]);
}

#[test]
fn a_sites_level_holds_for_that_site_alone() {
    let site = |host: &str, level| SiteSettings { host: host.into(), level: Some(level), ..SiteSettings::default() };
    let page = page(
        "button `Delete`\nlink `Sign out` href=https://bank.example.org/bye\nFrame url=https://pay.example.org/\n  button `Pay`",
    );
    let asks = |level, sites: &[SiteSettings], step: &str| {
        let policy = Policy { level, sites: sites.to_vec(), ..Policy::default() };
        matches!(judge(act(step, &page), &page, &policy), Judgement::Ask(_))
    };
    let off_here = [site("example.com", Off)];
    assert!(!asks(Off, &[], "click \"Delete\""));
    assert!(!asks(Normal, &off_here, "click \"Delete\""));
    assert!(asks(Off, &[site("example.com", Off), site("shop.example.com", Normal)], "click \"Delete\""));
    for elsewhere in ["click \"Sign out\"", "click \"Pay\"", "go to bank.example.org/logout"] {
        assert!(asks(Normal, &off_here, elsewhere), "{elsewhere}");
    }
}

#[test]
fn off_still_refuses_files_and_the_browsers_own_addresses() {
    let page = page("file `Document` + link `Notes` href=file:///home/ada/notes.txt");
    let judged = |step| judge(act(step, &page), &page, &Policy { level: Off, ..Policy::default() });
    assert!(matches!(judged("upload \"a.txt\" to e1"), Judgement::Refuse(Refusal::FileNotGiven(_))));
    assert!(matches!(judged("go to chrome://version"), Judgement::Refuse(Refusal::NotWeb(_))));
    assert!(matches!(judged("click \"Notes\""), Judgement::Refuse(Refusal::NotWeb(_))));
}

#[test]
fn a_shortcut_an_address_and_a_spot_are_the_click_that_they_amount_to() {
    assert_eq!(risk("press Alt+P", "textbox `Note` focused + button `Publish` shortcut=Alt+P"), Some(Risk::Send));
    assert_eq!(risk("press Control+K", "button `Pay` tooltip=`Pay (Ctrl+K)`"), Some(Risk::Spend));
    assert_eq!(risk("press d", "button `Delete (D)`"), Some(Risk::Delete));
    assert_eq!(risk("press d", "textbox `Note` focused + button `Delete (D)`"), None);
    assert_eq!(risk("press Enter", "Dialog\n  text `Delete these?`\n  button `Yes`"), Some(Risk::Delete));
    let link = "link `Sign out` href=https://shop.example.com/bye.html";
    assert_eq!(risk("go to https://shop.example.com/bye.html?now", link), Some(Risk::SignOut));

    let page = page("Item\n  text `Invoice 7`\n  button `Delete`");
    let rect = Rect { x: 0.0, y: 20.0, width: 200.0, height: 40.0 };
    let spot = |y| {
        let node = Node { id: page.groups[0].id, rect, ..Node::default() };
        gate::risk(&Action::Click { target: Element { node, offset: Some(Point { x: 5.0, y }) } }, &page, Normal)
    };
    assert_eq!((spot(5.0), spot(30.0)), (None, Some(Risk::Delete)));
}

#[test]
fn an_approval_is_bound_to_what_the_card_masks_and_to_where_the_form_goes() {
    let ask = |card: &str, total: u32, path: &str| {
        let sketch = format!(
            "Form url=https://shop.example.com/{path}\n  text `£{total}` + textbox `Card number` value={card}4242 + button `Pay` submits"
        );
        pending("click \"Pay\"", &page(&sketch)).unwrap()
    };
    let first = ask("111122223333", 5, "a");
    assert!(first.same_as(&ask("111122223333", 5, "a")));
    for other in [ask("999922223333", 5, "a"), ask("111122223333", 500, "a"), ask("111122223333", 5, "b")] {
        assert!(!first.same_as(&other), "{other:?}");
    }
}

#[test]
fn an_allowance_names_the_control_and_what_made_it_risky() {
    let offered = |step: &str, sketch: &str| pending(step, &page(sketch)).unwrap().allowance().map(|it| it.action);
    assert_eq!(offered("click \"Send\"", "textbox `To` value=Ada + button `Send`").unwrap(), "click button \"Send\"");
    assert_eq!(
        offered("click \"Yes\"", "Dialog\n  text `Delete the note?`\n  button `Yes`").unwrap(),
        "click button \"Yes\" under \"Delete the note?\""
    );
    assert_eq!(offered("go to example.com/notes/7/delete?token=abc", "").unwrap(), "go to /notes/*/delete");
    let deleting = |heading: &str, address: &str| {
        let sketch = format!(
            "heading `Hello`\nheading `{heading}`\nbutton `Delete` submits href=https://shop.example.com{address}"
        );
        offered("click \"Delete\"", &format!("Form method=post\n  {}", sketch.replace('\n', "\n  "))).unwrap()
    };
    assert_eq!(deleting("Notes", "/notes/1/delete"), "click button \"Delete\"");
    for (heading, address) in [("Close your account", "/x"), ("More", "/account/delete")] {
        assert_eq!(deleting(heading, address), "click button \"Delete\" in the account's settings");
    }
    assert_eq!(offered("click e2", "Form\n  textbox `Card number` + button submits"), None);
}
