//! One plain step of a workflow: taking it, trying it again, and what follows when it will not work.

use std::time::Duration;

use futures::future::BoxFuture;
use tiller_protocol::{Action, Deed, Fallback, Method, Retry, Step, Trigger, UserAnswer};
use tiller_rules::{conditions, reply::Move};

use super::{Frame, Hand, hand::Aftermath, mend::keep_heal};
use crate::run::{Fault, Run};

/// A try that fell short.
pub(super) struct Mishap {
    pub fault: Fault,
    pub result: Aftermath,
}

impl Mishap {
    /// Whether anything but ending the run may follow.
    fn is_passing(&self) -> bool {
        self.fault.is_setback() || matches!(self.fault, Fault::OutcomeUnknown { .. })
    }

    fn sets_off(&self, trigger: &Trigger) -> bool {
        let idle = self.result.lacks.is_some() || matches!(self.fault, Fault::NoEffect(_));
        let absent = matches!(
            self.fault,
            Fault::Missing { .. } | Fault::Lost { .. } | Fault::TextMissing { .. } | Fault::NotFound(_)
        );
        match trigger {
            Trigger::Shows(_) => self.result.alarm.is_some(),
            Trigger::Missing => absent,
            Trigger::NoEffect => idle || matches!(self.fault, Fault::TextStays { .. }),
            Trigger::Error => {
                !idle
                    && matches!(
                        self.fault,
                        Fault::StepFailed { .. } | Fault::OutcomeUnknown { .. } | Fault::Blocked { .. }
                    )
            }
        }
    }

    fn into_fault(self) -> Fault {
        match (self.fault, self.result.lacks) {
            (Fault::StepFailed { step, summary }, _) if self.result.broke && self.result.wrote => {
                Fault::OutcomeUnknown { step, summary }
            }
            (Fault::StepFailed { step, .. }, Some(lack)) => Fault::EffectMissing { step, lack },
            (fault, _) => fault,
        }
    }
}

enum Retried {
    /// A check shows that it had worked after all.
    Proved,
    Worked(Box<Hand>),
    InVain(Mishap),
}

impl Run {
    /// Gives the steps that are to stand in this one's place, if a strategist has found a new way.
    pub(super) async fn take_deed(
        &mut self,
        frame: &mut Frame,
        deed: &mut Deed,
        place: &str,
    ) -> Result<Option<Vec<Step>>, Fault> {
        let (hand, name) = Hand::of(deed, frame, place).map_err(|flaw| frame.flawed(&flaw))?;
        if matches!(&hand.action, Action::Upload { file, .. } if file.is_empty()) {
            self.journal.notice(format!("Step {place} is skipped, since it has no file to upload."))?;
            return Ok(None);
        }
        let (mut tried, mut fallback) = (self.attempt_signed_in(&hand, deed).await?, None);
        if let Some(retry) = &mut deed.retry {
            let is_meant = |it: &Mishap| retry.on.is_empty() || retry.on.iter().any(|trigger| it.sets_off(trigger));
            tried = match tried {
                Err(mishap) if is_meant(&mishap) => match self.retry(frame, retry, &hand, mishap).await? {
                    Retried::Proved => {
                        self.replay.checkpoint.leave(&self.page.url);
                        return Ok(None);
                    }
                    Retried::Worked(hand) => Ok(*hand),
                    Retried::InVain(mishap) => {
                        fallback = Some(retry.then);
                        Err(mishap)
                    }
                },
                other => other,
            };
        }
        let (done, fix) = match tried {
            Ok(hand) => (Some(hand), None),
            Err(mishap) => self.fall_back(frame, deed, &hand, mishap, fallback).await?,
        };
        if let Some(name) = name {
            // A step that was skipped has read nothing. In a dry run, later steps still need something to stand for it.
            let nothing = if self.request.dry_run { "0" } else { "" };
            let text = done.as_ref().and_then(|hand| hand.result.read.clone());
            frame.scope.set(&name, text.unwrap_or_else(|| nothing.to_owned()).into());
        }
        if let Some(hand) = done.filter(|_| fix.is_none() && !self.request.dry_run) {
            keep_heal(frame, deed, &hand);
            self.mind_drift(frame, deed, place).await?;
        }
        Ok(fix)
    }

    /// One try. The outer fault is one that nothing may follow.
    pub(super) fn attempt<'a>(
        &'a mut self,
        hand: &'a Hand,
        method: Method,
    ) -> BoxFuture<'a, Result<Result<Hand, Mishap>, Fault>> {
        Box::pin(async move {
            loop {
                self.heed_user_in_replay().await?;
                if let Some(most) = self.request.max_steps.filter(|most| self.journal.steps() >= *most) {
                    return Err(Fault::MaxSteps(most));
                }
                let order = hand.ladder.clone().map(|own| std::mem::replace(&mut self.ladder.order, own));
                if hand.save_as.is_some() {
                    self.name_next_download(hand.save_as.clone());
                }
                self.replay.hand = Some(hand.clone());
                let url = self.page.url.clone();
                let taken =
                    Box::pin(self.take_step(&Move::Act(hand.action.clone()), method, hand.reasoning.clone())).await;
                let mut after = self.replay.hand.take().unwrap_or_else(|| hand.clone());
                self.replay.healed |= after.step.healed && !self.replay.signing_in;
                if let Some(order) = order {
                    self.ladder.order = order;
                }
                let mishap = match taken {
                    Ok(()) => {
                        self.replay.checkpoint.pass(&after, &url, &self.page);
                        return Ok(Ok(after));
                    }
                    Err(Fault::Superseded) => continue,
                    Err(fault) => {
                        // The page may have shown its error in place of the step's element.
                        let shown = hand.alarms.iter().find(|alarm| self.has_shown(alarm));
                        after.result.alarm = after.result.alarm.take().or(shown.cloned());
                        Mishap { fault, result: after.result }
                    }
                };
                if hand.save_as.is_some() {
                    self.name_next_download(None);
                }
                return if mishap.is_passing() && !self.journal.is_in_flight() && !self.request.dry_run {
                    Ok(Err(mishap))
                } else {
                    Err(mishap.into_fault())
                };
            }
        })
    }

    async fn retry(
        &mut self,
        frame: &mut Frame,
        retry: &mut Retry,
        hand: &Hand,
        mut mishap: Mishap,
    ) -> Result<Retried, Fault> {
        let (place, tries) = (&hand.step.place, retry.delays.len());
        // One more round than there are delays: what the last try came to is checked too.
        for (round, delay) in retry.delays.clone().into_iter().map(Some).chain([None]).enumerate() {
            if mishap.result.pending || (mishap.result.wrote && retry.unless.is_none()) {
                let why = if mishap.result.pending {
                    "that is still on its way"
                } else {
                    "no `unless` check can show whether it was taken"
                };
                self.journal.notice(format!("Step {place} is not tried again: it sent something, and {why}."))?;
                break;
            }
            if let Some(delay) = delay {
                self.journal.notice(format!("Trying step {place} again in {delay} s ({} of {tries}).", round + 1))?;
                tokio::time::sleep(Duration::try_from_secs_f64(delay).unwrap_or_default()).await;
                self.outdated = true;
            } else if !mishap.result.wrote {
                break;
            }
            // The proof may be on the page as it is, or only on one that is loaded afresh.
            if self.has_worked(frame, retry, place).await? {
                return Ok(Retried::Proved);
            }
            if !retry.before.is_empty() {
                self.take_block(frame, &mut retry.before, &format!("{place}.before.")).await?;
                if self.meets_wall() {
                    self.sign_in_and_return().await?;
                }
                if self.has_worked(frame, retry, place).await? {
                    return Ok(Retried::Proved);
                }
            }
            if mishap.result.wrote && conditions::is_blind(&self.page) {
                let why =
                    "the site shows an error or a sign-in in place of the page that could tell whether it was taken";
                self.journal.notice(format!("Step {place} is not tried again: it sent something, and {why}."))?;
                break;
            }
            if mishap.result.wrote {
                mishap.result.wrote = false;
                if let Fault::OutcomeUnknown { step, summary } = mishap.fault {
                    mishap.fault = Fault::StepFailed { step, summary };
                }
            }
            if delay.is_none() {
                break;
            }
            self.count_step()?;
            mishap = match self.attempt(hand, Method::Memory).await? {
                Ok(hand) => return Ok(Retried::Worked(Box::new(hand))),
                Err(mishap) => mishap,
            };
            if !retry.on.is_empty() && !retry.on.iter().any(|trigger| mishap.sets_off(trigger)) {
                return Err(mishap.into_fault());
            }
        }
        Ok(Retried::InVain(mishap))
    }

    async fn has_worked(&mut self, frame: &Frame, retry: &Retry, place: &str) -> Result<bool, Fault> {
        let Some(unless) = &retry.unless else { return Ok(false) };
        let ruling = self.weigh(frame, unless).await?;
        if ruling.holds {
            self.journal.notice(format!("Step {place} has worked after all. {}", ruling.why))?;
        }
        Ok(ruling.holds)
    }

    /// With no `fallback` of the step's own, a strategist that is on its ladder may help. Gives the step as it was
    /// finally done, if Tiller did it, and the strategist's way.
    async fn fall_back(
        &mut self,
        frame: &mut Frame,
        deed: &Deed,
        hand: &Hand,
        mishap: Mishap,
        fallback: Option<Fallback>,
    ) -> Result<(Option<Hand>, Option<Vec<Step>>), Fault> {
        let place = &hand.step.place;
        let on_ladder = hand.ladder.as_ref().unwrap_or(&self.ladder.order).contains(&Method::Strategist);
        // A recalled goal has its planner to turn to.
        let by_default = on_ladder && self.request.workflow.is_some() && self.models.strategist.is_some();
        match fallback.unwrap_or(if by_default { Fallback::Strategist } else { Fallback::Fail }) {
            Fallback::Human if self.request.attended => {
                let request = format!("Step {place} did not work, so please {}. {}", hand.action, mishap.fault);
                let sent = self.journal.lend()?;
                let is_done = self.hand_over(&request).await? == UserAnswer::Done;
                self.journal.set_submitted(sent || is_done)?;
                if is_done {
                    self.replay.checkpoint.leave(&self.page.url);
                    return Ok((None, None));
                }
                Err(mishap.into_fault())
            }
            Fallback::Human if !mishap.result.wrote => Err(Fault::Unanswered(format!(
                "Will you do step {place}, '{}', yourself? {}",
                hand.action, mishap.fault
            ))),
            // What may have been sent is neither passed over nor done in another way.
            _ if mishap.result.wrote => Err(mishap.into_fault()),
            Fallback::Skip => {
                self.journal.notice(format!("Skipping step {place}, as the workflow allows."))?;
                Ok((None, None))
            }
            // A tie is never broken by a guess.
            Fallback::Strategist if !matches!(mishap.fault, Fault::Ambiguous { .. }) => {
                match self.repair(frame, deed, hand, &mishap.fault.to_string()).await? {
                    Some((done, fix)) => Ok((Some(done), fix)),
                    None => Err(mishap.into_fault()),
                }
            }
            _ => Err(mishap.into_fault()),
        }
    }
}
