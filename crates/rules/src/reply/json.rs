//! Finding the JSON in what a model wrote.

use serde_json::Value;

use super::ReplyError;

/// Without the reasoning that some models put first.
pub(super) fn without_thinking(text: &str) -> &str {
    let mut rest = text.trim_start();
    for tag in ["think", "thinking", "reasoning"] {
        let (opened, close) = (rest.starts_with(&format!("<{tag}>")), format!("</{tag}>"));
        // Some servers leave out the opening tag. Inside the JSON, a closing one is only text.
        match rest.split_once(&close) {
            Some((_, more)) if opened || !rest.starts_with(['{', '[', '`']) => rest = more.trim_start(),
            None if opened => return "",
            _ => {}
        }
    }
    rest
}

/// Each outermost object or array, or why it cannot be read. What lies inside a broken one is never offered: half
/// a reply must not be acted on.
pub(super) fn values(text: &str) -> impl Iterator<Item = Result<Value, ReplyError>> {
    let mut rest = without_thinking(text);
    std::iter::from_fn(move || {
        let start = rest.match_indices(['{', '[']).map(|(at, _)| at).find(|at| begins_json(&rest[*at..]))?;
        let Some((tidy, length)) = tidied(&rest[start..]) else {
            rest = "";
            return Some(Err(ReplyError::CutOff));
        };
        rest = &rest[start + length..];
        Some(serde_json::from_str(&tidy).map_err(|error| ReplyError::Syntax(error.to_string())))
    })
}

/// Tells JSON from a brace in prose, or a ref in square brackets.
fn begins_json(text: &str) -> bool {
    let next = text[1..].trim_start();
    let bare_key = next
        .split_once(':')
        .is_some_and(|(key, _)| key.len() < 20 && key.chars().all(|c| c.is_alphabetic() || c == '\''));
    match text.as_bytes()[0] {
        b'{' => next.is_empty() || next.starts_with(['"', '}']) || bare_key,
        _ => next.starts_with(['{', '"', '[', ']', '-']) || next.starts_with(|c: char| c.is_ascii_digit()),
    }
}

/// The value at the start of the text and its length there, with two common slips mended: a raw line break in a
/// string, and a comma before a closing bracket. `None` if it never closes.
fn tidied(text: &str) -> Option<(String, usize)> {
    let mut tidy = String::new();
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (at, c) in text.char_indices() {
        match c {
            _ if escaped => escaped = false,
            '\\' if in_string => escaped = true,
            '"' => in_string = !in_string,
            '\0'..='\x1f' if in_string => {
                tidy.push_str(&format!("\\u{:04x}", u32::from(c)));
                continue;
            }
            _ if in_string => {}
            '{' | '[' => depth += 1,
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                let end = tidy.trim_end().strip_suffix(',').map_or(tidy.len(), str::len);
                tidy.truncate(end);
            }
            _ => {}
        }
        tidy.push(c);
        if depth == 0 {
            return Some((tidy, at + c.len_utf8()));
        }
    }
    None
}

/// As much of a string field's value as has been written. It only ever grows as the text does.
pub(super) fn partial_string(text: &str, key: &str) -> Option<String> {
    let (_, rest) = without_thinking(text).split_once(&format!("\"{key}\""))?;
    let mut chars = rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?.chars();
    let mut units: Vec<u16> = Vec::new();
    while let Some(c) = chars.next().filter(|c| *c != '"') {
        let plain = match (c, (c == '\\').then(|| chars.next()).flatten()) {
            ('\\', Some('u')) => {
                let digits: String = chars.by_ref().take(4).collect();
                let Some(unit) = u16::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 4) else { break };
                units.push(unit);
                continue;
            }
            ('\\', None) => break,
            ('\\', Some('n')) => '\n',
            ('\\', Some('t' | 'r' | 'b' | 'f')) => ' ',
            (_, escaped) => escaped.unwrap_or(c),
        };
        units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
    }
    // Half a surrogate pair waits for its other half.
    Some(char::decode_utf16(units).filter_map(Result::ok).collect())
}
