//! English nouns.

use super::super::Nouns;

pub(super) const NOUNS: Nouns = Nouns {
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
    logins: "user, users, member, members, collaborators, role, roles, email, e mail, primary, delegate, \
        forwarding address, firewall rule, allowlist",
    others: "another, different, someone else",
    invitations: "invitation, invitations, invite, public link, share link, sharing link, friend",
    trifles: "filter, filters, search, searches, query, sort, sorting, formatting, format, highlight, cart, \
        basket, bag, wishlist, wish list, compare, comparison, coupon, promo, discount code, voucher code, recent, \
        suggestion, condition, criteria, marker, breakpoint, favorite, favourite, favorites, favourites, star, \
        cache, clipboard",
    lasting: "saved, history, account, permanently",
    inputs: "selection, form, field, input, text, date, value",
    activities: "edit, editing, change, upload, uploads, download, downloads, import, export, reply, comment, action, \
        operation, process, setup, wizard, dialog, scan, sync, timer, recording, creation, update, loading, move, \
        copy, crop, delete, deletion, removal, new, adding, selection, form, input, edits, generation, generating, \
        drawing, button, modal",
    stores: "history, data, database, table, trash, bin, list, log, logs, messages, conversation, chat, inbox, \
        folder, everything, records, factory, draft, repository, archive, backups, mailbox, spam, files, results, \
        responses, submissions, statistics, stats, votes, answers, entries, comments, posts, users, members, \
        accounts, emails, mails, queue, audit, backup, notes, documents, attachments, images, photos, progress, \
        points, scores, grades, contents, collection, bucket, storage, attempt, attempts, exam, submission, grade, \
        score, junk",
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
    proposals: "offer, request, invitation, invite, application, proposal, quote, bid, expense, claim, candidate, \
        applicant, timesheet, booking, order, return, leave",
    lookups: "search, query, filter, filters, code, template, view, menu, shipping address, delivery address",
    compounds: "history, down, time, amount, reason, id, name, log, details, method, methods, options, guide, \
        order number, orders, date, period, slip, slips, title, type, settings, list, to back, backward, office, \
        status, count, url, size, limit, card, by price, by date, by name, by category, by type, by author, \
        by status, rate, runs, types, center, centre, queue, editor, categories, views, frequency",
};
