//! Rows spread over browsers that Tiller did not start.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering},
};

use serde_json::json;
use tiller_protocol::Status;
use tiller_tests::{Output, Request, Response, Site, Tiller, eventually};

use super::{
    FORM, STEPS, cookies, field, import, invited,
    remote::{Gateway, Remote},
    signing_in, start,
};
use crate::{batches::summary, http::client::Served};

const TOKEN: &str = "purple-otter";

#[track_caller]
fn assert_no_token(tiller: &Tiller, output: &Output) {
    let logs = std::fs::read_dir(tiller.home().join("logs")).expect("logs").map(|file| file.expect("a log").path());
    let files = logs.chain(["tiller.db", "tiller.db-wal"].map(|name| tiller.home().join(name)));
    let stored = Vec::from_iter(files.chain(output.result().downloads).filter_map(|path| std::fs::read(path).ok()));
    assert!(!format!("{}{output:?}", String::from_utf8_lossy(&stored.concat())).contains(TOKEN));
}

#[test]
fn a_killed_browsers_rows_move_to_the_others_unless_they_may_have_sent_something() {
    let is_doomed = |request: &Request| request.header("user-agent") == Some("doomed");
    let pages = AtomicU32::new(0);
    // Of its two rows, one is stuck before its form and one after it.
    let site = Site::empty()
        .route("/", move |request| match is_doomed(request) && pages.fetch_add(1, Ordering::SeqCst) > 0 {
            true => Response::never(),
            false => Response::html(FORM),
        })
        .route("/invite", move |it| if is_doomed(it) { Response::never() } else { Response::html("<p>Invited</p>") });
    let (doomed, survivor) = (Remote::start("doomed"), Remote::start("survivor"));
    let tiller = Tiller::new().with_env("TILLER_LOG", "trace");
    import(&tiller, &site, STEPS);
    let endpoints = [
        format!("{}?token={TOKEN}", doomed.socket),
        format!("http://me:{TOKEN}@{}/{TOKEN}", survivor.host()),
        site.other(&format!("/{TOKEN}?token={TOKEN}")),
    ];
    let mut options = Vec::from_iter(endpoints.iter().flat_map(|endpoint| ["--connect", endpoint]));
    options.extend(["--parallel", "4", "--halt-after", "1", "--approve", "all"]);
    let guests = ["Ada", "Bob", "Cy", "Dee", "Eve", "Fay"];
    let batch = start(&tiller, &guests, &options);
    let from_doomed = |path| Vec::from_iter(site.requests(path).into_iter().filter(is_doomed));
    assert!(eventually(|| (from_doomed("/").len(), from_doomed("/invite").len()) == (2, 1)));
    drop(doomed);

    let output = batch.finish();
    assert_eq!((summary(&output, Status::Unverified), invited(&site)), ([5, 0, 1, 0], guests.map(String::from).into()));
    let results = std::fs::read_to_string(&output.result().downloads[0]).unwrap();
    assert!(results.contains(&format!("{},maybe_sent,", field(&from_doomed("/invite")[0], "guest"))), "{results}");
    for told in ["lost its browser before it had sent anything", &format!("could be reached at {}", site.other(""))] {
        assert!(output.stdout.contains(told), "{}", output.stdout);
    }
    assert_no_token(&tiller, &output);
}

#[test]
fn a_browser_behind_tls_that_goes_silent_halts_the_batch_which_then_resumes() {
    let remote = Remote::start("hosted");
    let gateway = Gateway::to(remote.host(), TOKEN);
    let (pages, is_silent) = (AtomicU32::new(0), gateway.is_silent.clone());
    let site = Site::empty().page("/invite", "<p>Invited</p>").route("/", move |_| {
        is_silent.send_replace(pages.fetch_add(1, Ordering::SeqCst) > 0);
        Response::html(FORM)
    });
    let tiller = Tiller::new();
    import(&tiller, &site, STEPS);
    let (guests, authority) = (["Ada", "Bob", "Cy"], tiller.write("authority.pem", &gateway.authority));
    let batch = |endpoint: &str, more: &[&str]| {
        start(&tiller, &guests, &[&["--parallel", "1", "--approve", "all", "--connect", endpoint], more].concat())
            .finish()
    };
    let endpoint = |scheme, token| format!("{scheme}://127.0.0.1:{}?token={token}", gateway.port);
    assert!(batch(&endpoint("wss", TOKEN), &[]).failed("browsers_gone").contains("certificate"));
    assert!(batch(&endpoint("wss", "other"), &["--ca-file", &authority]).failed("browsers_gone").contains("401"));

    let halted = batch(&endpoint("https", TOKEN), &["--ca-file", &authority]);
    assert!(halted.failed("browsers_gone").contains("--resume"));
    assert_eq!(summary(&halted, Status::Failed), [1, 0, 0, 2]);
    assert_no_token(&tiller, &halted);
    drop(gateway);
    assert_eq!(summary(&batch(&remote.socket, &["--resume"]), Status::Succeeded), [3, 0, 0, 0]);
    assert_eq!(invited(&site), guests);
}

#[test]
fn a_connected_browser_lends_its_own_sign_ins_and_is_left_as_it_was() {
    let is_stuck = Arc::new(AtomicBool::new(false));
    let stuck = Arc::clone(&is_stuck);
    let site = Site::empty()
        .route("/", move |_| if stuck.load(Ordering::SeqCst) { Response::never() } else { Response::html(FORM) })
        .route("/enter", |request| signing_in(&request.query["as"]))
        .route("/invite", |it| {
            let renewed = format!("session={}; HttpOnly", field(it, "guest"));
            Response::html("<p>Invited</p>").header("set-cookie", &renewed)
        });
    let (mut remote, tiller) = (Remote::start("theirs"), Tiller::new().keeping_browser());
    let tab = remote.ask("Target.createTarget", json!({"url": site.url("/enter?as=theirs")}))["targetId"].take();
    assert!(eventually(|| remote.evaluate(&tab, "window.mark = localStorage.token") == "theirs"));
    let folder = tiller.home().join("their downloads");
    remote.ask("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
    tiller.run_with("expect \"Welcome\"", &["--url", &site.url("/enter?as=user")]).succeeded();
    import(&tiller, &site, STEPS);
    let (found, socket) = (remote.state(), remote.socket.clone());
    let options = ["--parallel", "2", "--approve", "all", "--connect", &socket];

    for (guest, sent, whose) in [("Ada", "other.test", "theirs"), ("Bob", "127.0.0.1", "user")] {
        start(&tiller, &[guest], &[&options[..], &["--send-sign-ins", sent]].concat()).finish().succeeded();
        let seen = site.requests("/invite").pop().unwrap();
        assert_eq!((cookies(&seen), field(&seen, "stored")), (format!("draft={guest} session={whose}"), whose.into()));
        assert_eq!(remote.state(), found);
    }

    is_stuck.store(true, Ordering::SeqCst);
    for (signal, guests) in [("INT", ["Cy", "Dee"]), ("KILL", ["Eve", "Fay"])] {
        let pages = site.requests("/").len();
        let batch = start(&tiller, &guests, &options);
        assert!(eventually(|| site.requests("/").len() == pages + 2));
        assert!(site.requests("/")[pages..].iter().all(|page| cookies(page) == "session=theirs"));
        assert_eq!(remote.ask("Target.getTargetInfo", json!({"targetId": tab}))["targetInfo"]["attached"], false);
        // Their tab's risky request is not held, and its download keeps its name and folder.
        let script = format!(
            "Object.assign(document.createElement('a'), {{download: '{signal}.txt', href: 'data:,hi'}}).click();
             fetch('/orders/delete', {{method: 'DELETE'}}).then(reply => [reply.status, mark, {{...localStorage}}])"
        );
        assert_eq!(remote.evaluate(&tab, &script), json!([404, "theirs", {"token": "theirs"}]));
        assert!(eventually(|| folder.join(format!("{signal}.txt")).is_file()));
        batch.signal(signal);
        assert_eq!(batch.finish().code, (signal == "INT").then_some(130));
        assert!(eventually(|| remote.state() == found), "{}\n{found}", remote.state());
    }
}

#[tokio::test]
async fn queued_tasks_outlive_their_browser_and_one_that_has_typed_is_not_taken_for_unsent() {
    let (site, tiller) = (Site::new(FORM), Tiller::new());
    let mut remotes = vec![Remote::start("0"), Remote::start("1")];
    let blocked = tiller.write("not a folder", "");
    let [first, second] = [0, 1].map(|at| remotes[at].socket.clone());
    let options = ["--connect", &first, "--connect", &second, "--parallel", "1", "--datasets", &blocked];
    let server = Served::start(&tiller, &options);
    let task = |steps: &str| json!({"task": steps, "url": site.url("/")});
    let doomed = server.start_run(task(r#"type "Ada" into Guest; wait for "Saved" up to 5 minutes"#)).await;
    let queued = server.start_run(task("read the page")).await;
    server.follow(&doomed, None).await.until("verification").await;
    remotes.remove(site.requests("/")[0].header("user-agent").unwrap().parse().unwrap());

    let lost = server.result(&doomed).await;
    assert_eq!([&lost["reason_code"], &lost["may_have_submitted"]], [&json!("browser_lost"), &json!(true)], "{lost}");
    assert_eq!(server.result(&queued).await["status"], "succeeded");
    let reply = server.task(task("read the page")).await;
    assert_eq!([&reply["success"], &reply["dataset_error"]["code"]], [&json!(true), &json!("not_saved")], "{reply}");
}
