//! Pictures that are finished after their run.

use std::ops::Range;

use tiller_protocol::{Event, EventBody};
use tiller_store::StoreError;

use super::{Journal, State};

const PICTURES_A_STEP: u32 = 2;

/// The places before `run_finished` that are kept free for them, so that it stays the last event.
pub(super) type Places = Option<Range<u32>>;

impl State {
    /// Called just before the last event is made.
    pub(super) fn keep_places(&mut self) {
        if let Some(places) = &mut self.late {
            *places = self.events..self.events.saturating_add(self.steps.saturating_mul(PICTURES_A_STEP));
            self.events = places.end;
        }
    }
}

impl Journal {
    pub fn admit_late_pictures(&self) {
        self.state.lock().late = Some(0..0);
    }

    /// Stored, but not shown: whoever followed the run has left.
    pub(super) fn record_late(&self, state: &mut State, step: u32, body: EventBody) -> Result<(), StoreError> {
        let Some(seq) = state.late.as_mut().and_then(Iterator::next) else { return Ok(()) };
        self.store.append(&Event { seq, ..self.event(state, Some(step), body) })
    }
}
