//! Learning: workflows from runs and from the user's hands, and what the planner is told of earlier runs.

mod hints;
mod lessons;
mod recall;
mod record;
mod tables;

pub use hints::Hints;
pub use lessons::Lessons;
pub use recall::{recall, revise, runs_like};
pub use record::{FOR_THE_END, Recorder, TakeOver};
pub use tables::{Task, Tour};
use tiller_protocol::{LearningCommand, LearningReply, Reply, RunId, Workflow};
use tiller_rules::{
    learn::{self, Password, Unlearnable},
    workflow::{self, Flaw},
};

use crate::{Engine, EngineError, library};

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("Run {0} taught nothing that can be saved: only a run that succeeded, with learning on, does.")]
    NothingLearned(RunId),
    #[error("This cannot become a workflow. {0}")]
    Unlearnable(#[from] Unlearnable),
    #[error("This cannot become a workflow. {0}")]
    Flawed(#[from] Flaw),
    #[error("Nothing is being recorded; start a recording first.")]
    NotRecording,
    #[error("A recording is going already; save it or discard it first.")]
    AlreadyRecording,
}

impl LearnError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NothingLearned(_) | Self::Unlearnable(_) | Self::Flawed(_) => "nothing_learned",
            Self::NotRecording => "not_recording",
            Self::AlreadyRecording => "already_recording",
        }
    }
}

impl Engine {
    pub(crate) async fn learning(&self, command: LearningCommand) -> Result<Reply, EngineError> {
        match command {
            LearningCommand::SaveWorkflow { run, name } => self.save_lesson(&run, &name).await,
            LearningCommand::StartRecording => self.start_recording().await,
            LearningCommand::ShowRecording => Ok(self.show_recording().await),
            LearningCommand::SaveRecording { name } => self.save_recording(&name).await,
            LearningCommand::DiscardRecording => Ok(self.discard_recording().await),
            LearningCommand::ListNotes => Ok(Reply::Learning(LearningReply::Notes { notes: self.store.notes(None)? })),
            LearningCommand::ForgetNote { id } => Ok(self.store.forget_note(id).map(|()| Reply::Done)?),
        }
    }

    async fn save_lesson(&self, run: &RunId, name: &str) -> Result<Reply, EngineError> {
        library::check_new_name(&self.store, name)?;
        let run = self.store.find_run(&run.0)?;
        let stored = self.store.lesson(&run)?.ok_or_else(|| LearnError::NothingLearned(run.clone()))?;
        let workflow = workflow::read(&stored.file).map_err(LearnError::from)?;
        let tabs = self.live.every_slot();
        let unsaved = tabs.iter().find_map(|tab| tab.recorder.unsaved.lock().clone().filter(|(of, _)| *of == run));
        let passwords = unsaved.map(|(_, passwords)| passwords).unwrap_or_default();
        let revision = self.save_learned(workflow, name, passwords, &format!("Learned from run {run}.")).await?;
        self.store.note_teacher(name, revision, &run)?;
        library::show(&self.store, name)
    }

    /// Its passwords become secrets of the sites that they were typed on. Gives the revision.
    async fn save_learned(
        &self,
        mut workflow: Workflow,
        name: &str,
        passwords: Vec<Password>,
        note: &str,
    ) -> Result<u32, EngineError> {
        library::check_name(name)?;
        for Password { parameter, url, value } in passwords {
            let secret = self.keep_secret(&parameter, &url, value).await?;
            learn::seal(&mut workflow, &parameter, &secret);
        }
        name.clone_into(&mut workflow.name);
        library::save(&self.store, &workflow, note)
    }
}
