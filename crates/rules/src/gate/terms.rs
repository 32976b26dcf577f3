//! Looking for a vocabulary's terms in a text's words, in scripts with spaces and without.

use crate::text::{self, head};

/// Terms in lower case, separated by commas, with no apostrophes or hyphens. A single word may have `*` for the
/// rest of a compound or an ending: `*filter`, `eliminar*`.
#[derive(Clone, Copy)]
pub(super) struct Terms(pub &'static str);

impl Terms {
    /// What follows the longest term that the words begin with.
    pub fn strip(self, words: &[String]) -> Option<&[String]> {
        words.first().filter(|first| self.0.contains(head(first, 3)) || self.0.contains('*'))?;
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
                rest = match rest.strip_prefix(word.as_str())? {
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
        return text::words(text);
    }
    let elides = |word: &str| {
        let before = word.split_once('\'').map(|(before, _)| before.trim_start_matches(|c: char| !c.is_alphabetic()));
        matches!(before, Some("l" | "d" | "s" | "m" | "t" | "j" | "n" | "c" | "qu"))
    };
    let parted = |word: &str| if elides(word) { word.replacen('\'', " ", 1) } else { word.to_owned() };
    text::words(&text::fold(text).split(' ').map(parted).collect::<Vec<_>>().join(" "))
}

/// About how many words these would be in English.
pub(super) fn length(words: &[String]) -> usize {
    words.iter().map(|word| if is_unspaced(word) { 1 } else { 3 }).sum::<usize>().div_ceil(3)
}
