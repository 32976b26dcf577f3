//! The browser, started when it is first needed and again if it has died.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tiller_browser::{Browser, BrowserError, Device, Launch, Loan, Tab, TabOptions};
use tiller_protocol::RunRequest;
use tiller_rules::site::Site;

use super::{Engine, EngineError};

/// Each has a lock of its own, so that an endpoint which does not answer keeps no other waiting.
#[derive(Default)]
pub(super) struct Browsers(Mutex<HashMap<Which, Arc<tokio::sync::Mutex<Option<Browser>>>>>);

/// With neither, it is Tiller's own browser with the usual profile.
#[derive(PartialEq, Eq, Hash)]
struct Which {
    connect: Option<String>,
    profile: Option<String>,
}

impl Browsers {
    /// Whether Tiller's own browser for a profile has been asked for, and not closed on purpose since.
    fn keeps(&self, profile: Option<&str>) -> bool {
        self.0.lock().contains_key(&Which { connect: None, profile: profile.map(str::to_owned) })
    }

    pub async fn close(&self) {
        let all = std::mem::take(&mut *self.0.lock());
        let closing = all.into_iter().map(|(which, place)| async move {
            // An endpoint that is still being dialled has nothing of ours.
            let place = if which.connect.is_some() { place.try_lock().ok() } else { Some(place.lock().await) };
            if let Some(browser) = place.and_then(|mut place| place.take()) {
                browser.close().await;
            }
        });
        futures::future::join_all(closing).await;
    }
}

impl Engine {
    pub(crate) async fn browser(&self, connect: Option<&str>) -> Result<Browser, EngineError> {
        self.browser_of(connect, None).await
    }

    /// The latest connection to an endpoint, alive or not.
    pub(crate) fn connection_to(&self, endpoint: &str) -> Option<Browser> {
        let which = Which { connect: Some(endpoint.to_owned()), profile: None };
        let place = Arc::clone(self.browsers.0.lock().get(&which)?);
        place.try_lock().ok()?.clone()
    }

    async fn browser_of(&self, connect: Option<&str>, profile: Option<&str>) -> Result<Browser, EngineError> {
        if connect.is_some() && profile.is_some() {
            return Err(BrowserError::Incompatible { option: "--profile", place: "with --connect" }.into());
        }
        if connect.is_none() && profile.is_none() {
            self.check_not_away()?;
        }
        let which = Which { connect: connect.map(str::to_owned), profile: profile.map(str::to_owned) };
        let place = Arc::clone(self.browsers.0.lock().entry(which).or_default());
        let mut place = place.lock().await;
        if let Some(browser) = place.as_ref().filter(|browser| browser.is_alive()) {
            return Ok(browser.clone());
        }
        let launch = Launch {
            home: self.store.home().to_owned(),
            host_program: std::env::current_exe().map_err(EngineError::OwnProgram)?,
            network: self.settings()?.network,
            profile: profile.map(str::to_owned),
        };
        let browser = match connect {
            Some(url) => Browser::connect(url, &launch).await?,
            None => Browser::start(&launch).await?,
        };
        Ok(place.insert(browser).clone())
    }

    /// Tiller's own browser may have died a moment ago, unnoticed. Nothing was done in it, so it is started again.
    pub(super) async fn open_tab(
        &self,
        connect: Option<&str>,
        profile: Option<&str>,
        options: &TabOptions,
    ) -> Result<(Browser, Tab), EngineError> {
        let browser = self.browser_of(connect, profile).await?;
        let opened = browser.open_tab_with(options).await;
        if opened.is_err() && connect.is_none() && !browser.is_alive() && self.browsers.keeps(profile) {
            let browser = self.browser_of(connect, profile).await?;
            return Ok(browser.open_tab_with(options).await.map(|tab| (browser, tab))?);
        }
        Ok((browser, opened?))
    }

    /// The tab that a run works in.
    pub(crate) async fn tab_for(&self, request: &RunRequest) -> Result<Tab, EngineError> {
        if !request.live {
            return self.own_tab(request).await;
        }
        tab_options(request)?;
        let tab = self.shared_tab().await?;
        tab.revive().await?;
        tab.download_to(request.download_dir.as_deref())?;
        Ok(tab)
    }

    /// A new tab as the request wants it, which the caller closes.
    pub(crate) async fn own_tab(&self, request: &RunRequest) -> Result<Tab, EngineError> {
        let mut options = tab_options(request)?;
        let lent = sites(request.send_sign_ins.as_deref().unwrap_or_default())?;
        if options.apart && request.connect.is_some() && !lent.is_empty() {
            options.loan = Some(Loan { from: self.browser(None).await?, sites: lent });
        }
        let (_, tab) = self.open_tab(request.connect.as_deref(), request.profile.as_deref(), &options).await?;
        if let Err(error) = tab.download_to(request.download_dir.as_deref()) {
            tab.close().await;
            return Err(error.into());
        }
        Ok(tab)
    }
}

/// Refuses what cannot be given, before any browser is started for it.
fn tab_options(request: &RunRequest) -> Result<TabOptions, BrowserError> {
    let (fenced, apart) = (!request.allow_sites.is_empty(), request.apart == Some(true));
    let special = [
        (fenced, "A site list"),
        (request.profile.is_some(), "A profile"),
        (request.device.is_some(), "A device"),
        (apart, "A browser context of its own"),
    ];
    if let Some((_, option)) = special.into_iter().find(|(given, _)| *given && request.live) {
        return Err(BrowserError::Incompatible { option, place: "in the window's own tab" });
    }
    if fenced && request.connect.is_some() {
        return Err(BrowserError::Unenforceable("it needs Tiller's own browser, so leave out --connect".to_owned()));
    }
    Ok(TabOptions {
        sites: sites(&request.allow_sites)?,
        device: request.device.as_deref().map(Device::named).transpose()?,
        apart,
        ..TabOptions::default()
    })
}

pub fn sites(texts: &[String]) -> Result<Vec<Site>, BrowserError> {
    texts.iter().map(|text| Site::parse(text).ok_or_else(|| BrowserError::BadSite(text.clone()))).collect()
}
