//! What a goal's own words say about whether the same steps would meet it again.

use crate::{
    done,
    text::{Phrases, words},
};

/// The steps depend on what the page held that day.
const CONDITIONAL: Phrases =
    Phrases("if, unless, whether, otherwise, until, whichever, whatever, every, each, all, any, everyone, everything");
/// The steps depend on the calendar.
const DATED: Phrases = Phrases(
    "today, todays, tonight, tomorrow, tomorrows, yesterday, yesterdays, ago, this week, this month, this year, \
     last week, last month, last year, next week, next month, next year, monday, tuesday, wednesday, thursday, friday, \
     saturday, sunday",
);
/// The steps depend on what was said before.
const ECHOING: Phrases = Phrases("same, again, instead, likewise, undo");
/// The steps depend on the page that is showing.
const POINTING: Phrases = Phrases("this, these, here, current, next, previous, back, more, it, its, that");
const COMPARING: Phrases = Phrases(
    "first, last, latest, newest, oldest, earliest, recent, cheapest, dearest, best, worst, most, least, lowest, \
     highest, largest, biggest, smallest, longest, shortest, nearest, top, random",
);
const RECKONING: Phrases = Phrases("how many, count, sum, average, difference, add up, compare, in all, altogether");
const WANTING: Phrases = Phrases(
    "tell me, give me, show me, get me, let me know, report back, find out, look up, i need to know, i want to know, \
     how many, how much, what is, whats",
);
const FETCHING: Phrases = Phrases("get, find, fetch, check, report, return, extract, show");

/// Words that join or point. They are no value, and add nothing to an answer.
pub(super) const SMALL: Phrases = Phrases(
    "a, an, the, and, or, but, then, also, too, not, no, dont, never, without, with, to, for, from, of, in, on, at, by, \
     as, into, after, before, except, only, is, are, was, were, be, has, have, will, there, it, its, this, that, these, \
     those, i, me, my, you, your, we, our, he, him, his, she, her, they, them, their, who, what, which, some, someone, \
     something, nobody, nothing, another, other, both, twice, now, later, please, page, says, shows, currently, \
     und, oder, dann, nicht, et, ou, puis, pas, y, luego, não, depois",
);

pub(super) fn is_circumstantial(text: &str) -> bool {
    let all = words(text);
    [CONDITIONAL, DATED, ECHOING].into_iter().any(|phrases| phrases.within(&all))
}

pub(super) fn points(text: &str) -> bool {
    POINTING.within(&words(text))
}

/// Whether the goal may name one record: by a number, a name, or in a script that does not show which words are names.
pub(super) fn may_name(text: &str) -> bool {
    let is_caseless = |c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    let is_name = |word: &str| word != "I" && word.contains(char::is_uppercase);
    let is_owner = |word: &str| word.ends_with("'s") && !["what's", "who's"].contains(&word.to_lowercase().as_str());
    text.contains(|c: char| c.is_numeric() || is_caseless(c))
        || text.split_whitespace().skip(1).any(is_name)
        || text.split_whitespace().any(is_owner)
}

pub(crate) fn compares(text: &str) -> bool {
    // A first name is not the first of anything.
    let all = words(text);
    (0..all.len()).any(|at| COMPARING.begins(&all[at..]) && all.get(at + 1).is_none_or(|next| next != "name"))
}

pub(super) fn reckons(text: &str) -> bool {
    RECKONING.within(&words(text))
}

pub(super) fn wants_answer(goal: &str) -> bool {
    let all = words(goal);
    done::is_question(goal) || WANTING.within(&all) || FETCHING.begins(&all)
}

/// For each telling word of the text, whether the goal has it, give or take an ending.
pub(super) fn echoes(goal: &str, text: &str) -> Vec<bool> {
    let asked = words(goal);
    let akin = |one: &str, other: &str| {
        let ending = one.strip_prefix(other).filter(|_| other.len() > 2);
        one == other || ending.is_some_and(|ending| ["s", "es", "d", "ed", "ing"].contains(&ending))
    };
    let telling = words(text).into_iter().filter(|word| !SMALL.has(word));
    telling.map(|word| asked.iter().any(|other| akin(&word, other) || akin(other, &word))).collect()
}
