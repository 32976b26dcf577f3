//! A run in the sidebar, from its goal to its place in History.

use tiller_tests::{Response, Site, Tiller};

use super::driver::Window;

#[test]
fn a_risky_step_waits_for_approval_and_history_outlasts_a_restart() {
    let site = Site::new(
        r#"<title>Reports</title><form method=post action=/delete><label>Reason <input name=reason></label>
        <button style="position:absolute; left:200px; top:120px; width:140px; height:40px">Delete report</button></form>"#,
    )
    .page("/delete", "<p>The report is gone.</p>");
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    let goal = r#"type "<b>old</b>" into Reason then click "Delete report""#;

    window.click_on_arrival(".approval button[type=button]");
    window.start(goal);
    for text in ["may delete something", "Delete report", "127.0.0.1", "Reason", "<b>old</b>"] {
        window.expect(".approval", text);
    }
    let outline = "const box = document.querySelector('.screen .outline');
        return box && [box.offsetLeft, box.offsetTop, box.offsetWidth, box.offsetHeight]";
    window.wait("the button's outline", || window.script(outline, []) == serde_json::json!([200, 120, 140, 40]));
    window.look_into("Type");
    expect_four_phases(&window, "Reports");
    window.press("Reject");
    window.ended("needs_user");
    assert!(site.requests("/delete").is_empty());
    assert_eq!(window.count(".screen .outline"), 0);

    window.start(goal);
    window.press("Approve");
    window.ended("succeeded");
    assert_eq!(
        Vec::from_iter(site.requests("/delete").into_iter().map(|sent| sent.body)),
        ["reason=%3Cb%3Eold%3C%2Fb%3E"]
    );
    window.start(r#"expect "is gone""#);
    window.ended("succeeded");

    drop(window);
    let window = Window::open_with(&tiller, &[]);
    let list = "[aria-label='Past runs'] li";
    window.press("History");
    window.wait("three past runs", || window.count(list) == 3);
    window.expect(&format!("{list}:first-child"), "is gone");
    window.fill("Search past runs", "delete");
    window.wait("the search to leave two", || window.count(list) == 2);
    window.click("//li/button[contains(., 'Succeeded')]");
    window.expect(".run", "Approved");
    window.look_into("Type");
    expect_four_phases(&window, "Reports");
    let loaded = "return [...document.querySelectorAll('.step img')].some(image => image.naturalWidth > 500)";
    window.wait("a screenshot", || window.script(loaded, []) == true);

    window.press("Delete run");
    window.press("Delete");
    window.wait("the run to go", || window.count(list) == 1);
    window.expect(list, "Needs you");
}

#[track_caller]
fn expect_four_phases(window: &Window, title: &str) {
    window.expect(".step[open] h3", "Observation\nReasoning\nAction\nVerification");
    for text in [title, "Verified.", "Which element?", "free"] {
        window.expect(".step[open] .phases", text);
    }
    window.expect(".step[open] summary", "dom");
    window.expect(".step[open] .candidates", "100%");
}

#[test]
fn touching_the_tab_pauses_the_run_until_a_step_or_resume() {
    let site = Site::new(
        r#"<button style="position:absolute; left:0; top:0; width:200px; height:100px" onclick="report('user')">Mine</button>
        <p style="margin-top:150px"><button onclick="report('deleted'); this.textContent = 'Done'">Delete all</button>"#,
    );
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.start(r#"click "Delete all"; expect "Done"; click "Mine""#);
    window.expect(".approval", "Delete all");

    window.click_page(50.0, 50.0);
    window.expect("main", "Paused.");
    window.expect(".run", "Approval withdrawn");
    site.saw(&["user"]);
    assert_eq!(window.count(".approval"), 0);

    window.press("Step once");
    window.press("Approve");
    site.saw(&["deleted"]);
    window.expect("aside .status", "Paused");
    assert_eq!(window.count(".run > .result"), 0);
    window.press("Resume");
    window.ended("succeeded");
    site.saw(&["user"]);
}

#[test]
fn two_equal_targets_are_put_to_the_user_and_stop_ends_a_wait() {
    let row = |name| format!("<tr><td>{name}<td><button onclick=\"report('{name}'); this.remove()\">Open</button>");
    let site = Site::new(&format!("<table>{}{}</table>", row("Kettle"), row("Toaster")));
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.click_on_arrival("[aria-label=Question] button");
    window.start(r#"click "Open" then wait for "nothing" up to 5 minutes"#);
    window.expect("[aria-label=Question]", "Kettle");
    window.expect(".screen .outline", "1\n2");
    window.audit("question");
    window.click("//*[@aria-label='Question']/button[not(@disabled)][contains(., 'Toaster')]");
    site.saw(&["Toaster"]);

    window.expect(".step", "Wait for");
    window.press("Stop");
    window.ended("stopped");
}

#[test]
fn a_sign_in_through_the_window_is_shared_with_the_command_line() {
    let site = Site::new(
        r#"<form method=post action=/in><input name=user aria-label=User style="position:absolute; left:0; top:0; width:300px; height:60px"></form>"#,
    )
    .route("/in", |request| Response::redirect("/me").header("set-cookie", &request.body))
    .route("/me", |request| Response::html(&format!("<p>Signed in: {}</p>", request.header("cookie").unwrap_or("nobody"))));
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    let whoami = || tiller.run_with("read the page", &["--url", &site.url("/me")]).succeeded();
    assert!(whoami().contains("nobody"));

    window.visit(&site.url("/"));
    window.click_page(50.0, 30.0);
    window.xdotool(&["key", "A", "d", "a", "period", "L", "Return"]);
    window.expect_address("/me");
    assert!(whoami().contains("user=Ada.L"));
    window.expect_address("/me");
}
