//! A tab with its pop-ups: what is known of them, and how they are read.

mod answers;
mod attach;
mod downloads;
mod ending;
mod failure;
mod files;
mod finding;
mod grip;
mod guard;
mod icon;
mod joining;
mod label;
mod live;
mod loading;
mod natives;
mod observe;
mod parting;
pub(crate) mod paused;
mod pdf;
mod refs;
mod script;
mod settle;
mod shelf;
mod sign_in;
mod state;
mod sweep;
mod traffic;
mod zoom;

use std::{sync::Arc, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use chromiumoxide::cdp::browser_protocol::{
    page::{CaptureScreenshotFormat, CaptureScreenshotParams},
    target::GetTargetInfoParams,
};
use parking_lot::{Mutex, MutexGuard};
use serde_json::Value;
use tiller_protocol::Size;
use tokio::{sync::watch, time::Instant};

use crate::{
    Browser, BrowserError,
    cdp::{Session, events::Event},
    fence::Fence,
};
pub use guard::{Departure, Held, Judge};
pub use icon::redrawn_icon;
pub use parting::Parted;
pub use shelf::Shelf;
pub use sweep::Sweep;
pub use zoom::Zooms;
pub(crate) use {
    attach::MOST_PAGES,
    downloads::LARGEST_DOWNLOAD_GB,
    joining::View,
    loading::{Phase, explain},
    natives::Opened,
    refs::Spot,
    state::State,
};

/// How long a page that is not loading may take to answer.
pub(crate) const HUNG_AFTER: Duration = Duration::from_secs(45);
const JPEG_QUALITY: i64 = 80;

/// A tab and its pop-ups. It follows a pop-up when one opens, and returns when that closes.
#[derive(Clone)]
pub struct Tab(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    browser: Browser,
    fence: Option<Fence>,
    state: Mutex<State>,
    /// Fires after every event that was ours.
    updated: watch::Sender<()>,
    /// Held while a screenshot is taken.
    camera: tokio::sync::Mutex<()>,
}

impl Shared {
    /// Applies an event, and says whether it was this tab's.
    pub fn hear(self: &Arc<Self>, from: &Session, from_browser: bool, event: &Event) -> bool {
        let mut state = self.state.lock();
        let Some(page) = (if from_browser { Some(String::new()) } else { state.page_of(from) }) else { return false };
        let ours = match event {
            Event::Attached(attached) if from_browser => state.adopt_page(from, attached),
            Event::Attached(attached) => state.adopt_frame(from, &page, attached),
            Event::DownloadBegan(began) => {
                Tab(Arc::clone(self)).begin_download(&mut state, began);
                true
            }
            Event::DownloadProgress(progress) => {
                Tab(Arc::clone(self)).follow_download(&mut state, progress);
                true
            }
            Event::Paused(paused) => {
                paused::resume_in_page(&Tab(Arc::clone(self)), from, paused, state.is_acted_on_while_shot());
                true
            }
            Event::ScreencastFrame(frame) => {
                state.show(from, frame);
                return true;
            }
            event => {
                state.apply(from, &page, event);
                state.apply_loading(&page, event);
                state.traffic.apply(&page, event);
                state.guard.apply(event);
                Tab(Arc::clone(self)).hear_natives(&mut state, from, &page, event);
                state.expect_background_page(event);
                // At once, so that a run never sees a new site at the last one's zoom.
                if matches!(event, Event::Navigated(_) | Event::Detached(_)) {
                    state.follow_zoom();
                }
                true
            }
        };
        drop(state);
        if matches!(event, Event::Navigated(navigated) if navigated.frame.id == page) {
            Tab(Arc::clone(self)).part_with(&page);
        }
        self.updated.send_replace(());
        ours
    }
}

impl Tab {
    pub(crate) fn new(browser: Browser, target: String, viewport: Size, fence: Option<Fence>) -> Self {
        let state = State::new(target, viewport, &browser.launch().home.join("downloads"));
        Self(Arc::new(Shared {
            browser,
            fence,
            state: Mutex::new(state),
            updated: watch::Sender::new(()),
            camera: Default::default(),
        }))
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock()
    }

    /// Changes the state other than by an event.
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state());
        self.0.updated.send_replace(());
        result
    }

    pub fn owner(&self) -> &Browser {
        &self.0.browser
    }

    pub(crate) fn fence(&self) -> Option<&Fence> {
        self.0.fence.as_ref()
    }

    /// The limit that the page has run into since the last call, if any.
    pub fn take_exceeded(&self) -> Option<BrowserError> {
        self.state().exceeded.take()
    }

    /// Whether its page has crashed, or it or its browser has closed.
    pub fn is_lost(&self) -> bool {
        !self.0.browser.is_alive()
            || matches!(self.state().obstacle(), Some(BrowserError::Crashed | BrowserError::TabClosed))
    }

    pub(crate) fn browser(&self) -> &Session {
        self.0.browser.session()
    }

    pub(crate) fn load_time(&self) -> Duration {
        Duration::from_secs(self.0.browser.launch().network.load_seconds.into())
    }

    /// The session of the page that is in front.
    pub(crate) fn session(&self) -> Result<Session, BrowserError> {
        if !self.0.browser.is_alive() {
            return Err(BrowserError::Closed);
        }
        Ok(self.state().page()?.session.clone())
    }

    /// Waits until the state gives an answer. `None` at the deadline, or once the browser has gone.
    /// The deadline moves by any time that is spent waiting for the user.
    pub(crate) async fn until<T>(
        &self,
        mut deadline: Instant,
        mut answer: impl FnMut(&mut State) -> Option<T>,
    ) -> Option<T> {
        let mut updates = self.0.updated.subscribe();
        let mut waited = self.state().guard.waited;
        loop {
            if let Some(found) = answer(&mut self.state()) {
                return Some(found);
            }
            tokio::select! {
                _ = updates.changed() => {}
                () = tokio::time::sleep_until(deadline) => {
                    let before = std::mem::replace(&mut waited, self.state().guard.waited);
                    if waited == before {
                        return None;
                    }
                    deadline += waited - before;
                }
                () = self.browser().connection.closed() => return None,
            }
        }
    }

    /// Waits for a reply that the page's process must give. A dialog, a crash or a hang means that none will come.
    pub(crate) async fn answer<T>(
        &self,
        reply: impl Future<Output = Result<T, BrowserError>>,
    ) -> Result<T, BrowserError> {
        let blocked = async {
            // Nothing is answered while the next document is being fetched.
            for limit in [HUNG_AFTER.min(self.load_time() * 2), self.load_time()] {
                if let Some(obstacle) = self.until(Instant::now() + limit, |state| state.obstacle()).await {
                    return obstacle;
                }
                if !self.0.browser.is_alive() {
                    return BrowserError::Closed;
                }
                if !self.state().is_fetching() {
                    return BrowserError::Hung(limit.as_secs());
                }
            }
            BrowserError::Hung(self.load_time().as_secs())
        };
        tokio::select! {
            biased;
            reply = reply => reply,
            obstacle = blocked => Err(obstacle),
        }
    }

    /// No event tells of a new title.
    pub(crate) async fn read_titles(&self) {
        let targets: Vec<_> = self.state().pages.iter().map(|page| page.target.clone()).collect();
        for target in targets {
            let info = self
                .browser()
                .call_as::<Value, _>(GetTargetInfoParams { target_id: Some(target.clone().into()) })
                .await;
            if let (Ok(info), Some(page)) = (info, self.state().page_mut(&target)) {
                page.title = info["targetInfo"]["title"].as_str().unwrap_or_default().to_owned();
            }
        }
    }

    /// A JPEG of the viewport, in device pixels.
    pub async fn screenshot(&self) -> Result<Vec<u8>, BrowserError> {
        let capture = CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Jpeg),
            quality: Some(JPEG_QUALITY),
            optimize_for_speed: Some(true),
            ..CaptureScreenshotParams::default()
        };
        let (tab, session) = (self.clone(), self.session()?);
        let taking = self.hold_size_for(async move {
            // Chromium changes a scaled screen for a screenshot, and a second one would put that change back for good.
            let is_scaled = tab.state().scale != 1.0;
            let turn = if is_scaled { Some(tab.0.camera.lock().await) } else { None };
            let mut reply = std::pin::pin!(session.call(capture));
            // One that is asked for as the page changes may never come.
            if let Ok(picture) = tokio::time::timeout(zoom::FOR_A_SCREENSHOT, &mut reply).await {
                return picture;
            }
            drop(turn);
            reply.await
        });
        let picture = self.answer(async { taking.await.unwrap_or(Err(BrowserError::Closed)) }).await?;
        decode(picture.data.as_ref())
    }
}

fn decode(base64: &str) -> Result<Vec<u8>, BrowserError> {
    BASE64_STANDARD.decode(base64).map_err(|error| BrowserError::Unreadable(error.to_string()))
}
