//! Where the user's commands meet a running run: stop, pause, approvals, answers and corrections.

mod stepping;

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tiller_protocol::{Approval, ApprovalPolicy, Decision, EventBody, UserAnswer, UserQuestion, UserQuestionKind};
use tiller_rules::passwords;
use tokio::sync::{oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::{Fault, Journal};
use crate::{EngineError, learn::TakeOver};

pub struct Control {
    journal: Arc<Journal>,
    stop: CancellationToken,
    paused: watch::Sender<bool>,
    state: Mutex<State>,
    pub by_hand: TakeOver,
}

#[derive(Default)]
struct State {
    last_id: u32,
    waiting: Option<Waiting>,
    corrections: Vec<String>,
    /// Corrections and answers that the gate has not heard yet.
    said: Vec<String>,
    /// A pause has begun since the run last looked, even if it is over.
    was_paused: bool,
    /// The same for a pause or a correction.
    interrupted: bool,
    /// The user has used the tab since the run last looked.
    touched: bool,
    /// How many steps may begin before the run pauses by itself.
    steps_left: Option<u32>,
    /// The approval whose deadline has passed.
    lapsed: Option<u32>,
    /// The approval that was refused for want of anyone to ask.
    denied: Option<u32>,
}

enum Waiting {
    Approval { id: u32, allowable: bool, ruling: oneshot::Sender<Ruling> },
    Question { question: UserQuestion, answer: oneshot::Sender<UserAnswer> },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ruling {
    Approved,
    /// Approved, and to be allowed on this site from now on.
    AlwaysAllowed,
    Rejected {
        reason: Option<String>,
    },
    Voided,
}

impl Ruling {
    pub fn rejected(reason: Option<String>) -> Self {
        Self::Rejected { reason: reason.filter(|reason| !reason.trim().is_empty()) }
    }

    fn event(&self, id: u32) -> EventBody {
        let (decision, reason) = match self {
            Self::Approved => (Decision::Approved, None),
            Self::AlwaysAllowed => (Decision::Approved, Some("Always allowed on this site from now on.".to_owned())),
            Self::Rejected { reason } => (Decision::Rejected, reason.clone()),
            Self::Voided => (Decision::Voided, None),
        };
        EventBody::ApprovalResolved { id, decision, reason }
    }
}

/// The user's side.
impl Control {
    pub fn new(journal: Arc<Journal>) -> Self {
        let (stop, paused) = (CancellationToken::new(), watch::Sender::new(false));
        Self { journal, stop, paused, state: Mutex::default(), by_hand: TakeOver::default() }
    }

    pub fn stop(&self) {
        self.stop.cancel();
    }

    pub fn pause(&self) -> Result<(), EngineError> {
        let mut state = self.state.lock();
        state.was_paused = true;
        state.interrupted = true;
        if !self.paused.send_replace(true) {
            self.journal.emit(EventBody::Paused)?;
        }
        Ok(())
    }

    pub fn resume(&self) -> Result<(), EngineError> {
        self.go_on(None)
    }

    fn go_on(&self, steps: Option<u32>) -> Result<(), EngineError> {
        let mut state = self.state.lock();
        state.steps_left = steps;
        if *self.paused.borrow() {
            self.journal.emit(EventBody::Resumed)?;
            self.paused.send_replace(false);
        }
        Ok(())
    }

    /// The user has touched the tab. While the run is asking them something, that is expected.
    pub fn take_over(&self) -> Result<(), EngineError> {
        if matches!(self.state.lock().waiting, Some(Waiting::Question { .. })) {
            return Ok(());
        }
        self.state.lock().touched = true;
        self.pause()?;
        self.void_approval()
    }

    pub fn rule(&self, id: u32, ruling: Ruling) -> Result<(), EngineError> {
        let mut state = self.state.lock();
        let asked =
            state.waiting.take_if(|waiting| matches!(waiting, Waiting::Approval { id: asked, .. } if *asked == id));
        let Some(Waiting::Approval { ruling: sender, .. }) = asked else { return Err(EngineError::NotAsked) };
        self.journal.emit(ruling.event(id))?;
        sender.send(ruling).map_err(|_| EngineError::NotAsked)
    }

    /// Nobody has answered by the deadline, which ends the run.
    pub fn lapse(&self, id: u32) -> Result<(), EngineError> {
        self.state.lock().lapsed = Some(id);
        self.rule(id, Ruling::Voided)
    }

    /// Nobody is there to ask after all. The run ends as under a policy that denies.
    pub fn deny(&self, id: u32) -> Result<(), EngineError> {
        self.state.lock().denied = Some(id);
        self.rule(id, Ruling::rejected(None))
    }

    /// Where that is not on offer, it approves once.
    pub fn always_allow(&self, id: u32) -> Result<(), EngineError> {
        let offered = matches!(self.state.lock().waiting, Some(Waiting::Approval { allowable: true, .. }));
        self.rule(id, if offered { Ruling::AlwaysAllowed } else { Ruling::Approved })
    }

    pub fn answer(&self, id: u32, answer: UserAnswer) -> Result<(), EngineError> {
        let mut state = self.state.lock();
        match state.waiting.take() {
            Some(Waiting::Question { question, answer: sender }) if question.id == id && fits(&answer, &question) => {
                if let UserAnswer::Text { text } = &answer {
                    self.hide_passwords(text)?;
                    state.said.push(text.clone());
                }
                self.journal.emit(EventBody::QuestionAnswered { id, answer: answer.clone() })?;
                sender.send(answer).map_err(|_| EngineError::NotAsked)
            }
            other => {
                let unfit = matches!(&other, Some(Waiting::Question { question, .. }) if question.id == id);
                state.waiting = other;
                Err(if unfit { EngineError::UnfitAnswer } else { EngineError::NotAsked })
            }
        }
    }

    /// An approval that is waiting was for the goal as it stood, so it is void.
    pub fn correct(&self, text: String) -> Result<(), EngineError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        self.hide_passwords(&text)?;
        self.journal.emit(EventBody::Correction { text: text.clone() })?;
        let mut state = self.state.lock();
        state.said.push(text.clone());
        state.corrections.push(text);
        state.interrupted = true;
        drop(state);
        self.void_approval()
    }

    /// At the run's end, closes whatever card is still showing.
    pub fn void_waiting(&self) {
        let closing = match self.state.lock().waiting.take() {
            Some(Waiting::Approval { id, .. }) => Ruling::Voided.event(id),
            Some(Waiting::Question { question, .. }) => {
                EventBody::QuestionAnswered { id: question.id, answer: UserAnswer::Decline }
            }
            None => return,
        };
        if let Err(error) = self.journal.emit(closing) {
            tracing::error!(%error, "a void question could not be stored");
        }
    }

    fn void_approval(&self) -> Result<(), EngineError> {
        let Some(Waiting::Approval { id, .. }) = self.state.lock().waiting else { return Ok(()) };
        match self.rule(id, Ruling::Voided) {
            Err(EngineError::NotAsked) => Ok(()),
            result => result,
        }
    }

    fn hide_passwords(&self, text: &str) -> Result<(), EngineError> {
        Ok(passwords::in_goal(text).iter().try_for_each(|password| self.journal.hide(password))?)
    }
}

/// The run's side.
impl Control {
    pub async fn stopped(&self) {
        self.stop.cancelled().await;
    }

    pub(super) async fn unpaused(&self) {
        // The sender is ours, so the wait cannot fail.
        self.paused.subscribe().wait_for(|paused| !paused).await.ok();
    }

    /// Waits out a pause, and says whether there was one since the last call.
    pub async fn resumed(&self) -> bool {
        loop {
            self.unpaused().await;
            let mut state = self.state.lock();
            if !*self.paused.borrow() {
                state.interrupted = false;
                return std::mem::take(&mut state.was_paused);
            }
        }
    }

    /// Whether a pause or a correction has come since [`Self::resumed`].
    pub(super) fn is_interrupted(&self) -> bool {
        self.state.lock().interrupted
    }

    pub(super) fn take_touched(&self) -> bool {
        std::mem::take(&mut self.state.lock().touched)
    }

    pub(super) fn is_corrected(&self) -> bool {
        !self.state.lock().corrections.is_empty()
    }

    pub(super) fn take_corrections(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().corrections)
    }

    pub(super) fn take_said(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().said)
    }

    /// Shows the card under any policy, so that the history says what was allowed, and why it was risky.
    pub async fn approve(&self, card: Approval, policy: ApprovalPolicy) -> Result<Ruling, Fault> {
        let (ruling, ruled) = oneshot::channel();
        let id = {
            let mut state = self.state.lock();
            if state.interrupted {
                return Ok(Ruling::Voided);
            }
            state.last_id += 1;
            let id = state.last_id;
            state.waiting = Some(Waiting::Approval { id, allowable: card.allowable, ruling });
            self.journal.emit(EventBody::ApprovalRequested(Approval { id, ..card.clone() }))?;
            id
        };
        match policy {
            ApprovalPolicy::All => self.rule(id, Ruling::Approved)?,
            ApprovalPolicy::Deny | ApprovalPolicy::Standing => self.rule(id, Ruling::rejected(None))?,
            ApprovalPolicy::Ask => {}
        }
        match ruled.await.unwrap_or(Ruling::Voided) {
            Ruling::Voided if self.state.lock().lapsed == Some(id) => Err(Fault::Lapsed(card.action)),
            Ruling::Rejected { reason: None } if self.state.lock().denied == Some(id) => {
                Err(Fault::Denied { step: card.action, why: card.why })
            }
            ruling => Ok(ruling),
        }
    }

    /// No answer within `patience` counts as declining.
    pub(super) async fn ask(&self, question: UserQuestion, patience: Duration) -> Result<UserAnswer, Fault> {
        let (answer, answered) = oneshot::channel();
        {
            let mut state = self.state.lock();
            state.last_id += 1;
            let question = UserQuestion { id: state.last_id, ..question };
            self.journal.emit(EventBody::QuestionAsked(question.clone()))?;
            state.waiting = Some(Waiting::Question { question, answer });
        }
        let answer = tokio::time::timeout(patience, answered).await.ok().and_then(Result::ok);
        self.void_waiting();
        Ok(answer.unwrap_or(UserAnswer::Decline))
    }
}

fn fits(answer: &UserAnswer, question: &UserQuestion) -> bool {
    match answer {
        UserAnswer::Text { text } => !text.trim().is_empty() && question.kind != UserQuestionKind::Confirm,
        UserAnswer::Choice { index } => *index < question.choices.len(),
        UserAnswer::Done | UserAnswer::Decline => true,
    }
}

#[cfg(test)]
mod tests;
