//! The risk of a control whose words give no order that the gate knows. Unless they are known to be everyday, its
//! markup, its address, a grave noun or the title above it decides.

use std::collections::BTreeSet;

use tiller_protocol::{GroupKind, Node, Risk, Role, Snapshot};

use super::{
    Finding, address, decisions,
    form::{self, Form},
    markup::{self, Markup, called},
    object, posted,
    wording::{self, begins, is, length, mentions, words},
};
use crate::layout;

/// How many nodes a title may stand above its form, or above a button that has none.
const TITLE_REACH: usize = 6;
const FORM_REACH: usize = 60;
/// A longer label is a card's or a row's text.
const LONGEST_LABEL: usize = 10;

pub(super) fn button(node: &Node, label: &[String], form: &Form, page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    let meant = markup.order(false).filter(|(risk, _)| wording::may_mean(*risk, label));
    if let Some((risk, name)) = meant {
        return Some(called(node, risk, name));
    }
    let posts = markup.writes()
        || address::is_armed(&node.hints.href)
        || (node.hints.submits && form.posts() && !form.searches());
    if let Some(found) = posts.then(|| posted::despite_words(node, label, form, page)).flatten() {
        return Some(found);
    }
    if !is_open_to_doubt(node, label, &markup) || form.is_cookie_choice(node) || only_goes_on(label, form) {
        return None;
    }
    let writes = markup.writes() || (node.hints.submits && !form.searches());
    let in_dialog = node.role == Role::Button && layout::around(page, node, &[GroupKind::Dialog]).is_some();
    let by_words = || wording::hinted(label).map(|risk| Finding::new(risk, format!("The {node}")));
    by_markup(node, label, &markup, false)
        .or_else(|| (writes && !is_routine(label)).then(by_words).flatten())
        .or_else(|| {
            (writes || (in_dialog && !label.is_empty() && !is_routine(label)))
                .then(|| by_title(node, label, page))
                .flatten()
        })
        .or_else(|| by_style(node, label, &markup, page))
        .or_else(|| Some(form::by_address(cancels(node, label).filter(|_| posts)?, &node.hints.href)))
        .or_else(|| object::bare_verb(node, label, page))
        .or_else(|| by_page(node, label, page))
        .or_else(|| {
            // A script sends the form that has no method, and the dialog that has no form.
            let scripted =
                if node.hints.submits { writes && form.is_scripted() } else { in_dialog && markup.is_main() };
            let scripted = scripted && !is(label, |it| it.running);
            let goes_through = (posts || scripted) && !backs_out(label) && !is_about_cookies(node, page);
            goes_through.then(|| posted::button(node, label, form, page, posts)).flatten()
        })
        .or_else(|| (markup.is_main() && !is_routine(label)).then(|| posted::by_doubt(node, label, page)).flatten())
        .or_else(|| {
            let (risk, name) = markup.find(markup::decision).filter(|_| may_commit(node, label, page))?;
            Some(called(node, risk, name))
        })
        .or_else(|| posted::empties(node, label, form).filter(|_| posts))
        .or_else(|| decisions::button(node, label, page).filter(|_| !is_about_cookies(node, page)))
}

/// "Submit" or "Confirm" on a search or a sign-in.
fn only_goes_on(label: &[String], form: &Form) -> bool {
    (is(label, |it| it.submitting) || is(label, |it| it.proceeding) || is(label, |it| it.agreeing)) && form.only_looks()
}

/// "Confirm" on a page whose own address says what is confirmed.
fn by_page(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let confirms = is(label, |it| it.agreeing) && layout::around(page, node, &[GroupKind::Dialog]).is_none();
    let risk = address::named(&page.url, false).filter(|_| confirms)?;
    Some(Finding::new(risk, format!("The address of the page shows that the {node}")))
}

fn cancels(node: &Node, label: &[String]) -> Option<Risk> {
    (begins(label, |it| it.verbs.cancel) && address::cancels_record(&node.hints.href)).then_some(Risk::Delete)
}

/// Its words would count on a button that posts. On any other they need the markup or the address to agree.
fn may_commit(node: &Node, label: &[String], page: &Snapshot) -> bool {
    let closes_dialog = is(label, |it| it.discarding) && layout::around(page, node, &[GroupKind::Dialog]).is_some();
    (begins(label, |it| it.committing) || wording::hinted(label).is_some())
        && !closes_dialog
        && !begins(label, |it| it.saving)
        && !begins(label, |it| it.adding)
        && !begins(label, |it| it.verbs.enrol)
        && !is_about_cookies(node, page)
}

/// For a notice that is not laid out as a banner.
fn is_about_cookies(node: &Node, page: &Snapshot) -> bool {
    let before = &page.nodes[..layout::index_of(page, node).map_or(0, |index| index + 1)];
    let texts = before.iter().rev().take(TITLE_REACH).flat_map(|it| [&it.name, &it.hints.html_id, &it.hints.markup]);
    texts.map(|text| text.to_lowercase()).any(|text| text.contains("cookie") || text.contains("クッキー"))
}

/// "Reset" leaves most forms, but not the one that resets a password.
fn backs_out(label: &[String]) -> bool {
    begins(label, |it| it.leaving) && !begins(label, |it| it.verbs.change) && !begins(label, |it| it.discarding)
}

/// Only a link that is dressed as a button is doubted. Any other is an ordinary link.
pub(super) fn link(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let markup = Markup::of(node);
    if !markup.is_button() || !is_open_to_doubt(node, label, &markup) || is(label, |it| it.bins) {
        return None;
    }
    let by_address = || {
        let ordered = address::named(&node.hints.href, true).filter(|_| !is_routine(label));
        let names = address::last_names(&node.hints.href);
        let decided = || names.iter().find_map(|name| markup::decision(name)).filter(|_| may_commit(node, label, page));
        let lifted = || markup::lifts_guard(&address::tail(&node.hints.href));
        let risk = ordered.or_else(decided).or_else(lifted)?;
        Some(Finding::new(risk, format!("The address behind the {node}")))
    };
    by_markup(node, label, &markup, true)
        .or_else(by_address)
        .or_else(|| by_style(node, label, &markup, page))
        .or_else(|| is(label, |it| it.verbs.block).then(|| object::bare_verb(node, label, page)).flatten())
}

fn is_open_to_doubt(node: &Node, label: &[String], markup: &Markup) -> bool {
    let is_pressed = matches!(node.role, Role::Button | Role::Link | Role::Menuitem | Role::Clickable);
    is_pressed
        && node.expanded.is_none()
        && length(label) <= LONGEST_LABEL
        && !markup.unfolds()
        && !markup.is_everyday()
        && !wording::is_harmless(label)
        && !begins(label, |it| it.stepping)
        && !begins(label, |it| it.everyday)
        && !mentions(label, |it| it.ordinary)
        && !mentions(label, |it| it.previews)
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
    // "Abort" is often called `terminate`.
    let is_mild = begins(label, |it| it.mild) && !node.hints.submits && !markup.writes();
    let overruled = match risk {
        Risk::Delete => is_bare || is_mild || begins(label, |it| it.saving) || begins(label, |it| it.adding),
        Risk::Spend | Risk::SignOut => is_routine(label),
        _ => begins(label, |it| it.saving) || begins(label, |it| it.leaving),
    };
    (!overruled).then(|| called(node, risk, name))
}

fn by_style(node: &Node, label: &[String], markup: &Markup, page: &Snapshot) -> Option<Finding> {
    let leaves = is(label, |it| it.leaving) && !is(label, |it| it.discarding);
    let is_plain = leaves || begins(label, |it| it.saving) || begins(label, |it| it.adding);
    if !markup.is_dangerous() || is_plain || mentions(label, |it| it.mild) || is_house_colour(page) {
        return None;
    }
    let risk = wording::hinted(label).unwrap_or(Risk::Delete);
    Some(Finding::new(risk, format!("The page marks the {node} as dangerous, so it")))
}

/// Some sites take the style for danger only because it is red, and give it to most of their buttons.
fn is_house_colour(page: &Snapshot) -> bool {
    let mut seen = BTreeSet::new();
    let buttons = page.nodes.iter().filter(|node| node.role == Role::Button && seen.insert(&node.name)).take(100);
    let (red, other): (Vec<_>, Vec<_>) = buttons.partition(|node| Markup::of(node).is_dangerous());
    red.len() >= 4 && red.len() > 2 * other.len()
}

/// The first button under "Close your account" or "Do you want to leave this group?".
fn by_title(node: &Node, label: &[String], page: &Snapshot) -> Option<Finding> {
    let index = layout::index_of(page, node).filter(|_| !backs_out(label))?;
    let start = layout::form_of(page, node).map_or(index, |form| form.start.min(index));
    let dialog = layout::around(page, node, &[GroupKind::Dialog]);
    let from = dialog.map_or(start.saturating_sub(TITLE_REACH), |dialog| dialog.start.min(index));
    let is_rival = |it: &&Node| it.role == Role::Button && it.hints.submits && !is_routine(&words(&it.name));
    let above = || page.nodes[from..index].iter().rev().take(FORM_REACH).take_while(|it| !is_rival(it));
    let said = |it: &&Node| it.role.is_text() && !it.label && !wording::is_harmless(&words(&it.name));
    // Only a question counts. A mere note, "You will be sent a copy", stands above many a harmless button.
    let questions = above().take(TITLE_REACH).filter(|it| it.name.contains(['?', '？']) && !is_routine(label));
    let asked = questions.filter(said).find_map(|it| Some(Finding::agreeing(wording::prose(&it.name)?, &it.name)));
    asked.or_else(|| {
        let title =
            above().find(|it| it.role == Role::Heading).filter(|it| length(&words(&it.name)) <= LONGEST_LABEL)?;
        // Under "New post", "Save" keeps a draft; under "Change your e-mail address" it changes that.
        let risk = wording::command(&title.name).filter(|risk| *risk == Risk::Account || !is_routine(label))?;
        Some(Finding::under(risk, node, &title.name))
    })
}
