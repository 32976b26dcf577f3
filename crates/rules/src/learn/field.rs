//! The field that took a step's text, as a parameter needs to know it.

use std::hash::{DefaultHasher, Hash, Hasher};

use tiller_protocol::{Action, Node, Ref, Role, Snapshot, Target};

use super::{Done, naming};
use crate::{
    effect::Happening,
    layout, passwords, privacy,
    text::{fold, says},
};

pub(super) struct Field {
    pub label: String,
    /// The same for the same field of the same page.
    pub identity: u64,
    pub password: bool,
    /// Filling it brought up or enabled other controls.
    pub unlocked: bool,
    /// Of its frame.
    pub url: String,
    /// Controls that had the value in their names before it was given.
    pub furniture: Vec<String>,
}

/// The text that an action gives to a field.
pub(super) fn given<T>(action: &Action<T>) -> Option<&str> {
    match action {
        Action::Type { text, .. }
        | Action::Append { text, .. }
        | Action::Search { text, .. }
        | Action::Select { option: text, .. }
        | Action::Upload { file: text, .. }
        | Action::Dialog { text: Some(text), .. } => Some(text),
        _ => None,
    }
}

pub(super) fn field(done: Done<'_>) -> Option<Field> {
    let Happening { action, before: page, .. } = done.happening;
    let text = given(action)?;
    let focused = || page.nodes.iter().rfind(|node| node.focused && page.dialog.is_none());
    let node = action.target().map(|element| &element.node).or_else(focused);
    let label = match (node, &page.dialog) {
        (Some(node), _) => label(node, done.proposed.and_then(Action::target), page),
        (None, dialog) => dialog.as_ref().map(|dialog| dialog.message.clone()).unwrap_or_default(),
    };
    let mut identity = DefaultHasher::new();
    let rows = node.map(|node| naming::row_names(node, page));
    let twin = node.map(|node| {
        page.nodes
            .iter()
            .take_while(|it| it.id != node.id)
            .filter(|it| it.role == node.role && it.name == node.name)
            .count()
    });
    (&label, &page.title, rows, twin).hash(&mut identity);

    let typed = !matches!(action, Action::Select { .. } | Action::Upload { .. });
    let password = node.is_some_and(Node::is_password) || (typed && passwords::is_named(&label));
    let has_it = |it: &&Node| {
        matches!(it.id, Ref::Element(_)) && it.role != Role::Option && fold(&it.name).contains(&fold(text))
    };
    let furniture = page.nodes.iter().filter(has_it).take(50).filter(|it| naming::row_of(it, page).is_none());
    let furniture = furniture.map(|it| it.name.clone()).collect();
    let usable = |page: &Snapshot| page.nodes.iter().filter(|it| it.role.is_control() && !it.disabled).count();
    let unlocked = usable(done.happening.after) > usable(page);
    Some(Field {
        label,
        identity: identity.finish(),
        password,
        unlocked,
        url: privacy::frame_of(page, node).to_owned(),
        furniture,
    })
}

/// A list's button may be named after its choice, and a field after its example, with the label standing beside it.
fn label(node: &Node, written: Option<&Target>, page: &Snapshot) -> String {
    let own = naming::label(node, page);
    let beside = layout::index_of(page, node).and_then(|index| layout::nearby_label(page, index));
    let is_said = |label: &str| written.is_some_and(|target| says(&target.to_string(), label));
    let trimmed = beside.map(|label| label.trim_end_matches([':', '*', ' ']));
    trimmed.filter(|beside| is_said(beside) && !is_said(&own) && !says(&own, beside)).map_or(own, str::to_owned)
}
