//! A file of format 1 that uses most of the language, run by Tiller and, once exported, by Playwright.

use std::{
    path::Path,
    process::{Command, Output},
    sync::atomic::{AtomicUsize, Ordering},
};

use serde_json::json;
use tiller_protocol::Status;
use tiller_tests::{Response, Site, Tiller};

const THANK: &str = r#"format: 1
name: thank
parameters: {who: , word: Thanks}
steps:
  - go to https://shop.example/thanks?who={{ who }}
  - read css "p" as said
outputs: {said: "{{ word }} {{ said }}"}"#;

const CARD: &str = "<section aria-label=Card>Number 12</section><dl><dt>Fee<dd>$5.00</dl>";

/// The shop, and a Tiller that has the workflows. The first order finds the shop busy.
fn shop() -> (Site, Tiller) {
    let orders = AtomicUsize::new(0);
    let site = Site::new("<form method=post action=/in><label>Password <input type=password name=p></label></form>")
        .route("/in", |_| Response::redirect("/shop"))
        .page("/shop", include_str!("shop.html"))
        .route("/order", move |_| {
            Response::new(
                "text/plain",
                if orders.fetch_add(1, Ordering::SeqCst) == 0 { "Busy" } else { "Order 77 is placed" },
            )
        })
        .route("/receipt", |_| {
            Response::new("text/csv", "paid").header("content-disposition", "attachment; filename=r.csv")
        })
        .page("/help", "<title>Help</title><label>Phone <input value='+44 1 & 2'></label>")
        .route("/thanks", |request| Response::html(&format!("<p>{}", request.query["who"])));
    let tiller = Tiller::new();
    for file in [include_str!("format-1.yaml"), THANK] {
        tiller.import(&file.replace("https://shop.example", &site.url("")));
    }
    tiller.write("list.txt", "two bags");
    (site, tiller)
}

#[track_caller]
fn was_ordered_from(site: &Site) {
    site.saw(&["Added Tea (green)", "Added Kettle", "Rated 1212.30"]);
    let order = r#"It's "urgent" `${1}` \ </script> {{secret:shop}} 1a 2large|Large|true|28 Feb 31|two bags"#;
    assert_eq!(Vec::from_iter(site.requests("/order").into_iter().map(|it| it.body)), [order, order]);
    assert_eq!(site.requests("/in")[0].body, "p=open-sesame");
    assert_eq!(site.requests("/thanks")[0].query["who"], "+44 1 & 2");
}

#[test]
fn a_file_of_format_1_still_runs() {
    let (site, tiller) = shop();
    super::keep_secret(&tiller, "shop", "open-sesame");
    let list = tiller.home().join("list.txt");
    let result = tiller.replay("order-supplies", &["--approve", "all", "--file", list.to_str().unwrap()]);
    let result = result.ended(Status::Succeeded);
    was_ordered_from(&site);
    assert_eq!((&result.outputs["sum"], result.model_calls), (&json!(1212.3), 0));
    assert!(result.downloads[0].ends_with("receipt-Large.csv"), "{:?}", result.downloads);
}

/// Exports each workflow, and runs them all in one Playwright.
fn playwright(tiller: &Tiller, names: &[&str], variables: &[(&str, &str)]) -> Output {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("playwright");
    // Inside the project, so that the exports find its packages.
    let folder = tempfile::Builder::new().prefix("exported-").tempdir_in(&project).unwrap();
    for name in names {
        let export = tiller.command(&["workflow", "export", name, "--playwright"]);
        assert_eq!(export.code, Some(0), "{}", export.stderr);
        std::fs::write(folder.path().join(format!("{name}.spec.ts")), export.stdout).unwrap();
    }
    let mut node = Command::new("node");
    node.args(["node_modules/@playwright/test/cli.js", "test"]).current_dir(project).envs(variables.iter().copied());
    node.env("EXPORTS", folder.path()).env("CHROMIUM", tiller_browser::find_browser().unwrap());
    node.env("TILLER_FILES", tiller.home()).env("FORCE_COLOR", "0").output().expect("node runs")
}

#[test]
fn exports_pass_in_playwright_and_fail_where_the_effect_does_not_come() {
    let (site, tiller) = shop();
    let club = Site::new(
        r#"<table><tr><td>Chess<td><a href="/form?club=chess">Open</a><tr><td>Choir<td><a href="/form?club=choir">Open</a></table>"#,
    )
    .page("/form", "<form method=post><p>Full name <input name=who><p><input type=submit formaction=/join value=Join></form>")
    .route("/join", |request| Response::html(&format!("<p role=status>Welcome aboard, {}.</p>{CARD}", &request.body[4..])));
    let goal = r#"click "Open" in the row "Choir"; type "Ada" into the Full name field; click "Join"
        read the Card; read the Fee"#;
    tiller.run_with(goal, &["--url", &club.url("/"), "--approve", "all", "--save-as", "join"]).succeeded();
    let refused = "{do: click \"Join\", effect: {address: /Goodbye}}";
    tiller.import(&format!("{{format: 1, name: refused, url: '{}', steps: [{refused}]}}", club.url("/form")));

    let club = club.page("/marked", "<button data-cy=go>Go</button>");
    let marked = "'click testid \"go\"'";
    tiller.import(&format!("{{format: 1, name: marked, url: '{}', steps: [{marked}]}}", club.url("/marked")));

    let variables = [
        ("TILLER_SECRET_SHOP", "open-sesame"),
        ("TILLER_PARAMETER_FULL_NAME", "Bob"),
        ("TILLER_PARAMETER_ROW", "Chess"),
    ];
    let output = playwright(&tiller, &["order-supplies", "join", "marked", "refused"], &variables);
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(["3 passed", "1 failed", "Goodbye"].iter().all(|words| report.contains(words)), "{report}");
    was_ordered_from(&site);
    assert_eq!(club.requests("/form")[1].query["club"], "chess");
    assert_eq!(club.requests("/join")[1].body, "who=Bob");
}
