//! Whether an address is one that the run may not go to unasked. The network guard asks from tasks of its own.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tiller_protocol::Risk;
use tiller_rules::{
    gate::{self, Memory, Reachable},
    site::Site,
};

const LOOKUP_LIMIT: Duration = Duration::from_secs(3);

/// Whether each name that was looked up has a private address.
pub(super) type Lookups = Arc<Mutex<HashMap<String, bool>>>;

#[derive(Clone)]
pub struct Reach {
    memory: Arc<Mutex<Memory>>,
    public: Arc<[Site]>,
    looked_up: Lookups,
}

impl Reach {
    pub(super) fn new(memory: Arc<Mutex<Memory>>, public: Vec<Site>, looked_up: Lookups) -> Self {
        Self { memory, public: public.into(), looked_up }
    }

    /// Whether the run has been on a public site, and this is a private one that the user has not named or approved.
    /// Going by way of a blank page changes nothing, since the model has still read the public site.
    pub async fn trespasses(&self, url: &str) -> bool {
        if self.memory.lock().admits(url) {
            return false;
        }
        let visited = self.memory.lock().visited();
        for origin in &visited {
            self.look_up(origin).await;
            if self.is_private(origin) == Some(false) {
                self.look_up(url).await;
                return self.is_private(url) == Some(true);
            }
        }
        false
    }

    /// The same, with no name looked up.
    pub(super) fn plainly_trespasses(&self, url: &str) -> bool {
        let memory = self.memory.lock();
        let been_out = || memory.visited().iter().any(|origin| self.is_private(origin) == Some(false));
        !memory.admits(url) && self.is_private(url) == Some(true) && been_out()
    }

    /// For a page that is never observed, such as one that only redirects.
    pub fn note_visit(&self, url: &str) {
        self.memory.lock().note_visit(url);
    }

    /// The risk for which the user rejected a link to this address.
    pub fn rejected(&self, url: &str) -> Option<Risk> {
        self.memory.lock().rejected_link(url)
    }

    /// `None` for an address with no host. A name counts as public until it is known to be private.
    fn is_private(&self, url: &str) -> Option<bool> {
        Some(match Reachable::of(url, &self.public)? {
            Reachable::Public => false,
            Reachable::Private => true,
            Reachable::Name(name) => self.looked_up.lock().get(&name) == Some(&true),
        })
    }

    async fn look_up(&self, url: &str) {
        let Some(Reachable::Name(name)) = Reachable::of(url, &self.public) else { return };
        if self.looked_up.lock().contains_key(&name) {
            return;
        }
        let private = match tokio::time::timeout(LOOKUP_LIMIT, tokio::net::lookup_host((name.clone(), 0))).await {
            Ok(Ok(mut addresses)) => addresses.any(|address| gate::is_private(address.ip())),
            // Behind a proxy, public names often resolve only there.
            Ok(Err(_)) | Err(_) => false,
        };
        self.looked_up.lock().insert(name, private);
    }
}
