//! The values that stand under a masked label: in a field, in a column, or beside the label's own text.

use tiller_protocol::{GroupKind, Node, Role, Snapshot};

use super::MASK;
use crate::{
    gate, layout,
    text::{has_run, identifier_words, words},
};

/// No label is longer than this many bytes.
const LONGEST_LABEL: usize = 80;

/// Each label is its words.
pub(super) struct Labels(pub Vec<Vec<String>>);

impl Labels {
    fn are_in(&self, words: &[String]) -> bool {
        self.0.iter().any(|label| has_run(words, label))
    }

    fn have(&self, text: &str) -> bool {
        text.len() <= LONGEST_LABEL && self.0.contains(&words(text))
    }

    pub fn name_field(&self, page: &Snapshot, index: usize) -> bool {
        let node = &page.nodes[index];
        layout::is_field(node)
            && (self.are_in(&words(layout::label_of(page, index))) || self.are_in(&identifier_words(&node.hints.field)))
    }

    /// Masks the values, and gives each with the index of its node.
    pub fn cover(&self, page: &mut Snapshot) -> Vec<(usize, String)> {
        let mut taken = Vec::new();
        for (index, from) in self.find(page) {
            let node = &mut page.nodes[index];
            let is_field = layout::is_field(node);
            // One blank among its options would give the choice away. The gate must still see those that are orders.
            if !node.options.is_empty() {
                node.options.retain(|option| gate::label_risk(option).is_some());
                node.options.push(MASK.to_owned());
            }
            let texts = match &mut node.value {
                Some(value) if is_field => {
                    let repeats = [&mut node.name, &mut node.hints.text].into_iter();
                    let mut texts: Vec<_> = repeats.filter(|text| *text == value).collect();
                    texts.push(value);
                    texts
                }
                _ if is_field => Vec::new(),
                _ => vec![&mut node.name, &mut node.hints.text, &mut node.hints.tooltip],
            };
            for text in texts {
                if let Some(value) = text.get(from..).map(str::trim).filter(|it| !it.is_empty() && *it != MASK) {
                    taken.push((index, value.to_owned()));
                    text.replace_range(from.., &format!("{}{MASK}", if from > 0 { " " } else { "" }));
                }
            }
        }
        taken
    }

    /// Each node that holds a value, and where in its text that begins.
    fn find(&self, page: &Snapshot) -> Vec<(usize, usize)> {
        let is_value = |node: &Node| node.role != Role::Button && !layout::is_toggle(node);
        let mut found = Vec::new();
        for (index, node) in page.nodes.iter().enumerate() {
            let in_column = layout::column_of(page, node).is_some_and(|column| self.are_in(&words(column)));
            if self.name_field(page, index) || (in_column && is_value(node)) {
                found.push((index, 0));
            }
            if !node.role.is_text() || node.label {
                continue;
            }
            let is_label = self.have(&node.name);
            let below = if is_label { cells_below(page, index) } else { Vec::new() };
            found.extend(below.iter().filter(|at| is_value(&page.nodes[**at])).map(|at| (*at, 0)));
            if !below.is_empty() && layout::line_of(page, index).end == index + 1 {
                continue;
            }
            if is_label && !node.group.is_some_and(|group| layout::is_header(page, group)) {
                let Some(first) = page.nodes.get(index + 1) else { continue };
                let together = |at: &usize| page.nodes[*at].group == first.group && is_value(&page.nodes[*at]);
                found.extend((index + 1..layout::line_of(page, index + 1).end).take_while(together).map(|at| (at, 0)));
            } else if let Some((colon, mark)) = node.name.match_indices([':', '：']).find(|(colon, _)| {
                let before = words(&node.name[..*colon]);
                self.0.iter().any(|label| before.ends_with(label))
            }) {
                found.push((index, colon + mark.len()));
            }
        }
        found
    }
}

/// The nodes under a text in a table's first row, by their place in each row. Not every header is marked as one, and a
/// table that scrolls often has its header in a table of its own.
fn cells_below(page: &Snapshot, index: usize) -> Vec<usize> {
    let within = |outer: usize, kind: GroupKind| {
        let end = page.groups[outer].end;
        let inner = (outer + 1..page.groups.len()).take_while(|at| page.groups[*at].start <= end);
        let is_own = |at: &usize| page.ancestors(Some(*at)).any(|(above, _)| above == outer);
        Vec::from_iter(inner.filter(|at| page.groups[*at].kind == kind).filter(is_own))
    };
    let around = |kind| page.ancestors(page.nodes[index].group).find(|(_, it)| it.kind == kind).map(|(at, _)| at);
    let [Some(cell), Some(row), Some(table)] = [GroupKind::Cell, GroupKind::Row, GroupKind::Table].map(around) else {
        return Vec::new();
    };
    if (table + 1..row).any(|at| page.groups[at].kind == GroupKind::Row) {
        return Vec::new();
    }
    let (heads, mut rows) = (within(row, GroupKind::Cell), within(table, GroupKind::Row));
    let Some(column) = heads.iter().position(|head| *head == cell) else { return Vec::new() };
    rows.retain(|other| *other != row);
    if rows.is_empty() {
        let follows =
            |at: &usize| page.groups[*at].kind == GroupKind::Table && page.groups[*at].start == page.groups[table].end;
        rows =
            (table + 1..page.groups.len()).find(follows).map(|body| within(body, GroupKind::Row)).unwrap_or_default();
    } else if (column, heads.len()) == (0, 2) {
        // It labels the value beside it, and under it stand other labels.
        return Vec::new();
    }
    let rows = rows.into_iter().map(|row| within(row, GroupKind::Cell)).filter(|cells| cells.len() == heads.len());
    rows.flat_map(|cells| layout::span(page, &page.groups[cells[column]])).collect()
}
