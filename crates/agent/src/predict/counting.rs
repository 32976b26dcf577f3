//! Counting a run's actions as they happen, and scoring what would have been predicted.

use std::collections::HashSet;

use tiller_protocol::{Method, Verdict};
use tiller_rules::predict::{self, END, History};
use tiller_store::predictions::{Figure, Transition};

use super::{Decision, LiveHabits, decide};
use crate::run::{Deed, Fault, Run, Taken};

/// What a run has done, for predicting from.
#[derive(Default)]
pub struct Foresight {
    /// `None` before its first action.
    history: Option<History>,
    /// The step in hand was predicted.
    pub(super) predicted: bool,
    /// The signatures of all that it has tried.
    pub(super) tried: HashSet<String>,
    /// How many passwords its transitions have been searched for.
    passwords: usize,
}

impl Run {
    /// Whether the step in hand was chosen by the counts.
    pub fn is_predicted(&self) -> bool {
        self.foresight.predicted && self.agenda.method == Method::Memory
    }

    /// Called for every step, whatever its verdict.
    pub fn note_for_prediction(&mut self, taken: &Taken<'_>) -> Result<(), Fault> {
        if !self.counts() {
            return Ok(());
        }
        self.forget_passwords()?;
        let verdict = taken.report.verification.verdict;
        let predicted = self.is_predicted();
        self.foresight.predicted = false;
        let suggested = self.request.live && self.engine.habits.0.lock().offered.contains(&self.request.goal);
        let mut figures = Vec::new();
        if (predicted || suggested) && verdict != Verdict::Skipped {
            figures.extend([(Figure::Executed, 1.0), (Figure::Verified, f64::from(verdict == Verdict::Verified))]);
        }
        let signed = taken.report.deed.as_ref().and_then(|deed @ Deed { action, before, .. }| {
            Some((deed, predict::signature(action, before)?, self.history_at(&before.url).at(&before.url)?))
        });
        self.foresight.tried.extend(signed.as_ref().map(|(_, signature, _)| signature.clone()));
        let Some((deed, signature, context)) = signed.filter(|_| verdict == Verdict::Verified) else {
            return Ok(self.store.count_transitions(self.journal.run(), &[], &figures)?);
        };

        if !predicted && !suggested {
            let Decision { ranked, figures: timing } = decide(&self.store, &context)?;
            let among = |top: usize| f64::from(ranked.iter().take(top).any(|it| it.signature == signature));
            figures.extend(timing);
            if let Some(first) = ranked.first() {
                figures.extend([(Figure::Predictions, 1.0), (Figure::Confidence, first.probability)]);
                figures.extend([(Figure::Right, among(1)), (Figure::AmongThree, among(3))]);
            }
        }
        let is_plain = |text: &String| self.journal.masked(text) == *text;
        let (contexts, step) = (context.keys(), predict::kept(&deed.action, &deed.before).filter(is_plain));
        // What Tiller did because of the counts must not add to them, or a guess would grow into a certainty.
        let counted = !predicted && is_plain(&signature) && contexts.iter().all(is_plain);
        let transition = Transition {
            site: context.site(),
            contexts: &contexts,
            previous: context.last(),
            signature: &signature,
            step: step.as_deref(),
        };
        self.store.count_transitions(self.journal.run(), counted.then_some(transition).as_slice(), &figures)?;

        let history = context.then(&signature);
        if self.request.live {
            let (history, url) = (history.clone(), self.page.url.clone());
            *self.engine.habits.0.lock() = LiveHabits { history, url, offered: Vec::new() };
        }
        self.foresight.history = Some(history);
        Ok(())
    }

    /// Called when the run has succeeded. In the live tab nothing ends: the user's next goal is the next action.
    pub fn note_ending_for_prediction(&mut self) -> Result<(), Fault> {
        let history = self.foresight.history.as_ref().filter(|_| self.counts() && !self.request.live);
        let Some(context) = history.and_then(|history| history.at(&self.page.url)) else { return Ok(()) };
        let contexts = context.keys();
        if contexts.iter().all(|key| self.journal.masked(key) == *key) {
            let end =
                Transition { site: context.site(), contexts: &contexts, previous: None, signature: END, step: None };
            self.store.count_transitions(self.journal.run(), &[end], &[])?;
        }
        Ok(())
    }

    /// A run in the live tab goes on from the one before, unless it has opened a page of its own.
    pub(super) fn history_at(&self, url: &str) -> History {
        let goes_on = self.request.live && self.request.url.is_none();
        let before = || if goes_on { self.engine.habits.history_at(url) } else { History::default() };
        self.foresight.history.clone().unwrap_or_else(before)
    }

    /// A batch's rows are one decision, not hundreds, and would drown every habit.
    fn counts(&self) -> bool {
        !self.request.no_learn && !self.request.dry_run && self.grant.is_none()
    }

    /// A text may prove to be a password only after it was typed somewhere else.
    fn forget_passwords(&mut self) -> Result<(), Fault> {
        let known = self.journal.passwords().len();
        if std::mem::replace(&mut self.foresight.passwords, known) != known {
            let mask = self.journal.mask();
            self.store.forget_transitions(self.journal.run(), |text| mask.text(text) != text)?;
        }
        Ok(())
    }
}
