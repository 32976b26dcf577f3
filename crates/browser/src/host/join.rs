//! A client's side: finds the host or starts it, and says hello.

use std::{
    fs,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use interprocess::local_socket::{tokio::Stream, traits::tokio::Stream as _};
use tokio::{
    io::BufReader,
    process::{Child, Command},
    sync::mpsc::unbounded_channel,
};

use super::{HOST_FLAG, Hello, Welcome, address, profile};
use crate::{
    BrowserError, Launch,
    cdp::{Transport, read_message, write_messages},
    find_browser,
};

const PATIENCE: Duration = Duration::from_secs(90);
const MOST_STARTS: u32 = 5;

/// Gives the transport, and the browser session that is this client's own.
pub async fn join(launch: &Launch, window: Option<String>) -> Result<(Transport, String), BrowserError> {
    let mut network = launch.network.clone();
    network.ca_file = network.ca_file.map(|file| std::path::absolute(&file).unwrap_or(file));
    let hello = serde_json::to_string(&Hello { program: find_browser()?, network, window })?;
    let home = profile::home(&launch.home, launch.profile.as_deref())?;
    let home =
        fs::create_dir_all(&home).and_then(|()| std::path::absolute(&home)).map_err(BrowserError::file(&home))?;
    let socket = address::socket(&home).map_err(BrowserError::file(address::folder(&home)))?;

    let deadline = Instant::now() + PATIENCE;
    let mut started: Option<Child> = None;
    let mut starts = 0;
    while Instant::now() < deadline {
        // A host that is on its way out refuses us or hangs up. Its successor waits for it to be gone.
        if let Ok(stream) = Stream::connect(socket.clone()).await {
            match tokio::time::timeout_at(deadline.into(), greet(stream, hello.clone())).await {
                Ok(Some((transport, welcome))) => return Ok((transport, welcome.map_err(BrowserError::Launch)?)),
                Ok(None) | Err(_) => tracing::debug!("the browser's host did not answer"),
            }
        }
        if started.as_mut().is_none_or(|host| !matches!(host.try_wait(), Ok(None))) {
            starts += 1;
            if starts > MOST_STARTS {
                let why = fs::read_to_string(address::failure_file(&home));
                return Err(BrowserError::Launch(why.unwrap_or_else(|_| "its host keeps exiting".to_owned())));
            }
            started = Some(start_host(&launch.host_program, &home)?);
        }
        tokio::time::sleep(Duration::from_millis(4)).await;
    }
    Err(BrowserError::Launch(format!("it gave no answer in {} seconds", PATIENCE.as_secs())))
}

fn start_host(program: &Path, home: &Path) -> Result<Child, BrowserError> {
    let mut command = Command::new(program);
    command.arg(HOST_FLAG).arg(home).current_dir(home).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C in one terminal must not take the browser from everybody.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(0x0000_0008 | 0x0000_0200); // DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP
    command.spawn().map_err(BrowserError::file(program))
}

async fn greet(stream: Stream, hello: String) -> Option<(Transport, Welcome)> {
    let (from, to) = tokio::io::split(stream);
    let mut from = BufReader::with_capacity(1 << 16, from);
    let (outgoing, commands) = unbounded_channel();
    outgoing.send(hello).ok()?;
    let writing = tokio::spawn(write_messages(commands, to));
    let welcome = serde_json::from_str(&read_message(&mut from).await?).ok()?;
    let (messages, incoming) = unbounded_channel();
    tokio::spawn(async move {
        let reading = async { while read_message(&mut from).await.is_some_and(|text| messages.send(text).is_ok()) {} };
        // The socket closes, and the host sees us go, only once both of its halves are dropped.
        tokio::select! {
            () = reading => {}
            _ = writing => {}
        }
    });
    Some((Transport { outgoing, incoming }, welcome))
}
