//! Waits for the work that an action started, and for nothing else.

use std::time::Duration;

use futures::future::join_all;
use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Appeared, Outcome, Request, RequestResult};
use tokio::time::{Instant, timeout};

use super::{Spot, State, Tab, traffic::Traffic};
use crate::BrowserError;

/// For a frame that is neither the page nor the one acted in.
const FOR_A_BYSTANDER: Duration = Duration::from_secs(2);
/// A page that loads something new after every round is let be.
const MOST_ROUNDS: usize = 12;
/// A download is announced a moment after its request has stopped being a navigation.
const FOR_A_DOWNLOAD: Duration = Duration::from_secs(1);

/// What `report` in `page/isolated/settle.ts` gives.
#[derive(Default, Deserialize)]
struct Report {
    appeared: Vec<Appeared>,
    restyled: bool,
    scrolled: bool,
    background: Vec<String>,
    socket: String,
}

impl Tab {
    /// From here on, what happens is the action's doing.
    pub(crate) async fn begin(&self, target: Option<&Spot>) -> Result<(), BrowserError> {
        self.state().traffic.acted_in = target.map(|spot| spot.frame.clone());
        self.allow_downloads();
        // The page comes first: it can vouch only for requests that it makes after this.
        let local = |frame: &str| target.filter(|spot| spot.frame == frame).map(|spot| spot.local);
        self.in_every_frame::<()>("begin", |frame| json!([local(frame)])).await?;
        self.note_beginning(target);
        Ok(())
    }

    /// Called once the page knows.
    pub(crate) fn note_beginning(&self, target: Option<&Spot>) {
        let mut state = self.state();
        state.traffic = Traffic::starting(&mut state.traffic, target.map(|spot| spot.frame.clone()));
        state.traffic.began_on = state.fronted.last().cloned();
        state.downloads.before_last_action = state.downloads.before_action;
        state.downloads.before_action = state.downloads.count();
        (state.chooser, state.drag) = (None, None);
    }

    /// The answers of the frames that could give one. A page that moves on or opens a dialog meanwhile is no fault.
    async fn in_every_frame<T: serde::de::DeserializeOwned>(
        &self,
        name: &str,
        arguments: impl Fn(&str) -> serde_json::Value,
    ) -> Result<Vec<T>, BrowserError> {
        let acted_in = self.state().traffic.acted_in.clone();
        let frames = self.visible_frames();
        let answers = frames.iter().enumerate().map(|(index, frame)| {
            let call = self.call::<T>(frame, name, arguments(frame));
            let matters = index == 0 || acted_in.as_ref() == Some(frame);
            async move {
                if matters {
                    call.await
                } else {
                    timeout(FOR_A_BYSTANDER, call).await.unwrap_or(Err(BrowserError::Replaced))
                }
            }
        });
        let passing = |error: &BrowserError| {
            matches!(
                error,
                BrowserError::Replaced | BrowserError::Held | BrowserError::Dialog(_) | BrowserError::Crashed
            )
        };
        join_all(answers).await.into_iter().filter(|answer| !answer.as_ref().is_err_and(passing)).collect()
    }

    /// Waits for as long as `limit` says that there is something to wait for.
    async fn wait_out(&self, limit: impl Fn(&State) -> Option<Instant>) {
        let limit = |state: &State| limit(state).filter(|_| state.obstacle().is_none());
        loop {
            let Some(until) = limit(&self.state()) else { return };
            let changed = self.until(until, |state| (limit(state) != Some(until)).then_some(())).await;
            if changed.is_none() && self.session().is_err() {
                return;
            }
        }
    }

    pub(crate) async fn settle(&self) -> Result<Outcome, BrowserError> {
        let load_time = self.load_time();
        let mut reports: Vec<Report> = Vec::new();
        let mut requests = None;
        for _ in 0..MOST_ROUNDS {
            self.wait_out(|state| state.loading_until(load_time)).await;
            self.session()?;
            let stirs = self.state().traffic.stirs;
            if self.state().obstacle().is_some() || self.state().is_fetching() {
                break;
            }
            let resumed = std::mem::take(&mut self.state().traffic.resumed);
            // A request that starts while the page reports may be a poll that the report does not name.
            let mut vouched_for = self.state().traffic.count();
            let is_alone = self.visible_frames().len() == 1;
            reports = self.in_every_frame("settle", |_| json!([resumed])).await?;
            // Each frame reports as soon as it has settled, which may be before another has.
            if !is_alone || reports.is_empty() || self.state().traffic.count() != vouched_for {
                vouched_for = self.state().traffic.count();
                reports = self.in_every_frame("report", |_| json!([])).await?;
            }
            self.state().traffic.background = reports.iter().flat_map(|report| report.background.clone()).collect();
            let open = self.state().traffic.open_until(load_time).is_some();
            self.wait_out(|state| state.traffic.open_until(load_time)).await;
            self.read_answers().await;
            let state = self.state();
            let quiet = !open && state.traffic.stirs == stirs && state.traffic.count() == vouched_for;
            if quiet && state.loading_until(load_time).is_none() {
                requests = Some(state.traffic.requests());
                break;
            }
        }
        self.await_downloads().await;
        Ok(self.outcome(reports, requests))
    }

    /// For an action that has shown no sign of life: a page can react late, by ways that cannot be followed.
    pub(crate) async fn settle_late(&self) -> Result<Outcome, BrowserError> {
        let stirs = self.state().traffic.stirs;
        let far = Instant::now() + self.load_time();
        tokio::select! {
            waited = self.in_every_frame::<bool>("awaitLateEffect", |_| json!([])) => drop(waited?),
            _ = self.until(far, |state| (state.traffic.stirs != stirs || state.downloads.count() > state.downloads.before_action).then_some(())) => {}
        }
        self.settle().await
    }

    /// A small download is over within the step. A large one goes on behind the run.
    async fn await_downloads(&self) {
        let began = |state: &mut State| state.downloads.count() > state.downloads.before_action;
        let left_standing = {
            let state = self.state();
            !state.has_moved_on()
                && state.traffic.loaded_main_frame
                && state.turned_away.is_none()
                && state.obstacle().is_none()
        };
        if left_standing {
            self.until(Instant::now() + FOR_A_DOWNLOAD, |state| began(state).then_some(())).await;
        }
        self.until(Instant::now() + 3 * FOR_A_DOWNLOAD, |state| {
            (!began(state) || state.downloads.are_done()).then_some(())
        })
        .await;
    }

    fn outcome(&self, reports: Vec<Report>, requests: Option<Vec<Request>>) -> Outcome {
        let state = self.state();
        let mut outcome = Outcome {
            requests: requests.unwrap_or_else(|| state.traffic.requests()),
            downloads: state.downloads.since(state.downloads.before_action),
            file_chooser: state.chooser.is_some(),
            ..Outcome::default()
        };
        // Another tab was not told that the action began, and would report an earlier one.
        for report in reports.into_iter().filter(|_| state.traffic.began_on.as_ref() == state.fronted.last()) {
            outcome.appeared.extend(report.appeared);
            outcome.restyled |= report.restyled;
            outcome.scrolled |= report.scrolled;
            if !report.socket.is_empty() {
                let message = Request {
                    method: "WEBSOCKET".to_owned(),
                    url: report.socket,
                    document: false,
                    result: RequestResult::Sent,
                };
                outcome.requests.push(message);
            }
        }
        outcome
    }
}
