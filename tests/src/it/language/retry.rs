//! A step's own retry, which never sends twice what may have been taken.

use std::sync::Arc;

use parking_lot::Mutex;
use tiller_protocol::{Method, Status};
use tiller_tests::{Response, Site};

use super::import;
use crate::replay::hasty;

/// How the desk treats each booking, in turn: whether it keeps it, and what it says with a 200.
type Moods = Arc<Mutex<Vec<(bool, &'static str)>>>;

fn desk(moods: &Moods) -> (Site, Arc<Mutex<u32>>) {
    let (moods, kept) = (Arc::clone(moods), Arc::new(Mutex::new(0)));
    let (shown, counted) = (Arc::clone(&kept), Arc::clone(&kept));
    let form = r#"<form method="post" action="/take"><button>Take a number</button></form>"#;
    let site = Site::empty()
        .page("/login", "<h1>Sign in</h1><form><label>Password <input type=password></label><button>Sign in</button>")
        .route("/", move |_| {
            Response::html(&format!("{form}<p>{}</p>", if *shown.lock() > 0 { "You are in line" } else { "" }))
        })
        .route("/take", move |_| {
            let (keeps, says) = moods.lock().remove(0);
            *counted.lock() += u32::from(keeps);
            Response::html(&format!("<p>{says}</p>"))
        });
    (site, kept)
}

#[test]
fn a_write_is_tried_again_only_when_its_check_shows_that_it_was_not_taken() {
    const BUSY: &str = "We are rather busy";
    let moods = Moods::default();
    let ((site, kept), tiller) = (desk(&moods), hasty());
    let url = site.url("/");
    let step = |more: &str| {
        format!(
            "steps:\n  - do: click \"Take a number\"\n    retry: {{on: [{{shows: rather busy}}], delays: [0, 0], {more}}}"
        )
    };
    import(&tiller, "blind", &url, &step("then: skip"));
    import(&tiller, "wary", &url, &step(&format!("before: ['go to {url}'], unless: {{shows: You are in line}}")));
    let run = |name: &str, answers: &[(bool, &'static str)], status: Status| {
        (*moods.lock(), *kept.lock()) = (answers.to_vec(), 0);
        let result = tiller.replay(name, &["--approve", "all"]).ended(status);
        assert_eq!(moods.lock().len(), 0, "it was sent fewer times than that");
        (result, *kept.lock())
    };

    let (result, _) = run("blind", &[(false, BUSY)], Status::Unverified);
    assert!(result.may_have_submitted);
    assert_eq!(run("wary", &[(false, BUSY), (false, BUSY), (true, "Thank you")], Status::Succeeded).1, 1);
    assert_eq!(run("wary", &[(true, BUSY)], Status::Succeeded).1, 1);
    assert_eq!(run("wary", &[(false, BUSY); 3], Status::Failed).1, 0);
    assert_eq!(site.requests("/take").len(), 8);

    // A sign-in page does not show that the write is missing.
    let checked = format!("before: ['go to {}'], unless: {{shows: You are in line}}, then: skip", site.url("/login"));
    import(&tiller, "walled", &url, &step(&checked));
    assert_eq!(run("walled", &[(true, BUSY)], Status::Unverified).1, 1);
}

#[test]
fn a_step_has_its_own_ladder_and_says_what_follows_its_last_try() {
    let site = Site::new(r#"<button onclick="report('saved'); this.after('Saved')">Save the changes</button>"#);
    let (tiller, url) = (hasty(), site.url("/"));
    let steps = r#"steps:
  - do: click "Close the tour"
    retry: {on: [missing], delays: [0], then: THEN}
  - do: click "Save changes"
    ladder: [RUNG]"#;
    import(&tiller, "skips", &url, &steps.replace("THEN", "skip").replace("RUNG", "locator"));
    let skipped = tiller.replay("skips", &[]);
    assert_eq!(skipped.ended(Status::Succeeded).steps, 3);
    assert_eq!(skipped.attempts().last().map(|attempt| attempt.method), Some(Method::Locator));
    site.saw(&["saved"]);

    import(&tiller, "asks", &url, &steps.replace("THEN", "human").replace("RUNG", "memory"));
    tiller.replay("asks", &[]).ended(Status::NeedsUser);
    site.saw(&[]);

    // What the user did by hand may have been sent.
    let steps = r#"steps:
  - {do: click "Close the tour", ladder: [dom], retry: {delays: [0], then: human}}
  - expect "Closed""#;
    import(&tiller, "lends", &url, steps);
    let mut lent = tiller.start(&["workflow", "run", "lends", "--json", "--approve", "ask"]);
    lent.until("question_asked");
    lent.say("y");
    assert!(lent.finish().ended(Status::Failed).may_have_submitted);
}

#[test]
fn a_retry_is_set_off_only_by_the_trigger_that_it_names() {
    let page = r#"<button onclick="if (++clicks > 1) { report('woke'); this.after('Awake') }">Wake</button>
        <script>let clicks = 0</script>"#;
    let (site, tiller) = (Site::new(page), hasty());
    for (trigger, status, seen) in [("error", Status::Failed, &[][..]), ("no_effect", Status::Succeeded, &["woke"])] {
        let steps = format!("steps: [{{do: click \"Wake\", retry: {{on: [{trigger}], delays: [0]}}}}]");
        import(&tiller, trigger, &site.url("/"), &steps);
        tiller.replay(trigger, &[]).ended(status);
        site.saw(seen);
    }
}

#[test]
fn a_write_whose_answer_the_page_did_not_wait_for_is_not_sent_again() {
    let page = r#"<button onclick="fetch('/take', {method: 'POST'}); location = '/busy'">Take a number</button>"#;
    let site = Site::new(page).page("/busy", "We are rather busy").route("/take", |_| Response::never());
    let (tiller, url) = (hasty(), site.url("/"));
    let retry = format!("{{on: [{{shows: rather busy}}], delays: [0], before: ['go to {url}']}}");
    import(&tiller, "hurried", &url, &format!("steps:\n  - {{do: click \"Take a number\", retry: {retry}}}"));
    assert!(tiller.replay("hurried", &[]).ended(Status::Unverified).may_have_submitted);
    assert_eq!(site.requests("/").len(), 1);
}
