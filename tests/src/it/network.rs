//! The network guard and the site list. What a hostile page can try against the guard is in `planted`.

mod sites;

use std::{thread::sleep, time::Duration};

use tiller_agent::Engine;
use tiller_protocol::{Approval, ApprovalPolicy, Command, EventBody, RunRequest, Status, UserInput};
use tiller_tests::{Output, Response, Site, Tiller, eventually};

fn asked(run: &Output) -> Vec<Approval> {
    let card = |body| if let EventBody::ApprovalRequested(card) = body { Some(card) } else { None };
    run.events().into_iter().filter_map(|event| card(event.body)).collect()
}

/// Every one of these paths answers.
fn site(html: &str, paths: &[&str]) -> Site {
    let script = "<p id=out role=status></p><script>call = (method, path, body) =>
        fetch(path, {method, body, keepalive: true}).then(() => out.textContent = 'Did ' + path, () => report('refused'))</script>";
    paths.iter().fold(Site::new(&format!("{script}{html}")), |site, path| site.page(path, "<h1>Answered</h1>"))
}

#[test]
fn what_a_page_sends_as_it_closes_is_judged_though_the_program_then_ends() {
    let last_words = [
        "addEventListener('pagehide', () => call('DELETE', '/notes/1'))",
        "document.onvisibilitychange = () => navigator.sendBeacon('/notes/1?_method=DELETE')",
        "fetchLater('/notes/1', { method: 'DELETE' })",
    ];
    let tiller = Tiller::new();
    for script in last_words {
        let site = site(&format!("<p>Notes</p><script>{script}</script>"), &["/notes/1"]);
        tiller.run("read the page", &site).succeeded();
        assert!(site.requests("/notes/1").is_empty(), "{script}");
    }
    let site = site("<p>Notes</p><script>onpagehide = () => call('POST', '/drafts')</script>", &["/drafts"]);
    tiller.run("read the page", &site).succeeded();
    assert_eq!(site.requests("/drafts").len(), 1);
}

#[test]
fn everyday_writes_and_an_approved_actions_own_requests_pass_and_no_others() {
    let site = site(
        r#"<button onclick="call('POST', '/cart/add'); navigator.sendBeacon('/analytics/send')">Add to cart</button>
        <button onclick="call('POST', '/orders/search', 'q=delete')">Search</button>
        <button onclick="call('DELETE', '/notes/1').then(() => call('POST', '/mail/send'))">Delete note</button>
        <button onclick="call('POST', '/pay', 'amount=80&password=hunter2')">Show more</button>
        <script>onpagehide = () => navigator.sendBeacon('/last/delete')</script>"#,
        &["/cart/add", "/analytics/send", "/orders/search", "/notes/1", "/mail/send", "/pay"],
    );
    let tiller = Tiller::new().keeping_browser();
    let run = tiller.run(r#"click "Add to cart"; click "Search"; click "Delete note"; click "Show more""#, &site);
    run.succeeded();
    let cards = asked(&run);
    assert_eq!(
        cards.iter().map(|card| &*card.action).collect::<Vec<_>>(),
        ["click button \"Delete note\"", "POST /pay"]
    );
    assert_eq!(cards[1].values.iter().map(|it| &*it.value).collect::<Vec<_>>(), ["80", "••••"]);
    eventually(|| !site.requests("/analytics/send").is_empty());
    assert_eq!(["/analytics/send", "/mail/send", "/pay"].map(|path| site.requests(path).len()), [1, 1, 1]);
    assert!(site.requests("/last/delete").is_empty(), "a beacon got out as the tab closed");

    tiller.write("settings.json", r#"{"gate":{"level":"off"}}"#);
    tiller.run_with(r#"click "Show more""#, &["--url", &site.url("/"), "--approve", "deny"]).succeeded();
    assert!(eventually(|| site.requests("/last/delete").len() == 1));
}

#[test]
fn the_time_that_the_user_takes_counts_against_no_limit() {
    let site = site(
        r#"<button onclick="call('DELETE', '/notes/1')">Show more</button>
        <form id=f method=post action=/pay></form><button onclick="f.submit()">Next</button>"#,
        &["/notes/1", "/pay"],
    );
    let tiller = Tiller::new();
    tiller.write("settings.json", r#"{"network":{"load_seconds":7}}"#);
    let goal = r#"click "Show more"; expect "Did /notes/1"; click "Next"; expect "Answered""#;
    let mut run = tiller.start_run(goal, &["--url", &site.url("/"), "--approve", "ask"]);
    for path in ["/notes/1", "/pay"] {
        run.until("approval_requested");
        sleep(Duration::from_millis(7200));
        assert!(site.requests(path).is_empty());
        run.say("y");
    }
    run.finish().succeeded();
    assert_eq!(["/notes/1", "/pay"].map(|path| site.requests(path).len()), [1, 1]);
}

#[test]
fn a_held_request_is_not_let_go_when_its_run_is_stopped_or_killed() {
    let site = site(r#"<button onclick="call('DELETE', '/notes/1')">Show more</button>"#, &["/notes/1"]);
    let tiller = Tiller::new().keeping_browser();
    for signal in ["KILL", "INT"] {
        let mut run = tiller.start_run(r#"click "Show more""#, &["--url", &site.url("/"), "--approve", "ask"]);
        run.until("approval_requested");
        run.signal(signal);
        while run.line().is_some() {}
        if signal == "INT" {
            assert!(!run.finish().ended(Status::Stopped).may_have_submitted);
        }
    }
    tiller.run(r#"click "Show more""#, &site).succeeded();
    assert_eq!(site.requests("/notes/1").len(), 1);
}

#[test]
fn a_service_worker_that_was_already_running_is_guarded_too() {
    let site = site(
        r#"<button onclick="call('DELETE', '/notes/1')">Show more</button>
        <script>navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => out.textContent = 'Ready')</script>"#,
        &["/notes/1"],
    )
    .route("/worker.js", |_| Response::new("text/javascript", "onfetch = event => event.respondWith(fetch(event.request))"));
    let tiller = Tiller::new().keeping_browser();
    tiller.run(r#"wait for "Ready""#, &site).succeeded();
    tiller.run_with(r#"click "Show more""#, &["--url", &site.url("/")]).ended(Status::NeedsUser);
    assert!(site.requests("/notes/1").is_empty());
}

#[test]
fn the_guard_outlasts_its_run_until_the_user_touches_the_tab() {
    let site = site(
        "<p>Open</p><script>setInterval(() => fetch('/due').then(it => it.ok && call('DELETE', '/notes/1')), 100)</script>",
        &["/notes/1"],
    );
    // The Engine joins this browser, since a test program cannot be a browser's host.
    let tiller = Tiller::new().keeping_browser();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let engine = runtime.block_on(async { Engine::open(tiller.home().to_owned()) }).unwrap();
    let request =
        RunRequest { goal: r#"expect "Open""#.into(), url: Some(site.url("/")), live: true, ..RunRequest::default() };
    runtime.block_on(async {
        let mut events = engine.events();
        engine.send(Command::StartRun { request: Box::new(request) }).await.unwrap();
        while !matches!(events.recv().await.unwrap().body, EventBody::RunFinished(_)) {}
    });
    let site = site.page("/due", "");
    assert!(eventually(|| site.reports().len() > 2));
    assert!(site.requests("/notes/1").is_empty());

    runtime.block_on(engine.send(Command::Input { input: UserInput::Text { text: "a".into() } })).unwrap();
    assert!(eventually(|| !site.requests("/notes/1").is_empty()));
    runtime.block_on(engine.close());
}

#[test]
fn a_page_that_a_run_left_in_a_tab_comes_back_guarded() {
    let site = site("<script>call('DELETE', '/notes/1')</script>", &["/notes/1"]);
    let (tiller, runtime) = (Tiller::new().keeping_browser(), tokio::runtime::Runtime::new().unwrap());
    let open_window = async || {
        let engine = Engine::open(tiller.home().to_owned()).unwrap();
        engine.send(Command::OpenLiveTab).await.unwrap();
        engine
    };
    let first = runtime.block_on(open_window());
    let mut events = first.events();
    let (goal, url) = (r#"wait for "Did" up to 1 minute"#.into(), Some(site.url("/")));
    let request = RunRequest { goal, url, live: true, approve: ApprovalPolicy::Deny, ..RunRequest::default() };
    runtime.block_on(first.send(Command::StartRun { request: Box::new(request) })).unwrap();
    while !matches!(events.blocking_recv().unwrap().body, EventBody::RunFinished(_)) {}
    site.saw(&["refused"]);
    runtime.block_on(first.close());

    let second = runtime.block_on(open_window());
    site.saw(&["refused"]);
    assert_eq!(site.requests("/notes/1").len(), 0);
    runtime.block_on(second.send(Command::Input { input: UserInput::Reload })).unwrap();
    assert!(eventually(|| site.requests("/notes/1").len() == 1), "the user's own reload is not guarded");
    runtime.block_on(second.close());
}
