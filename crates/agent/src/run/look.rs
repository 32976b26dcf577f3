//! Observing, and the steps that only look: wait, expect, read and find.

use std::{sync::Arc, time::Duration};

use serde_json::Value;
use tiller_browser::{BrowserError, Tab};
use tiller_protocol::{Action, Settings, Snapshot, WAIT_SECONDS};
use tiller_rules::{reply::Move, state, text, view};
use tokio::time::Instant;

use super::{
    Fault, Run,
    search::Sweep,
    step::{Reading, Report},
};
use crate::ladder::{self, Found};

/// Some pages call themselves busy for ever.
const LOADING_LIMIT: Duration = Duration::from_secs(3);
/// A page can change in ways that give no sign, so a wait looks at least this often.
const GLANCE: Duration = Duration::from_secs(1);

/// The page, once it has stopped loading or has had a moment to.
pub async fn loaded(tab: &Tab) -> Result<Snapshot, BrowserError> {
    let deadline = Deadline::after(LOADING_LIMIT);
    loop {
        let page = tab.observe().await?;
        if !page.loading || page.dialog.is_some() || !deadline.await_change(tab).await {
            return Ok(page);
        }
    }
}

/// As much of the page as it takes to show it.
pub async fn glimpse(tab: &Tab, settings: &Settings) -> Result<Snapshot, BrowserError> {
    // A glance could pass over the label that has a value masked.
    if settings.sites.iter().any(|site| !site.masked_fields.is_empty()) {
        return tab.observe().await;
    }
    tab.glance().await
}

/// Whether each step gets a new document. Then none has a target to find, or two snapshots of one page to compare.
pub(super) fn only_opens(script: &[Move]) -> bool {
    script.iter().all(|next| matches!(next, Move::Act(Action::Navigate { url }) if !url.contains('#')))
}

pub struct Deadline {
    started: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { started: Instant::now(), limit }
    }

    pub fn left(&self) -> Duration {
        self.limit.saturating_sub(self.started.elapsed())
    }

    /// Whether it was set for no longer than this.
    pub fn is_within(&self, time: Duration) -> bool {
        self.limit <= time
    }

    /// Waits until the page may have changed. `false` if the time was already up.
    pub async fn await_change(&self, tab: &Tab) -> bool {
        let left = self.left();
        if !left.is_zero() {
            tab.changed(left.min(GLANCE)).await;
        }
        !left.is_zero()
    }
}

impl Run {
    pub async fn observe(&mut self) -> Result<(), Fault> {
        let page = if self.only_opens && !self.replay.is_following() {
            Box::pin(glimpse(&self.tab, &self.settings)).await?
        } else {
            Box::pin(self.tab.observe()).await?
        };
        Box::pin(self.take_in(page)).await
    }

    /// Observes once the page has stopped loading, or has had a moment to.
    pub async fn observe_loaded(&mut self) -> Result<(), Fault> {
        let page = Box::pin(loaded(&self.tab)).await?;
        Box::pin(self.take_in(page)).await
    }

    async fn take_in(&mut self, page: Snapshot) -> Result<(), Fault> {
        self.page = Arc::new(self.veil(page).await?);
        self.outdated = false;
        self.note_page();
        Ok(())
    }

    /// Observes, unless the latest snapshot still holds.
    pub async fn refresh(&mut self) -> Result<(), Fault> {
        if self.outdated { self.observe().await } else { Ok(()) }
    }

    /// A browser dialog freezes the page, so waiting or searching behind it is in vain.
    pub fn unfrozen(&self) -> Result<(), Fault> {
        self.page.dialog.as_ref().map_or(Ok(()), |dialog| Err(Fault::DialogOpen(dialog.message.clone())))
    }

    pub(super) async fn look(&mut self, action: &Action) -> Result<Report, Fault> {
        self.refresh().await?;
        match action {
            Action::WaitFor { text, seconds } => self.wait_for(text, seconds.unwrap_or(WAIT_SECONDS)).await,
            Action::Expect { text } => self.wait_for(text, WAIT_SECONDS).await,
            Action::WaitGone { text, seconds } => self.wait_until_gone(text, seconds.unwrap_or(WAIT_SECONDS)).await,
            Action::Find { text } => self.find(text).await,
            read => self.read(read).await,
        }
    }

    /// Whether the page shows the text, or did for a moment after the last action.
    pub fn has_shown(&self, wanted: &str) -> bool {
        let wanted = self.veil_text(wanted);
        text::affirms(&self.page, &wanted) || self.toasts.iter().any(|toast| text::message_affirms(toast, &wanted))
    }

    async fn wait_for(&mut self, wanted: &str, seconds: u64) -> Result<Report, Fault> {
        let says = |said: &String| text::message_affirms(said, wanted);
        let showing = |page: &Snapshot| text::affirms(page, wanted);
        if !showing(&self.page) && self.toasts.iter().any(says) {
            return Ok(Report::verified(format!("The page showed \"{wanted}\" for a moment.")));
        }
        if self.watch(seconds, showing).await? {
            return Ok(Report::verified(format!("The page shows \"{wanted}\".")));
        }
        let errors = state::errors(&self.page).first().map(|error| format!("; it shows the error \"{error}\""));
        Err(Fault::TextMissing { text: wanted.to_owned(), seconds, errors: errors.unwrap_or_default() })
    }

    async fn wait_until_gone(&mut self, unwanted: &str, seconds: u64) -> Result<Report, Fault> {
        if self.watch(seconds, |page| !text::shows(page, unwanted)).await? {
            return Ok(Report::verified(format!("The page does not show \"{unwanted}\".")));
        }
        Err(Fault::TextStays { text: unwanted.to_owned(), seconds })
    }

    /// Whether the page comes to be so in time.
    pub async fn watch(&mut self, seconds: u64, is_so: impl Fn(&Snapshot) -> bool) -> Result<bool, Fault> {
        let deadline = Deadline::after(Duration::from_secs(seconds));
        while !is_so(&self.page) {
            self.unfrozen()?;
            if !deadline.await_change(&self.tab).await {
                return Ok(false);
            }
            self.mind_held_requests().await?;
            self.observe().await?;
        }
        Ok(true)
    }

    async fn find(&mut self, wanted: &str) -> Result<Report, Fault> {
        self.unfrozen()?;
        let mut sweep = Sweep::new(self);
        let node = loop {
            if let Some(node) = text::locate(&self.page, wanted) {
                break node.clone();
            }
            if !sweep.advance(self).await? {
                sweep.restore(self).await?;
                return Err(Fault::NotFound(wanted.to_owned()));
            }
        };
        if node.out_of_sight {
            self.act_aside(Action::ScrollTo { target: node.into() }).await?;
        }
        Ok(Report::verified(format!("\"{wanted}\" is in view.")))
    }

    /// Each read adds to the run's answer.
    async fn read(&mut self, read: &Action) -> Result<Report, Fault> {
        if read.target().is_none() && self.page.loading {
            self.observe_loaded().await?;
        }
        let mut source = None;
        let text = match (read.target(), &self.page.dialog) {
            (None, Some(dialog)) => dialog.message.clone(),
            (None, None) => view::page_text(&self.page),
            (Some(_), _) => {
                let Found::Element(element, method) = ladder::which_element(self, read, 0).await? else {
                    return Err(Fault::Unanswered("Which element should be read?".into()));
                };
                self.announce(&Action::Read { target: Some((*element).clone()) }, Some(method))?;
                view::text_of(&self.page, source.insert(element.node))
            }
        };
        let text = text.trim();
        let summary = match text.chars().count() {
            length @ 121.. => format!("Read {length} characters."),
            _ => format!("It reads \"{text}\"."),
        };
        let so_far = self.answer.as_ref().and_then(Value::as_str).map(|so_far| format!("{so_far}\n"));
        self.answer = Some((so_far.unwrap_or_default() + text).into());
        Ok(Report { read: Some(Reading { node: source, text: text.to_owned() }), ..Report::verified(summary) })
    }
}
