//! `tabs.json`: the window's tabs, for its next start.

use serde::{Deserialize, Serialize};
use tiller_protocol::RunId;

use crate::{Result, Store, disk};

const FILE: &str = "tabs.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedTabs {
    pub tabs: Vec<SavedTab>,
    /// By its place in `tabs`.
    pub front: usize,
    /// Where the practice site was served. Its port may be taken at the next start.
    pub practice: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedTab {
    pub url: String,
    pub title: String,
    pub icon: Option<String>,
    /// Its conversation, oldest first.
    pub runs: Vec<RunId>,
    /// A run has had it, and the user has not touched it since.
    pub guarded: bool,
}

impl Store {
    /// A file that cannot be read is set aside, and counts as empty.
    pub fn saved_tabs(&self) -> Result<SavedTabs> {
        let path = self.home.join(FILE);
        let Some(json) = disk::read(&path)? else { return Ok(SavedTabs::default()) };
        if let Ok(tabs) = serde_json::from_slice(&json) {
            return Ok(tabs);
        }
        let _lock = disk::lock_folder(&self.home)?;
        disk::set_aside(&path).map(|_| SavedTabs::default())
    }

    pub fn save_tabs(&self, tabs: &SavedTabs) -> Result<()> {
        disk::replace(&self.home.join(FILE), &serde_json::to_vec(tabs)?)
    }
}
