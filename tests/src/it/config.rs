//! `tiller config`, the budgets that it sets, and the manual's list of settings.

use serde_json::{Value, json};
use tiller_protocol::Status;
use tiller_tests::{Model, Site, Tiller};

#[track_caller]
fn config(tiller: &Tiller, args: &[&str]) -> String {
    let output = tiller.command(&[&["config"], args].concat());
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    output.stdout.trim_end().to_owned()
}

#[test]
fn values_are_read_as_people_type_them_and_unset_gives_the_default() {
    let tiller = Tiller::new();
    let defaults = config(&tiller, &["list"]);
    let cases = [
        ("theme", "dark", json!("dark")),
        ("ladder.identify", "false", json!(false)),
        ("ladder.order", "dom, human", json!(["dom", "human"])),
        ("budgets.max_cost_usd", "0.25", json!(0.25)),
        ("history.screenshot_days", "null", json!(null)),
        ("network.proxy_bypass", "10", json!("10")),
        ("model", "ollama:qwen3:8b", json!({"provider": "ollama", "name": "qwen3:8b", "base_url": null})),
        ("model.base_url", "http://a.test", json!("http://a.test")),
        ("model", "ollama:other", json!({"provider": "ollama", "name": "other", "base_url": "http://a.test"})),
        ("model", "openai:gpt", json!({"provider": "openai", "name": "gpt", "base_url": null})),
    ];
    for (key, text, value) in cases {
        config(&tiller, &["set", key, text]);
        assert_eq!(config(&tiller, &["get", key, "--json"]).parse::<Value>().unwrap(), value, "{key}");
    }
    assert_eq!(config(&tiller, &["get", "theme"]), "dark");
    assert!(config(&tiller, &["get", "model"]).contains("model.name = gpt\n"));

    config(&tiller, &["set", "sites", r#"[{"host": "a.test"}]"#]);
    assert_eq!(config(&tiller, &["set", "sites.0.level", "careful"]), "sites.0.level = careful");
    assert!(tiller.command(&["site", "list"]).stdout.contains("gate careful"));
    assert_eq!(config(&tiller, &["unset", "history.screenshot_days"]), "history.screenshot_days = 90");
    for key in ["theme", "ladder", "budgets", "network.proxy_bypass", "model", "sites.0"] {
        config(&tiller, &["unset", key]);
    }
    assert_eq!(config(&tiller, &["list"]), defaults);
}

#[test]
fn a_wrong_key_or_value_is_explained_and_changes_nothing() {
    let tiller = Tiller::new();
    config(&tiller, &["set", "identifier", "ollama:small"]);
    let before = config(&tiller, &["list"]);
    let cases: [(&[&str], &str); 16] = [
        (&["get", "ladder.treshold"], "Did you mean `ladder.threshold`?"),
        (&["get", "thme"], "Did you mean `theme`?"),
        (&["get", "budget.max_step"], "Did you mean `budgets.max_steps`?"),
        (&["set", "max-steps", "5"], "Did you mean `budgets.max_steps`?"),
        (&["unset", "network.colour"], "There are: proxy, "),
        (&["get", ""], "There are: model, "),
        (&["set", "model.name", "gpt"], "Nothing is set for model"),
        (&["set", "model", "gpt"], "it takes PROVIDER:NAME"),
        (&["set", "theme", "blue"], "one of `system`, `light`, `dark`"),
        (&["set", "budgets.max_steps", "-1"], "a whole number"),
        (&["set", "budgets.max_steps", "0"], "budgets.max_steps must be 1 or more"),
        (&["set", "ladder.threshold", "2"], "between 0 and 1"),
        (&["set", "ladder.order", "dom,magic"], "one of `memory`"),
        (&["set", "budgets", r#"{"steps": 3}"#], "there is no budgets.steps"),
        (&["set", "gate.allowances", "[]"], "tiller gate revoke"),
        (&["unset", "identifier.name"], "has no default"),
    ];
    for (args, complaint) in cases {
        let output = tiller.command(&[&["config"], args].concat());
        assert!(output.code == Some(1) && output.stderr.contains(complaint), "{args:?}: {}", output.stderr);
    }
    assert_eq!(config(&tiller, &["list"]), before);
}

#[test]
fn budgets_hold_unless_a_flag_overrides_them() {
    let (site, model) = (Site::new("<p>Hello</p>"), Model::scripted([]));
    let tiller = Tiller::new().with_model(&model).keeping_browser();
    let (url, two_steps) = (site.url("/"), r#"expect "Hello"; expect "Hello""#);
    config(&tiller, &["set", "budgets", r#"{"max_steps": 1, "max_cost_usd": 0}"#]);
    assert!(tiller.run(two_steps, &site).failed("max_steps").contains("Settings"));
    tiller.run("Greet whoever is there", &site).failed("max_cost");
    config(&tiller, &["set", "budgets.timeout_seconds", "1"]);
    tiller.run(r#"wait for "Goodbye""#, &site).failed("timeout");
    tiller.run_with(two_steps, &["--url", &url, "--max-steps", "2", "--timeout", "600"]).ended(Status::Succeeded);
}

#[test]
fn the_manual_lists_every_setting() {
    let tiller = Tiller::new();
    config(&tiller, &["set", "model", "ollama:any"]);
    config(&tiller, &["set", "sites", r#"[{"host": "a.test"}]"#]);
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/settings.md")).unwrap();
    let listed = config(&tiller, &["list", "--json"]);
    let keys = listed.lines().map(|line| line.parse::<Value>().unwrap()["key"].as_str().unwrap().replace(".0.", ".N."));
    let (known, missing): (Vec<_>, Vec<_>) = keys.partition(|key| manual.contains(&format!("| `{key}` |")));
    assert!(missing.is_empty() && known.len() > 30, "docs/settings.md needs a row for each of {missing:?}");
}

#[test]
fn changes_that_are_made_at_once_are_all_kept() {
    let tiller = Tiller::new();
    let fields = ["IBAN", "Salary", "Phone", "Street", "Born", "Tax"];
    let sites = fields.map(|field| tiller.start(&["site", "set", "bank.example", "--mask-field", field]));
    let others = [tiller.start(&["config", "set", "theme", "dark"]), tiller.start(&["gate", "level", "careful"])];
    sites.into_iter().chain(others).for_each(|command| assert_eq!(command.finish().code, Some(0)));
    let all = config(&tiller, &["list"]);
    for kept in fields.into_iter().chain(["theme = dark", "gate.level = careful"]) {
        assert!(all.contains(kept), "no {kept} in {all}");
    }
}
