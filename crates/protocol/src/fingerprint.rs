//! What a learned step remembers: the element that it touched, and what came of it.

use std::{collections::BTreeMap, ops::Not};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GroupKind, Role};

/// An element, told well enough to find it again after a redesign. It never holds a field's value.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Fingerprint {
    pub role: Role,
    /// Set when it is a container, such as a table or a message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<GroupKind>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What stands in for a missing name, or the label of a text that is read.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// No rewording of the name will do.
    #[serde(skip_serializing_if = "Not::not")]
    pub exact: bool,
    /// It is read, and may say something else next time. In its name, `*` stands for a number or a date.
    #[serde(skip_serializing_if = "Not::not")]
    pub varies: bool,
    /// The words that name its row or card. The element is never taken from another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<String>,
    /// The column in which those words stand.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub row_column: String,
    /// Those words may be only a part of a longer text.
    #[serde(skip_serializing_if = "Not::not")]
    pub row_in_part: bool,
    /// The header of its own column.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub column: String,
    /// The title that it stands under.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub section: String,
    /// The kind of area that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<GroupKind>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub attributes: BTreeMap<Attribute, String>,
    /// What stands before it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub follows: String,
    /// What stands after it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub precedes: String,
    /// Set when it had twins. Then only what set it apart from them is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<TwinPlace>,
    /// Look-alikes that stood on the page with it. They are never taken for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unlike: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    Id,
    Name,
    TestId,
    Href,
    Type,
    Placeholder,
    Title,
    /// What a control shows, where that is not its name.
    Text,
    Icon,
}

/// Which of several elements of one role and name it was, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TwinPlace {
    pub nth: usize,
    pub of: usize,
}

impl Fingerprint {
    /// The texts that may hold a template, such as `{{ row }}`.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        [&mut self.name, &mut self.label, &mut self.section].into_iter().chain(&mut self.row).collect()
    }

    /// With its templates filled in. A name that comes from a value may mean another element than the recorded one,
    /// so it must fit exactly, and the marks of the recorded one are dropped.
    pub fn filled<E>(&self, mut fill: impl FnMut(&str) -> Result<String, E>) -> Result<Self, E> {
        let mut filled = self.clone();
        for text in filled.texts_mut() {
            *text = fill(text)?;
        }
        let renamed = (&filled.name, &filled.label) != (&self.name, &self.label);
        if renamed || filled.section != self.section {
            filled.attributes.clear();
            filled.follows.clear();
            filled.precedes.clear();
        }
        if renamed {
            filled.exact = true;
            filled.unlike.clear();
        }
        Ok(filled)
    }
}

/// The sign that a step worked. In its texts and addresses, `*` stands for what differs from run to run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// Text that it brings up. It may be lightly reworded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shows: Vec<String>,
    /// The values in that text, which must be there to the letter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub naming: Vec<String>,
    /// The path that it leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// The method and path of a write that the site accepts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writes: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub downloads: bool,
    /// The new state of its element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub becomes: Option<ControlState>,
    /// The whole row or card of its element leaves the page.
    #[serde(skip_serializing_if = "Not::not")]
    pub removes_row: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ControlState {
    Checked,
    Unchecked,
    Expanded,
    Collapsed,
    Selected,
}

impl Effect {
    /// The texts that may hold a template.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        self.shows.iter_mut().chain(&mut self.naming).collect()
    }
}
