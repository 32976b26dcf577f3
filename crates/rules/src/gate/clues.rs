//! The risk of a control whose words give no order that the gate knows. Unless they are known to be everyday, its
//! markup, its address, a grave noun or the title above it decides.

use std::collections::BTreeSet;

use tiller_protocol::{GroupKind, Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    form::Form,
    markup::Markup,
    wording::{self, begins, is, length, mentions, words},
};
use crate::{layout, text::clip};

/// How many nodes a title may stand above its form, or above a button that has none.
const TITLE_REACH: usize = 6;
/// A longer label is a card's or a row's text.
const LONGEST_LABEL: usize = 10;

pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    if !is_open_to_doubt(node, label, &markup) || form.is_cookie_choice(node) {
        return None;
    }
    let writes = markup.writes() || (node.hints.submits && !form.searches());
    let by_words = || wording::hinted(label).map(|risk| Finding::new(risk, format!("The {node}")));
    by_markup(node, label, &markup, false)
        .or_else(|| (writes && !is_routine(label)).then(|| by_words().or_else(|| by_title(node, page))).flatten())
        .or_else(|| by_style(node, label, &markup, page))
}

/// Only a link that is dressed as a button is doubted. Any other is an ordinary link.
pub(super) fn link(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    if !markup.is_button() || !is_open_to_doubt(node, label, &markup) || is(label, |it| it.bins) {
        return None;
    }
    let by_address = || {
        let risk = address::named(&node.hints.href, true).filter(|_| !is_routine(label))?;
        Some(Finding::new(risk, format!("The address behind the {node}")))
    };
    by_markup(node, label, &markup, true).or_else(by_address).or_else(|| by_style(node, label, &markup, page))
}

fn is_open_to_doubt(node: &Node, label: &[String], markup: &Markup) -> bool {
    let is_pressed = matches!(node.role, Role::Button | Role::Link | Role::Menuitem | Role::Clickable);
    is_pressed
        && node.expanded.is_none()
        && length(label) <= LONGEST_LABEL
        && !markup.unfolds()
        && !wording::is_harmless(label)
        && !begins(label, |it| it.stepping)
        && !begins(label, |it| it.everyday)
        && !mentions(label, |it| it.ordinary)
        && !mentions(label, |it| it.nouns.trifles)
}

/// Saving, adding and backing out, which only a strong sign can overrule.
fn is_routine(label: &[String]) -> bool {
    begins(label, |it| it.saving) || begins(label, |it| it.leaving) || begins(label, |it| it.adding)
}

fn by_markup(node: &Node, label: &[String], markup: &Markup, complete: bool) -> Option<Finding> {
    let (risk, name) = markup.order(complete)?;
    // "Clear" and "Cancel" beside a field often have a bin for their icon, and "Save" a paper plane.
    let is_bare = is(label, |it| it.leaving) && !node.hints.submits;
    let overruled = if risk == Risk::Delete { is_bare || begins(label, |it| it.saving) } else { is_routine(label) };
    let name = clip(name, 40);
    let found = Finding::new(risk, format!("The page calls the {node} \"{name}\", so it"));
    (!overruled).then(|| found.given(format!("called \"{name}\"")))
}

fn by_style(node: &Node, label: &[String], markup: &Markup, page: &Snapshot) -> Option<Finding> {
    let is_plain = is(label, |it| it.leaving) || begins(label, |it| it.saving) || begins(label, |it| it.adding);
    if !markup.is_dangerous() || is_plain || is_house_colour(page) {
        return None;
    }
    let found = Finding::new(Risk::Delete, format!("The page marks the {node} as dangerous, so it"));
    Some(found.given("marked as dangerous".to_owned()))
}

/// Some sites take the style for danger only because it is red, and give it to most of their buttons.
fn is_house_colour(page: &Snapshot) -> bool {
    let mut seen = BTreeSet::new();
    let buttons = page.nodes.iter().filter(|node| node.role == Role::Button && seen.insert(&node.name)).take(100);
    let (red, other): (Vec<_>, Vec<_>) = buttons.partition(|node| Markup::of(node).is_dangerous());
    red.len() >= 4 && red.len() > 2 * other.len()
}

/// The button of a form that is headed "Close your account".
fn by_title(node: &Node, page: &Snapshot) -> Option<Finding> {
    let index = layout::index_of(page, node)?;
    let start = layout::form_of(page, node).map_or(index, |form| form.start.min(index));
    let dialog = layout::around(page, node, &[GroupKind::Dialog]);
    let from = dialog.map_or(start.saturating_sub(TITLE_REACH), |dialog| dialog.start.min(index));
    let above = &page.nodes[from..index];
    // A title is for the first button under it.
    let is_rival = |it: &Node| it.role == Role::Button && it.hints.submits && !is_routine(&words(&it.name));
    let title = above.iter().rev().take_while(|it| !is_rival(it)).find(|it| it.role == Role::Heading)?;
    let risk = wording::command(&title.name).filter(|_| length(&words(&title.name)) <= LONGEST_LABEL)?;
    Some(Finding::agreeing(risk, &title.name))
}
