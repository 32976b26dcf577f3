//! Profiles, devices and files, and the browser's limits and faults.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    thread,
};

use tiller_protocol::Status;
use tiller_tests::{Response, Site, Tiller};

#[test]
fn each_profile_keeps_its_own_sign_in_after_the_browser_has_closed() {
    let site = Site::new(
        "<p id=p></p><script>p.textContent = `Had ${document.cookie}.`; document.cookie = 'user=' + location.hash</script>",
    );
    let tiller = Tiller::new();
    let visit = |user: &str, profile: &[&str]| {
        tiller.run_with("read the page", &[&["--url", &site.url(&format!("/#{user}"))], profile].concat())
    };
    assert_eq!(visit("ada", &[]).succeeded(), "Had .");
    assert_eq!(visit("bob", &["--profile", "work"]).succeeded(), "Had .");
    assert_eq!(visit("", &["--profile", "Work"]).succeeded(), "Had user=#bob.");

    // The lock of a browser that died while the computer had another name.
    #[cfg(unix)]
    std::os::unix::fs::symlink("elsewhere-4242", tiller.home().join("profile/SingletonLock")).unwrap();
    assert_eq!(visit("", &[]).succeeded(), "Had user=#ada.");
    assert_eq!(site.requests("/").len(), 4, "no tab of an earlier browser is opened again");
    assert!(visit("", &["--profile", "../out"]).failed("option_refused").contains("letters, digits"));
}

#[test]
fn downloads_and_pdfs_get_their_folder_and_names_from_values() {
    let site = Site::new("<title>May / June</title><h1>Balance 4071</h1><a href=/report>Report</a>")
        .route("/report", |_| {
            Response::new("text/csv", "a,b").header("content-disposition", "attachment; filename=r.csv")
        });
    let tiller = Tiller::new();
    tiller.import(&format!(
        r#"format: 1
name: fetch
url: {}
parameters:
  day: ../24.12
steps:
  - do: click "Report"
    save_as: "{{{{ day }}}}"
  - click "Report"
  - save the page as PDF
  - save the page as PDF "{{{{ day }}}}"
  - save the page as PDF
"#,
        site.url("/")
    ));
    let folder = tiller.home().join("new/folder");
    let saved =
        tiller.replay("fetch", &["--download-dir", folder.to_str().unwrap()]).ended(Status::Succeeded).downloads;
    let names = ["_24.12.csv", "r.csv", "May _ June.pdf", "_24.12.pdf", "May _ June (2).pdf"];
    assert_eq!(saved, names.map(|name| folder.join(name)));
    assert_eq!(fs::read_to_string(&saved[0]).unwrap(), "a,b");

    let printed = fs::read(&saved[2]).unwrap();
    let served = printed.clone();
    let site = site.route("/", move |_| Response::new("application/pdf", served.clone()));
    let again = tiller.run(r#"expect "Balance 4071"; save the page as PDF "copy""#, &site).ended(Status::Succeeded);
    assert_eq!(fs::read(&again.downloads[0]).unwrap(), printed);

    let no_folder = ["--url", &site.url("/"), "--download-dir", saved[0].to_str().unwrap()];
    assert!(tiller.run_with("read the page", &no_folder).failed("option_refused").contains("name a folder"));
}

#[test]
fn a_device_has_its_screen_its_touch_and_its_name() {
    let site = Site::new(
        r#"<meta name=viewport content="width=device-width"><p id=p></p><a href=/wide>Wide</a>
        <script>p.textContent = `Is ${innerWidth} ${navigator.maxTouchPoints} ${matchMedia('(pointer: coarse)').matches}`</script>"#,
    )
    .page("/wide", "<button style='margin: 1500px 0 0 800px' onclick=\"report('far'); this.remove()\">Far</button>");
    let tiller = Tiller::new();
    let on = |device| {
        tiller.run_with(
            r#"expect "Is 412 5 true"; click "Wide"; click "Far""#,
            &["--url", &site.url("/"), "--device", device],
        )
    };
    on("Pixel 7").succeeded();
    site.saw(&["far"]);
    assert!(site.requests("/")[0].header("user-agent").unwrap().contains("Android"));
    assert!(on("toaster").failed("option_refused").contains("iphone, iphone-se, pixel"));
}

#[test]
fn too_large_a_download_and_too_many_tabs_are_refused_at_once() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let huge = format!("http://{}/film.bin", server.local_addr().unwrap());
    thread::spawn(move || {
        let head = "HTTP/1.1 200 OK\r\nContent-Disposition: attachment\r\nContent-Length: 3000000000\r\n\r\n";
        let mut open = Vec::new();
        for mut stream in server.incoming().map_while(Result::ok) {
            if stream.read(&mut [0; 4096]).is_ok() && stream.write_all(&[head.as_bytes(), &[0; 4096]].concat()).is_ok()
            {
                open.push(stream);
            }
        }
    });
    let site = Site::new(&format!(
        r#"<a href={huge}>Film</a><button onclick="for (let n = 0; n < 13; n++) window.open()">Tabs</button>"#
    ));
    let tiller = Tiller::new().keeping_browser();
    assert!(tiller.run(r#"click "Film"; wait for the download"#, &site).failed("download_too_large").contains("2 GB"));
    assert!(tiller.run(r#"click "Tabs""#, &site).failed("too_many_tabs").contains("12 tabs"));
    assert_eq!(fs::read_dir(tiller.home().join("downloads")).unwrap().count(), 0);
}
