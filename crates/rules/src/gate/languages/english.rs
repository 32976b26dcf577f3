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
            pause, detach, recover, finish, kill",
        disable: "disable, turn off, switch off",
        block: "block, lock, kick, expel, unblock, unlock, reactivate, reinstate, activate, approve, blacklist, \
            blocklist, restrict, silence, merge, mute, unmute, whitelist, validate, reject, demote, promote, \
            log in as, login as, sign in as, disable, exclude, accept, admit, deny, decline, kick out, become, act as, \
            sign out, log out, enable, reenable, re enable, re activate, offboard, unassign",
        change: "change, update, reset, save, turn on, switch on, enable, activate, generate, regenerate, rotate, \
            renew, replace, modify, reissue, re generate, roll, recreate, expire, initialize, initialise, \
            reinitialize, restore, recover",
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
            use as primary",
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
            get premium, get pro, upgrade account, upgrade my account, add seats, settle up",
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
            file a claim, merge pull request",
        share: "share, email, e mail, mail, forward, message",
        request: "request, ask for, apply for",
        upload: "upload, reupload, re upload",
        import: "import, reimport, re import, start import, run import, confirm import",
        attach: "add, attach, replace",
    },
    nouns: Nouns {
        sessions: "session, sessions",
        accounts: "account, accounts, card, payment method, bank account, github, google, facebook, twitter, \
            microsoft, apple id, payee, beneficiary, billing details, credit card, debit card, slack, stripe, paypal, \
            gitlab, linkedin, discord, dropbox",
        people: "user, users, member, members, contact, sender, person, author, customer, customers, ip, ips, \
            spammer, spammers, bot, bots, visitors, subscriber, subscribers, participant, participants, attendee, \
            attendees, registrant, registrants, admin, admins, administrator, administrators, people, authors, owner, \
            follower, followers, recipients, volunteer, volunteers, employee, employees, staff, student, students, \
            applicant, applicants, moderator, moderators, manager, managers, collaborator, collaborators, \
            contributor, contributors, contacts",
        groups: "team, group, workspace, organization, organisation, project, community, channel, server, company, \
            organizations, teams, groups, thread, conversation, chat, room, list, forum, club, shift, event, course, \
            association, cooperative, waiting list, mailing list, meeting, space, organisations, repository, domain",
        secrets: "password, passwords, passcode, passphrase, pin, two factor, 2 factor, two step, 2 step, 2fa, mfa, \
            multi factor, authenticator, backup codes, recovery codes, otp, totp, second factor, security question, \
            security questions, recovery code, backup code, recovery token, recovery tokens, one time password, \
            app password, yubikey, webauthn, u2f, fido, fido2, security device, authentication device, \
            emergency codes, scratch codes, new codes, backup phone, recovery phone, recovery email",
        credentials: "api key, api keys, access key, ssh key, gpg key, secret key, security key, secret, token, \
            tokens, passkey, passkeys, credentials, secrets, app key, private key, public key, deploy key, \
            signing key, recovery key, encryption key, ssh keys, access keys, security keys, key, keys",
        devices: "device, devices, this browser, phone",
        namesakes: "foreign key, primary key, key result, key results, key value, translation key, sort key, \
            shortcut key, key figure, key date, design token, design tokens, map pin",
        security: "authentication, security, recovery, permissions, privacy, sso, email, e mail, phone, username, \
            role, roles, permission, owner, ownership, visibility, login, mobile number",
        rights: "ownership, owner, admin, administrator, administration, moderator, superuser, access, permission, \
            permissions, public, role, roles, rights, privileges, consent, staff, manager, staff user, super user, \
            sysadmin, maintainer, editor rights, collaborator, admins, administrators, moderators, superusers, owners",
        powers: "admin, administrator, administrators, superuser, moderator, permission, permissions, privileges, \
            collaborator, admins, moderators, superusers",
        logins: "user, users, member, members, collaborators, role, roles, email, e mail, primary",
        others: "another, different, someone else",
        invitations: "invitation, invitations, invite, public link, share link, sharing link, friend",
        trifles: "filter, filters, search, searches, query, sort, sorting, formatting, format, highlight, cart, \
            basket, bag, wishlist, wish list, compare, comparison, coupon, promo, discount code, voucher code, recent, \
            suggestion, condition, criteria, marker, breakpoint, favorite, favourite, favorites, favourites, star, \
            cache, clipboard",
        lasting: "saved, history, account, permanently",
        inputs: "selection, form, field, input, text, date, value",
        stores: "history, data, database, table, trash, bin, list, log, logs, messages, conversation, chat, inbox, \
            folder, everything, records, factory, draft, repository, archive, backups, mailbox, spam, files, results, \
            responses, submissions, statistics, stats, votes, answers, entries, comments, posts, users, members, \
            accounts, emails, mails, queue, audit, backup, notes, documents, attachments, images, photos, progress, \
            points, scores, grades, contents, collection, bucket, storage, attempt, attempts, exam, submission, grade, \
            score",
        machines: "device, disk, drive, server, instance, machine, vm, partition, database, snapshot, backup, cluster",
        batches: "import, imports, migration, deployment, release, transaction, transactions",
        files: "file, files, csv, tsv, xls, xlsx, excel, spreadsheet, json, xml, yaml, zip",
        attachments: "attachment, attachments, photo, photos, picture, avatar, image, images, logo, file, files",
        commitments: "order, orders, subscription, booking, reservation, membership, plan, account, appointment, trip, \
            flight, invoice, meeting, event, ticket, policy, payment, registration, contract, signup, sign up, \
            invitation, invite, transfer, refund, subscriptions, bookings, reservations, application, enrollment, \
            enrolment, trial, renewal, shipment, attendance, participation, auto renew, auto renewal, autopay, \
            order item, memberships, registrations, tickets, invoices, payments, mandate, direct debit, \
            standing order, shares, rsvp, proposal, submission, bid, donation, lease, appointments, invitations, spot, \
            seat, place, request, requests, jobs, tasks, builds, transaction, transactions, time off",
        deletions: "deletion, removal, cancellation, delete, erasure, termination, purge, anonymization, \
            anonymisation, deactivation, closure, withdrawal, resignation, unsubscription, revocation",
        purchases: "order, purchase, payment, booking, reservation, bid, checkout, donation, transfer, money, funds, \
            refund, payout, trade, bet, deposit, withdrawal, subscription, upgrade, transaction",
        payouts: "refund, payout, payment, transfer, withdrawal",
        plans: "plan, subscription, membership, pro, premium, trial, auto renew, auto renewal, license, licence, \
            domain, tier",
        money: "money, funds, credit, credits",
        now: "now, again, it, today, for, month, year, ticket, tickets, shares, copy, subscription, seats",
        sendings: "publish, publication, publishing, sending, submission, invitation, upload, reminder, reminders, \
            invitations, broadcast, posting, mailing, campaign, post, posts, comment, comments, reply, replies, \
            tweeting, sharing, broadcasting, streaming, newsletter, registration, vote, activation link, \
            activation email, reset link, new link, verification email, confirmation email, email, emails, e mail, \
            mail, mails, message, messages, notification, notifications, announcement, application, feedback, \
            delivery, sms, offer, quote, invoice, credit note, grades",
        remarks: "comment, review, reply, response, answer, testimonial, rating",
        topics: "topic, thread, discussion, post, ticket, issue, dispute, complaint, claim, announcement, request, \
            pull request",
        kinds: "type, types, category, categories, label, labels, tag, tags, status, template, field, header, group, \
            queue",
        exams: "exam, quiz, attempt, assessment",
        audience: "with, to, now, publicly, invoice, customer, everyone, all, again, all users, members, receipt",
        favours: "approval, review, changes, quote, membership, invite, invitation, feedback, callback, call back, \
            demo, support, help, participation, confirmation, verification, signature, payment, extension, account, \
            anonymization, anonymisation, leave",
        lookups: "search, query, filter, filters, code, template, view, menu, shipping address, delivery address",
        compounds: "history, down, time, amount, reason, id, name, log, details, method, methods, options, guide, \
            order number, orders, date, period, slip, slips, title, type, settings, list, to back, backward, office, \
            status, count, url, size, limit, card, by price, by date, by name, by category, by type, by author, \
            by status, rate, runs, types, center, centre, queue, editor, categories, views, frequency",
    },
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
             forever, irreversibly, leave, withdraw, retract, overwrite, roll back, rollback, reinstall",
        ),
        (
            Risk::Spend,
            "payment, payments, refund*, payout*, purchase, donation, billing, debit, paypal, stripe, credit card, \
             auto renew, autorenew, binding, paid, payroll",
        ),
        (
            Risk::Account,
            "impersonat*, superuser, privileges, permissions, ownership, deactivat*, revocation, banning, \
             registration, membership, subscription, promote, demote, unlink, disconnect, make primary, as primary, \
             recover, lock out, allow access",
        ),
        (
            Risk::Send,
            "invitation, invitations, invites, reminder, reminders, notification, newsletter, reply, respond, \
             comment, feedback, vote, votes, ballot, publication, email, e mail, emails, mails, message, sms, \
             suggest, propose, nominate, flag, contact us, forward, sign contract, sign document",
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
    explaining: "how, what, why, when, where, who, can, learn, about, help, guide, faq, dont, do not, never",
    harmless: "read, view, show, see, hide, no, not, keep, undo, restore, back, go back, sort, filter, search, find, \
        preview, do nothing, never mind, nevermind, stay",
    everyday: "open, browse, go to, return, proceed to, continue to, checkout, check out, manage, select, deselect, \
        choose, pick, copy, duplicate, clone, download, export, print, expand, collapse, toggle, refresh, reload, \
        compare, calculate, validate, verify, check, use, stay, forgot, forgotten, lost, list, display, details, more, \
        less, move up, move down, rename, mark as read, mark all, accept all, reject all, decline all, only necessary, \
        undelete, unhide, get help, edit, convert, unpin, bookmark, recalculate, fetch, load, test connection, pin, \
        reveal, leave blank, leave empty, leave unchanged, leave page, leave as is",
    previews: "preview",
    mild: "stop, abort, pause, restart, reboot, default, defaults, changes, revert, dismiss, ignore, enable, activate, \
        reactivate, unlock, unarchive, reopen, sync, synchronize, rescan, retry, force, mark as, customization, \
        dashboard, layout, settings, error, errors, failed, warning, move, sticky, pin, unpin, archive, lock",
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
        take this shift, borrow, place hold, add to team, add to organization, add to organisation",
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
