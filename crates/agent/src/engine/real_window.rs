//! Moving the live tab's page to an ordinary Chromium window, and back.
//!
//! Only one Chromium can have the profile. So the headless one closes meanwhile, and every tab is loaded again after.

use tiller_browser::{BrowserError, OrdinaryWindow};
use tiller_protocol::{DownloadStage, RealWindow};

use super::{Engine, EngineError, browsing::BrowsingError};

impl Engine {
    pub(super) fn check_not_away(&self) -> Result<(), BrowsingError> {
        if is_open(&self.browsing.real_window.borrow()) { Err(BrowsingError::Away) } else { Ok(()) }
    }

    pub(super) async fn open_real_window(&self) -> Result<(), EngineError> {
        let browser = self.browser(None).await?;
        for slot in self.live.slots() {
            if slot.recorder.is_recording().await {
                return Err(BrowsingError::Recording.into());
            }
        }
        if self.browsing.shelf.watch().borrow().iter().any(|it| it.stage == DownloadStage::Running) {
            return Err(BrowsingError::Downloading.into());
        }
        if browser.is_shared().await? {
            return Err(BrowsingError::Shared.into());
        }
        let url = self.slot.url();
        let leave = || {
            self.check_not_away()?;
            self.browsing.real_window.send_replace(RealWindow::Open { url: url.clone() });
            Ok(())
        };
        self.runs.if_idle(leave).unwrap_or(Err(BrowsingError::Running))?;

        let engine = self.clone();
        self.browsing.excursion.lock().spawn(async move {
            let stay = async { engine.stay_in(browser.reopen_ordinary(&url).await?).await };
            let ended = stay.await;
            engine.browsing.real_window.send_replace(RealWindow::Closing);
            if let Err(error) = engine.in_slot(engine.live.front()).shared_tab().await {
                tracing::warn!(%error, "the live tab did not come back");
            }
            let failed = |error: BrowserError| RealWindow::Failed { why: error.to_string() };
            engine.browsing.real_window.send_replace(ended.map_or_else(failed, |()| RealWindow::Closed));
        });
        Ok(())
    }

    async fn stay_in(&self, window: OrdinaryWindow) -> Result<(), BrowserError> {
        let mut state = self.browsing.real_window.subscribe();
        window.stay_until(async { drop(state.wait_for(|state| !is_open(state)).await) }).await
    }

    pub(super) fn close_real_window(&self) {
        self.browsing.real_window.send_modify(|state| {
            if is_open(state) {
                *state = RealWindow::Closing;
            }
        });
    }
}

fn is_open(state: &RealWindow) -> bool {
    matches!(state, RealWindow::Open { .. })
}
