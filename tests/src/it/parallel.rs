//! Rows side by side, judged by what the site was sent.

mod connected;
mod remote;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tiller_protocol::{BatchEvent, EventBody, Status};
use tiller_tests::{Output, Request, Response, Running, Site, Tiller};

use crate::batches::summary;

const STEPS: &str = r#"
  - type "{{ guest }}" into the Guest field
  - {do: 'click "Send invitation"', element: {role: button, name: Send invitation}, risk: send}"#;

/// It sends what local storage held when it opened, and leaves a draft there and in a cookie.
const FORM: &str = r#"<form method=post action=/invite><label>Guest <input name=guest
    oninput="localStorage.draft = value; document.cookie = 'draft=' + value"></label>
    <input type=hidden name=stored id=stored><button>Send invitation</button></form>
    <script>stored.value = Object.values(localStorage).join()</script>"#;

fn import(tiller: &Tiller, site: &Site, steps: &str) {
    tiller.import(&format!("format: 1\nname: invite\nurl: {}\nparameters: {{guest: }}\nsteps:{steps}", site.url("/")));
}

fn start(tiller: &Tiller, guests: &[&str], options: &[&str]) -> Running {
    let sheet = tiller.write("guests.csv", format!("Guest\n{}\n", guests.join("\n")));
    tiller.start(&[&["workflow", "run", "invite", "--each", &sheet, "--json"], options].concat())
}

fn field(request: &Request, name: &str) -> String {
    let found = request.body.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    found.unwrap_or_default().to_owned()
}

fn cookies(request: &Request) -> String {
    let mut all = Vec::from_iter(request.header("cookie").unwrap_or_default().split("; "));
    all.sort_unstable();
    all.join(" ")
}

/// In the order of the alphabet.
fn invited(site: &Site) -> Vec<String> {
    let mut guests = Vec::from_iter(site.requests("/invite").iter().map(|request| field(request, "guest")));
    guests.sort_unstable();
    guests
}

/// A page that signs in with a cookie and with local storage.
fn signing_in(name: &str) -> Response {
    Response::html(&format!("<p>Welcome</p><script>localStorage.token = '{name}'</script>"))
        .header("set-cookie", &format!("session={name}; HttpOnly"))
}

fn approvals(output: &Output) -> Vec<String> {
    let asked = |body| if let EventBody::ApprovalRequested(card) = body { Some(card.action) } else { None };
    output.events().into_iter().filter_map(|event| asked(event.body)).collect()
}

#[test]
fn rows_start_from_the_users_sign_in_and_leave_it_and_each_other_alone() {
    let site = Site::new(FORM).route("/enter", |_| signing_in("user")).route("/invite", |request| {
        let guest = field(request, "guest");
        let page = Response::html(&format!("<p>Invited</p><a href='/receipt?for={guest}'>Receipt</a>"));
        match guest.as_str() {
            "Ada" => page.header("set-cookie", "session=; Max-Age=0"),
            "Eve" => page.header("set-cookie", "session=renewed; HttpOnly"),
            _ => page,
        }
    });
    let site = site.route("/receipt", |request| {
        Response::new("text/plain", request.query["for"].as_str())
            .header("content-disposition", "attachment; filename=receipt.txt")
    });
    let tiller = Tiller::new().keeping_browser();
    tiller.run_with("expect \"Welcome\"", &["--url", &site.url("/enter")]).succeeded();
    import(&tiller, &site, &format!("{STEPS}\n  - click \"Receipt\""));
    let guests = ["Ada", "Bob", "Cy", "Dee", "Eve"];
    let mut batch = start(&tiller, &guests, &["--parallel", "3", "--approve", "ask"]);
    batch.until("approval_requested");
    batch.say("y");
    let output = batch.finish();
    assert_eq!((summary(&output, Status::Succeeded), approvals(&output).len()), ([5, 0, 0, 0], 1));

    let running = output.events().into_iter().scan(0, |running, event| {
        match event.body {
            EventBody::Batch(BatchEvent::RowStarted { .. }) => *running += 1,
            EventBody::Batch(BatchEvent::RowFinished { .. }) => *running -= 1,
            _ => {}
        }
        Some(*running)
    });
    assert_eq!(running.max(), Some(3));
    assert_eq!(invited(&site), guests);
    assert_eq!(Vec::from_iter(site.requests("/").iter().map(cookies)), ["session=user"; 5]);
    for sent in site.requests("/invite") {
        let own = format!("draft={} session=user", field(&sent, "guest"));
        assert_eq!((cookies(&sent), field(&sent, "stored")), (own, "user".to_owned()));
    }
    let results = std::fs::read_to_string(&output.result().downloads[0]).unwrap();
    let receipt = |line: &str| std::fs::read_to_string(line.rsplit(',').next().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(results.lines().skip(1).map(receipt)), guests);

    tiller.replay("invite", &["--set", "guest=Fay", "--approve", "all"]).succeeded();
    let after = site.requests("/invite").pop().unwrap();
    assert_eq!([cookies(&after), field(&after, "stored")], ["draft=Fay session=renewed", "user"]);
}

#[test]
fn rows_at_a_wall_try_the_password_once_and_a_risk_that_is_not_listed_asks_once() {
    const WALL: &str = "<h1>Sign in</h1><form method=post action=/enter><label>Email <input name=email></label>
        <label>Password <input name=password type=password></label><button>Sign in</button></form>";
    let site = Site::empty()
        .route("/", |request| Response::html(if cookies(request).contains("session=user") { FORM } else { WALL }))
        .route("/enter", |it| if it.body.contains("right") { signing_in("user") } else { Response::html(WALL) })
        .page("/invite", "<p>Invited</p>");
    let tiller = Tiller::new().keeping_browser();
    let host = site.url("").replace("http://", "");
    let sites = serde_json::json!([{"host": host, "sign_in": "enter"}]);
    tiller.write("settings.json", serde_json::json!({"sites": sites, "ladder": {"target_seconds": 2}}));
    tiller.import(
        "format: 1\nname: enter\nsteps: ['type \"{{secret:key}}\" into Password', 'click the \"Sign in\" button']",
    );
    import(&tiller, &site, &STEPS.replace(", risk: send", ""));
    let keep = |password: &str| {
        let mut setting = tiller.start(&["secret", "set", "key", "--site", &host]);
        setting.say(password);
        assert_eq!(setting.finish().code, Some(0));
    };
    let guests = ["Ada", "Bob", "Cy", "Dee"];

    keep("wrong-otter");
    let refused = start(&tiller, &guests, &["--parallel", "3", "--approve", "all"]).finish();
    assert_eq!(summary(&refused, Status::NeedsUser), [0, 3, 0, 1]);
    assert_eq!(site.requests("/enter").len(), 1);

    keep("right-heron");
    let mut batch = start(&tiller, &guests, &["--parallel", "3", "--approve", "ask", "--resume"]);
    batch.until("approval_requested");
    batch.say("y");
    let output = batch.finish();
    assert_eq!((summary(&output, Status::Succeeded), approvals(&output).len()), ([4, 0, 0, 0], 1));
    assert_eq!((site.requests("/enter").len(), invited(&site)), (2, guests.map(String::from).into()));
    assert!(site.requests("/invite").iter().all(|sent| field(sent, "stored") == "user"));
}

#[test]
fn each_answer_goes_to_the_row_that_was_shown_and_a_pause_and_a_heal_hold_all_rows() {
    let choice = |side| {
        format!("<button onclick=\"report(document.forms[0].guest.value + ' {side}'); this.remove()\">Pick</button>")
    };
    let site = Site::new(&[FORM.to_owned(), choice(1), choice(2)].concat());
    let tiller = Tiller::new().keeping_browser();
    import(&tiller, &site, "\n  - type \"{{ guest }}\" into the Guest field\n  - click \"Pick\"");
    let mut batch = start(&tiller, &["Ada", "Bob"], &["--parallel", "2", "--approve", "ask"]);
    for _ in 0..2 {
        batch.until("question_asked");
    }
    batch.say("1\n2");
    let output = batch.finish();
    assert_eq!(summary(&output, Status::Succeeded), [2, 0, 0, 0]);
    let shown = ["Row 2 asks", "Row 3 asks"].map(|heading| output.stderr.find(heading).expect("a heading"));
    site.saw(&if shown[0] < shown[1] { ["Ada 1", "Bob 2"] } else { ["Bob 1", "Ada 2"] });

    let redesigned = Arc::new(AtomicBool::new(false));
    let (now, then) = (Arc::clone(&redesigned), redesigned);
    let form = format!(
        "{FORM}<p id=note></p><script>setInterval(async () => (await fetch('/ready')).ok && (note.textContent ||= 'Ready'), 100)</script>"
    );
    let site = site
        .route("/", move |_| match now.load(Ordering::SeqCst) {
            true => Response::html(&form.replace("Send invitation", "Send the invitation")),
            false => Response::html(&form),
        })
        .route("/invite", move |_| {
            then.store(true, Ordering::SeqCst);
            Response::html("<p>Invited</p>")
        });
    import(&tiller, &site, &format!("\n  - wait for \"Ready\" up to 2 minutes{STEPS}"));
    let guests = ["Cy", "Dee", "Eve", "Fay", "Gus", "Hal"];
    let mut batch = start(&tiller, &guests, &["--parallel", "2", "--approve", "ask"]);
    batch.until("approval_requested");
    batch.say("y");
    batch.until("action");
    batch.until("action");
    batch.say("/pause");
    for _ in 0..3 {
        batch.until("paused");
    }
    let site = site.page("/ready", "");
    batch.until("verification");
    batch.until("verification");
    // Time enough for rows that ignored the pause to send.
    std::thread::sleep(Duration::from_secs(2));
    assert_eq!(invited(&site), [""; 0]);
    batch.say("/resume");
    while let Some(line) = batch.line() {
        if line.contains(r#""type":"approval_requested""#) {
            batch.say("y");
        }
    }
    let output = batch.finish();
    assert_eq!((summary(&output, Status::Succeeded), invited(&site)), ([6, 0, 0, 0], guests.map(String::from).into()));
    assert!(approvals(&output).last().unwrap().starts_with("run invite (revision 3)"), "{:?}", approvals(&output));
}

#[test]
fn what_cannot_be_spread_is_refused_without_showing_a_token() {
    let (tiller, site) = (Tiller::new(), Site::empty());
    import(&tiller, &site, STEPS);
    let endpoint = site.url("/?token=purple-otter");
    for command in [&["run", "go back"][..], &["observe", "about:blank"], &["mcp"], &["workflow", "run", "invite"]] {
        let refused = tiller.command(&[command, &["--connect", &endpoint, "--connect", &endpoint]].concat());
        assert!(refused.code == Some(2) && refused.stderr.contains("uses one browser"), "{refused:?}");
    }
    assert_eq!(tiller.replay("invite", &["--parallel", "2"]).code, Some(2));
    assert_eq!(start(&tiller, &["Ada"], &["--parallel", "0"]).finish().code, Some(2));
    let refused = start(&tiller, &["Ada"], &["--connect", &endpoint, "--connect", "purple-otter:1"]).finish();
    assert!(refused.code == Some(2) && refused.stderr.contains("Address 2 of --connect"), "{refused:?}");
    assert!(!refused.stderr.contains("purple-otter"));
}
