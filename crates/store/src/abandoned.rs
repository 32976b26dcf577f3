//! Ending the runs whose process died under them.

use tiller_protocol::{Event, EventBody, RunId, Status, Verdict};

use crate::{Result, RunLock, Store, StoreError, history};

/// Actions that cannot have sent anything. Any other, known or not, may have.
const ONLY_LOOK: [&str; 16] = [
    "ask",
    "done",
    "fail",
    "none",
    "save_pdf",
    "hover",
    "scroll",
    "scroll_to",
    "find",
    "wait_for",
    "wait_gone",
    "wait_download",
    "expect",
    "read",
    "extract",
    "switch_tab",
];

impl Store {
    /// Whether the run may have sent something. It is what an interrupted run's `may_have_submitted` says.
    ///
    /// A batch runs a row again on the strength of it, so `true` is on the disk before this returns.
    pub fn mark_sent(&self, run: &RunId, sent: bool) -> Result<()> {
        let database = self.database.lock();
        database.pragma_update(None, "synchronous", if sent { "FULL" } else { "NORMAL" })?;
        let marked = database.execute("UPDATE runs SET sent = ? WHERE id = ?", (sent, &run.0));
        database.pragma_update(None, "synchronous", "NORMAL")?;
        Ok(marked.map(drop)?)
    }

    /// On a full disk they wait, so that the history can still be read and deleted.
    pub(crate) fn stop_abandoned_runs(&self) -> Result<()> {
        match self.end_abandoned_runs() {
            Err(error @ StoreError::DiskFull) => tracing::warn!(%error, "interrupted runs stay unfinished for now"),
            Err(error) => {
                self.note(&error);
                return Err(error);
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn end_abandoned_runs(&self) -> Result<()> {
        let mut database = self.database.lock();
        let unfinished: Vec<(RunId, i64)> = database
            .prepare_cached("SELECT id, started_ms FROM runs WHERE result IS NULL")?
            .query_map([], |row| Ok((RunId(row.get(0)?), row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        for (run, started_ms) in unfinished {
            let Some(_lock) = RunLock::take(&self.home, &run)? else { continue };
            let change = database.transaction()?;
            // It may have ended, and even been deleted, since it was listed.
            match history::find(&change, &run) {
                Ok(found) if !found.finished => {}
                Ok(_) | Err(StoreError::NoSuchRun(_)) => continue,
                Err(error) => return Err(error),
            }
            let events = history::read_events(&change, &run)?;
            let sent = change.query_row("SELECT sent FROM runs WHERE id = ?", [&run.0], |row| row.get(0))?;
            history::insert_event(&change, &ending(run, started_ms.unsigned_abs(), sent, &events))?;
            change.commit()?;
        }
        Ok(())
    }
}

fn ending(run: RunId, started_ms: u64, sent: bool, events: &[Event]) -> Event {
    let mut result = history::bare_result(Status::Stopped, "Tiller ended before the run did.", "interrupted");
    result.cost_usd = Some(0.0);
    let mut dry = false;
    for event in events {
        result.steps = result.steps.max(event.step.unwrap_or(0));
        match &event.body {
            EventBody::RunStarted { dry_run, .. } => dry = *dry_run,
            EventBody::Action { action, .. } => {
                result.may_have_submitted |= !dry && !ONLY_LOOK.contains(&action.as_str());
            }
            EventBody::Verification { verdict, .. } if *verdict != Verdict::Unverified => {
                result.may_have_submitted = false;
            }
            EventBody::Attempt(attempt) if attempt.input_tokens > 0 => {
                result.model_calls += 1;
                result.input_tokens = result.input_tokens.saturating_add(attempt.input_tokens);
                result.output_tokens = result.output_tokens.saturating_add(attempt.output_tokens);
                result.cost_usd = result.cost_usd.zip(attempt.cost_usd).map(|(sum, cost)| sum + cost);
            }
            _ => {}
        }
    }
    if result.may_have_submitted {
        let reason = "Tiller ended in the middle of an action, so check the site before running the goal again.";
        result.reason = Some(reason.to_owned());
    } else if sent {
        let reason = "Tiller ended after the run may have sent something, so check the site before running it again.";
        (result.may_have_submitted, result.reason) = (true, Some(reason.to_owned()));
    }
    let (seq, at_ms) = events.last().map_or((0, started_ms), |last| (last.seq.saturating_add(1), last.at_ms));
    result.duration_ms = at_ms.saturating_sub(started_ms);
    Event { body: EventBody::RunFinished(result), run, step: None, seq, at_ms }
}
