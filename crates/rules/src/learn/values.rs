//! Parameters: their names, and the places where their values stand in other text.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use tiller_protocol::quoted;

use super::goal::SMALL;
use crate::{
    privacy,
    text::{fold, head, words},
    tokens,
    workflow::{is_name, literal},
};

const LONGEST_NAME: usize = 60;

/// A value that a template stands for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Known<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl Known<'_> {
    pub fn template(&self) -> String {
        format!("{{{{{}}}}}", self.name)
    }
}

/// So short that it turns up by chance: "1", "no".
pub(super) fn is_slight(value: &str) -> bool {
    value.trim().len() < 3 || SMALL.has(&fold(value))
}

/// The label in snake case, or `other` where that gives no name.
pub(super) fn name_for(label: &str, other: &str) -> String {
    let label = fold(label).replace(['\'', '*'], "");
    let label = ["(required)", "(optional)"].iter().fold(label, |label, aside| label.replace(aside, ""));
    let parts: Vec<&str> = label.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let name = head(&parts.join("_"), LONGEST_NAME).trim_end_matches('_').to_owned();
    let choices = [name.clone(), format!("{other}_{name}")];
    choices.into_iter().find(|choice| !name.is_empty() && is_name(choice)).unwrap_or_else(|| other.to_owned())
}

/// A template's own words.
pub(super) fn fixed(template: &str) -> String {
    template.split("{{").map(|piece| piece.rsplit("}}").next().unwrap_or_default()).collect::<Vec<_>>().join(" ")
}

/// A name for a workflow, from the first telling words of a goal or a title.
pub fn suggested_name(text: &str) -> String {
    let telling =
        words(&fixed(text)).into_iter().filter(|word| !SMALL.has(word) && word.chars().all(char::is_alphanumeric));
    match head(&telling.take(4).collect::<Vec<_>>().join("-"), 40).trim_end_matches('-') {
        "" => "workflow".to_owned(),
        name => name.to_owned(),
    }
}

/// Whether a value can begin or end between these two texts: not inside a word, a number, a date or an address.
pub(super) fn breaks(left: &str, right: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() && !matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
    let joins = |one: Option<char>, mark: char, other: Option<char>| {
        one.zip(other).is_some_and(|(one, other)| match mark {
            '.' | '@' | '_' => is_letter(one) && is_letter(other),
            ',' | ':' | '/' | '-' => one.is_ascii_digit() && other.is_ascii_digit(),
            _ => false,
        })
    };
    let (mut left, mut right) = (left.chars().rev(), right.chars());
    let (Some(before), Some(after)) = (left.next(), right.next()) else { return true };
    !((is_letter(before) && is_letter(after))
        || joins(Some(before), after, right.next())
        || joins(left.next(), before, Some(after)))
}

/// How many bytes at the start of the text are `start`, in any letter case.
pub(super) fn begins(text: &str, start: &str) -> Option<usize> {
    let mut chars = text.chars();
    let same = start.chars().all(|wanted| chars.next().is_some_and(|c| c.to_lowercase().eq(wanted.to_lowercase())));
    same.then(|| text.len() - chars.as_str().len())
}

/// Where the value stands in the text as whole words, outside any secret's name.
fn places(text: &str, value: &str) -> Vec<Range<usize>> {
    let (value, secrets) = (value.trim(), privacy::references(text));
    let found = text.char_indices().filter_map(|(at, _)| Some(at..at + begins(&text[at..], value)?));
    let is_whole = |place: &Range<usize>| [place.start, place.end].iter().all(|at| breaks(&text[..*at], &text[*at..]));
    let is_open = |place: &Range<usize>| !secrets.iter().any(|(secret, _)| overlap(secret, place));
    found.filter(|place| !place.is_empty() && is_whole(place) && is_open(place)).collect()
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Each value's places in the text, in order. The longer value wins a place, and among equals the earlier.
pub(super) fn spots<'a>(text: &str, known: &[Known<'a>]) -> Vec<(Range<usize>, Known<'a>)> {
    let mut by_length = known.to_vec();
    by_length.sort_by_key(|known| std::cmp::Reverse(known.value.trim().len()));
    let mut found: Vec<(Range<usize>, Known<'a>)> = Vec::new();
    for known in by_length {
        for place in places(text, known.value) {
            if !found.iter().any(|(other, _)| overlap(other, &place)) {
                found.push((place, known));
            }
        }
    }
    found.sort_by_key(|(place, _)| place.start);
    found
}

/// The text as a template, with these parts of it replaced. They are in order.
pub(super) fn spliced(text: &str, parts: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut template, mut from) = (String::new(), 0);
    for (place, part) in parts {
        template.extend([literal(&text[from..place.start]), part]);
        from = place.end;
    }
    template + &literal(&text[from..])
}

/// A slight value counts only where it is the whole text.
pub(super) fn in_text(text: &str, known: &[Known<'_>]) -> String {
    let sure = spots(text, known).into_iter().filter(|(place, it)| !is_slight(it.value) || place.len() == text.len());
    spliced(text, sure.map(|(place, known)| (place, known.template())))
}

/// Only what a description has in quotes can hold a value.
pub(super) fn in_description(words: &str, known: &[Known<'_>]) -> String {
    let quotes = tokens::read(words).into_iter().filter(|token| token.is_quoted());
    spliced(words, quotes.map(|token| (token.start..token.end, quoted(&in_text(&token.text, known)))))
}

/// One step of an address's path, or one value of its query.
pub(super) struct Part {
    pub place: Range<usize>,
    pub text: String,
    /// The query's name for it, or the step before it.
    pub key: String,
    in_query: bool,
}

impl Part {
    /// It looks like a record's number or something searched for, and not like the name of a page.
    pub fn varies(&self) -> bool {
        self.in_query || self.text.contains(|c: char| c.is_ascii_digit())
    }
}

pub(super) fn parts(url: &str) -> Vec<Part> {
    let host = url.find("://").map_or(0, |at| at + 3);
    let Some(mut from) = url[host..].find(['/', '?', '#']).map(|at| host + at) else { return Vec::new() };
    let (mut found, mut key) = (Vec::new(), String::new());
    while let Some(mark) = url[from..].chars().next() {
        let end = url[from + 1..].find(['/', '?', '#', '&', '=']).map_or(url.len(), |at| from + 1 + at);
        let written = &url[from + 1..end];
        let spaced = if mark == '=' { written.replace('+', " ") } else { written.to_owned() };
        let text = percent_decode_str(&spaced).decode_utf8_lossy().into_owned();
        let key = std::mem::replace(&mut key, text.clone());
        if matches!(mark, '/' | '=') && !text.is_empty() {
            found.push(Part { place: from + 1..end, text, key, in_query: mark == '=' });
        }
        from = end;
    }
    found
}

/// A value counts where it is one whole part of the address.
pub(super) fn in_address(url: &str, known: &[Known<'_>]) -> String {
    let template = |part: Part| {
        let known = known.iter().find(|known| fold(known.value) == fold(&part.text))?;
        Some((part.place, known.template()))
    };
    spliced(url, parts(url).into_iter().filter_map(template))
}
