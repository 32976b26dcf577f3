//! `tiller metrics` after real runs.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde_json::{Value, json};
use tiller_agent::Engine;
use tiller_protocol::{Command, EventBody, MetricsCommand, Status};
use tiller_tests::{Model, Response, Site, Tiller, act, eventually, plan};

pub const GUESTS: &str = r#"<title>Guests</title>
<form onsubmit="note.textContent = who.value + ' was added.'; return false">
<label>Name <input id=who></label> <button id=add>Add</button></form><p id=note role=status></p>"#;

/// It adds Ada in one call, which costs $0.12.
pub fn dear_model(tiller: &Tiller) -> Model {
    tiller.write("prices.json", json!({"openai:scripted": {"input": 100.0, "output": 400.0}}));
    let steps =
        [act("type", "the Name field", "Ada"), act("click", "the Add button", ""), act("done", "Ada was added", "")];
    let model = Model::scripted([plan(steps)]);
    let choice = json!({"provider": "openai", "name": "scripted", "base_url": model.base_url()});
    tiller.write("settings.json", json!({"model": choice, "budgets": {"max_cost_usd": 50.0}}));
    model
}

/// The figures' timeline moves on with the hour, which in some zones is a quarter past. Two readings must not straddle that.
pub fn keep_clear_of_the_hour() {
    assert!(eventually(|| jiff::Timestamp::now().as_second() % 900 < 870));
}

#[test]
fn replays_heals_and_batch_rows_are_measured_against_the_run_that_taught_them() {
    let redesigned = Arc::new(AtomicBool::new(false));
    let now = Arc::clone(&redesigned);
    let label = move || if now.load(Ordering::SeqCst) { "Add guest<" } else { "Add<" };
    let site = Site::empty().route("/", move |_| Response::html(&GUESTS.replace("Add<", label())));
    let tiller = Tiller::new().keeping_browser();
    let _model = dear_model(&tiller);
    let metrics = |args: &[&str]| tiller.command(&[&["metrics"], args].concat());
    let figures = || serde_json::from_str::<Value>(&metrics(&["--json", "--days", "2"]).stdout).unwrap();
    assert_eq!(metrics(&[]).stderr.trim(), "No runs yet.");

    let taught = tiller.run("add Ada", &site);
    assert_eq!(taught.ended(Status::Succeeded).above_alert_usd, Some(0.1));
    let teacher = taught.events().remove(0).run;
    assert!(tiller.command(&["history", "show", &teacher.0]).stdout.contains("cost more than your alert of $0.1."));
    let recalled = tiller.run("add Bob", &site);
    assert_eq!(recalled.ended(Status::Succeeded).above_alert_usd, None);
    assert_eq!(tiller.command(&["workflow", "save", &recalled.events()[0].run.0, "add"]).code, Some(0));
    redesigned.store(true, Ordering::SeqCst);
    assert!(tiller.replay("add", &[]).events().iter().any(|event| matches!(event.body, EventBody::Revised { .. })));
    let sheet = tiller.write("guests.csv", "name\nCy\nDi\n");
    assert_eq!(tiller.replay("add", &["--each", &sheet, "--approve", "all"]).code, Some(0));

    keep_clear_of_the_hour();
    let all = figures();
    assert_eq!((&all["runs"], &all["success"]["share"]), (&json!(5), &json!(1.0)), "{all}");
    assert_eq!((&all["savings"]["replays"], &all["savings"]["priced"]), (&json!(4), &json!(4)));
    assert!((all["savings"]["usd"].as_f64().unwrap() - 0.48).abs() < 1e-9, "{all}");
    assert_eq!(all["cost_alert"]["runs"], json!([teacher]));
    let text = Vec::from_iter(metrics(&[]).stdout.split_whitespace()).join(" ");
    assert!(text.contains(&format!("% ({} steps) Highest", all["steps"])), "{text}");
    for part in [
        "100.0% (5 of 5)",
        "$0.0240 (mean of 5 runs)",
        "$0.4800 (4 of 4 replays)",
        "type textbox name → click",
        "add@2",
        "Highest cost $0.1200",
        "1 run above $0.1:",
        "human in add",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert_eq!(metrics(&["--transitions", "1", "--json"]).stdout.lines().count(), 1);

    let sides = metrics(&["--compare", "add@1", "add@2", "--json"]).stdout;
    let runs = Vec::from_iter(sides.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["runs"].clone()));
    assert_eq!(runs, [1, 2]);
    let never = metrics(&["--compare", "add@1", "memory,dom"]);
    assert!(never.code == Some(1) && never.stderr.contains("no run of memory,dom"), "{never:?}");
    for wrong in [&["--days", "0"][..], &["--compare", "add@1"], &["--compare", "add", "add@x"]] {
        assert_eq!(metrics(wrong).code, Some(2), "{wrong:?}");
    }

    // Insights sends this very command.
    let insights = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let engine = Engine::open(tiller.home().to_owned()).unwrap();
        engine.send(Command::Metrics(MetricsCommand::ShowMetrics { days: Some(2) })).await.unwrap()
    });
    assert_eq!(serde_json::from_str::<Value>(&serde_json::to_string(&insights).unwrap()).unwrap()["metrics"], all);

    assert_eq!(tiller.command(&["history", "delete", &teacher.0]).code, Some(0));
    assert_eq!(figures()["savings"], json!({"replays": 4, "measured": 0, "priced": 0, "usd": null, "ms": null}));
}

#[test]
fn the_text_has_all_that_insights_can_unfold() {
    let tiller = Tiller::new();
    let failed = [(); 4].map(|()| tiller.run_with("Sing a song", &[]));
    let mut stopped = tiller.start_run(r#"wait for "never" up to 5 minutes"#, &[]);
    stopped.until("action");
    stopped.signal("INT");
    stopped.finish().ended(Status::Stopped);

    let (brief, whole) = (tiller.command(&["metrics"]).stdout, tiller.command(&["metrics", "--all"]).stdout);
    assert!(brief.contains("0.0% (0 of 4), 1 more stopped") && brief.contains("0 runs above $0.1"), "{brief}");
    let named = |text: &str| failed.iter().filter(|run| text.contains(&run.events()[0].run.0)).count();
    assert_eq!((named(&brief), named(&whole)), (3, 4));
    let reason = failed[0].failed("no_model");
    assert!(!brief.contains(&reason) && whole.contains(&reason), "{whole}");
}
