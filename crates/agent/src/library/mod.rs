//! Saved workflows.

use tiller_protocol::{LibraryCommand, Reply, Workflow};
use tiller_store::Store;

use crate::{Engine, EngineError};

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {}

impl LibraryError {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}

impl Engine {
    pub(crate) async fn library(&self, _command: LibraryCommand) -> Result<Reply, EngineError> {
        Ok(Reply::Done)
    }
}

/// With no revision, the current one. Gives the revision too.
pub fn load(_store: &Store, _name: &str, _revision: Option<u32>) -> Result<(Workflow, u32), EngineError> {
    Ok((Workflow::default(), 0))
}

/// Whether a workflow may have this name.
pub fn check_name(_name: &str) -> Result<(), EngineError> {
    Ok(())
}

/// As a new workflow, or as a new revision of the one of its name. Gives the revision.
pub fn save(_store: &Store, _workflow: &Workflow, _note: &str) -> Result<u32, EngineError> {
    Ok(0)
}

/// As [`save`], but `None` and no change if `based_on` is no longer the current revision.
pub fn revise(_store: &Store, _workflow: &Workflow, _based_on: u32, _note: &str) -> Result<Option<u32>, EngineError> {
    Ok(None)
}

/// The `Workflow` reply.
pub fn show(_store: &Store, _name: &str) -> Result<Reply, EngineError> {
    Ok(Reply::Done)
}
