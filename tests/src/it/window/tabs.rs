//! Several tabs: runs in two at once, and what a user of any browser expects of them.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde_json::{Value, json};
use tiller_tests::{Response, Site, Tiller};

use super::driver::{ENTER, Window};

const ICON: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><circle cx='4' cy='4' r='4' fill='#d9480f'/></svg>";

impl Window {
    fn chord(&self, keys: &str) {
        self.xdotool(&["mousemove", "300", "500", "key", keys]);
    }

    /// The strip, with a star after the tab in front and what a busy one says in brackets.
    #[track_caller]
    fn expect_strip(&self, expected: &str) {
        let strip = "return [...document.querySelectorAll('[aria-label=Tabs] .name')].map(tab => tab.innerText.trim()
            + (tab.ariaCurrent === 'true' ? '*' : '')
            + [...tab.querySelectorAll('[role=img]')].map(sign => ` (${sign.ariaLabel})`).join('')).join(', ')";
        self.wait(expected, || self.script(strip, []) == expected);
    }

    #[track_caller]
    fn expect_colour(&self, rgb: [bool; 3]) {
        let pixel = "return [...document.querySelector('canvas').getContext('2d').getImageData(300, 400, 1, 1).data]
            .slice(0, 3).map(n => n > 127)";
        self.wait("the tab's own picture", || self.script(pixel, []) == json!(rgb));
    }

    fn new_tab(&self, typed: &str) {
        self.chord("ctrl+t");
        self.expect("main", "Give Tiller a goal");
        self.expect_focus("#address");
        self.keys(&format!("{typed}{ENTER}"));
    }
}

#[test]
fn two_tabs_run_at_once_and_come_back_with_their_conversations() {
    // The report is ready only once the other tab's run has approved it, and is drawn only by a page that gets frames.
    let approved = Arc::new(AtomicBool::new(false));
    let (approve, status) = (Arc::clone(&approved), Arc::clone(&approved));
    let site = Site::new(
        r#"<title>Reports</title><script>document.cookie = 'member=1'</script><link rel=icon href=/icon.svg>
        <h1>Quarterly report</h1><p id=out>Not approved yet</p>
        <button onclick="report('sent'); out.textContent = 'It is on its way'">Send report</button>
        <script>const poll = setInterval(async () => {
            if (await (await fetch('/status')).text() !== 'true') return;
            clearInterval(poll);
            requestAnimationFrame(() => out.textContent = 'Ready to go');
        }, 200)</script>"#,
    )
    .page(
        "/review",
        r#"<title>Review</title><style>body { margin: 48px; font: 15px/2.2 sans-serif } td { padding-right: 90px }</style>
        <h1>Figures for the quarter</h1>
        <table><tr><td>Invoiced<td>$48,200<tr><td>Paid<td>$41,950<tr><td>Overdue<td>$6,250</table><p id=out></p>
        <button onclick="fetch('/mark').then(() => out.textContent = 'Marked')">Looks right</button>"#,
    )
    .route("/icon.svg", |request| Response::new("image/svg+xml", request.header("cookie").map_or("", |_| ICON)))
    .route("/favicon.ico", |_| Response::new("image/x-icon", include_bytes!("../../../../assets/icons/icon.ico")))
    .route("/status", move |_| Response::json(&status.load(Ordering::SeqCst).into()))
    .route("/mark", move |_| Response::json(&approve.swap(true, Ordering::SeqCst).into()));
    let tiller = Tiller::new();
    let mut secret = tiller.start(&["secret", "set", "key", "--site", "127.0.0.1"]);
    secret.say("tr0ub4dor-Xq9");
    assert_eq!(secret.finish().code, Some(0));
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.start(r#"wait for "Ready to go" up to 2 minutes; click "Send report""#);
    window.expect_strip("Reports* (working)");

    window.new_tab(&site.url("/review"));
    window.expect_strip("Reports (working), Review*");
    assert_eq!(window.count(".run"), 0);
    window.start(r#"click "Looks right"; wait for "Signed off" up to 2 minutes"#);
    window.expect_strip("Reports (waiting for you), Review* (working)");
    window.wait("both icons", || window.count("[aria-label=Tabs] img[src^='data:image/png']") == 2);
    window.audit("tabs");

    // A touch pauses only the run of its own tab.
    window.click_page(400.0, 400.0);
    window.expect("main", "Paused");
    window.chord("ctrl+1");
    window.expect(".approval", "Send report");
    window.press("Approve");
    window.ended("succeeded");
    site.saw(&["sent"]);
    assert!(!window.text("aside").contains("Looks right"));

    window.chord("ctrl+Tab");
    window.expect_strip("Reports, Review* (waiting for you)");
    window.chord("ctrl+w");
    window.expect("dialog", "Closing it stops the run");
    window.audit("tabs-close");
    window.press("Stop and close");
    window.expect_strip("Reports*");
    let stopped = || tiller.command(&["history", "list", "--json"]).stdout.contains(r#""status":"stopped""#);
    window.wait("the run to stop", stopped);
    window.chord("ctrl+shift+t");
    window.expect_strip("Reports, Review*");
    window.expect(".run", "Looks right");
    window.visit(&site.url("/review?k=tr0ub4dor-Xq9"));
    window.chord("ctrl+1");
    window.expect_strip("Reports*, Review");

    drop(window);
    let saved: Value = serde_json::from_slice(&fs::read(tiller.home().join("tabs.json")).unwrap()).unwrap();
    assert_eq!(saved["tabs"][1]["url"], site.url("/review"), "an address is stored without its secret");
    let loads = site.requests("/review").len();
    let window = Window::open_with(&tiller, &[]);
    window.expect_strip("Reports*, Review");
    window.expect(".run", "Send report");
    window.expect_loaded();
    assert_eq!(site.requests("/review").len(), loads, "a tab loads only when it is shown");
    window.chord("ctrl+9");
    window.expect_strip("Reports, Review*");
    window.expect(".run", "Looks right");
}

#[test]
fn tabs_search_part_from_their_opener_and_follow_the_keyboard() {
    let site = Site::empty()
        .page(
            "/search",
            r#"<title>Results</title><style>body { margin: 0; background: #f00 } a, button { display: block; width: 200px; height: 60px }</style>
            <a href=/blue target=_blank>New tab</a><a href=/later>Plain</a><button onclick="window.open('/sign-in')">Pop-up</button>"#,
        )
        .page("/blue", "<title>Loading</title><body style='background: #00f'><script>setTimeout(() => document.title = 'Blue', 500)</script>")
        .page("/later", "<title>Later</title><body style='background: #0f0'>")
        .page("/sign-in", "<title>Sign in</title><script>onclick = () => close()</script>");
    let tiller = Tiller::new();
    tiller.write("settings.json", json!({"search": {"url": site.url("/search?q=%s")}}));
    let window = Window::open(&tiller);
    window.new_tab("tea & cake");
    window.expect_colour([true, false, false]);
    assert_eq!(site.requests("/search")[0].query["q"], "tea & cake");
    window.chord("ctrl+1");
    window.chord("ctrl+w");
    window.expect_strip("Results*");

    // A recording stays with its tab.
    window.press("Record");
    window.expect_strip("Results* (recording)");
    window.chord("ctrl+t");
    window.expect_strip("Results (recording), New tab*");
    window.expect("[aria-label='Recently closed']", "Ledgerly");
    assert_eq!(window.count("[aria-label=Recording]"), 0);
    window.audit("tabs-new");
    window.chord("ctrl+w");
    window.press("Discard");
    window.expect_strip("Results*");

    window.click_page(50.0, 150.0);
    window.expect_strip("Results, Sign in*");
    assert_eq!(window.count("[aria-label=Tabs] li"), 1, "a script's pop-up stays with its opener");
    window.audit("tabs-pop-up");
    window.click_page(50.0, 150.0);
    window.expect_strip("Results*");
    window.click_page(50.0, 30.0);
    window.expect_strip("Results, Blue*");
    window.wait("a tab of its own", || window.count("[aria-label=Tabs] li") == 2);
    window.expect_colour([false, false, true]);
    window.chord("ctrl+shift+Tab");
    window.expect_colour([true, false, false]);
    let top = window.script("return Math.round(document.querySelector('canvas').getBoundingClientRect().top + 90)", []);
    window.xdotool(&["mousemove", "50", &top.to_string(), "click", "2"]);
    window.expect_strip("Results*, Blue, Later");
    window.chord("ctrl+3");
    window.expect_colour([false, true, false]);
    let loads = site.requests("/later").len();
    window.chord("F5");
    window.wait("a reload", || site.requests("/later").len() > loads);

    window.chord("ctrl+shift+Prior");
    window.expect_strip("Results, Later*, Blue");
    window.xdotool(&[
        "mousemove",
        "60",
        "20",
        "mousedown",
        "1",
        "mousemove",
        "300",
        "20",
        "sleep",
        "0.3",
        "mousemove",
        "580",
        "20",
    ]);
    window.wait("the drag", || {
        window.xdotool(&["mousemove_relative", "1", "0"]);
        window.text("[aria-label=Tabs] li:last-child").contains("Results")
    });
    window.xdotool(&["mouseup", "1"]);
    window.expect_strip("Later, Blue, Results*");

    window.chord("ctrl+l");
    for part in [".screen textarea", "#goal", "#address"] {
        window.chord("F6");
        window.expect_focus(part);
    }
    window.resize(900, 600);
    window.script("document.querySelector('[role=separator]').focus()", []);
    window.chord("Left");
    window.wait("a wider sidebar", || window.script("return document.querySelector('aside').offsetWidth", []) == 384);
    window.chord("Home");
    window.chord("ctrl+t");
    window.expect("main", "Give Tiller a goal");
    window.audit("tabs-small");
    window.chord("F1");
    window.expect("dialog", "Reopen a closed tab");
    window.audit("tabs-shortcuts");
    window.chord("Escape");
    window.expect_focus("#address");
}
