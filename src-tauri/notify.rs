//! Desktop notifications, for a run that waits or ends out of sight.

use notify_rust::Notification;
use tauri::{State, Window};
use tokio::sync::oneshot;

use crate::bridge::Bridge;

/// In characters.
const LONGEST_BODY: usize = 240;

/// `title` is Tiller's own wording, and `body` may be a page's. Gives whether the user clicked the notification.
#[tauri::command]
pub async fn notify(
    bridge: State<'_, Bridge>,
    window: Window,
    title: String,
    body: String,
    in_front: bool,
) -> Result<bool, String> {
    let in_sight = in_front && window.is_focused().unwrap_or(false);
    if in_sight || !bridge.engine()?.settings().map_err(|error| error.to_string())?.notifications.enabled {
        return Ok(false);
    }
    let (sender, shown) = oneshot::channel();
    // It waits for as long as the desktop keeps the notification, which must not hold up Tiller's exit.
    std::thread::spawn(move || sender.send(show(&title, &one_line(&body))));
    let clicked = shown.await.map_err(|error| error.to_string())?.unwrap_or_else(|error| {
        tracing::warn!(%error, "the desktop took no notification");
        false
    });
    if clicked && let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
        tracing::warn!(%error, "the window could not come to the front");
    }
    Ok(clicked)
}

fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|it| !it.is_empty());
    let line = Vec::from_iter(words).join(" ");
    if line.chars().count() > LONGEST_BODY { format!("{line:.LONGEST_BODY$}…") } else { line }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn show(title: &str, body: &str) -> notify_rust::error::Result<bool> {
    // Most desktops read the body as markup, with links and pictures.
    let body = if notify_rust::get_capabilities()?.iter().any(|name| name == "body-markup") {
        body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        body.to_owned()
    };
    let mut notification = Notification::new();
    notification.appname("Tiller").icon("tiller-desktop").summary(title).body(&body).action("default", "Show");
    let mut clicked = false;
    notification.show()?.wait_for_action(|action| clicked = action == "default");
    Ok(clicked)
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn show(title: &str, body: &str) -> notify_rust::error::Result<bool> {
    Notification::new().appname("Tiller").summary(title).body(body).show().map(|_| false)
}
