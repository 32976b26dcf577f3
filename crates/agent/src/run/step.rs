//! One step: its observation, its reasoning, its move, and the verdict on it.

use std::sync::Arc;

use serde_json::Value;
use tiller_protocol::{Action, ChangeKind, Element, EventBody, Method, Node, Target, Verdict};
use tiller_rules::{
    locate::{self, Purpose, Resolution},
    passwords,
    reply::Move,
    state,
    verify::Verification,
    view,
};

use super::{
    Agenda, Fault, Run,
    act::{Deed, in_words},
};
use crate::ladder;

/// What came of a move.
pub struct Report {
    pub verification: Verification,
    /// Set if input reached the page.
    pub deed: Option<Deed>,
    pub read: Option<Reading>,
}

/// What a `read` found.
pub struct Reading {
    /// With none, it read the whole page.
    pub node: Option<Node>,
    pub text: String,
}

/// A step that is over. The run's `page` is the page after it, and its agenda says which method chose it.
pub struct Taken<'a> {
    /// As it was proposed.
    pub next: &'a Move,
    pub report: &'a Report,
}

impl Report {
    pub fn untouched(verdict: Verdict, summary: impl Into<String>) -> Self {
        Self {
            verification: Verification { verdict, summary: summary.into(), changes: Vec::new() },
            deed: None,
            read: None,
        }
    }

    pub fn verified(summary: impl Into<String>) -> Self {
        Self::untouched(Verdict::Verified, summary)
    }
}

impl Run {
    /// One whole step, for a course that makes its own decisions.
    pub async fn take_step(&mut self, next: &Move, method: Method, reasoning: String) -> Result<(), Fault> {
        self.begin_step().await?;
        self.agenda = Agenda { moves: [].into(), method, reasoning, seen: Arc::clone(&self.page) };
        self.make(next).await
    }

    /// Opens a step that is no move, such as a workflow's check. It never touches the page by itself.
    pub async fn begin_own_step(&mut self, kind: &'static str, intent: String, reasoning: String) -> Result<(), Fault> {
        self.begin_step().await?;
        self.journal.reason(&reasoning, kind, intent, Method::Memory)?;
        Ok(self.journal.act(None, None, None)?)
    }

    pub fn close_own_step(&mut self, Report { verification, .. }: Report) -> Result<(), Fault> {
        self.album.close_step(verification.verdict, &self.page, None);
        Ok(self.journal.verify(verification)?)
    }

    pub async fn begin_step(&mut self) -> Result<(), Fault> {
        self.control.pause_if_due()?;
        self.wait_out_pause().await?;
        self.mind_held_requests().await?;
        self.refresh().await?;
        // A model call costs more than a short wait.
        if self.page.loading && self.agenda.moves.is_empty() && self.script.is_none() && !self.is_plain() {
            self.observe_loaded().await?;
        }
        let page = &self.page;
        let (url, title) = (page.url.clone(), page.title.clone());
        let observation = EventBody::Observation { url, title, states: state::of(page), text: view::observation(page) };
        self.control.count_step();
        self.journal.begin_step(observation)?;
        self.album.open_step(&self.page).await;
        Ok(())
    }

    /// Makes the move and closes the step.
    pub async fn make(&mut self, next: &Move) -> Result<(), Fault> {
        self.spot_password(next)?;
        let (kind, intent) = self.describe(next);
        self.journal.reason(&self.agenda.reasoning, kind, intent, self.agenda.method)?;
        match Box::pin(self.make_move(&self.veil_move(next))).await {
            Ok(report) => self.conclude(next, report),
            Err(fault) if self.journal.is_in_flight() => Err(fault),
            Err(fault) => {
                let fault = fault.in_step(self.journal.doing().unwrap_or_default());
                self.record(next, Report::untouched(fault.verdict(), fault.to_string()))?;
                Err(fault)
            }
        }
    }

    async fn make_move(&mut self, next: &Move) -> Result<Report, Fault> {
        if let Move::Act(action) = next
            && !action.only_looks()
        {
            return self.act(action).await;
        }
        if self.request.dry_run {
            return Ok(Report::untouched(Verdict::Skipped, "Not done, since this is a dry run."));
        }
        // A read has its event once its element is known.
        if !matches!(next, Move::Act(Action::Read { target: Some(_) })) {
            self.journal.act(None, None, None)?;
        }
        match next {
            Move::Act(action) => self.look(action).await,
            Move::Extract { what } => self.extract(what).await,
            Move::Ask { question } => self.relay_question(question).await,
            Move::Done { answer, evidence } => self.judge_done(answer, evidence).await,
            Move::Fail { reason } => Err(Fault::GaveUp(reason.clone())),
        }
    }

    async fn judge_done(&mut self, answer: &str, evidence: &str) -> Result<Report, Fault> {
        if self.schema.is_some() && self.harvest.data.is_null() {
            self.extract("").await?;
        }
        self.refresh().await?;
        let proof = ladder::is_done(self, answer, evidence).await?;
        self.answer = Some(answer.trim()).filter(|answer| !answer.is_empty()).map(Value::from);
        Ok(Report::verified(proof))
    }

    fn conclude(&mut self, next: &Move, report: Report) -> Result<(), Fault> {
        let step = self.journal.doing().unwrap_or_default();
        let (verdict, summary) = (report.verification.verdict, report.verification.summary.clone());
        // A planner must not be left to send it again.
        let in_doubt = !self.is_plain() && report.deed.as_ref().is_some_and(Deed::broke);
        self.record(next, report)?;
        match verdict {
            Verdict::Failed if in_doubt => Err(Fault::OutcomeUnknown { step, summary }),
            Verdict::Verified | Verdict::Skipped => Ok(()),
            Verdict::NoEffect => Err(Fault::NoEffect(step)),
            Verdict::Failed => Err(Fault::StepFailed { step, summary }),
            Verdict::Unverified => Err(Fault::OutcomeUnknown { step, summary }),
        }
    }

    /// Tells the step to all that keep track: the loop watch, the evidence for `done`, the planner and the user.
    fn record(&mut self, next: &Move, report: Report) -> Result<(), Fault> {
        let taken = Taken { next, report: &report };
        self.note_for_learning(&taken)?;
        self.note_for_prediction(&taken)?;
        let Report { verification, deed, read } = report;
        if let Some((hand, read)) = self.replay.hand.as_mut().zip(read) {
            hand.note_reading(read.text);
        }
        let words = self.journal.doing().unwrap_or_default();
        let circling = match &deed {
            Some(Deed { action, before, outcome, risk, .. }) => {
                self.last_risk = *risk;
                self.trail.record(action, before, &self.page, outcome, verification.verdict);
                self.toasts = outcome.appeared.iter().map(|appeared| appeared.text.clone()).collect();
                self.progress.watch.record(action, before, &self.page)
            }
            None if verification.verdict == Verdict::Skipped => None,
            None => self.progress.watch.record_miss(&words, &self.page),
        };
        if !self.is_plain() {
            self.mind_loop(circling)?;
        }
        let downloaded = verification.changes.iter().any(|change| change.kind == ChangeKind::Download);
        let milestone = downloaded || deed.as_ref().is_some_and(|deed| deed.submitted);
        self.trace.record(self.journal.steps(), &words, &verification, milestone);
        let typed = matches!(next, Move::Act(Action::Type { .. })) && verification.verdict == Verdict::Verified;
        let next_field = typed.then(|| self.next_field()).flatten();
        self.album.close_step(verification.verdict, &self.page, next_field.as_ref());
        Ok(self.journal.verify(verification)?)
    }

    /// The field that the next plain step types into, if it is on the page already.
    pub(super) fn next_field(&self) -> Option<Node> {
        let next = self.upcoming().next().filter(|_| self.is_plain());
        let Some(Move::Act(action @ Action::Type { target: Some(target), .. })) = next else { return None };
        match locate::resolve(target, Purpose::of(action, 0), &self.page) {
            Resolution::Exact(found) | Resolution::Likely(found) => Some(found.node),
            Resolution::Ambiguous(_) | Resolution::Missing { .. } => None,
        }
    }

    /// A move's stable name and its words, with each ref as the element that the planner meant: a ref may be dead.
    pub(super) fn describe(&self, next: &Move) -> (&'static str, String) {
        let seen = &self.agenda.seen;
        let meant = |target| match target {
            Target::Ref(id) => locate::element(seen, id).map(Element::from).ok_or(()),
            _ => Err(()),
        };
        if let Move::Act(action) = next
            && let Ok(named) = action.clone().try_map(meant)
        {
            return (action.kind(), in_words(&named, seen));
        }
        describe(next)
    }

    /// Learns that a text is a password before any event shows it, if its field is on the page already.
    pub(super) fn spot_password(&self, next: &Move) -> Result<(), Fault> {
        let Move::Act(action) = next else { return Ok(()) };
        let Some(text) = action.typed() else { return Ok(()) };
        if self.is_led_by_model() && !passwords::may_be_given(text, &self.journal.users_words()) {
            self.journal.note_chosen(text);
        }
        let goes_to_one = match action.target() {
            None => self.page.nodes.iter().any(|node| node.focused && node.is_password()),
            Some(Target::Css(selector)) => passwords::is_selected_by(selector, &self.page),
            Some(target) => match locate::resolve(target, Purpose::of(action, 0), &self.page) {
                Resolution::Exact(found) | Resolution::Likely(found) => found.node.is_password(),
                Resolution::Ambiguous(found) => found.iter().any(|found| found.node.is_password()),
                Resolution::Missing { .. } => !passwords::in_goal(&action.to_string()).is_empty(),
            },
        };
        Ok(if goes_to_one { self.journal.hide(text) } else { Ok(()) }?)
    }
}

/// A move's stable name, and the move in plain words.
fn describe(next: &Move) -> (&'static str, String) {
    match next {
        Move::Act(action) => (action.kind(), action.to_string()),
        Move::Extract { what } if what.is_empty() => ("extract", "extract the data".into()),
        Move::Extract { what } => ("extract", format!("extract {what}")),
        Move::Ask { question } => ("ask", format!("ask \"{question}\"")),
        Move::Done { .. } => ("done", "check that the goal is met".into()),
        Move::Fail { .. } => ("fail", "give up".into()),
    }
}
