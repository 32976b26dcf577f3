//! The browser's tab behind one of the window's: opening it, and passing on what it shows.

use std::sync::Arc;

use tiller_browser::{Browser, Parted, Tab, TabOptions};
use tiller_protocol::UserInput;
use tiller_store::SavedTab;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
};

use super::{Slot, strip::Place};
use crate::{Engine, EngineError, run};

pub(super) struct OpenTab {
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

impl Slot {
    /// It keeps its address, and can be opened again.
    pub(super) async fn let_go(&self) {
        let Some(OpenTab { tab, relay, .. }) = self.open.lock().await.take() else { return };
        drop(relay);
        tab.close().await;
    }
}

impl Engine {
    /// This engine's live tab, if it is open.
    pub(crate) async fn open_live_tab(&self) -> Option<Tab> {
        self.slot.open.lock().await.as_mut().and_then(OpenTab::usable)
    }

    /// This engine's live tab, opened anew if it never was, or it or its browser has died.
    pub(crate) async fn shared_tab(&self) -> Result<Tab, EngineError> {
        let mut open = self.slot.open.lock().await;
        if self.slot.known.lock().closed {
            return Err(EngineError::NoTab);
        }
        if let Some(tab) = open.as_mut().and_then(OpenTab::usable) {
            return Ok(tab);
        }
        *open = None;
        let opened = self.open_shared_tab().await.inspect_err(|error| {
            self.slot.known.lock().state.problem = Some(error.to_string());
            self.live.publish();
        })?;
        Ok(open.insert(opened).tab.clone())
    }

    async fn open_shared_tab(&self) -> Result<OpenTab, EngineError> {
        let (browser, tab) = self.open_tab(None, None, &TabOptions::default()).await?;
        self.fit_to_window(&tab).await;
        let last = self.slot.known.lock().state.tabs.first().cloned();
        if let Some(page) = last.filter(|page| page.url.starts_with("http") || page.url.starts_with("file:")) {
            if self.slot.saved().guarded {
                run::guard_unattended(&tab, self.settings()?);
            }
            tab.load_again(&page.url)?;
            self.slot.known.lock().await_page(page);
        }
        Ok(self.hold(browser, tab))
    }

    fn hold(&self, browser: Browser, tab: Tab) -> OpenTab {
        self.equip(&tab);
        let mut relay = JoinSet::new();
        relay.spawn(self.clone().relay(browser.clone(), tab.clone()));
        OpenTab { browser, tab, relay }
    }

    async fn fit_to_window(&self, tab: &Tab) {
        let Some((size, scale)) = *self.live.shape.lock() else { return };
        if let Err(error) = tab.input(UserInput::Resize { size, scale }).await {
            tracing::debug!(%error, "a tab did not take the window's size");
        }
    }

    /// Passes the tab's state and pictures on to the watchers, who outlive it.
    async fn relay(self, browser: Browser, tab: Tab) {
        let (live, slot) = (&self.live, &self.slot);
        let (mut fronts, mut parted) = (live.fronts.subscribe(), tab.parted());
        tab.send_pictures(*fronts.borrow() == slot.id);
        let (mut state, mut frames) = tab.live();
        fronts.mark_changed();
        frames.mark_changed();
        loop {
            let awaited = slot.known.lock().awaited.as_ref().map(|(_, by)| *by).filter(|by| *by > Instant::now());
            tokio::select! {
                changed = state.changed() => if changed.is_err() { break },
                () = sleep_until(awaited.unwrap_or_else(Instant::now)), if awaited.is_some() => {}
                Ok(()) = frames.changed() => {
                    let frame = Arc::clone(&frames.borrow_and_update());
                    if !frame.jpeg.is_empty() {
                        live.publish_frame(slot, frame);
                    }
                    continue;
                }
                Ok(()) = fronts.changed() => {
                    let in_front = *fronts.borrow_and_update() == slot.id;
                    if in_front {
                        self.fit_to_window(&tab).await;
                    }
                    tab.send_pictures(in_front);
                }
                Some(parted) = parted.recv() => self.adopt(&browser, parted),
            }
            let now = state.borrow_and_update().clone();
            slot.known.lock().hear(now);
            live.publish();
        }
        // A page may close a tab that a page has opened.
        let closed_itself = slot.opener.is_some() && browser.is_alive() && slot.saved().runs.is_empty();
        if closed_itself && self.close_tab(slot.id).is_ok() {
            self.load_front();
        }
    }

    fn adopt(&self, browser: &Browser, Parted { tab, url, in_front }: Parted) {
        let slot = Arc::new(Slot { id: self.live.next_id(), opener: Some(self.slot.id), ..Slot::default() });
        slot.take_up(SavedTab { url, ..SavedTab::default() });
        self.equip(&tab);
        // Nobody else knows of it yet.
        if let Ok(mut open) = slot.open.try_lock() {
            *open = Some(self.in_slot(Arc::clone(&slot)).hold(browser.clone(), tab));
        }
        self.live.insert(slot, Place::AfterOpener, in_front && self.live.front().id == self.slot.id);
    }
}
