//! Filling in templates. A value stays text: it can change neither a step, a target's grammar, an address's shape nor
//! a selector, and it cannot name a secret.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value};
use tiller_protocol::{Action, Target, quoted};

use super::{
    Flaw, Word, filters, line,
    template::{Piece, pieces},
    term::{Applied, Term},
};
use crate::{privacy, steps, text::clip, tokens};

/// The names that every template knows, unless the workflow uses them for values of its own.
pub(super) const DATES: [&str; 4] = ["today", "yesterday", "tomorrow", "now"];
const IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The values that templates can name.
#[derive(Debug, Clone)]
pub struct Scope {
    values: Map<String, Value>,
}

impl Scope {
    pub fn new(now: jiff::Zoned) -> Self {
        let today = now.date();
        let days = [today, today.yesterday().unwrap_or(today), today.tomorrow().unwrap_or(today)];
        let dates = days.map(|day| day.to_string()).into_iter().chain([now.strftime("%Y-%m-%dT%H:%M:%S").to_string()]);
        Self { values: DATES.map(str::to_owned).into_iter().zip(dates.map(Value::String)).collect() }
    }

    /// Gives the value that it had before.
    pub fn set(&mut self, name: &str, value: Value) -> Option<Value> {
        self.values.insert(name.to_owned(), value)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// A `{{secret:NAME}}` in the template stays as it is. Text to type comes from [`Self::action`], not from here.
    pub fn text(&self, template: &str) -> Result<String, Flaw> {
        self.fill(template, |_, value| Ok(value))
    }

    /// As [`Self::text`], but a template that is one `{{ … }}` keeps its value's type.
    pub fn value(&self, template: &str) -> Result<Value, Flaw> {
        match pieces(template)?.as_slice() {
            [Piece::Value(term)] => self.work_out(term).map_err(|flaw| unfilled(template, &flaw)),
            _ => Ok(self.text(template)?.into()),
        }
    }

    /// In an address, values are percent-encoded, unless one is the whole address or its start.
    pub fn url(&self, template: &str) -> Result<String, Flaw> {
        let filled = self.fill(template, |before, value| match value.as_str() {
            _ if before.is_empty() => Ok(value.trim().to_owned()),
            "." | ".." if !before.contains(['?', '#']) => Err(Flaw::new(format!("`{value}` would change the path."))),
            _ => Ok(utf8_percent_encode(&value, IN_ADDRESS).to_string()),
        })?;
        Ok(steps::url(&filled).unwrap_or(filled))
    }

    /// Values stay inside the quotes that they stand in.
    pub fn target(&self, template: &str) -> Result<Target, Flaw> {
        self.filled_target(line::target(template)?)
    }

    /// In text to type, a value that spells a secret's reference is made inert.
    pub fn action(&self, action: &Action) -> Result<Action, Flaw> {
        let mut action = action.clone().try_map(|target| self.filled_target(target))?;
        let takes_secrets = action.takes_secrets();
        if let Action::Navigate { url } = &mut action {
            *url = self.url(url)?;
        } else if let Some(text) = action.text_mut() {
            *text = match takes_secrets {
                true => self.fill_sealed(text, |_, value| Ok(value), privacy::inert)?,
                false => self.text(text)?,
            };
        }
        Ok(action)
    }

    pub fn evaluate(&self, expression: &str) -> Result<Value, Flaw> {
        self.work_out(&Term::of(expression)?).map_err(|flaw| unfilled(expression, &flaw))
    }

    pub fn holds(&self, expression: &str) -> Result<bool, Flaw> {
        Ok(minijinja::Value::from_serialize(self.evaluate(expression)?).is_true())
    }

    /// `escape` gets the text so far and a value.
    fn fill(&self, template: &str, escape: impl Fn(&str, String) -> Result<String, Flaw>) -> Result<String, Flaw> {
        self.fill_sealed(template, escape, str::to_owned)
    }

    /// A reference could be put together from several pieces, so `sealed` gets all between two real ones at once.
    fn fill_sealed(
        &self,
        template: &str,
        escape: impl Fn(&str, String) -> Result<String, Flaw>,
        sealed: fn(&str) -> String,
    ) -> Result<String, Flaw> {
        let (mut filled, mut plain_from) = (String::new(), 0);
        let seal = |filled: &mut String, from: usize| {
            let plain = filled.split_off(from);
            filled.push_str(&sealed(&plain));
        };
        for piece in pieces(template)? {
            match piece {
                Piece::Text(text) => filled.push_str(&text),
                Piece::Secret(name) => {
                    seal(&mut filled, plain_from);
                    filled.push_str(&privacy::reference(&name));
                    plain_from = filled.len();
                }
                Piece::Value(term) => {
                    let value = self.work_out(&term).and_then(|value| escape(&filled, filters::written(&value)));
                    filled.push_str(&value.map_err(|flaw| unfilled(template, &flaw))?);
                }
            }
            if filled.len() > filters::LONGEST_TEXT {
                return Err(unfilled(template, &Flaw::new(filters::TOO_LONG)));
            }
        }
        seal(&mut filled, plain_from);
        Ok(filled)
    }

    fn filled_target(&self, target: Target) -> Result<Target, Flaw> {
        Ok(match target {
            Target::Css(selector) => Target::Css(self.fill(&selector, |_, value| Ok(in_selector(&value)))?),
            Target::TestId(id) => Target::TestId(self.text(&id)?),
            Target::Described(description) => {
                let words = line::words(&description)?.into_iter().map(|word| match word {
                    Word::Fixed(words) => Ok(words),
                    Word::Filled(template) => as_name(&self.text(&template)?).map_err(|why| unfilled(&template, &why)),
                });
                Target::Described(words.collect::<Result<_, _>>()?)
            }
            Target::Ref(_) | Target::SearchBox => target,
        })
    }

    pub(super) fn work_out(&self, term: &Term) -> Result<Value, Flaw> {
        // Through Jinja, an object would lose the order of its fields.
        if let Some(value) = if let Term::Name(name) = term { self.get(name) } else { None } {
            return Ok(value.clone());
        }
        let mut program = Program { scope: self, inputs: BTreeMap::new() };
        let source = program.source(term, false);
        filters::evaluate(&source, program.inputs)
    }
}

impl Term {
    /// An expression on its own, which may be written in braces too.
    pub(crate) fn of(expression: &str) -> Result<Self, Flaw> {
        match pieces(expression.trim()).as_deref() {
            Ok([Piece::Value(term)]) => Ok(term.clone()),
            _ => Self::parse(expression),
        }
    }
}

fn unfilled(template: &str, flaw: &Flaw) -> Flaw {
    Flaw::new(format!("`{}` could not be worked out. {}", clip(template, 80), flaw.cause))
}

/// In quotes, as one name of a target.
fn as_name(value: &str) -> Result<String, Flaw> {
    // An empty name would fit any row.
    if value.trim().is_empty() {
        return Err(Flaw::new("It is empty, and an element cannot be found by an empty name."));
    }
    let written = quoted(value).replace('”', "\\”");
    match tokens::read(&written).as_slice() {
        [only] if only.is_quoted() && only.text == value => Ok(written),
        _ => Err(Flaw::new(format!("{written} cannot be the name of an element."))),
    }
}

/// Escaped in a way that holds both in a CSS string and in an identifier.
fn in_selector(value: &str) -> String {
    let escaped = |c: char| match c {
        c if c.is_alphanumeric() || matches!(c, '-' | '_') => c.to_string(),
        c => format!("\\{:x} ", u32::from(c)),
    };
    value.chars().map(escaped).collect()
}

/// A term as Jinja source in which signs and members are calls of [`filters`]' own. Jinja's would order any text after
/// any number, so that `total > 100` held for every total read from a page.
struct Program<'a> {
    scope: &'a Scope,
    inputs: BTreeMap<String, minijinja::Value>,
}

impl Program<'_> {
    fn input(&mut self, value: &impl serde::Serialize) -> String {
        let name = format!("v{}", self.inputs.len());
        self.inputs.insert(name.clone(), minijinja::Value::from_serialize(value));
        name
    }

    /// A `guarded` term may have no value.
    fn source(&mut self, term: &Term, guarded: bool) -> String {
        match term {
            Term::Constant(value) => self.input(value),
            Term::Name(name) => match self.scope.get(name) {
                Some(value) => self.input(value),
                None if guarded => "nothing".to_owned(),
                None => format!("unset({})", self.input(name)),
            },
            Term::Member(of, key) => {
                format!("member({}, {}, {guarded})", self.source(of, guarded), self.source(key, false))
            }
            Term::Slice(terms) => {
                let [of, from, to] = terms.each_ref().map(|term| self.source(term, false));
                format!("({of})[{from}:{to}]")
            }
            Term::List(items) => {
                format!("[{}]", items.iter().map(|item| self.source(item, false)).collect::<Vec<_>>().join(", "))
            }
            Term::Not(term) => format!("(not {})", self.source(term, false)),
            Term::And(a, b) => format!("({} and {})", self.source(a, false), self.source(b, false)),
            Term::Or(a, b) => format!("({} or {})", self.source(a, false), self.source(b, false)),
            Term::Choice(terms) => {
                let [test, yes, no] = terms.each_ref().map(|term| self.source(term, false));
                format!("({yes} if {test} else {no})")
            }
            Term::Operation(sign, a, b) => {
                format!("operate('{sign}', {}, {})", self.source(a, false), self.source(b, false))
            }
            Term::Filter(applied) => self.applied("|", applied),
            Term::Test(applied) => self.applied("is", applied),
        }
    }

    fn applied(&mut self, link: &str, applied: &Applied) -> String {
        let to = self.source(&applied.to, applied.guards());
        let arguments = applied.arguments.iter().map(|(keyword, term)| {
            keyword.as_ref().map(|keyword| format!("{keyword}=")).unwrap_or_default() + &self.source(term, false)
        });
        format!("({to} {link} {}({}))", applied.name, arguments.collect::<Vec<_>>().join(", "))
    }
}
