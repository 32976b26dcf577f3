//! Runs side by side: how many at once, and in which browser each.

mod lifeline;
mod posts;
mod sign_ins;

use std::{sync::Arc, time::Instant};

pub(crate) use lifeline::Lifeline;
use parking_lot::Mutex;
pub(crate) use sign_ins::SignIns;
use tiller_browser::{Browser, BrowserError, endpoint_name};
use tiller_protocol::{RunRequest, RunResult, Spread};
use tiller_rules::site::Site;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    task::JoinSet,
};

use self::posts::{Post, Posts};
use crate::Engine;

pub const MOST_AT_ONCE: u32 = 64;
/// How often one piece of work may lose its browser and start again. It may be what kills them.
pub const MOST_MOVES: u32 = 3;

#[derive(Debug, thiserror::Error)]
pub enum FleetError {
    #[error("From 1 to {MOST_AT_ONCE} runs can go at once, so choose another number for --parallel.")]
    BadWidth,
    /// By its place among them, since the address may hold a token.
    #[error("Address {0} of --connect is no browser's: it must start with ws://, wss://, http:// or https://.")]
    BadEndpoint(usize),
    #[error("{}", BrowserError::BadSite(.0.clone()))]
    BadSite(String),
    /// Why, for each.
    #[error("Every connected browser is gone. {}", .0.join(" "))]
    Gone(Vec<String>),
}

impl FleetError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadWidth | Self::BadEndpoint(_) | Self::BadSite(_) => "option_refused",
            Self::Gone(_) => "browsers_gone",
        }
    }
}

/// Hands out seats, each for one run. Cheap to clone; the clones share the seats.
#[derive(Clone)]
pub struct Fleet(Arc<Inner>);

struct Inner {
    engine: Engine,
    spread: Spread,
    width: usize,
    apart: bool,
    seats: Arc<Semaphore>,
    posts: watch::Sender<Posts>,
    dialling: Mutex<JoinSet<()>>,
}

impl Fleet {
    pub fn new(engine: &Engine, spread: &Spread) -> Result<Self, FleetError> {
        if spread.parallel.is_some_and(|width| !(1..=MOST_AT_ONCE).contains(&width)) {
            return Err(FleetError::BadWidth);
        }
        if let Some(site) = spread.send_sign_ins.iter().find(|site| Site::parse(site).is_none()) {
            return Err(FleetError::BadSite(site.clone()));
        }
        let apart = spread.parallel.is_some() || spread.endpoints.len() > 1 || !spread.send_sign_ins.is_empty();
        let mut posts: Vec<Post> = Vec::new();
        for (address, number) in spread.endpoints.iter().zip(1..).filter(|_| apart) {
            let name = endpoint_name(address).ok_or(FleetError::BadEndpoint(number))?;
            if posts.iter().all(|post| post.address != *address) {
                posts.push(Post::new(address.clone(), name));
            }
        }
        let width = spread.parallel.map_or(posts.len(), |width| width as usize).clamp(1, MOST_AT_ONCE as usize);
        Ok(Self(Arc::new(Inner {
            engine: engine.clone(),
            spread: spread.clone(),
            width,
            apart,
            seats: Arc::new(Semaphore::new(width)),
            posts: watch::Sender::new(Posts(posts)),
            dialling: Mutex::default(),
        })))
    }

    /// How many runs go at once.
    pub fn width(&self) -> usize {
        self.0.width
    }

    /// Whether each run has a browser context of its own. If not, they take turns in one browser's own.
    pub fn is_apart(&self) -> bool {
        self.0.apart
    }

    /// First come, first served, and safe to cancel. It fails only once every endpoint has been tried afresh.
    pub async fn seat(&self) -> Result<Seat, FleetError> {
        // The seats are never closed.
        let permit = Arc::clone(&self.0.seats).acquire_owned().await.ok();
        let (asked, mut changes) = (Instant::now(), self.0.posts.subscribe());
        let mut post = None;
        while post.is_none() && !changes.borrow_and_update().0.is_empty() {
            let (mut due, mut taken) = (Vec::new(), Ok(None));
            // Nothing that is done here frees a seat, so nobody is woken.
            self.0.posts.send_if_modified(|posts| {
                due = posts.due(asked);
                taken = posts.take(self.0.width);
                false
            });
            due.into_iter().for_each(|(at, address)| self.dial(at, address));
            post = taken?;
            if post.is_none() {
                // The sender is ours, so the wait cannot fail.
                changes.changed().await.ok();
            }
        }
        Ok(Seat { fleet: self.clone(), post, _permit: permit })
    }

    /// A sentence for each endpoint that has been lost or has come back since the last call.
    pub(crate) fn take_news(&self) -> Vec<String> {
        let mut news = Vec::new();
        self.0.posts.send_if_modified(|posts| {
            news = posts.take_news();
            false
        });
        news
    }

    fn dial(&self, at: usize, address: String) {
        let (engine, posts, mut dialling) = (self.0.engine.clone(), self.0.posts.clone(), self.0.dialling.lock());
        while dialling.try_join_next().is_some() {}
        dialling.spawn(async move {
            let reached = async {
                let browser = engine.browser(Some(&address)).await?;
                browser.try_context().await?;
                Ok(browser)
            };
            let reached = reached.await;
            posts.send_modify(|posts| posts.dialled(at, reached));
        });
    }
}

/// Room for one run. Dropping it frees it.
pub struct Seat {
    fleet: Fleet,
    /// The endpoint's place, and the connection to it.
    post: Option<(usize, Browser)>,
    _permit: Option<OwnedSemaphorePermit>,
}

impl Seat {
    /// Has the run take this seat.
    pub fn place(&self, request: &mut RunRequest) {
        let Inner { spread, apart, .. } = &*self.fleet.0;
        let address = self.read(|post| post.address.clone()).or_else(|| spread.endpoints.first().cloned());
        request.connect = address.or(request.connect.take());
        if *apart {
            (request.apart, request.send_sign_ins) = (Some(true), Some(spread.send_sign_ins.clone()));
        }
    }

    /// What may be shown of its endpoint's address.
    pub fn browser(&self) -> Option<String> {
        self.read(|post| post.name.clone())
    }

    /// Whether the run can start again on a new seat: its browser died under it, and it had sent nothing.
    pub fn was_lost(&self, result: &RunResult) -> bool {
        self.fleet.0.apart && lifeline::is_loss(result.reason_code.as_deref()) && !result.may_have_submitted
    }

    /// Whether its endpoint has gone since the seat was given.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.post.as_ref().is_some_and(|(_, browser)| !browser.is_alive())
    }

    fn read<T>(&self, read: impl FnOnce(&Post) -> T) -> Option<T> {
        self.fleet.0.posts.borrow().0.get(self.post.as_ref()?.0).map(read)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if let Some((at, _)) = self.post {
            self.fleet.0.posts.send_modify(|posts| posts.release(at));
        }
    }
}
