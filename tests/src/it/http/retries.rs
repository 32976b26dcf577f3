//! A request with an idempotency key runs once, whatever happens to the client or the server.

use reqwest::RequestBuilder;
use serde_json::{Value, json};
use tiller_tests::{Site, Tiller};
use tokio::task::JoinSet;

use super::{
    POST,
    client::{self, Served},
};

fn keyed(server: &Served, key: &str, body: &Value) -> RequestBuilder {
    server.to_post("/api/agent/task", body).header("idempotency-key", key)
}

#[tokio::test]
async fn a_key_holds_through_a_race_a_hang_up_a_crash_and_a_deletion() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let (one, other) = (Served::start(&tiller, &["--approve", "all"]), Served::start(&tiller, &["--approve", "all"]));
    let send =
        |words: &str| json!({"task": format!("type \"{words}\" into Message; click \"Send\""), "url": site.url("/")});

    let racers = [&one, &other].into_iter().cycle().take(8).map(|server| client::json(keyed(server, "a", &send("A"))));
    let replies = JoinSet::from_iter(racers).join_all().await;
    assert_eq!((replies[0].0, &replies[0].1["status"]), (200, &json!("succeeded")), "{replies:?}");
    assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:#?}");
    site.saw(&["sent A"]);
    assert_eq!(client::code(client::json(keyed(&one, "a", &send("B"))).await), (422, "key_reused".to_owned()));

    let mut slow = send("C");
    slow["options"] = json!({"approve": "ask"});
    let caller = tokio::spawn(keyed(&one, "c", &slow).send());
    let waiting = one.poll("/api/approvals", |waiting| waiting["total"] == 1).await["runs"][0].take();
    caller.abort();
    let retry = tokio::spawn(client::json(keyed(&one, "c", &slow)));
    let path = format!("/api/runs/{}/approvals/{}", waiting["run"].as_str().unwrap(), waiting["approval"]["id"]);
    assert_eq!(one.post(&path, json!({"decision": "approve"})).await.0, 204);
    let (_, reply) = retry.await.unwrap();
    assert_eq!([&reply["run"], &reply["success"]], [&waiting["run"], &json!(true)]);
    site.saw(&["sent C"]);

    let endless = json!({"task": "click \"Send\"; wait for \"the end\" up to 10 minutes", "url": site.url("/")});
    let caller = tokio::spawn(keyed(&one, "d", &endless).send());
    other.poll("/api/runs", |_| !site.reports().is_empty()).await;
    one.end("KILL");
    assert!(caller.await.unwrap().is_err());
    let again = Served::start(&tiller, &["--approve", "all"]);
    let (_, reply) = client::json(keyed(&again, "d", &endless)).await;
    assert_eq!([&reply["reason_code"], &reply["may_have_submitted"]], [&json!("interrupted"), &json!(true)]);
    let reordered = json!({"url": site.url("/"), "options": {}, "task": send("A")["task"]});
    let repeated = keyed(&again, "a", &reordered).send().await.unwrap();
    assert_eq!(repeated.headers()["idempotent-replayed"], "true");
    assert_eq!(repeated.json::<Value>().await.unwrap(), replies[0].1);

    assert_eq!(tiller.command(&["history", "delete", replies[0].1["run"].as_str().unwrap()]).code, Some(0));
    assert_eq!(client::code(client::json(keyed(&again, "a", &send("A"))).await), (410, "run_deleted".to_owned()));
    assert_eq!(again.get("/api/runs").await["total"], 2);
    site.saw(&["sent Hello"]);
}
