//! Taking a run one step at a time.

use super::Control;
use crate::EngineError;

impl Control {
    /// A step that is open is the one: the user may have paused the run before its action.
    pub fn step_once(&self) -> Result<(), EngineError> {
        self.go_on(Some(u32::from(!self.journal.in_step())))
    }

    /// Called where a step is about to begin. Says whether it has paused the run.
    pub fn pause_if_due(&self) -> Result<bool, EngineError> {
        let is_due = self.state.lock().steps_left == Some(0);
        if is_due {
            self.pause()?;
        }
        Ok(is_due)
    }

    pub fn is_stepping(&self) -> bool {
        self.state.lock().steps_left.is_some()
    }

    pub fn count_step(&self) {
        let steps_left = &mut self.state.lock().steps_left;
        *steps_left = steps_left.map(|left| left.saturating_sub(1));
    }

    /// The open step has given way to the user, so it was not the one that they asked for.
    pub fn refund_step(&self) {
        let steps_left = &mut self.state.lock().steps_left;
        *steps_left = steps_left.map(|_| 1);
    }

    /// A batch and its rows take turns, and a pause outlasts the row in which it began.
    pub fn hand_on(&self, next: &Self) {
        let is_paused = *self.paused.borrow();
        let steps_left = if is_paused { Some(0) } else { self.state.lock().steps_left };
        next.state.lock().steps_left = steps_left;
    }
}
