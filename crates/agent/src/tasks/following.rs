//! Following any run, from any point. Events are read from the store, so a slow follower costs no memory, and a run
//! that has ended or belongs to another program is followed like any other.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use tiller_protocol::{Event, RunId, RunView};
use tokio::sync::{OwnedSemaphorePermit, watch};

use super::{
    MOST_FOLLOWERS, TaskError, Tasks,
    turn::{Presence, Stage},
};

const AT_A_TIME: u32 = 64;
/// How often a run that is no task of this queue is looked at.
const POLL: Duration = Duration::from_millis(250);

pub struct Follower {
    vigil: Vigil,
    /// The number of the first event that has not been read.
    next: u32,
    unsent: VecDeque<Event>,
    has_read_all: bool,
    _presence: Option<Presence>,
    _place: OwnedSemaphorePermit,
}

/// Waits until a run may have more to tell.
struct Vigil {
    tasks: Tasks,
    run: RunId,
    stage: Option<watch::Receiver<Stage>>,
}

impl Vigil {
    fn new(tasks: &Tasks, run: RunId) -> Self {
        Self { stage: tasks.ticket(&run).map(|ticket| ticket.stage.subscribe()), tasks: tasks.clone(), run }
    }

    /// Called when the store has not shown the run's end.
    async fn wait(&mut self) -> Result<(), TaskError> {
        let Some(stage) = &mut self.stage else {
            tokio::select! {
                () = self.tasks.0.closing.cancelled() => return Err(TaskError::Closing),
                () = tokio::time::sleep(POLL) => {}
            }
            // This ends the run if its program has died.
            return self.tasks.blocking(|tasks| Ok(tasks.0.engine.store.going_runs().map(drop)?)).await;
        };
        if *stage.borrow() != Stage::Ended && stage.changed().await.is_ok() {
            return Ok(());
        }
        let run = self.run.clone();
        let rest = self.tasks.blocking(move |tasks| Ok(tasks.0.engine.store.events_from(&run, u32::MAX, 1)?)).await?;
        if rest.is_last { Ok(()) } else { Err(TaskError::EndNotStored(self.run.clone())) }
    }
}

impl Follower {
    /// `None` after the run's last event.
    pub async fn next(&mut self) -> Result<Option<Event>, TaskError> {
        while self.unsent.is_empty() && !self.has_read_all {
            self.read().await?;
            if self.unsent.is_empty() && !self.has_read_all {
                self.vigil.wait().await?;
            }
        }
        Ok(self.unsent.pop_front())
    }

    /// Whether the run has ended and nothing of it is left to give.
    pub fn is_done(&self) -> bool {
        self.has_read_all && self.unsent.is_empty()
    }

    async fn read(&mut self) -> Result<(), TaskError> {
        let (run, next) = (self.vigil.run.clone(), self.next);
        let stretch = self.vigil.tasks.blocking(move |it| Ok(it.0.engine.store.events_from(&run, next, AT_A_TIME)?));
        let stretch = stretch.await?;
        self.next = stretch.events.last().map_or(next, |last| last.seq.saturating_add(1));
        (self.unsent, self.has_read_all) = (stretch.events.into(), stretch.is_last);
        Ok(())
    }
}

impl Tasks {
    /// Gives the events after the one numbered `after`, or all of them. The run counts as followed meanwhile.
    pub async fn follow(&self, id: String, after: Option<u32>) -> Result<Follower, TaskError> {
        let run = self.find(id).await?;
        let place = Arc::clone(&self.0.followers).try_acquire_owned();
        let mut follower = Follower {
            _place: place.map_err(|_| TaskError::TooManyFollowers(MOST_FOLLOWERS))?,
            _presence: self.ticket(&run).map(|ticket| ticket.attend()),
            vigil: Vigil::new(self, run),
            next: after.map_or(0, |seq| seq.saturating_add(1)),
            unsent: VecDeque::new(),
            has_read_all: false,
        };
        follower.read().await?;
        Ok(follower)
    }

    /// Waits for the run's end. That is not following it.
    pub async fn ended(&self, id: String) -> Result<RunView, TaskError> {
        let mut vigil = Vigil::new(self, self.find(id).await?);
        if let Some(stage) = &mut vigil.stage {
            stage.wait_for(|stage| *stage == Stage::Ended).await.ok();
        }
        loop {
            let view = self.show(vigil.run.0.clone()).await?;
            if view.result.is_some() {
                return Ok(view);
            }
            vigil.wait().await?;
        }
    }
}
