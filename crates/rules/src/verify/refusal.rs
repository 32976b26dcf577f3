//! The ways in which a page turns down what it was given.

use std::collections::HashSet;

use tiller_protocol::{Action, Appeared, ChangeKind, DialogKind, GroupKind, Node, ReadBack, Role, Snapshot};

use super::{Evidence, diff, sends};
use crate::{
    conditions, data, entry, layout, message, site, state,
    text::{self, Phrases, clip, words},
};

/// The field that was filled last, if going on to this one has emptied it. One that turns its text into a tag is fine.
/// Only a field with suggestions of its own counts: any other is more likely emptied by what is typed here.
pub(super) fn emptied_on_leaving(step: &Evidence) -> Option<String> {
    let Evidence { action, before, after, outcome, .. } = step;
    let goes_on = matches!(action, Action::Type { .. } | Action::Append { .. })
        && matches!(outcome.read_back, Some(ReadBack::Holds { .. }));
    let suggests = |field: &Node| field.role == Role::Combobox || field.hints.autocomplete == "off";
    let left = before.focused().filter(|left| goes_on && left.editable && suggests(left) && !left.is_password())?;
    let is_lost = action.target()?.node.id != left.id && entry::is_lost(left.id, before, after);
    layout::index_of(before, left).filter(|_| is_lost).map(|at| diff::subject(before, at))
}

/// Whether a field that held a number now holds another, as when it keeps to a limit or misreads a separator.
pub fn is_other_number(held: &str, holds: &str) -> bool {
    /// A longer one is a phone's or an account's, which a field may complete.
    const MOST_DIGITS: usize = 8;
    let is_amount = !held.contains(char::is_alphabetic) && held.matches(char::is_numeric).count() <= MOST_DIGITS;
    let number = data::number(held).filter(|_| is_amount);
    number.is_some_and(|then| holds == "NaN" || data::number(holds).is_some_and(|now| now != then))
}

/// The field that was filled last, if leaving it for Tab or for some text has changed its number. A number that is typed
/// next may rightly change it, as an amount does a percentage.
pub(super) fn altered_on_leaving(Evidence { action, before, after, .. }: &Evidence) -> Option<String> {
    let left = before.focused().filter(|left| left.editable)?;
    let leaves = match action {
        Action::Press { keys } => keys == "Tab",
        Action::Type { target: Some(next), text } => next.node.id != left.id && data::number(text).is_none(),
        _ => false,
    };
    let is_altered = leaves && is_other_number(left.value.as_deref()?, after.node(left.id)?.value.as_deref()?);
    layout::index_of(before, left).filter(|_| is_altered).map(|at| diff::subject(before, at))
}

/// What a new page says in place of an answer to a form, with no status to show it: that its program has crashed, or
/// that the sign-in has run out.
pub(super) fn non_answer(Evidence { before, after, traffic, .. }: &Evidence) -> Option<String> {
    const CRASHES: Phrases = Phrases("fatal error, parse error, traceback most recent call last");
    const LAPSES: Phrases = Phrases(
        "session has expired, session expired, session has timed out, session timed out, sitzung ist abgelaufen, \
         session a expiré, sesión ha caducado, sesión ha expirado, sessão expirou",
    );
    if before.document == after.document || !traffic.writes() {
        return None;
    }
    let is_turned_out = conditions::is_wall(after) && !conditions::is_wall(before);
    let tells = |node: &&Node| {
        let said = words(text::head(&node.name, 200));
        let is_own = || layout::around(after, node, &[GroupKind::Row, GroupKind::Item]).is_none();
        let is_typed =
            || before.nodes.iter().any(|old| old.value.as_ref().is_some_and(|it| CRASHES.begins(&words(it))));
        (CRASHES.begins(&said) && is_own() && !is_typed()) || (is_turned_out && LAPSES.within(&said))
    };
    after.nodes.iter().filter(|node| node.role.is_text()).find(tells).map(|node| clip(&node.name, 160))
}

/// Whether a password was sent, and the site has answered with the same sign-in form, in whatever words.
pub(super) fn asks_to_sign_in_again(Evidence { action, before, after, traffic, .. }: &Evidence) -> bool {
    let is_filled = |node: &Node| node.is_password() && node.value.as_ref().is_some_and(|it| !it.is_empty());
    let is_pressed = |node: &Node| node.role == Role::Button && node.hints.submits;
    let is_within = |page: &Snapshot, other: &Snapshot| {
        page.nodes.iter().filter(|node| node.editable || is_pressed(node)).all(|node| was_there(node, other))
    };
    let was_sent = || traffic.writes() && sends(action, before) && before.nodes.iter().any(is_filled);
    let is_done = |node: &Node| node.role.is_text() && !was_there(node, before) && message::says_done(&node.name);
    before.document != after.document
        && was_sent()
        && site::of(&before.url) == site::of(&after.url)
        && conditions::is_wall(after)
        // A form that adds a user looks much the same, and rightly comes back.
        && after.nodes.iter().any(state::signs_in)
        && is_within(before, after)
        && is_within(after, before)
        && !after.nodes.iter().any(is_done)
}

/// The message with which the page turned a file down, which is often not styled as an error.
pub(super) fn of_file(step: &Evidence) -> Option<String> {
    const UNFIT: Phrases = Phrases(
        "too large, too big, exceeds, not allowed, not supported, unsupported, invalid file, wrong file, upload failed",
    );
    const AGAIN: Phrases = Phrases("please choose a, please select a, please upload a");
    let Action::Upload { file, .. } = step.action else { return None };
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let refuses = |message: &&Appeared| {
        let text = message.text.replace(name, " ");
        let said = words(&text);
        let limits = Phrases("only").within(&said) && Phrases("allowed, accepted, supported").within(&said);
        let asks_again = step.outcome.read_back == Some(ReadBack::Gone) && AGAIN.begins(&said);
        UNFIT.within(&said) || limits || asks_again || (message.error && message::sounds_wrong(&text))
    };
    let alert = step.after.dialog.as_ref().map(|dialog| Appeared { text: dialog.message.clone(), error: false });
    let (refusals, others): (Vec<_>, Vec<_>) = step.outcome.appeared.iter().chain(&alert).partition(refuses);
    let is_taken = step.traffic.wrote() || others.iter().any(|message| message.text.contains(name));
    refusals.first().filter(|_| !is_taken).map(|message| clip(&message.text, 160))
}

/// The write that the site turned down in its answer's body. A page that goes on from there, to another view or to a
/// question such as a second factor, was only told that more is needed.
pub(super) fn in_body(step: &Evidence) -> Option<String> {
    use Action::{Check, Click, Dialog, DoubleClick, Drag, Press, Uncheck, Upload};
    let Evidence { action, before, after, traffic, .. } = step;
    let commits = match action {
        Click { target } | DoubleClick { target } => target.node.role != Role::Tab && !target.node.editable,
        Press { .. } | Dialog { accept: true, .. } | Check { .. } | Uncheck { .. } | Upload { .. } | Drag { .. } => {
            true
        }
        _ => false,
    };
    let is_new_field = |node: &Node| node.editable && !was_there(node, before);
    let confirms = after.dialog.as_ref().is_some_and(|dialog| dialog.kind != DialogKind::Alert);
    let goes_on = || !has_stayed(step) || confirms || after.nodes.iter().any(is_new_field);
    traffic.declined_write().filter(|_| commits && !goes_on())
}

/// Following a link to a page that lists errors is no failure, nor is opening a dialog that warns.
fn has_stayed(Evidence { before, after, .. }: &Evidence) -> bool {
    let dialogs = |page: &Snapshot| page.groups.iter().filter(|group| group.kind == GroupKind::Dialog).count();
    before.document == after.document && before.url == after.url && dialogs(after) <= dialogs(before)
}

fn was_there(field: &Node, before: &Snapshot) -> bool {
    before.nodes.iter().any(|old| (old.role, &old.name) == (field.role, &field.name))
}

/// The error with which the page answered a button or a form.
pub(super) fn of_press(step: &Evidence) -> Option<String> {
    let Evidence { action, before, after, traffic, errors, .. } = step;
    let pressed = matches!(
        action,
        Action::Click { .. } | Action::DoubleClick { .. } | Action::Press { .. } | Action::Dialog { accept: true, .. }
    );
    let sent = sends(action, before);
    let stayed = has_stayed(step);
    let is_button = action.target().is_none_or(|target| matches!(target.node.role, Role::Button | Role::Menuitem));
    let answers = (pressed && traffic.writes()) || (sent && stayed);
    let announced = |node: &Node| layout::around(after, node, &[GroupKind::Alert, GroupKind::Status]).is_some();
    let new = errors.iter().filter(|(_, new)| *new).map(|(error, _)| error).find(|error| match error.node.invalid {
        Some(_) => (sent || answers) && was_there(error.node, before),
        None => {
            answers || (pressed && is_button && stayed && announced(error.node) && message::sounds_wrong(&error.text))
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
    let marked = new.or(standing).map(|error| error.text.clone()).or_else(|| passing.next().map(str::to_owned));
    marked.or_else(|| answers.then(|| in_plain_words(step)).flatten())
}

/// An answer that nothing marks as an error, and that says in so many words that it is one.
fn in_plain_words(step: &Evidence) -> Option<String> {
    /// Any more, and it is the page's content that has changed.
    const MOST_NEW_TEXTS: usize = 4;
    const LONGEST: usize = 200;
    let Evidence { before, after, .. } = step;
    let alert = after.dialog.as_ref().filter(|dialog| dialog.kind == DialogKind::Alert && before.dialog.is_none());
    // What was typed may come back as a comment.
    let known: HashSet<&str> =
        before.nodes.iter().flat_map(|node| [&node.name].into_iter().chain(&node.value)).map(|it| it.trim()).collect();
    let is_new = |node: &&Node| node.role.is_text() && !node.label && !node.restless && !known.contains(&*node.name);
    let mut new: Vec<&Node> = after.nodes.iter().filter(is_new).take(MOST_NEW_TEXTS + 1).collect();
    if new.len() > MOST_NEW_TEXTS {
        new.clear();
    }
    let is_message = |node: &&Node| layout::around(after, node, &[GroupKind::Row, GroupKind::Item]).is_none();
    let shown = new.into_iter().filter(is_message).map(|node| &node.name);
    let said: Vec<&String> = alert.map(|alert| &alert.message).into_iter().chain(shown).collect();
    let is_echo = |text: &str| {
        before.nodes.iter().filter_map(|node| node.value.as_deref()).any(|it| message::says_no(it) && text.contains(it))
    };
    let refusal = said.iter().rfind(|text| text.len() <= LONGEST && message::says_no(text) && !is_echo(text))?;
    (!said.iter().any(|text| message::says_done(text))).then(|| (*refusal).clone())
}
