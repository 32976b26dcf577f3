//! What the words on a control, or in a question, say that it does.

use tiller_protocol::Risk;

use super::english::ENGLISH;
pub(super) use crate::text::words;
use crate::text::{Phrases, head};

/// Every language is tried on every page, since pages mix them and mislabel their own.
const LANGUAGES: &[&Vocabulary] = &[&ENGLISH];

/// A verb that is risky, perhaps only with certain objects.
pub(super) struct Rule {
    pub risk: Risk,
    pub verbs: Phrases,
    /// One of these must follow the verb. Empty: anything may.
    pub objects: Phrases,
    /// None of these may follow it.
    pub unless: Phrases,
}

/// One language's words. Adding a language is adding one of these to `LANGUAGES`.
pub(super) struct Vocabulary {
    pub rules: &'static [Rule],
    /// Risky only as the whole label, or with a price.
    pub alone: &'static [(Risk, Phrases)],
    /// What even a link to another page may do at once, besides deleting and signing out.
    pub link_verbs: Phrases,
    /// On a link these name a place, not an action.
    pub folders: Phrases,
    /// May stand before the verb.
    pub fillers: Phrases,
    /// May stand before a second verb: "Save and send".
    pub joiners: Phrases,
    /// A label that begins so looks or declines, whatever follows.
    pub harmless: Phrases,
    /// Leaves a form without sending it.
    pub leaving: Phrases,
    /// Says yes to a question, however far above it stands.
    pub agreeing: Phrases,
    /// Goes on with whatever its form or dialog is for.
    pub proceeding: Phrases,
    /// Goes to the next page of a wizard.
    pub stepping: Phrases,
    pub saving: Phrases,
    /// Runs the action that is chosen in a list.
    pub running: Phrases,
    /// Says only that a form is sent, so the form decides.
    pub submitting: Phrases,
    /// Everyday steps, whatever form they are in.
    pub ordinary: Phrases,
    /// Marks a sentence that announces what is about to happen.
    pub asking: Phrases,
    pub consequences: &'static [(Risk, Phrases)],
    pub irreversible: Phrases,
    pub bills: Phrases,
    pub card_fields: Phrases,
    pub new_password_fields: Phrases,
    pub message_fields: Phrases,
    /// Tells a letter, where Enter makes a new line, from a chat, where it sends.
    pub letter_fields: Phrases,
    pub sign_in_fields: Phrases,
    pub search_fields: Phrases,
    pub action_lists: Phrases,
    pub security_settings: Phrases,
    pub security_areas: Phrases,
    pub settings_pages: Phrases,
    /// Begins the title of a help topic.
    pub explaining: Phrases,
    pub bins: Phrases,
    pub icons: &'static [(Risk, Phrases)],
}

pub(super) type List = fn(&Vocabulary) -> Phrases;

pub(super) fn mentions(words: &[String], list: List) -> bool {
    LANGUAGES.iter().any(|language| list(language).within(words))
}

pub(super) fn begins(words: &[String], list: List) -> bool {
    LANGUAGES.iter().any(|language| list(language).begins(words))
}

pub(super) fn is(words: &[String], list: List) -> bool {
    LANGUAGES.iter().any(|language| list(language).is(words))
}

/// The risk of a label that gives an order: "Delete", "Yes, remove it", "Save and send".
pub(super) fn command(label: &str) -> Option<Risk> {
    let label = head(label, 300);
    let mut all = words(&label.replace(['&', '+'], " and ").replace('🗑', " trash "));
    all.truncate(24);
    LANGUAGES.iter().find_map(|language| {
        let priced = label.contains(['$', '€', '£', '¥', '₹']);
        let alone = language.alone.iter().find(|(_, verbs)| verbs.is(&all) || (priced && verbs.begins(&all)));
        alone.map(|(risk, _)| *risk).or_else(|| clauses(label, &all, language))
    })
}

fn clauses(label: &str, all: &[String], language: &Vocabulary) -> Option<Risk> {
    // "Review and pay" pays, but "How to delete and restore" and "Don't save and send" do nothing.
    if language.harmless.begins(all) && !label.contains(',') {
        return None;
    }
    let joined = (1..all.len()).filter(|at| language.joiners.has(&all[at - 1])).map(|at| &all[at..]);
    let after_commas: Vec<_> = label.split([',', ':', '—', '–']).skip(1).take(3).map(words).collect();
    let mut starts = std::iter::once(all).chain(joined).chain(after_commas.iter().map(Vec::as_slice));
    starts.find_map(|clause| {
        std::iter::successors(Some(clause), |rest| language.fillers.strip(rest)).find_map(|rest| verb(rest, language))
    })
}

fn verb(words: &[String], language: &Vocabulary) -> Option<Risk> {
    let fits = |rule: &&Rule| {
        rule.verbs.strip(words).is_some_and(|rest| {
            let rest = &rest[..rest.len().min(6)];
            // "Remove filter" is harmless, but "Delete account and filters" is not.
            let object = rest.split(|word| language.joiners.has(word)).next().unwrap_or_default();
            (rule.objects.0.is_empty() || rule.objects.within(rest)) && !rule.unless.within(object)
        })
    };
    language.rules.iter().find(fits).map(|rule| rule.risk)
}

/// The risk of saying yes to a text: "Are you sure you want to delete these?"
pub(super) fn prose(text: &str) -> Option<Risk> {
    let all = words(head(text, 2000));
    LANGUAGES.iter().find_map(|language| {
        let named = (0..all.len()).find_map(|at| verb(&all[at..], language));
        let foretold = || language.consequences.iter().find(|(_, phrases)| phrases.within(&all)).map(|(risk, _)| *risk);
        named.or_else(foretold).or_else(|| language.irreversible.within(&all).then_some(Risk::Delete))
    })
}

/// Whether a text asks for leave, or says what is about to happen.
pub(super) fn asks(text: &str) -> bool {
    let all = words(head(text, 2000));
    text.contains('?') || mentions(&all, |it| it.asking) || mentions(&all, |it| it.irreversible)
}

pub(super) fn icon(name: &str) -> Option<Risk> {
    let all = words(name);
    let mut icons = LANGUAGES.iter().flat_map(|language| language.icons);
    icons.find(|(_, names)| names.within(&all)).map(|(risk, _)| *risk)
}
