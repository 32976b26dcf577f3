//! One of the window's tabs. It outlives the browser's tab that it holds, which is opened only when it is needed.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tiller_protocol::{Frame, LiveTab, Offer, RunId, StripTab, TabId, TabPage};
use tiller_rules::privacy::Mask;
use tiller_store::SavedTab;
use tokio::time::Instant;

use super::opening::OpenTab;
use crate::{learn::Recorder, predict::Habits, run::Journal};

const BLANK: &str = "about:blank";
/// How many runs of a conversation come back with its tab.
const RUNS_KEPT: usize = 20;
/// How long a page may take to begin loading.
const TO_BEGIN: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Slot {
    pub id: TabId,
    /// The tab whose page opened it.
    pub opener: Option<TabId>,
    pub recorder: Arc<Recorder>,
    pub habits: Arc<Habits>,
    pub(super) open: tokio::sync::Mutex<Option<OpenTab>>,
    pub(super) known: Mutex<Known>,
}

#[derive(Default)]
pub(super) struct Known {
    pub state: LiveTab,
    pub frame: Option<Arc<Frame>>,
    /// What a blank tab is about to show, and by when it should be loading.
    pub awaited: Option<(TabPage, Instant)>,
    pub runs: Vec<RunId>,
    pub closed: bool,
    /// A run chose its page, so the page must not be loaded again without the network guard.
    pub guarded: bool,
    /// Of its latest run.
    journal: Option<Arc<Journal>>,
    /// What the runs before that one hid.
    hidden: Mask,
}

impl Slot {
    pub(super) fn new(id: TabId, saved: SavedTab) -> Arc<Self> {
        let slot = Self { id, ..Self::default() };
        slot.take_up(saved);
        Arc::new(slot)
    }

    /// Stands for a tab that has closed, so that what was meant for that reaches no other.
    pub(super) fn gone(id: TabId) -> Arc<Self> {
        Arc::new(Self { id, known: Mutex::new(Known { closed: true, ..Known::default() }), ..Self::default() })
    }

    pub(super) fn take_up(&self, SavedTab { url, title, icon, runs, guarded }: SavedTab) {
        let mut known = self.known.lock();
        let url = if url.is_empty() { BLANK.to_owned() } else { url };
        known.show(TabPage { title, url, icon, loading: false, current: true });
        known.runs.splice(..0, runs);
        known.guarded |= guarded;
    }

    /// With nothing masked yet.
    pub(super) fn saved(&self) -> SavedTab {
        let known = self.known.lock();
        let TabPage { title, url, icon, .. } = known.state.tabs.first().cloned().unwrap_or_default();
        SavedTab { url, title, icon, runs: known.runs.clone(), guarded: known.guarded }
    }

    pub(super) fn in_strip(&self) -> StripTab {
        let state = &self.known.lock().state;
        let signs_in = state.natives.popup.as_ref().is_some_and(|popup| matches!(popup.offer, Offer::SignIn { .. }));
        StripTab { id: self.id, pages: state.tabs.clone(), asking: state.dialog.is_some() || signs_in }
    }

    pub fn url(&self) -> String {
        self.known.lock().state.url.clone()
    }

    pub(super) fn note_run(&self, journal: &Arc<Journal>, in_conversation: bool) {
        let mut known = self.known.lock();
        if let Some(last) = known.journal.replace(Arc::clone(journal)) {
            known.hidden.join(&last.mask());
        }
        known.guarded = true;
        known.runs.extend(in_conversation.then(|| journal.run().clone()));
        let too_many = known.runs.len().saturating_sub(RUNS_KEPT);
        known.runs.drain(..too_many);
    }

    pub fn note_touch(&self) {
        self.known.lock().guarded = false;
    }

    pub(super) fn hide(&self, mask: &Mask) {
        self.known.lock().hidden.join(mask);
    }

    /// All that its runs have hidden.
    pub(super) fn mask(&self) -> Mask {
        let known = self.known.lock();
        let mut mask = known.journal.as_ref().map(|journal| journal.mask()).unwrap_or_default();
        mask.join(&known.hidden);
        mask
    }

    /// A tab that is still blank goes by this address while it loads.
    pub fn expect(&self, url: &str) {
        let mut known = self.known.lock();
        if url.starts_with("http") && (known.state.url == BLANK || known.awaited.is_some()) {
            known.await_page(TabPage { url: url.to_owned(), ..TabPage::default() });
        }
    }
}

impl Known {
    fn show(&mut self, page: TabPage) {
        let (url, title, loading) = (page.url.clone(), page.title.clone(), page.loading);
        self.state = LiveTab { url, title, loading, tabs: vec![page], ..LiveTab::default() };
    }

    pub fn await_page(&mut self, page: TabPage) {
        let page = TabPage { loading: true, current: true, ..page };
        self.awaited = Some((page.clone(), Instant::now() + TO_BEGIN));
        self.show(page);
    }

    /// Takes what the browser's tab says of itself.
    pub fn hear(&mut self, now: LiveTab) {
        let is_blank = now.problem.is_none() && (now.url.is_empty() || now.url == BLANK);
        self.awaited.take_if(|(_, by)| !is_blank || (!now.loading && *by <= Instant::now()));
        match (&self.awaited, now.tabs.is_empty()) {
            (Some(_), _) => {}
            // With its pages gone it keeps their address, to open again.
            (None, true) => (self.state.problem, self.state.dialog) = (now.problem, None),
            (None, false) => self.state = now,
        }
    }
}
