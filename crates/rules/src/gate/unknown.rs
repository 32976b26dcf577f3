//! The risk of a button that posts with a verb that no list knows. Most such buttons are risky, but too many are not to
//! ask about all. So it takes one more sign, which needs no knowledge of the verb.

use tiller_protocol::{GroupKind, Node, Risk, Role, Snapshot};

use super::{
    Finding,
    form::{self, Form},
    markup::Markup,
    titles,
    wording::{self, List, begins, is, length, mentions, words},
};
use crate::{
    layout,
    text::{has_run, head},
};

/// Whatever is done to these costs money, changes who can get in, or reaches someone.
const STAKES: [(Risk, List); 8] = [
    (Risk::Spend, |it| it.nouns.purchases),
    (Risk::Spend, |it| it.nouns.money),
    (Risk::Account, |it| it.nouns.accounts),
    (Risk::Account, |it| it.nouns.people),
    (Risk::Account, |it| it.nouns.rights),
    (Risk::Send, |it| it.nouns.sendings),
    (Risk::Send, |it| it.nouns.proposals),
    (Risk::Send, |it| it.nouns.commitments),
];
/// How many nodes above a button its explanation may stand.
const REACH: usize = 4;
const SHORTEST_SENTENCE: usize = 6;
/// A larger form is a record's.
const SMALL_FORM: usize = 3;

/// Unless it is `certain` to post, only its object counts.
pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot, certain: bool) -> Option<Finding> {
    let known: [List; 4] = [|it| it.leaving, |it| it.running, |it| it.proceeding, |it| it.tending];
    let is_known = known.into_iter().any(|list| begins(label, list)) || wording::saves_or_adds(label);
    if label.is_empty() || is_known || wording::is_mild(label) || Markup::of(node).is_routine() || form.only_looks() {
        return None;
    }
    let by_form = || by_confirmation(node, label, form, page).or_else(|| by_fields(form));
    by_object(node, label).or_else(|| certain.then(by_form).flatten())
}

/// "Comp this order", "Poke members".
fn by_object(node: &Node, label: &[String]) -> Option<Finding> {
    // "Plan 20" has no verb.
    let said: Vec<_> = label.iter().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).cloned().collect();
    let (risk, _) = STAKES.into_iter().find(|(_, list)| mentions(&said, *list) && !is(&said, *list))?;
    (!mentions(label, |it| it.nouns.kinds)).then(|| Finding::new(risk, format!("The {node}")))
}

/// A form with nothing to fill in is there to make the user stop and think: it warns, asks, or explains and offers a
/// way out.
fn by_confirmation(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    if let Some(title) = titles::of(node, form, page).find(|title| is(&words(title), |it| it.warnings)) {
        return Some(Finding::under(Risk::Send, node, title));
    }
    let index = layout::index_of(page, node).filter(|_| form.is_marked() && !form.has_fields())?;
    let above = page.nodes[..index].iter().rev().take(REACH).take_while(|it| !it.hints.submits);
    let texts: Vec<_> = above.filter(|it| it.role.is_text()).map(|it| head(&it.name, 300)).collect();
    let question = texts.iter().find(|it| is_answered(it, label));
    let mut beside = page.nodes[index.saturating_sub(2)..].iter().take(5).filter(|it| it.id != node.id);
    let is_main = Markup::of(node).is_main() || layout::around(page, node, &[GroupKind::Dialog]).is_some();
    let is_step = beside.any(is_way_out) || (is_main && form.action(node) == page.url);
    let explanation = || texts.iter().find(|it| is_step && length(&words(it)) >= SHORTEST_SENTENCE);
    question.or_else(explanation).map(|text| Finding::agreeing(Risk::Send, text))
}

/// "Seal" says yes to "Seal the vault?", but not to "Which vault?".
fn is_answered(text: &str, label: &[String]) -> bool {
    let said = words(text);
    text.ends_with(['?', '？']) && (has_run(&said, label) || mentions(&said, |it| it.asking))
}

fn is_way_out(node: &Node) -> bool {
    let label = words(node.caption());
    matches!(node.role, Role::Button | Role::Link) && is(&label, |it| it.leaving) && !is(&label, |it| it.everyday)
}

/// An address or a few lines of text, and little else, are for someone to read.
fn by_fields(form: &Form) -> Option<Finding> {
    let is_note = form.is_marked() && form.field_count() <= SMALL_FORM && form.takes_address_or_prose();
    is_note.then(|| form::by_contents(Risk::Send, "holds an e-mail address or a text"))
}
