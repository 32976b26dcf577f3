//! A run's pictures, as files in `screenshots/RUN/`.

use std::{fs, path::PathBuf};

use tiller_protocol::RunId;

use crate::{Result, Store, StoreError, disk, history};

impl Store {
    /// `name` is the file's whole name: letters, digits, dots, dashes and underscores.
    pub fn save_screenshot(&self, run: &RunId, name: &str, image: &[u8]) -> Result<()> {
        let folder = self.screenshot_folder(run)?;
        let path = folder.join(disk::plain_name(name)?);
        history::find(&self.database.lock(), run)?;
        disk::create_private_folder(&folder)?;
        fs::write(&path, image).map_err(StoreError::file("write", &path))
    }

    pub fn screenshot(&self, run: &RunId, name: &str) -> Result<Vec<u8>> {
        disk::read(&self.screenshot_folder(run)?.join(disk::plain_name(name)?))?
            .ok_or_else(|| StoreError::NoSuchScreenshot { run: run.clone(), name: name.to_owned() })
    }

    pub(crate) fn delete_screenshots(&self, run: &RunId) -> Result<()> {
        let folder = self.screenshot_folder(run)?;
        disk::unless_missing(fs::remove_dir_all(&folder)).map_err(StoreError::file("delete", &folder))?;
        Ok(())
    }

    fn screenshot_folder(&self, run: &RunId) -> Result<PathBuf> {
        Ok(self.home.join("screenshots").join(disk::plain_name(&run.0)?))
    }
}
