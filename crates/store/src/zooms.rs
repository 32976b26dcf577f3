//! `zoom.json`: the zoom of each site that has one, in per cent.

use std::collections::BTreeMap;

use crate::{Result, Store, disk};

impl Store {
    /// A file that cannot be read only costs the zooms.
    pub fn zooms(&self) -> BTreeMap<String, u16> {
        let read = || -> Result<_> {
            Ok(disk::read(&self.home.join("zoom.json"))?.map(|bytes| serde_json::from_slice(&bytes)).transpose()?)
        };
        read()
            .inspect_err(|error| tracing::warn!(%error, "the zooms are unreadable"))
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    pub fn save_zooms(&self, zooms: &BTreeMap<String, u16>) -> Result<()> {
        let _lock = disk::lock_folder(&self.home)?;
        disk::replace(&self.home.join("zoom.json"), &serde_json::to_vec(zooms)?)
    }
}
