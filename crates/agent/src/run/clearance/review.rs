//! Gets the reviewer's opinion of a control that a model is about to press.

use std::sync::Arc;

use tiller_browser::ActError;
use tiller_models::Client;
use tiller_protocol::{Action, Element, Method, Risk};
use tiller_rules::gate::{Judgement, Opinion, Referral};

use crate::{
    prompts,
    run::{Fault, Run, act::in_words},
};

/// A page that is another after every answer gets no more for one action.
const MOST_REVIEWS: u32 = 3;

impl Run {
    /// The model that reviews the step in hand. A workflow's own steps and the user's have none.
    pub(super) fn reviewer(&self) -> Option<Arc<Client>> {
        self.models.reviewer.clone().filter(|_| (self.is_led_by_model() || self.is_predicted()) && !self.is_replaying())
    }

    fn is_replaying(&self) -> bool {
        self.replay.is_following() && self.agenda.method != Method::Strategist
    }

    fn referral(&self, action: &Action<Element>) -> Option<Referral> {
        self.models.reviewer.as_ref()?;
        self.clearance.memory.lock().referral(action, &self.page, &self.clearance.policy)
    }

    /// What was asked about when a workflow's step was learned is asked about again, with no call to the reviewer.
    pub(super) fn recall_review(&self, action: &Action<Element>) {
        let recorded = self.replay.hand.as_ref().filter(|_| self.is_replaying()).and_then(|hand| hand.step.risk);
        let Some((risk, referral)) = recorded.and_then(|risk| Some((risk, self.referral(action)?))) else { return };
        // At the careful level the rules may ask about it themselves, and an allowance for that must still fit.
        let is_slight = matches!(risk, Risk::Form | Risk::Settings);
        if !is_slight || matches!(self.judge(action.clone(), &self.page, false), Judgement::Allow(_)) {
            self.clearance.memory.lock().note_opinion(referral, Opinion::Recorded(risk));
        }
    }

    /// Whether the reviewer was asked. The page lived on meanwhile, so the action must then be looked at again.
    pub(super) async fn review(&mut self, action: &Action<Element>, reviews: &mut u32) -> Result<bool, Fault> {
        self.recall_review(action);
        let Some(reviewer) = self.reviewer() else { return Ok(false) };
        let Some(referral) = self.referral(action) else { return Ok(false) };
        if *reviews == MOST_REVIEWS {
            return self.go_without_opinion(referral, "The page keeps changing.").map(|()| false);
        }
        *reviews += 1;
        let (mut prompt, meant) = (prompts::reviewer(&referral), in_words(action, &self.page));
        // Unlike the planner, it has no need of a password that the goal gives.
        self.journal.mask().pieces(prompt.messages.iter_mut().map(|message| &mut message.text));
        match self.consult(&reviewer, prompt, Opinion::read).await.map_err(Fault::in_review)? {
            Ok(opinion) => self.clearance.memory.lock().note_opinion(referral, opinion),
            Err(why) => self.go_without_opinion(referral, &why)?,
        }
        self.refresh().await?;
        // A recycled row keeps its buttons' refs.
        if in_words(&self.current(action)?, &self.page) != meant {
            return Err(ActError::Detached.into());
        }
        Ok(true)
    }

    fn go_without_opinion(&self, referral: Referral, why: &str) -> Result<(), Fault> {
        self.clearance.memory.lock().note_opinion(referral, Opinion::Missing);
        Ok(self.journal.notice(format!("The reviewer gave no opinion. {why}"))?)
    }
}
