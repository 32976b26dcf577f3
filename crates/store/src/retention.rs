//! Letting go of what is older than the settings allow.

use tiller_protocol::RunId;

use crate::{Result, Store, history};

impl Store {
    /// Deletes old runs, and the pictures of those that stay. A failure stops nothing else.
    pub fn expire(&self) {
        if let Err(error) = self.delete_old_runs() {
            tracing::warn!(%error, "old runs were not deleted");
        }
        self.expire_screenshots();
    }

    /// A batch stays, since it is what keeps a row of its sheet from being sent twice.
    fn delete_old_runs(&self) -> Result<()> {
        // A file that was edited by hand has not been checked yet, and no days at all is a mistake.
        let Some(days) = self.settings()?.history.run_days.filter(|days| *days > 0) else { return Ok(()) };
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let old: Vec<(RunId, i64)> = change
            .prepare(
                "SELECT id, number FROM runs WHERE started_ms < (unixepoch('subsec') - ? * 86400) * 1000
                 AND result IS NOT NULL AND id NOT IN (SELECT run FROM batches)",
            )?
            .query_map([days], |row| Ok((RunId(row.get(0)?), row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        if old.is_empty() {
            return Ok(());
        }
        self.delete_datasets(&Vec::from_iter(old.iter().map(|(run, _)| run)))?;
        for (run, number) in old {
            self.remove_run(&change, &run, number)?;
        }
        change.commit()?;
        history::wipe_log(&database)
    }
}
