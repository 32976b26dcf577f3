//! What the window offers as a browser: zoom, find, downloads, error pages and the real window.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each names its reply; the others give `Done`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum BrowsingCommand {
    /// For the site that the live tab shows.
    Zoom {
        change: ZoomChange,
    },
    /// Highlights a text in the live tab, or with an empty one nothing. `index` is the match to show, and wraps round;
    /// with none it is the first from the top of the view. `Found`.
    FindInPage {
        text: String,
        index: Option<i32>,
    },
    /// `Browsing`, as soon as it differs from `known`.
    AwaitBrowsing {
        known: Option<BrowsingState>,
    },
    /// In the system's file manager.
    ShowDownload {
        id: String,
    },
    CancelDownload {
        id: String,
    },
    /// Takes those that have ended off the list. Their files stay.
    ClearDownloads,
    /// Closes the headless browser, and opens the live tab's page in an ordinary one with the same profile.
    OpenRealWindow,
    CloseRealWindow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum BrowsingReply {
    /// `index` counts from 0.
    Found {
        index: u32,
        total: u32,
    },
    Browsing {
        state: BrowsingState,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ZoomChange {
    In,
    Out,
    Reset,
}

/// What holds for all of the window's tabs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BrowsingState {
    /// Newest first.
    pub downloads: Vec<ListedDownload>,
    pub real_window: RealWindow,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ListedDownload {
    pub id: String,
    pub name: String,
    pub bytes: u64,
    /// Not every site says.
    pub total_bytes: Option<u64>,
    pub stage: DownloadStage,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DownloadStage {
    Running,
    Saved { path: PathBuf },
    Cancelled,
    Failed { why: String },
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RealWindow {
    #[default]
    Closed,
    Open {
        url: String,
    },
    /// The sign-ins are being saved, and the tab is on its way back.
    Closing,
    /// It is closed, and this is what went wrong with the last one.
    Failed {
        why: String,
    },
}

/// Why the live tab has no page to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct LoadFailure {
    pub kind: FailureKind,
    /// Chromium's name for it, or the HTTP status.
    pub code: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    NoSuchHost,
    Refused,
    HungUp,
    TimedOut,
    Offline,
    Certificate,
    Proxy,
    Redirects,
    /// An error status, with no page of the site's own.
    Status,
    Crashed,
    Other,
}
