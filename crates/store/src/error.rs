use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;
use tiller_protocol::RunId;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("This account has no home folder, so set TILLER_HOME to a folder for Tiller's data.")]
    NoHome,
    #[error("Could not {verb} {}: {cause}.", path.display())]
    File { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error(
        "{} was written by a newer Tiller (format {found}; this one reads up to {known}), so update Tiller or set \
         TILLER_HOME to another folder.",
        path.display()
    )]
    Newer { path: PathBuf, found: i64, known: usize },
    #[error(
        "The history is damaged ({0}). Close every Tiller and start it again: it then sets the file aside, and keeps \
         what can be read."
    )]
    Damaged(rusqlite::Error),
    #[error("The disk that holds Tiller's data folder is full, so free some space and try again.")]
    DiskFull,
    #[error("Another program is holding the history, perhaps a Tiller suspended with Ctrl-Z; continue it or end it.")]
    Held,
    #[error("Could not use the history database: {0}.")]
    Database(rusqlite::Error),
    #[error("Could not bring the history database up to date: {0}.")]
    Migration(Box<rusqlite_migration::Error>),
    #[error("Could not write a record as JSON: {0}.")]
    Encode(#[from] serde_json::Error),
    #[error("There is no run {0:?}; `tiller history list` shows the ones there are.")]
    NoSuchRun(String),
    #[error("Several runs start with {0:?}, so give more of the id.")]
    AmbiguousRun(String),
    #[error("Run {0} is still going, so stop it first.")]
    StillRunning(RunId),
    #[error("Run {run} has no screenshot {name:?}.")]
    NoSuchScreenshot { run: RunId, name: String },
    #[error("{0:?} cannot name a run or a screenshot: use letters, digits, dots, dashes and underscores.")]
    BadName(String),
    #[error("The settings in {} cannot be read ({cause}), so correct the file or delete it.", path.display())]
    BrokenSettings { path: PathBuf, cause: serde_json::Error },
    #[error("The {noun}s in {} cannot be read, so save the {noun} again.", path.display())]
    BrokenKeys { path: PathBuf, noun: &'static str },
    #[error("{} is missing or damaged, and unlocks the {noun}s; put it back, or save the {noun} again.", path.display())]
    NoCipherKey { path: PathBuf, noun: &'static str },
    #[error("The {name} {noun} is in the keychain, which {why}; unlock it, or save the {noun} again.")]
    Keychain { name: String, noun: &'static str, why: String },
}

impl StoreError {
    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoHome | Self::File { .. } => "data_folder",
            Self::Newer { .. } => "newer_database",
            Self::Damaged(_) => "damaged_database",
            Self::DiskFull => "disk_full",
            Self::Held | Self::Database(_) | Self::Migration(_) | Self::Encode(_) => "database",
            Self::NoSuchRun(_) => "no_such_run",
            Self::AmbiguousRun(_) => "ambiguous_run",
            Self::StillRunning(_) => "still_running",
            Self::NoSuchScreenshot { .. } => "no_such_screenshot",
            Self::BadName(_) => "bad_name",
            Self::BrokenSettings { .. } => "broken_settings",
            Self::BrokenKeys { .. } | Self::NoCipherKey { .. } => "broken_keys",
            Self::Keychain { .. } => "keychain",
        }
    }

    pub(crate) fn file(verb: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::File { verb, path: path.as_ref().to_owned(), cause },
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(error),
            Some(ErrorCode::DatabaseBusy) => Self::Held,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            // Tiller writes only UTF-8.
            _ if matches!(error, rusqlite::Error::Utf8Error(..)) => Self::Damaged(error),
            _ if names_a_lost_part(&error) => Self::Damaged(error),
            // The log's index could not grow, which is how a full disk shows on opening.
            _ if error.sqlite_error().is_some_and(|it| it.extended_code == rusqlite::ffi::SQLITE_IOERR_SHMSIZE) => {
                Self::DiskFull
            }
            _ => Self::Database(error),
        }
    }
}

/// SQLite has no code for a table or column that is gone.
fn names_a_lost_part(error: &rusqlite::Error) -> bool {
    let (rusqlite::Error::SqliteFailure(_, Some(msg)) | rusqlite::Error::SqlInputError { msg, .. }) = error else {
        return false;
    };
    ["no such table:", "no such column:", "has no column named"].iter().any(|words| msg.contains(words))
}

impl From<rusqlite_migration::Error> for StoreError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::Migration(Box::new(other)),
        }
    }
}
