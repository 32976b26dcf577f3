//! Batches: one workflow, run for each row of a spreadsheet.

mod attachments;
mod course;
mod grant;
mod ledger;
mod plan;
mod results;
mod rows;

use std::{io, path::PathBuf};

pub use grant::{Grant, Stakes};
use tiller_protocol::{BatchCommand, BatchReply, Reply};
use tiller_rules::sheet::SheetError;

use self::plan::Plan;
use crate::{Engine, EngineError};

#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    #[error("A batch needs a workflow to run.")]
    NoWorkflow,
    #[error("The sheet {} could not be read: {cause}.", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// The preview's problems.
    #[error("{}", .0.join(" "))]
    Refused(Vec<String>),
    #[error("Another batch is working on this sheet, so wait for it to end, and then resume.")]
    Taken,
}

impl BatchError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } | Self::Sheet(_) => "bad_sheet",
            Self::NoWorkflow | Self::Refused(_) => "batch_refused",
            Self::Taken => "still_running",
        }
    }
}

impl Engine {
    pub(crate) async fn batch(&self, command: BatchCommand) -> Result<Reply, EngineError> {
        let (request, start) = match command {
            BatchCommand::PreviewBatch { request } => (request, false),
            BatchCommand::StartBatch { request } => (request, true),
        };
        let secrets = self.mask().await?;
        let plan = self.blocking(move |engine| Plan::make(engine, *request, &secrets)).await?;
        if !start {
            return Ok(Reply::Batch(BatchReply::BatchPreview { preview: Box::new(plan.preview()) }));
        }
        if !plan.problems.is_empty() {
            return Err(BatchError::Refused(plan.problems).into());
        }
        course::start(self, plan)
    }
}
