//! Schedules, kept by real `tiller serve` processes and judged by what the site was sent.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use tiller_protocol::{Firing, MissCause, RunResult, Schedule, Status};
use tiller_tests::{Response, Running, Site, Tiller, eventually};

use crate::model_keys::holds;

const INVITE: &str = r#"
format: 1
name: invite
url: SITE
parameters:
  guest: {label: Guest}
steps:
  - type "{{ guest }}" into the Guest field
  - do: click "Send invitation"
    element: {role: button, name: Send invitation}
    risk: send
"#;
const YEARLY: &str = "0 0 1 1 *";
const ALWAYS: &str = "* * * * * *";

fn form(button: &str) -> String {
    format!("<form method=post action=/invite><label>Guest <input name=guest></label><button>{button}</button></form>")
}

pub fn stage(tiller: Tiller) -> (Site, Tiller) {
    let site = Site::new(&form("Send invitation")).route("/invite", |_| Response::html("<p>Invited</p>"));
    tiller.import(&INVITE.replace("SITE", &site.url("/")));
    (site, tiller)
}

pub fn serve(tiller: &Tiller) -> Running {
    tiller.start(&["serve", "--port", "0"])
}

/// `tiller schedule ARGS`, which must succeed.
#[track_caller]
pub fn schedule(tiller: &Tiller, args: &[&str]) -> String {
    let output = tiller.command(&[&["schedule"], args].concat());
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    output.stdout
}

#[track_caller]
fn refused(tiller: &Tiller, args: &[&str], words: &str) {
    let output = tiller.command(&[&["schedule"], args].concat());
    assert!(output.code != Some(0) && output.stderr.contains(words), "{output:?}");
}

pub fn first(tiller: &Tiller) -> Schedule {
    serde_json::from_str(schedule(tiller, &["list", "--json"]).lines().next().unwrap()).unwrap()
}

/// As if nothing had been up for so long, or with a negative length as if the clock had been set back.
pub fn stay_away(tiller: &Tiller, seconds: i64) {
    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    database
        .execute("UPDATE schedules SET settled_ms = ?", [Timestamp::now().as_millisecond() - seconds * 1000])
        .unwrap();
}

#[track_caller]
fn until<T>(tiller: &Tiller, find: impl Fn(&[Firing]) -> Option<T>) -> T {
    let mut found = None;
    eventually(|| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        found = find(&first(tiller).log);
        found.is_some()
    });
    found.unwrap_or_else(|| panic!("it never came: {:#?}", first(tiller).log))
}

/// The ticket of the step that waits.
#[track_caller]
fn waiting(tiller: &Tiller) -> String {
    until(tiller, |log| log.iter().find_map(|it| it.waiting.clone()));
    let card: Value = serde_json::from_str(&schedule(tiller, &["waiting", "--json"])).unwrap();
    card["ticket"].as_str().unwrap().to_owned()
}

#[track_caller]
fn ended(tiller: &Tiller, ticket: &str) -> RunResult {
    let is_its = |firing: &&Firing| firing.run.as_ref().is_some_and(|run| ticket.starts_with(&run.0));
    until(tiller, |log| log.iter().find(is_its)?.result.clone())
}

fn sent(site: &Site) -> Vec<String> {
    site.requests("/invite").into_iter().map(|request| request.body).collect()
}

#[test]
fn a_schedule_is_checked_when_set_and_follows_its_workflow() {
    let (site, tiller) = stage(Tiller::new().with_env("TZ", "Asia/Tokyo"));
    let add = |more: &[&'static str]| [&["add", "invite", "--set", "guest=Ada"], more].concat();
    refused(&tiller, &add(&["--cron", "at nine"]), "is not a cron pattern");
    refused(&tiller, &add(&["--cron", "0 9 30 2 *"]), "no time that is still to come");
    refused(&tiller, &add(&["--cron", YEARLY, "--zone", "Mars/Olympus"]), "is not a time zone");
    refused(&tiller, &add(&["--cron", YEARLY, "--wait", "8d"]), "between a second and 7 days");
    refused(&tiller, &add(&["--cron", YEARLY, "--set", "town=Bath"]), "has no parameter \"town\"");
    refused(&tiller, &["add", "invite", "--cron", YEARLY], "needs a value for guest");
    refused(&tiller, &["add", "invit", "--cron", YEARLY], "There is no workflow");
    refused(&tiller, &["pause", "1"], "There is no schedule 1");

    let added = tiller.command(&[&["schedule"], &add(&["--cron", "30 9 * * mon-fri"])[..]].concat());
    assert!(
        added.stdout.contains("Every weekday at 09:30 (Asia/Tokyo)") && added.stdout.contains("09:30 JST"),
        "{added:?}"
    );
    assert!(added.stderr.contains("neither is now"), "{added:?}");
    schedule(&tiller, &["edit", "1", "--set", "GUEST=Bob", "--zone", "europe/berlin"]);
    assert_eq!(tiller.command(&["workflow", "rename", "invite", "ask"]).code, Some(0));
    let plan = first(&tiller).plan;
    assert_eq!((&*plan.workflow, plan.zone.as_deref(), &*plan.values["guest"]), ("ask", Some("Europe/Berlin"), "Bob"));

    assert_eq!(tiller.command(&["workflow", "delete", "ask"]).code, Some(0));
    assert!(schedule(&tiller, &["list"]).contains("The workflow ask was deleted") && first(&tiller).paused);
    refused(&tiller, &["resume", "1"], "There is no workflow");
    tiller.import(&INVITE.replace("SITE", &site.url("/")).replace("name: invite", "name: ask"));
    assert!(schedule(&tiller, &["resume", "1"]).contains("Next: "));
    schedule(&tiller, &["remove", "1"]);
    assert_eq!(schedule(&tiller, &["list"]), "");
}

#[test]
fn what_went_by_is_reported_and_never_run_late_or_again() {
    let (site, tiller) = stage(Tiller::new());
    let daily = (Timestamp::now() - SignedDuration::from_hours(1)).strftime("%M %H * * *").to_string();
    schedule(&tiller, &["add", "invite", "--set", "guest=Ada", "--cron", &daily, "--zone", "UTC"]);
    stay_away(&tiller, 3 * 86_400);
    assert!(schedule(&tiller, &["list"]).contains("Missed 3 times"));
    assert!(schedule(&tiller, &["show", "1"]).contains("Neither the app nor `tiller serve` was up."));
    assert!(!first(&tiller).log[0].unseen);

    schedule(&tiller, &["pause", "1"]);
    stay_away(&tiller, 3 * 86_400);
    schedule(&tiller, &["resume", "1"]);
    assert_eq!(first(&tiller).log.len(), 1, "a pause misses nothing");

    stay_away(&tiller, 4000 * 86_400);
    let serving = serve(&tiller);
    assert!(eventually(|| tiller.command(&["schedule", "list"]).stderr.is_empty()));
    assert!(schedule(&tiller, &["list"]).contains("Missed more than 1000 times"));

    // The times of the next hour have been run already. A second schedule shows that the timekeeper has looked.
    stay_away(&tiller, -3600);
    schedule(&tiller, &["edit", "1", "--cron", ALWAYS]);
    let file = tiller.write("card.txt", "");
    tiller.import("format: 1\nname: file\nparameters: {card: {file: true}}\nsteps: ['upload \"{{ card }}\" to Card']");
    let soon = (Timestamp::now() + SignedDuration::from_secs(4)).strftime("%S * * * * *").to_string();
    schedule(&tiller, &["add", "file", "--set", &format!("card={file}"), "--cron", &soon]);
    std::fs::remove_file(file).unwrap();
    assert!(eventually(|| schedule(&tiller, &["list"]).contains("Missed. There is no file")));
    serving.signal("TERM");
    assert!(serving.finish().stderr.contains("Missed more than 1000 times"));
    assert!(first(&tiller).log.iter().all(|firing| firing.run.is_none()) && site.requests("/").is_empty());
}

#[test]
fn two_keepers_run_each_time_once_with_a_password_that_is_stored_nowhere() {
    const PASSWORD: &str = "plum-orchard-9";
    let site = Site::new("<label>Door <input type=password oninput='report(value)'></label>");
    let tiller = Tiller::new();
    let steps = r#"['type "{{ code }}" into the Door field']"#;
    tiller.import(&format!(
        "format: 1\nname: door\nurl: {}\nparameters: {{code: {{label: Password}}}}\nsteps: {steps}",
        site.url("/")
    ));
    let keepers = [serve(&tiller), serve(&tiller)];
    let shown = schedule(&tiller, &["add", "door", "--set", &format!("code={PASSWORD}"), "--cron", YEARLY]);
    assert!(shown.contains("code = \"••••"), "{shown}");
    schedule(&tiller, &["edit", "1", "--cron", "*/2 * * * * *"]);
    for runs in 1..=3 {
        until(&tiller, |log| (log.iter().filter(|it| it.result.is_some()).count() >= runs).then_some(()));
    }
    schedule(&tiller, &["pause", "1"]);
    let log =
        until(&tiller, |log| log.iter().all(|it| it.result.is_some() || it.missed.is_some()).then(|| log.to_vec()));
    for keeper in keepers {
        keeper.signal("TERM");
        keeper.finish();
    }

    let runs = Vec::from_iter(log.iter().filter_map(|firing| firing.result.as_ref()));
    assert!(runs.iter().all(|result| result.status == Status::Succeeded), "{log:#?}");
    assert_eq!(site.requests("/").len(), runs.len());
    assert!(site.reports().contains(&PASSWORD.to_owned()));
    let times: u32 = log.iter().map(|firing| firing.missed.as_ref().map_or(1, |missed| missed.count)).sum();
    let last = log[0].missed.as_ref().map_or(log[0].due_ms, |missed| missed.until_ms);
    assert_eq!(
        u64::from(times),
        (last - log.last().unwrap().due_ms) / 2000 + 1,
        "each is run or missed, once: {log:#?}"
    );
    assert!(!holds(tiller.home(), PASSWORD));
    schedule(&tiller, &["remove", "1"]);
    assert_eq!(std::fs::read_to_string(tiller.home().join("schedules.json")).unwrap(), "{}");
}

#[test]
fn a_risky_step_waits_for_an_answer_from_another_process_until_its_deadline() {
    let (site, tiller) = stage(Tiller::new());
    let serving = serve(&tiller);
    schedule(&tiller, &["add", "invite", "--set", "guest=Ada", "--cron", ALWAYS]);
    let ticket = waiting(&tiller);
    let card = schedule(&tiller, &["waiting"]);
    assert!(card.contains("Guest: Ada") && card.contains(&format!("tiller schedule approve {ticket}")), "{card}");
    until(&tiller, |log| (log[0].missed.as_ref()?.cause == MissCause::StillGoing).then_some(()));
    assert!(sent(&site).is_empty());
    schedule(&tiller, &["approve", &ticket]);
    refused(&tiller, &["approve", &ticket], "no longer waiting");
    assert_eq!(ended(&tiller, &ticket).status, Status::Succeeded);

    let ticket = waiting(&tiller);
    schedule(&tiller, &["reject", &ticket]);
    assert_eq!(ended(&tiller, &ticket).reason_code.as_deref(), Some("approval_denied"));

    let ticket = waiting(&tiller);
    schedule(&tiller, &["edit", "1", "--wait", "1s"]);
    assert!(eventually(|| serving.stderr().contains(&ticket)), "the terminal of `tiller serve` is told too");
    serving.signal("KILL");
    serving.finish();
    refused(&tiller, &["approve", &ticket], "no longer waiting");
    assert_eq!(ended(&tiller, &ticket).reason_code.as_deref(), Some("interrupted"));

    let _serving = serve(&tiller);
    let lapsed = until(&tiller, |log| {
        log.iter().filter_map(|it| it.result.clone()).find(|it| it.reason_code.as_deref() == Some("approval_expired"))
    });
    assert!(lapsed.status == Status::NeedsUser && !lapsed.may_have_submitted);
    assert!(lapsed.reason.unwrap().starts_with("Nobody approved 'click button \"Send invitation\"' in time"));
    assert_eq!(sent(&site), ["guest=Ada"]);
}

#[test]
fn an_allowance_covers_one_revision_s_own_steps_until_something_ends_it() {
    let (site, tiller) = stage(Tiller::new());
    schedule(&tiller, &["add", "invite", "--set", "guest=Ada", "--cron", ALWAYS]);
    let allow = |term| schedule(&tiller, &["allow", "1", "--for", term]);
    let void = || first(&tiller).allowance.unwrap().void.unwrap_or_default();
    refused(&tiller, &["allow", "1", "--for", "91d"], "90 days");
    refused(&tiller, &["allow", "1", "--for", "1d", "--revision", "2"], "has changed");
    allow("1s");
    assert!(eventually(|| void() == "it has expired"));
    allow("1d");
    schedule(&tiller, &["edit", "1", "--wait", "1h"]);
    assert_eq!(void(), "");
    schedule(&tiller, &["edit", "1", "--set", "guest=Bob"]);
    assert_eq!(void(), "the schedule was edited");

    // Each run that waits is stopped after the next change, so the one that follows meets that change.
    let next = |ticket: &str| {
        schedule(&tiller, &["stop", ticket.split('-').next().unwrap()]);
        assert_eq!(ended(&tiller, ticket).status, Status::Stopped);
    };
    let _serving = serve(&tiller);
    let ticket = waiting(&tiller);
    assert!(allow("1d").contains("These go unasked (revision 1") && sent(&site).is_empty());
    next(&ticket);
    assert!(eventually(|| sent(&site).contains(&"guest=Bob".to_owned())));
    schedule(&tiller, &["revoke", "1"]);
    let ticket = waiting(&tiller);
    let before = sent(&site).len();

    allow("1d");
    let site = site.page("/", &form("Send the invitation"));
    next(&ticket);
    let ticket = waiting(&tiller);
    assert_eq!(void(), "a step had to heal");

    // The new revision has a risky step that its file does not own up to.
    allow("1d");
    let site =
        site.page("/", &(form("Send invitation") + "<button onclick=\"report('deleted')\">Delete all guests</button>"));
    tiller.import(&INVITE.replace("SITE", &site.url("/")).replace("steps:", "steps:\n  - click \"Delete all guests\""));
    assert_eq!(void(), "the workflow invite has changed");
    allow("1d");
    next(&ticket);
    waiting(&tiller);
    assert!(schedule(&tiller, &["waiting"]).contains("Delete all guests"));
    schedule(&tiller, &["remove", "1"]);
    assert!(eventually(|| !tiller.command(&["history", "list", "--json"]).stdout.contains(r#""result":null"#)));
    assert!(sent(&site).len() == before && site.reports().is_empty());
}
