//! Schedules: a workflow, run at set times by whichever process claims each.

mod allowance;
mod firing;
mod passwords;
mod plan;
mod timekeeper;

use std::path::PathBuf;

use tiller_protocol::{Reply, Schedule, ScheduleCommand, SchedulePlan, ScheduleReply, ScheduleTimes};
use tiller_rules::{
    privacy::Mask,
    schedule::{self, BadPattern},
};
use tiller_store::schedules::StoredSchedule;
pub use timekeeper::{Bounds, Timekeeper};

use crate::{Engine, EngineError, run::now_ms};

const TIMES_SHOWN: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum ScheduleError {
    #[error("There is no schedule {0}; `tiller schedule list` shows the ones there are.")]
    NoSuchSchedule(u32),
    #[error(transparent)]
    Pattern(#[from] BadPattern),
    #[error("The pattern \"{0}\" names no time that is still to come, so check its day, month and year.")]
    Never(String),
    #[error("\"{0:.60}\" is not a time zone; write one like Europe/Berlin or America/New_York.")]
    Zone(String),
    #[error("The wait for an approval must be between a second and 7 days.")]
    Wait,
    /// The workflow cannot be run with these values.
    #[error("{why}")]
    Unfit { code: &'static str, why: String },
    #[error("The parameter {0} is a file, so give its path.")]
    NoFile(String),
    #[error("There is no file {} for the parameter {name}.", path.display())]
    MissingFile { name: String, path: PathBuf },
    #[error("Two files are called \"{0}\", and a run knows them by name, so rename one.")]
    SameName(String),
    #[error("{} is not a folder, so downloads cannot go there.", .0.display())]
    NotAFolder(PathBuf),
    #[error("The password for {0} is not kept, so edit the schedule and give it again.")]
    NoPassword(String),
    #[error("The workflow {0} was deleted. Import it again and resume the schedule, or remove the schedule.")]
    Deleted(String),
    #[error("Its record is damaged, so remove the schedule and add it again.")]
    Damaged,
    #[error("An allowance must last between a second and 90 days.")]
    Term,
    #[error(
        "No step of {0} is marked as risky, so there is nothing to allow. A step that asks needs `risk` in the file."
    )]
    NothingRisky(String),
    #[error(
        "The schedule or its workflow has changed since revision {0}, so nothing was allowed. Look at what is new."
    )]
    Outdated(u32),
}

impl ScheduleError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoSuchSchedule(_) => "no_such_schedule",
            Self::Pattern(_) | Self::Never(_) | Self::Zone(_) | Self::Wait | Self::NotAFolder(_) | Self::Damaged => {
                "bad_schedule"
            }
            Self::Unfit { code, .. } => code,
            Self::NoFile(_) | Self::SameName(_) | Self::NoPassword(_) => "bad_parameter",
            Self::MissingFile { .. } => "file_missing",
            Self::Deleted(_) => "no_such_workflow",
            Self::Term | Self::NothingRisky(_) => "allowance_refused",
            Self::Outdated(_) => "outdated",
        }
    }
}

impl Engine {
    pub(crate) async fn schedule(&self, command: ScheduleCommand) -> Result<Reply, EngineError> {
        let secrets = match &command {
            ScheduleCommand::WatchSchedules { turn } => {
                self.timekeeper.turn_other_than(*turn).await;
                Mask::default()
            }
            ScheduleCommand::AddSchedule { .. } | ScheduleCommand::EditSchedule { .. } => self.mask().await?,
            _ => Mask::default(),
        };
        let reply = self.blocking(move |engine| engine.obey_on_schedules(command, &secrets)).await;
        self.timekeeper.nudge();
        reply
    }

    fn obey_on_schedules(&self, command: ScheduleCommand, secrets: &Mask) -> Result<Reply, EngineError> {
        // Read first, so that a change from here on is a new turn.
        let (turn, store) = (self.timekeeper.turn(), &self.store);
        // What went by with nothing up is entered before anything is shown, paused or changed.
        self.enter_missed()?;
        let id = match command {
            ScheduleCommand::ListSchedules | ScheduleCommand::WatchSchedules { .. } => {
                let schedules = store.schedules()?.into_iter().map(|it| self.shown(it)).collect::<Result<_, _>>()?;
                return Ok(Reply::Schedule(ScheduleReply::Schedules { schedules, kept: store.has_keeper()?, turn }));
            }
            ScheduleCommand::ShowSchedule { id } => {
                let reply = self.show_schedule(id)?;
                store.see_firings(id)?;
                return Ok(reply);
            }
            ScheduleCommand::PreviewTimes { cron, zone } => {
                let timetable = plan::coming(&SchedulePlan { cron, zone, ..SchedulePlan::default() })?;
                return Ok(Reply::Schedule(ScheduleReply::Times { times: timetable.times(now_ms(), TIMES_SHOWN) }));
            }
            ScheduleCommand::AddSchedule { plan } => self.add_schedule(plan, secrets)?,
            ScheduleCommand::EditSchedule { id, plan } => self.edit_schedule(id, plan, secrets).map(|()| id)?,
            ScheduleCommand::PauseSchedule { id } => store.pause_schedule(id).map(|()| id)?,
            ScheduleCommand::ResumeSchedule { id } => {
                let resumed = self.stored_schedule(id)?;
                plan::program(store, &resumed.plan)?;
                store
                    .change_schedule(&resumed, true, |settled| schedule::restart(settled, now_ms()), None)
                    .map(|()| id)?
            }
            ScheduleCommand::RemoveSchedule { id } => {
                let sealed = self.stored_schedule(id)?.sealed;
                store.remove_schedule(id)?;
                passwords::forget(store, sealed.as_deref());
                return Ok(Reply::Done);
            }
            ScheduleCommand::AllowSchedule { id, revision, seconds } => {
                allowance::give(store, &self.stored_schedule(id)?, revision, seconds).map(|()| id)?
            }
            ScheduleCommand::RevokeSchedule { id } => store.revoke_allowance(id).map(|()| id)?,
            ScheduleCommand::AnswerScheduled { run, id, approve } => {
                let taken = store.answer_firing(&run, id, approve, now_ms())?;
                return if taken { Ok(Reply::Done) } else { Err(EngineError::NotAsked) };
            }
            ScheduleCommand::StopScheduled { run } => {
                return if store.stop_firing(&run)? { Ok(Reply::Done) } else { Err(EngineError::NotRunning(run)) };
            }
        };
        self.show_schedule(id)
    }

    fn add_schedule(&self, plan: SchedulePlan, secrets: &Mask) -> Result<u32, EngineError> {
        plan::coming(&plan)?;
        let (mut plan, workflow) = plan::tidy(&self.store, plan)?;
        let sealed = passwords::seal(&self.store, &mut plan, &workflow, secrets, None)?;
        let added = self.store.add_schedule(&plan, sealed.as_deref(), now_ms());
        Ok(added.inspect_err(|_| passwords::forget(&self.store, sealed.as_deref()))?)
    }

    fn edit_schedule(&self, id: u32, plan: SchedulePlan, secrets: &Mask) -> Result<(), EngineError> {
        let old = self.stored_schedule(id)?;
        let (mut plan, workflow) = plan::tidy(&self.store, plan)?;
        let is_retimed = (&plan.cron, &plan.zone) != (&old.plan.cron, &old.plan.zone);
        if is_retimed {
            plan::coming(&plan)?;
        }
        // Another workflow may type them on another site.
        let earlier = Some(&old).filter(|old| old.plan.workflow == plan.workflow);
        let sealed = passwords::seal(&self.store, &mut plan, &workflow, secrets, earlier)?;
        let new = StoredSchedule { plan, sealed, ..old.clone() };
        let voids = (!plan::acts_alike(&old, &new)).then_some("the schedule was edited");
        let restart = |settled| if is_retimed { schedule::restart(settled, now_ms()) } else { settled };
        let changed = self.store.change_schedule(&new, false, restart, voids);
        if new.sealed != old.sealed {
            passwords::forget(&self.store, if changed.is_ok() { old.sealed } else { new.sealed }.as_deref());
        }
        Ok(changed?)
    }

    fn stored_schedule(&self, id: u32) -> Result<StoredSchedule, EngineError> {
        Ok(self.store.schedules()?.into_iter().find(|it| it.id == id).ok_or(ScheduleError::NoSuchSchedule(id))?)
    }

    fn show_schedule(&self, id: u32) -> Result<Reply, EngineError> {
        let schedule = Box::new(self.shown(self.stored_schedule(id)?)?);
        Ok(Reply::Schedule(ScheduleReply::Schedule { schedule, kept: self.store.has_keeper()? }))
    }

    fn shown(&self, stored: StoredSchedule) -> Result<Schedule, EngineError> {
        let StoredSchedule { id, plan, has_workflow, paused, settled_ms, .. } = stored;
        let timetable = plan::timetable(&plan);
        let times = match &timetable {
            Ok(timetable) => timetable.times(settled_ms.max(now_ms()), if paused { 0 } else { TIMES_SHOWN }),
            Err(_) => ScheduleTimes { words: plan.cron.clone(), ..ScheduleTimes::default() },
        };
        let stakes = match timetable {
            Err(_) if plan.cron.is_empty() => Err(ScheduleError::Damaged.into()),
            Err(error) => Err(error.into()),
            Ok(_) if !has_workflow => Err(ScheduleError::Deleted(plan.workflow.clone()).into()),
            Ok(_) => allowance::weigh(&self.store, &plan).map(|(_, stakes)| stakes),
        };
        Ok(Schedule {
            id,
            plan,
            times,
            paused,
            problem: stakes.as_ref().err().map(EngineError::to_string),
            stakes: stakes.ok().filter(|stakes| !stakes.steps.is_empty()),
            allowance: allowance::current(&self.store, id)?,
            log: self.store.firings(id)?,
        })
    }
}
