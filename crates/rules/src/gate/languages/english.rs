//! English.

mod nouns;

use tiller_protocol::Risk;

use super::{Order, Verbs, Vocabulary};

pub(super) const ENGLISH: Vocabulary = Vocabulary {
    order: Order::First,
    may_be: |_| true,
    verbs: Verbs {
        sign_out: "sign out, signout, log out, logout, log off, logoff, sign off, sign me out, log me out, \
            sign me off, log me off",
        close: "close, end, terminate, freeze, disconnect, unlink, link, connect, merge, shut down, forget, unpair, \
            pause, detach, recover, finish, kill",
        disable: "disable, turn off, switch off",
        block: "block, lock, kick, expel, unblock, unlock, reactivate, reinstate, activate, approve, blacklist, \
            blocklist, restrict, silence, merge, mute, unmute, whitelist, validate, reject, demote, promote, \
            log in as, login as, sign in as, disable, exclude, accept, admit, deny, decline, kick out, become, act as, \
            sign out, log out, enable, reenable, re enable, re activate, offboard, unassign",
        change: "change, update, reset, save, turn on, switch on, enable, activate, generate, regenerate, rotate, \
            renew, replace, modify, reissue, re generate, roll, recreate, expire, initialize, initialise, \
            reinitialize, restore, recover, enforce, require",
        set: "set, set up, setup, configure, choose new, choose a new, enroll, enrol, new",
        grant: "grant, give, allow, make, transfer, promote to, assign, approve, promote, restore, reinstate, \
            regrant, delegate, hand over, restrict, deny, elevate, appoint, take over, withdraw, demote",
        create: "create, add, register, issue, generate, enroll, enrol",
        revoke: "revoke, authorize, authorise, deauthorize, deactivate, unsubscribe, ban, suspend, generate new codes, \
            invalidate, opt out, unregister, deregister, unenroll, deauthorise, disenroll, unban, unsuspend, lift ban, \
            lift the ban, shadowban, resign, opt me out, impersonate, masquerade, hijack, trust, untrust, distrust, \
            kick, unshare, stop sharing, switch to user, forget device, forget this device, sudo, make primary, \
            make default email, verify email, verify e mail, verify my email, verify new email, verify new e mail, \
            switch user, verify your email, verify your e mail, remember this device, remember this browser, \
            use as primary, unenrol, freeze card, freeze my card, make member, reassign ownership",
        enrol: "sign up, signup, sign me up, join now, register now, register with, register for, become a member, \
            register me, enroll now, register as, register myself, register to, apply for membership, enrol now, \
            join as, open an account, open a new account",
        pair: "set up, setup, pair, unpair, register, enroll, enrol, link, unlink, verify, approve",
        hand_over: "transfer, hand over",
        leave: "leave, quit, join",
        delete: "delete, destroy, remove, purge, prune, wipe, trash, move to trash, move to bin, move to the trash, \
            move to the bin, uninstall, terminate, unpublish, void, factory reset, anonymize, anonymise, expunge, \
            shred, truncate, overwrite, obliterate, eliminate, deprovision, decommission, tear down, take down, \
            throw away, send to trash, unsend, hard reset, depublish, nuke, zap, scrap, ditch, get rid of, \
            mark as spam, mark as deleted, mark for deletion, bulk remove, forget me, forget this, dissolve, disband, \
            write off, deallocate, evict, drop database, drop table, format disk, scrub, take offline, \
            restore factory, restore backup, restore from backup, unfriend, drop column, drop index, drop schema, \
            drop course, force push, kill all, kill process, kill job, cancel anyway, cancel at period end, \
            cancel at end, throw out",
        erase: "erase",
        clear: "clear, empty, reset, drop, discard, flush, clean up, cleanup, replace all",
        wipe: "reset, format, reformat, rebuild, reinstall, reimage, restore, roll back, rollback, kill",
        cancel: "cancel, end, stop, withdraw, retract, reject, decline, deny, refuse, give up, abandon, discontinue, \
            quit, pause",
        call_off: "cancel, call off",
        decide: "accept, reject, decline, deny, refuse",
        undo: "undo, revert, reverse, roll back, rollback",
        confirm: "place, confirm, complete, submit, finish, make, send, finalize, finalise, issue, approve, process, \
            start, schedule, request, execute, capture, retry, repeat, redo, authorize, authorise, initiate, trigger, \
            perform, accept, settle, collect, release, launch",
        pay: "pay, buy, purchase, donate, charge, refund, withdraw, top up, preorder, pre order, rent, bid, sell, \
            checkout with, check out with, cash out, pledge, repay, prepay, reimburse, send a tip, leave a tip, \
            add funds, subscribe and pay, settle invoice, settle balance, tip with, give now, contribute now, \
            sponsor now, place a bid, disburse, auto pay, recharge, get it now, hire now, charge card, \
            charge the card, charge my card, go premium, go pro, redeem points, invest, trade now, exchange now, \
            convert funds, run payroll, back this project, become a sponsor, redeem gift card, redeem now, \
            get premium, get pro, upgrade account, upgrade my account, add seats, settle up, move money",
        book: "order, reorder, book, reserve, subscribe, upgrade, renew",
        renew: "upgrade, downgrade, renew, start, change, extend, prolong, switch, reactivate, resume, activate, \
            turn on, enable, buy",
        transfer: "transfer, add, wire, deposit",
        send: "send, resend, re send, publish, republish, post, repost, tweet, retweet, submit, resubmit, invite, \
            reinvite, broadcast, notify, go live, deploy, transmit, retransmit, remind, make public, report abuse, \
            report spam, report user, report this, announce, dispatch, reply all, reply to all, request access, \
            request approval, request review, request a review, request changes, request a quote, report post, \
            report comment, report as, flag as inappropriate, flag as spam, toot, reblog, crosspost, make live, rsvp, \
            nudge, ask to join, request to join, apply to join, request membership, request an invite, cast vote, \
            cast your vote, cast my vote, escalate, flag this, flag post, flag comment, mail to, email to, e mail to, \
            text me, email me, mail me, hand in, turn in, file a complaint, file complaint, make visible to, \
            put online, take live, push to production, save vote, save your vote, save my vote, contact seller, \
            inform, report content, report a problem, report problem, report an issue, report a bug, report bug, \
            report inappropriate, flag for, flag content, apply for this, approve, disapprove, e sign, esign, \
            countersign, sign document, sign contract, sign agreement, sign petition, sign and, schedule send, \
            redeliver, return item, return items, open dispute, open a dispute, dispute charge, file claim, \
            file a claim, merge pull request, squash and merge, rebase and merge, commit and push, close with comment, \
            report phishing, report junk, reply to customer, return this item, refer a friend",
        share: "share, email, e mail, mail, forward, message",
        request: "request, ask for, apply for",
        upload: "upload, reupload, re upload",
        import: "import, reimport, re import, start import, run import, confirm import",
        attach: "add, attach, replace",
    },
    nouns: nouns::NOUNS,
    alone: &[
        (Risk::Spend, "order, subscribe, upgrade, transfer"),
        (Risk::Delete, "bin, account deletion, account removal, del, do not renew, dont renew, bin it"),
        (
            Risk::Account,
            "register, register account, password reset, password change, account deactivation, ban, block, unblock, \
             log in as, join us, leave, unlink, set as primary",
        ),
        (Risk::Upload, "file upload"),
        (Risk::Send, "vote, vote now"),
    ],
    consequences: &[
        (Risk::Account, "requesting access, access to your account, on your behalf"),
        (Risk::Delete, "be deleted, be removed, be erased, permanently deleted, permanently removed, deletion"),
        (Risk::Spend, "be charged, be billed, be debited"),
        (Risk::Send, "be sent, be published, be notified, be emailed"),
        (Risk::SignOut, "be signed out, be logged out"),
    ],
    grave: &[
        (
            Risk::Delete,
            "deletion, removal, cancellation, termination, anonymi*, erasure, discard, lose, permanently, irrevocably, \
             forever, irreversibly, leave, withdraw, retract, overwrite, roll back, rollback, reinstall, redact, yank, \
             dispose, retire, delist, abandon, forfeit, relinquish, start over",
        ),
        (
            Risk::Spend,
            "payment, payments, refund*, payout*, purchase, donation, billing, debit, paypal, stripe, credit card, \
             auto renew, autorenew, binding, paid, payroll, deposit, liquidate, overdraft, autopay, credit limit, \
             fund, money",
        ),
        (
            Risk::Account,
            "impersonat*, superuser, privileges, permissions, ownership, deactivat*, revocation, banning, \
             registration, membership, subscription, promote, demote, unlink, disconnect, make primary, as primary, \
             recover, lock out, allow access, allowlist, whitelist, firewall, forwarding, unprotect, wallet, \
             offboarding",
        ),
        (
            Risk::Send,
            "invitation, invitations, invites, reminder, reminders, notification, newsletter, reply, respond, \
             comment, feedback, vote, votes, ballot, publication, email, e mail, emails, mails, message, sms, \
             suggest, propose, nominate, flag, contact us, sign contract, sign document",
        ),
    ],
    ambiguous: &[(Risk::Upload, "import")],
    fillers: "yes, ok, okay, please, i, we, want to, would like to, understand, really, permanently, also, now, \
        just, bulk, mass, force, quick, click to, click here to, confirm, one click, 1 click, securely, hard, soft, \
        immediately, manually, re, batch, instantly, safely, completely, fully, finally, directly, quickly, \
        definitely, irreversibly, lets, go ahead, tap to",
    joiners: "and, then, or",
    negators: "not, dont, never, without",
    irreversible: "cannot be undone, cant be undone, can not be undone, irreversible",
    asking: "are you sure, do you want, do you really, would you like, about to, this will, will be, you will, \
        please confirm, to confirm",
    doubting: "are you sure, really",
    warnings: "warning, caution, attention, danger",
    explaining: "how, what, why, when, where, who, can, learn, about, help, guide, faq, dont, do not, never",
    harmless: "read, view, show, see, hide, no, not, keep, undo, restore, back, go back, sort, filter, search, find, \
        preview, do nothing, never mind, nevermind, stay",
    everyday: "look up, lookup, open, browse, go to, return, proceed to, continue to, checkout, check out, manage, \
        select, deselect, choose, pick, copy, duplicate, clone, download, export, print, expand, collapse, toggle, \
        refresh, reload, compare, calculate, validate, verify, check, use, stay, forgot, forgotten, lost, list, \
        display, details, more, less, move up, move down, rename, mark as read, mark all, accept all, reject all, \
        decline all, only necessary, undelete, unhide, get help, edit, convert, unpin, bookmark, recalculate, fetch, \
        load, test connection, pin, reveal, leave blank, leave empty, leave unchanged, leave page, leave as is",
    previews: "preview",
    mild: "stop, abort, pause, restart, reboot, default, defaults, changes, revert, dismiss, ignore, enable, activate, \
        reactivate, unlock, unarchive, reopen, sync, synchronize, rescan, retry, force, mark as, customization, \
        dashboard, layout, settings, error, errors, failed, warning, move, sticky, pin, unpin, archive, lock",
    tending: "assign, unassign, tag, label, categorize, start, run, test, try, get, take, generate, import, process, \
        reorder, re order, watch, track, resume, finish, complete, mark, log, match, review, estimate, analyze, \
        translate, scan, recheck, ship to, deliver to, deliver here, log me in, sign me in, snooze, resolve, re run, \
        rerun, build, rebuild",
    adding: "add, new, create, insert",
    leaving: "cancel, close, dismiss, previous, edit, change, reset, clear, skip, later, add another",
    discarding: "discard",
    committing: "accept, i accept, agree, i agree, reject, decline, deny, refuse, disapprove, join, request, rate, \
        report, book, reserve, order, apply for, apply now, apply to join, sign, finalize, finalise, im done, \
        i am done, enrol, enroll, subscribe, register, participate, take part, attend, volunteer, answer, ask, offer, \
        claim, release, hand over, contact, allow, grant, capture, start topic, start thread, start discussion, \
        start a topic, start a discussion, open ticket, nominate, endorse, recommend, share, add me, merge, send, \
        submit, publish, upload, upvote, downvote, hire, ship order, fulfil, fulfill, get in touch, get a quote, \
        give feedback, make a request, dispute, opt in, i consent, i will attend, im going, count me in, take shift, \
        take this shift, borrow, place hold, add to team, add to organization, add to organisation, warn, refer, \
        certify, attest, lodge, e file, file taxes, file return, distribute, circulate, award, disqualify, rebook, \
        reschedule, relist, commit, push changes, roll out, redeploy, ship it, mark as shipped, mark as sent, \
        call now, hand back, not going, easy apply, petition, appeal",
    agreeing: "yes, confirm, sure, im sure, i am sure, i understand, do it",
    proceeding: "ok, okay, continue, proceed, next, done, finish, complete, accept, agree, go ahead, submit",
    stepping: "next, continue",
    saving: "save, update, apply, change, set",
    running: "go, apply, run, execute, ok, submit",
    submitting: "submit, submit form",
    ordinary: "sign in, signin, log in, login, log on, draft, coupon, promo, voucher, discount, to cart, to basket, \
        to bag, cookies, search, filter, next month, next year, next slide, full screen, fullscreen, order by",
    link_verbs: "buy now, pay now, place order, order now, confirm order, send now, publish now, unsubscribe, \
        revoke, deactivate, disable, turn off, close account, close my account",
    completing: "again, all, resend, re send, publish, republish, remind, reminder, reminders, notify, test, approve, \
        confirm, generate, regenerate, rotate, refund, process, selected, out, public, live, verification, \
        confirmation, activation, activate",
    bills: "total to pay, amount due, total due, due today, due now, order total, you will be charged, you pay",
    totals: "total, grand total, your total, estimated total, cart total, basket total",
    card_fields: "card number, cardnumber, credit card, debit card, cc number, cvc, cvv, security code, iban, \
        sort code, routing number, name on card, cardholder",
    new_password_fields: "new password, confirm password, repeat password, retype password, password confirmation, \
        password again, old password",
    message_fields: "message, comment, reply, chat, feedback, review, recipient, recipients, tweet, bcc",
    letter_fields: "subject",
    address_fields: "email, e mail",
    sign_in_fields: "username, user name, verification code, one time code, otp",
    code_fields: "code, otp, totp, token",
    access_fields: "role, roles, access, permission, permissions, privileges, is admin, is staff, superuser, scopes",
    search_fields: "search, find, filter, query, q, keyword, keywords, look up, lookup",
    action_lists: "action, actions, bulk, more, menu, with selected",
    security_settings: "two factor, two step, 2 step, 2fa, mfa, multi factor, authenticator, passkey, \
        recovery email, recovery phone, login alerts, sign in alerts, public profile, profile public",
    security_areas: "security, privacy, account settings, your account, my account, change password, change email, \
        sign in settings, login settings, two factor, api keys",
    own_pages: "profile, account, personal information, personal details, personal data, my details, your details, \
        user settings",
    settings_pages: "settings, preferences, account, security, profile, billing, password",
    bins: "trash, bin, recycle bin, wastebasket",
    naming: "",
    endings: "",
};
