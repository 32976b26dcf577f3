//! Insights, before any run and after some that the command line made.

use tiller_tests::{Site, Tiller};

use super::driver::{ENTER, Window};
use crate::metrics::{GUESTS, dear_model};

const TAB: &str = "\u{e004}";
const ESCAPE: &str = "\u{e00c}";
const RIGHT: &str = "\u{e014}";

/// How many of the first chart's pixels have the light theme's colour for `memory`.
const MEMORY_PIXELS: &str = "const chart = document.querySelector('aside canvas');
    if (!chart?.width) return 0;
    const { data } = chart.getContext('2d').getImageData(0, 0, chart.width, chart.height);
    return new Uint32Array(data.buffer).filter(pixel => pixel === 0xffe46035).length";

#[test]
fn insights_shows_what_real_runs_did_and_leads_to_them() {
    let site = Site::new(GUESTS).page("/closed", "<label>Name <input id=who></label><p>The list is closed.</p>");
    let tiller = Tiller::new();
    let _model = dear_model(&tiller);
    let window = Window::open(&tiller);
    let shows = |css: &str, text: &str| {
        let words = || Vec::from_iter(window.text(css).split_whitespace()).join(" ");
        window.wait(&format!("{text:?} in {css}"), || words().contains(text));
    };
    let section = |name: &str| format!("section[aria-label='{name}']");
    let scroll_to =
        |name: &str| window.script("document.querySelector(arguments[0]).scrollIntoView()", [section(name).into()]);
    let command = |args: &[&str]| assert_eq!(tiller.command(args).code, Some(0), "{args:?}");
    window.press("Insights");
    shows(".insights", "Nothing to measure yet");
    window.audit("insights-empty");

    tiller.run_with("add Ada", &["--url", &site.url("/"), "--save-as", "add"]).succeeded();
    tiller.replay("add", &["--set", "name=Bob"]).succeeded();
    tiller.replay("add", &["--dry-run"]);
    command(&["config", "set", "ladder.order", "memory,dom,locator"]);
    command(&["config", "set", "ladder.target_seconds", "0"]);
    tiller.replay("add", &["--url", &site.url("/closed")]).failed("target_missing");
    command(&["config", "unset", "ladder"]);
    tiller.import(&format!("{}# Edited.\n", tiller.command(&["workflow", "export", "add"]).stdout));
    tiller.replay("add", &[]).succeeded();

    window.script("document.querySelector('[aria-label=Period] :checked').focus()", []);
    window.keys(RIGHT);
    shows(".insights .bar", "4 runs in 30 days");
    shows(&section("Summary"), "Succeeded 75% 3 of 4 runs Cost a run $0.0300 mean of 4 runs Cost in all $0.12");
    shows(&section("Steps by ladder method"), "memory 67% model 33%");
    shows(&section("Cost a run"), "Mean $0.0300 Highest $0.12 Alert $0.10");
    shows(&section("Saved by replay"), "Money $0.12 in 2 of 3 replays");
    shows(&section("Success by action"), "Click 75% 3 of 4 Type 100% 4 of 4");
    shows(&section("Success by site"), "89% 8 of 9");
    shows(&section("Step time"), "9 steps");
    shows(&section("Prediction accuracy"), "Right first 80% 4 of 5 steps");
    shows(&section("Top transitions"), "type textbox name then click button add 3 times");
    shows(
        &section("Compare"),
        "Succeeded 50% 1 of 2 runs 100% 1 of 1 run Cost a run $0 mean of 2 runs $0 mean of 1 run",
    );
    window.wait("the chart to be drawn", || window.script(MEMORY_PIXELS, []).as_u64() > Some(100));
    window.audit("insights");

    // By keyboard alone: the costly run, and a chart's table.
    window.keys(TAB);
    window.keys(TAB);
    shows(":focus", "1 run cost more than $0.10");
    window.keys(ENTER);
    shows(".runs li :focus", "add Ada");
    window.keys(ENTER);
    shows(".past .result", "This run cost $0.12, more than your alert of $0.10.");
    window.keys(ESCAPE);
    shows(".runs li :focus", "add Ada");
    window.keys(ESCAPE);
    shows(":focus", "1 run cost more than $0.10");
    window.keys(TAB);
    window.keys(ENTER);
    shows(&format!("{} tbody", section("Steps by ladder method")), "67% 33%");

    window.resize(900, 600);
    window.audit("insights-small");
    window.click("//select[@aria-label='What to compare']/option[.='Ladders, in all runs']");
    shows(
        &section("Compare"),
        "Succeeded 0% 0 of 1 run 100% 3 of 3 runs Cost a run $0 mean of 1 run $0.0400 mean of 3 runs",
    );
    scroll_to("Compare");
    window.audit("insights-compare");
    shows(&section("Failures"), "The element was not found");
    window.click("//input[@value='Workflow step']");
    scroll_to("Saved by replay");
    window.audit("insights-failures");
    window.click("//button[contains(., 'Step 2 of add, revision 1')]");
    shows(".runs li", "Failed · 2 steps");
    window.audit("insights-runs");
    window.keys(ENTER);
    window.press("Delete run");
    window.press("Delete");
    shows(".runs", "These runs have been deleted.");
    window.press("Back to Insights");
    shows(&section("Failures"), "No workflow failed");
    shows(&section("Summary"), "Succeeded 100% 3 of 3 runs");

    window.press("Chat");
    window.visit(&site.url("/"));
    window.start("Please put our first guest on the list");
    assert!(window.ended("succeeded").contains("more than your alert of $0.10"));
}
