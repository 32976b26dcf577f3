//! Downloads: Chromium saves each under a random name, and it gets its real one when it is whole.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use chromiumoxide::cdp::browser_protocol::{
    browser::{SetDownloadBehaviorBehavior, SetDownloadBehaviorParams},
    target::CloseTargetParams,
};
use tiller_protocol::{Download, DownloadState};
use tokio::time::Instant;

use super::{Tab, state::State};
use crate::cdp::{Session, events::Event};

const LONGEST_NAME_BYTES: usize = 200;

pub struct Downloads {
    folder: PathBuf,
    /// A pop-up that turns into a download can be gone before the download is announced.
    pages: HashSet<String>,
    all: Vec<(String, Download)>,
    /// How many were there when this action and the last began, and how many `wait for the download` has accounted for.
    pub before_action: usize,
    pub before_last_action: usize,
    pub awaited: usize,
}

impl Downloads {
    pub fn new(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self { folder, pages: HashSet::new(), all: Vec::new(), before_action: 0, before_last_action: 0, awaited: 0 }
    }

    pub fn expect_from(&mut self, page: &str) {
        self.pages.insert(page.to_owned());
    }

    /// Said before every action, because any other client's leaving resets it.
    pub fn allow(&self, browser: &Session) {
        browser.post(SetDownloadBehaviorParams {
            download_path: Some(self.folder.to_string_lossy().into_owned()),
            events_enabled: Some(true),
            ..SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::AllowAndName)
        });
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
}

impl State {
    pub fn apply_download(&mut self, browser: &Session, event: &Event) {
        match event {
            Event::DownloadBegan(began) => {
                let frame = self.frames.get(&began.frame_id);
                if frame.is_none() && !self.downloads.pages.contains(&began.frame_id) {
                    return;
                }
                let empty_popup = frame.is_some_and(|frame| frame.parent.is_none() && frame.url == "about:blank");
                if empty_popup && began.frame_id != self.first_target {
                    browser.post(CloseTargetParams::new(began.frame_id.clone()));
                }
                let download = Download { name: safe_name(&began.suggested_filename), state: DownloadState::Running };
                self.downloads.all.push((began.guid.clone(), download));
            }
            Event::DownloadProgress(progress) if progress.state != "inProgress" => {
                let Downloads { folder, all, .. } = &mut self.downloads;
                let running = |(guid, download): &&mut (String, Download)| {
                    *guid == progress.guid && download.state == DownloadState::Running
                };
                let Some((guid, download)) = all.iter_mut().find(running) else { return };
                let saved = (progress.state == "completed").then(|| give_name(folder, guid, &download.name));
                download.state = match saved {
                    Some(Ok(path)) => DownloadState::Saved(path),
                    Some(Err(error)) => {
                        tracing::warn!(%error, "a download could not be given its name");
                        DownloadState::Failed
                    }
                    None => DownloadState::Failed,
                };
            }
            _ => {}
        }
    }
}

impl Tab {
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

/// One plain file name, whatever the site suggests.
fn safe_name(suggested: &str) -> String {
    let plain = suggested.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let plain = plain.trim_matches(['.', ' ']);
    // The end is kept, for the extension.
    let start = plain.ceil_char_boundary(plain.len().saturating_sub(LONGEST_NAME_BYTES));
    if plain.is_empty() { "download".to_owned() } else { plain[start..].to_owned() }
}

/// Never replaces an earlier download.
fn give_name(folder: &Path, guid: &str, name: &str) -> io::Result<PathBuf> {
    let (stem, extension) = name.rfind('.').map_or((name, ""), |dot| name.split_at(dot));
    for copy in 1u32.. {
        let path = folder.join(if copy == 1 { name.to_owned() } else { format!("{stem} ({copy}){extension}") });
        match fs::File::create_new(&path) {
            Ok(_) => {
                return fs::rename(folder.join(safe_name(guid)), &path)
                    .or_else(|error| fs::remove_file(&path).and(Err(error)))
                    .map(|()| path);
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_name_stays_one_file_name() {
        assert_eq!(safe_name("../../etc/passwd"), "_.._etc_passwd");
        assert_eq!(safe_name(".."), "download");
        assert_eq!(safe_name("C:\\a\n.csv"), "C__a_.csv");
        let long = safe_name(&format!("{}.csv", "é".repeat(400)));
        assert!(long.len() <= LONGEST_NAME_BYTES && long.ends_with("é.csv"));
    }
}
