//! What the picture lacks, and the window draws in its place.

use std::{thread, time::Duration};

use tiller_tests::{Response, Site, Tiller};

use super::driver::{Window, files_under, holds};

/// Each control is on a line of its own, 240 by 40 pixels.
const LINES: &str = "<style>body { margin: 0; font: 15px sans-serif } p { margin: 0; height: 40px; line-height: 40px }
    p > :not(datalist, script) { display: block; box-sizing: border-box; width: 240px; height: 36px; font: inherit }</style>";

impl Window {
    /// Moves the real pointer to a line of the page.
    fn point_at(&self, x: u32, line: u32) {
        let top = self.script("return Math.round(document.querySelector('canvas').getBoundingClientRect().top)", []);
        let y = top.as_u64().unwrap() + u64::from(line) * 40 + 18;
        self.xdotool(&["mousemove", &(x - 3).to_string(), &y.to_string(), "mousemove_relative", "3", "0"]);
    }

    /// Once the page has seen the pointer there, which its cursor shows.
    #[track_caller]
    fn click_line(&self, x: u32, line: u32, cursor: &str, button: &str) {
        let shown = || self.script("return document.querySelector('canvas').style.cursor", []);
        self.wait(&format!("the cursor {cursor}"), || {
            self.point_at(x, line);
            shown() == cursor
        });
        self.xdotool(&["click", button]);
    }

    /// With no window manager, nothing else gives a window the keyboard.
    fn turn_to(&self, title: &str) -> bool {
        self.try_xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$"), "windowfocus"])
    }

    fn strokes(&self, keys: &str) {
        self.xdotool(&Vec::from_iter(["key"].into_iter().chain(keys.split(' '))));
    }
}

#[test]
fn a_list_pickers_the_file_chooser_and_a_confirm_are_worked_by_hand() {
    let site = Site::new(&format!(
        r#"{LINES}<title>Order</title><form onchange="report(event.target.value)">
        <p><select oninput="report('trusted ' + event.isTrusted)" onkeydown="report('key ' + event.code)"><option>Collect
            <optgroup label=Post><option disabled>Economy<option>Standard<option>Express</optgroup>
            <optgroup label=Courier><option hidden>Secret<option>Same day<option>Saturday</optgroup></select>
        <p><input type=date value=2026-03-04 min=2026-03-03 style="cursor: cell">
        <p><input type=color value=#3560e4><p><input type=time value=09:30>
        <p><input list=towns><datalist id=towns><option>Bath<option value=Leeds>Yorkshire<option>Leek</datalist></form>
        <p><input type=file accept=.txt style="cursor: copy" onchange="files[0].text().then(report)">
        <p><button style="cursor: pointer" onclick="report(confirm('Send the order?'))">Send</button>"#
    ));
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));

    window.click_line(60, 0, "default", "1");
    window.expect_focus("[role=listbox]");
    assert_eq!(window.text("[role=group][aria-label=Courier] [role=option]").split_whitespace().count(), 3);
    window.strokes("Down");
    window.expect("[role=option].active", "Standard");
    window.audit("native-list");
    window.click("//*[@role='option'][normalize-space()='Express']");
    site.saw(&["trusted true", "Express"]);
    window.strokes("space");
    window.expect_focus("[role=listbox]");
    window.strokes("s a t Return");
    site.saw(&["key Space", "trusted true", "Saturday"]);

    window.click_line(60, 1, "cell", "1");
    window.strokes("space");
    window.expect_focus("[role=grid]");
    assert_eq!(window.count("[data-day='2026-03-02'][aria-disabled=true]"), 1);
    window.audit("native-date");
    window.strokes("Next Down Right Return");
    site.saw(&["2026-04-12"]);

    window.click_line(60, 2, "default", "1");
    window.expect_focus("[aria-label='Hex colour']");
    window.audit("native-colour");
    window.strokes("f 8 0 Return");
    site.saw(&["#ff8800"]);
    window.expect_focus(".screen > textarea");
    window.strokes("Tab space");
    window.expect_focus("[aria-label='Choose a time'] input");
    window.audit("native-time");
    window.strokes("Up Tab 4 5 Return");
    site.saw(&["10:45"]);

    window.click_line(60, 4, "text", "1");
    window.expect("[aria-label=Suggestions]", "Bath");
    window.strokes("l");
    window.wait("fewer suggestions", || window.count("[role=option]") == 2);
    window.audit("native-suggestions");
    window.strokes("Down Return Tab");
    site.saw(&["Leeds"]);

    window.click_line(40, 5, "copy", "1");
    let path = tiller.write("note.txt", "from the file");
    // GTK drops keys while its dialog is settling, and nothing tells when that is over.
    window.wait("the dialog to take the path", || {
        if window.turn_to("Choose what to upload") {
            window.xdotool(&["key", "ctrl+l", "ctrl+a", "type", &path]);
            window.xdotool(&["sleep", "0.4", "key", "Return"]);
        }
        // Keys that are typed while the dialog closes would go to the page.
        (0..60).any(|_| {
            thread::sleep(Duration::from_millis(100));
            !site.reports().is_empty()
        })
    });
    site.saw(&["from the file"]);
    assert!(window.turn_to("Tiller"));

    window.click_line(60, 6, "pointer", "1");
    window.expect("[role=alertdialog]", "Send the order?");
    window.expect_focus("[role=alertdialog] .primary");
    window.strokes("Escape");
    site.saw(&["false"]);
    window.expect_focus(".screen > textarea");
    window.strokes("Return");
    window.press("OK");
    site.saw(&["true"]);
}

#[test]
fn the_context_menu_the_clipboard_composing_and_http_sign_in_work_by_hand() {
    let site = Site::new(&format!(
        r#"{LINES}<p><a href=/private>Private</a>
        <p><input id=field onpaste="report(`paste ${{event.isTrusted}} ${{event.clipboardData.getData('text')}}`)">
        <p><button style="cursor: help" onclick="navigator.clipboard.writeText('by a button')"
            oncontextmenu="report('own menu'); return false">Copy</button>
        <script>for (const type of ['update', 'end']) field.addEventListener('composition' + type, it => report(`${{type}} ${{it.data}}`))
        onbeforeunload = event => event.preventDefault()</script>"#
    ))
    .route("/private", |request| match request.header("authorization") {
        Some("Basic YWRhOnNlc2FtZTQy") => Response::html("<script>report('signed in')</script>"),
        _ => Response::html("Who?").status(401).header("www-authenticate", "Basic realm=\"Staff\""),
    });
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.resize(900, 600);
    window.visit(&site.url("/"));
    window.wait_until_sized();
    let expect_copied = |text: &str| {
        let read = "navigator.clipboard.readText().then(arguments[0], arguments[0])";
        window.wait(&format!("{text} on the clipboard"), || window.await_script(read) == text);
    };

    window.click_line(60, 2, "help", "3");
    site.saw(&["own menu"]);
    window.xdotool(&["click", "1"]);
    expect_copied("by a button");
    assert_eq!(window.count("[role=menu]"), 0);

    window.click_line(30, 0, "pointer", "3");
    window.expect("[role=menu]", "Open link in a new tab");
    window.press("Copy link address");
    expect_copied(&site.url("/private"));
    window.click_line(60, 1, "text", "3");
    window.expect_focus("[role=menu]");
    window.audit("native-menu");
    window.strokes("p Return");
    site.saw(&[&format!("paste true {}", site.url("/private"))]);
    window.strokes("ctrl+a h i ctrl+a ctrl+x");
    expect_copied("hi");
    window.strokes("ctrl+v");
    site.saw(&["paste true hi"]);

    // No input method runs under Xvfb, so these are the events that one gives.
    let compose = "const field = document.activeElement;
        const [type, data] = arguments;
        field.value = data;
        field.dispatchEvent(new CompositionEvent('composition' + type, { data, bubbles: true }))";
    for text in ["に", "にほ"] {
        window.script(compose, ["update".into(), text.into()]);
        site.saw(&[&format!("update {text}")]);
    }
    window.script(compose, ["end".into(), "日本".into()]);
    site.saw(&["update 日本", "end 日本"]);

    window.click_line(30, 0, "pointer", "1");
    window.press("Leave");
    window.expect("[role=alertdialog]", "Sign in to 127.0.0.1");
    window.expect_focus("[role=alertdialog] input");
    window.strokes("a d a Tab n o Return");
    window.expect("[role=alertdialog]", "was refused");
    window.audit("native-sign-in");
    window.strokes("a d a Tab s e s a m e 4 2 Return");
    site.saw(&["signed in"]);
    assert_eq!(window.count("[role=alertdialog]"), 0);

    drop(window);
    for file in files_under(tiller.home()) {
        assert!(!holds(&file, "sesame42") && !holds(&file, "YWRhOnNlc2FtZTQy"), "{}", file.display());
    }
}
