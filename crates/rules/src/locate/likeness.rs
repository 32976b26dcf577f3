//! How surely a label on the page is the one that was asked for.

use crate::text::{Phrases, fold, has_run, head, one_line, words};

/// The same words, give or take letter case and punctuation.
pub(super) const SAME_WORDS: f64 = 0.96;
/// The same but for decoration: a count, an article, a plural.
pub(super) const DECORATED: f64 = 0.9;

/// A name that stands further into a label than this does not name it.
const LONGEST_LABEL: usize = 300;

const FILLER: Phrases = Phrases("the, a, an, your, my, please, here, required, optional");
/// What a placeholder or a label says before the field's name.
const PROMPTS: Phrases = Phrases("enter, type, choose, select, pick, write, add");
/// Added to a button's words, these leave its action the same.
const IDLE: Phrases =
    Phrases("changes, now, button, link, icon, page, item, row, this, form, menu, dialog, message, tab, me, to, go");
/// Added to a field's name, these make it another field.
const ALTERING: Phrases =
    Phrases("confirm, confirmation, repeat, retype, again, verify, old, new, not, no, dont, never");
/// May follow a field's name without changing it: "Email address".
const CLASSIFIERS: Phrases = Phrases("address, number, name, text, date, code, amount");
const VERBS: Phrases = Phrases(
    "add, apply, approve, archive, book, buy, cancel, clear, close, confirm, continue, copy, create, delete, disable, \
     download, edit, enable, export, move, open, order, pay, post, print, publish, reject, remove, reply, reset, save, \
     select, send, share, sign, start, stop, submit, subscribe, update, upload",
);
const SYNONYMS: [Phrases; 10] = [
    Phrases("sign in, log in, login, signin, log on"),
    Phrases("sign out, log out, logout, signout, log off"),
    Phrases("close, x, ×, ✕, ✖, ✗, times, xmark, dismiss"),
    Phrases("delete, trash, bin, trash can, 🗑"),
    Phrases("edit, pencil, pen, ✎, ✏"),
    Phrases("search, magnifier, magnifying glass, 🔍"),
    Phrases("settings, gear, cog, ⚙"),
    Phrases("menu, hamburger, bars, ☰"),
    Phrases("more, ellipsis, dots, kebab, ..., ⋮, ⋯"),
    Phrases("add, plus, +"),
];

/// What a label belongs to, which decides what extra words in it mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearer {
    /// Its label is a noun, and more words only say more.
    Field,
    /// Its label is an order, and more words make it another order.
    Button,
    /// A link, a card or an option, whose name may run on into a description.
    Entry,
    /// Text that is only read or scrolled to.
    Prose,
}

/// A name that is looked for.
pub(super) struct Wanted {
    exact: String,
    folded: String,
    pub words: Vec<String>,
    core: Vec<String>,
    synonyms: Option<Phrases>,
    /// Text with none of these in it cannot be like the name.
    clues: Vec<String>,
}

impl Wanted {
    pub fn new(name: &str) -> Self {
        let (folded, words) = (fold(name), words(name));
        let synonyms = SYNONYMS.into_iter().find(|set| set.has(&folded));
        let others = synonyms.into_iter().flat_map(Phrases::iter).map(str::to_owned);
        let stems = words.iter().map(|word| word.chars().take(3).collect());
        // Numbers must agree, so a number is the best clue.
        let number = words.iter().find(|word| is_number(word)).map(|number| vec![number.clone()]);
        let clues = number.unwrap_or_else(|| stems.chain(others).chain([folded.clone()]).collect());
        Self { exact: one_line(name), core: core(&words), folded, words, synonyms, clues }
    }

    /// From 0 to 1. `context` gives the words around the label, such as its row's, and is called only if need be.
    pub fn likeness(&self, label: &str, bearer: Bearer, context: &dyn Fn() -> Vec<String>) -> f64 {
        if label.is_empty() || self.folded.is_empty() || !self.may_be_in(label) {
            return 0.0;
        }
        if label == self.exact {
            return 1.0;
        }
        let folded = fold(if bearer == Bearer::Prose { label } else { head(label, self.exact.len() + LONGEST_LABEL) });
        if folded == self.folded {
            return if one_line(label) == self.exact { 1.0 } else { 0.98 };
        }
        let theirs = words(&folded);
        if self.synonyms.is_some_and(|set| set.has(&folded) || set.is(&theirs)) {
            return if theirs == self.words && !theirs.is_empty() { SAME_WORDS } else { 0.86 };
        }
        if self.words.is_empty() || theirs.is_empty() {
            return 0.0;
        }
        if theirs == self.words {
            return if signs(&folded) == signs(&self.folded) { SAME_WORDS } else { 0.5 };
        }
        let plain = core(&words(&without_asides(&folded, bearer)));
        let unprompted = PROMPTS.strip(&plain).filter(|_| bearer == Bearer::Field);
        if same(&plain, &self.core) || unprompted.is_some_and(|rest| same(rest, &self.core)) {
            return DECORATED;
        }
        let theirs = self.respaced(core(&theirs));
        if has_run(&theirs, &self.core) {
            self.within(&theirs, &folded, bearer, context)
        } else if has_run(&self.core, &plain) {
            self.beyond(&plain, bearer, context)
        } else {
            let shared = self.core.iter().filter(|word| theirs.iter().any(|other| akin(word, other))).count();
            0.5 * shared as f64 / self.core.len().max(theirs.len()).max(1) as f64
        }
    }

    /// With "e mail" as "email", if that is how it was asked for.
    fn respaced(&self, mut theirs: Vec<String>) -> Vec<String> {
        let joined = |pair: &[String]| self.core.iter().find(|word| !is_number(word) && **word == pair.concat());
        if let Some((at, word)) = theirs.windows(2).enumerate().find_map(|(at, pair)| Some((at, joined(pair)?))) {
            theirs.splice(at..at + 2, [word.clone()]);
        }
        theirs
    }

    /// A quick test that spares most of a large page from being split into words.
    fn may_be_in(&self, label: &str) -> bool {
        if !label.is_ascii() {
            return true;
        }
        let lower = label.to_ascii_lowercase();
        let joined = lower.contains(['-', '\'', ' ']).then(|| lower.replace(['-', '\'', ' '], ""));
        self.clues.iter().any(|clue| lower.contains(clue) || joined.as_ref().is_some_and(|it| it.contains(clue)))
    }

    /// The label says more than was asked for.
    fn within(&self, theirs: &[String], folded: &str, bearer: Bearer, context: &dyn Fn() -> Vec<String>) -> f64 {
        let extra: Vec<&String> = theirs.iter().filter(|word| !self.core.contains(word)).collect();
        let leads = theirs.starts_with(&self.core);
        let is_order = VERBS.begins(&self.core);
        // "Pay £24.00" and "Inbox 3", but not "Parcel 7 1" for "Parcel 7".
        let counted = leads && extra.len() == 1 && is_number(extra[0]) && !self.core.iter().any(|word| is_number(word));
        let set_off = folded
            .strip_prefix(&self.folded)
            .is_some_and(|rest| [" - ", ":", " (", " ·", " |", ", "].iter().any(|mark| rest.starts_with(mark)));
        if bearer == Bearer::Prose {
            return if set_off || counted {
                0.88
            } else if leads {
                0.8
            } else {
                0.72
            };
        }
        if extra.iter().any(|word| ALTERING.has(word)) && (bearer != Bearer::Entry || extra.len() < 3) {
            return 0.5;
        }
        // "Delete Plum tart" in the row of the plum tart.
        if leads && is_order && bearer != Bearer::Field {
            let around = context();
            let named = |word: &&String| around.contains(word);
            if extra.iter().any(named) && extra.iter().all(|word| named(word) || IDLE.has(word)) {
                return DECORATED;
            }
        }
        match bearer {
            Bearer::Field if leads && extra.iter().all(|word| CLASSIFIERS.has(word)) => 0.87,
            Bearer::Field => 0.78,
            _ if extra.iter().all(|word| IDLE.has(word)) && !extra.is_empty() => 0.8,
            _ if counted => 0.76,
            // "Choose date, selected date is 20 March" only adds its state.
            Bearer::Button if folded.starts_with(&format!("{}, ", self.folded)) && self.core.len() > 1 => 0.74,
            Bearer::Entry if !is_order && (set_off || extra.len() >= 3) && !is_number(&self.folded) => 0.74,
            _ => 0.55,
        }
    }

    /// More was asked for than the label says.
    fn beyond(&self, theirs: &[String], bearer: Bearer, context: &dyn Fn() -> Vec<String>) -> f64 {
        let extra: Vec<&String> = self.core.iter().filter(|word| !theirs.contains(word)).collect();
        let leads = self.core.starts_with(theirs);
        // "Billing address" is the "Address" under "Billing". An order such as "Delete all" gets no such help.
        if bearer == Bearer::Field && !extra.is_empty() {
            let around = core(&context());
            if extra.iter().all(|word| around.contains(word)) {
                return 0.88;
            }
        }
        let idle = if bearer == Bearer::Field { CLASSIFIERS } else { IDLE };
        if leads && !extra.is_empty() && extra.iter().all(|word| idle.has(word)) { 0.78 } else { 0.5 }
    }
}

fn is_number(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ','))
}

/// The words that carry meaning, in the singular.
fn core(all: &[String]) -> Vec<String> {
    let last = all.len().saturating_sub(1);
    // The "A" of "Plan A" is no article.
    let kept =
        all.iter().enumerate().filter(|(at, word)| !FILLER.has(word) || (*at == last && word.len() == 1) || last == 0);
    kept.map(|(_, word)| singular(word)).collect()
}

pub(crate) fn singular(word: &str) -> String {
    match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        (Some(stem), _) if stem.len() >= 3 => format!("{stem}y"),
        (_, Some(stem)) if stem.len() >= 3 && !stem.ends_with(['s', 'u']) && !["news", "changes"].contains(&word) => {
            stem.to_owned()
        }
        _ => word.to_owned(),
    }
}

/// "e-mail" is "email" and "user name" is "username", but "1 2" is not "12".
fn same(one: &[String], other: &[String]) -> bool {
    let numbers = |all: &[String]| all.iter().filter(|word| is_number(word)).count();
    !one.is_empty() && (one == other || (one.concat() == other.concat() && numbers(one).max(numbers(other)) < 2))
}

fn akin(one: &str, other: &str) -> bool {
    one == other || (one.len().min(other.len()) >= 4 && !is_number(one) && (one.contains(other) || other.contains(one)))
}

/// The signs that tell "C++" from "C" and "-5" from "5".
fn signs(folded: &str) -> String {
    let pairs = folded.chars().zip(folded.chars().skip(1));
    let trailing = pairs.filter(|(before, c)| matches!(c, '+' | '#') && *before != ' ').map(|(_, c)| c);
    let signed = folded.starts_with(['-', '+']) && folded[1..].starts_with(|c: char| c.is_ascii_digit());
    folded.chars().take(usize::from(signed)).chain(trailing).collect()
}

/// Without what stands in brackets: any aside in a field's label, and a count or a shortcut in other labels.
fn without_asides(folded: &str, bearer: Bearer) -> String {
    let Some((head, (aside, tail))) =
        folded.split_once('(').and_then(|(head, rest)| Some((head, rest.split_once(')')?)))
    else {
        return folded.to_owned();
    };
    let idle = aside.starts_with(|c: char| c.is_ascii_digit())
        || aside.contains(['+', '⌘'])
        || aside.contains("new tab")
        || aside == "current";
    let alters = ALTERING.within(&words(aside));
    if (idle || (bearer == Bearer::Field && !alters)) && !head.trim().is_empty() {
        format!("{head} {tail}")
    } else {
        folded.to_owned()
    }
}
