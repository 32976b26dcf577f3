//! Figures about past runs.
//!
//! They cover the runs that have ended, but for dry runs, steps tried in the editor and a batch's own summary. Times
//! leave out waiting for the user. A figure of nothing, or one whose price is unknown, is `None` and never zero.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Method, RunId};

/// Each names its reply. `days` is 1 for the last 24 hours, more for that many days up to today, and none for all time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum MetricsCommand {
    /// `Metrics`.
    ShowMetrics { days: Option<u32> },
    /// `Transitions`: the `k` most frequent.
    TopTransitions { days: Option<u32>, k: u32 },
    /// `Comparison`, in the same order.
    CompareVariants { days: Option<u32>, variants: Vec<Variant> },
    /// `Runs`: those of them that are still there, in the same order.
    SummarizeRuns { runs: Vec<RunId> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum MetricsReply {
    Metrics { metrics: Box<Metrics> },
    Transitions { transitions: Vec<TransitionCount> },
    Comparison { sides: Vec<VariantFigures> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Metrics {
    /// Where the period begins. `None` for all time.
    pub since_ms: Option<u64>,
    /// How many runs are older than that.
    pub earlier_runs: u32,
    #[serde(flatten)]
    pub totals: RunFigures,
    pub grain: Grain,
    /// Oldest first, with the empty ones.
    pub timeline: Vec<Interval>,
    /// `None` while it is switched off.
    pub cost_alert: Option<CostAlert>,
    pub savings: Savings,
    pub step_time: Option<StepTime>,
    /// Of steps, the most first.
    pub by_action: Vec<NamedRate>,
    pub by_site: Vec<NamedRate>,
    pub predictions: PredictionRates,
    pub transitions: Vec<TransitionCount>,
    pub failures: Failures,
    /// What there is to compare: each revision, each ladder, and each ladder within a workflow.
    pub variants: Vec<VariantCount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct RunFigures {
    pub runs: u32,
    /// A run that was stopped neither succeeded nor failed.
    pub success: Rate,
    pub cost: Costs,
    /// Of the runs that succeeded, since failing early is not being quick.
    pub median_ms: Option<u64>,
    pub steps: u32,
    /// Each step is under the dearest method that it needed. Cheapest first, and only those that were used.
    pub methods: Vec<MethodShare>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Rate {
    pub succeeded: u32,
    pub of: u32,
    pub share: Option<f64>,
}

impl Rate {
    pub fn new(succeeded: u32, of: u32) -> Self {
        Self { succeeded, of, share: (of > 0).then(|| f64::from(succeeded) / f64::from(of)) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct NamedRate {
    pub name: String,
    #[serde(flatten)]
    pub rate: Rate,
}

/// The sums are of the `priced` runs alone.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Costs {
    pub priced: u32,
    pub unpriced: u32,
    pub total_usd: Option<f64>,
    pub mean_usd: Option<f64>,
    pub highest_usd: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct MethodShare {
    pub method: Method,
    pub steps: u32,
    pub share: f64,
}

/// How long each interval of a timeline is, on the user's clock and calendar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grain {
    Hour,
    Day,
    Week,
    Month,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Interval {
    pub start_ms: u64,
    #[serde(flatten)]
    pub figures: RunFigures,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct CostAlert {
    pub above_usd: f64,
    /// Dearest first.
    pub runs: Vec<RunId>,
}

/// A replay that succeeds saves what the run that taught it took, less what it took itself. Any other only spends.
/// So the sums can be below zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Savings {
    pub replays: u32,
    /// Those whose teaching run is in the history. `ms` is of these.
    pub measured: u32,
    /// Those of them for which both prices are known. `usd` is of these.
    pub priced: u32,
    pub usd: Option<f64>,
    pub ms: Option<i64>,
}

/// By nearest rank, so each is a time that a step really took.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct StepTime {
    pub p50_ms: u64,
    pub p95_ms: u64,
    pub p99_ms: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct PredictionRates {
    /// How often the action that came next was the likeliest one, and among the three likeliest.
    pub first: Rate,
    pub top_three: Rate,
    /// How many of the predictions that were carried out were verified.
    pub executed: Rate,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct TransitionCount {
    pub site: String,
    pub from: String,
    pub to: String,
    pub count: u32,
    /// Of all the actions that followed `from` on the site.
    pub share: f64,
}

/// The runs that neither succeeded nor were stopped. In each list the largest group is first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Failures {
    /// By `reason_code`.
    pub by_cause: Vec<FailureGroup>,
    /// By the site of the last step. A run that reached none is left out.
    pub by_site: Vec<FailureGroup>,
    pub by_step: Vec<FailureGroup>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct FailureGroup {
    pub name: String,
    /// Newest first.
    pub runs: Vec<RunId>,
    /// That of the newest.
    pub reason: Option<String>,
}

/// The runs that fit all that is given.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Variant {
    pub workflow: Option<String>,
    pub revision: Option<u32>,
    /// The order that was in force when the run began.
    pub ladder: Option<Vec<Method>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct VariantCount {
    pub variant: Variant,
    pub runs: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct VariantFigures {
    pub variant: Variant,
    #[serde(flatten)]
    pub figures: RunFigures,
}
