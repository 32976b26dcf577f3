//! Every way in which a step or a run can fall short.

use tiller_browser::{ActError, BrowserError};
use tiller_models::ModelError;
use tiller_protocol::{Status, Verdict, in_seconds};
use tiller_rules::{
    data::{Mismatch, SchemaError},
    gate::Refusal,
    steps::NotPlain,
};
use tiller_store::StoreError;

use crate::{EngineError, privacy::PrivacyError};

/// Each reads as the run's `reason`: what happened, and what to try.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    // Before the first step.
    #[error("The goal is empty, so say what to do, such as: click \"Sign in\".")]
    EmptyGoal,
    #[error("{}, and no model is set; reword it, or add a model in Settings or with --model.", .0.to_string().trim_end_matches('.'))]
    NotPlain(NotPlain),
    #[error(transparent)]
    Schema(#[from] SchemaError),
    /// A request that cannot be met as it is, or a limit that it has met. `why` says what to try.
    #[error("{why}")]
    Unfit { code: &'static str, why: String },
    #[error("The start page did not open: {0}")]
    StartPage(String),

    // One step's.
    #[error(transparent)]
    Act(#[from] ActError),
    #[error("The step '{step}' could not be done. {error}")]
    Blocked { step: String, error: ActError },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Nothing on the page fits {target}{nearest}, so nothing was touched; check the wording against the page.")]
    Missing { target: String, nearest: String },
    #[error("The recorded element for {target} was not found{nearest}, so nothing was touched. {why}")]
    Lost { target: String, nearest: String, why: String },
    #[error("The step '{step}' did not have its learned effect. {lack}")]
    EffectMissing { step: String, lack: String },
    #[error(
        "Several elements fit {target} equally ({which}), so none was touched; say which, by its row or its place."
    )]
    Ambiguous { target: String, which: String },
    #[error(transparent)]
    Privacy(#[from] PrivacyError),
    #[error("{0} no longer names the element that it did, so nothing was touched; look at the page again.")]
    StaleRef(String),
    #[error("The browser's dialog \"{0}\" is open, so accept or dismiss the dialog first.")]
    DialogOpen(String),
    #[error("The step '{0}' had no effect: it sent no request and changed nothing.")]
    NoEffect(String),
    #[error("The step '{step}' failed: {summary}")]
    StepFailed { step: String, summary: String },
    #[error("The page did not show \"{text}\" within {}{errors}.", in_seconds(*.seconds))]
    TextMissing { text: String, seconds: u64, errors: String },
    #[error("The page still shows \"{text}\" after {}.", in_seconds(*.seconds))]
    TextStays { text: String, seconds: u64 },
    #[error("\"{0}\" is nowhere on this page, even after scrolling to its end.")]
    NotFound(String),
    #[error("The data could not be read from the page: {0}")]
    NoData(String),
    #[error("The page does not confirm that the goal is met: {0}")]
    NotDoneYet(String),
    #[error("You rejected '{step}': {reason}")]
    Redirected { step: String, reason: String },
    #[error("Not done, because you stepped in first.")]
    Superseded,

    // Not known either way.
    #[error("The outcome of '{step}' is not known, so check the site before trying again: {summary}")]
    OutcomeUnknown { step: String, summary: String },
    #[error("The model says \"{claim}\", but the page does not confirm it. {doubt}")]
    NoEvidence { claim: String, doubt: String },
    #[error("Some extracted values are not on the page, so check them before use: {0}.")]
    Ungrounded(String),
    #[error("The data may be incomplete, since {0}.")]
    Incomplete(String),
    #[error("The download of {0} failed, so check the connection and the free space on the disk, and try it again.")]
    Download(String),
    #[error("This was a dry run, so nothing was done.")]
    DryRun,

    // For the user.
    #[error(
        "The step '{step}' needs approval and was not done. {why} To allow it, run with --approve ask or --approve all."
    )]
    Denied { step: String, why: String },
    #[error("The step '{step}' needs approval, which a prediction never gets. {why} To do it, use tiller run.")]
    OnlyPredicted { step: String, why: String },
    #[error("You rejected '{0}', so it was not done.")]
    Rejected(String),
    #[error(
        "Nobody approved '{0}' in time, so it was not done. Run the workflow yourself, or give its schedule a longer wait or an allowance."
    )]
    Lapsed(String),
    #[error("Tiller has a question, and nobody answered it: {0}")]
    Unanswered(String),
    #[error("The site wants you to {0}; do that in Tiller's window, then run the goal again.")]
    HandOver(&'static str),

    #[error(
        "The workflow {workflow} could not sign in, so check its secrets, or sign in yourself in Tiller's window. {why}"
    )]
    SignInFailed { workflow: String, why: String },

    // The whole run's.
    #[error("The model gave up: {0}")]
    GaveUp(String),
    #[error("The model gave no usable reply, so try a stronger one: {0}")]
    BadReplies(String),
    #[error("The reviewer failed, so the step was not done. {0}")]
    Unreviewed(EngineError),
    #[error("The run was going in circles, so reword the goal or set a strategist: {0}")]
    Circles(String),
    #[error("No method in the setting ladder.order can decide the next step, so put dom and model back in it.")]
    NoMethod,
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error("The run reached its limit of {0} steps before it was done; raise it in Settings, or with --max-steps.")]
    MaxSteps(u32),
    #[error("The next model call could take the run past its limit of ${0}; raise it in Settings, or with --max-cost.")]
    MaxCost(f64),
    #[error(
        "The model's price is unknown, and its next call could take the run past {0} tokens; raise --max-cost or add the price to prices.json."
    )]
    MaxTokens(u64),
    #[error("The run reached its limit of {}; raise it in Settings, or with --timeout.", in_seconds(*.0))]
    Timeout(u64),
    /// How a batch ended.
    #[error("{why}")]
    Batch { status: Status, code: &'static str, why: String },
    #[error("You stopped the run.")]
    Stopped,
    #[error("The run could not be recorded, so it went no further: {0}")]
    Unrecorded(#[from] StoreError),
    #[error("Tiller met a bug of its own, so please report it with the log from its data folder.")]
    Bug,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Fault {
    /// The run's `status` and `reason_code`, if this ends it.
    pub fn class(&self) -> (Status, &'static str) {
        use Status::{Failed, NeedsUser, Stopped, Unverified};
        match self {
            Self::EmptyGoal => (Failed, "empty_goal"),
            Self::NotPlain(_) => (Failed, "no_model"),
            Self::Schema(_) => (Failed, "bad_schema"),
            Self::Unfit { code, .. } => (Failed, code),
            Self::StartPage(_) => (Failed, "load_failed"),
            Self::Act(error) | Self::Blocked { error, .. } => (Failed, error.code()),
            Self::Refused(refusal @ Refusal::Rejected { .. }) => (NeedsUser, refusal.code()),
            Self::Refused(refusal) => (Failed, refusal.code()),
            Self::Missing { .. } | Self::Lost { .. } => (Failed, "target_missing"),
            Self::EffectMissing { .. } => (Failed, "effect_missing"),
            Self::SignInFailed { .. } => (NeedsUser, "sign_in_failed"),
            Self::Ambiguous { .. } => (NeedsUser, "target_ambiguous"),
            Self::Privacy(error) => (Failed, error.code()),
            Self::StaleRef(_) => (Failed, "stale_ref"),
            Self::DialogOpen(_) => (Failed, "dialog_open"),
            Self::NoEffect(_) => (Failed, "no_effect"),
            Self::StepFailed { .. } => (Failed, "step_failed"),
            Self::TextMissing { .. } | Self::NotFound(_) => (Failed, "text_missing"),
            Self::TextStays { .. } => (Failed, "text_stays"),
            Self::NoData(_) => (Failed, "no_data"),
            Self::Mismatch(_) => (Failed, "schema_mismatch"),
            Self::OutcomeUnknown { .. } => (Unverified, "outcome_unknown"),
            Self::NotDoneYet(_) | Self::NoEvidence { .. } => (Unverified, "no_evidence"),
            Self::Ungrounded(_) => (Unverified, "not_on_page"),
            Self::Incomplete(_) => (Unverified, "incomplete_data"),
            Self::Download(_) => (Failed, "download_failed"),
            Self::DryRun => (Unverified, "dry_run"),
            Self::Denied { .. } | Self::OnlyPredicted { .. } | Self::Rejected(_) | Self::Redirected { .. } => {
                (NeedsUser, "approval_denied")
            }
            Self::Lapsed(_) => (NeedsUser, "approval_expired"),
            Self::Unanswered(_) => (NeedsUser, "unanswered"),
            Self::HandOver(_) => (NeedsUser, "hand_over"),
            Self::GaveUp(_) => (Failed, "gave_up"),
            Self::BadReplies(_) => (Failed, "bad_replies"),
            Self::Circles(_) => (Failed, "loop"),
            Self::NoMethod => (Failed, "bad_setting"),
            Self::MaxSteps(_) => (Failed, "max_steps"),
            Self::MaxCost(_) | Self::MaxTokens(_) => (Failed, "max_cost"),
            Self::Timeout(_) => (Failed, "timeout"),
            Self::Stopped | Self::Superseded => (Stopped, "stopped"),
            Self::Unrecorded(error) => (Failed, error.code()),
            Self::Batch { status, code, .. } => (*status, code),
            Self::Bug => (Failed, "internal"),
            Self::Engine(error) | Self::Unreviewed(error) => (Failed, error.code()),
        }
    }

    /// Whether it is only this step's: a planner can be told of it, and try another way.
    pub fn is_setback(&self) -> bool {
        if let Self::Privacy(error) = self {
            return error.is_setback();
        }
        matches!(
            self,
            Self::Blocked { .. }
                | Self::Refused(_)
                | Self::Missing { .. }
                | Self::Lost { .. }
                | Self::EffectMissing { .. }
                | Self::Ambiguous { .. }
                | Self::StaleRef(_)
                | Self::DialogOpen(_)
                | Self::NoEffect(_)
                | Self::StepFailed { .. }
                | Self::TextMissing { .. }
                | Self::TextStays { .. }
                | Self::NotFound(_)
                | Self::NoData(_)
                | Self::NotDoneYet(_)
        )
    }

    /// The verdict of the step that it cut short.
    pub fn verdict(&self) -> Verdict {
        match (self, self.class().0) {
            (Self::DryRun, _) | (_, Status::NeedsUser | Status::Stopped) => Verdict::Skipped,
            (_, Status::Unverified) => Verdict::Unverified,
            _ => Verdict::Failed,
        }
    }

    /// The browser's refusals speak of "it", so they are given the step that they are about.
    pub fn in_step(self, step: String) -> Self {
        match self {
            Self::Act(error) if !matches!(error, ActError::Browser(_) | ActError::Interrupted(_)) => {
                Self::Blocked { step, error }
            }
            other => other,
        }
    }

    /// A model's failure does not say which model it was, and would pass for the planner's.
    pub fn in_review(self) -> Self {
        match self {
            Self::Engine(error @ (EngineError::Model(_) | EngineError::ModelSilent(_))) => Self::Unreviewed(error),
            other => other,
        }
    }
}

impl From<BrowserError> for Fault {
    fn from(error: BrowserError) -> Self {
        Self::Act(error.into())
    }
}

impl From<ModelError> for Fault {
    fn from(error: ModelError) -> Self {
        Self::Engine(error.into())
    }
}
