//! A run's pictures, as files in `screenshots/RUN/`.

use std::{collections::HashSet, fs, path::PathBuf};

use tiller_protocol::RunId;

use crate::{Result, Store, StoreError, disk, history};

impl Store {
    /// `name` is the file's whole name: letters, digits, dots, dashes and underscores.
    pub fn save_screenshot(&self, run: &RunId, name: &str, image: &[u8]) -> Result<()> {
        let folder = self.screenshot_folder(run)?;
        let path = folder.join(disk::plain_name(name)?);
        history::find(&self.database.lock(), run)?;
        disk::create_private_folder(&folder)?;
        let written = disk::private_file()
            .create(true)
            .truncate(true)
            .open(&path)
            .and_then(|mut file| std::io::Write::write_all(&mut file, image));
        written.map_err(StoreError::file("write", &path))
    }

    pub fn screenshot(&self, run: &RunId, name: &str) -> Result<Vec<u8>> {
        disk::read(&self.screenshot_folder(run)?.join(disk::plain_name(name)?))?
            .ok_or_else(|| StoreError::NoSuchScreenshot { run: run.clone(), name: name.to_owned() })
    }

    /// Deletes the pictures of finished runs that are older than the settings allow. A failure stops nothing else.
    pub fn expire_screenshots(&self) {
        if let Err(error) = self.delete_old_screenshots() {
            tracing::warn!(%error, "old screenshots were not deleted");
        }
    }

    fn delete_old_screenshots(&self) -> Result<()> {
        let Some(days) = self.settings()?.history.screenshot_days else { return Ok(()) };
        let folder = self.home.join("screenshots");
        let listed = disk::unless_missing(fs::read_dir(&folder)).map_err(StoreError::file("read", &folder))?;
        let Some(listed) = listed else { return Ok(()) };
        let kept: HashSet<_> = listed.flatten().map(|entry| entry.file_name()).collect();
        let old: Vec<String> = (self.database.lock())
            .prepare("SELECT id FROM runs WHERE started_ms < (unixepoch('subsec') - ? * 86400) * 1000 AND result IS NOT NULL")?
            .query_map([days], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        let mut expired = old.into_iter().filter(|run| kept.contains(std::ffi::OsStr::new(run)));
        expired.try_for_each(|run| self.delete_screenshots(&RunId(run)))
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
