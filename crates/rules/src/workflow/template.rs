//! Texts with `{{ … }}` in them.

use std::convert::Infallible;

use super::{Flaw, term::Term};
use crate::{privacy, text::clip};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Piece {
    Text(String),
    /// The name in `{{secret:NAME}}`.
    Secret(String),
    Value(Term),
}

pub(crate) fn pieces(template: &str) -> Result<Vec<Piece>, Flaw> {
    let mut found = Vec::new();
    for part in parts(template)? {
        found.push(match part {
            Part::Text(text) => Piece::Text(text.to_owned()),
            Part::Tag(tag) => match privacy::references(&tag).first() {
                Some((place, name)) if place.start == 0 => Piece::Secret((*name).to_owned()),
                _ => Piece::Value(Term::parse(tag[2..tag.len() - 2].trim())?),
            },
        });
    }
    Ok(found)
}

pub(super) enum Part<'a> {
    Text(&'a str),
    /// With its braces.
    Tag(String),
}

pub(super) fn parts(template: &str) -> Result<Vec<Part<'_>>, Flaw> {
    let (mut found, mut rest) = (Vec::new(), template);
    let secrets = privacy::references(template);
    loop {
        // In `{{{ name }}` the first brace is text.
        let opening = rest.find("{{").map(|at| at + rest[at + 2..].bytes().take_while(|byte| *byte == b'{').count());
        let (text, more) = rest.split_at(opening.unwrap_or(rest.len()));
        if text.contains("{%") {
            return Err(Flaw::new(
                "A template takes no {% … %}. Use an `if` or `for_each` step, or {{ a if test else b }}.",
            ));
        }
        found.extend((!text.is_empty()).then_some(Part::Text(text)));
        if more.is_empty() {
            return Ok(found);
        }
        let secret = secrets.binary_search_by_key(&(template.len() - more.len()), |(place, _)| place.start).ok();
        let secret = secret.map(|at| (privacy::reference(secrets[at].1), secrets[at].0.len()));
        let (tag, length) = secret.or_else(|| tag(more, false)).or_else(|| tag(more, true)).ok_or_else(|| {
            let start = clip(more, 40);
            Flaw::new(format!("`{start}` has no closing }}}}. For braces that are only text, write {{{{ '{{{{' }}}}."))
        })?;
        found.push(Part::Tag(tag));
        rest = &more[length..];
    }
}

/// The text up to the first `}}` outside quotes, and its length in `source`. With `escaped`, its quotes have
/// backslashes, as they do when a step is printed, and those are taken off.
fn tag(source: &str, escaped: bool) -> Option<(String, usize)> {
    let (mut tag, mut quote, mut skipping) = (String::new(), None, false);
    let mut chars = source.char_indices();
    while let Some((at, mut c)) = chars.next() {
        if escaped && c == '\\' {
            c = chars.next().map(|(_, next)| if next == 'n' { '\n' } else { next })?;
        }
        tag.push(c);
        match (quote, c) {
            _ if skipping => skipping = false,
            (Some(_), '\\') => skipping = true,
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '\\') => return None,
            (None, '}') if source[at..].starts_with("}}") => return Some((tag + "}", at + 2)),
            _ => {}
        }
    }
    None
}

/// Whether an expression holds a `}}` outside its quotes.
pub(super) fn closes(expression: &str) -> bool {
    tag(expression, false).is_some()
}

/// Text that stands for itself in a template, whatever braces it holds. A `{{secret:NAME}}` stays a reference.
pub fn literal(text: &str) -> String {
    let (mut written, mut from) = (String::with_capacity(text.len()), 0);
    for (place, name) in privacy::references(text) {
        written.extend([without_tags(&text[from..place.start]), privacy::reference(name)]);
        from = place.end;
    }
    written + &without_tags(&text[from..])
}

fn without_tags(text: &str) -> String {
    // Typed text may be inert already, and filling it in makes it so again.
    let Ok(text) = privacy::fill(text, |name| Ok::<_, Infallible>(privacy::reference(name)));
    let escaped = text.char_indices().map(|(at, c)| {
        let (own, more) = text[at..].split_at(c.len_utf8());
        // What follows the text is not known here, so a brace at its end may open something too.
        if c == '{' && (more.is_empty() || more.starts_with(['{', '%'])) { "{{ '{' }}" } else { own }
    });
    escaped.collect()
}
