//! Why the page in front is not there, sorted for the window's error pages.

use tiller_protocol::{FailureKind, LoadFailure};

use super::State;

impl State {
    pub fn failure(&self) -> Option<LoadFailure> {
        if self.page().ok()?.crashed {
            return Some(LoadFailure { kind: FailureKind::Crashed, code: String::new() });
        }
        let load = &self.main_frame()?.load;
        let name = load.error.as_deref()?.trim_start_matches("net::");
        Some(match load.status.filter(|status| *status >= 400) {
            Some(status) => LoadFailure { kind: FailureKind::Status, code: format!("HTTP {status}") },
            None => LoadFailure { kind: kind_of(name), code: name.to_owned() },
        })
    }
}

/// `name` is Chromium's for a network error.
pub fn kind_of(name: &str) -> FailureKind {
    match name {
        "ERR_NAME_NOT_RESOLVED" | "ERR_NAME_RESOLUTION_FAILED" => FailureKind::NoSuchHost,
        "ERR_CONNECTION_REFUSED" => FailureKind::Refused,
        "ERR_CONNECTION_RESET" | "ERR_CONNECTION_CLOSED" | "ERR_EMPTY_RESPONSE" => FailureKind::HungUp,
        "ERR_CONNECTION_TIMED_OUT" | "ERR_TIMED_OUT" => FailureKind::TimedOut,
        "ERR_INTERNET_DISCONNECTED" | "ERR_ADDRESS_UNREACHABLE" => FailureKind::Offline,
        "ERR_TOO_MANY_REDIRECTS" => FailureKind::Redirects,
        _ if name.starts_with("ERR_CERT") || name.starts_with("ERR_SSL") => FailureKind::Certificate,
        _ if name.contains("PROXY") || name.contains("TUNNEL") => FailureKind::Proxy,
        _ => FailureKind::Other,
    }
}
