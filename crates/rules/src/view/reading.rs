//! The page's text without refs, for `read` and for extraction.

use std::ops::Range;

use tiller_protocol::{GroupKind, Look, Node, Role, Snapshot};

use super::line::{self, Columns};
use crate::{layout, passwords};

/// A label is no longer than this many words.
const LONGEST_LABEL: usize = 5;

/// All of the page's text, a line for each line, noting what is greyed out or struck out.
pub fn page_text(page: &Snapshot) -> String {
    text(page, 0..page.nodes.len(), true)
}

/// What reading a node gives: a field's value, a heading's section, a container's text, a label with its value.
pub fn text_of(page: &Snapshot, node: &Node) -> String {
    let Some(index) = layout::index_of(page, node) else {
        let group = page.groups.iter().find(|group| group.id == node.id);
        return group.map_or_else(|| node.name.clone(), |group| text(page, layout::span(page, group), false));
    };
    let node = &page.nodes[index];
    match node.role {
        Role::Heading => text(page, layout::section_of(page, index), false),
        Role::Text => text(page, with_value(page, index), false),
        _ if layout::is_field(node) => passwords::shown_value(node).to_owned(),
        _ => said(page, index),
    }
}

/// "Total" is of no use without the amount beside or below it.
fn with_value(page: &Snapshot, index: usize) -> Range<usize> {
    let node = &page.nodes[index];
    let line = layout::line_of(page, index);
    if line.len() > 1 {
        return line;
    }
    let name = node.name.trim_end();
    let is_label = name.ends_with(':')
        || (name.split(' ').count() <= LONGEST_LABEL
            && !name.contains(|c: char| c.is_ascii_digit() || ".:!?".contains(c)));
    let row = |node: &Node| layout::around(page, node, &[GroupKind::Item, GroupKind::Row]).map(|row| row.parent);
    // Like-built blocks are items even when one is a label and the next its value.
    let follows = |next: &Node| {
        next.role != Role::Heading
            && (next.group == node.group
                || (row(next) == row(node) && next.name.contains(|c: char| c.is_ascii_digit())))
    };
    match page.nodes.get(index + 1).filter(|next| is_label && follows(next) && !matches!(next.role, Role::Button)) {
        Some(_) => index..layout::line_of(page, index + 1).end,
        None => line,
    }
}

fn text(page: &Snapshot, span: Range<usize>, looks: bool) -> String {
    let columns = Columns::of(page);
    // Outside a list, grey is only the colour of small print.
    let tells = |node: &Node| match node.look {
        Some(Look::Greyed) => {
            node.role.is_control() || layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).is_some()
        }
        look => look == Some(Look::Struck),
    };
    let piece = |index: usize| {
        let node = &page.nodes[index];
        let look = if node.disabled { Some("disabled") } else { line::look(node).filter(|_| tells(node)) };
        match (said(page, index), look.filter(|_| looks)) {
            (text, Some(look)) if !text.is_empty() => format!("{text} ({look})"),
            (text, _) => text,
        }
    };
    // One cell is read without the bars that would place it in its row.
    let lone_cell = |text: String| {
        if looks || text.trim_start_matches(['|', ' ']).contains('|') {
            text
        } else {
            text.trim_start_matches(['|', ' ']).to_owned()
        }
    };
    let lines =
        line::lines(page, span, usize::MAX).into_iter().map(|nodes| lone_cell(columns.join(page, nodes, piece)));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn said(page: &Snapshot, index: usize) -> String {
    let node = &page.nodes[index];
    let name = node.name.trim_end_matches(':');
    match (Some(passwords::shown_value(node)).filter(|value| !value.is_empty()), node.checked) {
        _ if node.label => String::new(),
        (_, Some(checked)) => {
            format!("{name} ({})", if checked { "checked" } else { "not checked" }).trim_start().to_owned()
        }
        (Some(value), _) if name.is_empty() || name == value => value.to_owned(),
        (Some(value), _) => format!("{name}: {value}"),
        (None, _) if node.hints.text.chars().any(char::is_alphanumeric) => node.hints.text.clone(),
        (None, _) => node.name.clone(),
    }
}
