//! `tiller mcp`: one tab across calls, for a caller that is trusted with nothing.

mod client;
mod gate;
mod rows;
mod shortcuts;
mod wire;

use serde_json::{Value, json};
use tiller_protocol::{EventBody, Moment};
use tiller_tests::{Model, Site, Tiller, act, done, eventually, plan};

use self::client::Client;
use crate::pages::host::{BROWSER, HOST, crash_pages, processes, signal_all};

const DESK: &str = r#"<title>Desk</title>
<label>Name <input id=who></label>
<button onclick="report('greeted ' + who.value); out.textContent = 'Hello ' + who.value">Greet</button>
<button onclick="out.textContent = confirm('Sure?') ? 'Was sure' : 'Was unsure'">Wonder</button>
<button onclick="out.textContent = 'Count ' + (window.count = (window.count ?? 0) + 1)">More</button>
<a href="/help" target=_blank>Help</a><p id=out></p>
<table>
  <tr><td id=first>Apples<td><button onclick="report('picked ' + first.textContent); out.textContent = 'Picked ' + first.textContent">Pick</button>
  <tr><td>Pears<td><button onclick="report('picked Pears'); out.textContent = 'Picked Pears'">Pick</button>
</table>"#;

fn listed_runs(tiller: &Tiller) -> Vec<Value> {
    let listing = tiller.command(&["history", "list", "--json"]).stdout;
    listing.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_tab_lasts_across_calls_and_act_never_calls_a_planner() {
    let site = Site::new(DESK).page("/help", "<title>Help</title><h1>Manual</h1>");
    let model = Model::scripted([plan([act("click", "the More button", "")]), done("Count 4", "four")]);
    let tiller = Tiller::new();
    let options = ["--url", &site.url("/"), "--model", "openai:scripted", "--base-url", &model.base_url()];
    let mut client = Client::attended(&tiller, &options);
    let names: Vec<Value> = client.tools("now").iter().map(|tool| tool["name"].clone()).collect();
    assert_eq!(names, ["observe", "act", "run"]);

    let page = client.observe().shows("Desk");
    client.act(&format!("type \"Ada\" into {}", page.ref_of("\"Name\""))).shows("Ada");
    let greeted = client.act(&format!("click {}", page.ref_of("\"Greet\""))).shows("Appeared: \"Hello Ada\"");
    assert!(greeted.progress.to_string().contains("Greet"), "{greeted:?}");
    site.saw(&["greeted Ada"]);
    client.act("click \"Wonder\"").shows("browser confirm dialog");
    client.observe().shows("Sure?");
    client.act("accept the dialog").shows("Was sure");
    client.act("click \"Help\"").shows("Manual");
    client.act("read the page; close tab").shows("Answer: \"Manual\"").shows("Was sure");

    let more = json!({ "name": "act", "arguments": { "steps": "click \"More\"" } });
    let counts = client.at_once(&[more.clone(), more.clone(), more]);
    assert!((1..=3).all(|count| counts.iter().any(|it| !it.failed && it.text.contains(&format!("Count {count}")))));

    client.act("click \"Pick\"").fails("target_ambiguous").fails(&page.ref_of("\"Pick\"")).unasked();
    client.act("find out what this page is for").fails("not_plain");
    client.call("act", json!({ "steps": "click \"Greet\"", "approve": "all" })).fails("unknown field `approve`");
    client.call("observe", json!({ "url": "the desk; click \"Greet\"" })).fails("address");
    client.call("fly", json!({})).fails("There is no tool");
    let waiting = json!({ "steps": "wait for \"Never\" up to 5 minutes; click \"Greet\"" });
    client.send(json!({ "name": "act", "arguments": waiting, "cancelAt": "Never" })).fails("Thrown");
    assert!(model.requests().is_empty());
    client.call("run", json!({ "goal": "Count once more, and say how far that is" })).shows("Answer: \"four\"");

    let choice = json!({ "action": "accept", "content": { "answer": "\"Pick\" in the row \"Pears\"" } });
    let picking = json!({ "name": "run", "arguments": { "goal": "click \"Pick\"" }, "answer": choice });
    let picked = client.send(picking).shows("Picked Pears").asked("Which one");
    assert!(picked.forms[0]["requestedSchema"]["properties"]["element"]["enum"].to_string().contains("Apples"));
    site.saw(&["picked Pears"]);
    drop(client);
    assert!(eventually(|| processes(&tiller).is_empty()), "{:?}", processes(&tiller));

    let runs = listed_runs(&tiller);
    let run = |words: &str| runs.iter().find(|run| run["goal"].as_str().unwrap().contains(words)).unwrap();
    assert_eq!(run("Never")["result"]["status"], "stopped");
    let events = tiller.command(&["history", "show", run("Ada")["run"].as_str().unwrap(), "--json"]).events();
    assert!(events.iter().any(|it| matches!(it.body, EventBody::Screenshot { moment: Moment::After, .. })));
    assert!(matches!(events.last().unwrap().body, EventBody::RunFinished(_)));
}

#[test]
fn a_recycled_rows_ref_is_refused_and_the_call_after_a_crash_works() {
    let page = format!("{DESK}<script>{RECYCLING}</script>");
    let site = Site::new(&page);
    let tiller = Tiller::new();
    let mut client = Client::alone(&tiller, &[]);
    let apples = client.call("observe", json!({ "url": site.url("/") })).shows("Apples").ref_of("\"Pick\"");
    let site = site.page("/due", "");
    site.saw(&["recycled"]);
    let now = client.act(&format!("click {apples}")).fails("stale_ref").fails("Plums");
    client.act(&format!("click {}", now.ref_of("\"Pick\""))).shows("Picked Plums");
    site.saw(&["picked Plums"]);

    let again = format!("go to {}", site.url("/"));
    signal_all(&tiller, BROWSER, "KILL");
    client.observe().fails("closed or crashed");
    client.act(&again).shows("Pears");

    crash_pages(&tiller);
    client.observe().fails("closed or crashed");
    client.act(&again).shows("Pears");

    // With its host at a standstill, nobody knows of the browser's end until the next tab is being opened.
    crash_pages(&tiller);
    client.observe().fails("closed or crashed");
    signal_all(&tiller, HOST, "STOP");
    signal_all(&tiller, BROWSER, "KILL");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_secs(1));
            signal_all(&tiller, HOST, "CONT");
        });
        client.act(&again).shows("Pears");
    });
}

#[test]
fn a_page_that_cannot_be_left_loses_its_tab() {
    let site = Site::new("<p>Free</p>")
        .page("/hangs", "<button onclick=\"onbeforeunload = () => { for (;;); }; this.append('ed')\">Arm</button>")
        .page("/nags", "<button onclick=\"for (;;) alert('Stay')\">Arm</button>");
    let tiller = Tiller::new();
    tiller.write("settings.json", json!({ "network": { "load_seconds": 7 } }));
    let mut client = Client::alone(&tiller, &[]);
    let leave = format!("go to {}", site.url("/"));
    for (page, steps, code) in [("/hangs", "", "page_hung"), ("/nags", "dismiss the dialog; ", "dialog_open")] {
        client.act(&format!("go to {}; click \"Arm\"", site.url(page)));
        client.act(&format!("{steps}{leave}")).fails(code);
        client.act(&format!("{steps}{leave}")).fails(code).fails("its tab was closed");
        client.act(&leave).shows("Free");
    }
}

const RECYCLING: &str = "const poll = setInterval(async () => {
  if ((await fetch('/due')).ok && first.textContent != 'Plums') { clearInterval(poll); first.textContent = 'Plums'; report('recycled') }
}, 100)";

#[test]
fn each_saved_workflow_is_a_tool_as_soon_as_another_program_saves_it() {
    let (site, tiller) = (Site::new(DESK), Tiller::new());
    let workflow = |name: &str| {
        format!(
            "format: 1\nname: {name}\nurl: {}\nparameters:\n  who: {{ label: Name }}\n  title: Dr\n  password: hunter-77\n\
             steps:\n  - type \"{{{{ title }}}} {{{{ who }}}}\" into the Name field\n  - click \"Greet\"\n",
            site.url("/")
        )
    };
    for name in ["act", "挨拶", "挨 拶"] {
        tiller.import(&workflow(name));
    }
    let mut client = Client::alone(&tiller, &[]);
    let before = client.tools("now");
    tiller.import(&workflow("greet"));
    let tools = client.tools("once changed");
    assert!(before.len() == 6 && before.iter().all(|tool| tools.contains(tool)), "{before:?}");
    let names: std::collections::HashSet<&str> = tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    let is_safe = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    assert!(names.len() == 7 && names.iter().all(is_safe), "{names:?}");
    let schema = &tools.iter().find(|tool| tool["name"] == "greet").unwrap()["inputSchema"];
    assert_eq!((&schema["required"], &schema["properties"]["title"]["default"]), (&json!(["who"]), &json!("Dr")));
    assert!(!schema.to_string().contains("hunter"), "{schema}");

    client.call("greet", json!({})).fails("`who` needs a value");
    client.call("greet", json!({ "who": "Ada", "approve": "all" })).fails("no parameter `approve`");
    client.call("greet", json!({ "who": "Ada" })).shows("Hello Dr Ada");
    let renamed = tools.iter().find(|tool| tool["title"] == "act").unwrap()["name"].as_str().unwrap();
    client.call(renamed, json!({ "who": 7, "title": "Agent" })).shows("Hello Agent 7");
    site.saw(&["greeted Dr Ada", "greeted Agent 7"]);
}
