//! The window's tabs. Each has its own page, conversation and run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

/// Names a tab for as long as the program runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
pub struct TabId(pub u32);

/// Each gives `Strip`, unless it names another reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum TabCommand {
    /// Opens one at the end, in front. `address` is read as the address bar reads it.
    NewTab {
        address: Option<String>,
    },
    ShowTab {
        tab: TabId,
    },
    /// Stops its run and discards its recording. The last tab gives way to a new one.
    CloseTab {
        tab: TabId,
    },
    /// By its place in [`TabStrip::closed`].
    ReopenTab {
        index: usize,
    },
    MoveTab {
        tab: TabId,
        to: usize,
    },
    /// `Conversation`.
    ShowConversation {
        tab: TabId,
    },
    /// Empties the tab's conversation. Its runs stay in the history.
    NewChat {
        tab: TabId,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum TabReply {
    Strip {
        strip: TabStrip,
    },
    /// The tab's latest runs, oldest first.
    Conversation {
        runs: Vec<RunId>,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct TabStrip {
    /// Grows with every change.
    pub version: u64,
    /// From left to right. There is always one.
    pub tabs: Vec<StripTab>,
    pub front: TabId,
    /// Those that can be reopened, the last closed first.
    pub closed: Vec<TabPage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct StripTab {
    pub id: TabId,
    /// Its own page, and then the pop-ups that share its conversation and its run.
    pub pages: Vec<TabPage>,
    /// A page's dialog waits for an answer.
    pub asking: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TabPage {
    pub title: String,
    pub url: String,
    /// A small PNG in base64, which Tiller has written itself.
    pub icon: Option<String>,
    pub loading: bool,
    /// Of its tab's pages, it is the one that shows.
    pub current: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SearchSettings {
    /// Where the address bar sends words that are no address, with `%s` in their place. With none, it refuses them.
    pub url: Option<String>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { url: Some("https://duckduckgo.com/?q=%s".to_owned()) }
    }
}
