//! Tells a run that lost its browser from one that failed by itself, and whether it may have sent something.

use tiller_browser::endpoint_name;
use tiller_protocol::{RunRequest, Status};

use crate::{
    Engine,
    run::{Ending, Fault, Journal},
};

const LOST: &str = "browser_lost";

pub fn is_loss(reason_code: Option<&str>) -> bool {
    matches!(reason_code, Some(LOST | "browser_closed" | "browser_unreachable"))
}

/// Where a run is that stands apart, or is in a connected browser.
pub struct Lifeline {
    endpoint: Option<String>,
    apart: bool,
}

impl Lifeline {
    pub fn of(request: &RunRequest) -> Option<Self> {
        let (endpoint, apart) = (request.connect.clone(), request.apart == Some(true));
        (apart || endpoint.is_some()).then_some(Self { endpoint, apart })
    }

    /// A dying browser shows as a crashed tab, a page that did not load or a missing target. So it is asked.
    pub async fn account_for(self, ending: &mut Ending, engine: &Engine, journal: &Journal) {
        let Some((status, code)) = ending.fault.as_ref().map(Fault::class) else { return };
        let browser = self.endpoint.as_deref().and_then(|it| ending.browser.take().or(engine.connection_to(it)));
        let is_gone = match browser {
            // Stop does not wait for an answer.
            Some(browser) if status == Status::Stopped => !browser.is_alive(),
            Some(browser) => browser.version().await.is_err(),
            None => false,
        };
        if !is_gone && !is_loss(Some(code)) {
            return;
        }
        if let Some(name) = self.endpoint.as_deref().and_then(endpoint_name)
            && is_gone
            && self.apart
            && (status == Status::Failed || code == "sign_in_failed")
        {
            let why = format!("The browser at {name} closed or went silent during the run.");
            ending.fault = Some(Fault::Unfit { code: LOST, why });
        }
        // Nobody saw what the page did last. A field can save itself late, and a request that was held is let go.
        if journal.has_touched()
            && let Err(error) = journal.set_submitted(true)
        {
            tracing::error!(%error, "what the run has sent could not be stored");
        }
    }
}
