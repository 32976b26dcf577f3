//! Learning workflows: from a run, and from the user's own hands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

/// Each names its reply; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum LearningCommand {
    /// Saves what a succeeded run taught. `Workflow`.
    SaveWorkflow {
        run: RunId,
        name: String,
    },
    /// Records what the user does in the live tab, from the page that it shows. `Recording`.
    StartRecording,
    /// `Recording`: the steps so far.
    ShowRecording,
    /// Ends the recording, and saves it. `Workflow`.
    SaveRecording {
        name: String,
    },
    DiscardRecording,
    /// `Notes`: the corrections and rejections that are remembered.
    ListNotes,
    ForgetNote {
        id: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum LearningReply {
    /// `steps` are plain steps.
    Recording {
        active: bool,
        steps: Vec<String>,
    },
    Notes {
        notes: Vec<SiteNote>,
    },
}

/// Something that the user said on a site, which its planner is told.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SiteNote {
    pub id: u32,
    pub site: String,
    pub text: String,
}

/// How to read a table or a list with no model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LearnedTable {}
