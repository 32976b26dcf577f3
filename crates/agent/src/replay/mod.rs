//! Following a workflow.

use std::collections::BTreeMap;

use tiller_protocol::{Risk, RunId, RunRequest, Workflow};

use crate::run::Run;

/// A workflow with its values, ready to follow.
pub struct Program {
    pub workflow: Workflow,
    pub source: Source,
    /// A parameter that is left out has its default.
    pub values: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Saved {
        revision: u32,
    },
    /// Learned from this run, and never saved under a name.
    Lesson {
        run: RunId,
    },
}

/// The workflow's step that a run is taking.
#[derive(Debug, Clone, PartialEq)]
pub struct StepInHand {
    /// Not the batch's own, if it was called or signs in.
    pub workflow: String,
    pub source: Source,
    /// Where it stands in the workflow: `3`, or `3.then.1`.
    pub place: String,
    /// What the workflow says that it risks.
    pub risk: Option<Risk>,
    /// Its element is not as it was recorded, or the step is a strategist's.
    pub healed: bool,
}

/// What stands for the goal in the history.
pub fn title(request: &RunRequest) -> String {
    request.goal.clone()
}

impl Run {
    pub fn step_in_hand(&self) -> Option<StepInHand> {
        None
    }
}
