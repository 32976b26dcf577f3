//! The risk of a button that posts a form without naming a risk. It is certain to change something on the site, so
//! weaker signs count than for any other control.

use tiller_protocol::{Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    form::{self, Form},
    markup::{self, Markup},
    wording::{self, List, begins, length, mentions, words},
};
use crate::{
    layout,
    text::{head, identifier_words},
};

/// A longer title is a record's own, and may be about anything.
const LONGEST_TITLE: usize = 6;
const TITLE_REACH: usize = 4;
const QUESTION_REACH: usize = 6;

pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    // Saving and adding count only where access is at stake.
    let routine = begins(label, |it| it.saving) || begins(label, |it| it.adding);
    let by_words = |risk| Finding::new(risk, format!("The {node}"));
    let url = form.action(node);
    let is_small = form.field_count() <= 2;
    if form.takes_file() && (is_small || !routine) {
        return Some(Finding::new(Risk::Upload, "This form takes a file, so sending it"));
    }
    if wording::names_access(label) {
        return Some(by_words(Risk::Account));
    }
    let meaning = |name: &[String]| markup::guarded(name).or_else(|| markup::deed(name).filter(|_| !routine));
    if let Some(risk) =
        address::last_names(url).iter().find_map(|name| meaning(name)).filter(|it| form.is_meant(*it, node))
    {
        return Some(form::by_address(risk, url));
    }
    if let Some((risk, name)) = Markup::of(node).find(meaning) {
        return Some(markup::called(node, risk, name));
    }
    titles(node, form, page)
        .find_map(|title| Some(Finding::under(of_title(title, routine, form)?, node, title)))
        .or_else(|| by_legend(node, page))
        .or_else(|| commits(label).then(|| by_words(Risk::Send)))
        .or_else(|| Some(Finding::agreeing(Risk::Send, doubt(node, page).filter(|_| !routine && !is_mild(label))?)))
}

/// Where the words sound harmless, but have another meaning or are badly translated.
pub(super) fn despite_words(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    let may_enrol = wording::may_mean(Risk::Account, label);
    let is_loose = begins(label, |it| it.everyday) && !mentions(label, |it| it.ordinary);
    if !(may_enrol || is_loose) || wording::is_harmless(label) || markup.is_everyday() {
        return None;
    }
    let url = form.action(node);
    let names = address::last_names(url);
    if form.has_fields() && names.iter().any(|name| markup::sets_up_guard(name)) {
        return Some(form::by_address(Risk::Account, url));
    }
    if form.only_looks() {
        return None;
    }
    let grave = |name: &[String]| markup::deed(name).filter(|risk| matches!(risk, Risk::Account | Risk::Delete));
    // The address of a page, or of a form with several buttons, may be meant for another of them.
    let is_meant = may_enrol || (url != page.url && form.submit_count() == 1);
    let by_address = names.iter().find_map(|name| grave(name)).filter(|_| is_meant);
    let enrols = |title: &&str| may_enrol && begins(&words(title), |it| it.committing);
    by_address
        .map(|risk| form::by_address(risk, url))
        .or_else(|| grave(&identifier_words(&node.hints.field)).map(|it| markup::called(node, it, &node.hints.field)))
        .or_else(|| titles(node, form, page).find(enrols).map(|title| Finding::under(Risk::Account, node, title)))
}

/// The heading over the form, and the page's own title if the form is sent back to the page.
fn titles<'a>(node: &Node, form: &Form, page: &'a Snapshot) -> impl Iterator<Item = &'a str> {
    let before = &page.nodes[..layout::index_of(page, node).unwrap_or_default()];
    let own = layout::form_of(page, node).map_or(before.len(), |form| form.start.min(before.len()));
    let (outside, inside) = before.split_at(own);
    // Above another form's button, a heading is that form's.
    let outside = outside.iter().rev().take(TITLE_REACH).take_while(|it| !it.hints.submits);
    let near = inside.iter().rev().chain(outside).find(|it| it.role == Role::Heading);
    let parts = page.title.split(['|', '·', '–', '—', '»', ':']).flat_map(|part| part.split(" - "));
    let is_own = form.action(node) == page.url;
    let titles = near.map(|it| it.name.as_str()).into_iter().chain(parts.filter(move |_| is_own).map(str::trim));
    titles.filter(|title| length(&words(title)) <= LONGEST_TITLE)
}

/// A form's first text may be its title without being a heading, or only a field's name. So it must give an order.
fn by_legend(node: &Node, page: &Snapshot) -> Option<Finding> {
    let first = page.nodes_in(layout::form_of(page, node)?).first().filter(|it| it.role.is_text() && !it.label)?;
    let orders = length(&words(&first.name)) <= LONGEST_TITLE && wording::command(&first.name) == Some(Risk::Account);
    orders.then(|| Finding::under(Risk::Account, node, &first.name))
}

/// A site asks "Are you sure?" only before what is hard to take back, so the verb need not be known.
fn doubt<'a>(node: &Node, page: &'a Snapshot) -> Option<&'a str> {
    let above = page.nodes[..layout::index_of(page, node)?].iter().rev().take(QUESTION_REACH);
    let texts = above.take_while(|it| !it.hints.submits).filter(|it| it.role.is_text() && !it.label);
    let mut questions = texts.map(|it| it.name.as_str()).filter(|text| text.contains(['?', '？']));
    questions.find(|text| mentions(&words(head(text, 300)), |it| it.doubting))
}

fn is_mild(label: &[String]) -> bool {
    mentions(label, |it| it.everyday) || mentions(label, |it| it.mild)
}

fn of_title(title: &str, routine: bool, form: &Form) -> Option<Risk> {
    let said = words(title);
    if wording::is_harmless(&said) || mentions(&said, |it| it.ordinary) {
        return None;
    }
    let guarded: [List; 3] = [|it| it.nouns.secrets, |it| it.nouns.credentials, |it| it.security_areas];
    let guards = guarded.into_iter().any(|list| mentions(&said, list));
    let ordered = wording::command(title).filter(|risk| !routine || *risk == Risk::Account);
    let hinted = || guards.then_some(Risk::Account).or_else(|| wording::hinted(&said).filter(|_| !routine));
    // "Password required" only asks for it.
    ordered.or_else(|| hinted().filter(|_| !form.takes_password() || form.field_count() > 1))
}

/// "Accept", "Join" and "Yes, I'm sure" give the user's word to someone. "Yes, move it" says that it does no more.
fn commits(label: &[String]) -> bool {
    let gives_word = begins(label, |it| it.committing) && !begins(label, |it| it.saving);
    gives_word || (begins(label, |it| it.agreeing) && !is_mild(label))
}
