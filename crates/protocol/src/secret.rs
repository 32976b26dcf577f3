//! Site secrets: passwords and one-time codes that steps name and never see.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Key;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum SecretCommand {
    /// With `totp`, or an `otpauth:` value, the value is a seed and a step types the current code. `Secrets`.
    SetSecret { name: String, site: String, value: Key, totp: bool },
    /// `Secrets`.
    ListSecrets,
    /// `Secrets`.
    DeleteSecret { name: String, site: Option<String> },
    /// `GoalPasswords`: those that would reach a model if this goal were run.
    SpotPasswords { goal: String },
    /// Keeps those passwords as secrets of the site. `Text`: the goal, naming the secrets in their place.
    MakeSecrets { goal: String, site: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum SecretReply {
    Secrets { secrets: Vec<SecretSummary> },
    GoalPasswords { count: u32 },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SecretSummary {
    pub name: String,
    pub site: String,
    pub totp: bool,
}
