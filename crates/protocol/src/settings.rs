//! What the user can set. Keys are not here: they go to the keychain.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GateSettings, Level, Method, NotificationSettings, SearchSettings};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// The planner. With none, only plain steps run.
    pub model: Option<ModelChoice>,
    /// A cheaper model for picking an element from a shortlist. With none, the planner's.
    pub identifier: Option<ModelChoice>,
    /// A stronger model for when a run is stuck.
    pub strategist: Option<ModelChoice>,
    /// Gives the gate a second opinion of what a model is about to press. It can only make the gate ask more.
    pub reviewer: Option<ModelChoice>,
    pub ladder: LadderSettings,
    pub network: NetworkSettings,
    pub gate: GateSettings,
    pub sites: Vec<SiteSettings>,
    pub prediction: PredictionSettings,
    pub history: HistorySettings,
    pub search: SearchSettings,
    pub budgets: BudgetSettings,
    pub theme: Theme,
    pub notifications: NotificationSettings,
}

/// A saved site, and what holds there.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SiteSettings {
    /// `HOST[:PORT]`. It covers its subdomains, and with no port every port.
    pub host: String,
    /// What a goal may call it, as in "in Linear".
    pub name: Option<String>,
    /// Where such a goal starts. With none, at the host's first page.
    pub url: Option<String>,
    /// With none, the overall level.
    pub level: Option<Level>,
    /// The workflow that signs in, when a run meets the site's sign-in wall.
    pub sign_in: Option<String>,
    /// The same for each named profile. A profile never signs in with another's workflow.
    pub profile_sign_ins: BTreeMap<String, String>,
    /// Labels of fields and headers of columns whose values are masked.
    pub masked_fields: Vec<String>,
    /// Regular expressions whose matches are masked.
    pub masked_patterns: Vec<String>,
    /// No picture of the site is stored, or shown to a model.
    pub no_screenshots: bool,
    /// Only a model on this computer may see the site.
    pub local_model_only: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct PredictionSettings {
    /// A next action of this probability or more is suggested.
    pub threshold: f64,
}

impl Default for PredictionSettings {
    fn default() -> Self {
        Self { threshold: 0.5 }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct HistorySettings {
    /// How long a run's screenshots are kept. With none, for as long as the run.
    pub screenshot_days: Option<u32>,
    /// How long a run is kept. With none, until it is deleted.
    pub run_days: Option<u32>,
}

impl Default for HistorySettings {
    fn default() -> Self {
        Self { screenshot_days: Some(90), run_days: None }
    }
}

/// The limits of a run that is given none of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct BudgetSettings {
    /// For a goal. A workflow has bounds of its own.
    pub max_steps: u32,
    pub max_cost_usd: f64,
    /// For the whole run, pauses and questions included.
    pub timeout_seconds: Option<u64>,
    /// A run that costs more is pointed out, but not stopped.
    pub alert_usd: Option<f64>,
}

impl Default for BudgetSettings {
    fn default() -> Self {
        Self { max_steps: 50, max_cost_usd: 1.0, timeout_seconds: None, alert_usd: Some(0.1) }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    pub provider: Provider,
    pub name: String,
    /// With none, the provider's usual address.
    #[serde(default)]
    pub base_url: Option<String>,
}

/// `PROVIDER:NAME`
impl fmt::Display for ModelChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.provider, self.name)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    /// OpenAI, and any server that is compatible with it.
    OpenAi,
    Anthropic,
    Gemini,
    Ollama,
}

impl Provider {
    pub const ALL: [Self; 4] = [Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Ollama];
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LadderSettings {
    /// The methods to try, in order. One that is left out is never used.
    pub order: Vec<Method>,
    /// An answer with less confidence than this makes the question climb.
    pub threshold: f64,
    /// Whether a model may pick an element that scoring cannot settle.
    pub identify: bool,
    /// How long a target that is not there yet is waited for.
    pub target_seconds: u32,
    /// How long one call to a model may take, retries included.
    pub model_seconds: u32,
    /// How long a question waits for the user.
    pub human_seconds: u32,
    /// How many times a minute a run may climb to the identifier, vision or the strategist.
    pub paid_climbs_a_minute: u32,
}

impl Default for LadderSettings {
    fn default() -> Self {
        Self {
            order: Method::ALL.to_vec(),
            threshold: 0.7,
            identify: true,
            target_seconds: 5,
            model_seconds: 300,
            human_seconds: 1800,
            paid_climbs_a_minute: 12,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct NetworkSettings {
    /// A proxy for the browser: `http://host:port` or `socks5://host:port`.
    pub proxy: Option<String>,
    /// Hosts that skip the proxy, separated by commas.
    pub proxy_bypass: Option<String>,
    /// A PEM file of private certificate authorities to trust besides the system's.
    pub ca_file: Option<PathBuf>,
    /// How long a page load, or a write that an action sent, is waited for.
    pub load_seconds: u32,
}

impl Default for NetworkSettings {
    fn default() -> Self {
        Self { proxy: None, proxy_bypass: None, ca_file: None, load_seconds: 90 }
    }
}
