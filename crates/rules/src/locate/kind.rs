//! The words for kinds of element, and how well each role suits a kind or a purpose.

use tiller_protocol::{Action, GroupKind, Node, Role};

use crate::layout::{is_field, is_toggle};

/// What a step is going to do with its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Click,
    /// Hovering, dragging, dropping or scrolling to: anything will do, but controls come first.
    Point,
    Type,
    Select,
    Check,
    Upload,
    Scroll,
    Read,
}

impl Purpose {
    /// `nth_target` counts as [`Action::targets`] does.
    pub fn of<T>(action: &Action<T>, nth_target: usize) -> Self {
        match action {
            _ if nth_target > 0 => Self::Point,
            Action::Hover { .. } | Action::Drag { .. } | Action::ScrollTo { .. } => Self::Point,
            Action::Type { .. } | Action::Append { .. } | Action::Clear { .. } | Action::Search { .. } => Self::Type,
            Action::Select { .. } => Self::Select,
            Action::Check { .. } | Action::Uncheck { .. } => Self::Check,
            Action::Upload { .. } => Self::Upload,
            Action::Scroll { .. } => Self::Scroll,
            Action::Read { .. } => Self::Read,
            _ => Self::Click,
        }
    }

    pub(crate) fn fit(self, node: &Node) -> f64 {
        let pressable = matches!(node.role, Role::Button | Role::Clickable | Role::Link | Role::Menuitem);
        let takes_text = is_field(node) && !matches!(node.role, Role::File | Role::Listbox);
        match self {
            Self::Click | Self::Point if is_field(node) => 0.95,
            Self::Click | Self::Point if node.role.is_control() => 1.0,
            Self::Click | Self::Point => 0.82,
            Self::Type if takes_text && (node.editable || node.role != Role::Combobox) => 1.0,
            Self::Type if takes_text || node.role == Role::Gridcell => 0.9,
            Self::Select if matches!(node.role, Role::Combobox | Role::Listbox) => 1.0,
            Self::Select if takes_text => 0.95,
            Self::Select if pressable || node.role == Role::Gridcell => 0.85,
            Self::Check if is_toggle(node) || node.checked.is_some() => 1.0,
            Self::Check if matches!(node.role, Role::Option | Role::Treeitem | Role::Clickable | Role::Menuitem) => 0.8,
            Self::Upload if node.role == Role::File => 1.0,
            Self::Upload if pressable => 0.9,
            Self::Upload if node.role.is_text() => 0.76,
            Self::Scroll if node.hints.multiline || node.role == Role::Listbox => 1.0,
            Self::Scroll => 0.85,
            Self::Read if node.role.is_text() || is_field(node) || is_toggle(node) => 1.0,
            Self::Read => 0.85,
            _ => 0.3,
        }
    }

    /// How well a container suits it, when the target's words name no kind.
    pub(super) fn group_fit(self) -> f64 {
        match self {
            Self::Scroll | Self::Read => 1.0,
            Self::Point => 0.91,
            Self::Select | Self::Upload => 0.74,
            Self::Click | Self::Type | Self::Check => 0.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Field,
    TextField,
    /// A text field or a checkbox, or just a box.
    Box,
    Editor,
    Dropdown,
    /// A drop-down or a container.
    List,
    Menu,
    Button,
    Link,
    Icon,
    Checkbox,
    Radio,
    Switch,
    Option,
    Tab,
    Slider,
    File,
    Heading,
    Image,
    Canvas,
    Text,
    Anything,
    Cell,
    Column,
    Row,
    Item,
    Table,
    Section,
    Dialog,
    Form,
    Navigation,
    Frame,
    Message,
}

pub(super) const NOUNS: &[(&str, Kind)] = &[
    ("field|input|input field|form field|spinbutton|spinner|number field", Kind::Field),
    ("text field|textfield|textbox|text box|text input|input box|searchbox", Kind::TextField),
    ("box|bar", Kind::Box),
    ("editor|text editor|textarea|text area|rich text editor", Kind::Editor),
    ("dropdown|drop-down|drop down|dropdown list|dropdown menu|drop-down list|select|select box", Kind::Dropdown),
    ("combobox|combo box|picker|selector|autocomplete", Kind::Dropdown),
    ("list|listbox|list box", Kind::List),
    ("menu", Kind::Menu),
    ("button|btn", Kind::Button),
    ("link|hyperlink", Kind::Link),
    ("icon|icon button|symbol", Kind::Icon),
    ("checkbox|check box|tickbox|tick box", Kind::Checkbox),
    ("radio|radio button|radio option", Kind::Radio),
    ("switch|toggle", Kind::Switch),
    ("option|choice|suggestion|menu item|menuitem|menu option|treeitem|tree item", Kind::Option),
    ("tab", Kind::Tab),
    ("slider|slider handle", Kind::Slider),
    ("file input|file field|upload field|file picker", Kind::File),
    ("heading|headline|header", Kind::Heading),
    ("image|picture|photo|logo|img", Kind::Image),
    ("canvas", Kind::Canvas),
    ("text|label|paragraph|word|line", Kind::Text),
    ("element|control|clickable", Kind::Anything),
    ("cell|gridcell", Kind::Cell),
    ("column", Kind::Column),
    ("row|table row", Kind::Row),
    ("item|list item|card|entry|result|tile|article", Kind::Item),
    ("table|grid", Kind::Table),
    ("section|area|panel|pane|group|fieldset|region|toolbar|block|zone|banner", Kind::Section),
    ("dialog|modal|popup|pop-up|calendar", Kind::Dialog),
    ("form", Kind::Form),
    ("navigation|nav|navbar|navigation bar|sidebar", Kind::Navigation),
    ("frame|iframe", Kind::Frame),
    ("message|alert|status|toast|notification", Kind::Message),
];

impl Kind {
    /// 1 for the kind itself, less for what people also call so, and little for the rest.
    pub fn fit(self, node: &Node) -> f64 {
        use Role as R;
        let role = node.role;
        let typed = node.editable || matches!(role, R::Textbox | R::Searchbox | R::Spinbutton);
        let pressable = matches!(role, R::Button | R::Link | R::Clickable | R::Menuitem | R::Tab | R::Treeitem);
        let listed = matches!(role, R::Option | R::Menuitem | R::Treeitem | R::Radio);
        let still = role.is_text() || role == R::Image;
        let (own, akin) = match self {
            Self::Field => (is_field(node), is_toggle(node) || role == R::Gridcell || node.expanded.is_some()),
            Self::TextField => (typed, is_field(node)),
            Self::Box => (is_field(node) || role == R::Checkbox, true),
            Self::Editor => (node.hints.multiline, typed),
            Self::Dropdown | Self::List => (matches!(role, R::Combobox | R::Listbox), typed || pressable),
            Self::Menu => (node.expanded.is_some() || role == R::Combobox, pressable || still),
            Self::Button => (
                role == R::Button,
                pressable || listed || still || matches!(role, R::File | R::Gridcell | R::Switch | R::Combobox),
            ),
            Self::Link => (role == R::Link, pressable || still),
            Self::Icon => (pressable || role == R::Image, role.is_text() || is_toggle(node)),
            Self::Checkbox => (role == R::Checkbox, node.checked.is_some()),
            Self::Radio => (role == R::Radio, node.checked.is_some()),
            Self::Switch => (role == R::Switch, node.checked.is_some() || role == R::Button),
            Self::Option => (listed, pressable || is_toggle(node) || still),
            Self::Tab => (role == R::Tab, pressable || still),
            Self::Slider => (role == R::Slider, role == R::Spinbutton),
            Self::File => (role == R::File, pressable),
            Self::Heading => (role == R::Heading, role == R::Text || pressable),
            Self::Image => (role == R::Image, pressable || role == R::Canvas),
            Self::Canvas => (role == R::Canvas, false),
            Self::Text => (role.is_text(), true),
            Self::Anything => (true, true),
            Self::Cell => (role == R::Gridcell, still || pressable),
            Self::Item => (listed || pressable, still || is_toggle(node)),
            Self::Row | Self::Column | Self::Section | Self::Message => (false, still || pressable),
            Self::Table | Self::Dialog | Self::Form | Self::Navigation | Self::Frame => (false, role == R::Heading),
        };
        match (own, akin) {
            (true, _) => 1.0,
            (_, true) => 0.88,
            _ => 0.4,
        }
    }

    /// The containers that go by this word.
    pub fn groups(self) -> &'static [GroupKind] {
        use GroupKind as G;
        match self {
            Self::Cell => &[G::Cell],
            Self::Row | Self::Item => &[G::Row, G::Item],
            Self::Table => &[G::Table],
            Self::List => &[G::Choices, G::Pane, G::Section, G::Table, G::Navigation],
            Self::Menu => &[G::Choices, G::Navigation],
            Self::Section | Self::Box | Self::Column => &[
                G::Section,
                G::Pane,
                G::Form,
                G::Search,
                G::Navigation,
                G::Dialog,
                G::Overlay,
                G::Table,
                G::Frame,
                G::Choices,
            ],
            Self::Dialog => &[G::Dialog, G::Overlay],
            Self::Form => &[G::Form, G::Search],
            Self::Navigation => &[G::Navigation],
            Self::Frame => &[G::Frame],
            Self::Message => &[G::Alert, G::Status],
            _ => &[],
        }
    }
}
