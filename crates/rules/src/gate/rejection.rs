//! Whether an action would bring about what the user has rejected.
//!
//! A page does not say which controls do the same. So the same risk on the same site counts as the same effect,
//! unless something shows it to be another: another row, other values, or the user's own words.

use tiller_protocol::{Action, Element, FieldValue, Risk, Snapshot};

use super::{
    Concern, address, careful, keys, places,
    wording::{self, begins, mentions, words},
};
use crate::layout;

#[derive(Debug)]
pub(super) struct Rejection {
    pub concern: Concern,
    /// The words of the user's reason, and of what they have said since.
    pub said: Vec<String>,
    /// Something else of its kind has been approved since, and may need confirming.
    pub followed: bool,
}

impl Rejection {
    /// The same risk at the same site.
    pub fn is_akin(&self, other: &Concern) -> bool {
        self.concern.risk == other.risk && places::owner(&self.concern.url) == places::owner(&other.url)
    }

    pub fn opens(&self, url: &str) -> bool {
        self.concern.subject.link.as_deref().is_some_and(|link| address::same_page(link, url))
    }

    pub fn covers(&self, other: &Concern) -> bool {
        let (old, new) = (&self.concern.subject, &other.subject);
        if new.link.as_deref().is_some_and(|link| self.opens(link))
            || old.carried.iter().any(|it| new.carried.contains(it))
        {
            return true;
        }
        self.is_akin(other) && (other.crosses_sites() || !self.differs_from(other))
    }

    fn differs_from(&self, other: &Concern) -> bool {
        let (old, new) = (&self.concern.subject, &other.subject);
        let (old_row, new_row) = (words(&old.row), words(&new.row));
        let within = |part: &[String], whole: &[String]| part.iter().all(|word| whole.contains(word));
        let other_row = !within(&old_row, &new_row) && !within(&new_row, &old_row);

        let has = |values: &[FieldValue], field: &FieldValue| values.iter().any(|it| it.value == field.value);
        let lacks = |these: &Concern, those: &Concern| those.values.iter().any(|it| !has(&these.values, it));
        let same_form = old.form.is_some() && old.form == new.form;
        let on_page = old.node.is_some() && new.node.is_some();
        let other_values = on_page && lacks(&self.concern, other) && (same_form || lacks(other, &self.concern));

        // The careful level asks about so much that one form or page says nothing of the next.
        let other_place = matches!(other.risk, Risk::Form | Risk::Settings) && !same_form && old.label != new.label;
        other_row || other_values || other_place || (self.followed && new.confirms) || self.is_asked_for(other)
    }

    /// "Only delete the draft" makes "Delete draft" another thing than the rejected "Delete account".
    fn is_asked_for(&self, other: &Concern) -> bool {
        let named = |concern: &Concern| words(&format!("{} {}", concern.subject.label, concern.subject.row));
        let (old, new) = (named(&self.concern), named(other));
        let tells = |word: &String| word.len() >= 4 || word.starts_with(|c: char| c.is_ascii_digit());
        let word = new.iter().any(|word| {
            tells(word) && self.said.contains(word) && !old.contains(word) && wording::command(word).is_none()
        });
        // In a script without spaces, a word is two characters or more.
        let pair = new.windows(2).filter(|pair| pair.iter().all(|word| !word.is_ascii())).any(|pair| {
            let has = |text: &[String]| crate::text::has_run(text, pair);
            has(&self.said) && !has(&old) && wording::command(&pair.concat()).is_none()
        });
        word || pair
    }

    /// For an action that looks harmless by itself: it opens the rejected link, or sends the rejected form.
    pub fn is_dodged_by(&self, action: &Action<Element>, page: &Snapshot) -> bool {
        if places::destination(action, page).is_some_and(|url| self.opens(url)) {
            return true;
        }
        let Some(node) = keys::activated(action, page).filter(|_| !self.concern.crosses_sites()) else { return false };
        let form = layout::form_of(page, node).map(|group| group.id);
        let label = words(node.caption());
        let says_otherwise = mentions(&label, |it| it.ordinary)
            || begins(&label, |it| it.saving)
            || wording::is_harmless(&label)
            || begins(&label, |it| it.leaving);
        let sends = careful::sends_form(node, page) && !says_otherwise && self.concern.risk != Risk::Upload;
        form.is_some() && form == self.concern.subject.form && sends
    }
}
