//! Why a task was not taken, or a run could not be reached.

use tiller_protocol::RunId;
use tiller_store::StoreError;

use crate::{EngineError, run::Fault};

#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    /// It could never run as it is.
    #[error("{why}")]
    Unfit { code: &'static str, why: String },
    #[error("{asked} is more than this server allows ({allowed}); ask for less, or start `tiller serve` with {flag}.")]
    NotAllowed { asked: String, allowed: String, flag: &'static str },
    #[error("The server has {0} tasks in hand, which is all it takes; try again shortly, or raise --queue.")]
    QueueFull(usize),
    #[error("{0} event streams are open, which is all that the server takes; close one, or try again shortly.")]
    TooManyFollowers(usize),
    #[error("This idempotency key came with a different request, which started run {0}; give each task its own key.")]
    KeyReused(RunId),
    #[error("This idempotency key started run {0}, which has since been deleted; use a new key to run the task again.")]
    RunDeleted(RunId),
    #[error("Run {0} belongs to another Tiller program, so stop it or answer it there.")]
    Elsewhere(RunId),
    #[error("Run {0} has ended, but its end could not be stored; see that the disk has space.")]
    EndNotStored(RunId),
    #[error("The server is shutting down, so try again once it is back.")]
    Closing,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl TaskError {
    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unfit { code, .. } => code,
            Self::NotAllowed { .. } => "not_allowed",
            Self::QueueFull(_) => "queue_full",
            Self::TooManyFollowers(_) => "too_many_followers",
            Self::KeyReused(_) => "key_reused",
            Self::RunDeleted(_) => "run_deleted",
            Self::Elsewhere(_) => "not_running",
            Self::EndNotStored(_) => "database",
            Self::Closing => "shutting_down",
            Self::Engine(error) => error.code(),
        }
    }

    pub(super) fn unfit(fault: impl Into<Fault>) -> Self {
        match fault.into() {
            Fault::Engine(error) => Self::Engine(error),
            fault => Self::Unfit { code: fault.class().1, why: fault.to_string() },
        }
    }
}

impl From<StoreError> for TaskError {
    fn from(error: StoreError) -> Self {
        Self::Engine(error.into())
    }
}
