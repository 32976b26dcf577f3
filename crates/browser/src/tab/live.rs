//! The picture and the state of the tab, for a window to show.

use std::{io::Cursor, sync::Arc, time::Duration};

use chromiumoxide::cdp::browser_protocol::page::{ScreencastFrameAckParams, StopScreencastParams};
use image::{ImageFormat, ImageReader};
use serde::de::IgnoredAny;
use serde_json::json;
use tiller_protocol::{Frame, LiveTab, Size};
use tokio::sync::watch;

use super::{JPEG_QUALITY, State, Tab, decode};
use crate::{
    BrowserError,
    cdp::{Session, events::ScreencastFrame},
};

/// In seconds. A frame that seems later than this comes from a clock that was put back.
const LATEST_FRAME: f64 = 10.0;

#[derive(Default)]
pub struct Screencast {
    summary: watch::Sender<LiveTab>,
    frames: watch::Sender<Arc<Frame>>,
    /// When the newest frame was drawn.
    drawn: f64,
}

impl Screencast {
    /// Chromium encodes frames side by side, so a plain one can come before an older one with more detail.
    fn is_newest(&mut self, frame: &ScreencastFrame) -> bool {
        let Some(drawn) = frame.metadata.monotonic_timestamp.or(frame.metadata.timestamp) else { return true };
        let is_overtaken = (self.drawn - LATEST_FRAME..self.drawn).contains(&drawn);
        if !is_overtaken {
            self.drawn = drawn;
        }
        !is_overtaken
    }
}

impl State {
    /// Acknowledged at once, since Chromium skips frames while it waits. Only the newest is kept.
    pub fn show(&mut self, from: &Session, frame: &ScreencastFrame) {
        from.post(ScreencastFrameAckParams::new(frame.session_id));
        let in_front = self.page().is_ok_and(|page| page.session.id == from.id);
        if in_front && self.screencast.as_mut().is_some_and(|screencast| screencast.is_newest(frame)) {
            match decode(&frame.data) {
                Ok(jpeg) => self.publish(jpeg),
                Err(error) => tracing::warn!(%error, "a picture was dropped"),
            }
        }
    }

    fn last_frame(&self) -> Option<Arc<Frame>> {
        self.screencast.as_ref().map(|screencast| Arc::clone(&screencast.frames.borrow()))
    }

    fn publish(&self, jpeg: Vec<u8>) {
        if let Some(screencast) = &self.screencast {
            screencast
                .frames
                .send_modify(|last| *last = Arc::new(Frame { number: last.number + 1, viewport: self.viewport, jpeg }));
        }
    }
}

/// What calls for a fresh look at the history, or a fresh screencast.
#[derive(Default, PartialEq)]
struct Showing {
    page: String,
    viewport: Size,
    url: String,
    document: u64,
    loading: bool,
    unseen: bool,
}

impl Tab {
    /// Starts the screencast, which follows whichever page is in front until the tab closes.
    pub fn live(&self) -> (watch::Receiver<LiveTab>, watch::Receiver<Arc<Frame>>) {
        let mut state = self.state();
        let screencast = state.screencast.get_or_insert_with(|| {
            tokio::spawn(self.clone().keep_live());
            Screencast::default()
        });
        (screencast.summary.subscribe(), screencast.frames.subscribe())
    }

    /// With pictures off, the page goes on at full speed and its state is still told.
    pub fn send_pictures(&self, wanted: bool) {
        self.update(|state| state.unseen = !wanted);
    }

    async fn keep_live(self) {
        let mut updates = self.0.updated.subscribe();
        let mut shown = Showing::default();
        let mut casting: Option<Session> = None;
        let mut history = (false, false);
        let tab = &self;
        let problem = loop {
            let session = match self.session() {
                Ok(session) => session,
                Err(error) => break error,
            };
            self.state().follow_zoom();
            let now = self.showing();
            if now != shown {
                // In the middle of a navigation a page refuses both its size and the screencast, so each change says them again.
                if let Some(last) = casting.take() {
                    last.post(StopScreencastParams {});
                }
                self.state().fit(&session);
                if !now.unseen {
                    self.start_screencast(casting.insert(session.clone()));
                }
                let can_go = |by| async move { matches!(tab.history_entry(by).await, Ok(Some(_))) };
                history = tokio::join!(can_go(-1), can_go(1));
                self.read_titles().await;
                shown = now;
            }
            self.follow_labels();
            self.summarise(history, None);
            tokio::select! {
                _ = updates.changed() => {}
                () = self.browser().connection.closed() => {}
            }
        };
        self.summarise((false, false), Some(problem));
        self.state().screencast = None;
    }

    fn showing(&self) -> Showing {
        let state = self.state();
        let showing = state.main_frame().map(|frame| Showing {
            page: frame.page.clone(),
            viewport: state.viewport,
            url: frame.url.clone(),
            document: frame.document,
            loading: frame.spinning,
            unseen: state.unseen,
        });
        showing.unwrap_or_default()
    }

    fn start_screencast(&self, session: &Session) {
        // Without `sendLastFrame`, which chromiumoxide's types lack, the skipped frame may be a movement's last.
        let start = json!({ "format": "jpeg", "quality": JPEG_QUALITY, "sendLastFrame": true });
        drop(session.call_raw::<IgnoredAny, _>("Page.startScreencast", &start));
        let before = self.state().last_frame().map(|frame| frame.number);
        tokio::spawn(self.clone().make_sure_of_picture(before));
    }

    /// A still page may send no frame at all, or only one from before it was resized. `before` is the number of the
    /// last frame that does not count.
    async fn make_sure_of_picture(self, before: Option<u64>) {
        for pause in [150, 500, 1500, 5000] {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            let (Some(last), viewport) = ({
                let state = self.state();
                (state.last_frame().filter(|_| !state.unseen), state.viewport)
            }) else {
                return;
            };
            if Some(last.number) != before && last.viewport == viewport && has_shape(&last.jpeg, viewport) {
                continue;
            }
            if let Ok(session) = self.session() {
                self.state().fit(&session);
            }
            match self.screenshot().await {
                Ok(jpeg) => {
                    let state = self.state();
                    if state.last_frame().is_some_and(|now| now.number == last.number) {
                        state.publish(jpeg);
                    }
                }
                Err(error) => tracing::debug!(%error, "the tab has no first picture"),
            }
        }
    }

    fn summarise(&self, (can_go_back, can_go_forward): (bool, bool), problem: Option<BrowserError>) {
        let state = self.state();
        let tabs = state.tab_pages();
        let front = tabs.iter().find(|tab| tab.current).cloned().unwrap_or_default();
        let crashed = state.obstacle().filter(|obstacle| matches!(obstacle, BrowserError::Crashed));
        let summary = LiveTab {
            url: front.url,
            title: front.title,
            loading: state.main_frame().is_some_and(|frame| frame.spinning),
            can_go_back,
            can_go_forward,
            dialog: state.dialog(),
            natives: state.natives(),
            tabs,
            failure: state.failure().filter(|_| problem.is_none()),
            zoom: Some(state.zoom()).filter(|zoom| *zoom != 100),
            problem: problem.or(crashed).map(|problem| problem.to_string()),
        };
        if let Some(screencast) = &state.screencast {
            screencast.summary.send_if_modified(|last| std::mem::replace(last, summary.clone()) != summary);
        }
    }
}

/// Whatever its pixel ratio, and but for rounding.
fn has_shape(jpeg: &[u8], viewport: Size) -> bool {
    let size = ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg).into_dimensions();
    size.is_ok_and(|(width, height)| {
        let scale = f64::from(width) / f64::from(viewport.width);
        (f64::from(viewport.height) * scale - f64::from(height)).abs() < 2.0
    })
}
