//! The ways in which a page turns down what it was given.

use tiller_protocol::{Action, Appeared, ChangeKind, GroupKind, Node, ReadBack, Role, Snapshot};

use super::{Evidence, diff, sends};
use crate::{
    layout, state,
    text::{self, Phrases, clip, words},
};

/// The field that was filled last, if going on to this one has emptied it. One that turns its text into a tag is fine.
pub(super) fn emptied_on_leaving(step: &Evidence) -> Option<String> {
    let Evidence { action, before, after, outcome, .. } = step;
    let goes_on = matches!(action, Action::Type { .. } | Action::Append { .. })
        && matches!(outcome.read_back, Some(ReadBack::Holds { .. }));
    let left = before.focused().filter(|left| goes_on && left.editable && !left.is_password())?;
    let text = text::fold(left.value.as_deref()?);
    let is_empty = after.node(left.id)?.value.as_deref().is_none_or(str::is_empty);
    let shows = |node: &Node| {
        [Some(&node.name), node.value.as_ref()].into_iter().flatten().any(|it| text::fold(it).contains(&text))
    };
    let is_lost = action.target()?.node.id != left.id && is_empty && !after.nodes.iter().any(shows);
    layout::index_of(before, left).filter(|_| is_lost).map(|at| diff::subject(before, at))
}

/// The message with which the page turned a file down, which is often not styled as an error.
pub(super) fn of_file(step: &Evidence) -> Option<String> {
    const UNFIT: Phrases = Phrases(
        "too large, too big, exceeds, not allowed, not supported, unsupported, invalid file, wrong file, upload failed",
    );
    let Action::Upload { file, .. } = step.action else { return None };
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let refuses = |message: &&Appeared| {
        let text = message.text.replace(name, " ");
        let said = words(&text);
        let limits = Phrases("only").within(&said) && Phrases("allowed, accepted, supported").within(&said);
        UNFIT.within(&said) || limits || (message.error && state::sounds_wrong(&text))
    };
    let (refusals, others): (Vec<_>, Vec<_>) = step.outcome.appeared.iter().partition(refuses);
    let is_taken = step.traffic.wrote() || others.iter().any(|message| message.text.contains(name));
    refusals.first().filter(|_| !is_taken).map(|message| clip(&message.text, 160))
}

/// The error with which the page answered a button or a form.
pub(super) fn of_press(step: &Evidence) -> Option<String> {
    let Evidence { action, before, after, traffic, errors, .. } = step;
    let pressed = matches!(
        action,
        Action::Click { .. } | Action::DoubleClick { .. } | Action::Press { .. } | Action::Dialog { accept: true, .. }
    );
    let sent = sends(action, before);
    // Following a link to a page that lists errors is no failure, nor is opening a dialog that warns.
    let dialogs = |page: &Snapshot| page.groups.iter().filter(|group| group.kind == GroupKind::Dialog).count();
    let stayed = before.document == after.document && before.url == after.url && dialogs(after) <= dialogs(before);
    let is_button = action.target().is_none_or(|target| matches!(target.node.role, Role::Button | Role::Menuitem));
    let answers = (pressed && traffic.writes()) || (sent && stayed);
    let was_there = |field: &Node| before.nodes.iter().any(|old| (old.role, &old.name) == (field.role, &field.name));
    let announced = |node: &Node| layout::around(after, node, &[GroupKind::Alert, GroupKind::Status]).is_some();
    let new = errors.iter().filter(|(_, new)| *new).map(|(error, _)| error).find(|error| match error.node.invalid {
        Some(_) => (sent || answers) && was_there(error.node),
        None => {
            answers || (pressed && is_button && stayed && announced(error.node) && state::sounds_wrong(&error.text))
        }
    });
    let passing =
        step.changes.iter().filter(|change| change.kind == ChangeKind::Error && pressed && (stayed || answers));
    let mut passing = passing
        .map(|change| change.text.trim_start_matches("Error: "))
        .filter(|text| errors.iter().all(|(error, _)| error.text != *text));
    // Sending it again while the old errors stand changes nothing.
    let standing = errors
        .iter()
        .map(|(error, _)| error)
        .find(|error| sent && error.node.invalid.is_some() && step.changes.is_empty());
    new.or(standing).map(|error| error.text.clone()).or_else(|| passing.next().map(str::to_owned))
}
