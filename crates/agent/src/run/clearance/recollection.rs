//! What the gate keeps from one run of a session to the next.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tiller_protocol::{RunRequest, Snapshot};
use tiller_rules::gate::{Heard, Memory};

use super::{hearing, reach::Lookups};

/// A session can last for days, and a name can change its address.
const LOOKUPS_HOLD: Duration = Duration::from_secs(60);

pub struct Recollection {
    memory: Arc<Mutex<Memory>>,
    /// The user's options, which are all that holds for every run.
    options: Heard,
    lookups: Lookups,
    since: Instant,
}

impl Recollection {
    pub fn new(options: &RunRequest) -> Self {
        let memory = hearing(options);
        Self {
            options: memory.heard(),
            memory: Arc::new(Mutex::new(memory)),
            lookups: Lookups::default(),
            since: Instant::now(),
        }
    }

    /// A page that the caller is shown outside any run.
    pub fn note(&self, page: &Snapshot) {
        self.memory.lock().note(page);
    }

    /// The sites that a workflow names are named only while it runs, or calling it would open them to the caller.
    pub(super) fn for_next_run(&mut self) -> (Arc<Mutex<Memory>>, Lookups) {
        self.memory.lock().forget_since(self.options);
        if self.since.elapsed() > LOOKUPS_HOLD {
            (self.lookups, self.since) = (Lookups::default(), Instant::now());
        }
        (Arc::clone(&self.memory), Arc::clone(&self.lookups))
    }
}
