//! Many tasks at once, and the end of a server that has some in hand.

use serde_json::{Value, json};
use tiller_tests::{Site, Tiller};
use tokio::task::JoinSet;

use super::client::{self, Served};

const NUMBERED: &str = r#"<button onclick="report(location.search); this.outerHTML = '<p>Noted ' + location.search">
Note it</button>"#;

#[tokio::test]
async fn fifty_tasks_at_once_each_end_correctly_or_get_429() {
    let (site, tiller) = (Site::new(NUMBERED), Tiller::new());
    let server = Served::start(&tiller, &["--parallel", "3", "--queue", "9"]);
    let posts = (0..50).map(|number| {
        let mark = format!("?n={number:02}");
        let task = json!({"task": "click \"Note it\"; read the page", "url": site.url(&format!("/{mark}"))});
        let request = server.to_post("/api/agent/task?dataset=false", &task);
        async move { (mark, client::json(request).await) }
    });

    let mut done = Vec::new();
    for (mark, (status, reply)) in JoinSet::from_iter(posts).join_all().await {
        if status == 429 {
            assert_eq!(reply["error"]["code"], "queue_full");
        } else {
            assert_eq!((status, &reply["success"]), (200, &json!(true)), "{reply}");
            assert!(reply["answer"].as_str().unwrap().contains(&format!("Noted {mark}")), "{reply}");
            done.push(mark);
        }
    }
    assert!((12..50).contains(&done.len()), "{done:?}");
    site.saw(&Vec::from_iter(done.iter().map(String::as_str)));
    assert_eq!(server.get("/api/runs").await["total"], done.len());
    assert_eq!(server.task(json!({"task": "read the page", "url": site.url("/")})).await["success"], true);
}

#[tokio::test]
async fn sigterm_stops_the_tasks_and_tells_those_who_wait_for_them() {
    let (site, tiller) = (Site::new(NUMBERED), Tiller::new());
    let server = Served::start(&tiller, &[]);
    let running =
        server.start_run(json!({"task": "wait for \"the end\" up to 10 minutes", "url": site.url("/")})).await;
    let mut follower = server.follow(&running, None).await;
    follower.until("action").await;
    let task = json!({"task": "click \"Note it\"", "url": site.url("/")});
    let queued = tokio::spawn(client::json(server.to_post("/api/agent/task", &task)));
    server.poll("/api/runs", |list| list["runs"][0]["state"] == "queued").await;

    let output = tokio::task::spawn_blocking(|| server.end("TERM")).await.unwrap();
    assert_eq!(output.code, Some(0), "{output:?}");
    assert_eq!(follower.all().await.last().unwrap()["reason_code"], "stopped");
    let (status, reply) = queued.await.unwrap();
    let told: [&Value; 3] = [&reply["status"], &reply["steps"], &reply["may_have_submitted"]];
    assert_eq!((status, told), (200, [&json!("stopped"), &json!(0), &json!(false)]));
    site.saw(&[]);
}
