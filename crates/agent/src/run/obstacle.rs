//! Getting a cookie banner or a stray overlay out of the way.

use std::collections::HashSet;

use tiller_protocol::{Action, Element, Ref, Snapshot, Verdict};
use tiller_rules::overlay::{self, Dismissal};

use super::{Fault, Run};

/// The dialogs that the run opened or has acted in. They are never dismissed.
#[derive(Default)]
pub struct OwnDialogs(HashSet<Ref>);

impl OwnDialogs {
    pub fn record(&mut self, action: &Action<Element>, before: &Snapshot, after: &Snapshot) {
        let around = action.targets().flat_map(|element| before.ancestors(element.node.group));
        self.0.extend(around.map(|(_, group)| group).filter(|it| it.floats()).map(|group| group.id));
        // What comes with a new page, or while the run scrolls or types, is the site's own idea.
        let opens = matches!(
            action,
            Action::Click { .. }
                | Action::DoubleClick { .. }
                | Action::RightClick { .. }
                | Action::Press { .. }
                | Action::Select { .. }
        );
        if opens && before.document == after.document {
            let known: HashSet<Ref> = before.groups.iter().filter(|it| it.floats()).map(|group| group.id).collect();
            self.0.extend(
                after.groups.iter().filter(|it| it.floats()).map(|group| group.id).filter(|id| !known.contains(id)),
            );
        }
    }
}

impl Run {
    /// Whether the obstacle's own way out was taken.
    pub(super) async fn dismiss(&mut self, obstacle: Ref) -> Result<bool, Fault> {
        let Some(Dismissal { button, cookies }) = overlay::dismissal(&self.page, obstacle) else { return Ok(false) };
        let is_own = |id| self.own_dialogs.0.contains(&id);
        if !cookies && (is_own(obstacle) || self.page.ancestors(button.group).any(|(_, group)| is_own(group.id))) {
            return Ok(false);
        }
        let what = if cookies { "Declining a cookie banner" } else { "Closing an overlay" };
        self.journal.notice(format!("{what} that is in the way, with its {button}."))?;
        let verification = self.act_aside(Action::Click { target: button.into() }).await?;
        Ok(verification.verdict != Verdict::NoEffect)
    }
}
