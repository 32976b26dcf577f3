//! Finds a Chromium on this machine.

use std::{env, path::PathBuf};

use crate::BrowserError;

const COMMANDS: [&str; 10] = [
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "brave-browser",
    "brave",
];

/// `$TILLER_BROWSER`, or else the first of Chromium, Chrome, Edge and Brave that is installed.
pub fn find_browser() -> Result<PathBuf, BrowserError> {
    if let Some(named) = env::var_os("TILLER_BROWSER").filter(|named| !named.is_empty()) {
        return which::which(&named).map_err(|_| BrowserError::NotAProgram(named.into()));
    }
    let places = COMMANDS.iter().map(PathBuf::from).chain(usual_places());
    // A snap cannot open a profile in a hidden folder, so it is the last resort.
    places
        .filter_map(|place| which::which(place).ok())
        .min_by_key(|path| path.starts_with("/snap"))
        .ok_or(BrowserError::NotFound)
}

fn usual_places() -> Vec<PathBuf> {
    let under = |roots: Vec<PathBuf>, programs: &[&str]| {
        programs.iter().flat_map(|program| roots.iter().map(move |root| root.join(program))).collect()
    };
    if cfg!(target_os = "macos") {
        let roots = [Some("/Applications".into()), env::home_dir().map(|home| home.join("Applications"))];
        let programs = [
            "Google Chrome.app/Contents/MacOS/Google Chrome",
            "Chromium.app/Contents/MacOS/Chromium",
            "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            "Brave Browser.app/Contents/MacOS/Brave Browser",
        ];
        under(roots.into_iter().flatten().collect(), &programs)
    } else if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
        let programs = [
            r"Google\Chrome\Application\chrome.exe",
            r"Chromium\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
            r"BraveSoftware\Brave-Browser\Application\brave.exe",
        ];
        under(roots.map(PathBuf::from).collect(), &programs)
    } else {
        under(vec!["/opt".into()], &["google/chrome/chrome", "microsoft/msedge/msedge", "brave.com/brave/brave"])
    }
}
