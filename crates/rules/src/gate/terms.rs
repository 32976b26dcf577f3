//! Looking for a vocabulary's terms in a text's words, in scripts with spaces and without.

use unicode_normalization::UnicodeNormalization;

use crate::text::{self, head};

/// Terms in lower case, separated by commas, with no apostrophes or hyphens. A single word may have `*` for the
/// rest of a compound or an ending: `*filter`, `eliminar*`. A long word is also found without its
/// accents, or with a slip of the keys.
#[derive(Clone, Copy)]
pub(super) struct Terms(pub &'static str);

impl Terms {
    /// What follows the longest term that the words begin with.
    pub fn strip(self, words: &[String]) -> Option<&[String]> {
        let ends_alike = |first: &str| may_lack_accents(first) && self.0.contains(&first[first.len() - 4..]);
        words.first().filter(|first| self.0.contains(head(first, 3)) || self.0.contains('*') || ends_alike(first))?;
        let terms = self.0.split(',').map(str::trim_ascii).filter(|term| !term.is_empty());
        words.get(terms.filter_map(|term| length_in(term, words)).max()?..)
    }

    pub fn begins(self, words: &[String]) -> bool {
        self.strip(words).is_some()
    }

    pub fn is(self, words: &[String]) -> bool {
        self.strip(words).is_some_and(<[String]>::is_empty)
    }

    pub fn ends(self, words: &[String]) -> bool {
        (0..words.len()).rev().take(10).any(|at| self.is(&words[at..]))
    }

    pub fn within(self, words: &[String]) -> bool {
        (0..words.len()).any(|at| self.begins(&words[at..]))
    }
}

/// How many of the first words make up the term.
fn length_in(term: &str, words: &[String]) -> Option<usize> {
    let first = words.first()?;
    let fits = match (term.starts_with('*'), term.ends_with('*')) {
        (true, true) => first.contains(term.trim_matches('*')),
        (true, false) => first.ends_with(&term[1..]),
        (false, true) => first.starts_with(&term[..term.len() - 1]),
        (false, false) => {
            let mut rest = term;
            for (count, word) in (1..).zip(words) {
                rest = match strip_word(rest, word)? {
                    "" => return Some(count),
                    more if is_unspaced(word) || is_unspaced(more) => more.trim_ascii_start(),
                    more => more.strip_prefix(' ')?,
                };
            }
            false
        }
    };
    fits.then_some(1)
}

/// What is left of a term that begins with the word.
fn strip_word<'a>(term: &'a str, word: &str) -> Option<&'a str> {
    term.strip_prefix(word).or_else(|| strip_unaccented(term, word)).or_else(|| strip_mistyped(term, word))
}

/// Capitals and hasty translations drop accents. In a short word they tell it from another: "où" and "ou".
fn may_lack_accents(word: &str) -> bool {
    word.len() >= 6 && word.is_ascii()
}

fn strip_unaccented<'a>(term: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = term.chars();
    let bare = |letter: char| if letter.is_ascii() { Some(letter) } else { letter.nfd().next() };
    (may_lack_accents(word) && word.chars().all(|c| rest.next().and_then(bare) == Some(c))).then_some(rest.as_str())
}

/// One letter too many, one too few, or two swapped, in the middle of a long word. A wrong letter, or a slip at
/// either end, makes another word too often: "verwenden" and "versenden", "supprimés" and "supprimer".
fn strip_mistyped<'a>(term: &'a str, word: &str) -> Option<&'a str> {
    const SHORTEST: usize = 9;
    const EDGE: usize = 3;
    if word.len() + 1 < SHORTEST || !term.starts_with(head(word, EDGE)) {
        return None;
    }
    let (meant, rest) = term.split_at(term.find(' ').unwrap_or(term.len()));
    let (meant, typed): (Vec<char>, Vec<char>) = (meant.chars().collect(), word.chars().collect());
    let same = meant.iter().zip(&typed).take_while(|(a, b)| a == b).count();
    let (meant_end, typed_end) = (&meant[same..], &typed[same..]);
    let slips = match (meant_end, typed_end) {
        ([a, b, end @ ..], [c, d, other @ ..]) if (a, b) == (d, c) && end == other => end.len() >= EDGE,
        ([_, end @ ..], other) | (other, [_, end @ ..]) if end == other => end.len() >= EDGE,
        _ => false,
    };
    (slips && meant.len() >= SHORTEST).then_some(rest)
}

/// It begins with a Japanese or Chinese character.
pub(super) fn is_unspaced(word: &str) -> bool {
    word.starts_with(|c| matches!(c, '\u{3040}'..='\u{9fff}'))
}

pub(super) fn is_kana(word: &str) -> bool {
    word.starts_with(|c| matches!(c, '\u{3040}'..='\u{30ff}'))
}

/// A text's words, with what French elides as words of their own: "l'utilisateur" is two.
pub(super) fn words(text: &str) -> Vec<String> {
    if !text.contains(['\'', '’']) {
        return rejoined(text::words(text));
    }
    let elides = |word: &str| {
        let before = word.split_once('\'').map(|(before, _)| before.trim_start_matches(|c: char| !c.is_alphabetic()));
        matches!(before, Some("l" | "d" | "s" | "m" | "t" | "j" | "n" | "c" | "qu"))
    };
    let parted = |word: &str| if elides(word) { word.replacen('\'', " ", 1) } else { word.to_owned() };
    text::words(&text::fold(text).split(' ').map(parted).collect::<Vec<_>>().join(" "))
}

/// German parts a verb around its object: "Setze mein Passwort zurück" is "Passwort zurücksetzen".
fn rejoined(mut words: Vec<String>) -> Vec<String> {
    const PARTED: [(&str, &str, &str); 7] = [
        ("setz", "zurück", "zurücksetzen"),
        ("zieh", "zurück", "zurückziehen"),
        ("lad", "hoch", "hochladen"),
        ("lad", "ein", "einladen"),
        ("sag", "ab", "absagen"),
        ("füg", "hinzu", "hinzufügen"),
        ("leg", "an", "anlegen"),
    ];
    let [first, _, .., last] = words.as_mut_slice() else { return words };
    let is_form = |stem| first.strip_prefix(stem).is_some_and(|ending| ["", "e", "t", "en"].contains(&ending));
    if let Some((.., whole)) = PARTED.iter().find(|(stem, particle, _)| last == particle && is_form(stem)) {
        *last = (*whole).to_owned();
        words.remove(0);
    }
    words
}

/// About how many words these would be in English.
pub(super) fn length(words: &[String]) -> usize {
    words.iter().map(|word| if is_unspaced(word) { 1 } else { 3 }).sum::<usize>().div_ceil(3)
}
