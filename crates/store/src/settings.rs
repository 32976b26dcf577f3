//! `settings.json`, which the user may also edit by hand.

use std::path::PathBuf;

use tiller_protocol::Settings;

use crate::{Result, Store, StoreError, disk};

impl Store {
    pub fn settings_path(&self) -> PathBuf {
        self.home.join("settings.json")
    }

    /// Read afresh each time, since another process may have changed them.
    pub fn settings(&self) -> Result<Settings> {
        let path = self.settings_path();
        let Some(bytes) = disk::read(&path)? else { return Ok(Settings::default()) };
        // Some Windows editors start a file with a byte order mark.
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map_err(|cause| StoreError::BrokenSettings { path, cause })
    }

    /// The stored allowances stay, since a run may have added one meanwhile. A file that cannot be read is set aside.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        let mut settings = settings.clone();
        let _lock = disk::lock_folder(&self.home)?;
        match self.settings() {
            Ok(stored) => settings.gate.allowances = stored.gate.allowances,
            Err(StoreError::BrokenSettings { path, .. }) => drop(disk::set_aside(&path)?),
            Err(error) => return Err(error),
        }
        self.write_settings(&settings)
    }

    /// Saves `to` only if the settings are still `from`, and says whether they were. The stored allowances stay.
    pub fn replace_settings(&self, from: &Settings, to: &Settings) -> Result<bool> {
        let _lock = disk::lock_folder(&self.home)?;
        let (mut stored, mut to) = (self.settings()?, to.clone());
        to.gate.allowances = std::mem::replace(&mut stored.gate.allowances, from.gate.allowances.clone());
        if stored != *from {
            return Ok(false);
        }
        self.write_settings(&to).map(|()| true)
    }

    /// Changes the settings as they are now, so that what another process has saved meanwhile is kept.
    pub fn update_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let _lock = disk::lock_folder(&self.home)?;
        let mut settings = self.settings()?;
        change(&mut settings);
        self.write_settings(&settings)
    }

    fn write_settings(&self, settings: &Settings) -> Result<()> {
        disk::replace(&self.settings_path(), (serde_json::to_string_pretty(settings)? + "\n").as_bytes())
    }
}
