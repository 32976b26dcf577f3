//! `--allow-site`.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::Arc,
    thread,
};

use parking_lot::Mutex;
use tiller_protocol::Status;
use tiller_tests::{Output, Response, Site, Tiller, eventually};

/// A bare server on loopback that keeps the first line of every connection, and answers each with this page.
fn listener(page: &'static str) -> (u16, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, heard) = (listener.local_addr().unwrap().port(), Arc::new(Mutex::new(Vec::new())));
    let lines = Arc::clone(&heard);
    thread::spawn(move || {
        for mut stream in listener.incoming().map_while(Result::ok) {
            let lines = Arc::clone(&lines);
            thread::spawn(move || {
                let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let first = head.collect::<Vec<_>>().first().cloned().unwrap_or_default();
                lines.lock().push(first);
                write!(stream, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n{page}").ok();
            });
        }
    });
    (port, heard)
}

fn fenced(tiller: &Tiller, goal: &str, site: &Site) -> Output {
    tiller.run_with(goal, &["--url", &site.url("/"), "--approve", "all", "--allow-site", &site.url("")])
}

#[test]
fn nothing_reaches_another_site_and_only_going_there_fails_the_run() {
    let (port, heard) = listener("Far");
    let far = format!("http://127.0.0.1:{port}");
    let worker = format!("fetch('{far}/worker'); new WebSocket('ws://127.0.0.1:{port}/worker-socket')");
    let site = Site::new(&format!(
        r#"<img src={far}/image><iframe src={far}/frame></iframe><link rel=stylesheet href={far}/style><script src={far}/script></script>
        <button onclick="fetch('{far}/fetch', {{method: 'POST', mode: 'no-cors'}}).catch(() => {{}}); navigator.sendBeacon('{far}/beacon'); this.remove()">Count</button>
        <a href={far}/link>Link</a> <form method=post action=/out><button>Redirect</button></form>
        <button onclick="window.open('{far}/popup')">Window</button>
        <script>new WebSocket('ws://127.0.0.1:{port}/socket'); new EventSource('{far}/stream'); new Worker('/worker.js');
        new WebSocket('ws://' + location.host + '/own-socket')</script>"#
    ))
    .route("/worker.js", move |_| Response::new("text/javascript", worker.clone()))
    .route("/out", move |_| Response::redirect(&format!("{far}/redirect")));
    let tiller = Tiller::new().keeping_browser();

    fenced(&tiller, r#"click "Count""#, &site).succeeded();
    for (control, wrote) in [("Link", false), ("Window", false), ("Redirect", true)] {
        let run = fenced(&tiller, &format!("click \"{control}\""), &site);
        assert!(run.failed("site_closed").contains(&format!("--allow-site 127.0.0.1:{port}")));
        assert_eq!(run.result().may_have_submitted, wrote, "{control}");
    }
    assert_eq!(*heard.lock(), [""; 0]);
    assert!(!site.requests("/own-socket").is_empty());

    tiller
        .run(r#"click "Count"; click "Window"; close tab; click "Link"; go back; click "Redirect""#, &site)
        .succeeded();
    for path in
        "image frame style script fetch beacon link redirect popup socket stream worker worker-socket".split(' ')
    {
        let arrived = || heard.lock().iter().any(|line| line.contains(&format!(" /{path} ")));
        assert!(eventually(arrived), "with no list, /{path} should arrive");
    }
}

#[test]
fn it_has_the_users_sign_in_and_gives_back_what_changed() {
    let site = Site::new(
        r#"<p id=p></p><a href=/file>File</a>
        <button onclick="document.cookie = 'user=ada'; document.cookie = 'old=1; max-age=999'; localStorage.token = 'one'; this.remove()">Enter</button>
        <button onclick="document.cookie = 'user=bob'; document.cookie = 'old=; max-age=0'; localStorage.token = 'two'; this.remove()">Renew</button>
        <script>p.textContent = `Had ${document.cookie.split('; ').sort().join(' ')} ${localStorage.token}.`</script>"#,
    )
    .route("/file", |_| Response::new("text/csv", "a").header("content-disposition", "attachment; filename=a.csv"));
    let tiller = Tiller::new().keeping_browser();
    tiller.run(r#"click "Enter""#, &site).succeeded();
    let run = fenced(&tiller, r#"expect "Had old=1 user=ada one."; click "Renew"; click "File""#, &site);
    assert_eq!(run.ended(Status::Succeeded).downloads, [tiller.home().join("downloads/a.csv")]);
    tiller.run(r#"expect "Had user=bob two.""#, &site).succeeded();
    assert_eq!(site.requests("/").len(), 3);
}

#[test]
fn it_goes_through_the_users_own_proxy_and_is_refused_where_it_cannot_hold() {
    let (port, heard) = listener("<p>By proxy</p><img src=http://closed.test/>");
    let tiller = Tiller::new();
    let with = |options: &[&str]| {
        tiller.run_with(r#"expect "By proxy""#, &[&["--url", "http://shop.test/a"], options].concat())
    };
    with(&["--allow-site", "shop.test", "--proxy", &format!("http://127.0.0.1:{port}")]).succeeded();
    assert!(heard.lock().contains(&"GET http://shop.test/a HTTP/1.1".to_owned()));
    assert!(!heard.lock().iter().any(|line| line.contains("closed.test")));

    let remote = format!("ws://127.0.0.1:{port}/");
    assert!(with(&["--allow-site", "shop.test", "--connect", &remote]).failed("option_refused").contains("--connect"));
    assert!(with(&["--allow-site", "shop test"]).failed("option_refused").contains("is not a site"));
}
