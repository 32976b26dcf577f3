//! Workflows: saved from a run or recorded, then run, healed and looked after. And the suggestions that runs teach.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use tiller_tests::{Response, Site, Tiller};

use super::driver::{END, ENTER, Window, files_under};

fn guest_list(button: &str) -> String {
    format!(
        r#"<title>Guests</title><style>input, button {{ position: absolute; left: 100px; width: 200px; height: 40px }}</style>
        <label>Guest <input id=guest style="top: 0"></label>
        <button id=add style="top: 60px" onclick="report(guest.value); out.textContent = guest.value + ' is on the list'">{button}</button>
        <p id=out style="margin-top: 120px"></p>"#
    )
}

#[test]
fn a_run_is_saved_run_healed_renamed_exported_deleted_and_imported() {
    let redesigned = Arc::new(AtomicBool::new(false));
    let now = Arc::clone(&redesigned);
    let site = Site::empty()
        .route("/", move |_| Response::html(&guest_list(if now.load(Ordering::SeqCst) { "Add guest" } else { "Add" })));
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.start(r#"type "Ada" into Guest then click "Add""#);
    window.ended("succeeded");
    window.press("Save as workflow");
    window.replace("Workflow name", &format!("invite{ENTER}"));
    window.expect(".result", "Saved as invite");

    redesigned.store(true, Ordering::SeqCst);
    // A run takes its start page as it finds it, if that is open.
    window.visit(&site.url("/?elsewhere"));
    window.press("invite");
    window.expect("[aria-label=Steps]", "{{guest}}");
    window.replace("Guest", "Bob");
    window.audit("workflow");
    window.press("Run");
    window.expect(".run", "Replaying invite, revision 1");
    assert!(window.ended("succeeded").contains("no model calls"));
    site.saw(&["Ada", "Bob"]);
    window.expect(".revised", "revision 2");
    window.audit("healed");
    window.press("Undo");
    window.expect(".revised", "Undid");
    assert!(!tiller.command(&["workflow", "export", "invite"]).stdout.contains("Add guest"));

    window.press("Workflows");
    window.press("Rename workflow");
    window.replace("Workflow name", &format!("welcome{ENTER}"));
    window.expect(".head", "welcome");
    window.expect("[aria-label=Revisions]", "in use");
    window.press("Workflow file");
    window.expect(".workflow", "Saved to");
    let file = files_under(&tiller.home().join("downloads")).remove(0);
    assert!(fs::read_to_string(&file).unwrap().contains("name: welcome"));
    window.press("Delete workflow");
    window.press("Delete");
    window.expect("aside", "No workflows yet");
    assert!(!tiller.command(&["workflow", "list"]).stdout.contains("welcome"));

    window.press("Import");
    window.fill("Workflow file", &["format: 1", "name: broken", "steps: 7"].join(ENTER));
    window.press("Import");
    window.expect(".editor [role=alert]", "Line 3");
    window.upload(&file);
    window.wait("the file to be read", || window.count(".editor [role=alert]") == 0);
    window.press("Import");
    window.expect("[aria-label=Steps]", "{{guest}}");
    assert!(tiller.command(&["workflow", "list"]).stdout.contains("welcome"));
}

#[test]
fn a_recorded_chore_replays_and_a_habit_is_suggested() {
    let site = Site::new(&guest_list("Add"))
        .page("/home", "<title>Home</title><a href=/reports>Reports</a> <a href=/>Guests</a>")
        .page("/reports", "<title>Reports</title><h1>All reports</h1>");
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.press("Record");
    window.expect(".recorder", "0 steps");
    window.click_page(150.0, 20.0);
    window.keys("Eve");
    window.click_page(150.0, 80.0);
    window.expect(".recorder", "2 steps");
    window.expect(".recorder", "{{guest}}");
    window.audit("recording");
    window.press("Save as workflow");
    window.fill("Workflow name", &format!("by-hand{ENTER}"));
    window.replace("Guest", &format!("Fay{ENTER}"));
    window.expect(".run", "Replaying by-hand");
    window.ended("succeeded");
    site.saw(&["Eve", "Fay"]);

    for _ in 0..2 {
        tiller.run_with(r#"click "Reports""#, &["--url", &site.url("/home")]).succeeded();
    }
    window.click_on_arrival(".suggestion[title*=Reports]");
    window.visit(&site.url("/home"));
    window.expect(".suggestion", "Reports");
    window.fill("Goal", END);
    window.expect(".suggestion kbd", "Enter");
    window.audit("suggestion");
    window.keys(ENTER);
    window.expect_address("/reports");
    window.ended("succeeded");
    assert_eq!(site.requests("/reports").len(), 3);

    window.visit(&site.url("/home"));
    window.click("//button[not(@disabled)][contains(@class, 'suggestion')]");
    window.expect_address("/reports");
    window.ended("succeeded");
    assert_eq!(site.requests("/reports").len(), 4);
}
