//! One thing that the user is doing: a click, or the keys that fill a field.

use std::{sync::Arc, time::Duration};

use tiller_browser::Tab;
use tiller_protocol::{Action, Element, Node, Outcome, Point, Snapshot};
use tiller_rules::learn::hand::Keys;
use tokio::{task::JoinSet, time::timeout};

use crate::{Engine, EngineError};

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
        self.watch.spawn(async move {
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
