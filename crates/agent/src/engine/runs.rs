//! Starting runs, and finding those that are going.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tiller_protocol::{Command, Reply, RunId, RunRequest, Settings};
use tiller_rules::site::Site;
use tokio::task::JoinSet;
use tracing::Instrument;

use super::{Engine, EngineError};
use crate::{
    batch::Grant,
    clients::Cast,
    replay,
    run::{self, Control, Ending, Journal, Ruling},
};

#[derive(Default)]
pub(crate) struct Runs {
    going: Mutex<HashMap<RunId, Going>>,
    tasks: Mutex<JoinSet<()>>,
    /// The site that a run in the live tab began on, if that was the user's choice. No event tells.
    pub chosen_starts: Mutex<HashMap<RunId, Site>>,
}

struct Going {
    control: Arc<Control>,
    live: bool,
    part: Part,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    /// It takes no step itself, but keeps the live tab for its rows.
    Batch,
    RowOf(RunId),
}

/// A run whose start is stored.
pub(crate) struct Begun {
    pub journal: Arc<Journal>,
    pub control: Arc<Control>,
    request: RunRequest,
    settings: Result<Settings, EngineError>,
}

impl Runs {
    pub fn control(&self, run: &RunId) -> Result<Arc<Control>, EngineError> {
        let control = self.going.lock().get(run).map(|going| Arc::clone(&going.control));
        control.ok_or_else(|| EngineError::NotRunning(run.clone()))
    }

    pub fn in_live_tab(&self) -> Option<Arc<Control>> {
        let going = self.going.lock();
        going.values().find(|going| going.live && going.part != Part::Batch).map(|going| Arc::clone(&going.control))
    }

    pub fn spawn(&self, run: &RunId, task: impl Future<Output = ()> + Send + 'static) {
        let mut tasks = self.tasks.lock();
        while tasks.try_join_next().is_some() {}
        tasks.spawn(task.instrument(tracing::info_span!("run", %run)));
    }

    /// The run's control, and for a batch that of its row in hand too.
    fn with_row(&self, run: &RunId) -> Result<Vec<Arc<Control>>, EngineError> {
        let (mut controls, row) = (vec![self.control(run)?], Part::RowOf(run.clone()));
        controls.extend(self.going.lock().values().filter(|it| it.part == row).map(|it| Arc::clone(&it.control)));
        Ok(controls)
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
            Command::Pause { run } => self.runs.with_row(&run)?.iter().try_for_each(|control| control.pause()),
            Command::Resume { run } => self.runs.with_row(&run)?.iter().try_for_each(|control| control.resume()),
            Command::Approve { run, id } => self.runs.control(&run)?.rule(id, Ruling::Approved),
            Command::AlwaysAllow { run, id } => self.runs.control(&run)?.always_allow(id),
            Command::Reject { run, id, reason } => self.runs.control(&run)?.rule(id, Ruling::rejected(reason)),
            Command::Answer { run, id, answer } => self.runs.control(&run)?.answer(id, answer),
            Command::Correct { run, text } => self.runs.control(&run)?.correct(text),
            _ => Err(EngineError::NotAsked),
        }
    }

    pub(super) fn start_run(&self, request: RunRequest) -> Result<Reply, EngineError> {
        let begun = self.begin(request, Part::Whole)?;
        let (engine, run) = (self.clone(), begun.journal.run().clone());
        self.runs.spawn(&run, async move { engine.carry_out(begun, None).await });
        Ok(Reply::Started { run })
    }

    /// Stores the run's start, and lets commands find it until [`Self::end`].
    pub(crate) fn begin(&self, mut request: RunRequest, part: Part) -> Result<Begun, EngineError> {
        let mut going = self.runs.going.lock();
        let batch = if let Part::RowOf(batch) = &part { Some(batch.clone()) } else { None };
        if request.live && going.iter().any(|(run, going)| going.live && Some(run) != batch.as_ref()) {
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
        // A row follows its batch only in the history: a planner has nothing to learn from that.
        let told = RunRequest { follows: batch.or(request.follows.clone()), ..request.clone() };
        let journal = Journal::begin(Arc::clone(&self.store), Arc::clone(&self.audience), &told, model.as_ref())?;
        let control = Arc::new(Control::new(Arc::clone(&journal)));
        going.insert(journal.run().clone(), Going { control: Arc::clone(&control), live: request.live, part });
        Ok(Begun { journal, control, request, settings })
    }

    pub(crate) async fn carry_out(&self, begun: Begun, grant: Option<Arc<Grant>>) {
        let Begun { journal, control, request, settings } = begun;
        let ending = run::conduct(self, request, settings, &journal, &control, grant).await;
        self.end(&journal, &control, ending);
    }

    pub(crate) fn end(&self, journal: &Journal, control: &Control, ending: Ending) {
        // Whoever sees the last event may start the next run at once, so the tab is free by then.
        self.runs.going.lock().remove(journal.run());
        control.void_waiting();
        journal.finish(ending);
    }
}
