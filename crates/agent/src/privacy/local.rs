//! Sites that only a model on this computer may see.

use tiller_models::Client;
use tiller_protocol::{RunId, Settings, Snapshot};
use tiller_rules::{privacy, site};
use url::Url;

use super::PrivacyError;
use crate::run::{Earlier, Fault, Run};

fn local_only(settings: &Settings, url: &str) -> Option<String> {
    let url = if url.contains("://") { url.to_owned() } else { format!("https://{url}") };
    let saved = site::saved(&settings.sites, &url);
    saved.into_iter().find(|saved| saved.local_model_only).map(|saved| saved.host.clone())
}

/// Of the page, its frames and its tabs, whose titles it lists.
fn addresses(page: &Snapshot) -> impl Iterator<Item = &str> {
    privacy::addresses(page).chain(page.tabs.iter().map(|tab| tab.url.as_str()))
}

/// A session's caller may be any model, anywhere.
pub fn check_address_for_caller(settings: &Settings, url: &str) -> Result<(), PrivacyError> {
    local_only(settings, url).map_or(Ok(()), |site| Err(PrivacyError::Withheld(site)))
}

pub fn check_page_for_caller(settings: &Settings, page: &Snapshot) -> Result<(), PrivacyError> {
    // A `blob:` page is its maker's, which only its origin tells.
    let mut origins = addresses(page).filter_map(|url| Url::parse(url).ok()).map(|url| url.origin());
    origins.try_for_each(|origin| check_address_for_caller(settings, &origin.ascii_serialization()))
}

impl Run {
    /// Once a run has seen such a site, its trace carries the site's text to the end.
    pub fn admit_model(&self, client: &Client) -> Result<(), PrivacyError> {
        match &self.privacy.local_only {
            Some(site) if !client.is_local() => {
                Err(PrivacyError::RemoteModel { site: site.clone(), model: client.choice().to_string() })
            }
            _ => Ok(()),
        }
    }

    /// Whether this run's models may be told of a past run.
    pub fn may_recall(&self, past: &RunId) -> Result<bool, Fault> {
        Ok(self.store.visits(past)?.iter().all(|url| self.may_recall_site(url)))
    }

    /// Whether this run's models may be told what was learned at an address.
    pub fn may_recall_site(&self, url: &str) -> bool {
        let models = [&self.models.planner, &self.models.identifier, &self.models.strategist];
        let stays_here = self.session.is_none() && models.into_iter().flatten().all(|client| client.is_local());
        stays_here || local_only(&self.settings, url).is_none()
    }

    pub(super) fn note_visits(&mut self, page: &Snapshot) -> Result<(), Fault> {
        for url in addresses(page).filter_map(|url| Url::parse(url).ok()) {
            self.note_visit(url.origin().ascii_serialization())?;
        }
        if self.session.is_some() {
            check_page_for_caller(&self.settings, page)?;
        }
        Ok(())
    }

    fn note_visit(&mut self, origin: String) -> Result<(), Fault> {
        if origin.starts_with("http") && !self.privacy.origins.contains(&origin) {
            self.store.note_visit(self.journal.run(), &origin)?;
            self.privacy.local_only = self.privacy.local_only.take().or_else(|| local_only(&self.settings, &origin));
            self.privacy.origins.insert(origin);
        }
        Ok(())
    }

    /// The planner is told the conversation so far, so its sites count as seen.
    pub(super) fn inherit_visits(&mut self, earlier: &[Earlier]) -> Result<(), Fault> {
        if !self.settings.sites.iter().any(|it| it.local_model_only) {
            return Ok(());
        }
        for url in earlier.iter().flat_map(|run| &run.visits).filter_map(|url| Url::parse(url).ok()) {
            self.note_visit(url.origin().ascii_serialization())?;
        }
        Ok(())
    }
}
