//! Whether a message says what a recorded one said, and what kind of message it is.

use super::pattern::varies;
use crate::{
    heal::usual_terms,
    message,
    text::{Phrases, head, words},
};

/// These carry nothing of a confirmation's meaning.
const IDLE: Phrases = Phrases(
    "the, a, an, your, my, our, you, we, i, it, its, this, that, is, are, was, were, be, been, being, has, have, had, \
     weve, youve, youre, now, just, successfully, to, for, of, in, on, at, by, with, and, as, all, please, great",
);
/// A message that gains one of these no longer says that the thing was done.
const HEDGES: Phrases = Phrases(
    "not, no, never, nothing, none, cannot, cant, wasnt, isnt, hasnt, havent, wont, didnt, already, yet, still, pending, \
     waiting, awaiting, waitlist, waitlisted, queued, if, unless, until, would, will, must, but, however, only, \
     partly, partially, else, another, cancelled, canceled, undone, locked, blocked, nicht, kein, keine, pas, non, \
     não, niet, geen",
);
/// The first of each stands for the rest, in a message.
const SAME: &[Phrases] = &[
    Phrases("thank, thanks"),
    Phrases("save, kept, keep, stored, update, updated, change, changed"),
    Phrases("add, added, create, created"),
    Phrases("send, sent, submit, submitted"),
    Phrases("done, complete, completed, finished"),
    Phrases("start, begun, began"),
    Phrases("pay, paid"),
    Phrases("book, booked, booking, reserved, reservation"),
    Phrases("delete, deleted, removed"),
    Phrases("cancel, cancelled, canceled"),
];
const OUTCOMES: Phrases = Phrases(
    "success, successful, successfully, thank you, thanks, has been, have been, saved, added, created, updated, \
     changed, deleted, removed, sent, submitted, confirmed, done, booked, reserved, placed, received, paid, welcome",
);
const UNDER_WAY: Phrases =
    Phrases("loading, saving, sending, submitting, processing, working, uploading, updating, deleting, please wait");

/// Whether it words the outcome of something.
pub(super) fn reports(text: &str) -> bool {
    OUTCOMES.within(&words(head(text, 300)))
}

pub(super) fn is_under_way(text: &str) -> bool {
    let all = words(text);
    all.len() <= 5 && (UNDER_WAY.begins(&all) || text.ends_with('…') || text.ends_with("..."))
}

/// Whether it sounds like a refusal, once the user's own values are left out of it.
pub(super) fn complains(text: &str, values: &[&str]) -> bool {
    message::sounds_wrong(&without(words(text), values).join(" "))
}

pub(super) fn hedges(text: &str, values: &[&str]) -> bool {
    without(words(text), values).iter().any(|word| HEDGES.has(word))
}

fn without(mut all: Vec<String>, values: &[&str]) -> Vec<String> {
    for value in values.iter().map(|value| words(value)).filter(|value| !value.is_empty()) {
        while let Some(at) = all.windows(value.len()).position(|run| run == value) {
            all.drain(at..at + value.len());
        }
    }
    all
}

/// The words that carry meaning, each with whether it tells what was done.
fn terms(text: &str, values: &[&str]) -> Vec<(String, bool)> {
    let all = without(words(&text.replace("up to date", "updated")), values);
    let term = |word: &String| {
        let usual = SAME.iter().find(|set| set.has(word)).and_then(|set| set.iter().next());
        let is_deed = (usual.is_some() && usual != Some("thank")) || (word.len() > 4 && word.ends_with("ed"));
        let word = usual.map_or_else(|| usual_terms(vec![word.clone()]).concat(), str::to_owned);
        let stem =
            ["ing", "ed", "es", "s", "e"].iter().find_map(|end| word.strip_suffix(end).filter(|it| it.len() > 2));
        (stem.unwrap_or(&word).to_owned(), is_deed)
    };
    all.iter().filter(|word| !IDLE.has(word) && !varies(word)).map(term).collect()
}

/// A recorded text with its templates filled in.
pub(super) struct Expected<'a> {
    pub text: &'a str,
    /// The values in it.
    values: Vec<&'a str>,
    numbers: Vec<String>,
    terms: Vec<(String, bool)>,
    hedges: Vec<String>,
}

impl<'a> Expected<'a> {
    pub fn new(text: &'a str, naming: &[&'a str]) -> Self {
        let values: Vec<&str> = naming.iter().copied().filter(|value| crate::text::says(text, value)).collect();
        let rest = without(words(text), &values);
        Self {
            text,
            numbers: rest.iter().filter(|word| varies(word)).cloned().collect(),
            hedges: rest.into_iter().filter(|word| HEDGES.has(word)).collect(),
            terms: terms(text, &values),
            values,
        }
    }

    /// It is no more than a value, as in a list that has gained an entry.
    pub fn is_bare(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_said_by(&self, message: &str) -> bool {
        let message = head(message, 1000);
        if !self.values.iter().all(|value| crate::text::says(message, value)) {
            return false;
        }
        if !self.numbers.is_empty() && !self.numbers.iter().all(|number| words(message).contains(number)) {
            return false;
        }
        if self.is_bare() {
            return !self.values.is_empty() || crate::text::says(message, self.text.trim_matches(['*', ' ']));
        }
        if complains(message, &self.values) && !complains(self.text, &self.values) {
            return false;
        }
        let sentences = message.split_inclusive(['.', '!']).filter(|it| it.len() < message.len());
        [message].into_iter().chain(sentences).any(|part| self.is_meant_by(part))
    }

    fn is_meant_by(&self, message: &str) -> bool {
        let theirs = terms(message, &self.values);
        let has = |all: &[(String, bool)], term: &String| all.iter().any(|(other, _)| other == term);
        let (kept, lost): (Vec<_>, Vec<_>) = self.terms.iter().partition(|(term, _)| has(&theirs, term));
        let gained: Vec<_> = theirs.iter().filter(|(term, _)| !has(&self.terms, term)).collect();
        let open = 4 * self.text.matches('*').count();
        let keeps_the_deed = kept.iter().any(|(_, is_deed)| *is_deed);
        // Words may go or come. Where some are put for others, most must stay, and what was done among them.
        let near = match (lost.len(), gained.len()) {
            (0, gained) => gained <= open + self.terms.len().max(3),
            _ if lost.iter().any(|(_, is_deed)| *is_deed) && !keeps_the_deed => false,
            (_, 0) => keeps_the_deed || kept.len() >= 2 * lost.len(),
            (lost, gained) => kept.len() >= 2 * lost && keeps_the_deed && gained <= open + kept.len(),
        };
        let said = || without(words(message), &self.values).into_iter().filter(|word| HEDGES.has(word));
        near && said().all(|word| self.hedges.contains(&word))
            && (self.hedges.is_empty() || lost.is_empty() || said().next().is_some())
    }
}
