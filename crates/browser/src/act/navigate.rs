//! Actions on the tab as a whole: addresses, history, tabs, dialogs and downloads.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::{
    page::{
        BringToFrontParams, GetNavigationHistoryParams, HandleJavaScriptDialogParams, NavigateParams,
        NavigateToHistoryEntryParams, ReloadParams, StopLoadingParams,
    },
    target::CloseTargetParams,
};
use serde::Deserialize;
use tiller_protocol::{Action, DialogKind, Element, Outcome, TabSummary, WAIT_SECONDS, in_seconds};
use tiller_rules::{site, text::fold};
use tokio::time::{Instant, sleep};

use crate::{
    ActError, BrowserError, Tab,
    tab::{Phase, State},
};

/// The pauses before a page that is briefly down is asked for again.
const PAUSES_SECONDS: [u64; 3] = [2, 5, 10];

impl Tab {
    pub(super) async fn navigate(&self, url: &str) -> Result<(), ActError> {
        let unloadable = |why: String| ActError::Load { url: url.to_owned(), why };
        if let Some(site) = site::of(url).filter(|_| self.is_closed_site(url)) {
            return Err(ActError::SiteClosed(site));
        }
        let reply = self.session()?.call(NavigateParams::new(url));
        let crashed = self.state().page()?.crashed;
        let arrived = async { if crashed { reply.await.map(drop) } else { self.answer(reply).await.map(drop) } };
        tokio::select! {
            biased;
            arrived = arrived => match arrived {
                Ok(()) | Err(BrowserError::Dialog(_)) => self.expect_load(),
                Err(BrowserError::Refused { .. }) => Err(unloadable("it is not a valid address".to_owned())),
                Err(error) => Err(error.into()),
            },
            _ = self.until(Instant::now() + self.load_time(), |_| None::<()>) => Err(unloadable(self.give_up_loading()?)),
        }
    }

    /// Always by GET: the browser's own reload would send a form again.
    pub(super) async fn reload(&self) -> Result<(), ActError> {
        let shown = self.state().main_frame().map(|frame| (frame.url.clone(), frame.load.get));
        let (url, by_get) = shown.ok_or(BrowserError::TabClosed)?;
        match url.split_once('#') {
            // Going to an address with a fragment would only scroll.
            Some(_) if by_get => {
                self.session()?.call(ReloadParams::default()).await?;
                self.expect_load()
            }
            Some((page, _)) => self.navigate(page).await,
            None => self.navigate(&url).await,
        }
    }

    /// The reply to a navigation can come before any event says that it has begun.
    fn expect_load(&self) -> Result<(), ActError> {
        let mut state = self.state();
        let (main, arrived) = (state.page()?.target.clone(), state.has_moved_on());
        let frame = state.frame(&main, &main);
        if frame.phase == Phase::Idle && !arrived {
            frame.phase = Phase::Asked(Instant::now());
        }
        Ok(())
    }

    fn give_up_loading(&self) -> Result<String, BrowserError> {
        self.session()?.post(StopLoadingParams {});
        Ok(format!(
            "it did not answer in {}; try later, or raise the load time in the settings",
            in_seconds(self.load_time().as_secs())
        ))
    }

    /// Loads the page again while the site is briefly down. Only ever a GET.
    pub(super) async fn outlast_outage(&self, mut outcome: Outcome) -> Result<Outcome, ActError> {
        let is_down = |state: &State| {
            state.has_moved_on() && state.main_frame().is_some_and(|frame| frame.load.is_worth_repeating())
        };
        for pause in PAUSES_SECONDS {
            if self.unreachable().is_some() || !is_down(&self.state()) {
                break;
            }
            tracing::info!(pause, "the site is down, so the page will be loaded again");
            sleep(Duration::from_secs(pause)).await;
            self.state().traffic.forget_last_load();
            let document = self.state().main_frame().map(|frame| frame.document);
            self.answer(self.session()?.call(ReloadParams::default())).await?;
            let reloaded = |state: &mut State| {
                (state.main_frame().map(|frame| frame.document) != document || state.obstacle().is_some()).then_some(())
            };
            self.until(Instant::now() + self.load_time(), reloaded).await;
            outcome = self.settle().await?;
        }
        Ok(outcome)
    }

    /// An address that gives no page is an error. After any other action the snapshot says so, as something was sent.
    pub(super) fn check_loaded(&self, action: &Action<Element>) -> Result<(), ActError> {
        let stuck = self.state().is_fetching() && self.state().dialog().is_none();
        let why = if stuck { Some(self.give_up_loading()?) } else { self.unreachable() };
        let Action::Navigate { url } = action else { return Ok(()) };
        let state = self.state();
        let failure = || state.main_frame().filter(|_| state.has_moved_on())?.load.failure();
        why.or_else(failure).map_or(Ok(()), |why| Err(ActError::Load { url: url.clone(), why }))
    }

    /// The entry so many steps from the current one. The blank page that every tab starts with is not one.
    pub(crate) async fn history_entry(&self, by: isize) -> Result<Option<i64>, BrowserError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct History {
            current_index: usize,
            entries: Vec<Entry>,
        }
        #[derive(Deserialize)]
        struct Entry {
            id: i64,
            url: String,
        }
        let history: History = self.session()?.call_as(GetNavigationHistoryParams {}).await?;
        let entry = history.current_index.checked_add_signed(by).and_then(|index| history.entries.get(index));
        Ok(entry.filter(|entry| entry.url != "about:blank").map(|entry| entry.id))
    }

    pub(super) async fn go_back(&self) -> Result<(), ActError> {
        let entry = self.history_entry(-1).await?.ok_or(ActError::NoHistory)?;
        self.input_sent(self.session()?.call(NavigateToHistoryEntryParams::new(entry))).await?;
        self.expect_load()
    }

    pub(super) fn switch_tab(&self, title: &str) -> Result<(), ActError> {
        let tabs = self.state().summaries();
        let wanted = fold(title);
        let tests: [&dyn Fn(&TabSummary) -> bool; 3] =
            [&|tab| fold(&tab.title) == wanted, &|tab| fold(&tab.title).contains(&wanted), &|tab| {
                fold(&tab.url).contains(&wanted)
            }];
        let fitting = tests.iter().map(|fits| {
            tabs.iter().enumerate().filter(|(_, tab)| fits(tab)).map(|(index, _)| index).collect::<Vec<_>>()
        });
        match fitting.into_iter().find(|fitting| !fitting.is_empty()).as_deref() {
            Some(&[index]) => Ok(self.front(index)?),
            _ => Err(ActError::NoTab {
                title: title.to_owned(),
                open: tabs.iter().map(|tab| tab.title.clone()).collect(),
            }),
        }
    }

    pub(super) fn front(&self, index: usize) -> Result<(), BrowserError> {
        self.update(|state| {
            let page = state.pages.get(index).ok_or(BrowserError::TabClosed)?;
            page.session.post(BringToFrontParams {});
            state.bring_to_front(&page.target.clone());
            Ok(())
        })
    }

    pub(super) async fn close_front(&self) -> Result<(), ActError> {
        let target = self.state().page()?.target.clone();
        if self.state().pages.len() < 2 {
            return Err(ActError::LastTab);
        }
        self.browser().call(CloseTargetParams::new(target.clone())).await?;
        self.until(Instant::now() + self.load_time(), |state| (!state.fronted.contains(&target)).then_some(())).await;
        Ok(())
    }

    pub(super) async fn answer_dialog(&self, accept: bool, text: Option<String>) -> Result<(), ActError> {
        /// A dialog can open a moment after the step that leads to it.
        const FOR_A_DIALOG: Duration = Duration::from_secs(3);
        let dialog =
            self.until(Instant::now() + FOR_A_DIALOG, |state| state.dialog()).await.ok_or(ActError::NoDialog)?;
        self.state().traffic.sent = true;
        let answer = HandleJavaScriptDialogParams { accept, prompt_text: Some(text.unwrap_or(dialog.default_text)) };
        // Cleared first, because the page's next dialog can be announced before this one's reply arrives.
        let session = self.update(|state| {
            let target = state.page()?.target.clone();
            state.pages.iter_mut().filter(|page| page.target == target).for_each(|page| page.dialog = None);
            Ok::<_, BrowserError>(state.page()?.session.clone())
        })?;
        session.call(answer).await?;
        if accept && dialog.kind == DialogKind::Beforeunload {
            self.expect_load()?;
        }
        Ok(())
    }

    /// Waits for a download that no earlier wait has accounted for. One that has begun is given the load time.
    pub(super) async fn await_download(&self, seconds: Option<u64>) -> Result<(), ActError> {
        const LONGEST_SECONDS: u64 = 7 * 24 * 3600;
        let seconds = seconds.unwrap_or(WAIT_SECONDS).min(LONGEST_SECONDS);
        let limit = Duration::from_secs(seconds);
        // An older one will do only if the last step brings none of its own.
        let begun = |state: &mut State| {
            let downloads = &state.downloads;
            (downloads.count() > downloads.awaited.max(downloads.before_last_action)).then_some(())
        };
        self.until(Instant::now() + limit, begun).await;
        let none = {
            let downloads = &self.state().downloads;
            downloads.count() <= downloads.awaited
        };
        if none {
            return Err(ActError::NoDownload(seconds));
        }
        let limit = limit.max(self.load_time());
        let done = self.until(Instant::now() + limit, |state| state.downloads.are_done().then_some(())).await;
        done.ok_or(ActError::NoDownload(limit.as_secs()))
    }
}
