//! The healing benchmark's two halves: capturing pages from Chromium, and scoring the captures.
//! `scripts/bench/healing` serves the pages and runs this.

mod capture;
mod score;
mod speed;

use std::{
    collections::BTreeMap,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tiller_protocol::{Ref, Snapshot};

type Done<T> = Result<T, Box<dyn Error>>;

/// A page before and after a real redesign.
#[derive(Deserialize)]
struct Pair {
    set: String,
    half: String,
    old: Page,
    new: Page,
}

#[derive(Deserialize)]
struct Page {
    name: String,
    url: String,
    /// Plain steps that set the scene.
    steps: String,
    mutations: usize,
}

impl Page {
    /// Holds the page as it is, and then each mutation. It holds none if the page does not work.
    fn file(&self, cache: &Path) -> PathBuf {
        cache.join("captures").join(format!("{}.json", self.name))
    }
}

#[derive(Serialize, Deserialize)]
struct Capture {
    page: Snapshot,
    /// For each thing that can be done on the page, the elements that do it.
    truth: BTreeMap<String, Vec<Ref>>,
}

fn read<T: DeserializeOwned>(file: &Path) -> Done<T> {
    Ok(serde_json::from_slice(&fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?)?)
}

fn run(arguments: &[&str]) -> Done<()> {
    match arguments {
        ["capture", cache, seconds] => {
            tokio::runtime::Runtime::new()?.block_on(capture::all(Path::new(cache), seconds.parse()?))
        }
        ["score", cache, half, rest @ ..] => score::report(Path::new(cache), half, rest == ["misses"]),
        ["speed"] => speed::report(),
        _ => Err("usage: healing capture CACHE SECONDS | score CACHE HALF [misses] | speed".into()),
    }
}

fn main() -> ExitCode {
    if let Some(code) = tiller_browser::host_main() {
        return code;
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
