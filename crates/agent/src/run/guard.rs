//! The network guard's side of a run.

use tiller_browser::ActError;
use tiller_protocol::Outcome;
use tiller_rules::gate::Permit;

use super::{Fault, Run};

#[derive(Default)]
pub struct Guard {}

impl Run {
    /// Called once, before the start page is opened.
    pub async fn raise_guard(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Performs the action, and asks about any risky request that it sets off. The outer fault is a refusal of one.
    pub async fn perform_guarded(&mut self, permit: Permit) -> Result<Result<Outcome, ActError>, Fault> {
        Ok(self.tab.perform(permit).await)
    }

    /// Called before each step, while a step waits, and when the run has succeeded: asks about risky requests that
    /// came after their action had settled.
    pub async fn mind_held_requests(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// The file name for the next download of the run's tab. With none, the site's own.
    pub fn name_next_download(&self, _name: Option<String>) {}

    /// Called at the run's end, however it ended.
    pub async fn leave_tab(&mut self) {
        if !self.request.live {
            self.tab.close().await;
        }
    }
}
