//! A batch's results file, which its user may have written in too.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::{Result, Store, disk};

impl Store {
    /// If the file holds anything but what a batch left there, copies it and gives the copy's path.
    pub fn keep_edited_results(&self, path: &Path) -> Result<Option<PathBuf>> {
        let written: Vec<Option<Vec<u8>>> = (self.database.lock())
            .prepare_cached("SELECT results_hash FROM batches WHERE results = ?")?
            .query_map([path.to_string_lossy()], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        if !path.is_file() {
            return Ok(None);
        }
        let is_edited = |bytes: &Vec<u8>| !bytes.is_empty() && !written.contains(&Some(Sha256::digest(bytes).to_vec()));
        let Some(edited) = disk::read(path)?.filter(is_edited) else { return Ok(None) };
        let copy = name_for_copy(path);
        disk::replace(&copy, &edited)?;
        self.note_results(path, &edited)?;
        Ok(Some(copy))
    }

    /// Tells the ledgers that name this file what Tiller has written in it.
    pub fn note_results(&self, path: &Path, content: &[u8]) -> Result<()> {
        let values = (Sha256::digest(content).to_vec(), path.to_string_lossy());
        self.database
            .lock()
            .prepare_cached("UPDATE batches SET results_hash = ? WHERE results = ?")?
            .execute(values)?;
        Ok(())
    }
}

fn name_for_copy(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    disk::first_free(|number| path.with_file_name(format!("{stem}-edited-{number}.csv")))
}
