//! The browser, started when it is first needed and again if it has died.

use std::collections::HashMap;

use tiller_browser::{Browser, BrowserError, Device, Launch, Tab, TabOptions};
use tiller_protocol::{Action, Reply, RunRequest, Size};
use tiller_rules::{
    gate::{self, Judgement, Policy},
    site::Site,
    steps, view,
};
use tokio::sync::Mutex;

use super::{Engine, EngineError};
use crate::run::loaded;

#[derive(Default)]
pub(super) struct Browsers(Mutex<HashMap<Which, Browser>>);

/// With neither, it is Tiller's own browser with the usual profile.
#[derive(PartialEq, Eq, Hash)]
struct Which {
    connect: Option<String>,
    profile: Option<String>,
}

impl Browsers {
    pub async fn close(&self) {
        for (_, browser) in self.0.lock().await.drain() {
            browser.close().await;
        }
    }
}

impl Engine {
    pub(super) async fn browser(&self, connect: Option<&str>) -> Result<Browser, EngineError> {
        self.browser_of(connect, None).await
    }

    async fn browser_of(&self, connect: Option<&str>, profile: Option<&str>) -> Result<Browser, EngineError> {
        if connect.is_some() && profile.is_some() {
            return Err(BrowserError::Incompatible { option: "--profile", place: "with --connect" }.into());
        }
        if connect.is_none() && profile.is_none() {
            self.check_not_away()?;
        }
        let mut browsers = self.browsers.0.lock().await;
        let which = Which { connect: connect.map(str::to_owned), profile: profile.map(str::to_owned) };
        if let Some(browser) = browsers.get(&which).filter(|browser| browser.is_alive()) {
            return Ok(browser.clone());
        }
        let launch = Launch {
            home: self.store.home().to_owned(),
            host_program: std::env::current_exe().map_err(EngineError::OwnProgram)?,
            network: self.settings()?.network,
            profile: which.profile.clone(),
        };
        let browser = match connect {
            Some(url) => Browser::connect(url, &launch).await?,
            None => Browser::start(&launch).await?,
        };
        browsers.insert(which, browser.clone());
        Ok(browser)
    }

    /// The tab that a run works in.
    pub(crate) async fn tab_for(&self, request: &RunRequest) -> Result<Tab, EngineError> {
        let options = tab_options(request)?;
        let tab = if request.live {
            let tab = self.shared_tab().await?;
            tab.revive().await?;
            tab
        } else {
            let browser = self.browser_of(request.connect.as_deref(), request.profile.as_deref()).await?;
            browser.open_tab_with(&options).await?
        };
        if let Err(error) = tab.download_to(request.download_dir.as_deref()) {
            if !request.live {
                tab.close().await;
            }
            return Err(error.into());
        }
        Ok(tab)
    }

    /// A new tab, which the caller closes.
    pub(crate) async fn open_tab(&self, connect: Option<&str>) -> Result<Tab, EngineError> {
        Ok(self.browser(connect).await?.open_tab(Size::default()).await?)
    }

    pub(super) async fn observe(
        &self,
        url: &str,
        connect: Option<&str>,
        profile: Option<&str>,
    ) -> Result<Reply, EngineError> {
        let url = steps::url(url).ok_or_else(|| EngineError::NotAnAddress(url.to_owned()))?;
        // With no run there is nobody to ask, so a risky address is refused.
        let permit = match gate::judge(Action::Navigate { url }, &Default::default(), &Policy::default()) {
            Judgement::Allow(permit) => permit,
            Judgement::Ask(pending) => return Err(EngineError::RiskyAddress(pending.why.clone())),
            Judgement::Refuse(refusal) => return Err(refusal.into()),
        };
        let tab = self.browser_of(connect, profile).await?.open_tab(Size::default()).await?;
        let page = async {
            tab.perform(permit).await?;
            Ok::<_, EngineError>(loaded(&tab).await?)
        }
        .await;
        tab.close().await;
        Ok(Reply::Text { text: view::observation(&self.veil(page?).await?) })
    }
}

/// Refuses what cannot be given, before any browser is started for it.
fn tab_options(request: &RunRequest) -> Result<TabOptions, BrowserError> {
    let fenced = !request.allow_sites.is_empty();
    let apart =
        [(fenced, "A site list"), (request.profile.is_some(), "A profile"), (request.device.is_some(), "A device")];
    if let Some((_, option)) = apart.into_iter().find(|(given, _)| *given && request.live) {
        return Err(BrowserError::Incompatible { option, place: "in the window's own tab" });
    }
    if fenced && request.connect.is_some() {
        return Err(BrowserError::Unenforceable("it needs Tiller's own browser, so leave out --connect".to_owned()));
    }
    let site = |text: &String| Site::parse(text).ok_or_else(|| BrowserError::BadSite(text.clone()));
    Ok(TabOptions {
        sites: request.allow_sites.iter().map(site).collect::<Result<_, _>>()?,
        device: request.device.as_deref().map(Device::named).transpose()?,
        ..TabOptions::default()
    })
}
