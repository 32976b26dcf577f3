//! Watching the clock and the database, and claiming the times that come.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use tiller_protocol::{MissCause, Missed, RunId};
use tiller_rules::schedule::{GRACE_MS, Reckoning};
use tiller_store::schedules::{Claim, StoredSchedule};
use tokio::{
    sync::{Notify, watch},
    task::{JoinHandle, JoinSet},
};
use tokio_util::sync::CancellationToken;

use super::{allowance, firing::Due, now_ms, plan};
use crate::{Engine, EngineError};

/// A timer stands still while the computer sleeps, and knows nothing of other processes. So at least this often the
/// clock and one number in the database are read.
const GLANCE_MS: u64 = 1000;
const AFTER_FAILURE_MS: u64 = 5000;
/// A claim that has no run after so long belongs to a process that died.
const START_MS: u64 = 2 * GRACE_MS;
const DAY_MS: u64 = 24 * 3600 * 1000;

/// What a program forbids to all its runs, and so to the scheduled ones that it starts.
#[derive(Default)]
pub struct Bounds {
    /// No risky step is done, whatever allowance there is.
    pub deny: bool,
    /// Given any, every other site is closed.
    pub allow_sites: Vec<String>,
}

#[derive(Default)]
pub struct Timekeeper {
    pub(super) bounds: OnceLock<Bounds>,
    /// When this process began to keep time.
    since: OnceLock<u64>,
    task: Mutex<Option<JoinHandle<()>>>,
    pub(super) closing: CancellationToken,
    nudged: Notify,
    /// Grows whenever the schedules may have changed.
    pub(super) turns: watch::Sender<u32>,
    /// The scheduled runs of this process, each with its schedule as it was at the start.
    pub(super) fired: Mutex<HashMap<RunId, StoredSchedule>>,
}

/// What the last round found. Nothing needs doing before `wake_ms`, unless the stamp moves.
#[derive(Clone, Copy, Default)]
struct Outlook {
    stamp: i64,
    wake_ms: u64,
    has_run: bool,
}

impl Timekeeper {
    /// No time is claimed after this.
    pub fn stop(&self) {
        self.closing.cancel();
    }

    /// Waits until the ends of its runs are stored.
    pub async fn finish(&self) {
        let Some(task) = self.task.lock().take() else { return };
        if let Err(error) = task.await {
            tracing::error!(%error, "the timekeeper broke");
        }
    }

    pub(super) fn nudge(&self) {
        self.nudged.notify_one();
    }

    pub(super) fn turn(&self) -> u32 {
        *self.turns.borrow()
    }

    pub(super) async fn turn_other_than(&self, seen: Option<u32>) {
        // The sender is ours, so the wait cannot fail.
        self.turns.subscribe().wait_for(|turn| Some(*turn) != seen).await.ok();
    }

    pub(super) fn schedule_of(&self, run: &RunId) -> Option<StoredSchedule> {
        self.fired.lock().get(run).cloned()
    }
}

impl Engine {
    /// Runs the schedules until [`Self::close`]. Any number of processes may. Call it inside the runtime.
    pub fn keep_schedules(&self, bounds: Bounds) {
        if self.timekeeper.bounds.set(bounds).is_ok() && self.timekeeper.since.set(now_ms()).is_ok() {
            *self.timekeeper.task.lock() = Some(tokio::spawn(self.clone().keep_time()));
        }
    }

    async fn keep_time(self) {
        let keeper = &self.timekeeper;
        let lock =
            self.store.lock_as_keeper().inspect_err(|error| tracing::warn!(%error, "others cannot see us keep time"));
        let (mut outlook, mut runs) = (Outlook::default(), JoinSet::new());
        let mut tidied_ms = now_ms();
        while !keeper.closing.is_cancelled() {
            // Else only a start would let go of old runs, and a server may stay up for months.
            if now_ms().abs_diff(tidied_ms) > DAY_MS {
                tidied_ms = now_ms();
                let store = Arc::clone(&self.store);
                runs.spawn_blocking(move || store.expire());
            }
            let pause = match self.blocking(move |engine| engine.glance(outlook)).await {
                Ok(round) => {
                    if let Some((next, claimed)) = round {
                        outlook = next;
                        keeper.turns.send_modify(|turn| *turn = turn.wrapping_add(1));
                        for due in claimed {
                            runs.spawn(self.clone().fire(due));
                        }
                    }
                    outlook.wake_ms.saturating_sub(now_ms()).min(GLANCE_MS)
                }
                Err(error) => {
                    tracing::error!(%error, "the schedules could not be read");
                    AFTER_FAILURE_MS
                }
            };
            tokio::select! {
                () = keeper.closing.cancelled() => {}
                () = keeper.nudged.notified() => {}
                () = tokio::time::sleep(Duration::from_millis(pause)) => {}
                Some(_) = runs.join_next() => {}
            }
        }
        drop(lock);
        while runs.join_next().await.is_some() {}
    }

    /// `None` if all is as it was.
    fn glance(&self, last: Outlook) -> Result<Option<(Outlook, Vec<Due>)>, EngineError> {
        // A process that dies under a run leaves no word.
        if last.has_run {
            self.store.check_firings()?;
        }
        let (stamp, now) = (self.store.schedule_stamp()?, now_ms());
        if stamp == last.stamp && now < last.wake_ms {
            return Ok(None);
        }
        let (has_run, mut wake_ms) = (self.store.check_firings()?, self.give_up_claims(now)?);
        let mut claimed = Vec::new();
        for schedule in self.store.schedules()? {
            // A failure must lose neither the claims that are won nor the other schedules.
            let expiry = allowance::current(&self.store, schedule.id);
            let next = expiry.and_then(|allowance| {
                let expiry = allowance.filter(|it| it.void.is_none()).map(|it| it.until_ms);
                let (due, next) = self.settle(schedule, now, true)?;
                claimed.extend(due);
                Ok(next.into_iter().chain(expiry).min())
            });
            let next = next.inspect_err(|error| tracing::error!(%error, "a schedule could not be kept"));
            wake_ms = wake_ms.min(next.unwrap_or(Some(now + AFTER_FAILURE_MS)).unwrap_or(u64::MAX));
        }
        Ok(Some((Outlook { stamp, wake_ms, has_run }, claimed)))
    }

    /// Brings the log up to date, and runs nothing.
    pub(super) fn enter_missed(&self) -> Result<(), EngineError> {
        self.store.check_firings()?;
        self.give_up_claims(now_ms())?;
        self.store.schedules()?.into_iter().try_for_each(|schedule| self.settle(schedule, now_ms(), false).map(drop))
    }

    /// Enters what was missed. Gives the time that this process has claimed, if any, and the next one.
    fn settle(
        &self,
        schedule: StoredSchedule,
        now: u64,
        can_run: bool,
    ) -> Result<(Option<Due>, Option<u64>), EngineError> {
        // A pattern or a zone that cannot be read is shown as the schedule's problem.
        let Some(timetable) = plan::timetable(&schedule.plan).ok().filter(|_| !schedule.paused) else {
            return Ok((None, None));
        };
        let Reckoning { lapse, due, settled } = timetable.reckon(schedule.settled_ms, now, can_run);
        let next = timetable.after(settled);
        if settled == schedule.settled_ms {
            return Ok((None, next));
        }
        let mut missed = None;
        if let Some(lapse) = lapse {
            let was_up = match self.timekeeper.since.get() {
                Some(since) => *since <= lapse.first,
                None => self.store.has_keeper()?,
            };
            let one = match was_up {
                true => {
                    miss(MissCause::Asleep, "The computer was asleep or too busy, or its clock jumped.", lapse.until)
                }
                false => miss(MissCause::NotUp, "Neither the app nor `tiller serve` was up.", lapse.until),
            };
            missed = Some((lapse.first, Missed { count: lapse.count, more: lapse.more, ..one }));
        }
        let or_missed = due.map(|due| (due, miss(MissCause::StillGoing, "The run before was still going.", due)));
        let firing = self.store.claim(&schedule, Claim { settled_ms: settled, missed, due: or_missed })?;
        Ok((firing.zip(due).map(|(firing, due_ms)| Due { schedule, firing, due_ms }), next))
    }

    /// Enters as missed the claims of processes that died before they began the run. Gives when to look again.
    fn give_up_claims(&self, now: u64) -> Result<u64, EngineError> {
        let mut again = u64::MAX;
        for (firing, due_ms) in self.store.unstarted_firings()? {
            if now < due_ms + START_MS {
                again = again.min(due_ms + START_MS);
            } else {
                let why = "Tiller ended or was held up just as the run was to start.";
                self.store.miss_firing(firing, &miss(MissCause::NotStarted, why, due_ms))?;
            }
        }
        Ok(again)
    }
}

pub(super) fn miss(cause: MissCause, why: &str, until_ms: u64) -> Missed {
    Missed { cause, why: why.to_owned(), count: 1, more: false, until_ms }
}
