//! All that the UI can call. Its other side is `ui/src/transport.ts`.

use std::{path::PathBuf, time::Duration};

use rfd::AsyncFileDialog;
use serde::Deserialize;
use tauri::{
    State, Window,
    async_runtime::spawn,
    ipc::{Channel, Response},
};
use tiller_agent::{Engine, EngineError};
use tiller_protocol::{Command, Event, LiveTab, Reply, TabId, TabStrip};
use tokio::sync::mpsc::UnboundedReceiver;

const BETWEEN_EVENTS: Duration = Duration::from_millis(60);

/// Failures cross to the UI as the sentence to show.
pub struct Bridge(Result<Engine, String>);

impl Bridge {
    pub fn new(engine: Result<Engine, EngineError>) -> Self {
        Self(engine.map_err(|error| error.to_string()))
    }

    pub fn engine(&self) -> Result<&Engine, String> {
        self.0.as_ref().map_err(String::clone)
    }
}

/// `tab` is the one that the window showed when it asked, which may no longer be in front.
#[tauri::command]
pub async fn command(bridge: State<'_, Bridge>, command: Command, tab: Option<TabId>) -> Result<Reply, String> {
    bridge.engine()?.send_to(tab, command).await.map_err(|error| error.to_string())
}

/// Relays every event, the tab strip and the state of the tab in front, until the window closes.
#[tauri::command]
pub async fn subscribe(
    bridge: State<'_, Bridge>,
    events: Channel<Vec<Event>>,
    tab: Channel<LiveTab>,
    strip: Channel<TabStrip>,
) -> Result<(), String> {
    let engine = bridge.engine()?;
    spawn(relay_events(engine.events(), events));
    let mut tab_source = engine.live_tab();
    let mut strip_source = engine.tab_strip();
    tab_source.mark_changed();
    strip_source.mark_changed();
    spawn(async move {
        loop {
            let sent = tokio::select! {
                Ok(()) = tab_source.changed() => {
                    let state = tab_source.borrow_and_update().clone();
                    tab.send(state)
                }
                Ok(()) = strip_source.changed() => {
                    let state = strip_source.borrow_and_update().clone();
                    strip.send(state)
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

/// Sent one by one, the events of a quick run would leave the window no time to draw.
async fn relay_events(mut source: UnboundedReceiver<Event>, events: Channel<Vec<Event>>) {
    let mut bunch = Vec::new();
    while source.recv_many(&mut bunch, usize::MAX).await > 0 {
        if let Err(error) = events.send(std::mem::take(&mut bunch)) {
            return tracing::debug!(%error, "the window no longer listens");
        }
        tokio::time::sleep(BETWEEN_EVENTS).await;
    }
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
