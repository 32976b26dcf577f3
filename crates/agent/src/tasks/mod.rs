//! Tasks: runs that other programs ask for, within limits that the operator set.
//!
//! A task is a run from the moment it is taken. So one that still waits for a browser has an id, can be followed and
//! stopped, and is marked as interrupted if the program dies.

mod error;
mod following;
mod steering;
mod terms;
mod turn;
mod views;

use std::{collections::HashMap, sync::Arc};

pub use error::TaskError;
pub use following::Follower;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
pub use terms::{Task, Terms, Work};
use tiller_protocol::RunId;
use tiller_store::{StoreError, tasks::UsedKey};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use self::turn::Ticket;
use crate::{Engine, EngineError, engine::Part, fleet::Fleet, run::Fault};

/// Each has a connection open, and the database needs file handles too.
const MOST_FOLLOWERS: usize = 256;

/// Cheap to clone; the clones are one queue.
#[derive(Clone)]
pub struct Tasks(Arc<Shared>);

struct Shared {
    engine: Engine,
    terms: Terms,
    fleet: Fleet,
    /// Held while a task is taken, so that the count of tickets and the closing cannot overtake it.
    door: Mutex<()>,
    closing: CancellationToken,
    /// The tasks that have not ended.
    tickets: Mutex<HashMap<RunId, Arc<Ticket>>>,
    followers: Arc<Semaphore>,
}

/// Makes a request safe to send again.
pub struct Idempotency {
    pub key: String,
    /// The request, written the same way whenever it means the same.
    pub request: String,
}

pub struct Taken {
    pub run: RunId,
    /// The key had been used, and this is the run that it started then.
    pub repeated: bool,
}

/// How many tasks are in hand.
pub struct Load {
    pub running: usize,
    pub queued: usize,
    /// The most of both together.
    pub room: usize,
}

impl Tasks {
    pub fn open(engine: &Engine, terms: Terms) -> Result<Self, TaskError> {
        terms.check()?;
        Ok(Self(Arc::new(Shared {
            fleet: Fleet::new(engine, &terms.spread).map_err(EngineError::from)?,
            engine: engine.clone(),
            terms,
            door: Mutex::default(),
            closing: CancellationToken::new(),
            tickets: Mutex::default(),
            followers: Arc::new(Semaphore::new(MOST_FOLLOWERS)),
        })))
    }

    /// Takes the task whole or not at all, even if the caller stops waiting.
    pub async fn take(&self, task: Task, idempotency: Option<Idempotency>) -> Result<Taken, TaskError> {
        self.blocking(move |tasks| tasks.admit(task, idempotency)).await
    }

    pub fn load(&self) -> Load {
        let tickets = self.0.tickets.lock();
        let queued = tickets.values().filter(|ticket| ticket.is_queued()).count();
        Load { running: tickets.len().saturating_sub(queued), queued, room: self.room() }
    }

    /// Takes no more tasks, stops those in hand, and lets go of whoever waits for another program's run.
    pub fn close(&self) {
        let _door = self.0.door.lock();
        self.0.closing.cancel();
        self.0.tickets.lock().values().for_each(|ticket| ticket.control.stop());
    }

    fn admit(&self, task: Task, idempotency: Option<Idempotency>) -> Result<Taken, TaskError> {
        let Shared { engine, terms, .. } = &*self.0;
        let keyed = match idempotency {
            Some(it) => Some((engine.store.task_keys()?, it.digests())),
            None => None,
        };
        if let Some((keys, (key, request))) = &keyed
            && let Some(used) = keys.find(key)?
        {
            return self.repeat(used, request);
        }
        let (request, patience) = terms.request(engine, task)?;

        let _door = self.0.door.lock();
        if self.0.closing.is_cancelled() {
            return Err(TaskError::Closing);
        }
        if self.0.tickets.lock().len() >= self.room() {
            return Err(TaskError::QueueFull(self.room()));
        }
        let begun = engine.begin(request, Part::Whole)?;
        let run = begun.journal.run().clone();
        if let Some((keys, (key, request))) = &keyed
            && let Err(error) = keys.keep(key, request, &run)
        {
            let fault = Fault::Unfit { code: error.code(), why: error.to_string() };
            engine.abandon(&begun, fault);
            return Err(error.into());
        }
        let ticket = Arc::new(Ticket::new(Arc::clone(&begun.control), patience));
        self.0.tickets.lock().insert(run.clone(), Arc::clone(&ticket));
        engine.runs.spawn(&run, self.clone().see_through(begun, ticket));
        Ok(Taken { run, repeated: false })
    }

    fn repeat(&self, used: UsedKey, request: &[u8]) -> Result<Taken, TaskError> {
        if used.request != request {
            return Err(TaskError::KeyReused(used.run));
        }
        match self.0.engine.store.find_run(&used.run.0) {
            Ok(run) => Ok(Taken { run, repeated: true }),
            Err(StoreError::NoSuchRun(_)) => Err(TaskError::RunDeleted(used.run)),
            Err(error) => Err(error.into()),
        }
    }

    fn room(&self) -> usize {
        self.0.fleet.width().saturating_add(self.0.terms.queue)
    }

    fn ticket(&self, run: &RunId) -> Option<Arc<Ticket>> {
        self.0.tickets.lock().get(run).cloned()
    }

    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T, TaskError> + Send + 'static,
    ) -> Result<T, TaskError> {
        let tasks = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&tasks)).await.map_err(EngineError::from)?;
        if let Err(TaskError::Engine(EngineError::Store(error))) = &done {
            self.0.engine.store.note(error);
        }
        done
    }
}

impl Idempotency {
    /// The key salts the request's digest, since a task may hold a password.
    fn digests(&self) -> (Vec<u8>, Vec<u8>) {
        let request = Sha256::new().chain_update(&self.key).chain_update([0]).chain_update(&self.request);
        (Sha256::digest(&self.key).to_vec(), request.finalize().to_vec())
    }
}
