//! A saved run, replayed on a site that changes under it.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::json;
use tiller_protocol::{EventBody, Method, Status};
use tiller_tests::{Model, Output, Response, Site, Tiller, act, done, plan};

/// A site whose one page can be redesigned between runs.
pub struct Changing {
    pub site: Site,
    page: Arc<Mutex<String>>,
}

impl Changing {
    pub fn new(html: &str) -> Self {
        let page = Arc::new(Mutex::new(html.to_owned()));
        let served = Arc::clone(&page);
        Self { site: Site::empty().route("/", move |_| Response::html(&served.lock())), page }
    }

    pub fn becomes(&self, html: &str) {
        html.clone_into(&mut self.page.lock());
    }
}

/// One that does not wait long for what is meant to be missing.
pub fn hasty() -> Tiller {
    let tiller = Tiller::new();
    tiller.write("settings.json", json!({"ladder": {"target_seconds": 1}}));
    tiller.keeping_browser()
}

fn save(tiller: &Tiller, goal: &str, site: &Site, name: &str) {
    tiller.run_with(goal, &["--url", &site.url("/"), "--approve", "all", "--save-as", name]).succeeded();
}

pub fn revisions(output: &Output) -> Vec<(u32, String)> {
    let revised =
        |body| if let EventBody::Revised { revision, note, .. } = body { Some((revision, note)) } else { None };
    output.events().into_iter().filter_map(|event| revised(event.body)).collect()
}

fn badge(label: &str, button: &str) -> String {
    format!(
        r#"<h1>Your badge</h1><label>{label} <input id="job"></label> <label>Team <input id="team"></label>
        <button onclick="report(job.value + '|' + team.value); said.textContent = 'The badge now says ' + job.value">{button}</button>
        <p id="said" role="status"></p>"#
    )
}

#[test]
fn a_replay_needs_no_model_and_a_heal_is_a_revision_that_can_be_undone() {
    let (shop, model) = (Changing::new(&badge("Job title", "Save changes")), Model::scripted([done("", "")]));
    let tiller = hasty().with_model(&model);
    save(&tiller, r#"type "Baker" into the Job title field; click "Save changes""#, &shop.site, "badge");
    shop.site.saw(&["Baker|"]);

    let awkward = r#"a "b"; click Team {{ 1 + 1 }} {{secret:x}}"#;
    let same = tiller.replay("badge", &["--set", &format!("JOB_TITLE={awkward}")]);
    same.succeeded();
    shop.site.saw(&[&format!("{awkward}|")]);
    assert_eq!(revisions(&same), []);
    assert!(same.attempts().iter().all(|attempt| attempt.method == Method::Memory));

    shop.becomes(&badge("Your job title", "Save your changes"));
    assert_eq!(revisions(&tiller.replay("badge", &["--no-learn"])), []);
    let healed = tiller.replay("badge", &["--set", "job_title=Miller", "--url", &shop.site.url("/?staging")]);
    healed.succeeded();
    let [(2, note)] = &revisions(&healed)[..] else { panic!("no revision in {}", healed.stdout) };
    assert!(note.contains(r#""Save changes" is now the button "Save your changes""#), "{note}");
    let again = tiller.replay("badge", &[]);
    again.succeeded();
    assert_eq!(revisions(&again), []);
    shop.site.saw(&["Baker|", "Miller|", "Baker|"]);

    let export = || tiller.command(&["workflow", "export", "badge"]).stdout;
    assert!(
        export().contains(r#"click "Save your changes""#) || export().contains(r#"the "Save your changes" button"#)
    );
    assert!(!export().contains("staging"), "a heal keeps the workflow's own start page");
    assert_eq!(tiller.command(&["workflow", "undo", "badge"]).code, Some(0));
    assert!(!export().contains("Save your changes"));
    assert_eq!(model.requests().len(), 0);

    assert!(tiller.replay("badge", &["--set", "job=Cook"]).failed("bad_parameter").contains("job_title"));
    tiller.replay("badge", &["--dry-run"]).ended(Status::Unverified);
    shop.site.saw(&[]);
}

fn invoices(numbers: &[u32], verb: &str, says: &str) -> String {
    let row = |number| {
        format!(
            r#"<tr><td>Invoice {number}</td><td>Open</td><td><button id="act-{number}"
            onclick="report('{verb} {number}'); said.textContent = '{says}'.replace('#', {number})">{verb}</button></td></tr>"#
        )
    };
    let rows: String = numbers.iter().map(row).collect();
    format!(r#"<table><tr><th>Invoice</th><th>State</th><th></th></tr>{rows}</table><p id="said"></p>"#)
}

#[test]
fn a_replay_stops_rather_than_touch_another_element_or_claim_another_effect() {
    const FLAGGED: &str = "Invoice # is flagged for review";
    let office = Changing::new(&invoices(&[41, 42, 43], "Flag", FLAGGED));
    let tiller = hasty();
    save(&tiller, r#"click "Flag" in the row "Invoice 42""#, &office.site, "flag");
    office.becomes(&invoices(&[43, 42, 41], "Flag", FLAGGED));
    tiller.replay("flag", &[]).succeeded();
    tiller.replay("flag", &["--set", "row=Invoice 41"]).succeeded();
    office.site.saw(&["Flag 42", "Flag 42", "Flag 41"]);

    office.becomes(&invoices(&[41, 43, 420], "Flag", FLAGGED));
    assert!(tiller.replay("flag", &["--approve", "all"]).failed("target_missing").contains("Invoice 42"));
    office.becomes(&invoices(&[41, 42, 43], "Delete", FLAGGED));
    tiller.replay("flag", &["--approve", "all"]).failed("target_missing");

    // A model may help to find an element, but not one that the workflow knows to be another.
    let model = Model::scripted([Response::says(json!({"choice": 1, "confidence": 1.0}))]);
    let tiller = tiller.with_model(&model);
    tiller.replay("flag", &["--approve", "all"]).failed("target_missing");
    assert!(!model.requests().is_empty());
    office.site.saw(&[]);

    office.becomes(&invoices(&[41, 42, 43], "Flag", "Reviews are closed until Monday"));
    assert!(tiller.replay("flag", &[]).failed("effect_missing").contains("flagged for review"));
    office.site.saw(&["Flag 42"]);
}

#[test]
fn a_step_whose_words_were_edited_does_not_touch_the_recorded_element() {
    let site = Site::new(
        r#"<button onclick="report('kept'); this.after('Kept')">Keep draft</button>
        <button onclick="report('previewed'); this.after('Shown')">Preview</button>"#,
    );
    let tiller = hasty();
    let url = site.url("/");
    tiller.import(&format!(
        "format: 1\nname: draft\nurl: {url}\nsteps:\n  - do: click \"Preview\"\n    element: {{role: button, name: Keep draft}}"
    ));
    assert_eq!(tiller.replay("draft", &[]).ended(Status::NeedsUser).reason_code.as_deref(), Some("target_ambiguous"));
    site.saw(&[]);
}

#[test]
fn a_strategists_fix_is_verified_and_then_replays_with_no_model() {
    const STAR: &str =
        r#"<button id="star" onclick="report('starred'); this.after('The note has a star')">Add a star</button>"#;
    let notes = Changing::new(STAR);
    let fix = plan([act("click", r#"the "More" button"#, ""), act("click", r#"the "Add a star" button"#, "")]);
    let model = Model::answering(move |request| match request.model() {
        "wise" => fix.clone(),
        _ => Response::says(
            json!({"choice": null, "answers": [{"mark": null, "x": null, "y": null, "confidence": 1}], "confidence": 1}),
        ),
    });
    let tiller = hasty().with_model(&model);
    save(&tiller, r#"click "Add a star""#, &notes.site, "star");
    notes.becomes(&format!(r#"<button onclick="menu.hidden = false">More</button><div id="menu" hidden>{STAR}</div>"#));

    let fixed = tiller.replay("star", &["--strategist", "openai:wise"]);
    fixed.succeeded();
    assert!(matches!(&revisions(&fixed)[..], [(2, note)] if note.contains("strategist")), "{}", fixed.stdout);
    let again = tiller.replay("star", &["--strategist", "openai:wise"]).ended(Status::Succeeded);
    assert_eq!((again.steps, again.model_calls), (2, 0));
    notes.site.saw(&["starred"; 3]);
}

#[test]
fn a_recalled_goal_goes_to_the_planner_when_its_steps_are_lost_but_never_after_a_write_in_doubt() {
    let form = |field: &str, button: &str, path: &str| {
        format!(
            r#"<form onsubmit="fetch('{path}', {{method: 'POST', body: who.value}}).then(reply => reply.ok && this.after(who.value + ' is a guest')); return false">
            {field}<button>{button}</button></form>"#
        )
    };
    let mut party = Changing::new(&form(r#"<label>Name <input id="who"></label>"#, "Add", "/guests"));
    party.site =
        party.site.route("/guests", |_| Response::html("")).route("/broken", |_| Response::html("").status(502));
    let enter = |name: &str, button: &str| {
        plan([
            act("type", "the Name field", name),
            act("click", button, ""),
            act("done", &format!("{name} is a guest"), "Done."),
        ])
    };
    let model = Model::scripted([enter("Ada", "Add"), enter("Cy", "Enrol"), enter("Di", "Enrol")]);
    let tiller = hasty().with_model(&model);
    tiller.write(
        "settings.json",
        json!({"ladder": {"target_seconds": 1, "order": ["memory", "dom", "model"], "identify": false}}),
    );
    let calls = |goal: &str, status| tiller.run(goal, &party.site).ended(status).model_calls;
    assert_eq!(calls("Put Ada on the guest list", Status::Succeeded), 1);
    assert_eq!(calls("Put Bob on the guest list", Status::Succeeded), 0);

    let redesigned =
        |path| form(r#"<label>Name <input id="who"></label><button type="button">Help</button>"#, "Enrol", path);
    party.becomes(&format!("<h2>Enrolment</h2>{}<button>Add</button><button>Add</button>", redesigned("/guests")));
    assert_eq!(calls("Put Cy on the guest list", Status::Succeeded), 1);
    let guests: Vec<String> = party.site.requests("/guests").into_iter().map(|request| request.body).collect();
    assert_eq!(guests, ["Ada", "Bob", "Cy"]);

    party.becomes(&redesigned("/broken"));
    assert_eq!(calls("Put Di on the guest list", Status::Unverified), 0);
    assert_eq!(calls("Di is coming too", Status::Unverified), 1);
    assert_eq!(party.site.requests("/broken").len(), 2);
}
