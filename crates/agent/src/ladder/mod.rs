//! The ladder: each question goes to the cheapest method first, and climbs only when that one fails or is unsure.
//!
//! [`climb`] knows the order, the threshold and how to record a try. Each question knows what each method means to it.

mod candidates;
mod condition;
mod data;
mod element;
mod next;
mod recorded;
mod repair;
mod state;

use std::time::Instant;

pub use condition::{Ruling, holds, is_worth_awaiting};
pub use data::{Rows, what_data};
pub use element::{Found, foregone_element, twin_context, which_element};
pub use next::{Progress, what_next};
pub use repair::another_way;
use serde::{Deserialize, de::DeserializeOwned};
pub use state::is_done;
use tiller_protocol::{Attempt, AttemptResult, EventBody, Method, Question};
use tiller_rules::reply;

use crate::run::{Fault, Run, ms_since};

trait Inquiry {
    const QUESTION: Question;
    type Answer;

    /// A fault ends the climb.
    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Self::Answer>, Fault>;
}

/// What one method made of one question.
enum Try<A> {
    /// It does not apply here. Nothing is recorded.
    Skipped,
    Failed(String),
    /// With no confidence, the method has no measure of its own, and is taken at its word.
    Answer {
        answer: A,
        confidence: Option<f64>,
        note: String,
    },
}

impl<A> Try<A> {
    fn sure(answer: A, note: impl Into<String>) -> Self {
        Self::Answer { answer, confidence: None, note: note.into() }
    }

    fn scored(answer: A, confidence: f64, note: impl Into<String>) -> Self {
        Self::Answer { answer, confidence: Some(confidence), note: note.into() }
    }
}

/// The first answer that is sure enough, and the method that gave it.
async fn climb<I: Inquiry>(inquiry: &mut I, run: &mut Run) -> Result<Option<(I::Answer, Method)>, Fault> {
    let order = run.ladder.order.clone();
    try_methods(inquiry, run, order).await
}

async fn try_methods<I: Inquiry>(
    inquiry: &mut I,
    run: &mut Run,
    order: Vec<Method>,
) -> Result<Option<(I::Answer, Method)>, Fault> {
    for method in order {
        let (started, spent_before) = (Instant::now(), run.journal.spend());
        let (result, confidence, note, end) = match Box::pin(inquiry.attempt(method, run)).await {
            Ok(Try::Skipped) => continue,
            Ok(Try::Failed(note)) => (AttemptResult::Failed, None, note, None),
            Ok(Try::Answer { confidence: Some(low), note, .. }) if low < run.ladder.threshold => {
                (AttemptResult::Unsure, Some(low), note, None)
            }
            Ok(Try::Answer { answer, confidence, note }) => {
                (AttemptResult::Answered, confidence, note, Some(Ok(answer)))
            }
            Err(fault) => (AttemptResult::Failed, None, fault.to_string(), Some(Err(fault))),
        };
        let spent = run.journal.spend().since(spent_before);
        run.journal.emit(EventBody::Attempt(Attempt {
            question: I::QUESTION,
            method,
            result,
            confidence,
            note,
            duration_ms: ms_since(started),
            cost_usd: spent.cost_usd(),
            input_tokens: spent.input_tokens,
            output_tokens: spent.output_tokens,
        }))?;
        if let Some(end) = end {
            return Ok(Some((end?, method)));
        }
    }
    Ok(None)
}

/// A model's reply as a type, or the complaint to send back.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    reply::read_json(text).map_err(|error| error.to_string())
}

/// A model's confidence, from 0 to 1.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Confidence(pub f64);

impl TryFrom<f64> for Confidence {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=1.0).contains(&number).then_some(Self(number)).ok_or("confidence must be between 0 and 1")
    }
}
