//! Requests that the browser has paused on their way out, and which tab each belongs to.

use base64::{Engine, prelude::BASE64_STANDARD};
use chromiumoxide::cdp::browser_protocol::{
    fetch::{self, ContinueRequestParams, FailRequestParams, FulfillRequestParams, HeaderEntry, RequestPattern},
    network::{ErrorReason, ResourceType},
    target::GetTargetInfoParams,
};
use futures::future::OptionFuture;
use serde_json::Value;
use tiller_rules::gate::requests::{self, Outgoing};
use url::Url;

use super::{Tab, pdf};
use crate::cdp::{Session, events::Paused};

/// Pauses every kind of request that can write. Images, styles and scripts go untouched.
pub fn pause_requests() -> fetch::EnableParams {
    use ResourceType::{CspViolationReport, Document, Fetch, Other, Ping, Xhr};
    let pattern = |kind| RequestPattern { url_pattern: None, resource_type: Some(kind), request_stage: None };
    let patterns = [Document, Xhr, Fetch, Ping, CspViolationReport, Other].map(pattern);
    fetch::EnableParams { patterns: Some(patterns.into()), handle_auth_requests: None }
}

/// One paused request. Dropping it refuses it.
pub struct Waiting {
    pub id: String,
    /// Its name in the network's events.
    pub network_id: Option<String>,
    pub frame: String,
    pub document: bool,
    pub writes: bool,
    /// `None` once it has been answered.
    browser: Option<Session>,
}

impl Waiting {
    pub fn resume(mut self) {
        if let Some(browser) = self.browser.take() {
            browser.post(ContinueRequestParams::new(self.id.clone()));
        }
    }

    pub fn answer_with_blank_page(mut self) {
        if let Some(browser) = self.browser.take() {
            browser.post(FulfillRequestParams {
                response_headers: Some(vec![HeaderEntry::new("content-type", "text/html")]),
                body: Some(String::new().into()),
                ..FulfillRequestParams::new(self.id.clone(), 200)
            });
        }
    }
}

impl Paused {
    fn is_answered(&self) -> bool {
        self.response_headers.is_some() || self.response_error_reason.is_some()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        // An aborted navigation leaves the page as it was, with no error page.
        let reason = if self.document { ErrorReason::Aborted } else { ErrorReason::BlockedByClient };
        if let Some(browser) = self.browser.take() {
            browser.post(FailRequestParams::new(self.id.clone(), reason));
        }
    }
}

fn outgoing(paused: &Paused) -> Outgoing {
    let request = &paused.request;
    let pieces = request.post_data_entries.iter().filter_map(|entry| BASE64_STANDARD.decode(&entry.bytes).ok());
    Outgoing {
        method: request.method.clone(),
        url: request.url.clone(),
        headers: request.headers.clone().into_iter().collect(),
        body: String::from_utf8_lossy(&pieces.collect::<Vec<_>>().concat()).into_owned(),
    }
}

/// Gives the request to the tab that sent it. One that is somebody else's goes on.
pub fn route(mut tabs: Vec<Tab>, browser: &Session, paused: &Paused) {
    let request = outgoing(paused);
    let waiting = Waiting {
        id: paused.request_id.clone(),
        network_id: paused.network_id.clone(),
        frame: paused.frame_id.clone(),
        document: paused.resource_type == "Document",
        writes: request.writes(),
        browser: Some(browser.clone()),
    };
    let owner = tabs.iter().find(|tab| {
        let state = tab.state();
        state.frames.contains_key(&waiting.frame) || state.guard.remembers(&waiting.frame)
    });
    if let Some(tab) = owner {
        return tab.screen(waiting, request);
    }
    tabs.retain(|tab| tab.state().guard.raised);
    // No worker loads a document. What else it sends is for the judge, who knows more than the request's own words.
    if tabs.is_empty() || (waiting.document && requests::judge(&request).is_none()) {
        return waiting.resume();
    }
    // Where a worker sent it, the frame's id is the worker's.
    let sender = browser.call_as::<Value, _>(GetTargetInfoParams { target_id: Some(waiting.frame.clone().into()) });
    tokio::spawn(async move {
        // Another program's frame is no target, and gets a refusal.
        let sender = sender.await.unwrap_or_default();
        // One run's approval must not cover what a shared worker sends for another's.
        let served = tabs.iter().filter(|tab| tab.is_served_by(&sender["targetInfo"]));
        match served.min_by_key(|tab| tab.state().guard.covers(&waiting)) {
            Some(tab) => tab.screen(waiting, request),
            None => waiting.resume(),
        }
    });
}

/// Lets go what a page's own session has paused, once a PDF has been kept and a picture taken, if either is due.
pub fn resume_in_page(tab: &Tab, session: &Session, paused: &Paused, is_shot: bool) {
    let resume = ContinueRequestParams::new(paused.request_id.clone());
    let (keeping, after_picture) = (pdf::keeping(tab, session, paused), is_shot && paused.is_answered());
    if keeping.is_none() && !after_picture {
        return session.post(resume);
    }
    let (tab, session) = (tab.clone(), session.clone());
    tokio::spawn(async move {
        OptionFuture::from(keeping).await;
        OptionFuture::from(after_picture.then(|| tab.await_screenshots())).await;
        session.post(resume);
    });
}

impl Tab {
    fn is_served_by(&self, worker: &Value) -> bool {
        let origin = |url: &str| Url::parse(url).ok().map(|url| url.origin());
        let state = self.state();
        let counts = match worker["type"].as_str() {
            // A page's own workers are known by their ids. These may be another tab's, so a run that is over has no say.
            Some("worker" | "service_worker" | "shared_worker") => state.guard.attended,
            _ => false,
        };
        let Some(own) = worker["url"].as_str().and_then(origin).filter(|_| counts) else { return false };
        // One that was made from a `data:` address has no origin to tell its tab by.
        let may_be_ours = !own.is_tuple() && state.guard.attended;
        worker["browserContextId"].as_str() == state.context.as_deref()
            && (may_be_ours || state.frames.values().any(|frame| origin(&frame.url).as_ref() == Some(&own)))
    }
}
