//! The English words by which a rewording is told from another meaning. Phrases are folded and in the singular.
//!
//! In other languages a heal rests on shared words, numbers, attributes and the gate's own vocabulary.

use crate::text::Phrases;

/// These add nothing to a label.
pub(super) const IDLE: Phrases = Phrases(
    "the, a, an, your, my, our, this, these, it, please, here, now, required, optional, button, link, icon, changes, \
     item, yes, me, full, of, to, for",
);
/// What a placeholder or a label says before the field's name.
pub(super) const PROMPTS: Phrases = Phrases("enter, type, choose, select, pick, write");

/// May follow a field's name without changing it: "Stock level".
pub(super) const CLASSIFIERS: Phrases = Phrases("number, name, text, date, code, amount, level, value, url, on, in");

/// Added to a label or taken from it, these make it the label of something else.
pub(super) const ALTERING: Phrases = Phrases(
    "all, every, everything, everyone, other, another, and, then, or, as, only, without, except, permanently, forever, \
     confirm, confirmation, repeat, retype, again, verify, old, new, current, previous, next, first, last, middle, \
     second, secondary, alternative, backup, draft, copy, template, test, later, account, billing, shipping, company, \
     start, end, from, min, max, minimum, maximum, history, setting, help, public, private, undo, redo",
);
pub(super) const NEGATIONS: Phrases = Phrases("not, no, dont, never, non");

pub(super) const VERBS: Phrases = Phrases(
    "accept, add, apply, approve, archive, book, buy, cancel, choose, clear, close, continue, copy, create, delete, \
     disable, discard, download, edit, enable, export, hide, import, move, open, order, pay, post, preview, print, \
     publish, reject, reply, reset, restore, save, search, send, share, show, start, stop, submit, subscribe, upload, \
     view",
);

/// The first of each stands for the rest.
pub(super) const SYNONYMS: &[Phrases] = &[
    Phrases("login, sign in, log in, signin, log on"),
    Phrases("logout, sign out, log out, signout, log off"),
    Phrases("register, sign up, signup"),
    Phrases("close, ×, ✕, ✖, ✗, xmark, dismiss"),
    Phrases("delete, remove, destroy, erase, trash, bin, 🗑"),
    Phrases("edit, modify, amend, pencil, ✎, ✏"),
    Phrases("search, find, look up, lookup, magnifier, 🔍"),
    Phrases("setting, preference, gear, cog, ⚙"),
    Phrases("menu, hamburger, ☰"),
    Phrases("more, ellipsis, kebab, ..., ⋮, ⋯"),
    Phrases("add, add new, plus, +"),
    Phrases("book, reserve"),
    Phrases("buy, purchase"),
    Phrases("continue, proceed"),
    Phrases("start, begin"),
    Phrases("choose, select, pick"),
    Phrases("reject, decline"),
    Phrases("view, see"),
    Phrases("ok, okay"),
    Phrases("cart, basket"),
    Phrases("email, e mail, email address, e mail address"),
    Phrases("phone, telephone, tel, phone number, telephone number"),
    Phrases("username, user name"),
    Phrases("last name, surname, family name"),
    Phrases("first name, given name, forename"),
    Phrases("postcode, post code, postal code, zip, zip code"),
    Phrases("quantity, qty"),
    Phrases("birthday, date of birth, birth date"),
];

/// One word of a set in place of another turns the meaning round.
pub(super) const OPPOSITES: &[Phrases] = &[
    Phrases("save, discard, cancel, delete, reset, publish, preview"),
    Phrases("add, delete, edit"),
    Phrases("create, delete, edit"),
    Phrases("accept, reject"),
    Phrases("approve, reject, deny"),
    Phrases("allow, block, deny"),
    Phrases("confirm, cancel"),
    Phrases("ok, cancel"),
    Phrases("continue, cancel, back"),
    Phrases("submit, cancel, reset"),
    Phrases("send, cancel, discard"),
    Phrases("book, cancel"),
    Phrases("keep, delete, discard"),
    Phrases("archive, restore, delete"),
    Phrases("enable, disable"),
    Phrases("on, off"),
    Phrases("open, close"),
    Phrases("show, hide"),
    Phrases("expand, collapse"),
    Phrases("start, stop, pause, end"),
    Phrases("next, previous, back"),
    Phrases("first, last, middle"),
    Phrases("up, down"),
    Phrases("left, right"),
    Phrases("increase, decrease"),
    Phrases("min, max"),
    Phrases("minimum, maximum"),
    Phrases("import, export"),
    Phrases("upload, download"),
    Phrases("buy, sell"),
    Phrases("borrow, return"),
    Phrases("deposit, withdraw"),
    Phrases("join, leave"),
    Phrases("login, logout, register"),
    Phrases("old, new"),
    Phrases("current, new"),
    Phrases("billing, shipping, delivery"),
    Phrases("public, private"),
];
