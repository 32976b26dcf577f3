//! What a front end can ask of the Engine, and what it gets back.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Allowance, ApprovalPolicy, BatchCommand, BatchReply, BrowsingCommand, BrowsingReply, ConfigCommand, ConfigReply,
    DatasetCommand, DatasetReply, EditorCommand, EditorReply, Event, HistoryCommand, HistoryReply, LearningCommand,
    LearningReply, LibraryCommand, LibraryReply, MetricsCommand, MetricsReply, ModelChoice, PredictionCommand,
    PredictionReply, Provider, RunFilter, RunId, RunResult, ScheduleCommand, ScheduleReply, SecretCommand, SecretReply,
    SessionCommand, SessionId, SessionReply, Settings, SteeringCommand, SteeringReply, TabCommand, TabReply, Trial,
    UserAnswer, UserInput,
};

/// Each names its [`Reply`]; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    /// `Started`, at once. All that follows, failure too, comes as events.
    StartRun {
        request: Box<RunRequest>,
    },
    Stop {
        run: RunId,
    },
    Pause {
        run: RunId,
    },
    Resume {
        run: RunId,
    },
    Approve {
        run: RunId,
        id: u32,
    },
    /// Approves, and keeps that as a standing allowance for the site.
    AlwaysAllow {
        run: RunId,
        id: u32,
    },
    /// With a reason, the planner reads it and goes on. Without one the run ends.
    Reject {
        run: RunId,
        id: u32,
        reason: Option<String>,
    },
    Answer {
        run: RunId,
        id: u32,
        answer: UserAnswer,
    },
    Correct {
        run: RunId,
        text: String,
    },
    /// Brings back the window's tabs, or starts with one on the practice site, and opens the one in front. `Welcome`.
    OpenLiveTab,
    Input {
        input: UserInput,
    },
    /// `Text`: the page as a model is shown it.
    Observe {
        url: String,
        connect: Option<String>,
        #[serde(default)]
        #[ts(optional)]
        profile: Option<String>,
    },
    /// `Runs`, newest first.
    ListRuns {
        #[serde(default)]
        filter: RunFilter,
        offset: u32,
        limit: u32,
    },
    /// `Events`.
    ShowRun {
        run: RunId,
    },
    DeleteRun {
        run: RunId,
    },
    /// `Image`.
    Screenshot {
        run: RunId,
        name: String,
    },
    /// Writes what a run extracted to the downloads folder. `Saved`.
    SaveData {
        run: RunId,
        format: DataFormat,
    },
    /// What a run extracted, as the content of a file. `Text`.
    ExportData {
        run: RunId,
        format: DataFormat,
    },
    /// `Settings`.
    GetSettings,
    /// `Settings`.
    SaveSettings {
        settings: Box<Settings>,
    },
    /// `Settings`. `SaveSettings` leaves the standing allowances as they are stored.
    RevokeAllowance {
        allowance: Allowance,
    },
    /// With no key, forgets the stored one. `Settings`.
    SetKey {
        provider: Provider,
        key: Option<Key>,
    },
    /// Makes one small call. With no key, uses the stored one. `Text`.
    TestModel {
        model: ModelChoice,
        key: Option<Key>,
    },
    /// `Models`.
    ListModels {
        provider: Provider,
        base_url: Option<String>,
        key: Option<Key>,
    },
    /// `Checks`.
    Doctor,
    #[serde(untagged)]
    Library(LibraryCommand),
    #[serde(untagged)]
    Editor(EditorCommand),
    #[serde(untagged)]
    Learning(LearningCommand),
    #[serde(untagged)]
    Prediction(PredictionCommand),
    #[serde(untagged)]
    Batch(BatchCommand),
    #[serde(untagged)]
    Secret(SecretCommand),
    #[serde(untagged)]
    Tab(TabCommand),
    #[serde(untagged)]
    Browsing(BrowsingCommand),
    #[serde(untagged)]
    History(HistoryCommand),
    #[serde(untagged)]
    Config(ConfigCommand),
    #[serde(untagged)]
    Metrics(MetricsCommand),
    #[serde(untagged)]
    Steering(SteeringCommand),
    #[serde(untagged)]
    Dataset(DatasetCommand),
    #[serde(untagged)]
    Schedule(ScheduleCommand),
    #[serde(untagged)]
    Session(SessionCommand),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum Reply {
    Done,
    Started {
        run: RunId,
    },
    /// `notice` tells of a damaged history that was set aside at this start.
    Welcome {
        practice_url: String,
        samples: Vec<SampleGoal>,
        notice: Option<String>,
    },
    Text {
        text: String,
    },
    /// `total` counts all that fit, on every page.
    Runs {
        runs: Vec<RunSummary>,
        total: u32,
    },
    Events {
        events: Vec<Event>,
    },
    Image {
        jpeg_base64: String,
    },
    Saved {
        path: PathBuf,
    },
    /// `keys` lists the providers that have one, and `key_place` says in words where keys are kept.
    Settings {
        settings: Box<Settings>,
        keys: Vec<Provider>,
        key_place: String,
    },
    Models {
        names: Vec<String>,
    },
    Checks {
        checks: Vec<Check>,
    },
    #[serde(untagged)]
    Library(LibraryReply),
    #[serde(untagged)]
    Editor(EditorReply),
    #[serde(untagged)]
    Learning(LearningReply),
    #[serde(untagged)]
    Prediction(PredictionReply),
    #[serde(untagged)]
    Batch(BatchReply),
    #[serde(untagged)]
    Secret(SecretReply),
    #[serde(untagged)]
    Tab(TabReply),
    #[serde(untagged)]
    Browsing(BrowsingReply),
    #[serde(untagged)]
    History(HistoryReply),
    #[serde(untagged)]
    Config(ConfigReply),
    #[serde(untagged)]
    Metrics(MetricsReply),
    #[serde(untagged)]
    Steering(SteeringReply),
    #[serde(untagged)]
    Dataset(DatasetReply),
    #[serde(untagged)]
    Schedule(ScheduleReply),
    #[serde(untagged)]
    Session(SessionReply),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct RunRequest {
    pub goal: String,
    pub url: Option<String>,
    /// Runs in the live tab. Otherwise the run has a tab of its own, which closes with it.
    pub live: bool,
    /// The run before this one in the same conversation, for goals like "now the same for Bob".
    pub follows: Option<RunId>,
    pub approve: ApprovalPolicy,
    /// Someone is there to answer questions.
    pub attended: bool,
    /// These six override the settings.
    pub model: Option<ModelChoice>,
    pub base_url: Option<String>,
    pub strategist: Option<ModelChoice>,
    pub reviewer: Option<ModelChoice>,
    pub identifier: Option<ModelChoice>,
    pub identify: Option<bool>,
    /// The only files that the run may upload.
    pub files: Vec<PathBuf>,
    /// A JSON schema for the answer.
    pub schema: Option<Value>,
    pub max_steps: Option<u32>,
    pub max_cost_usd: Option<f64>,
    pub timeout_seconds: Option<u64>,
    pub dry_run: bool,
    pub no_learn: bool,
    /// A running browser's CDP endpoint.
    pub connect: Option<String>,
    /// Runs a saved workflow. The goal is then only its title in the history, and may be empty.
    pub workflow: Option<WorkflowCall>,
    /// Stands in for the saved text of `workflow`.
    pub trial: Option<Trial>,
    /// Follows predictions alone, for at most this many steps.
    pub predict: Option<u32>,
    /// If the run succeeds, it is saved as the workflow of this name.
    pub save_as: Option<String>,
    /// `HOST[:PORT]`. Given any, every other site is closed to the run.
    pub allow_sites: Vec<String>,
    /// A browser profile with sign-ins of its own.
    pub profile: Option<String>,
    pub download_dir: Option<PathBuf>,
    /// A phone or tablet to emulate, by name.
    pub device: Option<String>,
    /// Runs in this session's tab, which stays open for the session's next run.
    pub session: Option<SessionId>,
    /// The goal must be plain steps, and no model is called, whatever the settings name.
    pub plain: Option<bool>,
    /// Runs in a browser context of its own that starts from the user's sign-ins, as runs side by side must.
    pub apart: Option<bool>,
    /// With `connect` and `apart`: the sites (`HOST[:PORT]`) whose sign-ins in Tiller are sent to that browser.
    pub send_sign_ins: Option<Vec<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct WorkflowCall {
    pub name: String,
    /// With none, the current one.
    pub revision: Option<u32>,
    /// A parameter that is left out has its default.
    pub values: BTreeMap<String, String>,
}

/// A model key or a secret on its way to the keychain. It never prints.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Key(pub String);

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(…)")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DataFormat {
    Csv,
    Json,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SampleGoal {
    pub title: String,
    pub goal: String,
    /// Where it starts.
    pub url: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct RunSummary {
    pub run: RunId,
    pub goal: String,
    pub url: Option<String>,
    /// Where most of its steps were, once it has ended.
    pub site: Option<String>,
    pub started_ms: u64,
    /// `None` while it runs.
    pub result: Option<RunResult>,
}

/// One finding of `doctor`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Check {
    pub name: String,
    pub ok: bool,
    pub detail: String,
}
