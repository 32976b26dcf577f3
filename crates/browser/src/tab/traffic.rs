//! The requests that have gone out since the current action began.

use std::{collections::HashSet, time::Duration};

use tiller_protocol::{Ref, Request, RequestResult};
use tokio::time::Instant;

use super::{View, explain, paused::Waiting};
use crate::{
    act::Row,
    cdp::events::{Event, RequestSent},
};

const MOST_REQUESTS: usize = 500;
const MOST_ANSWERS_READ: usize = 8;
/// For code that the action loads: the next view of an app often comes as a script.
const FOR_CODE: Duration = Duration::from_secs(5);
/// An icon has no size until its image has come, and so is in no snapshot.
const FOR_IMAGES: Duration = Duration::from_millis(500);

/// Scripts and frames that load later than this after an action or a page load are adverts, not its result.
const YOUTH: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Document,
    Fetch,
    Beacon,
    Code,
}

/// How far a request's answer has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    Awaited { json: bool },
    Unread,
    Read,
}

struct Entry {
    id: String,
    page: String,
    frame: String,
    body: Body,
    kind: Kind,
    since: Instant,
    request: Request,
}

#[derive(Default)]
pub struct Traffic {
    /// When the action began, or its page last got a new document.
    since: Option<Instant>,
    entries: Vec<Entry>,
    /// Images that are on their way, and when the first of them was asked for.
    images: HashSet<String>,
    images_since: Option<Instant>,
    /// Addresses that the page's background work has asked for.
    pub background: HashSet<String>,
    /// Pages that have got a new document. What that asks for is its own business, not the action's.
    replaced: HashSet<String>,
    /// Grows with everything that calls for another round of settling.
    pub stirs: u64,
    /// Beacons of this action and earlier ones that may not have left yet. Closing the browser would lose them.
    pub beacons: HashSet<String>,
    /// Nodes that background work has removed or altered.
    pub drifted: HashSet<Ref>,
    /// The page that was in front.
    pub began_on: Option<String>,
    /// The frame that holds the action's element.
    pub acted_in: Option<String>,
    /// A page's main frame has asked for a document.
    pub loaded_main_frame: bool,
    /// Input has gone to the page.
    pub sent: bool,
    /// Requests that are held, or were refused.
    unsent: HashSet<String>,
    /// The user has been waited for since the page last settled.
    pub resumed: bool,
    /// It was typing that no script heard, and nothing has stirred since.
    pub unheard: bool,
    /// The page as that call left it, until it is taken for the next snapshot.
    pub view: Option<View>,
    /// What else that call typed.
    pub row: Row,
}

impl Traffic {
    pub fn starting(before: &mut Self, acted_in: Option<String>) -> Self {
        Self {
            since: Some(Instant::now()),
            stirs: before.stirs,
            beacons: std::mem::take(&mut before.beacons),
            acted_in,
            ..Self::default()
        }
    }

    pub fn disown(&mut self) {
        self.entries.clear();
        (self.sent, self.view) = (false, None);
    }

    pub fn is_young(&self) -> bool {
        self.since.is_some_and(|since| since.elapsed() < YOUTH)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn stir(&mut self) {
        self.stirs += 1;
        (self.unheard, self.view, self.row) = (false, None, Row::default());
    }

    /// A fresh look shows all of a row's text at once, so with no view at hand the rest of the row is typed again.
    pub fn take_view(&mut self) -> Option<View> {
        if self.view.is_none() {
            self.row = Row::default();
        }
        self.view.take()
    }

    pub fn note_unsent(&mut self, waiting: &Waiting) {
        if self.unsent.len() < MOST_REQUESTS {
            self.unsent.extend(waiting.network_id.clone());
        }
    }

    pub fn note_sent(&mut self, waiting: &Waiting) {
        self.unsent.retain(|id| Some(id) != waiting.network_id.as_ref());
    }

    /// After a wait for the user, every request has its whole time again.
    pub fn restart(&mut self) {
        self.stir();
        (self.since, self.resumed) = (Some(Instant::now()), true);
        self.entries.iter_mut().for_each(|entry| entry.since = Instant::now());
    }

    /// Beacons need no answer, and most are only statistics.
    pub fn has_written(&self) -> bool {
        self.caused().any(|entry| entry.kind != Kind::Beacon && entry.request.writes())
    }

    pub fn apply(&mut self, page: &str, event: &Event) {
        match event {
            Event::RequestSent(sent) => self.add(page, sent),
            Event::Responded(reply) if self.images.contains(&reply.request_id) => {}
            Event::Responded(reply) => {
                self.end(&reply.request_id, RequestResult::Status(reply.response.status));
                let json = reply.response.mime_type.rsplit(['/', '+']).next() == Some("json");
                self.note_body(&reply.request_id, Body::Awaited { json });
            }
            Event::RequestFinished(finished) => {
                self.end(&finished.request_id, RequestResult::Sent);
                self.note_body(&finished.request_id, Body::Unread);
            }
            Event::RequestFailed(failed) => {
                let was_cancelled = failed.canceled == Some(true);
                let result = if was_cancelled {
                    RequestResult::Sent
                } else {
                    RequestResult::Failed(explain(&failed.error_text))
                };
                self.end(&failed.request_id, result);
                self.note_body(&failed.request_id, Body::Read);
            }
            Event::Navigated(navigated) if navigated.frame.id == page => self.abandon(page),
            Event::Navigated(navigated) if self.is_young() || self.acted_in.as_ref() == Some(&navigated.frame.id) => {
                self.stir()
            }
            _ => {}
        }
    }

    fn add(&mut self, page: &str, sent: &RequestSent) {
        if let Some(redirect) = &sent.redirect_response {
            self.end(&sent.request_id, RequestResult::Status(redirect.status));
        }
        if sent.r#type.as_deref() == Some("Ping") && self.beacons.len() < MOST_REQUESTS {
            self.beacons.insert(sent.request_id.clone());
        }
        if sent.r#type.as_deref() == Some("Image") && self.is_young() && self.images.len() < MOST_REQUESTS {
            if self.images.is_empty() {
                self.images_since = Some(Instant::now());
            }
            self.images.insert(sent.request_id.clone());
        }
        let main = sent.frame_id.as_deref() == Some(page);
        let kind = match sent.r#type.as_deref() {
            Some("Document") if main || !self.replaced.contains(page) => Kind::Document,
            Some("Script" | "Stylesheet") if self.is_young() => Kind::Code,
            _ if self.replaced.contains(page) => return,
            Some("Fetch" | "XHR") => Kind::Fetch,
            Some("Ping") => Kind::Beacon,
            _ => return,
        };
        self.loaded_main_frame |= main && kind == Kind::Document;
        if self.entries.len() >= MOST_REQUESTS || !sent.request.url.starts_with("http") {
            return;
        }
        let request = Request {
            method: sent.request.method.clone(),
            url: sent.request.url.clone(),
            document: kind == Kind::Document,
            result: RequestResult::Pending,
        };
        self.entries.push(Entry {
            id: sent.request_id.clone(),
            page: page.to_owned(),
            frame: sent.frame_id.clone().unwrap_or_else(|| page.to_owned()),
            body: Body::Awaited { json: false },
            kind,
            since: Instant::now(),
            request,
        });
    }

    fn end(&mut self, id: &str, result: RequestResult) {
        self.beacons.remove(id);
        self.images.remove(id);
        let open = |entry: &&mut Entry| entry.id == id && entry.request.result == RequestResult::Pending;
        if let Some(entry) = self.entries.iter_mut().find(open) {
            entry.request.result = result;
            if entry.kind == Kind::Code {
                self.stir();
            }
        }
    }

    /// The steps of a redirect share their id, and the last has the answer.
    fn latest(&mut self, id: &str) -> Option<&mut Entry> {
        self.entries.iter_mut().rfind(|entry| entry.id == id)
    }

    fn note_body(&mut self, id: &str, body: Body) {
        self.latest(id).into_iter().for_each(|entry| entry.body = body);
    }

    /// The writes that seem to have succeeded, while the document that sent them is there to give their answers.
    fn accepted(&self) -> impl Iterator<Item = &Entry> {
        let is_accepted = |entry: &&Entry| {
            let succeeded = matches!(entry.request.result, RequestResult::Status(200..=202));
            succeeded && entry.kind == Kind::Fetch && entry.request.writes() && !self.has_replaced(&entry.page)
        };
        self.caused().filter(is_accepted).take(MOST_ANSWERS_READ)
    }

    pub fn awaits_json(&self) -> bool {
        self.accepted().any(|entry| entry.body == Body::Awaited { json: true })
    }

    /// The writes whose answers have come whole, each with its frame. The others are not waited for again.
    pub fn take_unread(&mut self) -> Vec<(String, String)> {
        let all: Vec<_> = self.accepted().map(|entry| (entry.id.clone(), entry.frame.clone(), entry.body)).collect();
        all.iter().for_each(|(id, ..)| self.note_body(id, Body::Read));
        all.into_iter().filter(|(.., body)| *body == Body::Unread).map(|(id, frame, _)| (id, frame)).collect()
    }

    pub fn decline(&mut self, id: &str) {
        self.latest(id).into_iter().for_each(|entry| entry.request.result = RequestResult::Declined);
    }

    /// The page has closed or moved on, and will hear no more of its requests.
    pub fn abandon(&mut self, page: &str) {
        self.stir();
        self.replaced.insert(page.to_owned());
        self.beacons.clear();
        self.images.clear();
        self.since = Some(Instant::now());
        for entry in
            self.entries.iter_mut().filter(|entry| entry.page == page && entry.request.result == RequestResult::Pending)
        {
            entry.request.result = RequestResult::Sent;
        }
    }

    /// A load that is about to be repeated is not the action's outcome.
    pub fn forget_last_load(&mut self) {
        if let Some(last) = self.entries.iter().rposition(|entry| entry.kind == Kind::Document) {
            self.entries.remove(last);
        }
    }

    pub fn has_replaced(&self, page: &str) -> bool {
        self.replaced.contains(page)
    }

    fn caused(&self) -> impl Iterator<Item = &Entry> {
        let polled = |entry: &Entry| entry.kind != Kind::Document && self.background.contains(&entry.request.url);
        // The steps of a redirect share their id, and those that were answered did go out.
        let unsent = |entry: &Entry| {
            self.unsent.contains(&entry.id)
                && !matches!(entry.request.result, RequestResult::Status(_) | RequestResult::Declined)
        };
        self.entries.iter().filter(move |entry| !polled(entry) && !unsent(entry))
    }

    /// Until when the open requests are worth waiting for. The page's script waits for reads, as it knows their cause.
    pub fn open_until(&self, load_time: Duration) -> Option<Instant> {
        let open = self.caused().filter(|entry| entry.request.result == RequestResult::Pending);
        let limits = open.filter_map(|entry| match entry.kind {
            Kind::Fetch if entry.request.writes() => Some(entry.since + load_time),
            Kind::Code => Some(entry.since + FOR_CODE),
            Kind::Fetch | Kind::Document | Kind::Beacon => None,
        });
        let images = self.images_since.filter(|_| !self.images.is_empty()).map(|since| since + FOR_IMAGES);
        limits.chain(images).max().filter(|until| *until > Instant::now())
    }

    pub fn requests(&self) -> Vec<Request> {
        let told = |entry: &Entry| match entry.kind {
            Kind::Code => None,
            Kind::Beacon => Some(Request { result: RequestResult::Sent, ..entry.request.clone() }),
            Kind::Document | Kind::Fetch => Some(entry.request.clone()),
        };
        self.caused().filter_map(told).collect()
    }
}
