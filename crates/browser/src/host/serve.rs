//! The host's life: take the lock, listen, start Chromium for the first client, and leave with the last.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use interprocess::local_socket::{
    ListenerOptions,
    tokio::{Listener, Stream},
    traits::tokio::{Listener as _, Stream as _},
};
use serde_json::json;
use tokio::{
    io::BufReader,
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{sleep, timeout},
};

use super::{
    Hello, LEAVE, Welcome, address,
    chromium::Chromium,
    ordinary,
    routes::{ClientId, Envelope, Routes},
};
use crate::cdp::{read_message, write_messages};

/// How long a host that nobody has greeted stays.
const LONELY: Duration = Duration::from_secs(3);

pub enum FromClient {
    Hello(Hello, UnboundedSender<String>),
    Message(String),
    Gone,
}

pub async fn serve(home: &Path) -> io::Result<()> {
    let socket = address::socket(home)?;
    let lock = File::create(address::folder(home).join("lock"))?;
    // The lock's holder is either serving, and then we are not needed, or closing its browser.
    while let Err(refused) = lock.try_lock() {
        if let TryLockError::Error(error) = refused {
            return Err(error);
        }
        if Stream::connect(socket.clone()).await.is_ok() {
            return Ok(());
        }
        sleep(Duration::from_millis(10)).await;
    }
    let listener = ListenerOptions::new().name(socket).try_overwrite(true).create_tokio()?;
    let (sender, mut clients) = unbounded_channel();
    let accepting = tokio::spawn(accept(listener, sender));

    let first = loop {
        match timeout(LONELY, clients.recv()).await {
            Ok(Some((id, FromClient::Hello(hello, outgoing)))) => break (id, hello, outgoing),
            Ok(Some(_)) => {}
            Ok(None) | Err(_) => return Ok(()),
        }
    };
    let relayed = match first.1.window {
        Some(_) => ordinary::hold(home, first, &mut clients, || accepting.abort()).await,
        None => relay(home, first, &mut clients, || accepting.abort()).await,
    };
    drop(lock);
    // Lets the last words reach their clients.
    sleep(Duration::from_millis(10)).await;
    relayed
}

async fn accept(listener: Listener, events: UnboundedSender<(ClientId, FromClient)>) {
    for id in 1.. {
        let Ok(stream) = listener.accept().await else { return };
        let events = events.clone();
        tokio::spawn(async move {
            let (from, to) = tokio::io::split(stream);
            let mut from = BufReader::new(from);
            let Some(Ok(hello)) = read_message(&mut from).await.map(|text| serde_json::from_str(&text)) else { return };
            let (outgoing, messages) = unbounded_channel();
            let tell = |event| events.send((id, event)).is_ok();
            tell(FromClient::Hello(hello, outgoing));
            tokio::select! {
                _ = write_messages(messages, to) => {}
                () = async { while read_message(&mut from).await.is_some_and(|text| tell(FromClient::Message(text))) {} } => {}
            }
            tell(FromClient::Gone);
        });
    }
}

/// A log-out asks every process to end. Dying at once would take Chromium along before it has saved its cookies.
pub async fn asked_to_end() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        terminate.recv().await;
        return;
    }
    std::future::pending().await
}

pub fn refuse(client: &UnboundedSender<String>, why: String) {
    client.send(json!(Welcome::Err(why)).to_string()).ok();
}

async fn relay(
    home: &Path,
    (id, first, outgoing): (ClientId, Hello, UnboundedSender<String>),
    clients: &mut UnboundedReceiver<(ClientId, FromClient)>,
    stop_accepting: impl FnOnce(),
) -> io::Result<()> {
    let (mut chromium, mut pipe) =
        Chromium::start(home, &first).inspect_err(|error| refuse(&outgoing, error.to_string()))?;
    let mut routes = Routes::new(pipe.outgoing);
    routes.add(id, outgoing);
    let launched_with = |hello: &Hello| {
        let network = hello.network.clone();
        (network.proxy, network.proxy_bypass, network.ca_file)
    };
    let mut leaving = None;
    let mut ending = std::pin::pin!(asked_to_end());
    while !routes.is_empty() {
        drop(leaving.take());
        tokio::select! {
            message = pipe.incoming.recv() => match message {
                Some(text) => routes.pass_to_client(text),
                None => break,
            },
            () = &mut ending => break,
            Some((id, event)) = clients.recv() => match event {
                FromClient::Hello(Hello { window: Some(_), .. }, outgoing) => {
                    refuse(&outgoing, "another Tiller program is using it, so end that one and try again".to_owned());
                }
                FromClient::Hello(hello, outgoing) if launched_with(&hello) == launched_with(&first) => routes.add(id, outgoing),
                FromClient::Hello(_, outgoing) => refuse(
                    &outgoing,
                    "it is already running with another proxy or CA file, so close every other Tiller and try again".to_owned(),
                ),
                FromClient::Message(text) => match serde_json::from_str::<Envelope<'_>>(&text) {
                    Ok(message) if message.method != Some(LEAVE) => routes.pass_to_browser(id, &message, &text),
                    _ => leaving = routes.remove(id),
                },
                FromClient::Gone => leaving = routes.remove(id),
            },
        }
    }
    stop_accepting();
    routes.command("Browser.close", json!({}));
    let ended = chromium.end().await;
    routes.turn_away(&chromium.last_words());
    ended
}
