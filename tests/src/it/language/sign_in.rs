//! A saved site's sign-in workflow.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::json;
use tiller_protocol::Status;
use tiller_tests::{Request, Response, Site, Tiller};

use super::import;
use crate::batches::summary;

#[derive(Default)]
struct Office {
    password: &'static str,
    /// How many more requests the sign-in is good for.
    left: u32,
    /// Its wall offers to come back to where the user was.
    comes_back: bool,
    sign_ins: u32,
    notes: Vec<String>,
}

fn serve(office: &Arc<Mutex<Office>>) -> Site {
    let guarded = |inside: fn(&mut Office, &Request) -> Response| {
        let office = Arc::clone(office);
        move |request: &Request| {
            let mut office = office.lock();
            let Some(left) = office.left.checked_sub(1) else {
                return Response::redirect(&if office.comes_back {
                    format!("/login?next={}", request.path)
                } else {
                    "/login".into()
                });
            };
            office.left = left;
            inside(&mut office, request)
        }
    };
    let signing = Arc::clone(office);
    Site::empty()
        .route("/login", move |request| {
            let mut office = signing.lock();
            if request.method == "POST" && request.body == format!("email=ada&password={}", office.password) {
                (office.left, office.sign_ins) = (100, office.sign_ins + 1);
                return Response::redirect("/home");
            }
            Response::html(
                r#"<h1>Sign in</h1><form method="post"><label>Email <input name="email"></label>
                <label>Password <input name="password" type="password"></label><button>Sign in</button></form>"#,
            )
        })
        .route("/home", guarded(|_, _| Response::html("<h1>Welcome</h1>")))
        .route("/new", guarded(|_, _| {
            Response::html(r#"<form method="post" action="/keep"><label>Email <input name="email"></label><button>Keep</button></form>"#)
        }))
        .route("/file", guarded(|_, _| {
            Response::html(
                r#"<form method="post" action="/keep"><label>Email <input name="email"></label>
                <label>Card <input name="card" type="file"></label>
                <button type="button" onclick="fetch('/home', {method: 'POST'}).then(() => this.after('Looked up'))">Look up</button>
                <button>Keep</button></form>"#,
            )
        }))
        .route("/keep", guarded(|office, request| {
            office.notes.push(request.body.clone());
            Response::html("<p>The contact is kept.</p>")
        }))
}

/// A Tiller that signs in to the office with the workflow `enter`.
fn staffed() -> (Arc<Mutex<Office>>, Site, Tiller) {
    let office = Arc::new(Mutex::new(Office { password: "sesame-77", comes_back: true, ..Office::default() }));
    let (site, tiller) = (serve(&office), Tiller::new());
    let host = site.url("").replace("http://", "");
    tiller.write(
        "settings.json",
        json!({"ladder": {"target_seconds": 1}, "sites": [{"host": host, "sign_in": "enter"}]}),
    );
    let mut setting = tiller.start(&["secret", "set", "office", "--site", &host]);
    setting.say("sesame-77");
    assert_eq!(setting.finish().code, Some(0));
    let tiller = tiller.keeping_browser();
    let steps =
        r#"steps: ['type "ada" into Email', 'type "{{secret:office}}" into Password', 'click the "Sign in" button']"#;
    import(&tiller, "enter", &site.url("/login"), steps);
    (office, site, tiller)
}

#[test]
fn it_runs_when_a_wall_appears_and_the_work_goes_on_with_nothing_sent_twice() {
    let (office, site, tiller) = staffed();
    let steps = r#"parameters: {email: }
steps:
  - type "{{ email }}" into Email
  - {do: click "Keep", effect: {shows: [The contact is kept]}}"#;
    import(&tiller, "contact", &site.url("/new"), steps);
    let run = |email: &str, status: Status| {
        let result = tiller.replay("contact", &["--set", &format!("email={email}")]).ended(status);
        let mut office = office.lock();
        (office.sign_ins, std::mem::take(&mut office.notes).join(" "), result.may_have_submitted)
    };

    // The wall has an Email field too, which the contact's address must not go into.
    assert_eq!(run("first", Status::Succeeded), (1, "email=first".into(), false));
    assert_eq!(run("signed", Status::Succeeded), (1, "email=signed".into(), false));
    office.lock().left = 1;
    assert_eq!(run("midway", Status::Succeeded), (2, "email=midway".into(), false));

    office.lock().left = 0;
    tiller.run_with(r#"type "plain" into Email; click "Keep""#, &["--url", &site.url("/new")]).succeeded();
    assert_eq!(office.lock().sign_ins, 3);

    // A bare sign-in page after a write does not show that the write was turned away.
    *office.lock() = Office { password: "sesame-77", left: 1, ..Office::default() };
    assert_eq!(run("unknown", Status::Unverified), (0, String::new(), true));

    *office.lock() = Office { password: "changed", ..Office::default() };
    assert_eq!(run("locked", Status::NeedsUser), (0, String::new(), false));
    assert_eq!(site.requests("/login").iter().filter(|request| request.method == "POST").count(), 4);

    let sheet = tiller.write("contacts.csv", "Email\none\ntwo\n");
    let halted = tiller.replay("contact", &["--each", &sheet]);
    assert_eq!(summary(&halted, Status::NeedsUser), [0, 1, 0, 1], "a wrong password is tried once");
}

#[test]
fn a_form_that_was_turned_away_is_filled_again_whole_or_not_sent() {
    let (office, site, tiller) = staffed();
    let card = tiller.write("card.txt", "Ada");
    let mut runs = 0;
    let mut run = |middle: &str, requests_left: u32| {
        runs += 1;
        let steps = format!(r#"steps: ['type "ada" into Email', '{middle}', 'click "Keep"']"#);
        import(&tiller, &format!("file{runs}"), &site.url("/file"), &steps);
        office.lock().left = requests_left;
        tiller.replay(&format!("file{runs}"), &["--approve", "all", "--file", &card])
    };
    run(r#"click "Look up""#, 100).succeeded();
    office.lock().notes.clear();

    run(r#"upload "card.txt" to Card"#, 1).succeeded();
    assert_eq!(office.lock().notes, ["email=ada&card=card.txt"]);
    // The way back would lead through a write.
    assert!(run(r#"click "Look up""#, 2).failed("entries_lost").contains("Email"));
    assert_eq!(office.lock().notes.len(), 1);
}

#[test]
fn a_profile_signs_in_only_with_a_workflow_of_its_own() {
    let (office, site, tiller) = staffed();
    import(&tiller, "home", &site.url("/home"), r#"steps: ['expect "Welcome"']"#);
    let second = || tiller.replay("home", &["--profile", "second"]).result().status;
    assert_eq!((second(), office.lock().sign_ins), (Status::Failed, 0));
    let set = tiller.command(&["site", "set", &site.url(""), "--sign-in", "enter", "--profile", "second"]);
    assert!(set.stdout.contains("second signs in with enter"), "{set:?}");
    assert_eq!((second(), office.lock().sign_ins), (Status::Succeeded, 1));
}
