//! Whose message is whose. Every client has sessions of its own, and CDP numbers commands by session, so messages
//! pass unchanged.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use tokio::sync::mpsc::UnboundedSender;

use super::{HOLD, IS_SHARED, Welcome};
use crate::cdp::events::Event;

pub type ClientId = u64;

/// The host's own commands are numbered from here. A stray error comes with no session, and must not be taken for a reply to one.
const OWN_IDS: u64 = 1 << 30;

struct Client {
    outgoing: UnboundedSender<String>,
    /// Its browser session first.
    sessions: Vec<String>,
    tabs: HashSet<String>,
    /// Paused requests that wait for an approval.
    held: HashSet<String>,
}

pub struct Routes {
    browser: UnboundedSender<String>,
    clients: HashMap<ClientId, Client>,
    /// Replies that will name a new tab, by session and id. The client may be gone by then.
    opening: HashSet<(String, u64)>,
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
        Self { browser, clients: HashMap::new(), opening: HashSet::new() }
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
        self.clients.insert(id, Client { outgoing, sessions: Vec::new(), tabs: HashSet::new(), held: HashSet::new() });
        self.command_for(id, "Target.attachToBrowserTarget", json!({}));
    }

    /// Refuses what the client held, and closes its tabs. Dropping what is returned hangs up on it.
    pub fn remove(&mut self, id: ClientId) -> Option<UnboundedSender<String>> {
        let client = self.clients.remove(&id)?;
        for (request, id) in client.held.iter().zip(OWN_IDS..) {
            let params = json!({ "requestId": request, "errorReason": "Aborted" });
            let session = client.sessions.first();
            let refusal = json!({ "id": id, "sessionId": session, "method": "Fetch.failRequest", "params": params });
            self.browser.send(refusal.to_string()).ok();
        }
        for tab in &client.tabs {
            self.command("Target.closeTarget", json!({ "targetId": tab }));
        }
        if let Some(session) = client.sessions.first() {
            self.command("Target.detachFromTarget", json!({ "sessionId": session }));
        }
        Some(client.outgoing)
    }

    /// Tells those who are still waiting for a session that they will get none.
    pub fn turn_away(&self, why: &str) {
        for client in self.clients.values().filter(|client| client.sessions.is_empty()) {
            client.outgoing.send(json!(Welcome::Err(why.to_owned())).to_string()).ok();
        }
    }

    pub fn pass_to_browser(&mut self, id: ClientId, message: &Envelope<'_>, text: &str) {
        let shared = self.clients.len() > 1;
        let Some(client) = self.clients.get_mut(&id) else { return };
        let Some(session) = message.session_id.filter(|session| client.sessions.iter().any(|own| own == session))
        else {
            let refusal = json!({ "id": message.id, "error": { "message": "the session has ended" } });
            client.outgoing.send(refusal.to_string()).ok();
            return;
        };
        match (message.method, message.id) {
            (Some("Target.createTarget"), Some(call)) => drop(self.opening.insert((session.to_owned(), call))),
            (Some(IS_SHARED), call) => {
                client.outgoing.send(json!({ "id": call, "result": shared }).to_string()).ok();
                return;
            }
            (Some(HOLD), call) => {
                client.held.extend(message.request());
                client.outgoing.send(json!({ "id": call, "result": {} }).to_string()).ok();
                return;
            }
            (Some("Fetch.continueRequest" | "Fetch.failRequest"), _) if !client.held.is_empty() => {
                client.held.remove(&message.request().unwrap_or_default());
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
        let Some(client) = self.clients.values_mut().find(|client| client.sessions.iter().any(|own| own == session))
        else {
            return opened.into_iter().for_each(|tab| self.command("Target.closeTarget", json!({ "targetId": tab })));
        };
        client.tabs.extend(opened);
        let about_targets = message.method.filter(|method| method.starts_with("Target."));
        match about_targets.zip(message.params).and_then(|(method, params)| Event::read(method, params)) {
            Some(Event::Attached(attached)) => {
                if attached.target_info.opener_id.is_some_and(|opener| client.tabs.contains(&opener)) {
                    client.tabs.insert(attached.target_info.target_id);
                }
                client.sessions.push(attached.session_id);
            }
            Some(Event::Detached(detached)) => client.sessions.retain(|own| *own != detached.session_id),
            _ => {}
        }
        client.outgoing.send(text).ok();
    }

    fn welcome(&mut self, reply: &Envelope<'_>) {
        let Some(id) = reply.id.and_then(|id| id.checked_sub(OWN_IDS)).filter(|id| *id > 0) else { return };
        let session = reply.result_text("sessionId");
        match (self.clients.get_mut(&id), session) {
            (Some(client), session) => {
                client.sessions.extend(session.clone());
                let welcome: Welcome = session.ok_or_else(|| "it refused a session".to_owned());
                client.outgoing.send(json!(welcome).to_string()).ok();
            }
            (None, Some(session)) => self.command("Target.detachFromTarget", json!({ "sessionId": session })),
            (None, None) => {}
        }
    }
}
