//! Whether a goal has the shape of one that was learned. Where that is in doubt, it has not.

use std::collections::BTreeMap;

use tiller_protocol::Parameter;
use url::Url;

use super::{
    goal::{self, SMALL},
    values::{self, begins, breaks},
};
use crate::{
    text::{fold, one_line, words},
    workflow::is_name,
};

/// In characters. A longer goal is prose, which does not come twice.
const LONGEST_GOAL: usize = 600;
/// Bounds the work on a shape of many values side by side.
const MOST_TRIES: usize = 20_000;

type Values = BTreeMap<String, String>;

struct Shape {
    opening: String,
    slots: Vec<Slot>,
}

struct Slot {
    name: String,
    /// The goal had it in lower case, whatever was typed.
    lower: bool,
    /// The words between it and the next.
    then: String,
}

impl Shape {
    /// `None` if a template in it is more than a name.
    fn read(template: &str) -> Option<Self> {
        let template = tidy(template);
        let mut pieces = template.trim_end_matches('?').split("{{");
        let opening = pieces.next()?.to_owned();
        let slot = |piece: &str| {
            let (inside, then) = piece.split_once("}}")?;
            let (name, filter) = inside.split_once('|').unwrap_or((inside, ""));
            let (name, filter) = (name.trim(), filter.trim());
            (is_name(name) && ["", "lower"].contains(&filter)).then(|| Slot {
                name: name.to_owned(),
                lower: !filter.is_empty(),
                then: then.to_owned(),
            })
        };
        let shape = Self { opening, slots: pieces.map(slot).collect::<Option<_>>()? };
        // With no words of its own it would fit any goal.
        let has_words = shape.fixed().flat_map(words).any(|word| !SMALL.has(&word));
        has_words.then_some(shape)
    }

    fn fixed(&self) -> impl Iterator<Item = &str> {
        [self.opening.as_str()].into_iter().chain(self.slots.iter().map(|slot| slot.then.as_str()))
    }
}

fn tidy(goal: &str) -> String {
    let goal = one_line(&goal.replace('\n', "; ")).replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let goal = begins(&goal, "please ").map_or(goal.as_str(), |length| &goal[length..]);
    let goal = goal.trim_end_matches(['.', '!', ';', ' ']);
    goal.strip_suffix(" please").unwrap_or(goal).trim_end_matches(',').to_owned()
}

/// A quick test that needs no parameters. False only where [`fit`] would give nothing.
pub fn may_fit(template: &str, goal: &str) -> bool {
    let goal = tidy(goal).to_lowercase();
    Shape::read(template).is_some_and(|shape| shape.fixed().all(|piece| goal.contains(&piece.to_lowercase())))
}

/// The goal's values, if there is exactly one way to read it as the template with values like the recorded ones.
pub fn fit(template: &str, parameters: &[Parameter], goal: &str) -> Option<Values> {
    let (shape, goal) = (Shape::read(template)?, tidy(goal));
    let goal = if template.trim_end().ends_with('?') { goal.trim_end_matches('?') } else { &goal };
    let from = begins(goal, &shape.opening).filter(|_| goal.chars().count() <= LONGEST_GOAL)?;
    let mut search = Search { goal, parameters, found: Vec::new(), tries: 0 };
    search.go(&shape.slots, from, &Values::new());
    let mut values = search.found.pop().filter(|_| search.found.is_empty() && search.tries < MOST_TRIES)?;

    // One value may have gone into two fields, as an address and its confirmation do.
    let recorded = |name: &str| parameters.iter().find(|it| it.name == name)?.default.as_deref().map(fold);
    for parameter in parameters {
        let own = recorded(&parameter.name);
        let shared = values.iter().find(|(name, _)| own.is_some() && recorded(name) == own).map(|(_, it)| it.clone());
        let value = values.get(&parameter.name).cloned().or(shared).or_else(|| parameter.default.clone())?;
        let unchanged = parameter.default.clone().filter(|_| own == Some(fold(&value)));
        values.insert(parameter.name.clone(), unchanged.unwrap_or(value));
    }
    Some(values)
}

struct Search<'a> {
    goal: &'a str,
    parameters: &'a [Parameter],
    found: Vec<Values>,
    tries: usize,
}

impl Search<'_> {
    fn go(&mut self, slots: &[Slot], from: usize, values: &Values) {
        let goal = self.goal;
        let Some((slot, later)) = slots.split_first() else {
            return self.found.extend((from == goal.len()).then(|| values.clone()));
        };
        let Some(parameter) = self.parameters.iter().find(|it| it.name == slot.name) else { return };
        let quote = ['"', '\''].into_iter().find(|mark| goal[..from].ends_with(*mark) && slot.then.starts_with(*mark));
        for end in (from + 1..=goal.len()).filter(|end| goal.is_char_boundary(*end)) {
            self.tries += 1;
            if self.tries >= MOST_TRIES {
                return;
            }
            let Some(length) = begins(&goal[end..], &slot.then) else { continue };
            let value = &goal[from..end];
            let is_whole = [from, end].iter().all(|at| breaks(&goal[..*at], &goal[*at..])) && value == value.trim();
            let is_value = match quote {
                Some(mark) => !value.contains(mark),
                None => is_whole && is_like(value, parameter.default.as_deref(), slot.lower),
            };
            if is_value && values.get(&slot.name).is_none_or(|earlier| fold(earlier) == fold(value)) {
                let mut values = values.clone();
                values.insert(slot.name.clone(), value.to_owned());
                self.go(later, end + length, &values);
            }
        }
    }
}

/// Whether words outside quotes are one value of the recorded kind, and not a further order.
fn is_like(value: &str, recorded: Option<&str>, lower: bool) -> bool {
    if recorded.is_some_and(|recorded| fold(recorded) == fold(value)) {
        return true;
    }
    let old = recorded.unwrap_or("two words");
    let known = words(old);
    let is_order = |word: &String| {
        let is_adverb = word.ends_with("ly") && value.contains(&format!(" {word}"));
        !known.contains(word) && (SMALL.has(word) || is_adverb || goal::compares(word))
    };
    let marks = [", ", ";", ": ", ". ", "!", "?", "\"", "(", "&", " - ", "{{", "、", "。", "，"];
    let is_phrase = marks.iter().any(|mark| value.contains(mark) && !old.contains(mark));
    let is_one_word = !value.contains(' ') && value.contains(|c: char| c == '@' || c.is_ascii_digit());
    let has_order = !is_one_word && (words(value).iter().any(is_order) || goal::is_circumstantial(value));

    let kind = |text: &str| {
        let has_letters = text.contains(char::is_alphabetic);
        let marks: String = text.chars().filter(|c| !has_letters && "/:-".contains(*c)).collect();
        (has_letters, text.contains('@'), text.contains(|c: char| c.is_ascii_digit()) && !text.contains('@'), marks)
    };
    let common = |text: &str| text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let count = |text: &str| words(text).len();
    // "add a note" is not "add Ada": a name stays a name.
    let allowed = match if lower { old.split(' ').count() } else { common(old) } {
        0 => 0,
        some => some + 1,
    };
    !is_phrase
        && !has_order
        && (recorded.is_none() || kind(value) == kind(old))
        && common(value) <= allowed
        && count(value) <= count(old) + 2
}

/// Where a learned goal begins when it is given on the page `now`, or `None` if it may mean something else there.
/// It was learned from `start`, and ended on `end`.
pub fn start_for(template: &str, start: &str, end: Option<&str>, now: &str) -> Option<String> {
    let (from, here) = (Url::parse(start).ok()?, Url::parse(now).ok()?);
    let outline = |url: &Url| {
        let part =
            |part: values::Part| if part.text.contains(|c: char| c.is_ascii_digit()) { "#".into() } else { part.text };
        values::parts(url.as_str()).into_iter().map(part).collect::<Vec<String>>()
    };
    if from.origin() != here.origin() {
        return None;
    }
    // "The total of invoice 7" is not to be read from the page of invoice 9.
    if from == here || (outline(&from) == outline(&here) && !goal::may_name(&tidy(&values::fixed(template)))) {
        return Some(now.to_owned());
    }
    let shape = Shape::read(template)?;
    let end = end.and_then(|end| Url::parse(end).ok());
    let is_home = |url: &Url| outline(url).is_empty();
    let leads_back = match end {
        _ if shape.slots.is_empty() => end.as_ref() == Some(&here),
        Some(end) if outline(&end) == outline(&here) => true,
        _ => is_home(&from) || is_home(&here),
    };
    (leads_back && !shape.fixed().any(goal::points)).then(|| start.to_owned())
}
