//! Approvals, and what the user can set about them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Mark;

/// How much the gate asks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Careful,
    #[default]
    Normal,
    Off,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct GateSettings {
    /// For every site that has no level of its own.
    pub level: Level,
    pub allowances: Vec<Allowance>,
    /// `HOST[:PORT]`s that count as public although their addresses are private, such as a tunnel's near end.
    pub public_sites: Vec<String>,
}

/// "Always allow this on this site".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Allowance {
    /// The host, with its port.
    pub site: String,
    pub risk: Risk,
    /// What is allowed, in words: `click button "Send"`.
    pub action: String,
}

/// What a risky action gets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalPolicy {
    Ask,
    #[default]
    Deny,
    All,
    /// Nobody is there to ask: it is denied, unless the user gave a standing allowance.
    Standing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Approval {
    pub id: u32,
    pub action: String,
    pub element: Option<Mark>,
    pub site: String,
    /// What is about to be sent. Passwords are masked.
    pub values: Vec<FieldValue>,
    pub risk: Risk,
    pub why: String,
    /// Whether "Always allow this on this site" is on offer.
    #[serde(default)]
    pub allowable: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct FieldValue {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    Spend,
    Delete,
    Send,
    Account,
    SignOut,
    Upload,
    /// Any other form that is sent, which only the careful level asks about, or a press that got no review.
    Form,
    /// An account or settings page. Only the careful level asks.
    Settings,
    /// Text that was read on one site is about to reach another.
    Leak,
    /// An address on this computer or its network, after a public site.
    PrivateAddress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Approved,
    Rejected,
    /// The user took the tab over, or the run ended, before choosing.
    Voided,
}
