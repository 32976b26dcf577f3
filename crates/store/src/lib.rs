//! Tiller's data folder: history, screenshots, settings, keys and secrets.
//!
//! Several processes may have one folder open at once. Every call blocks; those about keys may wait for the user to
//! unlock the keychain.

mod abandoned;
pub mod batches;
mod database;
pub mod datasets;
mod details;
mod disk;
mod downloads;
mod error;
mod history;
mod keychain;
mod keys;
pub mod learning;
mod listing;
mod lock;
mod metrics;
pub mod predictions;
mod results;
mod retention;
mod salvage;
pub mod schedules;
mod screenshots;
mod search;
mod secrets;
mod settings;
mod tabs;
pub mod tasks;
#[cfg(test)]
mod tests;
mod typed;
mod vault;
pub mod workflows;
mod zooms;

use std::path::{Path, PathBuf};

pub use disk::create_private_folder;
pub use error::StoreError;
pub use lock::RunLock;
use parking_lot::Mutex;
use rusqlite::Connection;
pub use secrets::Seed;
pub use tabs::{SavedTab, SavedTabs};
pub use typed::{TypedPassword, TypedPasswords};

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
    set_aside: Option<database::Aside>,
    keychain: keychain::Keychain,
    /// Shared by all that have the database open.
    _in_use: std::fs::File,
}

impl Store {
    /// Creates the folder if need be, and marks as stopped the runs whose process has died.
    pub fn open(home: impl Into<PathBuf>) -> Result<Self> {
        let home = home.into();
        match Self::open_once(home.clone()) {
            // The damage has been noted, so this time it is mended.
            Err(StoreError::Damaged(_)) => Self::open_once(home),
            opened => opened,
        }
    }

    fn open_once(home: PathBuf) -> Result<Self> {
        create_private_folder(&home)?;
        let (database, set_aside, _in_use) = database::open(&home)?;
        let keychain = keychain::Keychain::new(&home);
        let store = Self { keychain, home, database: Mutex::new(database), set_aside, _in_use };
        store.stop_abandoned_runs()?;
        store.expire();
        Ok(store)
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Where the database was moved, if this opening found it damaged. The user should be told.
    pub fn set_aside(&self) -> Option<&Path> {
        self.set_aside.as_ref().map(|aside| aside.path.as_path())
    }

    /// Whether anything was kept of a database that this opening set aside.
    pub fn has_salvaged(&self) -> bool {
        self.set_aside.as_ref().is_some_and(|aside| aside.rows > 0)
    }
}
