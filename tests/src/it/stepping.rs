//! Taking a run one step at a time, whatever its steps come from.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tiller_tests::{Model, Response, Running, Site, Tiller, act, plan};

/// `start` must wait for "Ready", click One, wait again and click Two.
#[track_caller]
fn step_through(start: impl FnOnce(&str) -> Running) {
    let ready = Arc::new(AtomicBool::new(false));
    let is_ready = Arc::clone(&ready);
    let site = Site::new(
        r#"<p id=note></p><p id=out></p><div onclick="report(event.target.textContent); out.textContent += event.target.textContent + ' is lit. '">
        <button>One</button> <button>Two</button></div>
        <script>setInterval(async () => (await fetch('/ready')).ok && (note.textContent ||= 'Ready'), 100)</script>"#,
    )
    .route("/ready", move |_| Response::html("").status(if is_ready.load(Ordering::SeqCst) { 200 } else { 404 }));
    let mut run = start(&site.url("/"));
    run.until("action");
    run.say("/pause");
    run.until("paused");
    // The step that is open is the one.
    run.say("/step");
    run.until("resumed");
    ready.store(true, Ordering::SeqCst);
    run.until("paused");
    site.saw(&[]);

    for reports in [&["One"][..], &[]] {
        run.say("/step");
        run.until("verification");
        run.until("paused");
        site.saw(reports);
    }
    run.say("/resume");
    assert_eq!(run.finish().code, Some(0));
    site.saw(&["Two"]);
}

#[test]
fn plain_steps_and_a_plan_go_one_at_a_time_and_the_plan_is_not_asked_for_again() {
    let tiller = Tiller::new();
    let goal = r#"wait for "Ready" up to 2 minutes; click "One"; expect "Ready"; click "Two""#;
    step_through(|url| tiller.start_run(goal, &["--url", url, "--approve", "ask"]));

    let (wait, click) = (act("wait_for", "", "Ready"), |name| act("click", name, ""));
    let moves = [wait.clone(), click("the One button"), wait, click("the Two button"), act("done", "Two is lit.", "")];
    let model = Model::scripted([plan(moves)]);
    let tiller = tiller.with_model(&model);
    step_through(|url| tiller.start_run("Light them both for me", &["--url", url, "--approve", "ask"]));
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_batch_goes_one_step_at_a_time_from_row_to_row() {
    let tiller = Tiller::new();
    let sheet = tiller.write("lamps.csv", "lamp\nOne\nTwo\n");
    step_through(|url| {
        tiller.import(&format!(
            "format: 1\nname: light\nurl: {url}\nparameters:\n  lamp: {{default: One}}\n\
             steps:\n  - wait for \"Ready\" up to 2 minutes\n  - click \"{{{{ lamp }}}}\"\n"
        ));
        tiller.start(&["workflow", "run", "light", "--each", &sheet, "--approve", "ask", "--json"])
    });
}
