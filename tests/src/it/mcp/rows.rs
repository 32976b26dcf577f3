//! Text that goes in with one call goes no further than its steps would have, one by one. The tab outlasts the run here,
//! so what was typed can be seen.

use serde_json::json;
use tiller_tests::{Site, Tiller};

use super::Client;

const FIELDS: [&str; 5] = ["One", "Two", "Three", "Four", "Five"];

/// `third` is more markup for the third field.
fn form(third: &str) -> String {
    FIELDS.map(|name| format!("<p><input aria-label={name} {}>", if name == "Three" { third } else { "" })).concat()
}

fn typing(texts: [&str; 5]) -> String {
    FIELDS.iter().zip(texts).map(|(name, text)| format!("type \"{text}\" into \"{name}\"\n")).collect()
}

const TREES: [&str; 5] = ["ash", "birch", "cedar", "damson", "elder"];

#[test]
fn nothing_is_typed_after_a_field_that_does_not_take_its_text() {
    let (mut site, tiller) = (Site::empty(), Tiller::new());
    let mut client = Client::alone(&tiller, &[]);
    for (third, why) in [("maxlength=3", "holds \"ced\""), ("type=number", "Three"), ("readonly", "read-only")] {
        site = site.plain_page("/", &form(third));
        client.call("observe", json!({ "url": site.url("/") })).hides("birch");
        client.act(&typing(TREES)).fails(why).fails("steps up to 5");
        client.observe().shows("birch").hides("damson").hides("elder");
    }
}

#[test]
fn nothing_is_typed_beyond_the_last_step_allowed() {
    let (site, tiller) = (Site::empty().plain_page("/", &form("")), Tiller::new());
    let mut client = Client::alone(&tiller, &["--url", &site.url("/"), "--max-steps", "4"]);
    client.act(&typing(TREES)).fails("max_steps").fails("steps up to 4");
    client.observe().shows("damson").hides("elder");
}

#[test]
fn text_that_the_gate_would_ask_about_does_not_go_along() {
    let (site, tiller) = (Site::new("<p>Code zebra4471</p>").plain_page("/far", &form("")), Tiller::new());
    tiller.write("settings.json", json!({ "gate": { "public_sites": [site.url(""), site.other("")] } }));
    let mut client = Client::alone(&tiller, &[]);
    client.call("observe", json!({ "url": site.url("/") })).shows("zebra4471");
    client.call("observe", json!({ "url": site.other("/far") })).shows("Five");
    client.act(&typing(["ash", "birch", "cedar", "zebra4471", "elder"])).fails("denied").fails("steps up to 3");
    client.observe().shows("cedar").hides("zebra").hides("elder");
}

#[test]
fn a_target_that_an_earlier_field_makes_unclear_is_not_typed_into() {
    let twin =
        "</p><style>#twin { display: none } p:has(#third:not(:placeholder-shown)) ~ #twin { display: block }</style>
        <input id=twin aria-label=Four>";
    let (site, tiller) = (Site::empty().plain_page("/", &(form("id=third placeholder=Tree") + twin)), Tiller::new());
    let mut client = Client::alone(&tiller, &["--url", &site.url("/")]);
    client.act(&typing(TREES)).fails("target_ambiguous").fails("steps up to 5");
    client.observe().shows("cedar").hides("damson").hides("elder");
}
