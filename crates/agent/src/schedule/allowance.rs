//! A schedule's allowance: one revision's risky steps, unasked until a set time. It is a batch's grant, kept.

use tiller_protocol::{Risk, ScheduleAllowance, SchedulePlan, ScheduleStakes};
use tiller_store::{Store, schedules::StoredSchedule};

use super::{ScheduleError, now_ms, plan};
use crate::{
    EngineError,
    batch::Stakes,
    replay::{Program, Source},
    run::Run,
};

const LONGEST_TERM: u32 = 90 * 24 * 3600;

/// What the current revision risks with the plan's values, and the same to show.
pub fn weigh(store: &Store, plan: &SchedulePlan) -> Result<(Stakes, ScheduleStakes), EngineError> {
    let Program { workflow, source, mut values } = plan::program(store, plan)?;
    let revision = if let Source::Saved { revision } = source { revision } else { 0 };
    for parameter in &workflow.parameters {
        values.entry(parameter.name.clone()).or_insert_with(|| parameter.default.clone().unwrap_or_default());
    }
    let stakes = Stakes::of(store, &workflow, revision, None, &[values])?;
    let shown = ScheduleStakes { revision, steps: stakes.risks(), sites: stakes.sites.keys().cloned().collect() };
    Ok((stakes, shown))
}

pub fn give(store: &Store, schedule: &StoredSchedule, revision: u32, seconds: u32) -> Result<(), EngineError> {
    let name = schedule.plan.workflow.clone();
    if !(1..=LONGEST_TERM).contains(&seconds) {
        return Err(ScheduleError::Term.into());
    }
    if !schedule.has_workflow {
        return Err(ScheduleError::Deleted(name).into());
    }
    let (stakes, covers) = weigh(store, &schedule.plan)?;
    if covers.steps.is_empty() {
        return Err(ScheduleError::NothingRisky(name).into());
    }
    let until_ms = now_ms() + u64::from(seconds) * 1000;
    if covers.revision != revision || !store.allow(schedule, &stakes.revisions(), &covers, until_ms)? {
        return Err(ScheduleError::Outdated(revision).into());
    }
    Ok(())
}

/// An expiry is stored as soon as it is seen, so that a clock that is set back does not undo it.
pub fn current(store: &Store, schedule: u32) -> Result<Option<ScheduleAllowance>, EngineError> {
    let allowance = store.allowance(schedule)?;
    if allowance.as_ref().is_some_and(|it| it.void.is_none() && it.until_ms <= now_ms()) {
        store.void_allowance(schedule, "it has expired")?;
        return Ok(store.allowance(schedule)?);
    }
    Ok(allowance)
}

impl Run {
    /// Whether its schedule's allowance covers the step in hand. All is read afresh, so what ends one does so at once.
    pub fn is_allowed_on_schedule(&self, risk: Risk, site: &str) -> Result<bool, EngineError> {
        let Some(fired) = self.engine.timekeeper.schedule_of(self.journal.run()) else { return Ok(false) };
        if self.step_in_hand().is_some_and(|step| step.healed) {
            self.store.void_allowance(fired.id, "a step had to heal")?;
            return Ok(false);
        }
        // Weighed before the allowance is read: if that still holds then, these are the revisions that it is for.
        let weighed = weigh(&self.store, &fired.plan).inspect_err(|error| tracing::warn!(%error, "no allowance holds"));
        let Ok((stakes, _)) = weighed else { return Ok(false) };
        let holds = |it: ScheduleAllowance| it.void.is_none() && it.covers.sites.iter().any(|known| known == site);
        Ok(current(&self.store, fired.id)?.is_some_and(holds)
            && self.store.schedules()?.iter().any(|now| now.id == fired.id && plan::acts_alike(now, &fired))
            && self.is_covered_by(&stakes.grant(), risk, site))
    }
}
