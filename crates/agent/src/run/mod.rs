//! One run, from its goal to its ending.
//!
//! A run is one future. Stop and the time limit simply drop it, so every wait in it can be cut short.

mod act;
mod album;
mod clearance;
mod consult;
mod control;
mod course;
mod extract;
mod fault;
mod human;
mod journal;
mod look;
mod masking;
mod obstacle;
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

pub use control::{Control, Ruling};
pub use extract::Survey;
pub use fault::Fault;
use futures::FutureExt;
pub use journal::{Audience, Journal, ms_since};
pub use look::loaded;
use serde_json::Value;
use tiller_browser::Tab;
use tiller_models::Client;
use tiller_protocol::{DownloadState, LadderSettings, Method, Ref, RunRequest, Settings, Snapshot};
use tiller_rules::{data::Schema, done::Trail, reply::Move, steps};
use tiller_store::Store;
pub use trace::{Memo, Trace};

use self::{album::Album, consult::Pace, extract::Harvest, obstacle::OwnDialogs};
use crate::{Engine, EngineError, clients::Cast, ladder::Progress, vision::Sightings};

pub struct Run {
    pub request: RunRequest,
    pub ladder: LadderSettings,
    pub models: Cast<Arc<Client>>,
    pub schema: Option<Schema>,
    pub store: Arc<Store>,
    pub journal: Arc<Journal>,
    control: Arc<Control>,

    pub tab: Tab,
    /// The latest snapshot.
    pub page: Arc<Snapshot>,
    /// Time has passed since it was taken, waiting for a model or the user.
    outdated: bool,
    /// What the last action made appear, even if it has gone since.
    toasts: Vec<String>,
    own_dialogs: OwnDialogs,

    /// The goal as plain steps, until the ladder takes them up.
    pub script: Option<Vec<Move>>,
    agenda: Agenda,
    pub trace: Trace,
    pub trail: Trail,
    pub progress: Progress,
    /// Which element the user said that a target means, and the row that it was in.
    pub chosen: HashMap<String, (Ref, String)>,
    pub sightings: Sightings,
    pace: Pace,

    album: Album,
    pub harvest: Harvest,
    answer: Option<Value>,
    downloads: Vec<PathBuf>,
}

/// The moves that are decided and not yet made.
pub struct Agenda {
    pub moves: VecDeque<Move>,
    pub method: Method,
    pub reasoning: String,
    /// The page that their refs were read from.
    pub seen: Arc<Snapshot>,
}

pub struct Ending {
    /// With none, the run succeeded.
    fault: Option<Fault>,
    answer: Option<Value>,
    downloads: Vec<PathBuf>,
}

pub async fn conduct(
    engine: &Engine,
    request: RunRequest,
    settings: Result<Settings, EngineError>,
    journal: &Arc<Journal>,
    control: &Arc<Control>,
) -> Ending {
    let seconds = request.timeout_seconds.unwrap_or(u64::MAX);
    let mut run = None;
    let work = async {
        let run = run.insert(Run::prepare(engine, request, settings?, journal, control).await?);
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
    let Some(mut run) = run else { return Ending { fault, answer: None, downloads: Vec::new() } };

    run.album.flush(matches!(fault, Some(Fault::Stopped))).await;
    if !run.request.live {
        run.tab.close().await;
    }
    Ending { fault, answer: run.answer, downloads: run.downloads }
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
        if let Some(path) = engine.store.set_aside() {
            journal.notice(format!("The history was damaged, so it was moved to {}.", path.display()))?;
        }
        let schema = request.schema.clone().map(Schema::new).transpose()?;
        let cast = Cast::choose(&request, &settings);
        let script = script(&request.goal, cast.planner.is_some())?;
        let trace = Trace::following(&engine.store, request.follows.as_ref())?;
        let ladder = settings.ladder.clone();

        let models = engine.blocking(move |engine| cast.connect(&engine.store, &settings));
        let tab = async {
            if request.live { engine.shared_tab().await } else { engine.open_tab(request.connect.as_deref()).await }
        };
        let (models, tab) = match tokio::join!(models, tab) {
            (Err(error), Ok(tab)) if !request.live => {
                tab.close().await;
                return Err(error.into());
            }
            (models, tab) => (models?, tab?),
        };
        Ok(Self {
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
            request,
            ladder,
            models,
            schema,
            tab,
            script,
            trace,
            page: Arc::default(),
            outdated: true,
            toasts: Vec::new(),
            own_dialogs: OwnDialogs::default(),
            trail: Trail::default(),
            progress: Progress::default(),
            chosen: HashMap::new(),
            sightings: Sightings::default(),
            harvest: Harvest::default(),
            answer: None,
            downloads: Vec::new(),
        })
    }

    /// Whether the steps are the user's own, with no planner to tell of a setback.
    pub fn is_plain(&self) -> bool {
        self.agenda.method == Method::Dom
    }

    /// The goal with what the user has added since.
    pub fn whole_goal(&self) -> String {
        [std::slice::from_ref(&self.request.goal), self.trace.additions()].concat().join("\n")
    }

    /// The page that the agenda's refs were read from.
    pub fn planned_on(&self) -> &Snapshot {
        &self.agenda.seen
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

/// The goal's plain steps, or `None` if it is for the planner.
fn script(goal: &str, has_planner: bool) -> Result<Option<Vec<Move>>, Fault> {
    if goal.trim().is_empty() {
        return Err(Fault::EmptyGoal);
    }
    match steps::parse(goal) {
        Ok(actions) if !has_planner || steps::surely_plain(goal) => {
            Ok(Some(actions.into_iter().map(Move::Act).collect()))
        }
        Err(part) if !has_planner => Err(Fault::NotPlain(part)),
        _ => Ok(None),
    }
}
