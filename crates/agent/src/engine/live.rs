//! The user's side of a live tab: the window's start, and their own input.

use tiller_protocol::{Reply, UserInput};
use tiller_rules::steps;
use url::form_urlencoded;

use super::{Engine, EngineError};
use crate::practice::Practice;

impl Engine {
    /// With no browser the welcome is still given: the tab's `problem` says what is wrong.
    pub(super) async fn welcome(&self) -> Result<Reply, EngineError> {
        let practice = self.live.practice.get_or_try_init(|| Practice::serve(self.store.home()));
        let practice = practice.await.map_err(EngineError::Practice)?;
        self.restore_tabs(practice.url()).await;
        if let Err(error) = self.shared_tab().await {
            tracing::warn!(%error, "the live tab did not open");
        }
        Ok(Reply::Welcome { practice_url: practice.url(), samples: practice.samples(), notice: self.opening_notice() })
    }

    pub(super) async fn input(&self, mut input: UserInput) -> Result<(), EngineError> {
        if let UserInput::Open { address } = &mut input {
            *address = self.address(address)?;
        }
        if let UserInput::Resize { size, scale } = input {
            *self.live.shape.lock() = Some((size, scale));
        }
        if input.takes_over()
            && let Some(run) = self.run_in_tab()
        {
            run.take_over()?;
        }
        if input.takes_over() {
            self.slot.note_touch();
        }
        // Only asking for a page starts a browser: a passing pointer would try again and again.
        let tab = match (self.open_live_tab().await, &input) {
            (Some(tab), _) => tab,
            (None, UserInput::Open { .. }) => self.shared_tab().await?,
            (None, UserInput::Reload) => return self.shared_tab().await.map(drop),
            (None, _) => return Ok(()),
        };
        if let UserInput::Open { address } = &input {
            self.slot.expect(address);
            self.live.publish();
        }
        if input.takes_over() {
            tab.let_pop_up_part(self.run_in_tab().is_none() && !self.recorder.is_recording().await);
        }
        self.pass_input(&tab, input).await
    }

    /// The address that was typed, or else a search for the words.
    pub(super) fn address(&self, typed: &str) -> Result<String, EngineError> {
        if let Some(url) = steps::url(typed) {
            return Ok(url);
        }
        let words: String = form_urlencoded::byte_serialize(typed.trim().as_bytes()).collect();
        let search = self.settings()?.search.url.filter(|_| !words.is_empty());
        search.map(|url| url.replace("%s", &words)).ok_or_else(|| EngineError::NotAnAddress(typed.to_owned()))
    }
}
