//! Whatever happens to Tiller or its data folder, nothing shown is lost and the next run works.

use std::thread;

use serde_json::Value;
use tiller_protocol::{EventBody, Status};
use tiller_tests::{Output, Response, Site, Tiller};

const FORM: &str = r#"<label>Note <input></label><p id="out"></p>
<button onclick="fetch('/save', {method: 'POST'}).then(() => out.textContent = 'Saved')">Save</button>"#;

fn form() -> Site {
    Site::new(FORM).route("/save", |_| Response::html(""))
}

fn history(tiller: &Tiller, run: &Output) -> Output {
    tiller.command(&["history", "show", &run.events()[0].run.0, "--json"])
}

#[test]
fn a_killed_run_keeps_every_event_it_showed_and_says_whether_it_had_sent_anything() {
    let (site, tiller) = (form(), Tiller::new().keeping_browser());
    for (step, sent) in [(r#"type "hello" into the Note field"#, false), (r#"click "Save""#, true)] {
        let mut run =
            tiller.start_run(&format!(r#"{step}; wait for "never" up to 5 minutes"#), &["--url", &site.url("/")]);
        run.until("verification");
        run.until("action");
        run.signal("KILL");
        let killed = run.finish();
        let (shown, stored) = (killed.events(), history(&tiller, &killed).events());
        assert_eq!(stored[..shown.len()], shown);
        let Some(EventBody::RunFinished(result)) = stored.last().map(|event| &event.body) else { panic!("{stored:?}") };
        assert_eq!((result.status, result.may_have_submitted), (Status::Stopped, sent), "{step}");
    }
    assert_eq!(site.requests("/save").len(), 1);
}

#[test]
fn runs_share_a_folder_and_a_deleted_one_leaves_no_file() {
    let (site, tiller) = (form(), Tiller::new());
    let runs: Vec<Output> = thread::scope(|scope| {
        let started = [(); 3].map(|()| scope.spawn(|| tiller.run(r#"click "Save"; expect "Saved""#, &site)));
        started.into_iter().map(|run| run.join().unwrap()).collect()
    });
    assert_eq!(site.requests("/save").len(), 3);
    for run in &runs {
        run.succeeded();
        assert_eq!(history(&tiller, run).events(), run.events());
        assert_eq!(tiller.command(&["history", "delete", &run.events()[0].run.0]).code, Some(0));
    }
    assert_eq!(std::fs::read_dir(tiller.home().join("screenshots")).unwrap().count(), 0);
}

#[test]
fn a_damaged_database_is_set_aside_and_told_of_and_a_newer_one_is_refused() {
    let (site, tiller) = (form(), Tiller::new());
    let damaged = "not a database".repeat(100);
    tiller.write("tiller.db", &damaged);
    let listed = tiller.command(&["history", "list", "--json"]);
    assert_eq!((listed.stderr.matches("tiller.db.damaged-1").count(), listed.stdout.as_str()), (1, ""));
    let run = tiller.run(r#"click "Save""#, &site);
    run.succeeded();
    assert!(!run.stdout.contains("damaged") && !run.stderr.contains("damaged"));
    assert_eq!(std::fs::read_to_string(tiller.home().join("tiller.db.damaged-1")).unwrap(), damaged);

    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    database.pragma_update(None, "user_version", 999).unwrap();
    let refused = tiller.command(&["history", "list"]);
    assert!(refused.code == Some(1) && refused.stderr.contains("newer Tiller"), "{refused:?}");
}

#[test]
fn a_goal_that_is_too_long_is_refused_before_a_browser_is_looked_for() {
    let tiller = Tiller::new().with_env("TILLER_BROWSER", "/no/such/browser");
    let reason = tiller.run_with(&"go back; ".repeat(11_112), &[]).failed("goal_too_long");
    assert!(reason.contains("100008 characters") && reason.contains("100000"), "{reason}");
    let listed: Value = serde_json::from_str(&tiller.command(&["history", "list", "--json"]).stdout).unwrap();
    assert!(listed["goal"].as_str().unwrap().len() < 300);
}
