//! Whether a model's `done` can be believed without asking a verifier.

use tiller_protocol::{Action, Element, GroupKind, Node, Outcome, Ref, Role, Snapshot, Verdict};

use crate::{
    entry, layout, state,
    text::{Phrases, Prose, Values, clip, identifier_words, words},
    verify::{Traffic, sends},
    view,
};

const ASKING: Phrases = Phrases(
    "what, whats, which, who, whos, whom, whose, when, where, why, how, is, are, was, were, does, did, has, have, \
     do i, do we, do they, will, am i, can i, tell me, find out, check whether, check if, look up, count, list, \
     summarise, summarize, read",
);
const COURTESIES: Phrases = Phrases("please, can you, could you, would you, will you, and, so, also");
const HOW_TO: Phrases = Phrases("how do i, how can i, how to, how do you, how would i, how about, why dont, why not");
const NOT_TO_SEND: Phrases = Phrases(
    "dont submit, dont send, dont save, not submit, not send, not save, without submitting, without sending, \
     without saving, unsent",
);
/// Words that an answer may add to the page's own.
const GLUE: Phrases = Phrases(
    "the, a, an, is, are, was, were, it, its, there, of, in, on, at, to, for, and, has, have, be, will, yes, that, \
     this, they, you, your, by, with, as, page, says, shows",
);
const FILTERING: Phrases = Phrases("search, filter, find, sort, q, query");

/// Why a `done` does not hold as it stands.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("No text of the page was quoted as evidence.")]
    NoQuote,
    #[error("The page does not show \"{0}\".")]
    NotShown(String),
    #[error("\"{0}\" is only what was typed into a field.")]
    OnlyTyped(String),
    #[error("\"{0}\" was not brought about by anything that this run did.")]
    NotBroughtAbout(String),
    #[error("The quote \"{0}\" does not hold the answer.")]
    AnswerNotQuoted(String),
    #[error("The page shows an error: {0}")]
    ErrorShowing(String),
    #[error("The field \"{0}\" was filled in, but its form has not been sent.")]
    Unsent(String),
    #[error("The last action did not work.")]
    LastActionFailed,
    #[error("Something was sent, and it is not known whether it went through.")]
    OutcomeUnknown,
}

/// What a run has done so far, as far as it bears on being done.
#[derive(Debug, Default)]
pub struct Trail {
    start: Option<Start>,
    /// Some action has changed something.
    acted: bool,
    /// Of the last action that was meant to change something.
    last: Option<Verdict>,
    unknown_outcome: bool,
    unsent: Vec<Filled>,
}

#[derive(Debug)]
struct Start {
    text: Prose,
    errors: Vec<String>,
}

#[derive(Debug)]
struct Filled {
    document: u64,
    field: Ref,
    form: Option<Ref>,
    label: String,
    /// Filling in another field has emptied it or set it back.
    lost: bool,
}

impl Trail {
    /// Call after every step that was performed.
    pub fn record(
        &mut self,
        action: &Action<Element>,
        before: &Snapshot,
        after: &Snapshot,
        outcome: &Outcome,
        verdict: Verdict,
    ) {
        self.start
            .get_or_insert_with(|| Start { text: Prose::of(before, Values::Fixed), errors: state::errors(before) });
        if changes_nothing(action) || verdict == Verdict::Skipped {
            return;
        }
        self.last = Some(verdict);
        self.unknown_outcome |= verdict == Verdict::Unverified;
        if verdict != Verdict::Verified {
            return;
        }
        self.acted = true;
        let wrote = Traffic::of(outcome, before, after).wrote();
        let node = action.target().map(|target| &target.node).or_else(|| before.focused());
        let form = node.and_then(|node| layout::form_of(before, node)).map(|form| form.id);
        let fills = matches!(
            action,
            Action::Type { .. }
                | Action::Append { .. }
                | Action::Clear { .. }
                | Action::Select { .. }
                | Action::Check { .. }
                | Action::Uncheck { .. }
        );
        if fills {
            let others = self.unsent.iter_mut().filter(|filled| node.is_none_or(|node| node.id != filled.field));
            others.for_each(|filled| filled.lost |= entry::is_lost(filled.field, before, after));
        }
        let is_button = !fills && node.is_some_and(|node| node.role == Role::Button);
        let saves_draft = is_button
            && node.is_some_and(|node| Phrases("save, cancel, discard, reset").within(&words(node.caption())));
        if sends(action, before) || saves_draft || (wrote && !fills) || (fills && before.document != after.document) {
            self.unsent.retain(|filled| {
                filled.document != before.document || (form.is_some() && filled.form.is_some() && filled.form != form)
            });
        } else if is_button {
            // With no form to go by, any button may be the one that takes the fields.
            self.unsent.retain(|filled| filled.form.is_some());
        } else if let Some(index) = node
            .filter(|_| fills)
            .and_then(|node| layout::index_of(before, node))
            .filter(|index| awaits_sending(before, *index, wrote))
        {
            let field = before.nodes[index].id;
            self.unsent.retain(|filled| filled.field != field);
            self.unsent.push(Filled {
                document: before.document,
                field,
                form,
                label: clip(layout::label_of(before, index), 80),
                lost: false,
            });
        }
    }

    /// The label of a field that this action would send without what the run had put into it.
    pub fn would_lose(&self, action: &Action<Element>, page: &Snapshot) -> Option<&str> {
        let form = || layout::form_of(page, action.target().map(|it| &it.node).or(page.focused())?).map(|it| it.id);
        let is_still_lacking = |node: &Node| !node.disabled && (!node.editable || entry::of(node).is_empty());
        let lacks = |filled: &&Filled| {
            filled.lost
                && filled.document == page.document
                && page.node(filled.field).is_some_and(is_still_lacking)
                && filled.form == form()
        };
        self.unsent.iter().find(lacks).filter(|_| sends(action, page)).map(|filled| filled.label.as_str())
    }

    /// `Ok` when the run may succeed with no further call. Otherwise a verifier decides.
    pub fn check(&self, goal: &str, answer: &str, evidence: &str, now: &Snapshot) -> Result<(), Doubt> {
        let (shown, unmarked) = (Prose::of(now, Values::All), view::unmarked(evidence));
        let quote = bare(if shown.holds(bare(evidence)) { evidence } else { &unmarked });
        let quoted = || clip(quote, 120);
        if !quote.chars().any(char::is_alphanumeric) {
            return Err(Doubt::NoQuote);
        }
        if !shown.holds(quote) {
            return Err(Doubt::NotShown(quoted()));
        }
        if let Some(doubt) = self.obstacle(goal, now) {
            return Err(doubt);
        }
        if let Some(error) = state::errors(now).into_iter().next() {
            return Err(Doubt::ErrorShowing(error));
        }
        if let Some(filled) = self.unsent.first().filter(|_| !NOT_TO_SEND.within(&words(goal))) {
            return Err(Doubt::Unsent(filled.label.clone()));
        }
        if self.unknown_outcome {
            return Err(Doubt::OutcomeUnknown);
        }
        let questions: Vec<bool> = sentences(goal).map(asks).collect();
        let only_asks = !questions.is_empty() && !questions.contains(&false);
        let times = Prose::of(now, Values::Fixed).count(quote);
        if only_asks && (times > 0 || !self.acted) && holds_answer(goal, answer, quote) {
            return Ok(());
        }
        if times == 0 && self.acted {
            return Err(Doubt::OnlyTyped(quoted()));
        }
        if self.last.is_some_and(|verdict| verdict != Verdict::Verified) {
            return Err(Doubt::LastActionFailed);
        }
        let ticks = now.nodes.iter().any(|node| node.restless && Prose::new(&node.name).holds(quote));
        let is_new = !ticks && self.start.as_ref().is_some_and(|start| times > start.text.count(quote));
        if self.acted && (is_new || (questions.contains(&true) && holds_answer(goal, answer, quote))) {
            return Ok(());
        }
        Err(if only_asks { Doubt::AnswerNotQuoted(quoted()) } else { Doubt::NotBroughtAbout(quoted()) })
    }

    /// Whether the last action failed, or something was sent to no known end.
    pub fn has_loose_end(&self) -> bool {
        self.unknown_outcome || self.last == Some(Verdict::Failed)
    }

    /// What rules out success, whatever a verifier says.
    pub fn obstacle(&self, goal: &str, now: &Snapshot) -> Option<Doubt> {
        if self.last == Some(Verdict::Unverified) {
            return Some(Doubt::OutcomeUnknown);
        }
        // The error may be just what a question asks about.
        let is_ours = |error: &String| self.start.as_ref().is_some_and(|start| !start.errors.contains(error));
        let error = state::errors(now).into_iter().find(is_ours).filter(|_| !sentences(goal).all(asks));
        let waits = |filled: &&Filled| filled.document == now.document && now.node(filled.field).is_some();
        let unsent = self.unsent.iter().find(waits).filter(|_| !NOT_TO_SEND.within(&words(goal)));
        error.map(Doubt::ErrorShowing).or_else(|| unsent.map(|filled| Doubt::Unsent(filled.label.clone())))
    }
}

/// Whether the goal asks for an answer. "Can you delete it?" and "How do I …?" ask for deeds.
pub fn is_question(goal: &str) -> bool {
    sentences(goal).any(asks)
}

fn sentences(goal: &str) -> impl Iterator<Item = &str> {
    let parts =
        goal.split_inclusive(['?', '\n', ';']).flat_map(|part| part.split(". ")).flat_map(|part| part.split(" then "));
    parts.filter(|part| part.chars().any(char::is_alphanumeric))
}

fn asks(sentence: &str) -> bool {
    let all = words(sentence);
    let plain = std::iter::successors(Some(&all[..]), |rest| COURTESIES.strip(rest)).last().unwrap_or_default();
    let requests = Phrases("can you, could you, would you, will you, please").within(&all);
    // "When it opens, click Save" and "Have it sent" are orders.
    let needs_mark =
        Phrases("when, where, have, will").begins(plain) && !Phrases("when is, when was, where is").begins(plain);
    let marked = sentence.trim_end().ends_with(['?', '？']);
    !HOW_TO.begins(plain) && ((ASKING.begins(plain) && !needs_mark) || (marked && !requests))
}

/// All that the answer says beyond the question's own words is in the quote.
fn holds_answer(goal: &str, answer: &str, quote: &str) -> bool {
    let (asked, quoted) = (words(goal), words(quote));
    let news: Vec<String> = words(answer).into_iter().filter(|word| !GLUE.has(word) && !asked.contains(word)).collect();
    Prose::new(quote).holds(bare(answer)) || (!news.is_empty() && news.iter().all(|word| quoted.contains(word)))
}

/// Without the marks that a model adds around a quote.
fn bare(quote: &str) -> &str {
    quote
        .trim()
        .trim_start_matches("# ")
        .trim_start_matches("- ")
        .trim_matches(['"', '\'', '“', '”', '‘', '’', '`', '.', '…', ' '])
}

fn changes_nothing(action: &Action<Element>) -> bool {
    action.only_looks() || matches!(action, Action::Hover { .. } | Action::Scroll { .. } | Action::ScrollTo { .. })
}

/// Whether what is put into this field counts only once a button is pressed. A filter or an autosave needs none.
fn awaits_sending(page: &Snapshot, index: usize, wrote: bool) -> bool {
    let node = &page.nodes[index];
    let filters = node.role == Role::Searchbox
        || layout::around(page, node, &[GroupKind::Search]).is_some()
        || FILTERING.within(&identifier_words(layout::label_of(page, index)));
    let hands_in = |button: &Node| sends(&Action::Click { target: button.clone().into() }, page);
    let has_button = match layout::form_of(page, node) {
        Some(form) => page.nodes_in(form).iter().any(|other| other.role == Role::Button && hands_in(other)),
        None => {
            !wrote
                && node.editable
                && page.nodes[index..].iter().take(30).any(|other| other.role == Role::Button && hands_in(other))
        }
    };
    // Ticking a row selects it, and is no entry in a form.
    let selects_row = layout::is_toggle(node) && layout::around(page, node, &[GroupKind::Row]).is_some();
    has_button && !filters && !selects_row
}
