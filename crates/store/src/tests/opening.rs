use std::{fs, sync::Barrier, thread};

use rusqlite::Connection;
use tiller_protocol::{Moment, RowState, Status};

use super::*;

/// Fields may have been added since, but each old one must have kept its name and value.
fn assert_keeps(now: &Value, old: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(name, old)| assert_keeps(&now[name], old)),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, old)| assert_keeps(&now[index], old)),
        _ => assert_eq!(now, old),
    }
}

#[test]
fn a_folder_of_format_1_still_opens() {
    let home = TempDir::new().unwrap();
    let old = Connection::open(home.path().join("tiller.db")).unwrap();
    old.execute_batch(include_str!("fixtures/format-1.sql")).unwrap();
    let stored: String =
        old.query_row("SELECT json_group_array(json(json) ORDER BY seq) FROM events", [], |row| row.get(0)).unwrap();
    drop(old);
    let settings = include_str!("fixtures/settings-1.json");
    fs::write(home.path().join("settings.json"), settings).unwrap();

    let store = Store::open(home.path()).unwrap();
    assert_keeps(&json!(store.events(&id("old")).unwrap()), &serde_json::from_str(&stored).unwrap());
    assert_keeps(&json!(store.settings().unwrap()), &serde_json::from_str(settings).unwrap());
    assert_eq!(store.runs(Some("receipt"), 0, 1).unwrap()[0].result.as_ref().unwrap().status, Status::Succeeded);
    record(&store, "new", "Pay invoice 8", json!(null));
    assert_eq!(found(&store, "invoice"), ["new", "old"]);
}

#[test]
fn a_folder_of_format_2_still_opens() {
    let home = TempDir::new().unwrap();
    let old = Connection::open(home.path().join("tiller.db")).unwrap();
    old.execute_batch(include_str!("fixtures/format-2.sql")).unwrap();
    let stored: Vec<(String, String)> = old
        .prepare("SELECT run, json_group_array(json(json) ORDER BY seq) FROM events GROUP BY run")
        .unwrap()
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    drop(old);
    let settings = include_str!("fixtures/settings-2.json");
    fs::write(home.path().join("settings.json"), settings).unwrap();
    fs::write(home.path().join("secrets.json"), include_str!("fixtures/secrets-2.json")).unwrap();
    fs::write(home.path().join("keys.secret"), [b'k'; 32]).unwrap();

    let store = Store::open(home.path()).unwrap();
    assert!(store.set_aside().is_none() && stored.len() > 2);
    for (run, events) in &stored {
        assert_keeps(&json!(store.events(&id(run)).unwrap()), &serde_json::from_str(events).unwrap());
    }
    assert_keeps(&json!(store.settings().unwrap()), &serde_json::from_str(settings).unwrap());
    let secret = store.secret("door", "127.0.0.1").unwrap().unwrap();
    assert_eq!(secrecy::ExposeSecret::expose_secret(&secret), "sample-key-1");
    assert_eq!(found(&store, "entry field").len(), 1);

    // Deleting reaches every table that hangs on a run.
    stored.iter().for_each(|(run, _)| store.delete_run(&id(run)).unwrap());
    record(&store, "new", "Pay invoice 8", json!(null));
    assert_eq!(found(&store, ""), ["new"]);
    assert_eq!(
        store.database.lock().query_row("SELECT name FROM workflows", [], |row| row.get(0)),
        Ok("ledger".to_owned())
    );
}

#[test]
fn a_folder_of_format_3_still_opens() {
    let home = TempDir::new().unwrap();
    let old = Connection::open(home.path().join("tiller.db")).unwrap();
    old.execute_batch(include_str!("fixtures/format-3.sql")).unwrap();
    // A key lasts 30 days from its use.
    old.execute("UPDATE task_keys SET used_ms = unixepoch() * 1000", []).unwrap();
    let (key, task): (Vec<u8>, String) =
        old.query_row("SELECT key, run FROM task_keys", [], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    let plan: String = old.query_row("SELECT plan FROM schedules", [], |row| row.get(0)).unwrap();
    drop(old);

    let store = Store::open(home.path()).unwrap();
    let schedule = store.schedules().unwrap().remove(0);
    assert_keeps(&json!(schedule.plan), &serde_json::from_str(&plan).unwrap());
    assert!(schedule.paused && schedule.has_workflow && schedule.sealed.is_some());
    assert_eq!(store.allowance(1).unwrap().unwrap().covers.steps[0].step, "click \"Send invitation\"");
    assert_eq!(store.firings(1).unwrap()[0].result.as_ref().unwrap().status, Status::Succeeded);
    assert_eq!(store.task_keys().unwrap().find(&key).unwrap().unwrap().run, id(&task));
    let layouts = store.layouts(&id(&task)).unwrap();
    assert_eq!(layouts.at(1, Moment::After).unwrap().elements[0].value.as_deref(), Some("Bob"));
    assert_eq!(found(&store, "bob"), [task]);
}

#[test]
fn a_results_file_is_known_again_from_format_4_on_and_an_older_one_is_copied_once() {
    let written = "\u{feff}sheet_row,guest,status,reason,reason_code,run,files\n2,Ada,succeeded,,,e8f9ed6b58fd,\n";
    let formats = [
        (include_str!("fixtures/format-2.sql"), "ledger", false),
        (include_str!("fixtures/format-4.sql"), "door", true),
    ];
    for (fixture, workflow, is_known) in formats {
        let home = TempDir::new().unwrap();
        let results = home.path().join("results.csv");
        fs::write(&results, written).unwrap();
        let old = Connection::open(home.path().join("tiller.db")).unwrap();
        old.execute_batch(fixture).unwrap();
        old.execute("UPDATE batches SET results = ?", [results.to_str()]).unwrap();
        drop(old);

        let store = Store::open(home.path()).unwrap();
        let rows = store.ledger_rows(&store.ledgers(workflow).unwrap()[0].run).unwrap().unwrap();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| (row.number, row.state))), [(2, RowState::Succeeded)]);
        let copy = store.keep_edited_results(&results).unwrap().map(|copy| fs::read_to_string(copy).unwrap());
        assert_eq!(copy.as_deref(), (!is_known).then_some(written));
        assert_eq!(store.keep_edited_results(&results).unwrap(), None);
    }
}

#[test]
fn no_older_format_is_taken_for_damaged_when_it_is_checked_whole() {
    let formats = [
        include_str!("fixtures/format-1.sql"),
        include_str!("fixtures/format-2.sql"),
        include_str!("fixtures/format-3.sql"),
        include_str!("fixtures/format-4.sql"),
    ];
    for (older, format) in formats.into_iter().enumerate() {
        let home = TempDir::new().unwrap();
        Connection::open(home.path().join("tiller.db")).unwrap().execute_batch(format).unwrap();
        let mark = home.path().join("tiller.db.suspect");
        fs::write(&mark, "").unwrap();
        let store = Store::open(home.path()).unwrap();
        assert!(store.set_aside().is_none() && !mark.exists(), "format {}", older + 1);
    }
}

#[test]
fn many_may_open_a_new_folder_and_write_at_once() {
    let home = TempDir::new().unwrap();
    let start = Barrier::new(8);
    thread::scope(|scope| {
        for number in 0..8 {
            let (home, start) = (&home, &start);
            scope.spawn(move || {
                start.wait();
                record(&Store::open(home.path()).unwrap(), &format!("run{number}"), "x", json!(null));
            });
        }
    });
    let store = Store::open(home.path()).unwrap();
    let runs = store.runs(None, 0, 50).unwrap();
    assert_eq!(runs.into_iter().map(|run| run.result.unwrap().status).collect::<Vec<_>>(), [Status::Succeeded; 8]);
    let mode: String = store.database.lock().pragma_query_value(None, "journal_mode", |row| row.get(0)).unwrap();
    assert_eq!(mode, "wal");
}

#[test]
fn a_newer_database_is_refused_and_left_alone() {
    let (home, store) = fresh();
    store.database.lock().pragma_update(None, "user_version", 999).unwrap();
    drop(store);
    let path = home.path().join("tiller.db");
    let before = fs::read(&path).unwrap();
    let error = Store::open(home.path()).err().unwrap();
    assert!(error.to_string().contains("was written by a newer Tiller (format 999"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn each_damaged_database_is_set_aside_whole() {
    let (home, store) = fresh();
    record(&store, "a", "x", json!(null));
    drop(store);
    let path = home.path().join("tiller.db");
    let sound = fs::read(&path).unwrap();
    let mut scribbled = sound.clone();
    scribbled[4096..].fill(0xAA);
    let damaged = [b"not a database at all".repeat(50), scribbled, sound[..6000].to_vec()];

    let asides = damaged.clone().map(|bytes| {
        fs::write(&path, bytes).unwrap();
        let store = Store::open(home.path()).unwrap();
        record(&store, "b", "x", json!(null));
        assert_eq!((found(&store, ""), store.has_salvaged()), (vec!["b".to_owned()], false));
        store.set_aside().unwrap().to_owned()
    });
    assert!(asides.map(|aside| fs::read(aside).unwrap()) == damaged);
}

#[test]
fn a_database_that_has_lost_only_its_header_keeps_its_rows() {
    for lost in [16, 100] {
        let (home, store) = fresh();
        record(&store, "a", "x", json!(null));
        drop(store);
        let path = home.path().join("tiller.db");
        let mut bytes = fs::read(&path).unwrap();
        bytes[..lost].fill(0);
        fs::write(&path, &bytes).unwrap();
        let store = Store::open(home.path()).unwrap();
        assert_eq!((found(&store, ""), store.has_salvaged()), (vec!["a".to_owned()], true));
        assert!(fs::read(store.set_aside().unwrap()).unwrap() == bytes);
    }
}

#[test]
fn a_file_where_the_folder_should_be_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = Store::open(file.path()).err().unwrap().to_string();
    assert!(error.starts_with(&format!("Could not create the folder {}", file.path().display())), "{error}");
}

#[cfg(unix)]
#[test]
fn the_folder_is_private_unless_it_already_had_another_use() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let shared = TempDir::new().unwrap();
    let (new, empty) = (shared.path().join("new"), shared.path().join("empty"));
    fs::create_dir(&empty).unwrap();
    for folder in [shared.path(), &empty] {
        fs::set_permissions(folder, PermissionsExt::from_mode(0o755)).unwrap();
    }
    for (home, wanted) in [(new.as_path(), 0o700), (&empty, 0o700), (shared.path(), 0o755)] {
        let store = Store::open(home).unwrap();
        store.set_key(tiller_protocol::Provider::OpenAi, Some("key".into())).unwrap();
        assert_eq!(mode(home), wanted);
        for file in files_under(home) {
            assert_eq!(mode(&file), 0o600, "{}", file.display());
        }
    }
}
