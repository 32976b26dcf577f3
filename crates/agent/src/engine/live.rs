//! The live tab: the one that the window shows, and that the user and runs share.

use std::sync::Arc;

use tiller_browser::{Browser, Tab};
use tiller_protocol::{Frame, LiveTab, Reply, Size, UserInput};
use tiller_rules::steps;
use tokio::{
    sync::{Mutex, OnceCell, watch},
    task::JoinSet,
};

use super::{Engine, EngineError};
use crate::practice::Practice;

#[derive(Default)]
pub(super) struct Live {
    pub state: watch::Sender<LiveTab>,
    pub frames: watch::Sender<Arc<Frame>>,
    open: Mutex<Option<OpenTab>>,
    /// The window's size and scale, kept for the next tab.
    shape: parking_lot::Mutex<Option<(Size, f64)>>,
    practice: OnceCell<Practice>,
}

struct OpenTab {
    browser: Browser,
    tab: Tab,
    /// Its one task ends with the tab, or when this is dropped.
    relay: JoinSet<()>,
}

impl OpenTab {
    fn usable(&mut self) -> Option<Tab> {
        self.relay.try_join_next();
        (self.browser.is_alive() && !self.relay.is_empty()).then(|| self.tab.clone())
    }
}

impl Live {
    pub async fn close(&self) {
        if let Some(open) = self.open.lock().await.take() {
            open.tab.close().await;
        }
    }

    /// Passes one tab's state and pictures on to the watchers, who outlive it.
    async fn relay(self: Arc<Self>, tab: Tab) {
        let (mut state, mut frames) = tab.live();
        let numbered_from = self.frames.borrow().number;
        state.mark_changed();
        frames.mark_changed();
        loop {
            tokio::select! {
                Ok(()) = state.changed() => drop(self.state.send_replace(state.borrow_and_update().clone())),
                Ok(()) = frames.changed() => {
                    let mut frame = Arc::clone(&frames.borrow_and_update());
                    if numbered_from > 0 {
                        Arc::make_mut(&mut frame).number += numbered_from;
                    }
                    if !frame.jpeg.is_empty() {
                        self.frames.send_replace(frame);
                    }
                }
                else => return,
            }
        }
    }
}

impl Engine {
    /// With no browser the welcome is still given: the tab's `problem` says what is wrong.
    pub(super) async fn welcome(&self) -> Result<Reply, EngineError> {
        let practice = self.live.practice.get_or_try_init(|| Practice::serve(self.store.home()));
        let practice = practice.await.map_err(EngineError::Practice)?;
        if let Err(error) = self.shared_tab().await {
            tracing::warn!(%error, "the live tab did not open");
        }
        Ok(Reply::Welcome { practice_url: practice.url(), samples: practice.samples(), notice: self.opening_notice() })
    }

    pub(super) async fn input(&self, mut input: UserInput) -> Result<(), EngineError> {
        if let UserInput::Open { address } = &mut input {
            *address = steps::url(address).ok_or_else(|| EngineError::NotAnAddress(address.clone()))?;
        }
        if let UserInput::Resize { size, scale } = input {
            *self.live.shape.lock() = Some((size, scale));
        }
        if input.takes_over()
            && let Some(run) = self.runs.in_live_tab()
        {
            run.take_over()?;
        }
        // Only asking for a page starts a browser: a passing pointer would try again and again.
        if matches!(input, UserInput::Open { .. } | UserInput::Reload) {
            return self.pass_input(&self.shared_tab().await?, input).await;
        }
        match self.open_live_tab().await {
            Some(tab) => self.pass_input(&tab, input).await,
            None => Ok(()),
        }
    }

    /// The live tab, if it is open.
    pub(crate) async fn open_live_tab(&self) -> Option<Tab> {
        self.live.open.lock().await.as_mut().and_then(OpenTab::usable)
    }

    /// The live tab, opened anew if there is none, or it or its browser has died.
    pub(crate) async fn shared_tab(&self) -> Result<Tab, EngineError> {
        let mut open = self.live.open.lock().await;
        if let Some(tab) = open.as_mut().and_then(OpenTab::usable) {
            return Ok(tab);
        }
        *open = None;
        let opened = self.open_shared_tab().await.inspect_err(|error| {
            self.live.state.send_modify(|state| state.problem = Some(error.to_string()));
        })?;
        Ok(open.insert(opened).tab.clone())
    }

    async fn open_shared_tab(&self) -> Result<OpenTab, EngineError> {
        let browser = self.browser(None).await?;
        let tab = browser.open_tab(Size::default()).await?;
        let shape = *self.live.shape.lock();
        if let Some((size, scale)) = shape {
            tab.input(UserInput::Resize { size, scale }).await?;
        }
        let last = Some(self.live.state.borrow().url.clone()).filter(|url| url.starts_with("http"));
        let mut relay = JoinSet::new();
        relay.spawn(Arc::clone(&self.live).relay(tab.clone()));
        if let Some(address) = last.or_else(|| self.live.practice.get().map(Practice::url)) {
            tab.input(UserInput::Open { address }).await?;
        }
        Ok(OpenTab { browser, tab, relay })
    }
}
