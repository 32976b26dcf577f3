//! Starting runs, and finding those that are going.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tiller_protocol::{Command, Reply, RunId, RunRequest};
use tokio::task::JoinSet;
use tracing::Instrument;

use super::{Engine, EngineError};
use crate::{
    clients::Cast,
    replay,
    run::{self, Control, Journal, Ruling},
};

#[derive(Default)]
pub(crate) struct Runs {
    going: Mutex<HashMap<RunId, Going>>,
    tasks: Mutex<JoinSet<()>>,
}

struct Going {
    control: Arc<Control>,
    live: bool,
}

impl Runs {
    pub fn control(&self, run: &RunId) -> Result<Arc<Control>, EngineError> {
        let control = self.going.lock().get(run).map(|going| Arc::clone(&going.control));
        control.ok_or_else(|| EngineError::NotRunning(run.clone()))
    }

    pub fn in_live_tab(&self) -> Option<Arc<Control>> {
        self.going.lock().values().find(|going| going.live).map(|going| Arc::clone(&going.control))
    }

    pub async fn stop_all(&self) {
        self.going.lock().values().for_each(|going| going.control.stop());
        let mut tasks = std::mem::take(&mut *self.tasks.lock());
        while tasks.join_next().await.is_some() {}
    }
}

impl Engine {
    /// The commands that are for something that is going.
    pub(super) fn steer(&self, command: Command) -> Result<(), EngineError> {
        match command {
            Command::Stop { run } => self.runs.control(&run).map(|control| control.stop()),
            Command::Pause { run } => self.runs.control(&run)?.pause(),
            Command::Resume { run } => self.runs.control(&run)?.resume(),
            Command::Approve { run, id } => self.runs.control(&run)?.rule(id, Ruling::Approved),
            Command::AlwaysAllow { run, id } => self.runs.control(&run)?.always_allow(id),
            Command::Reject { run, id, reason } => self.runs.control(&run)?.rule(id, Ruling::rejected(reason)),
            Command::Answer { run, id, answer } => self.runs.control(&run)?.answer(id, answer),
            Command::Correct { run, text } => self.runs.control(&run)?.correct(text),
            _ => Err(EngineError::NotAsked),
        }
    }

    pub(super) fn start_run(&self, mut request: RunRequest) -> Result<Reply, EngineError> {
        let mut going = self.runs.going.lock();
        if request.live && going.values().any(|going| going.live) {
            return Err(EngineError::TabBusy);
        }
        request.goal = replay::title(&request);
        request.url = request.url.filter(|url| !url.trim().is_empty());
        if let Some(earlier) = &mut request.follows
            && let Ok(whole) = self.store.find_run(&earlier.0)
        {
            *earlier = whole;
        }

        // Settings that cannot be read fail the run, so that the failure is in the history like any other.
        let settings = self.settings();
        let model = settings.as_ref().ok().and_then(|settings| Cast::choose(&request, settings).planner);
        let journal = Journal::begin(Arc::clone(&self.store), Arc::clone(&self.audience), &request, model.as_ref())?;
        let run = journal.run().clone();
        let control = Arc::new(Control::new(Arc::clone(&journal)));
        going.insert(run.clone(), Going { control: Arc::clone(&control), live: request.live });

        let engine = self.clone();
        let task = async move {
            let ending = run::conduct(&engine, request, settings, &journal, &control, None).await;
            // Whoever sees the last event may start the next run at once, so the tab is free by then.
            engine.runs.going.lock().remove(journal.run());
            control.void_waiting();
            journal.finish(ending);
        };
        let mut tasks = self.runs.tasks.lock();
        while tasks.try_join_next().is_some() {}
        tasks.spawn(task.instrument(tracing::info_span!("run", %run)));
        Ok(Reply::Started { run })
    }
}
