//! Taking a run one step at a time, and looking into a step.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

/// Each names its reply; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum SteeringCommand {
    /// Lets the run finish the step that it is in, or else take one more, and then pauses it.
    StepOnce { run: RunId },
    /// `Details`, oldest first. With no step, those that belong to none.
    ShowDetails { run: RunId, step: Option<u32> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum SteeringReply {
    Details { details: Vec<Detail> },
}

/// What lay behind a step. It is masked like an event, but is too large to be one, so it is read only when asked for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Detail {
    /// One call to a model. With no `reply`, the call failed.
    Exchange { model: String, instructions: String, messages: Vec<PromptMessage>, reply: Option<String> },
    /// The elements that were weighed for one target.
    Candidates { target: String, candidates: Vec<ScoredElement> },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PromptMessage {
    /// It repeats an earlier reply, which could not be read.
    pub from_model: bool,
    pub text: String,
    /// How many went with it. They are not kept.
    pub pictures: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ScoredElement {
    pub label: String,
    /// From 0 to 1.
    pub score: f64,
    pub chosen: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct NotificationSettings {
    /// The window notifies the desktop when a run that is out of sight waits or ends.
    pub enabled: bool,
}

impl Default for NotificationSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}
