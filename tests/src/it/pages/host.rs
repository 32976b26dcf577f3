//! One browser for all of a data folder's programs, which none of them outlives.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    net::TcpListener,
    process::{Command, Stdio},
    time::Duration,
};

use tiller_agent::Engine;
use tiller_protocol::{EventBody, RunRequest, Size, Status};
use tiller_tests::{BareTab, Running, Site, Tiller, eventually, program, signal};

use super::{has, site};

/// The ids and command lines of the processes that were started for this data folder.
pub fn processes(tiller: &Tiller) -> Vec<(String, String)> {
    let listing = Command::new("ps").args(["-A", "-ww", "-o", "pid=,args="]).output().expect("ps");
    let home = tiller.home().display().to_string();
    let listing = String::from_utf8_lossy(&listing.stdout);
    let ours = listing.lines().filter(|line| line.contains(&home)).filter_map(|line| line.trim().split_once(' '));
    ours.map(|(id, line)| (id.to_owned(), line.to_owned())).collect()
}

/// Parts of a command line, by which a kind of process is known.
pub const BROWSER: &str = "--remote-debugging-pipe";
pub const HOST: &str = "--browser-host";
const PAGES: &str = "--type=renderer";

pub fn signal_all(tiller: &Tiller, kind: &str, name: &str) {
    let is_of_kind = |line: &str| line.contains(kind) && (kind.starts_with("--type=") || !line.contains("--type="));
    let chosen = processes(tiller).into_iter().filter(|(_, line)| is_of_kind(line));
    assert!(chosen.filter(|(id, _)| signal(name, id)).count() > 0, "no process has {kind}");
}

/// Chromium itself can crash if a page dies just as its screenshot is copied, so the pages stand still first.
pub fn crash_pages(tiller: &Tiller) {
    signal_all(tiller, PAGES, "STOP");
    std::thread::sleep(Duration::from_secs(2));
    signal_all(tiller, PAGES, "KILL");
}

fn waiting(tiller: &Tiller, site: &Site) -> Running {
    let mut running =
        tiller.start_run("expect \"Open\"; wait for \"Released\" up to 2 minutes", &["--url", &site.url("/")]);
    while running.until("verification").step.is_none() {}
    running
}

#[test]
fn runs_at_the_same_time_share_a_sign_in_and_keep_their_own_tabs() {
    let site = site(
        "<p>Open</p><script>document.cookie = 'user=ada'; onstorage = () => out.textContent = 'Released'</script>",
    )
    .page("/me", "<p id=who></p><button onclick=\"localStorage.go = who.textContent = 'go'\">Release</button><script>who.textContent = document.cookie</script>");
    let tiller = Tiller::new();
    let first = waiting(&tiller, &site);
    let browser = processes(&tiller).into_iter().find(|(_, line)| line.contains(BROWSER)).unwrap().1;
    assert!(!browser.contains("--remote-debugging-port"), "{browser}");
    let has_network_process = processes(&tiller).iter().any(|(_, line)| line.contains("network.mojom"));
    assert_eq!(has_network_process, !cfg!(target_os = "linux"));
    tiller.run_with("expect \"user=ada\"; click \"Release\"", &["--url", &site.url("/me")]).succeeded();
    first.finish().succeeded();
    assert!(eventually(|| processes(&tiller).is_empty()), "{:?}", processes(&tiller));
}

#[test]
fn a_lasting_cookie_is_there_in_the_next_browser() {
    let site = site(
        "<p id=p></p><script>p.textContent = 'Had: ' + document.cookie; document.cookie = 'user=ada; max-age=9999'</script>",
    );
    let tiller = Tiller::new();
    assert_eq!(tiller.run("read the page", &site).succeeded(), "Had:");
    assert_eq!(tiller.run("read the page", &site).succeeded(), "Had: user=ada");
}

#[test]
fn a_killed_tiller_leaves_no_tab_and_the_last_leaves_no_browser() {
    let stays = site("<p>Open</p>");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let goes =
        site(&format!("<p>Open</p><script>line = new WebSocket('ws://{}')</script>", listener.local_addr().unwrap()));
    let tiller = Tiller::new();
    let (first, second) = (waiting(&tiller, &stays), waiting(&tiller, &goes));
    listener.set_nonblocking(true).unwrap();
    let mut accepted = None;
    eventually(|| listener.accept().map(|(line, _)| accepted = Some(line)).is_ok());
    let mut line = accepted.expect("the page's connection");
    line.set_nonblocking(true).unwrap();
    let mut is_open = || line.read_to_end(&mut Vec::new()).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    assert!(is_open());
    second.signal("KILL");
    assert!(eventually(|| !is_open()), "the page is still there");
    first.signal("KILL");
    assert!(eventually(|| processes(&tiller).is_empty()), "{:?}", processes(&tiller));
}

#[test]
fn a_suspended_tiller_holds_up_no_other() {
    let idle = site("<p>Open</p>");
    let busy =
        site(r#"<button onclick="fetch('/more').then(() => window.open('/more'))">More</button>"#).page("/more", "Got");
    let tiller = Tiller::new();
    let suspended = waiting(&tiller, &idle);
    // It must not be in the middle of a write, so the database is held meanwhile.
    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    database.busy_timeout(Duration::from_secs(60)).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    suspended.signal("STOP");
    std::thread::sleep(Duration::from_millis(200));
    drop(database);
    tiller.run("click \"More\"; expect \"Got\"", &busy).succeeded();
}

#[test]
fn a_killed_tillers_download_ends_though_the_browser_stays() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = site(&format!(r#"<a href="http://{}/big">Fetch</a>"#, listener.local_addr().unwrap()));
    let tiller = Tiller::new().keeping_browser();
    let run = tiller.start_run("click \"Fetch\"; wait for the download", &["--url", &site.url("/")]);
    // Chromium also opens connections that it never uses.
    let mut asked = listener.incoming().flatten().filter(|mut it| it.read(&mut [0; 4096]).is_ok_and(|read| read > 0));
    let mut stream = asked.next().unwrap();
    stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: application/zip\r\ncontent-length: 999999999\r\n\r\n").unwrap();
    let mut is_taken = || stream.write_all(&[0; 4096]).is_ok();
    let has_begun = || std::fs::read_dir(tiller.home().join("downloads")).is_ok_and(|mut files| files.next().is_some());
    assert!(eventually(|| is_taken() && has_begun()));
    run.signal("KILL");
    assert!(eventually(|| !is_taken()));
}

#[test]
fn a_killed_browser_or_host_ends_the_run_clearly_and_the_next_run_works() {
    let site = site("<p>Open</p>");
    let tiller = Tiller::new();
    for victim in [BROWSER, HOST] {
        let running = waiting(&tiller, &site);
        signal_all(&tiller, victim, "KILL");
        running.finish().failed("browser_closed");
        assert!(eventually(|| processes(&tiller).is_empty()), "{:?}", processes(&tiller));
    }
    tiller.run("expect \"Open\"", &site).succeeded();
}

#[test]
fn a_program_that_is_no_browser_is_told_apart_from_none() {
    let site = site("<p>Open</p>");
    has(
        &Tiller::new().with_env("TILLER_BROWSER", "false").run("read the page", &site).failed("browser_did_not_start"),
        &["exited"],
    );
    has(
        &Tiller::new()
            .with_env("PATH", "/nowhere")
            .with_env("TILLER_BROWSER", "chromium")
            .run("read the page", &site)
            .failed("no_browser"),
        &["install"],
    );
}

#[test]
fn a_data_folder_too_deep_for_a_socket_works() {
    let tiller = Tiller::new();
    let deep = tiller.home().join("folder with spaces ".repeat(7).trim()).display().to_string();
    tiller.with_env("TILLER_HOME", &deep).run("expect \"Open\"", &site("<p>Open</p>")).succeeded();
}

#[test]
fn a_connected_browser_is_used_and_left_running() {
    let site = site(r#"<iframe src="{{other}}/inner"></iframe>"#)
        .page("/inner", "<button onclick=\"report('far'); this.remove()\">Far</button>");
    let tiller = Tiller::new();
    let mut browser = Command::new(tiller_browser::find_browser().unwrap())
        .args([
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--disable-component-update",
            "--remote-debugging-port=0",
        ])
        .arg(format!("--user-data-dir={}", tiller.home().join("theirs").display()))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(browser.stderr.take().unwrap()).lines().map_while(Result::ok);
    let socket = said.find_map(|line| Some(line[line.find("ws://")?..].to_owned())).unwrap();
    std::thread::spawn(move || said.count());
    let address = socket.replace("ws://", "http://").split("/devtools").next().unwrap().to_owned();
    let runs = [socket, address]
        .map(|endpoint| tiller.run_with("click \"Far\"", &["--url", &site.url("/"), "--connect", &endpoint]));
    let still_running = browser.try_wait().unwrap().is_none();
    browser.kill().and_then(|()| browser.wait()).unwrap();
    for run in runs {
        run.ended(Status::Succeeded);
    }
    site.saw(&["far", "far"]);
    assert!(still_running);
}

#[tokio::test]
async fn a_page_that_dies_while_its_screenshot_is_awaited_leaves_the_browser_running() {
    let (site, tiller) = (site("<p>Open</p>"), Tiller::new());
    let bare = BareTab::open(&program("tiller"), tiller.home()).await;
    bare.go_to(&site.url("/")).await;
    signal_all(&tiller, PAGES, "STOP");
    let dying = async {
        tokio::time::sleep(Duration::from_millis(500)).await;
        signal_all(&tiller, PAGES, "KILL");
    };
    let (picture, ()) = tokio::join!(bare.tab.screenshot(), dying);
    assert!(picture.is_err());
    bare.tab.owner().open_tab(Size::default()).await.unwrap().close().await;
    bare.close().await;
}

/// The live tab outlives its runs, so it must be brought back for the next.
#[test]
fn a_crashed_or_hung_tab_ends_the_run_clearly_and_the_next_run_works() {
    let site = site(r#"<p>Open</p><button onclick="for (;;);">Spin</button>"#);
    // The Engine joins this browser, since a test program cannot be a browser's host.
    let tiller = Tiller::new().keeping_browser();
    tiller.write("settings.json", r#"{"network":{"load_seconds":8}}"#);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let engine = Engine::open(tiller.home().to_owned()).unwrap();
        let mut events = engine.events();
        let mut run = async |goal: &str, meanwhile: &dyn Fn()| {
            let request =
                RunRequest { goal: goal.into(), url: Some(site.url("/")), live: true, ..RunRequest::default() };
            engine.send(tiller_protocol::Command::StartRun { request: Box::new(request) }).await.unwrap();
            loop {
                match events.recv().await.unwrap().body {
                    EventBody::Action { .. } => meanwhile(),
                    EventBody::RunFinished(result) => return result.reason.unwrap_or_default(),
                    _ => {}
                }
            }
        };
        has(&run("click \"Spin\"", &|| {}).await, &["hung"]);
        has(&run("wait for \"Released\"", &|| crash_pages(&tiller)).await, &["The tab has crashed"]);
        assert_eq!(run("expect \"Open\"", &|| {}).await, "");
        engine.close().await;
    });
}
