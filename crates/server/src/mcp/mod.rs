//! The Model Context Protocol, on standard input and output. The caller is a model, and gets one Engine session.

mod call;
mod forms;
mod handler;
mod report;
mod tools;

use std::time::Duration;

use rmcp::{ServiceExt, service::ServerInitializeError, transport::stdio_pipes};
use tiller_agent::{Engine, EngineError};
use tiller_protocol::{Command, Reply, RunRequest, SessionCommand, SessionReply};
use tokio::sync::watch;

use self::{call::Desk, handler::Handler};

/// Another program may save a workflow, and only the database tells.
const BETWEEN_LOOKS_AT_WORKFLOWS: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum McpError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("The MCP client did not begin as the protocol says ({0}); start `tiller mcp` from an MCP client.")]
    Handshake(Box<ServerInitializeError>),
    #[error("`tiller mcp` gives its data to the client, so leave out --output.")]
    Output,
    #[error("The start page of --url did not open, so this call was not made. {0} The next call goes ahead.")]
    StartPage(String),
    #[error("There is no tool {0:?}. A workflow may have been renamed or deleted, so list the tools again.")]
    NoSuchTool(String),
    #[error("The arguments do not fit the tool: {0}. Correct them and call it again.")]
    Arguments(String),
    #[error("That question is no longer open, so its step was not done; call the tool again.")]
    AnswerTooLate,
    #[error("The client has cancelled the call.")]
    Cancelled,
    #[error("Tiller met a bug of its own, so please report it with the log from its data folder.")]
    Bug,
}

/// Serves one client until it closes standard input. `options` are the user's, and no call can change them.
pub async fn serve(engine: &Engine, options: RunRequest) -> Result<(), McpError> {
    let desk = Desk::open(engine.clone(), options).await?;
    let stamps = watch::Sender::new(stamp(engine).await);
    let mut changes = stamps.subscribe();
    let service = match Handler::new(desk, changes.clone()).serve(stdio_pipes()).await {
        Ok(service) => service,
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        Err(error) => return Err(McpError::Handshake(Box::new(error))),
    };
    let peer = service.peer().clone();
    let watching = async {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS_AT_WORKFLOWS).await;
            let now = stamp(engine).await;
            stamps.send_if_modified(|last| std::mem::replace(last, now.clone()) != now);
            // A client that came with no handshake hears of changes only if it listens for them.
            let changed = changes.borrow_and_update().has_changed();
            if changed && peer.peer_info().is_some() {
                peer.notify_tool_list_changed().await.unwrap_or_else(|error| tracing::warn!(%error));
            }
        }
    };
    tokio::select! {
        ended = service.waiting() => ended.map(drop).map_err(|error| EngineError::from(error).into()),
        never = watching => never,
    }
}

/// `None` while it cannot be read. Listing the tools says why.
async fn stamp(engine: &Engine) -> Option<String> {
    match engine.send(Command::Session(SessionCommand::StampOffer)).await {
        Ok(Reply::Session(SessionReply::OfferStamp { stamp })) => Some(stamp),
        _ => None,
    }
}
