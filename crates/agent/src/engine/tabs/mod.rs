//! The window's tabs. An [`Engine`] is always bound to one of them, and its runs and recordings stay with that one.

mod opening;
mod saved;
mod slot;
mod strip;

use std::{sync::Arc, time::Duration};

pub(crate) use slot::Slot;
pub(crate) use strip::Live;
use tiller_protocol::{Reply, TabCommand, TabId, TabReply};
use tiller_store::SavedTab;

use self::strip::Place;
use super::{Engine, EngineError};
use crate::run::Journal;

/// How long a closing tab's run may take to store its end.
const TO_STOP: Duration = Duration::from_secs(10);

impl Engine {
    /// The same engine, for another tab.
    pub(crate) fn in_slot(&self, slot: Arc<Slot>) -> Self {
        Self { recorder: Arc::clone(&slot.recorder), habits: Arc::clone(&slot.habits), slot, ..self.clone() }
    }

    pub(super) fn tabs(&self, command: TabCommand) -> Result<Reply, EngineError> {
        let live = &self.live;
        let front = live.front().id;
        match command {
            TabCommand::NewTab { address } => {
                let url = address.map(|typed| self.address(&typed)).transpose()?.unwrap_or_default();
                live.insert(Slot::new(live.next_id(), SavedTab { url, ..SavedTab::default() }), Place::End, true);
            }
            TabCommand::ShowTab { tab } => live.show(tab)?,
            TabCommand::CloseTab { tab } => self.close_tab(tab)?,
            TabCommand::ReopenTab { index } => {
                if let Some((at, closed)) = live.take_closed(index) {
                    let slot = Slot::new(live.next_id(), closed.saved());
                    slot.hide(&closed.mask());
                    live.insert(slot, Place::At(at), true);
                }
            }
            TabCommand::MoveTab { tab, to } => live.shift(tab, to)?,
            TabCommand::ShowConversation { tab } => {
                return Ok(Reply::Tab(TabReply::Conversation { runs: live.slot(tab).saved().runs }));
            }
            TabCommand::NewChat { tab } => {
                live.slot(tab).known.lock().runs.clear();
                live.wake_keeper();
            }
        }
        if live.front().id != front {
            self.load_front();
        }
        Ok(Reply::Tab(TabReply::Strip { strip: live.strip.borrow().clone() }))
    }

    /// A batch's rows are no part of the conversation.
    pub(super) fn note_run(&self, journal: &Arc<Journal>, in_conversation: bool) {
        self.slot.note_run(journal, in_conversation);
        self.live.wake_keeper();
    }

    /// Nothing waits for it: the tab's `problem` says if it fails.
    fn load_front(&self) {
        let engine = self.in_slot(self.live.front());
        tokio::spawn(async move {
            if let Err(error) = engine.shared_tab().await {
                tracing::warn!(%error, "a tab did not open");
            }
        });
    }

    fn close_tab(&self, tab: TabId) -> Result<(), EngineError> {
        let engine = self.in_slot(self.live.remove(tab)?);
        let mut events = self.events();
        self.runs.stop_in(tab);
        tokio::spawn(async move {
            // A run that lost its page first would be recorded as failed.
            let stopped = async { while engine.runs.stop_in(tab) && events.recv().await.is_some() {} };
            if tokio::time::timeout(TO_STOP, stopped).await.is_err() {
                tracing::warn!("a run is slow to stop, and its tab closes under it");
            }
            engine.slot.let_go().await;
        });
        Ok(())
    }

    pub(super) async fn close_tabs(&self) {
        self.save_tabs_for_good().await;
        let slots = self.live.slots();
        futures::future::join_all(slots.iter().map(|slot| slot.let_go())).await;
    }
}
