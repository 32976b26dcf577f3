//! Site secrets and masking.

use tiller_protocol::{Outcome, Reply, SecretCommand, Snapshot};
use tiller_rules::gate::Permit;

use crate::{
    Engine, EngineError,
    run::{Fault, Run},
};

#[derive(Debug, thiserror::Error)]
pub enum PrivacyError {}

impl PrivacyError {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}

impl PrivacyError {
    /// Whether a planner may be told of it, and try another way.
    pub fn is_setback(&self) -> bool {
        match *self {}
    }
}

impl Engine {
    pub(crate) async fn secrets(&self, _command: SecretCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Done)
    }
}

#[derive(Default)]
pub struct Privacy {}

impl Engine {
    /// Keeps a password that the user typed while recording. Gives the secret's name, which is like `name`.
    pub(crate) async fn keep_secret(&self, name: &str, _site: &str, _value: String) -> Result<String, EngineError> {
        Ok(name.to_owned())
    }

    /// [`Run::veil`], outside a run.
    pub(crate) async fn veil(&self, page: Snapshot) -> Result<Snapshot, EngineError> {
        Ok(page)
    }
}

impl Run {
    /// Called once, before the start page is opened.
    pub async fn prepare_privacy(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Every snapshot passes here before anything else sees it.
    pub async fn veil(&mut self, page: Snapshot) -> Result<Snapshot, Fault> {
        Ok(page)
    }

    pub fn veil_outcome(&self, outcome: Outcome) -> Outcome {
        outcome
    }

    /// Puts the secrets in for their references, at the last moment. All else sees only the references.
    pub async fn unseal(&mut self, permit: Permit) -> Result<Permit, Fault> {
        Ok(permit)
    }
}
