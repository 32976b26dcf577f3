//! Saved workflows: listing, reading and changing them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each names its reply; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum LibraryCommand {
    /// `Workflows`, by name.
    ListWorkflows,
    /// `Workflow`.
    ShowWorkflow {
        name: String,
    },
    /// `Workflow`, as it would be saved.
    ValidateWorkflow {
        text: String,
    },
    /// `Workflow`. With `replace`, one of the same name gets it as a new revision.
    ImportWorkflow {
        text: String,
        name: Option<String>,
        replace: bool,
    },
    /// `Text`.
    ExportWorkflow {
        name: String,
        format: WorkflowFormat,
    },
    /// Writes the export to the downloads folder. `Saved`.
    DownloadWorkflow {
        name: String,
        format: WorkflowFormat,
    },
    RenameWorkflow {
        name: String,
        to: String,
    },
    DeleteWorkflow {
        name: String,
    },
    /// Goes back to the revision before the current one. `Workflow`.
    UndoRevision {
        name: String,
    },
    /// `Text`: the file's JSON Schema.
    WorkflowSchema,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum LibraryReply {
    Workflows {
        workflows: Vec<WorkflowSummary>,
    },
    /// `steps` is an outline, a line a step, and `text` is the file.
    Workflow {
        workflow: Box<WorkflowSummary>,
        steps: Vec<String>,
        revisions: Vec<Revision>,
        text: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WorkflowFormat {
    File,
    Playwright,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct WorkflowSummary {
    pub name: String,
    pub revision: u32,
    pub goal: Option<String>,
    pub url: Option<String>,
    pub parameters: Vec<ParameterSummary>,
    pub steps: u32,
    pub saved_ms: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ParameterSummary {
    pub name: String,
    pub label: String,
    pub default: Option<String>,
    pub file: bool,
    pub password: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Revision {
    pub number: u32,
    pub saved_ms: u64,
    /// What changed.
    pub note: String,
}
