//! What may be told of a step that the user took by hand in the middle of a run.

use std::sync::Arc;

use tiller_protocol::{Action, Element, Node, Outcome, Role, Snapshot, Verdict};
use url::Url;

use crate::{
    passwords,
    privacy::{self, MASK, Veil},
    verify,
};

pub struct ByHand {
    pub action: Action<Element>,
    pub before: Arc<Snapshot>,
    pub after: Arc<Snapshot>,
}

impl ByHand {
    /// A click on text or a picture that changed nothing, such as the one that only pauses the run.
    pub fn is_idle(&self) -> bool {
        let (Action::Click { target } | Action::DoubleClick { target }) = &self.action else { return false };
        (target.node.role.is_text() || target.node.role == Role::Image)
            && verify::step(&self.action, &self.before, &self.after, &Outcome::default()).verdict == Verdict::NoEffect
    }

    pub fn may_submit(&self) -> bool {
        use Action::{Click, Dialog, DoubleClick, Drag, Press};
        matches!(
            self.action,
            Click { .. } | DoubleClick { .. } | Drag { .. } | Press { .. } | Dialog { accept: true, .. }
        )
    }

    /// Masks what was typed, if it must stay unseen, and gives that text. The veil learns of the field.
    pub fn seal(&mut self, veil: &mut Veil) -> Option<String> {
        // The user may have switched it to show its password since.
        self.before.nodes.iter().filter(|node| node.is_password()).for_each(|node| veil.hide_field(node.id));
        if let Action::Navigate { url } = &mut self.action
            && let Ok(mut address) = Url::parse(url)
        {
            privacy::strip_credentials(&mut address);
            *url = address.into();
        }
        let is_hidden = match &self.action {
            // Keys that went to no known field could spell a password out.
            Action::Press { keys } if keys.trim_start_matches("Control+Alt+").chars().count() == 1 => {
                self.action = Action::Type { target: None, text: MASK.to_owned() };
                false
            }
            Action::Dialog { .. } => self.before.dialog.as_ref().is_some_and(|it| passwords::is_named(&it.message)),
            action => action.target().is_some_and(|it| self.hides(&it.node, veil)),
        };
        let text = self.action.text_mut().filter(|_| is_hidden)?;
        Some(std::mem::replace(text, MASK.to_owned()))
    }

    fn hides(&self, field: &Node, veil: &Veil) -> bool {
        let now = self.after.node(field.id).and_then(|node| node.value.as_deref());
        field.is_password()
            || veil.hides_field(&self.before, field)
            || now.is_some_and(|value| value.contains(MASK))
            || passwords::is_named(field.caption())
            || ["password", "one-time-code", "cc-number", "cc-csc"]
                .iter()
                .any(|it| field.hints.autocomplete.contains(it))
    }
}
