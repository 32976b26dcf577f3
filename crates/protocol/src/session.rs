//! Sessions: a tab that stays open from one run to the next, for a caller that is a model and not the user.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{RunRequest, WorkflowCall};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct SessionId(pub u32);

/// A session does one thing at a time, and lasts until the Engine closes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum SessionCommand {
    /// `SessionOpened`, at once, while the browser starts. The options are the user's, and hold for every call.
    OpenSession { options: Box<RunRequest> },
    /// `Started`. `attended` says that the user can be asked.
    CallSession { session: SessionId, call: SessionCall, attended: bool },
    /// `Text`: the session's page, as a model is shown it.
    ObserveSession { session: SessionId, look: SessionLook },
    /// `Workflows`: those that a caller may know of, without their passwords.
    OfferWorkflows,
    /// `OfferStamp`, which costs far less than the offer.
    StampOffer,
}

/// What the caller asks for. None of it counts as the user's words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SessionCall {
    Open {
        url: String,
    },
    /// Plain steps, with no model.
    Act {
        steps: String,
    },
    Run {
        goal: String,
        url: Option<String>,
    },
    Workflow {
        workflow: WorkflowCall,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SessionLook {
    Now,
    /// At the page as the run that has just ended left it. If the run lost the tab, the text is empty.
    AfterRun,
    /// The same, once the page has stopped loading or has had a moment to.
    AfterLoad,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum SessionReply {
    SessionOpened {
        session: SessionId,
    },
    /// It differs whenever the offered workflows may.
    OfferStamp {
        stamp: String,
    },
}
