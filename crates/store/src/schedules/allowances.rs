//! Schedules' allowances. A trigger voids one when a workflow that it covers changes.

use rusqlite::{Connection, OptionalExtension, params};
use tiller_protocol::{ScheduleAllowance, SchedulePlan, ScheduleStakes};

use super::{StoredSchedule, json, ms, signed};
use crate::{Result, Store};

impl Store {
    pub fn allowance(&self, schedule: u32) -> Result<Option<ScheduleAllowance>> {
        const FIND: &str = "SELECT covers, until_ms, void FROM allowances WHERE schedule = ?";
        let found = self.database.lock().query_row(FIND, [schedule], |row| {
            let (until_ms, void) = (ms(row, 1)?, row.get(2)?);
            Ok(json(row, 0)?.map(|covers| ScheduleAllowance { covers, until_ms, void }))
        });
        Ok(found.optional()?.flatten())
    }

    /// False, and no change, unless the schedule is still as it was read, and each workflow at the given revision.
    pub fn allow(
        &self,
        schedule: &StoredSchedule,
        revisions: &[(String, u32)],
        covers: &ScheduleStakes,
        until_ms: u64,
    ) -> Result<bool> {
        const CURRENT: &str = "SELECT id FROM workflows WHERE name = ? AND revision = ?";
        let mut database = self.database.lock();
        let change = database.transaction()?;
        let mut workflows: Vec<i64> = Vec::new();
        for (name, revision) in revisions {
            let id = change.query_row(CURRENT, params![name, revision], |row| row.get(0)).optional()?;
            let Some(id) = id else { return Ok(false) };
            workflows.push(id);
        }
        const PLAN: &str = "SELECT plan FROM schedules WHERE id = ? AND sealed IS ?";
        let plan = change.query_row(PLAN, params![schedule.id, schedule.sealed], |row| json(row, 0)).optional()?;
        let named = |plan| SchedulePlan { workflow: schedule.plan.workflow.clone(), ..plan };
        if plan.flatten().map(named).as_ref() != Some(&schedule.plan) {
            return Ok(false);
        }
        change.execute(
            "INSERT OR REPLACE INTO allowances (schedule, workflows, covers, until_ms) VALUES (?, ?, ?, ?)",
            params![schedule.id, serde_json::to_string(&workflows)?, serde_json::to_string(covers)?, signed(until_ms)],
        )?;
        change.commit()?;
        Ok(true)
    }

    pub fn void_allowance(&self, schedule: u32, why: &str) -> Result<()> {
        void(&self.database.lock(), schedule, why)
    }

    pub fn revoke_allowance(&self, schedule: u32) -> Result<()> {
        Ok(self.database.lock().execute("DELETE FROM allowances WHERE schedule = ?", [schedule]).map(drop)?)
    }
}

/// The first reason stays.
pub(super) fn void(database: &Connection, schedule: u32, why: &str) -> Result<()> {
    database.execute("UPDATE allowances SET void = ? WHERE schedule = ? AND void IS NULL", params![why, schedule])?;
    Ok(())
}
