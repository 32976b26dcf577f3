//! `tiller history`: its filters, and a run as a page for a colleague.

use std::fs;

use serde_json::Value;
use tiller_tests::{Site, Tiller};

#[test]
fn a_run_is_found_by_its_filters_and_exports_as_one_inert_page() {
    let site = Site::new(
        r#"<title></title><script>document.title = '<img src=x onerror=alert(1)>'</script>
        <label>Name <input></label> <label>Password <input type=password></label>
        <button style="display: block; margin-top: 3000px" onclick="this.textContent = 'Welcome'">Join</button>"#,
    );
    let tiller = Tiller::new().keeping_browser();
    let goal =
        r#"type "<script>Ada</script>" into Name; type "hunter2-x" into Password; click "Join"; expect "Welcome""#;
    let joined = tiller.run(goal, &site);
    joined.succeeded();
    let run = joined.events()[0].run.to_string();
    let empty = tiller.run("", &site).events()[0].run.to_string();

    let listed = |flags: &[&str]| {
        let output = tiller.command(&[&["history", "list", "--json"], flags].concat());
        assert_eq!(output.code, Some(0), "{}", output.stderr);
        Vec::from_iter(output.stdout.lines().map(|line| line.parse::<Value>().unwrap()["run"].clone()))
    };
    assert_eq!(listed(&["--site", &site.url("/"), "--status", "succeeded", "--since", "2020-01-31"]), [run.as_str()]);
    assert_eq!(listed(&["--status", "failed", "--until", "9999-12-31"]), [empty.as_str()]);
    for flags in [["--search", "hunter2"], ["--site", "elsewhere.test"], ["--until", "2020-01-31"]] {
        assert!(listed(&flags).is_empty(), "{flags:?}");
    }
    for flags in [["--status", "fine"], ["--since", "2026-02-30"], ["--site", "not a site"]] {
        let output = tiller.command(&[&["history", "list"], &flags[..]].concat());
        assert!(output.code != Some(0) && output.stderr.contains(flags[1]), "{}", output.stderr);
    }

    let file = tiller.home().join("join.html").display().to_string();
    assert_eq!(tiller.command(&["history", "export", &run[..6], "--html", &file]).stdout.trim(), file);
    let page = fs::read_to_string(&file).unwrap();
    assert!(
        page.contains("default-src 'none'") && page.contains("&lt;script&gt;Ada") && page.contains("&lt;img src=x")
    );
    assert!(!page.contains("<script") && !page.contains("hunter2"));
    // The last picture is of the page after the click, and shows the end too.
    let count = |text| page.matches(text).count();
    assert_eq!([count("<li>"), count("<img "), count("<img src=\"data:image/jpeg"), count("\"mark\"")], [4, 4, 4, 3]);
    // The button had to be scrolled to, so the picture of the step before could not serve for it.
    let own = |step| tiller.home().join(format!("screenshots/{run}/{step}-before-1.jpg")).exists();
    assert_eq!([1, 2, 3].map(own), [true, false, true]);
    let read = tiller.command(&["observe", &Site::new(&page).url("/")]).stdout;
    assert!(read.contains("4 steps on 127.0.0.1") && read.contains("<script>Ada</script>"), "{read}");

    fs::remove_dir_all(tiller.home().join("screenshots")).unwrap();
    let saved = tiller.command(&["history", "export", &run, "--html"]).stdout;
    let page = fs::read_to_string(saved.trim()).unwrap();
    assert!(saved.contains("downloads") && page.contains("Join") && !page.contains("<img"));
    assert!(tiller.command(&["history", "export", &empty, "--html"]).stderr.contains("took no step"));
}
