use std::{
    io::{Read, Write},
    net::TcpListener,
    path::Path,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use serde_json::json;
use tiller_protocol::Status;
use tiller_tests::{Response, Site, Tiller};

use super::{has, run, site};

const PAGE: &[u8] =
    b"HTTP/1.1 200 OK\r\ncontent-type: text/html\r\ncontent-length: 13\r\nconnection: close\r\n\r\n<p>Hello</p>\n";

#[test]
fn a_page_that_is_briefly_down_is_asked_for_again() {
    let asked = AtomicUsize::new(0);
    let site =
        site("<a href=/report>Report</a>").route("/report", move |_| match asked.fetch_add(1, Ordering::SeqCst) {
            0 => Response::html("Bad gateway").status(502),
            _ => Response::html("All figures"),
        });
    run("click \"Report\"; expect \"All figures\"", &site).succeeded();
    assert_eq!(site.requests("/report").len(), 2);
}

#[test]
fn a_connection_that_is_cut_is_tried_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut first_asked = None;
        for mut stream in listener.incoming().flatten() {
            // The browser repeats a request at once by itself, so the outage must outlast that.
            if stream.read(&mut [0; 4096]).is_ok_and(|read| read > 0)
                && first_asked.get_or_insert_with(std::time::Instant::now).elapsed() > Duration::from_millis(1500)
            {
                stream.write_all(PAGE).ok();
            }
        }
    });
    Tiller::new().run_with("expect \"Hello\"", &["--url", &url]).succeeded();
}

#[test]
fn a_write_that_meets_an_outage_is_never_sent_twice() {
    let site = site("<form method=post action=/save><button>Save</button></form><a href=/delete/7>Delete the note</a>")
        .route("/save", |_| Response::html("Unavailable").status(503))
        .route("/delete/7", |_| Response::html("Unavailable").status(503));
    for (goal, path) in [("click \"Save\"", "/save"), ("click \"Delete the note\"", "/delete/7")] {
        assert_ne!(run(goal, &site).result().status, Status::Succeeded);
        assert_eq!(site.requests(path).len(), 1);
    }
}

#[test]
fn a_slow_page_is_waited_for_up_to_the_run_s_time() {
    let site = site("<a href='/_slow?ms=6000&body=At+last'>Slow</a><a href=/stuck>Stuck</a><img src=/stuck>")
        .route("/stuck", |_| Response::never());
    has(&run("click \"Slow\"; read the page", &site).succeeded(), &["At last"]);
    let stuck = Tiller::new().run_with("click \"Stuck\"", &["--url", &site.url("/"), "--timeout", "15"]);
    has(&stuck.ended(Status::Unverified).reason.unwrap(), &["--timeout"]);
}

#[test]
fn redirects_by_script_and_history_are_followed() {
    let site = site("<h1>Home</h1><a href=/hop>Away</a><button onclick=\"history.pushState(0, '', '/view'); out.textContent = 'Inner view'\">Inside</button><script>onpopstate = () => out.textContent = 'Outer view'</script>")
        .page("/hop", "<script>location.replace('{{other}}/end')</script>")
        .page("/end", "<h1>Far end</h1>");
    let goal =
        "click \"Away\"; read the page; go back; expect \"Home\"; click \"Inside\"; go back; expect \"Outer view\"";
    has(&run(goal, &site).succeeded(), &["Far end"]);
    run("go back", &site).failed("no_earlier_page");
}

#[test]
fn the_browser_uses_the_proxy_of_the_settings() {
    let proxy = Site::new("<p>Through the proxy</p>");
    let direct = Site::new("<p>Direct</p>");
    let tiller = Tiller::new();
    tiller.write("settings.json", json!({ "network": { "proxy": proxy.url(""), "proxy_bypass": "<-loopback>" } }));
    has(&tiller.run("read the page", &direct).succeeded(), &["Through the proxy"]);
    assert!(direct.requests("/").is_empty());
}

/// Serves `Hello` as `localhost`, with a certificate from a new authority whose own is `folder/ca.pem`.
pub fn serve_tls(folder: &Path) -> u16 {
    let openssl = |arguments: &str| {
        let made = Command::new("openssl").args(arguments.split(' ')).current_dir(folder).output().expect("openssl");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    };
    std::fs::write(folder.join("names"), "subjectAltName=DNS:localhost").expect("a writable folder");
    openssl(
        "req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.pem -days 2 -subj /CN=Authority -addext keyUsage=keyCertSign",
    );
    openssl("req -newkey rsa:2048 -nodes -keyout site.key -out site.csr -subj /CN=localhost");
    openssl("x509 -req -in site.csr -CA ca.pem -CAkey ca.key -set_serial 2 -days 2 -extfile names -out site.pem");
    let chain = vec![CertificateDer::from_pem_file(folder.join("site.pem")).expect("a certificate")];
    let key = PrivateKeyDer::from_pem_file(folder.join("site.key")).expect("a key");
    #[expect(deprecated, reason = "the workspace builds rustls with ring")]
    let provider = rustls::crypto::ring::default_provider();
    let config = Arc::new(
        rustls::ServerConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()
            .expect("TLS versions")
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .expect("a TLS set-up"),
    );
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let port = listener.local_addr().expect("its address").port();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let mut tls = rustls::StreamOwned::new(
                rustls::ServerConnection::new(Arc::clone(&config)).expect("a connection"),
                stream,
            );
            std::thread::spawn(move || tls.read(&mut [0; 4096]).and_then(|_| tls.write_all(PAGE)));
        }
    });
    port
}

#[test]
fn a_certificate_error_is_an_error_unless_its_authority_is_trusted() {
    let tiller = Tiller::new();
    let port = serve_tls(tiller.home());
    let read = |host: &str| tiller.run_with("read the page", &["--url", &format!("https://{host}:{port}/")]);
    has(&read("localhost").failed("load_failed"), &["certificate"]);

    tiller.write("settings.json", json!({ "network": { "ca_file": tiller.home().join("ca.pem") } }));
    has(&read("localhost").succeeded(), &["Hello"]);
    has(&read("127.0.0.1").failed("load_failed"), &["certificate"]);

    tiller.write("settings.json", "{}");
    read("localhost").failed("load_failed");
}
