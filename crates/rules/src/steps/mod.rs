//! Plain steps: goals that run with no model.

mod address;
mod forms;
mod keys;
mod looking;
mod saved;

pub use address::url;
pub(crate) use keys::keys;
pub use saved::{Placed, place};
use tiller_protocol::{Action, Target};

use crate::{
    text::clip,
    tokens::{self, Sort, Token},
};

/// No step has more words and quoted texts than this, which bounds the work on a goal that is really prose.
const LONGEST_STEP: usize = 200;

/// The part of a goal that is not a plain step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NotPlain {
    pub part: String,
}

impl std::fmt::Display for NotPlain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.part.as_str() {
            "" => f.write_str("The goal holds no step"),
            part => write!(f, "\"{}\" is not a plain step", clip(part, 200)),
        }
    }
}

impl std::error::Error for NotPlain {}

/// What one part of a goal asks for.
struct Step {
    actions: Vec<Action>,
    /// It cannot well be meant as anything else.
    sure: bool,
}

pub fn parse(goal: &str) -> Result<Vec<Action>, NotPlain> {
    let actions: Vec<Action> = each(goal).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    if actions.is_empty() { Err(NotPlain { part: goal.trim().to_owned() }) } else { Ok(actions) }
}

/// False for a goal that parses but may be open-ended, such as "Check whether invoice 7 is paid".
pub fn surely_plain(goal: &str) -> bool {
    let steps = steps(goal);
    !steps.is_empty() && steps.iter().all(|step| step.as_ref().is_ok_and(|step| step.sure))
}

/// A ref, `css "…"`, `testid "…"`, or else a description.
pub fn target(words: &str) -> Target {
    let words = words.trim();
    let all = tokens::read(words);
    // Models copy a control's line from the observation, in whole or in part.
    let bracketed = words.strip_prefix('[').and_then(|rest| rest.split([']', ' ']).next());
    let bracketed = bracketed.or_else(|| {
        words
            .split_once(' ')
            .filter(|(_, rest)| rest.contains(" \""))
            .map(|(id, _)| id)
            .filter(|id| id.starts_with('e'))
    });
    if let Ok(id) = bracketed.unwrap_or(words).trim_start_matches("ref=").trim_start_matches('@').parse() {
        return Target::Ref(id);
    }
    let value = |phrases| match tokens::after(tokens::skip(&all, "the"), phrases)? {
        [value] if value.is_quoted() => Some(value.text.clone()),
        _ => None,
    };
    if let Some(selector) = value("css|css selector|selector") {
        Target::Css(selector)
    } else if let Some(id) = value("testid|test id|test-id|data-testid") {
        Target::TestId(id)
    } else if words == Target::SearchBox.to_string() {
        Target::SearchBox
    } else {
        Target::Described(words.to_owned())
    }
}

pub(crate) fn each(goal: &str) -> impl Iterator<Item = Result<Vec<Action>, NotPlain>> {
    steps(goal).into_iter().map(|step| step.map(|step| step.actions))
}

/// Verbs that begin a step wherever they stand after "and", a comma or a full stop.
pub(crate) fn is_verb(word: &str) -> bool {
    const VERBS: &str = "click double-click right-click tap hover type enter fill append clear press hit search select \
        choose pick check uncheck tick untick drag upload scroll accept dismiss wait expect read go open switch close \
        find set reload then";
    VERBS.split(' ').any(|verb| verb == word)
}

fn steps(goal: &str) -> Vec<Result<Step, NotPlain>> {
    let all = tokens::read(goal);
    let parts = all.split(|token| token.sort == Sort::Break || token.is("then")).map(trimmed);
    parts.filter(|part| !part.is_empty()).flat_map(|part| joined(goal, part)).collect()
}

/// One part, which may be several steps joined by "and", commas or full stops.
fn joined(goal: &str, part: &[Token]) -> Vec<Result<Step, NotPlain>> {
    let step = |tokens: &[Token]| (tokens.len() <= LONGEST_STEP).then(|| forms::step(goal, trimmed(tokens))).flatten();
    let mut found = Vec::new();
    let mut from = 0;
    let joints = joints(part, step);
    for (nth, at) in joints.iter().enumerate() {
        let next = joints.get(nth + 1).copied().unwrap_or(part.len());
        // "click Save and close" stays whole, as "close" is no step.
        if let Some(first) = step(&part[from..*at]).filter(|_| step(&part[*at..next]).is_some()) {
            found.push(Ok(first));
            from = *at;
        }
    }
    let rest = trimmed(&part[from..]);
    found.push(step(rest).ok_or_else(|| NotPlain { part: tokens::written(goal, rest).to_owned() }));
    found
}

/// Where another step may begin: at a common verb, or at any step that follows one whose end is plain. "Save and export
/// as PDF" may be a button, so only a quote or a step with no target ends plainly.
fn joints(part: &[Token], step: impl Fn(&[Token]) -> Option<Step>) -> Vec<usize> {
    let breaks = (1..part.len())
        .filter(|at| part[at - 1].sort == Sort::Pause || part[at - 1].is("and") || is_list_number(&part[at - 1]))
        .filter(|at| part[*at].sort == Sort::Word && !part[*at].is("and"));
    let bounds: Vec<usize> = [0].into_iter().chain(breaks).chain([part.len()]).collect();
    let ends_plainly = |words: &[Token]| {
        let has_no_target = |step: Step| step.sure && step.actions.iter().all(|action| action.target().is_none());
        words.last().is_some_and(Token::is_quoted) || step(words).is_some_and(has_no_target)
    };
    let is_joint = |from: usize, at: usize, end: usize| {
        is_verb(&part[at].text)
            || (ends_plainly(trimmed(&part[from..at])) && step(&part[at..end]).is_some_and(|it| it.sure))
    };
    bounds.windows(3).filter(|it| is_joint(it[0], it[1], it[2])).map(|it| it[1]).collect()
}

/// Without list marks, courtesies and joining words.
fn trimmed(mut part: &[Token]) -> &[Token] {
    const OPENINGS: &str =
        "please|and|first|next|now|finally|lastly|also|after that|afterwards|kindly|step|-|*|•|–|—|>";
    loop {
        part = match part {
            [first, rest @ ..] if first.sort == Sort::Pause || is_list_number(first) => rest,
            [first, rest @ ..] if first.sort == Sort::Word && first.text.bytes().all(|b| b.is_ascii_digit()) => rest,
            // `press .` keeps its key.
            [verb, _] if verb.is("press") => return part,
            [rest @ .., last] if last.sort == Sort::Pause || last.is("please and") || is_next_number(last) => rest,
            _ => match tokens::after(part, OPENINGS) {
                Some(rest) => rest,
                None => return part,
            },
        };
    }
}

/// The `2)` that belongs to the next step, but not the `(3)` of "Inbox (3)".
fn is_next_number(token: &Token) -> bool {
    is_list_number(token) && !token.text.starts_with('(')
}

/// `1)`, `(2)`, `3:`
fn is_list_number(token: &Token) -> bool {
    let number = token.text.strip_suffix([')', ':']).map(|rest| rest.trim_start_matches('('));
    token.sort == Sort::Word && number.is_some_and(|digits| digits.parse::<u16>().is_ok())
}
