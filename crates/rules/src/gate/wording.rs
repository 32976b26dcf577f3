//! What the words on a control, or in a question, say that it does.

use tiller_protocol::Risk;

pub(super) use super::{
    languages::List,
    terms::{length, words},
};
use super::{
    languages::{ENGLISH, LANGUAGES, Order, Vocabulary},
    terms::{Terms, is_unspaced},
};
use crate::text::head;

/// A verb that is risky, perhaps only with certain objects.
struct Rule {
    risk: Risk,
    verb: List,
    /// The object must be one of these. With none, anything may be.
    objects: &'static [List],
    unless: &'static [List],
}

const fn rule(risk: Risk, verb: List, objects: &'static [List], unless: &'static [List]) -> Rule {
    Rule { risk, verb, objects, unless }
}

const ACCOUNTS: List = |it| it.nouns.accounts;
const PEOPLE: List = |it| it.nouns.people;
const SECRETS: List = |it| it.nouns.secrets;
const CREDENTIALS: List = |it| it.nouns.credentials;
const SECURITY: List = |it| it.nouns.security;
const RIGHTS: List = |it| it.nouns.rights;
const SESSIONS: List = |it| it.nouns.sessions;
const NAMESAKES: List = |it| it.nouns.namesakes;
const TRIFLES: List = |it| it.nouns.trifles;
const LOOKUPS: List = |it| it.nouns.lookups;

/// The same for every language. The first that fits decides.
const RULES: &[Rule] = &[
    rule(Risk::SignOut, |it| it.verbs.sign_out, &[], &[]),
    rule(Risk::SignOut, |it| it.verbs.close, &[SESSIONS], &[]),
    rule(Risk::Account, |it| it.verbs.close, &[ACCOUNTS], &[LOOKUPS]),
    rule(Risk::Account, |it| it.verbs.disable, &[ACCOUNTS, PEOPLE, SECRETS, CREDENTIALS, SECURITY], &[LOOKUPS]),
    rule(Risk::Account, |it| it.verbs.block, &[ACCOUNTS, PEOPLE, CREDENTIALS], &[|it| it.nouns.others]),
    rule(Risk::Account, |it| it.verbs.change, &[SECRETS, CREDENTIALS], &[]),
    rule(Risk::Account, |it| it.verbs.change, &[ACCOUNTS, SECURITY], &[LOOKUPS]),
    rule(Risk::Account, |it| it.verbs.set, &[SECRETS, CREDENTIALS], &[]),
    rule(Risk::Account, |it| it.verbs.grant, &[RIGHTS], &[]),
    rule(Risk::Account, |it| it.verbs.create, &[|it| it.nouns.powers], &[]),
    rule(Risk::Account, |it| it.verbs.set, &[|it| it.nouns.powers], &[]),
    rule(Risk::Send, |it| it.verbs.create, &[|it| it.nouns.invitations], &[]),
    rule(Risk::Account, |it| it.verbs.create, &[ACCOUNTS, SECRETS, CREDENTIALS], &[]),
    rule(Risk::Account, |it| it.verbs.revoke, &[], &[]),
    rule(Risk::Account, |it| it.verbs.enrol, &[], &[]),
    rule(Risk::Account, |it| it.verbs.leave, &[|it| it.nouns.groups], &[]),
    rule(Risk::Account, |it| it.verbs.pair, &[|it| it.nouns.devices], &[|it| it.nouns.kinds]),
    rule(Risk::Account, |it| it.verbs.hand_over, &[|it| it.nouns.groups], &[|it| it.nouns.money]),
    rule(Risk::Delete, |it| it.verbs.delete, &[], &[TRIFLES]),
    rule(Risk::Delete, |it| it.verbs.erase, &[], &[TRIFLES, |it| it.nouns.inputs]),
    rule(Risk::Delete, |it| it.verbs.clear, &[|it| it.nouns.stores], &[TRIFLES]),
    rule(Risk::Delete, |it| it.verbs.wipe, &[|it| it.nouns.machines], &[TRIFLES, LOOKUPS]),
    rule(Risk::Delete, |it| it.verbs.cancel, &[|it| it.nouns.commitments, |it| it.nouns.payouts], &[]),
    rule(Risk::Account, |it| it.verbs.cancel, &[RIGHTS, CREDENTIALS], &[]),
    rule(Risk::Account, |it| it.verbs.clear, &[SESSIONS, CREDENTIALS], &[]),
    rule(Risk::Delete, |it| it.verbs.confirm, &[|it| it.nouns.deletions], &[]),
    rule(Risk::Delete, |it| it.stepping, &[|it| it.nouns.deletions], &[]),
    rule(Risk::Spend, |it| it.verbs.pay, &[], &[]),
    rule(Risk::Spend, |it| it.verbs.book, &[|it| it.nouns.now], &[]),
    rule(Risk::Spend, |it| it.verbs.renew, &[|it| it.nouns.plans], &[]),
    rule(Risk::Spend, |it| it.verbs.confirm, &[|it| it.nouns.purchases], &[]),
    rule(Risk::Spend, |it| it.verbs.create, &[|it| it.nouns.payouts], &[]),
    rule(Risk::Spend, |it| it.verbs.transfer, &[|it| it.nouns.money], &[ACCOUNTS]),
    rule(Risk::Send, |it| it.verbs.send, &[], &[LOOKUPS]),
    rule(Risk::Send, |it| it.verbs.share, &[|it| it.nouns.audience, PEOPLE], &[]),
    rule(Risk::Send, |it| it.verbs.create, &[|it| it.nouns.remarks], &[]),
    rule(Risk::Send, |it| it.verbs.leave, &[|it| it.nouns.remarks], &[]),
    rule(Risk::Send, |it| it.verbs.confirm, &[|it| it.nouns.sendings], &[]),
    rule(Risk::Send, |it| it.verbs.close, &[|it| it.nouns.exams], &[]),
    rule(Risk::Account, |it| it.verbs.confirm, &[SECRETS], &[]),
    rule(Risk::Send, |it| it.verbs.request, &[|it| it.nouns.favours, RIGHTS], &[]),
    rule(Risk::Account, |it| it.verbs.request, &[SECRETS, CREDENTIALS], &[]),
    rule(Risk::Upload, |it| it.verbs.upload, &[], &[]),
];

const ICONS: [(Risk, Terms); 3] = [
    (Risk::Delete, Terms("trash, trashcan, bin, delete, remove, wastebasket")),
    (Risk::Send, Terms("send, paper plane, paperplane")),
    (Risk::SignOut, Terms("logout, log out, sign out, signout")),
];
pub(super) const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '￥'];
const CLAUSE_MARKS: [char; 14] = [',', ':', '—', '–', '(', '/', '、', '，', '：', '（', '。', '！', '!', ';'];

fn spoken(words: &[String]) -> impl Iterator<Item = &'static Vocabulary> {
    LANGUAGES.into_iter().filter(move |language| (language.may_be)(words))
}

pub(super) fn mentions(words: &[String], list: List) -> bool {
    spoken(words).any(|language| Terms(list(language)).within(words))
}

/// Whether a label's verb is one of these: its first words, or in some languages its last.
pub(super) fn begins(words: &[String], list: List) -> bool {
    spoken(words).any(|language| {
        let terms = Terms(list(language));
        terms.begins(words) || (language.order != Order::First && terms.ends(stem(words, language)))
    })
}

pub(super) fn is(words: &[String], list: List) -> bool {
    spoken(words).any(|language| Terms(list(language)).is(words))
}

/// Whether a label only looks, declines or explains.
pub(super) fn is_harmless(words: &[String]) -> bool {
    // The Japanese for "reject" ends in the Chinese for "no".
    let looks = begins(words, |it| it.harmless) && !is(words, |it| it.committing);
    // "Comment" is French for "how".
    looks || (begins(words, |it| it.explaining) && !is(words, |it| it.nouns.remarks))
}

/// Without the last verb's ending.
fn stem<'a>(words: &'a [String], language: &Vocabulary) -> &'a [String] {
    (1..words.len()).find(|at| Terms(language.endings).is(&words[*at..])).map_or(words, |at| &words[..at])
}

/// The risk of a label that gives an order: "Delete", "Yes, remove it", "Save and send".
pub(super) fn command(label: &str) -> Option<Risk> {
    let label = head(label, 300).replace(['&', '+'], " and ").replace('🗑', " trash ").replace(" - ", "—");
    let all = words(&label);
    let priced = label.contains(CURRENCIES);
    let clauses: Vec<_> = label.split(CLAUSE_MARKS).take(4).map(words).collect();
    let said = spoken(&all).find_map(|language| {
        let is_alone = |verbs: Terms| verbs.is(&all) || (priced && (verbs.begins(&all) || verbs.ends(&all)));
        let alone = language.alone.iter().find(|(_, verbs)| is_alone(Terms(verbs))).map(|(risk, _)| *risk);
        let disables = || Terms(language.verbs.disable).is(stem(&all, language)).then_some(Risk::Account);
        let ordered = || clauses.iter().find_map(|clause| ordered_by(clause, language));
        alone.or_else(disables).or_else(ordered)
    });
    said.or_else(|| undoes_records(&all).then_some(Risk::Delete))
}

/// Undoing is harmless, unless it takes back an import or a payment.
fn undoes_records(words: &[String]) -> bool {
    let undone: [List; 2] = [|it| it.nouns.batches, |it| it.nouns.payouts];
    // In a longer label the noun is seldom the verb's own: "Undo the sorting of all transactions".
    length(words) <= 4 && begins(words, |it| it.verbs.undo) && undone.into_iter().any(|list| mentions(words, list))
}

fn ordered_by(clause: &[String], language: &Vocabulary) -> Option<Risk> {
    let (explaining, harmless) = (Terms(language.explaining), Terms(language.harmless));
    // "Review and pay" pays, but "How to delete and restore" and "Don't save and send" do nothing.
    if explaining.begins(clause) || (language.order == Order::Last && explaining.ends(clause)) {
        return None;
    }
    let joined = (1..clause.len()).filter(|at| joins(&clause[..*at], language, Terms::ends));
    if language.order == Order::First {
        let mut starts = std::iter::once(0).chain(joined).take(6);
        return starts.find_map(|start| {
            let mut rests = std::iter::successors(Some(&clause[start..]), |rest| Terms(language.fillers).strip(rest));
            rests.find_map(|rest| verb(&clause[start..], clause.len() - start - rest.len(), language))
        });
    }
    let looks =
        if language.order == Order::Last { harmless.ends(stem(clause, language)) } else { harmless.begins(clause) };
    (!looks || joined.count() > 0).then(|| anywhere(clause, language)).flatten()
}

/// "&" has been read as the English "and".
fn joins(words: &[String], language: &Vocabulary, at_edge: fn(Terms, &[String]) -> bool) -> bool {
    at_edge(Terms(language.joiners), words) || at_edge(Terms("and"), words)
}

fn anywhere(words: &[String], language: &Vocabulary) -> Option<Risk> {
    (0..words.len()).find_map(|at| verb(words, at, language))
}

/// The risk of the verb that begins at `at`, if one does.
fn verb(words: &[String], at: usize, language: &Vocabulary) -> Option<Risk> {
    // Every language borrows English nouns: "Token", "Account", "Passkey".
    let has = |list: List, words: &[String]| [language, ENGLISH].iter().any(|it| Terms(list(it)).within(words));
    let reach = if words.get(at).is_some_and(|word| is_unspaced(word)) { 16 } else { 7 };
    let before = &words[at.saturating_sub(reach)..at];
    let fits = |rule: &&Rule| {
        let Some(after) = Terms((rule.verb)(language)).strip(&words[at..]) else { return false };
        let after = &after[..after.len().min(reach)];
        let ends_well = language.endings.is_empty()
            || after.first().is_none_or(|next| !is_unspaced(next))
            || Terms(language.endings).begins(after);
        // Anything can be deleted, a history too, and in Chinese a verb's object may begin like a compound.
        let may_be_noun = rule.risk != Risk::Delete && (rule.objects.is_empty() || language.order == Order::First);
        let is_noun =
            Terms(language.naming).begins(after) || (may_be_noun && Terms(language.nouns.compounds).begins(after));
        if !ends_well || is_noun || Terms(language.negators).ends(before) {
            return false;
        }
        let before = if language.order == Order::First { &[] } else { before };
        // "Remove filter" is harmless, but "Delete account and filters" is not.
        let own =
            (0..after.len()).find(|at| joins(&after[*at..], language, Terms::begins)).map_or(after, |at| &after[..at]);
        let lasts = rule.risk == Risk::Delete && [before, own].iter().any(|side| has(|it| it.nouns.lasting, side));
        let named = |lists: &[List], after| lists.iter().any(|list| has(*list, before) || has(*list, after));
        let has_object = || named(rule.objects, after) && !(rule.risk == Risk::Account && named(&[NAMESAKES], own));
        (rule.objects.is_empty() || has_object()) && (lasts || !named(rule.unless, own))
    };
    RULES.iter().find(fits).map(|rule| rule.risk)
}

/// Whether a risky label is a whole order, like "Resend invitation", or leads to a form, like "Invite people".
pub(super) fn is_complete(risk: Risk, words: &[String]) -> bool {
    let says = |list: List| mentions(words, list);
    let opens: [List; 4] = [|it| it.verbs.create, |it| it.verbs.set, |it| it.verbs.change, |it| it.verbs.request];
    match risk {
        Risk::Upload => false,
        Risk::Spend if says(|it| it.verbs.create) => false,
        Risk::Account if says(|it| it.verbs.revoke) || says(|it| it.verbs.disable) => true,
        Risk::Account if says(|it| it.verbs.enrol) => false,
        Risk::Account if !opens.into_iter().any(says) => true,
        _ => says(|it| it.completing),
    }
}

/// Whether a label has two meanings, of which one is this risk.
pub(super) fn may_mean(risk: Risk, words: &[String]) -> bool {
    let mut known = spoken(words).flat_map(|language| language.ambiguous);
    known.any(|(meant, terms)| *meant == risk && Terms(terms).within(words))
}

/// What a label suggests that gives no known order: a risky verb out of its place, or a grave word with any verb.
pub(super) fn hinted(words: &[String]) -> Option<Risk> {
    let grave = |language: &Vocabulary| {
        let nouns = [(Risk::Account, language.nouns.secrets), (Risk::Account, language.nouns.credentials)];
        let nouns = nouns.iter().filter(|_| !mentions(words, NAMESAKES));
        language.grave.iter().chain(nouns).find(|(_, terms)| Terms(terms).within(words)).map(|(risk, _)| *risk)
    };
    spoken(words).find_map(|language| anywhere(words, language)).or_else(|| spoken(words).find_map(grave))
}

/// Whether a label is about who can get in: "Add e-mail", "Update member", "Save roles".
pub(super) fn names_access(words: &[String]) -> bool {
    let lists: [List; 4] = [SECRETS, CREDENTIALS, |it| it.nouns.powers, |it| it.nouns.logins];
    lists.into_iter().any(|list| mentions(words, list)) && !mentions(words, LOOKUPS) && !mentions(words, NAMESAKES)
}

pub(super) fn saves_or_adds(label: &[String]) -> bool {
    begins(label, |it| it.saving) || begins(label, |it| it.adding)
}

pub(super) fn is_mild(label: &[String]) -> bool {
    mentions(label, |it| it.everyday) || mentions(label, |it| it.mild)
}

/// "Accept" and "Join" give the user's word to someone, and others read a new topic or ticket.
pub(super) fn commits(label: &[String]) -> bool {
    let opens_topic =
        begins(label, |it| it.adding) && mentions(label, |it| it.nouns.topics) && !mentions(label, |it| it.nouns.kinds);
    // "Apply for a loan" only begins like "Apply".
    let rest = |list: List| Terms(list(ENGLISH)).strip(label).map(<[String]>::len);
    let says_more = rest(|it| it.committing).zip(rest(|it| it.saving)).is_some_and(|(own, other)| own < other);
    opens_topic || says_more || (begins(label, |it| it.committing) && !begins(label, |it| it.saving))
}

/// Whether a bare verb changes who can get in, if this is what it is done to: "Generate" and `api-key`.
pub(super) fn changes_access(label: &[String], object: &[String]) -> bool {
    let order = [label, object].concat();
    spoken(label).any(|language| verb(&order, 0, language) == Some(Risk::Account))
}

/// The risk of saying yes to a text: "Are you sure you want to delete these?"
pub(super) fn prose(text: &str) -> Option<Risk> {
    let text = head(text, 2000);
    let all = words(text);
    let sentences: Vec<_> = text.split(['?', '？', '。', '\n']).map(words).collect();
    let named = |language| sentences.iter().find_map(|sentence| anywhere(sentence, language));
    let foretold = |language: &Vocabulary| {
        language.consequences.iter().find(|(_, terms)| Terms(terms).within(&all)).map(|(risk, _)| *risk)
    };
    let found = spoken(&all).find_map(named).or_else(|| spoken(&all).find_map(foretold));
    found.or_else(|| mentions(&all, |it| it.irreversible).then_some(Risk::Delete))
}

/// Whether a text asks for leave, or says what is about to happen.
pub(super) fn asks(text: &str) -> bool {
    let all = words(head(text, 2000));
    text.contains(['?', '？']) || mentions(&all, |it| it.asking) || mentions(&all, |it| it.irreversible)
}

pub(super) fn icon(name: &str) -> Option<Risk> {
    let all = words(name);
    ICONS.iter().find(|(_, names)| names.within(&all)).map(|(risk, _)| *risk)
}
