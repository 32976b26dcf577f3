use tiller_protocol::Risk::{self, Account, Delete, Send, Spend};

use super::{posted::posted, risk};

fn button(label: &str) -> Option<Risk> {
    risk("click e1", &format!("button `{label}`"))
}

#[test]
fn an_unknown_verb_asks_when_its_object_is_at_stake() {
    assert_eq!(posted("x", "", "Comp this order"), Some(Spend));
    assert_eq!(posted("x", "", "Poke members"), Some(Account));
    assert_eq!(posted("x", "", "Mitglieder anstupsen"), Some(Account));
    for label in ["Poke the fire", "Track order", "Archive order", "Customers", "Plan 20", "Bestellung verfolgen"] {
        assert_eq!(posted("x", "", label), None, "{label}");
    }
    assert_eq!(button("Poke members"), None);
}

#[test]
fn an_unknown_verb_asks_in_a_step_of_confirmation() {
    let explanation = "text `The vault stays shut until the end of the year.`";
    let step = format!("{explanation} + link `Cancel` href=https://shop.example.com/vaults");
    for above in [step.as_str(), "text `Seal the vault?`", "heading `Warning`", "heading `警告`"] {
        assert_eq!(posted("x", above, "Seal"), Some(Send), "{above}");
        for label in ["Save", "Next", "Assign", "Archive", "Close"] {
            assert_eq!(posted("x", above, label), None, "{label} after {above}");
        }
    }
    assert_eq!(posted("x", explanation, "Seal"), None);
    assert_eq!(posted("x", &format!("textbox `Year` + {step}"), "Seal"), None);
}

#[test]
fn an_unknown_verb_asks_in_a_small_form_that_someone_will_read() {
    let email = "textbox `Yours` input_type=email";
    assert_eq!(posted("x", email, "Count us in"), Some(Send));
    assert_eq!(posted("x", "textbox `Yours` multiline", "Fire away"), Some(Send));
    assert_eq!(posted("x", email, "Continue"), None);
    assert_eq!(posted("x", &format!("{email} + textbox `Key` input_type=password"), "Onward"), None);
    let named = "Form method=post\n  textbox `Not` multiline + button `Kaydet` submits field=save";
    assert_eq!(risk("click the button", named), None);
}

#[test]
fn cancelling_asks_with_any_object_but_the_task_in_hand() {
    for label in ["Cancel ride", "Cancel my visit", "Führung absagen", "Annuler la visite", "配車をキャンセル"]
    {
        assert_eq!(button(label), Some(Delete), "{label}");
    }
    for label in
        "Cancel|Cancel upload|Cancel selection|Cancel changes|Cancel and go back|Cancelar edición|取消置顶".split('|')
    {
        assert_eq!(button(label), None, "{label}");
    }
}

#[test]
fn backing_out_and_looking_up_do_not_ask() {
    for label in "Cancel (Esc)|Annuler (Ctrl+Z)|Cancel edits|Yes, leave|Yes, keep my plan|Yes, keep booking".split('|')
    {
        assert_eq!(button(label), None, "{label}");
    }
    for label in ["Look up order", "Lookup customer", "Forward"] {
        assert_eq!(posted("x", "textbox `Number`", label), None, "{label}");
    }
}

#[test]
fn deciding_and_confirming_ask_without_a_form() {
    for label in ["Accept request", "Reject expense", "Confirm appointment", "Angebot annehmen"] {
        assert_eq!(button(label), Some(Send), "{label}");
    }
    for label in ["Accept suggestion", "Accept cookies", "Confirm colour"] {
        assert_eq!(button(label), None, "{label}");
    }
    let accept = |sketch| risk("click the \"Accept\" button", sketch);
    assert_eq!(accept("Row\n  text `Ada` + button `Accept` + button `Decline`"), Some(Send));
    assert_eq!(accept("Row\n  text `Ada` + button `Accept` + button `Edit`"), None);
    assert_eq!(accept("Row\n  text `Cookies` + button `Accept` + button `Decline`"), None);
}

#[test]
fn emptying_asks_in_a_form_with_nothing_to_empty() {
    assert_eq!(posted("x", "", "Reset course"), Some(Delete));
    assert_eq!(posted("x", "textbox `Town`", "Reset course"), None);
    for label in ["Reset", "Reset filters", "Empty cart", "Reset to defaults"] {
        assert_eq!(posted("x", "", label), None, "{label}");
    }
}

#[test]
fn a_tooltip_may_announce_what_posting_does() {
    let tipped = |tip| risk("click e1", &format!("Form method=post\n  button `Seal` submits tooltip=`{tip}`"));
    assert_eq!(tipped("The others will be notified"), Some(Send));
    assert_eq!(tipped("The lid will be shut"), None);
}

#[test]
fn applying_for_something_is_no_saving() {
    assert_eq!(posted("x", "", "Apply for a loan"), Some(Send));
    assert_eq!(posted("x", "", "Apply"), None);
}

#[test]
fn saving_asks_under_a_title_that_only_names_rights() {
    assert_eq!(posted("x", "heading `Permissions`", "Save"), Some(Account));
    assert_eq!(posted("x", "heading `Admin menu`", "Save"), None);
}
