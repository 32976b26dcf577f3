//! All that the UI can call. Its other side is `ui/src/transport.ts`.

use std::path::PathBuf;

use rfd::AsyncFileDialog;
use serde::Deserialize;
use tauri::{
    State, Window,
    async_runtime::spawn,
    ipc::{Channel, Response},
};
use tiller_agent::{Engine, EngineError};
use tiller_protocol::{Command, Event, LiveTab, Reply};

/// Failures cross to the UI as the sentence to show.
pub struct Bridge(Result<Engine, String>);

impl Bridge {
    pub fn new(engine: Result<Engine, EngineError>) -> Self {
        Self(engine.map_err(|error| error.to_string()))
    }

    fn engine(&self) -> Result<&Engine, String> {
        self.0.as_ref().map_err(String::clone)
    }
}

#[tauri::command]
pub async fn command(bridge: State<'_, Bridge>, command: Command) -> Result<Reply, String> {
    bridge.engine()?.send(command).await.map_err(|error| error.to_string())
}

/// Relays every event, and the live tab's state, until the window closes.
#[tauri::command]
pub async fn subscribe(bridge: State<'_, Bridge>, events: Channel<Event>, tab: Channel<LiveTab>) -> Result<(), String> {
    let engine = bridge.engine()?;
    let (mut event_source, mut tab_source) = (engine.events(), engine.live_tab());
    tab_source.mark_changed();
    spawn(async move {
        loop {
            let sent = tokio::select! {
                Some(event) = event_source.recv() => events.send(event),
                Ok(()) = tab_source.changed() => {
                    let state = tab_source.borrow_and_update().clone();
                    tab.send(state)
                }
                else => break,
            };
            if let Err(error) = sent {
                tracing::debug!(%error, "the window no longer listens");
                break;
            }
        }
    });
    Ok(())
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    File,
    Sheet,
    Folder,
}

/// Opens the system's dialog. The UI learns the one path that the user picks, and cannot read what is there.
#[tauri::command]
pub async fn choose_path(window: Window, kind: PathKind, title: String) -> Option<PathBuf> {
    let dialog = AsyncFileDialog::new().set_title(title).set_parent(&window);
    let chosen = match kind {
        PathKind::File => dialog.pick_file().await,
        PathKind::Sheet => {
            let sheets = dialog.add_filter("Spreadsheets", &["csv", "tsv", "txt", "xlsx"]);
            sheets.add_filter("All files", &["*"]).pick_file().await
        }
        PathKind::Folder => dialog.pick_folder().await,
    };
    chosen.map(PathBuf::from)
}

/// Waits for a picture other than number `shown`, and gives the newest. The UI pulls them one at a time, so a slow
/// window skips pictures rather than fall behind. The bytes are the number, width and height, little-endian, then JPEG.
#[tauri::command]
pub async fn next_frame(bridge: State<'_, Bridge>, shown: Option<u64>) -> Result<Response, String> {
    let mut frames = bridge.engine()?.frames();
    let frame = frames.wait_for(|frame| Some(frame.number) != shown && !frame.jpeg.is_empty()).await;
    let frame = frame.map_err(|_| "Tiller is closing.")?.clone();
    let (number, size) = (frame.number.to_le_bytes(), frame.viewport);
    Ok(Response::new([&number[..], &size.width.to_le_bytes(), &size.height.to_le_bytes(), &frame.jpeg].concat()))
}
