//! Whose message is whose. Every client has sessions of its own, and CDP numbers commands by session, so messages
//! pass unchanged.
//!
//! Chromium has each new page and each request wait for every client. One that is suspended must not hold up the others,
//! so what is known to be another's is let go in its name, as it would do itself.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
};

use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use tokio::sync::mpsc::UnboundedSender;

use super::{HOLD, IS_SHARED, Welcome, belongings::Belongings};
use crate::cdp::events::Event;

pub type ClientId = u64;

/// The host's own commands are numbered from here. A stray error comes with no session, and must not be taken for a reply to one.
const OWN_IDS: u64 = 1 << 30;
/// Those that it sends in a client's session are numbered from here, and end where the others begin.
const IN_SESSIONS: u64 = OWN_IDS / 2;

struct Client {
    outgoing: UnboundedSender<String>,
    has: Belongings,
}

pub struct Routes {
    browser: UnboundedSender<String>,
    clients: HashMap<ClientId, Client>,
    /// Replies that will name a new tab, by session and id. The client may be gone by then.
    opening: HashSet<(String, u64)>,
    sent_for_clients: Cell<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope<'a> {
    id: Option<u64>,
    pub method: Option<&'a str>,
    session_id: Option<&'a str>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
}

impl Envelope<'_> {
    fn result_text(&self, key: &str) -> Option<String> {
        text_in(self.result?, key)
    }

    fn request(&self) -> Option<String> {
        text_in(self.params?, "requestId")
    }
}

fn text_in(object: &RawValue, key: &str) -> Option<String> {
    serde_json::from_str::<Value>(object.get()).ok()?.get(key)?.as_str().map(str::to_owned)
}

impl Routes {
    pub fn new(browser: UnboundedSender<String>) -> Self {
        Self { browser, clients: HashMap::new(), opening: HashSet::new(), sent_for_clients: Cell::new(0) }
    }

    pub fn command(&self, method: &str, params: Value) {
        self.command_for(0, method, params);
    }

    fn command_for(&self, client: ClientId, method: &str, params: Value) {
        // If Chromium has gone, its closed pipe is about to say so.
        self.browser.send(json!({ "id": OWN_IDS + client, "method": method, "params": params }).to_string()).ok();
    }

    pub fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    pub fn add(&mut self, id: ClientId, outgoing: UnboundedSender<String>) {
        self.clients.insert(id, Client { outgoing, has: Belongings::default() });
        self.command_for(id, "Target.attachToBrowserTarget", json!({}));
    }

    /// Its reply goes to the session's client, which has no call of that number.
    fn command_in(&self, session: &str, method: &str, params: Value) {
        let id = IN_SESSIONS + self.sent_for_clients.replace(self.sent_for_clients.get() + 1) % IN_SESSIONS;
        self.browser
            .send(json!({ "id": id, "sessionId": session, "method": method, "params": params }).to_string())
            .ok();
    }

    /// Refuses what the client held, ends its downloads and closes its tabs. Dropping what is returned hangs up on it.
    pub fn remove(&mut self, id: ClientId) -> Option<UnboundedSender<String>> {
        let Client { outgoing, has } = self.clients.remove(&id)?;
        let Some(session) = has.sessions.first() else { return Some(outgoing) };
        for request in &has.held {
            self.command_in(session, "Fetch.failRequest", json!({ "requestId": request, "errorReason": "Aborted" }));
        }
        for download in &has.downloads {
            self.command("Browser.cancelDownload", json!({ "guid": download }));
        }
        for tab in &has.tabs {
            self.command("Target.closeTarget", json!({ "targetId": tab }));
        }
        self.command("Target.detachFromTarget", json!({ "sessionId": session }));
        Some(outgoing)
    }

    /// Tells those who are still waiting for a session that they will get none.
    pub fn turn_away(&self, why: &str) {
        for client in self.clients.values().filter(|client| client.has.sessions.is_empty()) {
            client.outgoing.send(json!(Welcome::Err(why.to_owned())).to_string()).ok();
        }
    }

    pub fn pass_to_browser(&mut self, id: ClientId, message: &Envelope<'_>, text: &str) {
        let shared = self.clients.len() > 1;
        let Some(client) = self.clients.get_mut(&id) else { return };
        let Some(session) = message.session_id.filter(|session| client.has.has_session(session)) else {
            let refusal = json!({ "id": message.id, "error": { "message": "the session has ended" } });
            client.outgoing.send(refusal.to_string()).ok();
            return;
        };
        match (message.method, message.id) {
            (Some("Target.createTarget"), Some(call)) => drop(self.opening.insert((session.to_owned(), call))),
            // A tab that opens in the background names no opener, so it is whoever sets it up.
            (Some("Page.enable"), _) => {
                client.has.claim(session).into_iter().for_each(|page| self.let_page_go(&page));
            }
            (Some(IS_SHARED), call) => {
                client.outgoing.send(json!({ "id": call, "result": shared }).to_string()).ok();
                return;
            }
            (Some(HOLD), call) => {
                client.has.held.extend(message.request());
                client.outgoing.send(json!({ "id": call, "result": {} }).to_string()).ok();
                return;
            }
            (Some("Fetch.continueRequest" | "Fetch.failRequest"), _) if !client.has.held.is_empty() => {
                client.has.held.remove(&message.request().unwrap_or_default());
            }
            _ => {}
        }
        self.browser.send(text.to_owned()).ok();
    }

    pub fn pass_to_client(&mut self, text: String) {
        let Ok(message) = serde_json::from_str::<Envelope<'_>>(&text) else { return };
        let Some(session) = message.session_id else { return self.welcome(&message) };
        let opened = message.id.filter(|call| self.opening.remove(&(session.to_owned(), *call)));
        let opened = opened.and_then(|_| message.result_text("targetId"));
        if self.lets_request_go(session, &message) {
            return;
        }
        let Some(client) = self.clients.values_mut().find(|client| client.has.has_session(session)) else {
            return opened.into_iter().for_each(|tab| self.command("Target.closeTarget", json!({ "targetId": tab })));
        };
        client.has.tabs.extend(opened.clone());
        let heeded = message.method.filter(|method| Belongings::heeds(method));
        let event = heeded.zip(message.params).and_then(|(method, params)| Event::read(method, params));
        event.iter().for_each(|event| client.has.hear(session, event));
        client.outgoing.send(text).ok();
        match (opened, event) {
            (Some(page), _) => self.let_page_go(&page),
            (_, Some(Event::Attached(attached))) => self.let_page_go(&attached.target_info.target_id),
            _ => {}
        }
    }

    /// Says whether the message was about a paused request of another client's frame, which has now been continued.
    fn lets_request_go(&self, session: &str, message: &Envelope<'_>) -> bool {
        let is_paused = self.clients.len() > 1 && message.method == Some("Fetch.requestPaused");
        let Some(frame) = message.params.filter(|_| is_paused).and_then(|params| text_in(params, "frameId")) else {
            return false;
        };
        let all = || self.clients.values().map(|client| &client.has);
        let is_asked = |has: &Belongings| has.sessions.first().is_some_and(|first| first == session);
        let is_anothers =
            all().any(|has| is_asked(has) && !has.has_frame(&frame)) && all().any(|has| has.has_frame(&frame));
        if is_anothers {
            self.command_in(session, "Fetch.continueRequest", json!({ "requestId": message.request() }));
        }
        is_anothers
    }

    /// Once a page has an owner, it waits for nobody else.
    fn let_page_go(&self, page: &str) {
        let (owners, others): (Vec<_>, Vec<_>) =
            self.clients.values().partition(|client| client.has.tabs.contains(page));
        for session in others.iter().filter(|_| !owners.is_empty()).flat_map(|client| client.has.sessions_on(page)) {
            self.command_in(session, "Runtime.runIfWaitingForDebugger", json!({}));
        }
    }

    fn welcome(&mut self, reply: &Envelope<'_>) {
        let Some(id) = reply.id.and_then(|id| id.checked_sub(OWN_IDS)).filter(|id| *id > 0) else { return };
        let session = reply.result_text("sessionId");
        match (self.clients.get_mut(&id), session) {
            (Some(client), session) => {
                client.has.sessions.extend(session.clone());
                let welcome: Welcome = session.ok_or_else(|| "it refused a session".to_owned());
                client.outgoing.send(json!(welcome).to_string()).ok();
            }
            (None, Some(session)) => self.command("Target.detachFromTarget", json!({ "sessionId": session })),
            (None, None) => {}
        }
    }
}
