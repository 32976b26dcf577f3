//! Eyes and hands on small pages: each test is a page, some plain steps, and what the site saw.

mod files;
mod frames;
mod glancing;
pub mod host;
pub mod loading;
mod manual;
mod observing;
mod pictures;
mod pointing;
mod settling;
mod shortcuts;
mod tabs;

use tiller_protocol::{Change, EventBody};
use tiller_tests::{Output, Site, Tiller};

/// Reports a real event's effect, and shows it.
const DID: &str = "<p id=out role=status style='position:fixed;right:0;top:0;margin:0'></p>\
    <script>did = (text, e = event) => { if (e?.isTrusted === false) return; report(text); out.textContent = text }</script>";

fn site(html: &str) -> Site {
    Site::new(&format!("{DID}{html}"))
}

fn run(goal: &str, site: &Site) -> Output {
    Tiller::new().run(goal, site)
}

/// For a goal whose target is not there, without the usual wait for it.
fn hasty() -> Tiller {
    let tiller = Tiller::new();
    tiller.write("settings.json", r#"{"ladder":{"target_seconds":1}}"#);
    tiller
}

#[track_caller]
fn observe(site: &Site) -> String {
    let output = Tiller::new().command(&["observe", &site.url("/")]);
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    output.stdout
}

#[track_caller]
fn has(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
fn lacks(text: &str, unwanted: &[&str]) {
    for part in unwanted {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

/// The changes of each step, as one text a step.
fn changes(output: &Output) -> Vec<String> {
    let told =
        |changes: Vec<Change>| changes.iter().map(|change| format!("{:?}: {}\n", change.kind, change.text)).collect();
    let steps = output.events().into_iter().filter(|event| event.step.is_some());
    steps
        .filter_map(
            |event| if let EventBody::Verification { changes, .. } = event.body { Some(told(changes)) } else { None },
        )
        .collect()
}
