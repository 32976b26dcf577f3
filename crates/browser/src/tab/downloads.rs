//! Downloads: Chromium saves each under a random name, and it gets its real name and folder when it is whole.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use chromiumoxide::cdp::browser_protocol::{
    browser::{CancelDownloadParams, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams},
    target::CloseTargetParams,
};
use tiller_protocol::{Download, DownloadStage, DownloadState};
use tiller_rules::privacy::Mask;
use tokio::time::Instant;

use super::{Shelf, Tab, files, state::State};
use crate::{
    BrowserError,
    cdp::events::{DownloadBegan, DownloadProgress},
};

pub const LARGEST_DOWNLOAD_GB: u8 = 2;

pub struct Downloads {
    /// Where Chromium writes. All of a browser's clients must name the same place.
    arrivals: PathBuf,
    pub folder: PathBuf,
    next_name: Option<String>,
    /// What no file's name may hold.
    pub mask: Mask,
    /// A pop-up that turns into a download can be gone before the download is announced.
    pages: HashSet<String>,
    /// Each with the key by which news of it is known.
    all: Vec<(Option<String>, Download)>,
    /// How many were there when this action and the last began, and how many `wait for the download` has accounted for.
    pub before_action: usize,
    pub before_last_action: usize,
    pub awaited: usize,
    shelf: Shelf,
}

impl Downloads {
    pub fn new(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self {
            arrivals: folder.clone(),
            folder,
            next_name: None,
            mask: Mask::default(),
            pages: HashSet::new(),
            all: Vec::new(),
            before_action: 0,
            before_last_action: 0,
            awaited: 0,
            shelf: Shelf::default(),
        }
    }

    pub fn expect_from(&mut self, page: &str) {
        self.pages.insert(page.to_owned());
    }

    pub fn forget(&mut self, page: &str) {
        self.pages.remove(page);
    }

    /// What to call the next file, if not `own`.
    pub fn take_name(&mut self, own: Option<&str>) -> Option<String> {
        self.next_name.take().or(own.map(str::to_owned))
    }

    /// Counts a file that Tiller wrote itself. No `wait for the download` is for it.
    pub fn add(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (id, bytes) = (path.to_string_lossy(), fs::metadata(&path).map_or(0, |file| file.len()));
        self.shelf.add(&id, &name);
        self.shelf.advance(&id, bytes, bytes);
        self.shelf.end(&id, DownloadStage::Saved { path: path.clone() });
        self.awaited += usize::from(self.awaited == self.all.len());
        self.all.push((None, Download { name, state: DownloadState::Saved(path) }));
    }

    pub fn since(&self, first: usize) -> Vec<Download> {
        self.all.iter().skip(first).map(|(_, download)| download.clone()).collect()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn are_done(&self) -> bool {
        self.all.iter().all(|(_, download)| download.state != DownloadState::Running)
    }

    fn running(&mut self, guid: &str) -> Option<&mut Download> {
        let is_it = |own: &Option<String>| own.as_deref() == Some(guid);
        let found = self.all.iter_mut().find(|(own, download)| is_it(own) && download.state == DownloadState::Running);
        found.map(|(_, download)| download)
    }
}

/// Its tab or its browser has gone, so no more will be heard of those that were running.
impl Drop for Downloads {
    fn drop(&mut self) {
        for guid in self.all.iter().filter_map(|(guid, _)| guid.as_ref()) {
            self.shelf.end(guid, failed("Its tab was closed"));
        }
    }
}

fn failed(why: impl ToString) -> DownloadStage {
    DownloadStage::Failed { why: why.to_string() }
}

impl Tab {
    pub fn list_downloads_on(&self, shelf: Shelf) {
        self.state().downloads.shelf = shelf;
    }

    /// Said before every action, because any other client's leaving resets it.
    pub(crate) fn allow_downloads(&self) {
        self.browser().post(SetDownloadBehaviorParams {
            download_path: Some(self.state().downloads.arrivals.to_string_lossy().into_owned()),
            events_enabled: Some(true),
            browser_context_id: self.fence().map(|fence| fence.context.clone().into()),
            ..SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::AllowAndName)
        });
    }

    /// The other tabs of a connected browser get their usual downloads back.
    pub(super) fn restore_downloads(&self) {
        if !self.owner().is_hosted() && self.fence().is_none() && !self.state().scratch {
            let usual = SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::Default);
            self.browser().post(SetDownloadBehaviorParams { events_enabled: Some(true), ..usual });
        }
    }

    /// Where downloads go from now on. With none, to the data folder's own.
    pub fn download_to(&self, folder: Option<&Path>) -> Result<(), BrowserError> {
        let prepare = |folder: &Path| {
            let made = fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder));
            made.map_err(|source| BrowserError::DownloadFolder { path: folder.to_owned(), source })
        };
        let folder = folder.map(prepare).transpose()?;
        let downloads = &mut self.state().downloads;
        downloads.folder = folder.unwrap_or_else(|| downloads.arrivals.clone());
        Ok(())
    }

    /// With none, the site's own name is kept.
    pub fn name_next_download(&self, name: Option<String>) {
        self.state().downloads.next_name = name;
    }

    /// Events mask a file's name, so the file must have that name.
    pub fn mask_file_names(&self, mask: Mask) {
        self.state().downloads.mask = mask;
    }

    pub(super) fn begin_download(&self, state: &mut State, began: &DownloadBegan) {
        let frame = state.frames.get(&began.frame_id);
        if frame.is_none() && !state.downloads.pages.contains(&began.frame_id) {
            return;
        }
        let empty_popup = frame.is_some_and(|frame| frame.parent.is_none() && frame.url == "about:blank");
        if empty_popup && began.frame_id != state.first_target {
            self.browser().post(CloseTargetParams::new(began.frame_id.clone()));
        }
        let name = files::chosen_name(state.downloads.take_name(None).as_deref(), &began.suggested_filename);
        let name = files::safe_name(&state.downloads.mask.text(&name));
        state.downloads.shelf.add(&began.guid, &name);
        state.downloads.all.push((Some(began.guid.clone()), Download { name, state: DownloadState::Running }));
    }

    pub(super) fn follow_download(&self, state: &mut State, progress: &DownloadProgress) {
        let (guid, folder) = (progress.guid.clone(), state.downloads.folder.clone());
        let arrived = state.downloads.arrivals.join(files::safe_name(&guid));
        let shelf = state.downloads.shelf.clone();
        let Some(download) = state.downloads.running(&guid) else { return };
        shelf.advance(&guid, progress.received_bytes as u64, progress.total_bytes as u64);
        let bytes = progress.total_bytes.max(progress.received_bytes);
        match progress.state.as_str() {
            // What the user downloads by hand has no limit.
            "inProgress" if state.guard.raised && bytes > f64::from(LARGEST_DOWNLOAD_GB) * 1e9 => {
                shelf.end(&guid, failed(format!("A run may download at most {LARGEST_DOWNLOAD_GB} GB")));
                self.cancel_download(guid);
                download.state = DownloadState::Failed;
                state.exceeded = Some(BrowserError::DownloadTooLarge(download.name.clone()));
            }
            "inProgress" => {}
            "completed" => {
                // Its end may be told twice, and moving it to another disk takes time.
                let (tab, name, moving) = (self.clone(), download.name.clone(), format!("{guid} moving"));
                for (own, _) in state.downloads.all.iter_mut().filter(|(own, _)| own.as_ref() == Some(&guid)) {
                    *own = Some(moving.clone());
                }
                tokio::task::spawn_blocking(move || {
                    let saved = files::save(&folder, &name, |path| files::shift(&arrived, path));
                    let saved = saved.inspect_err(|error| tracing::warn!(%error, "a download could not be put away"));
                    let stage = saved.as_ref().map_or_else(failed, |path| DownloadStage::Saved { path: path.clone() });
                    shelf.end(&guid, stage);
                    tab.update(|state| {
                        if let Some(download) = state.downloads.running(&moving) {
                            download.state = saved.map_or(DownloadState::Failed, DownloadState::Saved);
                        }
                    });
                });
            }
            _ => {
                shelf.end(&guid, failed("It broke off"));
                download.state = DownloadState::Failed;
            }
        }
    }

    fn cancel_download(&self, guid: String) {
        let browser_context_id = self.fence().map(|fence| fence.context.clone().into());
        self.browser().post(CancelDownloadParams { guid, browser_context_id });
    }

    /// With nobody left to name them, they would end up as files with random names.
    pub(super) fn cancel_downloads(&self) {
        let state = self.state();
        let running = state.downloads.all.iter().filter(|(_, download)| download.state == DownloadState::Running);
        running.filter_map(|(guid, _)| guid.clone()).for_each(|guid| {
            state.downloads.shelf.end(&guid, failed("Its tab was closed"));
            self.cancel_download(guid);
        });
    }

    /// Waits for the downloads that are still running, and gives all since the last call.
    pub async fn finish_downloads(&self) -> Vec<Download> {
        self.until(Instant::now() + self.load_time(), |state| state.downloads.are_done().then_some(())).await;
        let downloads = &mut self.state().downloads;
        let all = downloads.since(0);
        downloads.all.retain(|(_, download)| download.state == DownloadState::Running);
        (downloads.before_action, downloads.awaited) = (downloads.all.len(), downloads.all.len());
        all
    }
}
