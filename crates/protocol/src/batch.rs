//! Batches: one workflow, run for each row of a spreadsheet.
//!
//! A batch is a run in the history, with no steps of its own. Each row is another run, which `follows` it.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Risk, RunId, RunRequest, RunResult, Status};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum BatchCommand {
    /// `BatchPreview`: what `StartBatch` would do. A sheet that cannot be read is an error.
    PreviewBatch { request: Box<BatchRequest> },
    /// `Started`, with the batch's id, or the preview's first problem as an error. `Stop`, `Pause` and `Resume` take
    /// that id. An approval or a question is answered to the run whose event asked.
    StartBatch { request: Box<BatchRequest> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum BatchReply {
    BatchPreview { preview: Box<BatchPreview> },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct BatchRequest {
    /// What each row's run starts from. Its `workflow` names the workflow, and the values that are the same in every row.
    pub run: RunRequest,
    /// The file's path. With `content_base64`, only its name.
    pub sheet: PathBuf,
    pub content_base64: Option<String>,
    /// Which of a workbook's sheets. With none, the first that has the columns.
    pub worksheet: Option<String>,
    /// A parameter's column, where its header is not the parameter's name or label.
    pub columns: BTreeMap<String, String>,
    /// The folder in which the rows' attachments are.
    pub attachments: Option<PathBuf>,
    /// Where the results are written. With none, in the downloads folder.
    pub results: Option<PathBuf>,
    pub rows: RowChoice,
    /// The numbers of rows to run although they may have been sent: the user has checked the site.
    pub again: Vec<u32>,
    /// Runs no more rows than this. To try the first row is 1, and then `Resume` for the others.
    pub limit: Option<u32>,
    /// Halts after this many failures in a row. With none, 3.
    pub halt_after: Option<u32>,
    /// With none, one row after another.
    pub spread: Option<Spread>,
}

/// How many runs go at once, and in which browsers.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Spread {
    /// In all browsers together. With none, one for each endpoint.
    pub parallel: Option<u32>,
    /// The CDP endpoints of running browsers. With none, Tiller's own browser.
    pub endpoints: Vec<String>,
    /// The sites (`HOST[:PORT]`) whose sign-ins in Tiller are sent to those browsers.
    pub send_sign_ins: Vec<String>,
}

/// An endpoint's address may hold a token.
impl fmt::Debug for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spread").field("parallel", &self.parallel).finish_non_exhaustive()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowChoice {
    /// All of them. Refused if an earlier batch sent some of these rows and was left unfinished.
    #[default]
    All,
    /// Those that the earlier batch neither finished nor may have sent.
    Resume,
    /// Only those that failed in the earlier batch with nothing sent.
    Failed,
    /// All of them, whatever an earlier batch did.
    Restart,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct BatchPreview {
    pub workflow: String,
    pub revision: u32,
    /// A workbook's sheets, and the one that was read. None for CSV.
    pub worksheets: Vec<String>,
    pub worksheet: Option<String>,
    pub headers: Vec<String>,
    /// One for each parameter.
    pub mapping: Vec<Mapping>,
    pub rows: Vec<BatchRow>,
    /// The steps that the batch's approval covers.
    pub risks: Vec<RiskyStep>,
    /// How the rows stand after an earlier batch of this sheet, if there was one.
    pub earlier: Option<RowCounts>,
    /// Why it cannot start, in sentences. With none, it can.
    pub problems: Vec<String>,
}

/// Where a parameter's values come from. With neither a `column` nor a `value`, the batch cannot start.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Mapping {
    pub parameter: String,
    pub column: Option<String>,
    /// The same in every row.
    pub value: Option<String>,
    /// With neither, the header that is most like it.
    pub nearest: Option<String>,
    /// Its values name attachments.
    pub file: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct BatchRow {
    /// As a spreadsheet numbers it.
    pub number: u32,
    /// In the order of the mapping. Passwords are masked.
    pub values: Vec<String>,
    pub state: RowState,
    /// Whether this batch runs it.
    pub runs: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RowState {
    #[default]
    NotRun,
    Succeeded,
    /// It did not succeed, and nothing was sent.
    Failed,
    /// It did not succeed, but something may have been sent. It is not run again unless the user says so.
    MaybeSent,
}

impl fmt::Display for RowState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct RowCounts {
    pub succeeded: u32,
    pub failed: u32,
    pub maybe_sent: u32,
    pub not_run: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct RiskyStep {
    /// A plain step, with its templates.
    pub step: String,
    pub risk: Risk,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BatchEvent {
    /// The table of all rows. An `approval_requested` of the batch's own is for the latest of these. It comes again,
    /// with the rows that are left, when a row's heal has made a new revision.
    BatchPlanned { preview: Box<BatchPreview>, results: PathBuf },
    /// Comes just after the `run_started` of `row_run`. It comes again, with no `row_finished` between, for a row that
    /// lost its browser before it had sent anything.
    RowStarted { row: u32, row_run: RunId },
    /// Follows `row_started` if the row is in a connected browser, and gives its scheme, host and port.
    RowPlaced { row: u32, browser: String },
    /// `done` and `total` count the rows that this batch runs.
    RowFinished {
        row: u32,
        row_run: RunId,
        state: RowState,
        result: Box<RunResult>,
        done: u32,
        total: u32,
        left_ms: u64,
    },
    /// The summary. `counts` are of the whole sheet, and `ran` of this batch alone. Only the batch's own `run_finished`,
    /// with the same status, comes after it.
    BatchFinished {
        status: Status,
        reason: Option<String>,
        reason_code: Option<String>,
        counts: RowCounts,
        ran: u32,
        model_calls: u32,
        cost_usd: Option<f64>,
        duration_ms: u64,
        /// With none, no row was begun and no file written.
        results: Option<PathBuf>,
    },
}
