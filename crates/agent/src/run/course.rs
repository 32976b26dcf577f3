//! The course of a run: step after step until the goal is met, minding setbacks and the user in between.

use tiller_protocol::{Action, Method, Risk, Verdict};
use tiller_rules::{passwords, privacy, reply::Move, steps};

use super::{Fault, Run, goal::script};
use crate::{EngineError, ladder};

impl Run {
    pub(super) async fn pursue(&mut self) -> Result<(), Fault> {
        self.prepare_privacy().await?;
        self.raise_guard().await?;
        if let Some(program) = self.program.take() {
            let replayed = self.replay(program.clone()).await;
            self.unlearn_if_corrected(&program, replayed.as_ref().err())?;
            match replayed.and_then(|()| self.note_ending_for_prediction()) {
                Ok(()) if self.request.workflow.is_some() => return Ok(()),
                Ok(()) => return self.learn_from_replay(&program).await,
                Err(fault) => self.leave_to_planner(fault)?,
            }
        } else if let Some(url) = self.request.url.clone() {
            self.open(&url).await?;
        }
        if let Some(steps) = self.request.predict {
            return self.follow_predictions(steps).await;
        }
        let mut pursued = self.take_steps().await;
        if pursued.is_ok() {
            self.mind_held_requests().await?;
            self.note_ending_for_prediction()?;
            pursued = self.learn().await;
        }
        // Someone who asks how to delete a thing may well not want it deleted.
        if matches!(pursued, Ok(()) | Err(Fault::Denied { .. } | Fault::Rejected(_))) {
            self.album.publish_how_to()?;
        }
        pursued
    }

    /// A goal whose learned steps have fallen short goes on with the planner, who is told how far they got.
    fn leave_to_planner(&mut self, fault: Fault) -> Result<(), Fault> {
        self.note_rejection(&fault)?;
        let is_open = self.models.planner.is_some() && !self.journal.is_in_flight() && !self.request.dry_run;
        match fault {
            Fault::Superseded if is_open => {}
            Fault::Redirected { step, reason } if is_open => {
                self.trace.user_said(format!("I rejected '{step}': {reason}"))
            }
            // What a workflow's author wrote is not the planner's to improve on.
            fault if is_open && fault.is_setback() && self.request.workflow.is_none() => {
                self.journal.notice(format!("The learned steps no longer fit, so the model takes over. {fault}"))?;
            }
            fault => return Err(fault),
        }
        self.trace.note("The steps so far followed a workflow, which has been left. Go on from the page as it is.");
        (self.answer, self.replay.at) = (None, None);
        self.replan("the workflow was left");
        Ok(())
    }

    fn note_rejection(&mut self, fault: &Fault) -> Result<(), Fault> {
        match fault {
            Fault::Redirected { step, reason } => self.note_user_said(&format!("I rejected '{step}': {reason}")),
            Fault::Rejected(step) => self.note_user_said(&format!("I rejected '{step}'.")),
            _ => Ok(()),
        }
    }

    /// Between a workflow's steps: waits out a pause, and takes corrections. Plain steps are done there and then, and
    /// any other correction leaves the workflow for the planner.
    pub async fn heed_user_in_replay(&mut self) -> Result<(), Fault> {
        self.control.pause_if_due()?;
        self.wait_out_pause().await?;
        for correction in self.control.take_corrections() {
            self.note_user_said(&correction)?;
            let plain = script(&correction, self.models.planner.is_some())?;
            self.trace.user_said(correction);
            for next in plain.ok_or(Fault::Superseded)? {
                self.take_step(&next, Method::Dom, "You added this step.".into()).await?;
            }
        }
        Ok(())
    }

    /// Whether the run should have the site's own workflow sign it in. A goal that brings a password signs in itself.
    fn needs_sign_in(&self) -> bool {
        let goal = &self.request.goal;
        let leaves = matches!(self.agenda.moves.front(), Some(Move::Act(Action::Navigate { .. })));
        let signed_out = self.last_risk == Some(Risk::SignOut);
        self.meets_wall()
            && !leaves
            && !signed_out
            && privacy::references(goal).is_empty()
            && passwords::in_goal(goal).is_empty()
    }

    /// Opens an address through the gate, outside any step.
    pub async fn open(&mut self, address: &str) -> Result<(), Fault> {
        let url = steps::url(address).ok_or_else(|| EngineError::NotAnAddress(address.to_owned()))?;
        let verification = Box::pin(self.act_aside(Action::Navigate { url })).await?;
        if verification.verdict == Verdict::Failed { Err(Fault::StartPage(verification.summary)) } else { Ok(()) }
    }

    async fn take_steps(&mut self) -> Result<(), Fault> {
        let max_steps = self.max_steps();
        loop {
            self.heed_user().await?;
            if self.agenda.moves.is_empty() {
                if self.request.dry_run && self.journal.steps() > 0 {
                    return Err(Fault::DryRun);
                }
                if self.is_plain() {
                    return self.hand_in_data();
                }
            }
            if self.journal.steps() >= max_steps {
                return Err(Fault::MaxSteps(max_steps));
            }
            if self.control.pause_if_due()? {
                continue;
            }

            self.refresh().await?;
            if self.needs_sign_in() {
                self.pass_wall().await?;
            }
            self.begin_step().await?;
            let next = self.decide().await?;
            match self.make(&next).await {
                Ok(()) if matches!(next, Move::Done { .. }) && !self.request.dry_run => return self.hand_in_data(),
                Ok(()) => {}
                Err(fault) => self.recover(fault, next)?,
            }
        }
    }

    async fn decide(&mut self) -> Result<Move, Fault> {
        loop {
            if let Some(next) = self.agenda.moves.pop_front() {
                return Ok(next);
            }
            self.refresh().await?;
            self.agenda = ladder::what_next(self).await?;
            self.script = None;
            for next in &self.agenda.moves {
                self.spot_password(next)?;
            }
            self.heed_user().await?;
        }
    }

    /// Goes on after a step that fell short, or passes its fault on to end the run.
    fn recover(&mut self, fault: Fault, failed: Move) -> Result<(), Fault> {
        self.note_rejection(&fault)?;
        match fault {
            // Input went out and nothing came back. An unknown outcome is never a reason to try again.
            fault if self.journal.is_in_flight() => return Err(fault),
            Fault::Superseded => self.agenda.moves.push_front(failed),
            Fault::Redirected { step, reason } if self.models.planner.is_some() => {
                self.trace.user_said(format!("I rejected '{step}': {reason}"));
                self.replan("the user rejected the one before");
            }
            fault if fault.is_setback() && !self.is_plain() && !self.request.dry_run => {
                self.replan("the one before did not succeed");
            }
            fault => return Err(fault),
        }
        Ok(())
    }

    /// Waits out a pause, and takes corrections on board.
    async fn heed_user(&mut self) -> Result<(), Fault> {
        self.wait_out_pause().await?;
        if std::mem::take(&mut self.taken_over) && self.is_planned() && self.journal.steps() > 0 {
            self.trace.note("The user took the tab over, and may have changed the page. Go on from the page as it is.");
            self.replan("of that");
        }
        // A correction to plain steps waits until they are on the agenda.
        if self.script.is_some() {
            return Ok(());
        }
        for correction in self.control.take_corrections() {
            let plain = if self.is_plain() { script(&correction, self.models.planner.is_some())? } else { None };
            self.note_user_said(&correction)?;
            self.trace.user_said(correction);
            match plain {
                Some(steps) => steps.into_iter().rev().for_each(|step| self.agenda.moves.push_front(step)),
                None => self.replan("the user corrected the goal"),
            }
        }
        Ok(())
    }

    /// Whether there is a planner's agenda to drop, as opposed to plain steps, a workflow or predictions alone.
    pub(super) fn is_planned(&self) -> bool {
        !self.is_plain() && self.request.predict.is_none()
    }

    /// Drops the agenda, and leaves what comes next to the planner.
    pub fn replan(&mut self, because: &str) {
        let dropped: Vec<String> = self.agenda.moves.iter().map(|dropped| self.describe(dropped).1).collect();
        self.agenda.moves.clear();
        if !dropped.is_empty() {
            self.trace.note(format!("These actions were not done, because {because}: {}.", dropped.join("; ")));
        }
        self.agenda.method = Method::Model;
    }
}
