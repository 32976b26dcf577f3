//! Schedules: a workflow, run at set times. Times are milliseconds since 1970.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Approval, RiskyStep, RunId, RunResult};

/// Those that name no reply give `Schedule`, as it is afterwards.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum ScheduleCommand {
    /// `Schedules`.
    ListSchedules,
    /// `Schedules`, once this engine's timekeeper has a `turn` other than this one.
    WatchSchedules {
        turn: Option<u32>,
    },
    /// What it has to tell counts as seen from then on.
    ShowSchedule {
        id: u32,
    },
    /// `Times`. With no zone, the computer's.
    PreviewTimes {
        cron: String,
        zone: Option<String>,
    },
    AddSchedule {
        plan: SchedulePlan,
    },
    /// Any change but that of `approval_seconds` voids its allowance.
    EditSchedule {
        id: u32,
        plan: SchedulePlan,
    },
    PauseSchedule {
        id: u32,
    },
    ResumeSchedule {
        id: u32,
    },
    /// `Done`. A run of it that is going is stopped.
    RemoveSchedule {
        id: u32,
    },
    /// Lets the risky steps of `revision`, which must be the current one, go unasked for so long.
    AllowSchedule {
        id: u32,
        revision: u32,
        seconds: u32,
    },
    RevokeSchedule {
        id: u32,
    },
    /// `Done`. It reaches the run in whichever process has it. `id` is the approval's.
    AnswerScheduled {
        run: RunId,
        id: u32,
        approve: bool,
    },
    /// `Done`. It too reaches any process.
    StopScheduled {
        run: RunId,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum ScheduleReply {
    /// `kept` says whether the app or `tiller serve` is up to run them.
    Schedules {
        schedules: Vec<Schedule>,
        kept: bool,
        turn: u32,
    },
    Schedule {
        schedule: Box<Schedule>,
        kept: bool,
    },
    Times {
        times: ScheduleTimes,
    },
}

/// What the user sets.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SchedulePlan {
    pub workflow: String,
    pub cron: String,
    /// An IANA name. With none, the computer's zone is filled in, if it has a name.
    pub zone: Option<String>,
    /// A file's is its path. A password is given back as a mask, and that mask in an edit keeps it.
    pub values: BTreeMap<String, String>,
    /// How long a risky step waits for approval. With none, 30 minutes.
    pub approval_seconds: Option<u32>,
    pub download_dir: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScheduleTimes {
    /// "Every weekday at 09:00".
    pub words: String,
    pub zone: String,
    pub next: Vec<ScheduleTime>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScheduleTime {
    pub at_ms: u64,
    /// On the schedule's own clock: "Mon 29 Mar 2027, 09:00 CEST".
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Schedule {
    pub id: u32,
    pub plan: SchedulePlan,
    /// While it is paused there is no next time.
    pub times: ScheduleTimes,
    pub paused: bool,
    /// Why it could not run as things stand.
    pub problem: Option<String>,
    /// What an allowance would cover now.
    pub stakes: Option<ScheduleStakes>,
    pub allowance: Option<ScheduleAllowance>,
    /// Newest first.
    pub log: Vec<Firing>,
}

/// A revision's risky steps, with those of the workflows that it calls, and the sites that they open.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScheduleStakes {
    pub revision: u32,
    pub steps: Vec<RiskyStep>,
    pub sites: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ScheduleAllowance {
    pub covers: ScheduleStakes,
    pub until_ms: u64,
    /// Why it no longer holds, as words that can follow "since".
    pub void: Option<String>,
}

/// What became of a time, or of several in a row that were missed alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Firing {
    pub due_ms: u64,
    /// With neither this nor `missed`, it is about to start.
    pub run: Option<RunId>,
    pub result: Option<RunResult>,
    pub waiting: Option<WaitingApproval>,
    pub missed: Option<Missed>,
    /// It was missed or fell short, and the user has not looked since.
    pub unseen: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct WaitingApproval {
    pub approval: Approval,
    pub deadline_ms: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Missed {
    pub cause: MissCause,
    /// A sentence.
    pub why: String,
    pub count: u32,
    /// There were more than were counted.
    pub more: bool,
    /// None of them was later than this.
    pub until_ms: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MissCause {
    NotUp,
    Asleep,
    StillGoing,
    NotStarted,
}
