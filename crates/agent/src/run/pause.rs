//! The run's side of a pause: waiting it out, and hearing what the user did meanwhile.

use std::time::Duration;

use tiller_protocol::EventBody;
use tiller_rules::learn::ByHand;

use super::{Fault, Run, act::in_words};
use crate::learn::FOR_THE_END;

impl Run {
    /// Returns at once if there was no pause.
    pub(super) async fn wait_out_pause(&mut self) -> Result<(), Fault> {
        while self.control.resumed().await {
            self.outdated = true;
            // Tiller cannot see what the user does in a browser of their own.
            self.taken_over |= self.control.take_touched() || self.request.connect.is_some();
            Box::pin(self.hear_take_over(FOR_THE_END)).await?;
        }
        Ok(())
    }

    pub(super) async fn hear_take_over(&mut self, patience: Duration) -> Result<(), Fault> {
        if self.hear_what_user_did(patience).await?.iter().any(ByHand::may_submit) {
            self.journal.set_submitted(true)?;
        }
        Ok(())
    }

    /// Tells the record and the planner, in plain steps.
    pub(super) async fn hear_what_user_did(&mut self, patience: Duration) -> Result<Vec<ByHand>, Fault> {
        let mut done = self.control.by_hand.end(&self.engine, &self.tab, patience).await;
        done.retain(|step| !step.is_idle());
        let mut steps = Vec::new();
        for step in &mut done {
            self.veil_by_hand(step)?;
            steps.push(in_words(&step.action, &step.before));
        }
        // Two clicks on one button are two steps, but the number of masked keys would tell a password's length.
        steps.dedup_by(|next, last| next == last && next.starts_with("type "));
        if !steps.is_empty() {
            self.trace.user_did(&steps);
            self.journal.emit(EventBody::TookOver { steps })?;
        }
        Ok(done)
    }
}
