//! The grammar of a described target: `the second "Edit" link in the row "Ada"`.
//!
//! Bare words can be read in several ways ("the Last name field", "the Sign in button"), so a description has
//! several readings, the most literal first, and the page decides between them.

use super::kind::{Kind, NOUNS};
use crate::tokens::{self, Sort, Token, after, before, skip, written};

const NAMING: &str = "labelled|labeled|named|called|titled|saying|that says|which says|containing|that contains|\
    with|with text|with the text|with the label|with label|with the name|with placeholder|with the placeholder";
const RELATIONS: [(&str, Relation); 4] = [
    ("next to|beside|near|alongside|for|by", Relation::Near),
    ("after|under|below|beneath|underneath|following|right of|to the right of", Relation::After),
    ("before|above|preceding|left of|to the left of", Relation::Before),
    ("in|inside|within|on|of|from|at", Relation::In),
];
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
/// Words that make a phrase a request or a choice, and not a name.
const OPEN_ENDED: &str = "whether if that which who what when where how why every each all any my our your me it them \
    is are was has have cheapest latest newest oldest best most least lowest highest and or until unless";
const LONGEST: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    In,
    Near,
    After,
    Before,
}

/// Counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ordinal {
    FromStart(usize),
    FromEnd(usize),
}

impl Ordinal {
    pub fn pick<T>(self, among: &[T]) -> Option<&T> {
        match self {
            Self::FromStart(nth) => among.get(nth),
            Self::FromEnd(nth) => among.iter().rev().nth(nth),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Phrase {
    /// Empty when only a kind is given.
    pub name: String,
    pub quoted: bool,
    pub kind: Option<Kind>,
    pub ordinal: Option<Ordinal>,
    /// Words beside a quoted name that mean nothing here: "the big red".
    pub stray: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    pub head: Phrase,
    pub scopes: Vec<(Relation, Phrase)>,
}

/// How plainly words name an element, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clarity {
    /// May be a request in its own right: "whether invoice 7 is paid".
    Loose,
    /// A few words: "the email".
    Short,
    /// A few words with a capital: "Save".
    Name,
    /// Has quotes or says its kind: "the Email field".
    Marked,
}

/// `None` when the words are not a target at all.
pub(crate) fn clarity(words: &str) -> Option<Clarity> {
    let all = tokens::read(words);
    let readings = readings(words);
    let understood = |reading: &&Reading| {
        let mut phrases = std::iter::once(&reading.head).chain(reading.scopes.iter().map(|(_, phrase)| phrase));
        phrases.all(|phrase| phrase.stray.len() <= 2 && !phrase.stray.iter().any(|word| is_open_ended(word)))
    };
    let understood: Vec<&Reading> = readings.iter().filter(understood).collect();
    understood.first().filter(|_| all.len() <= LONGEST && !tokens::is(&all, "the|a|an|on"))?;
    let brief = |phrase: &Phrase| phrase.quoted || phrase.name.split(' ').count() <= 5;
    // In "the Terms and conditions checkbox" the capital shows that these words are a label.
    let capital =
        skip(&all, "the").first().is_some_and(|token| words[token.start..].starts_with(|c: char| !c.is_lowercase()));
    let loose = all.iter().any(|token| token.sort == Sort::Word && is_open_ended(&token.text));
    let marked = understood.iter().any(|reading| {
        let Reading { head, scopes } = reading;
        let is_control =
            head.kind.is_some_and(|kind| kind.groups().is_empty() || matches!(kind, Kind::Box | Kind::Cell));
        let is_named_part = head.kind.is_some() && (capital || head.name.is_empty());
        let plain_scopes = scopes.iter().all(|(_, it)| it.quoted || (brief(it) && (it.kind.is_some() || !loose)));
        (head.quoted || ((is_control || is_named_part) && brief(head) && (!loose || capital))) && plain_scopes
    });
    Some(match skip(&all, "the").len() {
        _ if marked => Clarity::Marked,
        ..=4 if !loose && capital => Clarity::Name,
        ..=4 if !loose => Clarity::Short,
        _ => Clarity::Loose,
    })
}

fn is_open_ended(word: &str) -> bool {
    OPEN_ENDED.split(' ').any(|open| open == word)
}

pub(crate) fn readings(source: &str) -> Vec<Reading> {
    let mut all = tokens::read(source);
    all.truncate(LONGEST);
    let mut found: Vec<Reading> = Vec::new();
    for splitting in [Splitting::Never, Splitting::Plain, Splitting::Always] {
        let (head, scopes) = split(&all, splitting);
        let scopes = scopes.into_iter().map(|(relation, tokens)| Some((relation, phrases(source, tokens).pop()?)));
        let Some(scopes) = scopes.collect::<Option<Vec<_>>>() else { continue };
        for head in phrases(source, head) {
            let reading = Reading { head, scopes: scopes.clone() };
            if !found.contains(&reading) {
                found.push(reading);
            }
        }
    }
    // `"Delete" in the dialog` must not be read as "Delete" with some stray words.
    let strays =
        |reading: &Reading| reading.head.stray.len() + reading.scopes.iter().map(|it| it.1.stray.len()).sum::<usize>();
    let fewest = found.iter().map(strays).min().unwrap_or_default();
    found.retain(|reading| strays(reading) == fewest);
    found
}

#[derive(Clone, Copy, PartialEq)]
enum Splitting {
    Never,
    /// Only where "the", a quote or a container follows the preposition.
    Plain,
    Always,
}

type Scopes<'a> = Vec<(Relation, &'a [Token])>;

fn split(all: &[Token], splitting: Splitting) -> (&[Token], Scopes<'_>) {
    let mut cuts = Vec::new();
    let (mut at, mut from) = (1, 0);
    while at < all.len() && splitting != Splitting::Never {
        let related = RELATIONS.iter().find_map(|(words, relation)| Some((*relation, after(&all[at..], words)?)));
        let plain = |rest: &[Token]| rest[0].is_quoted() || rest[0].is("the row column") || all[at - 1].is_quoted();
        // In `the row for "Ada"` the preposition only brings in the name.
        let names =
            tokens::is(skip(&all[from..at], "the"), "row|card|item|entry|section|column") && all[at].is("for of");
        match related.filter(|(_, rest)| !rest.is_empty() && !names && (splitting == Splitting::Always || plain(rest)))
        {
            Some((relation, rest)) => {
                from = all.len() - rest.len();
                cuts.push((relation, at, from));
                at = from + 1;
            }
            None => at += 1,
        }
    }
    let ends = cuts.iter().skip(1).map(|cut| cut.1).chain([all.len()]);
    let scopes = cuts.iter().zip(ends).map(|((relation, _, from), end)| (*relation, &all[*from..end])).collect();
    (&all[..cuts.first().map_or(all.len(), |cut| cut.1)], scopes)
}

/// The readings of one phrase, from the most literal to the most grammatical.
fn phrases(source: &str, tokens: &[Token]) -> Vec<Phrase> {
    let bare = |tokens: &[Token], kind, ordinal| Phrase {
        name: written(source, tokens).to_owned(),
        kind,
        ordinal,
        ..Phrase::default()
    };
    let whole = after(tokens, "the|a|an").filter(|rest| !rest.is_empty()).unwrap_or(tokens);
    let (ordinal, rest) = ordinal(whole).map_or((None, whole), |(ordinal, rest)| (Some(ordinal), rest));
    if let Some(at) = rest.iter().position(Token::is_quoted) {
        return quoted(&rest[..at], &rest[at], &rest[at + 1..], ordinal).into_iter().collect();
    }
    let mut found = Vec::new();
    // "the second link" counts links, even where one of them is called "Second".
    let counts = ordinal.is_some() && noun_at_end(rest).is_some_and(|(_, name)| name.is_empty());
    let lower_case = written(source, whole).starts_with(|c: char| !c.is_uppercase());
    let literal = (!(whole.is_empty() || (counts && lower_case))).then_some((whole, None));
    for (tokens, ordinal) in literal.into_iter().chain(ordinal.map(|ordinal| (rest, Some(ordinal)))) {
        found.push(bare(tokens, None, ordinal));
        if let Some((kind, name)) = noun_at_start(tokens).filter(|(_, name)| !name.is_empty()) {
            let number = written(source, name).parse::<usize>().ok().filter(|number| (1..100).contains(number));
            found.push(bare(skip(skip(name, NAMING), "for|of"), Some(kind), ordinal));
            found.extend(number.map(|number| bare(&[], Some(kind), Some(Ordinal::FromStart(number - 1)))));
        }
        if let Some((kind, name)) = noun_at_end(tokens) {
            // "the Search text field", and also "the Alt text field".
            let last_word = tokens.split_last().filter(|(_, more)| more.len() > name.len());
            found.extend(last_word.map(|(_, more)| bare(more, Some(kind), ordinal)));
            found.push(bare(name, Some(kind), ordinal));
        }
    }
    found
}

fn quoted(leading: &[Token], name: &Token, trailing: &[Token], ordinal: Option<Ordinal>) -> Option<Phrase> {
    if trailing.iter().any(Token::is_quoted) {
        return None;
    }
    let leading = before(leading, NAMING).or_else(|| before(leading, "for|of")).unwrap_or(leading);
    let (kind, leading, trailing) = match (noun_at_start(trailing), noun_at_end(leading)) {
        (Some((kind, rest)), _) => (Some(kind), leading, rest),
        (None, Some((kind, rest))) => (Some(kind), rest, trailing),
        (None, None) => (None, leading, trailing),
    };
    let stray = leading.iter().chain(trailing).filter(|token| token.sort == Sort::Word).map(|token| token.text.clone());
    Some(Phrase { name: name.text.clone(), quoted: true, kind, ordinal, stray: stray.collect() })
}

fn noun_at_start(tokens: &[Token]) -> Option<(Kind, &[Token])> {
    NOUNS.iter().filter_map(|(nouns, kind)| Some((*kind, after(tokens, nouns)?))).min_by_key(|(_, rest)| rest.len())
}

fn noun_at_end(tokens: &[Token]) -> Option<(Kind, &[Token])> {
    NOUNS.iter().filter_map(|(nouns, kind)| Some((*kind, before(tokens, nouns)?))).min_by_key(|(_, rest)| rest.len())
}

fn ordinal(tokens: &[Token]) -> Option<(Ordinal, &[Token])> {
    let (first, rest) = tokens.split_first().filter(|(first, rest)| first.sort == Sort::Word && !rest.is_empty())?;
    if first.is("last final") {
        return Some((Ordinal::FromEnd(0), rest));
    }
    let digits =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| first.text.strip_suffix(ending)?.parse::<usize>().ok());
    let nth = ORDINALS.split(' ').position(|word| word == first.text).or_else(|| digits?.checked_sub(1))?;
    Some(match after(rest, "last|to last|from last|from the end").filter(|more| !more.is_empty()) {
        Some(more) => (Ordinal::FromEnd(nth), more),
        None => (Ordinal::FromStart(nth), rest),
    })
}
