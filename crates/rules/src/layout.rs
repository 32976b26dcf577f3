//! Where a node stands among the others: its line, its row, its label, and what lies on top of the page.

use std::ops::Range;

use tiller_protocol::{Group, GroupKind, Node, Role, Snapshot};

use crate::text::clip;

/// No label or context is looked for further away than this many nodes, which keeps every pass linear.
const REACH: usize = 40;

pub(crate) fn index_of(page: &Snapshot, node: &Node) -> Option<usize> {
    page.nodes.iter().position(|other| other.id == node.id)
}

/// The innermost group of one of these kinds around a node.
pub(crate) fn around<'a>(page: &'a Snapshot, node: &Node, kinds: &[GroupKind]) -> Option<&'a Group> {
    page.ancestors(node.group).map(|(_, group)| group).find(|group| kinds.contains(&group.kind))
}

/// A group's nodes, as indices that are sure to exist.
pub(crate) fn span(page: &Snapshot, group: &Group) -> Range<usize> {
    let end = group.end.min(page.nodes.len());
    group.start.min(end)..end
}

pub(crate) fn form_of<'a>(page: &'a Snapshot, node: &Node) -> Option<&'a Group> {
    let owner = node.hints.form.and_then(|index| page.groups.get(index));
    owner.or_else(|| around(page, node, &[GroupKind::Form, GroupKind::Search]))
}

/// The open dialog that lies on top: the last modal one, or failing that the last.
pub(crate) fn top_dialog(page: &Snapshot) -> Option<&Group> {
    let open = page.groups.iter().filter(|group| group.kind == GroupKind::Dialog && group.start < group.end);
    open.max_by_key(|group| group.modal)
}

/// The nodes on the same line as the one at `index`.
pub(crate) fn line_of(page: &Snapshot, index: usize) -> Range<usize> {
    let Some(node) = page.nodes.get(index) else { return 0..0 };
    let same = |other: &&Node| other.line == node.line;
    let before = page.nodes[..index].iter().rev().take(REACH).take_while(same).count();
    index - before..index + page.nodes[index..].iter().take(REACH).take_while(same).count()
}

/// The header of the column that a node stands in.
pub(crate) fn column_of<'a>(page: &'a Snapshot, node: &Node) -> Option<&'a str> {
    around(page, node, &[GroupKind::Cell]).map(|cell| cell.name.as_str()).filter(|name| !name.is_empty())
}

/// The heading that the node at `index` stands under.
pub(crate) fn heading_over(page: &Snapshot, index: usize) -> Option<&Node> {
    page.nodes.get(..index)?.iter().rev().take(REACH * 5).find(|node| node.role == Role::Heading)
}

/// Takes a value, as opposed to being pressed.
pub(crate) fn is_field(node: &Node) -> bool {
    use Role::{Combobox, File, Listbox, Searchbox, Slider, Spinbutton, Textbox};
    node.editable || matches!(node.role, Textbox | Searchbox | Spinbutton | Combobox | Listbox | Slider | File)
}

pub(crate) fn is_toggle(node: &Node) -> bool {
    matches!(node.role, Role::Checkbox | Role::Radio | Role::Switch)
}

/// The text that a person would take for the label of the control at `index`.
pub(crate) fn nearby_label(page: &Snapshot, index: usize) -> Option<&str> {
    let node = page.nodes.get(index)?;
    let text = |at: Option<usize>| {
        page.nodes.get(at?).filter(|other| other.role.is_text() && other.name.chars().any(char::is_alphanumeric))
    };
    // A lone `*` or `$` may stand between a label and its field.
    let is_mark = |at: usize| page.nodes[at].role.is_text() && text(Some(at)).is_none();
    let previous = index.checked_sub(1).and_then(|at| if is_mark(at) { at.checked_sub(1) } else { Some(at) });
    let (before, after) = (text(previous), text(Some(index + 1)));
    let beside = |other: &&Node| other.line == node.line;
    let (left, right) = (before.filter(beside), after.filter(beside));
    // In "Tea [x] Milk [x]" the words come first; in "[x] Tea [x] Milk" the boxes do.
    let words_first = || page.nodes[line_of(page, index)].last().is_some_and(is_toggle);
    let found = if is_toggle(node) && !words_first() { right.or(left) } else { left };
    let in_row = around(page, node, &[GroupKind::Row]).is_some();
    // A field that opens its own block has its label below it, and what is above belongs to the block before.
    let opens_block = around(page, node, &[GroupKind::Item]).is_some_and(|it| it.start == index && it.end == index + 2);
    let below = after.filter(|_| opens_block && !in_row);
    let above = below.or(before.filter(|_| !in_row));
    let column = column_of(page, node).filter(|_| !is_toggle(node) || right.is_none());
    let next = right.or(after.filter(|_| is_toggle(node) && !in_row));
    let last_resort = if is_toggle(node) { next.or(above) } else { above.or(next) };
    column.or_else(|| found.or(last_resort).map(|other| other.name.as_str()))
}

/// What to call a control: its name, or else the best stand-in.
pub(crate) fn label_of(page: &Snapshot, index: usize) -> &str {
    let Some(node) = page.nodes.get(index) else { return "" };
    let unnamed = node.name.is_empty() && node.hints.placeholder.is_empty() && (is_field(node) || is_toggle(node));
    unnamed.then(|| nearby_label(page, index)).flatten().unwrap_or_else(|| node.caption())
}

/// What these nodes say, on one line of at most `longest` characters.
pub(crate) fn gist<'a>(nodes: impl IntoIterator<Item = &'a Node>, longest: usize) -> String {
    let mut text = String::new();
    for node in nodes.into_iter().filter(|node| !node.label) {
        if text.len() > longest * 4 {
            break;
        }
        text.extend([node.name.as_str(), " "]);
    }
    clip(&text, longest)
}

/// The heading at `index` and what stands under it: up to the next heading, or to the end of its container.
pub(crate) fn section_of(page: &Snapshot, index: usize) -> Range<usize> {
    let Some(heading) = page.nodes.get(index) else { return 0..0 };
    let holder = page.ancestors(heading.group).map(|(_, group)| span(page, group)).find(|span| span.end > index + 1);
    let end = holder.map_or(page.nodes.len(), |span| span.end);
    // A heading in a card further down, or one in smaller type, is part of this section.
    let ends_it = |other: &Node| {
        let smaller = other.rect.height > 0.0
            && other.rect.height < heading.rect.height - 2.0
            && heading.rect.height < 1.9 * other.rect.height;
        let in_card = other.group != heading.group
            && around(page, other, &[GroupKind::Item]).is_some_and(|card| card.start > index);
        other.role == Role::Heading && other.line != heading.line && !smaller && !in_card
    };
    index..(index + 1..end).find(|at| ends_it(&page.nodes[*at])).unwrap_or(end)
}

/// Whether the group is, or is a cell of, a row of column headers: one with unnamed cells above one with named ones.
pub(crate) fn is_header(page: &Snapshot, group: usize) -> bool {
    let mut parts =
        page.ancestors(Some(group)).take_while(|(_, it)| matches!(it.kind, GroupKind::Row | GroupKind::Cell));
    let Some((index, row)) = parts.find(|(_, it)| it.kind == GroupKind::Row) else { return false };
    let below = page.groups[index + 1..].iter().take(REACH * 3).take_while(|it| it.kind != GroupKind::Table);
    let mut named = below.filter(|it| it.kind == GroupKind::Cell && !it.name.is_empty());
    named.next().is_some_and(|cell| cell.start >= row.end && cell.parent != Some(index))
}
