//! Runs and their events.

use rusqlite::{Connection, OptionalExtension, Row, params};
use tiller_protocol::{Event, EventBody, RunId, RunResult, RunSummary, Status};

use crate::{Result, RunLock, Store, StoreError, metrics::facts, search};

impl Store {
    /// `learn` says whether the run may later be offered as a similar one.
    pub fn begin_run(
        &self,
        run: &RunId,
        goal: &str,
        url: Option<&str>,
        started_ms: u64,
        learn: bool,
    ) -> Result<RunLock> {
        // The lock comes first, so that nobody sees the row without it.
        let lock = RunLock::take(&self.home, run)?.ok_or_else(|| StoreError::StillRunning(run.clone()))?;
        let mut database = self.database.lock();
        let change = database.transaction()?;
        change.execute(
            "INSERT INTO runs (id, goal, url, started_ms, learn) VALUES (?, ?, ?, ?, ?)",
            params![run.0, goal, url, i64::try_from(started_ms).unwrap_or(i64::MAX), learn],
        )?;
        search::index_run(&change, change.last_insert_rowid(), goal, url)?;
        change.commit()?;
        Ok(lock)
    }

    /// A `run_finished` event also completes the run's summary.
    pub fn append(&self, event: &Event) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        insert_event(&change, event)?;
        Ok(change.commit()?)
    }

    pub fn events(&self, run: &RunId) -> Result<Vec<Event>> {
        let database = self.database.lock();
        find(&database, run)?;
        read_events(&database, run)
    }

    pub fn note_visit(&self, run: &RunId, origin: &str) -> Result<()> {
        self.database.lock().prepare_cached("INSERT OR IGNORE INTO visits VALUES (?, ?)")?.execute([&run.0, origin])?;
        Ok(())
    }

    /// Addresses on the sites that the run has seen. A run of the first format has only those of its observations.
    pub fn visits(&self, run: &RunId) -> Result<Vec<String>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT origin FROM visits WHERE run = ?1 UNION SELECT json ->> 'url' FROM events
             WHERE run = ?1 AND NOT EXISTS (SELECT 1 FROM visits WHERE run = ?1)
               AND json_valid(json) AND json_type(json, '$.url') = 'text'",
        )?;
        Ok(query.query_map([&run.0], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    /// Takes a whole id, or the start of only one.
    pub fn find_run(&self, id_or_prefix: &str) -> Result<RunId> {
        let database = self.database.lock();
        let ids: Vec<String> = database
            .prepare_cached("SELECT id FROM runs WHERE ?1 != '' AND instr(id, ?1) = 1 ORDER BY length(id) LIMIT 2")?
            .query_map([id_or_prefix], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        match ids.as_slice() {
            [] => Err(StoreError::NoSuchRun(id_or_prefix.to_owned())),
            [id, others @ ..] if others.is_empty() || id == id_or_prefix => Ok(RunId(id.clone())),
            _ => Err(StoreError::AmbiguousRun(id_or_prefix.to_owned())),
        }
    }

    /// Lets `mask` take a secret out of all the run's events, and with them its goal, and wipes the old text from
    /// the files.
    pub fn redact(&self, run: &RunId, mask: impl FnOnce(&mut [Event])) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let Found { number, finished } = find(&change, run)?;
        let stored = read_events(&change, run)?;
        let mut masked = stored.clone();
        mask(&mut masked);
        if masked == stored {
            return Ok(());
        }
        for (_, event) in stored.iter().zip(&masked).filter(|(old, new)| old != new) {
            change.execute("DELETE FROM events WHERE run = ? AND seq = ?", params![run.0, event.seq])?;
            insert_event(&change, event)?;
            if let EventBody::RunStarted { goal, url, .. } = &event.body {
                change.execute("UPDATE runs SET goal = ?, url = ? WHERE number = ?", params![goal, url, number])?;
                search::index_goal(&change, number, goal)?;
                let address = url.as_deref().unwrap_or_default().to_lowercase();
                change.execute("UPDATE run_text SET url = ? WHERE rowid = ?", params![address, number])?;
            }
        }
        if finished {
            search::index_steps(&change, number, run, &masked)?;
            facts::record(&change, number, &masked)?;
        }
        change.commit()?;
        wipe_log(&database)
    }

    /// Deletes its events, screenshots, dataset and files in `downloads/` too. A run that is still going is refused.
    pub fn delete_run(&self, run: &RunId) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let found = find(&change, run)?;
        if !found.finished && RunLock::take(&self.home, run)?.is_none() {
            return Err(StoreError::StillRunning(run.clone()));
        }
        self.delete_downloads(&change, run)?;
        self.delete_datasets(&[run])?;
        self.remove_run(&change, run, found.number)?;
        change.commit()?;
        wipe_log(&database)
    }

    pub(crate) fn remove_run(&self, change: &Connection, run: &RunId, number: i64) -> Result<()> {
        // Files first: if they cannot go, the run stays listed and deleting can be tried again.
        self.delete_screenshots(run)?;
        change.execute("DELETE FROM run_text WHERE rowid = ?", [number])?;
        change.execute("DELETE FROM step_text WHERE rowid = ?", [number])?;
        change.execute("DELETE FROM runs WHERE number = ?", [number])?;
        Ok(())
    }
}

/// The write-ahead log keeps old pages, and with them what was just removed.
pub(crate) fn wipe_log(database: &Connection) -> Result<()> {
    Ok(database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
}

pub(crate) struct Found {
    number: i64,
    pub finished: bool,
}

pub(crate) fn find(database: &Connection, run: &RunId) -> Result<Found> {
    database
        .prepare_cached("SELECT number, result IS NOT NULL FROM runs WHERE id = ?")?
        .query_row([&run.0], |row| Ok(Found { number: row.get(0)?, finished: row.get(1)? }))
        .optional()?
        .ok_or_else(|| StoreError::NoSuchRun(run.0.clone()))
}

pub(crate) fn insert_event(database: &Connection, event: &Event) -> Result<()> {
    let number = find(database, &event.run)?.number;
    let json = serde_json::to_string(event)?;
    database.prepare_cached("INSERT INTO events (run, seq, json) VALUES (?, ?, ?)")?.execute(params![
        event.run.0,
        event.seq,
        json
    ])?;
    if let EventBody::RunFinished(result) = &event.body {
        let json = serde_json::to_string(result)?;
        database.execute("UPDATE runs SET result = ? WHERE number = ?", params![json, number])?;
        search::index_answer(database, number, result.answer.as_ref())?;
        let events = read_events(database, &event.run)?;
        search::index_steps(database, number, &event.run, &events)?;
        facts::record(database, number, &events)?;
    }
    Ok(())
}

pub(crate) fn read_events(database: &Connection, run: &RunId) -> Result<Vec<Event>> {
    read_events_from(database, run, 0, u32::MAX)
}

/// An event that cannot be read, such as a kind that a newer Tiller added, becomes a notice and hides no other.
pub(crate) fn read_events_from(database: &Connection, run: &RunId, seq: u32, limit: u32) -> Result<Vec<Event>> {
    let mut query =
        database.prepare_cached("SELECT seq, json FROM events WHERE run = ? AND seq >= ? ORDER BY seq LIMIT ?")?;
    let mut events: Vec<Event> = Vec::new();
    for row in query.query_map(params![run.0, seq, limit], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))? {
        let (seq, json) = row?;
        let event = serde_json::from_str(&json).unwrap_or_else(|error| {
            tracing::warn!(%error, %run, seq, "a stored event cannot be read");
            let text = "This version of Tiller cannot read one of the run's events.".to_owned();
            let at_ms = events.last().map_or(0, |last| last.at_ms);
            Event { body: EventBody::Notice { text }, run: run.clone(), step: None, seq, at_ms }
        });
        events.push(event);
    }
    Ok(events)
}

pub(crate) const SUMMARY_COLUMNS: &str = "runs.id, runs.goal, runs.url, runs.started_ms, runs.result,
    (SELECT site FROM run_sites WHERE run_sites.run = runs.id ORDER BY run_sites.steps DESC LIMIT 1)";

pub(crate) fn read_summary(row: &Row<'_>) -> rusqlite::Result<RunSummary> {
    let result = row.get::<_, Option<String>>(4)?.map(|json| {
        serde_json::from_str(&json).unwrap_or_else(|error| {
            let reason = format!("This version of Tiller cannot read how the run ended: {error}.");
            bare_result(Status::Unverified, &reason, "unreadable_result")
        })
    });
    let started_ms = row.get::<_, i64>(3)?.unsigned_abs();
    Ok(RunSummary {
        run: RunId(row.get(0)?),
        goal: row.get(1)?,
        url: row.get(2)?,
        site: row.get(5)?,
        started_ms,
        result,
    })
}

pub(crate) fn bare_result(status: Status, reason: &str, code: &str) -> RunResult {
    RunResult {
        status,
        answer: None,
        reason: Some(reason.to_owned()),
        reason_code: Some(code.to_owned()),
        may_have_submitted: false,
        steps: 0,
        model_calls: 0,
        cost_usd: None,
        duration_ms: 0,
        input_tokens: 0,
        output_tokens: 0,
        downloads: Vec::new(),
        outputs: serde_json::Map::new(),
        workflow_step: None,
        above_alert_usd: None,
    }
}
