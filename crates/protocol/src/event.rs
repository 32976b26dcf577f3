//! What a run tells the world. Every event is stored before it is shown.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::{Approval, BatchEvent, Change, Decision, PageState, Rect, Role, Size, TabId, Verdict};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
pub struct RunId(pub String);

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Event {
    #[serde(flatten)]
    pub body: EventBody,
    pub run: RunId,
    /// Counted from 1. Absent outside a step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub step: Option<u32>,
    /// Its place in the run, from 0. A run in a session skips some before its last event.
    pub seq: u32,
    /// Milliseconds since 1970.
    pub at_ms: u64,
}

/// A step gives `observation`, `reasoning`, `action` and `verification`, in that order, with others between them.
/// A cost of `None` means that the price is unknown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EventBody {
    RunStarted {
        goal: String,
        url: Option<String>,
        model: Option<String>,
        dry_run: bool,
        /// The run before it in the same conversation.
        #[serde(default)]
        follows: Option<RunId>,
        /// The window's tab that it runs in.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        tab: Option<TabId>,
        /// The order of the ladder that is in force.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        ladder: Option<Vec<Method>>,
        /// It only tries out a part of a workflow that is being edited.
        #[serde(default)]
        trial: bool,
    },
    /// `text` is the page as a model is shown it.
    Observation {
        url: String,
        title: String,
        states: Vec<PageState>,
        text: String,
    },
    /// More of the reasoning, while a model writes it. The step's `reasoning` then gives the whole.
    ReasoningDelta {
        text: String,
    },
    /// `intent` is the step in plain words, and `method` is the one that chose it.
    Reasoning {
        text: String,
        intent: String,
        method: Method,
    },
    Attempt(Attempt),
    ApprovalRequested(Approval),
    ApprovalResolved {
        id: u32,
        decision: Decision,
        reason: Option<String>,
    },
    /// Stored before any input is sent. `method` is the one that found the element.
    Action {
        action: String,
        description: String,
        element: Option<Mark>,
        method: Option<Method>,
    },
    Verification {
        verdict: Verdict,
        summary: String,
        changes: Vec<Change>,
        duration_ms: u64,
        cost_usd: Option<f64>,
    },
    /// A picture of the step, by the name that `Command::Screenshot` takes.
    Screenshot {
        name: String,
        moment: Moment,
    },
    QuestionAsked(UserQuestion),
    QuestionAnswered {
        id: u32,
        answer: UserAnswer,
    },
    /// The user added to the goal while it ran.
    Correction {
        text: String,
    },
    Paused,
    Resumed,
    /// What the user did in the tab by hand, in plain steps. The planner is told the same.
    TookOver {
        steps: Vec<String>,
    },
    /// Worth knowing, but no step of its own: a retry, a declined cookie banner, a warning.
    Notice {
        text: String,
    },
    /// `flagged` lists, as JSON pointers into `data`, the values that could not be found on the page.
    Extracted {
        data: Value,
        flagged: Vec<String>,
    },
    /// The answer to "How do I …?": what was done, step by step.
    HowTo {
        steps: Vec<HowToStep>,
    },
    /// The run follows a workflow. With no `revision` it is one that Tiller learned by itself from a like goal.
    Replaying {
        workflow: String,
        revision: Option<u32>,
        /// What a saved workflow's parameters were given, but for passwords.
        #[serde(default)]
        values: BTreeMap<String, String>,
        /// The run that the workflow was learned from, unless it has been edited since.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        taught_by: Option<RunId>,
    },
    /// The run can become a workflow, by `SaveWorkflow`, and `name` is a suggestion. With a `revision` it has become one.
    Learned {
        name: String,
        revision: Option<u32>,
    },
    /// What the run healed or fixed is kept as a new revision of the workflow.
    Revised {
        workflow: String,
        revision: u32,
        note: String,
    },
    /// The page looks unlike the step's recorded picture. `difference` is the share of it that changed.
    Drift {
        difference: f64,
        text: String,
    },
    RunFinished(RunResult),
    #[serde(untagged)]
    Batch(BatchEvent),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct RunResult {
    pub status: Status,
    /// Text, or with a schema the extracted data.
    pub answer: Option<Value>,
    pub reason: Option<String>,
    pub reason_code: Option<String>,
    pub may_have_submitted: bool,
    pub steps: u32,
    pub model_calls: u32,
    pub cost_usd: Option<f64>,
    pub duration_ms: u64,
    #[serde(default)]
    pub input_tokens: u64,
    #[serde(default)]
    pub output_tokens: u64,
    #[serde(default)]
    pub downloads: Vec<PathBuf>,
    /// A workflow's named outputs.
    #[serde(default)]
    #[ts(type = "Record<string, JsonValue>")]
    pub outputs: Map<String, Value>,
    /// Where in a workflow it fell short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub workflow_step: Option<Box<WorkflowStep>>,
    /// The cost alert's amount, if the run cost more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub above_alert_usd: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct WorkflowStep {
    pub workflow: String,
    /// With none, Tiller learned the workflow by itself.
    pub revision: Option<u32>,
    /// `3`, or `3.then.1`.
    pub place: String,
}

impl fmt::Display for WorkflowStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step {} of {}", self.place, self.workflow)?;
        self.revision.map_or(Ok(()), |revision| write!(f, ", revision {revision}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Succeeded,
    Unverified,
    Failed,
    NeedsUser,
    Stopped,
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Succeeded => 0,
            Self::Unverified | Self::Failed => 1,
            Self::NeedsUser => 3,
            Self::Stopped => 130,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A rung of the ladder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Memory,
    Dom,
    Locator,
    Model,
    Vision,
    Strategist,
    Human,
}

impl Method {
    /// Cheapest first. The history stores places in this list, so a new one in its middle needs a migration.
    pub const ALL: [Self; 7] =
        [Self::Memory, Self::Dom, Self::Locator, Self::Model, Self::Vision, Self::Strategist, Self::Human];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One method's try at one question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Attempt {
    pub question: Question,
    pub method: Method,
    pub result: AttemptResult,
    pub confidence: Option<f64>,
    /// What it answered, or why it could not.
    pub note: String,
    pub duration_ms: u64,
    pub cost_usd: Option<f64>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    WhatNext,
    WhichElement,
    WhichState,
    WhatData,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AttemptResult {
    Answered,
    /// It had an answer, but below the threshold.
    Unsure,
    Failed,
}

/// An element, for drawing an outline over a picture of the page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Mark {
    pub role: Role,
    pub name: String,
    pub rect: Rect,
    pub viewport: Size,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// The element is in view and not yet touched, so the action's mark fits this picture.
    Before,
    After,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct UserQuestion {
    pub id: u32,
    pub kind: UserQuestionKind,
    pub text: String,
    /// Elements to choose between, when several fit.
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UserQuestionKind {
    /// Wants `Text`.
    Ask,
    /// "Which one?" or "click it for me". Wants a `Choice`, `Text` that describes the element, or `Done`.
    Element,
    /// The tab is the user's, for a sign-in or a CAPTCHA. Wants `Done`.
    HandOver,
    /// "Is it done?" Wants `Done` for yes and `Decline` for no.
    Confirm,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Choice {
    pub label: String,
    pub element: Mark,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum UserAnswer {
    Text {
        text: String,
    },
    Choice {
        index: usize,
    },
    /// The user has done it in the tab.
    Done,
    Decline,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct HowToStep {
    pub text: String,
    pub screenshot: Option<String>,
    pub element: Option<Mark>,
}
