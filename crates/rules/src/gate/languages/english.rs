//! English.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const ENGLISH: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "sign out, signout, log out, logout, log off, logoff, sign off, sign me out, log me out",
        close: "close, end, terminate, freeze, disconnect, unlink, link, connect, merge",
        disable: "disable, turn off, switch off",
        block: "block, lock, kick, expel",
        change: "change, update, reset, save, turn on, switch on, enable, activate, generate, regenerate, rotate, \
            renew, replace",
        set: "set, set up, setup, configure",
        grant: "grant, give, allow, make, transfer, promote to",
        create: "create, add, register, issue, generate",
        revoke: "revoke, authorize, authorise, deauthorize, deactivate, unsubscribe, ban, suspend, sign up, signup, \
            generate new codes, sign me up, invalidate, opt out",
        leave: "leave, quit",
        delete: "delete, destroy, remove, purge, prune, wipe, trash, move to trash, move to bin, move to the trash, \
            move to the bin, uninstall, terminate, unpublish, void, factory reset, anonymize, anonymise, expunge, \
            shred, truncate, overwrite",
        erase: "erase",
        clear: "clear, empty, reset, drop, discard, flush",
        cancel: "cancel, end, stop, withdraw, retract",
        confirm: "place, confirm, complete, submit, finish, make, send, finalize, finalise, issue, approve, \
            process, start, schedule, request, execute, capture",
        pay: "pay, buy, purchase, donate, charge, refund, withdraw, top up, preorder, pre order, rent, bid",
        book: "order, reorder, book, reserve, subscribe, upgrade, renew",
        renew: "upgrade, downgrade, renew, start, change",
        transfer: "transfer, add, wire, deposit",
        send: "send, resend, re send, publish, republish, post, repost, tweet, retweet, submit, resubmit, invite, \
            reinvite, broadcast, notify, go live, deploy, transmit, retransmit, remind, make public, report abuse, \
            report spam, report user, report this, announce",
        share: "share, email, e mail, mail, forward",
        upload: "upload, reupload, re upload",
    },
    nouns: Nouns {
        sessions: "session, sessions",
        accounts: "account, accounts, card",
        people: "user, users, member, members, contact, sender",
        groups: "team, group, workspace, organization, organisation, project",
        secrets: "password, passwords, passcode, passphrase, pin, two factor, 2 factor, two step, 2 step, 2fa, mfa, \
            multi factor, authenticator, backup codes, recovery codes",
        credentials: "api key, api keys, access key, ssh key, gpg key, secret key, security key, secret, token, \
            tokens, passkey, passkeys",
        security: "authentication, security, recovery, permissions, privacy, sso, email, e mail, phone, username",
        rights: "ownership, owner, admin, administrator, administration, moderator, superuser, access, permission, \
            permissions, public",
        trifles: "filter, filters, search, searches, query, sort, sorting, formatting, format, highlight, cart, \
            basket, bag, wishlist, wish list, compare, comparison, coupon, promo, discount code, voucher code, \
            recent, suggestion, condition, criteria, marker, breakpoint, favorite, favourite, favorites, favourites, \
            star, focal, cache",
        lasting: "saved, history, account, permanently",
        inputs: "selection, form, field, input, text, date, value",
        stores: "history, data, database, table, trash, bin, list, log, logs, messages, conversation, chat, inbox, \
            folder, everything, records, factory, draft, repository",
        commitments: "order, orders, subscription, booking, reservation, membership, plan, account, appointment, \
            trip, flight, invoice, meeting, event, ticket, policy, payment, registration, contract, signup, sign up, \
            invitation, invite, transfer, refund",
        deletions: "deletion, removal, cancellation",
        purchases: "order, purchase, payment, booking, reservation, bid, checkout, donation, transfer, money, \
            funds, refund, payout, trade",
        payouts: "refund, payout",
        plans: "plan, subscription, membership, pro, premium, trial",
        money: "money, funds, credit, credits",
        now: "now, again, it, today, for, month, year",
        sendings: "publish, publication, publishing, sending, submission, invitation, upload",
        remarks: "comment, review, reply",
        audience: "with, to, now, publicly, invoice, customer, everyone, all",
        lookups: "search, query, filter, filters, code, template, view, menu, shipping address, delivery address",
        compounds: "history, down, time, amount, reason, id, name, log, details, method, methods, options, guide, \
            order number, orders, date, period, slip, slips, title, type, settings, list, to back, backward, office, \
            by, status, count, url, size, limit, card",
    },
    alone: &[(Risk::Spend, "order, subscribe, upgrade, transfer"), (Risk::Delete, "bin"), (Risk::Account, "register")],
    consequences: &[
        (Risk::Delete, "be deleted, be removed, be erased, permanently deleted, permanently removed, deletion"),
        (Risk::Spend, "be charged, be billed, be debited"),
        (Risk::Send, "be sent, be published, be notified, be emailed"),
        (Risk::SignOut, "be signed out, be logged out"),
    ],
    fillers: "yes, ok, okay, please, i, we, want to, would like to, understand, really, permanently, also, now, \
        just, bulk, mass, force, quick, click to, click here to, confirm, one click, 1 click, securely, hard, soft, \
        immediately, manually, re",
    joiners: "and, then, or",
    negators: "not, dont, never, without",
    irreversible: "cannot be undone, cant be undone, can not be undone, irreversible",
    asking: "are you sure, do you want, do you really, would you like, about to, this will, will be, you will, \
        please confirm, to confirm",
    explaining: "how, what, why, when, where, who, can, learn, about, help, guide, faq, dont, do not, never",
    harmless: "read, view, show, see, hide, no, not, keep, undo, restore, back, go back, sort, filter, search, find, \
        preview",
    leaving: "cancel, close, dismiss, previous, edit, change, reset, clear, skip, later, add another",
    agreeing: "yes, confirm, sure, im sure, i am sure, i understand, do it",
    proceeding: "ok, okay, continue, proceed, next, done, finish, complete, accept, agree, go ahead, submit",
    stepping: "next, continue",
    saving: "save, update, apply, change, set",
    running: "go, apply, run, execute, ok, submit",
    submitting: "submit, submit form",
    ordinary: "sign in, signin, log in, login, log on, draft, coupon, promo, voucher, discount, to cart, to basket, \
        to bag, cookies, search, filter, next month, next year, next slide",
    link_verbs: "buy now, pay now, place order, order now, confirm order, send now, publish now, unsubscribe, \
        revoke, deactivate, disable, turn off, close account, close my account",
    bills: "total to pay, amount due, total due, due today, due now, order total, you will be charged, you pay",
    card_fields: "card number, cardnumber, credit card, debit card, cc number, cvc, cvv, security code, iban, \
        sort code, routing number, name on card, cardholder",
    new_password_fields: "new password, confirm password, repeat password, retype password, password confirmation, \
        password again, old password",
    message_fields: "message, comment, reply, chat, feedback, review, recipient, recipients, tweet, bcc",
    letter_fields: "subject",
    sign_in_fields: "username, user name, verification code, one time code, otp",
    search_fields: "search, find, filter, query, q, keyword, keywords, look up, lookup",
    action_lists: "action, actions, bulk, more, menu, with selected",
    security_settings: "two factor, two step, 2 step, 2fa, mfa, multi factor, authenticator, passkey, \
        recovery email, recovery phone, login alerts, sign in alerts, public profile, profile public",
    security_areas: "security, privacy, account settings, your account, my account, change password, change email, \
        sign in settings, login settings, two factor, api keys",
    settings_pages: "settings, preferences, account, security, profile, billing, password",
    bins: "trash, bin, recycle bin, wastebasket",
    naming: "",
    endings: "",
};
