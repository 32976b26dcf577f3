//! A fleet's endpoints: which answer, and how busy each is.

use std::time::{Duration, Instant};

use tiller_browser::{Browser, BrowserError};

use super::FleetError;
use crate::EngineError;

/// While others work, an endpoint that did not answer is left alone for so long.
const REST: Duration = Duration::from_secs(10);

pub struct Posts(pub Vec<Post>);

pub struct Post {
    pub address: String,
    pub name: String,
    link: Link,
    busy: usize,
    /// How many seats it has given in all.
    given: u64,
    /// Why it was last out of reach, until it answers again.
    trouble: Option<String>,
    /// The user has last been told that it is out of reach.
    told_of_trouble: bool,
}

enum Link {
    Untried,
    Dialling,
    Up(Browser),
    Down { since: Instant },
}

impl Post {
    pub fn new(address: String, name: String) -> Self {
        Self { address, name, link: Link::Untried, busy: 0, given: 0, trouble: None, told_of_trouble: false }
    }

    fn browser(&self) -> Option<&Browser> {
        if let Link::Up(browser) = &self.link { Some(browser) } else { None }
    }

    fn notice_loss(&mut self) {
        if self.browser().is_some_and(|browser| !browser.is_alive()) {
            self.link = Link::Untried;
            self.trouble = Some(format!("The browser at {} has closed or gone silent.", self.name));
        }
    }
}

impl Posts {
    /// Those that are to be dialled now, for a seat that was asked for at `asked`.
    pub fn due(&mut self, asked: Instant) -> Vec<(usize, String)> {
        self.0.iter_mut().for_each(Post::notice_loss);
        let any_up = self.0.iter().any(|post| post.browser().is_some());
        let mut due = Vec::new();
        for (at, post) in self.0.iter_mut().enumerate() {
            let is_due = match post.link {
                Link::Untried => true,
                Link::Down { since } if any_up => since.elapsed() > REST,
                Link::Down { since } => since < asked,
                Link::Dialling | Link::Up(_) => false,
            };
            if is_due {
                post.link = Link::Dialling;
                due.push((at, post.address.clone()));
            }
        }
        due
    }

    /// A seat at the least busy one. `None` if it must be waited for.
    pub fn take(&mut self, width: usize) -> Result<Option<(usize, Browser)>, FleetError> {
        if self.0.iter().all(|post| matches!(post.link, Link::Down { .. })) {
            return Err(FleetError::Gone(self.0.iter().filter_map(|post| post.trouble.clone()).collect()));
        }
        // The first to answer must not get the seats of those that are about to.
        let share = width.div_ceil(self.0.iter().filter(|post| post.trouble.is_none()).count().max(1));
        let free = self.0.iter_mut().enumerate().filter(|(_, post)| post.browser().is_some() && post.busy < share);
        let Some((at, post)) = free.min_by_key(|(_, post)| (post.busy, post.given)) else { return Ok(None) };
        post.busy += 1;
        post.given += 1;
        Ok(post.browser().map(|browser| (at, browser.clone())))
    }

    pub fn release(&mut self, at: usize) {
        if let Some(post) = self.0.get_mut(at) {
            post.busy = post.busy.saturating_sub(1);
        }
    }

    pub fn dialled(&mut self, at: usize, reached: Result<Browser, EngineError>) {
        let Some(post) = self.0.get_mut(at) else { return };
        let why = match reached {
            Ok(browser) => return (post.link, post.trouble) = (Link::Up(browser), None),
            Err(EngineError::Browser(error @ BrowserError::Connect { .. })) => error.to_string(),
            Err(error) => format!("The browser at {} cannot be used. {error}", post.name),
        };
        tracing::warn!(browser = post.name, why, "an endpoint is out of reach");
        (post.link, post.trouble) = (Link::Down { since: Instant::now() }, Some(why));
    }

    pub fn take_news(&mut self) -> Vec<String> {
        let news = |post: &mut Post| {
            post.notice_loss();
            let was_told = std::mem::replace(&mut post.told_of_trouble, post.trouble.is_some());
            let back = || format!("The browser at {} answers again.", post.name);
            (was_told != post.told_of_trouble).then(|| post.trouble.clone().unwrap_or_else(back))
        };
        self.0.iter_mut().filter_map(news).collect()
    }
}
