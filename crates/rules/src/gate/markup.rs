//! What a page's authors call a control: its classes, id, name and icon. Those are English in every language.

use std::slice::from_ref;

use tiller_protocol::{Node, Risk};

use super::{Finding, terms::Terms, wording};
use crate::text::{clip, head, identifier_words};

/// Orders that need nothing more from the user, so that even a link may carry them out.
const COMPLETE: &[(Risk, Terms)] = &[
    (Risk::SignOut, Terms("logout, log out, signout, sign out, logoff")),
    (
        Risk::Delete,
        Terms(
            "delete, del, destroy, remove, erase, purge, wipe, trash, trashcan, anonymize, anonymise, unpublish, \
             uninstall, terminate",
        ),
    ),
    (
        Risk::Account,
        Terms(
            "revoke, ban, unban, deactivate, suspend, unsubscribe, unregister, deregister, impersonate, hijack, \
             regenerate, invalidate, user times, user slash, user xmark, user lock, user secret",
        ),
    ),
    (Risk::Send, Terms("resend, publish, remind")),
    (Risk::Spend, Terms("refund, place order")),
];
/// On a link, these lead to a form.
const OPENING: &[(Risk, Terms)] = &[
    (Risk::Send, Terms("send, sendmail, invite, notify, paper plane, paperplane")),
    (Risk::Spend, Terms("pay, buy, purchase, donate")),
    (Risk::Upload, Terms("upload")),
    (
        Risk::Account,
        Terms(
            "signup, sign up, register, change password, password change, reset password, password reset, \
             set password, change email, email change, new token, new key, access token, api key, api token",
        ),
    ),
];
/// These need no form either, but are too loose to count unless the control's words point the same way.
const DECISIONS: &[(Risk, Terms)] = &[
    (Risk::Delete, Terms("discard, withdraw, retract, shred, prune, void, resign")),
    (Risk::Account, Terms("unblock, promote, demote, unlink, disconnect, join, leave, grant, authorize, kick")),
    (Risk::Send, Terms("approve, disapprove, reject, decline, accept, deny")),
];
/// These count only on a control that writes.
const DEEDS: &[(Risk, Terms)] = &[
    (Risk::Delete, Terms("deletion, removal, cancellation")),
    (
        Risk::Account,
        Terms(
            "subscribe, enroll, enrol, registration, sudo, action primary, make primary, set primary, verify email, \
             confirm email",
        ),
    ),
    (
        Risk::Send,
        Terms(
            "vote, rate, rating, flag, abuse, spam, reply, comment, sendemail, mail, email, message, feedback, \
             invitation, reminder, suggest, propose, announce, broadcast",
        ),
    ),
    (Risk::Spend, Terms("capture, charge, payment, payout")),
];
/// Whatever is done to these changes who can get in.
const GUARDED: Terms = Terms(
    "password, passwd, token, tokens, apikey, api key, permission, permissions, perms, role, roles, acl, mfa, 2fa, \
     two factor, totp, webauthn, fido2, u2f, passkey, passkeys, collaborator, collaborators, sshkey, ssh key",
);
/// A new one of these is a new way in: `invite/new`.
const ENTRIES: Terms =
    Terms("email, invite, invites, invitation, invitations, user, users, member, members, key, keys");
const MAKING: Terms = Terms("new, add, create");
/// In the same name as a verb, these take its sting: `remove-filter`, `publish-date`.
const UNDOING: Terms = Terms(
    "filter, filters, search, sort, cart, basket, bag, wishlist, compare, coupon, favorite, favourite, no, not, undo, \
     restore, abort, back, show, hide, toggle, preview, date, list, tab, help, info, selection, formset, login, signin, \
     clipboard, choose, chooser",
);
const EVERYDAY: Terms =
    Terms("preview, skip, login, signin, download, export, undelete, reopen, bookmark, dismiss, clipboard, formset");
const COMMITMENTS: Terms = Terms("order, subscription, membership, booking, reservation, registration, renew");
/// The prefixes of icon fonts, and the pictures that mostly mean something else: "remove" is the cross of "Cancel".
const ICONS: Terms = Terms("fa, glyphicon, icon, bi, mdi");
const LOOSE_ICONS: Terms = Terms("remove, ban, upload, comment, flag, accept, sign out, sweep");
/// In a name, these are kinds of button and of page, not orders.
const LOOKS: Terms = Terms("submit, post");
const DANGER: Terms = Terms("danger, dangerous, destructive, negative, btn error, color error");
const METHODS: [&str; 4] = ["post", "put", "patch", "delete"];

pub(super) struct Markup<'a> {
    /// Each name as it is written, and its words.
    names: Vec<(&'a str, Vec<String>)>,
}

impl<'a> Markup<'a> {
    pub fn of(node: &'a Node) -> Self {
        let hints = &node.hints;
        let written = [&hints.field, &hints.html_id, &hints.test_id, &hints.markup];
        // `hover:text-danger` is no lasting look.
        let names = written.into_iter().flat_map(|it| head(it, 300).split_whitespace()).filter(|it| !it.contains(':'));
        Self { names: names.map(|name| (name, identifier_words(name))).collect() }
    }

    fn has(&self, terms: Terms) -> bool {
        self.names.iter().any(|(_, words)| terms.within(words))
    }

    pub fn is_dangerous(&self) -> bool {
        self.names.iter().any(|(name, words)| DANGER.within(words) && !name.starts_with("text-"))
    }

    /// A script sends it as a write: `data-method="post"`.
    pub fn writes(&self) -> bool {
        self.names.iter().any(|(name, _)| METHODS.iter().any(|method| name.eq_ignore_ascii_case(method)))
    }

    pub fn is_button(&self) -> bool {
        self.writes() || self.has(Terms("btn, button"))
    }

    /// The one of a dialog's buttons that carries it out.
    pub fn is_main(&self) -> bool {
        self.has(Terms("primary, btn success, submit, confirm")) && !self.has(Terms("close, toggle, disabled"))
    }

    /// Its authors call it something that does no harm, however its words have been translated.
    pub fn is_everyday(&self) -> bool {
        self.has(EVERYDAY) && self.order(false).is_none()
    }

    /// Its authors call it a step that any form has.
    pub fn is_routine(&self) -> bool {
        self.has(Terms("save, update, add, create, edit, next, continue, back, cancel, search, filter"))
    }

    /// It opens a menu or a part of the page.
    pub fn unfolds(&self) -> bool {
        self.has(Terms(
            "dropdown toggle, accordion, collapse, collapsed, nav link, navbar toggler, caret right, caret down",
        ))
    }

    /// It is a section's title, adds or takes away a row of fields, or unticks what is ticked.
    pub fn rearranges(&self) -> bool {
        self.has(Terms("accordion button, accordion toggle, formset, remove field, remove input, repeater, clear selection, deselect"))
    }

    pub fn shows_upload(&self) -> bool {
        self.names.iter().any(|(_, words)| ICONS.begins(words) && Terms("upload").within(words))
    }

    pub fn adds(&self) -> bool {
        self.has(Terms("plus"))
    }

    /// `clear-date`, but not `clear-history`.
    pub fn clears_field(&self) -> bool {
        let names_store = self.names.iter().any(|(_, words)| wording::mentions(words, |it| it.nouns.stores));
        self.has(Terms("clear, reset")) && !names_store && !self.is_dangerous() && self.order(false).is_none()
    }

    /// The first name that gives a risky order. With `complete`, only one that a link can carry out.
    pub fn order(&self, complete: bool) -> Option<(Risk, &'a str)> {
        self.find(|words| order(words, complete))
    }

    /// The first name that has a meaning.
    pub fn find(&self, meaning: impl Fn(&[String]) -> Option<Risk>) -> Option<(Risk, &'a str)> {
        let is_loose = |words: &[String]| ICONS.begins(words) && LOOSE_ICONS.within(words);
        let mut names = self.names.iter().filter(|(_, words)| !is_loose(words));
        names.find_map(|(name, words)| Some((meaning(words)?, *name)))
    }
}

pub(super) fn called(node: &Node, risk: Risk, name: &str) -> Finding {
    Finding::new(risk, format!("The page calls the {node} \"{}\", so it", clip(name, 40)))
}

/// What a name suggests that gives no plain order. Programs put the verb last as often as first: `user_block`.
pub(super) fn deed(words: &[String]) -> Option<Risk> {
    let (verb, object) = words.split_last().filter(|_| !UNDOING.within(words))?;
    let listed = DECISIONS.iter().chain(DEEDS).find(|(_, terms)| terms.within(words)).map(|(risk, _)| *risk);
    let spelt = || {
        let orders = [words.join(" "), format!("{verb} {}", object.join(" "))];
        orders.iter().filter(|_| !object.is_empty() && !LOOKS.within(words)).find_map(|it| wording::command(it))
    };
    listed.or_else(|| order(words, false)).or_else(spelt)
}

pub(super) fn decision(words: &[String]) -> Option<Risk> {
    DECISIONS.iter().find(|(_, terms)| terms.within(words) && !UNDOING.within(words)).map(|(risk, _)| *risk)
}

pub(super) fn guarded(words: &[String]) -> Option<Risk> {
    let changes_user = Terms("user, users, member, members").within(words) && Terms("add, change").within(words);
    let changes_email =
        Terms("email").ends(words) && Terms("settings, account, accounts, profile, change").within(words);
    let adds_entry = matches!(words, [thing, verb] if ENTRIES.is(from_ref(thing)) && MAKING.is(from_ref(verb)));
    ((GUARDED.within(words) || changes_user || changes_email || adds_entry) && !UNDOING.within(words))
        .then_some(Risk::Account)
}

/// `mfa/setup`, whose form looks like a sign-in.
pub(super) fn sets_up_guard(words: &[String]) -> bool {
    GUARDED.within(words) && Terms("setup, enable, activate, enroll").within(words)
}

/// `mfa/disable`, which needs no form.
pub(super) fn lifts_guard(words: &[String]) -> Option<Risk> {
    (GUARDED.within(words) && Terms("disable").within(words)).then_some(Risk::Account)
}

/// The risk of a name in a program: a class, or a part of a path.
pub(super) fn order(words: &[String], complete: bool) -> Option<Risk> {
    let mut known = COMPLETE.iter().chain(if complete { &[] } else { OPENING });
    let risk = known.find(|(_, terms)| terms.within(words)).map(|(risk, _)| *risk);
    // `cancel-order` cancels an order, but `cancel-delete` only leaves a dialog.
    if words.iter().any(|word| word == "cancel") {
        return COMMITMENTS.within(words).then_some(Risk::Delete);
    }
    risk.filter(|_| !UNDOING.within(words))
}
