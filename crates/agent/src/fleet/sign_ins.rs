//! Runs side by side sign in one at a time. A wrong password is then tried once, and a right one typed once.

use std::{collections::HashMap, sync::Arc, time::Instant};

use parking_lot::Mutex;
use tiller_browser::Tab;
use tokio::sync::OwnedMutexGuard;

/// When the workflow last ran, and why it failed if it did.
type Latest = Option<(Instant, Result<(), String>)>;

/// By the name of the workflow that signs in.
#[derive(Default)]
pub struct SignIns(Mutex<HashMap<String, Arc<tokio::sync::Mutex<Latest>>>>);

/// With the time at which the tab took the user's sign-ins. A tab that does not stand apart waits for nobody.
pub struct Turn(Option<(OwnedMutexGuard<Latest>, Instant)>);

impl SignIns {
    pub async fn turn(&self, workflow: &str, tab: &Tab) -> Turn {
        let Some(borrowed) = tab.borrowed_at() else { return Turn(None) };
        let latest = Arc::clone(self.0.lock().entry(workflow.to_owned()).or_default());
        Turn(Some((latest.lock_owned().await, borrowed)))
    }
}

impl Turn {
    /// What came of a sign-in that was too late for this tab to start from.
    pub fn news(&self) -> Option<Result<(), String>> {
        let (latest, borrowed) = self.0.as_ref()?;
        latest.as_ref().filter(|(at, _)| at > borrowed).map(|(_, outcome)| outcome.clone())
    }

    pub fn note(&mut self, outcome: Result<(), String>) {
        if let Some((latest, _)) = &mut self.0 {
            **latest = Some((Instant::now(), outcome));
        }
    }
}
