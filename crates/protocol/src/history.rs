//! Finding past runs, and handing one on.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{RunId, Status};

/// Each names its reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum HistoryCommand {
    /// `RunSites`: those with the most runs, in the order of the alphabet.
    ListRunSites,
    /// `Text`: the run as an illustrated how-to, in one HTML page that needs no other file.
    ExportHowTo { run: RunId },
    /// Writes that page to the downloads folder. `Saved`.
    DownloadHowTo { run: RunId },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum HistoryReply {
    RunSites { sites: Vec<String> },
}

/// A run must fit all that is given.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct RunFilter {
    /// Words, each of which is somewhere in the goal, the address, the steps or the answer.
    pub search: Option<String>,
    pub status: Option<Status>,
    /// `HOST[:PORT]`. It covers its subdomains, and with no port every port.
    pub site: Option<String>,
    /// Started at this moment or later.
    pub since_ms: Option<u64>,
    /// Started before this moment.
    pub before_ms: Option<u64>,
}
