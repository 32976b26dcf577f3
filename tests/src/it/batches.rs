//! Batches, judged by what the site was sent.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tiller_protocol::{BatchEvent, EventBody, RowCounts, Status};
use tiller_tests::{Output, Response, Site, Tiller};

use crate::replay::revisions;

const INVITE: &str = r#"
format: 1
name: invite
url: SITE
parameters:
  guest: Recorded Guest
  town: Recorded Town
steps:
  - type "{{ guest }}" into the Guest field
  - type "{{ town }}" into the Town field
  - do: click "Send invitation"
    element: {role: button, name: Send invitation}
    risk: send
  - read css "p" as note
outputs:
  note: "{{ note }}"
"#;

/// The Town field takes only letters, and the server breaks on a guest called Crash.
fn form(button: &str) -> String {
    format!(
        r#"<form method=post action=/invite><label>Guest <input name=guest></label>
        <label>Town <input name=town oninput="value = value.replace(/\d/g, '')"></label><button>{button}</button></form>"#
    )
}

fn stage() -> (Site, Tiller) {
    let site = Site::new(&form("Send invitation")).route("/invite", |request| {
        let crashes = request.body.contains("Crash");
        Response::html("<p>=Invited</p>").status(if crashes { 500 } else { 200 })
    });
    let tiller = Tiller::new().keeping_browser();
    tiller.import(&INVITE.replace("SITE", &site.url("/")));
    (site, tiller)
}

fn sent(site: &Site) -> Vec<String> {
    site.requests("/invite").iter().map(|request| request.body.replace("guest=", "").replace("&town=", "|")).collect()
}

fn approvals(output: &Output) -> Vec<String> {
    let asked = |body| if let EventBody::ApprovalRequested(card) = body { Some(card.action) } else { None };
    output.events().into_iter().filter_map(|event| asked(event.body)).collect()
}

/// Asserts how the batch ended, and gives its rows that succeeded, failed, may have been sent and did not run.
#[track_caller]
pub fn summary(output: &Output, status: Status) -> [u32; 4] {
    output.ended(status);
    match output.events().into_iter().nth_back(1).map(|event| event.body) {
        Some(EventBody::Batch(BatchEvent::BatchFinished { counts, .. })) => {
            let RowCounts { succeeded, failed, maybe_sent, not_run } = counts;
            [succeeded, failed, maybe_sent, not_run]
        }
        _ => panic!("no summary in:\n{}", output.stdout),
    }
}

#[test]
fn nothing_is_sent_without_every_column_and_an_approval() {
    let (site, tiller) = stage();
    let sheet = tiller.write("guests.csv", "Guest,Twon\nAda,Bath\nBob,York\n");
    let refused = tiller.replay("invite", &["--each", &sheet, "--approve", "all"]);
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("The nearest header is \"Twon\""), "{}", refused.stderr);
    assert!(site.requests("/").is_empty());

    let batch =
        |options: &[&str]| tiller.replay("invite", &[&["--each", &sheet, "--column", "town=Twon"], options].concat());
    assert!(batch(&["--resume"]).stderr.contains("No earlier batch"));
    assert_eq!(summary(&batch(&["--approve", "ask"]), Status::NeedsUser), [0, 0, 0, 2]);
    assert_eq!(summary(&batch(&["--approve", "deny"]), Status::NeedsUser), [0, 1, 0, 1]);

    tiller
        .import("format: 1\nname: outer\nparameters: {guest: }\nsteps: [{call: invite, with: {guest: '{{ guest }}'}}]");
    let refused = tiller.replay("outer", &["--each", &sheet, "--approve", "all"]);
    assert!(refused.code == Some(2) && refused.stderr.contains("The call of invite gives no town"), "{refused:?}");
    assert_eq!(sent(&site), [""; 0]);
}

#[test]
fn a_half_run_sheet_is_known_after_its_workflow_is_renamed_and_a_column_rewritten() {
    let (site, tiller) = stage();
    let sheet = tiller.write("guests.csv", "Guest,Town\nAda,BATH\nBob,YORK\n");
    let first = tiller.replay("invite", &["--each", &sheet, "--approve", "all", "--limit", "1"]);
    assert_eq!(summary(&first, Status::NeedsUser), [1, 0, 0, 1]);
    assert_eq!(tiller.command(&["workflow", "rename", "invite", "ask"]).code, Some(0));
    tiller.write("guests.csv", "Guest,Town\nAda,Bath\nBob,York\n");
    let refused = tiller.replay("ask", &["--each", &sheet, "--approve", "all"]);
    assert!(refused.stderr.contains("may have sent, 1 of these 2 rows"), "{refused:?}");
    assert_eq!(sent(&site), ["Ada|BATH"]);
}

#[test]
fn notes_in_the_results_file_are_kept_when_the_batch_goes_on() {
    let (site, tiller) = stage();
    let sheet = tiller.write("guests.csv", "Guest,Town\nAda,Bath\nBob,York\nCy,Ely\nDi,Hull\n");
    let batch = |options: &[&str]| tiller.replay("invite", &[&["--each", &sheet, "--approve=all"], options].concat());
    let results = batch(&["--limit=1"]).ended(Status::NeedsUser).downloads.remove(0);
    let files = || std::fs::read_dir(results.parent().unwrap()).unwrap().count();
    batch(&["--resume", "--limit=1"]).ended(Status::NeedsUser);
    assert_eq!(files(), 1, "a file that nobody touched needs no copy");

    for (number, note) in [(1, "Rang Ada"), (2, "Rang Bob")] {
        let edited = std::fs::read_to_string(&results).unwrap() + note;
        std::fs::write(&results, &edited).unwrap();
        let resumed = batch(&["--resume", "--limit=1"]);
        let copy = results.to_string_lossy().replace(".csv", &format!("-edited-{number}.csv"));
        assert_eq!((std::fs::read_to_string(&copy).unwrap(), files()), (edited, number + 1));
        assert!(resumed.stdout.contains(&format!("first copied to {copy}")), "{resumed:?}");
    }
    assert_eq!(std::fs::read_to_string(&results).unwrap().matches(",succeeded,").count(), 4);
    assert_eq!(sent(&site).len(), 4);

    let unknown = tiller.write("mine.csv", "Not a batch's");
    batch(&["--resume", "--results", &unknown]).ended(Status::Succeeded);
    assert_eq!(std::fs::read_to_string(tiller.home().join("mine-edited-1.csv")).unwrap(), "Not a batch's");
}

#[test]
fn rows_that_a_damaged_database_has_lost_are_not_sent_again() {
    let (site, tiller) = (Site::new(&form("Send invitation")).page("/invite", "<p>Invited</p>"), Tiller::new());
    tiller.import(&INVITE.replace("SITE", &site.url("/")));
    let sheet = tiller.write("guests.csv", "Guest,Town\nAda,Bath\nBob,York\n");
    let batch = |option: &str| tiller.replay("invite", &["--each", &sheet, "--approve", "all", option]);
    let first = batch("--limit=1").ended(Status::NeedsUser);
    assert!(first.may_have_submitted);
    let results = std::fs::read(&first.downloads[0]).unwrap();

    let path = tiller.home().join("tiller.db");
    let root = "SELECT rootpage FROM sqlite_schema WHERE name = 'batch_rows'";
    let root: u32 = rusqlite::Connection::open(&path).unwrap().query_row(root, [], |row| row.get(0)).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.chunks_mut(4096).nth(root as usize - 1).unwrap().fill(0);
    std::fs::write(&path, bytes).unwrap();

    assert!(batch("--resume").stderr.contains("The history is damaged"));
    assert!(batch("--limit=2").stderr.contains("may have sent, 2 of these 2 rows"));
    let resumed = batch("--resume");
    assert_eq!((summary(&resumed, Status::Unverified), resumed.result().may_have_submitted), ([0, 0, 2, 0], false));
    assert_eq!((sent(&site), std::fs::read(&first.downloads[0]).unwrap()), (vec!["Ada|Bath".to_owned()], results));
}

#[test]
fn a_blank_attachment_is_left_out_and_a_recorded_picture_needs_no_second_approval() {
    let form = "<form method=post action=/invite><label>Guest <input name=guest></label>
        <label>Card <input name=town type=file></label><button>Send invitation</button></form>";
    let (site, tiller) = (Site::new(form).page("/invite", "Invited"), Tiller::new());
    let steps = r#"parameters: {guest: , card: {file: true}}
steps:
  - {do: 'type "{{ guest }}" into Guest', drift: 0.5}
  - {do: 'upload "{{ card }}" to Card', risk: upload}
  - {do: 'click "Send invitation"', risk: send}"#;
    tiller.import(&format!("format: 1\nname: cards\nurl: {}\n{steps}", site.url("/")));
    let (sheet, card) = (tiller.write("guests.csv", "Guest,Card\nAda,\nBob,bob.txt\n"), tiller.write("bob.txt", "Hi"));
    let mut batch =
        tiller.start(&["workflow", "run", "cards", "--each", &sheet, "--file", &card, "--approve", "ask", "--json"]);
    batch.until("approval_requested");
    batch.say("y");
    let output = batch.finish();
    assert_eq!((summary(&output, Status::Succeeded), approvals(&output).len()), ([2, 0, 0, 0], 1));
    assert_eq!((sent(&site), revisions(&output).len()), (vec!["Ada|".to_owned(), "Bob|bob.txt".to_owned()], 1));
}

#[test]
fn failures_halt_a_batch_and_going_on_repeats_no_row_even_from_an_edited_sheet() {
    let (site, tiller) = stage();
    let sheet = tiller.write("guests.csv", "Guest,Town\nAda,\nCrash,Hull\nCy,123\nDee,Ely\n");
    let results = tiller.home().join("results.csv").display().to_string();
    let batch =
        |options: &[&str]| tiller.replay("invite", &[&["--each", &sheet, "--approve", "all"], options].concat());

    let halted = batch(&["--halt-after", "2", "--results", &results]);
    assert_eq!(summary(&halted, Status::Failed), [1, 1, 1, 1]);
    assert!(halted.failed("batch_halted").contains("halted at row 4"));
    assert_eq!(sent(&site), ["Ada|", "Crash|Hull"]);
    let written = std::fs::read_to_string(&results).unwrap();
    let lines: Vec<&str> = written.lines().collect();
    assert_eq!(lines[0], "\u{feff}sheet_row,guest,town,status,reason,reason_code,run,files,note");
    assert!(lines[1].starts_with("2,Ada,,succeeded,") && lines[1].ends_with(",'=Invited"), "{written}");
    for (line, start) in lines[2..].iter().zip(["3,Crash,Hull,maybe_sent,", "4,Cy,123,failed,", "5,Dee,Ely,not_run,"]) {
        assert!(line.starts_with(start), "{written}");
    }
    assert!(batch(&[]).stderr.contains("An earlier batch sent, or may have sent, 2 of these 4 rows"));

    tiller.write("guests.csv", "Town;Guest\nEly;Dee\nRye;Cy\nHull;Crush\n;Ada\n");
    assert_eq!(summary(&batch(&["--failed-only"]), Status::Unverified), [2, 0, 1, 1]);
    assert_eq!(sent(&site)[2..], ["Cy|Rye"]);
    assert_eq!(summary(&batch(&["--resume", "--again", "4"]), Status::Succeeded), [4, 0, 0, 0]);
    assert_eq!(sent(&site)[3..], ["Dee|Ely", "Crush|Hull"]);
    assert_eq!(std::fs::read_to_string(&results).unwrap().matches("succeeded").count(), 4);
}

#[test]
fn one_approval_covers_the_rows_until_a_step_heals() {
    let (site, tiller) = stage();
    let redesigned = Arc::new(AtomicBool::new(false));
    let (now, then) = (Arc::clone(&redesigned), redesigned);
    let site = site
        .route("/", move |_| {
            Response::html(&form(if now.load(Ordering::SeqCst) { "Send the invitation" } else { "Send invitation" }))
        })
        .route("/invite", move |request| {
            then.fetch_or(request.body.contains("Bob"), Ordering::SeqCst);
            Response::html("<p>Invited</p>")
        });
    let sheet = tiller.write("guests.csv", "Guest\nAda\nBob\nCy\nDee\nEve\n");
    let mut batch = tiller.start(&[
        "workflow",
        "run",
        "invite",
        "--each",
        &sheet,
        "--set",
        "town=Ely",
        "--approve",
        "ask",
        "--json",
    ]);
    let EventBody::Batch(BatchEvent::BatchPlanned { preview, .. }) = batch.until("batch_planned").body else {
        panic!()
    };
    assert_eq!((preview.rows.len(), preview.rows[4].values.join("|")), (5, "Eve|Ely".to_owned()));
    for rows_sent in [0, 2, 3] {
        batch.until("approval_requested");
        assert_eq!(sent(&site).len(), rows_sent);
        batch.say("y");
    }
    let output = batch.finish();
    assert_eq!(summary(&output, Status::Succeeded), [5, 0, 0, 0]);
    let asked = [
        "run invite (revision 1) for 5 rows",
        "click button \"Send the invitation\"",
        "run invite (revision 2) for 2 rows",
    ];
    assert_eq!(approvals(&output), asked);
    assert_eq!(sent(&site), ["Ada|Ely", "Bob|Ely", "Cy|Ely", "Dee|Ely", "Eve|Ely"]);
}

#[test]
fn a_risk_that_the_workflow_does_not_name_asks_once_and_a_password_column_is_kept_nowhere() {
    let (site, tiller) = stage();
    let workflow = INVITE.replace("SITE", &site.url("/")).replace("    risk: send\n", "").replace("town", "password");
    tiller.import(&workflow.replace("name: invite", "name: unnamed"));
    let sheet = tiller.write("guests.txt", "Guest\tPassword\nAda\tpurple-otter\nBob\tgreen-heron\n");
    let mut batch = tiller.start(&["workflow", "run", "unnamed", "--each", &sheet, "--approve", "ask", "--json"]);
    let EventBody::ApprovalRequested(card) = batch.until("approval_requested").body else { panic!() };
    assert!(card.why.contains("remaining rows"), "{}", card.why);
    batch.say("y");
    let output = batch.finish();
    assert_eq!(summary(&output, Status::Succeeded), [2, 0, 0, 0]);
    assert_eq!(sent(&site), ["Ada|purple-otter", "Bob|green-heron"]);
    let files = ["tiller.db", "tiller.db-wal"].map(|name| tiller.home().join(name));
    let stored =
        files.iter().chain(&output.result().downloads).map(|path| std::fs::read(path).unwrap()).collect::<Vec<_>>();
    assert!(!(String::from_utf8_lossy(&stored.concat()) + output.stdout.as_str()).contains("purple-otter"));
}

#[test]
fn a_column_is_known_for_a_password_by_the_field_that_it_goes_into() {
    let site = Site::new("<label>Password <input type=password></label>");
    let (tiller, step) = (Tiller::new(), r#"type "{{ key }}" into Password"#);
    tiller.import(&format!("format: 1\nname: enter\nurl: {}\nparameters:\n  key:\nsteps:\n- {step}", site.url("/")));
    let sheet = tiller.write("keys.csv", "Key\npurple-otter\n");
    let output = tiller.command(&["workflow", "run", "enter", "--each", &sheet, "--json"]);
    assert_eq!(summary(&output, Status::Succeeded), [1, 0, 0, 0]);
    let results = std::fs::read_to_string(&output.result().downloads[0]).unwrap();
    assert!(!(results + output.stdout.as_str()).contains("purple-otter"));
}

#[test]
fn a_row_whose_request_was_on_its_way_at_a_kill_is_not_sent_again() {
    let (site, tiller) = stage();
    let site = site.route("/invite", |request| {
        if request.body.contains("Ada") { Response::never() } else { Response::html("<p>Invited</p>") }
    });
    let sheet = tiller.write("guests.csv", "Guest,Town\nAda,Bath\nBob,York\n");
    let results = tiller.home().join("results.csv").display().to_string();
    let args = ["workflow", "run", "invite", "--each", &sheet, "--results", &results, "--approve", "all", "--json"];
    let resume = || tiller.command(&[&args[..], &["--resume"]].concat());
    let batch = tiller.start(&args);
    assert!(tiller_tests::eventually(|| sent(&site).len() == 1));
    assert!(resume().stderr.contains("Another batch is working on this sheet"));
    batch.signal("KILL");
    batch.finish();
    assert!(std::fs::read_to_string(&results).unwrap().contains("2,Ada,Bath,maybe_sent,"));

    assert_eq!(summary(&resume(), Status::Unverified), [1, 0, 1, 0]);
    assert_eq!(sent(&site), ["Ada|Bath", "Bob|York"]);
}
