//! What a run's record must not hold.

use tiller_protocol::{EventBody, UserAnswer};
use tiller_rules::{passwords, privacy::Mask};
use tiller_store::StoreError;

use super::{Journal, State, masking};

impl Journal {
    /// Masks a password that the run is to type: from now on, and in all that is already stored.
    pub fn hide(&self, password: &str) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if !passwords::is_literal(password) || state.passwords.iter().any(|known| known == password) {
            return Ok(());
        }
        state.passwords.push(password.to_owned());
        if state.mask.add(password) { self.redact(&state) } else { Ok(()) }
    }

    /// The same for values that the run may only come across.
    pub fn conceal(&self, mask: &Mask) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        if state.mask.join(mask) { self.redact(&state) } else { Ok(()) }
    }

    pub(super) fn redact(&self, state: &State) -> Result<(), StoreError> {
        self.store.redact(&self.run, |events| masking::mask_all(events, &state.mask))?;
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
                    self.hide(text.trim())?;
                }
                text
            }
            EventBody::Correction { text } | EventBody::ApprovalResolved { reason: Some(text), .. } => text,
            _ => return Ok(()),
        };
        passwords::spotted(said).iter().try_for_each(|(_, password)| self.hide(password))
    }
}
