//! Following runs, and who is asked before a risky action.

use serde_json::{Value, json};
use tiller_tests::{Site, Tiller, eventually};

use super::{POST, client::Served};

fn stored(tiller: &Tiller, run: &str) -> Vec<Value> {
    let events = tiller.command(&["history", "show", run, "--json"]).events();
    events.iter().map(|event| json!(event)).collect()
}

#[tokio::test]
async fn a_follower_is_asked_though_it_comes_late_or_loses_its_line_and_misses_no_event() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let server = Served::start(&tiller, &["--follow-within", "600"]);
    let send = json!({"task": "click \"Send\"", "url": site.url("/")});

    let awaited = server.task(send.clone()).await;
    assert_eq!([&awaited["status"], &awaited["reason_code"]], ["needs_user", "approval_denied"]);
    assert!(awaited["reason"].as_str().unwrap().contains("needs approval"), "{awaited}");

    let run = server.start_run(send.clone()).await;
    server.poll("/api/approvals", |waiting| waiting["total"] == 1).await;
    let mut first = server.follow(&run, None).await;
    let card = first.until("approval_requested").await;
    assert_eq!(card["values"], json!([{"label": "Message", "value": "Hello"}]));
    let before = first.leave();
    let second = server.follow(&run, before.last()).await;
    site.saw(&[]);
    let path = format!("/api/runs/{run}/approvals/{}", card["id"]);
    assert_eq!(server.post(&path, json!({"decision": "approve"})).await.0, 204);
    let events = [before, second.all().await].concat();
    site.saw(&["sent Hello"]);
    assert_eq!(events, stored(&tiller, &run));
    assert_eq!(server.follow(&run, events.get(2)).await.all().await, events[3..]);

    let run = server.start_run(send).await;
    let card = server.follow(&run, None).await.until("approval_requested").await;
    server.post(&format!("/api/runs/{run}/approvals/{}", card["id"]), json!({"decision": "reject"})).await;
    assert_eq!(server.result(&run).await["status"], "needs_user");
    site.saw(&[]);
}

#[tokio::test]
async fn with_no_follower_left_an_approval_is_denied_and_a_question_declined() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let server = Served::start(&tiller, &["--follow-within", "0"]);
    let task = |task: &str| json!({"task": task, "url": site.url("/")});

    // It waits in the queue until its follower is there.
    let ahead = server.start_run(task(r#"wait for "the end" up to 10 minutes"#)).await;
    let left = server.start_run(task(r#"click "Send""#)).await;
    let mut follower = server.follow(&left, None).await;
    assert_eq!(server.get(&format!("/api/runs/{left}")).await["state"], "queued");
    assert_eq!(server.post(&format!("/api/runs/{ahead}/stop"), Value::Null).await.1["result"]["status"], "stopped");
    follower.until("approval_requested").await;
    assert_eq!(server.get(&format!("/api/runs/{left}")).await["state"], "waiting");
    drop(follower);
    assert_eq!(server.result(&left).await["reason_code"], "approval_denied");

    let unheard = server.start_run(task(r#"click "Edit""#)).await;
    assert_eq!(server.result(&unheard).await["status"], "needs_user");
    site.saw(&[]);
}

#[tokio::test]
async fn another_programs_run_is_followed_to_its_death_but_not_steered() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let server = Served::start(&tiller, &[]);
    let mut other = tiller.start_run(r#"click "Send""#, &["--url", &site.url("/"), "--approve", "ask"]);
    let run = other.until("run_started").run.0;
    let mut follower = server.follow(&run, None).await;
    let card = follower.until("approval_requested").await;

    for path in [format!("approvals/{}", card["id"]), "stop".to_owned()] {
        let refusal = server.refusal(&format!("/api/runs/{run}/{path}"), json!({"decision": "approve"})).await;
        assert_eq!(refusal, (409, "not_running".to_owned()));
    }
    other.signal("KILL");
    let events = follower.all().await;
    assert_eq!(events.last().unwrap()["reason_code"], "interrupted");
    assert_eq!(events, stored(&tiller, &run));
    site.saw(&[]);
}

#[tokio::test]
async fn a_scheduled_run_is_listed_and_answered_whichever_program_fired_it() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let step = r#"{do: 'click "Send"', risk: send}"#;
    tiller.import(&format!("format: 1\nname: send\nurl: {}\nsteps: [{step}]", site.url("/")));
    assert_eq!(tiller.command(&["schedule", "add", "send", "--cron", "* * * * * *"]).code, Some(0));
    let keeper = Served::start(&tiller, &[]);
    let waiting = keeper.poll("/api/approvals", |waiting| waiting["total"] == 1).await["runs"][0].take();
    // Other programs can answer a moment after it is listed.
    assert!(eventually(|| tiller.command(&["schedule", "waiting"]).stdout.contains("tiller schedule approve")));
    assert_eq!(tiller.command(&["schedule", "pause", "1"]).code, Some(0));

    let run = waiting["run"].as_str().unwrap();
    let (path, approve) =
        (format!("/api/runs/{run}/approvals/{}", waiting["approval"]["id"]), json!({"decision": "approve"}));
    let strict = Served::start(&tiller, &["--approve", "deny"]);
    assert_eq!(strict.refusal(&path, approve.clone()).await, (403, "not_allowed".to_owned()));
    let other = Served::start(&tiller, &[]);
    assert_eq!(other.post(&path, approve).await.0, 204);
    assert_eq!(other.result(run).await["status"], "succeeded");
    site.saw(&["sent Hello"]);

    // What a server denies, no allowance lets through.
    keeper.end("TERM");
    other.end("TERM");
    for command in [&["schedule", "allow", "1", "--for", "1h"][..], &["schedule", "resume", "1"]] {
        assert_eq!(tiller.command(command).code, Some(0));
    }
    strict.poll("/api/runs?status=needs_user", |denied| denied["total"] != 0).await;
    site.saw(&[]);
}
