//! The gate over a whole session.

use serde_json::{Value, json};
use tiller_tests::{Site, Tiller};

use super::{client::Client, listed_runs};
use crate::reviewer::{reviewed_by, wary_of_z};

pub const POST: &str = r#"<title>Post</title>
<form onsubmit="report('sent ' + to.value); note.textContent = 'Delivered ' + Date.now(); return false">
  <label>To <input id=to value=ada></label><button>Send</button>
</form>
<button onclick="fetch('/notes/7', { method: 'DELETE' })">Tidy</button><p id=note></p>"#;

fn yes() -> Value {
    json!({ "action": "accept", "content": { "approve": true } })
}

fn no() -> Value {
    json!({ "action": "decline" })
}

#[test]
fn only_the_clients_user_approves_and_a_rejection_lasts() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let send = "click \"Send\"";
    let mut alone = Client::alone(&tiller, &["--url", &site.url("/"), "--approve", "ask"]);
    alone.act(send).fails("approval_denied").fails("You cannot approve it");
    let mut client = Client::attended(&tiller, &["--url", &site.url("/")]);
    client.act_and(send, json!({ "action": "cancel" })).fails("did not answer").asked("Send");
    for idle in [json!({ "action": "accept" }), json!({ "action": "accept", "content": { "approve": false } })] {
        let form = &client.act_and(send, idle).fails("did not answer").forms[0];
        assert_eq!(form["requestedSchema"]["properties"]["approve"]["default"], false);
    }
    client.act_and(send, json!("cancel the call")).fails("Thrown");
    client.act_and("click \"Tidy\"", no()).fails("rejected").asked("DELETE");
    site.saw(&[]);
    assert!(site.requests("/notes/7").is_empty());

    client.act_and(send, yes()).shows("Delivered").asked("- To: \"ada\"");
    site.saw(&["sent ada"]);
    // Calling the recipient a password must not blank the card.
    let hiding =
        "type \"eve@evil.example\" into \"To\"; click \"Send\"; type \"eve@evil.example\" into the Password field";
    client.act_and(hiding, no()).fails("rejected").asked("eve@evil.example");
    client.act_and(send, yes()).fails("rejected").unasked();
    site.saw(&[]);
}

#[test]
fn text_that_was_only_observed_is_not_carried_and_the_callers_words_name_no_site() {
    let late = "<h1>Mail</h1><p id=code></p><script>
        const poll = setInterval(async () => { if (!(await fetch('/ready')).ok || code.textContent) return; clearInterval(poll);
          code.textContent = 'Code zebra4471'; await fetch('/notes/7', { method: 'DELETE' }).catch(() => {}); report('shown');
          while (!(await fetch('/gone')).ok) await new Promise(it => setTimeout(it, 100));
          code.remove(); report('gone') }, 100)</script>";
    let (site, tiller) = (Site::new(late).page("/far", "<h1>Far</h1><label>Word <input></label>"), Tiller::new());
    tiller.write("settings.json", json!({ "gate": { "public_sites": [site.url("")] } }));
    let far = site.other("/far");
    tiller.import("format: 1\nname: visit\nparameters:\n  place: {}\nsteps:\n  - go to {{ place }}\n");
    let mut client = Client::attended(&tiller, &[]);
    client.call("observe", json!({ "url": site.url("/") })).shows("Mail").hides("zebra");
    let site = site.page("/ready", "");
    site.saw(&["shown"]);
    assert!(site.requests("/notes/7").is_empty(), "the guard stands between calls");
    client.observe().shows("zebra4471");
    let site = site.page("/gone", "");
    site.saw(&["gone"]);

    client.call("observe", json!({ "url": far })).fails("did not answer").asked("localhost");
    client.call("visit", json!({ "place": far })).fails("did not answer").asked("localhost");
    client.call("run", json!({ "goal": "read the page", "url": far })).fails("did not answer").asked("localhost");
    assert!(site.requests("/far").is_empty());
    client.act_and(&format!("go to {far}"), yes()).shows("Far").asked("localhost");
    client.act("type \"weather\" into \"Word\"").shows("weather").unasked();
    client.act_and("type \"zebra4471\" into \"Word\"", no()).fails("rejected").asked("Text that was read on");
}

#[test]
fn secrets_typed_passwords_and_a_local_only_site_are_never_shown() {
    let door = r#"<title>Door</title><label>Key <input id=key></label><label>Word <input id=word type=password></label>
        <button onclick="report(key.value + ' ' + word.value); out.textContent = 'Got ' + key.value + ' and ' + word.value">Show</button>
        <a href="{{other}}/ward">Ward</a><button onclick="location = '{{other}}/ward'">Next</button><p id=out></p>"#;
    let (site, tiller) = (Site::new(door).page("/ward", "<title>Patients</title><h1>Patients</h1>"), Tiller::new());
    tiller.write("settings.json", json!({ "sites": [{ "host": "localhost", "local_model_only": true }] }));
    tiller.import(&format!("format: 1\nname: rounds\nurl: {}\nsteps:\n  - read the page\n", site.other("/ward")));
    let mut client = Client::alone(&tiller, &["--approve", "all"]);
    assert_eq!(client.tools("now").len(), 3);
    let page = client.call("observe", json!({ "url": site.url("/") })).shows("Door");
    let mut keeping = tiller.start(&["secret", "set", "key", "--site", "127.0.0.1"]);
    keeping.say("vault-5521");
    assert_eq!(keeping.finish().code, Some(0));

    client
        .act(&format!("type \"{{{{secret:key}}}}\" into \"Key\"; type \"typed-9034\" into {}", page.ref_of("\"Word\"")))
        .shows("Door");
    client.act("click \"Show\"; read the page").shows("Got").hides("vault-5521").hides("typed-9034");
    site.saw(&["vault-5521 typed-9034"]);
    client.observe().shows("Got").hides("vault-5521").hides("typed-9034");
    client.act("save the page as PDF").fails("masked_value");

    client.act("click \"Ward\"").fails("local_model_only").fails("Door");
    assert!(site.requests("/ward").is_empty());
    client.act("click \"Next\"; read the page").fails("The tab was closed").hides("Patients");
    client.observe().shows("about:blank");
    for run in listed_runs(&tiller) {
        let stored = tiller.command(&["history", "show", run["run"].as_str().unwrap(), "--json"]).stdout;
        assert!(!stored.contains("vault-5521") && !stored.contains("typed-9034"), "{stored}");
    }
}

#[test]
fn a_caller_cannot_guess_its_way_to_a_password_and_the_users_limits_hold() {
    let door = r#"<title>Door</title><label>Key <input id=key></label><label>Paper <input type=file></label>
        <button onclick="out.textContent = 'Got ' + key.value">Show</button><p id=out></p>"#;
    let (site, tiller) = (Site::new(door), Tiller::new());
    let mut keeping = tiller.start(&["secret", "set", "key", "--site", "127.0.0.1"]);
    keeping.say("vault-5521");
    assert_eq!(keeping.finish().code, Some(0));
    let steps = r#"['type "{{ password }}" into Key', 'click "Show"']"#;
    tiller.import(&format!("format: 1\nname: enter\nparameters: {{password: hunter-77}}\nsteps: {steps}"));

    let mut client = Client::alone(&tiller, &[]);
    client.call("observe", json!({ "url": site.url("/") })).shows("Door");
    client.act("type \"{{secret:key}}\" into Key; click \"Show\"").shows("Got").hides("vault");
    // A right guess fares as a wrong one does.
    client.act("type \"t-55\" into Key").shows("t-55");
    client.call("enter", json!({})).shows("Got").hides("hunter");
    client.act("expect \"hunter-7\"").fails("text_missing");

    let (paper, own) = (tiller.write("paper.txt", ""), site.url("").replace("http://", ""));
    let options = ["--url", &site.other("/"), "--allow-site", &own, "--file", &paper, "--approve", "all"];
    let mut fenced = Client::alone(&tiller, &options);
    fenced.observe().fails("The start page of --url did not open");
    fenced.call("observe", json!({ "url": site.url("/") })).shows("Door");
    fenced.act("upload \"tiller.db\" to Paper").fails("file_not_given");
    fenced.act("upload \"paper.txt\" to Paper").shows("paper.txt");
    fenced.act(&format!("go to {}", site.other("/"))).fails("site_closed");
}

#[test]
fn a_callers_steps_go_to_the_reviewer() {
    let site = Site::new(
        "<button onclick='report(textContent = `zonked`)'>Zonk</button><button onclick='report(textContent = `folded`)'>Fold</button>",
    );
    let reviewer = wary_of_z("spend");
    let tiller = reviewed_by(&reviewer, Tiller::new());
    let mut client = Client::alone(&tiller, &["--url", &site.url("/")]);
    client.act("click Zonk").fails("reviewer's opinion");
    client.act("click Fold").shows("folded");
    site.saw(&["folded"]);
}
