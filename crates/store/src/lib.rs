//! Tiller's data folder: history, screenshots, settings and keys.
//!
//! Several processes may have one folder open at once. Every call blocks; those about keys may wait for the user to
//! unlock the keychain.

mod abandoned;
pub mod batches;
mod database;
mod disk;
mod error;
mod history;
mod keychain;
mod keys;
pub mod learning;
mod lock;
pub mod predictions;
mod screenshots;
mod search;
mod settings;
#[cfg(test)]
mod tests;
pub mod workflows;

use std::path::{Path, PathBuf};

pub use disk::create_private_folder;
pub use error::StoreError;
pub use lock::RunLock;
use parking_lot::Mutex;
use rusqlite::Connection;

type Result<T> = std::result::Result<T, StoreError>;

/// `$TILLER_HOME`, or the platform's data folder.
pub fn default_home() -> Result<PathBuf> {
    match std::env::var_os("TILLER_HOME").filter(|home| !home.is_empty()) {
        Some(home) => std::path::absolute(&home).map_err(StoreError::file("find", &home)),
        None => {
            let folders = directories::ProjectDirs::from("", "", "tiller").ok_or(StoreError::NoHome)?;
            Ok(folders.data_local_dir().to_owned())
        }
    }
}

pub struct Store {
    home: PathBuf,
    database: Mutex<Connection>,
    set_aside: Option<PathBuf>,
    keychain: keychain::Keychain,
}

impl Store {
    /// Creates the folder if need be, and marks as stopped the runs whose process has died.
    pub fn open(home: impl Into<PathBuf>) -> Result<Self> {
        let home = home.into();
        create_private_folder(&home)?;
        let (database, set_aside) = database::open(&home)?;
        let store = Self { keychain: keychain::Keychain::new(&home), home, database: Mutex::new(database), set_aside };
        store.stop_abandoned_runs()?;
        Ok(store)
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Where the database was moved, if this opening found it damaged. The user should be told.
    pub fn set_aside(&self) -> Option<&Path> {
        self.set_aside.as_deref()
    }
}
