//! The workflow file.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Effect, Fingerprint, LearnedTable, Method, Risk};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Workflow {
    pub name: String,
    /// The goal that it meets, with its parameters as templates. A goal of this shape replays it.
    pub goal: Option<String>,
    /// The start page.
    pub url: Option<String>,
    pub parameters: Vec<Parameter>,
    pub states: BTreeMap<String, Condition>,
    pub steps: Vec<Step>,
    /// Each output's name, and its template.
    pub outputs: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// The field's label on the page.
    pub label: Option<String>,
    /// The recorded value. With none, it must be given.
    pub default: Option<String>,
    /// Its value names a file to upload.
    pub file: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    Do(Box<Deed>),
    If {
        condition: Box<Condition>,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    ForEach {
        name: String,
        items: Items,
        steps: Vec<Step>,
        at_most: u32,
    },
    /// Looks at `until` before each round.
    Repeat {
        steps: Vec<Step>,
        until: Box<Condition>,
        at_most: u32,
    },
    /// Fails the run unless the condition holds.
    Check {
        condition: Box<Condition>,
        message: Option<String>,
    },
    /// Runs another workflow. `name` takes its outputs.
    Call {
        workflow: String,
        with: BTreeMap<String, String>,
        name: Option<String>,
    },
    Extract(Box<Extraction>),
    Set {
        name: String,
        value: String,
    },
}

/// One plain step, and what is known about it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Deed {
    /// With templates in its texts. A `read` may end in `as NAME`.
    pub line: String,
    pub element: Option<Fingerprint>,
    /// Where a drag ends.
    pub to: Option<Fingerprint>,
    pub effect: Option<Effect>,
    /// What the gate asked about when it was learned. A batch's approval lists it.
    pub risk: Option<Risk>,
    /// In place of the settings' order.
    pub ladder: Option<Vec<Method>>,
    pub retry: Option<Retry>,
    /// The file name for what it downloads.
    pub save_as: Option<String>,
    /// How the page looked after it: a thumbnail.
    pub picture: Option<String>,
    /// Reports a change when more than this share of the page looks unlike `picture`.
    pub drift: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Retry {
    /// With none, any failure of the step.
    pub on: Vec<Trigger>,
    /// The seconds to wait before each further try.
    pub delays: Vec<f64>,
    /// Looked at before each further try. If it holds, the step has worked after all. If it does not, that shows
    /// that nothing was written.
    pub unless: Option<Condition>,
    /// Steps that bring the page back to where the step can be tried, such as a reload.
    pub before: Vec<Step>,
    pub then: Fallback,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Trigger {
    /// Its element is not there.
    Missing,
    /// It was done, and its effect did not come.
    NoEffect,
    /// The page refused it, or a request failed.
    Error,
    /// The page shows this text after it, even if the step looked fine.
    Shows(String),
}

/// What follows when the tries are used up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Fallback {
    Strategist,
    Human,
    Skip,
    #[default]
    Fail,
}

/// Holds when every part that is given holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Condition {
    /// One of the workflow's named states.
    pub state: Option<String>,
    /// Part of the address. `*` stands for anything.
    pub url: Option<String>,
    /// Part of the title.
    pub title: Option<String>,
    /// Text on the page.
    pub shows: Option<String>,
    /// A target that is on the page.
    pub element: Option<String>,
    pub count: Option<Count>,
    /// A yes-or-no question about the page, for the model or the user.
    pub ask: Option<String>,
    /// An expression over the values: `total > 100`.
    pub value: Option<String>,
    pub not: Option<Box<Condition>>,
    /// At least one of these holds.
    pub any: Vec<Condition>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Count {
    /// A target.
    pub of: String,
    pub at_least: Option<u32>,
    pub at_most: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Items {
    /// The rows of the table or list that this target names.
    Rows(String),
    /// An expression that gives a list.
    Expression(String),
    /// Templates.
    List(Vec<String>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extraction {
    pub what: String,
    /// The value that takes the data. With none, it is the run's answer.
    pub name: Option<String>,
    pub schema: Option<Value>,
    /// Written rules for the model.
    pub rules: Option<String>,
    /// How to read it with no model.
    pub learned: Option<LearnedTable>,
}
