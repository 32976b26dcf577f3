//! Checking what the user sets, and the run that it stands for.

use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
};

use tiller_protocol::{ApprovalPolicy, RunRequest, SchedulePlan, Workflow, WorkflowCall};
use tiller_rules::{
    privacy::MASK,
    schedule::{TimeZone, Timetable},
};
use tiller_store::{Store, schedules::StoredSchedule};

use super::{ScheduleError, now_ms};
use crate::{EngineError, replay::Program, run::Fault};

const USUAL_WAIT: u32 = 30 * 60;
const LONGEST_WAIT: u32 = 7 * 24 * 3600;

/// In seconds.
pub fn wait(plan: &SchedulePlan) -> u32 {
    plan.approval_seconds.unwrap_or(USUAL_WAIT)
}

fn zone(plan: &SchedulePlan) -> Result<TimeZone, ScheduleError> {
    let Some(name) = plan.zone.as_deref().map(str::trim).filter(|name| !name.is_empty()) else {
        return Ok(TimeZone::system());
    };
    TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).ok_or_else(|| ScheduleError::Zone(name.to_owned()))
}

pub fn timetable(plan: &SchedulePlan) -> Result<Timetable, ScheduleError> {
    Ok(Timetable::new(&plan.cron, zone(plan)?)?)
}

/// The same, if it has a time to come.
pub fn coming(plan: &SchedulePlan) -> Result<Timetable, ScheduleError> {
    let timetable = timetable(plan)?;
    timetable.after(now_ms()).ok_or_else(|| ScheduleError::Never(timetable.pattern().to_owned()))?;
    Ok(timetable)
}

/// The plan as it is stored: with nothing left to the process that happens to run it.
pub fn tidy(store: &Store, plan: SchedulePlan) -> Result<(SchedulePlan, Workflow), EngineError> {
    if !(1..=LONGEST_WAIT).contains(&wait(&plan)) {
        return Err(ScheduleError::Wait.into());
    }
    let absolute = |path: &Path| path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let download_dir = plan.download_dir.as_deref().filter(|folder| !folder.as_os_str().is_empty()).map(absolute);
    if let Some(file) = download_dir.as_ref().filter(|folder| folder.exists() && !folder.is_dir()) {
        return Err(ScheduleError::NotAFolder(file.clone()).into());
    }
    let Program { workflow, mut values, .. } = program(store, &plan)?;
    for (name, file) in files(&workflow, &values)? {
        values.insert(name, absolute(&file).display().to_string());
    }
    let plan = SchedulePlan {
        workflow: workflow.name.clone(),
        cron: timetable(&plan)?.pattern().to_owned(),
        zone: zone(&plan)?.iana_name().map(str::to_owned),
        values,
        approval_seconds: Some(wait(&plan)),
        download_dir,
    };
    Ok((plan, workflow))
}

/// The workflow's current revision, if it can run with the plan's values.
pub fn program(store: &Store, plan: &SchedulePlan) -> Result<Program, EngineError> {
    let call = WorkflowCall { name: plan.workflow.clone(), revision: None, values: plan.values.clone() };
    let unfit = |fault: Fault| match fault {
        Fault::Engine(error) => error,
        fault => ScheduleError::Unfit { code: fault.class().1, why: fault.to_string() }.into(),
    };
    let program = Program::load(store, &call).and_then(|program| program.with_sound_calls(store)).map_err(unfit)?;
    files(&program.workflow, &program.values)?;
    Ok(program)
}

/// By parameter. A recorded file is only a name, so each must be given, if only as blank.
fn files(workflow: &Workflow, values: &BTreeMap<String, String>) -> Result<Vec<(String, PathBuf)>, ScheduleError> {
    let mut files: Vec<(String, PathBuf)> = Vec::new();
    for name in workflow.parameters.iter().filter(|parameter| parameter.file).map(|parameter| parameter.name.clone()) {
        let path = PathBuf::from(values.get(&name).ok_or_else(|| ScheduleError::NoFile(name.clone()))?);
        // One that is kept as a password is checked when it is taken out.
        if path.as_os_str().is_empty() || path.as_os_str() == MASK {
            continue;
        }
        if !path.is_file() {
            return Err(ScheduleError::MissingFile { name, path });
        }
        if files.iter().any(|(_, other)| *other != path && other.file_name() == path.file_name()) {
            return Err(ScheduleError::SameName(file_name(&path)));
        }
        files.push((name, path));
    }
    Ok(files)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn request(
    store: &Store,
    StoredSchedule { id, plan, .. }: &StoredSchedule,
    passwords: &BTreeMap<String, String>,
) -> Result<RunRequest, EngineError> {
    let mut plan = plan.clone();
    plan.values.extend(passwords.clone());
    let Program { workflow, mut values, .. } = program(store, &plan)?;
    let files = files(&workflow, &values)?;
    values.extend(files.iter().map(|(name, path)| (name.clone(), file_name(path))));
    // A limit that is meant for the work must not cut the wait short.
    let limit = store.settings()?.budgets.timeout_seconds;
    Ok(RunRequest {
        goal: format!("{}, on schedule {id}", workflow.name),
        workflow: Some(WorkflowCall { name: workflow.name, revision: None, values }),
        approve: ApprovalPolicy::Ask,
        files: files.into_iter().map(|(_, path)| path).collect(),
        timeout_seconds: limit.map(|seconds| seconds.saturating_add(wait(&plan).into())),
        download_dir: plan.download_dir,
        ..RunRequest::default()
    })
}

/// Whether the two do the same at the same times, however long they wait.
pub fn acts_alike(one: &StoredSchedule, other: &StoredSchedule) -> bool {
    let but_wait = |plan: &SchedulePlan| SchedulePlan { approval_seconds: None, ..plan.clone() };
    one.sealed == other.sealed && but_wait(&one.plan) == but_wait(&other.plan)
}
