//! The risk of a button that posts a form without naming a risk. It is certain to change something on the site, so
//! weaker signs count than for any other control.

use tiller_protocol::{Node, Risk, Role, Snapshot};

use super::{
    Finding, address,
    form::{self, Form},
    markup::{self, Markup},
    wording::{self, List, begins, is, length, mentions, words},
};
use crate::{
    layout,
    text::{head, identifier_words},
};

/// A longer title is a record's own, and may be about anything.
const LONGEST_TITLE: usize = 6;
const TITLE_REACH: usize = 4;
const QUESTION_REACH: usize = 6;

/// Unless it is `certain` to post, a mere "Yes" is no sign: it may close a dialog that only picks a date.
pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot, certain: bool) -> Option<Finding> {
    // Saving and adding count only where access is at stake.
    let routine = begins(label, |it| it.saving) || begins(label, |it| it.adding);
    let by_words = |risk| Finding::new(risk, format!("The {node}"));
    let url = form.action(node);
    let is_small = form.field_count() <= 2;
    if form.takes_file() && (is_small || !routine) {
        return Some(Finding::new(Risk::Upload, "This form takes a file, so sending it"));
    }
    if imports(node, label, form, page) {
        return Some(by_words(Risk::Upload));
    }
    if wording::names_access(label) {
        return Some(by_words(Risk::Account));
    }
    if (routine && form.takes_password()) || (form.field_count() <= 3 && form.has_field(|it| it.access_fields)) {
        let found = Finding::new(Risk::Account, "This form sets a password or someone's rights, so sending it");
        return Some(found.given("in a form that sets a password or rights".to_owned()));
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
        .or_else(|| (commits(label) || (certain && agrees(label))).then(|| by_words(Risk::Send)))
        .or_else(|| despite_doubt(node, label, page).filter(|_| !routine))
}

/// "Import" takes the user's data if a file is spoken of, or if nothing is left to fill in. Otherwise it may only fetch.
fn imports(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> bool {
    let files: List = |it| it.nouns.files;
    begins(label, |it| it.verbs.import)
        && ((is(label, |it| it.verbs.import) && !form.has_fields())
            || mentions(label, files)
            || form.has_field(files)
            || titles(node, form, page).any(|title| mentions(&words(title), files)))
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
    if form.has_fields() && markup::sets_up_guard(&address::tail(url)) {
        return Some(form::by_address(Risk::Account, url));
    }
    // "Verify and enable" does more than a sign-in.
    if is_loose
        && form.field_count() <= 2
        && form.has_field(|it| it.code_fields)
        && !begins(label, |it| it.saving)
        && mentions(label, |it| it.verbs.change)
    {
        return Some(Finding::new(Risk::Account, format!("The {node}")));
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
pub(super) fn despite_doubt(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let above = page.nodes[..layout::index_of(page, node)?].iter().rev().take(QUESTION_REACH);
    let texts = above.take_while(|it| !it.hints.submits).filter(|it| it.role.is_text() && !it.label);
    let mut questions = texts.map(|it| it.name.as_str()).filter(|text| text.contains(['?', '？']));
    let doubt = questions.find(|text| mentions(&words(head(text, 300)), |it| it.doubting))?;
    (!is_mild(label)).then(|| Finding::agreeing(Risk::Send, doubt))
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

/// "Accept" and "Join" give the user's word to someone, and others read a new topic or ticket.
fn commits(label: &[String]) -> bool {
    let opens_topic = begins(label, |it| it.adding) && mentions(label, |it| it.nouns.topics);
    opens_topic || (begins(label, |it| it.committing) && !begins(label, |it| it.saving))
}

/// "Yes, I'm sure". "Yes, move it" says that it does no more.
fn agrees(label: &[String]) -> bool {
    begins(label, |it| it.agreeing) && !is_mild(label)
}
