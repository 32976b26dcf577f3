//! Tasks: runs that another program asks for, and looks in on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Approval, RunId, RunResult, UserQuestion};

/// A task's own run options. They can only narrow those that the server was started with.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TaskOptions {
    /// What a risky action gets. With none, the server's choice; with none there, it asks whoever follows the run.
    pub approve: Option<TaskApproval>,
    /// `HOST[:PORT]`. Given any, every other site is closed to the run.
    pub allow_sites: Vec<String>,
    #[schemars(range(min = 1))]
    pub max_steps: Option<u32>,
    #[schemars(range(min = 0))]
    pub max_cost_usd: Option<f64>,
    /// The time in the queue does not count.
    #[schemars(range(min = 1))]
    pub timeout_seconds: Option<u64>,
    /// Decide, resolve and judge without acting.
    pub dry_run: bool,
    /// Neither use past runs nor let later runs use this one.
    pub no_learn: bool,
}

/// From the narrowest to the widest. `ask` waits for an answer, whether or not the run is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaskApproval {
    Deny,
    Ask,
    All,
}

/// A run as it stands now.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunView {
    pub run: RunId,
    pub goal: String,
    pub url: Option<String>,
    /// Milliseconds since 1970.
    pub started_ms: u64,
    pub state: RunState,
    /// While it is `waiting`, one of these two says what for.
    pub approval: Option<Approval>,
    pub question: Option<UserQuestion>,
    /// Set once it is `finished`.
    pub result: Option<RunResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    Queued,
    Running,
    Waiting,
    Finished,
}
