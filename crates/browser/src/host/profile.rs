//! Chromium's profile: where it is, and what it starts with.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{BrowserError, authorities};

/// The folder that holds a profile and its host. Names ignore letter case, as some disks do.
pub fn home(data: &Path, name: Option<&str>) -> Result<PathBuf, BrowserError> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("default")) else { return Ok(data.to_owned()) };
    let plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if !plain || !(1..=40).contains(&name.chars().count()) {
        return Err(BrowserError::BadProfile(name.to_owned()));
    }
    Ok(data.join("profiles").join(name.to_lowercase()))
}

/// Removes the lock of a Chromium that has died. Chromium itself would not, if the computer has had another name since.
#[cfg(unix)]
fn unlock(profile: &Path) -> io::Result<()> {
    use std::{os::unix::net::UnixStream, time::Duration};

    // One whose host has just died needs a moment to exit.
    for _ in 0..50 {
        if UnixStream::connect(fs::read_link(profile.join("SingletonSocket")).unwrap_or_default()).is_err() {
            let files = ["SingletonLock", "SingletonSocket", "SingletonCookie"];
            return files.iter().try_for_each(|file| if_there(fs::remove_file(profile.join(file))));
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Err(io::Error::other(format!("another browser has the profile {} open, so close that one", profile.display())))
}

fn if_there(removed: io::Result<()>) -> io::Result<()> {
    removed.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Sets the preferences anew at each launch, and keeps whatever else the profile holds.
pub fn prepare(profile: &Path, ca_file: Option<&Path>) -> io::Result<()> {
    #[cfg(unix)]
    unlock(profile)?;
    // The last session's cookies are wanted back, but never its tabs: they would load unasked and unguarded.
    for tabs in ["Sessions", "Sessions_Encrypted"] {
        if_there(fs::remove_dir_all(profile.join("Default").join(tabs)))?;
    }
    let file = profile.join("Default").join("Preferences");
    let stored = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).filter(Value::is_object);
    let mut preferences = stored.unwrap_or_else(|| json!({}));
    let before = preferences.clone();
    let trusted = ca_file.map(authorities::read).transpose()?.unwrap_or_default();
    let trusted: Vec<_> = trusted.iter().map(|certificate| BASE64_STANDARD.encode(certificate)).collect();
    // Chromium's own pop-ups are not in the picture, and would take keys meant for the page.
    set(&mut preferences, &["credentials_enable_service"], json!(false));
    set(&mut preferences, &["autofill", "profile_enabled"], json!(false));
    set(&mut preferences, &["autofill", "credit_card_enabled"], json!(false));
    // A new profile ignores the switch that says the same, and would drop its session cookies.
    set(&mut preferences, &["session", "restore_on_startup"], json!(1));
    // WebRTC would otherwise go round a proxy, and so round the site list.
    set(&mut preferences, &["webrtc", "ip_handling_policy"], json!("disable_non_proxied_udp"));
    // What the CACertificates policy sets: these are trusted as roots, with every other check still made.
    set(&mut preferences, &["certificates", "ca_certificates"], json!(trusted));
    if preferences != before {
        fs::create_dir_all(profile.join("Default"))?;
        let draft = file.with_extension("new");
        fs::write(&draft, preferences.to_string())?;
        fs::rename(draft, file)?;
    }
    Ok(())
}

fn set(preferences: &mut Value, path: &[&str], value: Value) {
    let place = path.iter().fold(preferences, |place, key| {
        if !place.is_object() {
            *place = json!({});
        }
        &mut place[key]
    });
    *place = value;
}
