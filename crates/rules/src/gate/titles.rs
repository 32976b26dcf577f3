//! What a form's title says that posting it does.

use tiller_protocol::{Node, Risk, Role, Snapshot};

use super::{
    Finding,
    form::Form,
    wording::{self, List, begins, commits, is, length, mentions, words},
};
use crate::layout;

/// A longer title is a record's own, and may be about anything.
pub(super) const LONGEST_TITLE: usize = 6;
const TITLE_REACH: usize = 4;

pub(super) fn finding(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    let meaning = |title| of_title(title, wording::saves_or_adds(label), form).or_else(|| concludes(label, title));
    let titled = of(node, form, page).find_map(|title| Some(Finding::under(meaning(title)?, node, title)));
    titled.or_else(|| by_legend(node, page))
}

/// The heading over the form, and the page's own title if the form is sent back to the page.
pub(super) fn of<'a>(node: &Node, form: &Form, page: &'a Snapshot) -> impl Iterator<Item = &'a str> {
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

fn of_title(title: &str, routine: bool, form: &Form) -> Option<Risk> {
    let said = words(title);
    if wording::is_harmless(&said) || mentions(&said, |it| it.ordinary) {
        return None;
    }
    let guarded: [List; 3] = [|it| it.nouns.secrets, |it| it.nouns.credentials, |it| it.security_areas];
    let guards = guarded.into_iter().any(|list| mentions(&said, list)) || is(&said, |it| it.nouns.powers);
    let ordered = wording::command(title).filter(|risk| !routine || *risk == Risk::Account);
    let hinted = || guards.then_some(Risk::Account).or_else(|| wording::hinted(&said).filter(|_| !routine));
    // "Password required" only asks for it.
    ordered.or_else(|| hinted().filter(|_| !form.takes_password() || form.field_count() > 1))
}

/// "Finish" under "Review your order" is the last step, and "Save" under "New user" lets someone in.
fn concludes(label: &[String], title: &str) -> Option<Risk> {
    let said = words(title);
    let is_last = is(label, |it| it.agreeing) || (is(label, |it| it.proceeding) && !is(label, |it| it.stepping));
    if is_last && mentions(&said, |it| it.nouns.purchases) {
        return Some(Risk::Spend);
    }
    if is_last && begins(&said, |it| it.verbs.import) {
        return Some(Risk::Upload);
    }
    let makes = wording::saves_or_adds(label);
    if makes && begins(&said, |it| it.adding) && wording::names_access(&said) && mentions(&said, |it| it.nouns.people) {
        return Some(Risk::Account);
    }
    (is_last && commits(&said)).then_some(Risk::Send)
}
