//! The live tab under the user's own hands.

use serde_json::json;
use tiller_tests::{Site, Tiller};

use super::driver::Window;

#[test]
fn the_page_is_drawn_follows_the_window_and_takes_the_wheel_and_the_clipboard() {
    let site = Site::new(
        r#"<body style="margin:0; height:5000px; background:#f00">
        <input style="position:fixed; width:200px; height:50px" oninput="report(this.value)"><input onfocus="report('next')">
        <script>addEventListener('scroll', () => { document.body.style.background = '#00f' })</script>"#,
    )
    .page("/size", "<script>onresize = () => report(innerWidth); report(performance.getEntriesByType('navigation')[0].type)</script>");
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    let pixel = "return [...document.querySelector('canvas').getContext('2d').getImageData(400, 300, 1, 1).data].map(n => n > 127)";
    window.visit(&site.url("/"));
    window.wait("a red page", || window.script(pixel, []) == json!([true, false, false, true]));
    window.wait("the wheel to turn it blue", || {
        window.xdotool(&["mousemove", "400", "400", "click", "5"]);
        window.script(pixel, []) == json!([false, false, true, true])
    });

    window.fill("Goal", "from the sidebar");
    window.xdotool(&["key", "ctrl+a", "ctrl+x"]);
    window.wait("the cut", || window.script("return document.querySelector('#goal').value", []) == "");
    window.click_page(50.0, 25.0);
    window.xdotool(&["key", "ctrl+v"]);
    site.saw(&["from the sidebar"]);
    window.xdotool(&["key", "Tab", "shift+Tab", "dead_acute", "e"]);
    // The accent alone may show first, as in any browser.
    window.wait("the next field, and é", || ["next", "é"].iter().all(|it| site.reports().contains(&it.to_string())));

    window.visit(&site.url("/size"));
    window.press("Back");
    window.wait("the first page", || {
        window.script("return document.querySelector('#address').value", []) == site.url("/")
    });
    window.press("Forward");
    window.expect_address("/size");
    window.press("Reload");
    window.wait("a reload", || site.reports().iter().any(|how| how == "reload"));

    window.expect_loaded();
    window.xdotool(&["search", "--name", "^Tiller$", "windowsize", "1000", "700"]);
    window.wait("the page to be 640 wide", || site.reports().iter().any(|width| width == "640"));
    window.wait_until_sized();
}

#[test]
fn the_window_draws_a_pages_dialogs_and_pop_ups() {
    let site = Site::new(
        r#"<title>First</title><body style="margin:0">
        <button style="width:200px; height:100px" onclick="report(prompt('<i>Name</i>?', 'A'))">Ask</button><br>
        <a style="display:block; width:200px; height:100px" target=_blank href=/second>More</a>"#,
    )
    .page("/second", "<title>Second</title>");
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.click_page(50.0, 50.0);
    window.expect("[role=alertdialog]", "<i>Name</i>?");
    window.fill("Your answer to the page", "\u{e010}da");
    window.press("OK");
    site.saw(&["Ada"]);

    window.wait("the dialog to go", || window.count("[role=alertdialog]") == 0);
    window.click_page(50.0, 150.0);
    window.expect("[aria-label=Tabs] [aria-current=true]", "Second");
    window.press("First");
    window.expect("[aria-label=Tabs] [aria-current=true]", "First");
    window.press("Second");
    window.expect_address("/second");
    window.press("Close Second");
    window.wait("one tab", || window.count("[aria-label=Tabs] .tab") == 1);
}
