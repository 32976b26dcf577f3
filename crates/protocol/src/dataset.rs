//! A run written out step by step, for training or judging an agent.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

/// Each names its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum DatasetCommand {
    /// `Dataset`. Writes the run's own folder inside `to`, which is a folder, `s3://BUCKET/PATH` or `gs://BUCKET/PATH`.
    /// With none it goes to `datasets` in the data folder, and is deleted with the run.
    ExportDataset {
        run: RunId,
        #[serde(default)]
        to: Option<String>,
    },
    /// Shows the run's dataset in the data folder in the system's file manager. `Done`.
    RevealDataset { run: RunId },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum DatasetReply {
    Dataset { dataset: Dataset },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Dataset {
    /// The folder or address that holds `meta.json`.
    pub location: String,
    /// The same on this computer. For a bucket, the copy that was uploaded.
    pub path: PathBuf,
    pub steps: u32,
    pub pictures: u32,
    /// What it lacks and why, a sentence each.
    pub missing: Vec<String>,
}
