//! Closing a tab, and bringing back one that has crashed or hung.

use std::time::Duration;

use chromiumoxide::cdp::{
    browser_protocol::{
        page::{GetFrameTreeParams, NavigateParams},
        target::CloseTargetParams,
    },
    js_protocol::runtime::TerminateExecutionParams,
};
use futures::future::try_join_all;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use super::{State, Tab};
use crate::BrowserError;

const FOR_BEACONS: Duration = Duration::from_secs(3);
/// Chromium gives a page half a second for its last words.
const TO_UNLOAD: Duration = Duration::from_millis(700);
const TO_SAY_IF_IT_LISTENS: Duration = Duration::from_millis(200);
const TO_CLOSE: Duration = Duration::from_secs(7);
const FOR_A_SIGN_OF_LIFE: Duration = Duration::from_secs(5);

/// Nothing tells when a closed page has said all. A machine that was slow to close it is slow at that too.
fn time_to_unload(closing_took: Duration) -> Duration {
    (TO_UNLOAD + 8 * closing_took).min(FOR_BEACONS)
}

impl Tab {
    pub async fn close(&self) {
        self.leave_guarded();
        self.await_beacons().await;
        self.close_now().await;
    }

    /// Whether its browser is still there.
    pub fn is_connected(&self) -> bool {
        self.owner().is_alive()
    }

    /// Closing the browser would lose those that have not left yet.
    pub async fn await_beacons(&self) {
        self.until(Instant::now() + FOR_BEACONS, |state| state.traffic.beacons.is_empty().then_some(())).await;
    }

    pub async fn close_now(&self) {
        self.leave_guarded();
        self.cancel_downloads();
        self.restore_downloads();
        let closing = async {
            if let Err(error) = self.return_storage().await {
                tracing::warn!(%error, "a site's local storage could not be given back");
            }
            let began = Instant::now();
            let has_last_words = self.is_guarded() && self.may_have_last_words().await;
            self.close_pages().await;
            if self.is_guarded() {
                self.outlast_pages().await;
            }
            if has_last_words {
                self.owner().stay_until(Instant::now() + time_to_unload(began.elapsed()));
            }
            let Some(fence) = self.fence() else { return Ok(()) };
            fence.take_down(self.owner()).await
        };
        match timeout(TO_CLOSE, closing).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!(%error, "a tab's cookies could not be given back"),
            Err(_) => tracing::warn!("the browser is slow to close a tab"),
        }
    }

    pub(crate) async fn close_pages(&self) {
        let targets: Vec<_> = self.state().pages.iter().map(|page| page.target.clone()).collect();
        for target in targets {
            if let Err(error) = self.browser().call(CloseTargetParams::new(target)).await {
                tracing::debug!(%error, "a tab did not close");
            }
        }
    }

    /// Whether a page listens for being left, cannot say that it does not, or has only just closed.
    async fn may_have_last_words(&self) -> bool {
        let frames: Vec<_> =
            self.state().frames.iter().filter(|(_, frame)| frame.world.is_some()).map(|(id, _)| id.clone()).collect();
        let asked = frames.iter().map(|frame| self.await_call::<bool>(frame, "isHeard", json!(["leaving"])));
        let answers = timeout(TO_SAY_IF_IT_LISTENS, try_join_all(asked)).await;
        !answers.is_ok_and(|answers| answers.is_ok_and(|listens| !listens.contains(&true)))
            || self.state().last_closed.is_some_and(|closed| closed.elapsed() < TO_UNLOAD)
    }

    /// A page can send a beacon as it goes, so the guard stays a little longer.
    async fn outlast_pages(&self) {
        self.until(Instant::now() + TO_UNLOAD, |state| state.pages.is_empty().then_some(())).await;
        let tab = self.clone();
        tokio::spawn(async move {
            sleep(FOR_BEACONS).await;
            drop(tab);
        });
    }

    /// Makes a tab that outlives its runs fit for the next: a crashed page is loaded again, and a script that never
    /// ends is stopped.
    pub async fn revive(&self) -> Result<(), BrowserError> {
        let session = self.session()?;
        let (obstacle, page) = {
            let state = self.state();
            (state.obstacle(), state.main_frame().filter(|_| !state.is_fetching()).map(|frame| frame.url.clone()))
        };
        match (obstacle, page) {
            (Some(BrowserError::Crashed), Some(url)) => {
                session.post(NavigateParams::new(url));
                let is_back =
                    |state: &mut State| (!matches!(state.obstacle(), Some(BrowserError::Crashed))).then_some(());
                self.until(Instant::now() + self.load_time(), is_back).await.ok_or(BrowserError::Crashed)
            }
            (None, Some(_)) => {
                if timeout(FOR_A_SIGN_OF_LIFE, session.call_as::<IgnoredAny, _>(GetFrameTreeParams {})).await.is_err() {
                    self.state().grip.note_hang();
                    session.post(TerminateExecutionParams {});
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
