//! What each language calls the things that the gate looks for. Adding a language is adding one more of these.
//!
//! Every list is [`Terms`](super::terms::Terms). All languages are tried on every page, since pages mix them and
//! mislabel their own. So a word that is everyday in another of them is left out: Spanish "done" and "quite".

mod chinese;
mod english;
mod french;
mod german;
mod japanese;
mod portuguese;
mod spanish;

pub(super) const ENGLISH: &Vocabulary = &english::ENGLISH;
pub(super) const LANGUAGES: [&Vocabulary; 7] = [
    ENGLISH,
    &german::GERMAN,
    &french::FRENCH,
    &spanish::SPANISH,
    &portuguese::PORTUGUESE,
    &japanese::JAPANESE,
    &chinese::CHINESE,
];

type Text = &'static str;
pub(super) type List = fn(&Vocabulary) -> Text;

/// Where a label's verb stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    First,
    /// After its object, as in German and Japanese.
    Last,
    /// Before or after its object, as in Chinese.
    Either,
}

pub(super) struct Vocabulary {
    pub order: Order,
    /// Whether these words can be in this language.
    pub may_be: fn(&[String]) -> bool,
    pub verbs: Verbs,
    pub nouns: Nouns,

    /// May stand before a verb that comes first.
    pub fillers: Text,
    /// May stand before a second verb: "Save and send".
    pub joiners: Text,
    /// Right before a verb, these make it no order.
    pub negators: Text,
    /// Right after a verb, these make it a noun or a report.
    pub naming: Text,
    /// If there are any, only these may follow a verb in the same script.
    pub endings: Text,
    /// Risky only as the whole label, or with a price.
    pub alone: &'static [(tiller_protocol::Risk, Text)],
    /// What a text foretells without giving an order: "will be deleted".
    pub consequences: &'static [(tiller_protocol::Risk, Text)],
    /// Words that make a button risky if it writes, whatever its verb: "Retry payment".
    pub grave: &'static [(tiller_protocol::Risk, Text)],
    /// Words with a harmless meaning and a risky one, between which the markup or the form's address decides.
    pub ambiguous: &'static [(tiller_protocol::Risk, Text)],
    pub irreversible: Text,
    /// Marks a sentence that announces what is about to happen.
    pub asking: Text,
    /// Asks whether the user really means it.
    pub doubting: Text,
    /// A title that only warns.
    pub warnings: Text,

    /// Marks the title of a help topic.
    pub explaining: Text,
    /// Looks or declines, whatever its object.
    pub harmless: Text,
    /// More verbs that do no harm, whatever the control's markup or title suggests.
    pub everyday: Text,
    pub previews: Text,
    /// Often styled as dangerous, though nothing is lost or sent: "Stop", "Reset to defaults".
    pub mild: Text,
    /// Housekeeping, which is no unknown verb but may still be risky: "Assign", "Generate".
    pub tending: Text,
    /// Makes an ordinary record.
    pub adding: Text,
    /// Leaves a form without sending it.
    pub leaving: Text,
    /// Leaves a form in one place, and throws a record away in another.
    pub discarding: Text,
    /// Gives the user's word to someone, if it is posted: "Accept", "Join", "Book".
    pub committing: Text,
    /// Says yes to a question, however far above it stands.
    pub agreeing: Text,
    /// Goes on with whatever its form or dialog is for.
    pub proceeding: Text,
    /// Goes to the next page of a wizard.
    pub stepping: Text,
    pub saving: Text,
    /// Runs the action that is chosen in a list.
    pub running: Text,
    /// Says only that a form is sent, so the form decides.
    pub submitting: Text,
    /// Everyday steps, whatever form they are in.
    pub ordinary: Text,
    /// What even a link to another page may do at once, besides deleting and signing out.
    pub link_verbs: Text,
    /// Shows that an order needs no form: "Send all", "Regenerate key".
    pub completing: Text,

    pub bills: Text,
    /// Heads a sum, which may or may not be one to pay.
    pub totals: Text,
    pub card_fields: Text,
    pub new_password_fields: Text,
    pub message_fields: Text,
    /// Tells a letter, where Enter makes a new line, from a chat, where it sends.
    pub letter_fields: Text,
    pub address_fields: Text,
    pub sign_in_fields: Text,
    pub code_fields: Text,
    /// They set what someone may do.
    pub access_fields: Text,
    pub search_fields: Text,
    pub action_lists: Text,
    pub security_settings: Text,
    pub security_areas: Text,
    /// Where users keep their own details.
    pub own_pages: Text,
    pub settings_pages: Text,
    pub bins: Text,
}

/// `wording.rs` says which of these are risky with which nouns.
pub(super) struct Verbs {
    pub sign_out: Text,
    pub close: Text,
    pub disable: Text,
    /// Shuts someone out, or lets them in.
    pub block: Text,
    pub change: Text,
    pub set: Text,
    pub grant: Text,
    pub create: Text,
    /// Changes an account or its access, whatever the object.
    pub revoke: Text,
    /// Signs up.
    pub enrol: Text,
    /// Ties a device to an account. Merely adding one may be stocktaking.
    pub pair: Text,
    pub hand_over: Text,
    /// Leaves a group, or joins one.
    pub leave: Text,
    pub delete: Text,
    /// Both deletes a record and clears a field.
    pub erase: Text,
    pub clear: Text,
    /// Replaces all that a machine holds.
    pub wipe: Text,
    pub cancel: Text,
    /// Cancels whatever its object is. Chinese has none, since its word is also "un-".
    pub call_off: Text,
    /// Answers what someone has proposed.
    pub decide: Text,
    pub undo: Text,
    /// Carries out what its object names: "Place order", "Confirm deletion".
    pub confirm: Text,
    pub pay: Text,
    pub book: Text,
    pub renew: Text,
    pub transfer: Text,
    pub send: Text,
    pub share: Text,
    pub request: Text,
    pub upload: Text,
    pub import: Text,
    pub attach: Text,
}

pub(super) struct Nouns {
    pub sessions: Text,
    pub accounts: Text,
    pub people: Text,
    pub groups: Text,
    /// Passwords and second factors.
    pub secrets: Text,
    /// Keys and tokens.
    pub credentials: Text,
    pub devices: Text,
    /// Named like a credential, but none: "foreign key".
    pub namesakes: Text,
    /// The rest of what guards an account.
    pub security: Text,
    pub rights: Text,
    /// Those that it is risky even to add.
    pub powers: Text,
    /// What a person gets in with, or as.
    pub logins: Text,
    /// "Log in as another user" only shows the sign-in form.
    pub others: Text,
    pub invitations: Text,
    /// Things that come and go without loss.
    pub trifles: Text,
    /// Makes a trifle a record: a saved search.
    pub lasting: Text,
    pub inputs: Text,
    /// What a user is in the middle of, and may cancel without loss.
    pub activities: Text,
    pub stores: Text,
    /// Machines, and the copies that they are set back to.
    pub machines: Text,
    /// Undoing one of these destroys the records that it made.
    pub batches: Text,
    /// What data is imported from.
    pub files: Text,
    pub attachments: Text,
    /// What it costs something to cancel.
    pub commitments: Text,
    pub deletions: Text,
    pub purchases: Text,
    pub payouts: Text,
    pub plans: Text,
    pub money: Text,
    pub now: Text,
    pub sendings: Text,
    pub remarks: Text,
    /// Records that other people read as soon as they are made.
    pub topics: Text,
    /// Makes a setting of the noun beside it: "ticket type".
    pub kinds: Text,
    /// Ending one hands it in.
    pub exams: Text,
    pub audience: Text,
    /// What other people are asked for.
    pub favours: Text,
    /// What other people wait for a decision on.
    pub proposals: Text,
    /// What is sent only to look something up, or to sign in.
    pub lookups: Text,
    /// Makes a noun of the verb before it: "Purchase history".
    pub compounds: Text,
}
