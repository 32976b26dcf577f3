use jiff::Zoned;
use tiller_protocol::{Grain, Method, Metrics, Rate, StepTime, Variant};

use super::*;
use crate::{
    predictions::{Figure, Transition},
    workflows::{NewRevision, Replacing, WorkflowHead},
};

const HOUR: u64 = 3_600_000;

/// The day after the clocks went back.
fn now() -> Zoned {
    "2026-10-26T12:30[Europe/Berlin]".parse().unwrap()
}

fn all(store: &Store) -> Metrics {
    store.metrics(None, &now(), Some(0.1)).unwrap()
}

/// A run's events, each at the moment that the story has reached.
struct Story(Vec<Value>, u64);

fn story(start: Value) -> Story {
    Story(Vec::new(), 0).tell(json!({"type": "run_started", "goal": "a chore", "dry_run": false}), start)
}

fn replay(workflow: &str, revision: u32, taught_by: Option<&str>) -> Story {
    let replaying = json!({"type": "replaying", "workflow": workflow, "revision": revision, "taught_by": taught_by});
    story(json!({})).then(0, replaying)
}

impl Story {
    fn tell(mut self, mut body: Value, more: Value) -> Self {
        body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        body["at_ms"] = json!(self.1);
        self.0.push(body);
        self
    }

    fn then(mut self, after_ms: u64, body: Value) -> Self {
        self.1 += after_ms;
        self.tell(body, json!({}))
    }

    fn open(self, site: &str, action: &str, [chosen, found]: [&str; 2]) -> Self {
        self.then(
            0,
            json!({"type": "observation", "url": format!("https://{site}/a"), "title": "", "states": [], "text": ""}),
        )
        .then(0, json!({"type": "reasoning", "text": "", "intent": "", "method": chosen}))
        .then(0, json!({"type": "action", "action": action, "description": "", "method": found}))
    }

    fn close(self, verdict: &str, ms: u64) -> Self {
        self.then(
            0,
            json!({"type": "verification", "verdict": verdict, "summary": "", "changes": [], "duration_ms": ms}),
        )
    }

    fn step(self, site: &str, action: &str, methods: [&str; 2], verdict: &str) -> Self {
        self.open(site, action, methods).close(verdict, 10)
    }

    /// It succeeded just now, in a second and at no cost, unless `ending` says otherwise.
    fn keep(self, store: &Store, run: &str, ending: Value) {
        let started = now().timestamp().as_millisecond() as u64 - ending["ago"].as_u64().unwrap_or(0);
        let _lock = store.begin_run(&id(run), "a chore", None, started, true).unwrap();
        let usual = json!({"type": "run_finished", "status": "succeeded", "may_have_submitted": false, "steps": 1,
            "model_calls": 0, "cost_usd": 0.0, "duration_ms": 1000});
        for (body, seq) in self.tell(usual, ending).0.into_iter().zip(0..) {
            let at_ms = body["at_ms"].as_u64().unwrap();
            store.append(&Event { at_ms, ..event(run, seq, body) }).unwrap();
        }
    }
}

fn plain() -> Story {
    story(json!({}))
}

#[test]
fn with_no_runs_no_figure_is_zero() {
    let (_home, store) = fresh();
    let Metrics { totals, savings, step_time, timeline, predictions, .. } = all(&store);
    assert_eq!((totals.runs, totals.success.share, totals.cost.total_usd, totals.median_ms), (0, None, None, None));
    assert_eq!((savings.usd, savings.ms, step_time, predictions.first.share), (None, None, None, None));
    assert_eq!(timeline.len(), 24);
}

#[test]
fn unknown_prices_stay_unknown_and_only_real_runs_count() {
    let (_home, store) = fresh();
    let click = |story: Story| story.step("a.example", "click", ["dom", "dom"], "verified");
    for (run, usd) in [
        ("free", json!(0.0)),
        ("edge", json!(0.1)),
        ("dear", json!(0.25)),
        ("dearest", json!(0.65)),
        ("odd", json!(null)),
    ] {
        click(plain()).keep(&store, run, json!({"cost_usd": usd}));
    }
    let aside = json!({"cost_usd": 9.0, "status": "failed"});
    click(story(json!({"dry_run": true}))).keep(&store, "dry", aside.clone());
    click(story(json!({"trial": true}))).keep(&store, "trial", aside.clone());
    plain().then(0, json!({"type": "row_started", "row": 2, "row_run": "free"})).keep(&store, "batch", aside);
    let _going = store.begin_run(&id("going"), "x", None, 1, true).unwrap();

    let Metrics { totals, cost_alert, failures, .. } = all(&store);
    assert_eq!((totals.runs, totals.steps, totals.success), (5, 5, Rate::new(5, 5)));
    assert_eq!(
        json!(totals.cost),
        json!({"priced": 4, "unpriced": 1, "total_usd": 1.0, "mean_usd": 0.25, "highest_usd": 0.65})
    );
    assert_eq!(cost_alert.unwrap().runs, [id("dearest"), id("dear")]);
    assert_eq!(failures.by_cause, []);

    ["free", "edge", "dear", "dearest"].iter().for_each(|run| store.delete_run(&id(run)).unwrap());
    let left = all(&store).totals;
    assert_eq!((left.runs, left.steps, left.cost.total_usd, left.cost.mean_usd), (1, 1, None, None));
}

#[test]
fn steps_go_under_their_dearest_method_and_failures_under_cause_site_and_step() {
    let (_home, store) = fresh();
    let failed = |code, reason| {
        let step = json!({"workflow": "pay", "revision": 2, "place": "3.then.1"});
        json!({"status": "failed", "reason_code": code, "reason": reason, "workflow_step": step})
    };
    plain()
        .step("a.example", "type", ["memory", "locator"], "verified")
        .step("b.example", "click", ["model", "dom"], "no_effect")
        .keep(&store, "one", failed("no_effect", "Old."));
    plain().step("b.example", "click", ["memory", "memory"], "failed").keep(&store, "two", failed("no_effect", "New."));
    plain()
        .step("a.example", "click", ["memory", "memory"], "verified")
        .step("a.example", "click", ["dom", "dom"], "skipped")
        .keep(&store, "denied", json!({"status": "needs_user", "reason_code": "approval_denied"}));
    plain().step("a.example", "none", ["model", "model"], "failed").keep(
        &store,
        "stopped",
        json!({"status": "stopped"}),
    );

    let Metrics { totals, by_action, by_site, failures, .. } = all(&store);
    let shares = Vec::from_iter(totals.methods.iter().map(|it| (it.method, it.share)));
    assert_eq!(shares, [(Method::Memory, 0.5), (Method::Locator, 0.25), (Method::Model, 0.25)]);
    assert_eq!((totals.runs, totals.success), (4, Rate::new(0, 3)));
    let rates =
        Vec::from_iter(by_action.iter().chain(&by_site).map(|it| (it.name.as_str(), it.rate.succeeded, it.rate.of)));
    assert_eq!(rates, [("click", 1, 3), ("type", 1, 1), ("a.example", 2, 2), ("b.example", 0, 2)]);
    let both = |name| json!({"name": name, "runs": ["two", "one"], "reason": "New."});
    let denied = |name| json!({"name": name, "runs": ["denied"], "reason": null});
    let groups = json!({
        "by_cause": [both("no_effect"), denied("approval_denied")],
        "by_site": [both("b.example"), denied("a.example")],
        "by_step": [both("Step 3.then.1 of pay, revision 2")],
    });
    assert_eq!(json!(failures), groups);
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let (_home, store) = fresh();
    let steps = (1..=200)
        .rev()
        .fold(plain(), |story, ms| story.open("a.example", "click", ["dom", "dom"]).close("verified", ms));
    steps.keep(&store, "long", json!({}));
    assert_eq!(all(&store).step_time, Some(StepTime { p50_ms: 100, p95_ms: 190, p99_ms: 198 }));
}

#[test]
fn waiting_for_the_user_is_no_part_of_any_time() {
    let (_home, store) = fresh();
    plain()
        .open("a.example", "click", ["dom", "dom"])
        .then(100, json!({"type": "question_asked", "id": 1, "kind": "ask", "text": "", "choices": []}))
        .then(60_000, json!({"type": "question_answered", "id": 1, "answer": {"kind": "done"}}))
        .then(50, json!({"type": "paused"}))
        .then(150, json!({"type": "notice", "text": "The step goes on in the pause."}))
        .close("verified", 60_300)
        .then(9000, json!({"type": "resumed"}))
        .keep(&store, "slow", json!({"duration_ms": 69_500}));
    let metrics = all(&store);
    assert_eq!((metrics.step_time.unwrap().p50_ms, metrics.totals.median_ms), (300, Some(500)));
}

#[test]
fn savings_are_measured_against_the_teaching_run_or_not_at_all() {
    let (_home, store) = fresh();
    plain().keep(&store, "teacher", json!({"cost_usd": 0.5, "duration_ms": 9000, "ago": 100 * HOUR}));
    plain().keep(&store, "unpriced", json!({"cost_usd": null, "duration_ms": 3000}));
    replay("pay", 1, Some("teacher")).keep(&store, "free", json!({}));
    replay("pay", 1, Some("teacher")).keep(&store, "healed", json!({"cost_usd": 0.125}));
    replay("pay", 2, Some("teacher")).keep(&store, "failed", json!({"status": "failed", "cost_usd": 0.25}));
    replay("copy", 1, Some("free")).keep(&store, "saved-from-a-replay", json!({}));
    replay("other", 1, Some("unpriced")).keep(&store, "no-price", json!({}));
    replay("recorded", 1, None).keep(&store, "no-teacher", json!({}));

    let saved = || json!(store.metrics(Some(1), &now(), None).unwrap().savings);
    assert_eq!(saved(), json!({"replays": 6, "measured": 5, "priced": 4, "usd": 1.125, "ms": 3 * 8000 - 1000 + 2000}));
    store.delete_run(&id("teacher")).unwrap();
    assert_eq!(saved(), json!({"replays": 6, "measured": 1, "priced": 0, "usd": null, "ms": 2000}));
}

#[test]
fn a_period_follows_the_users_calendar() {
    let (_home, store) = fresh();
    // The week began 6 days, 12½ hours and one repeated hour ago.
    let week = 157 * HOUR + HOUR / 2;
    for (run, ago) in [("now", 0), ("yesterday", 13 * HOUR), ("first", week), ("before", week + 1)] {
        plain().keep(&store, run, json!({"ago": ago}));
    }
    let of = |days| {
        let Metrics { grain, timeline, earlier_runs, totals, .. } = store.metrics(days, &now(), None).unwrap();
        let runs = Vec::from_iter(timeline.iter().map(|it| it.figures.runs));
        assert_eq!(runs.iter().sum::<u32>(), totals.runs);
        (grain, runs, earlier_runs)
    };
    assert_eq!(of(Some(7)), (Grain::Day, vec![1, 0, 0, 0, 0, 1, 1], 1));
    assert_eq!(of(Some(2)), (Grain::Day, vec![1, 1], 2));
    let (grain, hours, earlier) = of(Some(1));
    assert_eq!((grain, hours.len(), hours[10], hours[23], earlier), (Grain::Hour, 24, 1, 1, 2));
    assert_eq!(of(None), (Grain::Day, vec![1, 1, 0, 0, 0, 0, 1, 1], 0));
    assert_eq!(of(Some(u32::MAX)), of(None));
    for (days, grain) in [(200, Grain::Week), (2000, Grain::Month)] {
        plain().keep(&store, &format!("old{days}"), json!({"ago": days * 24 * HOUR}));
        assert_eq!(of(None).0, grain);
    }
}

#[test]
fn revisions_and_ladders_are_compared_and_follow_a_rename() {
    let (_home, store) = fresh();
    let head = WorkflowHead { name: "pay".into(), goal: None, url: None };
    store.save_workflow(&NewRevision { head, text: "", note: "", saved_ms: 0 }, Replacing::Nothing).unwrap();
    for (run, ms) in [("a", 100), ("b", 900), ("c", 200)] {
        replay("pay", 1, None).keep(&store, run, json!({"duration_ms": ms, "cost_usd": 0.5}));
    }
    replay("pay", 1, None).keep(&store, "d", json!({"status": "failed", "duration_ms": 1, "cost_usd": null}));
    let second = json!({"type": "replaying", "workflow": "pay", "revision": 2});
    story(json!({"ladder": ["memory", "dom"]})).then(0, second).keep(&store, "e", json!({}));
    story(json!({"ladder": ["memory", "dom"]})).keep(&store, "f", json!({"status": "failed"}));

    let compare = |variant: Value| {
        let variant: Variant = serde_json::from_value(variant).unwrap();
        let it = store.compare(None, &now(), vec![variant]).unwrap().remove(0).figures;
        (it.runs, it.success.share, it.cost.mean_usd, it.median_ms)
    };
    assert_eq!(compare(json!({"workflow": "PAY", "revision": 1})), (4, Some(0.75), Some(0.5), Some(200)));
    assert_eq!(compare(json!({"ladder": ["memory", "dom"]})), (2, Some(0.5), Some(0.0), Some(1000)));
    assert_eq!(compare(json!({"ladder": ["memory", "dom"], "workflow": "pay"})).0, 1);
    assert_eq!(compare(json!({"ladder": ["dom", "memory"]})), (0, None, None, None));
    assert_eq!(Vec::from_iter(all(&store).variants.iter().map(|it| it.runs)), [2, 1, 1, 4]);

    assert!(store.rename_workflow("pay", "settle").unwrap());
    assert_eq!(compare(json!({"workflow": "settle", "revision": 1})).0, 4);
    assert!(store.delete_workflow("settle").unwrap());
    assert_eq!((compare(json!({"workflow": "settle"})).0, all(&store).savings.replays), (0, 5));
}

#[test]
fn predictions_and_transitions_go_with_their_period_and_their_run() {
    let (_home, store) = fresh();
    for (run, next, right, ago) in
        [("a", "save", 1.0, 0), ("b", "save", 1.0, 0), ("c", "quit", 0.0, 0), ("d", "save", 1.0, 99 * HOUR)]
    {
        plain().keep(&store, run, json!({"ago": ago}));
        let step =
            |previous, signature| Transition { site: "a.example", contexts: &[], previous, signature, step: None };
        let figures = [(Figure::Predictions, 1.0), (Figure::Right, right), (Figure::AmongThree, 1.0)];
        store.count_transitions(&id(run), &[step(None, "type"), step(Some("type"), next)], &figures).unwrap();
    }
    let top = json!([{"site": "a.example", "from": "type", "to": "save", "count": 3, "share": 0.75}]);
    assert_eq!(json!(store.top_transitions(None, &now(), 1).unwrap()), top);
    store.delete_run(&id("a")).unwrap();
    let Metrics { predictions, transitions, .. } = store.metrics(Some(1), &now(), None).unwrap();
    assert_eq!((predictions.first, predictions.top_three), (Rate::new(1, 2), Rate::new(2, 2)));
    assert_eq!(Vec::from_iter(transitions.iter().map(|it| (it.to.as_str(), it.count))), [("quit", 1), ("save", 1)]);
    store.forget_predictions().unwrap();
    assert_eq!((all(&store).predictions.first.of, all(&store).transitions.len()), (0, 0));
}

#[test]
fn an_older_history_is_filled_in_and_then_no_event_is_read() {
    let home = TempDir::new().unwrap();
    let old = rusqlite::Connection::open(home.path().join("tiller.db")).unwrap();
    old.execute_batch(include_str!("fixtures/format-1.sql")).unwrap();
    drop(old);
    let store = Store::open(home.path()).unwrap();
    let first = all(&store);
    assert_eq!(
        (first.totals.runs, first.totals.cost.total_usd, first.by_site[0].name.as_str()),
        (1, Some(0.002), "shop.example")
    );
    store.database.lock().execute("DELETE FROM events", []).unwrap();
    assert_eq!(all(&store), first);
}
