use tiller_protocol::{EventBody, RunFilter, Status};

use super::*;

const DAY_MS: u64 = 86_400_000;

fn run_on(store: &Store, run: &str, started_ms: u64, status: &str, steps: &[(&str, &str)]) {
    let _lock = store.begin_run(&id(run), "a chore", None, started_ms, true).unwrap();
    let bodies = steps.iter().flat_map(|(url, words)| {
        let observation = json!({"type": "observation", "url": url, "title": "", "states": [], "text": "unlisted"});
        [observation, json!({"type": "action", "action": "click", "description": words})]
    });
    bodies.zip(0..).for_each(|(body, seq)| store.append(&event(run, seq, body)).unwrap());
    let mut end = json!(finished(run, 99, json!(null)));
    end["status"] = status.into();
    store.append(&event(run, 99, end)).unwrap();
}

fn fitting(store: &Store, filter: Value) -> Vec<String> {
    let (runs, total) = store.filtered_runs(&serde_json::from_value(filter).unwrap(), 0, 50).unwrap();
    assert_eq!(total as usize, runs.len());
    runs.into_iter().map(|summary| summary.run.0).collect()
}

#[test]
fn runs_are_found_by_their_steps_status_site_and_day_all_at_once() {
    let (_home, store) = fresh();
    let (shop, bank) = ("https://ada:pw@eu.shop.example/cart", "http://bank.example:8080/");
    run_on(&store, "a", 10, "succeeded", &[(bank, "click Pay"), (shop, "click Ж7"), (shop, "click Order")]);
    run_on(&store, "b", 20, "failed", &[(bank, "click Pay")]);
    run_on(&store, "c", 30, "failed", &[("https://myshop.example/", "click Order"), ("about:blank", "go back")]);
    let cases: [(Value, &[&str]); 11] = [
        (json!({"search": "order"}), &["c", "a"]),
        (json!({"search": "chore ж7 PAY"}), &["a"]),
        (json!({"search": "bank.example"}), &["b", "a"]),
        (json!({"search": "unlisted"}), &[]),
        (json!({"status": "failed"}), &["c", "b"]),
        (json!({"site": "shop.example"}), &["a"]),
        (json!({"site": "bank.example"}), &["b", "a"]),
        (json!({"site": "bank.example:80"}), &[]),
        (json!({"since_ms": 20, "before_ms": 30}), &["b"]),
        (json!({"before_ms": u64::MAX}), &["c", "b", "a"]),
        (json!({"search": "pay", "status": "failed", "site": "bank.example:8080", "since_ms": 1}), &["b"]),
    ];
    for (filter, expected) in cases {
        assert_eq!(fitting(&store, filter.clone()), expected, "{filter}");
    }
    let (page, total) = store.filtered_runs(&RunFilter::default(), 2, 5).unwrap();
    assert_eq!((page.len(), page[0].site.as_deref(), total), (1, Some("eu.shop.example"), 3));
    assert_eq!(store.run_sites().unwrap(), ["bank.example:8080", "eu.shop.example", "myshop.example"]);
}

#[test]
fn what_is_masked_or_deleted_leaves_the_index_of_steps() {
    let (home, store) = fresh();
    run_on(&store, "a", 1, "succeeded", &[("https://a.example/", "type hunter2 into Code")]);
    let mask = |events: &mut [Event]| {
        if let EventBody::Action { description, .. } = &mut events[1].body {
            *description = description.replace("hunter2", "•••");
        }
    };
    store.redact(&id("a"), mask).unwrap();
    assert!(found(&store, "hunter").is_empty() && !on_disk(&home, "hunter"));
    assert_eq!(found(&store, "code"), ["a"]);
    store.delete_run(&id("a")).unwrap();
    assert!(!on_disk(&home, "into code") && store.run_sites().unwrap().is_empty());
}

#[test]
fn runs_of_format_1_can_be_filtered() {
    let home = TempDir::new().unwrap();
    let old = rusqlite::Connection::open(home.path().join("tiller.db")).unwrap();
    old.execute_batch(include_str!("fixtures/format-1.sql")).unwrap();
    drop(old);
    let store = Store::open(home.path()).unwrap();
    let filter = json!({"search": "click", "site": "shop.example", "status": Status::Succeeded});
    assert_eq!(fitting(&store, filter), ["old"]);
}

#[test]
fn runs_expire_by_the_setting_but_never_a_batch_or_one_that_is_going() {
    let (home, store) = fresh();
    let now = u64::try_from(std::time::UNIX_EPOCH.elapsed().unwrap().as_millis()).unwrap();
    for (run, days) in [("recent", 29), ("old", 31), ("batch", 40)] {
        run_on(&store, run, now - days * DAY_MS, "succeeded", &[]);
    }
    store.save_screenshot(&id("old"), "1.jpg", b"picture").unwrap();
    let ledger = "INSERT INTO batches (workflow, sheet, run, results) VALUES ('w', 's', 'batch', 'r')";
    store.database.lock().execute(ledger, []).unwrap();
    let _going = store.begin_run(&id("going"), "x", None, 1, true).unwrap();
    let kept_with = |days| {
        store.update_settings(|settings| settings.history.run_days = days).unwrap();
        found(&Store::open(home.path()).unwrap(), "")
    };
    assert_eq!([None, Some(0), Some(u32::MAX)].map(|days| kept_with(days).len()), [4, 4, 4]);
    assert_eq!(kept_with(Some(30)), ["recent", "batch", "going"]);
    assert!(store.screenshot(&id("old"), "1.jpg").is_err());
}
