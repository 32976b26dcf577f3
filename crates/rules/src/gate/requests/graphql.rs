//! The names in a GraphQL document that say what its mutations do. It reads any text, since a server may be lenient.

/// Each mutation's own name and its root fields, and any deeper field that takes arguments: `user { delete(id: 7) }`.
pub(super) fn mutations(document: &str) -> Vec<&str> {
    let tokens = tokens(document);
    let mut names = Vec::new();
    // For each open brace, whether it belongs to an inline fragment, which is no level of its own.
    let mut open: Vec<bool> = Vec::new();
    let (mut depth, mut brackets, mut spread) = (0usize, 0usize, false);
    let (mut mutating, mut any_mutation) = (false, false);
    for (at, token) in tokens.iter().copied().enumerate() {
        let next = tokens.get(at + 1).copied();
        match token {
            "(" => brackets += 1,
            ")" => brackets = brackets.saturating_sub(1),
            _ if brackets > 0 => {}
            "." => spread = matches!(next, Some("on" | "{" | "@")),
            "{" => {
                depth += usize::from(!spread);
                open.push(std::mem::take(&mut spread));
            }
            "}" => {
                depth -= usize::from(open.pop() == Some(false));
                mutating &= !open.is_empty();
            }
            "mutation" if open.is_empty() => (mutating, any_mutation) = (true, true),
            // A fragment on the root type holds root fields.
            "on" if open.is_empty() => mutating |= next.is_some_and(|it| it.to_lowercase().contains("mutation")),
            name if mutating && (depth <= 1 || next == Some("(")) => names.push(name),
            _ => {}
        }
    }
    if any_mutation { names } else { Vec::new() }
}

/// Names and punctuation, without strings and comments.
fn tokens(document: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = document;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '"' => string_length(rest),
            _ if is_name(first) => rest.find(|c| !is_name(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        if is_name(first) || "(){}.@".contains(first) {
            tokens.push(token);
        }
        rest = after;
    }
    tokens
}

fn string_length(text: &str) -> usize {
    let quote: &[u8] = if text.starts_with(r#"""""#) { br#"""""# } else { br#"""# };
    let mut at = quote.len();
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        at += match rest.strip_prefix(b"\\") {
            Some(escaped) if escaped.starts_with(quote) => 1 + quote.len(),
            Some([b'\\', ..]) if quote.len() == 1 => 2,
            _ if rest.starts_with(quote) => return at + quote.len(),
            _ => 1,
        };
    }
    text.len()
}
