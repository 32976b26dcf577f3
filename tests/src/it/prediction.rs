//! Predictions, from runs that really happened.

use tiller_agent::Engine;
use tiller_protocol::{
    Command, EventBody, PredictionCommand, PredictionFigures, PredictionReply, Reply, RunRequest, Status,
};
use tiller_tests::{Model, Output, Site, Tiller, act, done, plan};

const TO_THE_END: &str = r#"click "Orders"; click "Archive"; click "Delete all orders""#;

fn shop() -> Site {
    Site::new("<a href=/orders>Orders</a> <a href=/help>Help</a>")
        .page(
            "/orders",
            "<a href=/archive>Archive</a> <label>Note <input></label> <label>Key <input type=password></label>",
        )
        .page("/archive", "<button onclick=\"report('deleted'); this.after('Gone')\">Delete all orders</button>")
        .page("/help", "<a href=/>Home</a>")
}

fn predict(tiller: &Tiller, site: &Site, options: &[&str]) -> Output {
    tiller.command(&[&["predict", "--json", "--url", &site.url("/")], options].concat())
}

fn figures(tiller: &Tiller) -> PredictionFigures {
    serde_json::from_str(&tiller.command(&["predict", "--figures", "--json"]).stdout).expect("the figures")
}

#[test]
fn predict_follows_the_usual_way_up_to_what_is_risky_and_forgets_deleted_runs() {
    let (site, tiller) = (shop(), Tiller::new().keeping_browser());
    tiller.run_with(r#"click "Orders""#, &["--url", &site.url("/"), "--no-learn"]).succeeded();
    predict(&tiller, &site, &[]).failed("no_prediction");

    let usual = [(); 2].map(|()| tiller.run(TO_THE_END, &site).events()[0].run.clone());
    site.saw(&["deleted", "deleted"]);
    tiller.run(r#"click "Help""#, &site).succeeded();
    let visits = || ["/orders", "/archive", "/help"].map(|path| site.requests(path).len());
    let rehearsed = predict(&tiller, &site, &["--dry-run"]);
    assert!(rehearsed.stdout.contains("probability of 0.67"), "{}", rehearsed.stdout);
    assert_eq!(visits(), [3, 2, 1]);

    let followed = predict(&tiller, &site, &[]);
    assert_eq!(followed.ended(Status::Succeeded).steps, 2);
    assert!(followed.stdout.contains("was skipped"), "{}", followed.stdout);
    assert_eq!(visits(), [4, 3, 1]);
    site.saw(&[]);
    let seen = figures(&tiller);
    assert_eq!((seen.predictions, seen.accuracy, seen.mean_confidence), (4, Some(0.75), Some(1.0)));
    assert_eq!((seen.executed, seen.execution_success, seen.unsafe_filtered), (2, Some(1.0), 1));
    assert!(seen.mean_decision_ms.is_some_and(|ms| ms > 0.0));

    tiller.write("settings.json", r#"{"prediction": {"threshold": 0.7}}"#);
    predict(&tiller, &site, &[]).failed("no_prediction");

    for run in usual {
        assert_eq!(tiller.command(&["history", "delete", &run.0]).code, Some(0));
    }
    assert_eq!(predict(&tiller, &site, &[]).ended(Status::Succeeded).steps, 1);
    assert_eq!(visits(), [4, 3, 2], "it goes to Help, and ends where that run did");
}

#[test]
fn a_password_is_not_counted_even_where_it_was_typed_before_it_was_known() {
    let (site, tiller) = (shop(), Tiller::new());
    let steps = r#"click "Orders"; type "purple-otter" into Note; type "purple-otter" into Key; type "Soon" into Note"#;
    tiller.run(steps, &site).succeeded();
    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    let kept: String = database.query_row("SELECT group_concat(step) FROM transitions", [], |row| row.get(0)).unwrap();
    assert!(kept.contains("Soon") && !kept.contains("otter"), "{kept}");
}

#[test]
fn the_sidebar_is_offered_the_next_step_and_taking_it_leads_to_the_one_after() {
    let (site, tiller) = (shop(), Tiller::new().keeping_browser());
    tiller.run(r#"click "Orders"; click "Archive""#, &site).succeeded();
    // The Engine joins this browser, since a test program cannot be a browser's host.
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let engine = Engine::open(tiller.home().to_owned()).unwrap();
        let run = async |goal: &str, url: Option<String>| {
            let request = Box::new(RunRequest { goal: goal.into(), url, live: true, ..RunRequest::default() });
            let mut events = engine.events();
            engine.send(Command::StartRun { request }).await.unwrap();
            while !matches!(events.recv().await.unwrap().body, EventBody::RunFinished(_)) {}
            match engine.send(Command::Prediction(PredictionCommand::Suggest)).await.unwrap() {
                Reply::Prediction(PredictionReply::Suggestions { suggestions }) => {
                    Vec::from_iter(suggestions.into_iter().map(|suggestion| suggestion.step))
                }
                other => panic!("{other:?}"),
            }
        };
        let offered = run(r#"expect "Help""#, Some(site.url("/"))).await;
        assert_eq!(offered, [r#"click the "Orders" link"#]);
        assert_eq!(run(&offered[0], None).await, [r#"click the "Archive" link"#]);
        engine.close().await;
    });
    assert_eq!((site.requests("/orders").len(), figures(&tiller).executed), (2, 1));
}

#[test]
fn a_goal_of_a_known_shape_takes_the_harmless_steps_with_no_model_call() {
    // The answer is worked out and is not on the page, so the goal is never replayed as a whole.
    let site = shop().page("/archive", "<p>Ada ordered tea.</p><p>Ada ordered jam.</p>");
    let model = Model::answering(|request| match request.text() {
        text if text.contains("ordered jam") => done("Ada ordered jam.", "Twice"),
        text if text.contains("textbox \"Note\"") => plan([act("click", "Archive", "")]),
        _ => plan([act("click", "Orders", "")]),
    });
    let tiller = Tiller::new().keeping_browser().with_model(&model);
    let calls = |goal: &str, options: &[&str]| {
        tiller.run_with(goal, &[&["--url", &site.url("/")], options].concat()).ended(Status::Succeeded).model_calls
    };
    let goal = "How often has Ada ordered?";
    assert_eq!([calls(goal, &[]), calls(goal, &[]), calls(goal, &["--no-learn"])], [3, 1, 3]);
    assert_eq!(calls("Is there any jam among the old orders?", &[]), 3);
    assert_eq!((site.requests("/archive").len(), figures(&tiller).executed), (4, 2));
}
