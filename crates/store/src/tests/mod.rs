//! On real SQLite, in temporary folders.

mod details;
mod faults;
mod files;
mod history;
mod listing;
mod metrics;
mod opening;
mod schedules;
mod secrets;

use serde_json::{Value, json};
use tempfile::TempDir;
use tiller_protocol::{Event, RunId};

use crate::Store;

fn fresh() -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::open(home.path()).unwrap();
    (home, store)
}

fn id(run: &str) -> RunId {
    RunId(run.to_owned())
}

fn event(run: &str, seq: u32, mut body: Value) -> Event {
    body["run"] = json!(run);
    body["seq"] = json!(seq);
    body["at_ms"] = json!(1000 + seq);
    serde_json::from_value(body).unwrap()
}

fn finished(run: &str, seq: u32, answer: Value) -> Event {
    let body = json!({
        "type": "run_finished", "status": "succeeded", "answer": answer, "may_have_submitted": false,
        "steps": 1, "model_calls": 0, "duration_ms": 5,
    });
    event(run, seq, body)
}

fn record(store: &Store, run: &str, goal: &str, answer: Value) {
    let _lock = store.begin_run(&id(run), goal, Some(&format!("https://{run}.example/")), 1000, true).unwrap();
    store.append(&finished(run, 0, answer)).unwrap();
}

fn found(store: &Store, search: &str) -> Vec<String> {
    store.runs(Some(search), 0, 50).unwrap().into_iter().map(|summary| summary.run.0).collect()
}

/// Every file under a folder, however deep.
fn files_under(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn on_disk(home: &TempDir, text: &str) -> bool {
    files_under(home.path()).iter().any(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(text))
}
