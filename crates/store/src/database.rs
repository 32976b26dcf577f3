//! Opening the database and bringing it up to date.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, TransactionBehavior, config::DbConfig, types::ValueRef};
use rusqlite_migration::{M, Migrations};

use crate::{Result, Store, StoreError, disk, salvage::salvage};

/// A migration that has shipped is never edited: add another.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("../migrations/1.sql")),
    M::up(concat!(
        include_str!("../migrations/2-privacy.sql"),
        include_str!("../migrations/2-workflows.sql"),
        include_str!("../migrations/2-learning.sql"),
        include_str!("../migrations/2-predictions.sql"),
        include_str!("../migrations/2-batches.sql"),
        include_str!("../migrations/2-history.sql"),
        include_str!("../migrations/2-steering.sql"),
        include_str!("../migrations/2-insights.sql"),
    )),
    M::up(concat!(
        include_str!("../migrations/3-schedules.sql"),
        include_str!("../migrations/3-tasks.sql"),
        include_str!("../migrations/3-datasets.sql")
    )),
    M::up(include_str!("../migrations/4-results.sql")),
];

/// Left by a process that met damage, so that the next opening looks at the whole file.
const SUSPECT: &str = "tiller.db.suspect";

impl Store {
    /// If the error shows that the database is damaged, has the next opening check all of it.
    pub fn note(&self, error: &StoreError) {
        if matches!(error, StoreError::Damaged(_))
            && let Err(error) = disk::lock_file(&self.home.join(SUSPECT))
        {
            tracing::warn!(%error, "the damage could not be noted");
        }
    }
}

/// Where a damaged database was moved, and how many of its rows were kept.
pub(crate) struct Aside {
    pub path: PathBuf,
    pub rows: usize,
}

/// Also gives what became of a damaged database, and the lock that says that the database is in use.
pub(crate) fn open(home: &Path) -> Result<(Connection, Option<Aside>, File)> {
    // SQLite's own locks cover neither two processes that switch to WAL at once nor one that moves the file.
    let _lock = disk::lock_folder(home)?;
    let path = home.join("tiller.db");
    let (suspect, users) = (home.join(SUSPECT), home.join("database.lock"));
    let in_use = disk::lock_file(&users)?;
    // Another process would go on writing to the file that was moved.
    let thorough = suspect.exists() && in_use.try_lock().is_ok();
    let (database, aside) = match connect(&path, thorough) {
        Err(StoreError::Damaged(error)) => {
            tracing::warn!(%error, "the database is damaged");
            let aside = disk::set_aside(&path)?;
            for suffix in ["-wal", "-shm"] {
                let part = disk::with_suffix(&path, suffix);
                disk::unless_missing(fs::rename(&part, disk::with_suffix(&aside, suffix)))
                    .map_err(StoreError::file("move", &part))?;
            }
            let mut database = connect(&path, false)?;
            let kept = salvage(&aside, &mut database);
            let rows = kept.inspect_err(|error| tracing::warn!(%error, "nothing could be salvaged")).unwrap_or(0);
            tracing::info!(rows, "what could be read was kept");
            (database, Some(Aside { path: aside, rows }))
        }
        other => (other?, None),
    };
    if thorough {
        fs::remove_file(&suspect).and_then(|()| in_use.unlock()).map_err(StoreError::file("delete", &suspect))?;
    }
    // A file that is open only for writing cannot be share-locked everywhere.
    let in_use = File::open(&users).map_err(StoreError::file("open", &users))?;
    in_use.lock_shared().map_err(StoreError::file("lock", &users))?;
    Ok((database, aside, in_use))
}

fn connect(path: &Path, thorough: bool) -> Result<Connection> {
    // Created here for its mode. An existing file is not opened: closing it would drop this process's SQLite locks.
    match disk::private_file().create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(StoreError::file("create", path)(error)),
        _ => {}
    }
    let mut database = Connection::open(path)?;
    // Until the file proves to be sound and ours, closing must not write to it.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    database.busy_timeout(Duration::from_secs(30))?;
    database.set_transaction_behavior(TransactionBehavior::Immediate);

    let found: i64 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let known = MIGRATIONS.len();
    let Some(version) = usize::try_from(found).ok().filter(|version| *version <= known) else {
        return Err(StoreError::Newer { path: path.to_owned(), found, known });
    };
    database.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
    )?;
    for next in version + 1..=known {
        Migrations::from_slice(MIGRATIONS).to_version(&mut database, next)?;
    }
    // A full check would slow every start. This reads the root of each table that a run must write to.
    database.query_row(
        "SELECT (SELECT max(number) FROM runs), (SELECT max(rowid) FROM events), (SELECT max(run) FROM events),
                (SELECT count(*) FROM runs WHERE result IS NULL), (SELECT rowid FROM run_text LIMIT 1)",
        [],
        |_| Ok(()),
    )?;
    if thorough {
        let finding: String = database.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if finding != "ok" {
            return Err(damage(finding));
        }
        check_schema(&database)?;
        check_texts(&database)?;
    }
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(database)
}

fn damage(finding: String) -> StoreError {
    let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
    rusqlite::Error::SqliteFailure(corrupt, Some(finding)).into()
}

/// To SQLite's own check, a file that has lost a table or a column is sound.
fn check_schema(database: &Connection) -> Result<()> {
    const PARTS: &str = "SELECT part.name || coalesce('.' || field.name, '')
                         FROM sqlite_schema AS part LEFT JOIN pragma_table_info(part.name) AS field";
    let parts = |database: &Connection| -> rusqlite::Result<BTreeSet<String>> {
        database.prepare(PARTS)?.query_map([], |row| row.get(0))?.collect()
    };
    let mut whole = Connection::open_in_memory()?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut whole)?;
    parts(&whole)?.difference(&parts(database)?).next().map_or(Ok(()), |lost| Err(damage(format!("{lost} is missing"))))
}

/// SQLite's own check does not look inside a text.
fn check_texts(database: &Connection) -> rusqlite::Result<()> {
    let mut listed = database
        .prepare("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual')")?;
    for table in listed.query_map([], |row| row.get::<_, String>(0))? {
        let mut query = database.prepare(&format!("SELECT * FROM \"{}\"", table?.replace('"', "\"\"")))?;
        let columns = query.column_count();
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            for column in 0..columns {
                if let ValueRef::Text(bytes) = row.get_ref(column)? {
                    std::str::from_utf8(bytes)?;
                }
            }
        }
    }
    Ok(())
}
