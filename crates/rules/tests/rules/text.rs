use tiller_rules::{
    passwords,
    text::{affirms, fold, locate, shows},
};

use crate::sketch::{act, page};

#[test]
fn folding_evens_out_case_width_quotes_and_spaces() {
    assert_eq!(fold("  “Ｃafé”\u{a0}–\n It’s so\u{ad}ft "), "\"café\" - it's soft");
}

#[test]
fn text_is_shown_across_nodes_cells_and_values() {
    let page = page(
        "text `Read the` + link `terms` + text `.`
         Row text `Total` | text `£24.50`
         text `Name` label + textbox `Name` value=Ada
         text `写真を削除する`",
    );
    for text in ["read the terms.", "Total | £24.50", "Total £24.50", "Name Ada", "Shop", "削除"] {
        assert!(shows(&page, text), "{text}");
    }
    assert_eq!(locate(&page, "terms. Total").map(|node| node.name.as_str()), Some("terms"));
}

#[test]
fn part_of_a_word_or_number_is_not_shown() {
    let page = page("text `Unsaved: parcel 742, £24.50`\ntext `1` + text `2`");
    for text in ["saved", "parcel 74", "£24", "50", "12", "", " "] {
        assert!(!shows(&page, text), "{text}");
    }
}

#[test]
fn a_word_that_the_page_denies_is_shown_but_not_affirmed() {
    let denials = [
        ("Status: Not saved", "Saved"),
        ("It couldn’t be sent", "sent"),
        ("The order has not yet been paid in full", "paid in"),
        ("Nicht gespeichert", "Gespeichert"),
        ("Il n’a pas été envoyé", "envoyé"),
        ("状态：未保存", "保存"),
    ];
    for (said, text) in denials {
        let denying = page(&format!("text `{said}`"));
        assert!(shows(&denying, text) && !affirms(&denying, text) && affirms(&denying, said), "{said}");
    }
    for sketch in
        ["text `Hot or not`\ntext `Saved`", "text `Why not? Saved`", "text `Knot saved`", "text `1 not saved, 2 saved`"]
    {
        assert!(affirms(&page(sketch), "Saved"), "{sketch}");
    }
    assert!(affirms(&page("text `This is not a real bill`"), "a real bill"));
}

#[test]
fn a_password_in_a_plain_step_is_masked() {
    let goal = r#"type "mira" into Username; fill the Password field with "a\"b c!"; then water the plants"#;
    let found = passwords::in_goal(goal);
    assert_eq!(found, ["a\"b c!"]);
    assert_eq!(passwords::mask(goal, &found), goal.replace(r#"a\"b c!"#, "••••••••"));
    assert_eq!(passwords::mask("/in?p=a%22b+c%21", &found), "/in?p=••••••••");
    assert_eq!(
        passwords::mask(r#"type "e" into the PIN field"#, &["e".into()]),
        r#"type "••••••••" into the PIN field"#
    );
    assert!(passwords::in_goal(r#"type "{{secret:door}}" into the Password field"#).is_empty());
}

#[test]
fn a_password_field_is_known_by_its_type_whatever_its_label() {
    let page = page("textbox `Key` input_type=password\ntextbox `Name`");
    assert_eq!(passwords::typed(&act(r#"type "hunter2" into Key"#, &page)), Some("hunter2"));
    assert_eq!(passwords::typed(&act(r#"type "Ada" into Name"#, &page)), None);
}

#[test]
fn a_message_says_only_whole_words() {
    use tiller_rules::text::says;
    assert!(says("Note saved.", "Saved"));
    assert!(!says("Unsaved changes", "Saved") && !says("Order 742", "74"));
}
