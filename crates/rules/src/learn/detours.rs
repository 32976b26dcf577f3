//! Leaving out the steps that led nowhere.

use std::hash::{DefaultHasher, Hash, Hasher};

use tiller_protocol::{Action, GroupKind, Role, Snapshot};

use super::notebook::{Author, Entry};
use crate::{
    effect::Happening,
    layout,
    text::{Phrases, words},
};

const RETREATS: Phrases = Phrases("cancel, close, back, go back, dismiss, no");

/// The same for two sights of a page that a person could not tell apart.
pub(super) fn state(page: &Snapshot) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&page.url, page.tabs.len(), page.dialog.is_some()).hash(&mut hasher);
    for node in page.nodes.iter().filter(|node| !node.restless) {
        (node.role, &node.name, &node.value, node.checked, node.selected, node.disabled).hash(&mut hasher);
    }
    hasher.finish()
}

/// A button may change what no snapshot shows, such as a cart in the browser's storage, so few are harmless.
pub(super) fn is_harmless(Happening { action, before, after, outcome }: Happening<'_>) -> bool {
    let messages = |page: &Snapshot| {
        page.groups
            .iter()
            .filter(|it| matches!(it.kind, GroupKind::Alert | GroupKind::Status) && it.start < it.end)
            .count()
    };
    let disabled = |page: &Snapshot| page.nodes.iter().filter(|node| node.disabled).count();
    let asks = |page: &Snapshot| page.dialog.is_some() || layout::top_dialog(page).is_some();
    match action {
        Action::Click { target } => {
            let node = &target.node;
            let leads =
                matches!(node.role, Role::Link | Role::Tab) && (before.url != after.url || node.role == Role::Tab);
            let opens = outcome.requests.is_empty() && (node.expanded.is_some() || (asks(after) && !asks(before)));
            (leads && messages(after) <= messages(before)) || opens || RETREATS.is(&words(node.caption()))
        }
        // Scrolling to the end of some terms may be what enables their button.
        Action::Scroll { .. } | Action::ScrollTo { .. } => disabled(after) >= disabled(before),
        Action::Press { keys } => keys == "Escape",
        Action::Dialog { accept, .. } => !accept,
        // A setting may take effect as it is chosen.
        Action::Check { .. } | Action::Uncheck { .. } | Action::Select { .. } => false,
        Action::DoubleClick { .. } | Action::Drag { .. } | Action::Upload { .. } | Action::WaitDownload { .. } => false,
        Action::Navigate { .. }
        | Action::Back
        | Action::Reload
        | Action::SwitchTab { .. }
        | Action::CloseTab
        | Action::RightClick { .. }
        | Action::Hover { .. }
        | Action::Type { .. }
        | Action::Append { .. }
        | Action::Clear { .. }
        | Action::Search { .. }
        | Action::Find { .. }
        | Action::WaitFor { .. }
        | Action::WaitGone { .. }
        | Action::SavePdf { .. }
        | Action::Expect { .. }
        | Action::Read { .. } => true,
    }
}

/// The entries that a workflow needs. A step that the user wrote is always one of them.
pub(super) fn needed(entries: &[Entry]) -> Vec<&Entry> {
    let is_spare = |entry: &Entry| entry.author != Author::User && (entry.harmless || !(entry.worked || entry.wrote));
    let mut kept: Vec<&Entry> = Vec::new();
    for entry in entries {
        kept.push(entry);
        let spare = kept.iter().rev().take_while(|it| is_spare(it)).count();
        let from = kept.len() - spare;
        // A single step that changes nothing is no round trip: it may be a wait, or a box that was ticked already.
        let start = (from..kept.len() - 1)
            .find(|at| kept[*at].states.0 == entry.states.1 && kept[*at].states.1 != entry.states.1);
        kept.truncate(start.unwrap_or(kept.len()));
    }
    let only_looks =
        |entry: &Entry| matches!(entry.action, Action::Scroll { .. } | Action::ScrollTo { .. } | Action::Find { .. });
    kept.retain(|entry| entry.worked && !(is_spare(entry) && only_looks(entry)));
    (0..kept.len()).filter(|at| !is_overwritten(kept[*at], &kept[at + 1..])).map(|at| kept[at]).collect()
}

/// Its field was given another value before anything could take this one.
fn is_overwritten(entry: &Entry, later: &[&Entry]) -> bool {
    let replaces = |entry: &Entry| matches!(entry.action, Action::Type { target: Some(_), .. }) && !entry.wrote;
    let identity = |entry: &Entry| entry.field.as_ref().map(|field| field.identity);
    // The steps between may need what it unlocked.
    let reach = if entry.field.as_ref().is_some_and(|field| field.unlocked) { 1 } else { later.len() };
    let mut fills = later.iter().take(reach).take_while(|it| {
        replaces(it)
            || (!it.wrote && matches!(it.action, Action::Select { .. } | Action::Check { .. } | Action::Uncheck { .. }))
    });
    entry.author != Author::User && replaces(entry) && fills.any(|it| replaces(it) && identity(it) == identity(entry))
}
