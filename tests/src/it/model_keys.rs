//! Where a model's key goes, and where it must not.

use std::{fs, path::Path};

use serde_json::json;
use tiller_tests::{Model, Response, Site, Tiller, done};

const PAGE: &str = "<title>Till</title><p>The total is 12 euros.</p>";
const QUESTION: &str = "What is the total?";

pub fn holds(path: &Path, text: &str) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), text)),
        Err(_) => path.is_file() && fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text)),
    }
}

#[test]
fn a_key_that_the_server_echoes_reaches_no_output_and_no_file() {
    let key = "sk-echoed-0123456789";
    let refusal = |status| Response::json(&json!({"error": {"message": format!("Cannot use {key}.")}})).status(status);
    let model = Model::scripted([refusal(400), refusal(500), refusal(401)]);
    let tiller = Tiller::new().with_model(&model).with_env("OPENAI_API_KEY", key);
    let output = tiller.run(QUESTION, &Site::new(PAGE));

    assert!(output.failed("wrong_key").contains("refused the key (Cannot use [key])"));
    assert!(!output.stdout.contains(key) && !output.stderr.contains(key));
    assert!(holds(&tiller.home().join("logs"), "Cannot use [key]"));
    assert!(!holds(tiller.home(), key));
}

#[test]
fn a_model_on_this_machine_is_never_reached_through_a_proxy() {
    let (model, proxy) = (Model::scripted([done("The total is 12 euros", "12 euros")]), Site::empty());
    let tiller = Tiller::new().with_model(&model).with_env("NO_PROXY", "").with_env("no_proxy", "");
    let tiller = tiller.with_env("HTTP_PROXY", &proxy.url("")).with_env("ALL_PROXY", &proxy.url(""));
    assert_eq!(tiller.run(QUESTION, &Site::new(PAGE)).succeeded(), "12 euros");
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_missing_key_stops_a_goal_that_needs_the_model_and_no_other() {
    // Should a request be made after all, it ends at this proxy.
    let (site, proxy) = (Site::new(PAGE), Site::empty());
    let tiller = Tiller::new().with_env("HTTPS_PROXY", &proxy.url(""));
    let options = ["--url", &site.url("/"), "--model", "anthropic:any", "--base-url", "https://models.invalid"];
    assert!(tiller.run_with(QUESTION, &options).failed("missing_key").contains("set ANTHROPIC_API_KEY"));
    tiller.run_with(r#"expect "12 euros""#, &options).succeeded();
}
