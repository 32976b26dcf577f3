//! Predicted next actions.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Mark;

/// Each names its reply; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum PredictionCommand {
    /// `Suggestions` for the live tab's page, likeliest first: those at the threshold or above whose element is there.
    /// A run in the live tab whose goal is one's `step` takes it. There are none while a run uses the tab.
    Suggest,
    /// `PredictionFigures`.
    ShowPredictionFigures,
    /// Forgets all the counts, and the figures. The history stays.
    ForgetPredictions,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum PredictionReply {
    Suggestions { suggestions: Vec<Suggestion> },
    PredictionFigures { figures: PredictionFigures },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Suggestion {
    /// A plain step.
    pub step: String,
    pub probability: f64,
    pub element: Option<Mark>,
}

/// A share or a mean of nothing is `None`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct PredictionFigures {
    /// How many actions have been counted.
    pub transitions: u64,
    /// Verified actions, chosen in another way, for which there was a prediction.
    pub predictions: u64,
    /// The share of those that were the likeliest one, and that were among the three likeliest.
    pub accuracy: Option<f64>,
    pub top_three_accuracy: Option<f64>,
    /// The likeliest one's mean probability.
    pub mean_confidence: Option<f64>,
    /// Predictions that were carried out, and the share of them that was verified.
    pub executed: u64,
    pub execution_success: Option<f64>,
    /// Predictions that were passed over as risky.
    pub unsafe_filtered: u64,
    pub mean_decision_ms: Option<f64>,
}
