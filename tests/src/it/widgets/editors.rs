//! Quill, ProseMirror and CodeMirror. Each starts with the lines "Hello World" and "Second line".

use serde_json::json;

use super::steps_leave;

/// Has what an editor would turn into a list, pair up or indent if it were typed key by key.
const LINES: &str = "1. Pack (the \"good\" tent\n  - if dry: {go\n\n東京 مرحبا 🌻";

fn replaces_with_several_lines(page: &str) {
    steps_leave(page, &format!("type {LINES:?} into the editor"), json!({"text": LINES}));
}

fn appends_and_types_at_the_caret(page: &str) {
    let steps = r#"append " goes on." to the editor; append "\nThird" to the editor; type " and last""#;
    steps_leave(page, steps, json!({"text": "Hello World\nSecond line goes on.\nThird and last"}));
}

fn clears_and_starts_again(page: &str) {
    steps_leave(page, r#"clear the editor; append "שלום" to the editor"#, json!({"text": "שלום"}));
}

#[test]
fn quill() {
    replaces_with_several_lines("quill");
    appends_and_types_at_the_caret("quill");
    clears_and_starts_again("quill");
}

#[test]
fn prosemirror() {
    replaces_with_several_lines("prosemirror");
    appends_and_types_at_the_caret("prosemirror");
    clears_and_starts_again("prosemirror");
}

#[test]
fn codemirror() {
    replaces_with_several_lines("codemirror");
    appends_and_types_at_the_caret("codemirror");
    clears_and_starts_again("codemirror");
}

#[test]
fn appending_keeps_the_formatting_and_the_toolbar_acts_at_the_caret() {
    let steps = r#"append ", " to the editor; click "Bold"; type "loud""#;
    steps_leave("quill", steps, json!({"text": "Hello World\nSecond line, loud", "bold": ["World", "loud"]}));
}

#[test]
fn a_toolbar_list_whose_words_come_from_a_style_sheet_is_chosen_from() {
    let steps = r#"append "!" to the editor; select "Heading 2" from "Normal""#;
    steps_leave("quill", steps, json!({"headings": [2]}));
}

#[test]
fn a_title_and_a_body_in_one_document_are_told_apart() {
    let steps = r#"type "Minutes" into the Title field; type "All agreed." into the Body field
        append " of May" to the Title field"#;
    let state = json!({"text": "Minutes of May\nAll agreed.", "blocks": ["heading", "paragraph"]});
    steps_leave("prosemirror?titled", steps, state);
}

#[test]
fn a_document_too_long_to_be_drawn_whole_is_appended_to_and_replaced() {
    let lines: Vec<_> = (1..=2000).map(|number| format!("line {number}")).collect();
    steps_leave(
        "codemirror?long",
        r#"append "\nthe end" to the editor"#,
        json!({"text": lines.join("\n") + "\nthe end"}),
    );
    let fewer = lines[..300].join("\n").replace("line", "row");
    steps_leave("codemirror?long", &format!("type {fewer:?} into the editor"), json!({"text": fewer}));
}
