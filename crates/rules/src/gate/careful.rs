//! What the careful level asks about besides: every form that is sent, and every account or settings page.

use tiller_protocol::{Action, Element, Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    form::Form,
    keys, places,
    wording::{begins, length, mentions, words},
};
use crate::layout;

pub(super) fn finding(action: &Action<Element>, page: &Snapshot) -> Option<Finding> {
    let node = keys::activated(action, page);
    if let Some(node) = node.filter(|node| sends_form(node, page)) {
        let cause = if layout::is_field(node) { format!("Enter in the {node}") } else { format!("The {node}") };
        return Some(Finding::new(Risk::Form, cause));
    }
    let chosen = if let Action::Select { target, .. } = action {
        Some(&target.node)
    } else {
        node.filter(|it| layout::is_toggle(it))
    };
    if let Some(node) = chosen.filter(|node| Form::around(node, page).sends_itself()) {
        return Some(Finding::new(Risk::Form, format!("Changing the {node}")));
    }
    let leads_to = places::destination(action, page);
    if leads_to.is_some_and(address::is_settings) || node.is_some_and(|node| names_settings(node.caption())) {
        return Some(Finding::new(Risk::Settings, "This opens"));
    }
    let chooses = matches!(action, Action::Select { .. } | Action::Drag { .. });
    let changes = chooses || (leads_to.is_none() && node.is_some_and(|node| node.role != Role::Tab));
    (changes && is_settings_page(page)).then(|| Finding::new(Risk::Settings, "This acts on"))
}

/// Whether activating the node sends a form. For a field, that is Enter.
pub(super) fn sends_form(node: &Node, page: &Snapshot) -> bool {
    if node.hints.submits || layout::is_field(node) {
        return true;
    }
    // Many pages mark no form, and send its fields by script.
    let label = words(node.caption());
    let goes_on = begins(&label, |it| it.saving)
        || begins(&label, |it| it.agreeing)
        || begins(&label, |it| it.proceeding)
        || begins(&label, |it| it.running)
        || mentions(&label, |it| it.ordinary);
    matches!(node.role, Role::Button | Role::Clickable) && goes_on && Form::around(node, page).has_fields()
}

fn names_settings(label: &str) -> bool {
    let label = words(label);
    length(&label) <= 4 && mentions(&label, |it| it.settings_pages) && !begins(&label, |it| it.explaining)
}

/// Whether the action is on an account or settings page, leads to one, or stands under such a heading.
pub(super) fn is_in_settings(action: &Action<Element>, page: &Snapshot) -> bool {
    let heading = || layout::heading_over(page, layout::index_of(page, keys::reached(action, page)?)?);
    is_settings_page(page)
        || places::destination(action, page).is_some_and(address::is_settings)
        || heading().is_some_and(|heading| names_settings(&heading.name))
}

fn is_settings_page(page: &Snapshot) -> bool {
    let heading = page.nodes.iter().find(|node| node.role == Role::Heading);
    address::is_settings(&page.url) || heading.is_some_and(|heading| names_settings(&heading.name))
}
