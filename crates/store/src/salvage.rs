//! Copies what can still be read of a damaged database into a new one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use rusqlite::{Connection, ErrorCode, params_from_iter, types::Value};

use crate::{Result, StoreError, batches, disk};

/// Gives the number of rows kept. The damaged file is only copied, so it stays as it was.
pub(crate) fn salvage(damaged: &Path, into: &mut Connection) -> Result<usize> {
    let folder = damaged.parent().unwrap_or(Path::new("."));
    let bench = tempfile::tempdir_in(folder).map_err(StoreError::file("write to", folder))?;
    let copy = bench.path().join("copy.db");
    for suffix in ["", "-wal"] {
        let part = disk::with_suffix(damaged, suffix);
        disk::unless_missing(fs::copy(&part, disk::with_suffix(&copy, suffix)))
            .map_err(StoreError::file("copy", &part))?;
    }
    if !has_header(&copy) {
        renew_header(&copy).map_err(StoreError::file("write to", &copy))?;
    }
    let from = Connection::open(&copy)?;
    // With this, SQLite reads a file that is shorter than its header says.
    from.pragma_update(None, "writable_schema", true)?;

    into.pragma_update(None, "foreign_keys", false)?;
    let kept = copy_tables(&from, into);
    into.pragma_update(None, "foreign_keys", true)?;
    kept
}

fn has_header(copy: &Path) -> bool {
    let read = Connection::open(copy).and_then(|it| it.pragma_query_value(None, "user_version", |_| Ok(())));
    !read.is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::NotADatabase))
}

/// Writes the header that all of Tiller's databases have, with no counts: <https://sqlite.org/fileformat2.html>.
fn renew_header(copy: &Path) -> io::Result<()> {
    let mut header = [0; 100];
    header[..16].copy_from_slice(b"SQLite format 3\0");
    // Pages of 4,096 bytes, a write-ahead log, no reserved space, and three fixed fractions.
    header[16..24].copy_from_slice(&[0x10, 0, 2, 2, 0, 64, 32, 32]);
    // The newest schema format, and UTF-8.
    (header[47], header[59]) = (4, 1);
    fs::OpenOptions::new().write(true).open(copy)?.write_all(&header)
}

fn copy_tables(from: &Connection, into: &mut Connection) -> Result<usize> {
    let change = into.transaction()?;
    // A table that a trigger fills is made anew from the rows that it sums.
    let tables: Vec<(String, bool)> = change
        .prepare(
            "SELECT name, NOT wr FROM pragma_table_list AS listed
             WHERE schema = 'main' AND type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'
               AND NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND instr(sql, 'INTO ' || listed.name))",
        )?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<rusqlite::Result<_>>()?;
    let (mut kept, mut has_all_ledgers) = (0, true);
    for (table, numbered) in tables {
        let copied = copy_table(from, &change, &table, numbered);
        let copied = copied.inspect_err(|error| tracing::warn!(%error, table, "a table could not be salvaged"));
        let Copied { rows, is_whole } = copied.unwrap_or_default();
        kept += rows;
        has_all_ledgers &= is_whole || table != "batch_rows";
    }
    if !has_all_ledgers {
        batches::mark_gaps(&change)?;
    }
    // A schedule outlives its workflow.
    change.execute(
        "UPDATE schedules SET workflow = NULL, paused = 1 WHERE workflow NOT IN (SELECT id FROM workflows)",
        [],
    )?;
    // A row whose owner is lost would attach itself to the next one of that number.
    loop {
        let orphans: Vec<(String, i64)> = change
            .prepare("SELECT \"table\", rowid FROM pragma_foreign_key_check WHERE rowid IS NOT NULL")?
            .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        if orphans.is_empty() {
            break;
        }
        for (table, number) in orphans {
            change.execute(&format!("DELETE FROM \"{table}\" WHERE rowid = ?"), [number])?;
        }
    }
    change.execute("DELETE FROM run_text WHERE rowid NOT IN (SELECT number FROM runs)", [])?;
    change.execute("DELETE FROM step_text WHERE rowid NOT IN (SELECT number FROM runs)", [])?;
    // What would have voided one may be among the lost rows.
    change.execute("UPDATE allowances SET void = 'the history was damaged' WHERE void IS NULL", [])?;
    change.commit()?;
    Ok(kept)
}

#[derive(Default)]
struct Copied {
    rows: usize,
    is_whole: bool,
}

/// Only names that the new database has go into SQL, and those are Tiller's own.
fn copy_table(from: &Connection, into: &Connection, table: &str, numbered: bool) -> rusqlite::Result<Copied> {
    let columns = |database: &Connection| -> rusqlite::Result<Vec<String>> {
        database.prepare("SELECT name FROM pragma_table_info(?)")?.query_map([table], |row| row.get(0))?.collect()
    };
    let old = columns(from)?;
    let shared = columns(into)?.into_iter().filter(|name| old.contains(name)).map(|name| format!("\"{name}\""));
    let names: Vec<String> = numbered.then(|| "rowid".to_owned()).into_iter().chain(shared).collect();
    let (list, marks) = (names.join(", "), vec!["?"; names.len()].join(", "));
    let from_here = if numbered { "rowid >= ? ORDER BY rowid" } else { "? IS NOT NULL" };
    let mut read = from.prepare(&format!("SELECT {list} FROM \"{table}\" WHERE {from_here}"))?;
    let mut write = into.prepare(&format!("INSERT OR IGNORE INTO \"{table}\" ({list}) VALUES ({marks})"))?;

    let (mut kept, mut next, mut misses) = (Copied { rows: 0, is_whole: true }, 0_i64, 0_u32);
    loop {
        let mut rows = read.query([next])?;
        let damage = loop {
            let row = match rows.next() {
                Ok(Some(row)) => row,
                Ok(None) => return Ok(kept),
                Err(error) => break error,
            };
            if numbered {
                let number: i64 = row.get(0)?;
                if number < next {
                    break rusqlite::Error::IntegralValueOutOfRange(0, number);
                }
                (next, misses) = (number.saturating_add(1), 0);
            }
            let values: rusqlite::Result<Vec<Value>> = (0..names.len()).map(|column| value(row, column)).collect();
            match values.and_then(|values| write.execute(params_from_iter(values))) {
                Ok(written) => kept = Copied { rows: kept.rows + written, is_whole: kept.is_whole && written > 0 },
                Err(error) => {
                    kept.is_whole = false;
                    tracing::debug!(%error, table, "a row could not be salvaged");
                }
            }
        };
        // Past a bad page the rows go on. They are tried one by one, and then in ever longer leaps.
        (misses, kept.is_whole) = (misses + 1, false);
        let leap = 1_i64.checked_shl(misses.saturating_sub(ONE_BY_ONE)).filter(|leap| numbered && *leap > 0);
        match leap.and_then(|leap| next.checked_add(leap)) {
            Some(further) => next = further,
            None => return if kept.rows > 0 { Ok(kept) } else { Err(damage) },
        }
    }
}

/// More rows than a page holds.
const ONE_BY_ONE: u32 = 1000;

/// Damaged text may not be UTF-8.
fn value(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<Value> {
    Ok(match row.get_ref(column)? {
        rusqlite::types::ValueRef::Text(bytes) => Value::Text(String::from_utf8_lossy(bytes).into_owned()),
        _ => row.get(column)?,
    })
}
