//! Files for a goal, dropped on the window or picked. The UI learns their paths, and cannot read what is there.

use std::path::PathBuf;

use rfd::AsyncFileDialog;
use serde::Serialize;
use tauri::{DragDropEvent, Window, WindowEvent, ipc::Channel};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Drag {
    Entered,
    Left,
    /// `others` are folders and the like.
    Dropped {
        files: Vec<PathBuf>,
        others: Vec<PathBuf>,
    },
}

#[tauri::command]
pub fn watch_drags(window: Window, drags: Channel<Drag>) {
    window.on_window_event(move |event| {
        let drag = match event {
            WindowEvent::DragDrop(DragDropEvent::Enter { paths, .. }) if !paths.is_empty() => Drag::Entered,
            WindowEvent::DragDrop(DragDropEvent::Leave) => Drag::Left,
            WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
                let (files, others) = paths.iter().cloned().partition(|path| path.is_file());
                Drag::Dropped { files, others }
            }
            _ => return,
        };
        if let Err(error) = drags.send(drag) {
            tracing::warn!(%error, "a drag did not reach the window");
        }
    });
}

/// Gives none if the user cancels.
#[tauri::command]
pub async fn choose_attachments(window: Window) -> Vec<PathBuf> {
    let dialog = AsyncFileDialog::new().set_title("Files that the goal may upload").set_parent(&window);
    dialog.pick_files().await.into_iter().flatten().map(PathBuf::from).collect()
}
