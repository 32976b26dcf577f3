//! A key press is judged as the click that it amounts to.

use tiller_protocol::{Action, Element, Node, Risk, Role, Snapshot};

use super::{
    Finding, control,
    form::{Form, is_called},
    wording::{self, words},
};
use crate::layout;

/// The node that gets an action's pointer or keys.
pub(super) fn reached<'a>(action: &'a Action<Element>, page: &'a Snapshot) -> Option<&'a Node> {
    match action {
        Action::Press { keys } => with_shortcut(&spelt(keys), page).or_else(|| page.focused()),
        Action::Type { target: None, .. } => page.focused(),
        _ => action.target().map(|element| &element.node),
    }
}

/// The control that an action presses. That is a field only if Enter is pressed in it and its form has no button.
pub(super) fn activated<'a>(action: &'a Action<Element>, page: &'a Snapshot) -> Option<&'a Node> {
    let node = control::labelled(reached(action, page)?, page);
    let enters = match action {
        Action::Click { target } | Action::DoubleClick { target } => {
            let node = control::under_pointer(target, page).unwrap_or(node);
            return (!layout::is_field(node)).then_some(node);
        }
        Action::Press { keys } => match spelt(keys).as_str() {
            chord if with_shortcut(chord, page).is_some() => false,
            chord if submits(chord) => true,
            chord if chord.ends_with("Enter") && !node.hints.multiline => true,
            chord if chord.ends_with("Space") => false,
            _ => return None,
        },
        Action::Search { .. } => true,
        Action::Type { text, .. } | Action::Append { text, .. } => text.contains(['\n', '\r']) && !node.hints.multiline,
        Action::Check { .. } if node.checked != Some(true) => false,
        Action::Uncheck { .. } if node.checked != Some(false) => false,
        Action::Clear { .. } | Action::Select { .. } => false,
        Action::Drag { .. } if matches!(node.role, Role::Button | Role::Link) => false,
        _ => return None,
    };
    if enters && (layout::is_field(node) || layout::is_toggle(node)) {
        return Some(Form::around(node, page).default_button().unwrap_or(node));
    }
    (!layout::is_field(node)).then_some(node)
}

pub(super) fn spelt(keys: &str) -> String {
    crate::steps::keys(keys).unwrap_or_else(|| keys.to_owned())
}

/// The chords with which applications send or save a form from any of its fields.
fn submits(chord: &str) -> bool {
    let commands = chord.contains("Control+") || chord.contains("Meta+");
    (commands && chord.ends_with("+Enter")) || matches!(chord, "Control+S" | "Meta+S" | "Alt+S" | "Alt+Enter")
}

pub(super) fn pastes(keys: &str) -> bool {
    let chord = spelt(keys);
    chord == "Shift+Insert" || (chord.ends_with("+V") && (chord.contains("Control") || chord.contains("Meta")))
}

/// The control that gives this chord as its shortcut: "Delete (Ctrl+D)".
fn with_shortcut<'a>(chord: &str, page: &'a Snapshot) -> Option<&'a Node> {
    let is_typed = !chord.contains('+') || chord.starts_with("Shift+");
    if is_typed && page.focused().is_some_and(|node| layout::is_field(node) || matches!(chord, "Enter" | "Space")) {
        return None;
    }
    let is_chord = |written: &str| {
        crate::steps::keys(&written.replace('⌘', "Meta+")).is_some_and(|keys| keys.eq_ignore_ascii_case(chord))
    };
    page.nodes.iter().filter(|node| node.role.is_control() && !layout::is_field(node)).find(|node| {
        let texts = [&node.name, &node.hints.tooltip, &node.hints.text];
        let bracketed = texts.into_iter().flat_map(|text| text.split(['(', '[']).skip(1));
        let bracketed = bracketed.filter_map(|rest| rest.split([')', ']']).next());
        let mut written = bracketed.chain(node.name.split(' ').filter(|word| word.contains('+')));
        // An access key works with Shift held too.
        let is_declared =
            |keys: &str| is_chord(keys) || (keys.starts_with("Alt+") && is_chord(&format!("Shift+{keys}")));
        written.any(is_chord) || node.hints.shortcut.split(' ').any(is_declared)
    })
}

pub(super) fn press(keys: &str, page: &Snapshot) -> Option<Finding> {
    let chord = spelt(keys);
    if let Some(found) = with_shortcut(&chord, page).and_then(|node| control::click(node, page)) {
        return Some(found);
    }
    let (held, key) = chord.rsplit_once('+').unwrap_or(("", &chord));
    let node = page.focused();
    let edits = node.is_some_and(|node| layout::is_field(node) || node.role == Role::Gridcell);
    match key {
        "Enter" if node.is_none_or(|node| !node.role.is_control()) => {
            let dialog = page.nodes_in(layout::top_dialog(page)?);
            dialog.iter().filter(|node| node.role == Role::Button).find_map(|node| control::click(node, page))
        }
        _ if submits(&chord) => submit(node?, page),
        "Enter" if held == "Shift" && node?.hints.multiline => None,
        "Enter" => enter(node?, page),
        "Space" => control::click(node?, page),
        // Mail programs delete with these.
        _ if matches!(key, "Delete" | "Backspace") || matches!(chord.as_str(), "#" | "Control+D" | "Meta+D") => {
            (!edits).then(|| Finding::new(Risk::Delete, format!("Pressing {chord} outside a text field")))
        }
        _ => None,
    }
}

/// Typing clicks its target first, and a line break in the text is an Enter.
pub(super) fn typing(target: Option<&Node>, text: &str, page: &Snapshot) -> Option<Finding> {
    let node = target.or_else(|| page.focused())?;
    let breaks = text.contains(['\n', '\r']);
    if layout::is_field(node) {
        breaks.then(|| enter(node, page)).flatten()
    } else {
        (target.is_some() || breaks || text.contains(' ')).then(|| control::click(node, page)).flatten()
    }
}

pub(super) fn enter(node: &Node, page: &Snapshot) -> Option<Finding> {
    if !layout::is_field(node) && !layout::is_toggle(node) {
        return control::click(node, page);
    }
    if !node.hints.multiline {
        return submit(node, page);
    }
    // Enter makes a new line, except in the box of a chat.
    let form = Form::around(node, page);
    let is_letter = (form.is_marked() && node.hints.tag == "textarea" && node.rect.height > 60.0)
        || form.has_field(|it| it.letter_fields);
    (!is_letter).then(|| message(node, page)).flatten()
}

fn submit(node: &Node, page: &Snapshot) -> Option<Finding> {
    if !layout::is_field(node) && !layout::is_toggle(node) {
        return control::click(node, page);
    }
    let form = Form::around(node, page);
    if let Some(button) = form.hidden_button() {
        // Many forms have a bare "Submit" only so that Enter works. It may stand for any button that shows.
        let label = words(button.caption());
        let is_bare = label.is_empty() || wording::is(&label, |it| it.submitting);
        let shown = || form.buttons().find_map(|button| control::click(button, page));
        let found = press_hidden(button, is_bare, page).or_else(|| is_bare.then(shown).flatten());
        if found.is_some() || form.buttons().next().is_some() {
            return found;
        }
    } else if let Some(button) = form.default_button() {
        return control::click(button, page);
    }
    // With no submit button that shows, a script decides, and it mostly does what the next button does.
    let searches = node.role == Role::Searchbox || form.only_looks();
    let following = layout::index_of(page, node).map_or(&[][..], |index| &page.nodes[index + 1..]);
    let near = following.iter().take(6).take_while(|other| other.group == node.group || other.line == node.line);
    let mut buttons = near.filter(|other| other.role == Role::Button && !searches);
    let sends = |found: &Finding| matches!(found.risk, Risk::Send | Risk::Spend | Risk::Account);
    buttons
        .find_map(|button| control::click(button, page).filter(sends))
        .or_else(|| form.sent_by(node, &[]))
        .or_else(|| (!searches).then(|| message(node, page)).flatten())
}

fn press_hidden(button: &Node, is_bare: bool, page: &Snapshot) -> Option<Finding> {
    let mut button = button.clone();
    if is_bare {
        button.name.clear();
    }
    control::click(&button, page).map(|found| found.of_hidden(&button))
}

fn message(node: &Node, page: &Snapshot) -> Option<Finding> {
    let index = layout::index_of(page, node)?;
    is_called(page, index, |it| it.message_fields).then(|| Finding::new(Risk::Send, format!("Enter in the {node}")))
}
