use tiller_protocol::{Action, Ref, Target};
use tiller_rules::steps::{parse, surely_plain, target, url};

fn said(goal: &str) -> String {
    match parse(goal) {
        Ok(actions) => actions.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
        Err(error) => error.to_string(),
    }
}

/// Each line is a goal, and after `=>` its usual wording if that differs.
fn check(table: &str) {
    let rows = table.lines().map(str::trim).map(|line| line.split_once(" => ").unwrap_or((line, line)));
    let wrong: Vec<_> = rows
        .filter(|(goal, usual)| said(goal) != *usual)
        .map(|(goal, _)| format!("{goal} => {}", said(goal)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_form_reads_back_as_it_is_written() {
    check(
        r#"go to https://example.com/a?b=1
        go back; switch to tab "Title"; close tab
        click "Save"; double-click e12; right-click css "a[href=\"x\"]"; hover over testid "menu"
        type "text" into the Email field; clear the Email field; press Control+A; search for "text"
        select "Large" from the Size dropdown; check "Frost"; uncheck the second checkbox
        drag "A" to "B"; upload "menu.txt" to the Document field
        scroll down; scroll up in the Topics pane; scroll to the top; scroll to the bottom in e4; scroll to "Prices"
        accept the dialog; accept the dialog with "Picnic"; dismiss the dialog
        wait for "Ready"; wait until "Saving" is gone up to 5 seconds; wait for the download up to 90 seconds
        expect "Saved"; read the page; read the Total; find "Parcel 7"
        append "more" to the Body field; type "at the caret"
        click "Delete" in the row "Invoice 1042"; click the Sign in button; click Save and close; click Save and export as PDF; click Inbox (3)"#,
    );
}

#[test]
fn everyday_wordings_mean_the_same() {
    check(
        r#"Please open example.com. => go to https://example.com
        visit localhost:3000/a;b=1;click "X" => go to http://localhost:3000/a;b=1; click "X"
        1. Enter “Ada” in Name, and then tick ‘I agree’ => type "Ada" into Name; check ‘I agree’
        - fill in the Name field with 'Don't; then stop' => type "Don't; then stop" into the Name field
        fill "Name" with "Ada" and press Enter => type "Ada" into "Name"; press Enter
        Click on "A". Click "B", then press the Save button please => click "A"; click "B"; click the Save button
        click "Go" and refresh, and visit example.com => click "Go"; reload; go to https://example.com
        click "A" and right click "B" and confirm the dialog => click "A"; right-click "B"; accept the dialog
        1) click "A" 2) click "B" => click "A"; click "B"
        set the Volume slider to 40 => type "40" into the Volume slider
        set the Size dropdown to "Large" => select "Large" from the Size dropdown
        choose "A", "B" and "C" in Tags => select "A" from Tags; select "B" from Tags; select "C" from Tags
        select "Blue" => click "Blue"
        open "notes.md" => click "notes.md"
        press "Delete" => click "Delete"
        hit ctrl + shift + p; press cmd-a; press Esc; press the Return key => press Control+Shift+P; press Meta+A; press Escape; press Enter
        press down arrow twice; press Ctrl++ => press ArrowDown; press ArrowDown; press Control++
        wait for "Ready" up to 5 minutes => wait for "Ready" up to 300 seconds
        wait up to 30 seconds for "Saving" to disappear => wait until "Saving" is gone up to 30 seconds
        wait for the "Pay" button => wait for "Pay"
        wait for the Save button to appear => wait for "Save"
        check that "Saved" is shown => expect "Saved"
        scroll the Topics pane down => scroll down in the Topics pane
        scroll down to "Prices" => scroll to "Prices"
        turn off the Wi-Fi switch => uncheck the Wi-Fi switch
        switch to the "Help" tab => switch to tab "Help""#,
    );
}

#[test]
fn quoted_text_keeps_its_quotes_and_separators() {
    let typed = |quoted: &str| match parse(&format!("type {quoted} into \"Note\"; go back")).unwrap().remove(0) {
        Action::Type { text, .. } => text,
        other => panic!("{other}"),
    };
    assert_eq!(typed(r#""a; b then c.""#), "a; b then c.");
    assert_eq!(typed(r#""5\" tall\nC:\\new""#), "5\" tall\nC:\\new");
    assert_eq!(typed(r#""C:\new\table""#), r"C:\new\table");
    assert_eq!(typed(r#""She said "hi" to me""#), r#"She said "hi" to me"#);
    assert_eq!(typed(r#"'say "hi"'"#), r#"say "hi""#);
    assert_eq!(typed(r#""a “b” c""#), "a “b” c");
    assert_eq!(typed(r#""{"a": "b"}""#), r#"{"a": "b"}"#);
    assert_eq!(typed(r#"" padded ""#), " padded ");
    assert_eq!(typed(r#""""#), "");
}

#[test]
fn the_part_that_is_not_understood_is_named() {
    for part in [
        "water the plants",
        r#"click "Save"#,
        "press Hyper+Q",
        r#"click "A" and tell me the total"#,
        "wait 5 seconds",
        r#"wait for "x" up to 99999999999999 hours"#,
        r#"expect """#,
        "type my address into the form",
        "click",
    ] {
        assert_eq!(parse(&format!("go back\n{part}\ngo back")).map_err(|error| error.part), Err(part.to_owned()));
    }
    assert_eq!(said(" ; "), "\";\" is not a plain step");
}

#[test]
fn a_goal_that_only_looks_plain_is_not_sure() {
    for goal in [
        "Check whether invoice 7 is paid",
        "Check my inbox",
        "Open the latest invoice",
        "click the cheapest flight",
        "Choose a seat",
        "Go to settings",
        "Clear all my notifications",
        "search for cheap flights",
        r#"Change Bob's phone to "555""#,
        "Read the reviews",
    ] {
        assert!(parse(goal).is_ok() && !surely_plain(goal), "{goal}");
    }
    for goal in [
        "Click Save",
        r#"type "a" into email; check "Frost""#,
        "tick the Terms and conditions checkbox",
        "read the Total",
    ] {
        assert!(surely_plain(goal), "{goal}");
    }
}

#[test]
fn a_ref_is_read_however_a_model_copies_it() {
    for words in ["e12", " E12 ", "[e12]", "[e12 button \"Save\"]", "e12 button \"Save\""] {
        assert_eq!(target(words), Target::Ref(Ref::Element(12)), "{words}");
    }
    assert_eq!(target("\"e12\""), Target::Described("\"e12\"".into()));
}

#[test]
fn only_an_address_is_a_url() {
    assert_eq!(url("127.0.0.1:8000/a").as_deref(), Some("http://127.0.0.1:8000/a"));
    assert_eq!(url("file:///notes.txt").as_deref(), Some("file:///notes.txt"));
    for words in ["settings", "42", "report.pdf", "ada@example.com", "/about", "two words.com", ""] {
        assert_eq!(url(words), None, "{words}");
    }
}

#[test]
fn every_example_in_the_manual_is_surely_plain() {
    let manual = include_str!("../../../../docs/plain-steps.md");
    let examples: Vec<&str> =
        manual.split("```steps\n").skip(1).filter_map(|block| block.split("```").next()).flat_map(str::lines).collect();
    assert!(examples.len() > 30);
    for example in examples {
        assert!(surely_plain(example), "{example}");
    }
}
