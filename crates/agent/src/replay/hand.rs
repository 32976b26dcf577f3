//! The step in hand: what the workflow expects of it, and what has come of it.

use std::time::Duration;

use tiller_protocol::{Action, Deed, Effect, Fingerprint, Method, Node, RequestResult, Snapshot, Trigger, Verdict};
use tiller_rules::{
    effect::{self, Happening},
    heal, text,
    verify::Verification,
    workflow::{self, Flaw},
};

use super::{Frame, StepInHand};
use crate::run::{self, Deadline, Fault, Run};

/// A workflow's plain step with its templates filled in, which the run consults and informs as it takes it.
#[derive(Clone)]
pub struct Hand {
    pub step: StepInHand,
    pub action: Action,
    /// By target, as [`Action::targets`] counts them.
    pub prints: [Option<Fingerprint>; 2],
    /// The same as the workflow has them, with their templates; and after a heal, as it should have them.
    pub(super) stored: [Option<Fingerprint>; 2],
    /// An element with this one's name, but at odds with it, is not to be touched on the way to it.
    pub spare: Option<Fingerprint>,
    /// It is the action with which a strategist does the step itself.
    pub is_last_of_repair: bool,
    pub(super) effect: Option<Effect>,
    /// Texts that mean that it went wrong.
    pub(super) alarms: Vec<String>,
    pub(super) ladder: Option<Vec<Method>>,
    pub(super) save_as: Option<String>,
    pub(super) reasoning: String,
    pub(super) result: Aftermath,
}

#[derive(Clone, Default)]
pub(super) struct Aftermath {
    /// Input reached the page.
    pub acted: bool,
    /// The site may have taken something from it.
    pub wrote: bool,
    /// It tried to write, even if the site turned that away.
    pub tried_to_write: bool,
    /// A server broke over it, perhaps after taking it.
    pub broke: bool,
    pub downloaded: bool,
    /// A write is still on its way, so nothing on the page can show that it did not happen.
    pub pending: bool,
    /// What was expected, if that did not come.
    pub lacks: Option<String>,
    /// The alarm that the page shows.
    pub alarm: Option<String>,
    pub read: Option<String>,
}

impl Hand {
    /// Also gives the name under which a `read` keeps its text.
    pub(super) fn of(deed: &Deed, frame: &Frame, place: &str) -> Result<(Self, Option<String>), Flaw> {
        let workflow::Line { action, name } = workflow::line(&deed.line)?;
        let (stored, mut effect) = ([deed.element.clone(), deed.to.clone()], deed.effect.clone());
        let fill =
            |print: &Option<Fingerprint>| print.as_ref().map(|it| it.filled(|text| frame.scope.text(text))).transpose();
        let prints = [fill(&deed.element)?, fill(&deed.to)?];
        let triggers = deed.retry.iter().flat_map(|retry| &retry.on);
        let mut alarms: Vec<String> =
            triggers.filter_map(|it| if let Trigger::Shows(text) = it { Some(text.clone()) } else { None }).collect();
        let mut save_as = deed.save_as.clone();
        for text in effect.iter_mut().flat_map(Effect::texts_mut).chain(&mut alarms).chain(&mut save_as) {
            *text = frame.scope.text(text)?;
        }
        let step = StepInHand {
            workflow: frame.name.clone(),
            source: frame.source.clone(),
            place: place.to_owned(),
            risk: deed.risk,
            healed: false,
        };
        let (action, ladder, reasoning) = (frame.scope.action(&action)?, deed.ladder.clone(), frame.reasoning(place));
        let result = Aftermath::default();
        Ok((
            Self {
                step,
                action,
                prints,
                stored,
                spare: None,
                is_last_of_repair: false,
                effect,
                alarms,
                ladder,
                save_as,
                reasoning,
                result,
            },
            name,
        ))
    }

    /// The `nth` target is this node, which is not as it was recorded.
    pub fn heal(&mut self, nth: usize, node: &Node, page: &Snapshot) {
        self.step.healed = true;
        if let (Some(Some(stored)), Some(Some(filled))) = (self.stored.get_mut(nth), self.prints.get(nth)) {
            *stored = heal::renewed(stored, filled, node, page);
        }
    }

    pub fn note_reading(&mut self, text: String) {
        self.result.read = Some(text);
    }
}

impl Run {
    /// How long something that is about to appear is waited for.
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.ladder.target_seconds.into())
    }

    /// Holds a workflow's step to its learned effect, which may come a little after the page has settled.
    pub async fn confirm_effect(&mut self, verification: &mut Verification, deed: &run::Deed) -> Result<(), Fault> {
        let Some(Hand { mut effect, alarms, .. }) = self.replay.hand.clone() else { return Ok(()) };
        let alarms: Vec<String> = alarms.iter().map(|alarm| self.veil_text(alarm)).collect();
        for text in effect.iter_mut().flat_map(Effect::texts_mut) {
            *text = self.veil_text(text);
        }
        let is_pending =
            |request: &tiller_protocol::Request| request.writes() && request.result == RequestResult::Pending;
        let pending = deed.outcome.requests.iter().any(is_pending);
        let downloaded = !deed.outcome.downloads.is_empty();
        let mut result = Aftermath {
            acted: true,
            wrote: deed.submitted,
            tried_to_write: deed.outcome.requests.iter().any(|request| request.writes()),
            broke: deed.broke(),
            downloaded,
            pending,
            ..Aftermath::default()
        };
        let is_open = matches!(verification.verdict, Verdict::Verified | Verdict::NoEffect);
        let deadline = Deadline::after(self.patience());
        let found = loop {
            let sounds = |alarm: &&String| {
                text::shows(&self.page, alarm) || deed.outcome.appeared.iter().any(|it| text::says(&it.text, alarm))
            };
            result.alarm = alarms.iter().find(sounds).cloned();
            let Some(effect) = effect.as_ref().filter(|_| is_open && result.alarm.is_none()) else { break None };
            let happening =
                Happening { action: &deed.action, before: &deed.before, after: &self.page, outcome: &deed.outcome };
            let found = effect::check(effect, happening);
            let is_final = found.is_ok() || self.page.dialog.is_some() || self.meets_wall();
            if is_final || !deadline.await_change(&self.tab).await {
                break Some(found);
            }
            self.mind_held_requests().await?;
            self.observe().await?;
        };
        let short = if deed.submitted { Verdict::Unverified } else { Verdict::Failed };
        match (found, &result.alarm) {
            (_, Some(alarm)) => {
                (verification.verdict, verification.summary) = (short, format!("The page shows \"{alarm}\"."))
            }
            (Some(Ok(proof)), _) => (verification.verdict, verification.summary) = (Verdict::Verified, proof),
            (Some(Err(lack)), _) => {
                (verification.verdict, verification.summary) = (short, lack.clone());
                result.lacks = Some(lack);
            }
            (None, None) => {}
        }
        if let Some(hand) = &mut self.replay.hand {
            hand.result = result;
        }
        Ok(())
    }
}
