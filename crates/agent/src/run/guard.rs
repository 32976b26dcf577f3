//! The network guard's side of a run: what it objects to, and asking about what it holds.

use std::{future::ready, pin::pin, sync::Arc, time::Duration};

use futures::FutureExt;
use tiller_browser::{ActError, Departure, Held, Tab};
use tiller_protocol::{Level, Outcome, Risk, Settings};
use tiller_rules::gate::{self, Concern, Permit, Refusal, requests};
use tokio::time::sleep;

use super::{Fault, Run, clearance::Reach};

/// How long a stopped run waits for its tab to close. A frozen browser must not hold up its end.
const AFTER_STOP: Duration = Duration::from_millis(500);
const VOIDED: &str = "You stepped in while its request was waiting for approval, so the request was not sent.";

fn is_off(settings: &Settings, addresses: [&String; 2]) -> bool {
    addresses.iter().all(|url| gate::level(settings, url) == Level::Off)
}

fn objection(request: &requests::Outgoing) -> Option<Concern> {
    let risky = requests::judge(request)?;
    let concern = Concern::request(risky.risk, &risky.method, &request.url, risky.values);
    Some(risky.operation.iter().fold(concern, |concern, name| concern.named(name)))
}

/// Leaves a new tab as a run leaves its own: risky requests are refused until the user touches it.
pub fn guard_unattended(tab: &Tab, settings: Settings) {
    tab.guard_with(Arc::new(move |Departure { request, from, .. }| {
        ready(objection(&request).filter(|_| !is_off(&settings, [&request.url, &from]))).boxed()
    }));
    tab.leave_guarded();
}

async fn judge(departure: Departure, settings: Arc<Settings>, reach: Reach) -> Option<Concern> {
    let Departure { request, from, document, page, approved } = departure;
    if is_off(&settings, [&request.url, &from]) {
        return None;
    }
    let concern = |risk| Concern::request(risk, &request.method, &request.url, Vec::new());
    if !approved {
        if let Some(concern) = objection(&request) {
            return Some(concern);
        }
        if let Some(risk) = reach.rejected(&request.url) {
            return Some(concern(risk));
        }
    }
    // Many pages look for a local app with a read. It cannot bring the run there, and Chromium has its own rules for it.
    if (document || request.writes()) && reach.trespasses(&request.url).await {
        return Some(concern(Risk::PrivateAddress));
    }
    // A public page that only redirects is never observed.
    if page {
        reach.note_visit(&request.url);
    }
    None
}

impl Run {
    /// Called once, before the start page is opened.
    pub async fn raise_guard(&mut self) -> Result<(), Fault> {
        let (settings, reach) = (Arc::new(self.settings.clone()), self.clearance.reach());
        self.tab.guard_with(Arc::new(move |it| judge(it, Arc::clone(&settings), reach.clone()).boxed()));
        Ok(())
    }

    /// Performs the action, and asks about any risky request that it sets off. The outer fault is a refusal of one.
    pub async fn perform_guarded(&mut self, permit: Permit) -> Result<Result<Outcome, ActError>, Fault> {
        let (tab, along) = (self.tab.clone(), self.clear_row(&permit)?);
        // While the user is asked it stands still, and the tab stops its clocks.
        let mut performing = pin!(tab.perform_with(permit, &along));
        let performed = loop {
            tokio::select! {
                biased;
                performed = &mut performing => break performed,
                held = tab.next_held() => self.rule_in_step(held).await?,
            }
        };
        while let Some(held) = tab.take_held() {
            self.rule_in_step(held).await?;
            tab.settle_released().await?;
        }
        let exceeded = tab.take_exceeded();
        if exceeded.is_some() || matches!(performed, Err(ActError::SiteClosed(_))) {
            self.journal.land(tab.has_written());
        }
        exceeded.map_or(Ok(performed), |limit| Err(limit.into()))
    }

    /// Called before each step, while a step waits, and when the run has succeeded: asks about risky requests that
    /// came after their action had settled.
    pub async fn mind_held_requests(&mut self) -> Result<(), Fault> {
        while let Some(held) = self.tab.take_held() {
            self.outdated = true;
            let request = held.concern.step.clone();
            match self.rule_on(held).await {
                Ok(true) => self.tab.settle_released().await?,
                // A page that tries a rejected request again is refused again, which is no fault of this step.
                Ok(false) | Err(Fault::Refused(Refusal::Rejected { .. })) => {
                    self.journal.notice(format!("The page's request {request} was not sent."))?;
                }
                Err(fault) => return Err(fault),
            }
        }
        self.tab.take_exceeded().map_or(Ok(()), |limit| Err(limit.into()))
    }

    async fn rule_in_step(&mut self, held: Held) -> Result<(), Fault> {
        // What is held has not been sent, so a run that ends here has no unknown outcome.
        let flying = self.journal.is_in_flight();
        self.journal.land(self.tab.has_written());
        let writes = held.writes;
        if !self.rule_on(held).await? {
            let step = self.journal.doing().unwrap_or_default();
            return Err(Fault::StepFailed { step, summary: VOIDED.to_owned() });
        }
        if flying || writes {
            self.journal.take_off();
        }
        Ok(())
    }

    /// Says whether the request was let go.
    async fn rule_on(&mut self, held: Held) -> Result<bool, Fault> {
        self.journal.touch();
        let cleared = self.clear_request(held.concern.clone()).await?;
        if cleared {
            self.journal.land(held.writes);
            held.release();
        }
        Ok(cleared)
    }

    /// The file name for the next download of the run's tab. With none, the site's own.
    pub fn name_next_download(&self, name: Option<String>) {
        self.tab.name_next_download(name);
    }

    /// Called at the run's end, however it ended.
    pub async fn leave_tab(&mut self) {
        if self.tab.has_written() {
            self.journal.touch();
        }
        self.tab.leave_guarded();
        if self.session.is_some() {
            return self.tab.name_next_download(None);
        }
        if !self.request.live {
            tokio::select! {
                () = self.control.stopped() => {}
                () = self.tab.await_beacons() => {}
            }
            let tab = self.tab.clone();
            return tokio::select! {
                biased;
                () = self.tab.owner().errand(async move { tab.close_now().await }) => {}
                () = self.control.stopped().then(|()| sleep(AFTER_STOP)) => {}
            };
        }
        self.tab.name_next_download(None);
        if let Err(error) = self.tab.download_to(None) {
            tracing::warn!(%error, "the tab kept the run's download folder");
        }
    }
}
