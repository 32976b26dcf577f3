//! A key press is judged as the click that it amounts to.

use tiller_protocol::{Node, Risk, Role, Snapshot};

use super::{
    Finding, control,
    form::{Form, is_called},
};
use crate::layout;

pub(super) fn focused(page: &Snapshot) -> Option<&Node> {
    page.nodes.iter().rfind(|node| node.focused)
}

pub(super) fn press(keys: &str, page: &Snapshot) -> Option<Finding> {
    let keys = crate::steps::keys(keys).unwrap_or_else(|| keys.to_owned());
    let (held, key) = keys.rsplit_once('+').unwrap_or(("", &keys));
    let node = focused(page);
    match key {
        "Enter" if held.contains("Control") || held.contains("Meta") => submit(node?, page),
        "Enter" if held == "Shift" && node?.hints.multiline => None,
        "Enter" => enter(node?, page),
        "Space" => control::click(node?, page),
        "Delete" | "Backspace" => {
            let edits = node.is_some_and(|node| layout::is_field(node) || node.role == Role::Gridcell);
            (!edits).then(|| Finding::new(Risk::Delete, format!("Pressing {key} outside a text field")))
        }
        _ => None,
    }
}

/// Typing clicks its target first, and a line break in the text is an Enter.
pub(super) fn typing(target: Option<&Node>, text: &str, page: &Snapshot) -> Option<Finding> {
    let node = target.or_else(|| focused(page))?;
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
    if let Some(button) = form.default_button() {
        return control::click(button, page);
    }
    // With no submit button, a script decides, and it mostly does what the next button does.
    let searches = node.role == Role::Searchbox || form.only_looks();
    let following = layout::index_of(page, node).map_or(&[][..], |index| &page.nodes[index + 1..]);
    let near = following.iter().take(4).take_while(|other| other.group == node.group || other.line == node.line);
    let mut buttons = near.filter(|other| other.role == Role::Button && !searches);
    let sends = |found: &Finding| matches!(found.risk, Risk::Send | Risk::Spend | Risk::Account);
    buttons
        .find_map(|button| control::click(button, page).filter(sends))
        .or_else(|| form.sent_by(node, &[]))
        .or_else(|| (!searches).then(|| message(node, page)).flatten())
}

fn message(node: &Node, page: &Snapshot) -> Option<Finding> {
    let index = layout::index_of(page, node)?;
    is_called(page, index, |it| it.message_fields).then(|| Finding::new(Risk::Send, format!("Enter in the {node}")))
}
