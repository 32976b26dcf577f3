//! Predicted next actions.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum PredictionCommand {
    /// `Suggestions` for the live tab's page, likeliest first. A run whose goal is one's `step` takes it.
    Suggest,
    /// `PredictionFigures`.
    ShowPredictionFigures,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum PredictionReply {
    Suggestions { suggestions: Vec<Suggestion> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Suggestion {
    /// A plain step.
    pub step: String,
    pub probability: f64,
}
