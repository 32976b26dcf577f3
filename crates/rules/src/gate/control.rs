//! The risk of activating a control, from its own words, where it leads, and the question that it answers.

use tiller_protocol::{Element, GroupKind, Node, Rect, Risk, Role, Snapshot};

use super::{
    Finding, address, clues,
    form::Form,
    markup::Markup,
    wording::{self, begins, is, length, mentions, words},
};
use crate::{
    layout,
    text::{clip, identifier_words},
};

pub(super) fn click(node: &Node, page: &Snapshot) -> Option<Finding> {
    let node = labelled(node, page);
    if layout::is_toggle(node) {
        return toggle(node, page);
    }
    if layout::is_field(node) || matches!(node.role, Role::Tab | Role::Heading | Role::Progress) {
        return None;
    }
    let label = words(node.caption());
    if !node.hints.submits && address::leads_away(&node.hints.href, &page.url) {
        let posted = || clues::button(node, &label, &Form::around(node, page), page);
        let writes = || Markup::of(node).writes() || address::is_armed(&node.hints.href);
        return link(node, &label, page).or_else(|| writes().then(posted).flatten());
    }
    // It only opens a letter in the mail program.
    if node.role == Role::Link && node.hints.href.starts_with("mailto:") {
        return link(node, &label, page).filter(|found| found.risk != Risk::Send);
    }
    // Sorting by the column "Order" orders nothing.
    if length(&label) == 1 && node.group.is_some_and(|group| layout::is_header(page, group)) && !node.hints.submits {
        return own_words(node)
            .filter(|risk| *risk == Risk::Delete)
            .map(|risk| Finding::new(risk, format!("The {node}")));
    }
    if only_edits_page(node, &label) {
        return None;
    }
    let form = Form::around(node, page);
    // A bare "Submit" says nothing of its own, so its form is asked first.
    let vague = is(&label, |it| it.submitting);
    let own = own_words(node).filter(|_| !vague).map(|risk| Finding::new(risk, format!("The {node}")));
    own.or_else(|| chosen_action(node, &label, page))
        .or_else(|| answer(node, &label, page))
        .or_else(|| form.sent_by(node, &label))
        .or_else(|| (vague && !form.only_looks()).then(|| Finding::new(Risk::Send, "Submitting this form")))
        .or_else(|| clues::button(node, &label, &form, page))
}

/// It folds a section, changes the rows of an unsent form or empties a field. Many languages say "delete" for "clear".
fn only_edits_page(node: &Node, label: &[String]) -> bool {
    let markup = Markup::of(node);
    let clears = || markup.clears_field() && (is(label, |it| it.verbs.erase) || is(label, |it| it.verbs.clear));
    !node.hints.submits && !markup.writes() && (markup.rearranges() || clears())
}

/// Opening an address is the click on a link to it.
pub(super) fn visit(url: &str, page: &Snapshot) -> Option<Finding> {
    let links =
        page.nodes.iter().filter(|node| !node.hints.submits && address::leads_away(&node.hints.href, &page.url));
    let mut links = links.filter(|node| address::same_page(&node.hints.href, url));
    let by_address = address::visit(url, false).map(|risk| Finding::new(risk, "Opening this address"));
    by_address.or_else(|| links.find_map(|node| click(node, page)))
}

/// The control that a click on a row, a card or another container lands on.
pub(super) fn under_pointer<'a>(Element { node, offset }: &Element, page: &'a Snapshot) -> Option<&'a Node> {
    const CARD: usize = 40;
    let Rect { x, y, width, height } = node.rect;
    let (x, y) = offset.map_or((x + width / 2.0, y + height / 2.0), |offset| (x + offset.x, y + offset.y));
    let inside = match (page.groups.iter().find(|group| group.id == node.id), layout::index_of(page, node)) {
        (Some(group), _) => page.nodes_in(group),
        (None, None) => &page.nodes,
        (None, Some(_)) if node.role.is_text() || layout::is_field(node) => &[],
        (None, Some(index)) => &page.nodes[index + 1..page.nodes.len().min(index + CARD)],
    };
    let is_hit = |it: &Rect| {
        let smaller = it.width * it.height < width * height;
        smaller && (it.x..=it.x + it.width).contains(&x) && (it.y..=it.y + it.height).contains(&y)
    };
    inside.iter().rfind(|other| other.role.is_control() && is_hit(&other.rect))
}

/// Clicking a label activates its control.
pub(super) fn labelled<'a>(node: &'a Node, page: &'a Snapshot) -> &'a Node {
    let is_named = |other: &&Node| other.role.is_control() && other.name == node.name;
    node.label.then(|| page.nodes.iter().find(is_named)).flatten().unwrap_or(node)
}

fn own_words(node: &Node) -> Option<Risk> {
    let hints = &node.hints;
    let said = [&node.name, &hints.text, &hints.tooltip].into_iter().find_map(|label| wording::command(label));
    let wordless = !node.name.chars().any(char::is_alphabetic) && hints.tooltip.is_empty();
    let risk = said.or_else(|| wordless.then(|| wording::icon(&hints.icon)).flatten())?;
    // These name things more often than they give orders: an option "Post", a cell "Refund for Ada".
    let names_a_thing = matches!(node.role, Role::Option | Role::Treeitem | Role::Gridcell);
    let is_sentence = node.role.is_text() && length(&words(&node.name)) > 6;
    (!is_sentence && (!names_a_thing || matches!(risk, Risk::Delete | Risk::SignOut))).then_some(risk)
}

/// A link to another page mostly only shows that page, where the real button is.
fn link(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    let is_button = markup.is_button();
    // A plus sign leads to an empty form, and "Approve / Reject" to the choice.
    let may_act = is_button && !markup.adds() && !node.name.contains('/');
    let acts_at_once = |risk: &Risk| match risk {
        _ if address::is_armed(&node.hints.href) => true,
        Risk::SignOut => true,
        Risk::Delete => (is_button || length(label) <= 5) && (node.name.is_empty() || !is(label, |it| it.bins)),
        _ => begins(label, |it| it.link_verbs) || (may_act && wording::is_complete(*risk, label)),
    };
    let said = own_words(node).filter(acts_at_once).map(|risk| Finding::new(risk, format!("The {node}")));
    let cancels = || (is_button && address::cancels_commitment(&node.hints.href)).then_some(Risk::Delete);
    let led = || address::visit(&node.hints.href, wording::is_harmless(label)).or_else(cancels);
    said.or_else(|| led().map(|risk| Finding::new(risk, format!("The address behind the {node}"))))
        .or_else(|| begins(label, |it| it.agreeing).then(|| answer(node, label, page)).flatten())
        .or_else(|| clues::link(node, label, page))
}

/// Ticking a box changes nothing until its form is sent. But a setting outside a form takes effect at once.
fn toggle(node: &Node, page: &Snapshot) -> Option<Finding> {
    let label = layout::index_of(page, node).map_or(node.caption(), |index| layout::label_of(page, index));
    let form = Form::around(node, page);
    let sends_itself = form.sends_itself();
    let at_once = node.role == Role::Switch || !form.is_marked() || sends_itself;
    let guards = (at_once && mentions(&words(label), |it| it.security_settings)).then_some(Risk::Account);
    let orders = || wording::command(&node.name).filter(|_| sends_itself && node.checked != Some(true));
    guards.or_else(orders).map(|risk| Finding::new(risk, format!("Switching \"{}\"", clip(label, 80))))
}

/// "Go" beside a list that says "Delete selected".
fn chosen_action(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let index = layout::index_of(page, node).filter(|_| begins(label, |it| it.running))?;
    let lists = page.nodes[..index].iter().rev().take(4).filter(|other| other.role == Role::Combobox);
    lists.filter(|list| list.line == node.line || lists_actions(list)).find_map(|list| {
        let chosen = list.value.as_deref()?;
        let (risk, chosen) = (wording::command(chosen)?, clip(chosen, 80));
        Some(Finding::new(risk, format!("Running \"{chosen}\"")).given(format!("with \"{chosen}\" chosen")))
    })
}

fn lists_actions(list: &Node) -> bool {
    [&list.name, &list.hints.field].into_iter().any(|name| mentions(&identifier_words(name), |it| it.action_lists))
}

/// "Yes" under "Delete these?"
fn answer(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let agrees = begins(label, |it| it.agreeing);
    let index = layout::index_of(page, node).filter(|_| agrees || begins(label, |it| it.proceeding))?;
    let dialog = layout::around(page, node, &[GroupKind::Dialog, GroupKind::Overlay]);
    // A confirmation page may list all that it will delete between its question and its button.
    let reach = if agrees { 2000 } else { 4 };
    let from = dialog.map_or(index.saturating_sub(reach), |dialog| dialog.start.min(index));
    let above = || page.nodes[from..index].iter().filter(|other| other.role.is_text());
    let questions = above().rev().filter(|other| wording::asks(&other.name)).take(3);
    // "How do I cancel my order?" is a help topic.
    let questions = questions.filter(|other| !wording::is_harmless(&words(&other.name)));
    let asked = questions.map(|other| other.name.as_str()).find_map(|text| Some((text, wording::prose(text)?)));
    let heading = above().rev().find(|other| other.role == Role::Heading).or(dialog.and_then(|_| above().next()));
    let titles = dialog.map(|dialog| dialog.name.as_str()).into_iter().chain(heading.map(|it| it.name.as_str()));
    let mut titles = titles.filter(|_| agrees || dialog.is_some());
    let (text, risk) = asked.or_else(|| titles.find_map(|title| Some((title, wording::command(title)?))))?;
    Some(Finding::agreeing(risk, text))
}

/// Choosing from a menu acts at once. Choosing from a list that has a "Go" button waits for that button.
pub(super) fn select(node: &Node, option: &str, page: &Snapshot) -> Option<Finding> {
    let is_list = layout::is_field(node);
    // Anything else is clicked to open it.
    if let Some(found) = (!is_list).then(|| click(node, page)).flatten() {
        return Some(found);
    }
    // The browser takes an option by part of its name, so the whole name is judged too.
    let asked = words(option);
    let fuller = node.options.iter().filter(|full| crate::text::has_run(&words(full), &asked));
    let exact = node.options.iter().any(|full| words(full) == asked);
    let mut names = std::iter::once(option).chain(fuller.filter(|_| !exact).map(String::as_str));
    let (name, risk) = names.find_map(|name| Some((name, wording::command(name)?)))?;
    let following = layout::index_of(page, node).map_or(&[][..], |index| &page.nodes[index + 1..]);
    let runs = |other: &Node| other.role == Role::Button && begins(&words(other.caption()), |it| it.running);
    let waits = is_list && following.iter().take(4).any(runs);
    let grave = matches!(risk, Risk::Delete | Risk::SignOut) && layout::form_of(page, node).is_none();
    (!waits && (!is_list || lists_actions(node) || grave))
        .then(|| Finding::new(risk, format!("Choosing \"{}\"", clip(name, 80))))
}

pub(super) fn drop_on(dragged: &Node, place: &Node, page: &Snapshot) -> Option<Finding> {
    // A drag begins with a press, and one that ends where it began is a click.
    let pressed = dragged.id == place.id || matches!(dragged.role, Role::Button | Role::Link);
    if let Some(found) = pressed.then(|| click(dragged, page)).flatten() {
        return Some(found);
    }
    let label = words(place.caption());
    let is_bin = length(&label) <= 5
        && (mentions(&label, |it| it.bins) || wording::command(place.caption()) == Some(Risk::Delete));
    is_bin.then(|| Finding::new(Risk::Delete, format!("Dropping it on the {place}")))
}
