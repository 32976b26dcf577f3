//! What a run teaches: its workflow, goals of its shape, and hints for the planner.

mod recording;

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::json;
use tiller_protocol::{EventBody, Status};
use tiller_tests::{Model, Response, Site, Tiller, act, done, plan};

/// Whether any file of the data folder but the browser's own and the secrets' holds the text.
fn is_stored(tiller: &Tiller, text: &str) -> bool {
    let files = std::fs::read_dir(tiller.home()).unwrap().map(|entry| entry.unwrap().path());
    let mut database = files.filter(|path| path.to_string_lossy().contains("tiller.db"));
    database.any(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(text))
}

const GUESTS: &str = r#"<title>Guests</title><a href="/help">Help</a>
<form onsubmit="report('added ' + who.value); note.textContent = who.value + ' was added.'; return false">
<label>Name <input id=who></label> <button>Add</button></form><p id=note role=status></p>"#;

#[test]
fn a_goal_of_the_same_shape_replays_without_its_detour_and_another_gets_a_hint() {
    let site = Site::new(GUESTS).page("/help", "<h1>Help</h1>");
    let model = Model::scripted([
        plan([act("click", "the Help link", ""), act("back", "", "")]),
        plan([act("type", "the Name field", "Ada"), act("click", "the Add button", "")]),
        done("Ada was added", "I added Ada."),
        plan([act("fail", "", "Not today.")]),
    ]);
    let tiller = Tiller::new().keeping_browser().with_model(&model);
    let first = tiller.run("add Ada", &site);
    first.succeeded();
    let offer = EventBody::Learned { name: "add".into(), revision: None };
    assert!(first.events().iter().any(|event| event.body == offer), "{}", first.stdout);

    let replayed = tiller.run("add Bob Ito", &site);
    let again = replayed.ended(Status::Succeeded);
    assert_eq!((again.model_calls, again.steps, again.answer), (0, 2, None));
    site.saw(&["added Ada", "added Bob Ito"]);
    assert_eq!(site.requests("/help").len(), 1);

    let asked = |goal: &str, options: &[&str]| {
        let before = model.requests().len();
        tiller.run_with(goal, &[&["--url", &site.url("/")], options].concat()).failed("gave_up");
        model.requests()[before].text()
    };
    let hint = r#"Goal: add Bob Ito | Steps: type "<name>" into the "Name" field; click the "Add" button"#;
    assert!(asked("add Cy and then email him", &[]).split_once("<page>").unwrap().1.contains(hint));
    assert!(!asked("add Cy", &["--no-learn"]).contains("Ada"));
    assert_eq!(tiller.command(&["history", "delete", &first.events()[0].run.0]).code, Some(0));
    assert!(!asked("add Cy", &[]).contains("Ada"));
    site.saw(&[]);

    let save = || tiller.command(&["workflow", "save", &replayed.events()[0].run.0, "add"]);
    assert_eq!(save().code, Some(0));
    assert!(save().stderr.contains("already, so choose another name"));
    assert!(tiller.command(&["workflow", "export", "add"]).stdout.contains("Bob Ito"));
}

#[test]
fn a_goal_whose_replay_was_redirected_goes_to_the_planner_with_what_the_user_said() {
    let site = Site::new(&GUESTS.replace("<button>Add", "<button>Send invitation"));
    let model = Model::scripted([
        plan([
            act("type", "the Name field", "Ada"),
            act("click", "Send invitation", ""),
            act("done", "Ada was added", ""),
        ]),
        plan([act("fail", "", "Not today.")]),
    ]);
    let tiller = Tiller::new().keeping_browser().with_model(&model);
    tiller.run("invite Ada", &site).succeeded();
    let mut second = tiller.start_run("invite Bob", &["--url", &site.url("/"), "--approve", "ask"]);
    second.until("approval_requested");
    assert_eq!(model.requests().len(), 1);
    second.say("n Guests go on the waiting list first");
    second.finish().failed("gave_up");

    tiller.run("invite Cy", &site).failed("gave_up");
    assert!(model.requests().last().unwrap().text().contains("waiting list"));
    site.saw(&["added Ada"]);
}

#[test]
fn an_answer_is_read_afresh() {
    let balance = Arc::new(Mutex::new("£120.50"));
    let shown = Arc::clone(&balance);
    let site = Site::new(r#"<a href="/account">Account</a>"#).route("/account", move |_| {
        Response::html(&format!("<h1>Account</h1><dl><dt>Holder<dd>Ada Moss<dt>Balance<dd>{}</dl>", shown.lock()))
    });
    let model =
        Model::scripted([plan([act("click", "the Account link", "")]), done("Balance £120.50", "It is £120.50.")]);
    let tiller = Tiller::new().keeping_browser().with_model(&model);
    assert_eq!(tiller.run("What is my balance?", &site).succeeded(), "It is £120.50.");
    *balance.lock() = "£7.25";
    let answer = tiller.run("What is my balance?", &site).succeeded();
    assert!(answer.contains("£7.25") && !answer.contains("120") && !answer.contains("Ada"), "{answer}");
    assert_eq!(model.requests().len(), 2);
}

#[test]
fn a_saved_password_becomes_a_secret() {
    let site = Site::new(
        r#"<form onsubmit="report(who.value + '/' + word.value); note.textContent = 'Signed in as ' + who.value; return false">
        <label>User <input id=who></label><label>Password <input id=word type=password></label><button>Sign in</button></form><p id=note>"#,
    );
    let tiller = Tiller::new().keeping_browser();
    let goal = r#"type "ada" into User; type "sesame-91" into the Password field; click "Sign in""#;
    tiller.run_with(goal, &["--url", &site.url("/"), "--save-as", "enter"]).succeeded();
    let file = tiller.command(&["workflow", "export", "enter"]).stdout;
    assert!(file.contains("{{secret:password") && !file.contains("sesame") && !is_stored(&tiller, "sesame"), "{file}");
    tiller.replay("enter", &["--set", "user=bob"]).succeeded();
    site.saw(&["ada/sesame-91", "bob/sesame-91"]);
}

#[test]
fn cards_that_a_model_has_read_are_read_again_across_pages_with_none() {
    let tools = Arc::new(Mutex::new(vec![("Awl", "£4.50"), ("Drill", "£30"), ("Saw", "£9"), ("Vice", "£1,200")]));
    let stock = Arc::clone(&tools);
    let site = Site::empty().route("/", move |request| {
        let (stock, page) = (stock.lock(), request.query.get("page").map_or(0, |page| page.parse().unwrap()));
        let card = |(name, price): &(&str, &str)| {
            format!("<div class=card><h3>{name}</h3><p>{price}</p><button>Buy</button></div>")
        };
        let cards: String = stock.iter().skip(2 * page).take(2).map(card).collect();
        let more = (2 * page + 2 < stock.len()).then(|| format!("<a href='/?page={}'>Onward</a>", page + 1));
        Response::html(&format!("<h1>Tools</h1><div>{cards}</div><p>{}</p>", more.unwrap_or_default()))
    });
    let row = |name, price| json!({"name": name, "price": price});
    let model = Model::scripted([
        Response::says(
            json!({"data": [row("Awl", 4.5), row("Drill", 30.0)], "next": "the Onward link", "confidence": 1}),
        ),
        Response::says(json!({"data": [row("Saw", 9.0), row("Vice", 1200.0)], "confidence": 1})),
    ]);
    let tiller = Tiller::new().keeping_browser();
    let fields = json!({"name": {"type": "string"}, "price": {"type": "number"}});
    let schema =
        tiller.write("schema.json", json!({"type": "array", "items": {"type": "object", "properties": fields}}));
    let (url, base) = (site.url("/"), model.base_url());
    let options =
        ["--url", &url, "--schema", &schema, "--save-as", "tools", "--model", "openai:scripted", "--base-url", &base];
    tiller.run_with(r#"expect "Tools""#, &options).succeeded();

    *tools.lock() = vec![("File", "£2"), ("Plane", "£18.25"), ("Rasp", "£6"), ("Adze", "£41"), ("Maul", "£15")];
    let rows = r#"[{"name":"File","price":2},{"name":"Plane","price":18.25},{"name":"Rasp","price":6},{"name":"Adze","price":41},{"name":"Maul","price":15}]"#;
    assert_eq!(tiller.replay("tools", &[]).succeeded(), rows);
    tools.lock()[1].1 = "Ask us";
    assert!(tiller.replay("tools", &[]).failed("no_data").contains("the price of \"Plane\""));
    assert_eq!(model.requests().len(), 2);
}
