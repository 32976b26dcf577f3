//! The risk of a label that is only a verb, such as "Activate" or "Generate". What it is done to is said around it.

use tiller_protocol::{Node, Risk, Snapshot};

use super::{
    Finding, address,
    form::Form,
    markup::{Markup, called},
    titles::LONGEST_TITLE,
    wording::{self, List, begins, is, length, words},
};
use crate::layout;

/// A notice names its subject first: "This account is locked."
const SUBJECT: usize = 3;
const NOTICE_REACH: usize = 4;

pub(super) fn bare_verb(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let admits = is(label, |it| it.verbs.block);
    let routine: [List; 3] = [|it| it.saving, |it| it.leaving, |it| it.adding];
    let renews = is(label, |it| it.verbs.change) && !routine.into_iter().any(|list| begins(label, list));
    if !(admits || renews) {
        return None;
    }
    let fits = |object: &[String]| wording::changes_access(label, object).then_some(Risk::Account);
    // In markup a card is a box on the page.
    let named = |name: &[String]| fits(name).filter(|_| !name.iter().any(|word| word == "card"));
    if let Some((risk, name)) = Markup::of(node).find(named) {
        return Some(called(node, risk, name));
    }
    if let Some(risk) = address::subject(Form::around(node, page).action(node)).and_then(|subject| fits(&subject)) {
        return Some(Finding::new(risk, format!("The address behind the {node}")));
    }
    let index = layout::index_of(page, node)?;
    let before = page.nodes[..index].iter().rev().take(NOTICE_REACH).find(|it| it.role.is_text());
    let notice = before.filter(|it| it.name.contains(['.', '。']));
    let notice = notice.and_then(|it| Some((it, fits(words(&it.name).get(..SUBJECT)?)?)));
    let title = layout::heading_over(page, index).filter(|it| length(&words(&it.name)) <= LONGEST_TITLE);
    let (text, risk) = notice.or_else(|| title.and_then(|it| Some((it, fits(&words(&it.name))?))))?;
    Some(Finding::under(risk, node, &text.name))
}
