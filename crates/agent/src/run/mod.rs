//! One run, from its goal to its ending.
//!
//! A run is one future. Stop and the time limit simply drop it, so every wait in it can be cut short. Its
//! larger parts are boxed: unoptimised, each `await` would keep a copy of all below it on the stack.

mod act;
mod album;
mod clearance;
mod consult;
mod control;
mod course;
mod extract;
mod fault;
mod goal;
mod guard;
mod human;
mod in_session;
mod journal;
mod look;
pub(crate) mod masking;
mod obstacle;
mod pause;
mod row;
mod search;
mod spend;
mod step;
mod trace;

use std::{
    collections::{HashMap, VecDeque},
    panic::AssertUnwindSafe,
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

pub use act::Deed;
pub use album::Picture;
pub use clearance::{Earlier, Recollection};
pub use control::{Control, Ruling};
pub use extract::Survey;
pub use fault::Fault;
use futures::FutureExt;
pub use guard::guard_unattended;
pub use journal::{Hidden, Journal, ms_since, now_ms};
pub use look::{Deadline, glimpse, loaded};
pub use obstacle::OwnDialogs;
pub use search::{Sought, Sweep};
use serde_json::{Map, Value};
pub use step::{Report, Taken};
use tiller_browser::{Browser, Tab};
use tiller_models::Client;
use tiller_protocol::{DownloadState, LadderSettings, Method, Ref, Risk, RunRequest, Settings, Snapshot, WorkflowStep};
use tiller_rules::{data::Schema, done::Trail, reply::Move, site};
use tiller_store::Store;
pub use trace::{Memo, Trace};

use self::{album::Album, clearance::Clearance, consult::Pace, extract::Harvest};
use crate::{
    Engine, EngineError,
    batch::Grant,
    clients::Cast,
    engine::read_goal,
    ladder::Progress,
    learn::Lessons,
    library,
    predict::Foresight,
    privacy::Privacy,
    replay::{Program, Replay},
    session::Held,
    vision::Sightings,
};

/// For a page that does not answer at the run's end.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub struct Run {
    pub engine: Engine,
    pub request: RunRequest,
    pub settings: Settings,
    pub ladder: LadderSettings,
    pub models: Cast<Arc<Client>>,
    pub schema: Option<Schema>,
    pub store: Arc<Store>,
    pub journal: Arc<Journal>,
    pub control: Arc<Control>,
    pub clearance: Clearance,
    pub privacy: Privacy,
    /// Set in a batch.
    pub grant: Option<Arc<Grant>>,
    /// Set if the goal is a calling model's, and the tab is its session's.
    pub session: Option<Held>,

    pub tab: Tab,
    /// The latest snapshot.
    pub page: Arc<Snapshot>,
    /// Time has passed since it was taken, waiting for a model or the user.
    pub outdated: bool,
    /// A session's call that only opens pages, for which a glance at each will do.
    only_opens: bool,
    /// The user has had the tab, so what a planner decided before is stale.
    taken_over: bool,
    /// What the last action made appear, even if it has gone since.
    toasts: Vec<String>,
    own_dialogs: OwnDialogs,
    /// What the last action was approved for.
    last_risk: Option<Risk>,
    /// The last step whose text was cleared along with an earlier one's.
    row_end: u32,

    /// The goal as plain steps, until the ladder takes them up.
    pub script: Option<Vec<Move>>,
    /// The workflow that the run is to follow, until it sets out.
    program: Option<Program>,
    pub replay: Replay,
    pub agenda: Agenda,
    pub trace: Trace,
    pub trail: Trail,
    pub progress: Progress,
    /// Which element the user said that a target means, and the row that it was in.
    pub chosen: HashMap<String, (Ref, String)>,
    pub sightings: Sightings,
    pace: Pace,

    pub lessons: Lessons,
    pub foresight: Foresight,

    pub album: Album,
    pub harvest: Harvest,
    pub answer: Option<Value>,
    pub outputs: Map<String, Value>,
    downloads: Vec<PathBuf>,
}

/// The moves that are decided and not yet made.
#[derive(Clone)]
pub struct Agenda {
    pub moves: VecDeque<Move>,
    pub method: Method,
    pub reasoning: String,
    /// The page that their refs were read from.
    pub seen: Arc<Snapshot>,
}

#[derive(Default)]
pub struct Ending {
    /// With none, the run succeeded.
    pub fault: Option<Fault>,
    pub answer: Option<Value>,
    pub outputs: Map<String, Value>,
    pub downloads: Vec<PathBuf>,
    pub workflow_step: Option<WorkflowStep>,
    pub alert_usd: Option<f64>,
    /// That of its tab, if it got one.
    pub browser: Option<Browser>,
}

pub async fn conduct(
    engine: &Engine,
    request: RunRequest,
    settings: Result<Settings, EngineError>,
    journal: &Arc<Journal>,
    control: &Arc<Control>,
    grant: Option<Arc<Grant>>,
) -> Ending {
    let budgeted = settings.as_ref().ok().and_then(|settings| settings.budgets.timeout_seconds);
    let seconds = request.timeout_seconds.or(budgeted).unwrap_or(u64::MAX);
    let mut run = None;
    let work = async {
        let run = run.insert(Run::prepare(engine, request, settings?, journal, control).await?);
        run.grant = grant;
        let pursued = run.pursue().await;
        let downloaded = run.collect_downloads().await;
        pursued.and(downloaded)
    };
    let fault = tokio::select! {
        biased;
        () = control.stopped() => Some(Fault::Stopped),
        () = tokio::time::sleep(Duration::from_secs(seconds)) => Some(Fault::Timeout(seconds)),
        ended = AssertUnwindSafe(Box::pin(work)).catch_unwind() => ended.unwrap_or(Err(Fault::Bug)).err(),
    };
    let Some(mut run) = run else { return Ending { fault, ..Ending::default() } };
    // A run that was cut short waits for no download, but those that have arrived are its own.
    if let Some(Err(fault)) = run.collect_downloads().now_or_never() {
        tracing::debug!(code = fault.class().1, "a download of a run that was cut short had failed");
    }
    // A run that ends in a pause still records what the user did, and masks what they typed.
    if let Err(fault) = Box::pin(run.hear_take_over(LAST_LOOK)).await {
        tracing::error!(%fault, "what the user did could not be stored");
    }

    if run.session.is_none() {
        tokio::select! {
            biased;
            () = control.stopped() => {}
            () = run.album.flush(false) => {}
        }
        run.album.flush(true).await;
    }
    run.leave_tab().await;
    if let Some(mut session) = run.session.take() {
        run.hand_back(&mut session, fault.is_some());
        in_session::develop_later(run.album, &mut session);
    }
    let (workflow_step, alert_usd) = (run.replay.at, run.settings.budgets.alert_usd);
    let (answer, outputs, downloads) = (run.answer, run.outputs, run.downloads);
    Ending { fault, answer, outputs, downloads, workflow_step, alert_usd, browser: Some(run.tab.owner().clone()) }
}

impl Run {
    /// Whatever is wrong with the request is found before a page is opened.
    async fn prepare(
        engine: &Engine,
        request: RunRequest,
        settings: Settings,
        journal: &Arc<Journal>,
        control: &Arc<Control>,
    ) -> Result<Self, Fault> {
        let schema = request.schema.clone().map(Schema::new).transpose()?;
        let cast = Cast::choose(&request, &settings);
        if let Some(name) = &request.save_as {
            library::check_name(name)?;
        }
        let mut session = in_session::hold(engine, &request, journal).await?;
        let here = session.as_ref().and_then(|session| session.shown.as_ref()).map(|page| page.url.as_str());
        let (script, program) = goal::plan(engine, &request, &settings, cast.planner.is_some(), here)?;
        let mut trace = Trace::following(&engine.store, request.follows.as_ref())?;
        let ladder = settings.ladder.clone();

        let mut clearance = Clearance::new(&request, &settings, session.as_mut().map(|session| &mut session.gate))?;
        for saved in read_goal(&request, &settings).sites {
            let (name, address) = (saved.name.as_deref().unwrap_or_default(), site::address(saved));
            if session.is_none() {
                clearance.name_sites(&address);
            }
            trace.keep_in_mind(format!("{name} is the user's name for the site at {address}."));
        }

        let copy = settings.clone();
        let models = engine.blocking(move |engine| cast.connect(&engine.store, &copy));
        let tab = async {
            match &mut session {
                Some(session) => session.tab(engine).await,
                None => engine.tab_for(&request).await,
            }
        };
        let (models, tab) = match tokio::join!(models, tab) {
            (Err(error), Ok(tab)) if !request.live && request.session.is_none() => {
                tab.close().await;
                return Err(error.into());
            }
            (models, tab) => (models?, tab?),
        };
        let mut run = Self {
            album: Album::new(&request, tab.clone(), Arc::clone(&engine.store), Arc::clone(journal)),
            pace: Pace::new(ladder.paid_climbs_a_minute),
            store: Arc::clone(&engine.store),
            journal: Arc::clone(journal),
            control: Arc::clone(control),
            agenda: Agenda {
                moves: VecDeque::new(),
                method: Method::Model,
                reasoning: String::new(),
                seen: Arc::default(),
            },
            only_opens: session.is_some() && request.no_learn && script.as_deref().is_some_and(look::only_opens),
            engine: engine.clone(),
            request,
            settings,
            clearance,
            privacy: Privacy::default(),
            grant: None,
            session: None,
            lessons: Lessons::default(),
            foresight: Foresight::default(),
            outputs: Map::new(),
            ladder,
            models,
            schema,
            tab,
            script,
            program,
            replay: Replay::default(),
            trace,
            page: Arc::default(),
            outdated: true,
            taken_over: false,
            toasts: Vec::new(),
            own_dialogs: OwnDialogs::default(),
            last_risk: None,
            row_end: 0,
            trail: Trail::default(),
            progress: Progress::default(),
            chosen: HashMap::new(),
            sightings: Sightings::default(),
            harvest: Harvest::default(),
            answer: None,
            downloads: Vec::new(),
        };
        if let Some(session) = session {
            run.enter_session(session);
        }
        Ok(run)
    }

    /// Whether the steps are the user's own, with no planner to tell of a setback.
    pub fn is_plain(&self) -> bool {
        self.agenda.method == Method::Dom || self.replay.is_following()
    }

    /// Whether a model chose the moves on the agenda, or as a session's caller the goal.
    pub fn is_led_by_model(&self) -> bool {
        let is_planned = matches!(self.agenda.method, Method::Model | Method::Vision | Method::Strategist);
        self.session.is_some() || (is_planned && self.journal.spend().calls > 0)
    }

    /// The goal with what the user has added since.
    pub fn whole_goal(&self) -> String {
        [std::slice::from_ref(&self.request.goal), self.trace.additions()].concat().join("\n")
    }

    /// The page that the agenda's refs were read from.
    pub fn planned_on(&self) -> &Snapshot {
        &self.agenda.seen
    }

    fn max_steps(&self) -> u32 {
        self.request.max_steps.unwrap_or(self.settings.budgets.max_steps)
    }

    /// The moves after the current one.
    pub fn upcoming(&self) -> impl Iterator<Item = &Move> {
        self.agenda.moves.iter()
    }

    async fn collect_downloads(&mut self) -> Result<(), Fault> {
        let mut failed = None;
        for download in self.tab.finish_downloads().await {
            match download.state {
                DownloadState::Saved(path) => self.downloads.push(path),
                DownloadState::Running | DownloadState::Failed => failed = Some(Fault::Download(download.name)),
            }
        }
        failed.map_or(Ok(()), Err)
    }
}
