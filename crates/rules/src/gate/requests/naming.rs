//! What a write's address, or the name of its operation, says that it does.
//!
//! Stricter about harmless writes than the gate is about a form's target: pages write all the time, unasked.

use percent_encoding::percent_decode_str;
use tiller_protocol::Risk;
use url::Url;

use super::body::Fields;
use crate::text::{Phrases, head, identifier_words};

const VERBS: &[(Risk, Phrases)] = &[
    (Risk::SignOut, Phrases("logout, log out, signout, sign out, logoff, log off, abmelden, deconnexion")),
    (
        Risk::Delete,
        Phrases(
            "delete, destroy, remove, erase, purge, wipe, trash, löschen, loeschen, supprimer, eliminar, borrar, \
             excluir, apagar, 削 除, 删 除",
        ),
    ),
    (
        Risk::Spend,
        Phrases(
            "pay, purchase, buy, charge, donate, transfer, refund, withdraw, payout, bezahlen, kaufen, bestellen, \
             payer, acheter, commander, pagar, comprar, 支 払, 購 入, 支 付, 付 款, 购 买",
        ),
    ),
    (
        Risk::Send,
        Phrases(
            "send, resend, sendmail, publish, invite, reply, forward, share, broadcast, senden, envoyer, publier, \
             enviar, publicar, 送 信, 发 送, 发 布",
        ),
    ),
    (Risk::Account, Phrases("unsubscribe, deactivate, revoke, close account, account close, cancel subscription")),
];
/// Things that it is risky to make.
const THINGS: &[(Risk, Phrases)] = &[
    (
        Risk::Spend,
        Phrases(
            "order, orders, payment, payments, charges, purchases, transfers, refunds, payouts, donation, donations, \
             withdrawal, withdrawals, booking, bookings",
        ),
    ),
    (Risk::Send, Phrases("message, messages, comment, comments, invitation, invitations, invites, replies, tweet")),
];
const MAKING: Phrases = Phrases("create, new, add, make, post, insert");
const FINISHING: Phrases = Phrases("place, submit, confirm, complete, finish, finalize, process, capture, execute");
const CHANGING: Phrases = Phrases("change, update, edit, set, save, reset, disable, enable, off, regenerate, rotate");
const SECURITY: Phrases = Phrases(
    "password, 2fa, mfa, two factor, api key, api keys, ssh key, ssh keys, passkey, passkeys, security, \
     recovery email, account email, change email, email change",
);
const ACCOUNT: Phrases = Phrases("account, accounts, settings, user, users, profile, me");
/// A name that begins or ends so only looks, or keeps a draft.
const LOOKING: Phrases = Phrases(
    "search, list, get, fetch, load, find, query, filter, sort, preview, count, validate, check, verify, quote, \
     estimate, calculate, status, history, read, seen, view, typing, draft, drafts, autosave, export, options",
);
const TRIFLES: Phrases = Phrases("cart, basket, bag, filter, filters, compare, wishlist, coupon, favorite, favorites");
const SIGNING_IN: Phrases = Phrases(
    "login, log in, signin, sign in, auth, oauth, sso, session, sessions, otp, magic link, verification, send code",
);
const MEASURING: Phrases = Phrases(
    "analytics, telemetry, metrics, beacon, collect, track, tracking, pixel, rum, log, logs, stats, sentry, event, events",
);
/// "Order" is no purchase after these.
const ARRANGING: Phrases = Phrases("sort, column, columns, display, tab, tabs, menu, row, rows");
const VERB_PARAMETERS: Phrases = Phrases("action, do, op, cmd, command, task, act, intent");
const FILLERS: Phrases = Phrases("php, json, asp, aspx, ashx, jsp, do, html, cgi, api, ajax, mutation");
const MOST_WORDS: usize = 24;

type Words = Vec<String>;

/// The words of a name, without ids and file endings.
fn telling(words: &[String]) -> Words {
    let tells = |word: &&String| *word == "2fa" || !(FILLERS.has(word) || word.contains(|c: char| c.is_ascii_digit()));
    words.iter().filter(tells).take(MOST_WORDS).cloned().collect()
}

pub(super) fn address(url: &Url, method: &str, fields: &Fields) -> Option<Risk> {
    let segments = url.path().split('/').filter(|segment| !segment.is_empty());
    let segments: Vec<_> = segments.map(|segment| percent_decode_str(head(segment, 200)).decode_utf8_lossy()).collect();
    let is_id = |segment: &str| segment.contains(|c: char| c.is_ascii_digit()) && !segment.starts_with('v');
    let parts = segments.iter().map(|segment| telling(&identifier_words(segment)));
    let parts: Vec<Words> = parts.filter(|part| !part.is_empty()).collect();
    let whole = parts.concat();

    // `/events/7/invite` is about one event, and `/events/purchase` only counts something.
    let host = identifier_words(url.host_str().unwrap_or_default());
    let measures = (MEASURING.within(&whole) || MEASURING.begins(&host)) && !segments.iter().any(|it| is_id(it));
    let parameters = fields.plain().iter().filter(|(name, _)| VERB_PARAMETERS.is(&identifier_words(head(name, 20))));
    let mut commanded = parameters.filter(|_| !measures).map(|(_, value)| identifier_words(head(value, 200)));
    let of_one = segments.last().is_some_and(|last| is_id(last));
    // Where GraphQL has the operation's name in its path, "/graphql/Orders" is a query.
    let adds = (method == "POST" || !of_one) && !whole.iter().any(|word| word == "graphql");
    let risk = commanded.find_map(|words| operation(&words)).or_else(|| path(&parts, adds))?;
    let only_counts = measures && matches!(risk, Risk::Spend | Risk::Send);
    (!only_counts && !is_everyday(risk, &whole)).then_some(risk)
}

fn path(parts: &[Words], adds: bool) -> Option<Risk> {
    if only_looks(parts.last()?) {
        return None;
    }
    // The verb is in `/notes/7/delete`, in `/delete/note/7` and in `/notes.deleteAll`.
    let ending = parts[parts.len().saturating_sub(2)..].concat();
    let whole_part = || parts.iter().find_map(|part| first(VERBS, |verbs| verbs.is(part)));
    let made = || made(&ending, adds).filter(|_| adds);
    first(VERBS, |verbs| verbs.within(&ending)).or_else(whole_part).or_else(made).or_else(|| secured(&ending, true))
}

/// The risk of a mutation or a remote procedure: `sendInvitations`, `orderCreate`.
pub(super) fn operation(name: &[String]) -> Option<Risk> {
    let name = telling(name);
    if only_looks(&name) {
        return None;
    }
    let risk = first(VERBS, |verbs| verbs.within(&name)).or_else(|| made(&name, false));
    risk.or_else(|| secured(&name, false)).filter(|risk| !is_everyday(*risk, &name))
}

fn first(table: &[(Risk, Phrases)], fits: impl Fn(Phrases) -> bool) -> Option<Risk> {
    table.iter().find(|(_, phrases)| fits(*phrases)).map(|(risk, _)| *risk)
}

/// `saveDraft` and `getRefund` do, but `sendDraft` does not.
fn only_looks(name: &[String]) -> bool {
    let looks = [name.first(), name.last()].into_iter().flatten().any(|word| LOOKING.has(word));
    let finishes = name.last().is_some_and(|last| FINISHING.has(last) || first(VERBS, |it| it.has(last)).is_some());
    let is_draft = name.first().is_some_and(|word| word.starts_with("draft"));
    looks && first(VERBS, |verbs| verbs.begins(name)).is_none() && !(is_draft && finishes)
}

/// Whether the name ends in a risky thing, but for words of making it. With `implied`, it needs no such word.
fn made(name: &[String], implied: bool) -> Option<Risk> {
    let makes = |word: &String| MAKING.has(word) || FINISHING.has(word);
    let thing = name.iter().rfind(|word| !makes(word))?;
    if thing == "checkout" {
        // A checkout is made when it begins, and paid when it ends.
        return name.iter().any(|word| FINISHING.has(word)).then_some(Risk::Spend);
    }
    let meant = (implied || name.iter().any(makes)) && !CHANGING.within(name) && !ARRANGING.within(name);
    first(THINGS, |things| meant && things.has(thing))
}

/// Sign-ins post passwords and codes too, so there must be a word of change, or in a path an account to change.
fn secured(name: &[String], is_path: bool) -> Option<Risk> {
    let own = is_path && ACCOUNT.within(name) && !SIGNING_IN.within(name);
    let changes = own || CHANGING.within(name) || MAKING.within(name);
    (changes && SECURITY.within(name)).then_some(Risk::Account)
}

/// Taking a thing out of a cart loses nothing, and a sign-in's code goes only to the user.
fn is_everyday(risk: Risk, context: &[String]) -> bool {
    match risk {
        Risk::Delete => TRIFLES.within(context),
        Risk::Send => SIGNING_IN.within(context) && !context.iter().any(|word| word.starts_with("session")),
        _ => false,
    }
}
