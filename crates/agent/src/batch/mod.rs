//! Batches.

use tiller_protocol::{BatchCommand, Reply, Risk};

use crate::{Engine, EngineError, run::Run};

#[derive(Debug, thiserror::Error)]
pub enum BatchError {}

impl BatchError {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}

impl Engine {
    pub(crate) async fn batch(&self, _command: BatchCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Done)
    }
}

/// What the user approved for a whole batch.
pub struct Grant {}

impl Run {
    /// Whether the batch's approval covers the step in hand, with this risk on this site.
    pub fn is_granted(&self, _risk: Risk, _site: &str) -> bool {
        false
    }

    /// In a batch, a sentence for the approval card: that the answer holds for the remaining rows too.
    pub fn grant_offer(&self) -> Option<String> {
        None
    }

    /// The user has approved a card that made that offer.
    pub fn extend_grant(&self, _risk: Risk, _site: &str) {}
}
