//! The risk of a button that posts a form without naming a risk. It is certain to change something on the site, so
//! weaker signs count than for any other control.

use tiller_protocol::{Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    form::Form,
    markup::{self, Markup},
    wording::{self, begins, length, mentions, words},
};
use crate::{layout, text::clip};

/// A longer title is a record's own, and may be about anything.
const LONGEST_TITLE: usize = 6;

/// A routine label saves or adds, and counts only where access is at stake.
pub(super) fn button(node: &Node, label: &[String], routine: bool, form: &Form, page: &Snapshot) -> Option<Finding> {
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
    if let Some(risk) = address::last_names(url).iter().find_map(|name| meaning(name)) {
        let found = Finding::new(risk, "The address that this form is sent to shows that it");
        return Some(found.given(format!("to send {}", address::pattern(url))));
    }
    if let Some((risk, name)) = Markup::of(node).find(meaning) {
        return Some(markup::called(node, risk, name));
    }
    titles(node, form, page)
        .find_map(|title| {
            let (risk, title) = (of_title(title, routine)?, clip(title, 80));
            Some(Finding::new(risk, format!("The {node} under \"{title}\"")).given(format!("under \"{title}\"")))
        })
        .or_else(|| commits(label).then(|| by_words(Risk::Send)))
}

/// The heading over the form, and the page's own title if the form is sent back to the page.
pub(super) fn titles<'a>(node: &Node, form: &Form, page: &'a Snapshot) -> impl Iterator<Item = &'a str> {
    let before = &page.nodes[..layout::index_of(page, node).unwrap_or_default()];
    let own = layout::form_of(page, node).map_or(before.len(), |form| form.start.min(before.len()));
    let near = before[own.saturating_sub(4)..].iter().rev().find(|it| it.role == Role::Heading);
    let parts = page.title.split(['|', '·', '–', '—', '»', ':']).flat_map(|part| part.split(" - "));
    let is_own = form.action(node) == page.url;
    let titles = near.map(|it| it.name.as_str()).into_iter().chain(parts.filter(move |_| is_own).map(str::trim));
    titles.filter(|title| length(&words(title)) <= LONGEST_TITLE)
}

fn of_title(title: &str, routine: bool) -> Option<Risk> {
    let said = words(title);
    if wording::is_harmless(&said) || mentions(&said, |it| it.ordinary) {
        return None;
    }
    let guards = mentions(&said, |it| it.nouns.secrets) || mentions(&said, |it| it.nouns.credentials);
    let ordered = wording::command(title).filter(|risk| !routine || *risk == Risk::Account);
    ordered.or_else(|| guards.then_some(Risk::Account)).or_else(|| wording::hinted(&said).filter(|_| !routine))
}

/// "Accept", "Join" and "Yes, I'm sure" give the user's word to someone. "Yes, move it" says that it does no more.
fn commits(label: &[String]) -> bool {
    let is_mild = mentions(label, |it| it.everyday) || mentions(label, |it| it.mild);
    begins(label, |it| it.committing) || (begins(label, |it| it.agreeing) && !is_mild)
}
