//! A page as a person would see it, at one moment.

use std::{collections::BTreeSet, fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Overflow, Rect, Size};

/// Names one thing on the page for as long as its role and name hold. A number is never used twice in a tab.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub enum Ref {
    /// `e12`: a control, an image, a canvas or a scrolling pane. Observations show these.
    Element(u32),
    /// `t12`: a run of text or a container. It can be acted on too, but observations leave these out.
    Text(u32),
}

impl Default for Ref {
    fn default() -> Self {
        Self::Text(0)
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element(number) => write!(f, "e{number}"),
            Self::Text(number) => write!(f, "t{number}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NotARef(String);

impl fmt::Display for NotARef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a ref such as e12", self.0)
    }
}

impl std::error::Error for NotARef {}

impl FromStr for Ref {
    type Err = NotARef;

    fn from_str(text: &str) -> Result<Self, NotARef> {
        let number = |prefix: [char; 2]| {
            text.strip_prefix(prefix).filter(|digits| digits.bytes().all(|b| b.is_ascii_digit()))?.parse().ok()
        };
        let found = number(['e', 'E']).map(Self::Element).or_else(|| number(['t', 'T']).map(Self::Text));
        found.ok_or_else(|| NotARef(text.to_owned()))
    }
}

impl From<Ref> for String {
    fn from(id: Ref) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Ref {
    type Error = NotARef;

    fn try_from(text: String) -> Result<Self, NotARef> {
        text.parse()
    }
}

/// The whole page, in reading order, across frames and shadow roots. What a person could not see is not in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    pub url: String,
    pub title: String,
    /// Differs between two snapshots exactly when they are of different documents or tabs.
    pub document: u64,
    pub viewport: Size,
    pub overflow: Overflow,
    /// The HTTP status that the document came with.
    pub status: Option<u16>,
    /// Why the browser shows its own error page, as a sentence.
    pub load_error: Option<String>,
    /// The document is still loading, or marks a part of itself as busy.
    pub loading: bool,
    /// The document is a PDF, and the nodes are its lines of text.
    pub pdf: bool,
    pub nodes: Vec<Node>,
    pub groups: Vec<Group>,
    /// The page has more nodes than one snapshot holds; those furthest from the viewport are missing.
    pub truncated: bool,
    /// Where a glance passed over blocks far from the viewport: before the nodes with these indices, in order.
    /// Empty when this is the whole page.
    pub skips: Vec<usize>,
    /// Nodes of earlier snapshots that a clock, a poll or an old timer has removed or altered since the last action began.
    pub drifted: BTreeSet<Ref>,
    /// While one is open the page cannot be read, and the nodes are those last seen.
    pub dialog: Option<BrowserDialog>,
    /// The run's tab and its pop-ups, oldest first.
    pub tabs: Vec<TabSummary>,
}

impl Snapshot {
    pub fn node(&self, id: Ref) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn focused(&self) -> Option<&Node> {
        self.nodes.iter().rfind(|node| node.focused)
    }

    /// The group at `innermost` and all that hold it, from the inside out, each with its index.
    pub fn ancestors(&self, innermost: Option<usize>) -> impl Iterator<Item = (usize, &Group)> {
        let at = |index: Option<usize>| index.and_then(|index| Some((index, self.groups.get(index)?)));
        std::iter::successors(at(innermost), move |(index, group)| at(group.parent.filter(|parent| parent < index)))
    }

    /// The nodes inside a group, at any depth.
    pub fn nodes_in(&self, group: &Group) -> &[Node] {
        self.nodes.get(group.start..group.end).unwrap_or_default()
    }
}

impl Group {
    /// A table's row, or a list's item.
    pub fn is_row(&self) -> bool {
        matches!(self.kind, GroupKind::Row | GroupKind::Item)
    }

    /// It lies over the page.
    pub fn floats(&self) -> bool {
        matches!(self.kind, GroupKind::Dialog | GroupKind::Overlay)
    }
}

/// One control, or one run of text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub id: Ref,
    pub role: Role,
    /// The accessible name; for text and headings, the text. Empty when the page gives none.
    pub name: String,
    /// What a field holds or a list has chosen. A password is one `•` for each character.
    pub value: Option<String>,
    /// Nodes with the same number stand on one line: a paragraph with its links, or a table row with its cells.
    pub line: u32,
    /// The index of the innermost group around it.
    pub group: Option<usize>,
    pub rect: Rect,
    /// Scrolled out of the viewport, or out of the pane or frame that holds it.
    pub out_of_sight: bool,
    /// Ticked, switched on or pressed.
    pub checked: Option<bool>,
    pub expanded: Option<bool>,
    /// The chosen option or tab, or the current item of a menu.
    pub selected: bool,
    pub disabled: bool,
    pub readonly: bool,
    pub required: bool,
    pub focused: bool,
    /// The page marks the field as wrong, or the browser refused to send it. Holds the message, if there is one.
    pub invalid: Option<String>,
    /// Text that the page styles as an error, or a greyed-out or struck-through look.
    pub look: Option<Look>,
    /// Changed by something that runs on its own: a clock, a poll, a ticker.
    pub restless: bool,
    /// Text that is the label of a control, and so repeats that control's name.
    pub label: bool,
    /// Takes typed text: an input, a text area, an editor or an editable combobox.
    pub editable: bool,
    /// The choices of a native list.
    pub options: Vec<String>,
    pub hints: Hints,
}

/// What else the markup says about a control. Each text is empty when the markup says nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Hints {
    pub tag: String,
    /// The `type` of an `<input>`.
    pub input_type: String,
    pub placeholder: String,
    /// The `title` attribute.
    pub tooltip: String,
    /// What a control shows, where that is not its name.
    pub text: String,
    /// Words that name the icon of a control with no text, from its classes or image file: `trash`, `close`.
    pub icon: String,
    /// What the page's authors call a button or a link: its value, its icon's classes, `data-action`, the method that
    /// it declares for Rails, Turbo or htmx, and its own classes.
    pub markup: String,
    /// The `name` attribute.
    pub field: String,
    pub html_id: String,
    pub test_id: String,
    pub autocomplete: String,
    /// Where a link leads, or where a submit button sends its form, as an absolute URL.
    pub href: String,
    /// The keys that activate it, from `aria-keyshortcuts` or `accesskey`, separated by spaces: `Control+Enter Alt+D`.
    pub shortcut: String,
    /// Activating it submits its form.
    pub submits: bool,
    /// Enter makes a new line in it: a text area or an editor.
    pub multiline: bool,
    /// The index of the group that is its form.
    pub form: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Error,
    Greyed,
    Struck,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Text,
    Heading,
    Image,
    Canvas,
    Progress,
    Link,
    Button,
    /// Answers to the pointer without saying what it is: a `div` with a handler, a draggable card.
    Clickable,
    Textbox,
    Searchbox,
    Spinbutton,
    /// A native drop-down, a custom one, or an autocomplete.
    Combobox,
    /// A native list that shows several options at once.
    Listbox,
    Option,
    Checkbox,
    Radio,
    Switch,
    Slider,
    Tab,
    Menuitem,
    Treeitem,
    /// A cell of an interactive grid or a calendar. An ordinary table's cells are groups.
    Gridcell,
    /// A file input.
    File,
}

impl Role {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Heading)
    }

    pub fn is_control(self) -> bool {
        !matches!(self, Self::Text | Self::Heading | Self::Image | Self::Canvas | Self::Progress)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A container that gives its nodes context. Groups nest, and a parent comes before its children.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub id: Ref,
    pub kind: GroupKind,
    /// Its label, legend, caption or title. For a cell, the header of its column.
    pub name: String,
    pub parent: Option<usize>,
    /// Its nodes are `nodes[start..end]`.
    pub start: usize,
    pub end: usize,
    pub rect: Rect,
    /// A dialog that blocks the rest of the page.
    pub modal: bool,
    /// A cell that heads a column.
    pub header: bool,
    /// Set when it scrolls by itself.
    pub overflow: Option<Overflow>,
    /// A frame's address, or where a form is sent.
    pub url: String,
    /// A form's method, in lower case.
    pub method: String,
    /// The button that Enter presses in a form, where that does not show. It has no ref and no place.
    pub hidden_button: Option<Box<Node>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    /// A section, fieldset, toolbar, main area or anything else with a label.
    #[default]
    Section,
    Navigation,
    Form,
    /// A form or area marked as a search.
    Search,
    Dialog,
    /// Has no role, but is fixed over the page: a banner, a sticky bar, a home-made dialog.
    Overlay,
    /// `role=alert`, or an assertive live region.
    Alert,
    /// `role=status`, or a polite live region.
    Status,
    Table,
    /// A row of a table or grid. Its nodes share one line.
    Row,
    Cell,
    /// A list item, an article, a card, or one of several siblings that are built alike.
    Item,
    /// The options of a custom list, or a menu.
    Choices,
    /// Has no role, but scrolls by itself.
    Pane,
    Frame,
}

/// An `<input type=hidden>` of a form. It is never stored or shown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub struct HiddenField {
    pub name: String,
    pub value: String,
    /// The page keeps changing it by itself.
    pub ticking: bool,
}

/// An alert, confirm, prompt or "leave this page?" of the browser's own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BrowserDialog {
    pub kind: DialogKind,
    pub message: String,
    /// What a prompt's box holds at first.
    pub default_text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum DialogKind {
    Alert,
    Confirm,
    Prompt,
    Beforeunload,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TabSummary {
    pub title: String,
    pub url: String,
    pub current: bool,
}

/// What kind of situation a page is in. Several can hold at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PageState {
    Loading,
    ErrorPage,
    SignInWall,
    Captcha,
    Dialog,
    CookieBanner,
}
