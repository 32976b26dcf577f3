//! The text that an action brought up, line by line.

use std::collections::{HashMap, HashSet};

use tiller_protocol::{GroupKind, Look, Node, Role, Snapshot};

use super::Happening;
use crate::{layout, text::one_line};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// In an alert or a status area, in a browser dialog, or shown for a moment.
    Announced,
    Heading,
    Prose,
    /// In a table, a list or a menu.
    Listed,
    Control,
}

#[derive(Debug, Clone)]
pub(super) struct Line {
    pub text: String,
    pub kind: Kind,
    /// Styled as an error.
    pub error: bool,
    /// The page said just this before the action too.
    pub repeated: bool,
    /// It came, or came again, with the action.
    pub fresh: bool,
    pub in_dialog: bool,
}

/// All lines of the page after the action, and those that came and went.
pub(super) fn lines(Happening { before, after, outcome, .. }: Happening<'_>) -> Vec<Line> {
    let mut old: HashMap<String, usize> = HashMap::new();
    for (_, text) in runs(before) {
        *old.entry(text).or_default() += 1;
    }
    let appeared: HashSet<String> = outcome.appeared.iter().map(|it| one_line(&it.text)).collect();
    let mut found: Vec<Line> = Vec::new();
    for (nodes, text) in runs(after).filter(|(nodes, _)| nodes.iter().all(|node| !node.restless)) {
        let repeated = old.get_mut(&text).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        let again = before.document != after.document || nodes.iter().any(|node| appeared.contains(&node.name));
        found.push(Line {
            kind: kind(&nodes[0], after),
            error: nodes.iter().any(|node| node.look == Some(Look::Error)),
            repeated,
            fresh: !repeated || again || appeared.contains(&text),
            in_dialog: layout::around(after, &nodes[0], &[GroupKind::Dialog]).is_some(),
            text,
        });
    }
    let passing = |text: &str, error| Line {
        text: one_line(text),
        kind: Kind::Announced,
        error,
        repeated: false,
        fresh: true,
        in_dialog: false,
    };
    let recent = outcome.appeared.iter().rev().take(20);
    let is_gone =
        |text: &str| !found.iter().any(|line| line.text.contains(text) || text.contains(&line.text) && !line.repeated);
    let toasts: Vec<Line> = recent.map(|it| passing(&it.text, it.error)).filter(|it| is_gone(&it.text)).collect();
    found.extend(toasts);
    let dialog = after.dialog.as_ref().filter(|dialog| before.dialog.as_ref() != Some(dialog));
    found.extend(dialog.map(|dialog| Line { in_dialog: true, ..passing(&dialog.message, false) }));
    found.retain(|line| line.text.chars().any(char::is_alphanumeric));
    found
}

/// A sentence with its links is one run. Each cell and each other control is one of its own.
fn runs(page: &Snapshot) -> impl Iterator<Item = (&[Node], String)> {
    let flows = |node: &Node| (node.role.is_text() || node.role == Role::Link) && !node.label;
    let joined = move |one: &Node, other: &Node| {
        let both_links = one.role == Role::Link && other.role == Role::Link;
        one.line == other.line && one.group == other.group && flows(one) && flows(other) && !both_links
    };
    let told = |nodes: &[Node]| {
        nodes.iter().fold(String::new(), |text, node| {
            let glued =
                text.is_empty() || text.ends_with(['“', '(']) || node.name.starts_with(['”', ')', '.', ',', '!']);
            text + if glued { "" } else { " " } + &node.name
        })
    };
    let runs = page.nodes.chunk_by(joined).filter(|nodes| !nodes[0].label);
    runs.map(move |nodes| (nodes, told(nodes))).filter(|(_, text)| !text.is_empty())
}

fn kind(node: &Node, page: &Snapshot) -> Kind {
    use GroupKind::{Alert, Choices, Item, Navigation, Row, Status};
    let within = |kinds: &[GroupKind]| layout::around(page, node, kinds).is_some();
    match node.role {
        role if role.is_control() && !matches!(role, Role::Link | Role::Clickable) && !within(&[Row, Choices]) => {
            Kind::Control
        }
        _ if within(&[Row, Choices, Navigation]) => Kind::Listed,
        _ if within(&[Alert, Status]) => Kind::Announced,
        Role::Heading => Kind::Heading,
        _ if within(&[Item]) => Kind::Listed,
        Role::Text => Kind::Prose,
        _ => Kind::Control,
    }
}
