//! Predicting the next action.

use tiller_protocol::{PredictionCommand, Reply};
use tiller_rules::reply::Move;

use crate::{
    Engine, EngineError,
    run::{Fault, Run, Taken},
};

impl Engine {
    pub(crate) async fn prediction(&self, _command: PredictionCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Done)
    }
}

/// The engine's memory of what was last done in the live tab.
#[derive(Default)]
pub struct Habits {}

/// What a run has done, for predicting from.
#[derive(Default)]
pub struct Foresight {}

pub struct Predicted {
    pub next: Move,
    pub probability: f64,
    pub reasoning: String,
}

impl Run {
    /// Called for every step, whatever its verdict.
    pub fn note_for_prediction(&mut self, _taken: &Taken<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// The memory rung's answer to "what next?", in a run that has a planner.
    pub fn predicted_move(&mut self) -> Result<Option<Predicted>, Fault> {
        Ok(None)
    }

    /// The whole course of `tiller predict`, once the start page is open.
    pub async fn follow_predictions(&mut self, _steps: u32) -> Result<(), Fault> {
        Ok(())
    }
}
