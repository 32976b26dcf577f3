//! The Engine: one place that takes every front end's commands.

mod browsers;
mod doctor;
mod error;
mod history;
mod live;
mod runs;
mod settings;

use std::{path::PathBuf, sync::Arc};

pub use error::EngineError;
pub use settings::NetworkOverrides;
use tiller_protocol::{Command, Event, Frame, LiveTab, Reply};
use tiller_store::Store;
use tokio::sync::{mpsc::UnboundedReceiver, watch};

use self::{browsers::Browsers, live::Live, runs::Runs};
use crate::run::{Audience, Ruling};

/// Cheap to clone; the clones are one engine.
#[derive(Clone)]
pub struct Engine {
    pub(crate) store: Arc<Store>,
    network: Arc<NetworkOverrides>,
    audience: Arc<Audience>,
    browsers: Arc<Browsers>,
    live: Arc<Live>,
    runs: Arc<Runs>,
}

impl Engine {
    /// Opens the data folder. The browser starts when it is first needed.
    pub fn open(home: PathBuf) -> Result<Self, EngineError> {
        Self::open_with(home, NetworkOverrides::default())
    }

    pub fn open_with(home: PathBuf, network: NetworkOverrides) -> Result<Self, EngineError> {
        Ok(Self {
            store: Arc::new(Store::open(home)?),
            network: Arc::new(network),
            audience: Arc::default(),
            browsers: Arc::default(),
            live: Arc::default(),
            runs: Arc::default(),
        })
    }

    pub async fn send(&self, command: Command) -> Result<Reply, EngineError> {
        let done = |()| Reply::Done;
        match command {
            Command::StartRun { request } => self.start_run(*request),
            Command::Stop { run } => self.runs.control(&run).map(|control| control.stop()).map(done),
            Command::Pause { run } => self.runs.control(&run)?.pause().map(done),
            Command::Resume { run } => self.runs.control(&run)?.resume().map(done),
            Command::Approve { run, id } => self.runs.control(&run)?.rule(id, Ruling::Approved).map(done),
            Command::Reject { run, id, reason } => {
                self.runs.control(&run)?.rule(id, Ruling::rejected(reason)).map(done)
            }
            Command::Answer { run, id, answer } => self.runs.control(&run)?.answer(id, answer).map(done),
            Command::Correct { run, text } => self.runs.control(&run)?.correct(text).map(done),

            Command::OpenLiveTab => self.welcome().await,
            Command::Input { input } => self.input(input).await.map(done),
            Command::Observe { url, connect } => self.observe(&url, connect.as_deref()).await,

            Command::ListRuns { search, offset, limit } => {
                Ok(Reply::Runs { runs: self.store.runs(search.as_deref(), offset, limit)? })
            }
            Command::ShowRun { run } => Ok(Reply::Events { events: self.events_of(&run)? }),
            Command::DeleteRun { run } => Ok(self.store.delete_run(&self.store.find_run(&run.0)?).map(done)?),
            Command::Screenshot { run, name } => self.screenshot(&run, &name),
            Command::SaveData { run, format } => self.save_data(&run, format),
            Command::ExportData { run, format } => Ok(Reply::Text { text: self.export_data(&run, format)? }),

            Command::GetSettings => self.blocking(Self::show_settings).await,
            Command::SaveSettings { settings } => self.blocking(move |engine| engine.save_settings(&settings)).await,
            Command::SetKey { provider, key } => self.blocking(move |engine| engine.set_key(provider, key)).await,
            Command::TestModel { model, key } => self.test_model(model, key).await,
            Command::ListModels { provider, base_url, key } => self.list_models(provider, base_url, key).await,
            Command::Doctor => Ok(Reply::Checks { checks: self.doctor().await }),
        }
    }

    /// Every event from now on, none lost.
    pub fn events(&self) -> UnboundedReceiver<Event> {
        self.audience.join()
    }

    /// Valid before the live tab opens, and across restarts of the browser.
    pub fn live_tab(&self) -> watch::Receiver<LiveTab> {
        self.live.state.subscribe()
    }

    pub fn frames(&self) -> watch::Receiver<Arc<Frame>> {
        self.live.frames.subscribe()
    }

    /// Stops the runs, waits until their ends are stored, and lets go of the browser.
    pub async fn close(&self) {
        self.runs.stop_all().await;
        self.live.close().await;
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
