use serde_json::json;
use tiller_protocol::{EventBody, Status};

use super::*;
use crate::StoreError;

#[test]
fn a_run_survives_a_restart() {
    let (home, store) = fresh();
    let lock = store.begin_run(&id("a"), "Say 'hi'; DROP TABLE runs", None, 1000, true).unwrap();
    let events = [event("a", 0, json!({"type": "notice", "text": "nul \0 and 😀"})), finished("a", 1, json!("hi"))];
    events.iter().for_each(|event| store.append(event).unwrap());
    drop((lock, store));

    let store = Store::open(home.path()).unwrap();
    assert_eq!(store.events(&id("a")).unwrap(), events);
    let summary = store.runs(None, 0, 10).unwrap().remove(0);
    assert_eq!(summary.goal, "Say 'hi'; DROP TABLE runs");
    assert_eq!(EventBody::RunFinished(summary.result.unwrap()), events[1].body);
}

#[test]
fn runs_are_listed_newest_first_in_pages() {
    let (_home, store) = fresh();
    let _locks =
        [("b", 2), ("c", 3), ("a", 1)].map(|(run, at)| store.begin_run(&id(run), "x", None, at, true).unwrap());
    assert_eq!(found(&store, ""), ["c", "b", "a"]);
    let page = store.runs(None, 1, 1).unwrap();
    assert_eq!((page.len(), &page[0].run, &page[0].result), (1, &id("b"), &None));
}

#[test]
fn search_finds_parts_of_goals_addresses_and_answers_in_any_script() {
    let (_home, store) = fresh();
    record(&store, "shop", "Pay Invoice 1042 at the Café", json!("Receipt Ж7"));
    record(&store, "tokyo", "東京の天気を調べて", json!([{"sky": "cloudy", "degrees": 19}]));
    for search in ["voic", "PAY 1042", "cafe", "shop.example", "receipt", "ж7", "at café"] {
        assert_eq!(found(&store, search), ["shop"], "{search}");
    }
    for search in ["天気", "東", "天気を調", "cloudy", "19"] {
        assert_eq!(found(&store, search), ["tokyo"], "{search}");
    }
    assert!(found(&store, "pay cloudy").is_empty());
}

#[test]
fn search_text_is_never_syntax() {
    let (_home, store) = fresh();
    record(&store, "odd", r#"click "Save" NEAR(a b) 100% goal:x* it's"#, json!(null));
    record(&store, "plain", "nothing much", json!(null));
    for search in ["\"Save\"", "\"", "NEAR(a", "%", "goal:x*", "'", "*", "save\0near"] {
        assert_eq!(found(&store, search), ["odd"], "{search}");
    }
    for search in ["_", "save OR nothing", "-save", "^^^", "\"\"\"", "{goal}", &"ab cde ".repeat(5000)] {
        assert!(found(&store, search).is_empty(), "{search}");
        store.similar_runs(search, 3).unwrap();
    }
}

#[test]
fn similar_runs_are_ranked_and_leave_out_the_private_and_the_unfinished() {
    let (_home, store) = fresh();
    record(&store, "near", "Refund the invoice of Ada", json!(null));
    record(&store, "far", "Print the invoice", json!(null));
    record(&store, "other", "Water the plants", json!("refund"));
    record(&store, "tokyo", "東京の天気を調べて", json!(null));
    let _private = store.begin_run(&id("private"), "Refund the invoice", None, 1, false).unwrap();
    store.append(&finished("private", 0, json!(null))).unwrap();
    let _going = store.begin_run(&id("going"), "Refund the invoice", None, 1, true).unwrap();

    let similar = |goal| store.similar_runs(goal, 5).unwrap().into_iter().map(|run| run.run.0).collect::<Vec<_>>();
    assert_eq!(similar("refund the invoice of Bob"), ["near", "far"]);
    assert_eq!(similar("大阪の天気を調べて"), ["tokyo"]);
}

#[test]
fn a_run_is_found_by_a_unique_prefix() {
    let (_home, store) = fresh();
    ["ab", "abc", "abd1"].into_iter().for_each(|run| record(&store, run, "x", json!(null)));
    assert_eq!(store.find_run("ab").unwrap(), id("ab"));
    assert_eq!(store.find_run("abd").unwrap(), id("abd1"));
    assert!(matches!(store.find_run("a"), Err(StoreError::AmbiguousRun(_))));
    for text in ["", "%", "b"] {
        assert!(matches!(store.find_run(text), Err(StoreError::NoSuchRun(_))), "{text}");
    }
}

#[test]
fn only_a_run_whose_lock_is_free_is_stopped_and_only_once() {
    let (home, store) = fresh();
    let _alive = store.begin_run(&id("alive"), "x", None, 1, true).unwrap();
    let dead = store.begin_run(&id("dead"), "x", None, 900, true).unwrap();
    let attempt = json!({
        "type": "attempt", "question": "what_next", "method": "model", "result": "answered", "note": "",
        "duration_ms": 1, "cost_usd": 0.25, "input_tokens": 10, "output_tokens": 2,
    });
    store.append(&event("dead", 0, attempt)).unwrap();
    store
        .append(&event("dead", 1, json!({"type": "action", "action": "click", "description": "", "step": 2})))
        .unwrap();
    drop(dead);

    drop(Store::open(home.path()).unwrap());
    let store = Store::open(home.path()).unwrap();
    assert_eq!(store.events(&id("alive")).unwrap(), []);
    let events = store.events(&id("dead")).unwrap();
    let [_, _, Event { body: EventBody::RunFinished(result), seq: 2, .. }] = events.as_slice() else {
        panic!("{events:?}")
    };
    assert_eq!((result.status, result.steps, result.duration_ms), (Status::Stopped, 2, 101));
    assert_eq!((result.model_calls, result.cost_usd, result.may_have_submitted), (1, Some(0.25), true));
}

#[test]
fn a_run_that_died_between_actions_submitted_nothing_and_shows_without_a_restart() {
    let (_home, store) = fresh();
    let lock = store.begin_run(&id("a"), "x", None, 1, true).unwrap();
    let verified =
        json!({"type": "verification", "verdict": "verified", "summary": "", "changes": [], "duration_ms": 1});
    store.append(&event("a", 0, json!({"type": "action", "action": "click", "description": ""}))).unwrap();
    store.append(&event("a", 1, verified)).unwrap();
    store.append(&event("a", 2, json!({"type": "action", "action": "wait_for", "description": ""}))).unwrap();
    drop(lock);
    let result = store.runs(None, 0, 1).unwrap().remove(0).result.unwrap();
    assert_eq!((result.status, result.may_have_submitted), (Status::Stopped, false));
}

#[test]
fn deleting_waits_for_the_end_of_the_run_and_leaves_nothing() {
    let (home, store) = fresh();
    let lock = store.begin_run(&id("a"), "secret plan", None, 1, true).unwrap();
    store.save_screenshot(&id("a"), "1.jpg", b"picture").unwrap();
    let other = Store::open(home.path()).unwrap();
    assert_eq!(other.delete_run(&id("a")).unwrap_err().to_string(), "Run a is still going, so stop it first.");
    assert_eq!(other.screenshot(&id("a"), "1.jpg").unwrap(), b"picture");

    store.append(&finished("a", 0, json!(null))).unwrap();
    other.delete_run(&id("a")).unwrap();
    drop(lock);
    assert!(matches!(store.events(&id("a")), Err(StoreError::NoSuchRun(_))));
    assert!(files_under(&home.path().join("screenshots")).is_empty());
    assert!(!on_disk(&home, "secret plan"));
    record(&store, "a", "another goal", json!(null));
    assert!(found(&store, "secret").is_empty());
}

#[test]
fn an_event_of_an_unknown_kind_hides_no_other() {
    let (_home, store) = fresh();
    let _lock = store.begin_run(&id("a"), "x", None, 1, true).unwrap();
    store.database.lock().execute(r#"INSERT INTO events VALUES ('a', 0, '{"type":"from_the_future"}')"#, []).unwrap();
    store.append(&finished("a", 1, json!(null))).unwrap();
    let bodies: Vec<_> = store.events(&id("a")).unwrap().into_iter().map(|event| event.body).collect();
    assert!(matches!(bodies.as_slice(), [EventBody::Notice { .. }, EventBody::RunFinished(_)]));
}

#[test]
fn a_redacted_password_leaves_the_goal_the_search_and_the_files() {
    let (home, store) = fresh();
    let goal = r#"type "hunter\2" into Password"#;
    let _lock = store.begin_run(&id("a"), goal, None, 1, true).unwrap();
    store.append(&event("a", 0, json!({"type": "run_started", "goal": goal, "dry_run": false}))).unwrap();
    store.append(&event("a", 1, json!({"type": "notice", "text": goal}))).unwrap();
    assert!(on_disk(&home, "hunter"));

    let mask = |events: &mut [tiller_protocol::Event]| {
        for event in events {
            if let EventBody::RunStarted { goal: text, .. } | EventBody::Notice { text } = &mut event.body {
                *text = text.replace(r"hunter\2", "•••");
            }
        }
    };
    store.redact(&id("a"), mask).unwrap();
    let masked = r#"type "•••" into Password"#;
    assert_eq!(store.runs(Some("password"), 0, 1).unwrap()[0].goal, masked);
    assert!(matches!(&store.events(&id("a")).unwrap()[0].body, EventBody::RunStarted { goal, .. } if goal == masked));
    assert!(found(&store, "hunter").is_empty() && !on_disk(&home, "hunter"));
}
