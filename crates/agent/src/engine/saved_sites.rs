//! Saved sites by their names.

use tiller_protocol::{RunRequest, Settings, SiteSettings};
use tiller_rules::{
    site::{self, Site},
    steps::{self, Placed},
};

use super::{Engine, EngineError, browsing::BrowsingError};

impl Engine {
    /// Where the saved site of this name starts. Letter case and spacing do not matter.
    pub fn saved_site_url(&self, name: &str) -> Result<String, EngineError> {
        let url = site::named(&self.settings()?.sites, name).map(site::address);
        Ok(url.ok_or_else(|| BrowsingError::NoSuchSite(name.to_owned()))?)
    }
}

/// The goal of a workflow or of a prediction is only a title, and names no site.
pub fn read_goal<'a>(request: &RunRequest, settings: &'a Settings) -> Placed<'a> {
    let is_title = request.workflow.is_some() || request.predict.is_some();
    steps::place(&request.goal, if is_title { &[] } else { &settings.sites }, request.url.as_deref())
}

pub(super) fn check_names(sites: &[SiteSettings]) -> Result<(), BrowsingError> {
    for (at, saved) in sites.iter().enumerate() {
        if let Some(name) = &saved.name {
            if !name.contains(char::is_alphanumeric) {
                return Err(BrowsingError::BadName(saved.host.clone()));
            }
            if site::named(&sites[..at], name).is_some() {
                return Err(BrowsingError::SameName(name.clone()));
            }
        }
        // A run that starts elsewhere would be outside the site's rules.
        let is_here = |url: &str| url.starts_with("http") && Site::parse(&saved.host).is_some_and(|it| it.covers(url));
        if let Some(url) = saved.url.clone().filter(|_| !is_here(&site::address(saved))) {
            return Err(BrowsingError::BadAddress { host: saved.host.clone(), url });
        }
    }
    Ok(())
}
