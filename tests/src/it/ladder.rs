//! For each rung, a run in which those below it fail and it answers.

use serde_json::{Value, json};
use tiller_protocol::{
    AttemptResult::{self, Answered, Failed, Unsure},
    EventBody,
    Method::{self, Dom, Human, Locator, Memory, Strategist, Vision},
    Question::{self, WhatNext, WhichElement, WhichState},
    Status, UserQuestionKind,
};
use tiller_tests::{Model, Output, Response, Running, Site, Tiller, act, done, plan};

const PLAYER: &str = r#"<title>Player</title>
<button onclick="report('started'); note.textContent = 'Now playing'">Start playback</button>
<button onclick="report('muted'); note.textContent = 'Muted'">Silence</button>
<button>Shuffle</button><p id="note"></p>"#;

pub fn climbs(run: &Output, question: Question) -> Vec<(Method, AttemptResult)> {
    run.attempts().iter().filter(|it| it.question == question).map(|it| (it.method, it.result)).collect()
}

/// Has no target waited for and no screenshot shown, which these tests do not need.
fn blind(settings: Value) -> Tiller {
    let mut ladder =
        json!({"target_seconds": 0, "order": ["memory", "dom", "locator", "model", "strategist", "human"]});
    ladder
        .as_object_mut()
        .into_iter()
        .for_each(|ladder| ladder.extend(settings.as_object().cloned().unwrap_or_default()));
    let tiller = Tiller::new();
    tiller.write("settings.json", json!({"ladder": ladder}));
    tiller
}

fn attended(tiller: &Tiller, goal: &str, site: &Site) -> Running {
    tiller.start_run(goal, &["--url", &site.url("/"), "--approve", "ask"])
}

/// An identifier that picks the candidate with these words.
fn picking(words: &'static str, confidence: f64) -> Model {
    Model::answering(move |request| {
        let choice = request
            .text()
            .lines()
            .find(|line| line.contains(words))
            .and_then(|line| line.split_once('.')?.0.parse::<u32>().ok());
        Response::says(json!({"choice": choice, "confidence": confidence}))
    })
}

#[test]
fn an_exact_name_stops_at_dom_and_a_near_one_climbs_to_the_locator() {
    let (site, tiller) = (Site::new(PLAYER), Tiller::new());
    let run = tiller.run(r#"click "Silence"; click "Start the playback""#, &site);
    run.succeeded();
    site.saw(&["muted", "started"]);
    assert_eq!(climbs(&run, WhatNext), [(Dom, Answered)]);
    assert_eq!(climbs(&run, WhichElement), [(Dom, Answered), (Dom, Failed), (Locator, Answered)]);
}

#[test]
fn the_order_and_the_threshold_are_settings() {
    let site = Site::new(PLAYER);
    let strict = blind(json!({"threshold": 0.99})).run(r#"click "Start the playback""#, &site);
    assert_eq!(climbs(&strict, WhichElement), [(Dom, Failed), (Locator, Unsure)]);
    let exact_only = blind(json!({"order": ["dom"]})).run(r#"click "Start the playback""#, &site);
    assert_eq!(climbs(&exact_only, WhichElement), [(Dom, Failed)]);
    exact_only.failed("target_missing");
    site.saw(&[]);
}

#[test]
fn the_identifier_sees_only_a_shortlist_and_can_be_a_cheaper_model() {
    let (site, model) =
        (Site::new(&(PLAYER.to_owned() + &"<button>Track</button>".repeat(50))), picking("Silence", 0.9));
    let options = ["--url", &site.url("/"), "--identifier", "openai:small"];
    let run = blind(json!({})).with_model(&model).run_with("click the \"Hush\" button", &options);
    run.succeeded();
    site.saw(&["muted"]);
    assert_eq!(climbs(&run, WhichElement), [(Dom, Failed), (Locator, Failed), (Method::Model, Answered)]);
    let [request] = &model.requests()[..] else { panic!("one call") };
    assert!(request.model() == "small" && request.text().matches("Track").count() < 25, "{}", request.text());
    assert_eq!(run.attempts().pop().map(|it| (it.confidence, it.input_tokens)), Some((Some(0.9), 1000)));
}

#[test]
fn an_identifier_that_is_unsure_finds_none_makes_no_sense_or_is_off_touches_nothing() {
    let site = Site::new(PLAYER);
    let says = |reply: Value| Model::scripted([Response::says(reply)]);
    let models = [
        picking("Silence", 0.5),
        picking("Nothing", 1.0),
        says(json!({"choice": 99, "confidence": 1})),
        says(json!({"choice": 1, "confidence": 90})),
    ];
    for model in models {
        blind(json!({})).with_model(&model).run("click \"Hush\"", &site).failed("target_missing");
        assert!(!model.requests().is_empty());
    }
    let model = picking("Silence", 1.0);
    blind(json!({}))
        .with_model(&model)
        .run_with("click \"Hush\"", &["--url", &site.url("/"), "--no-identifier"])
        .failed("target_missing");
    assert!(model.requests().is_empty());
    site.saw(&[]);
}

#[test]
fn climbs_to_a_paid_rung_are_rate_limited() {
    let (site, model) = (Site::new(PLAYER), picking("Silence", 0.9));
    let tiller = blind(json!({"paid_climbs_a_minute": 1})).with_model(&model);
    let mut run = tiller.start_run("click \"Hush\"; click \"Quieten\"", &["--url", &site.url("/")]);
    let EventBody::Notice { text } = run.until("notice").body else { unreachable!() };
    assert!(text.contains("limited to 1 a minute"), "{text}");
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_tie_goes_past_every_model_to_the_user_whose_choice_is_remembered() {
    let site = Site::new(
        r#"<ul><li>Tea <button onclick="report('tea'); note.append('T')">More</button></li>
        <li>Cake <button onclick="report('cake'); note.append('C')">More</button></li></ul><p id="note"></p>"#,
    );
    let model = picking("Tea", 1.0);
    let tiller = Tiller::new().with_model(&model);
    let mut run = attended(&tiller, "click \"More\"; click \"More\"", &site);
    let EventBody::QuestionAsked(question) = run.until("question_asked").body else { unreachable!() };
    assert!(question.kind == UserQuestionKind::Element && question.choices[1].label.contains("Cake"));
    run.say("2");
    let run = run.finish();
    run.succeeded();
    site.saw(&["cake", "cake"]);
    assert_eq!(climbs(&run, WhichElement), [(Dom, Failed), (Locator, Failed), (Human, Answered), (Memory, Answered)]);
    assert!(model.requests().is_empty());
}

#[test]
fn the_user_can_describe_an_element_that_no_method_finds() {
    let (site, tiller) = (Site::new(PLAYER), blind(json!({})));
    let mut run = attended(&tiller, "click \"Hush\"", &site);
    run.say("the Silence button");
    run.finish().succeeded();
    site.saw(&["muted"]);
}

#[test]
fn a_sign_in_wall_is_handed_over_and_then_the_run_goes_on() {
    let wall = r#"<title>Sign in</title><h1>Sign in</h1><form><label>Email <input></label>
        <label>Password <input type="password"></label><button>Sign in</button></form>"#;
    let (site, tiller) = (Site::new(wall), blind(json!({})));
    let alone = tiller.run("click \"Silence\"", &site).ended(Status::NeedsUser);
    assert_eq!(alone.reason_code.as_deref(), Some("hand_over"));

    let mut run = attended(&tiller, "click \"Silence\"", &site);
    let EventBody::QuestionAsked(question) = run.until("question_asked").body else { unreachable!() };
    assert_eq!(question.kind, UserQuestionKind::HandOver);
    let site = site.page("/", PLAYER);
    run.say("y");
    run.finish().succeeded();
    site.saw(&["muted"]);
}

/// A planner that clicks a dead button until its prompt has these words.
fn stubborn(until: &'static str, strategy: Value) -> Model {
    Model::answering(move |request| match request.model() {
        "wise" => Response::says(&strategy),
        _ if request.text().contains(until) => {
            plan([act("click", "\"Start playback\"", ""), act("done", "Now playing", "Playing.")])
        }
        _ => plan([act("click", "\"Shuffle\"", "")]),
    })
}

#[test]
fn a_loop_is_warned_of_then_climbs_then_stops() {
    let (site, model) = (Site::new(PLAYER), stubborn("never", Value::Null));
    let run = Tiller::new().with_model(&model).run("I want some music.", &site);
    run.failed("loop");
    let requests = model.requests();
    let warned = requests.iter().position(|request| request.text().contains("Warning:")).unwrap();
    let shown = requests.iter().position(|request| !request.images().is_empty()).unwrap();
    assert!(0 < warned && warned < shown && requests.len() < 10, "{warned}, {shown} of {}", requests.len());
    assert!(climbs(&run, WhatNext).windows(2).any(|pair| pair == [(Method::Model, Failed), (Vision, Answered)]));
}

#[test]
fn the_strategist_gets_the_trace_and_similar_runs_and_its_subgoals_reach_the_planner() {
    let site = Site::new(PLAYER);
    let model =
        stubborn("Use the leftmost button", json!({"decision": "subgoals", "subgoals": ["Use the leftmost button"]}));
    let tiller = blind(json!({})).with_model(&model);
    tiller.run("click \"Start playback\"", &site).succeeded();
    let options = ["--url", &site.url("/"), "--strategist", "openai:wise"];
    let run = tiller.run_with("Get the playback going.", &options);
    run.succeeded();
    assert!(climbs(&run, WhatNext).ends_with(&[
        (Method::Model, Failed),
        (Strategist, Answered),
        (Method::Model, Answered)
    ]));

    tiller.run_with("Get the playback going.", &[&options[..], &["--no-learn"]].concat()).succeeded();
    let told: Vec<String> = model.requests().iter().filter(|it| it.model() == "wise").map(|it| it.text()).collect();
    assert!(told[0].contains("NO EFFECT") && told[0].contains("Goal: click \"Start playback\""), "{}", told[0]);
    assert!(!told[1].contains("Similar past runs"));
}

#[test]
fn the_strategist_can_have_it_retried_ask_the_user_or_give_up() {
    let site = Site::new(PLAYER);
    let cases = [("retry", Status::Succeeded), ("ask", Status::NeedsUser), ("give_up", Status::Failed)];
    for (decision, status) in cases {
        let model = stubborn("Try again. Mind the queue", json!({"decision": decision, "text": "Mind the queue"}));
        let options = ["--url", &site.url("/"), "--strategist", "openai:wise"];
        let result = blind(json!({})).with_model(&model).run_with("I want some music.", &options).ended(status);
        assert!(result.reason.is_none_or(|reason| reason.contains("Mind the queue")));
    }
}

#[test]
fn when_no_model_can_help_the_user_is_asked_what_to_do() {
    let (site, model) = (Site::new(PLAYER), stubborn("The user added: press start", Value::Null));
    let tiller = blind(json!({})).with_model(&model);
    let mut run = attended(&tiller, "I want some music.", &site);
    run.say("press start");
    let run = run.finish();
    run.succeeded();
    assert!(climbs(&run, WhatNext).ends_with(&[(Method::Model, Failed), (Human, Answered), (Method::Model, Answered)]));
}

fn claiming_without_evidence(review: Value) -> Model {
    Model::answering(move |request| match request.number {
        0 => plan([act("click", "\"Silence\"", "")]),
        _ if request.system().contains("\"verdict\"") => Response::says(&review),
        _ => done("The sound is off", "It is quiet."),
    })
}

#[test]
fn done_without_evidence_succeeds_only_on_a_verifiers_clear_yes() {
    let site = Site::new(PLAYER);
    let reviews = [
        (json!({"verdict": "done", "confidence": 0.9, "quote": "Muted"}), Status::Succeeded, Answered),
        (json!({"verdict": "done", "confidence": 0.9, "quote": "All quiet"}), Status::Unverified, Failed),
        (json!({"verdict": "done", "confidence": 0.4, "quote": "Muted"}), Status::Unverified, Unsure),
        (json!({"verdict": "not_done", "confidence": 0.9}), Status::Unverified, Answered),
        (json!({"verdict": "unknown", "confidence": 0.9}), Status::Unverified, Failed),
        (json!({"done": true, "confidence": 1}), Status::Unverified, Failed),
    ];
    for (review, status, result) in reviews {
        let model = claiming_without_evidence(review);
        let run = blind(json!({})).with_model(&model).run("Make it quiet.", &site);
        run.ended(status);
        assert_eq!(climbs(&run, WhichState)[..2], [(Dom, Failed), (Method::Model, result)]);
        site.saw(&["muted"]);
    }
}

#[test]
fn the_user_has_the_last_word_on_whether_it_is_done() {
    let site = Site::new(PLAYER);
    for (word, status) in [("y", Status::Succeeded), ("n", Status::Unverified)] {
        let model = claiming_without_evidence(json!({"verdict": "unknown", "confidence": 0.9}));
        let tiller = blind(json!({})).with_model(&model);
        let mut run = attended(&tiller, "Make it quiet.", &site);
        run.say(word);
        let run = run.finish();
        run.ended(status);
        assert_eq!(climbs(&run, WhichState).pop().map(|(method, _)| method), Some(Human));
    }
}
