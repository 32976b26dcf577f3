//! Goals that name a saved site.

use serde_json::json;
use tiller_agent::Engine;
use tiller_protocol::Status;
use tiller_tests::{Model, Site, Tiller, act, done, plan};

#[test]
fn a_goal_starts_at_the_site_that_it_names_and_may_go_to_another_that_it_names() {
    let site = Site::empty().page("/board", "<h1>Seven issues</h1>").page("/wiki", "<h1>House rules</h1>");
    let wiki = site.other("/wiki");
    let go_to_wiki = || plan([act("navigate", "", &wiki)]);
    let model = Model::scripted([go_to_wiki(), done("House rules", "House rules")]);
    let tiller = Tiller::new().keeping_browser();
    let save = |name, url: &str| tiller.command(&["site", "set", "--name", name, "--url", url]);
    assert!(save("Linear", &site.url("/board")).stdout.contains("called \"Linear\", starts at http"));
    assert!(save("LINEAR", &site.other("/wiki")).stderr.contains("Two saved sites are called"));
    save("Team Wiki", &site.other("/wiki"));
    let elsewhere = tiller.command(&["site", "set", "a.test", "--url", "b.test/x"]);
    assert!(elsewhere.stderr.contains("is not on the site a.test"), "{}", elsewhere.stderr);
    // From a public site, a private one that the user has not named needs approval.
    let mut settings: serde_json::Value =
        serde_json::from_slice(&std::fs::read(tiller.home().join("settings.json")).unwrap()).unwrap();
    settings["gate"]["public_sites"] = json!(["127.0.0.1"]);
    tiller.write("settings.json", settings);

    let plain = tiller.run_with("In linear, read the page; open Team Wiki, then read the page", &[]).succeeded();
    assert!(plain.contains("Seven issues") && plain.contains("House rules"), "{plain}");

    let tiller = tiller.with_model(&model);
    let run = tiller.run_with("What does the board in Linear have to say on Team Wiki?", &["--no-learn"]);
    assert_eq!(run.succeeded(), "House rules");
    let told = model.requests()[0].body.to_string();
    assert!(told.contains("Seven issues") && told.contains(&format!("site at {}", site.other("/wiki"))));

    let astray = Model::scripted([go_to_wiki()]);
    let tiller = tiller.with_model(&astray);
    tiller.run_with("What does the board in Linear have to say?", &["--no-learn"]).ended(Status::NeedsUser);

    let engine = Engine::open(tiller.home().to_owned()).unwrap();
    assert_eq!(engine.saved_site_url("team wiki").unwrap(), wiki);
    assert_eq!(engine.saved_site_url("Jira").unwrap_err().code(), "no_such_site");
}
