//! Splitting what a person wrote into words, quoted texts and separators.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Word,
    Quoted,
    /// A comma, or the full stop of a sentence.
    Pause,
    /// A line break or a semicolon.
    Break,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Token {
    pub sort: Sort,
    /// A word in lower case, or what stands between the quotes with its escapes undone.
    pub text: String,
    /// Where it stands in the source.
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// Whether it is one of these space-separated words.
    pub fn is(&self, words: &str) -> bool {
        self.sort == Sort::Word && words.split(' ').any(|word| word == self.text)
    }

    pub fn is_quoted(&self) -> bool {
        self.sort == Sort::Quoted
    }
}

/// The tokens as they were written.
pub(crate) fn written<'a>(source: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).and_then(|(first, last)| source.get(first.start..last.end)).unwrap_or_default()
}

/// What follows the longest of these `|`-separated phrases, if the tokens begin with one.
pub(crate) fn after<'a>(tokens: &'a [Token], phrases: &str) -> Option<&'a [Token]> {
    let length = |phrase: &str| {
        let mut words = phrase.split(' ').enumerate();
        words.all(|(at, word)| tokens.get(at).is_some_and(|token| token.is(word))).then(|| phrase.split(' ').count())
    };
    tokens.get(phrases.split('|').filter_map(length).max()?..)
}

/// The same as [`after`], for a phrase that may be left out.
pub(crate) fn skip<'a>(tokens: &'a [Token], phrases: &str) -> &'a [Token] {
    after(tokens, phrases).unwrap_or(tokens)
}

/// What precedes the longest of these phrases, if the tokens end with one.
pub(crate) fn before<'a>(tokens: &'a [Token], phrases: &str) -> Option<&'a [Token]> {
    let from = tokens.len().saturating_sub(5);
    (from..tokens.len()).find(|at| is(&tokens[*at..], phrases)).map(|at| &tokens[..at])
}

pub(crate) fn is(tokens: &[Token], phrases: &str) -> bool {
    after(tokens, phrases).is_some_and(<[Token]>::is_empty)
}

/// Both sides of the first of these phrases that has something before it.
pub(crate) fn around<'a>(tokens: &'a [Token], phrases: &str) -> Option<(&'a [Token], &'a [Token])> {
    (1..tokens.len()).find_map(|at| Some((&tokens[..at], after(&tokens[at..], phrases)?)))
}

pub(crate) fn read(source: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(c) = source[start..].chars().next() {
        let rest = &source[start..];
        let (sort, text, length) = if matches!(c, '\n' | '\r' | ';') {
            (Sort::Break, String::new(), 1)
        } else if c.is_whitespace() {
            start += c.len_utf8();
            continue;
        } else if is_pause(rest) {
            (Sort::Pause, c.to_string(), 1)
        } else if let Some((text, length)) = quoted(rest, true).or_else(|| quoted(rest, false)) {
            (Sort::Quoted, text, length)
        } else {
            let length = word_length(rest);
            (Sort::Word, rest[..length].to_lowercase(), length)
        };
        tokens.push(Token { sort, text, start, end: start + length });
        start += length;
    }
    tokens
}

fn is_pause(rest: &str) -> bool {
    let ends = |c: char| c.is_whitespace() || c == ';';
    rest.strip_prefix([',', '.', '!']).is_some_and(|more| more.is_empty() || more.starts_with(ends))
        || rest.starts_with(",\"")
}

fn word_length(rest: &str) -> usize {
    let ends = |(at, c): &(usize, char)| match c {
        // `;jsessionid=1` belongs to its URL, but `;click` begins the next step.
        ';' => {
            let next = rest[at + 1..].split(char::is_whitespace).next().unwrap_or_default();
            !rest[..*at].contains('/') || next.is_empty() || crate::steps::is_verb(&next.to_lowercase())
        }
        _ => c.is_whitespace() || is_pause(&rest[*at..]),
    };
    rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at)
}

/// The quoted text at the start of `rest`, and its length there. With `nesting`, it may hold quoted words of its own.
fn quoted(rest: &str, nesting: bool) -> Option<(String, usize)> {
    let mut chars = rest.char_indices();
    let (openers, closers): (&[char], &[char]) = match chars.next()?.1 {
        '"' => (&['"'], &['"', '”']),
        '“' | '”' => (&['“'], &['”', '"']),
        '„' => (&['„'], &['“', '”']),
        '«' => (&['«'], &['»']),
        '\'' | '‘' => (&[], &['\'', '’']),
        '`' => (&[], &['`']),
        _ => return None,
    };
    // In `C:\new` a backslash is only a backslash.
    let is_path = matches!(rest.as_bytes(), [b'"' | b'\'', drive, b':', b'\\', next, ..] if drive.is_ascii_alphabetic() && *next != b'\\');
    let (mut text, mut depth) = (String::new(), 0);
    while let Some((at, c)) = chars.next() {
        let more = &rest[at + c.len_utf8()..];
        let escaped = more
            .chars()
            .next()
            .filter(|next| c == '\\' && !is_path && (matches!(next, 'n' | '\\') || closers.contains(next)));
        if let Some(next) = escaped {
            text.push(if next == 'n' { '\n' } else { next });
            chars.next();
            continue;
        }
        // A curly quote inside straight ones is text, unless nothing else closes them.
        let closes = closers.contains(&c) && (!nesting || c == closers[0] || openers.is_empty());
        let at_edge =
            more.is_empty() || more.starts_with(|next: char| next.is_whitespace() || next == ';') || is_pause(more);
        if nesting && openers.contains(&c) && !at_edge && text.ends_with([' ', '(', '[', '{', '=', ':', ',']) {
            depth += 1;
        } else if closes && depth > 0 {
            depth -= 1;
        } else if closes && (at_edge || more == "?" || (!nesting && more.starts_with([')', ':']))) {
            return Some((text, at + c.len_utf8()));
        }
        text.push(c);
    }
    None
}
