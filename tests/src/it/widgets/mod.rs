//! Widgets from npm, used as their own documentation shows (`tests/widgets`), and judged by their own state.

mod components;
mod editors;
mod lists;

use std::path::Path;

use serde_json::Value;
use tiller_tests::{Site, Tiller, eventually};

/// `page` is a file's name in `tests/widgets/pages`.
fn site(page: &str) -> Site {
    let bundles = Path::new(env!("CARGO_MANIFEST_DIR")).join("widgets/dist");
    assert!(bundles.join(page).with_extension("js").is_file(), "{page} is not bundled; scripts/test does that");
    let styled = bundles.join(page).with_extension("css").is_file();
    let styles = if styled { format!(r#"<link rel="stylesheet" href="/lib/{page}.css">"#) } else { String::new() };
    Site::new(&format!(r#"<title>{page}</title>{styles}<body><script src="/lib/{page}.js"></script>"#))
        .folder("/lib/", bundles)
}

/// Runs the steps on the page, which may have a `?variant`, and asserts that its widgets then hold `expected`.
#[track_caller]
fn steps_leave(page: &str, steps: &str, expected: Value) {
    let (name, variant) = page.split_once('?').unwrap_or((page, ""));
    let site = site(name);
    let options = ["--url", &site.url(&format!("/?{variant}")), "--approve", "all"];
    Tiller::new().run_with(&format!("{steps}\nclick \"Show state\""), &options).succeeded();
    assert!(eventually(|| !site.reports().is_empty()), "the page did not report its state");
    let mut state: Value = serde_json::from_str(&site.reports()[0]).expect("the state as JSON");
    state.as_object_mut().expect("an object").retain(|widget, _| expected.get(widget).is_some());
    assert_eq!(state, expected);
}
