//! What an action changed, and whether that shows it to have worked.

mod answer;
mod diff;
mod refusal;
mod requests;
mod verdict;

pub use answer::declines;
use diff::change;
pub use refusal::is_other_number;
pub(crate) use requests::Traffic;
use tiller_protocol::{Action, Change, ChangeKind, DownloadState, Element, Look, Outcome, ReadBack, Snapshot, Verdict};
pub(crate) use verdict::sends;

use crate::{
    layout, message,
    state::{self, ShownError},
    text::{Prose, Values, clip},
};

const MOST_CHANGES: usize = 16;
const MOST_MESSAGES: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Verification {
    pub verdict: Verdict,
    /// One sentence.
    pub summary: String,
    /// The most telling first.
    pub changes: Vec<Change>,
}

/// All that is known about one step.
struct Evidence<'a> {
    action: &'a Action<Element>,
    before: &'a Snapshot,
    after: &'a Snapshot,
    outcome: &'a Outcome,
    traffic: Traffic<'a>,
    /// The errors that show now, each with whether this step brought it up.
    errors: Vec<(ShownError<'a>, bool)>,
    changes: Vec<Change>,
}

pub fn step(action: &Action<Element>, before: &Snapshot, after: &Snapshot, outcome: &Outcome) -> Verification {
    let traffic = Traffic::of(outcome, before, after);
    let known: Vec<String> = state::shown_errors(before).into_iter().map(|error| error.text).collect();
    // A form that comes back from the server with the same errors has been refused again.
    let answered = before.document != after.document && traffic.writes();
    let is_new = |error: &ShownError| {
        !error.node.restless
            && (answered || !known.contains(&error.text) || outcome.appeared.iter().any(|it| it.text == error.text))
    };
    let errors: Vec<_> = state::shown_errors(after)
        .into_iter()
        .filter(|error| !only_quotes(error, before))
        .map(|error| (is_new(&error), error))
        .map(|(new, error)| (error, new))
        .collect();

    let new_errors = errors.iter().filter(|(_, new)| *new).take(MOST_MESSAGES);
    let mut changes: Vec<Change> =
        new_errors.map(|(error, _)| change(ChangeKind::Error, format!("Error: {}", error.text))).collect();
    let told = Prose::new(&changes.iter().map(|change| change.text.as_str()).collect::<Vec<_>>().join(" "));
    changes.extend(diff::surroundings(before, after));
    changes.extend(downloads(outcome));
    changes.extend(toasts(outcome, after));
    // What a glance passed over has neither come nor gone.
    if before.document != after.document || (before.skips.is_empty() && after.skips.is_empty()) {
        changes.extend(diff::content(before, after, &told));
    }
    changes.extend(traffic.changes());
    changes.sort_by_key(|change| rank(change.kind));

    let evidence = Evidence { action, before, after, outcome, traffic, errors, changes };
    let (verdict, summary) = verdict::decide(&evidence);
    let mut changes = evidence.changes;
    if let Some(at) = echo(action, after, outcome, &changes).filter(|_| verdict == Verdict::Verified) {
        changes.remove(at);
    }
    changes.truncate(MOST_CHANGES);
    let ends = summary.trim_end_matches('"').ends_with(['.', '!', '?', '…']);
    Verification { verdict, summary: if ends { summary } else { summary + "." }, changes }
}

/// `Ticket "Payment failed" was saved` sounds wrong only for the words that were typed.
fn only_quotes(ShownError { node, text }: &ShownError, before: &Snapshot) -> bool {
    let typed = before.nodes.iter().filter_map(|field| field.value.as_deref()).filter(|it| message::sounds_wrong(it));
    let own = typed.fold(text.clone(), |text, typed| text.replace(typed.trim(), " "));
    node.invalid.is_none() && node.look != Some(Look::Error) && own != *text && !message::sounds_wrong(&own)
}

/// Whether the browser saw nothing come of an action on this page, analytics aside.
pub fn is_silent(outcome: &Outcome, page: &Snapshot) -> bool {
    let unseen = Outcome { requests: Vec::new(), ..outcome.clone() } == Outcome::default();
    unseen && Traffic::of(outcome, page, page).is_empty()
}

/// The change that only says again what the summary says a field holds.
fn echo(action: &Action<Element>, after: &Snapshot, outcome: &Outcome, changes: &[Change]) -> Option<usize> {
    let read_back =
        matches!(outcome.read_back, Some(ReadBack::Holds { .. })) && !matches!(action, Action::Search { .. });
    let field = diff::subject(after, layout::index_of(after, &action.target().filter(|_| read_back)?.node)?);
    let says_value = |what: &str| {
        [" now holds ", " is now empty", " is now checked", " is now unchecked"].iter().any(|it| what.starts_with(it))
    };
    changes.iter().position(|change| change.text.strip_prefix(&field).is_some_and(says_value))
}

fn rank(kind: ChangeKind) -> u8 {
    match kind {
        ChangeKind::Error | ChangeKind::RequestFailed => 0,
        ChangeKind::Navigated | ChangeKind::Tab | ChangeKind::Download => 1,
        ChangeKind::Dialog | ChangeKind::Toast => 2,
        ChangeKind::Appeared => 3,
        ChangeKind::Changed => 4,
        ChangeKind::Vanished => 5,
        ChangeKind::Request => 6,
    }
}

fn downloads(outcome: &Outcome) -> impl Iterator<Item = Change> {
    outcome.downloads.iter().take(MOST_MESSAGES).map(|download| {
        let name = clip(&download.name, 100);
        change(
            ChangeKind::Download,
            match download.state {
                DownloadState::Running => format!("Downloading \"{name}\""),
                DownloadState::Saved(_) => format!("Downloaded \"{name}\""),
                DownloadState::Failed => format!("The download of \"{name}\" failed"),
            },
        )
    })
}

/// What came and went before the page settled. The last messages say most, as the first say "Saving…".
fn toasts(outcome: &Outcome, after: &Snapshot) -> Vec<Change> {
    if outcome.appeared.is_empty() {
        return Vec::new();
    }
    let showing = Prose::of(after, Values::All);
    let recent = outcome.appeared.iter().rev().take(200).filter(|it| it.text.chars().any(char::is_alphanumeric));
    let mut found: Vec<Change> = Vec::new();
    for toast in recent.filter(|it| !showing.holds(&it.text)) {
        let text = clip(&toast.text, 160);
        let new = if toast.error && message::sounds_wrong(&text) {
            change(ChangeKind::Error, format!("Error: {text}"))
        } else {
            change(ChangeKind::Toast, format!("Shown for a moment: \"{text}\""))
        };
        if !found.contains(&new) && found.iter().filter(|other| other.kind == new.kind).count() < MOST_MESSAGES {
            found.insert(0, new);
        }
    }
    found
}
