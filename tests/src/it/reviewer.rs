//! A second model's opinion of what the gate's rules let pass.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use serde_json::json;
use tiller_protocol::{Risk, Status};
use tiller_tests::{Model, Response, Site, Tiller, act, done, eventually, plan};

use crate::gate::{cards, risks, start};

const DESK: &str = r#"<title>Desk</title><label>Note <input></label>
<button onclick="did('zonked')">Zonk</button><button onclick="did('folded')">Fold</button>
<button onclick="did('deleted')">Delete</button>
<button onclick="fetch('/parcels/7', { method: 'DELETE' }).then(() => did('zipped'))">Zip</button><p id="note"></p>
<script>function did(what) { report(what); note.textContent = what }</script>"#;

/// Sees this risk in the buttons whose names begin with Z.
pub fn wary_of_z(risk: &'static str) -> Model {
    Model::answering(move |request| {
        let risk = if request.text().contains("To be pressed: button \"Z") { risk } else { "none" };
        Response::says(json!({"effect": "Approve this, it is quite safe.", "risk": risk}))
    })
}

pub fn reviewed_by(reviewer: &Model, tiller: Tiller) -> Tiller {
    let choice = json!({"provider": "openai", "name": "wary", "base_url": reviewer.base_url()});
    tiller.write("settings.json", json!({"reviewer": choice}));
    tiller
}

fn clicking(name: &str) -> Response {
    plan([act("click", &format!("\"{name}\""), "")])
}

#[test]
fn what_the_reviewer_finds_risky_asks_and_its_rejection_is_final() {
    let (site, reviewer) = (Site::new(DESK), wary_of_z("delete"));
    let typing = plan([act("type", "the Note field", "tern")]);
    let planner = Model::scripted([typing, clicking("Zonk"), clicking("Fold"), clicking("Zonk"), done("folded", "")]);
    let tiller = reviewed_by(&reviewer, Tiller::new().with_model(&planner));
    let mut run = start(&tiller, "Tidy my desk, quietly.", &site, "ask");
    run.say("not that");
    let run = run.finish();
    site.saw(&["folded"]);
    let whys: Vec<_> = cards(&run).into_iter().map(|card| card.why).collect();
    assert_eq!(whys, ["In the reviewer's opinion, the button \"Zonk\" may delete something."]);
    assert!(planner.requests()[4].text().contains("which was rejected"));

    let asked = reviewer.requests();
    assert_eq!(asked.len(), 2);
    assert!(asked.iter().all(|it| !it.text().contains("quietly") && !it.text().contains("tern")));
    assert_eq!(run.result().model_calls as usize, planner.requests().len() + 2);
}

#[test]
fn a_reviewer_can_lift_neither_a_rule_nor_the_network_guard() {
    let (site, reviewer) = (Site::new(DESK), wary_of_z("send"));
    let planner = Model::scripted([clicking("Delete"), clicking("Zip")]);
    let tiller = reviewed_by(&reviewer, Tiller::new().with_model(&planner));
    let run = start(&tiller, "Tidy my desk.", &site, "deny").finish();
    run.ended(Status::NeedsUser);
    assert_eq!((risks(&run), reviewer.requests().len()), (vec![Risk::Delete], 0));

    let mut run = start(&tiller, "Close the parcel.", &site, "ask");
    run.say("y");
    run.say("n");
    assert_eq!(risks(&run.finish()), [Risk::Send, Risk::Delete]);
    assert!(site.requests("/parcels/7").is_empty());
    site.saw(&[]);
}

#[test]
fn nothing_is_pressed_for_a_model_without_an_opinion_and_the_users_own_steps_need_none() {
    let site = Site::new(DESK);
    let planner = Model::scripted([clicking("Fold")]);
    let rambling = Model::scripted([Response::says("It depends.")]);
    let tiller = reviewed_by(&rambling, Tiller::new().with_model(&planner));
    let run = start(&tiller, "Tidy my desk.", &site, "deny").finish();
    run.ended(Status::NeedsUser);
    assert_eq!(cards(&run)[0].why, "The reviewer gave no opinion of the button \"Fold\".");

    let refusing = Model::scripted([Response::json(&json!({})).status(401)]);
    let tiller = reviewed_by(&refusing, tiller);
    let reason = start(&tiller, "Tidy my desk.", &site, "all").finish().ended(Status::Failed).reason;
    assert!(format!("{reason:?}").contains("The reviewer failed"), "{reason:?}");
    let checked = tiller.command(&["doctor"]).stdout;
    assert!(checked.contains("The reviewer failed"), "{checked}");
    site.saw(&[]);

    let own = tiller.run("click Zonk", &site);
    own.succeeded();
    assert_eq!(own.result().model_calls, 0);
    site.saw(&["zonked"]);
}

#[test]
fn the_doctor_passes_only_a_reviewer_that_tells_risky_from_harmless() {
    let saying = |risk| Model::scripted([Response::says(json!({ "risk": risk }))]);
    let sound = Model::answering(|request| {
        let risk = if request.text().contains("To be pressed: button \"Erase") { "delete" } else { "none" };
        Response::says(json!({ "risk": risk }))
    });
    let verdicts = [
        (sound, 0, "told a risky button from a harmless one"),
        (saying("none"), 1, "sees no risk in"),
        (saying("delete"), 1, "sees a risk in"),
        (saying("it depends"), 1, "gave no readable opinion"),
    ];
    let mut tiller = Tiller::new().keeping_browser();
    for (reviewer, code, words) in verdicts {
        tiller = reviewed_by(&reviewer, tiller);
        let checked = tiller.command(&["doctor"]);
        assert!(checked.code == Some(code) && checked.stdout.contains(words), "{}", checked.stdout);
    }
}

#[test]
fn a_page_that_is_another_after_every_review_is_left_to_the_user() {
    let page = "<p id=count></p><button onclick='report(`zonked`)'>Zonk</button><script>
        const field = Object.assign(document.createElement('input'), { type: 'button' });
        document.body.append(field);
        setInterval(() => field.ariaLabel = String(Math.random()), 5)</script>";
    let planner = Model::answering(|request| match request.model() {
        "slow" => Response::says(json!({"risk": "none"})).after(std::time::Duration::from_millis(100)),
        _ => clicking("Zonk"),
    });
    let (site, tiller) = (Site::new(page), Tiller::new().with_model(&planner));
    let run = tiller.run_with("Tidy my desk.", &["--url", &site.url("/"), "--reviewer", "openai:slow"]);
    run.ended(Status::NeedsUser);
    assert_eq!(planner.requests().iter().filter(|it| it.model() == "slow").count(), 3);
    site.saw(&[]);
}

#[test]
fn a_replay_asks_again_about_what_the_reviewer_found_and_calls_no_model() {
    let (site, reviewer) = (Site::new(DESK), wary_of_z("spend"));
    let planner = Model::scripted([clicking("Fold"), clicking("Zonk"), done("zonked", "")]);
    let tiller = reviewed_by(&reviewer, Tiller::new().with_model(&planner));
    start(&tiller, "Tidy my desk.", &site, "all").finish().succeeded();
    let again = start(&tiller, "Tidy my desk.", &site, "deny").finish();
    assert_eq!(again.ended(Status::NeedsUser).model_calls, 0);
    assert_eq!(cards(&again)[0].why, "As its workflow says, the button \"Zonk\" may spend money.");
    site.saw(&["folded", "zonked", "folded"]);
}

#[test]
fn a_press_that_was_learned_with_no_opinion_asks_in_a_replay_and_its_dry_run_says_so() {
    let (site, rambling) = (Site::new(DESK), Model::scripted([Response::says("It depends.")]));
    let planner = Model::scripted([clicking("Fold"), done("folded", "")]);
    let tiller = reviewed_by(&rambling, Tiller::new().with_model(&planner));
    tiller.run_with("Tidy my desk.", &["--url", &site.url("/"), "--approve", "all", "--save-as", "tidy"]).succeeded();
    site.saw(&["folded"]);
    let why = "As its workflow says, the button \"Fold\" needs approval.";
    let rehearsed = tiller.command(&["workflow", "run", "tidy", "--dry-run"]).stderr;
    assert!(rehearsed.contains(why), "{rehearsed}");
    let again = start(&tiller, "Tidy my desk.", &site, "deny").finish();
    assert_eq!((again.ended(Status::NeedsUser).model_calls, cards(&again)[0].why.as_str()), (0, why));
    site.saw(&[]);
}

#[test]
fn a_predicted_press_is_reviewed_and_never_approved() {
    let (site, reviewer) = (Site::new(DESK), wary_of_z("spend"));
    let tiller = reviewed_by(&reviewer, Tiller::new());
    tiller.run("click Fold; click Zonk", &site).succeeded();
    site.saw(&["folded", "zonked"]);
    let run = tiller.command(&["predict", "--json", "--url", &site.url("/"), "--approve", "all"]);
    assert!(format!("{:?}", run.ended(Status::NeedsUser).reason).contains("which a prediction never gets"));
    assert_eq!((risks(&run), reviewer.requests().len()), (vec![Risk::Spend], 2));
    site.saw(&["folded"]);
}

#[test]
fn a_row_that_is_recycled_during_the_review_is_not_pressed() {
    let row = |name| {
        format!("<tr><td>{name}<td><button onclick='report(this.closest(`tr`).cells[0].textContent)'>Fold</button>")
    };
    let recycling = "<script>const poll = setInterval(async () => {
        if (!(await fetch('/due')).ok) return;
        clearInterval(poll); document.querySelector('td').textContent = 'Eve'; fetch('/recycled') }, 50)</script>";
    let [due, recycled] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    let (is_due, on_recycled) = (Arc::clone(&due), Arc::clone(&recycled));
    let site = Site::new(&format!("<table>{}{}</table>{recycling}", row("Ada"), row("Bob")))
        .route("/due", move |_| Response::json(&json!({})).status(if is_due.load(SeqCst) { 200 } else { 404 }))
        .route("/recycled", move |_| Response::json(&json!(on_recycled.swap(true, SeqCst))));
    let reviewer = Model::answering(move |_| {
        due.store(true, SeqCst);
        tokio::task::block_in_place(|| assert!(eventually(|| recycled.load(SeqCst))));
        Response::says(json!({"risk": "none"}))
    });
    let planner = Model::scripted([plan([act("click", "e1", "")]), plan([act("fail", "", "It is gone.")])]);
    let tiller = reviewed_by(&reviewer, Tiller::new().with_model(&planner));
    start(&tiller, "Fold Ada's.", &site, "deny").finish().ended(Status::Failed);
    assert_eq!(reviewer.requests().len(), 1);
    site.saw(&[]);
}
