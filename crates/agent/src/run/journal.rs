//! A run's record. Every event passes here: masked, stored, then shown.
//!
//! It outlives the run's future, so it also keeps what the last event needs when that future is dropped.

mod card;
mod details;
mod hiding;
mod late;
mod layouts;
mod sending;

use std::{collections::HashSet, sync::Arc, time::Instant};

pub use hiding::Hidden;
use parking_lot::Mutex;
use secrecy::ExposeSecret;
use tiller_protocol::{
    Event, EventBody, Mark, Method, ModelChoice, RunId, RunRequest, RunResult, Status, TabId, Verdict,
};
use tiller_rules::{passwords, privacy::Mask, verify::Verification};
use tiller_store::{RunLock, Store, StoreError};

use self::layouts::Sketchbook;
use super::{Ending, Fault, goal::check_goal, masking, spend::Spend};
use crate::{EngineError, engine::Audience};

pub struct Journal {
    run: RunId,
    store: Arc<Store>,
    audience: Arc<Audience>,
    started: Instant,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    lock: Option<RunLock>,
    events: u32,
    /// How long it waited for its turn, which is no part of its duration.
    queued_ms: u64,
    steps: u32,
    step: Option<OpenStep>,
    spend: Spend,
    mask: Mask,
    /// Those that the run has been given to type, oldest first.
    passwords: Vec<String>,
    /// All that the user has written to the run, unmasked.
    said: Vec<String>,
    /// What a model has come up with to type. It may be in the mask, but it is no password of the user's.
    chosen: HashSet<String>,
    /// The latest question speaks of a password.
    asked_password: bool,
    /// Input that could submit something is on its way, and nothing has been read back yet.
    in_flight: bool,
    /// The same for any input at all, since even a field can save itself.
    exposed: bool,
    submitted: bool,
    /// The page has had input, or has tried to write.
    touched: bool,
    /// What the database says of whether something may have been sent.
    marked: bool,
    sketchbook: Sketchbook,
    late: late::Places,
}

/// A step between its observation and its verification.
struct OpenStep {
    started: Instant,
    spend_before: Spend,
    /// The action's name and its words, once there is a reasoning.
    intent: Option<(&'static str, String)>,
    acted: bool,
}

impl Journal {
    pub fn begin(
        store: Arc<Store>,
        audience: Arc<Audience>,
        request: &RunRequest,
        model: Option<&ModelChoice>,
        ladder: Option<Vec<Method>>,
        tab: Option<TabId>,
    ) -> Result<Arc<Self>, StoreError> {
        let run = RunId(format!("{:.12}", uuid::Uuid::new_v4().simple().to_string()));
        let goal =
            check_goal(&request.goal).map_or_else(|_| format!("{:.200}…", request.goal), |()| request.goal.clone());
        let mut passwords: Vec<String> = passwords::spotted(&goal).into_iter().map(|(_, password)| password).collect();
        passwords.dedup();
        let mut mask = Mask::of(&passwords);
        // Those in the keychain may keep the run waiting, so they are taken out a moment later.
        let secrets = store.secrets_at_hand().inspect_err(|error| tracing::warn!(%error)).unwrap_or_default();
        let is_given = |secret: &&str| goal.contains(secret) || request.url.iter().any(|url| url.contains(secret));
        mask.join(&Mask::of(secrets.iter().map(|secret| secret.expose_secret()).filter(is_given)).distinct());
        let (goal, url) = (mask.text(&goal), request.url.as_deref().map(|url| mask.text(url)));
        let learn = !request.no_learn && !request.dry_run;
        let lock =
            Some(store.begin_run(&run, &goal, url.as_deref(), now_ms(), learn).inspect_err(|error| store.note(error))?);
        let values = request.workflow.iter().flat_map(|call| call.values.values());
        let said = values.chain([&request.goal]).cloned().collect();
        let state = Mutex::new(State { lock, mask, passwords, said, ..State::default() });
        let journal = Self { run, store, audience, started: Instant::now(), state };
        journal.emit(EventBody::RunStarted {
            goal,
            url,
            model: model.map(ModelChoice::to_string),
            dry_run: request.dry_run,
            follows: request.follows.clone(),
            tab,
            ladder,
            trial: request.trial.is_some(),
        })?;
        Ok(Arc::new(journal))
    }

    pub fn run(&self) -> &RunId {
        &self.run
    }

    pub fn leave_queue(&self) {
        self.state.lock().queued_ms = ms_since(self.started);
    }

    /// Records an event in the step that is open, if one is.
    pub fn emit(&self, body: EventBody) -> Result<(), StoreError> {
        self.overhear(&body)?;
        let mut state = self.state.lock();
        if matches!(body, EventBody::Paused | EventBody::ApprovalRequested(_) | EventBody::QuestionAsked(_)) {
            self.mark_before_waiting(&mut state)?;
        }
        let step = state.step.is_some().then_some(state.steps);
        self.record(&mut state, step, body)
    }

    /// Records an event of a step that may be over.
    pub fn emit_in(&self, step: u32, body: EventBody) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if state.lock.is_none() {
            return self.record_late(&mut state, step, body);
        }
        self.record(&mut state, Some(step), body)
    }

    pub fn notice(&self, text: impl Into<String>) -> Result<(), StoreError> {
        self.emit(EventBody::Notice { text: text.into() })
    }

    /// Opens the next step, with its observation.
    pub fn begin_step(&self, observation: EventBody) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        state.steps += 1;
        state.step = Some(OpenStep { started: Instant::now(), spend_before: state.spend, intent: None, acted: false });
        drop(state);
        self.emit(observation)
    }

    pub fn reason(&self, text: &str, kind: &'static str, intent: String, method: Method) -> Result<(), StoreError> {
        if let Some(step) = &mut self.state.lock().step {
            step.intent = Some((kind, intent.clone()));
        }
        self.emit(EventBody::Reasoning { text: text.to_owned(), intent, method })
    }

    /// The step's one `action` event, with no description for the intent's own. A later call records nothing.
    pub fn act(
        &self,
        description: Option<String>,
        element: Option<Mark>,
        method: Option<Method>,
    ) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        let Some(OpenStep { intent: Some((kind, intent)), acted: acted @ false, .. }) = &mut state.step else {
            return Ok(());
        };
        *acted = true;
        *intent = description.unwrap_or_else(|| intent.clone());
        let body = EventBody::Action { action: (*kind).to_owned(), description: intent.clone(), element, method };
        drop(state);
        self.emit(body)
    }

    /// Closes the open step, giving first any phase that it did not reach.
    pub fn verify(&self, Verification { verdict, summary, changes }: Verification) -> Result<(), StoreError> {
        if self.doing().is_none() && self.in_step() {
            self.reason("No next step was chosen.", "none", "decide what to do next".into(), Method::Model)?;
        }
        self.act(None, None, None)?;
        let mut state = self.state.lock();
        let Some(step) = state.step.take() else { return Ok(()) };
        let (number, duration_ms) = (state.steps, ms_since(step.started));
        let cost_usd = state.spend.since(step.spend_before).cost_usd();
        tracing::info!(step = number, ?verdict, duration_ms, "step");
        self.record(
            &mut state,
            Some(number),
            EventBody::Verification { verdict, summary, changes, duration_ms, cost_usd },
        )
    }

    /// How many steps have begun, which is also the number of the latest.
    pub fn steps(&self) -> u32 {
        self.state.lock().steps
    }

    pub fn in_step(&self) -> bool {
        self.state.lock().step.is_some()
    }

    /// The open step in words.
    pub fn doing(&self) -> Option<String> {
        self.state.lock().step.as_ref()?.intent.as_ref().map(|(_, words)| words.clone())
    }

    pub fn spend(&self) -> Spend {
        self.state.lock().spend
    }

    pub fn charge(&self, change: impl FnOnce(&mut Spend)) {
        change(&mut self.state.lock().spend);
    }

    /// The last event. It is shown even if it cannot be stored, since front ends wait for it.
    pub fn finish(&self, Ending { fault, answer, outputs, downloads, workflow_step, alert_usd, .. }: Ending) {
        let in_flight = self.is_in_flight();
        let fault = fault.map(|fault| match fault {
            Fault::Stopped => fault,
            _ if in_flight => {
                Fault::OutcomeUnknown { step: self.doing().unwrap_or_default(), summary: fault.to_string() }
            }
            _ => fault,
        });
        if let Some(fault) = &fault {
            let verdict = if in_flight { Verdict::Unverified } else { fault.verdict() };
            if let Err(error) = self.verify(Verification { verdict, summary: fault.to_string(), changes: Vec::new() }) {
                tracing::error!(%error, "the last step could not be stored");
            }
        }

        let mut state = self.state.lock();
        self.store_layouts(&mut state);
        // Streamed reasoning may have spelt a password out in pieces since it became known.
        if !state.passwords.is_empty()
            && state.spend.calls > 0
            && let Err(error) = self.redact(&state)
        {
            tracing::error!(%error, "the stored events could not be masked");
        }
        let class = fault.as_ref().map(Fault::class);
        if let Some(Fault::Unrecorded(error) | Fault::Engine(EngineError::Store(error))) = &fault {
            self.store.note(error);
        }
        let result = RunResult {
            status: class.map_or(Status::Succeeded, |(status, _)| status),
            answer,
            reason: fault.as_ref().map(Fault::to_string),
            reason_code: class.map(|(_, code)| code.to_owned()),
            may_have_submitted: fault.is_some() && (in_flight || state.exposed || state.submitted),
            steps: state.steps,
            model_calls: state.spend.calls,
            cost_usd: state.spend.cost_usd(),
            duration_ms: ms_since(self.started).saturating_sub(state.queued_ms),
            input_tokens: state.spend.input_tokens,
            output_tokens: state.spend.output_tokens,
            downloads,
            outputs,
            workflow_step: workflow_step.filter(|_| fault.is_some()).map(Box::new),
            above_alert_usd: alert_usd.filter(|alert| state.spend.cost_usd().is_some_and(|usd| usd > *alert)),
        };
        tracing::info!(status = %result.status, code = result.reason_code, steps = result.steps, "run finished");
        state.keep_places();
        let event = self.event(&state, None, EventBody::RunFinished(result));
        if let Err(error) = self.store.append(&event) {
            tracing::error!(%error, "the run's end could not be stored");
            self.store.note(&error);
        }
        state.lock = None;
        self.audience.show(&event);
    }

    fn record(&self, state: &mut State, step: Option<u32>, body: EventBody) -> Result<(), StoreError> {
        // Nothing follows `run_finished`, not even a command that was already on its way.
        if state.lock.is_some() {
            let event = self.event(state, step, body);
            self.store.append(&event)?;
            state.events += 1;
            state.sketchbook.hear(step, &event.body);
            self.audience.show(&event);
        }
        Ok(())
    }

    fn event(&self, state: &State, step: Option<u32>, mut body: EventBody) -> Event {
        if let EventBody::ApprovalRequested(card) = &mut body {
            card::explain(card, state);
        }
        masking::mask(&mut body, &state.mask, &state.chosen);
        Event { body, run: self.run.clone(), step, seq: state.events, at_ms: now_ms() }
    }
}

pub fn ms_since(start: Instant) -> u64 {
    start.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
}

pub fn now_ms() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}
