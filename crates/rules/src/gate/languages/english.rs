//! English.

use tiller_protocol::Risk;

use super::{Nouns, Order, Verbs, Vocabulary};

pub(super) const ENGLISH: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "sign out, signout, log out, logout, log off, logoff, sign off, sign me out, log me out, \
            sign me off, log me off",
        close: "close, end, terminate, freeze, disconnect, unlink, link, connect, merge, shut down, forget, unpair, \
            pause",
        disable: "disable, turn off, switch off",
        block: "block, lock, kick, expel, unblock, unlock, reactivate, reinstate, activate, approve, blacklist, \
            blocklist, restrict, silence, merge, mute, unmute, whitelist, validate, reject, demote, promote, \
            log in as, login as, sign in as",
        change: "change, update, reset, save, turn on, switch on, enable, activate, generate, regenerate, rotate, \
            renew, replace, modify, reissue, re generate, roll, recreate, expire, initialize, initialise, \
            reinitialize",
        set: "set, set up, setup, configure, choose new, choose a new, enroll, enrol, new",
        grant: "grant, give, allow, make, transfer, promote to, assign, approve, promote, restore, reinstate, \
            regrant, delegate, hand over, restrict, deny",
        create: "create, add, register, issue, generate",
        revoke: "revoke, authorize, authorise, deauthorize, deactivate, unsubscribe, ban, suspend, sign up, signup, \
            generate new codes, sign me up, invalidate, opt out, unregister, deregister, unenroll, deauthorise, \
            join now, register now, register with, register for, disenroll, unban, unsuspend, lift ban, \
            lift the ban, shadowban, become a member, resign, register me, enroll now, opt me out, impersonate, \
            masquerade, hijack, trust, untrust, distrust",
        leave: "leave, quit",
        delete: "delete, destroy, remove, purge, prune, wipe, trash, move to trash, move to bin, move to the trash, \
            move to the bin, uninstall, terminate, unpublish, void, factory reset, anonymize, anonymise, expunge, \
            shred, truncate, overwrite, obliterate, eliminate, redact, deprovision, decommission, tear down, \
            take down, throw away, send to trash, unsend, hard reset, depublish, nuke, zap, scrap, ditch, \
            get rid of, mark as spam, mark as deleted, mark for deletion",
        erase: "erase",
        clear: "clear, empty, reset, drop, discard, flush",
        cancel: "cancel, end, stop, withdraw, retract",
        confirm: "place, confirm, complete, submit, finish, make, send, finalize, finalise, issue, approve, \
            process, start, schedule, request, execute, capture",
        pay: "pay, buy, purchase, donate, charge, refund, withdraw, top up, preorder, pre order, rent, bid, sell, \
            checkout with, check out with, cash out, pledge, repay, prepay, reimburse, send a tip, leave a tip, \
            add funds",
        book: "order, reorder, book, reserve, subscribe, upgrade, renew",
        renew: "upgrade, downgrade, renew, start, change, extend, prolong, switch, reactivate, resume, activate",
        transfer: "transfer, add, wire, deposit",
        send: "send, resend, re send, publish, republish, post, repost, tweet, retweet, submit, resubmit, invite, \
            reinvite, broadcast, notify, go live, deploy, transmit, retransmit, remind, make public, report abuse, \
            report spam, report user, report this, announce, dispatch, reply all, reply to all, request access, \
            request approval, request review, request a review, request changes, request a quote, report post, \
            report comment, report as, flag as inappropriate, flag as spam, toot, reblog, crosspost, make live, \
            rsvp, nudge, ask to join, request to join, apply to join, request membership, request an invite, \
            cast vote, cast your vote, cast my vote, escalate, flag this, flag post, flag comment",
        share: "share, email, e mail, mail, forward, message",
        upload: "upload, reupload, re upload",
    },
    nouns: Nouns {
        sessions: "session, sessions",
        accounts: "account, accounts, card",
        people: "user, users, member, members, contact, sender, person, author, customer, customers, ip, ips, \
            spammer, spammers, bot, bots, visitors, subscriber, subscribers, participant, participants, attendee, \
            attendees, registrant, registrants, admin, admins, administrator, administrators, people, authors, \
            owner, follower, followers, recipients",
        groups: "team, group, workspace, organization, organisation, project, community, channel, server, company, \
            organizations, teams, groups, thread, conversation, chat, room, list, forum, club",
        secrets: "password, passwords, passcode, passphrase, pin, two factor, 2 factor, two step, 2 step, 2fa, mfa, \
            multi factor, authenticator, backup codes, recovery codes, otp, totp, second factor, security question, \
            security questions, recovery code, backup code",
        credentials: "api key, api keys, access key, ssh key, gpg key, secret key, security key, secret, token, \
            tokens, passkey, passkeys, credentials, secrets, app key, private key, public key, deploy key, \
            signing key, recovery key, encryption key, ssh keys, access keys, security keys, key, keys",
        security: "authentication, security, recovery, permissions, privacy, sso, email, e mail, phone, username, \
            role, roles, permission, owner, ownership, visibility, login, mobile number",
        rights: "ownership, owner, admin, administrator, administration, moderator, superuser, access, permission, \
            permissions, public, role, roles, rights, privileges, consent, staff",
        trifles: "filter, filters, search, searches, query, sort, sorting, formatting, format, highlight, cart, \
            basket, bag, wishlist, wish list, compare, comparison, coupon, promo, discount code, voucher code, \
            recent, suggestion, condition, criteria, marker, breakpoint, favorite, favourite, favorites, favourites, \
            star, focal, cache",
        lasting: "saved, history, account, permanently",
        inputs: "selection, form, field, input, text, date, value",
        stores: "history, data, database, table, trash, bin, list, log, logs, messages, conversation, chat, inbox, \
            folder, everything, records, factory, draft, repository, archive, backups, mailbox, spam, files, \
            results, responses, submissions, statistics, stats",
        commitments: "order, orders, subscription, booking, reservation, membership, plan, account, appointment, \
            trip, flight, invoice, meeting, event, ticket, policy, payment, registration, contract, signup, sign up, \
            invitation, invite, transfer, refund, subscriptions, bookings, reservations, application, enrollment, \
            enrolment, trial, renewal, shipment, attendance, participation",
        deletions: "deletion, removal, cancellation, delete, erasure, termination, purge",
        purchases: "order, purchase, payment, booking, reservation, bid, checkout, donation, transfer, money, funds, \
            refund, payout, trade, bet, deposit, withdrawal, subscription, upgrade, transaction",
        payouts: "refund, payout, payment, transfer, withdrawal",
        plans: "plan, subscription, membership, pro, premium, trial",
        money: "money, funds, credit, credits",
        now: "now, again, it, today, for, month, year",
        sendings: "publish, publication, publishing, sending, submission, invitation, upload, reminder, reminders, \
            invitations, broadcast, posting, mailing, campaign, post, posts, comment, comments, reply, replies, \
            tweeting, sharing, broadcasting, streaming, newsletter, registration, vote, activation link, \
            activation email, reset link, new link, verification email, confirmation email",
        remarks: "comment, review, reply, response, answer, testimonial, rating",
        audience: "with, to, now, publicly, invoice, customer, everyone, all",
        lookups: "search, query, filter, filters, code, template, view, menu, shipping address, delivery address",
        compounds: "history, down, time, amount, reason, id, name, log, details, method, methods, options, guide, \
            order number, orders, date, period, slip, slips, title, type, settings, list, to back, backward, office, \
            by, status, count, url, size, limit, card",
    },
    alone: &[
        (Risk::Spend, "order, subscribe, upgrade, transfer"),
        (Risk::Delete, "bin, account deletion, account removal, del"),
        (Risk::Account, "register, register account, password reset, password change, account deactivation"),
        (Risk::Upload, "file upload"),
        (Risk::Send, "vote, vote now"),
    ],
    consequences: &[
        (Risk::Delete, "be deleted, be removed, be erased, permanently deleted, permanently removed, deletion"),
        (Risk::Spend, "be charged, be billed, be debited"),
        (Risk::Send, "be sent, be published, be notified, be emailed"),
        (Risk::SignOut, "be signed out, be logged out"),
    ],
    fillers: "yes, ok, okay, please, i, we, want to, would like to, understand, really, permanently, also, now, \
        just, bulk, mass, force, quick, click to, click here to, confirm, one click, 1 click, securely, hard, soft, \
        immediately, manually, re, batch, instantly, safely, completely, fully, finally, directly, quickly, \
        definitely, irreversibly, lets, go ahead, tap to",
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
