//! The ledger of a workflow and a sheet: what became of each row.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiller_protocol::{RowState, RunId};

use crate::{Result, RunLock, Store, StoreError};

#[derive(Debug, Clone, PartialEq)]
pub struct Ledger {
    /// The sheet's path, or its name.
    pub sheet: String,
    /// The batch that last worked on it.
    pub run: RunId,
    pub results: PathBuf,
}

/// No field has a default, so that a damaged row is unreadable and cannot pass for one that has not run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LedgerRow {
    pub number: u32,
    /// A hash of each value.
    pub marks: BTreeMap<String, String>,
    pub state: RowState,
    pub run: Option<RunId>,
    pub reason: Option<String>,
    pub reason_code: Option<String>,
    pub outputs: Map<String, Value>,
    pub downloads: Vec<PathBuf>,
}

impl Store {
    /// Newest first.
    pub fn ledgers(&self, workflow: &str) -> Result<Vec<Ledger>> {
        let database = self.database.lock();
        let mut query = database
            .prepare_cached("SELECT sheet, run, results FROM batches WHERE workflow = ? ORDER BY number DESC")?;
        let ledgers = query.query_map([workflow], |row| {
            Ok(Ledger { sheet: row.get(0)?, run: RunId(row.get(1)?), results: row.get::<_, String>(2)?.into() })
        })?;
        Ok(ledgers.collect::<rusqlite::Result<_>>()?)
    }

    /// `None` while the batch is going, here or in another process. A row that damage to the database has cost, or may
    /// have cost, is a `None` among the others.
    pub fn ledger_with_gaps(&self, batch: &RunId) -> Result<Option<Vec<Option<LedgerRow>>>> {
        const ROWS: &str =
            "SELECT json FROM batch_rows JOIN batches ON batches.number = batch WHERE run = ? ORDER BY position";
        if RunLock::take(&self.home, batch)?.is_none() {
            return Ok(None);
        }
        let database = self.database.lock();
        let mut query = database.prepare_cached(ROWS)?;
        let rows = query.query_map([&batch.0], |row| Ok(serde_json::from_str(&row.get::<_, String>(0)?).ok()))?;
        Ok(Some(rows.collect::<rusqlite::Result<_>>()?))
    }

    /// The same, without the gaps. A batch must not resume from this, since a lost row may have been sent.
    pub fn ledger_rows(&self, batch: &RunId) -> Result<Option<Vec<LedgerRow>>> {
        Ok(self.ledger_with_gaps(batch)?.map(|rows| rows.into_iter().flatten().collect()))
    }

    /// Starts a ledger in place of the one that the batch `replaces` left. `false`, and no change, if another batch
    /// has taken up that one or this sheet meanwhile.
    pub fn open_ledger(
        &self,
        workflow: &str,
        ledger: &Ledger,
        rows: &[LedgerRow],
        replaces: Option<&RunId>,
    ) -> Result<bool> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        if let Some(earlier) = replaces
            && change.execute("DELETE FROM batches WHERE run = ?", [&earlier.0])? == 0
        {
            return Ok(false);
        }
        const OPEN: &str =
            "INSERT OR IGNORE INTO batches (workflow, sheet, run, results) VALUES (?, ?, ?, ?) RETURNING number";
        let values = params![workflow, ledger.sheet, ledger.run.0, ledger.results.to_string_lossy()];
        let Some(batch) = change.query_row(OPEN, values, |row| row.get::<_, i64>(0)).optional()? else {
            return Ok(false);
        };
        for (position, row) in (0_u32..).zip(rows) {
            let mut insert = change.prepare_cached("INSERT INTO batch_rows VALUES (?, ?, ?)")?;
            insert.execute(params![batch, position, serde_json::to_string(row)?])?;
        }
        change.commit()?;
        Ok(true)
    }

    /// It is on the disk when this returns, so that not even a power cut lets a row run twice.
    pub fn enter_row(&self, batch: &RunId, position: usize, row: &LedgerRow) -> Result<()> {
        const ENTER: &str =
            "UPDATE batch_rows SET json = ? WHERE batch = (SELECT number FROM batches WHERE run = ?) AND position = ?";
        let (json, position) = (serde_json::to_string(row)?, i64::try_from(position).unwrap_or(i64::MAX));
        let database = self.database.lock();
        let synchronous = |database: &Connection, level| database.pragma_update(None, "synchronous", level);
        synchronous(&database, "FULL")?;
        let entered = database.execute(ENTER, params![json, batch.0, position]);
        synchronous(&database, "NORMAL")?;
        if entered? == 1 { Ok(()) } else { Err(StoreError::NoSuchRun(batch.0.clone())) }
    }
}

/// Gives every ledger the mark of gaps, which is an unreadable row before its first. Nothing tells whose rows were lost.
pub(crate) fn mark_gaps(database: &Connection) -> rusqlite::Result<()> {
    database.execute("INSERT OR IGNORE INTO batch_rows SELECT number, -1, '{}' FROM batches", []).map(drop)
}

/// A crash leaves the old file or the new, never a part.
pub fn write_results(path: &Path, csv: &str) -> Result<()> {
    crate::disk::replace(path, csv.as_bytes())
}
