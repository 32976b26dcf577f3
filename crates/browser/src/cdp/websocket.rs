//! The transport to a browser that somebody else started.

use std::time::Duration;

use chromiumoxide::{
    Connection,
    error::CdpError,
    types::{EventMessage, Message, Method, MethodId},
};
use futures::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc::unbounded_channel;
use url::Url;

use super::Transport;
use crate::BrowserError;

/// Stands in for the crate's own JSON event, which loses the session of a flattened event.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    method: MethodId,
    session_id: Option<String>,
    params: Value,
}

impl Method for Envelope {
    fn identifier(&self) -> MethodId {
        self.method.clone()
    }
}

impl EventMessage for Envelope {
    fn session_id(&self) -> Option<&str> {
        self.session_id.as_deref()
    }
}

/// `address` is a `ws://` endpoint, or the `http://` address that lists one.
pub async fn connect(address: &str) -> Result<Transport, BrowserError> {
    const PATIENCE: Duration = Duration::from_secs(15);
    let opening = async { Connection::<Envelope>::connect(endpoint(address).await?).await.map_err(|e| e.to_string()) };
    let opened = tokio::time::timeout(PATIENCE, opening).await.unwrap_or_else(|_| Err("no answer".to_owned()));
    // The query often holds a token.
    let shown = address.split('?').next().unwrap_or_default().to_owned();
    let mut socket = opened.map_err(|why| BrowserError::Connect { address: shown, why })?;

    let (outgoing, mut commands) = unbounded_channel::<String>();
    let (messages, incoming) = unbounded_channel();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                command = commands.recv() => {
                    let Some(Ok(Envelope { method, session_id, params })) = command.map(|text| serde_json::from_str(&text)) else { break };
                    if socket.submit_command(method, session_id.map(Into::into), params).is_err() {
                        break;
                    }
                }
                message = socket.next() => {
                    if message.and_then(as_text).is_none_or(|text| messages.send(text).is_err()) {
                        break;
                    }
                }
            }
        }
    });
    Ok(Transport { outgoing, incoming })
}

/// The socket numbers the commands itself, in order from 0, and ours are in order from 1.
fn as_text(message: Result<Message<Envelope>, CdpError>) -> Option<String> {
    let mut message = match message {
        Ok(Message::Event(event)) => json!(event),
        Ok(Message::Response(reply)) => {
            json!({ "id": reply.id, "result": reply.result, "error": reply.error.map(|e| json!({ "message": e.message })) })
        }
        Err(CdpError::InvalidMessage(text, _)) => serde_json::from_str(&super::well_formed(&text)).unwrap_or(json!({})),
        Err(error) => {
            tracing::warn!(%error, "the browser's socket broke");
            return None;
        }
    };
    if let Some(id) = message.get("id").and_then(Value::as_u64) {
        message["id"] = json!(id + 1);
    }
    Some(message.to_string())
}

async fn endpoint(address: &str) -> Result<String, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Version {
        web_socket_debugger_url: String,
    }
    let mut url = Url::parse(address).map_err(|error| error.to_string())?;
    match url.scheme() {
        "ws" => return Ok(address.to_owned()),
        "http" => url.set_path("/json/version"),
        _ => return Err("the address must start with ws:// or http://".to_owned()),
    }
    // The client wants its TLS set up even for plain HTTP. Another part may have done it already.
    #[expect(deprecated, reason = "nothing is encrypted with it here")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let asked = async { reqwest::Client::builder().no_proxy().build()?.get(url).send().await?.json::<Version>().await };
    asked.await.map(|version| version.web_socket_debugger_url).map_err(|error| error.without_url().to_string())
}
