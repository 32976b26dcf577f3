//! What can be told of an element: what it is called, its lasting attributes and its surroundings.

use std::{collections::BTreeMap, ops::Range};

use tiller_protocol::{Attribute, GroupKind, Node, Role, Snapshot};
use url::{Position, Url};

use super::{meaning::has_digit, row};
use crate::{
    layout::{self, is_field, is_toggle},
    text::{clip, identifier_words, says},
};

pub(super) const LONGEST_NEIGHBOUR: usize = 40;
const LONGEST_TITLE: usize = 60;
/// How many nodes are passed over in search of a neighbour, or looked at for a value that it repeats.
const REACH: usize = 8;

pub(super) fn takes_value(node: &Node) -> bool {
    is_field(node) || is_toggle(node)
}

/// Its name, unless that is only the value that it holds, and without an aside that is not shown: "Today (3 May)".
pub(super) fn name(node: &Node) -> &str {
    let shown = node.hints.text.as_str();
    match node.name.strip_prefix(shown) {
        _ if is_field(node) && node.value.as_ref() == Some(&node.name) => "",
        Some(aside) if !shown.is_empty() && aside.starts_with(" (") && has_digit(aside) => shown,
        _ => &node.name,
    }
}

/// What to call a node that has no name. In a row, the text beside a control is the row's and no label.
pub(super) fn stand_in(page: &Snapshot, index: usize, in_row: bool) -> &str {
    let node = &page.nodes[index];
    let hints = &node.hints;
    let beside = layout::nearby_label(page, index).filter(|_| takes_value(node) && hints.placeholder.is_empty());
    let beside =
        beside.filter(|label| !in_row || label.ends_with(':') || Some(*label) == layout::column_of(page, node));
    let choices = [beside.unwrap_or_default(), &hints.placeholder, &hints.tooltip, &hints.text, &hints.icon];
    choices.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}

/// Its name or what stands in for one, without the words of its row.
pub(super) fn caption(page: &Snapshot, index: usize, row: Option<&str>) -> String {
    let node = &page.nodes[index];
    let whole = if name(node).is_empty() { stand_in(page, index, row.is_some()) } else { name(node) };
    match row.map(|row| row::without(whole, row)) {
        Some(rest) if !rest.is_empty() || takes_value(node) => rest,
        _ => whole.to_owned(),
    }
}

/// Those that can be expected next time: none that is generated, and none that belongs to one row.
pub(super) fn attributes(node: &Node, row: Option<&str>, page: &Snapshot) -> BTreeMap<Attribute, String> {
    let hints = &node.hints;
    let href = link(node, page).unwrap_or_default();
    let kind = if hints.input_type == "text" || !is_field(node) { "" } else { &hints.input_type };
    let all = [
        (Attribute::Id, hints.html_id.as_str()),
        (Attribute::Name, &hints.field),
        (Attribute::TestId, &hints.test_id),
        (Attribute::Href, &href),
        (Attribute::Type, kind),
        (Attribute::Placeholder, &hints.placeholder),
        (Attribute::Title, &hints.tooltip),
        (Attribute::Text, &hints.text),
        (Attribute::Icon, &hints.icon),
    ];
    let lasts = |(attribute, value): &(Attribute, &str)| match (attribute, row) {
        _ if value.is_empty() || value.len() > 200 || node.value.as_deref() == Some(value) => false,
        (Attribute::Id | Attribute::Href, Some(_)) => false,
        (_, Some(row)) => !has_digit(value) && !says(&identifier_words(value).join(" "), row),
        (Attribute::Id, None) => !has_digit(value) && !value.contains([':', '«']),
        (Attribute::Name | Attribute::TestId, None) => !looks_generated(value),
        _ => true,
    };
    all.into_iter().filter(lasts).map(|(attribute, value)| (attribute, value.to_owned())).collect()
}

/// Whether it holds a run of letters and digits that no person chose: `x91f`, but not `password2`.
fn looks_generated(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|part| {
        let stem = part.trim_end_matches(|c: char| c.is_ascii_digit());
        (has_digit(stem) && part.len() > 3) || part.len() - stem.len() > 4
    })
}

/// Where a link leads, without what it shares with the page's own address, and without a query that may be a token.
pub(super) fn link(node: &Node, page: &Snapshot) -> Option<String> {
    let url = Url::parse(destination(node, page)?).ok()?;
    let here = Url::parse(&page.url).ok();
    let shares = |part: Position| here.as_ref().is_some_and(|here| here[..part] == url[..part]);
    let from = match () {
        () if shares(Position::AfterPath) && url.query().or(url.fragment()).is_some() => Position::AfterPath,
        () if shares(Position::BeforePath) => Position::BeforePath,
        () => Position::BeforeHost,
    };
    (!looks_generated(&url[Position::AfterPath..])).then(|| url[from..].to_owned())
}

/// The address of a link that really has one. Links to one address are as good as each other.
pub(super) fn destination<'a>(node: &'a Node, page: &Snapshot) -> Option<&'a str> {
    let href = node.hints.href.as_str();
    let is_real = href.starts_with("http") && !href.ends_with('#') && !href.ends_with("#!") && href != page.url;
    (node.role == Role::Link && is_real).then_some(href)
}

/// The nearest title above the nodes from `start` on: that of a container, or a heading inside it.
pub(super) fn section(page: &Snapshot, start: usize, group: Option<usize>) -> String {
    let holder = titled(page, group).next();
    // A card's heading does not reach beyond the card.
    let reaches = |heading: &Node| {
        let innermost = page.ancestors(heading.group).map(|(_, group)| group).next();
        innermost.is_none_or(|group| group.end > start || group.end <= group.start + 1)
    };
    let from = holder.map_or(0, |(begins, _)| begins).max(start.saturating_sub(200));
    let above = page.nodes.get(from..start).unwrap_or_default();
    let heading = above.iter().rev().find(|node| node.role == Role::Heading && reaches(node));
    clip(heading.map(|node| node.name.as_str()).or(holder.map(|(_, name)| name)).unwrap_or_default(), LONGEST_TITLE)
}

/// The start and the name of each named container, from the inside out.
pub(super) fn titled(page: &Snapshot, group: Option<usize>) -> impl Iterator<Item = (usize, &str)> {
    let named = page.ancestors(group).filter(|(_, group)| !group.name.is_empty() && group.kind != GroupKind::Cell);
    named.map(|(_, group)| (group.start, group.name.as_str()))
}

pub(super) fn area(page: &Snapshot, node: &Node) -> Option<GroupKind> {
    use GroupKind::{Choices, Dialog, Form, Navigation, Overlay, Search, Table};
    let inner = || layout::around(page, node, &[Choices, Navigation, Search, Table, Form, Overlay]);
    layout::around(page, node, &[Dialog]).or_else(inner).map(|group| group.kind)
}

/// What stands before and after these nodes, leaving out labels, clocks and text that repeats a field's value.
pub(super) fn neighbours(page: &Snapshot, span: Range<usize>) -> [String; 2] {
    let near = span.start.saturating_sub(REACH)..page.nodes.len().min(span.end + REACH);
    let (before, after) = (near.start..span.start, span.end..near.end);
    let fields = before.clone().chain(after.clone()).chain(span.take(1)).map(|at| &page.nodes[at]);
    let values: Vec<&str> = fields.filter_map(|node| node.value.as_deref()).filter(|it| !it.is_empty()).collect();
    let said = |at: usize| {
        let node = &page.nodes[at];
        let text = if name(node).is_empty() { &node.hints.placeholder } else { name(node) };
        let repeats = || !node.role.is_control() && values.iter().any(|value| text.contains(value));
        let tells = !node.label && !node.restless && text.chars().any(char::is_alphanumeric) && !repeats();
        tells.then(|| clip(text, LONGEST_NEIGHBOUR))
    };
    [before.rev().find_map(said), after.into_iter().find_map(said)].map(Option::unwrap_or_default)
}
