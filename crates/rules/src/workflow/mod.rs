//! The workflow file: reading, checking and writing it, and filling in its templates.

use serde_json::{Map, Value};
use tiller_protocol::{Action, Workflow};

/// What is wrong with a file, or with a template.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    /// Counted from 1.
    pub line: Option<u32>,
    pub cause: String,
}

/// The most steps that one run may take, its loops and calls included.
pub const MOST_STEPS: u32 = 10_000;
/// How deep workflows may call each other.
pub const DEEPEST_CALL: usize = 5;

pub fn read(_text: &str) -> Result<Workflow, Flaw> {
    Ok(Workflow::default())
}

pub fn write(_workflow: &Workflow) -> Result<String, Flaw> {
    Ok(String::new())
}

/// A deed's line, parsed, with its templates still in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub action: Action,
    /// The `NAME` of `read … as NAME`.
    pub name: Option<String>,
}

pub fn line(_text: &str) -> Result<Line, Flaw> {
    Ok(Line { action: Action::Back, name: None })
}

/// Text that stands for itself in a template, whatever braces it holds. A `{{secret:NAME}}` stays a reference.
pub fn literal(text: &str) -> String {
    text.to_owned()
}

/// The values that templates can name.
#[derive(Debug, Clone)]
pub struct Scope {
    values: Map<String, Value>,
}

impl Scope {
    pub fn new(_now: jiff::Zoned) -> Self {
        Self { values: Map::new() }
    }

    /// Gives the value that it had before.
    pub fn set(&mut self, name: &str, value: Value) -> Option<Value> {
        self.values.insert(name.to_owned(), value)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// A `{{secret:NAME}}` in the template stays as it is. One inside a value does not become a reference.
    pub fn text(&self, template: &str) -> Result<String, Flaw> {
        Ok(template.to_owned())
    }

    /// As [`Self::text`], but a template that is one `{{ … }}` keeps its value's type.
    pub fn value(&self, template: &str) -> Result<Value, Flaw> {
        Ok(template.into())
    }

    /// In an address, values are percent-encoded, unless one is the whole address or its start.
    pub fn url(&self, template: &str) -> Result<String, Flaw> {
        Ok(template.to_owned())
    }

    /// Values stay inside the quotes that they stand in.
    pub fn target(&self, template: &str) -> Result<tiller_protocol::Target, Flaw> {
        Ok(crate::steps::target(template))
    }

    pub fn action(&self, action: &Action) -> Result<Action, Flaw> {
        Ok(action.clone())
    }

    pub fn evaluate(&self, _expression: &str) -> Result<Value, Flaw> {
        Ok(Value::Null)
    }

    pub fn holds(&self, _expression: &str) -> Result<bool, Flaw> {
        Ok(false)
    }
}
