//! What a learned step remembers: the element that it touched, and what came of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Role;

/// An element, told well enough to find it again after a redesign.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fingerprint {
    pub role: Role,
    pub name: String,
    /// The words that name its row or card. The element is never taken from another.
    pub row: Option<String>,
}

impl Fingerprint {
    /// The texts that may hold a template, such as `{{ row }}`.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        [&mut self.name].into_iter().chain(&mut self.row).collect()
    }
}

/// The sign that a step worked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// Text that it brings up.
    pub shows: Vec<String>,
}

impl Effect {
    /// The texts that may hold a template.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        self.shows.iter_mut().collect()
    }
}
