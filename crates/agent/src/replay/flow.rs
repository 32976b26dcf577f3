//! The steps that steer: branches, loops, checks, calls and values.

use std::collections::{BTreeMap, HashSet};

use futures::future::{BoxFuture, poll_fn};
use serde_json::{Value, json};
use tiller_protocol::{Action, Condition, Extraction, Items, Step, Verdict, WorkflowCall, WorkflowStep};
use tiller_rules::{conditions, workflow};

use super::{Frame, Program, Start};
use crate::{
    ladder::{self, Found, Ruling},
    run::{Deadline, Fault, Report, Run, Sweep},
};

/// In bytes, with room to spare even in a debug build.
const STACK_FOR_A_STEP: usize = 1 << 20;

impl Run {
    /// `within` is the block's own place, with a dot after it. A step that heals is changed where it stands.
    pub(super) fn take_block<'a>(
        &'a mut self,
        frame: &'a mut Frame,
        steps: &'a mut Vec<Step>,
        within: &'a str,
    ) -> BoxFuture<'a, Result<(), Fault>> {
        let mut block = Box::pin(async move {
            let (mut at, mut number) = (0, 0);
            while at < steps.len() {
                number += 1;
                let place = format!("{within}{number}");
                let (workflow, revision) = (frame.name.clone(), frame.source.revision());
                let outer = self.replay.at.replace(WorkflowStep { workflow, revision, place: place.clone() });
                self.count_step()?;
                if !matches!(steps[at], Step::Set { .. }) {
                    Box::pin(self.mind_wall(&steps[at..])).await?;
                }
                match self.take(frame, &mut steps[at], &place).await? {
                    Some(fix) => {
                        let length = fix.len();
                        steps.splice(at..=at, fix);
                        at += length;
                    }
                    None => at += 1,
                }
                self.replay.at = outer;
            }
            Ok(())
        });
        // A file decides how deep this goes, and a runtime's threads have small stacks.
        Box::pin(poll_fn(move |context| {
            stacker::maybe_grow(STACK_FOR_A_STEP, 8 * STACK_FOR_A_STEP, || block.as_mut().poll(context))
        }))
    }

    pub(super) fn count_step(&mut self) -> Result<(), Fault> {
        self.replay.taken += 1;
        if self.replay.taken > workflow::MOST_STEPS {
            let most = workflow::MOST_STEPS;
            return Err(limit(format!(
                "The run reached {most} steps, the most that a workflow may take; split it up."
            )));
        }
        Ok(())
    }

    /// Gives the steps that are to stand in this one's place, if a strategist has found a new way.
    async fn take(&mut self, frame: &mut Frame, step: &mut Step, place: &str) -> Result<Option<Vec<Step>>, Fault> {
        if self.request.dry_run && !matches!(step, Step::Do(_) | Step::Set { .. } | Step::Call { .. }) {
            self.journal.notice(format!("The dry run ends at step {place}, which depends on what was not done."))?;
            return Err(Fault::DryRun);
        }
        match step {
            Step::Do(deed) => return Box::pin(self.take_deed(frame, deed, place)).await,
            Step::If { condition, then, otherwise } => {
                let (steps, side) =
                    if self.weigh(frame, condition).await?.holds { (then, "then") } else { (otherwise, "else") };
                self.take_block(frame, steps, &format!("{place}.{side}.")).await?;
            }
            Step::ForEach { name, items, steps, at_most } => {
                let items = Box::pin(self.items(frame, items)).await?;
                if items.len() > *at_most as usize {
                    let count = items.len();
                    return Err(limit(format!(
                        "Step {place} has {count} items and allows {at_most}, so none was begun; raise its at_most."
                    )));
                }
                let outer = [name.as_str(), "loop"].map(|name| (name, frame.scope.get(name).cloned()));
                let length = items.len();
                let rounds = self.rounds(length)?;
                for (index, item) in items.into_iter().take(rounds).enumerate() {
                    self.count_step()?;
                    frame.scope.set(name, item);
                    frame.scope.set("loop", json!({ "index": index + 1, "length": length }));
                    self.take_block(frame, steps, &format!("{place}.steps.")).await?;
                }
                frame.restore(outer);
            }
            Step::Repeat { steps, until, at_most } => {
                let outer = [("loop", frame.scope.get("loop").cloned())];
                for round in 1..=u64::from(*at_most) + 1 {
                    self.count_step()?;
                    frame.scope.set("loop", json!({ "index": round }));
                    let Ruling { holds, why } = self.weigh(frame, until).await?;
                    if holds {
                        break;
                    }
                    if round > u64::from(*at_most) {
                        return Err(limit(format!(
                            "Step {place} was repeated {at_most} times, its limit, in vain. {why}"
                        )));
                    }
                    self.take_block(frame, steps, &format!("{place}.steps.")).await?;
                }
                frame.restore(outer);
            }
            Step::Check { condition, message } => {
                Box::pin(self.check(frame, condition, message.as_deref(), place)).await?
            }
            Step::Call { workflow, with, name } => self.call_workflow(frame, workflow, with, name.as_deref()).await?,
            Step::Extract(extraction) => Box::pin(self.take_extraction(frame, extraction, place)).await?,
            Step::Set { name, value } => {
                let value = frame.scope.value(value).map_err(|flaw| frame.flawed(&flaw))?;
                frame.scope.set(name, value);
            }
        }
        Ok(None)
    }

    /// A step is tried inside its loops, with only their first items.
    fn rounds(&mut self, items: usize) -> Result<usize, Fault> {
        if self.request.trial.as_ref().is_none_or(|trial| self.replay.cut_short >= trial.first_items) {
            return Ok(items);
        }
        self.replay.cut_short += 1;
        let why = "The loop around this step has no items here, so there is none to try it with.".to_owned();
        if items == 0 { Err(Fault::Unfit { code: "bad_value", why }) } else { Ok(1) }
    }

    pub(super) async fn weigh(&mut self, frame: &Frame, condition: &Condition) -> Result<Ruling, Fault> {
        ladder::holds(self, condition, &frame.states, &frame.scope).await
    }

    async fn check(
        &mut self,
        frame: &Frame,
        condition: &Condition,
        message: Option<&str>,
        place: &str,
    ) -> Result<(), Fault> {
        self.begin_own_step("check", "check the result".into(), frame.reasoning(place)).await?;
        // A page that is about to be right is waited for. A value never changes, and a question costs money.
        let deadline = Deadline::after(self.patience());
        let ruling = loop {
            let ruling = self.weigh(frame, condition).await?;
            if ruling.holds
                || !ladder::is_worth_awaiting(condition, &frame.states)
                || !deadline.await_change(&self.tab).await
            {
                break ruling;
            }
            self.observe().await?;
        };
        if ruling.holds {
            return self.close_own_step(Report::verified(ruling.why));
        }
        let message = message.map(|text| frame.scope.text(text)).transpose().map_err(|flaw| frame.flawed(&flaw))?;
        let opening = message.unwrap_or_else(|| format!("The check at step {place} of {} failed", frame.name));
        let why = format!("{}. {}", opening.trim_end_matches('.'), ruling.why);
        self.close_own_step(Report::untouched(Verdict::Failed, why.clone()))?;
        Err(Fault::Unfit { code: "check_failed", why })
    }

    async fn call_workflow(
        &mut self,
        frame: &mut Frame,
        workflow: &str,
        with: &BTreeMap<String, String>,
        name: Option<&str>,
    ) -> Result<(), Fault> {
        let values = with.iter().map(|(name, value)| Ok((name.clone(), frame.scope.text(value)?)));
        let values = values.collect::<Result<_, _>>().map_err(|flaw| frame.flawed(&flaw))?;
        let program = Program::load(&self.store, &WorkflowCall { name: workflow.to_owned(), revision: None, values })?;
        self.journal.notice(format!("Calling the workflow {}.", program.workflow.name))?;
        let outputs = self.follow(program, Start::Own).await?;
        if let Some(name) = name {
            frame.scope.set(name, outputs.into());
        }
        Ok(())
    }

    async fn take_extraction(
        &mut self,
        frame: &mut Frame,
        extraction: &mut Extraction,
        place: &str,
    ) -> Result<(), Fault> {
        let fill = |text: &str| frame.scope.text(text).map_err(|flaw| frame.flawed(&flaw));
        let (what, rules) = (fill(&extraction.what)?, extraction.rules.as_deref().map(fill).transpose()?);
        self.begin_own_step("extract", format!("extract {what}"), frame.reasoning(place)).await?;
        let (report, data, learned) =
            self.extract_for_workflow(&Extraction { what, rules, ..extraction.clone() }).await?;
        self.close_own_step(report)?;
        if learned.is_some() && learned != extraction.learned {
            extraction.learned = learned;
            frame.notes.push(format!("Step {place} has learned to read its data with no model."));
        }
        match &extraction.name {
            Some(name) => drop(frame.scope.set(name, data)),
            None => self.answer = Some(data),
        }
        Ok(())
    }

    async fn items(&mut self, frame: &Frame, items: &Items) -> Result<Vec<Value>, Fault> {
        let flawed = |flaw| frame.flawed(&flaw);
        match items {
            Items::List(templates) => templates.iter().map(|it| frame.scope.value(it).map_err(flawed)).collect(),
            Items::Expression(expression) => match frame.scope.evaluate(expression).map_err(flawed)? {
                Value::Array(items) => Ok(items),
                _ => Err(Fault::Unfit {
                    code: "bad_value",
                    why: format!("for_each needs a list, and {expression} is none."),
                }),
            },
            Items::Rows(words) => {
                let read = Action::Read { target: Some(frame.scope.target(words).map_err(flawed)?) };
                self.rows(&read).await
            }
        }
    }

    /// All the rows, with those that a lazy or virtual list draws only when it is scrolled.
    async fn rows(&mut self, read: &Action) -> Result<Vec<Value>, Fault> {
        self.refresh().await?;
        let Found::Element(container, _) = ladder::which_element(self, read, 0).await? else {
            return Err(Fault::Unanswered("Which table or list is meant?".into()));
        };
        let (mut rows, mut met, mut sweep) = (Vec::new(), HashSet::new(), Sweep::new(self));
        loop {
            let Some(drawn) = conditions::rows(&self.page, &container.node) else {
                return Err(Fault::NoData(format!("the {} is no table or list.", container.node)));
            };
            // A virtual list draws a row again under a new ref, and another row under an old one.
            let drawn: Vec<Value> = drawn.into_iter().filter(|row| !met.contains(&row["text"].to_string())).collect();
            met.extend(drawn.iter().map(|row| row["text"].to_string()));
            rows.extend(drawn);
            if !sweep.advance(self).await? {
                break;
            }
        }
        if sweep.is_cut_short() {
            return Err(Fault::Incomplete("the list had no end to scroll to".into()));
        }
        sweep.restore(self).await?;
        Ok(rows)
    }
}

impl Frame {
    pub(super) fn reasoning(&self, place: &str) -> String {
        format!("Step {place} of the workflow {}.", self.name)
    }

    /// Gives an outer loop its values back.
    fn restore<const N: usize>(&mut self, outer: [(&str, Option<Value>); N]) {
        for (name, value) in outer {
            if let Some(value) = value {
                self.scope.set(name, value);
            }
        }
    }
}

fn limit(why: String) -> Fault {
    Fault::Unfit { code: "workflow_limit", why }
}
