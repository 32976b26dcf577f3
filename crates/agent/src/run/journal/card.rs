//! Keeps an approval card readable when a model has typed the user's own words into a password field.
//!
//! They may be a password that the user gave without calling it one, so they stay masked. But they may as well be the
//! payee, so the card says where the user wrote them.

use std::cmp::Reverse;

use tiller_protocol::Approval;
use tiller_rules::{
    passwords,
    privacy::{MASK, Mask},
};

use super::{State, masking};

/// How many characters are quoted on each side.
const CONTEXT: usize = 32;

pub(super) fn explain(card: &mut Approval, state: &State) {
    if state.spend.calls == 0 || state.passwords.is_empty() {
        return;
    }
    let said = state.said.join("\n");
    let named = Mask::of(passwords::spotted(&said).into_iter().map(|(_, password)| password));
    let is_doubtful = |it: &&str| said.contains(it) && !named.has(it) && !state.chosen.contains(*it);
    let mut doubtful = Vec::from_iter(state.passwords.iter().map(|it| it.trim()).filter(is_doubtful));
    doubtful.sort_by_key(|words| Reverse(words.len()));

    let mut texts = masking::card_wording(card);
    // First, or a doubtful word that is a part of a real password would leave the rest of that showing.
    let certain = state.mask.without(|value| doubtful.contains(&value) || state.chosen.contains(value));
    certain.pieces(texts.iter_mut().map(|text| &mut **text));
    // Some words are taken out of the page itself, and reach the card already masked.
    let has_blanks = texts.iter().any(|text| text.contains(MASK));

    let (mut notes, mut numbered) = (Vec::new(), 0);
    for words in &doubtful {
        let own = state.mask.only(|value| value == *words);
        let mark = format!("{MASK}[{}]", numbered + 1);
        let mut is_shown = false;
        for text in &mut texts {
            let marked = Vec::from_iter(text.split(MASK).map(|part| own.text(part).replace(MASK, &mark))).join(MASK);
            is_shown |= marked != **text;
            **text = marked;
        }
        let others =
            state.mask.without(|value| value == *words || (doubtful.contains(&value) && words.contains(value)));
        let place = quote(&others.text(&said), words)
            .map_or("a part of a longer blank".to_owned(), |quote| format!("the blank in your words \"{quote}\""));
        if is_shown {
            numbered += 1;
            notes.push(format!("{mark} is {place}."));
        } else if has_blanks {
            notes.push(format!("{MASK} may be {place}."));
        }
    }
    if !notes.is_empty() {
        let why = "Something that you wrote was typed into a password field, so it is hidden here:";
        card.why = format!("{} {why} {}", card.why, notes.join(" "));
    }
}

/// What stands around the words. It holds only whole words of others, since a part of one could not be masked later.
fn quote(said: &str, words: &str) -> Option<String> {
    let in_word = |letter: char| letter.is_ascii_alphanumeric();
    let mut places = said.match_indices(words).filter_map(|(at, _)| said.get(..at).zip(said.get(at + words.len()..)));
    let (before, after) = places.find(|(before, after)| !before.ends_with(in_word) && !after.starts_with(in_word))?;
    let is_joined = |letter: char| letter.is_ascii_graphic();
    let (before, after) = (before.trim_end_matches(is_joined), after.trim_start_matches(is_joined));
    let before = match before.char_indices().nth_back(CONTEXT).and_then(|(at, _)| before.get(at..)) {
        Some(near) => format!("…{}", near.trim_start_matches(is_joined)),
        None => before.to_owned(),
    };
    let after = match after.char_indices().nth(CONTEXT).and_then(|(at, _)| after.get(..at)) {
        Some(near) => format!("{}…", near.trim_end_matches(is_joined)),
        None => after.to_owned(),
    };
    Some(format!("{before}____{after}").replace('\n', " "))
}
