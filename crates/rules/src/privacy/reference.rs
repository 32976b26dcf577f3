//! `{{secret:NAME}}`: how a step names a secret.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

const LONGEST_NAME: usize = 64;

static OPENING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{\s*secret\s*:").expect("a valid pattern"));

pub fn reference(name: &str) -> String {
    format!("{{{{secret:{name}}}}}")
}

/// Letters, digits, dots, dashes and underscores.
pub fn is_secret_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter))
}

/// Each reference's place and name. A name that no secret could have still makes one, so that it is never typed as text.
pub fn references(text: &str) -> Vec<(Range<usize>, &str)> {
    let named = |opening: regex::Match<'_>| {
        let (name, _) = text[opening.end()..].split_once("}}")?;
        let whole = opening.start()..opening.end() + name.len() + 2;
        (!name.starts_with(':') && !name.contains(['{', '}'])).then(|| (whole, name.trim()))
    };
    if text.contains("{{") { OPENING.find_iter(text).filter_map(named).collect() } else { Vec::new() }
}

/// Text that is typed as it is, even where it spells a reference: the colon is doubled, and [`fill`] undoes that.
pub fn inert(text: &str) -> String {
    OPENING.replace_all(text, "${0}:").into_owned()
}

/// What is typed for a text: each reference's value, and all else as it was before [`inert`].
pub fn fill<E>(text: &str, mut value_of: impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
    let plain = |piece: &str| {
        let doubled = OPENING.find_iter(piece).map(|opening| opening.end()).filter(|at| piece[*at..].starts_with(':'));
        let doubled: Vec<usize> = doubled.collect();
        piece.char_indices().filter(|(at, _)| doubled.binary_search(at).is_err()).map(|it| it.1).collect::<String>()
    };
    if !text.contains("{{") {
        return Ok(text.to_owned());
    }
    let (mut filled, mut from) = (String::new(), 0);
    for (place, name) in references(text) {
        filled.extend([plain(&text[from..place.start]), value_of(name)?]);
        from = place.end;
    }
    Ok(filled + &plain(&text[from..]))
}
