//! Whether a list's option is the one that was asked for, though its label says more.

use crate::text::{Phrases, fold, has_signs_of, says, words};

/// What follows or precedes one of these only describes the option.
const DIVIDERS: [&str; 9] = [", ", "(", ")", " - ", " · ", " • ", " | ", " / ", ": "];
const DENIALS: Phrases = Phrases("not, no, non, never, without, un, nicht, ohne, pas, sans, sin, não, sem");
/// Fewer further words are more likely a longer name, as in "Ann Lee Jr".
const SHORTEST_DESCRIPTION: usize = 3;

/// The same words and signs, give or take letter case and other punctuation.
pub fn is_spelt_as(label: &str, wanted: &str) -> bool {
    let own = words(wanted);
    !own.is_empty() && words(label) == own && has_signs_of(label, wanted)
}

/// "Paris" names "Paris, France", but "Approved" is not "Not approved", nor "Guinea" "Guinea-Bissau".
pub fn is_named_by<'a>(label: &str, wanted: &str, all: impl Iterator<Item = &'a str> + Clone) -> bool {
    let (label, wanted) = (fold(label), fold(wanted));
    let apart = |at: &usize| {
        let is_joined = |next: char| next.is_alphanumeric() || "-'".contains(next);
        !label[..*at].ends_with(is_joined) && !label[at + wanted.len()..].starts_with(is_joined)
    };
    let is_whole = || says(&label, &wanted) && has_signs_of(&label, &wanted);
    let found = label.match_indices(&wanted).map(|(at, _)| at).find(apart);
    let Some(at) = found.filter(|_| !words(&wanted).is_empty() && is_whole()) else { return false };
    let before = DIVIDERS.iter().fold(&label[..at], |rest, mark| rest.rsplit(mark).next().unwrap_or_default());
    let after =
        DIVIDERS.iter().fold(&label[at + wanted.len()..], |rest, mark| rest.split(mark).next().unwrap_or_default());

    // "Delivery" tells nothing where most options say it.
    let is_idle = |word: &String| {
        let saying = all.clone().filter(|other| words(other).contains(word)).count();
        !DENIALS.has(word) && saying > 1 && 2 * saying >= all.clone().count()
    };
    let is_code = |text: &str| text.contains(|c: char| c.is_ascii_digit()) && !text.trim().contains(' ');
    let is_detail = |token: &str| token.contains(['@', '+', '$', '£', '€', '¥']);
    let opens = words(before).iter().all(is_idle) || (is_code(before) && !is_code(&wanted));
    let closes = words(after).iter().all(is_idle)
        || words(after).len() >= SHORTEST_DESCRIPTION
        || after.split_whitespace().next().is_some_and(is_detail)
        || (is_code(&wanted) && !is_code(after));
    opens && closes
}
