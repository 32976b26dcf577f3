//! `tiller serve`, as a script meets it.

mod answering;
pub mod client;
mod load;
mod retries;

use std::{path::Path, process::Command};

use serde_json::{Value, json};
use tiller_tests::{Model, Site, Tiller, done};

use self::client::Served;

const POST: &str = r#"<title>Post</title>
<form onsubmit="report('sent ' + words.value); note.textContent = 'Delivered'; return false">
  <label>Message <input id="words" value="Hello"></label><button>Send</button>
</form>
<button onclick="report('kept ' + words.value); note.textContent = 'Draft kept'">Save draft</button>
<p><button onclick="report('first'); note.textContent = 'First'">Edit</button>
<p><button onclick="report('second'); note.textContent = 'Second'">Edit</button>
<p id="note"></p>"#;

fn draft_workflow(site: &Site) -> String {
    let steps = "steps:\n  - type \"{{ words }}\" into Message\n  - click \"Save draft\"\n";
    format!("format: 1\nname: draft\nurl: {}\nparameters:\n  words: Usual\n{steps}", site.url("/"))
}

#[test]
fn the_document_is_valid_and_every_real_reply_fits_it() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    tiller.import(&draft_workflow(&site));
    let server = Served::start(&tiller, &["--queue", "1"]);
    let mut node = Command::new("node");
    node.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("clients"));
    node.args(["--import", "tsx", "openapi.ts", &server.url, &server.token, &site.url("/")]);
    let output = node.output().expect("node runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    site.saw(&["second", "sent Hello", "kept Hi", "kept Yes", "kept Usual"]);
}

#[tokio::test]
async fn a_task_gives_its_answer_and_its_dataset_and_then_counts_in_the_figures() {
    let site = Site::new(POST).page("/stock", "<table><tr><th>Name<th>Coils<tr><td>Rope<td>12</table>");
    let model = Model::scripted([done("Rope", "Rope")]);
    let tiller = Tiller::new().with_env("TILLER_TOKEN", "open-sesame");
    assert_eq!(tiller.command(&["site", "set", "--name", "Post Room", "--url", &site.url("/")]).code, Some(0));
    let server = Served::start(&tiller, &["--model", "openai:scripted", "--base-url", &model.base_url()]);

    let task = r#"type "Hi" into Message; click "Save draft"; read the page"#;
    let reply = server.task(json!({"task": task, "app": "post room"})).await;
    let told = ["success", "task", "app", "steps", "status"].map(|field| reply[field].clone());
    assert_eq!(told, [json!(true), json!(task), json!("post room"), json!(3), json!("succeeded")]);
    assert!(reply["answer"].as_str().unwrap().contains("Draft kept"), "{reply}");
    site.saw(&["kept Hi"]);
    let dataset = Path::new(reply["dataset"].as_str().unwrap());
    assert!(["meta.json", "0001.png", "0003.json"].iter().all(|name| dataset.join(name).is_file()), "{dataset:?}");

    let row = json!({"type": "object", "properties": {"name": {"type": "string"}, "coils": {"type": "integer"}}});
    let schema = json!({"type": "array", "items": row});
    let reply = server.task(json!({"task": "expect \"Rope\"", "url": site.url("/stock"), "schema": schema})).await;
    assert_eq!(reply["answer"], json!([{"name": "Rope", "coils": 12}]), "{reply}");
    let reply = server.task(json!({"task": "What is in stock?", "url": site.url("/stock")})).await;
    assert_eq!([&reply["answer"], &reply["model_calls"]], [&json!("Rope"), &json!(1)], "{reply}");

    crate::metrics::keep_clear_of_the_hour();
    let printed: Value = serde_json::from_str(&tiller.command(&["metrics", "--json"]).stdout).unwrap();
    assert_eq!(server.get("/metrics").await, printed);
    let top = server.get("/transitions/top?k=1").await;
    assert_eq!(top["transitions"], json!([printed["transitions"][0]]));
    let scraper = "application/openmetrics-text;version=1.0.0;q=0.5,text/plain;version=0.0.4;q=0.3,*/*;q=0.2";
    for (accept, kind) in [(scraper, "application/openmetrics-text"), ("text/plain", "text/plain")] {
        let reply = server.to_get("/metrics").header("accept", accept).send().await.unwrap();
        assert!(reply.headers()["content-type"].to_str().unwrap().starts_with(kind));
        assert!(reply.text().await.unwrap().contains("\ntiller_runs{outcome=\"succeeded\"} 3.0\n"));
    }
    let either = server.to_get("/metrics").header("accept", "application/json, text/plain, */*");
    assert_eq!(client::json(either).await, (200, printed));

    let misnamed = client::json(server.to_get("/metrics").header("host", "tiller.example")).await;
    assert_eq!(client::code(misnamed), (403, "bad_host".to_owned()));
    let port = server.url.rsplit(':').next().unwrap();
    let second = tiller.command(&["serve", "--port", port]);
    assert!(second.code == Some(1) && second.stderr.contains("--port"), "{second:?}");
    let output = server.end("INT");
    assert_eq!(output.code, Some(0));
    assert!(!format!("{output:?}").contains("open-sesame"));
}

#[tokio::test]
async fn a_request_cannot_widen_what_the_operator_set_or_name_a_file() {
    let site =
        Site::new(POST).page("/attach", r#"<label>Paper <input type="file" onchange="report('got it')"></label>"#);
    let tiller = Tiller::new();
    let private = tiller.write("private.txt", "mine");
    let steps = "steps:\n  - upload \"{{ paper }}\" to Paper\n";
    tiller.import(&format!(
        "format: 1\nname: attach\nurl: {}\nparameters:\n  paper:\n  password: hunter-77\n{steps}",
        site.url("/attach")
    ));
    let own = site.url("").replace("http://", "");
    let server = Served::start(&tiller, &["--approve", "all", "--allow-site", &own, "--max-steps", "5"]);

    let with = |field: &str, value: Value| json!({"task": "read the page", "url": site.url("/"), field: value});
    let wider = [json!({"allow_sites": ["127.0.0.1"]}), json!({"max_steps": 6}), json!({"max_cost_usd": 2})];
    for options in wider {
        assert_eq!(server.refusal("/api/runs", with("options", options)).await, (403, "not_allowed".to_owned()));
    }
    for field in ["files", "connect", "base_url", "download_dir", "dataset"] {
        for body in [with(field, json!(private)), with("options", json!({field: private}))] {
            assert_eq!(server.refusal("/api/runs", body).await, (400, "bad_request".to_owned()));
        }
    }
    assert_eq!(server.get("/api/runs").await["total"], 0);
    let listed = server.get("/api/workflows").await.to_string();
    assert!(listed.contains("password") && !listed.contains("hunter"), "{listed}");

    for url in [site.other("/"), format!("file://{private}")] {
        let reply = server.task(with("url", json!(url))).await;
        assert_eq!([&reply["status"], &reply["answer"]], [&json!("failed"), &Value::Null], "{reply}");
    }
    assert!(site.requests("/").is_empty());
    let (_, run) = server.post("/api/workflows/attach/runs?wait=true", json!({"values": {"paper": private}})).await;
    assert_eq!(run["result"]["status"], "failed", "{run}");
    let send = |options: Value| json!({"task": "click \"Send\"", "url": site.url("/"), "options": options});
    assert_eq!(server.task(send(json!({"approve": "deny"}))).await["reason_code"], "approval_denied");
    site.saw(&[]);
    assert_eq!(server.task(send(json!({"allow_sites": [own]}))).await["status"], "succeeded");
    site.saw(&["sent Hello"]);

    let strict = Served::start(&tiller, &["--approve", "deny"]);
    assert_eq!(strict.refusal("/api/runs", send(json!({"approve": "ask"}))).await, (403, "not_allowed".to_owned()));
    let run = strict.start_run(send(json!({}))).await;
    assert_eq!(strict.follow(&run, None).await.until("run_finished").await["reason_code"], "approval_denied");
    site.saw(&[]);
}
