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
fn a_run_that_is_killed_while_it_asks_between_two_fields_has_sent_nothing() {
    let site = Site::new("<form><input aria-label=Name><input aria-label=Note><button>Send</button></form>");
    let tiller = Tiller::new();
    let goal = r#"type "Ada" into Name; type "Hello\n" into Note"#;
    let mut run = tiller.start_run(goal, &["--url", &site.url("/"), "--approve", "ask"]);
    run.until("approval_requested");
    run.signal("KILL");
    assert!(!history(&tiller, &run.finish()).result().may_have_submitted);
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

/// The data folder is a small tmpfs, which only the processes that join its holder's namespaces can see.
#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fills_during_a_run_ends_it_before_its_next_step_and_the_next_run_works() {
    use std::{
        fs::{self, File},
        io::{self, BufRead, BufReader},
        process::{Command, Stdio},
    };

    // The browser's profile is elsewhere: how Chromium takes a full disk is not the question.
    const HOLD: &str = r#"cd "$0" && mkdir home profile && mount -t tmpfs -o size=8m tmpfs home &&
        ln -s "$0/profile" home/profile && echo mounted && exec cat"#;
    let folder = tempfile::tempdir().unwrap();
    let mut holder = Command::new("unshare");
    holder.args(["--user", "--map-root-user", "--mount", "sh", "-c", HOLD]).arg(folder.path());
    let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("util-linux is installed");
    let said = BufReader::new(holder.stdout.take().unwrap()).lines().next();
    assert!(said.is_some(), "this test needs user namespaces, to mount a tmpfs of its own");
    let (pid, home) = (holder.id().to_string(), folder.path().join("home"));
    let tiller = |args: &[&str]| {
        let mut command = Command::new("nsenter");
        command.args(["--target", &pid, "--user", "--mount", "--preserve-credentials"]);
        command.arg(tiller_tests::program("tiller")).args(args).env("TILLER_HOME", &home).env("TILLER_KEYCHAIN", "off");
        let output = command.env_remove("http_proxy").env_remove("HTTP_PROXY").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    };
    let filler = format!("/proc/{pid}/root{}/filler", home.display());
    let to_fill = filler.clone();
    let site = form().route("/fill", move |_| {
        let filled = io::copy(&mut io::Read::take(io::repeat(0), 9 << 20), &mut File::create(&to_fill).unwrap());
        assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);
        Response::html(FORM)
    });
    let run = |goal: &str| tiller(&["run", goal, "--json", "--url", &site.url("/")]);

    let full = run(&format!(r#"expect "Note"; go to {}; click "Save""#, site.url("/fill")));
    assert!(full.failed("disk_full").contains("is full, so free some space"));
    let still_full = run(r#"click "Save""#);
    assert!(still_full.code == Some(1) && format!("{still_full:?}").contains("is full"), "{still_full:?}");
    assert!(site.requests("/save").is_empty());

    fs::remove_file(filler).unwrap();
    run(r#"click "Save"; expect "Saved""#).succeeded();
    assert_eq!(site.requests("/save").len(), 1);
    let (mut shown, stored) = (full.events(), tiller(&["history", "show", &full.events()[0].run.0, "--json"]).events());
    shown.pop();
    assert_eq!(stored[..shown.len()], shown);
    drop(holder.stdin.take());
    holder.wait().unwrap();
}
