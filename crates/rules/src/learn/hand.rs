//! Telling which step the user's own input amounts to, from the page before it and after it.

use tiller_protocol::{Action, Element, GroupKind, Modifiers, Node, Point, PopupAnswer, Rect, Role, Snapshot};

use crate::{layout, locate, passwords::MASK, privacy, steps};

/// How far back in reading order the thing that a hover opened from may stand.
const HOVER_REACH: usize = 30;
/// In pixels.
const TEXT_REACH: f64 = 40.0;

/// What a key press is a part of.
#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    /// Giving the focused field its value.
    Filling,
    /// A step of its own.
    Step(Box<Action<Element>>),
    /// It only moves the focus, or names no key.
    Idle,
}

/// The keys that went into one field. The page does not tell a password, so these do.
#[derive(Default)]
pub struct Keys {
    text: String,
    /// The field held text already, or the caret has moved, so `text` may not be all.
    unsure: bool,
    all_selected: bool,
    /// The arrow keys have moved through a list of suggestions.
    browsed: bool,
}

impl Keys {
    pub fn for_field(field: &Node) -> Self {
        Self { unsure: field.value.as_ref().is_some_and(|value| !value.is_empty()), ..Self::default() }
    }

    pub fn insert(&mut self, text: &str) {
        if self.all_selected {
            *self = Self::default();
        }
        self.text.push_str(text);
    }

    pub fn press(&mut self, key: &str, held: Modifiers) {
        match key {
            "a" | "A" if is_chord(held) => self.all_selected = true,
            // What is pasted comes as text.
            "v" | "V" | "c" | "C" if is_chord(held) => {}
            _ if is_chord(held) => self.unsure = true,
            "Backspace" | "Delete" if self.all_selected => self.insert(""),
            "Backspace" => drop(self.text.pop()),
            _ if key.chars().count() == 1 => self.insert(key),
            _ => {
                (self.unsure, self.all_selected) = (true, false);
                self.browsed |= matches!(key, "ArrowDown" | "ArrowUp");
            }
        }
    }

    fn sure_text(&self) -> Option<&str> {
        (!self.unsure).then_some(&self.text)
    }
}

/// AltGr comes as Control with Alt, and types a character.
fn is_chord(held: Modifiers) -> bool {
    held.meta || (held.control && !held.alt)
}

/// Takes its value from keys, or from a pop-up of the browser's own.
pub fn is_fillable(node: &Node) -> bool {
    node.editable
        || !node.options.is_empty()
        || matches!(node.role, Role::Textbox | Role::Searchbox | Role::Spinbutton | Role::Slider)
}

pub fn focused(page: &Snapshot) -> Option<&Node> {
    page.focused()
}

/// Whether the key can only be a part of filling this field, so that the page need not be looked at.
pub fn continues(key: &str, held: Modifiers, field: &Node, keys: &Keys) -> bool {
    match key {
        "Enter" if is_chord(held) => false,
        "Enter" => field.hints.multiline || !field.options.is_empty() || (keys.browsed && field.role == Role::Combobox),
        "Tab" | "Escape" => false,
        _ => !is_chord(held) || key.chars().count() > 1 || "acvxyz".contains(&key.to_lowercase()),
    }
}

pub fn is_modifier(key: &str) -> bool {
    matches!(key, "Shift" | "Control" | "Alt" | "AltGraph" | "Meta" | "CapsLock" | "Dead" | "Process" | "Unidentified")
}

pub fn key(key: &str, held: Modifiers, page: &Snapshot) -> Key {
    let node = focused(page);
    let click = |node: &Node| Key::Step(Box::new(Action::Click { target: node.clone().into() }));
    let is_pressable = |node: &&Node| !is_fillable(node) && node.role.is_control() && !is_chord(held);
    match (key, node.filter(is_pressable)) {
        ("Tab", _) => return Key::Idle,
        (" ", Some(node)) if node.role != Role::Link => return click(node),
        ("Enter", Some(node)) if !layout::is_toggle(node) => return click(node),
        _ if node.is_some_and(|node| is_fillable(node) && continues(key, held, node, &Keys::default())) => {
            return Key::Filling;
        }
        _ => {}
    }
    let is_letter = key.chars().count() == 1 && !is_chord(held);
    let names =
        [(held.control, "Control+"), (held.alt, "Alt+"), (held.meta, "Meta+"), (held.shift && !is_letter, "Shift+")];
    let chord: String = names.iter().filter(|(held, _)| *held).map(|(_, name)| *name).collect();
    let keys = steps::keys(&format!("{chord}{}", if key == " " { "Space" } else { key }));
    keys.map_or(Key::Idle, |keys| Key::Step(Box::new(Action::Press { keys })))
}

/// The control that a press on this node goes to: a label's is its field.
pub fn pressed<'a>(node: &'a Node, page: &'a Snapshot) -> &'a Node {
    let own = layout::index_of(page, node).filter(|_| node.label).and_then(|index| {
        let controls =
            page.nodes.iter().enumerate().filter(|(_, it)| it.role.is_control() && it.name.contains(node.name.trim()));
        controls.min_by_key(|(at, _)| at.abs_diff(index))
    });
    own.map_or(node, |(_, control)| control)
}

/// The smallest thing that a snapshot has at a point, for when the page cannot be asked.
pub fn at(point: Point, page: &Snapshot) -> Option<&Node> {
    let under = page.nodes.iter().filter(|node| !node.out_of_sight && covers(&node.rect, point));
    under.min_by(|one, other| (one.rect.width * one.rect.height).total_cmp(&(other.rect.width * other.rect.height)))
}

/// The text that stands for a press on the space around it, as in a label's padding or a row's.
pub fn text_near(point: Point, page: &Snapshot) -> Option<&Node> {
    let gap = |at: f64, from: f64, length: f64| (from - at).max(at - from - length).max(0.0);
    // The space beside a text belongs to it for further than the space above it.
    let far = |Rect { x, y, width, height }: Rect| (gap(point.x, x, width) / 10.0).hypot(gap(point.y, y, height));
    let texts =
        page.nodes.iter().filter(|node| node.role.is_text() && !node.out_of_sight && far(node.rect) < TEXT_REACH);
    texts.min_by(|one, other| far(one.rect).total_cmp(&far(other.rect)))
}

/// What a dragged node was let go on: another node, or the innermost named area around the point.
pub fn dropped_on(point: Point, dragged: &Node, page: &Snapshot) -> Option<Node> {
    let area = || {
        let group = page.groups.iter().rfind(|group| !group.name.is_empty() && covers(&group.rect, point))?;
        locate::element(page, group.id).filter(|_| page.nodes_in(group).iter().all(|node| node.id != dragged.id))
    };
    let is_movable =
        !dragged.role.is_text() || layout::around(page, dragged, &[GroupKind::Item, GroupKind::Row]).is_some();
    at(point, page).cloned().or_else(area).filter(|node| is_movable && node.id != dragged.id)
}

/// What a click becomes when a second follows it at once. On a link or a box, that is only haste.
pub fn doubled(action: &Action<Element>) -> Action<Element> {
    match action {
        Action::Click { target } if !matches!(target.node.role, Role::Link | Role::Checkbox | Role::Radio) => {
            Action::DoubleClick { target: target.clone() }
        }
        other => other.clone(),
    }
}

fn covers(rect: &Rect, point: Point) -> bool {
    (rect.x..=rect.x + rect.width).contains(&point.x) && (rect.y..=rect.y + rect.height).contains(&point.y)
}

/// What the pointer rested on to bring up a node that `earlier` did not have.
pub fn hovered<'a>(node: &Node, trail: &[Point], earlier: &Snapshot, page: &'a Snapshot) -> Option<&'a Node> {
    let index = layout::index_of(page, node)
        .filter(|_| earlier.document == page.document && earlier.node(node.id).is_none())?;
    let old = page.nodes[..index].iter().rev().take(HOVER_REACH).filter(|it| earlier.node(it.id).is_some());
    // Only its own line, or the control just before what is new, can have opened it.
    let own = old.enumerate().filter(|(nth, it)| it.line == node.line || (*nth == 0 && !is_fillable(it)));
    own.map(|(_, it)| it).find(|it| trail.iter().any(|point| covers(&it.rect, *point)))
}

/// The step that gave a field its value, if that has changed.
pub fn filled(field: &Node, keys: &Keys, after: &Snapshot) -> Option<Action<Element>> {
    let target = Element::from(field.clone());
    let now = after.node(field.id).map(|node| node.value.as_deref().unwrap_or_default());
    // A code's boxes pass the focus on by themselves, and its last digit may send the form.
    let spilled = now.is_none_or(|now| now.chars().count() == 1 && !after.node(field.id).is_some_and(|it| it.focused));
    let text = match (now, keys.sure_text()) {
        (Some(now), _)
            if field.value.as_deref().unwrap_or_default() == now && (keys.text.is_empty() || !field.is_password()) =>
        {
            return None;
        }
        (Some(""), _) => return Some(Action::Clear { target }),
        (_, typed) if field.is_password() => typed.filter(|it| !it.is_empty()).unwrap_or(MASK),
        (_, Some(typed)) if field.editable && spilled && !typed.is_empty() => typed,
        (Some(now), typed) if now.contains(MASK) => typed.filter(|it| !it.is_empty()).unwrap_or(now),
        (now, _) => now?,
    };
    Some(if !field.options.is_empty() || (keys.browsed && field.role == Role::Combobox) {
        Action::Select { target, option: text.to_owned() }
    } else {
        Action::Type { target: Some(target), text: privacy::inert(text) }
    })
}

/// A click on a box sets it, so that a replay leaves it so whatever it was. The arrow keys do the same to a radio button.
pub fn settled(action: Action<Element>, before: &Snapshot, after: &Snapshot) -> Action<Element> {
    match action {
        Action::Click { target } if layout::is_toggle(&target.node) => {
            let checked = after.node(target.node.id).and_then(|node| node.checked);
            match checked.or(target.node.checked.map(|was| !was)) {
                Some(true) => Action::Check { target },
                Some(false) => Action::Uncheck { target },
                None => Action::Click { target },
            }
        }
        Action::Press { keys } => {
            let chosen = focused(after).filter(|it| it.role == Role::Radio && it.checked == Some(true));
            match chosen.and_then(|it| before.node(it.id)).filter(|was| was.checked != Some(true)) {
                Some(radio) => Action::Check { target: radio.clone().into() },
                None => Action::Press { keys },
            }
        }
        other => other,
    }
}

/// The `select` that opening a custom list, or typing into an autocomplete, and then clicking an option amount to.
pub fn selected(opening: &Action<Element>, then: &Action<Element>) -> Option<Action<Element>> {
    let (Action::Click { target } | Action::Type { target: Some(target), .. }) = opening else { return None };
    let Action::Click { target: Element { node: option, .. } } = then else { return None };
    let is_list =
        target.node.role == Role::Combobox || (target.node.role == Role::Button && target.node.expanded.is_some());
    (is_list && option.role == Role::Option && !option.name.is_empty())
        .then(|| Action::Select { target: target.clone(), option: option.name.clone() })
}

/// The steps that a choice in a list, a picker or the file chooser amounts to.
pub fn chosen(answer: &PopupAnswer, target: Element) -> Vec<Action<Element>> {
    match answer {
        PopupAnswer::Option { label, .. } => vec![Action::Select { target, option: label.clone() }],
        PopupAnswer::Value { value } if value.is_empty() => vec![Action::Clear { target }],
        PopupAnswer::Value { value } => vec![Action::Type { target: Some(target), text: privacy::inert(value) }],
        PopupAnswer::Files { paths } => {
            let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
            names.map(|file| Action::Upload { target: target.clone(), file }).collect()
        }
        PopupAnswer::SignIn { .. } | PopupAnswer::Dismiss => Vec::new(),
    }
}
