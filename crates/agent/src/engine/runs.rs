//! Starting runs, and finding those that are going.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tiller_protocol::{Command, Reply, RunId, RunRequest, Settings, SteeringCommand, SteeringReply, TabId};
use tiller_rules::site::Site;
use tokio::task::JoinSet;
use tracing::Instrument;

use super::{Engine, EngineError, saved_sites};
use crate::{
    batch::Grant,
    clients::Cast,
    fleet::{Lifeline, SignIns},
    replay,
    run::{self, Control, Ending, Fault, Journal, Ruling},
};

#[derive(Default)]
pub(crate) struct Runs {
    going: Mutex<HashMap<RunId, Going>>,
    tasks: Mutex<JoinSet<()>>,
    /// The site that a run in the live tab began on, if that was the user's choice. No event tells.
    pub chosen_starts: Mutex<HashMap<RunId, Site>>,
    pub sign_ins: SignIns,
}

struct Going {
    control: Arc<Control>,
    /// The window's tab that it has, if it has none of its own.
    tab: Option<TabId>,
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
    pub request: RunRequest,
    pub settings: Result<Settings, EngineError>,
}

impl Runs {
    pub fn control(&self, run: &RunId) -> Result<Arc<Control>, EngineError> {
        let control = self.going.lock().get(run).map(|going| Arc::clone(&going.control));
        control.ok_or_else(|| EngineError::NotRunning(run.clone()))
    }

    /// Says whether the tab still has a run.
    pub fn stop_in(&self, tab: TabId) -> bool {
        let going = self.going.lock();
        going.values().filter(|going| going.tab == Some(tab)).inspect(|going| going.control.stop()).count() > 0
    }

    /// Does something only if no run is going, and lets none begin meanwhile.
    pub fn if_idle<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.going.lock().is_empty().then(work)
    }

    pub fn spawn(&self, run: &RunId, task: impl Future<Output = ()> + Send + 'static) {
        let mut tasks = self.tasks.lock();
        while tasks.try_join_next().is_some() {}
        tasks.spawn(task.instrument(tracing::info_span!("run", %run)));
    }

    /// The run's control, and for a batch that of its rows in hand too.
    fn with_row(&self, run: &RunId) -> Result<Vec<Arc<Control>>, EngineError> {
        let (mut controls, row) = (vec![self.control(run)?], Part::RowOf(run.clone()));
        controls.extend(self.going.lock().values().filter(|it| it.part == row).map(|it| Arc::clone(&it.control)));
        Ok(controls)
    }

    /// The same, from a row too: a row that goes on must not leave its batch paused.
    fn with_batch(&self, run: &RunId) -> Result<Vec<Arc<Control>>, EngineError> {
        let batch = match self.going.lock().get(run).map(|going| &going.part) {
            Some(Part::RowOf(batch)) => batch.clone(),
            _ => run.clone(),
        };
        self.with_row(&batch)
    }

    pub async fn stop_all(&self) {
        self.going.lock().values().for_each(|going| going.control.stop());
        let mut tasks = std::mem::take(&mut *self.tasks.lock());
        while tasks.join_next().await.is_some() {}
    }
}

impl Engine {
    /// The run that is taking steps in this engine's live tab.
    pub(crate) fn run_in_tab(&self) -> Option<Arc<Control>> {
        let going = self.runs.going.lock();
        let here = going.values().find(|going| going.tab == Some(self.slot.id) && going.part != Part::Batch);
        here.map(|going| Arc::clone(&going.control))
    }

    /// The commands that are for something that is going.
    pub(super) fn steer(&self, command: Command) -> Result<(), EngineError> {
        match command {
            Command::Stop { run } => self.runs.control(&run).map(|control| control.stop()),
            Command::Pause { run } => self.runs.with_row(&run)?.iter().try_for_each(|control| control.pause()),
            Command::Resume { run } => self.runs.with_batch(&run)?.iter().try_for_each(|control| control.resume()),
            Command::Approve { run, id } => self.runs.control(&run)?.rule(id, Ruling::Approved),
            Command::AlwaysAllow { run, id } => self.runs.control(&run)?.always_allow(id),
            Command::Reject { run, id, reason } => self.runs.control(&run)?.rule(id, Ruling::rejected(reason)),
            Command::Answer { run, id, answer } => self.runs.control(&run)?.answer(id, answer),
            Command::Correct { run, text } => self.runs.control(&run)?.correct(text),
            _ => Err(EngineError::NotAsked),
        }
    }

    pub(super) fn steering(&self, command: SteeringCommand) -> Result<Reply, EngineError> {
        match command {
            SteeringCommand::StepOnce { run } => {
                self.runs.with_batch(&run)?.iter().try_for_each(|control| control.step_once()).map(|()| Reply::Done)
            }
            SteeringCommand::ShowDetails { run, step } => {
                let details = self.store.details(&self.store.find_run(&run.0)?, step)?;
                Ok(Reply::Steering(SteeringReply::Details { details }))
            }
        }
    }

    pub(crate) fn start_run(&self, request: RunRequest) -> Result<Reply, EngineError> {
        let begun = self.begin(request, Part::Whole)?;
        let (engine, run) = (self.clone(), begun.journal.run().clone());
        self.runs.spawn(&run, async move { engine.carry_out(begun, None).await });
        Ok(Reply::Started { run })
    }

    /// Stores the run's start, and lets commands find it until [`Self::end`].
    pub(crate) fn begin(&self, mut request: RunRequest, part: Part) -> Result<Begun, EngineError> {
        let mut going = self.runs.going.lock();
        let batch = if let Part::RowOf(batch) = &part { Some(batch.clone()) } else { None };
        let tab = request.live.then_some(self.slot.id);
        if request.live && going.iter().any(|(run, going)| going.tab == tab && Some(run) != batch.as_ref()) {
            return Err(EngineError::TabBusy);
        }
        if request.live {
            self.check_not_away()?;
        }
        request.goal = replay::title(&request);
        request.no_learn |= request.trial.is_some();
        request.url = request.url.filter(|url| !url.trim().is_empty());
        if let Some(earlier) = &mut request.follows
            && let Ok(whole) = self.store.find_run(&earlier.0)
        {
            *earlier = whole;
        }

        // Settings that cannot be read fail the run, so that the failure is in the history like any other.
        let settings = self.settings();
        if let Ok(settings) = &settings {
            request.url = saved_sites::read_goal(&request, settings).start;
        }
        let model = settings.as_ref().ok().and_then(|settings| Cast::choose(&request, settings).planner);
        // A row follows its batch only in the history: a planner has nothing to learn from that.
        let told = RunRequest { follows: batch.or(request.follows.clone()), ..request.clone() };
        let ladder = settings.as_ref().ok().map(|settings| settings.ladder.order.clone());
        let journal =
            Journal::begin(Arc::clone(&self.store), Arc::clone(&self.audience), &told, model.as_ref(), ladder, tab)?;
        if request.live {
            self.note_run(&journal, !matches!(part, Part::RowOf(_)));
        }
        let control = Arc::new(Control::new(Arc::clone(&journal)));
        going.insert(journal.run().clone(), Going { control: Arc::clone(&control), tab, part });
        Ok(Begun { journal, control, request, settings })
    }

    pub(crate) async fn carry_out(&self, begun: Begun, grant: Option<Arc<Grant>>) {
        let Begun { journal, control, request, settings } = begun;
        let lifeline = Lifeline::of(&request);
        let mut ending = run::conduct(self, request, settings, &journal, &control, grant).await;
        if let Some(lifeline) = lifeline {
            lifeline.account_for(&mut ending, self, &journal).await;
        }
        self.end(&journal, &control, ending);
    }

    /// Ends a run that was never carried out.
    pub(crate) fn abandon(&self, begun: &Begun, fault: Fault) {
        self.end(&begun.journal, &begun.control, Ending { fault: Some(fault), ..Ending::default() });
    }

    pub(crate) fn end(&self, journal: &Journal, control: &Control, ending: Ending) {
        // Whoever sees the last event may start the next run at once, so the tab is free by then.
        self.runs.going.lock().remove(journal.run());
        control.void_waiting();
        journal.finish(ending);
    }
}
