//! Recording an element on one page, and looking for it on another.

use proptest::{prelude::*, test_runner::RngSeed};
use tiller_protocol::{Fingerprint, Node, Snapshot};
use tiller_rules::{
    heal::{self, Match},
    locate::{self, Purpose},
    view,
};

use crate::sketch::{act, page};

/// The node that a sketch marks as `required`.
fn marked(page: &Snapshot) -> Option<&Node> {
    page.nodes.iter().find(|node| node.required)
}

fn record(sketch: &str, row: Option<&str>) -> Fingerprint {
    let old = page(sketch);
    heal::fingerprint(marked(&old).expect("a marked node"), row, &old)
}

/// What comes of looking for it. Whatever is taken must be the marked node.
#[track_caller]
fn look(print: &Fingerprint, sketch: &str) -> &'static str {
    let new = page(sketch);
    let (verdict, found) = match heal::find(print, Purpose::Point, &new) {
        Match::Same(found) => ("same", found),
        Match::Healed(found) => ("healed", found),
        Match::Ambiguous(_) => return "ambiguous",
        Match::Missing { .. } => return "missing",
    };
    assert_eq!(Some(&found.node), marked(&new), "{print:?} on {sketch}");
    assert_eq!(heal::contradiction(print, &found.node, &new), None, "{print:?} on {sketch}");
    verdict
}

#[track_caller]
fn all(old: &str, row: Option<&str>, cases: &[(&str, &str)]) {
    let print = record(old, row);
    assert_eq!(look(&print, old), "same");
    for (new, verdict) in cases {
        assert_eq!(look(&print, new), *verdict, "{print:?} on {new}");
    }
}

/// Relabels one control, which keeps its id and its place.
#[track_caller]
fn relabelled(role: &str, old: &str, new: &str) -> &'static str {
    let form = |name: &str| format!("heading `Name badge`\n{role} `{name}` html_id=main required\nbutton `Help`");
    look(&record(&form(old), None), &form(new))
}

#[test]
fn new_ids_a_new_place_and_a_new_count_change_nothing() {
    all(
        "heading `Meter`\ntextbox `Reading` html_id=reading\nbutton `Record (2)` html_id=record required",
        None,
        &[
            ("heading `Meter`\ntextbox `Reading` html_id=x2c7\nbutton `Record (2)` html_id=xe04 required", "same"),
            ("button `RECORD (3)` required\nheading `Meter`\nbutton `Help` html_id=record", "same"),
            ("heading `Meter`\nlink `Record` required", "healed"),
            ("heading `Record`", "missing"),
        ],
    );
}

#[test]
fn a_rewording_heals() {
    for (role, old, new) in [
        ("button", "Save changes", "Save my changes"),
        ("button", "Save changes", "Save badge"),
        ("button", "Sign in", "Log in"),
        ("button", "Send message", "Send"),
        ("button", "Book a desk", "Reserve a desk"),
        ("button", "Delete", "Remove"),
        ("button", "Record", "Record name badge"),
        ("textbox", "Job title", "Your job title"),
        ("textbox", "Email", "Enter your e-mail address"),
        ("textbox", "Surname", "Last name"),
        ("textbox", "Colour", "Badge colour"),
    ] {
        assert_eq!(relabelled(role, old, new), "healed", "{old} to {new}");
    }
}

#[test]
fn a_reused_id_does_not() {
    for (role, old, new) in [
        ("button", "Save draft", "Publish now"),
        ("button", "Save draft", "Save"),
        ("button", "Save", "Save and send"),
        ("button", "Save", "Don't save"),
        ("button", "Delete", "Delete all"),
        ("button", "Delete", "Delete workspace"),
        ("button", "Follow", "Following"),
        ("button", "Today", "Skip today"),
        ("button", "Subscribe", "Unsubscribe"),
        ("button", "Start the wash", "Start the dryer"),
        ("button", "Pay £24", "Pay £240"),
        ("button", "Euros to pounds", "Pounds to euros"),
        ("textbox", "Email", "Confirm email"),
        ("textbox", "Email", "Manager's email"),
        ("textbox", "Address", "Address 2"),
        ("textbox", "Which town were you born in?", "Which town were you born in? 2"),
        ("textbox", "Date and place of first registration", "Partner's date and place of first registration"),
        ("textbox", "First name", "Last name"),
        ("textbox", "Amount", "Tip"),
        ("radio", "Plan A", "Plan B"),
    ] {
        assert_eq!(relabelled(role, old, new), "missing", "{old} to {new}");
    }
    let print = record("button `Save draft` html_id=primary required", None);
    let Match::Missing { why, .. } = heal::find(&print, Purpose::Click, &page("button `Publish` html_id=primary"))
    else {
        panic!("it was found");
    };
    assert!(why.contains("no button \"Save draft\"") && why.contains("button \"Publish\""), "{why}");
}

#[test]
fn rows_are_told_apart_where_their_links_share_an_address_or_their_boxes_name_them() {
    let link =
        |row: &str, more: &str| format!("Row text `{row}` | link `Add` href=https://shop.example.com/new {more}");
    let table = |rows: &[String]| format!("Table\n Row text `Line` | text `Do`\n {}", rows.join("\n "));
    let lines = table(&[link("Bolts", "html_id=add_a"), link("Nuts", "html_id=add_b required")]);
    all(&lines, None, &[(&table(&[link("Bolts", "html_id=add_a")]), "missing")]);

    let boxed = |name: &str, more: &str| {
        format!("Row checkbox `Select this object - {name}` field=chosen {more} | text `{name}`")
    };
    let people = table(&[boxed("Cy Dunn", "required"), boxed("Ada Moss", "")]);
    all(&people, None, &[(&table(&[boxed("Cy Dunn II", ""), boxed("Ada Moss", "")]), "missing")]);
}

#[test]
fn a_look_alike_that_was_there_all_along_is_not_taken() {
    all(
        "heading `Report`\nbutton `Export` required\nbutton `Export report` + link `Export`",
        None,
        &[("heading `Report`\nbutton `Export report` + link `Export`", "missing")],
    );
}

#[test]
fn a_look_alike_stays_known_when_its_role_changes_and_so_does_an_id() {
    all(
        "link `Remove` html_id=tags_remove_link required\nlink `Delete`",
        None,
        &[
            ("button `Delete`", "missing"),
            ("button `Remove selected` html_id=tags_remove required\nbutton `Delete`", "healed"),
        ],
    );
    all("button `Today (3 May)` text=Today required", None, &[("button `Today (4 May)` text=Today required", "same")]);
}

#[test]
fn a_new_twin_needs_more_than_a_neighbour_to_be_ruled_out() {
    all(
        "heading `Laundry`\nbutton `Start` required\ntext `Quiet hours`",
        None,
        &[
            ("heading `Laundry`\nSection `Left`\n  button `Start`\nSection `Right`\n  button `Start`", "ambiguous"),
            ("heading `Laundry`\nbutton `Start`\nbutton `Start`", "ambiguous"),
            ("Form `Tour`\n  button `Start`\nheading `Laundry`\nbutton `Start` required\ntext `Quiet hours`", "same"),
            ("Form `Tour`\n  button `Start`\n  link `Skip`\nheading `Laundry`\ntext `Quiet hours`", "missing"),
        ],
    );
}

#[test]
fn twins_go_by_section_or_else_by_place() {
    all(
        "Section `Billing`\n  textbox `City`\nSection `Shipping`\n  textbox `City` required",
        None,
        &[
            ("Section `Shipping`\n  textbox `City` required\nSection `Billing`\n  textbox `City`", "same"),
            ("Section `Billing`\n  textbox `City`", "missing"),
            ("Section `Here`\n  textbox `City`\nSection `There`\n  textbox `City`", "ambiguous"),
        ],
    );
    all(
        "textbox `Guest`\ntextbox `Guest` required\ntextbox `Guest`",
        None,
        &[
            ("heading `Party`\ntextbox `Guest`\ntextbox `Guest` required\ntextbox `Guest`", "same"),
            ("textbox `Guest`\ntextbox `Guest`", "ambiguous"),
        ],
    );
    all("button `Delete`\nDialog `Sure?`\n  button `Delete` required", None, &[("button `Delete`", "missing")]);
}

fn invoices(rows: &[(&str, &str)], wanted: &str) -> String {
    let row = |(name, other): &(&str, &str)| {
        let mark = if *name == wanted { "required" } else { "" };
        format!("  Row text `{name}` | text `{other}` | button `Archive {name}` test_id=`{name}` {mark}\n")
    };
    format!("Table\n  Row text `Number` | text `Replaces` | text `Do`\n{}", rows.iter().map(row).collect::<String>())
}

#[test]
fn a_row_is_followed_and_never_mistaken() {
    let rows = [("Invoice 2207", "-"), ("Invoice 2208", "-"), ("Invoice 2209", "-")];
    let old = invoices(&rows, "Invoice 2208");
    let cards = "Item\n  heading `Invoice 2209`\n  button `Archive`\nItem\n  heading `Invoice 2208 · £75`\n  button `Archive` required";
    all(
        &old,
        Some("Invoice 2208"),
        &[
            (&invoices(&[rows[1], rows[2], rows[0]], "Invoice 2208"), "same"),
            (cards, "same"),
            ("Section `Invoice 2208`\n  button `Archive` required\nSection `Invoice 2`\n  button `Archive`", "same"),
            (&invoices(&[rows[0], rows[2]], ""), "missing"),
            (&invoices(&[rows[0], ("Credit for Invoice 2208", "-")], ""), "missing"),
            (&invoices(&[rows[0], ("Invoice 2210", "Invoice 2208")], ""), "missing"),
        ],
    );
    let of = |row: &str| Fingerprint { row: Some(row.into()), ..record(&old, Some("Invoice 2208")) };
    assert_eq!(look(&of("Invoice 2209"), &invoices(&rows, "Invoice 2209")), "same");
    assert_eq!(look(&of("Invoice 2290"), &old), "missing");
    let old = page(&old);
    let why = heal::contradiction(&of("Invoice 2209"), marked(&old).unwrap(), &old).unwrap();
    assert!(why.contains("not in the row \"Invoice 2209\""), "{why}");
}

#[test]
fn twins_in_rows_get_their_row_named() {
    let list = "Item\n  checkbox + text `Buy milk powder`\nItem\n  checkbox required + text `Buy milk`";
    assert_eq!(record(list, None).row.as_deref(), Some("Buy milk"));
    all(list, None, &[("Item\n  checkbox + text `Buy milk powder`", "missing")]);
}

#[test]
fn a_name_from_a_value_owes_nothing_to_the_recorded_element() {
    let link = |name: &str, id: u8, mark: &str| format!("link `{name}` href=https://shop.example.com/p/{id} {mark}\n");
    let old = link("Ada Moss", 1, "required") + &link("Ada Moss Jr", 2, "");
    let stored = Fingerprint { name: "{{ who }}".into(), ..record(&old, None) };
    let filled = |who: &str| stored.filled(|text| Ok::<_, ()>(text.replace("{{ who }}", who))).unwrap();
    let new = link("Ada Moss", 1, "") + &link("Ada Moss Jr", 2, "required");
    assert_eq!(look(&filled("Ada Moss Jr"), &new), "same");
    assert_eq!(look(&filled("Ada"), &new), "missing");
    let new = page(&new);
    assert!(heal::contradiction(&filled("Ada"), &new.nodes[0], &new).is_some());
    assert_eq!(heal::renewed(&stored, &filled("Ada Moss Jr"), &new.nodes[1], &new).name, "{{ who }}");
}

#[test]
fn another_method_may_reword_but_not_contradict() {
    let print = record("button `Keep 2 copies` required", None);
    let verdict = |name: &str| {
        let new = page(&format!("button `{name}`"));
        heal::contradiction(&print, &new.nodes[0], &new).map(|why| why.rsplit(": ").next().unwrap().to_owned())
    };
    assert_eq!(verdict("Retain 2 duplicates"), None);
    assert_eq!(verdict("Keep 3 copies").unwrap(), "it has another number.");
    assert_eq!(verdict("Discard 2 copies").unwrap(), "it means something else.");
    assert_eq!(verdict("Buy 2 copies").unwrap(), "it does something riskier.");
}

#[track_caller]
fn reread(step: &str, row: Option<&str>, old: &str, new: &str) -> Option<String> {
    let (old, new) = (page(old), page(new));
    let node = marked(&old).cloned().unwrap_or_else(|| act(step, &old).target().unwrap().node.clone());
    match heal::find(&heal::reading(&node, row, &old), Purpose::Read, &new) {
        Match::Same(found) => Some(view::text_of(&new, &found.node)),
        Match::Healed(found) => panic!("{found} counts as healed"),
        _ => None,
    }
}

#[test]
fn what_is_read_is_found_by_its_surroundings() {
    let order = |status: &str, mark: &str| format!("text `Status:` + text `{status}` {mark}\ntext `Shipped`");
    assert_eq!(reread("", None, &order("Shipped", "required"), &order("Held", "")).unwrap(), "Status: Held");
    assert_eq!(
        reread("", None, "text `Total: £40` required", "text `Tax: £4`\ntext `Total: £9`").unwrap(),
        "Total: £9"
    );
    assert_eq!(reread("", None, "text `Total: £40` required", "text `Deposit: £40`"), None);
    assert_eq!(reread("", None, "text `Total` required\ntext `£40`", "text `Deposit`\ntext `£40`"), None);
    let quote = |text: &str| {
        format!("heading `Today`\ntext `{text}` {}\nlink `More`", if text == "Fog." { "required" } else { "" })
    };
    assert_eq!(reread("", None, &quote("Fog."), &quote("Sun, at last.")).unwrap(), "Sun, at last.");
    let status = |text: &str| format!("heading `Parcel`\nStatus\n  text `{text}`");
    assert_eq!(reread("read the status", None, &status("In Leeds"), &status("Delivered")).unwrap(), "Delivered");
    let (old, new) = (invoices(&[("A1", "x"), ("B2", "y")], ""), invoices(&[("B2", "z"), ("A1", "x")], ""));
    assert_eq!(reread("read the Replaces cell in the row \"B2\"", Some("B2"), &old, &new).unwrap(), "z");
}

#[test]
fn no_value_is_kept() {
    let old =
        page("text `Hello Ada Moss`\ntextbox `Name` value=`Ada Moss`\ncombobox `Pottery` value=Pottery\nbutton `Go`");
    for node in &old.nodes[1..] {
        let kept = serde_json::to_string(&heal::fingerprint(node, None, &old)).unwrap();
        assert!(!kept.contains("Ada") && !kept.contains("Pottery") && !kept.contains("\"\""), "{kept}");
    }
}

fn any_sketch() -> impl Strategy<Value = String> {
    let role = prop::sample::select(&["button", "link", "textbox", "checkbox", "text", "heading"][..]);
    let name = prop::sample::select(&["", "Save", "save!", "Save it", "Ada", "Ada (2)", "×", "İ 7", "Email:"][..]);
    let node = (role, name).prop_map(|(role, name)| format!("{role} `{name}`"));
    let line = prop::collection::vec(node, 1..4).prop_map(|nodes| nodes.join(" + "));
    let holder = prop::sample::select(&["", "Item\n  ", "Section `Ada`\n  ", "Dialog\n  ", "Row "][..]);
    prop::collection::vec((holder, line), 1..6)
        .prop_map(|lines| lines.iter().map(|(holder, line)| format!("{holder}{line}\n")).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn on_an_unchanged_page_everything_is_the_same(sketch in any_sketch()) {
        let page = page(&sketch);
        let containers = page.groups.iter().filter_map(|group| locate::element(&page, group.id));
        for node in page.nodes.iter().cloned().chain(containers) {
            for print in [heal::fingerprint(&node, None, &page), heal::reading(&node, None, &page)] {
                let found = heal::find(&print, Purpose::Point, &page);
                prop_assert!(matches!(&found, Match::Same(it) if it.node.id == node.id), "{} {:?} {:?}", node.id, print, found);
            }
        }
    }
}

#[test]
fn a_grave_button_that_has_gone_is_not_taken_for_one_under_another_heading() {
    all(
        "heading `Files`\nbutton `Delete selected` required",
        None,
        &[
            ("heading `Files`\ntext `No files`\nheading `Danger zone`\nbutton `Delete`", "missing"),
            ("heading `Files`\ntext `No files`\nheading `Members`\nbutton `Delete selected`", "missing"),
            ("heading `Documents`\nbutton `Delete selected` required", "same"),
        ],
    );
}
