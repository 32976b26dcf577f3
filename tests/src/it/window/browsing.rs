//! The window as a browser: density, zoom, find, downloads, error pages and the real window.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    process::Command,
    thread,
};

use serde_json::json;
use tiller_tests::{Response, Site, Tiller, closed_port, eventually};

use super::driver::{ENTER, Window};
use crate::pages::loading::serve_tls;

const ESCAPE: &str = "\u{e00c}";

fn control(window: &Window, key: &str) {
    window.keys(&format!("\u{e009}{key}\u{e000}"));
}

/// How many of the picture's pixels have about this colour.
fn painted(window: &Window, colour: [u8; 3]) -> u64 {
    let script = "const canvas = document.querySelector('.screen canvas'), [red, green, blue] = arguments[0];
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        let count = 0;
        for (let at = 0; at < data.length; at += 4)
            count += Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < 30;
        return count";
    window.script(script, [json!(colour)]).as_u64().unwrap()
}

#[test]
fn a_dense_screen_gets_its_pixels_and_clicks_outlines_runs_and_find_hold_when_zoomed() {
    let site = Site::new(
        r#"<title>Orchard</title><body style="margin:0; font:16px sans-serif">
        <div style="width:40px; height:20px; background:repeating-linear-gradient(90deg, #000 0 .5px, #fff .5px 1px)"></div>
        <button style="position:absolute; left:100px; top:100px; width:60px; height:30px"
            onclick="report(`${event.clientX},${event.clientY}`); this.after('Gone')">Delete</button>
        <p>A pear, a <b>Pe</b>ar <span hidden>pear</span><p id=host></p><p style="margin-top:1500px">The last pear</p>
        <iframe src="{{other}}/inner"></iframe>
        <script>host.attachShadow({mode: 'open'}).innerHTML = 'A shadowed pear';
        onload = () => { report('loaded'); new MutationObserver(changes => changes.some(it => it.addedNodes[0]?.data !== 'Gone') && report('changed'))
            .observe(document, {subtree: true, childList: true, attributes: true, characterData: true}) }</script>"#,
    )
    .page("/inner", "A framed pear");
    let tiller = Tiller::new();
    let window = Window::open_with(&tiller, &[("GDK_SCALE", "2")]);
    window.expect_address("http://127.0.0.1:");
    let practice = window.script("return document.querySelector('#address').value", []);
    window.visit(&site.url("/"));
    site.saw(&["loaded"]);
    // Stripes of half a CSS pixel are grey in any picture that was enlarged.
    let sharp = "const canvas = document.querySelector('.screen canvas'), pane = document.querySelector('.screen');
        const { data } = canvas.getContext('2d').getImageData(20, 20, 2, 1);
        return [devicePixelRatio, canvas.width / pane.clientWidth, canvas.clientWidth / pane.clientWidth, Math.abs(data[0] - data[4]) > 150]";
    window.wait("a picture in device pixels", || window.script(sharp, []) == json!([2, 2, 1, true]));
    window.click_page(120.0, 110.0);
    site.saw(&["120,110"]);

    for (key, zoom) in [("=", "110%"), ("=", "125%"), ("=", "150%")] {
        control(&window, key);
        window.expect(".toolbar", zoom);
    }
    let stripes = "return document.querySelector('.screen canvas').getContext('2d').getImageData(112, 50, 4, 1).data.some(n => n < 200)";
    window.wait("a larger picture", || window.script(stripes, []) == true);
    window.click_page(180.0, 165.0);
    site.saw(&["120,110"]);

    window.visit(practice.as_str().unwrap());
    window.wait("another site to have its own zoom", || !window.text(".toolbar").contains('%'));
    window.press("Settings");
    window.unfold("Sites");
    window.press("Add a site");
    window.replace("Host", site.url("").trim_start_matches("http://"));
    window.fill("Name", "Orchard");
    window.press("Save");
    window.wait("the name to be saved", || tiller.command(&["site", "list"]).stdout.contains("Orchard"));
    window.press("Chat");
    window.start(r#"In orchard, click "Delete""#);
    let outline = "const [it, all] = ['.screen .outline.amber', '.screen'].map(css => document.querySelector(css)?.getBoundingClientRect());
        return it && [it.left - all.left, it.top - all.top, it.width].map(Math.round)";
    window.wait("the outline on the button", || window.script(outline, []) == json!([150, 150, 90]));
    window.press("Approve");
    window.ended("succeeded");
    site.saw(&["loaded", "130,115"]);

    let (every, shown) = ([0xff, 0xe9, 0x4d], [0xff, 0x96, 0x32]);
    control(&window, "f");
    window.wait("the find field", || window.count("#find:focus") == 1);
    window.keys("pear");
    window.expect("[role=search]", "1 of 5");
    window.wait("highlights", || painted(&window, every) > 2000 && painted(&window, shown) > 1000);
    window.audit("find");
    window.keys(&format!("\u{e008}{ENTER}\u{e000}"));
    window.expect("[role=search]", "5 of 5");
    let top = "return document.querySelector('.screen canvas').getContext('2d').getImageData(20, 20, 8, 1).data.every(n => n > 200)";
    window.wait("the frame's match to show", || window.script(top, []) == true && painted(&window, shown) > 1000);
    window.keys(ENTER);
    window.expect("[role=search]", "1 of 5");
    window.keys(ESCAPE);
    window.wait("the highlights to go", || painted(&window, every) + painted(&window, shown) < 100);
    site.saw(&[]);

    assert!(fs::read_to_string(tiller.home().join("zoom.json")).unwrap().contains("150"));
    control(&window, "0");
    window.wait("the usual size", || !window.text(".toolbar").contains('%'));
}

/// Sends the start of a file and no more. For any path but `/film.bin`, it then hangs up.
fn serve_half_a_file() -> String {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", server.local_addr().unwrap());
    thread::spawn(move || {
        let head = "HTTP/1.1 200 OK\r\nContent-Disposition: attachment\r\nContent-Length: 900000\r\n\r\n";
        let mut open = Vec::new();
        for mut stream in server.incoming().map_while(Result::ok) {
            let mut request = [0; 4096];
            let asked = stream.read(&mut request).is_ok_and(|length| length > 0);
            let sent = asked && stream.write_all(&[head.as_bytes(), &vec![0; 300_000]].concat()).is_ok();
            open.extend((sent && request.starts_with(b"GET /film.bin")).then_some(stream));
        }
    });
    origin
}

fn script(tiller: &Tiller, name: &str, line: &str) -> String {
    let path = tiller.write(name, format!("#!/bin/sh\n{line}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// The command lines of the browser's processes on this data folder's profile.
fn browsers(tiller: &Tiller) -> Vec<String> {
    let profile = format!("--user-data-dir={}", tiller.home().join("profile").display());
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let lines = processes.filter_map(|process| fs::read_to_string(process.path().join("cmdline")).ok());
    lines.filter(|line| line.contains(&profile)).collect()
}

#[test]
fn downloads_are_listed_failed_loads_explained_and_a_real_window_signs_the_tab_in() {
    let files = serve_half_a_file();
    let site = Site::new(&format!(
        "<body style='margin:0'><style>a {{ display:block; height:50px }}</style>
        <a href=/report>Report</a><a href={files}/film.bin>Film</a><a href={files}/torn.zip>Torn</a>"
    ))
    .route("/report", |_| Response::new("text/csv", "a,b").header("content-disposition", "attachment; filename=r.csv"))
    .route("/account", |request| {
        let cookies = request.header("cookie").unwrap_or_default();
        match (request.header("user-agent").unwrap().contains("Headless"), cookies) {
            (true, _) => Response::html(&format!("<script>report('tab with {cookies}')</script>")),
            (false, "") => Response::html("<script>report('window')</script>").header("set-cookie", "user=ada"),
            (false, "user=ada") => Response::html("<script>close()</script>").header("set-cookie", "user=bob"),
            (false, _) => Response::html("<script>report('window')</script>").header("set-cookie", "user=cy"),
        }
    });
    let tiller = Tiller::new();
    // No name is looked up, so an ordinary Chromium calls nobody either.
    let rules = "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'";
    let chromium = tiller_browser::find_browser().unwrap();
    let chromium = script(&tiller, "chromium", &format!(r#"exec '{}' {rules} "$@""#, chromium.display()));
    script(&tiller, "xdg-open", r#"echo "$1" >"$TILLER_HOME/shown""#);
    let path = format!("{}:{}", tiller.home().display(), std::env::var("PATH").unwrap());
    let env = [("TILLER_BROWSER", &*chromium), ("PATH", &path)];
    let window = Window::open_with(&tiller, &env);
    window.expect_address("http://127.0.0.1:");
    window.resize(900, 600);

    window.visit(&site.url("/"));
    window.wait_until_sized();
    window.start(r#"click "Report"; wait for the download"#);
    window.ended("succeeded");
    window.click_page(20.0, 110.0);
    // Chromium tries it five times more, and now and then cancels a download that begins meanwhile.
    window.wait("the second download to fail", || window.count(".badge.failed[data-count='2']") == 1);
    window.click_page(20.0, 60.0);
    window.wait("3 downloads", || window.count(".badge[data-count='3']") == 1);
    window.press("Downloads");
    for state in ["Done · 3 bytes", "Failed", "of 900 kB"] {
        window.expect("[role=dialog]", state);
    }
    window.audit("downloads");
    window.press("Show r.csv in its folder");
    window.wait("the folder", || {
        fs::read_to_string(tiller.home().join("shown")).is_ok_and(|it| it.ends_with("downloads\n"))
    });
    window.press("Cancel film.bin");
    window.expect("[role=dialog]", "Cancelled");
    window.press("Clear the list");
    window.expect("[role=dialog]", "No downloads yet");
    window.wait("only the whole file", || fs::read_dir(tiller.home().join("downloads")).unwrap().count() == 1);
    window.keys(ESCAPE);

    window.visit("http://nowhere.test/a");
    window.expect(".cover", "Nothing goes by the name nowhere.test");
    window.visit(&format!("https://localhost:{}/", serve_tls(tiller.home())));
    window.expect(".cover", "ERR_CERT_AUTHORITY_INVALID");
    window.audit("error-page");
    let closed = closed_port();
    window.visit(&format!("http://{}/back", closed.local_addr().unwrap().as_socket().unwrap()));
    window.expect(".cover", "refused the connection");
    closed.listen(16).unwrap();
    let server = TcpListener::from(closed);
    let onward = format!("HTTP/1.1 302 Found\r\nLocation: {}\r\nContent-Length: 0\r\n\r\n", site.url("/account"));
    thread::spawn(move || {
        for mut stream in server.incoming().map_while(Result::ok) {
            stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(onward.as_bytes())).ok();
        }
    });
    window.wait("Try again to have the keys", || window.text(".cover :focus") == "Try again");
    window.keys(ENTER);
    site.saw(&["tab with "]);
    window.fill("Address", &format!("chrome://crash{ENTER}"));
    window.expect(".cover", "This tab has crashed");
    window.expect_address("/account");
    window.press("Try again");
    site.saw(&["tab with "]);

    let open_real_window = || {
        window.press("Page menu");
        window.press("Open in a real window");
    };
    window.start(r#"wait for "never" up to 5 minutes"#);
    open_real_window();
    window.expect(".banner", "A run is using the browser");
    window.press("Stop");
    window.ended("stopped");
    let mut other = tiller.start_run(r#"wait for "never" up to 5 minutes"#, &[]);
    other.until("action");
    window.press("Page menu");
    window.audit("page-menu");
    window.press("Open in a real window");
    window.expect(".banner", "Another Tiller program is using the browser");
    other.signal("INT");
    other.finish();

    window.press("New chat");
    open_real_window();
    site.saw(&["window"]);
    window.expect(".cover", "This page is in the other window");
    assert!(!browsers(&tiller).iter().any(|line| line.contains("--remote-debugging") || line.contains("--headless")));
    assert!(tiller.run("read the page", &site).failed("browser_did_not_start").contains("real window"));
    window.audit("real-window");
    // The other window lies over this one.
    window.script("document.querySelector('.cover button').click()", []);
    site.saw(&["tab with user=ada"]);
    window.wait("the page", || window.count(".cover, main .spin") == 0);

    open_real_window();
    site.saw(&["tab with user=bob"]);
    window.wait("the page", || window.count(".cover, main .spin") == 0);

    open_real_window();
    site.saw(&["window"]);
    let app = fs::read_to_string(tiller.home().join("test.pid")).unwrap();
    assert!(Command::new("sh").args(["-c", r#"kill -KILL "$0""#, app.trim()]).status().unwrap().success());
    assert!(eventually(|| browsers(&tiller).is_empty()), "a Chromium is left behind");
    tiller.run_with("scroll down", &["--url", &site.url("/account")]);
    site.saw(&["tab with user=cy"]);
}
