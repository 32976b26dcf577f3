//! What runs have taught, and what the user has said on each site. Both go when their run is deleted.

use rusqlite::{OptionalExtension, Row, params};
use tiller_protocol::{RunId, SiteNote};

use crate::{Result, Store, search};

/// For each site. The oldest go first.
const MOST_NOTES: u32 = 50;
/// A run is killed or fails after its lesson is stored only rarely, but then the lesson does not count.
const SUCCEEDED: &str = "json_extract(runs.result, '$.status') = 'succeeded'";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredLesson {
    pub run: RunId,
    pub site: String,
    pub shape: Option<String>,
    pub ended_on: String,
    pub file: String,
}

impl Store {
    pub fn keep_lesson(&self, lesson: &StoredLesson) -> Result<()> {
        self.database.lock().execute(
            "INSERT OR REPLACE INTO lessons (run, site, shape, ended_on, file) VALUES (?, ?, ?, ?, ?)",
            params![lesson.run.0, lesson.site, lesson.shape, lesson.ended_on, lesson.file],
        )?;
        Ok(())
    }

    /// Does nothing if the run has been deleted.
    pub fn revise_lesson(&self, run: &RunId, file: &str) -> Result<()> {
        self.database.lock().execute("UPDATE lessons SET file = ? WHERE run = ?", params![file, run.0])?;
        Ok(())
    }

    /// No goal finds this lesson again, or another of its shape on its site. They stay as hints.
    pub fn forget_shape(&self, run: &RunId) -> Result<()> {
        const FORGET: &str =
            "UPDATE lessons SET shape = NULL WHERE (site, shape) = (SELECT site, shape FROM lessons WHERE run = ?)";
        self.database.lock().execute(FORGET, [&run.0])?;
        Ok(())
    }

    pub fn lesson(&self, run: &RunId) -> Result<Option<StoredLesson>> {
        let query = "SELECT run, site, shape, ended_on, file FROM lessons WHERE run = ?";
        Ok(self.database.lock().query_row(query, [&run.0], read_lesson).optional()?)
    }

    /// Each run of a planner on the site with its goal's shape, the newest first.
    pub fn goal_shapes(&self, site: &str) -> Result<Vec<(RunId, String)>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(&format!(
            "SELECT run, shape FROM lessons JOIN runs ON runs.id = run
             WHERE site = ? AND shape IS NOT NULL AND {SUCCEEDED} ORDER BY number DESC"
        ))?;
        Ok(query.query_map([site], |row| Ok((RunId(row.get(0)?), row.get(1)?)))?.collect::<rusqlite::Result<_>>()?)
    }

    /// The site's lessons whose goals share words with this one, each with its goal, the most alike first.
    pub fn similar_lessons(&self, goal: &str, site: &str, limit: u32) -> Result<Vec<(String, StoredLesson)>> {
        let Some(words) = search::any_word_of(goal) else { return Ok(Vec::new()) };
        let database = self.database.lock();
        let mut query = database.prepare_cached(&format!(
            "SELECT run, site, shape, ended_on, file, runs.goal
             FROM run_text JOIN runs ON runs.number = run_text.rowid JOIN lessons ON run = runs.id
             WHERE run_text.goal MATCH ? AND site = ? AND {SUCCEEDED} ORDER BY rank, number DESC LIMIT ?"
        ))?;
        let found = query.query_map(params![words, site, limit], |row| Ok((row.get(5)?, read_lesson(row)?)))?;
        Ok(found.collect::<rusqlite::Result<_>>()?)
    }

    /// Gives its id. Said again, it counts as new.
    pub fn keep_note(&self, run: &RunId, site: &str, text: &str) -> Result<u32> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let id = change.query_row(
            "INSERT OR REPLACE INTO site_notes (run, site, text) VALUES (?, ?, ?) RETURNING id",
            params![run.0, site, text],
            |row| row.get(0),
        )?;
        change.execute(
            "DELETE FROM site_notes WHERE id IN
             (SELECT id FROM site_notes WHERE site = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            params![site, MOST_NOTES],
        )?;
        change.commit()?;
        Ok(id)
    }

    /// Of one site or of all, the newest first.
    pub fn notes(&self, site: Option<&str>) -> Result<Vec<SiteNote>> {
        let database = self.database.lock();
        let mut query = database
            .prepare_cached("SELECT id, site, text FROM site_notes WHERE ?1 IS NULL OR site = ?1 ORDER BY id DESC")?;
        let found =
            query.query_map([site], |row| Ok(SiteNote { id: row.get(0)?, site: row.get(1)?, text: row.get(2)? }))?;
        Ok(found.collect::<rusqlite::Result<_>>()?)
    }

    /// Its text is wiped from the files too, as it may have held a password.
    pub fn forget_note(&self, id: u32) -> Result<()> {
        let database = self.database.lock();
        database.execute("DELETE FROM site_notes WHERE id = ?", [id])?;
        crate::history::wipe_log(&database)
    }
}

fn read_lesson(row: &Row<'_>) -> rusqlite::Result<StoredLesson> {
    let run = RunId(row.get(0)?);
    Ok(StoredLesson { run, site: row.get(1)?, shape: row.get(2)?, ended_on: row.get(3)?, file: row.get(4)? })
}
