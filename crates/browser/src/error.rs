//! What can go wrong, each as a sentence for the user and a stable code.

use std::{io, path::PathBuf};

use tiller_protocol::{BrowserDialog, Ref, in_seconds};

use crate::tab::{LARGEST_DOWNLOAD_GB, MOST_PAGES};

#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    #[error("No Chromium, Chrome, Edge or Brave was found: {}, or set TILLER_BROWSER to its path.", HOW_TO_GET_ONE)]
    NotFound,
    #[error("TILLER_BROWSER names {}, which is not a program: correct it, or unset it and {}.", .0.display(), HOW_TO_GET_ONE)]
    NotAProgram(PathBuf),
    #[error("The browser did not start: {0}.")]
    Launch(String),
    #[error("No browser could be reached at {address} ({why}): check that it runs with remote debugging on.")]
    Connect { address: String, why: String },
    #[error("The browser has closed or crashed: run the goal again.")]
    Closed,
    #[error("The tab has been closed.")]
    TabClosed,
    #[error("The tab has crashed: load the page again.")]
    Crashed,
    #[error("The page has not answered for {0} seconds: it is hung or very slow, so try again later.")]
    Hung(u64),
    #[error("The page was replaced while Tiller was looking at it: try again once it has loaded.")]
    Replaced,
    #[error("The page is showing a dialog (\"{}\"): accept or dismiss it first.", .0.message)]
    Dialog(BrowserDialog),
    #[error("{0} is asking for a user name and password: sign in or cancel in the tab first.")]
    SignIn(String),
    #[error("The page changed before your choice reached it: choose again.")]
    ChoiceTooLate,
    #[error("The field does not take {0:?}: choose again, or type into it.")]
    ChoiceRefused(String),
    #[error("The page is waiting to send a request that needs approval.")]
    Held,
    #[error(
        "The page opened more than {MOST_PAGES} tabs at once, which is a run's limit: close tabs once they are done with."
    )]
    TooManyTabs,
    #[error(
        "The download of {0} was stopped, as it is over the limit of {LARGEST_DOWNLOAD_GB} GB: fetch it with another program."
    )]
    DownloadTooLarge(String),
    #[error("Downloads cannot go to {} ({source}): name a folder that you can write to.", path.display())]
    DownloadFolder { path: PathBuf, source: io::Error },
    #[error("There is no device called {name:?}: choose one of {}.", known.join(", "))]
    UnknownDevice { name: String, known: Vec<&'static str> },
    #[error("{0:?} is no name for a profile: use up to 40 letters, digits, hyphens and underscores.")]
    BadProfile(String),
    #[error("{0:?} is not a site: write one like example.com or localhost:8080.")]
    BadSite(String),
    #[error("The site list (--allow-site) cannot be enforced, so the run did not start: {0}.")]
    Unenforceable(String),
    #[error("{option} cannot be used {place}: leave one of them out.")]
    Incompatible { option: &'static str, place: &'static str },
    #[error("{0:?} is not a CSS selector.")]
    BadSelector(String),
    #[error("The browser refused {method}: {message}.")]
    Refused { method: String, message: String },
    #[error("The page could not be read: {0}.")]
    Unreadable(String),
    #[error("Tiller could not use {}: {source}.", path.display())]
    File { path: PathBuf, source: io::Error },
}

const HOW_TO_GET_ONE: &str = if cfg!(target_os = "macos") {
    "install one (`brew install --cask google-chrome`)"
} else if cfg!(windows) {
    "install one (`winget install Google.Chrome`)"
} else {
    "install one (`sudo apt install chromium`)"
};

impl BrowserError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound | Self::NotAProgram(_) => "no_browser",
            Self::Launch(_) => "browser_did_not_start",
            Self::Connect { .. } => "browser_unreachable",
            Self::Closed => "browser_closed",
            Self::TabClosed => "tab_closed",
            Self::Crashed => "tab_crashed",
            Self::Hung(_) => "page_hung",
            Self::Dialog(_) => "dialog_open",
            Self::SignIn(_) => "sign_in_needed",
            Self::ChoiceTooLate | Self::ChoiceRefused(_) => "bad_value",
            Self::BadSelector(_) => "bad_selector",
            Self::TooManyTabs => "too_many_tabs",
            Self::DownloadTooLarge(_) => "download_too_large",
            Self::DownloadFolder { .. }
            | Self::UnknownDevice { .. }
            | Self::BadProfile(_)
            | Self::BadSite(_)
            | Self::Unenforceable(_)
            | Self::Incompatible { .. } => "option_refused",
            Self::Replaced | Self::Held | Self::Unreadable(_) => "page_unreadable",
            Self::Refused { .. } | Self::File { .. } => "browser_error",
        }
    }

    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        let path = path.into();
        move |source| Self::File { path, source }
    }
}

impl From<serde_json::Error> for BrowserError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// The sentences speak of "it": the caller knows which element that is.
#[derive(Debug, thiserror::Error)]
pub enum ActError {
    /// `group` is the dialog or overlay that the obstacle belongs to. A `passing` one has nothing to press.
    #[error("It is covered by {by}: close that first.")]
    Covered { by: String, group: Option<Ref>, passing: bool },
    #[error("It is no longer on the page.")]
    Detached,
    #[error("It stayed disabled: something else may need filling in first.")]
    Disabled,
    #[error("It keeps moving, so a click could land on something else.")]
    Moving,
    #[error("It cannot be scrolled into view.")]
    OutOfReach,
    #[error("It does not take text: name a field.")]
    NotEditable,
    #[error(
        "The last field changed its number when it was left, so this was not clicked; check what that field takes."
    )]
    Altered,
    #[error("It is read-only: if it opens a picker, click it and choose from that.")]
    ReadOnly,
    #[error("No field has the focus: say which one to type into.")]
    NoCaret,
    #[error("It does not take {value:?}: it wants {wanted}.")]
    BadValue { value: String, wanted: &'static str },
    #[error("It has no option {option:?}{}.", listed(", only ", offered))]
    NoOption { option: String, offered: Vec<String> },
    #[error("Several of its options fit {option:?}{}: give one in full.", listed(", namely ", fitting))]
    SeveralOptions { option: String, fitting: Vec<String> },
    #[error("It is a radio button, which is cleared by choosing another.")]
    Radio,
    #[error("It did not ask for a file: name the file field, or the button that opens the chooser.")]
    NoChooser,
    #[error("There is no key called {0:?}: write keys like Enter, ArrowDown or Control+A.")]
    UnknownKey(String),
    #[error("The page is showing a dialog (\"{}\"): accept or dismiss it first.", .0.message)]
    DialogOpen(BrowserDialog),
    #[error("It belongs to {0}, and a secret is typed only on its own site.")]
    ForeignFrame(String),
    #[error("No dialog is open.")]
    NoDialog,
    #[error("No single tab fits {title:?}{}.", listed(": the tabs are ", open))]
    NoTab { title: String, open: Vec<String> },
    #[error("This is the run's only tab, so it stays open.")]
    LastTab,
    #[error("There is no earlier page to go back to.")]
    NoHistory,
    #[error("No download finished within {}.", in_seconds(*.0))]
    NoDownload(u64),
    #[error("{url} could not be loaded: {why}.")]
    Load { url: String, why: String },
    #[error("It leads to {0}, which is closed to this run: to open that site, add --allow-site {0}.")]
    SiteClosed(String),
    /// The browser failed before any input was sent.
    #[error(transparent)]
    Browser(BrowserError),
    /// The browser failed after input was sent.
    #[error(transparent)]
    Interrupted(BrowserError),
}

fn listed(lead: &str, names: &[String]) -> String {
    const MOST: usize = 20;
    let shown: Vec<_> = names.iter().take(MOST).map(|name| format!("\"{name:.60}\"")).collect();
    match names.len() {
        0 => String::new(),
        1..=MOST => format!("{lead}{}", shown.join(", ")),
        all => format!("{lead}{} and {} more", shown.join(", "), all - MOST),
    }
}

impl From<BrowserError> for ActError {
    fn from(error: BrowserError) -> Self {
        match error {
            BrowserError::Dialog(dialog) => Self::DialogOpen(dialog),
            BrowserError::Replaced | BrowserError::Held => Self::Detached,
            other => Self::Browser(other),
        }
    }
}

impl ActError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Covered { .. } => "target_covered",
            Self::Detached => "target_gone",
            Self::Disabled => "target_disabled",
            Self::Moving => "target_moving",
            Self::OutOfReach => "target_out_of_reach",
            Self::NotEditable | Self::ReadOnly | Self::NoCaret => "not_editable",
            Self::Altered | Self::BadValue { .. } | Self::Radio => "bad_value",
            Self::NoOption { .. } | Self::SeveralOptions { .. } => "no_such_option",
            Self::NoChooser => "no_file_chooser",
            Self::UnknownKey(_) => "unknown_key",
            Self::DialogOpen(_) => "dialog_open",
            Self::ForeignFrame(_) => "secret_site",
            Self::NoDialog => "no_dialog",
            Self::NoTab { .. } | Self::LastTab => "no_such_tab",
            Self::NoHistory => "no_earlier_page",
            Self::NoDownload(_) => "no_download",
            Self::Load { .. } => "load_failed",
            Self::SiteClosed(_) => "site_closed",
            Self::Browser(error) | Self::Interrupted(error) => error.code(),
        }
    }

    /// Whether the action may have taken effect all the same. Then it must not be tried again.
    pub fn sent(&self) -> bool {
        matches!(self, Self::Interrupted(_))
    }
}
