//! The containers that an observation shows, as a marker line with its contents indented below.

use std::ops::Range;

use tiller_protocol::{Group, GroupKind, Overflow, Snapshot};

use super::quote;
use crate::layout;

/// Less than this is a rounding error, not more content.
const SLIVER: f64 = 4.0;
const DEEPEST: usize = 8;

/// The shown containers that hold the whole of a line, from the outside in.
pub(super) fn holders(page: &Snapshot, line: &Range<usize>) -> Vec<usize> {
    let all = page.ancestors(page.nodes[line.start].group);
    let mut shown: Vec<usize> = all
        .filter(|(_, group)| group.end >= line.end && is_shown(group))
        .map(|(index, _)| index)
        .take(DEEPEST)
        .collect();
    shown.reverse();
    shown
}

fn is_shown(group: &Group) -> bool {
    let scrolls = group.overflow.is_some_and(|overflow| !more(overflow).is_empty());
    match group.kind {
        GroupKind::Row | GroupKind::Cell => false,
        GroupKind::Section => !group.name.is_empty() || scrolls,
        GroupKind::Pane => scrolls,
        _ => true,
    }
}

/// `None` for an item, which gets a dash. `first` is the first of its nodes that is shown.
pub(super) fn marker(page: &Snapshot, group: &Group, first: usize) -> Option<String> {
    let kind = match group.kind {
        GroupKind::Item | GroupKind::Row | GroupKind::Cell => return None,
        GroupKind::Section => "section",
        GroupKind::Navigation => "navigation",
        GroupKind::Form => "form",
        GroupKind::Search => "search form",
        GroupKind::Dialog => "dialog",
        GroupKind::Overlay => "fixed over the page",
        GroupKind::Alert => "alert",
        GroupKind::Status => "status",
        GroupKind::Table => "table",
        GroupKind::Choices => "choices",
        GroupKind::Pane => "pane",
        GroupKind::Frame => "frame",
    };
    let sides = group.overflow.map(more).unwrap_or_default();
    let mut text = if sides.is_empty() { format!("[{kind}") } else { format!("[{} {kind}", group.id) };
    if !group.name.is_empty() {
        text += &format!(" {}", quote(&group.name, 80));
    }
    if group.kind == GroupKind::Table && first > group.start {
        let row = layout::around(page, &page.nodes[first], &[GroupKind::Row]).map(|row| page.nodes_in(row));
        let mut columns: Vec<&str> =
            row.unwrap_or_default().iter().filter_map(|node| layout::column_of(page, node)).collect();
        columns.dedup();
        if !columns.is_empty() {
            text += &format!(" with columns {}", quote(&columns.join(" | "), 300));
        }
    }
    if group.kind == GroupKind::Dialog && group.modal {
        text += ", covering the rest of the page";
    }
    if !sides.is_empty() {
        text += &format!(", scroll it for more {sides}");
    }
    Some(text + "]")
}

/// The sides on which there is more: `above and below`.
fn more(overflow: Overflow) -> String {
    let sides = [
        (overflow.above, "above"),
        (overflow.below, "below"),
        (overflow.left, "to the left"),
        (overflow.right, "to the right"),
    ];
    sides.into_iter().filter(|(pixels, _)| *pixels > SLIVER).map(|(_, side)| side).collect::<Vec<_>>().join(" and ")
}
