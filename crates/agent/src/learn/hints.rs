//! What the planner is told of earlier runs on its site: how like goals were met, and what the user said.

use serde::Serialize;
use tiller_rules::{learn, passwords, privacy::Mask, site, workflow};

use crate::run::{Fault, Run, Trace};

const SIMILAR_RUNS: usize = 2;
const NOTES: usize = 5;
/// In characters, as are the next two.
const LONGEST_NOTE: usize = 300;
const LONGEST_GOAL: usize = 200;
const LONGEST_STEPS: usize = 500;

#[derive(Debug, Default, Serialize)]
pub struct Hints {
    /// The user's corrections and rejections, the oldest first.
    pub said: Vec<String>,
    /// Runs that succeeded, each with its goal and steps. No answer is among them: that must be read afresh.
    pub similar: Vec<String>,
}

impl Run {
    /// A planner can do without them, so a store that fails gives none.
    pub fn hints(&self) -> Hints {
        self.read_hints().inspect_err(|error| tracing::warn!(%error, "the planner gets no hints")).unwrap_or_default()
    }

    fn read_hints(&self) -> Result<Hints, Fault> {
        let url = &self.page.url;
        let Some(site) = site::of(url).filter(|_| self.learns() && self.may_recall_site(url)) else {
            return Ok(Hints::default());
        };
        let mut notes = self.store.notes(Some(&site))?;
        notes.retain(|note| self.lessons.notes.iter().all(|(own, _)| *own != note.id));
        let told = |text: &str, limit| Trace::line(&self.journal.masked(text), limit);
        let said = notes.iter().take(NOTES).rev().map(|note| told(&note.text, LONGEST_NOTE)).collect();

        let (mut similar, mut ways) = (Vec::new(), Vec::new());
        for (goal, stored) in self.store.similar_lessons(&self.request.goal, &site, 4 * SIMILAR_RUNS as u32)? {
            let Ok(learned) = workflow::read(&stored.file) else { continue };
            let steps = told(&learn::retold(&learned).join("; "), LONGEST_STEPS);
            if similar.len() < SIMILAR_RUNS && !ways.contains(&steps) && self.may_recall(&stored.run)? {
                similar.push(format!("Goal: {} | Steps: {steps}", told(&goal, LONGEST_GOAL)));
                ways.push(steps);
            }
        }
        Ok(Hints { said, similar })
    }

    /// A correction, or a rejection.
    pub fn note_user_said(&mut self, text: &str) -> Result<(), Fault> {
        let Some(site) = site::of(&self.page.url).filter(|_| self.learns()) else { return Ok(()) };
        let spotted: Vec<String> = passwords::spotted(text).into_iter().map(|(_, password)| password).collect();
        let text = Trace::line(&Mask::of(spotted).text(&self.journal.masked(text)), LONGEST_NOTE);
        if !text.is_empty() {
            let id = self.store.keep_note(self.journal.run(), &site, &text)?;
            self.lessons.notes.push((id, text));
        }
        Ok(())
    }

    /// A word may prove to be a password only once it is typed.
    pub(super) fn forget_notes_with_passwords(&mut self) -> Result<(), Fault> {
        let journal = &self.journal;
        for (id, _) in self.lessons.notes.extract_if(.., |(_, text)| journal.masked(text) != *text) {
            self.store.forget_note(id)?;
        }
        Ok(())
    }
}
