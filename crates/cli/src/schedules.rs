//! `tiller schedule`

mod wording;

use std::{collections::HashSet, path::PathBuf, time::Duration};

use clap::{Args, Subcommand};
use jiff::{Span, SpanRelativeTo};
use serde_json::json;
use tiller_agent::Engine;
use tiller_protocol::{Command, Reply, RunId, Schedule, ScheduleCommand, SchedulePlan, ScheduleReply};

use crate::{
    CliError,
    output::{inline, print, print_json, print_list, tell},
    workflows::assignment,
};

#[derive(Subcommand)]
pub enum Schedules {
    /// List the schedules, with what they have missed and what waits for you
    List,
    /// Show a schedule's next times, its allowance and what became of its last times
    Show { id: u32 },
    /// Run a workflow at set times
    #[command(mut_arg("cron", |cron| cron.required(true)))]
    Add {
        workflow: String,
        #[command(flatten)]
        changes: Changes,
    },
    /// Change a schedule; what is not given stays
    Edit {
        id: u32,
        /// Run this workflow instead
        #[arg(long, value_name = "NAME")]
        workflow: Option<String>,
        #[command(flatten)]
        changes: Changes,
        /// Take a parameter's value away, so that it has its default; repeatable
        #[arg(long, value_name = "KEY")]
        unset: Vec<String>,
    },
    /// Say what a cron pattern means, and when it comes next
    Times {
        cron: String,
        /// A time zone, such as Europe/Berlin [default: this computer's]
        #[arg(long, value_name = "NAME")]
        zone: Option<String>,
    },
    /// Start no more runs until it is resumed
    Pause { id: u32 },
    /// Go on from now
    Resume { id: u32 },
    /// Remove a schedule, and stop its run; past runs stay in the history
    Remove { id: u32 },
    /// Let the current revision's risky steps go unasked for a while
    Allow {
        id: u32,
        /// How long, up to 90 days: 12h, 7d
        #[arg(long = "for", value_name = "TIME", value_parser = seconds)]
        seconds: u32,
        /// Only if this is still the current revision
        #[arg(long, value_name = "N")]
        revision: Option<u32>,
    },
    /// End a schedule's allowance
    Revoke { id: u32 },
    /// Show the risky steps that wait for approval
    Waiting,
    /// Let a waiting step go ahead
    Approve {
        /// As `tiller schedule waiting` prints it
        #[arg(value_parser = ticket)]
        ticket: (RunId, u32),
    },
    /// Refuse a waiting step, which ends its run
    Reject {
        /// As `tiller schedule waiting` prints it
        #[arg(value_parser = ticket)]
        ticket: (RunId, u32),
    },
    /// Stop a scheduled run that is going
    Stop {
        /// As `tiller schedule list` prints it
        run: String,
    },
}

#[derive(Args)]
pub struct Changes {
    /// When: minute, hour, day, month and weekday, as in "30 9 * * MON-FRI"
    #[arg(long, value_name = "PATTERN")]
    cron: Option<String>,
    /// A time zone, such as Europe/Berlin [at first: this computer's]
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// A parameter's value, or for a file its path; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// How long a risky step waits for approval: 90s, 2h [at first: 30m]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    wait: Option<u32>,
    /// Where downloads go [at first: downloads in the data folder]
    #[arg(long, value_name = "FOLDER")]
    download_dir: Option<PathBuf>,
}

impl Changes {
    fn applied_to(self, mut plan: SchedulePlan, unset: &[String]) -> SchedulePlan {
        let named = Vec::from_iter(self.values.iter().map(|(name, _)| name).chain(unset).map(|it| it.to_lowercase()));
        plan.values.retain(|name, _| !named.contains(&name.to_lowercase()));
        plan.values.extend(self.values);
        SchedulePlan {
            cron: self.cron.unwrap_or(plan.cron),
            zone: self.zone.or(plan.zone),
            approval_seconds: self.wait.or(plan.approval_seconds),
            download_dir: self.download_dir.or(plan.download_dir),
            ..plan
        }
    }
}

fn seconds(text: &str) -> Result<u32, &'static str> {
    let length = text.parse().and_then(|span: Span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    length.ok().and_then(|length| length.as_secs().try_into().ok()).ok_or("write a length of time, such as 30m or 7d")
}

fn ticket(text: &str) -> Result<(RunId, u32), &'static str> {
    let parts = text.split_once('-').and_then(|(run, id)| Some((RunId(run.to_owned()), id.parse().ok()?)));
    parts.ok_or("give the ticket that `tiller schedule waiting` prints")
}

pub async fn schedules(engine: &Engine, verb: Schedules, json: bool) -> Result<(), CliError> {
    let only_waiting = matches!(verb, Schedules::Waiting);
    let with_log = matches!(verb, Schedules::Show { .. });
    let command = match verb {
        Schedules::List | Schedules::Waiting => ScheduleCommand::ListSchedules,
        Schedules::Show { id } => ScheduleCommand::ShowSchedule { id },
        Schedules::Times { cron, zone } => ScheduleCommand::PreviewTimes { cron, zone },
        Schedules::Add { workflow, changes } => ScheduleCommand::AddSchedule {
            plan: changes.applied_to(SchedulePlan { workflow, ..Default::default() }, &[]),
        },
        Schedules::Edit { id, workflow, changes, unset } => {
            let plan = changes.applied_to(find(engine, id).await?.plan, &unset);
            ScheduleCommand::EditSchedule {
                id,
                plan: SchedulePlan { workflow: workflow.unwrap_or(plan.workflow), ..plan },
            }
        }
        Schedules::Pause { id } => ScheduleCommand::PauseSchedule { id },
        Schedules::Resume { id } => ScheduleCommand::ResumeSchedule { id },
        Schedules::Remove { id } => ScheduleCommand::RemoveSchedule { id },
        Schedules::Allow { id, seconds, revision } => {
            let current = find(engine, id).await?.stakes.map(|stakes| stakes.revision);
            ScheduleCommand::AllowSchedule { id, revision: revision.or(current).unwrap_or_default(), seconds }
        }
        Schedules::Revoke { id } => ScheduleCommand::RevokeSchedule { id },
        Schedules::Approve { ticket: (run, id) } => ScheduleCommand::AnswerScheduled { run, id, approve: true },
        Schedules::Reject { ticket: (run, id) } => ScheduleCommand::AnswerScheduled { run, id, approve: false },
        Schedules::Stop { run } => ScheduleCommand::StopScheduled { run: RunId(run) },
    };
    match engine.send(Command::Schedule(command)).await? {
        Reply::Schedule(ScheduleReply::Schedules { schedules, .. }) if only_waiting => waiting(&schedules, json),
        Reply::Schedule(ScheduleReply::Schedules { schedules, kept, .. }) => {
            print_list(&schedules, json, "No schedules.", |schedule| wording::summary(schedule).join("\n"))?;
            warn_unless(kept, &schedules);
            Ok(())
        }
        Reply::Schedule(ScheduleReply::Schedule { schedule, kept }) => {
            if json { print_json(&schedule) } else { print(&wording::description(&schedule, with_log).join("\n")) }?;
            warn_unless(kept, &[*schedule]);
            Ok(())
        }
        Reply::Schedule(ScheduleReply::Times { times }) if json => print_json(&times),
        Reply::Schedule(ScheduleReply::Times { times }) => {
            print(&wording::when(&times))?;
            times.next.iter().try_for_each(|time| print(&format!("  {}", time.text)))
        }
        Reply::Done => Ok(()),
        _ => Err(CliError::WrongReply),
    }
}

/// `ShowSchedule` would take its news as seen, although nothing is printed.
async fn find(engine: &Engine, id: u32) -> Result<Schedule, CliError> {
    if let Reply::Schedule(ScheduleReply::Schedules { schedules, .. }) =
        engine.send(Command::Schedule(ScheduleCommand::ListSchedules)).await?
        && let Some(schedule) = schedules.into_iter().find(|schedule| schedule.id == id)
    {
        return Ok(schedule);
    }
    // The Engine words the error.
    engine.send(Command::Schedule(ScheduleCommand::ShowSchedule { id })).await?;
    Err(CliError::WrongReply)
}

fn waiting(schedules: &[Schedule], json: bool) -> Result<(), CliError> {
    let mut none = true;
    for schedule in schedules {
        for (run, waiting) in schedule.log.iter().filter_map(|it| it.run.as_ref().zip(it.waiting.as_ref())) {
            none = false;
            if json {
                print_json(&json!({
                    "ticket": wording::ticket(run, waiting), "schedule": schedule.id, "run": run,
                    "approval": waiting.approval, "deadline_ms": waiting.deadline_ms,
                }))?;
            } else {
                print(&format!("{}\n{}", wording::title(schedule), wording::card(run, waiting).join("\n")))?;
            }
        }
    }
    if none && !json {
        tell("Nothing waits for approval.");
    }
    Ok(())
}

fn warn_unless(kept: bool, schedules: &[Schedule]) {
    if !kept && schedules.iter().any(|schedule| !schedule.times.next.is_empty()) {
        tell("Schedules run only while the app or `tiller serve` is up, and neither is now.");
    }
}

/// Tells standard error of each approval that waits and each run that was missed or fell short. It never ends.
pub async fn report(engine: &Engine) {
    let (mut turn, mut told) = (None, HashSet::new());
    loop {
        let schedules = match engine.send(Command::Schedule(ScheduleCommand::WatchSchedules { turn })).await {
            Ok(Reply::Schedule(ScheduleReply::Schedules { schedules, turn: now, .. })) => {
                turn = Some(now);
                schedules
            }
            other => {
                other.err().iter().for_each(|error| tell(&inline(&error.to_string())));
                tokio::time::sleep(Duration::from_secs(60)).await;
                continue;
            }
        };
        let mut news = HashSet::new();
        for schedule in &schedules {
            for firing in schedule.log.iter().rev().filter(|it| it.unseen || it.waiting.is_some()) {
                let key = (schedule.id, firing.due_ms, firing.waiting.as_ref().map(|waiting| waiting.approval.id));
                if !told.contains(&key) {
                    tell(&format!("{}\n{}", wording::title(schedule), wording::entry(firing).join("\n")));
                }
                news.insert(key);
            }
        }
        told = news;
    }
}
