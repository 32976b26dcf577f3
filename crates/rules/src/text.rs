//! Comparing text the way a person reads it, and looking for it on a page.

use tiller_protocol::{Node, Snapshot};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// For comparing: NFKC, lower case, plain quotes and dashes, single spaces.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return one_line(&text.to_ascii_lowercase());
    }
    let plain = text.nfkc().filter(|c| !is_invisible(*c)).flat_map(char::to_lowercase).map(|c| match c {
        '‘' | '’' | '‚' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='―' | '−' => '-',
        _ => c,
    });
    one_line(&plain.collect::<String>())
}

/// Whether the page shows the text, as whole words: "Saved" is not in "Unsaved", nor "74" in "742".
/// It may span nodes and lines. Field values, the title and a browser dialog's message count.
pub fn shows(page: &Snapshot, text: &str) -> bool {
    Prose::of(page, Values::All).holds(text)
}

/// As [`shows`], but a word or two do not count where the page denies them: "Saved" is not in "Not saved".
pub fn affirms(page: &Snapshot, text: &str) -> bool {
    Prose::of(page, Values::All).affirms(text)
}

/// The same for a message.
pub fn message_affirms(message: &str, text: &str) -> bool {
    Prose::new(message).affirms(text)
}

/// Whether a message holds the text, as whole words.
pub fn says(message: &str, text: &str) -> bool {
    Prose::new(message).holds(text)
}

/// The first node that shows the text, or in which it begins.
pub fn locate<'a>(page: &'a Snapshot, text: &str) -> Option<&'a Node> {
    let prose = Prose::of(page, Values::All);
    let at = prose.find(text)?;
    page.nodes.get(prose.ends.partition_point(|end| *end <= at))
}

/// Which values of fields count as text on the page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Values {
    All,
    /// Not those that can be typed.
    Fixed,
}

/// Folded text, with only those spaces that keep two words apart, so that markup makes no difference.
#[derive(Debug, Clone, Default)]
pub(crate) struct Prose {
    text: String,
    /// Where each node's text ends.
    ends: Vec<usize>,
}

impl Prose {
    pub fn new(text: &str) -> Self {
        let mut prose = Self::default();
        prose.push(text);
        prose
    }

    pub fn of(page: &Snapshot, values: Values) -> Self {
        let mut prose = Self::default();
        let mut previous: Option<&Node> = None;
        for node in &page.nodes {
            if !previous.is_some_and(|other| (other.label || node.label) && other.name == node.name) {
                prose.push(&node.name);
            }
            match node.value.as_deref() {
                None | Some("") => prose.push(&node.hints.placeholder),
                Some(value) if values == Values::All || !node.editable || node.readonly => prose.push(value),
                Some(_) => {}
            }
            if node.value.as_ref() != Some(&node.hints.text) {
                prose.push(&node.hints.text);
            }
            prose.push(node.invalid.as_deref().unwrap_or_default());
            prose.ends.push(prose.text.len());
            previous = Some(node);
        }
        prose.push(&page.title);
        prose.push(page.dialog.as_ref().map_or("", |dialog| &dialog.message));
        prose
    }

    pub fn push(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        // Models quote observations, which put `|` between cells and may turn `[` into `(`.
        for piece in fold(text).replace('[', "(").replace(']', ")").split([' ', '|']) {
            let (last, Some(next)) = (self.text.chars().next_back(), piece.chars().next()) else { continue };
            let two_words = last.is_some_and(is_spaced) && is_spaced(next);
            if two_words || (matches!(last, Some('.' | ',')) && next.is_ascii_digit()) {
                self.text.push(' ');
            }
            self.text.push_str(piece);
        }
    }

    pub fn holds(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn affirms(&self, text: &str) -> bool {
        /// In characters.
        const LONGEST_DENIAL: usize = 16;
        const DENIALS: Phrases = Phrases(
            "not, not be, not been, not yet, not yet been, never, isnt, wasnt, arent, werent, hasnt been, havent been, \
             cannot be, cant be, couldnt be, nicht, pas, pas été, pas encore, não, não foi, 未",
        );
        let is_denied = |at: usize| {
            let node = self.ends[..self.ends.partition_point(|end| *end <= at)].last().map_or(0, |end| *end);
            let lead = self.text[node..at].trim_end();
            let lead = &lead[lead.char_indices().nth_back(LONGEST_DENIAL).map_or(0, |(from, _)| from)..];
            let said = words(lead);
            lead.ends_with(char::is_alphabetic) && (0..said.len()).any(|from| DENIALS.is(&said[from..]))
        };
        let is_phrase = text.split_whitespace().count() > 2;
        self.places(&Self::new(text).text).any(|at| is_phrase || !is_denied(at))
    }

    pub fn count(&self, text: &str) -> usize {
        self.places(&Self::new(text).text).count()
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.places(&Self::new(text).text).next()
    }

    fn places<'a>(&'a self, needle: &'a str) -> impl Iterator<Item = usize> + 'a {
        let starts = (!needle.is_empty()).then(|| self.text.match_indices(needle)).into_iter().flatten();
        starts.map(|(at, _)| at).filter(|at| self.breaks_at(*at) && self.breaks_at(at + needle.len()))
    }

    /// Whether a word or number can begin or end here.
    fn breaks_at(&self, at: usize) -> bool {
        let (mut left, mut right) = (self.text[..at].chars().rev(), self.text[at..].chars());
        let (Some(before), Some(after)) = (left.next(), right.next()) else { return true };
        let digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
        match (before, after) {
            ('0'..='9', '.' | ',') => !digit(right.next()),
            ('.' | ',', '0'..='9') => !digit(left.next()),
            _ => !(is_spaced(before) && is_spaced(after) && before.is_numeric() == after.is_numeric()),
        }
    }
}

/// The folded words and numbers of a text. `1,204.50` is one, and so is each character of a script without spaces.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    if text.is_empty() {
        return found;
    }
    let folded = fold(text);
    let mut word = String::new();
    let mut chars = folded.chars().peekable();
    while let Some(c) = chars.next() {
        let in_number = matches!(c, '.' | ',')
            && word.ends_with(|last: char| last.is_ascii_digit())
            && chars.peek().is_some_and(char::is_ascii_digit);
        if is_spaced(c) || in_number {
            word.push(c);
        } else if c != '\'' {
            found.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            found.extend(c.is_alphanumeric().then(|| c.to_string()));
        }
    }
    found.extend((!word.is_empty()).then_some(word));
    found
}

/// Whether the text, which has the wanted words, also has the signs that make them another name: "C#" is not "C++",
/// "A" not "A-", and "ann@x.example" not "jo.ann@x.example".
pub(crate) fn has_signs_of(text: &str, wanted: &str) -> bool {
    fn terms(folded: &str) -> Vec<&str> {
        let pieces = folded.split(|c: char| !is_spaced(c) && !"@.+#-_".contains(c));
        pieces.map(|term| term.trim_end_matches('.')).filter(|term| term.contains(is_spaced)).collect()
    }
    fn unsigned(term: &str) -> &str {
        let negative = term.strip_prefix('-').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        negative.unwrap_or(term).trim_end_matches(['+', '#', '-'])
    }
    let (text, wanted) = (fold(text), fold(wanted));
    let theirs = terms(&text);
    terms(&wanted).into_iter().all(|term| {
        let is_plain = unsigned(term) == term && !term.trim_matches('@').contains('@');
        theirs.contains(&term) || (is_plain && theirs.iter().all(|other| unsigned(other) != term))
    })
}

/// The words of a name from markup or a URL: `billingAddress`, `billing_address`.
pub(crate) fn identifier_words(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    words(&spaced)
}

/// Whether the words begin with the phrase, which is folded words with single spaces.
pub(crate) fn starts_with(words: &[String], phrase: &str) -> bool {
    let mut rest = phrase;
    for word in words {
        match rest.strip_prefix(word.as_str()) {
            Some("") => return true,
            Some(more) if more.starts_with(' ') => rest = &more[1..],
            _ => return false,
        }
    }
    false
}

/// Folded phrases, kept as one comma-separated text so that a vocabulary reads as a list.
#[derive(Clone, Copy)]
pub(crate) struct Phrases(pub &'static str);

impl Phrases {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_ascii).filter(|phrase| !phrase.is_empty())
    }

    pub fn has(self, word: &str) -> bool {
        self.0.contains(word) && self.iter().any(|phrase| phrase == word)
    }

    /// The words are exactly one of the phrases.
    pub fn is(self, words: &[String]) -> bool {
        self.has(&words.join(" "))
    }

    /// What follows the longest phrase that the words begin with.
    pub fn strip(self, words: &[String]) -> Option<&[String]> {
        words.first().filter(|first| self.0.contains(first.as_str()))?;
        let longest = self.iter().filter(|phrase| starts_with(words, phrase)).map(|p| p.split(' ').count()).max()?;
        words.get(longest..)
    }

    pub fn begins(self, words: &[String]) -> bool {
        self.strip(words).is_some()
    }

    pub fn within(self, words: &[String]) -> bool {
        (0..words.len()).any(|at| self.begins(&words[at..]))
    }
}

/// Whether `part` stands in `whole`, in order and unbroken.
pub(crate) fn has_run(whole: &[String], part: &[String]) -> bool {
    !part.is_empty() && whole.windows(part.len()).any(|window| window == part)
}

/// With every run of spaces, line breaks and control characters as one space.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for piece in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|piece| !piece.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(piece);
    }
    line
}

/// The first `longest` characters.
pub(crate) fn head(text: &str, longest: usize) -> &str {
    text.char_indices().nth(longest).map_or(text, |(end, _)| &text[..end])
}

/// On one line of at most `longest` characters, ending in `…` if it was cut.
pub(crate) fn clip(text: &str, longest: usize) -> String {
    let line = one_line(text);
    if line.chars().nth(longest).is_none() {
        return line;
    }
    line.chars().take(longest.saturating_sub(1)).chain((longest > 0).then_some('…')).collect()
}

/// A letter or digit of a script that puts spaces between its words.
fn is_spaced(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    let unspaced = matches!(c, '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    !unspaced && (c.is_alphanumeric() || is_combining_mark(c))
}

/// Soft hyphens, zero-width characters, direction marks and variation selectors.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Windows-1252 is hardly ever sound UTF-8 by chance, so a file with both is damaged UTF-8.
pub(crate) fn is_meant_as_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += chunk.invalid().len();
    }
    broken == 0 || sound * 20 > broken
}
