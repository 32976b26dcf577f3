//! A schedule's passwords. They are kept like secrets, and its plan holds a mask in their place.

use std::collections::BTreeMap;

use secrecy::ExposeSecret;
use tiller_protocol::{SchedulePlan, Workflow};
use tiller_rules::{
    privacy::{MASK, Mask},
    workflow::is_password,
};
use tiller_store::{Store, StoreError, schedules::StoredSchedule};

use super::ScheduleError;
use crate::EngineError;

/// Takes the passwords, and any value that spells a secret, out of the plan. Gives their name in the vault, which is
/// new if they are: the schedule is then changed by one write, or not at all.
pub fn seal(
    store: &Store,
    plan: &mut SchedulePlan,
    workflow: &Workflow,
    secrets: &Mask,
    earlier: Option<&StoredSchedule>,
) -> Result<Option<String>, EngineError> {
    let kept = match earlier.map(|earlier| kept(store, earlier)).transpose() {
        // Giving them again is how a vault that cannot be read is mended.
        Err(_) if plan.values.values().all(|value| value != MASK) => BTreeMap::new(),
        kept => kept?.unwrap_or_default(),
    };
    let (mut passwords, within) = (BTreeMap::new(), secrets.distinct());
    for (name, value) in plan.values.iter_mut().filter(|(_, value)| !value.is_empty()) {
        let is_named = workflow.parameters.iter().any(|it| it.name == *name && is_password(it, workflow));
        if value == MASK {
            let password = kept.get(name).ok_or_else(|| ScheduleError::NoPassword(name.clone()))?;
            passwords.insert(name.clone(), password.clone());
        } else if is_named || secrets.has(value.trim()) || within.text(value) != *value {
            passwords.insert(name.clone(), std::mem::replace(value, MASK.to_owned()));
        }
    }
    if passwords.is_empty() {
        return Ok(None);
    }
    if passwords == kept {
        return Ok(earlier.and_then(|earlier| earlier.sealed.clone()));
    }
    let name = uuid::Uuid::new_v4().simple().to_string();
    store.set_schedule_passwords(&name, Some(serde_json::to_string(&passwords).map_err(StoreError::from)?.into()))?;
    Ok(Some(name))
}

/// By parameter, one for each mask in the plan.
pub fn unseal(store: &Store, schedule: &StoredSchedule) -> Result<BTreeMap<String, String>, EngineError> {
    let kept = kept(store, schedule)?;
    let lost = schedule.plan.values.iter().find(|(name, value)| *value == MASK && !kept.contains_key(*name));
    lost.map_or(Ok(kept), |(name, _)| Err(ScheduleError::NoPassword(name.clone()).into()))
}

fn kept(store: &Store, schedule: &StoredSchedule) -> Result<BTreeMap<String, String>, EngineError> {
    let json = schedule.sealed.as_deref().map(|sealed| store.schedule_passwords(sealed)).transpose()?.flatten();
    // The parser's message is dropped, since it may quote one.
    Ok(json.and_then(|json| serde_json::from_str(json.expose_secret()).ok()).unwrap_or_default())
}

/// Nothing names them any more, so a failure stops nothing.
pub fn forget(store: &Store, sealed: Option<&str>) {
    if let Some(Err(error)) = sealed.map(|sealed| store.set_schedule_passwords(sealed, None)) {
        tracing::warn!(%error, "a schedule's old passwords are still in the vault");
    }
}
