//! The loop on plain steps: its events, its limits, and how it fails.

use tiller_protocol::{Event, EventBody, Moment, Status, Verdict};
use tiller_tests::{Model, Output, Response, Site, Tiller, closed_port, eventually, signal};

const KETTLE: &str = r#"<title>Kettle</title>
<label>Cups <input id="cups"></label>
<button onclick="report('boiled ' + cups.value); note.textContent = 'Boiling'">Boil</button>
<button>Descale</button>
<p id="note"></p>"#;

/// Each step's phases, in the order in which they came.
fn phases(events: &[Event]) -> Vec<(u32, &'static str)> {
    let phase = |event: &Event| match event.body {
        EventBody::Observation { .. } => Some("observation"),
        EventBody::Reasoning { .. } => Some("reasoning"),
        EventBody::Action { .. } => Some("action"),
        EventBody::Verification { .. } => Some("verification"),
        _ => None,
    };
    events.iter().filter_map(|event| Some((event.step?, phase(event)?))).collect()
}

#[track_caller]
fn assert_whole_steps(run: &Output, count: u32) {
    let whole = |step| ["observation", "reasoning", "action", "verification"].map(|phase| (step, phase));
    assert_eq!(phases(&run.events()), (1..=count).flat_map(whole).collect::<Vec<_>>());
    assert_eq!(run.result().steps, count);
}

#[test]
fn each_step_gives_its_four_phases_and_history_has_the_very_same_events() {
    let (site, tiller) = (Site::new(KETTLE), Tiller::new());
    let run = tiller.run(r#"type "2" into the Cups field; click "Boil"; expect "Boiling""#, &site);
    let result = run.ended(Status::Succeeded);
    site.saw(&["boiled 2"]);
    assert_whole_steps(&run, 3);
    assert_eq!((result.model_calls, result.cost_usd, result.may_have_submitted), (0, Some(0.0), false));

    let events = run.events();
    assert!(events.iter().zip(0..).all(|(event, seq)| event.seq == seq));
    assert_eq!(tiller.command(&["history", "show", &events[0].run.0, "--json"]).events(), events);
    let picture = events.iter().find_map(|event| match &event.body {
        EventBody::Screenshot { name, moment: Moment::After } => Some(name),
        _ => None,
    });
    let file = tiller.home().join("screenshots").join(&events[0].run.0).join(picture.expect("a screenshot"));
    assert!(image::open(file).unwrap().width() > 0);
}

#[test]
fn a_failing_step_gives_its_four_phases_too_and_nothing_runs_after_it() {
    let site = Site::new(KETTLE);
    let run = Tiller::new().run(r#"click "Descale"; click "Boil""#, &site);
    assert!(run.failed("no_effect").contains("Descale"));
    assert_whole_steps(&run, 1);
    site.saw(&[]);
}

#[test]
fn each_kind_of_failure_gives_one_clear_sentence_and_is_in_the_history() {
    let site = Site::new(KETTLE);
    let page = site.url("/");
    let closed = closed_port();
    let dead = format!("http://{}/", closed.local_addr().unwrap().as_socket().unwrap());
    let refusal = serde_json::json!({"error": {"message": "Bad key", "code": "invalid_api_key"}});
    let model = Model::scripted([Response::json(&refusal).status(401)]);
    let cases = [
        (Tiller::new(), "  ", &page, "goal is empty"),
        (Tiller::new(), r#"click "Boil"; make it snappy"#, &page, "make it snappy"),
        (Tiller::new(), r#"click "Toast""#, &page, r#"Nothing on the page fits "Toast""#),
        (Tiller::new(), r#"type "{{secret:pin}}" into the Cups field"#, &page, "no secret \"pin\""),
        (Tiller::new(), r#"click "Boil""#, &dead, "127.0.0.1"),
        (Tiller::new().with_env("TILLER_BROWSER", "/no/such/browser"), r#"click "Boil""#, &page, "TILLER_BROWSER"),
        (Tiller::new().with_model(&model), "I want tea.", &page, "key"),
    ];
    for (tiller, goal, url, wording) in cases {
        let result = tiller.run_with(goal, &["--url", url]).ended(Status::Failed);
        let reason = result.reason.unwrap();
        assert!(reason.contains(wording) && reason.ends_with('.') && !reason.contains('\n'), "{reason}");
        assert!(result.reason_code.is_some());
        let listed = tiller.command(&["history", "list", "--json"]).stdout;
        let summary: serde_json::Value = serde_json::from_str(&listed).unwrap();
        assert_eq!(summary["result"]["reason"], reason);
    }
    site.saw(&[]);
}

#[test]
fn reads_add_up_to_the_answer() {
    let site = Site::new(r#"<h1>Tides</h1><p id="high">High at 6:10</p><label>Port <input value="Whitby"></label>"#);
    let answer = Tiller::new().run(r##"read css "#high"; read the Port field"##, &site).succeeded();
    assert_eq!(answer, "High at 6:10\nWhitby");
}

#[test]
fn expect_sees_a_toast_that_has_gone_and_a_wait_keeps_to_its_own_limit() {
    let site = Site::new(
        r#"<button onclick="toast.textContent = 'Copied'; setTimeout(() => toast.textContent = '', 200)">Copy</button>
        <p id="toast" role="status"></p>"#,
    );
    let tiller = Tiller::new();
    tiller.run(r#"click "Copy"; expect "Copied"; wait until "Copied" is gone"#, &site).succeeded();
    let reason = tiller.run(r#"wait for "Pasted" up to 2 seconds"#, &site).failed("text_missing");
    assert_eq!(reason, "The page did not show \"Pasted\" within 2 seconds.");
    tiller.run(r#"wait until "Copy" is gone up to 1 second"#, &site).failed("text_stays");
}

#[test]
fn a_target_that_comes_late_is_waited_for() {
    let site = Site::new(
        r#"<script>setTimeout(() => document.body.innerHTML =
          `<button onclick="report('in'); this.remove()">Enter</button>`, 2500)</script><p>One moment</p>"#,
    );
    Tiller::new().run(r#"click "Enter""#, &site).succeeded();
    site.saw(&["in"]);
}

#[test]
fn an_exact_match_further_down_a_lazy_list_beats_a_lookalike_in_view() {
    let site = Site::new(
        r#"<ul id="list" style="height: 200px; overflow: auto"></ul><p id="note"></p><script>
        const add = name => list.insertAdjacentHTML('beforeend',
          `<li style="height: 60px"><button onclick="report(note.textContent = this.textContent)">${name}</button></li>`);
        ['Annual reports', 'Budget', 'Census', 'Deeds', 'Estimates', 'Fees'].forEach(add);
        list.addEventListener('scroll', () => ['Grants', 'Annual report'].forEach(add), {once: true});
        </script>"#,
    );
    Tiller::new().run(r#"click "Annual report""#, &site).succeeded();
    site.saw(&["Annual report"]);
}

#[test]
fn a_stray_overlay_is_closed_but_never_a_dialog_that_the_run_opened() {
    let page = |hidden| {
        format!(
            r#"<button onclick="sheet.hidden = false">Options</button>
            <button onclick="report('played'); this.remove()">Play</button>
            <div id="sheet" {hidden} role="dialog" aria-label="Newsletter" style="position: fixed; inset: 0; background: #fff">
            <p>Hear from us weekly</p><button onclick="report('closed'); sheet.hidden = true">Close</button></div>"#
        )
    };
    let site = Site::new(&page("")).page("/own", &page("hidden"));
    let tiller = Tiller::new();
    let run = tiller.run(r#"click "Play""#, &site);
    run.succeeded();
    assert_whole_steps(&run, 1);
    site.saw(&["closed", "played"]);

    tiller.run_with(r#"click "Options"; click "Play""#, &["--url", &site.url("/own")]).ended(Status::Failed);
    site.saw(&[]);
}

#[test]
fn the_step_limit_leaves_out_the_start_page() {
    let (site, tiller) = (Site::new(KETTLE), Tiller::new());
    let options = ["--url", &site.url("/"), "--max-steps", "1"];
    tiller.run_with(r#"click "Boil""#, &options).succeeded();
    site.saw(&["boiled "]);
    tiller.run_with(r#"type "1" into the Cups field; click "Boil""#, &options).failed("max_steps");
    site.saw(&[]);
}

#[test]
fn a_dry_run_resolves_and_judges_and_touches_nothing() {
    let site = Site::new(
        r#"<input aria-label="Note" oninput="report('typed')"><button onclick="report('deleted')">Delete all</button>"#,
    );
    let goal = r#"type "x" into the Note field; click "Delete all"; click "Undo""#;
    let run = Tiller::new().run_with(goal, &["--url", &site.url("/"), "--approve", "all", "--dry-run"]);
    assert_eq!(run.ended(Status::Unverified).reason_code.as_deref(), Some("dry_run"));
    assert_whole_steps(&run, 3);
    let skipped = |event: Event| match event.body {
        EventBody::Verification { verdict: Verdict::Skipped, summary, .. } => Some(summary),
        _ => None,
    };
    let summaries: Vec<String> = run.events().into_iter().filter_map(skipped).collect();
    assert!(summaries[0].contains("without asking") && summaries[1].contains("need approval"), "{summaries:?}");
    assert!(summaries[2].contains("not on the page yet"));
    site.saw(&[]);
}

fn unanswered_write() -> Site {
    Site::new(r#"<button onclick="fetch('/save', {method: 'POST'})">Save</button>"#)
        .route("/save", |_| Response::never())
}

#[test]
fn a_write_with_no_answer_is_unverified_and_is_sent_once() {
    let (site, tiller) = (unanswered_write(), Tiller::new());
    tiller.write("settings.json", r#"{"network": {"load_seconds": 8}}"#);
    let result = tiller.run(r#"click "Save""#, &site).ended(Status::Unverified);
    assert!(result.may_have_submitted);
    assert_eq!(site.requests("/save").len(), 1);
}

#[test]
fn ctrl_c_and_sigterm_stop_a_run_and_say_what_may_have_gone_out() {
    for signal in ["INT", "TERM"] {
        let (site, tiller) = (unanswered_write(), Tiller::new());
        let run = tiller.start_run(r#"click "Save""#, &["--url", &site.url("/")]);
        assert!(eventually(|| !site.requests("/save").is_empty()));
        run.signal(signal);
        let run = run.finish();
        assert!(run.ended(Status::Stopped).may_have_submitted);
        assert_whole_steps(&run, 1);
    }
}

#[test]
fn ctrl_c_stops_a_run_whose_output_nobody_reads() {
    let site = Site::new(&format!("{KETTLE}<p>{}</p>", "Steam rises. ".repeat(3000)));
    let tiller = Tiller::new();
    let goal = format!(r#"{}click "Boil"; wait for "Tea" up to 5 minutes"#, "read the page; ".repeat(6));
    let run = tiller.prepare(&["run", &goal, "--json", "--url", &site.url("/")]).spawn().unwrap();
    site.saw(&["boiled "]);
    assert!(signal("INT", &run.id().to_string()));
    let is_stopped = eventually(|| tiller.command(&["history", "list", "--json"]).stdout.contains(r#""stopped""#));
    let output = run.wait_with_output().unwrap();
    assert!(is_stopped);
    assert!(output.stdout.len() > 1 << 17, "{} bytes fit in a pipe", output.stdout.len());
}

#[test]
fn the_time_limit_ends_a_wait() {
    let site = Site::new(KETTLE);
    let run = Tiller::new().run_with(r#"wait for "Tea" up to 5 minutes"#, &["--url", &site.url("/"), "--timeout", "3"]);
    assert!(run.failed("timeout").contains("3 seconds"));
}

#[test]
fn a_pause_holds_the_next_action_until_resume() {
    let site = Site::new(&format!(
        "{KETTLE}<script>setInterval(async () => (await fetch('/ready')).ok && (note.textContent ||= 'Ready'), 100)</script>"
    ));
    let tiller = Tiller::new();
    let mut run = tiller
        .start_run(r#"wait for "Ready" up to 2 minutes; click "Boil""#, &["--url", &site.url("/"), "--approve", "ask"]);
    run.until("action");
    run.say("/pause");
    run.until("paused");
    let site = site.page("/ready", "");
    run.until("screenshot");
    run.say("/resume");
    let resumed = run.until("resumed");
    assert!(run.until("observation").seq > resumed.seq);
    run.finish().succeeded();
    site.saw(&["boiled "]);
}

#[test]
fn a_password_reaches_its_field_and_neither_the_output_nor_the_data_folder() {
    let site = Site::new(
        r#"<form onsubmit="report(word.value); note.textContent = 'Welcome'; return false">
        <label>Password <input id="word" type="password"></label><button>Sign in</button></form><p id="note"></p>"#,
    )
    .page("/odd", r#"<label>Magic word <input type="password"></label>"#);
    let tiller = Tiller::new();
    let run = tiller.run(r#"type "plum-orchard-9" into the Password field; click "Sign in""#, &site);
    run.succeeded();
    site.saw(&["plum-orchard-9"]);
    assert!(!run.stdout.contains("plum-orchard-9"));

    // Only the page can tell that this one is a password, so the goal is masked after the fact.
    tiller.run_with(r#"type "plum-orchard-9" into the Magic word field"#, &["--url", &site.url("/odd")]).succeeded();
    let logs = std::fs::read_dir(tiller.home().join("logs")).unwrap();
    for file in std::fs::read_dir(tiller.home()).unwrap().chain(logs).map(|entry| entry.unwrap().path()) {
        let content = if file.is_file() { std::fs::read(&file).unwrap() } else { Vec::new() };
        assert!(!String::from_utf8_lossy(&content).contains("plum-orchard-9"), "{}", file.display());
    }
}
