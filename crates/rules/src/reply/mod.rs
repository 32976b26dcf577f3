//! Reading what a model answered. Each error is worded so that the model can mend its reply.

mod json;
mod moves;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiller_protocol::Action;

/// The names that a planner may give as `action`.
const ACTIONS: [&str; 26] = [
    "navigate",
    "back",
    "click",
    "double_click",
    "right_click",
    "hover",
    "type",
    "append",
    "clear",
    "search",
    "press",
    "select",
    "check",
    "uncheck",
    "drag",
    "upload",
    "scroll",
    "find",
    "wait_for",
    "extract",
    "dialog",
    "switch_tab",
    "close_tab",
    "ask",
    "done",
    "fail",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub reasoning: String,
    /// Never empty.
    pub moves: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Act(Action),
    Extract {
        what: String,
    },
    Ask {
        question: String,
    },
    /// Either may be empty.
    Done {
        answer: String,
        evidence: String,
    },
    Fail {
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error("The reply holds no JSON. Answer with one JSON object and nothing else.")]
    NoJson,
    #[error("The reply's JSON breaks off before its end. Send it whole, and keep it short.")]
    CutOff,
    #[error("The reply is not valid JSON ({0}). Use double quotes, and write \\\" for a quote inside a string.")]
    Syntax(String),
    #[error("The reply's JSON has the wrong shape: {0}.")]
    Shape(String),
    #[error("The reply has no actions. \"actions\" must list at least one, and \"done\" or \"fail\" ends the run.")]
    NoActions,
    #[error("Action {number} is \"{name}\", which does not exist. Use one of: {}.", ACTIONS.join(", "))]
    UnknownAction { number: usize, name: String },
    #[error("Action {number} ({name}) needs {needs}.")]
    Incomplete { number: usize, name: String, needs: &'static str },
}

/// The first plan in the text. If any of its actions is unusable, so is the plan.
pub fn read_plan(text: &str) -> Result<Plan, ReplyError> {
    let is_plan = |value: &Value| [value, &value[0]].iter().any(|it| it.get("actions").or(it.get("action")).is_some());
    let mut first_error = None;
    for value in json::values(text) {
        match value {
            // A lone action after something broken may be a piece of a longer plan.
            Ok(value) if value.get("actions").is_some() || (is_plan(&value) && first_error.is_none()) => {
                return plan(&value);
            }
            Ok(value) if value.is_object() => first_error = first_error.or(Some(ReplyError::NoActions)),
            Ok(_) => {}
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(ReplyError::NoJson))
}

fn plan(value: &Value) -> Result<Plan, ReplyError> {
    let value = Some(&value[0]).filter(|first| first.get("actions").is_some()).unwrap_or(value);
    let listed = match value.get("actions").unwrap_or(value) {
        Value::Array(all) => all.as_slice(),
        Value::Null => &[],
        one => std::slice::from_ref(one),
    };
    let moves =
        listed.iter().zip(1..).map(|(entry, number)| moves::read(entry, number)).collect::<Result<Vec<_>, _>>()?;
    let reasoning = value["reasoning"].as_str().unwrap_or_default().trim().to_owned();
    if moves.is_empty() { Err(ReplyError::NoActions) } else { Ok(Plan { reasoning, moves }) }
}

/// The first JSON in the text that is a `T`, whether fenced or amid prose.
pub fn read_json<T: DeserializeOwned>(text: &str) -> Result<T, ReplyError> {
    let mut first_error = None;
    for value in json::values(text) {
        match value.and_then(|value| T::deserialize(value).map_err(|error| ReplyError::Shape(error.to_string()))) {
            Ok(read) => return Ok(read),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(ReplyError::NoJson))
}

/// Flat, with every field required and no unions, so that each provider's strict mode takes it.
pub fn plan_schema() -> Value {
    json!({
        "type": "object",
        "properties": {
            "reasoning": { "type": "string" },
            "actions": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {
                        "action": { "type": "string", "enum": ACTIONS.as_slice() },
                        "target": { "type": "string", "description": "Empty if the action takes none." },
                        "value": { "type": "string", "description": "Empty if the action takes none." },
                    },
                    "required": ["action", "target", "value"],
                    "additionalProperties": false,
                },
            },
        },
        "required": ["reasoning", "actions"],
        "additionalProperties": false,
    })
}

/// The reasoning so far, from the beginning of a reply that is still being written.
pub fn partial_reasoning(text: &str) -> String {
    json::partial_string(text, "reasoning").unwrap_or_default()
}
