//! Takes values out of text, however they are spelt and wherever the text is cut.

use std::{ops::Range, sync::Arc};

use regex::{Regex, RegexBuilder};
use serde_json::Value;

use super::spelling::{self, SEAM};

/// Of one length, so that it tells nothing.
pub const MASK: &str = "••••••••";

/// The values and patterns to hide. Cheap to clone.
#[derive(Clone, Default)]
pub struct Mask {
    values: Vec<Arc<Hidden>>,
    patterns: Vec<Regex>,
}

struct Hidden {
    value: String,
    kind: Kind,
    /// With none, the value is too long for a pattern, and is found only as it is.
    spelt: Option<Regex>,
    encoded: Option<Regex>,
}

/// Masking every "a" or "admin" would ruin the text, and give the value away.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Masked only between quotes.
    Tiny,
    /// Could be an everyday word or number, so it is masked only in its own letter case, and a short one only whole.
    Common,
    /// Masked anywhere, in any letter case, and with spaces in it.
    Distinct,
}

impl Kind {
    fn of(value: &str) -> Self {
        let letters = || value.chars().filter(|letter| !letter.is_whitespace());
        let mixed = !letters().all(char::is_alphabetic) && !letters().all(char::is_numeric);
        match letters().count() {
            ..4 => Self::Tiny,
            6.. if mixed => Self::Distinct,
            16.. => Self::Distinct,
            _ => Self::Common,
        }
    }
}

/// A user's own pattern. The error says what is wrong with it.
pub fn pattern(source: &str) -> Result<Regex, String> {
    let regex = RegexBuilder::new(source).multi_line(true).build().map_err(|error| {
        error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })?;
    if regex.is_match("") { Err("it matches empty text".to_owned()) } else { Ok(regex) }
}

impl Mask {
    pub fn of<S: AsRef<str>>(values: impl IntoIterator<Item = S>) -> Self {
        let mut mask = Self::default();
        for value in values {
            mask.add(value.as_ref());
        }
        mask
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.patterns.is_empty()
    }

    /// Says whether it is new.
    pub fn add(&mut self, value: &str) -> bool {
        let value = value.trim();
        if value.chars().all(|letter| letter == '•') || self.has(value) {
            return false;
        }
        let kind = Kind::of(value);
        let spelt = match kind {
            Kind::Distinct => format!("(?i){}", spelling::spelt(value, r"[ \n\t\x1f\u{a0}\u{ad}\u{200b}-\u{200d}]*")),
            // A code is often shown in groups.
            _ if value.len() >= 6 && value.bytes().all(|byte| byte.is_ascii_digit()) => {
                spelling::spelt(value, &format!("(?:{}|-)?", spelling::SPACE))
            }
            _ => spelling::spelt(value, r"\x1f*"),
        };
        let encoded = (kind != Kind::Tiny).then(|| Regex::new(&spelling::encoded(value)).ok()).flatten();
        self.values.push(Arc::new(Hidden { value: value.to_owned(), kind, spelt: Regex::new(&spelt).ok(), encoded }));
        true
    }

    pub fn add_pattern(&mut self, pattern: &Regex) {
        if self.patterns.iter().all(|known| known.as_str() != pattern.as_str()) {
            self.patterns.push(pattern.clone());
        }
    }

    /// Takes on all that the other hides. Says whether any value was new.
    pub fn join(&mut self, other: &Self) -> bool {
        let new: Vec<_> = other.values.iter().filter(|hidden| !self.has(&hidden.value)).cloned().collect();
        other.patterns.iter().for_each(|pattern| self.add_pattern(pattern));
        self.values.extend_from_slice(&new);
        !new.is_empty()
    }

    pub fn has(&self, value: &str) -> bool {
        self.values.iter().any(|known| known.value == value)
    }

    pub(super) fn has_part(&self, text: &str) -> bool {
        self.values.iter().any(|known| known.kind == Kind::Distinct && known.value.contains(text))
    }

    /// Only some of its values, and no pattern.
    pub fn only(&self, wanted: impl Fn(&str) -> bool) -> Self {
        let values = self.values.iter().filter(|hidden| wanted(&hidden.value)).cloned().collect();
        Self { values, patterns: Vec::new() }
    }

    /// All but some of its values.
    pub fn without(&self, unwanted: impl Fn(&str) -> bool) -> Self {
        Self { patterns: self.patterns.clone(), ..self.only(|value| !unwanted(value)) }
    }

    /// Only the values that no text holds by chance.
    pub fn distinct(&self) -> Self {
        self.only(|value| Kind::of(value) == Kind::Distinct)
    }

    /// Without the values that could be everyday words.
    pub(super) fn uncommon(&self) -> Self {
        Self { patterns: self.patterns.clone(), ..self.distinct() }
    }

    /// Only the values that the text does not hold, and no pattern.
    pub fn but_those_in(&self, text: &str) -> Self {
        let values = self.values.iter().filter(|hidden| hidden.spans(text).is_empty()).cloned().collect();
        Self { values, patterns: Vec::new() }
    }

    /// Whether something that it hides may be more than one word in Latin letters.
    pub fn spans_words(&self) -> bool {
        !self.patterns.is_empty() || self.values.iter().any(|it| !it.value.bytes().all(|b| b.is_ascii_graphic()))
    }

    pub fn text(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.pieces([&mut text]);
        text
    }

    pub fn json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.json(field)),
            _ => {}
        }
    }

    /// Masks texts that follow each other, also where a value runs from one into the next. Says which have changed.
    pub fn pieces<'a>(&self, pieces: impl IntoIterator<Item = &'a mut String>) -> Vec<bool> {
        let pieces: Vec<&mut String> = pieces.into_iter().collect();
        if self.is_empty() {
            return vec![false; pieces.len()];
        }
        let mut whole = String::new();
        for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
            whole.push_str(piece);
            whole.push(SEAM);
        }
        let spans = self.spans(&whole);
        let (mut start, mut marked) = (0, None);
        let masked = |piece: &mut String| {
            let own = start..start + piece.len();
            if own.is_empty() {
                return false;
            }
            start = own.end + 1;
            let first = spans.partition_point(|span| span.end <= own.start);
            let (mut text, mut from) = (String::new(), own.start);
            for (nth, span) in spans.iter().enumerate().skip(first).take_while(|(_, span)| span.start < own.end) {
                text.push_str(&whole[from..span.start.max(from)]);
                // The mask stands where the value begins, and the pieces that hold its rest lose that.
                if marked.replace(nth) != Some(nth) {
                    text.push_str(MASK);
                }
                from = span.end.min(own.end);
            }
            if from > own.start {
                *piece = text + &whole[from..own.end];
            }
            from > own.start
        };
        pieces.into_iter().map(masked).collect()
    }

    /// In order, and apart.
    fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = self.values.iter().flat_map(|hidden| hidden.spans(text)).collect();
        // To a pattern a seam is the end of a line, or a space. Each is as long as the seam.
        for seam in ["\n", " "].into_iter().filter(|_| !self.patterns.is_empty()) {
            let text = text[..text.len().saturating_sub(1)].replace(SEAM, seam);
            // A pattern such as `.+` would take the whole page for one line.
            let in_reach = |span: &Range<usize>| seam == "\n" || span.len() <= 64;
            let matches = self.patterns.iter().flat_map(|pattern| pattern.find_iter(&text)).map(|it| it.range());
            found.extend(matches.filter(|span| !span.is_empty() && in_reach(span)));
        }
        found.sort_by_key(|span| span.start);
        found.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        found
    }
}

impl Hidden {
    fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<_> = self.encoded.iter().flat_map(|it| it.find_iter(text)).map(|it| it.range()).collect();
        let Some(spelt) = &self.spelt else {
            found.extend(text.match_indices(&self.value).map(|(at, value)| at..at + value.len()));
            return found;
        };
        let mut from = 0;
        while let Some(place) = spelt.find_at(text, from) {
            let counts = self.counts(&text[..place.start()], &text[place.end()..]);
            found.extend(counts.then(|| place.range()));
            from = if counts { place.end() } else { text.ceil_char_boundary(place.start() + 1) };
        }
        found
    }

    /// Whether the value is meant, between these neighbours.
    fn counts(&self, before: &str, after: &str) -> bool {
        let in_word = |letter: char| letter.is_ascii_alphanumeric();
        match self.kind {
            Kind::Tiny => before.ends_with(['"', '\'', '“', '‘']) && after.starts_with(['"', '\'', '”', '’']),
            Kind::Common if self.value.chars().count() < 8 => {
                let after_escape = matches!(before.as_bytes(), [.., b'%', _, _] | [.., b'\\', b'n']);
                (after_escape || !before.ends_with(in_word)) && !after.starts_with(in_word)
            }
            Kind::Common | Kind::Distinct => true,
        }
    }
}
