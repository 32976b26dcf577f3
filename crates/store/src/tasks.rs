//! What a server of tasks keeps and reads: idempotency keys, and runs that are still being written.

use std::fs::File;

use rusqlite::{OptionalExtension, params};
use tiller_protocol::{Event, RunId};

use crate::{Result, Store, StoreError, disk, history};

const KEY_DAYS: u32 = 30;

/// The idempotency keys. While one thread or process has them, no other does.
pub struct TaskKeys<'a> {
    store: &'a Store,
    lock: File,
}

pub struct UsedKey {
    /// The digest of the request that it came with.
    pub request: Vec<u8>,
    pub run: RunId,
}

/// Some of a run's events.
pub struct Stretch {
    pub events: Vec<Event>,
    /// The run has ended, and no event follows these.
    pub is_last: bool,
}

impl TaskKeys<'_> {
    pub fn find(&self, key: &[u8]) -> Result<Option<UsedKey>> {
        let database = self.store.database.lock();
        database
            .prepare_cached("DELETE FROM task_keys WHERE used_ms < (unixepoch() - ? * 86400) * 1000")?
            .execute([KEY_DAYS])?;
        let mut query = database.prepare_cached("SELECT request, run FROM task_keys WHERE key = ?")?;
        Ok(query.query_row([key], |row| Ok(UsedKey { request: row.get(0)?, run: RunId(row.get(1)?) })).optional()?)
    }

    /// The run acts on the strength of it, so it is on the disk before this returns.
    pub fn keep(&self, key: &[u8], request: &[u8], run: &RunId) -> Result<()> {
        let database = self.store.database.lock();
        database.pragma_update(None, "synchronous", "FULL")?;
        let kept = database
            .execute("INSERT INTO task_keys VALUES (?, ?, ?, unixepoch() * 1000)", params![key, request, run.0]);
        database.pragma_update(None, "synchronous", "NORMAL")?;
        Ok(kept.map(drop)?)
    }
}

impl Drop for TaskKeys<'_> {
    fn drop(&mut self) {
        // Closing is not enough: a child that is being started shares the lock until it execs.
        if let Err(error) = self.lock.unlock() {
            tracing::warn!(%error, "could not unlock the idempotency keys");
        }
    }
}

impl Store {
    pub fn task_keys(&self) -> Result<TaskKeys<'_>> {
        let path = self.home.join("tasks.lock");
        let lock = disk::lock_file(&path)?;
        lock.lock().map_err(StoreError::file("lock", &path))?;
        Ok(TaskKeys { store: self, lock })
    }

    /// At most `limit` events, from the one numbered `seq`.
    pub fn events_from(&self, run: &RunId, seq: u32, limit: u32) -> Result<Stretch> {
        let database = self.database.lock();
        // Asked first, since another process may end the run between the two reads.
        let finished = history::find(&database, run)?.finished;
        let events = history::read_events_from(&database, run, seq, limit)?;
        Ok(Stretch { is_last: finished && events.len() < limit as usize, events })
    }

    /// The run's latest event that opens or closes an approval or a question.
    pub fn last_exchange(&self, run: &RunId) -> Result<Option<Event>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT seq FROM events WHERE run = ? AND iif(json_valid(json), json ->> 'type', NULL)
             IN ('approval_requested', 'approval_resolved', 'question_asked', 'question_answered')
             ORDER BY seq DESC LIMIT 1",
        )?;
        let Some(seq) = query.query_row([&run.0], |row| row.get(0)).optional()? else { return Ok(None) };
        Ok(history::read_events_from(&database, run, seq, 1)?.pop())
    }

    /// The runs of every process that have not ended, oldest first. One whose process has died is ended here.
    pub fn going_runs(&self) -> Result<Vec<RunId>> {
        self.stop_abandoned_runs()?;
        let database = self.database.lock();
        let mut query = database.prepare_cached("SELECT id FROM runs WHERE result IS NULL ORDER BY number")?;
        Ok(query.query_map([], |row| row.get(0).map(RunId))?.collect::<rusqlite::Result<_>>()?)
    }
}
