//! What the user does in a run's tab while the run is going, kept until the run can be told.

use std::time::Duration;

use tiller_browser::Tab;
use tiller_protocol::UserInput;
use tiller_rules::learn::ByHand;
use tokio::sync::Mutex;

use super::session::Session;
use crate::{Engine, EngineError};

/// The lock's queue is fair, so input keeps its order.
#[derive(Default)]
pub struct TakeOver(Mutex<Option<Session>>);

impl TakeOver {
    pub(super) async fn pass(&self, engine: &Engine, tab: &Tab, input: UserInput) -> Result<(), EngineError> {
        let mut session = self.0.lock().await;
        if input.takes_over() {
            session.get_or_insert_with(Session::beside_a_run);
        }
        match session.as_mut() {
            Some(session) => session.pass(engine, tab, input).await,
            None => Ok(tab.input(input).await?),
        }
    }

    /// The steps since the last call. `patience` is for a look at the page. Dropping this future loses none of them.
    pub async fn end(&self, engine: &Engine, tab: &Tab, patience: Duration) -> Vec<ByHand> {
        let mut going = self.0.lock().await;
        if let Some(session) = going.as_mut() {
            session.close(engine, tab, patience).await;
        }
        going.take().map(Session::into_told).unwrap_or_default()
    }
}
