//! Boiling an ended run's events down to the rows that the figures are made from.

use rusqlite::{Connection, OptionalExtension, params};
use tiller_protocol::{AttemptResult, Event, EventBody, Method, RunId, RunResult, Status, Verdict};

use crate::{Result, Store, history, search::site_of};

/// How many older runs are read before others get a turn at the database.
const AT_A_TIME: u32 = 100;

#[derive(Default)]
struct Facts<'a> {
    is_aside: bool,
    result: Option<&'a RunResult>,
    waited_ms: u64,
    site: Option<String>,
    ladder: Option<&'a [Method]>,
    workflow: Option<&'a str>,
    revision: Option<u32>,
    taught_by: Option<&'a str>,
    steps: Vec<Step<'a>>,
}

#[derive(Default)]
struct Step<'a> {
    action: Option<&'a str>,
    site: Option<String>,
    /// The place in [`Method::ALL`] of the dearest method that it needed.
    method: u8,
    verified: bool,
    waited_ms: u64,
    ms: u64,
}

impl Step<'_> {
    fn needed(&mut self, method: Method) {
        let place = Method::ALL.into_iter().zip(0..).find_map(|(listed, place)| (listed == method).then_some(place));
        self.method = self.method.max(place.unwrap_or(0));
    }
}

/// Tells the time that a run spent waiting for the user from the time that it worked.
#[derive(Default)]
struct Waits {
    asking: bool,
    paused: bool,
    last_ms: u64,
}

impl Waits {
    /// How long the run waited just before this event.
    fn before(&mut self, Event { body, at_ms, .. }: &Event) -> u64 {
        use EventBody as E;
        // A step that is under way goes on in a pause, and its events show that.
        let idle =
            self.paused && matches!(body, E::Resumed | E::TookOver { .. } | E::Correction { .. } | E::RunFinished(_));
        let waited = if self.asking || idle { at_ms.saturating_sub(self.last_ms) } else { 0 };
        self.last_ms = *at_ms;
        match body {
            E::ApprovalRequested(_) | E::QuestionAsked(_) => self.asking = true,
            // A question that times out has no answer, but its attempt or its step ends.
            E::ApprovalResolved { .. } | E::QuestionAnswered { .. } | E::Attempt(_) | E::Verification { .. } => {
                self.asking = false;
            }
            E::Paused => self.paused = true,
            E::Resumed => self.paused = false,
            _ => {}
        }
        waited
    }
}

fn distil(events: &[Event]) -> Facts<'_> {
    let (mut facts, mut step, mut waits) = (Facts::default(), Step::default(), Waits::default());
    for event in events {
        let waited = waits.before(event);
        facts.waited_ms = facts.waited_ms.saturating_add(waited);
        step.waited_ms = step.waited_ms.saturating_add(waited);
        match &event.body {
            EventBody::RunStarted { url, dry_run, trial, ladder, .. } => {
                facts.is_aside |= *dry_run || *trial;
                (facts.site, facts.ladder) = (url.as_deref().and_then(site_of), ladder.as_deref());
            }
            EventBody::Batch(_) => facts.is_aside = true,
            EventBody::Replaying { workflow, revision, taught_by, .. } => {
                (facts.workflow, facts.revision) = (Some(workflow.as_str()), *revision);
                facts.taught_by = taught_by.as_ref().map(|run| run.0.as_str());
            }
            EventBody::Observation { url, .. } => {
                step = Step { site: site_of(url), ..Step::default() };
                facts.site = step.site.clone().or(facts.site);
            }
            EventBody::Reasoning { method, .. } => step.needed(*method),
            EventBody::Attempt(attempt) if attempt.result == AttemptResult::Answered => step.needed(attempt.method),
            EventBody::Action { action, method, .. } => {
                // `none` closes a step in which nothing was chosen.
                step.action = Some(action.as_str()).filter(|action| *action != "none");
                method.iter().for_each(|method| step.needed(*method));
            }
            EventBody::Verification { verdict, duration_ms, .. } => {
                let step = std::mem::take(&mut step);
                if *verdict != Verdict::Skipped && step.action.is_some() {
                    let ms = duration_ms.saturating_sub(step.waited_ms);
                    facts.steps.push(Step { verified: *verdict == Verdict::Verified, ms, ..step });
                }
            }
            EventBody::RunFinished(result) => facts.result = Some(result),
            _ => {}
        }
    }
    facts
}

/// Writes the rows of the run of this number, in place of any that it had.
pub(crate) fn record(database: &Connection, number: i64, events: &[Event]) -> Result<()> {
    let facts = distil(events);
    let counts = !facts.is_aside && facts.result.is_some();
    let failed = facts.result.and_then(|result| result.workflow_step.as_ref());
    let stored = |ms: u64| i64::try_from(ms).unwrap_or(i64::MAX);
    database.prepare_cached("DELETE FROM run_facts WHERE run = ?")?.execute([number])?;
    database
        .prepare_cached(
            "INSERT INTO run_facts SELECT number, ?, started_ms, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM runs WHERE number = ?",
        )?
        .execute(params![
            counts,
            facts.result.map_or(Status::Unverified, |result| result.status).to_string(),
            facts.result.and_then(|result| result.reason_code.as_ref()),
            facts.result.and_then(|result| result.cost_usd),
            stored(facts.result.map_or(0, |result| result.duration_ms).saturating_sub(facts.waited_ms)),
            facts.site,
            facts.ladder.map(serde_json::to_string).transpose()?,
            facts.workflow,
            facts.revision,
            facts.taught_by.map(|run| first_teacher(database, run)).transpose()?.flatten(),
            failed.map(|step| &step.workflow),
            failed.and_then(|step| step.revision),
            failed.map(|step| &step.place),
            number,
        ])?;
    let mut insert = database.prepare_cached("INSERT INTO step_facts VALUES (?, ?, ?, ?, ?, ?)")?;
    for step in facts.steps.iter().filter(|_| counts) {
        insert.execute(params![number, step.action, step.site, step.method, step.verified, stored(step.ms)])?;
    }
    Ok(())
}

/// A workflow can be saved from a replay. What it spares is then the run that taught that replay.
fn first_teacher(database: &Connection, run: &str) -> Result<Option<String>> {
    let mut query = database.prepare_cached(
        "SELECT iif(workflow IS NULL, id, taught_by) FROM runs LEFT JOIN run_facts ON run = number WHERE id = ?",
    )?;
    Ok(query.query_row([run], |row| row.get(0)).optional()?.flatten())
}

impl Store {
    /// Gives their rows to the runs of an older Tiller, and to those that lost them to damage. It is not done at the
    /// opening, which would then have to read all the events that there are.
    pub(super) fn fill_in_facts(&self) -> Result<()> {
        const LACKING: &str = "SELECT number, id FROM runs WHERE number > ?
            AND NOT EXISTS (SELECT 1 FROM run_facts WHERE run = number) AND result IS NOT NULL ORDER BY number LIMIT ?";
        let lacking = |database: &Connection, after: i64| -> rusqlite::Result<Vec<(i64, RunId)>> {
            let mut query = database.prepare_cached(LACKING)?;
            query.query_map(params![after, AT_A_TIME], |row| Ok((row.get(0)?, RunId(row.get(1)?))))?.collect()
        };
        let mut after = 0;
        loop {
            let mut database = self.database.lock();
            // Looking needs no write lock, and most often there is nothing to do.
            if lacking(&database, after)?.is_empty() {
                return Ok(());
            }
            let change = database.transaction()?;
            for (number, run) in lacking(&change, after)? {
                record(&change, number, &history::read_events(&change, &run)?)?;
                after = number;
            }
            change.commit()?;
            parking_lot::MutexGuard::unlock_fair(database);
        }
    }
}
