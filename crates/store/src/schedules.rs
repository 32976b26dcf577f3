//! Schedules, shared by every process that has the folder open. Times are milliseconds since 1970.

mod allowances;
mod answers;
mod firings;

use std::fs::{File, TryLockError};

pub use answers::Word;
pub use firings::Claim;
use rusqlite::{Row, params};
use secrecy::SecretString;
use serde::de::DeserializeOwned;
use tiller_protocol::SchedulePlan;

use crate::{Result, Store, StoreError, disk, vault::Vault};

const PASSWORDS: Vault = Vault { file: "schedules.json", noun: "schedule password" };
const KEEPERS: &str = "timekeeper.lock";

#[derive(Debug, Clone, PartialEq)]
pub struct StoredSchedule {
    pub id: u32,
    /// With the name that its workflow has now.
    pub plan: SchedulePlan,
    /// False once the workflow has been deleted, even if another has taken its name.
    pub has_workflow: bool,
    /// The name of its passwords in the vault.
    pub sealed: Option<String>,
    pub paused: bool,
    /// Every time up to here has been run or missed.
    pub settled_ms: u64,
}

/// Tells other processes that this one runs the schedules, until it is dropped.
pub struct KeeperLock {
    _file: File,
}

impl Store {
    /// Changes whenever anything that schedules show has changed, in any process.
    pub fn schedule_stamp(&self) -> Result<i64> {
        let database = self.database.lock();
        let stamp = database.prepare_cached("SELECT stamp FROM schedule_stamp")?.query_row([], |row| row.get(0))?;
        Ok(stamp)
    }

    /// Oldest first. One that cannot be read is paused and has an empty plan.
    pub fn schedules(&self) -> Result<Vec<StoredSchedule>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT schedules.id, plan, name, sealed, paused, settled_ms
             FROM schedules LEFT JOIN workflows ON workflows.id = workflow ORDER BY schedules.id",
        )?;
        let rows = query.query_map([], |row| {
            let (plan, name) = (json::<SchedulePlan>(row, 1)?, row.get::<_, Option<String>>(2)?);
            let paused = row.get::<_, bool>(4)? || plan.is_none();
            let plan = plan.unwrap_or_default();
            Ok(StoredSchedule {
                id: row.get(0)?,
                has_workflow: name.is_some(),
                plan: SchedulePlan { workflow: name.unwrap_or(plan.workflow), ..plan },
                sealed: row.get(3)?,
                paused,
                settled_ms: ms(row, 5)?,
            })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub fn add_schedule(&self, plan: &SchedulePlan, sealed: Option<&str>, now_ms: u64) -> Result<u32> {
        Ok(self.database.lock().query_row(
            "INSERT INTO schedules (workflow, plan, sealed, settled_ms)
             VALUES ((SELECT id FROM workflows WHERE name = ?), ?, ?, ?) RETURNING id",
            params![plan.workflow, serde_json::to_string(plan)?, sealed, signed(now_ms)],
            |row| row.get(0),
        )?)
    }

    /// `restart` gives what is settled from what was, which another process may have moved. `voids` is why its
    /// allowance ends, if it does.
    pub fn change_schedule(
        &self,
        StoredSchedule { id, plan, sealed, .. }: &StoredSchedule,
        resumes: bool,
        restart: impl FnOnce(u64) -> u64,
        voids: Option<&str>,
    ) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        const SETTLED: &str = "SELECT coalesce(max(settled_ms), 0) FROM schedules WHERE id = ?";
        let settled = restart(change.query_row(SETTLED, [id], |row| ms(row, 0))?);
        change.execute(
            "UPDATE schedules SET workflow = (SELECT id FROM workflows WHERE name = ?), plan = ?, sealed = ?,
                                  paused = paused AND NOT ?, settled_ms = ? WHERE id = ?",
            params![plan.workflow, serde_json::to_string(plan)?, sealed, resumes, signed(settled), id],
        )?;
        voids.map_or(Ok(()), |why| allowances::void(&change, *id, why))?;
        Ok(change.commit()?)
    }

    pub fn pause_schedule(&self, id: u32) -> Result<()> {
        Ok(self.database.lock().execute("UPDATE schedules SET paused = 1 WHERE id = ?", [id]).map(drop)?)
    }

    /// Its runs stay in the history.
    pub fn remove_schedule(&self, id: u32) -> Result<()> {
        Ok(self.database.lock().execute("DELETE FROM schedules WHERE id = ?", [id]).map(drop)?)
    }

    pub fn schedule_passwords(&self, sealed: &str) -> Result<Option<SecretString>> {
        let list = self.vault_list(PASSWORDS)?;
        list.get(sealed).map_or(Ok(None), |saved| self.vault_value(PASSWORDS, sealed, &saved.place))
    }

    /// With `None`, forgets them.
    pub fn set_schedule_passwords(&self, sealed: &str, passwords: Option<SecretString>) -> Result<()> {
        self.vault_set(PASSWORDS, sealed, passwords, false)
    }

    pub fn lock_as_keeper(&self) -> Result<KeeperLock> {
        let (file, path) = (self.keepers()?, self.home.join(KEEPERS));
        file.lock_shared().map_err(StoreError::file("lock", path))?;
        Ok(KeeperLock { _file: file })
    }

    pub fn has_keeper(&self) -> Result<bool> {
        let (file, path) = (self.keepers()?, self.home.join(KEEPERS));
        match file.try_lock() {
            Ok(()) => file.unlock().map(|()| false).map_err(StoreError::file("unlock", path)),
            Err(TryLockError::WouldBlock) => Ok(true),
            Err(TryLockError::Error(error)) => Err(StoreError::file("lock", path)(error)),
        }
    }

    /// A file that is open only for writing cannot be share-locked everywhere.
    fn keepers(&self) -> Result<File> {
        let path = self.home.join(KEEPERS);
        disk::lock_file(&path)?;
        File::open(&path).map_err(StoreError::file("open", &path))
    }
}

fn signed(ms: u64) -> i64 {
    ms.try_into().unwrap_or(i64::MAX)
}

fn ms(row: &Row<'_>, column: usize) -> rusqlite::Result<u64> {
    Ok(row.get::<_, i64>(column)?.unsigned_abs())
}

/// `None` for NULL, and for what a salvage has left unreadable.
fn json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<T>> {
    let unreadable = |error: &serde_json::Error| tracing::warn!(%error, "a record of a schedule cannot be read");
    let text: Option<String> = row.get(column)?;
    Ok(text.and_then(|text| serde_json::from_str(&text).inspect_err(unreadable).ok()))
}
