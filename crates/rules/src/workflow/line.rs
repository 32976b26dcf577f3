//! A plain step with templates in it. It is parsed with its templates hidden, so no value can change what it does.

use tiller_protocol::{Action, Target};

use super::{
    Flaw, is_name,
    template::{Part, parts},
};
use crate::{
    steps,
    text::clip,
    tokens::{self, Sort},
};

/// A noncharacter. A hidden template is its number between two of these.
const MARK: char = '\u{fdd0}';

/// A deed's line, parsed, with its templates still in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub action: Action,
    /// The `NAME` of `read … as NAME`.
    pub name: Option<String>,
}

pub fn line(text: &str) -> Result<Line, Flaw> {
    let mut all = lines(text)?;
    match (all.pop(), all.len()) {
        (Some(line), 0) => Ok(line),
        (_, more) => Err(Flaw::new(format!("`{}` is {} steps, and only one fits here.", clip(text, 80), more + 1))),
    }
}

/// There are several for a line such as `press Tab twice`.
pub(super) fn lines(text: &str) -> Result<Vec<Line>, Flaw> {
    if text.trim().is_empty() {
        return Err(Flaw::new(r#"This step is empty. Write one such as click "Save", or delete it."#));
    }
    let hidden = Hidden::new(text)?;
    let (step, name) = named(&hidden.text)?;
    let actions = match address(step) {
        Some(url) => vec![Action::Navigate { url }],
        None => steps::parse(step).map_err(|_| {
            let example = r#"click "Save", type "{{ name }}" into the Name field, or expect "Saved""#;
            Flaw::new(format!("`{}` is not a plain step. Steps look like {example}.", clip(text, 120)))
        })?,
    };
    if name.is_some() && !matches!(actions.as_slice(), [Action::Read { .. }]) {
        return Err(Flaw::new("A `read … as NAME` needs a line of its own."));
    }
    let shown = actions.into_iter().map(|mut action| {
        if let Some(text) = action.text_mut() {
            *text = hidden.shown(text);
        }
        Ok(Line { action: action.try_map(|target| hidden.target(target))?, name: name.map(str::to_owned) })
    });
    shown.collect()
}

/// A target, with its templates still in it.
pub(crate) fn target(text: &str) -> Result<Target, Flaw> {
    if text.trim().is_empty() {
        return Err(Flaw::new("The target is empty."));
    }
    let hidden = Hidden::new(text)?;
    hidden.target(steps::target(&hidden.text))
}

/// A stretch of a described target.
pub(crate) enum Word {
    /// As it was written, with no template in it.
    Fixed(String),
    /// A template, whose value is one name.
    Filled(String),
}

pub(crate) fn words(description: &str) -> Result<Vec<Word>, Flaw> {
    let hidden = Hidden::new(description)?;
    let (mut found, mut from) = (Vec::new(), 0);
    for token in tokens::read(&hidden.text).iter().filter(|token| token.text.contains(MARK)) {
        let template = if token.is_quoted() { &token.text } else { &hidden.text[token.start..token.end] };
        found.extend([Word::Fixed(hidden.text[from..token.start].to_owned()), Word::Filled(hidden.shown(template))]);
        from = token.end;
    }
    found.push(Word::Fixed(hidden.text[from..].to_owned()));
    Ok(found)
}

/// Splits `as NAME` off a `read`.
fn named(text: &str) -> Result<(&str, Option<&str>), Flaw> {
    match tokens::read(text).as_slice() {
        [verb, .., link, last] if verb.is("read get") && link.is("as") && last.sort == Sort::Word => {
            let name = &text[last.start..last.end];
            if is_name(name) { Ok((&text[..link.start], Some(name))) } else { Err(no_name(&name.replace(MARK, ""))) }
        }
        _ => Ok((text, None)),
    }
}

pub(super) fn no_name(name: &str) -> Flaw {
    let name = clip(name, 60);
    Flaw::new(format!(
        "`{name}` cannot be a name. Use letters, digits and _, begin with a letter, and avoid words of the \
        language such as `in` and `true`."
    ))
}

/// The address of a `go to`, which cannot be judged while a template stands for part of it.
fn address(text: &str) -> Option<String> {
    let all = tokens::read(text);
    let [only] = tokens::after(&all, "go to|goto|visit|navigate to|browse to|load|open")? else { return None };
    let written = if only.is_quoted() { &only.text } else { &text[only.start..only.end] };
    // `open "{{ name }}"` clicks something of that name.
    let clicks = all[0].is("open") && only.is_quoted() && !written.contains("://");
    (written.contains(MARK) && !clicks).then(|| written.to_owned())
}

struct Hidden {
    text: String,
    tags: Vec<String>,
}

impl Hidden {
    fn new(source: &str) -> Result<Self, Flaw> {
        let mut hidden = Self { text: String::new(), tags: Vec::new() };
        for part in parts(source)? {
            match part {
                Part::Tag(tag) => hidden.hide(tag),
                Part::Text(text) => {
                    text.chars().for_each(|c| if c == MARK { hidden.hide(c.to_string()) } else { hidden.text.push(c) })
                }
            }
        }
        Ok(hidden)
    }

    fn hide(&mut self, tag: String) {
        self.text.push_str(&format!("{MARK}{}{MARK}", self.tags.len()));
        self.tags.push(tag);
    }

    fn shown(&self, text: &str) -> String {
        let tag = |number: &str| self.tags.get(number.parse::<usize>().ok()?).map(String::as_str);
        text.split(MARK).enumerate().map(|(at, piece)| tag(piece).filter(|_| at % 2 == 1).unwrap_or(piece)).collect()
    }

    fn target(&self, target: Target) -> Result<Target, Flaw> {
        Ok(match target {
            Target::Ref(id) => {
                return Err(Flaw::new(format!("The ref {id} holds for one page load only, so describe the element.")));
            }
            Target::Css(selector) => Target::Css(self.shown(&selector)),
            Target::TestId(id) => Target::TestId(self.shown(&id)),
            Target::Described(words) => Target::Described(self.shown(&words)),
            Target::SearchBox => Target::SearchBox,
        })
    }
}
