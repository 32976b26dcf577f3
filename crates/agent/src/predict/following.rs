//! Acting on predictions. Nothing that the gate's careful level lists is ever done so.

use std::collections::HashSet;

use tiller_protocol::Method;
use tiller_rules::{predict, reply::Move};
use tiller_store::predictions::Figure;

use super::{Decision, Doable, decide, doable};
use crate::{
    learn,
    run::{Fault, Run},
};

/// How many runs of a goal's shape must agree on a step, where there are so many.
const LIKE_RUNS: usize = 5;

pub struct Predicted {
    pub next: Move,
    pub probability: f64,
    pub reasoning: String,
}

impl Run {
    /// The memory rung's answer to "what next?", in a run that has a planner.
    pub fn predicted_move(&mut self) -> Result<Option<Predicted>, Fault> {
        // Once the user has added to the goal, it is no longer of its shape.
        if !self.learns() || self.grant.is_some() || !self.trace.additions().is_empty() {
            return Ok(None);
        }
        let (goal, url) = (&self.request.goal, &self.page.url);
        let Some(context) = self.history_at(url).at(url) else { return Ok(None) };
        let like = learn::runs_like(&self.store, goal, url)?;
        if like.is_empty() {
            return Ok(None);
        }
        let Decision { ranked, figures } = decide(&self.store, &context)?;
        self.store.add_prediction_figures(&figures)?;
        // Doing a thing again is the planner's decision, so that predictions cannot go in circles.
        let likely = ranked.into_iter().next().filter(|it| !self.foresight.tried.contains(&it.signature));
        let Some(likely) = likely.filter(|it| it.probability >= self.settings.prediction.threshold) else {
            return Ok(None);
        };
        let mut taken = Vec::new();
        for run in like.iter().take(LIKE_RUNS) {
            let steps = self.store.steps_in_run(run, &likely.signature)?;
            if steps.is_empty() {
                return Ok(None);
            }
            taken.extend(steps);
        }
        let Some(step) = predict::for_goal(goal, &taken) else { return Ok(None) };
        let Some(action) = predict::resolve(&step, &likely.signature, &self.page) else { return Ok(None) };
        if self.is_risky(action, true).is_some() {
            self.store.add_prediction_figures(&[(Figure::Filtered, 1.0)])?;
            return Ok(None);
        }
        self.foresight.predicted = true;
        self.foresight.tried.insert(likely.signature);
        let reasoning = "Runs with a goal like this one did this next, so no model is needed.".to_owned();
        Ok(Some(Predicted { next: Move::Act(step), probability: likely.probability, reasoning }))
    }

    /// The whole course of `tiller predict`, once the start page is open.
    pub async fn follow_predictions(&mut self, steps: u32) -> Result<(), Fault> {
        if self.request.no_learn {
            let why = "Predictions come from past runs, so they cannot be followed with --no-learn.".to_owned();
            return Err(Fault::Unfit { code: "no_prediction", why });
        }
        let mut taken = HashSet::new();
        for _ in 0..steps {
            self.observe_loaded().await?;
            let Some(Doable { step, probability, .. }) = self.next_safe()? else { break };
            let situation = self.history_at(&self.page.url).at(&self.page.url).map(|context| context.keys());
            if !taken.insert((self.page.url.clone(), situation, step.to_string())) {
                return Ok(self.journal.notice("The predictions go in a circle from here.")?);
            }
            self.foresight.predicted = true;
            let reasoning = format!("Going by past runs, this comes next with a probability of {probability:.2}.");
            self.take_step(&Move::Act(step), Method::Memory, reasoning).await?;
            if self.request.dry_run {
                return Err(Fault::DryRun);
            }
        }
        self.mind_held_requests().await?;
        if taken.is_empty() {
            let why = format!(
                "No safe action on this page has a probability of {} or more, so nothing was done; run some goals \
                 here first, or lower the setting prediction.threshold.",
                self.settings.prediction.threshold
            );
            return Err(Fault::Unfit { code: "no_prediction", why });
        }
        Ok(())
    }

    fn next_safe(&self) -> Result<Option<Doable>, Fault> {
        let (history, threshold) = (self.history_at(&self.page.url), self.settings.prediction.threshold);
        for found in doable(&self.store, &history, &self.page, threshold)? {
            let Some(why) = self.is_risky(found.action.clone(), true) else { return Ok(Some(found)) };
            self.journal.notice(format!("The prediction '{}' was skipped. {why}", found.step))?;
            self.store.add_prediction_figures(&[(Figure::Filtered, 1.0)])?;
        }
        Ok(None)
    }
}
