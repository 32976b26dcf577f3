//! Sessions: a tab and the gate's memory, kept from one run to the next for a caller that is a model.
//!
//! The caller proposes, as a planner does. Only the options that the session was opened with are the user's words.

mod offer;
mod state;

use std::sync::Arc;

use parking_lot::Mutex;
pub use state::Session;
use tiller_protocol::{
    Action, ApprovalPolicy, Reply, RunRequest, SessionCall, SessionCommand, SessionId, SessionReply, quoted,
};
use tiller_rules::steps;
use tokio::sync::OwnedMutexGuard;

use crate::{Engine, EngineError, privacy::PrivacyError};

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error("There is no session {0}, so open one first.")]
    Unknown(u32),
    #[error("The browser or its tab has closed or crashed, so the page is gone; go to its address again.")]
    Lost,
    #[error("The page could not be left, so its tab was closed; the next call gets an empty one.")]
    Trapped,
    #[error("The page did not answer in time, so it is not shown; observe it again.")]
    Silent,
    #[error("{0} The tab was closed, and the next call gets an empty one.")]
    Withheld(PrivacyError),
}

impl SessionError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unknown(_) => "no_such_session",
            Self::Lost | Self::Trapped => "page_lost",
            Self::Silent => "page_silent",
            Self::Withheld(error) => error.code(),
        }
    }
}

/// A session, had by one run or look at a time.
pub type Held = OwnedMutexGuard<Session>;

#[derive(Default)]
pub struct Sessions(Mutex<Vec<Entry>>);

#[derive(Clone)]
struct Entry {
    options: Arc<RunRequest>,
    session: Arc<tokio::sync::Mutex<Session>>,
}

impl Sessions {
    fn entry(&self, SessionId(id): SessionId) -> Result<Entry, SessionError> {
        self.0.lock().get(id as usize).cloned().ok_or(SessionError::Unknown(id))
    }

    /// Waits for whoever has it.
    pub async fn hold(&self, id: SessionId) -> Result<Held, EngineError> {
        Ok(self.entry(id)?.session.lock_owned().await)
    }

    pub async fn close(&self) {
        let all = std::mem::take(&mut *self.0.lock());
        for Entry { session, .. } in all {
            session.lock().await.close().await;
        }
    }
}

impl Engine {
    pub(crate) async fn session(&self, command: SessionCommand) -> Result<Reply, EngineError> {
        match command {
            SessionCommand::OpenSession { options } => Ok(self.open_session(*options).await),
            SessionCommand::CallSession { session, call, attended } => {
                let options = self.sessions.entry(session)?.options;
                self.start_run(RunRequest { session: Some(session), ..request(&options, call, attended)? })
            }
            SessionCommand::ObserveSession { session, look } => {
                let mut session = self.sessions.hold(session).await?;
                Ok(Reply::Text { text: Box::pin(session.observe(self, look)).await? })
            }
            SessionCommand::OfferWorkflows => self.offer_workflows().await,
            SessionCommand::StampOffer => self.blocking(Self::stamp_offer).await,
        }
    }

    async fn open_session(&self, options: RunRequest) -> Reply {
        let options = Arc::new(options);
        let session = Arc::new(tokio::sync::Mutex::new(Session::new(Arc::clone(&options))));
        let (engine, mut held) = (self.clone(), Arc::clone(&session).lock_owned().await);
        tokio::spawn(async move {
            // The first call tries again, and can tell the caller what is wrong.
            if let Err(error) = held.tab(&engine).await {
                tracing::warn!(%error, "a session's tab did not open");
            }
        });
        let mut all = self.sessions.0.lock();
        let id = SessionId(u32::try_from(all.len()).unwrap_or(u32::MAX));
        all.push(Entry { options, session });
        Reply::Session(SessionReply::SessionOpened { session: id })
    }
}

/// The call says what to do, and the user's options alone say what may be done.
fn request(options: &RunRequest, call: SessionCall, attended: bool) -> Result<RunRequest, EngineError> {
    let approve = match options.approve {
        ApprovalPolicy::Ask | ApprovalPolicy::Standing if attended => ApprovalPolicy::Ask,
        ApprovalPolicy::Ask | ApprovalPolicy::Standing => ApprovalPolicy::Standing,
        fixed => fixed,
    };
    let request = RunRequest { approve, attended, url: None, ..options.clone() };
    // A caller that names a target badly is told so, as a planner is, and its single steps are nobody's habits.
    let plain = |goal, request| RunRequest { goal, plain: Some(true), no_learn: true, attended: false, ..request };
    Ok(match call {
        SessionCall::Open { url } => plain(going_to(&url)?, RunRequest { dry_run: false, ..request }),
        SessionCall::Act { steps } => plain(steps, request),
        SessionCall::Run { goal, url } => RunRequest { goal, url, ..request },
        SessionCall::Workflow { workflow } => RunRequest { workflow: Some(workflow), ..request },
    })
}

/// The one step that opens an address, whatever other steps the address may seem to hold.
fn going_to(address: &str) -> Result<String, EngineError> {
    let step = steps::url(address).and_then(|url| {
        let wanted = [Action::Navigate { url: url.clone() }];
        let spellings = [format!("go to {url}"), format!("go to {}", quoted(&url))];
        spellings.into_iter().find(|step| steps::parse(step).is_ok_and(|actions| actions == wanted))
    });
    step.ok_or_else(|| EngineError::NotAnAddress(address.to_owned()))
}
