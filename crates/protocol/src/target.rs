//! How a step names an element, and what that name resolves to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Node, Point, Ref};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Ref(Ref),
    Css(String),
    TestId(String),
    /// In words, as they were written: `the second "Edit" link`, `"Delete" in the row "Invoice 1042"`.
    Described(String),
    /// The page's search box, wherever it is.
    SearchBox,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ref(id) => id.fmt(f),
            Self::Css(selector) => write!(f, "css {selector:?}"),
            Self::TestId(id) => write!(f, "testid {id:?}"),
            Self::Described(words) => f.write_str(words),
            Self::SearchBox => f.write_str("the search box"),
        }
    }
}

/// A resolved target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub node: Node,
    /// Where on it to act, from its top left corner, when the middle will not do: a spot on a canvas.
    pub offset: Option<Point>,
}

impl From<Node> for Element {
    fn from(node: Node) -> Self {
        Self { node, offset: None }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node.fmt(f)
    }
}

impl Node {
    pub fn is_password(&self) -> bool {
        self.hints.input_type == "password"
    }

    /// Its name, or failing that the best hint at one.
    pub fn caption(&self) -> &str {
        let hints = &self.hints;
        let choices = [&self.name, &hints.placeholder, &hints.tooltip, &hints.text, &hints.icon, &hints.field];
        choices.into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}

/// `button "Save"`
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 80;
        match self.caption() {
            "" => write!(f, "{} {}", self.role, self.id),
            caption if caption.chars().count() > LONGEST => write!(f, "{} \"{caption:.LONGEST$}…\"", self.role),
            caption => write!(f, "{} \"{caption}\"", self.role),
        }
    }
}
