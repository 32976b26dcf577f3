//! The file chooser of a page in the live tab.

use std::path::PathBuf;

use rfd::AsyncFileDialog;
use tauri::Window;

/// Opens the system's dialog. Gives nothing if the user cancels.
#[tauri::command]
pub async fn choose_upload(window: Window, multiple: bool, folder: bool, extensions: Vec<String>) -> Vec<PathBuf> {
    let title = if folder { "Choose a folder to upload" } else { "Choose what to upload" };
    let mut dialog = AsyncFileDialog::new().set_title(title).set_parent(&window);
    if !extensions.is_empty() && !folder {
        // GTK's filters mind letter case, and cameras write capitals.
        let both: Vec<_> = extensions.iter().flat_map(|it| [it.clone(), it.to_uppercase()]).collect();
        dialog = dialog.add_filter("What the page asks for", &both).add_filter("All files", &["*"]);
    }
    let chosen = match (folder, multiple) {
        (true, _) => Vec::from_iter(dialog.pick_folder().await),
        (false, true) => dialog.pick_files().await.unwrap_or_default(),
        (false, false) => Vec::from_iter(dialog.pick_file().await),
    };
    chosen.into_iter().map(PathBuf::from).collect()
}
