//! Learning workflows: from a run, and from the user's own hands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Role, RunId};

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
pub struct LearnedTable {
    /// The property that holds the rows, if the data is an object around them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub under: Option<String>,
    /// For a list of cards: each way that a card was built, as the roles of its parts. A table has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<String>,
    pub fields: Vec<LearnedField>,
    /// The name of the control that shows the next page. A number stands for the next page's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// Further pages are not wanted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_page: bool,
}

/// Where one property stands in a row or a card: at the parts that fit all that is given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LearnedField {
    pub name: String,
    /// The header of its column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The text of the part before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// What its text begins with, which is left out.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub prefix: String,
    /// What its text ends with, which is left out.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub suffix: String,
    /// Which of those parts, from 1, or from -1 for the last. With none, all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<i32>,
    pub take: FieldKind,
    /// It may be missing, and is then null.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FieldKind {
    #[default]
    Text,
    Number,
    /// Where the link leads.
    Address,
    /// A ticked box, or a yes or no.
    Flag,
}
