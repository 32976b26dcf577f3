//! What came of an action: what the browser saw happen, and how the page differs.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What the browser saw between sending an action's input and the page settling.
/// Work that was running anyway (polls, clocks, streams) is not in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// Set for the actions that put a value into an element: type, append, clear, search, select, check, upload.
    pub read_back: Option<ReadBack>,
    /// Page loads, fetches, beacons and WebSocket messages. Images, styles and scripts are left out.
    pub requests: Vec<Request>,
    /// Text that appeared, whether or not it is still there. This is how a short toast is kept.
    pub appeared: Vec<Appeared>,
    /// Something changed that a snapshot does not hold: a class, a style, a canvas, the selection, the caret, the clipboard.
    pub restyled: bool,
    /// The page or a pane has moved.
    pub scrolled: bool,
    pub downloads: Vec<Download>,
    /// The page asked for a file, and none was given.
    pub file_chooser: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum ReadBack {
    /// The element holds what was asked for, perhaps reformatted.
    Holds { value: String },
    /// It holds something else.
    Differs { value: String },
    /// The element went away or the page moved on, as when a code's last digit sends the form.
    Gone,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub method: String,
    pub url: String,
    /// It loads a page or a frame.
    pub document: bool,
    pub result: RequestResult,
}

impl Request {
    pub fn writes(&self) -> bool {
        !matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RequestResult {
    Status(u16),
    /// A write that was answered with a status of success, and a body that says otherwise.
    Declined,
    /// No answer came. Holds the cause in words.
    Failed(String),
    /// Still unanswered when the wait ran out.
    Pending,
    /// Needs no answer (a beacon, a WebSocket message), or the page called it off.
    Sent,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Appeared {
    pub text: String,
    /// Styled as an error.
    pub error: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Download {
    pub name: String,
    pub state: DownloadState,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DownloadState {
    Running,
    Saved(PathBuf),
    Failed,
}

/// One line of the difference that an action made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Change {
    pub kind: ChangeKind,
    /// A whole phrase, fit to show as it is.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Navigated,
    Tab,
    Dialog,
    Appeared,
    Vanished,
    /// A control's value or state, or the look or scroll position of the page.
    Changed,
    /// Came and went before the page settled.
    Toast,
    /// A validation error or an error message.
    Error,
    Request,
    RequestFailed,
    Download,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The page shows that the action took effect.
    Verified,
    /// It sent no request and changed nothing.
    NoEffect,
    /// It could not be done, or the page refused it.
    Failed,
    /// Something was sent, and its outcome is not known.
    Unverified,
    /// Nothing was done: a dry run, or a rejection.
    Skipped,
}

impl Verdict {
    /// What stands before a step's summary where a model reads it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Verified => "",
            Self::NoEffect => "NO EFFECT: ",
            Self::Failed => "FAILED: ",
            Self::Unverified => "NOT CONFIRMED: ",
            Self::Skipped => "NOT DONE: ",
        }
    }
}
