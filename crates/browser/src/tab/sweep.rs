//! Scrolls through lists whose rows exist only once they are scrolled to.

use serde_json::json;

use super::{Spot, Tab};
use crate::BrowserError;

/// A feed without an end is given up on.
const MOST_SCREENFULS: usize = 600;

/// Each pane is scrolled by itself, to its end and then from its top. Observe after each advance.
pub struct Sweep {
    tab: Tab,
    /// Only the panes in and around this element.
    within: Option<Spot>,
    /// The frames, once it has started, and how many of them are done.
    frames: Option<Vec<String>>,
    done: usize,
    screenfuls: usize,
}

impl Tab {
    pub fn sweep(&self) -> Sweep {
        self.sweep_within(None)
    }

    pub(crate) fn sweep_within(&self, within: Option<Spot>) -> Sweep {
        Sweep { tab: self.clone(), within, frames: None, done: 0, screenfuls: 0 }
    }
}

impl Sweep {
    /// Moves on, and waits for what that loads. False when there is nowhere left to go.
    pub async fn advance(&mut self) -> Result<bool, BrowserError> {
        match self.scroll().await {
            Err(BrowserError::Replaced | BrowserError::Dialog(_)) => Ok(false),
            moved => moved,
        }
    }

    async fn scroll(&mut self) -> Result<bool, BrowserError> {
        let tab = &self.tab;
        if self.frames.is_none() {
            let frames = self.within.as_ref().map_or_else(|| tab.visible_frames(), |spot| vec![spot.frame.clone()]);
            for frame in self.frames.insert(frames) {
                tab.tell(frame, "startSweep", json!([self.within.as_ref().map(|spot| spot.local)])).await?;
            }
        }
        self.screenfuls += 1;
        while let Some(frame) =
            self.frames.iter().flatten().nth(self.done).filter(|_| self.screenfuls <= MOST_SCREENFULS)
        {
            if tab.call(frame, "advanceSweep", json!([])).await? {
                return Ok(true);
            }
            self.done += 1;
        }
        Ok(false)
    }

    /// Puts every pane back where it was.
    pub async fn restore(&mut self) {
        for frame in self.frames.take().unwrap_or_default() {
            if let Err(error) = self.tab.tell(&frame, "restoreSweep", json!([])).await {
                tracing::debug!(%error, "a pane was not scrolled back");
            }
        }
    }
}
