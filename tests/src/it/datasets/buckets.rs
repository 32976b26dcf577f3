//! Uploads: to a real S3 server, and to a stand-in for Google's.

use std::{
    net::TcpListener,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use tiller_tests::{Response, Site, Tiller};

use super::{
    export, files, id,
    seaweed::{KEY, SECRET, Seaweed},
};

/// Has none of the developer's credentials. Every address that it could ask, the cloud's metadata too, is the site's.
fn confined_to(site: &Site) -> Tiller {
    let inherited =
        std::env::vars().map(|(name, _)| name).filter(|it| it.starts_with("AWS_") || it.starts_with("GOOGLE_"));
    let mut tiller = inherited.fold(Tiller::new(), |tiller, name| tiller.with_env(&name, ""));
    let (url, home) = (site.url(""), tiller.home().display().to_string());
    for (names, value) in [
        (&["AWS_ENDPOINT_URL", "AWS_METADATA_ENDPOINT", "GOOGLE_BASE_URL"][..], url.as_str()),
        (&["GCE_METADATA_HOST", "GCE_METADATA_IP"], url.trim_start_matches("http://")),
        (&["HOME", "APPDATA"], &home),
        (&["NO_PROXY", "no_proxy"], "127.0.0.1"),
        (&["TILLER_INSTANCE_CREDENTIALS"], ""),
    ] {
        tiller = names.iter().fold(tiller, |tiller, name| tiller.with_env(name, value));
    }
    tiller
}

/// Gives the message, which must say where the local copy is.
#[track_caller]
fn refused(tiller: &Tiller, run: &str, to: &str) -> String {
    let output = tiller.command(&["history", "export", run, to]);
    assert_eq!((output.code, output.stdout.as_str()), (Some(1), ""), "{output:?}");
    let kept = output.stderr.split_once("is kept in ").and_then(|(_, rest)| rest.split_once(';'));
    assert!(kept.is_some_and(|(path, _)| files(path.as_ref()).contains_key("meta.json")), "{output:?}");
    output.stderr
}

#[test]
fn a_failed_upload_to_s3_keeps_the_copy_and_repeating_it_brings_every_byte() {
    let site = Site::new("<label>名前 <input></label>");
    let tiller = confined_to(&site);
    let run = id(&tiller.run(r#"type "Ada" into "名前"; expect "名前""#, &site));
    let (s3, to) = (Seaweed::serve("runs"), "s3://runs/team a/");

    assert!(refused(&tiller, &run, to).contains("Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"));
    assert!(site.requests("/latest/api/token").is_empty());
    let tiller = tiller.with_env("AWS_ACCESS_KEY_ID", KEY).with_env("AWS_SECRET_ACCESS_KEY", "wrong");
    let tiller = tiller.with_env("AWS_ENDPOINT_URL", "no address");
    assert!(refused(&tiller, &run, to).contains("AWS_ENDPOINT_URL must be an address"));

    // It takes a connection and drops it.
    let broken = TcpListener::bind("127.0.0.1:0").unwrap();
    let tiller = tiller.with_env("AWS_ENDPOINT_URL", &format!("http://{}", broken.local_addr().unwrap()));
    std::thread::spawn(move || broken.incoming().for_each(drop));
    assert!(refused(&tiller, &run, to).to_lowercase().contains("connection"));

    let tiller = tiller.with_env("AWS_ENDPOINT_URL", &s3.endpoint());
    assert!(refused(&tiller, &run, to).contains("refused it (SignatureDoesNotMatch"));
    let tiller = tiller.with_env("AWS_SECRET_ACCESS_KEY", SECRET);
    for _ in 0..2 {
        let dataset = export(&tiller, &run, Some(to));
        let folder = format!("runs/team a/type-ada-into-名前-expect-名前-{run}");
        assert_eq!((&dataset.location, dataset.pictures), (&format!("s3://{folder}"), 2));
        for (name, bytes) in files(&dataset.path) {
            assert!(s3.get(&format!("{folder}/{name}")) == Some(bytes), "{name}");
        }
        assert_eq!(String::from_utf8(s3.get("runs").unwrap()).unwrap().matches("<Key>").count(), 5);
    }
}

#[test]
fn an_upload_to_google_ends_with_the_meta_and_never_asks_for_the_machines_credentials() {
    const TOKEN: &str = "/computeMetadata/v1/instance/service-accounts/default/token";
    let mut site = Site::new("<p>Hello</p>");
    let tiller = confined_to(&site);
    let run = id(&tiller.run("read the page", &site));
    let paths =
        ["0001%2Epng", "0001%2Ejson", "meta%2Ejson"].map(|file| format!("/runs/read%2Dthe%2Dpage%2D{run}%2F{file}"));
    let down = Arc::new(AtomicBool::new(true));
    for path in &paths {
        let (down, is_picture) = (Arc::clone(&down), path.ends_with("png"));
        site = site.route(path, move |request| {
            if is_picture && down.load(Ordering::SeqCst) {
                let echo = request.header("authorization").unwrap_or_default();
                let error =
                    format!("<Error><Code>Busy</Code><Message>Later.</Message><Request>{echo}</Request></Error>");
                return Response::new("application/xml", error).status(503);
            }
            Response::new("text/plain", "").header("etag", "\"1\"")
        });
    }
    let [picture, _, meta] = &paths;

    assert!(refused(&tiller, &run, "gs://runs").contains("Set GOOGLE_APPLICATION_CREDENTIALS"));
    let tiller = tiller.with_env("GOOGLE_BEARER_TOKEN", "of-the-user");
    assert!(refused(&tiller, &run, "gs://other").contains("bucket was not found"));
    let said = refused(&tiller, &run, "gs://runs");
    assert!(said.contains("Busy: Later") && !said.contains("of-the-user"), "{said}");
    assert_eq!((site.requests(picture).len(), site.requests(meta).len()), (4, 0));

    down.store(false, Ordering::SeqCst);
    let dataset = export(&tiller, &run, Some("gs://runs"));
    assert_eq!(dataset.location, format!("gs://runs/read-the-page-{run}"));
    let sent = site.requests(meta).remove(0);
    assert_eq!((sent.method.as_str(), sent.header("authorization")), ("PUT", Some("Bearer of-the-user")));
    assert_eq!(sent.body.as_bytes(), files(&dataset.path)["meta.json"]);
    assert_eq!(site.requests(picture)[4].header("content-type"), Some("image/png"));
    assert!(site.requests(TOKEN).is_empty());
}
