//! Asking a model: within the budget, streamed, and again if its reply cannot be read.

use std::{collections::VecDeque, time::Duration};

use tiller_models::{Client, Completion, Message, ModelError, Progress, Prompt};
use tiller_protocol::{EventBody, Method};
use tiller_rules::reply;
use tokio::time::Instant;

use super::{Fault, Journal, Run};
use crate::{EngineError, prompts};

/// Stands in for an unknown price: what a dollar buys of a middling model.
const TOKENS_A_DOLLAR: f64 = 400_000.0;
const TRIES: u32 = 3;
const MINUTE: Duration = Duration::from_secs(60);
/// Reasoning is shown in pieces no closer together than this.
const DELTA_GAP: Duration = Duration::from_millis(80);

impl Run {
    /// The inner `Err` says why this model has no answer: its replies were unreadable, or it takes no images.
    pub async fn consult<T>(
        &mut self,
        client: &Client,
        mut prompt: Prompt,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Result<T, String>, Fault> {
        if let Err(refusal) = self.admit_model(client) {
            // Only a run that its planner leads is at its end. Any other question can go to the next method.
            let is_planner = self.models.planner.as_deref().is_some_and(|planner| std::ptr::eq(planner, client));
            let leads = is_planner && !matches!(self.agenda.method, Method::Dom | Method::Memory);
            return if leads { Err(refusal.into()) } else { Ok(Err(refusal.to_string())) };
        }
        self.veil_prompt(&mut prompt);
        let (asked, mut complaint) = (prompt.messages.len(), String::new());
        for _ in 0..TRIES {
            let Completion { text, truncated, .. } = match self.call(client, &prompt).await {
                Err(Fault::Engine(EngineError::Model(refusal @ ModelError::NoImages { .. }))) => {
                    return Ok(Err(refusal.to_string()));
                }
                completion => completion?,
            };
            complaint = match read(&text) {
                Ok(answer) => return Ok(Ok(answer)),
                Err(_) if truncated => "The reply was too long, and was cut off.".to_owned(),
                Err(complaint) => complaint,
            };
            self.journal.notice(format!("The model's reply could not be used. {complaint}"))?;
            prompt.messages.truncate(asked);
            let shown = if text.trim().is_empty() { "(nothing)".to_owned() } else { format!("{text:.2000}") };
            prompt.messages.extend([Message::assistant(shown), prompts::again(&complaint)]);
        }
        Ok(Err(complaint))
    }

    async fn call(&mut self, client: &Client, prompt: &Prompt) -> Result<Completion, Fault> {
        let most_cost = client.most_cost(prompt);
        self.afford(prompt, most_cost)?;
        self.journal.charge(|spend| spend.call(most_cost.is_some()));
        self.outdated = true;

        // Reasoning may name a password before Tiller knows it for one, so near a password field it waits to be masked.
        let discreet = self.page.nodes.iter().any(|node| node.is_password());
        let mut narrator = Narrator::new(&self.journal, discreet || self.journal.mask().spans_words());
        let seconds = u64::from(self.ladder.model_seconds);
        let mut hear = |progress: Progress<'_>| narrator.hear(progress);
        let call = tokio::time::timeout(Duration::from_secs(seconds), client.complete(prompt, &mut hear)).await;
        let reply = if let Ok(Ok(completion)) = &call { Some(completion.text.clone()) } else { None };
        // What was paid for is counted even if its record cannot be stored.
        let kept = self.journal.exchange(client, prompt, reply);
        let completion = call.map_err(|_| EngineError::ModelSilent(seconds))??;
        narrator.speak(true);
        self.journal.charge(|spend| spend.pay(&completion));
        kept?;
        Ok(completion)
    }

    /// Stops before a call that could overspend, not after one that has.
    fn afford(&self, prompt: &Prompt, most_cost: Option<f64>) -> Result<(), Fault> {
        let (spend, limit) =
            (self.journal.spend(), self.request.max_cost_usd.unwrap_or(self.settings.budgets.max_cost_usd));
        let most_tokens = prompt.estimated_tokens() + u64::from(prompt.max_output_tokens);
        let spent = spend.usd + spend.unpriced_tokens as f64 / TOKENS_A_DOLLAR;
        match most_cost {
            Some(cost) if cost > 0.0 && spent + cost > limit => Err(Fault::MaxCost(limit)),
            None if spent + most_tokens as f64 / TOKENS_A_DOLLAR > limit => {
                Err(Fault::MaxTokens((limit * TOKENS_A_DOLLAR).round() as u64))
            }
            _ => Ok(()),
        }
    }

    /// Waits for its turn to climb to the identifier, vision or the strategist.
    pub async fn pace_climb(&mut self) -> Result<(), Fault> {
        let wait = self.pace.book(Instant::now());
        if !wait.is_zero() {
            let (limit, seconds) = (self.pace.a_minute, wait.as_secs_f64().ceil());
            self.journal.notice(format!("Waiting {seconds} s, since paid methods are limited to {limit} a minute."))?;
            self.outdated = true;
            tokio::time::sleep(wait).await;
        }
        Ok(())
    }
}

pub(super) struct Pace {
    a_minute: usize,
    climbs: VecDeque<Instant>,
}

impl Pace {
    pub fn new(a_minute: u32) -> Self {
        Self { a_minute: a_minute as usize, climbs: VecDeque::new() }
    }

    /// Takes the next free turn, and gives the wait until it.
    fn book(&mut self, now: Instant) -> Duration {
        let oldest = if self.climbs.len() >= self.a_minute { self.climbs.pop_front() } else { None };
        let turn = oldest.map_or(now, |oldest| now.max(oldest + MINUTE));
        self.climbs.push_back(turn);
        turn - now
    }
}

/// Turns a reply that is being written into `reasoning_delta` events.
struct Narrator<'a> {
    journal: &'a Journal,
    discreet: bool,
    reply: String,
    /// How many bytes of the reply's reasoning have been taken from it.
    told: usize,
    untold: String,
    last: Option<Instant>,
}

impl<'a> Narrator<'a> {
    fn new(journal: &'a Journal, discreet: bool) -> Self {
        Self { journal, discreet, reply: String::new(), told: 0, untold: String::new(), last: None }
    }

    fn hear(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Text(text) => self.reply.push_str(text),
            Progress::Thinking(text) => self.untold.push_str(text),
            Progress::Retrying { why, wait } => {
                (self.reply, self.told) = (String::new(), 0);
                let when = if wait.is_zero() { String::new() } else { format!(" in {:.1} s", wait.as_secs_f64()) };
                return self.tell(EventBody::Notice { text: format!("{why} Trying again{when}.") });
            }
        }
        if !self.discreet && self.last.is_none_or(|last| last.elapsed() >= DELTA_GAP) {
            self.speak(false);
        }
    }

    /// Until the end, a word in Latin letters waits to be whole, so that a known password is never split past its mask.
    fn speak(&mut self, at_end: bool) {
        let reasoning = reply::partial_reasoning(&self.reply);
        self.untold.push_str(reasoning.get(self.told..).unwrap_or_default());
        self.told = self.told.max(reasoning.len());
        let whole = self.untold.trim_end_matches(|letter: char| !at_end && letter.is_ascii_graphic()).len();
        let text: String = self.untold.drain(..whole).collect();
        if !text.is_empty() && !self.discreet {
            self.last = Some(Instant::now());
            self.tell(EventBody::ReasoningDelta { text });
        }
    }

    /// If storing fails here it fails for the next event too, which ends the run.
    fn tell(&self, body: EventBody) {
        if let Err(error) = self.journal.emit(body) {
            tracing::error!(%error, "an event could not be stored");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn climbs_beyond_the_limit_wait_for_the_oldest_to_be_a_minute_old() {
        let (mut pace, start) = (Pace::new(2), Instant::now());
        let waits = [0, 10, 20, 61, 200].map(|second| pace.book(start + Duration::from_secs(second)).as_secs());
        assert_eq!(waits, [0, 0, 40, 9, 0]);
    }
}
