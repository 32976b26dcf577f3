//! The network guard: holds the requests of a tab that its run's judge objects to.
//!
//! Requests are paused for the whole browser, not for each page. A page's own pause would end with the page, and let
//! go whatever it held.

use std::{
    collections::{HashSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use futures::{FutureExt, future::BoxFuture};
use tiller_rules::gate::{Concern, requests::Outgoing};
use tokio::time::Instant;

use super::{State, Tab, paused::Waiting};
use crate::{BrowserError, cdp::events::Event};

/// An approved "Send" may wait a while, for an undo.
const AFTER_APPROVAL: Duration = Duration::from_secs(30);
const FOR_AN_ANSWER: Duration = Duration::from_secs(3);
const MOST_HELD: usize = 100;
const MOST_FRAMES: usize = 1000;

/// Says what is risky about a request, if anything is.
pub type Judge = Arc<dyn Fn(Departure) -> BoxFuture<'static, Option<Concern>> + Send + Sync>;

pub struct Departure {
    pub request: Outgoing,
    /// The address of the page that is in front.
    pub from: String,
    /// It loads a page or a frame.
    pub document: bool,
    /// It loads a whole page.
    pub page: bool,
    /// It comes in the time of an approved action, or is where an approved request was redirected to.
    pub approved: bool,
}

#[derive(Default)]
pub struct Guard {
    judge: Option<Judge>,
    /// From a run's action until the user next touches the tab.
    pub raised: bool,
    /// A run is there to ask.
    pub attended: bool,
    /// Whether the action that is being performed was approved.
    performing: Option<bool>,
    approved_until: Option<Instant>,
    held: VecDeque<(Waiting, Concern)>,
    /// Requests that were approved and have no answer yet.
    released: HashSet<String>,
    /// The frames that the tab has had. A beacon can outlive its own.
    frames: VecDeque<String>,
    /// How long the user has been waited for, in all.
    pub waited: Duration,
}

impl Guard {
    pub fn remember(&mut self, frame: &str) {
        self.frames.truncate(MOST_FRAMES);
        self.frames.push_front(frame.to_owned());
    }

    pub fn forget(&mut self, frame: &str) {
        self.frames.retain(|known| known != frame);
    }

    pub fn remembers(&self, frame: &str) -> bool {
        self.frames.iter().any(|known| known == frame)
    }

    pub fn is_performing(&self) -> bool {
        self.performing.is_some()
    }

    /// A page answers nothing while its next document is held. During an action, that is asked about at once.
    pub fn blocks(&self, page: &str) -> bool {
        self.performing.is_none() && self.held.iter().any(|(waiting, _)| waiting.document && waiting.frame == page)
    }

    pub fn apply(&mut self, event: &Event) {
        let ended = match event {
            Event::Responded(responded) => &responded.request_id,
            Event::RequestFinished(finished) => &finished.request_id,
            Event::RequestFailed(failed) => &failed.request_id,
            _ => return,
        };
        self.released.remove(ended);
        // Another navigation has overtaken it. Any other request may outlive its page's interest in it.
        self.held.retain(|(waiting, _)| !(waiting.document && waiting.network_id.as_ref() == Some(ended)));
    }

    pub(super) fn covers(&self, waiting: &Waiting) -> bool {
        let in_time = self.performing.unwrap_or_else(|| self.approved_until.is_some_and(|end| Instant::now() < end));
        in_time || waiting.network_id.as_ref().is_some_and(|id| self.released.contains(id))
    }
}

/// The time of one action, however it ends.
pub struct Performing<'a>(&'a Tab);

impl Drop for Performing<'_> {
    fn drop(&mut self) {
        self.0.update(|State { guard, .. }| {
            let approved = guard.performing.take() == Some(true);
            guard.approved_until = approved.then(|| Instant::now() + AFTER_APPROVAL);
        });
    }
}

/// A request that waits for a ruling. Unless it is released, it is never sent.
pub struct Held {
    pub concern: Concern,
    pub writes: bool,
    waiting: Option<Waiting>,
    tab: Tab,
    since: Instant,
}

impl Held {
    pub fn release(mut self) {
        if let Some(waiting) = self.waiting.take() {
            let mut state = self.tab.state();
            state.guard.released.extend(waiting.network_id.clone());
            state.traffic.note_sent(&waiting);
            waiting.resume();
        }
    }
}

impl Drop for Held {
    /// The time that the ruling took counts against no limit.
    fn drop(&mut self) {
        self.tab.update(|state| {
            state.guard.waited += self.since.elapsed();
            state.restart_loads();
            state.traffic.restart();
        });
    }
}

impl Tab {
    /// From the next action on, requests that `judge` objects to wait for [`Self::next_held`].
    pub fn guard_with(&self, judge: Judge) {
        self.update(|state| state.hands.leave_to_run());
        let State { guard, exceeded, .. } = &mut *self.state();
        (guard.judge, guard.attended, guard.raised, *exceeded) = (Some(judge), true, true, None);
    }

    /// The run is over. With nobody to ask, what would be held is refused, until the user touches the tab.
    pub fn leave_guarded(&self) {
        self.update(|State { guard, .. }| {
            guard.attended = false;
            guard.held.clear();
        });
    }

    /// Whether a run has had the tab, and the user has not touched it since.
    pub fn is_guarded(&self) -> bool {
        self.state().guard.raised
    }

    pub(crate) fn performing(&self, approved: bool) -> Performing<'_> {
        self.update(|state| state.hands.leave_to_run());
        let guard = &mut self.state().guard;
        (guard.performing, guard.raised) = (Some(approved), guard.judge.is_some());
        guard.released.clear();
        Performing(self)
    }

    pub fn take_held(&self) -> Option<Held> {
        let (waiting, concern) = self.state().guard.held.pop_front()?;
        Some(Held { concern, writes: waiting.writes, waiting: Some(waiting), tab: self.clone(), since: Instant::now() })
    }

    pub async fn next_held(&self) -> Held {
        let mut updates = self.0.updated.subscribe();
        loop {
            if let Some(held) = self.take_held() {
                return held;
            }
            // The sender is ours, so the wait cannot fail.
            updates.changed().await.ok();
        }
    }

    /// Waits for what comes of requests that were released after their action had settled.
    pub async fn settle_released(&self) -> Result<(), BrowserError> {
        let over =
            |State { guard, .. }: &mut State| (guard.released.is_empty() || !guard.held.is_empty()).then_some(());
        self.until(Instant::now() + FOR_AN_ANSWER, over).await;
        tokio::select! {
            settled = self.settle() => settled.map(drop),
            _ = self.until(Instant::now() + self.load_time(), |state| state.guard.held.front().map(drop)) => Ok(()),
        }
    }

    /// Whether the latest action has sent a write, not counting any that was held back.
    pub fn has_written(&self) -> bool {
        self.state().traffic.has_written()
    }

    /// Lets a request of this tab go, holds it or refuses it.
    pub(super) fn screen(&self, waiting: Waiting, request: Outgoing) {
        if self.state().scratch {
            return waiting.answer_with_blank_page();
        }
        if self.is_closed_site(&request.url) {
            return self.turn_away(&waiting, &request.url);
        }
        let is_page = waiting.document && self.state().pages.iter().any(|page| page.target == waiting.frame);
        let unseeded = self.0.fence.as_ref().filter(|_| is_page).and_then(|fence| fence.first_visit(&request.url));
        let judged = {
            let state = self.state();
            let (guard, from) = (&state.guard, state.main_frame().map(|frame| frame.url.clone()).unwrap_or_default());
            let approved = guard.covers(&waiting);
            let departure = Departure { request, from, document: waiting.document, page: is_page, approved };
            guard.judge.clone().filter(|_| guard.raised).map(|judge| (judge, departure))
        };
        let tab = self.clone();
        let mut screening = Box::pin(async move {
            if let Some(origin) = unseeded {
                tab.seed_storage(origin).await;
            }
            let Some((judge, departure)) = judged else { return waiting.resume() };
            match judge(departure).await {
                Some(concern) => tab.hold(waiting, concern),
                None => waiting.resume(),
            }
        });
        // Nearly always it is decided at once, and requests keep their order.
        if screening.as_mut().now_or_never().is_none() {
            tokio::spawn(screening);
        }
    }

    fn hold(&self, waiting: Waiting, concern: Concern) {
        self.update(|state| {
            state.traffic.note_unsent(&waiting);
            if state.guard.attended && state.guard.held.len() < MOST_HELD {
                self.0.browser.refuse_if_lost(&waiting.id);
                state.guard.held.push_back((waiting, concern));
            } else {
                tracing::warn!("a risky request was refused, with nobody to ask");
            }
        });
    }

    /// The proxy would refuse it too, but only here can it be told from a failure, and the page be left standing.
    fn turn_away(&self, waiting: &Waiting, url: &str) {
        self.update(|state| {
            state.traffic.note_unsent(waiting);
            let page = state.frames.get(&waiting.frame).filter(|frame| waiting.document && frame.page == waiting.frame);
            let Some(page) = page else { return };
            let popup = page.url == "about:blank" && waiting.frame != state.first_target;
            if popup {
                self.browser().post(CloseTargetParams::new(waiting.frame.clone()));
            }
            // A pop-up that a new page opens by itself is an advert, and not where the action led.
            if !(popup && state.traffic.began_on.as_ref().is_some_and(|page| state.traffic.has_replaced(page))) {
                state.turned_away = tiller_rules::site::of(url);
            }
        });
    }
}
