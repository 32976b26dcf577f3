//! The risk of a button that posts a form without naming a risk. It is certain to change something on the site, so
//! weaker signs count than for any other control.

use tiller_protocol::{Node, Risk, Snapshot};

use super::{
    Finding, address,
    form::{self, Form},
    markup::{self, Markup},
    titles, unknown,
    wording::{self, List, begins, is, is_mild, mentions, words},
};
use crate::{
    layout,
    text::{head, identifier_words},
};

const QUESTION_REACH: usize = 6;

/// Unless it is `certain` to post, a price or a mere "Yes" is no sign: it may only filter, or close a date picker.
pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot, certain: bool) -> Option<Finding> {
    // Saving and adding count only where access is at stake.
    let routine = wording::saves_or_adds(label);
    let by_words = |risk, fits: bool| fits.then(|| Finding::new(risk, format!("The {node}")));
    if form.takes_file() && (form.field_count() <= 2 || !routine) {
        return Some(Finding::new(Risk::Upload, "This form takes a file, so sending it"));
    }
    // "Yes, move it" says that it does no more.
    let agrees = || certain && begins(label, |it| it.agreeing) && !is_mild(label);
    by_words(Risk::Upload, uploads(node, label, form, page))
        .or_else(|| by_words(Risk::Spend, certain && !routine && node.name.contains(wording::CURRENCIES)))
        .or_else(|| by_words(Risk::Account, wording::names_access(label)))
        .or_else(|| by_names(node, routine, form))
        .or_else(|| titles::finding(node, label, form, page))
        .or_else(|| by_fields(node, label, form, page))
        .or_else(|| by_words(Risk::Send, wording::commits(label) || agrees()))
        .or_else(|| by_doubt(node, label, page))
        .or_else(|| by_notice(node))
        .or_else(|| unknown::button(node, label, form, page, certain))
}

/// With no fields to empty, "Reset course" is about what the site keeps, whatever that is called.
pub(super) fn empties(node: &Node, label: &[String], form: &Form) -> Option<Finding> {
    let is_alone = node.hints.submits && !form.has_fields() && form.submit_count() == 1;
    let has_object = begins(label, |it| it.verbs.clear) && !is(label, |it| it.verbs.clear);
    let loses = is_alone && has_object && !mentions(label, |it| it.nouns.activities) && !is_mild(label);
    loses.then(|| Finding::new(Risk::Delete, format!("The {node}")))
}

/// Its tooltip announces what will happen: "The others will be notified".
fn by_notice(node: &Node) -> Option<Finding> {
    let notice = [&node.hints.tooltip, &node.name].into_iter().find(|text| wording::asks(text))?;
    Some(Finding::agreeing(wording::prose(notice)?, notice))
}

/// The file may have been chosen on the page before, or in a widget that is no field.
fn uploads(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> bool {
    let files: List = |it| it.nouns.files;
    let is_last_step = || is(label, |it| it.verbs.import) && !form.has_fields() && form.action(node) == page.url;
    let is_titled = || titles::of(node, form, page).any(|title| mentions(&words(title), files));
    // Any other import may only fetch.
    let imports = || is_last_step() || mentions(label, files) || form.has_field(files) || is_titled();
    (begins(label, |it| it.verbs.import) && imports())
        || (begins(label, |it| it.verbs.attach) && mentions(label, |it| it.nouns.attachments))
        || (!wording::saves_or_adds(label) && Markup::of(node).shows_upload())
}

/// The names in its address and its markup.
fn by_names(node: &Node, routine: bool, form: &Form) -> Option<Finding> {
    let url = form.action(node);
    let meaning = |name: &[String]| markup::guarded(name).or_else(|| markup::deed(name).filter(|_| !routine));
    let named = address::last_names(url).iter().find_map(|name| meaning(name)).filter(|it| form.is_meant(*it, node));
    let by_address = named.or_else(|| markup::lifts_guard(&address::tail(url))).map(|it| form::by_address(it, url));
    by_address.or_else(|| Markup::of(node).find(meaning).map(|(risk, name)| markup::called(node, risk, name)))
}

fn by_fields(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    let is_users_own = || {
        let places = address::last_names(form.action(node)).into_iter().chain(titles::of(node, form, page).map(words));
        places.chain([label.to_vec()]).any(|said| mentions(&said, |it| it.own_pages))
    };
    let what = if wording::saves_or_adds(label) && form.takes_password() {
        "stores a password"
    } else if form.field_count() <= 3 && form.has_field(|it| it.access_fields) {
        "sets someone's rights"
    } else if begins(label, |it| it.saving) && form.has_field(|it| it.address_fields) && is_users_own() {
        "holds the account's e-mail address"
    } else {
        return None;
    };
    Some(form::by_contents(Risk::Account, what))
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
    let switches = is_loose && !begins(label, |it| it.saving) && mentions(label, |it| it.verbs.change);
    if switches && form.field_count() <= 2 && form.has_field(|it| it.code_fields) {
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
        .or_else(|| titles::of(node, form, page).find(enrols).map(|title| Finding::under(Risk::Account, node, title)))
}

/// A site asks "Are you sure?" only before what is hard to take back, so the verb need not be known.
pub(super) fn by_doubt(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let above = page.nodes[..layout::index_of(page, node)?].iter().rev().take(QUESTION_REACH);
    let texts = above.take_while(|it| !it.hints.submits).filter(|it| it.role.is_text() && !it.label);
    let mut questions = texts.map(|it| it.name.as_str()).filter(|text| text.contains(['?', '？']));
    let doubt = questions.find(|text| mentions(&words(head(text, 300)), |it| it.doubting))?;
    (!is_mild(label) && !wording::saves_or_adds(label)).then(|| Finding::agreeing(Risk::Send, doubt))
}
