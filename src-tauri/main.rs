//! Tiller's desktop shell: one window, and a bridge between it and the Engine. No agent logic lives here.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod attachments;
mod bridge;
mod notify;
mod uploads;
mod window;

use std::{error::Error, io, process::ExitCode};

use clap::Parser;
use tauri::{RunEvent, async_runtime};
use tiller_agent::Engine;

use crate::bridge::Bridge;

/// A browser agent that shows its work: a Chromium tab beside a chat sidebar.
#[derive(Parser)]
#[command(
    version,
    after_help = "Environment:
  TILLER_HOME     Where history, settings, sign-ins and downloads are kept
  TILLER_BROWSER  The Chromium program to use

The `tiller` command runs goals without a window."
)]
struct Arguments {}

fn main() -> ExitCode {
    if let Some(code) = tiller_agent::host_main() {
        return code;
    }
    Arguments::parse();
    run().unwrap_or_else(|error| {
        eprintln!("tiller-desktop: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    #[cfg(target_os = "linux")]
    window::prepare_webkit()?;
    let home = tiller_agent::default_home()?;
    let _log = tiller_agent::start_logging(&home);
    // Someone who started Tiller from a menu sees no terminal, so the window opens even to show a failure.
    let keep_time = |engine: &Engine| engine.keep_schedules(tiller_agent::Bounds::default());
    let engine = async_runtime::block_on(async { Engine::open(home.clone()).inspect(keep_time) });
    if let Err(error) = &engine {
        eprintln!("tiller-desktop: {error}");
    }
    let closing = engine.as_ref().ok().cloned();

    let app = tauri::Builder::default()
        .manage(Bridge::new(engine))
        .invoke_handler(tauri::generate_handler![
            attachments::choose_attachments,
            attachments::watch_drags,
            notify::notify,
            uploads::choose_upload,
            bridge::command,
            bridge::subscribe,
            bridge::choose_path,
            bridge::next_frame
        ])
        .build(tauri::generate_context!())?;
    window::open(&app, &home)?;

    let handle = app.handle().clone();
    async_runtime::spawn(async move {
        match asked_to_end().await {
            Ok(()) => handle.exit(0),
            Err(error) => tracing::warn!(%error, "signals cannot be heard, so one would end Tiller abruptly"),
        }
    });
    let code = app.run_return(move |_, event| {
        if let (RunEvent::Exit, Some(engine)) = (event, &closing) {
            async_runtime::block_on(engine.close());
        }
    });
    Ok(if code == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[cfg(unix)]
async fn asked_to_end() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut hang_up) = (signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        _ = hang_up.recv() => Ok(()),
        interrupt = tokio::signal::ctrl_c() => interrupt,
    }
}

#[cfg(not(unix))]
async fn asked_to_end() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
