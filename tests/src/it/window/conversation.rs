//! Goals in the user's own words, through a scripted model that was set up in Settings.

use std::fs;

use serde_json::json;
use tiller_tests::{Model, Response, Site, Tiller, act, done, plan};

use super::driver::{ENTER, Window, files_under, holds};

const KEY: &str = "sk-test-4f9d1c77e2b0";

fn set_up(window: &Window, model: &Model) {
    window.press("Settings");
    window.click("//details[@aria-label='Model']//option[@value='openai']");
    window.fill("Base URL", &model.base_url());
    window.fill("Key", KEY);
    window.press("List");
    window.press("scripted");
    window.press("Test");
    window.expect("[aria-label=Model]", "openai:scripted answered");
    window.press("Save");
    window.expect("footer", "Saved");
    window.press("Chat");
}

#[test]
fn an_open_goal_is_planned_asked_about_and_followed_and_the_key_stays_secret() {
    let site = Site::new(
        r#"<label>Guest <input id=guest></label><p id=out></p>
        <button onclick="report(guest.value); out.textContent = guest.value + ' is on the list'; guest.value = ''">Add</button>"#,
    );
    let add = |name| plan([act("type", "the Guest field", name), act("click", "the Add button", "")]);
    let model = Model::scripted([
        Response::says("OK"),
        plan([act("ask", "", "What is her name?")]),
        add("Ada"),
        done("Ada is on the list", "I added Ada."),
        add("Bob"),
        done("Bob is on the list", "I added Bob."),
    ]);
    let tiller = Tiller::new();
    let window = Window::open_with(&tiller, &[("TILLER_LOG", "debug")]);
    set_up(&window, &model);
    window.visit(&site.url("/"));

    window.start("Put my sister on the guest list");
    window.expect("[aria-label=Question]", "What is her name?");
    window.fill("Your answer", &format!("Ada Byron{ENTER}"));
    let result = window.ended("succeeded");
    assert!(result.contains("I added Ada.") && result.contains("3 model calls"), "{result}");
    site.saw(&["Ada"]);
    window.look_into("Type");
    window.expect(".step[open]", "This is what the goal needs next.");
    window.expect(".step[open]", "1,050 tokens");

    window.start("Now the same for Bob");
    window.ended("succeeded");
    site.saw(&["Bob"]);
    let requests = model.requests();
    assert!(requests[2].text().contains("Ada Byron"));
    assert!(requests[4].text().contains("Put my sister on the guest list"));
    assert!(requests.iter().all(|request| request.authorization == Some(format!("Bearer {KEY}"))));

    drop(window);
    let files = files_under(tiller.home());
    for extension in ["db", "log"] {
        assert!(files.iter().any(|file| file.extension().is_some_and(|found| found == extension)), "{files:?}");
    }
    for file in files {
        assert!(!holds(&file, KEY), "the key is in {}", file.display());
    }
}

#[test]
fn extracted_data_is_a_table_that_marks_what_the_page_does_not_say() {
    let site = Site::new("<p>We sell the Kettle for 20 and the Toaster for 35.</p>");
    let rows = json!([{"name": "Kettle", "price": 20}, {"name": "Blender", "price": null}]);
    let model = Model::answering(move |request| match request.number {
        0 => Response::says("OK"),
        1 => plan([act("extract", "", "the products")]),
        2 => Response::says(json!({"data": rows, "complete": true, "next": null, "confidence": 0.9})),
        _ => done("We sell the Kettle", ""),
    });
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    set_up(&window, &model);
    window.visit(&site.url("/"));

    window.press("Schema");
    window.fill(
        "JSON schema",
        r#"{"type": "array", "items": {"type": "object", "properties": {"name": {}, "price": {}}}"#,
    );
    window.fill("Goal", &format!("List the products{ENTER}"));
    window.expect("aside [role=alert]", "not valid JSON");
    window.fill("JSON schema", "\u{e010}}");
    window.press("Send");
    window.expect(".data tbody", "Kettle\t20");
    assert_eq!(window.text(".data mark"), "Blender");
    window.audit("data");

    window.expect(".result", "step");
    window.press("Save as CSV");
    window.expect(".data", "Saved to");
    let saved = files_under(&tiller.home().join("downloads"));
    assert_eq!(Vec::from_iter(fs::read_to_string(&saved[0]).unwrap().lines()), ["name,price", "Kettle,20", "Blender,"]);
}
