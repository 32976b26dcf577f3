//! What the workflow editor asks: all of a file's flaws, what a change makes stale, and the step for a picked element.

use tiller_protocol::{Aim, ChangedLine, Point, Remembered, Snapshot};
use tiller_rules::{
    learn::pick::{self, Picked, Unpickable},
    workflow,
};

use crate::sketch::page;

fn invoices() -> Snapshot {
    page(
        "heading `Billing`
         textbox `Note`
         combobox `Status` options=`Open,Paid`
         checkbox `Urgent`
         button `Save {{ all }}`
         text `Balance: 12.50`
         Table `Invoices`
           Row text `Invoice` | text `Total` | text `Action`
           Row text `A-1041` | text `10.00` | button `Pay`
           Row text `A-1042` | text `20.00` | button `Pay`",
    )
}

fn step(line: &str, row: Option<&str>) -> Aim {
    Aim::Step { line: line.into(), nth: 0, row: row.map(str::to_owned) }
}

fn picked(aim: &Aim, search: &str) -> Picked {
    let page = invoices();
    pick::pick(aim, pick::pickable(aim, search, &page).0[0].id, &page).unwrap()
}

#[test]
fn a_picked_element_gives_the_usual_step_or_takes_the_place_of_the_target() {
    for (line, search, expected) in [
        ("", "note", r#"type "" into the "Note" field"#),
        ("", "status", r#"select "Open" from the "Status" dropdown"#),
        ("", "urgent", r#"check the "Urgent" checkbox"#),
        ("", "save", r#"click the "Save {{ '{' }}{ all }}" button"#),
        (r#"enter "{{ day | date("%d") }}" in Day"#, "note", r#"enter "{{ day | date("%d") }}" in the "Note" field"#),
        (r#"type "x""#, "note", r#"type "x" into the "Note" field"#),
        ("click Old", "pay 1042", r#"click the "Pay" button in the row "A-1042""#),
        ("read Old as sum", "balance", r#"read "Balance" as sum"#),
        ("read Old as sum", "20.00", r#"read the "Total" cell in the row "A-1042" as sum"#),
    ] {
        let picked = picked(&step(line, None), search);
        assert_eq!(picked.words, expected);
        assert!(picked.fingerprint.is_some(), "{expected}");
    }
    let page = invoices();
    let button = page.nodes.iter().find(|node| node.name == "Pay").unwrap().id;
    assert!(matches!(pick::pick(&step(r#"type "x" into Old"#, None), button, &page), Err(Unpickable::Unfit(_))));
}

#[test]
fn a_row_that_varies_goes_on_varying() {
    for (aim, row) in [
        (step("click Old", Some("bill")), "{{ bill.invoice }}"),
        (step(r#"click "Old" in the row "{{ wanted }}""#, None), "{{ wanted }}"),
    ] {
        let picked = picked(&aim, "pay 1042");
        assert_eq!(picked.words, format!(r#"click the "Pay" button in the row "{row}""#));
        let print = picked.fingerprint.unwrap();
        assert_eq!(print.row.as_deref(), Some(row));
        assert!(!format!("{print:?}").contains("1042"), "{print:?}");
    }
}

#[test]
fn tables_and_lists_are_picked_whole_and_pointing_tells_no_text() {
    assert_eq!(picked(&Aim::Rows, "").words, r#"the "Invoices" table"#);
    let cards = page(
        "heading `Guests`
         Item
           heading `Ada` + button `Invite`
         Item
           heading `Bob` + button `Invite`",
    );
    let lists = pick::pickable(&Aim::Rows, "", &cards).0;
    assert_eq!(Vec::from_iter(lists.iter().map(|it| (it.mark.name.as_str(), it.kind.as_str()))), [("Guests", "list")]);
    assert!(pick::pick(&Aim::Rows, lists[0].id, &cards).unwrap().words.contains("\"Guests\""));

    let under = pick::at(&Aim::Element, Point { x: 5.0, y: 25.0 }, None, &invoices()).unwrap();
    assert_eq!((under.kind.as_str(), under.mark.name.as_str(), under.context.as_str()), ("field", "", ""));
}

#[test]
fn a_new_line_keeps_only_what_is_still_true_of_it() {
    use Remembered::{Effect, Element, Picture, Risk, To};
    for (before, after, stale) in [
        (r#"click "Pay""#, r#"Please click "Pay""#, Some(vec![])),
        (r#"click "Pay""#, r#"click "Delete""#, Some(vec![Element, Effect, Risk, Picture])),
        (r#"click "Pay""#, r#"double-click "Pay""#, Some(vec![Effect, Risk, Picture])),
        (r#"type "a" into Note"#, r#"type "b" into Note"#, Some(vec![Effect, Picture])),
        (r#"drag "A" to "B""#, r#"drag "A" to "C""#, Some(vec![To, Effect, Risk, Picture])),
        ("press Enter", "press Tab", Some(vec![Effect, Risk, Picture])),
        ("read Total as a", "read Total as b", Some(vec![])),
        (r#"click "Pay""#, r#"clikc "Pay""#, None),
        (r#"clikc "Pay""#, r#"click "Pay""#, Some(vec![Element, To, Effect, Risk, Picture])),
    ] {
        assert_eq!(workflow::stale(before, after), stale, "{after}");
    }
    assert_eq!(["reload", "read the page", r#"drag "A" to "B""#, ""].map(workflow::open_targets), [0, 1, 2, 1]);
}

#[test]
fn each_step_has_its_own_flaw_and_a_lone_step_tells_what_it_needs() {
    let file = "format: 1\nname: a\nsteps:\n  - frobnicate\n  - reload\n  - if: { shows: x }\n    then:\n      - ''
  - upload \"{{ receipt }}\" to \"{{ place }}\"\noutputs:\n  sum: '{{ sum }}'";
    assert_eq!(Vec::from_iter(workflow::flaws(file).iter().map(|flaw| flaw.line)), [4, 8, 9, 11].map(Some));
    assert_eq!(workflow::read(file).unwrap_err().line, Some(4));

    let lone = "format: 1\nname: a\nsteps:\n  - upload \"{{ receipt }}\" to \"{{ place }} {{ today }}\"";
    let needs = workflow::needs(lone).unwrap();
    assert_eq!(
        Vec::from_iter(needs.iter().map(|it| (it.name.as_str(), it.file))),
        [("place", false), ("receipt", true)]
    );
}

#[test]
fn layout_is_a_change_only_where_there_is_no_other() {
    let changed = |after: &str| {
        let lines = workflow::changes("format: 1\nname: a\nsteps: [reload] # mine\n", after).into_iter();
        Vec::from_iter(lines.filter(|line| !matches!(line, ChangedLine::Same { .. })))
    };
    let added = |text: &str| ChangedLine::Added { text: text.into() };
    assert_eq!(changed("format: 1\nname: a\nsteps:\n- reload\n- go back\n"), [added("  - go back")]);
    assert_eq!(changed("# new\nformat: 1\nname: a\nsteps: [reload] # mine\n"), [added("# new")]);
}
