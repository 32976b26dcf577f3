//! The `tiller` command as a person or a script meets it.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tiller_protocol::Status;
use tiller_tests::{Model, Response, Site, Tiller, done, program};

const LAMP: &str =
    r#"<title>Lamp</title><button onclick="note.textContent = 'It is lit'">Light</button><p id="note"></p>"#;

#[test]
fn progress_goes_to_standard_error_and_only_the_answer_to_standard_output() {
    let site = Site::new(LAMP);
    let run = Tiller::new().command(&["run", r##"click "Light"; read css "#note""##, "--url", &site.url("/")]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(0), "It is lit\n"));
    assert!(
        run.stderr.contains("1 ✓ click button \"Light\"") && run.stderr.contains("Succeeded (2 steps"),
        "{}",
        run.stderr
    );
}

#[test]
fn wrong_usage_exits_2_and_starts_no_run() {
    let tiller = Tiller::new();
    let not_json = tiller.write("schema.txt", "{");
    let wrong: [&[&str]; 15] = [
        &[],
        &["run"],
        &["run", "go back", "--approve", "maybe"],
        &["run", "go back", "--model", "gpt"],
        &["run", "go back", "--max-steps", "0"],
        &["run", "go back", "--max-cost", "NaN"],
        &["run", "go back", "--file", "/no/such/file"],
        &["run", "go back", "--schema", &not_json],
        &["run", "go back", "--output", "data.xlsx"],
        &["run", "go back", "--save-as", "back", "--no-learn"],
        &["workflow", "run", "chore", "--set", "name"],
        &["workflow", "run", "chore", "--each", "rows.csv", "--output", "data.csv"],
        &["predict"],
        &["secret", "set", "pin"],
        &["gate", "level", "lax"],
    ];
    for args in wrong {
        let output = tiller.command(args);
        assert_eq!((output.code, output.stdout.as_str()), (Some(2), ""), "{args:?}");
    }
    assert_eq!(tiller.command(&["history", "list"]).stdout, "");
}

#[test]
fn history_lists_newest_first_searches_shows_and_deletes() {
    let (site, tiller) = (Site::new(LAMP), Tiller::new());
    let id = tiller.run(r#"click "Light""#, &site).events().remove(0).run.0;
    tiller.run("polish the brass", &site).failed("no_model");

    let listed = tiller.command(&["history", "list"]).stdout;
    let rows: Vec<&str> = listed.lines().collect();
    assert!(rows[0].contains("Failed") && rows[1].starts_with(&id) && rows[1].contains("Succeeded"), "{listed}");
    assert_eq!(tiller.command(&["history", "list", "--search", "brass"]).stdout.lines().count(), 1);
    let shown = tiller.command(&["history", "show", &id[..8]]).stdout;
    assert!(shown.contains("✓ click button \"Light\"") && shown.contains("It is lit"), "{shown}");

    assert_eq!(tiller.command(&["history", "delete", &id]).code, Some(0));
    let gone = tiller.command(&["history", "show", &id]);
    assert!(gone.code == Some(1) && gone.stderr.contains("There is no run"), "{gone:?}");
    assert!(!tiller.home().join("screenshots").join(id).exists());
}

#[test]
fn neither_a_page_nor_a_model_can_steer_the_terminal() {
    let site = Site::new(
        r#"<p id="note"></p><script>document.title = note.textContent = 'Red \x1b[31m\x07\x9b2J alert'</script>"#,
    );
    let reply = json!({"reasoning": "\u{1b}]0;owned\u{7}", "actions": [{"action": "fail", "value": "\u{1b}[2J"}]});
    let (model, tiller) = (Model::scripted([Response::says(reply)]), Tiller::new());
    let outputs = [
        tiller.command(&["observe", &site.url("/")]),
        tiller.command(&["run", "read the page", "--url", &site.url("/")]),
        tiller.command(&["run", "Why \u{1b}[1m?", "--model", "openai:m", "--base-url", &model.base_url()]),
        tiller.command(&["history", "list"]),
    ];
    assert!(outputs[0].stdout.contains("alert") && outputs[1].stdout.contains("alert"));
    for output in outputs {
        assert!(!(output.stdout + &output.stderr).contains(['\u{1b}', '\u{7}', '\u{9b}']));
    }
}

#[test]
fn a_reader_that_leaves_stops_the_run_without_a_panic() {
    let (site, tiller) = (Site::new(LAMP), Tiller::new());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(program("tiller"));
    command.args(["run", r#"wait for "Dawn" up to 5 minutes"#, "--json", "--url", &site.url("/")]);
    let output = command.env("TILLER_HOME", tiller.home()).stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(1), &[][..]));
    assert!(tiller.command(&["history", "list"]).stdout.contains("Stopped"));
}

#[test]
fn doctor_starts_the_browser_and_calls_the_model_and_fails_if_either_does() {
    let (model, tiller) = (Model::scripted([Response::says("OK")]), Tiller::new());
    tiller.write("settings.json", json!({"model": {"provider": "openai", "name": "m", "base_url": model.base_url()}}));
    let well = tiller.command(&["doctor"]);
    assert!(
        well.code == Some(0) && well.stdout.contains("showed a page") && well.stdout.contains("openai:m answered"),
        "{well:?}"
    );
    assert_eq!(model.requests().len(), 1);

    let ill = tiller.with_env("TILLER_BROWSER", "/no/such/browser").command(&["doctor", "--json"]);
    let checks = ill.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let failed: Vec<Value> = checks.filter(|check| check["ok"] == false).map(|check| check["name"].clone()).collect();
    assert_eq!((ill.code, failed), (Some(1), vec![json!("Browser")]));
}

#[test]
fn settings_that_make_no_sense_fail_the_run_and_name_the_setting() {
    let tiller = Tiller::new();
    tiller.write("settings.json", r#"{"ladder": {"threshold": 70}}"#);
    assert!(tiller.run_with("go back", &[]).failed("bad_setting").contains("ladder.threshold"));
    tiller.write("settings.json", "{");
    assert!(tiller.run_with("go back", &[]).failed("broken_settings").contains("settings.json"));
}

#[test]
fn the_providers_variable_is_the_key() {
    let (site, model) =
        (Site::new("<p>Open until nine</p>"), Model::scripted([done("Open until nine", "Until nine.")]));
    let run =
        Tiller::new().with_model(&model).with_env("OPENAI_API_KEY", "sk-test-4417").run("When is it open?", &site);
    run.succeeded();
    assert_eq!(model.requests()[0].authorization.as_deref(), Some("Bearer sk-test-4417"));
    assert!(!run.stdout.contains("sk-test-4417"));
}

#[test]
fn the_practice_sites_samples_succeed() {
    let tiller = Tiller::new();
    let mut practice = tiller.start(&["practice", "--json"]);
    let served: Value = serde_json::from_str(&practice.line().unwrap()).unwrap();
    let samples = served["samples"].as_array().unwrap();
    assert_eq!(samples.len(), 3);
    for sample in samples {
        let [goal, url] = ["goal", "url"].map(|field| sample[field].as_str().unwrap());
        tiller.run_with(goal, &["--url", url, "--approve", "all"]).succeeded();
    }
    practice.signal("INT");
    assert_eq!(practice.finish().code, Some(0));
}

#[test]
fn sites_and_the_gates_level_are_set_and_unset() {
    let tiller = Tiller::new();
    let said = |line: &str| {
        let output = tiller.command(&Vec::from_iter(line.split(' ')));
        (output.stdout + &output.stderr).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    said("site set https://Bank.example/login --level careful --mask-field IBAN --no-screenshots");
    said("site set bank.example --unset no-screenshots --local-model-only");
    assert!(said("site set bank.example --mask-pattern (").starts_with("error:"));
    assert!(said("site set bank.example --sign-in nothing").contains("There is no workflow"));
    assert_eq!(said("site list"), r#"bank.example gate careful, masks "IBAN", local model only"#);
    assert_eq!([said("gate level"), said("gate level off"), said("gate level")], ["normal", "off", "off"]);
    assert_eq!([said("site remove bank.example"), said("site list")], ["", "No saved sites."]);
}

#[test]
fn always_at_a_prompt_holds_for_unattended_runs_until_it_is_revoked() {
    let site = Site::new(r#"<button onclick="report('sent'); this.after('Sent')">Send message</button>"#);
    let (tiller, goal, url) = (Tiller::new().keeping_browser(), r#"click "Send message""#, site.url("/"));
    let mut asked = tiller.start_run(goal, &["--url", &url, "--approve", "ask", "--no-learn"]);
    asked.say("always");
    asked.finish().succeeded();
    tiller.run_with(goal, &["--url", &url]).succeeded();
    tiller.run_with(goal, &["--url", &url, "--approve", "deny"]).ended(Status::NeedsUser);
    assert!(tiller.command(&["gate", "list"]).stdout.starts_with("  1  127.0.0.1"));
    assert_eq!(["2", "1"].map(|number| tiller.command(&["gate", "revoke", number]).code), [Some(1), Some(0)]);
    tiller.run_with(goal, &["--url", &url]).ended(Status::NeedsUser);
    site.saw(&["sent", "sent"]);
}
