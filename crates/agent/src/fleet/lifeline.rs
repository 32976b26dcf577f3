//! Tells a run that lost its browser from one that failed by itself, and whether it may have sent something.

use tiller_browser::{Browser, endpoint_name};
use tiller_protocol::{EventBody, RunRequest, Status, Verdict};
use tiller_store::{Store, StoreError};

use crate::{
    Engine,
    run::{Ending, Fault, Journal},
};

const LOST: &str = "browser_lost";
/// The actions whose request a page may send some time after their step has ended.
const PRESSES: [&str; 9] = ["click", "double_click", "press", "search", "check", "uncheck", "drag", "upload", "dialog"];

pub fn is_loss(reason_code: Option<&str>) -> bool {
    matches!(reason_code, Some(LOST | "browser_closed" | "browser_unreachable"))
}

/// The connected browser that a run which stands apart began with, and its name. With none, it is Tiller's own.
pub struct Lifeline(Option<(Browser, String)>);

impl Lifeline {
    pub fn of(engine: &Engine, request: &RunRequest) -> Option<Self> {
        let connection =
            |address: &str| engine.connection_to(address).filter(Browser::is_alive).zip(endpoint_name(address));
        (request.apart == Some(true)).then(|| Self(request.connect.as_deref().and_then(connection)))
    }

    /// A dying browser shows as a crashed tab, a page that did not load or a missing target. So it is asked.
    pub async fn account_for(self, ending: &mut Ending, store: &Store, journal: &Journal) {
        let class = ending.fault.as_ref().map(Fault::class);
        let Some((status, code)) = class.filter(|(status, _)| *status != Status::Stopped) else { return };
        match self.0 {
            Some((browser, name)) if browser.version().await.is_err() => {
                if status == Status::Failed || code == "sign_in_failed" {
                    let why = format!("The browser at {name} closed or went silent during the run.");
                    ending.fault = Some(Fault::Unfit { code: LOST, why });
                }
            }
            _ if is_loss(Some(code)) => {}
            _ => return,
        }
        // Nobody saw what the page did last, so only a run that pressed nothing is known to have sent nothing.
        if has_pressed(store, journal).unwrap_or(true)
            && let Err(error) = journal.set_submitted(true)
        {
            tracing::error!(%error, "what the run has sent could not be stored");
        }
    }
}

/// In a step that has ended. The journal knows of the one that is open.
fn has_pressed(store: &Store, journal: &Journal) -> Result<bool, StoreError> {
    let mut is_press = false;
    for event in store.events(journal.run())? {
        match event.body {
            EventBody::Action { action, .. } => is_press = PRESSES.contains(&action.as_str()),
            EventBody::Verification { verdict: Verdict::Verified | Verdict::NoEffect, .. } if is_press => {
                return Ok(true);
            }
            _ => {}
        }
    }
    Ok(false)
}
