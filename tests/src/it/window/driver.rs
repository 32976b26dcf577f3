//! The built `tiller-desktop` on a display of its own, driven through WebKitWebDriver.

use std::{
    env, fs,
    io::{self, BufRead, BufReader},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction},
    elements::Element,
    error::CmdError,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tiller_tests::{Tiller, eventually, program};
use tokio::runtime::Runtime;

/// Enough for a whole run on a very busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub const ENTER: &str = "\u{e007}";
pub const END: &str = "\u{e010}";

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        terminate(&self.0.id().to_string());
        self.0.wait().expect("the process ends");
    }
}

fn terminate(pid: &str) {
    Command::new("sh").args(["-c", r#"kill "$0" 2>/dev/null"#, pid]).status().expect("sh runs");
}

pub struct Window {
    client: Client,
    runtime: Runtime,
    pid: String,
    display: String,
    _driver: Process,
    _xvfb: Process,
}

impl Window {
    /// Opens the app on the data folder of `tiller`, and waits for the practice site to show.
    pub fn open(tiller: &Tiller) -> Self {
        let window = Self::open_with(tiller, &[]);
        window.expect_address("http://127.0.0.1:");
        window.wait_until_sized();
        // A screencast that stopped during this first load would leave a blank picture of the right size.
        let header =
            "const [red, green] = document.querySelector('canvas').getContext('2d').getImageData(5, 5, 1, 1).data;
            return green < 100 && green > red + 15";
        window.wait("the practice site's green header to be drawn", || window.script(header, []) == true);
        window
    }

    pub fn open_with(tiller: &Tiller, env: &[(&str, &str)]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]).stdout(Stdio::piped());
        // It complains of every display number that it finds taken.
        xvfb.stderr(Stdio::null());
        let mut xvfb = Process(xvfb.spawn().expect("Xvfb is installed; scripts/test installs it"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let display = format!(":{number}");

        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut driver = Command::new("WebKitWebDriver");
        driver.arg(format!("--port={port}")).env("DISPLAY", &display).env("TILLER_HOME", tiller.home());
        driver.envs([("TAURI_WEBVIEW_AUTOMATION", "true"), ("TILLER_KEYCHAIN", "off"), ("NO_AT_BRIDGE", "1")]);
        for name in ["WAYLAND_DISPLAY", "GDK_BACKEND", "OPENAI_API_KEY", "http_proxy", "HTTP_PROXY"] {
            driver.env_remove(name);
        }
        // No notification may reach the desktop of whoever runs the tests.
        driver.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", tiller.home().display()));
        // Nor may a file dialog change their settings.
        driver.env("GSETTINGS_BACKEND", "memory");
        driver.envs(env.iter().copied());
        let driver = Process(driver.spawn().expect("WebKitWebDriver is installed; scripts/test installs it"));
        assert!(eventually(|| TcpStream::connect(("127.0.0.1", port)).is_ok()), "WebKitWebDriver does not listen");

        // The driver starts the app, and a shell in between is how its process id gets here.
        let pid_file = tiller.home().join("test.pid");
        let args = json!(["-c", r#"echo $$ >"$0"; exec "$1""#, pid_file, program("tiller-desktop")]);
        let options = ("webkitgtk:browserOptions".to_owned(), json!({"binary": "/bin/sh", "args": args}));
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let address = format!("http://127.0.0.1:{port}");
        let client = runtime.block_on(builder.capabilities([options].into_iter().collect()).connect(&address));
        let pid = fs::read_to_string(pid_file).expect("the app was started").trim().to_owned();
        Self { client: client.expect("the window opens"), runtime, pid, display, _driver: driver, _xvfb: xvfb }
    }

    pub fn script(&self, script: &str, args: impl IntoIterator<Item = Value>) -> Value {
        self.runtime.block_on(self.client.execute(script, args.into_iter().collect())).expect("the script runs")
    }

    /// For a script that ends by calling its last argument.
    pub fn await_script(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute_async(script, Vec::new())).expect("the script runs")
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&["search", "--name", "^Tiller$", "windowsize", "%@", &width.to_string(), &height.to_string()]);
        self.wait("the window to resize", || {
            self.script("return [innerWidth, innerHeight]", []) == json!([width, height])
        });
    }

    /// The text that shows in all that matches `css`.
    pub fn text(&self, css: &str) -> String {
        let script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText).join('\\n')";
        self.script(script, [css.into()]).as_str().unwrap_or_default().to_owned()
    }

    pub fn count(&self, css: &str) -> u64 {
        self.script("return document.querySelectorAll(arguments[0]).length", [css.into()]).as_u64().unwrap()
    }

    #[track_caller]
    pub fn wait(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds() {
            let state = "const [picture, pane] = ['canvas', '.screen'].map(css => document.querySelector(css));
                return `${document.querySelector('#address')?.value} as a picture of ${picture?.width}×${picture?.height}, drawn
                ${picture?.clientWidth}×${picture?.clientHeight} in ${pane?.clientWidth}×${pane?.clientHeight}\\n${document.body.innerText}`";
            let state = || self.script(state, []).as_str().unwrap_or_default().replace("\n\n", "\n");
            assert!(Instant::now() < deadline, "waited in vain for {what}. The window shows {}", state());
            thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub fn expect(&self, css: &str, text: &str) {
        self.wait(&format!("{text:?} in {css}"), || self.text(css).contains(text));
    }

    #[track_caller]
    pub fn expect_focus(&self, css: &str) {
        let script = "return document.activeElement.matches(arguments[0])";
        self.wait(&format!("the focus on {css}"), || self.script(script, [css.into()]) == true);
    }

    #[track_caller]
    pub fn expect_address(&self, part: &str) {
        let address = || self.script("return document.querySelector('#address')?.value", []);
        self.wait(&format!("{part} in the address bar"), || address().as_str().is_some_and(|url| url.contains(part)));
    }

    /// Until the picture is the size of its pane, and so the page has followed the window.
    #[track_caller]
    pub fn wait_until_sized(&self) {
        let script = "const [a, b] = ['canvas', '.screen'].map(css => document.querySelector(css));
            return a.clientWidth === b.clientWidth && a.clientHeight === b.clientHeight && a.width === b.clientWidth";
        self.wait("the live tab to fit", || self.script(script, []) == true);
    }

    /// Clicks the button with this text or label.
    #[track_caller]
    pub fn press(&self, name: &str) {
        self.click(&format!("//button[not(@disabled)][normalize-space()=\"{name}\" or @aria-label=\"{name}\"]"));
    }

    /// Clicks all that matches `css` in the instant that it appears, as a stray click would. Nothing may match yet.
    #[track_caller]
    pub fn click_on_arrival(&self, css: &str) {
        assert_eq!(self.count(css), 0, "{css} is there already");
        let script = "const [css] = arguments;
            new MutationObserver((_, observer) => {
                for (const it of document.querySelectorAll(css)) { observer.disconnect(); it.click() }
            }).observe(document.body, { childList: true, subtree: true })";
        self.script(script, [css.into()]);
    }

    /// Picks one of a few choices that stand side by side.
    #[track_caller]
    pub fn choose(&self, name: &str) {
        self.click(&format!("//*[@role='radiogroup']/label[normalize-space()=\"{name}\"]/input"));
    }

    #[track_caller]
    pub fn click(&self, xpath: &str) {
        self.on(xpath, async |element| element.click().await);
    }

    /// Types into the field with this label.
    #[track_caller]
    pub fn fill(&self, label: &str, keys: &str) {
        let named = format!("//label[normalize-space()=\"{label}\"]");
        let field = "*[self::input or self::textarea]";
        let xpath = format!("//{field}[@aria-label=\"{label}\" or @id={named}/@for] | {named}//{field}");
        self.on(&xpath, async |element| {
            element.click().await?;
            element.send_keys(keys).await
        });
    }

    /// Types over what the field holds.
    #[track_caller]
    pub fn replace(&self, label: &str, keys: &str) {
        self.fill(label, END);
        self.script("const field = document.activeElement; field.value = ''; field.dispatchEvent(new Event('input', { bubbles: true }))", []);
        self.keys(keys);
    }

    /// Types into whatever has the focus, which may be the live tab.
    pub fn keys(&self, keys: &str) {
        let typing = async { self.client.active_element().await?.send_keys(keys).await };
        self.runtime.block_on(typing).expect("the keyboard works");
    }

    /// Gives a file to the one file input.
    pub fn upload(&self, file: &Path) {
        let path = file.display().to_string();
        let give = async { self.client.find(Locator::Css("input[type=file]")).await?.send_keys(&path).await };
        self.runtime.block_on(give).expect("the file is taken");
    }

    /// Opens or closes a group in Settings or in the editor.
    #[track_caller]
    pub fn unfold(&self, group: &str) {
        // WebDriver does not scroll to what is partly in view, and then clicks the part that is not.
        let scroll = "const shown = [...document.querySelectorAll(arguments[0])].find(it => it.checkVisibility());
            shown?.scrollIntoView({block: 'center'}); return shown !== undefined";
        let summary = format!("details[aria-label='{group}'] > summary");
        self.wait(group, || self.script(scroll, [summary.as_str().into()]) == true);
        self.click(&format!("//details[@aria-label='{group}']/summary"));
    }

    /// With `WINDOW_PICTURES` set to a folder, keeps a picture there: for the manual, and for looking a change over.
    pub fn picture(&self, name: &str) {
        let Some(folder) = env::var_os("WINDOW_PICTURES") else { return };
        // Until the live tab's newest picture is drawn.
        thread::sleep(Duration::from_millis(500));
        // WebKit takes the picture after its next paint, which a still window never has.
        self.script(
            "window.repaint = document.body.animate({ opacity: [1, 0.9999] }, { duration: 200, iterations: Infinity })",
            [],
        );
        let png = self.runtime.block_on(self.client.screenshot()).expect("the window can be pictured");
        self.script("window.repaint.cancel()", []);
        fs::write(Path::new(&folder).join(format!("{name}.png")), png).expect("WINDOW_PICTURES is a folder");
    }

    /// Acts on the first match that is showing, once there is one.
    #[track_caller]
    fn on(&self, xpath: &str, act: impl AsyncFn(&Element) -> Result<(), CmdError>) {
        let attempt = async || {
            for element in self.client.find_all(Locator::XPath(xpath)).await? {
                // The driver's own test takes any text that is clipped to one line for hidden.
                let shows = "const [it] = arguments; return (it.closest('select') ?? it).checkVisibility()";
                if self.client.execute(shows, vec![json!(element)]).await? == true {
                    return act(&element).await.map(|()| true);
                }
            }
            Ok(false)
        };
        let report = |error: &CmdError| eprintln!("{xpath}: {error}");
        self.wait(xpath, || self.runtime.block_on(attempt()).inspect_err(report).unwrap_or(false));
    }

    /// Clicks a point of the page in the live tab.
    pub fn click_page(&self, x: f64, y: f64) {
        let top = self.script("return document.querySelector('canvas').getBoundingClientRect().top", []);
        let mouse = MouseActions::new("mouse".to_owned())
            .then(PointerAction::MoveTo { duration: None, x, y: y + top.as_f64().unwrap() })
            .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
            .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        self.runtime.block_on(self.client.perform_actions(mouse)).expect("the mouse works");
    }

    /// Input from the X server, as a real mouse and keyboard give it.
    pub fn xdotool(&self, args: &[&str]) {
        assert!(self.try_xdotool(args), "xdotool {args:?}");
    }

    pub fn try_xdotool(&self, args: &[&str]) -> bool {
        let status = Command::new("xdotool").args(args).env("DISPLAY", &self.display).status();
        status.expect("xdotool is installed; scripts/test installs it").success()
    }

    #[track_caller]
    pub fn visit(&self, url: &str) {
        // The selection of the old address does not always last until the driver types, so the field is emptied.
        const EMPTY: &str = "const field = document.querySelector('#address'); field.focus(); field.value = ''; \
            field.dispatchEvent(new Event('input', { bubbles: true }))";
        self.on("//*[@id='address']", async |field| {
            field.click().await?;
            self.client.execute(EMPTY, Vec::new()).await?;
            field.send_keys(&format!("{url}{ENTER}")).await
        });
        self.wait("the address bar to let go", || self.count("#address:focus") == 0);
        self.expect_address(url);
        self.expect_loaded();
    }

    #[track_caller]
    pub fn expect_loaded(&self) {
        self.wait("the page to load", || self.count("main .spin") == 0);
    }

    #[track_caller]
    pub fn start(&self, goal: &str) {
        let before = self.count(".run");
        self.fill("Goal", &format!("{goal}{ENTER}"));
        self.wait("the run to start", || self.count(".run") > before);
    }

    /// Waits for the newest run to end with this status, and gives its result's text.
    #[track_caller]
    pub fn ended(&self, status: &str) -> String {
        self.wait("the run to end", || self.count(".run") == self.count(".run > .result"));
        let script = "const last = [...document.querySelectorAll('.run > .result')].at(-1); return [last.dataset.status, last.innerText]";
        let result = self.script(script, []);
        assert_eq!(result[0], status, "{}", self.text("aside"));
        result[1].as_str().unwrap().to_owned()
    }
}

/// Ends the app as a log-out would, with SIGTERM.
impl Drop for Window {
    fn drop(&mut self) {
        terminate(&self.pid);
        let state = || fs::read_to_string(format!("/proc/{}/stat", self.pid)).unwrap_or_default();
        let ended = eventually(|| state().is_empty() || state().contains(") Z "));
        assert!(ended || thread::panicking(), "the app ignores SIGTERM");
    }
}

/// A browser that is closing removes files and folders meanwhile.
fn unless_gone<T>(read: io::Result<T>) -> Option<T> {
    read.inspect_err(|error| assert_eq!(error.kind(), io::ErrorKind::NotFound, "{error}")).ok()
}

pub fn holds(file: &Path, text: &str) -> bool {
    unless_gone(fs::read(file)).is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = unless_gone(fs::read_dir(folder)).into_iter().flatten().filter_map(unless_gone);
    let paths = entries.map(|entry| entry.path()).filter(|path| !path.is_symlink());
    paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .filter(|path| path.is_file())
        .collect()
}
