//! Keeping to the row that a step names, and naming the row of an element.

use std::ops::Range;

use tiller_protocol::{Fingerprint, Group, GroupKind, Node, Role, Snapshot};

use super::marks;
use crate::{
    layout,
    locate::{self, Thing, option::is_spelt_as},
    text::{has_run, one_line, words},
};

/// A row is named by one of its first few texts, or not at all.
const MOST_TRIES: usize = 6;
const LONGEST_NAME: usize = 80;
/// A card may put these between the texts that a table has in cells.
const DIVIDERS: [&str; 7] = [" · ", " • ", " | ", " — ", " – ", " - ", ": "];

/// Those of the things that stand in the fingerprint's row. All of them, if it has none.
pub(super) fn narrow(things: Vec<Thing>, wanted: &Fingerprint, page: &Snapshot) -> Vec<Thing> {
    let Some(row) = wanted.row.as_deref() else { return things };
    let row_words = words(row);
    if row_words.is_empty() {
        return Vec::new();
    }
    let mut found = locate::in_row(&things, row, page);
    found.retain(|thing| is_named(*thing, &row_words, wanted, page));
    if found.is_empty() {
        // Cards are also built as sections, or as no more than a heading and what follows it.
        let titles = page.nodes.iter().filter(|node| node.role == Role::Heading).map(|node| &node.name);
        let named = page.groups.iter().filter(|group| group.kind != GroupKind::Cell).map(|group| &group.name);
        if titles.chain(named).any(|title| is_spelt_as(title, row)) {
            found.extend(things.into_iter().filter(|thing| {
                let (span, group) = extent(*thing, page);
                rows_around(*thing, page).all(|row| row.kind != GroupKind::Row)
                    && is_spelt_as(&marks::section(page, span.start, group), row)
                    && rows_around(*thing, page).next().is_none_or(|card| !has_own_words(card, &span, page))
            }));
        }
    }
    found
}

/// Whether the thing stands in the fingerprint's row. Its twins show where one card ends and the next begins.
pub(super) fn holds(thing: Thing, wanted: &Fingerprint, page: &Snapshot) -> bool {
    let Thing::Node(index) = thing else { return !narrow(vec![thing], wanted, page).is_empty() };
    let node = &page.nodes[index];
    let twins = page.nodes.iter().enumerate().filter(|(_, it)| it.role == node.role && it.name == node.name);
    narrow(twins.map(|(at, _)| Thing::Node(at)).collect(), wanted, page).contains(&thing)
}

/// Under the heading "Ada", the list of her friends is not her row.
fn has_own_words(card: &Group, span: &Range<usize>, page: &Snapshot) -> bool {
    layout::span(page, card).any(|at| !span.contains(&at) && names_rows(&page.nodes[at]))
}

/// A thing's nodes, and the innermost group around it.
pub(super) fn extent(thing: Thing, page: &Snapshot) -> (Range<usize>, Option<usize>) {
    match thing {
        Thing::Node(at) => (at..at + 1, page.nodes[at].group),
        Thing::Group(at) => (layout::span(page, &page.groups[at]), page.groups[at].parent),
    }
}

fn rows_around(thing: Thing, page: &Snapshot) -> impl Iterator<Item = &Group> {
    let innermost = if let Thing::Group(at) = thing { Some(at) } else { extent(thing, page).1 };
    page.ancestors(innermost).map(|(_, group)| group).filter(|it| it.is_row())
}

/// The nodes of the thing's row that hold the words, each with whether they are all that it says.
fn mentions<'a>(thing: Thing, row: &[String], page: &'a Snapshot) -> Vec<(&'a Node, bool)> {
    let line = layout::line_of(page, extent(thing, page).0.start);
    let spans = rows_around(thing, page).map(|row| layout::span(page, row)).chain([line]);
    let in_span = |span: Range<usize>| -> Vec<_> {
        let texts = page.nodes[span].iter().take(200).flat_map(|node| {
            [Some(node.name.as_str()), node.value.as_deref()].into_iter().flatten().map(move |text| (node, text))
        });
        texts.filter(|(_, text)| has_run(&words(text), row)).map(|(node, text)| (node, is_whole(text, row))).collect()
    };
    spans.map(in_span).find(|found| !found.is_empty()).unwrap_or_default()
}

fn is_whole(text: &str, row: &[String]) -> bool {
    words(text) == row || DIVIDERS.iter().any(|divider| text.split(divider).any(|part| words(part) == row))
}

/// "Extra long ladder" is not the row "Long ladder", nor is a row that only has "Ada" as its manager Ada's.
fn is_named(thing: Thing, row: &[String], wanted: &Fingerprint, page: &Snapshot) -> bool {
    let column = words(&wanted.row_column);
    let is_it = |name: &str| words(name) == column;
    let has_column = || page.groups.iter().any(|cell| cell.kind == GroupKind::Cell && cell.name == wanted.row_column);
    let found = mentions(thing, row, page);
    // With none, the words are spread over several nodes.
    found.is_empty()
        || found.iter().any(|(node, whole)| {
            let elsewhere = !column.is_empty() && layout::column_of(page, node).is_some_and(|name| !is_it(name));
            (*whole || wanted.row_in_part) && !(elsewhere && has_column())
        })
}

/// Notes how the words stand in the thing's row.
pub(super) fn record(print: &mut Fingerprint, thing: Thing, row: &str, page: &Snapshot) {
    let found = mentions(thing, &words(row), page);
    let best = found.iter().find(|(_, whole)| *whole).or(found.first());
    print.row = Some(row.to_owned());
    print.row_in_part = best.is_some_and(|(_, whole)| !whole);
    print.row_column = best.and_then(|(node, _)| layout::column_of(page, node)).unwrap_or_default().to_owned();
}

fn names_rows(node: &Node) -> bool {
    let says = matches!(node.role, Role::Text | Role::Heading | Role::Link | Role::Clickable | Role::Gridcell);
    says && !node.restless && node.name.chars().any(char::is_alphanumeric) && node.name.len() <= LONGEST_NAME
}

/// The words that tell the thing's row from those of its twins, if the twins stand in rows like it.
pub(super) fn name(thing: Thing, twins: &[Thing], page: &Snapshot) -> Option<String> {
    let has_peers = |row: &&Group| {
        let is_peer = |other: &Group| other.parent == row.parent && other.id != row.id;
        row.kind == GroupKind::Row || twins.iter().any(|twin| rows_around(*twin, page).any(is_peer))
    };
    let row = rows_around(thing, page).take(2).find(has_peers)?;
    let own = layout::span(page, row).filter(|at| thing != Thing::Node(*at)).map(|at| &page.nodes[at]);
    let mut texts: Vec<&Node> = own.filter(|node| names_rows(node)).collect();
    // A running number says where the row is today, and not which it is.
    texts.sort_by_key(|node| node.name.len() <= 2 && node.name.bytes().all(|byte| byte.is_ascii_digit()));
    let singles_out = |node: &&&Node| {
        let mut print = Fingerprint::default();
        record(&mut print, thing, &node.name, page);
        let found = narrow(twins.to_vec(), &print, page);
        let span = layout::span(page, row);
        found.contains(&thing) && found.iter().all(|it| span.contains(&extent(*it, page).0.start))
    };
    texts.iter().take(MOST_TRIES).find(singles_out).map(|node| node.name.clone())
}

/// "Delete" of "Delete Plum tart", in the plum tart's row.
pub(super) fn without(text: &str, row: &str) -> String {
    let (lower, row) = (text.to_ascii_lowercase(), row.trim().to_ascii_lowercase());
    let apart = |at: &usize| {
        !lower[..*at].ends_with(char::is_alphanumeric) && !lower[at + row.len()..].starts_with(char::is_alphanumeric)
    };
    let Some(at) = lower.rmatch_indices(&row).map(|(at, _)| at).find(apart).filter(|_| !row.is_empty()) else {
        return text.to_owned();
    };
    let rest = one_line(&format!("{} {}", &text[..at], &text[at + row.len()..]));
    rest.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()
}
