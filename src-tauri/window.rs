//! The window itself, and what its web view needs from the system.

use std::path::Path;

use tauri::{App, WebviewUrl, WebviewWindowBuilder};

pub fn open(app: &App, home: &Path) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Tiller")
        .inner_size(1400.0, 880.0)
        .min_inner_size(820.0, 520.0)
        .prevent_overflow()
        // What a page copies arrives after the key press, and so with no gesture to allow it.
        .enable_clipboard_access()
        .data_directory(home.join("window"))
        // Web pages reach this view only as pixels and text. A dropped link must not load one in it.
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
        .build()?;
    Ok(())
}

/// Must be called before any thread is started.
#[cfg(target_os = "linux")]
pub fn prepare_webkit() -> Result<(), &'static str> {
    use std::env;
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| env::var_os(name).is_none_or(|value| value.is_empty())) {
        return Err("There is no display to open a window on. Start Tiller from a desktop, or use `tiller run`.");
    }
    // WebKit's GPU paths give blank windows on some drivers, and with no GPU they cut the live tab's frame rate to a third.
    for name in ["WEBKIT_DISABLE_COMPOSITING_MODE", "WEBKIT_DISABLE_DMABUF_RENDERER"] {
        if env::var_os(name).is_none() {
            // SAFETY: the process has one thread, so nothing reads the environment meanwhile.
            #[expect(unsafe_code)]
            unsafe {
                env::set_var(name, "1");
            }
        }
    }
    Ok(())
}
