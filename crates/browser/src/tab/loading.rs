//! How far each frame has got with loading, and how long that is worth waiting for.

use std::time::Duration;

use tiller_protocol::FailureKind;
use tokio::time::Instant;

use super::{
    failure::kind_of,
    state::{Frame, State},
};
use crate::cdp::events::Event;

/// A navigation that a script asks for may come to nothing, and no event says so.
const TO_START: Duration = Duration::from_millis(500);
/// Once the markup is in, the rest (images, trackers) is given this long.
const FOR_THE_REST: Duration = Duration::from_secs(2);
/// A frame inside the page may be an advert.
const FOR_A_FRAME: Duration = Duration::from_secs(5);
pub const NOT_SIGNED_IN: &str = "ERR_INVALID_AUTH_CREDENTIALS";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Idle,
    Asked(Instant),
    Fetching(Instant),
    Parsing(Instant),
    Parsed(Instant),
}

/// A request for a document.
#[derive(Debug, Clone, Default)]
pub struct Load {
    request: String,
    pub get: bool,
    pub status: Option<u16>,
    /// Chromium's name for what went wrong.
    pub error: Option<String>,
}

impl Load {
    /// Whether asking again is both safe and likely to help.
    pub fn is_worth_repeating(&self) -> bool {
        let reset = ["ERR_CONNECTION_RESET", "ERR_CONNECTION_CLOSED", "ERR_EMPTY_RESPONSE", "ERR_NETWORK_CHANGED"];
        let broke = self.error.as_ref().is_some_and(|error| reset.iter().any(|name| error.ends_with(name)));
        self.get && (broke || matches!(self.status, Some(502..=504)))
    }

    /// Why there is no page. An error status is not that: the site has answered.
    pub fn failure(&self) -> Option<String> {
        self.error.as_deref().filter(|error| self.status.is_none() || error.ends_with(NOT_SIGNED_IN)).map(explain)
    }
}

/// A network error in words, with what to try.
pub fn explain(error: &str) -> String {
    let name = error.trim_start_matches("net::");
    let words = match kind_of(name) {
        _ if name == NOT_SIGNED_IN => {
            "it asks for a user name and password (HTTP sign-in), so open it in Tiller's window and sign in there first"
        }
        _ if name == "ERR_UNSAFE_PORT" => "browsers refuse that port, so check the address",
        _ if name == "ERR_CERT_AUTHORITY_INVALID" => {
            "its certificate is not trusted; for a private authority, set a CA file"
        }
        FailureKind::NoSuchHost => "no such site was found, so check the address",
        FailureKind::Refused => "nothing is listening there, so check the address and that the site is up",
        FailureKind::HungUp => "the site hung up without answering",
        FailureKind::TimedOut => "the site did not answer in time",
        FailureKind::Offline => "there is no route to it, so check the network",
        FailureKind::Redirects => "it redirects in a circle",
        FailureKind::Certificate => "its certificate or encryption is not valid",
        FailureKind::Proxy => "the proxy could not be used, so check its setting",
        FailureKind::Status | FailureKind::Crashed | FailureKind::Other => "the request failed",
    };
    format!("{words} ({name})")
}

impl State {
    pub fn apply_loading(&mut self, page: &str, event: &Event) {
        let now = Instant::now();
        match event {
            Event::WindowOpen(open) => self.popup = Some((open.url.clone(), now)),
            Event::NavigationRequested(asked) if asked.disposition == "currentTab" => {
                self.frame(page, &asked.frame_id).ask(now);
            }
            Event::LoadingStarted(started) => {
                let frame = self.frame(page, &started.frame_id);
                frame.spinning = true;
                frame.ask(now);
            }
            Event::RequestSent(sent) if sent.r#type.as_deref() == Some("Document") => {
                let Some(id) = &sent.frame_id else { return };
                let frame = self.frame(page, id);
                frame.next_load =
                    Load { request: sent.request_id.clone(), get: sent.request.method == "GET", ..Load::default() };
                frame.phase = Phase::Fetching(now);
            }
            Event::Responded(responded) => {
                if let Some(frame) = self.loading(&responded.request_id) {
                    frame.next_load.status = Some(responded.response.status);
                }
            }
            Event::RequestFailed(failed) => match self.loading(&failed.request_id) {
                // It became a download, or had no content: the old document stays.
                Some(frame) if failed.canceled == Some(true) => frame.phase = Phase::Idle,
                Some(frame) => frame.next_load.error = Some(failed.error_text.clone()),
                None => {}
            },
            Event::Navigated(navigated) => {
                let info = &navigated.frame;
                self.last_document += 1;
                let document = self.last_document;
                let frame = self.frame(page, &info.id);
                frame.parent = frame.parent.take().or_else(|| info.parent_id.clone());
                let url = format!("{}{}", info.url, info.url_fragment.as_deref().unwrap_or_default());
                frame.url = info.unreachable_url.clone().unwrap_or(url);
                frame.document = document;
                frame.load = std::mem::take(&mut frame.next_load);
                if info.unreachable_url.is_some() {
                    frame.load.error.get_or_insert_with(|| "ERR_FAILED".to_owned());
                }
                frame.pdf.commit(&info.mime_type);
                // A pop-up starts loading before we are attached to it.
                (frame.phase, frame.spinning) = (Phase::Parsing(now), true);
            }
            Event::MovedWithin(moved) => {
                let frame = self.frame(page, &moved.frame_id);
                // A link to "#" leads nowhere.
                frame.url = moved.url.strip_suffix('#').unwrap_or(&moved.url).to_owned();
                if matches!(frame.phase, Phase::Asked(_)) {
                    frame.phase = Phase::Idle;
                }
            }
            Event::Lifecycle(step) => {
                let frame = self.frame(page, &step.frame_id);
                match (step.name.as_str(), frame.phase) {
                    ("DOMContentLoaded", Phase::Parsing(_)) => frame.phase = Phase::Parsed(now),
                    ("load", Phase::Parsing(_) | Phase::Parsed(_)) => frame.phase = Phase::Idle,
                    _ => {}
                }
            }
            Event::LoadingStopped(stopped) => {
                if let Some(frame) = self.frames.get_mut(&stopped.frame_id) {
                    (frame.phase, frame.spinning) = (Phase::Idle, false);
                }
            }
            _ => {}
        }
    }

    /// After a wait for the user, every load has its whole time again.
    pub fn restart_loads(&mut self) {
        for frame in self.frames.values_mut() {
            if let Phase::Fetching(since) | Phase::Parsing(since) = &mut frame.phase {
                *since = Instant::now();
            }
        }
    }

    fn loading(&mut self, request: &str) -> Option<&mut Frame> {
        self.frames.values_mut().find(|frame| frame.next_load.request == request)
    }

    /// Whether the page in front has got a new document since the action began.
    pub fn has_moved_on(&self) -> bool {
        self.fronted.last().is_some_and(|page| self.traffic.has_replaced(page))
    }

    pub fn was_left_by_input(&self) -> bool {
        self.traffic.sent && self.has_moved_on()
    }

    pub fn is_fetching(&self) -> bool {
        self.main_frame().is_some_and(|frame| matches!(frame.phase, Phase::Fetching(_)))
    }

    /// Until when the loads in the page in front are worth waiting for. `None` when there is nothing to wait for.
    pub fn loading_until(&self, load_time: Duration) -> Option<Instant> {
        let front = self.fronted.last()?;
        let frames = self.frames.iter().filter(|(_, frame)| frame.page == *front).filter_map(|(id, frame)| {
            let matters = id == front || self.traffic.acted_in.as_ref() == Some(id);
            match frame.phase {
                Phase::Idle => None,
                _ if !matters && !self.traffic.is_young() => None,
                Phase::Asked(since) => Some(since + TO_START),
                Phase::Fetching(since) | Phase::Parsing(since) => {
                    Some(since + if matters { load_time } else { FOR_A_FRAME })
                }
                Phase::Parsed(since) => Some(since + FOR_THE_REST),
            }
        });
        frames
            .chain(self.popup.as_ref().map(|(_, since)| *since + 2 * TO_START))
            .max()
            .filter(|until| *until > Instant::now())
    }
}

impl Frame {
    fn ask(&mut self, now: Instant) {
        if matches!(self.phase, Phase::Idle | Phase::Parsed(_)) {
            self.phase = Phase::Asked(now);
        }
    }
}
