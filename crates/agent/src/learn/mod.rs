//! Learning workflows.

use std::collections::BTreeMap;

use tiller_protocol::{LearningCommand, Reply, RunId, RunRequest, Step, Workflow};
use tiller_store::Store;

use crate::{
    Engine, EngineError,
    replay::Program,
    run::{Fault, Run, Taken},
};

#[derive(Debug, thiserror::Error)]
pub enum LearnError {}

impl LearnError {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}

impl Engine {
    pub(crate) async fn learning(&self, _command: LearningCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Done)
    }
}

/// The engine's recording, if one is going.
#[derive(Default)]
pub struct Recorder {}

/// What a run has done, for learning from.
#[derive(Default)]
pub struct Lessons {}

impl Lessons {
    /// A place in the run, for [`Self::steps_since`].
    pub fn mark(&self) -> usize {
        0
    }

    /// The verified steps since then as a workflow's, with each of the values that they hold as its template.
    pub fn steps_since(&self, _mark: usize, _values: &BTreeMap<String, String>) -> Vec<Step> {
        Vec::new()
    }
}

/// What was learned from a goal of this shape on the site of `url`, with this goal's values.
pub fn recall(_store: &Store, _request: &RunRequest, _url: &str) -> Result<Option<Program>, Fault> {
    Ok(None)
}

/// Keeps what a replay healed in a workflow that `recall` gave.
pub fn revise(_store: &Store, _lesson: &RunId, _workflow: &Workflow) -> Result<(), Fault> {
    Ok(())
}

impl Run {
    /// Called for every step, whatever its verdict.
    pub fn note_for_learning(&mut self, _taken: &Taken<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// A correction, or a rejection.
    pub fn note_user_said(&mut self, _text: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// Called when the run has succeeded, unless a workflow did it all.
    pub fn learn(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}
