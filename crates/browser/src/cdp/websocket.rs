//! The transport to a browser that somebody else started.

use std::{error::Error, time::Duration};

use async_tungstenite::{
    WebSocketStream,
    tokio::TokioAdapter,
    tungstenite::{
        Message,
        handshake::{client::generate_key, derive_accept_key},
        protocol::{Role, WebSocketConfig},
    },
};
use futures::StreamExt;
use reqwest::{Certificate, Client, StatusCode, Upgraded, header, redirect};
use serde::Deserialize;
use tiller_protocol::NetworkSettings;
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::timeout,
};
use url::Url;

use super::{Transport, endpoint};
use crate::{BrowserError, authorities};

type Socket = WebSocketStream<TokioAdapter<Upgraded>>;

const TO_OPEN: Duration = Duration::from_secs(15);
/// A browser that has said nothing for so long is asked for a sign of life.
const QUIET: Duration = Duration::from_secs(3);
/// Counted, not timed, so that a computer which wakes from sleep asks before it gives up.
const MOST_UNANSWERED: u8 = 4;
/// A proxy would answer a WebSocket ping for a browser that is gone. No call of ours has this id.
const SIGN_OF_LIFE: &str = r#"{"id":0,"method":"Browser.getVersion"}"#;

/// `address` is a WebSocket's, or the HTTP address that lists one.
pub async fn connect(address: &str, network: &NetworkSettings) -> Result<Transport, BrowserError> {
    let opening = async {
        let given = endpoint::parse(address).ok_or("it must start with ws://, wss://, http:// or https://")?;
        open(locate(given, network).await?, network).await
    };
    let opened = timeout(TO_OPEN, opening).await.unwrap_or_else(|_| Err("no answer".to_owned()));
    let address = endpoint::endpoint_name(address).unwrap_or_else(|| "that address".to_owned());
    let socket = opened.map_err(|why| BrowserError::Connect { address, why })?;
    let (outgoing, commands) = unbounded_channel();
    let (messages, incoming) = unbounded_channel();
    tokio::spawn(relay(socket, commands, messages));
    Ok(Transport { outgoing, incoming })
}

/// Ends when either side hangs up, or the browser has gone silent.
async fn relay(socket: Socket, mut commands: UnboundedReceiver<String>, messages: UnboundedSender<String>) {
    let (mut to, mut from) = socket.split();
    let (ask, mut asked) = unbounded_channel();
    let writing = async {
        loop {
            let next = tokio::select! {
                command = commands.recv() => command,
                Some(()) = asked.recv() => Some(SIGN_OF_LIFE.to_owned()),
            };
            let Some(text) = next else { return to.close(None).await };
            to.send(Message::text(text)).await?;
        }
    };
    let reading = async {
        let mut unanswered = 0;
        loop {
            let text = match timeout(QUIET, from.next()).await {
                Ok(Some(Ok(Message::Text(text)))) => text.as_str().to_owned(),
                Ok(Some(Ok(Message::Binary(bytes)))) => String::from_utf8_lossy(&bytes).into_owned(),
                Ok(Some(Ok(Message::Close(_))) | None) => return Ok(()),
                Ok(Some(Ok(_))) => continue,
                Ok(Some(Err(error))) => return Err(error),
                Err(_) if unanswered < MOST_UNANSWERED && ask.send(()).is_ok() => {
                    unanswered += 1;
                    continue;
                }
                Err(_) => return Err(std::io::Error::from(std::io::ErrorKind::TimedOut).into()),
            };
            unanswered = 0;
            if messages.send(text).is_err() {
                return Ok(());
            }
        }
    };
    let ended = tokio::select! {
        ended = writing => ended,
        ended = reading => ended,
    };
    if let Err(error) = ended {
        tracing::warn!(%error, "the browser's socket broke");
    }
}

async fn locate(given: Url, network: &NetworkSettings) -> Result<Url, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Version {
        web_socket_debugger_url: String,
    }
    let mut trouble = None;
    for listing in endpoint::listings(&given) {
        let reply = client(&listing, network)?.get(listing).send().await.map_err(cause)?;
        let status = reply.status();
        let version = reply.json::<Version>().await.ok();
        if let Some(listed) = version.and_then(|version| endpoint::parse(&version.web_socket_debugger_url)) {
            return Ok(endpoint::reach(&given, listed));
        }
        trouble.get_or_insert(format!("/json/version answered {status}, and lists no socket"));
    }
    trouble.map_or(Ok(given), Err)
}

/// The handshake goes through the HTTP client, which knows TLS, the system's authorities and passwords in addresses.
async fn open(mut url: Url, network: &NetworkSettings) -> Result<Socket, String> {
    let scheme = if endpoint::is_secure(&url) { "https" } else { "http" };
    url.set_scheme(scheme).map_err(|()| "its socket has no usable address")?;
    let key = generate_key();
    let request = client(&url, network)?
        .get(url)
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, "13")
        .header(header::SEC_WEBSOCKET_KEY, &key);
    let reply = request.send().await.map_err(cause)?;
    let accepted = derive_accept_key(key.as_bytes());
    let is_socket = reply.headers().get(header::SEC_WEBSOCKET_ACCEPT).is_some_and(|it| *it == accepted);
    if reply.status() != StatusCode::SWITCHING_PROTOCOLS || !is_socket {
        return Err(format!("it answered {}, and opened no socket", reply.status()));
    }
    let stream = TokioAdapter::new(reply.upgrade().await.map_err(cause)?);
    let unlimited = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
    Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(unlimited)).await)
}

fn client(url: &Url, network: &NetworkSettings) -> Result<Client, String> {
    // The client wants its TLS set up even for plain HTTP. Another part may have done it already.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds quickly everywhere")]
    rustls::crypto::ring::default_provider().install_default().ok();
    // A redirect would carry the token to a server that the user did not name.
    let mut builder = Client::builder().http1_only().redirect(redirect::Policy::none());
    if !endpoint::is_secure(url) || endpoint::is_local(url) {
        builder = builder.no_proxy();
    }
    if !endpoint::is_secure(url) {
        builder = builder.tls_certs_only([]);
    } else if let Some(path) = &network.ca_file {
        let trusted = authorities::read(path).map_err(|error| error.to_string())?;
        let trusted: Result<Vec<_>, _> = trusted.iter().map(|certificate| Certificate::from_der(certificate)).collect();
        builder = builder.tls_certs_merge(trusted.map_err(cause)?);
    }
    builder.build().map_err(cause)
}

/// Without the address.
fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &(dyn Error + 'static)), |&error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
