use std::{
    fs, thread,
    time::{SystemTime, UNIX_EPOCH},
};

use tiller_protocol::{Allowance, Risk, RowState, Settings, Status};

use super::*;
use crate::{
    StoreError, TypedPassword,
    batches::{Ledger, LedgerRow},
};

fn notice(run: &str, seq: u32, text: &str) -> Event {
    event(run, seq, json!({"type": "notice", "text": text}))
}

#[test]
fn a_run_that_died_after_a_verified_write_may_have_submitted() {
    let (_home, store) = fresh();
    for (run, marks) in [("sent", &[true][..]), ("cleared", &[true, false]), ("idle", &[])] {
        let _lock = store.begin_run(&id(run), "x", None, 1, true).unwrap();
        marks.iter().for_each(|sent| store.mark_sent(&id(run), *sent).unwrap());
    }
    let results = store.runs(None, 0, 9).unwrap().into_iter().map(|run| run.result.unwrap().may_have_submitted);
    assert_eq!(results.collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_full_disk_is_named_loses_nothing_and_passes() {
    let (_home, store) = fresh();
    let lock = store.begin_run(&id("a"), "x", None, 1, true).unwrap();
    store.append(&notice("a", 0, "kept")).unwrap();
    let limit = |pages: u32| store.database.lock().pragma_update(None, "max_page_count", pages).unwrap();
    limit(1);
    let error = store.append(&notice("a", 1, &"x".repeat(100_000))).unwrap_err();
    assert_eq!(error.code(), "disk_full", "{error}");
    drop(lock);

    limit(1_000_000);
    assert_eq!(store.runs(None, 0, 1).unwrap()[0].result.as_ref().unwrap().status, Status::Stopped);
    assert_eq!(store.events(&id("a")).unwrap()[0], notice("a", 0, "kept"));
}

#[test]
fn damage_that_shows_late_is_mended_when_nobody_else_has_the_file_and_the_rest_is_kept() {
    let (home, store) = fresh();
    for run in ["early", "hit", "late"] {
        let _lock = store.begin_run(&id(run), "Pay the invoice", None, 1, true).unwrap();
        (0..40).for_each(|seq| store.append(&notice(run, seq, &format!("{run}-{seq} ").repeat(100))).unwrap());
        store.append(&finished(run, 40, json!(null))).unwrap();
    }
    let workflow = "INSERT INTO workflows VALUES (1, 'pay', 1);
                    INSERT INTO workflow_revisions (workflow, number, saved_ms, note, text) VALUES (1, 1, 1, '', 'steps')";
    store.database.lock().execute_batch(workflow).unwrap();
    drop(store);
    let path = home.path().join("tiller.db");
    let mut bytes = fs::read(&path).unwrap();
    bytes.chunks_mut(4096).find(|page| String::from_utf8_lossy(page).contains("hit-20 ")).unwrap().fill(0xAA);
    fs::write(&path, &bytes).unwrap();

    let store = Store::open(home.path()).unwrap();
    let error = store.events(&id("hit")).unwrap_err();
    assert!(matches!(error, StoreError::Damaged(_)), "{error}");
    store.note(&error);
    assert!(Store::open(home.path()).unwrap().set_aside().is_none());
    drop(store);

    let store = Store::open(home.path()).unwrap();
    assert!(fs::read(store.set_aside().unwrap()).unwrap() == bytes);
    let counts = ["early", "hit", "late"].map(|run| store.events(&id(run)).unwrap().len());
    assert!(matches!(counts, [41, 35..=40, 41]), "{counts:?}");
    let text: String =
        store.database.lock().query_row("SELECT text FROM workflow_revisions", [], |row| row.get(0)).unwrap();
    assert_eq!(text, "steps");
    record(&store, "new", "Pay the rent", json!(null));
    assert_eq!(found(&store, "pay").len(), 4);
    drop(store);
    assert!(Store::open(home.path()).unwrap().set_aside().is_none());
}

#[test]
fn a_database_that_another_program_holds_is_named() {
    let (home, store) = fresh();
    let other = Store::open(home.path()).unwrap();
    other.database.lock().execute_batch("BEGIN IMMEDIATE").unwrap();
    store.database.lock().busy_timeout(std::time::Duration::ZERO).unwrap();
    assert!(matches!(store.begin_run(&id("late"), "Pay the rent", None, 1, true), Err(StoreError::Held)));
}

#[test]
fn a_byte_that_is_no_utf8_counts_as_damage_and_is_mended() {
    let (home, store) = fresh();
    record(&store, "hit", "Pay the rent", json!(null));
    record(&store, "spared", "Pay the invoice", json!(null));
    store.database.lock().execute("UPDATE events SET json = json || x'e2' WHERE run = 'hit' AND seq = 0", []).unwrap();
    let error = store.events(&id("hit")).unwrap_err();
    assert!(matches!(error, StoreError::Damaged(_)), "{error}");
    store.note(&error);
    drop(store);

    let store = Store::open(home.path()).unwrap();
    assert!(store.set_aside().is_some());
    assert!(store.events(&id("hit")).is_ok());
    assert_eq!(found(&store, "pay").len(), 2);
}

#[test]
fn a_lost_table_or_column_counts_as_damage_and_the_rest_is_kept() {
    let losses = ["DROP TABLE visits", "ALTER TABLE visits RENAME origin TO place", "ALTER TABLE runs DROP sent"];
    for loss in losses {
        let (home, store) = fresh();
        record(&store, "kept", "Pay the rent", json!(null));
        store.database.lock().execute_batch(loss).unwrap();
        let uses = |store: &Store| store.visits(&id("kept")).and_then(|_| store.mark_sent(&id("kept"), false));
        let error = uses(&store).unwrap_err();
        assert_eq!(error.code(), "damaged_database", "{loss}: {error}");
        store.note(&error);
        drop(store);

        let store = Store::open(home.path()).unwrap();
        assert!(store.has_salvaged(), "{loss}");
        uses(&store).unwrap();
        assert_eq!(found(&store, "rent").len(), 1, "{loss}");
    }
}

#[test]
fn damage_that_is_met_in_ending_an_interrupted_run_is_mended_in_the_same_opening() {
    let (home, store) = fresh();
    drop(store.begin_run(&id("cut"), "Pay the rent", None, 1, true).unwrap());
    store.database.lock().execute_batch("DROP TABLE run_facts").unwrap();
    drop(store);

    let store = Store::open(home.path()).unwrap();
    assert!(store.has_salvaged());
    assert_eq!(store.runs(None, 0, 1).unwrap()[0].result.as_ref().unwrap().status, Status::Stopped);
}

#[test]
fn a_ledgers_row_that_cannot_be_read_is_a_gap_and_never_one_that_has_not_run() {
    for (sound, damaged) in [("\"state\"", "\"stat%\""), ("\"marks\"", "\"mark%\""), (":", "#")] {
        let (_home, store) = fresh();
        record(&store, "batch", "Invite them", json!(null));
        let ledger = Ledger { sheet: "guests.csv".into(), run: id("batch"), results: "results.csv".into() };
        let rows = [2, 3].map(|number| LedgerRow { number, state: RowState::Succeeded, ..LedgerRow::default() });
        assert!(store.open_ledger("invite", &ledger, &rows, None).unwrap());
        assert_eq!(store.ledger_with_gaps(&ledger.run).unwrap().unwrap(), rows.clone().map(Some));
        let damage = "UPDATE batch_rows SET json = replace(json, ?, ?) WHERE position = 0";
        store.database.lock().execute(damage, [sound, damaged]).unwrap();
        assert_eq!(store.ledger_with_gaps(&ledger.run).unwrap().unwrap(), [None, Some(rows[1].clone())], "{damaged}");
        assert_eq!(store.ledger_rows(&ledger.run).unwrap().unwrap(), rows[1..]);
    }
}

#[test]
fn damaged_hashes_of_typed_passwords_are_set_aside() {
    let (home, store) = fresh();
    fs::write(home.path().join("typed.json"), "{\"salt").unwrap();
    store.note_typed_password(|_| TypedPassword { site: "a.example".into(), length: 6, hash: 7 }).unwrap();
    assert_eq!(store.typed_passwords().unwrap().hashes.len(), 1);
    assert_eq!(fs::read_to_string(home.path().join("typed.json.damaged-1")).unwrap(), "{\"salt");
}

#[test]
fn changes_to_the_settings_from_several_programs_are_all_kept() {
    let (home, store) = fresh();
    thread::scope(|scope| {
        for number in 0..6 {
            let other = Store::open(home.path()).unwrap();
            let allowance = Allowance { site: format!("{number}.example"), risk: Risk::Send, action: "click".into() };
            scope.spawn(move || {
                other.update_settings(|settings| settings.gate.allowances.push(allowance)).unwrap();
                other.save_settings(&Settings::default()).unwrap();
            });
        }
    });
    assert_eq!(store.settings().unwrap().gate.allowances.len(), 6);
}

#[test]
fn screenshots_expire_by_the_setting_but_never_those_of_a_run_that_is_going() {
    let (home, store) = fresh();
    let now = u64::try_from(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis()).unwrap();
    let ages = [("going", 200), ("old", 91), ("recent", 89)];
    let _locks = ages.map(|(run, days)| store.begin_run(&id(run), "x", None, now - days * 86_400_000, true).unwrap());
    ages.iter().for_each(|(run, _)| store.save_screenshot(&id(run), "1.jpg", b"picture").unwrap());
    ages[1..].iter().for_each(|(run, _)| store.append(&finished(run, 0, json!(null))).unwrap());
    let kept_with = |days| {
        store.update_settings(|settings| settings.history.screenshot_days = days).unwrap();
        let store = Store::open(home.path()).unwrap();
        ages.map(|(run, _)| store.screenshot(&id(run), "1.jpg").is_ok())
    };
    assert_eq!(kept_with(None), [true, true, true]);
    assert_eq!(kept_with(Some(u32::MAX)), [true, true, true]);
    assert_eq!(kept_with(Some(90)), [true, false, true]);
    assert_eq!(kept_with(Some(0)), [true, false, false]);
    assert_eq!(found(&store, "").len(), 3);
}
