//! The Engine: one place that takes every front end's commands.

mod audience;
mod browsers;
mod browsing;
mod config;
mod doctor;
mod error;
mod history;
mod how_to;
mod live;
mod metrics;
mod observe;
mod real_window;
mod runs;
mod saved_sites;
mod settings;
mod tabs;

use std::{path::PathBuf, sync::Arc};

pub(crate) use audience::Audience;
pub(crate) use browsers::sites;
pub use error::EngineError;
pub(crate) use runs::{Begun, Part};
pub(crate) use saved_sites::read_goal;
pub use settings::NetworkOverrides;
use tiller_protocol::{Command, Event, Frame, LiveTab, Reply, TabId, TabStrip};
use tiller_store::Store;
use tokio::sync::{mpsc::UnboundedReceiver, watch};

use self::{
    browsers::Browsers,
    browsing::Browsing,
    runs::Runs,
    tabs::{Live, Slot},
};
use crate::{learn::Recorder, predict::Habits, schedule::Timekeeper, session::Sessions};

/// Cheap to clone; the clones are one engine.
#[derive(Clone)]
pub struct Engine {
    pub(crate) store: Arc<Store>,
    network: Arc<NetworkOverrides>,
    pub(crate) audience: Arc<Audience>,
    browsers: Arc<Browsers>,
    browsing: Arc<Browsing>,
    pub(crate) live: Arc<Live>,
    pub(crate) runs: Arc<Runs>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) timekeeper: Arc<Timekeeper>,
    /// The window's tab that this clone works in, with that tab's recording and habits.
    pub(crate) slot: Arc<Slot>,
    pub(crate) recorder: Arc<Recorder>,
    pub(crate) habits: Arc<Habits>,
}

impl Engine {
    /// Opens the data folder. The browser starts when it is first needed.
    pub fn open(home: PathBuf) -> Result<Self, EngineError> {
        Self::open_with(home, NetworkOverrides::default())
    }

    pub fn open_with(home: PathBuf, network: NetworkOverrides) -> Result<Self, EngineError> {
        let live = Arc::new(Live::default());
        let slot = live.front();
        Ok(Self {
            store: Arc::new(Store::open(home)?),
            network: Arc::new(network),
            audience: Arc::default(),
            browsers: Arc::default(),
            browsing: Arc::default(),
            live,
            runs: Arc::default(),
            sessions: Arc::default(),
            timekeeper: Arc::default(),
            recorder: Arc::clone(&slot.recorder),
            habits: Arc::clone(&slot.habits),
            slot,
        })
    }

    /// What the user must be told, once, of opening the data folder.
    pub fn opening_notice(&self) -> Option<String> {
        let aside = self.store.set_aside()?.display();
        let kept = if self.store.has_salvaged() {
            "What could still be read of it was kept."
        } else {
            "Nothing of it could be read, so the history, the workflows and the schedules start empty."
        };
        Some(format!("The history was damaged, so it was moved to {aside}. {kept}"))
    }

    pub async fn send(&self, command: Command) -> Result<Reply, EngineError> {
        self.send_to(None, command).await
    }

    /// "The live tab" of the command is this tab, or with none the one in front.
    pub async fn send_to(&self, tab: Option<TabId>, command: Command) -> Result<Reply, EngineError> {
        let slot = tab.map_or_else(|| self.live.front(), |tab| self.live.slot(tab));
        let reply = self.in_slot(slot).obey(command).await;
        // Damage that shows only now is repaired at the next start.
        if let Err(EngineError::Store(error)) = &reply {
            self.store.note(error);
        }
        reply
    }

    async fn obey(&self, command: Command) -> Result<Reply, EngineError> {
        let done = |()| Reply::Done;
        match command {
            Command::StartRun { request } => self.start_run(*request),
            Command::Stop { .. }
            | Command::Pause { .. }
            | Command::Resume { .. }
            | Command::Approve { .. }
            | Command::AlwaysAllow { .. }
            | Command::Reject { .. }
            | Command::Answer { .. }
            | Command::Correct { .. } => self.steer(command).map(done),

            Command::OpenLiveTab => self.welcome().await,
            Command::Input { input } => self.input(input).await.map(done),
            Command::Observe { url, connect, profile } => {
                self.observe(&url, connect.as_deref(), profile.as_deref()).await
            }

            Command::ListRuns { filter, offset, limit } => {
                self.blocking(move |engine| engine.list_runs(filter, offset, limit)).await
            }
            Command::ShowRun { run } => Ok(Reply::Events { events: self.events_of(&run)? }),
            Command::DeleteRun { run } => Ok(self.store.delete_run(&self.store.find_run(&run.0)?).map(done)?),
            Command::Screenshot { run, name } => self.screenshot(&run, &name),
            Command::SaveData { run, format } => self.save_data(&run, format),
            Command::ExportData { run, format } => Ok(Reply::Text { text: self.export_data(&run, format)? }),

            Command::GetSettings => self.blocking(Self::show_settings).await,
            Command::SaveSettings { settings } => self.blocking(move |engine| engine.save_settings(&settings)).await,
            Command::RevokeAllowance { allowance } => {
                self.blocking(move |engine| engine.revoke_allowance(&allowance)).await
            }
            Command::SetKey { provider, key } => self.blocking(move |engine| engine.set_key(provider, key)).await,
            Command::TestModel { model, key } => self.test_model(model, key).await,
            Command::ListModels { provider, base_url, key } => self.list_models(provider, base_url, key).await,
            Command::Doctor => Ok(Reply::Checks { checks: self.doctor().await }),

            Command::Library(command) => self.library(command).await,
            Command::Editor(command) => self.editor(command).await,
            Command::Learning(command) => self.learning(command).await,
            Command::Prediction(command) => self.prediction(command).await,
            Command::Batch(command) => self.batch(command).await,
            Command::Steering(command) => self.steering(command),
            Command::History(command) => self.blocking(move |engine| engine.history(command)).await,
            Command::Metrics(command) => self.blocking(move |engine| engine.metrics(command)).await,
            Command::Config(command) => self.blocking(move |engine| engine.config(command)).await,
            Command::Browsing(command) => self.browse(command).await,
            Command::Tab(command) => self.tabs(command),
            Command::Secret(command) => self.secrets(command).await,
            Command::Dataset(command) => self.dataset(command).await,
            Command::Schedule(command) => self.schedule(command).await,
            Command::Session(command) => self.session(command).await,
        }
    }

    /// Every event from now on, none lost.
    pub fn events(&self) -> UnboundedReceiver<Event> {
        self.audience.join()
    }

    pub fn tab_strip(&self) -> watch::Receiver<TabStrip> {
        self.live.strip.subscribe()
    }

    /// The tab in front. Valid before it opens, and across restarts of the browser.
    pub fn live_tab(&self) -> watch::Receiver<LiveTab> {
        self.live.state.subscribe()
    }

    pub fn frames(&self) -> watch::Receiver<Arc<Frame>> {
        self.live.frames.subscribe()
    }

    /// Stops the runs, waits until their ends are stored, and lets go of the browser.
    pub async fn close(&self) {
        self.browsing.excursion.lock().abort_all();
        self.timekeeper.stop();
        self.runs.stop_all().await;
        self.timekeeper.finish().await;
        self.sessions.close().await;
        self.close_tabs().await;
        self.browsers.close().await;
    }

    /// For work that may wait on the keychain, which may wait on the user.
    pub(crate) async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T, EngineError> + Send + 'static,
    ) -> Result<T, EngineError> {
        let engine = self.clone();
        tokio::task::spawn_blocking(move || work(&engine)).await?
    }
}
