//! Recording what the user does in the live tab.

mod gesture;
mod session;
mod take_over;

use std::sync::atomic::{AtomicU64, Ordering};

use tiller_browser::Tab;
use tiller_protocol::{LearningReply, Reply, RunId, UserInput};
use tiller_rules::{learn::Password, workflow};
use tokio::sync::Mutex;

pub use self::session::FOR_THE_END;
use self::session::Session;
pub use self::take_over::TakeOver;
use super::LearnError;
use crate::{Engine, EngineError, library};

/// What each tab holds for learning: the recording, if one is going.
#[derive(Default)]
pub struct Recorder {
    /// Its queue is fair, so input keeps its order.
    session: Mutex<Option<Session>>,
    touches: AtomicU64,
    /// The last run's passwords, which become secrets if the user saves it. They are held in memory only.
    pub(super) unsaved: parking_lot::Mutex<Option<(RunId, Vec<Password>)>>,
}

impl Recorder {
    pub async fn is_recording(&self) -> bool {
        self.session.lock().await.is_some()
    }

    /// How often the user has done something in the live tab.
    pub(super) fn touches(&self) -> u64 {
        self.touches.load(Ordering::Relaxed)
    }
}

impl Engine {
    /// Passes the user's input to the tab, and to the run that has the tab or else the recording, if there is one.
    pub(crate) async fn pass_input(&self, tab: &Tab, input: UserInput) -> Result<(), EngineError> {
        if input.takes_over() && !matches!(input, UserInput::Wheel { .. }) {
            self.recorder.touches.fetch_add(1, Ordering::Relaxed);
        }
        if let Some(run) = self.run_in_tab() {
            return run.by_hand.pass(self, tab, input).await;
        }
        let mut session = self.recorder.session.lock().await;
        match session.as_mut() {
            Some(session) => session.pass(self, tab, input).await,
            None => Ok(tab.input(input).await?),
        }
    }

    pub(super) async fn start_recording(&self) -> Result<Reply, EngineError> {
        if self.run_in_tab().is_some() {
            return Err(EngineError::TabBusy);
        }
        let tab = self.shared_tab().await?;
        let page = self.veil(tab.observe().await?).await?;
        let mut session = self.recorder.session.lock().await;
        if session.is_some() {
            return Err(LearnError::AlreadyRecording.into());
        }
        Ok(shown(Some(session.insert(Session::starting_on(page)))))
    }

    pub(super) async fn show_recording(&self) -> Reply {
        let mut session = self.recorder.session.lock().await;
        if let Some(session) = session.as_mut() {
            session.note_what_is_over().await;
        }
        shown(session.as_ref())
    }

    /// The recording goes on if it cannot be saved, so that nothing is lost to a bad name.
    pub(super) async fn save_recording(&self, name: &str) -> Result<Reply, EngineError> {
        library::check_new_name(&self.store, name)?;
        let tab = self.open_live_tab().await;
        let mut going = self.recorder.session.lock().await;
        let session = going.as_mut().ok_or(LearnError::NotRecording)?;
        if let Some(tab) = tab {
            session.close(self, &tab, FOR_THE_END).await;
        }
        let mask = self.mask().await?;
        let lesson = session.lesson(&|text| mask.text(text)).map_err(LearnError::from)?;
        self.save_learned(lesson.workflow, name, lesson.passwords, "Recorded in the live tab.").await?;
        *going = None;
        library::show(&self.store, name)
    }

    pub(super) async fn discard_recording(&self) -> Reply {
        *self.recorder.session.lock().await = None;
        Reply::Done
    }
}

fn shown(session: Option<&Session>) -> Reply {
    let lesson = session.and_then(|session| session.lesson(&str::to_owned).ok());
    let steps = lesson.map(|lesson| workflow::outline(&lesson.workflow)).unwrap_or_default();
    Reply::Learning(LearningReply::Recording { active: session.is_some(), steps })
}
