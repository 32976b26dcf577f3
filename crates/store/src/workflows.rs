//! Stored workflows: the text of each revision. Names are matched whatever their ASCII letter case.

use rusqlite::{Connection, OptionalExtension, params};
use tiller_protocol::{Revision, RunId};

use crate::{Result, Store};

/// Of each workflow. Older ones are dropped.
pub const KEPT_REVISIONS: u32 = 100;

/// The rows of `run_facts` that speak of the saved workflow `?1`.
const REPLAYED: &str = "workflow = ?1 COLLATE NOCASE AND revision IS NOT NULL";
const FAILED_IN: &str = "failed_workflow = ?1 COLLATE NOCASE AND failed_revision IS NOT NULL";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredWorkflow {
    /// The name in `text` is an older one if it has been renamed since.
    pub name: String,
    pub revision: u32,
    pub saved_ms: u64,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WorkflowHead {
    pub name: String,
    pub goal: Option<String>,
    pub url: Option<String>,
}

pub struct NewRevision<'a> {
    pub head: WorkflowHead,
    pub text: &'a str,
    pub note: &'a str,
    pub saved_ms: u64,
}

/// What must be stored under the name for a save to go ahead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replacing {
    Nothing,
    Anything,
    Revision(u32),
}

impl Store {
    /// Gives the revision, or `None` if something else is stored than `replacing` allows. The current text is not
    /// stored twice.
    pub fn save_workflow(&self, new: &NewRevision, replacing: Replacing) -> Result<Option<u32>> {
        let WorkflowHead { name, goal, url } = &new.head;
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let current = stored(&change, name, None)?;
        let parent = current.as_ref().map(|current| current.revision);
        let allowed = match replacing {
            Replacing::Nothing => parent.is_none(),
            Replacing::Anything => true,
            Replacing::Revision(number) => parent == Some(number),
        };
        if !allowed || current.is_some_and(|current| current.text == new.text) {
            return Ok(parent.filter(|_| allowed));
        }
        let (id, number): (i64, u32) = change.query_row(
            "INSERT INTO workflows (name, revision) VALUES (?, 1)
             ON CONFLICT (name) DO UPDATE
             SET revision = (SELECT max(number) + 1 FROM workflow_revisions WHERE workflow = id)
             RETURNING id, revision",
            [name],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )?;
        change.execute(
            "INSERT INTO workflow_revisions (workflow, number, parent, saved_ms, note, goal, url, text)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, number, parent, i64::try_from(new.saved_ms).unwrap_or(i64::MAX), new.note, goal, url, new.text],
        )?;
        change.execute(
            "DELETE FROM workflow_revisions WHERE workflow = ? AND number <= ? AND number IS NOT ?",
            params![id, number.saturating_sub(KEPT_REVISIONS), parent],
        )?;
        change.commit()?;
        Ok(Some(number))
    }

    /// With no revision, the current one.
    pub fn workflow(&self, name: &str, revision: Option<u32>) -> Result<Option<StoredWorkflow>> {
        stored(&self.database.lock(), name, revision)
    }

    /// Notes which run a revision was learned from. It keeps the first that it is told of.
    pub fn note_teacher(&self, name: &str, revision: u32, run: &RunId) -> Result<()> {
        self.database.lock().execute(
            "UPDATE workflow_revisions SET taught_by = coalesce(taught_by, ?)
             WHERE workflow = (SELECT id FROM workflows WHERE name = ?) AND number = ?",
            params![run.0, name, revision],
        )?;
        Ok(())
    }

    pub fn teacher(&self, name: &str, revision: u32) -> Result<Option<RunId>> {
        const TEACHER: &str =
            "SELECT taught_by FROM workflows JOIN workflow_revisions ON workflow = id WHERE name = ? AND number = ?";
        let found = self.database.lock().query_row(TEACHER, params![name, revision], |row| row.get(0)).optional()?;
        Ok(Option::flatten(found).map(RunId))
    }

    /// By name.
    pub fn workflow_heads(&self) -> Result<Vec<WorkflowHead>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT name, goal, url FROM workflows JOIN workflow_revisions ON workflow = id AND number = revision
             ORDER BY name",
        )?;
        let heads =
            query.query_map([], |row| Ok(WorkflowHead { name: row.get(0)?, goal: row.get(1)?, url: row.get(2)? }))?;
        Ok(heads.collect::<rusqlite::Result<_>>()?)
    }

    /// The current revision, then each that an undo would lead to.
    pub fn workflow_revisions(&self, name: &str) -> Result<Vec<Revision>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "WITH RECURSIVE line (id, wanted) AS (
                 SELECT id, revision FROM workflows WHERE name = ?
                 UNION SELECT id, parent FROM line JOIN workflow_revisions ON workflow = id AND number = wanted
             )
             SELECT number, saved_ms, note FROM line JOIN workflow_revisions ON workflow = id AND number = wanted
             ORDER BY number DESC",
        )?;
        let revisions = query.query_map([name], |row| {
            Ok(Revision { number: row.get(0)?, saved_ms: row.get::<_, i64>(1)?.unsigned_abs(), note: row.get(2)? })
        })?;
        Ok(revisions.collect::<rusqlite::Result<_>>()?)
    }

    /// False if there is no revision to go back to.
    pub fn undo_workflow(&self, name: &str) -> Result<bool> {
        let changed = self.database.lock().execute(
            "UPDATE workflows SET revision = earlier.number
             FROM workflow_revisions AS latest
             JOIN workflow_revisions AS earlier ON earlier.workflow = latest.workflow AND earlier.number = latest.parent
             WHERE name = ? AND latest.workflow = id AND latest.number = revision",
            [name],
        )?;
        Ok(changed > 0)
    }

    /// Its batches' ledgers and its figures follow. False if there is no such workflow, or another has the new name.
    pub fn rename_workflow(&self, name: &str, to: &str) -> Result<bool> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        if change.execute("UPDATE OR IGNORE workflows SET name = ? WHERE name = ?", [to, name])? == 0 {
            return Ok(false);
        }
        change.execute("UPDATE OR REPLACE batches SET workflow = ? WHERE workflow = ? COLLATE NOCASE", [to, name])?;
        change.execute(&format!("UPDATE run_facts SET workflow = ?2 WHERE {REPLAYED}"), [name, to])?;
        change.execute(&format!("UPDATE run_facts SET failed_workflow = ?2 WHERE {FAILED_IN}"), [name, to])?;
        change.commit()?;
        Ok(true)
    }

    /// With all its revisions. False if there is no such workflow.
    pub fn delete_workflow(&self, name: &str) -> Result<bool> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let deleted = change.execute("DELETE FROM workflows WHERE name = ?", [name])? > 0;
        // The next workflow of this name counts its revisions from 1 again, and must not inherit these runs.
        change.execute(&format!("UPDATE run_facts SET revision = NULL WHERE {REPLAYED}"), [name])?;
        change.execute(&format!("UPDATE run_facts SET failed_revision = NULL WHERE {FAILED_IN}"), [name])?;
        change.commit()?;
        Ok(deleted)
    }
}

fn stored(database: &Connection, name: &str, revision: Option<u32>) -> Result<Option<StoredWorkflow>> {
    let mut query = database.prepare_cached(
        "SELECT name, number, saved_ms, text FROM workflows JOIN workflow_revisions ON workflow = id
         WHERE name = ? AND number = coalesce(?, revision)",
    )?;
    let found = query.query_row(params![name, revision], |row| {
        let saved_ms = row.get::<_, i64>(2)?.unsigned_abs();
        Ok(StoredWorkflow { name: row.get(0)?, revision: row.get(1)?, saved_ms, text: row.get(3)? })
    });
    Ok(found.optional()?)
}
