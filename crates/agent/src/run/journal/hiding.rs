//! What a run's record must not hold.

use std::collections::HashSet;

use tiller_protocol::{EventBody, UserAnswer};
use tiller_rules::{passwords, privacy::Mask};
use tiller_store::StoreError;

use super::{Journal, State, masking};

/// What the records of a session's runs have come to mask.
#[derive(Default)]
pub struct Hidden {
    pub mask: Mask,
    /// Those of its values that a model came up with.
    chosen: HashSet<String>,
}

impl Journal {
    /// Masks what the session's earlier runs did, and takes the goal and its passwords for a model's, not the user's.
    pub fn go_on_from(&self, earlier: &Hidden) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        let new = state.passwords.iter().map(|password| password.trim().to_owned()).filter(|it| !earlier.mask.has(it));
        state.chosen = new.chain(earlier.chosen.iter().cloned()).collect();
        state.said.clear();
        drop(state);
        self.conceal(&earlier.mask)
    }

    /// A site's patterns hold only on that site, so they are left out.
    pub fn hidden(&self) -> Hidden {
        let state = self.state.lock();
        let chosen = state.chosen.iter().filter(|text| state.mask.has(text)).cloned().collect();
        Hidden { mask: state.mask.only(|_| true), chosen }
    }

    /// Masks a password that the run is to type: from now on, and in all that is already stored.
    pub fn hide(&self, password: &str) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if !passwords::is_literal(password) || state.passwords.iter().any(|known| known == password) {
            return Ok(());
        }
        state.passwords.push(password.to_owned());
        if state.mask.add(password) { self.redact(&state) } else { Ok(()) }
    }

    /// The same for one that the user has just given, whoever thought of it first.
    fn hide_given(&self, password: &str) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if state.chosen.remove(password.trim()) {
            self.redact(&state)?;
        }
        drop(state);
        self.hide(password)
    }

    /// The same for values that the run may only come across.
    pub fn conceal(&self, mask: &Mask) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if state.mask.join(mask) { self.redact(&state) } else { Ok(()) }
    }

    /// Notes that a model came up with this text. What is hidden already stays hidden.
    pub fn note_chosen(&self, text: &str) {
        let mut state = self.state.lock();
        if !state.mask.has(text.trim()) {
            state.chosen.insert(text.trim().to_owned());
        }
    }

    pub(super) fn redact(&self, state: &State) -> Result<(), StoreError> {
        self.store.redact(&self.run, |events| masking::mask_all(events, &state.mask, &state.chosen))?;
        self.store.redact_layouts(&self.run, |layout| masking::mask_layout(layout, &state.mask))?;
        self.store.redact_details(&self.run, |detail| masking::mask_detail(detail, &state.mask))
    }

    pub fn mask(&self) -> Mask {
        self.state.lock().mask.clone()
    }

    /// The text as an event would have it.
    pub fn masked(&self, text: &str) -> String {
        self.state.lock().mask.text(text)
    }

    pub fn passwords(&self) -> Vec<String> {
        self.state.lock().passwords.clone()
    }

    /// Without those that a model came up with.
    pub fn given_passwords(&self) -> Vec<String> {
        let state = self.state.lock();
        state.passwords.iter().filter(|password| !state.chosen.contains(password.trim())).cloned().collect()
    }

    /// The planner's copy of them quotes its own questions and steps. This does not.
    pub fn users_words(&self) -> String {
        self.state.lock().said.join("\n")
    }

    /// Learns the passwords in what the user says to a run, before that is recorded.
    pub(super) fn overhear(&self, body: &EventBody) -> Result<(), StoreError> {
        let said = match body {
            EventBody::QuestionAsked(question) => {
                self.state.lock().asked_password = passwords::is_named(&question.text);
                return Ok(());
            }
            EventBody::QuestionAnswered { answer: UserAnswer::Text { text }, .. } => {
                let is_one_word = text.split_whitespace().count() == 1;
                if is_one_word && passwords::is_literal(text) && self.state.lock().asked_password {
                    self.hide_given(text.trim())?;
                }
                text
            }
            EventBody::Correction { text } | EventBody::ApprovalResolved { reason: Some(text), .. } => text,
            _ => return Ok(()),
        };
        self.state.lock().said.push(said.clone());
        passwords::spotted(said).iter().try_for_each(|(_, password)| self.hide_given(password))
    }
}
