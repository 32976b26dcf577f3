//! Batches: one workflow, run for each row of a spreadsheet.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunRequest;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum BatchCommand {
    /// `Started`, with the batch's id, which `Stop`, `Approve` and `Reject` take.
    StartBatch { request: Box<BatchRequest> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum BatchReply {
    BatchPreview {},
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BatchRequest {
    /// What each row's run starts from. Its `workflow` names the workflow, and the values that no column gives.
    pub run: RunRequest,
    pub sheet: PathBuf,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BatchEvent {
    BatchFinished {},
}
