//! One thing that the user is doing: a click, or the keys that fill a field.

use std::{sync::Arc, time::Duration};

use tiller_browser::Tab;
use tiller_protocol::{Action, Element, LiveTab, Node, Outcome, Point, Snapshot};
use tiller_rules::learn::hand::Keys;
use tokio::{task::JoinSet, time::timeout};

use crate::{Engine, EngineError};

const FOR_CLOSING: Duration = Duration::from_secs(2);

pub enum Doing {
    /// With whether a click began it.
    Filling(Box<Node>, Keys, bool),
    Acting(Box<Action<Element>>),
}

pub struct Gesture {
    pub doing: Doing,
    pub before: Arc<Snapshot>,
    /// Where the button went down, while it is held.
    pub held_at: Option<Point>,
    /// Waits behind the user's back for what the gesture started. It ends when this is dropped.
    watch: JoinSet<Result<(Outcome, Snapshot), EngineError>>,
}

impl Gesture {
    pub fn new(doing: Doing, before: Arc<Snapshot>) -> Self {
        Self { doing, before, held_at: None, watch: JoinSet::new() }
    }

    /// Call once its input is sent.
    pub fn watch(&mut self, engine: &Engine, tab: &Tab, pointer: Point) {
        let (engine, tab) = (engine.clone(), tab.clone());
        self.watch = JoinSet::new();
        let closes =
            matches!(&self.doing, Doing::Acting(it) if matches!(**it, Action::Dialog { .. } | Action::CloseTab));
        let before = Arc::clone(&self.before);
        self.watch.spawn(async move {
            // The browser tells of a dialog or a tab that has closed a moment later, and until then all seems settled.
            let has_closed =
                |now: &LiveTab| !closes || now.dialog != before.dialog || now.tabs.len() != before.tabs.len();
            if timeout(FOR_CLOSING, tab.live().0.wait_for(has_closed)).await.is_err() {
                tracing::debug!("a dialog or a tab did not seem to close");
            }
            tab.catch_up(pointer).await?;
            let outcome = tab.settle_by_hand().await?;
            Ok((outcome, engine.veil(tab.observe().await?).await?))
        });
    }

    /// What came of it and the page after it, if the page settles in time.
    pub async fn result(&mut self, patience: Duration) -> Option<(Outcome, Snapshot)> {
        let watched = timeout(patience, self.watch.join_next()).await.ok()??;
        let watched = watched.map_err(EngineError::from).flatten();
        watched.inspect_err(|error| tracing::debug!(%error, "a recorded step was not seen through")).ok()
    }
}
