//! Stopping and answering runs: this program's own, and the scheduled ones of any.

use tiller_protocol::{Command, RunId, RunView, ScheduleCommand, TaskApproval, UserAnswer};

use super::{TaskError, Tasks};
use crate::EngineError;

impl Tasks {
    /// Gives the run once it has ended. One that had ended already is left as it is.
    pub async fn stop(&self, id: String) -> Result<RunView, TaskError> {
        let run = self.find(id).await?;
        let scheduled = ScheduleCommand::StopScheduled { run: run.clone() };
        match self.steer(&run, Command::Stop { run: run.clone() }, Some(scheduled)).await {
            Ok(()) | Err(TaskError::Engine(EngineError::NotAsked)) => self.ended(run.0).await,
            Err(error) => Err(error),
        }
    }

    /// For this action, once. A standing allowance would outlast the operator's terms, so none can be given here.
    pub async fn approve(&self, run: String, id: u32) -> Result<(), TaskError> {
        self.0.terms.approval(Some(TaskApproval::Ask))?;
        let run = self.find(run).await?;
        let scheduled = ScheduleCommand::AnswerScheduled { run: run.clone(), id, approve: true };
        self.steer(&run, Command::Approve { run: run.clone(), id }, Some(scheduled)).await
    }

    pub async fn reject(&self, run: String, id: u32, reason: Option<String>) -> Result<(), TaskError> {
        let run = self.find(run).await?;
        let scheduled = ScheduleCommand::AnswerScheduled { run: run.clone(), id, approve: false };
        self.steer(&run, Command::Reject { run: run.clone(), id, reason }, Some(scheduled)).await
    }

    pub async fn answer(&self, run: String, id: u32, answer: UserAnswer) -> Result<(), TaskError> {
        let run = self.find(run).await?;
        self.steer(&run, Command::Answer { run: run.clone(), id, answer }, None).await
    }

    /// A run that has ended gives `NotAsked`.
    async fn steer(&self, run: &RunId, here: Command, scheduled: Option<ScheduleCommand>) -> Result<(), TaskError> {
        let (is_task, is_scheduled) = (self.ticket(run).is_some(), self.0.engine.store.is_scheduled(run)?);
        for command in [Some(here), scheduled.filter(|_| is_scheduled).map(Command::Schedule)].into_iter().flatten() {
            match self.0.engine.send(command).await {
                Err(EngineError::NotRunning(_)) => {}
                sent => return Ok(sent.map(drop)?),
            }
        }
        let has_ended = is_task || self.show(run.0.clone()).await?.result.is_some();
        Err(if has_ended { EngineError::NotAsked.into() } else { TaskError::Elsewhere(run.clone()) })
    }
}
