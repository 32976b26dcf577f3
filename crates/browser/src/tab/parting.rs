//! A link that the user opens in a new tab becomes a tab of its own.
//!
//! It starts as a pop-up and parts when its first document comes, so one that proves to be a download stays with its
//! opener. A pop-up that can script its opener never parts: the opener could send through it what its guard would hold.

use std::time::Duration;

use tokio::{sync::mpsc, time::Instant};

use super::{State, Tab};
use crate::cdp::events::{Event, TargetInfo};

/// How long after a middle click its page is expected.
const TO_APPEAR: Duration = Duration::from_secs(3);

pub struct Parted {
    pub tab: Tab,
    pub url: String,
    /// Not so after a middle click, or one with Control.
    pub in_front: bool,
}

#[derive(Default)]
pub struct Parting {
    listener: Option<mpsc::UnboundedSender<Parted>>,
    /// The user's last touch has yet to open a tab. A page cannot open one after another by itself.
    allowed: bool,
    /// When links were opened in the background. Their pages name no opener.
    expected: Vec<Instant>,
    /// The pages that will part, each with whether it goes in front.
    leaving: Vec<(String, bool)>,
}

impl State {
    fn is_the_users(&self) -> bool {
        self.parting.listener.is_some() && !self.guard.raised
    }

    pub fn expect_background_page(&mut self, event: &Event) {
        let asked =
            matches!(event, Event::NavigationRequested(it) if ["newTab", "newWindow"].contains(&&*it.disposition));
        if asked && self.is_the_users() {
            self.parting.expected.push(Instant::now());
        }
    }

    /// Whether a page with no opener is one that was expected.
    pub fn claim_background_page(&mut self, page: &TargetInfo) -> bool {
        self.parting.expected.retain(|since| since.elapsed() < TO_APPEAR);
        // A tab that a Tiller program opens for itself has no opener either.
        let is_link = page.opener_id.is_none() && page.url != "about:blank";
        let claimed = is_link && self.parting.expected.pop().is_some();
        if claimed && std::mem::take(&mut self.parting.allowed) {
            self.parting.leaving.push((page.target_id.clone(), false));
        }
        claimed
    }

    pub fn weigh_pop_up(&mut self, page: &TargetInfo) {
        let is_apart = page.opener_id.is_some() && !page.can_access_opener && page.target_id != self.first_target;
        if is_apart && self.is_the_users() && std::mem::take(&mut self.parting.allowed) {
            self.parting.leaving.push((page.target_id.clone(), true));
        }
    }
}

impl Tab {
    /// The tabs that part from this one. Until this is called, none does.
    pub fn parted(&self) -> mpsc::UnboundedReceiver<Parted> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.state().parting.listener = Some(sender);
        receiver
    }

    /// Whether a pop-up that the user's next input opens may part. A run or a recording keeps its own.
    pub fn let_pop_up_part(&self, allowed: bool) {
        self.state().parting.allowed = allowed;
    }

    /// Called once a page has a new document.
    pub(super) fn part_with(&self, target: &str) {
        let mut state = self.state();
        let url = state.frames.get(target).map(|frame| frame.url.clone());
        let Some(url) = url.filter(|url| url != "about:blank") else { return };
        let Some(at) = state.parting.leaving.iter().position(|(page, _)| page == target) else { return };
        let (_, in_front) = state.parting.leaving.remove(at);
        let listener = state.parting.listener.clone().filter(|it| !it.is_closed() && state.is_the_users());
        let place = state.pages.iter().position(|page| page.target == target).filter(|_| state.pages.len() > 1);
        let Some((listener, place)) = listener.zip(place) else { return };

        let tab = Tab::new(self.owner().clone(), target.to_owned(), state.viewport, None);
        tab.update(|own| {
            let mut page = state.pages.remove(place);
            page.followed = false;
            own.pages.push(page);
            own.fronted.extend(state.fronted.extract_if(.., |page| page == target));
            own.frames.extend(state.frames.extract_if(|_, frame| frame.page == target));
            own.sessions.extend(state.sessions.extract_if(|_, page| page == target));
            (own.scale, own.last_document) = (state.scale, state.last_document);
            own.context.clone_from(&state.context);
            own.downloads.expect_from(target);
            own.guard.remember(target);
        });
        state.guard.forget(target);
        state.downloads.forget(target);
        state.traffic.abandon(target);
        drop(state);
        self.owner().register(&tab);
        listener.send(Parted { tab, url, in_front }).ok();
    }
}
