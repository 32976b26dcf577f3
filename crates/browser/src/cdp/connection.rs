//! Matches replies to commands, and hands events to one listener.
//!
//! The listener runs in the reading task. So by the time a reply arrives, every event before it has been applied.

use std::{collections::HashMap, sync::Arc, time::Instant};

use chromiumoxide::Command;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender},
    oneshot, watch,
};

use super::{events::Event, well_formed};
use crate::BrowserError;

/// Whole JSON messages, to and from a browser. If `outgoing` ends, `incoming` must end too.
pub struct Transport {
    pub outgoing: UnboundedSender<String>,
    pub incoming: UnboundedReceiver<String>,
}

type Reply = Result<Box<RawValue>, BrowserError>;

struct Call {
    method: String,
    session: Option<String>,
    sent: Instant,
    reply: oneshot::Sender<Reply>,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    open: HashMap<u64, Call>,
    /// `None` once the connection has closed.
    outgoing: Option<UnboundedSender<String>>,
}

#[derive(Clone)]
pub struct Connection {
    calls: Arc<Mutex<Calls>>,
    closed: watch::Sender<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outgoing<'a, P> {
    id: u64,
    method: &'a str,
    params: &'a P,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<&'a str>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Incoming<'a> {
    id: Option<u64>,
    result: Option<Box<RawValue>>,
    error: Option<Refusal>,
    method: Option<&'a str>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    session_id: Option<&'a str>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

impl Connection {
    pub fn new(transport: Transport, listener: impl Fn(&Session, &Event) + Send + 'static) -> Self {
        let Transport { outgoing, mut incoming } = transport;
        let calls = Calls { outgoing: Some(outgoing), ..Calls::default() };
        let connection = Self { calls: Arc::new(Mutex::new(calls)), closed: watch::Sender::new(false) };
        let reader = connection.clone();
        tokio::spawn(async move {
            while let Some(text) = incoming.recv().await {
                match serde_json::from_str(&well_formed(&text)) {
                    Ok(message) => reader.receive(message, &listener),
                    Err(error) => tracing::warn!(%error, "a CDP message could not be read"),
                }
            }
            reader.close();
        });
        connection
    }

    fn receive(&self, message: Incoming<'_>, listener: &impl Fn(&Session, &Event)) {
        if let Some(call) = message.id.and_then(|id| self.calls.lock().open.remove(&id)) {
            tracing::trace!(method = call.method, took = ?call.sent.elapsed(), "the browser answered");
            let reply = message.result.ok_or_else(|| BrowserError::Refused {
                method: call.method,
                message: message.error.map(|error| error.message).unwrap_or_default(),
            });
            if let Err(Err(error)) = call.reply.send(reply) {
                tracing::debug!(%error, "a command that nobody waited for failed");
            }
        } else if let Some(event) =
            message.method.zip(message.params).and_then(|(name, params)| Event::read(name, params))
        {
            if let Event::Detached(detached) = &event {
                self.fail_calls(&detached.session_id);
            }
            listener(&self.session(message.session_id.map(str::to_owned)), &event);
        }
    }

    /// A session that has gone answers nothing more.
    fn fail_calls(&self, session: &str) {
        let mut calls = self.calls.lock();
        for (_, call) in calls.open.extract_if(|_, call| call.session.as_deref() == Some(session)) {
            call.reply.send(Err(BrowserError::Replaced)).ok();
        }
    }

    /// Fails every open call, and all later ones.
    pub fn close(&self) {
        *self.calls.lock() = Calls::default();
        self.closed.send_replace(true);
    }

    pub fn is_closed(&self) -> bool {
        *self.closed.borrow()
    }

    pub async fn closed(&self) {
        self.closed.subscribe().wait_for(|closed| *closed).await.ok();
    }

    pub fn session(&self, id: Option<String>) -> Session {
        Session { connection: self.clone(), id }
    }
}

/// The browser, a tab, or a frame in a process of its own.
#[derive(Clone)]
pub struct Session {
    pub connection: Connection,
    pub id: Option<String>,
}

impl Session {
    pub fn child(&self, id: &str) -> Self {
        self.connection.session(Some(id.to_owned()))
    }

    pub fn is(&self, id: &str) -> bool {
        self.id.as_deref() == Some(id)
    }

    /// Sends at once, before the future is polled, so that commands go out in the order of the calls.
    /// The reply is read as `R`, which need only name the fields that the caller wants.
    pub fn call_raw<R: DeserializeOwned, P: Serialize>(
        &self,
        method: &str,
        params: &P,
    ) -> impl Future<Output = Result<R, BrowserError>> + use<R, P> {
        let (reply, replied) = oneshot::channel();
        let mut calls = self.connection.calls.lock();
        calls.last_id += 1;
        let id = calls.last_id;
        let text = serde_json::to_string(&Outgoing { id, method, params, session_id: self.id.as_deref() });
        let sent = text.map(|text| calls.outgoing.as_ref().is_some_and(|outgoing| outgoing.send(text).is_ok()));
        if matches!(sent, Ok(true)) {
            let (method, session) = (method.to_owned(), self.id.clone());
            calls.open.insert(id, Call { method, session, sent: Instant::now(), reply });
        }
        let connection = self.connection.clone();
        async move {
            sent?;
            let Ok(reply) = replied.await else {
                // Writing can fail a moment before reading ends. Whoever is told of the end must also find it so.
                connection.closed().await;
                return Err(BrowserError::Closed);
            };
            Ok(serde_json::from_str(reply?.get())?)
        }
    }

    pub fn call_as<R: DeserializeOwned, C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<R, BrowserError>> + use<R, C> {
        self.call_raw(&command.identifier(), &command)
    }

    pub fn call<C: Command>(&self, command: C) -> impl Future<Output = Result<C::Response, BrowserError>> + use<C> {
        self.call_as(command)
    }

    /// Sends without waiting. A refusal is logged.
    pub fn post(&self, command: impl Command) {
        drop(self.call(command));
    }
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;
    use tokio::sync::mpsc::unbounded_channel;

    use super::*;

    #[tokio::test]
    async fn a_call_fails_as_closed_only_once_the_connection_says_that_it_is() {
        let ((outgoing, commands), (messages, incoming)) = (unbounded_channel(), unbounded_channel());
        let connection = Connection::new(Transport { outgoing, incoming }, |_, _| {});
        drop((commands, messages));
        let reply = connection.session(None).call_raw::<IgnoredAny, _>("Browser.getVersion", &()).await;
        assert!(matches!(reply, Err(BrowserError::Closed)));
        assert!(connection.is_closed());
    }
}
