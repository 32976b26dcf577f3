//! What the window offers as a browser: zoom, find in page and the list of downloads.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use tiller_browser::{Shelf, Tab, Zooms};
use tiller_protocol::{BrowsingCommand, BrowsingReply, BrowsingState, DownloadStage, RealWindow, Reply};
use tokio::{sync::watch, task::JoinSet};

use super::{Engine, EngineError};

#[derive(Default)]
pub(super) struct Browsing {
    zooms: OnceLock<Zooms>,
    pub shelf: Shelf,
    /// The tab that has highlights, which need not be in front by the time they are cleared.
    searched: Mutex<Option<Tab>>,
    pub real_window: watch::Sender<RealWindow>,
    /// The task that owns the real window, which closes with it.
    pub excursion: Mutex<JoinSet<()>>,
}

#[derive(Debug, thiserror::Error)]
pub enum BrowsingError {
    #[error("That download is no longer in the list.")]
    NotListed,
    #[error("{0} is no longer where it was saved: it was moved or deleted.")]
    Moved(String),
    #[error("No file manager could be opened ({why}). The file is at {path}.")]
    NoFileManager { path: String, why: opener::OpenError },
    #[error("The page is in a real window: close that window, or press Bring it back.")]
    Away,
    #[error("A run is using the browser: stop it or wait for it to end, and then open the real window.")]
    Running,
    #[error("A recording is using the browser: save or discard it, and then open the real window.")]
    Recording,
    #[error("A download is under way: cancel it or wait for it to end, and then open the real window.")]
    Downloading,
    #[error("Another Tiller program is using the browser: end it or wait for it, and then open the real window.")]
    Shared,
    #[error("No saved site is called \"{0}\": name one with `tiller site set --name NAME --url URL`.")]
    NoSuchSite(String),
    #[error("The site {0} needs another name, with a letter or a digit in it.")]
    BadName(String),
    #[error("Two saved sites are called \"{0}\": give one of them another name.")]
    SameName(String),
    #[error("The address \"{url}\" is not on the site {host}: give a web address there, or change the host.")]
    BadAddress { host: String, url: String },
}

impl BrowsingError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotListed | Self::Moved(_) | Self::NoFileManager { .. } => "download_not_shown",
            Self::Away | Self::Running | Self::Recording | Self::Downloading | Self::Shared => "browser_busy",
            Self::NoSuchSite(_) => "no_such_site",
            Self::BadName(_) | Self::SameName(_) | Self::BadAddress { .. } => "bad_setting",
        }
    }
}

impl Engine {
    pub(super) async fn browse(&self, command: BrowsingCommand) -> Result<Reply, EngineError> {
        match command {
            BrowsingCommand::Zoom { change } => {
                let Some(tab) = self.open_live_tab().await else { return Ok(Reply::Done) };
                tab.zoom(change);
                let zooms = self.zooms().lock().clone();
                self.blocking(move |engine| Ok(engine.store.save_zooms(&zooms)?)).await?;
            }
            BrowsingCommand::FindInPage { text, index } => {
                let (index, total) = self.find_in_page(&text, index).await?;
                return Ok(Reply::Browsing(BrowsingReply::Found { index, total }));
            }
            BrowsingCommand::AwaitBrowsing { known } => {
                return Ok(Reply::Browsing(BrowsingReply::Browsing { state: self.browsing.other_than(known).await }));
            }
            BrowsingCommand::ShowDownload { id } => self.blocking(move |engine| Ok(engine.browsing.show(&id)?)).await?,
            BrowsingCommand::CancelDownload { id } => {
                self.browsing.shelf.end(&id, DownloadStage::Cancelled);
                self.browser(None).await?.cancel_download(id);
            }
            BrowsingCommand::ClearDownloads => self.browsing.shelf.clear_ended(),
            BrowsingCommand::OpenRealWindow => self.open_real_window().await?,
            BrowsingCommand::CloseRealWindow => self.close_real_window(),
        }
        Ok(Reply::Done)
    }

    /// Makes a new tab one of the window's.
    pub(super) fn equip(&self, tab: &Tab) {
        tab.zoom_by_site(Arc::clone(self.zooms()));
        tab.list_downloads_on(self.browsing.shelf.clone());
    }

    fn zooms(&self) -> &Zooms {
        self.browsing.zooms.get_or_init(|| Arc::new(Mutex::new(self.store.zooms())))
    }

    async fn find_in_page(&self, text: &str, index: Option<i32>) -> Result<(u32, u32), EngineError> {
        if text.is_empty() {
            let searched = self.browsing.searched.lock().take();
            if let Some(tab) = searched
                && let Err(error) = tab.find_text("", None).await
            {
                tracing::debug!(%error, "the highlights went with their tab");
            }
            return Ok((0, 0));
        }
        let Some(tab) = self.open_live_tab().await else { return Ok((0, 0)) };
        // It scrolls, as the wheel does.
        if let Some(run) = self.run_in_tab() {
            run.take_over()?;
        }
        *self.browsing.searched.lock() = Some(tab.clone());
        Ok(tab.find_text(text, index).await?)
    }
}

impl Browsing {
    async fn other_than(&self, known: Option<BrowsingState>) -> BrowsingState {
        let (mut downloads, mut real_window) = (self.shelf.watch(), self.real_window.subscribe());
        loop {
            let now = BrowsingState {
                downloads: downloads.borrow_and_update().clone(),
                real_window: real_window.borrow_and_update().clone(),
            };
            if known.as_ref() != Some(&now) {
                return now;
            }
            tokio::select! {
                _ = downloads.changed() => {}
                _ = real_window.changed() => {}
            }
        }
    }

    fn show(&self, id: &str) -> Result<(), BrowsingError> {
        let listed = self.shelf.watch().borrow().iter().find(|it| it.id == id).cloned();
        let Some((name, DownloadStage::Saved { path })) = listed.map(|it| (it.name, it.stage)) else {
            return Err(BrowsingError::NotListed);
        };
        if !path.exists() {
            return Err(BrowsingError::Moved(name));
        }
        opener::reveal(&path).map_err(|why| BrowsingError::NoFileManager { path: path.display().to_string(), why })
    }
}
