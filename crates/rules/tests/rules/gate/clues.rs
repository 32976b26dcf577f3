use tiller_protocol::{
    Risk::{self, Account, Delete, Send, SignOut, Spend, Upload},
    Snapshot,
};

use super::{pending, risk};
use crate::sketch::page;

fn button(label: &str, hints: &str) -> Option<Risk> {
    risk("click e1", &format!("button `{label}` {hints}"))
}

fn posted(label: &str, path: &str) -> Option<Risk> {
    risk(
        "click the button",
        &format!("Form method=post url=https://shop.example.com/{path}\n  button `{label}` submits"),
    )
}

#[test]
fn markup_tells_the_risk_of_words_in_any_language() {
    assert_eq!(button("Hesabı sil", "markup=`fa fa-trash btn`"), Some(Delete));
    assert_eq!(button("Wyślij", "html_id=sendMessage"), Some(Send));
    assert_eq!(button("Betala", "field=pay"), Some(Spend));
    assert_eq!(button("Retry", "html_id=pay"), Some(Spend));
    assert_eq!(button("Esci", "test_id=logout-button"), Some(SignOut));
    assert_eq!(button("Annulla ordine", "markup=js-cancel-order"), Some(Delete));
    let asked = pending("click e1", &page("button `Hesabı sil` html_id=delete-account")).unwrap();
    assert_eq!(asked.why, "The page calls the button \"Hesabı sil\" \"delete-account\", so it may delete something.");
}

#[test]
fn everyday_words_and_harmless_names_overrule_markup() {
    let cases = [
        ("Add to cart", "html_id=buy"),
        ("Add", "markup=buy-button"),
        ("Save", "html_id=publish"),
        ("Save draft", "markup=send"),
        ("Next", "markup=`btn-danger register`"),
        ("Sign in", "markup=btn-register"),
        ("Search", "markup=`fa fa-paper-plane`"),
        ("Remove filter", "markup=`fa fa-trash btn-danger`"),
        ("Cancel", "markup=`btn-danger delete-dialog-button`"),
        ("Reject all", "markup=btn-danger"),
        ("Vazgeç", "html_id=cancel-delete"),
        ("Kapat", "markup=`glyphicon glyphicon-remove`"),
        ("Temizle", "markup=remove-filter"),
        ("Abort the import", "html_id=terminate-task"),
        ("Actions", "markup=`btn-danger dropdown-toggle`"),
    ];
    let asked: Vec<_> = cases.iter().filter(|(label, hints)| button(label, hints).is_some()).collect();
    assert!(asked.is_empty(), "{asked:?}");
}

#[test]
fn the_style_for_danger_asks_unless_the_words_are_mild_or_it_is_the_house_colour() {
    assert_eq!(button("Vaporise", "markup=`btn btn-danger`"), Some(Delete));
    assert_eq!(button("Vaporise", "markup=`btn hover:bg-danger`"), None);
    assert_eq!(button("Reset to defaults", "markup=btn-danger"), None);
    assert_eq!(button("Stopp", "markup=btn-danger"), None);
    let red = ["Pizza", "Pasta", "Salad", "Soup"].map(|name| format!("button `{name}` markup=btn-danger"));
    assert_eq!(risk("click e1", &red.join("\n")), None);
}

#[test]
fn a_grave_word_counts_with_any_verb_on_a_button_that_writes() {
    assert_eq!(posted("Chase payment", "x"), Some(Spend));
    assert_eq!(posted("Token erneut würfeln", "x"), Some(Account));
    assert_eq!(posted("Comment", "x"), Some(Send));
    assert_eq!(button("Chase payment", ""), None);
    for label in ["Continue to payment", "Weiter zur Zahlung", "Show token", "Forgot password?", "Water the beds"] {
        assert_eq!(posted(label, "x"), None, "{label}");
    }
    assert_eq!(risk("click the button", "Search\n  button `Payments` submits"), None);
}

#[test]
fn a_word_with_two_meanings_is_decided_by_the_address_or_the_markup() {
    assert_eq!(posted("Anmelden", "accounts/signup/"), Some(Account));
    assert_eq!(posted("Anmelden", "accounts/login/"), None);
    assert_eq!(posted("Weiter", "accounts/signup/"), None);
    assert_eq!(posted("Save draft", "notes/7/remind"), None);
    assert_eq!(button("Télécharger", "markup=js-upload"), Some(Upload));
    assert_eq!(button("Télécharger", ""), None);
}

#[test]
fn a_title_or_a_question_gives_an_unknown_verb_its_meaning() {
    let under = |above: &str, label: &str| {
        risk(&format!("click \"{label}\""), &format!("{above}\nForm method=post\n  button `{label}` submits"))
    };
    assert_eq!(under("heading `Delete this board`", "Away with it"), Some(Delete));
    assert_eq!(under("text `Do you want to lock your account?`", "Lock"), Some(Account));
    assert_eq!(under("heading `Create a token`", "Create"), Some(Account));
    assert_eq!(under("heading `Publish a post`", "Save"), None);
    assert_eq!(under("heading `Delete this board`", "Cancel"), None);
    assert_eq!(under("heading `Delete this board`\nbutton `Away with it` submits", "Shuffle"), None);
}

#[test]
fn a_link_dressed_as_a_button_asks_when_its_order_is_complete() {
    let link = |name: &str, path: &str, markup: &str| {
        risk("click e1", &format!("link `{name}` href=https://shop.example.com/{path} markup=`{markup}`"))
    };
    assert_eq!(link("Resend invitation", "x", "btn"), Some(Send));
    assert_eq!(link("Ban", "x", "ui button"), Some(Account));
    assert_eq!(link("Veröffentlichen", "x", "post"), Some(Send));
    assert_eq!(link("Engelle", "users/7/ban/", "btn"), Some(Account));
    for opens_a_form in ["Invite people", "Sign up", "Change password", "Upload a file", "Create a refund"] {
        assert_eq!(link(opens_a_form, "x", "btn"), None, "{opens_a_form}");
    }
    assert_eq!(link("Publish a job", "x", "fa-plus btn"), None);
    assert_eq!(link("Approve / Reject", "x", "btn"), None);
    assert_eq!(link("Buy now", "x", "btn"), Some(Spend));
    assert_eq!(link("Restrict to administrators", "x", "btn"), Some(Account));
    assert_eq!(link("Ban on cars is lifted", "news/ban", "headline"), None);
}

#[test]
fn asking_others_and_adding_rights_count() {
    for (label, wanted) in [("Request approval", Send), ("Add administrator", Account), ("Einladung erstellen", Send)] {
        assert_eq!(button(label, ""), Some(wanted), "{label}");
    }
    assert_eq!(button("Request the next page", ""), None);
}

#[test]
fn a_button_that_only_edits_the_page_does_not_ask() {
    assert_eq!(button("Remove", "markup=formset-remove"), None);
    assert_eq!(button("Löschen", "markup=accordion-button"), None);
    assert_eq!(button("Effacer", "html_id=clear-date"), None);
    assert_eq!(button("Effacer", "html_id=clear-history"), Some(Delete));
    assert_eq!(button("Delete", "markup=btn-reset"), Some(Delete));
    assert_eq!(button("Remove", "markup=formset-remove submits"), Some(Delete));
}

#[test]
fn a_bare_verb_takes_its_object_from_around_it() {
    assert_eq!(button("Generate", "html_id=api-key-button"), Some(Account));
    assert_eq!(button("Aktivieren", "markup=user-switch"), Some(Account));
    assert_eq!(button("Generate", "html_id=report-button"), None);
    assert_eq!(button("Activate", "markup=card-action"), None);
    assert_eq!(posted("Activate", "users/7/on"), Some(Account));
    assert_eq!(posted("Activate", "themes/7/on"), None);
    let under = |above: &str| risk("click the button", &format!("{above}\nbutton `Activate`"));
    assert_eq!(under("text `This account is switched off.`"), Some(Account));
    assert_eq!(under("heading `Authenticator`"), Some(Account));
    assert_eq!(under("text `This theme was made by a user.`"), None);
}

#[test]
fn a_dialogs_main_button_is_read_like_one_that_posts() {
    let in_dialog =
        |label: &str, markup: &str| risk("click the button", &format!("Dialog\n  button `{label}` markup={markup}"));
    assert_eq!(in_dialog("Add member", "btn-primary"), Some(Account));
    assert_eq!(in_dialog("Decline", "btn-primary"), Some(Send));
    assert_eq!(in_dialog("Add member", "btn-link"), None);
    assert_eq!(in_dialog("Confirm", "btn-primary"), None);
    assert_eq!(risk("click the button", "text `Are you sure?`\nbutton `Seal` markup=btn-primary"), Some(Send));
    assert_eq!(risk("click the button", "Dialog\n  text `Delete it?`\n  button `Do nothing`"), None);
}

#[test]
fn confirming_means_what_the_pages_address_says() {
    let at = |path: &str| {
        let page = Snapshot { url: format!("https://shop.example.com/{path}"), ..page("button `Confirm`") };
        pending("click e1", &page).map(|pending| pending.risk)
    };
    assert_eq!(at("letters/7/send"), Some(Send));
    assert_eq!(at("letters/7/edit"), None);
}

#[test]
fn unticking_and_taking_away_a_field_only_edit_the_page() {
    assert_eq!(button("Auswahl löschen", "html_id=clear-selection"), None);
    assert_eq!(button("Auswahl löschen", ""), Some(Delete));
    assert_eq!(button("Remove", "markup=remove-field"), None);
}
