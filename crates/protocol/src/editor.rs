//! Editing a workflow: checking a draft, pointing at elements for it, and its revisions.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Mark, ParameterSummary, Point, Ref};

/// Each names its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum EditorCommand {
    /// `Flaws`, of which a sound file has none.
    CheckDraft { text: String },
    /// `Needs`: the values that the file uses, and neither declares nor sets.
    ListNeeds { text: String },
    /// `Targets`, of one plain step.
    CountTargets { line: String },
    /// `Stale`: what a step remembers that no longer holds once its line is changed.
    RewordStep { before: String, after: String },
    /// `Workflow`. With no `over`, it is a new one.
    SaveDraft { text: String, over: Option<Edition> },
    /// `Changes`, from one revision to another.
    CompareRevisions { name: String, from: u32, to: u32 },
    /// Saves an earlier revision again, as the newest. `Workflow`.
    RestoreRevision { revision: u32, over: Edition },
    /// `Elements` of the live tab that suit the aim, and hold the words of `search`.
    ListElements { aim: Aim, search: String },
    /// `Elements`: the one under the pointer, if any, without its texts. `at` is in shares of the viewport.
    ElementAt { aim: Aim, at: Point },
    /// `Picked`.
    PickElement { aim: Aim, id: Ref },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum EditorReply {
    Flaws {
        flaws: Vec<DraftFlaw>,
    },
    Needs {
        needs: Vec<ParameterSummary>,
    },
    /// How many elements could be picked for it.
    Targets {
        count: usize,
    },
    /// `None` while the new line is no plain step.
    Stale {
        keys: Option<Vec<Remembered>>,
    },
    Changes {
        lines: Vec<ChangedLine>,
    },
    /// `more` is how many were left out.
    Elements {
        elements: Vec<Pickable>,
        more: usize,
    },
    /// For a step, its whole new line. Otherwise the target.
    Picked {
        words: String,
        fingerprint: Option<Value>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct DraftFlaw {
    pub line: Option<u32>,
    pub cause: String,
}

/// The revision that a change was made to. The change is refused if that is no longer the current one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Edition {
    pub name: String,
    pub revision: u32,
    /// Tells it from the same revision of a workflow that has taken the name since.
    pub saved_ms: u64,
}

/// The keys of a step that tell of one action on one element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Remembered {
    Element,
    To,
    Effect,
    Risk,
    Picture,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum ChangedLine {
    Added {
        text: String,
    },
    Removed {
        text: String,
    },
    Same {
        text: String,
    },
    /// Lines that are left out.
    Gap,
}

/// What an element is picked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Aim {
    /// The `nth` target of a plain step. A line that is no step gives way to the usual one for the element. `row` is
    /// the name of the row, inside a loop over rows.
    Step { line: String, nth: usize, row: Option<String> },
    /// A condition's element.
    Element,
    /// A table or a list.
    Rows,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Pickable {
    pub id: Ref,
    pub mark: Mark,
    /// `button`, `field`, `table`.
    pub kind: String,
    /// Its row or section.
    pub context: String,
    pub out_of_sight: bool,
}

/// A file that is run in the place of the saved workflow. It starts on the page that is open, and teaches nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Trial {
    pub text: String,
    /// So many of its outermost `for_each` loops take only their first item.
    pub first_items: u32,
}
