//! What the user does in a run's tab while the run is going, kept until the run can be told.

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

    /// The steps since the last call.
    pub async fn end(&self, engine: &Engine, tab: &Tab) -> Vec<ByHand> {
        let Some(mut session) = self.0.lock().await.take() else { return Vec::new() };
        session.finish(engine, tab).await;
        session.into_told()
    }
}
