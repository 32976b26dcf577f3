//! A page that cannot be left, since it hangs whenever it is, or opens one dialog after another.

use tiller_protocol::{Action, Element};

use super::Tab;
use crate::ActError;

/// Once may be a passing hang, or a second dialog that is the last.
const MOST_TRIES: u32 = 2;

#[derive(Default)]
pub struct Grip {
    /// The document that the tries were made in.
    document: u64,
    failed_leaves: u32,
    last: Last,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Last {
    AnsweredDialog,
    FailedToLeave,
    #[default]
    Other,
}

impl Grip {
    pub fn note(&mut self, action: &Action<Element>, error: Option<&ActError>, document: u64) {
        if document != self.document {
            *self = Self { document, ..Self::default() };
        }
        let before = std::mem::take(&mut self.last);
        match (action, error) {
            (Action::Dialog { .. }, None) => self.last = Last::AnsweredDialog,
            (Action::Navigate { .. }, None) => self.failed_leaves = 0,
            (Action::Navigate { .. }, Some(ActError::DialogOpen(_))) => {
                self.failed_leaves += u32::from(before == Last::AnsweredDialog);
            }
            (Action::Navigate { .. }, Some(_)) => self.last = Last::FailedToLeave,
            _ => {}
        }
    }

    /// A load that never ends is the page's doing only if the page is then found hung.
    pub fn note_hang(&mut self) {
        self.failed_leaves += u32::from(std::mem::take(&mut self.last) == Last::FailedToLeave);
    }
}

impl Tab {
    /// Whether only closing the tab will end its page.
    pub fn is_trapped(&self) -> bool {
        self.state().grip.failed_leaves >= MOST_TRIES
    }
}
