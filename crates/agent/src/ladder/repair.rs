//! What next, when a workflow's step no longer works? Only the strategist is asked.

use tiller_protocol::{Action, Method, Question};
use tiller_rules::reply::{self, Move, Plan};

use super::{Inquiry, Try, try_methods};
use crate::{
    prompts,
    run::{Fault, Run},
};

const MOST_ACTIONS: usize = 6;

/// The strategist's reasoning, and its actions, of which the last does what `step` was to do.
/// `checkable`: the step has a learned effect, by which another kind of action could be judged.
pub async fn another_way(
    run: &mut Run,
    step: &Action,
    checkable: bool,
    trouble: &str,
) -> Result<Option<(String, Vec<Action>)>, Fault> {
    let found = try_methods(&mut Repair { step, checkable, trouble }, run, vec![Method::Strategist]).await?;
    Ok(found.map(|(way, _)| way))
}

struct Repair<'a> {
    step: &'a Action,
    checkable: bool,
    trouble: &'a str,
}

impl Inquiry for Repair<'_> {
    const QUESTION: Question = Question::WhatNext;
    type Answer = (String, Vec<Action>);

    async fn attempt(&mut self, _: Method, run: &mut Run) -> Result<Try<Self::Answer>, Fault> {
        let Some(strategist) = run.models.strategist.clone().or_else(|| run.models.planner.clone()) else {
            return Ok(Try::Failed("No strategist is set.".into()));
        };
        run.pace_climb().await?;
        let prompt = prompts::replay::repair(&prompts::Scene::of(run), &self.step.to_string(), self.trouble);
        Ok(match run.consult(&strategist, prompt, |text| self.read(text)).await? {
            Ok(Ok(way)) => {
                let note = way.1.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
                Try::sure(way, note)
            }
            Ok(Err(why)) | Err(why) => Try::Failed(why),
        })
    }
}

impl Repair<'_> {
    /// The outer error is sent back to the model. The inner one is its reason for giving up.
    fn read(&self, text: &str) -> Result<Result<(String, Vec<Action>), String>, String> {
        let Plan { reasoning, moves } = reply::read_plan(text).map_err(|error| error.to_string())?;
        let mut actions = Vec::new();
        for next in moves {
            match next {
                Move::Act(action) => actions.push(action),
                Move::Fail { reason } | Move::Ask { question: reason } => return Ok(Err(reason)),
                Move::Done { .. } | Move::Extract { .. } => {}
            }
        }
        let text_of = |action: &Action| action.clone().text_mut().cloned();
        let does_the_step = actions.last().is_some_and(|last| {
            (last.kind() == self.step.kind() || self.checkable) && text_of(last) == text_of(self.step)
        });
        if !does_the_step || actions.len() > MOST_ACTIONS {
            let kind = self.step.kind();
            return Err(format!(
                "Give at most {MOST_ACTIONS} actions, the last a {kind} with the step's own value, or fail."
            ));
        }
        Ok(Ok((reasoning, actions)))
    }
}
