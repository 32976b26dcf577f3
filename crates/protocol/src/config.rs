//! The settings one at a time, by dotted keys such as `ladder.threshold`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// Each gives `Entries`: what the key now holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum ConfigCommand {
    /// With no key, all of them.
    GetSetting { key: Option<String> },
    /// `value` is as a person types it: JSON, bare text, a list with commas, or a model's `PROVIDER:NAME`.
    SetSetting { key: String, value: String },
    /// Goes back to the default.
    UnsetSetting { key: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum ConfigReply {
    /// `value` is the whole, and `entries` are its parts.
    Entries { value: Value, entries: Vec<SettingEntry> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SettingEntry {
    pub key: String,
    pub value: Value,
}
