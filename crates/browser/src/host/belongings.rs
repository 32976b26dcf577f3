//! What one client has in the shared browser, as far as the messages that pass tell.

use std::collections::{HashMap, HashSet};

use crate::cdp::events::Event;

#[derive(Default)]
pub struct Belongings {
    /// Its browser session first.
    pub sessions: Vec<String>,
    pub tabs: HashSet<String>,
    /// Paused requests that wait for an approval.
    pub held: HashSet<String>,
    pub downloads: HashSet<String>,
    /// The page that a session is on, which may be another client's.
    pages: HashMap<String, String>,
    /// The inner frames of its tabs, each with the session that told of it.
    frames: HashMap<String, String>,
}

impl Belongings {
    /// Only these are worth reading. The others are far more.
    pub fn heeds(method: &str) -> bool {
        method.starts_with("Target.")
            || method.starts_with("Browser.download")
            || matches!(method, "Page.frameAttached" | "Page.frameDetached")
    }

    pub fn has_session(&self, session: &str) -> bool {
        self.sessions.iter().any(|own| own == session)
    }

    pub fn has_frame(&self, frame: &str) -> bool {
        self.tabs.contains(frame) || self.frames.contains_key(frame)
    }

    pub fn sessions_on(&self, page: &str) -> impl Iterator<Item = &String> {
        self.pages.iter().filter(move |(_, target)| *target == page).map(|(session, _)| session)
    }

    /// Takes the page that a session is on for one of its tabs, and gives it unless it was one already.
    pub fn claim(&mut self, session: &str) -> Option<String> {
        self.pages.get(session).cloned().filter(|page| self.tabs.insert(page.clone()))
    }

    pub fn hear(&mut self, session: &str, event: &Event) {
        match event {
            Event::Attached(attached) => {
                let target = &attached.target_info;
                if target.opener_id.as_ref().is_some_and(|opener| self.tabs.contains(opener)) {
                    self.tabs.insert(target.target_id.clone());
                }
                self.sessions.push(attached.session_id.clone());
                if target.r#type == "page" {
                    self.pages.insert(attached.session_id.clone(), target.target_id.clone());
                }
            }
            Event::Detached(detached) => {
                self.sessions.retain(|own| *own != detached.session_id);
                self.pages.remove(&detached.session_id);
                self.frames.retain(|_, teller| *teller != detached.session_id);
            }
            Event::FrameAttached(attached) => drop(self.frames.insert(attached.frame_id.clone(), session.to_owned())),
            // A frame that is swapped lives on in another process.
            Event::FrameDetached(detached) if detached.reason != "swap" => drop(self.frames.remove(&detached.frame_id)),
            Event::DownloadBegan(began) if self.has_frame(&began.frame_id) => {
                self.downloads.insert(began.guid.clone());
            }
            Event::DownloadProgress(progress) if progress.state != "inProgress" => {
                self.downloads.remove(&progress.guid);
            }
            _ => {}
        }
    }
}
