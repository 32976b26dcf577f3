//! Whether a step has lost what an earlier one put into a field.

use tiller_protocol::{Node, Ref, Role, Snapshot};

use crate::text::{Phrases, Prose, fold, words};

const PROMPTS: Phrases = Phrases("choose, select, please");

pub fn of(node: &Node) -> &str {
    node.value.as_deref().unwrap_or_default()
}

/// A text may be worked out anew or moved to a tag or another field, and a period may turn to "Custom".
/// None of these is a loss.
pub fn is_lost(field: Ref, before: &Snapshot, after: &Snapshot) -> bool {
    let Some((then, now)) = before.node(field).zip(after.node(field)) else { return false };
    if of(then).is_empty() || of(then) == of(now) {
        return false;
    }
    if then.editable {
        return of(now).is_empty() && !has_moved(&fold(of(then)), before, after);
    }
    let is_at_first = |list: &Node| list.options.first().is_some_and(|first| first == of(list));
    let is_refilled = is_at_first(now) && !is_at_first(then) && now.options != then.options;
    let shown = words(of(now));
    then.role == Role::Combobox && (shown.is_empty() || PROMPTS.begins(&shown) || is_refilled)
}

fn has_moved(text: &str, before: &Snapshot, after: &Snapshot) -> bool {
    // Another field's "10" does not hold this one's "1".
    let shows = |node: &Node| fold(&node.name).contains(text) || Prose::new(of(node)).holds(text);
    after.nodes.iter().any(|node| shows(node) && !before.node(node.id).is_some_and(shows))
}
