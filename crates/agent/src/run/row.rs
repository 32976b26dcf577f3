//! A row of plain `type` steps on a page with no script: their text goes in with one call to the page.
//!
//! Each is judged beforehand on the page as those before it will leave it, and the page stops at the first that leaves
//! it otherwise. Each then has its step like any other, and finds there what was read back when its text went in.

use tiller_protocol::{Action, Element, Method, Snapshot};
use tiller_rules::{gate::Permit, privacy::MASK, reply::Move};

use super::{Fault, Run};
use crate::ladder;

/// The page can do nothing else while it takes them.
const MOST_ALONG: u32 = 20;

impl Run {
    /// Leave for the steps that may go along with this one. That they may is stored before any of them is sent.
    pub(super) fn clear_row(&mut self, permit: &Permit) -> Result<Vec<Permit>, Fault> {
        let step = self.journal.steps();
        let is_plain = self.agenda.method == Method::Dom && !self.control.is_stepping() && !self.album.is_wary();
        if !is_plain || step <= self.row_end || !self.tab.takes_a_row() || self.next_field().is_none() {
            return Ok(Vec::new());
        }
        let (mut page, mut along) = (Snapshot::clone(&self.page), Vec::new());
        let room = self.max_steps().saturating_sub(step).min(MOST_ALONG);
        for next in self.upcoming().take(room as usize) {
            let last = along.last().unwrap_or(permit);
            let Some(permit) = foresee(last.action(), &mut page).and_then(|()| self.clear_along(next, &page)) else {
                break;
            };
            along.push(permit);
        }
        if !along.is_empty() {
            self.row_end = step + along.len() as u32;
            self.journal.notice(format!(
                "The page has no script, so the text of the steps up to {} may go in along with this one's.",
                self.row_end
            ))?;
        }
        Ok(along)
    }

    /// `None` if the step would have more to do than put its text in: a question, a secret, a key or a picture.
    fn clear_along(&self, next: &Move, page: &Snapshot) -> Option<Permit> {
        let Move::Act(step @ Action::Type { text, .. }) = next else { return None };
        let field = ladder::foregone_element(self, step, page)?;
        let is_sealed = field.node.is_password() || text.contains("{{") || text.contains(MASK);
        if is_sealed || text.contains(char::is_control) || !self.album.is_row_of_fields(&field.node, page) {
            return None;
        }
        self.clear_ahead(Action::Type { target: Some(field), text: text.clone() }, page)
    }
}

/// Makes the page what it will be after this typing. `None` for any other action.
fn foresee(action: &Action<Element>, page: &mut Snapshot) -> Option<()> {
    let Action::Type { target: Some(field), text } = action else { return None };
    for node in &mut page.nodes {
        node.focused = node.id == field.node.id;
        if node.focused {
            node.value = Some(text.clone());
        }
    }
    Some(())
}
