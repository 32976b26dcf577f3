//! A run holds a file lock while it goes. The system frees the lock when the process dies, however it dies.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use tiller_protocol::RunId;

use crate::{Result, StoreError, disk};

/// Keep it until the run's `run_finished` event is stored.
#[derive(Debug)]
#[must_use = "a run whose lock is dropped is taken for dead"]
pub struct RunLock {
    file: File,
    path: PathBuf,
}

impl RunLock {
    /// `None` if it is held.
    pub(crate) fn take(home: &Path, run: &RunId) -> Result<Option<Self>> {
        let folder = home.join("running");
        disk::create_private_folder(&folder)?;
        let path = folder.join(disk::plain_name(&run.0)?);
        let file = disk::lock_file(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { file, path })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(StoreError::file("lock", &path)(error)),
        }
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        // Closing is not enough: a child that is being started shares the lock until it execs.
        if let Err(error) = disk::unless_missing(fs::remove_file(&self.path)).and(self.file.unlock()) {
            tracing::warn!(%error, path = %self.path.display(), "could not clear a run's lock");
        }
    }
}
