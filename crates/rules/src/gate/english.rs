//! The gate's English words. Phrases are folded, and have no apostrophes or hyphens.

use tiller_protocol::Risk;

use super::wording::{Rule, Vocabulary};
use crate::text::Phrases;

/// Things that come and go without loss.
const TRIFLES: &str = "filter, filters, search, searches, query, sort, sorting, selection, formatting, format, style, \
    highlight, cart, basket, bag, wishlist, wish list, compare, comparison, coupon, promo, discount code, voucher, \
    recent, suggestion, condition, criteria, marker, breakpoint, favorite, favourite, favorites, favourites, star";

const SECURITY: &str = "password, passcode, passkey, passkeys, pin, two factor, 2 factor, two step, 2 step, 2fa, mfa, \
    multi factor, authenticator, authentication, security, recovery, backup codes, api key, api keys, access key, \
    ssh key, token, permissions, privacy, sso, email address, account email, login email, username, account, \
    ownership, owner, admin, administrator, access, public";

const fn rule(risk: Risk, verbs: &'static str, objects: &'static str, unless: &'static str) -> Rule {
    Rule { risk, verbs: Phrases(verbs), objects: Phrases(objects), unless: Phrases(unless) }
}

pub(super) const ENGLISH: Vocabulary = Vocabulary {
    // The first rule that fits decides.
    rules: &[
        rule(
            Risk::SignOut,
            "sign out, signout, log out, logout, log off, logoff, sign off, sign me out, log me out",
            "",
            "",
        ),
        rule(Risk::SignOut, "end, terminate", "session, sessions", ""),
        rule(
            Risk::Account,
            "close, deactivate, suspend, freeze, disconnect, unlink, link, connect",
            "account, card",
            "menu",
        ),
        rule(
            Risk::Account,
            "change, update, reset, set, save, turn off, turn on, switch off, switch on, disable, enable, generate, \
             regenerate, rotate, transfer, make, grant, allow",
            SECURITY,
            "filter, filters, search, view",
        ),
        rule(Risk::Account, "create, add", "account, api key, access key, ssh key, token, passkey, admin", ""),
        rule(Risk::Account, "change, update", "email, phone number, plan", "template, preview"),
        rule(Risk::Account, "revoke, authorize, authorise, deactivate, unsubscribe, ban, suspend, sign up", "", ""),
        rule(Risk::Account, "leave", "team, group, workspace, organization, organisation, project", ""),
        rule(Risk::Account, "block", "user, member, contact, sender, account", ""),
        rule(
            Risk::Delete,
            "delete, erase, destroy, remove, purge, wipe, trash, move to trash, move to bin, move to the trash, \
             uninstall, terminate, unpublish, void, factory reset",
            "",
            TRIFLES,
        ),
        rule(
            Risk::Delete,
            "clear, empty, reset, drop, discard",
            "history, data, database, table, trash, bin, list, log, logs, messages, conversation, chat, inbox, folder, \
             everything, records, factory, draft, repository",
            TRIFLES,
        ),
        rule(
            Risk::Delete,
            "cancel",
            "order, subscription, booking, reservation, membership, plan, account, appointment, trip, flight, invoice, \
             meeting, event, ticket, policy, payment",
            "",
        ),
        rule(
            Risk::Spend,
            "pay, buy, purchase, donate, charge, refund, withdraw, top up, preorder, pre order, reorder now, rent, bid",
            "",
            "history, details, method, methods, options, guide, orders, order number, date, period, slip, slips",
        ),
        rule(Risk::Spend, "order, book, subscribe, upgrade, renew", "now, again, it, today, for, month, year", "by"),
        rule(Risk::Spend, "upgrade, renew, start", "plan, subscription, membership, pro, premium, trial", ""),
        rule(
            Risk::Spend,
            "place, confirm, complete, submit, finish, make, send, finalize, finalise, issue, approve, process",
            "order, purchase, payment, booking, bid, checkout, donation, transfer, money, funds, refund, payout, trade",
            "",
        ),
        rule(Risk::Spend, "transfer, add, wire", "money, funds, credit, credits, now", "card"),
        rule(
            Risk::Send,
            "send, resend, publish, post, repost, tweet, retweet, submit, invite, broadcast, notify, go live, deploy",
            "",
            "search, query, filter, filters, code, title, date, type, settings, list, details, history, to back, \
             backward, office",
        ),
        rule(Risk::Send, "share, email, forward", "with, to, now, publicly, invoice, customer, everyone, all", ""),
        rule(Risk::Send, "add, leave", "comment, review, reply", ""),
    ],
    alone: &[(Risk::Spend, Phrases("order, subscribe, upgrade, transfer")), (Risk::Delete, Phrases("bin"))],
    link_verbs: Phrases(
        "buy now, pay now, place order, order now, confirm order, send now, publish now, unsubscribe, revoke, \
         deactivate, disable, turn off, close account, close my account",
    ),
    folders: Phrases("trash, bin"),
    fillers: Phrases(
        "yes, ok, okay, please, i, we, want to, would like to, understand, really, permanently, also, now, just, bulk, \
         force, quick, click to, click here to, confirm, one click, 1 click, securely",
    ),
    joiners: Phrases("and, then"),
    harmless: Phrases(
        "how, what, why, when, where, who, can, learn, about, help, guide, faq, read, view, show, see, hide, no, not, \
         dont, do not, never, keep, undo, restore, back, go back, sort, filter, search, find, preview",
    ),
    leaving: Phrases("cancel, close, dismiss, previous, edit, change, reset, clear, skip, later, add another"),
    agreeing: Phrases("yes, confirm, sure, im sure, i am sure, i understand, do it"),
    proceeding: Phrases("ok, okay, continue, proceed, next, done, finish, complete, accept, agree, go ahead, submit"),
    stepping: Phrases("next, continue"),
    saving: Phrases("save, update, apply, change, set"),
    running: Phrases("go, apply, run, execute, ok, submit"),
    submitting: Phrases("submit, submit form"),
    ordinary: Phrases(
        "sign in, signin, log in, login, log on, draft, coupon, promo, voucher, discount, to cart, to basket, to bag, \
         cookies, search, filter, next month, next year, next slide",
    ),
    asking: Phrases(
        "are you sure, do you want, do you really, would you like, about to, this will, will be, you will, \
         please confirm, to confirm",
    ),
    consequences: &[
        (
            Risk::Delete,
            Phrases("be deleted, be removed, be erased, permanently deleted, permanently removed, deletion"),
        ),
        (Risk::Spend, Phrases("be charged, be billed, be debited")),
        (Risk::Send, Phrases("be sent, be published, be notified, be emailed")),
        (Risk::SignOut, Phrases("be signed out, be logged out")),
    ],
    irreversible: Phrases("cannot be undone, cant be undone, can not be undone, irreversible"),
    bills: Phrases(
        "total to pay, amount due, total due, due today, due now, order total, you will be charged, you pay",
    ),
    card_fields: Phrases(
        "card number, cardnumber, credit card, debit card, cc number, cvc, cvv, security code, iban, sort code, \
         routing number, name on card, cardholder",
    ),
    new_password_fields: Phrases(
        "new password, confirm password, repeat password, retype password, password confirmation, password again, \
         old password",
    ),
    message_fields: Phrases("message, comment, reply, chat, feedback, review, recipient, recipients, tweet, bcc"),
    letter_fields: Phrases("subject"),
    sign_in_fields: Phrases("username, user name, verification code, one time code, otp"),
    search_fields: Phrases("search, find, filter, query, q, keyword, keywords, look up, lookup"),
    action_lists: Phrases("action, actions, bulk, more, menu, with selected"),
    security_settings: Phrases(
        "two factor, two step, 2 step, 2fa, mfa, multi factor, authenticator, passkey, recovery email, \
         recovery phone, login alerts, sign in alerts, public profile, profile public",
    ),
    security_areas: Phrases(
        "security, privacy, account settings, your account, my account, change password, change email, \
         sign in settings, login settings, two factor, api keys",
    ),
    settings_pages: Phrases(
        "settings, preferences, account, security, privacy settings, my profile, edit profile, billing",
    ),
    explaining: Phrases("how, what, why, when, where, who, can, learn, about, help, guide, faq"),
    bins: Phrases("trash, bin, recycle bin, delete, wastebasket"),
    icons: &[
        (Risk::Delete, Phrases("trash, trashcan, bin, delete, remove, wastebasket")),
        (Risk::Send, Phrases("send, paper plane, paperplane")),
        (Risk::SignOut, Phrases("logout, log out, sign out, signout")),
    ],
};
