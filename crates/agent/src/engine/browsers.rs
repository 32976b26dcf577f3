//! The browser, started when it is first needed and again if it has died.

use std::collections::HashMap;

use tiller_browser::{Browser, Launch, Tab};
use tiller_protocol::{Action, Reply, RunRequest, Size};
use tiller_rules::{
    gate::{self, Judgement, Policy},
    steps, view,
};
use tokio::sync::Mutex;

use super::{Engine, EngineError};
use crate::run::loaded;

/// By CDP endpoint. `None` is Tiller's own browser.
#[derive(Default)]
pub(super) struct Browsers(Mutex<HashMap<Option<String>, Browser>>);

impl Browsers {
    pub async fn close(&self) {
        for (_, browser) in self.0.lock().await.drain() {
            browser.close().await;
        }
    }
}

impl Engine {
    pub(super) async fn browser(&self, connect: Option<&str>) -> Result<Browser, EngineError> {
        let mut browsers = self.browsers.0.lock().await;
        let endpoint = connect.map(str::to_owned);
        if let Some(browser) = browsers.get(&endpoint).filter(|browser| browser.is_alive()) {
            return Ok(browser.clone());
        }
        let launch = Launch {
            home: self.store.home().to_owned(),
            host_program: std::env::current_exe().map_err(EngineError::OwnProgram)?,
            network: self.settings()?.network,
        };
        let browser = match connect {
            Some(url) => Browser::connect(url, &launch).await?,
            None => Browser::start(&launch).await?,
        };
        browsers.insert(endpoint, browser.clone());
        Ok(browser)
    }

    /// The tab that a run works in.
    pub(crate) async fn tab_for(&self, request: &RunRequest) -> Result<Tab, EngineError> {
        if request.live { self.shared_tab().await } else { self.open_tab(request.connect.as_deref()).await }
    }

    /// A new tab, which the caller closes.
    pub(crate) async fn open_tab(&self, connect: Option<&str>) -> Result<Tab, EngineError> {
        Ok(self.browser(connect).await?.open_tab(Size::default()).await?)
    }

    pub(super) async fn observe(
        &self,
        url: &str,
        connect: Option<&str>,
        _profile: Option<&str>,
    ) -> Result<Reply, EngineError> {
        let url = steps::url(url).ok_or_else(|| EngineError::NotAnAddress(url.to_owned()))?;
        // With no run there is nobody to ask, so a risky address is refused.
        let permit = match gate::judge(Action::Navigate { url }, &Default::default(), &Policy::default()) {
            Judgement::Allow(permit) => permit,
            Judgement::Ask(pending) => return Err(EngineError::RiskyAddress(pending.why)),
            Judgement::Refuse(refusal) => return Err(refusal.into()),
        };
        let tab = self.open_tab(connect).await?;
        let page = async {
            tab.perform(permit).await?;
            Ok::<_, EngineError>(loaded(&tab).await?)
        }
        .await;
        tab.close().await;
        Ok(Reply::Text { text: view::observation(&self.veil(page?).await?) })
    }
}
