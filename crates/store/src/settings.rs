//! `settings.json`, which the user may also edit by hand.

use std::{convert::Infallible, path::PathBuf};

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

    /// Changes the settings as they are now, so that what another process has saved meanwhile is kept.
    pub fn update_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let Ok(()) = self.try_update_settings(|settings| {
            change(settings);
            Ok::<_, Infallible>(())
        })?;
        Ok(())
    }

    /// The same, but nothing is saved if `change` fails.
    pub fn try_update_settings<T, E>(
        &self,
        change: impl FnOnce(&mut Settings) -> std::result::Result<T, E>,
    ) -> Result<std::result::Result<T, E>> {
        let _lock = disk::lock_folder(&self.home)?;
        let mut settings = self.settings()?;
        let changed = change(&mut settings);
        if changed.is_ok() {
            self.write_settings(&settings)?;
        }
        Ok(changed)
    }

    fn write_settings(&self, settings: &Settings) -> Result<()> {
        disk::replace(&self.settings_path(), (serde_json::to_string_pretty(settings)? + "\n").as_bytes())
    }
}
