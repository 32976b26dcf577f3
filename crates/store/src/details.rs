//! What lay behind each step: prompts, replies and scored candidates.

use rusqlite::params;
use tiller_protocol::{Detail, RunId};

use crate::{
    Result, Store,
    history::{find, wipe_log},
};

impl Store {
    pub fn add_detail(&self, run: &RunId, step: Option<u32>, detail: &Detail) -> Result<()> {
        let json = serde_json::to_string(detail)?;
        let database = self.database.lock();
        database
            .prepare_cached("INSERT INTO details (run, step, json) VALUES (?, ?, ?)")?
            .execute(params![run.0, step, json])?;
        Ok(())
    }

    /// Oldest first. One that cannot be read, such as a kind that a newer Tiller added, is left out.
    pub fn details(&self, run: &RunId, step: Option<u32>) -> Result<Vec<Detail>> {
        let database = self.database.lock();
        find(&database, run)?;
        let stored: Vec<String> = database
            .prepare_cached("SELECT json FROM details WHERE run = ? AND step IS ? ORDER BY number")?
            .query_map(params![run.0, step], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        Ok(stored.iter().filter_map(|json| read(json)).collect())
    }

    /// Lets `mask` take a secret out of each of the run's details, and wipes the old text from the files.
    pub fn redact_details(&self, run: &RunId, mask: impl Fn(&mut Detail)) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let stored: Vec<(i64, String)> = change
            .prepare_cached("SELECT number, json FROM details WHERE run = ?")?
            .query_map([&run.0], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        let mut changed = 0;
        for (number, old) in stored.iter().filter_map(|(number, json)| Some((number, read(json)?))) {
            let mut new = old.clone();
            mask(&mut new);
            if new != old {
                let json = serde_json::to_string(&new)?;
                changed += change.execute("UPDATE details SET json = ? WHERE number = ?", params![json, number])?;
            }
        }
        change.commit()?;
        if changed > 0 { wipe_log(&database) } else { Ok(()) }
    }
}

fn read(json: &str) -> Option<Detail> {
    serde_json::from_str(json).inspect_err(|error| tracing::warn!(%error, "a stored detail cannot be read")).ok()
}
