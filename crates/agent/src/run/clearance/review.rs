//! Gets the reviewer's opinion of a control that a model is about to press.

use tiller_protocol::{Action, Element};
use tiller_rules::gate::{Opinion, Referral};

use crate::{
    prompts,
    run::{Fault, Run},
};

/// A page that is another after every answer gets no more for one action.
const MOST_REVIEWS: u32 = 3;

impl Run {
    /// Whether the reviewer was asked. The page lived on meanwhile, so the action must then be looked at again.
    pub(super) async fn review(&mut self, action: &Action<Element>, reviews: &mut u32) -> Result<bool, Fault> {
        let Some(reviewer) = self.models.reviewer.clone().filter(|_| self.is_led_by_model()) else { return Ok(false) };
        let Some(referral) = self.clearance.memory.lock().referral(action, &self.page, &self.clearance.policy) else {
            return Ok(false);
        };
        if *reviews == MOST_REVIEWS {
            return self.go_without_opinion(referral, "The page keeps changing.").map(|()| false);
        }
        *reviews += 1;
        match self.consult(&reviewer, prompts::reviewer(&referral), Opinion::read).await? {
            Ok(opinion) => self.clearance.memory.lock().note_opinion(referral, opinion),
            Err(why) => self.go_without_opinion(referral, &why)?,
        }
        self.refresh().await?;
        Ok(true)
    }

    fn go_without_opinion(&self, referral: Referral, why: &str) -> Result<(), Fault> {
        self.clearance.memory.lock().note_opinion(referral, Opinion::Missing);
        Ok(self.journal.notice(format!("The reviewer gave no opinion. {why}"))?)
    }
}
