//! A run's files in `downloads/`: what it downloaded, and its data if that was saved.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use rusqlite::{Connection, OptionalExtension, params};
use tiller_protocol::{DataFormat, Event, EventBody, RunId};

use crate::{Result, Store, StoreError, disk};

/// Some disks keep a file's time only this finely.
const COARSE_TIME: Duration = Duration::from_secs(2);

impl Store {
    pub fn downloads_folder(&self) -> PathBuf {
        self.home.join("downloads")
    }

    /// Where the run's extracted data is saved.
    pub fn data_file(&self, run: &RunId, format: DataFormat) -> PathBuf {
        let extension = match format {
            DataFormat::Csv => "csv",
            DataFormat::Json => "json",
        };
        self.downloads_folder().join(format!("tiller-{run}.{extension}"))
    }

    pub(crate) fn delete_downloads(&self, database: &Connection, run: &RunId) -> Result<()> {
        let saved = [DataFormat::Csv, DataFormat::Json].map(|format| self.data_file(run, format));
        for path in own_downloads(database, run)?.iter().chain(&saved).filter(|path| self.is_in_downloads(path)) {
            disk::unless_missing(fs::remove_file(path)).map_err(StoreError::file("delete", path))?;
        }
        Ok(())
    }

    /// A plain file in `downloads/`, unless that folder is a link to somewhere else.
    fn is_in_downloads(&self, path: &Path) -> bool {
        let (Ok(home), Some(Ok(folder))) = (self.home.canonicalize(), path.parent().map(Path::canonicalize)) else {
            return false;
        };
        folder == home.join("downloads") && path.symlink_metadata().is_ok_and(|it| it.is_file())
    }
}

/// A name may since have gone to another file, so only one counts that was written in the run's time and that no later
/// run claims.
fn own_downloads(database: &Connection, run: &RunId) -> Result<Vec<PathBuf>> {
    const ENDING: &str = "SELECT number, started_ms, json FROM runs JOIN events ON run = id WHERE id = ?
                          ORDER BY seq DESC LIMIT 1";
    const CLAIMED: &str = "SELECT 1 FROM runs, json_each(iif(json_valid(result), result, '{}'), '$.downloads') AS file
                           WHERE number > ? AND file.value = ?";
    let ending: Option<(i64, i64, String)> =
        database.query_row(ENDING, [&run.0], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?))).optional()?;
    let Some((number, started_ms, json)) = ending else { return Ok(Vec::new()) };
    let Ok(Event { body: EventBody::RunFinished(result), at_ms, .. }) = serde_json::from_str(&json) else {
        return Ok(Vec::new());
    };
    let began = Duration::from_millis(started_ms.unsigned_abs()).saturating_sub(COARSE_TIME);
    let time = began..=Duration::from_millis(at_ms) + COARSE_TIME;
    let mut own = Vec::new();
    for path in result.downloads {
        let written =
            path.metadata().and_then(|it| it.modified()).ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        if written.is_some_and(|at| time.contains(&at))
            && !database.prepare_cached(CLAIMED)?.exists(params![number, path.to_string_lossy()])?
        {
            own.push(path);
        }
    }
    Ok(own)
}
