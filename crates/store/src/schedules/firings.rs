//! Claiming a schedule's times, and the log of what became of them.

use rusqlite::{Connection, OptionalExtension, params};
use tiller_protocol::{Firing, Missed, RunId, RunResult, Status, WaitingApproval};

use super::{StoredSchedule, json, ms, signed};
use crate::{Result, Store};

/// Of each schedule, and as many again of those that fell short unseen. Older ones are dropped, and their runs stay in the history.
const KEPT_FIRINGS: u32 = 50;
/// It is claimed or running, and has not ended.
const GOING: &str = "missed IS NULL AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run AND result IS NOT NULL)";

/// What one process means to do about the times that have come.
pub struct Claim {
    pub settled_ms: u64,
    /// The first of those that went by, and all of them.
    pub missed: Option<(u64, Missed)>,
    /// The one to run, and what to enter for it if the last run is still going.
    pub due: Option<(u64, Missed)>,
}

impl Store {
    /// Does nothing unless the schedule is as it was read, so of several processes one wins. Gives that one the firing
    /// to run, if there is one. It is on the disk by then, so that not even a power cut lets a time run twice.
    pub fn claim(&self, schedule: &StoredSchedule, claim: Claim) -> Result<Option<i64>> {
        // A run whose process has died is not still going.
        self.stop_abandoned_runs()?;
        let mut database = self.database.lock();
        database.pragma_update(None, "synchronous", "FULL")?;
        let claimed = enter_claim(&mut database, schedule, claim);
        database.pragma_update(None, "synchronous", "NORMAL")?;
        claimed
    }

    /// False if the schedule has been removed meanwhile.
    pub fn start_firing(&self, firing: i64, run: &RunId) -> Result<bool> {
        const START: &str = "UPDATE firings SET run = ? WHERE number = ? AND missed IS NULL";
        Ok(self.database.lock().execute(START, params![run.0, firing])? > 0)
    }

    /// Enters a claimed time as missed after all.
    pub fn miss_firing(&self, firing: i64, missed: &Missed) -> Result<()> {
        const MISS: &str = "UPDATE firings SET missed = ? WHERE number = ? AND run IS NULL AND missed IS NULL";
        Ok(self.database.lock().execute(MISS, params![serde_json::to_string(missed)?, firing]).map(drop)?)
    }

    /// The claims that have no run yet, each with its time.
    pub fn unstarted_firings(&self) -> Result<Vec<(i64, u64)>> {
        let database = self.database.lock();
        let mut query =
            database.prepare_cached("SELECT number, due_ms FROM firings WHERE run IS NULL AND missed IS NULL")?;
        let rows = query.query_map([], |row| Ok((row.get(0)?, ms(row, 1)?)))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Ends the scheduled runs whose process has died, and says whether any other is going.
    pub fn check_firings(&self) -> Result<bool> {
        let going = format!("SELECT EXISTS (SELECT 1 FROM firings WHERE {GOING})");
        let is_going: bool = self.database.lock().query_row(&going, [], |row| row.get(0))?;
        if is_going {
            self.stop_abandoned_runs()?;
        }
        Ok(is_going)
    }

    /// Newest first.
    pub fn firings(&self, schedule: u32) -> Result<Vec<Firing>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT due_ms, firings.run, result, missed, seen, events.json, coalesce(deadline_ms, 0) FROM firings
             LEFT JOIN runs ON runs.id = firings.run
             LEFT JOIN events ON events.run = firings.run AND seq = asked AND answer IS NULL AND NOT stop
             WHERE schedule = ? ORDER BY firings.number DESC",
        )?;
        let rows = query.query_map([schedule], |row| {
            let (result, missed): (Option<RunResult>, Option<Missed>) = (json(row, 2)?, json(row, 3)?);
            let (seen, deadline_ms): (bool, u64) = (row.get(4)?, ms(row, 6)?);
            let fell_short = |result: &RunResult| result.status != Status::Succeeded;
            Ok(Firing {
                due_ms: ms(row, 0)?,
                run: row.get::<_, Option<String>>(1)?.map(RunId),
                unseen: !seen && (missed.is_some() || result.as_ref().is_some_and(fell_short)),
                waiting: json(row, 5)?.map(|approval| WaitingApproval { approval, deadline_ms }),
                result,
                missed,
            })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub fn see_firings(&self, schedule: u32) -> Result<()> {
        let see = format!("UPDATE firings SET seen = 1 WHERE schedule = ? AND NOT seen AND NOT ({GOING})");
        Ok(self.database.lock().execute(&see, [schedule]).map(drop)?)
    }
}

fn enter_claim(database: &mut Connection, schedule: &StoredSchedule, claim: Claim) -> Result<Option<i64>> {
    const SETTLE: &str = "UPDATE schedules SET settled_ms = ? WHERE id = ? AND settled_ms = ? AND NOT paused";
    const CLAIM: &str = "INSERT INTO firings (schedule, due_ms) VALUES (?, ?) RETURNING number";
    let (change, id) = (database.transaction()?, schedule.id);
    if change.execute(SETTLE, params![signed(claim.settled_ms), id, signed(schedule.settled_ms)])? == 0 {
        return Ok(None);
    }
    if let Some((first, missed)) = claim.missed {
        enter_missed(&change, id, first, missed)?;
    }
    let mut firing = None;
    if let Some((due, if_going)) = claim.due {
        let going = format!("SELECT EXISTS (SELECT 1 FROM firings WHERE schedule = ? AND {GOING})");
        if change.query_row(&going, [id], |row| row.get(0))? {
            enter_missed(&change, id, due, if_going)?;
        } else {
            firing = Some(change.query_row(CLAIM, params![id, signed(due)], |row| row.get(0))?);
        }
    }
    let prune = format!(
        "DELETE FROM firings WHERE NOT ({GOING})
         AND number IN (SELECT number FROM firings WHERE schedule = ?1 ORDER BY number DESC LIMIT -1 OFFSET ?2)
         AND number NOT IN (SELECT firings.number FROM firings LEFT JOIN runs ON runs.id = run
                            WHERE schedule = ?1 AND NOT seen
                              AND iif(json_valid(result), result ->> 'status', '') != 'succeeded'
                            ORDER BY firings.number DESC LIMIT ?2)"
    );
    change.execute(&prune, [id, KEPT_FIRINGS])?;
    change.commit()?;
    Ok(firing)
}

/// Those that are missed alike, one after the other, share an entry until the user has seen it.
fn enter_missed(change: &Connection, schedule: u32, first: u64, missed: Missed) -> Result<()> {
    const LAST: &str =
        "SELECT number, iif(seen, NULL, missed) FROM firings WHERE schedule = ? ORDER BY number DESC LIMIT 1";
    let last = change.query_row(LAST, [schedule], |row| Ok((row.get::<_, i64>(0)?, json::<Missed>(row, 1)?)));
    match last.optional()? {
        Some((number, Some(last))) if last.why == missed.why => {
            let all =
                Missed { count: last.count.saturating_add(missed.count), more: last.more || missed.more, ..missed };
            let all = serde_json::to_string(&all)?;
            change.execute("UPDATE firings SET missed = ? WHERE number = ?", params![all, number])?
        }
        _ => change.execute(
            "INSERT INTO firings (schedule, due_ms, missed) VALUES (?, ?, ?)",
            params![schedule, signed(first), serde_json::to_string(&missed)?],
        )?,
    };
    Ok(())
}
