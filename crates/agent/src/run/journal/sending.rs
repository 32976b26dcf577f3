//! Whether a run may have sent something, known however it ends.

use tiller_store::StoreError;

use super::{Journal, State};

impl Journal {
    /// Input that could submit something is about to be sent.
    pub fn take_off(&self) {
        self.state.lock().in_flight = true;
    }

    pub fn is_in_flight(&self) -> bool {
        self.state.lock().in_flight
    }

    /// Input is about to be sent. From now until it has landed, a run that dies says that it may have sent something.
    pub fn expose(&self) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        self.mark(&mut state, true)?;
        state.submitted |= std::mem::replace(&mut state.exposed, true);
        state.touched = true;
        Ok(())
    }

    /// The page has tried to write, perhaps with no input.
    pub fn touch(&self) {
        self.state.lock().touched = true;
    }

    /// Whether the run has done more than load pages and look at them.
    pub fn has_touched(&self) -> bool {
        self.state.lock().touched
    }

    /// What came of the input is known.
    pub fn land(&self, submitted: bool) {
        let mut state = self.state.lock();
        (state.in_flight, state.exposed) = (false, false);
        state.submitted |= submitted;
        let sent = state.submitted;
        // If storing fails here it fails for the next event too, which ends the run.
        if let Err(error) = self.mark(&mut state, sent) {
            tracing::error!(%error, "what the run has sent could not be stored");
        }
    }

    /// Text went into a field and sent nothing, and the next step types too. The stored mark stays for that step, since
    /// to set it again would wait for the disk again.
    pub fn land_between_fields(&self) {
        let mut state = self.state.lock();
        (state.in_flight, state.exposed) = (false, false);
    }

    /// The run is about to wait for the user, so a mark that was only left standing for the next field must go.
    pub(super) fn mark_before_waiting(&self, state: &mut State) -> Result<(), StoreError> {
        let sent = state.submitted || state.exposed;
        self.mark(state, sent)
    }

    pub fn has_submitted(&self) -> bool {
        self.state.lock().submitted
    }

    /// The user is asked to take a step, and may send anything. Gives whether something was sent before.
    pub fn lend(&self) -> Result<bool, StoreError> {
        let sent = self.has_submitted();
        self.set_submitted(true).map(|()| sent)
    }

    /// For a write that does not count, such as signing in.
    pub fn set_submitted(&self, submitted: bool) -> Result<(), StoreError> {
        let mut state = self.state.lock();
        state.submitted = submitted;
        let sent = submitted || state.exposed;
        self.mark(&mut state, sent)
    }

    fn mark(&self, state: &mut State, sent: bool) -> Result<(), StoreError> {
        if state.marked != sent {
            self.store.mark_sent(&self.run, sent)?;
            state.marked = sent;
        }
        Ok(())
    }
}
