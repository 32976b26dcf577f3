//! Each action's rule for what counts as having worked.

use tiller_protocol::{Action, Change, ChangeKind, DownloadState, Element, Node, ReadBack, Role, Snapshot, Verdict};

use super::{Evidence, diff, refusal, requests};
use crate::{
    layout, message, state,
    text::{self, Phrases, clip, words},
};

const SENDING: Phrases = Phrases(
    "save, submit, send, create, update, apply, confirm, continue, next, finish, done, ok, sign in, log in, login, \
     sign up, register, pay, buy, book, reserve, post, publish, place, add, search, go",
);
/// These may do their work, or rightly have none to do, without leaving a trace.
const QUIET_KEYS: [&str; 10] =
    ["Tab", "Escape", "Home", "End", "PageUp", "PageDown", "Shift", "Control", "Alt", "Meta"];

type Ruling = (Verdict, String);

/// Whether the action hands in a form, marked as one or not.
pub(crate) fn sends(action: &Action<Element>, page: &Snapshot) -> bool {
    let hands_in = |node: &Node| {
        let label = words(node.caption());
        let adds_a_part = label.first().is_some_and(|verb| verb == "add" || verb == "next") && label.len() > 1;
        node.hints.submits
            || (matches!(node.role, Role::Button | Role::Clickable) && SENDING.begins(&label) && !adds_a_part)
    };
    match action {
        Action::Click { target } | Action::DoubleClick { target } => hands_in(&target.node),
        Action::Search { .. } => true,
        Action::Press { keys } if keys.ends_with("Enter") => page.nodes.iter().any(|node| {
            node.focused && (hands_in(node) || (layout::is_field(node) && (!node.hints.multiline || keys != "Enter")))
        }),
        _ => false,
    }
}

pub(super) fn decide(step: &Evidence) -> Ruling {
    looking(step).or_else(|| trouble(step)).unwrap_or_else(|| effect(step))
}

/// The actions that only look or move between tabs, whatever else goes on meanwhile.
fn looking(step: &Evidence) -> Option<Ruling> {
    let sees = |text: &str, wanted: bool| {
        let shown = if wanted { text::affirms(step.after, text) } else { text::shows(step.after, text) };
        let verdict = if shown == wanted { Verdict::Verified } else { Verdict::Failed };
        (verdict, format!("The page {} \"{}\"", if shown { "shows" } else { "does not show" }, clip(text, 120)))
    };
    Some(match step.action {
        Action::WaitFor { text, .. } | Action::Expect { text } | Action::Find { text } => sees(text, true),
        Action::WaitGone { text, .. } => sees(text, false),
        Action::Read { target: Some(target) } => (Verdict::Verified, format!("Read the {target}")),
        Action::Read { target: None } => (Verdict::Verified, "Read the page".into()),
        Action::ScrollTo { target } => (Verdict::Verified, format!("The {target} is in view")),
        Action::Scroll { direction, .. } if step.outcome.scrolled => {
            (Verdict::Verified, format!("Scrolled {direction}"))
        }
        Action::Scroll { .. } => {
            (Verdict::Verified, headline(step).unwrap_or("There is no further to scroll that way".into()))
        }
        Action::Hover { target } => {
            (Verdict::Verified, headline(step).unwrap_or_else(|| format!("The pointer is over the {target}")))
        }
        Action::SwitchTab { .. } => (Verdict::Verified, headline(step).unwrap_or("That tab is the current one".into())),
        _ => return None,
    })
}

fn trouble(step: &Evidence) -> Option<Ruling> {
    let Evidence { action, before, after, outcome, traffic, .. } = step;
    let failed = |why: String| Some((Verdict::Failed, why));
    if let Some(write) = traffic.refused_write().or_else(|| refusal::in_body(step)) {
        let said = first_change(step, ChangeKind::Error).map(|error| format!(". {error}")).unwrap_or_default();
        return failed(format!("The site refused it: {write}{said}"));
    }
    if let Some(write) = traffic.unanswered_write() {
        return Some((Verdict::Unverified, format!("{write}, so it is not known whether it went through")));
    }
    let loaded = before.document != after.document || matches!(action, Action::Navigate { .. } | Action::Reload);
    // A sign-in page may come with a 401 or 403 and still be the page to work in.
    let usable = matches!(after.status, Some(401 | 403)) && after.nodes.iter().any(Node::is_password);
    if let Some(error) =
        state::load_failure(after).filter(|_| loaded && !usable && after.tabs.len() >= before.tabs.len())
    {
        return failed(error);
    }
    if let Some(download) = outcome.downloads.iter().find(|download| download.state == DownloadState::Failed) {
        return failed(format!("The download of \"{}\" failed", clip(&download.name, 100)));
    }
    if let Some(ReadBack::Differs { value }) = &outcome.read_back {
        return failed(match action {
            Action::Check { target } => format!("The {target} did not become checked"),
            Action::Uncheck { target } => format!("The {target} stayed checked"),
            _ => format!("{} did not take it, and {}", subject(step), holding(step, value)),
        });
    }
    if let Some(field) = refusal::emptied_on_leaving(step) {
        return failed(format!("{field} has lost the text that it held; it may want a choice from its list"));
    }
    if let Some(field) = refusal::altered_on_leaving(step) {
        return failed(format!("{field} changed its number when it was left"));
    }
    if let Some(said) = refusal::non_answer(step) {
        return Some((
            Verdict::Unverified,
            format!("It is not known whether it went through, as the page says \"{said}\""),
        ));
    }
    if outcome.file_chooser && !matches!(action, Action::Upload { .. }) {
        return failed("The page asks for a file; use an upload step to give it one".into());
    }
    if let Some(error) = refusal::of_press(step).or_else(|| refusal::of_file(step)) {
        return failed(format!("The page refused it: {error}"));
    }
    refusal::asks_to_sign_in_again(step)
        .then(|| (Verdict::Failed, "The site shows the same sign-in form again; check the name and password".into()))
}

fn effect(step: &Evidence) -> Ruling {
    let Evidence { action, before, after, outcome, traffic, .. } = step;
    let verified = |summary: String| (Verdict::Verified, summary);
    let or = |otherwise: &str| verified(headline(step).unwrap_or_else(|| otherwise.to_owned()));
    match (action, &outcome.read_back) {
        (Action::Search { .. }, _) => {
            // The text in the box is the one change that typing alone makes.
            let answered = !matches!(step.changes[..], [] | [Change { kind: ChangeKind::Changed, .. }]);
            if answered {
                seen(step)
            } else {
                (Verdict::NoEffect, "The text was typed, but nothing came of searching for it".into())
            }
        }
        (Action::Check { target }, Some(ReadBack::Holds { .. })) => verified(format!("The {target} is checked")),
        (Action::Uncheck { target }, Some(ReadBack::Holds { .. })) => verified(format!("The {target} is unchecked")),
        (_, Some(ReadBack::Holds { value })) => verified(format!("{} {}", subject(step), holding(step, value))),
        (_, Some(_)) if headline(step).is_none() => {
            (Verdict::Unverified, "The element went away before it could be read back".into())
        }
        (Action::Navigate { .. } | Action::Reload, _) => or("The page is open"),
        (Action::Dialog { accept: true, .. }, _) => or("The dialog was accepted"),
        (Action::Dialog { accept: false, .. }, _) => or("The dialog was dismissed"),
        (Action::Back, _)
            if before.document == after.document && before.url == after.url && headline(step).is_none() =>
        {
            (Verdict::NoEffect, "There is no page to go back to".into())
        }
        (Action::WaitDownload { .. } | Action::SavePdf { .. }, _) => {
            match outcome.downloads.last().map(|download| &download.state) {
                Some(DownloadState::Saved(_)) => verified(first_change(step, ChangeKind::Download).unwrap_or_default()),
                Some(_) => (Verdict::Unverified, "The download has not finished".into()),
                None => (Verdict::Failed, "No download began".into()),
            }
        }
        _ if headline(step).is_some() || !traffic.is_empty() => seen(step),
        _ => unseen(step).map_or_else(|| (Verdict::NoEffect, nothing(step)), verified),
    }
}

/// What is taken for analytics is named, in case it is not.
fn nothing(step: &Evidence) -> String {
    match step.outcome.requests.first().map(requests::describe) {
        Some(request) => {
            format!("It had no effect: it changed nothing, and sent only what looks like analytics: {request}")
        }
        None => "It had no effect: it sent no request and changed nothing".into(),
    }
}

/// Something changed or was sent. A failed read matters only when the page has nothing else to show.
fn seen(step: &Evidence) -> Ruling {
    let lasting = step.changes.iter().any(|change| {
        !matches!(change.kind, ChangeKind::Request | ChangeKind::RequestFailed | ChangeKind::Toast | ChangeKind::Error)
    });
    let complains = || {
        step.changes
            .iter()
            .any(|it| matches!(it.kind, ChangeKind::Error | ChangeKind::Appeared) && message::sounds_wrong(&it.text))
    };
    let stayed = step.before.document == step.after.document;
    match (step.traffic.any_failure(), step.traffic.any_pending()) {
        (Some(request), _) if (!lasting && !step.traffic.wrote()) || (stayed && complains()) => {
            (Verdict::Failed, format!("It did not work: {request}"))
        }
        (_, Some(request)) if !lasting && !step.traffic.wrote() => {
            (Verdict::Unverified, format!("Nothing has changed yet, and {request}"))
        }
        _ => {
            let sent =
                || first_change(step, ChangeKind::Request).map(|request| format!("{request}; the page looks the same"));
            (
                Verdict::Verified,
                headline(step).or_else(sent).unwrap_or("A request was sent; the page looks the same".into()),
            )
        }
    }
}

/// Effects that are no change in the page's text.
fn unseen(step: &Evidence) -> Option<String> {
    let Evidence { action, before, after, outcome, .. } = step;
    let focus = |page: &'_ Snapshot| page.nodes.iter().rposition(|node| node.focused);
    let (had, has) = (focus(before).map(|at| &before.nodes[at]), focus(after).map(|at| &after.nodes[at]));
    let focused = |node: &Node| format!("The {node} has the focus");
    let own = match action {
        Action::Click { target } | Action::DoubleClick { target } => {
            let takes_keys = |node: &&Node| layout::is_field(node) || node.role == Role::Gridcell;
            let hit = |node: &&Node| node.id == target.node.id || had.is_none_or(|old| old.id != node.id);
            has.filter(takes_keys).filter(hit).map(focused)
        }
        Action::Press { keys } => {
            let key = keys.rsplit('+').next().unwrap_or_default();
            let selects = matches!(keys.as_str(), "Control+A" | "Control+C" | "Meta+A" | "Meta+C");
            let quiet = selects || key.starts_with("Arrow") || QUIET_KEYS.contains(&key);
            let moved = has.filter(|node| had.is_none_or(|old| old.id != node.id)).map(focused);
            moved.or_else(|| quiet.then(|| format!("{keys} was pressed; the page's text is the same")))
        }
        Action::Drag { target, .. } => {
            let place = |page: &Snapshot| {
                page.node(target.node.id).map(|it| (it.rect.x + page.overflow.left, it.rect.y + page.overflow.above))
            };
            let moved =
                place(before).zip(place(after)).is_some_and(|(old, new)| (old.0 - new.0).hypot(old.1 - new.1) > 2.0);
            moved.then(|| format!("The {target} has moved"))
        }
        _ => None,
    };
    let repeated = outcome.appeared.last().map(|again| format!("Shown again: \"{}\"", clip(&again.text, 160)));
    own.or(repeated)
        .or_else(|| outcome.scrolled.then(|| "The page scrolled".to_owned()))
        .or_else(|| outcome.restyled.then(|| "The page reacted, but its text is the same".to_owned()))
}

/// The most telling change that a person could see.
fn headline(step: &Evidence) -> Option<String> {
    let visible =
        || step.changes.iter().filter(|it| !matches!(it.kind, ChangeKind::Request | ChangeKind::RequestFailed));
    // "Saving…" came and went and a dialog closed, but "Saved" is the news.
    let is_minor = |it: &&Change| match it.kind {
        ChangeKind::Toast => it.text.ends_with("…\"") || it.text.ends_with("...\""),
        ChangeKind::Dialog => it.text.ends_with(" closed"),
        kind => kind == ChangeKind::Error,
    };
    visible().min_by_key(is_minor).map(|change| change.text.clone())
}

fn first_change(step: &Evidence, kind: ChangeKind) -> Option<String> {
    step.changes.iter().find(|change| change.kind == kind).map(|change| change.text.clone())
}

fn subject(step: &Evidence) -> String {
    let Some(target) = step.action.target() else { return "The field".to_owned() };
    layout::index_of(step.before, &target.node).map_or(format!("The {target}"), |at| diff::subject(step.before, at))
}

fn holding(step: &Evidence, value: &str) -> String {
    let field = step.action.target().map(|target| &target.node).or_else(|| step.before.focused());
    match value {
        "" if field.is_some_and(|field| field.role == Role::Listbox) => "has nothing selected".to_owned(),
        "" => "is empty".to_owned(),
        _ if field.is_some_and(Node::is_password) => format!("holds \"{}\"", crate::passwords::MASK),
        _ => format!("holds \"{}\"", clip(value, 120)),
    }
}
