//! Whose sign-ins a context starts from, and the little that a tab which stands apart passes on to later ones.
//!
//! In Tiller's own browser that goes into the profile. A connected browser's profile is never written to.

use std::{
    collections::HashMap,
    fmt,
    time::{Duration, Instant},
};

use chromiumoxide::cdp::browser_protocol::target::{CreateBrowserContextParams, DisposeBrowserContextParams};
use parking_lot::Mutex;
use tiller_rules::site::Site;

use super::{
    Fence,
    cookies::{self, Cookie},
    storage::{self, Changes, Items},
};
use crate::{Browser, BrowserError, Tab};

/// Reading an origin's local storage takes a tab, so runs that begin together share one reading.
const FRESH: Duration = Duration::from_secs(2);

/// Another browser's sign-ins for these sites.
#[derive(Clone)]
pub struct Loan {
    pub from: Browser,
    pub sites: Vec<Site>,
}

impl fmt::Debug for Loan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loan").field("sites", &self.sites).finish_non_exhaustive()
    }
}

/// What a browser's tabs that stand apart have in common.
#[derive(Default)]
pub(crate) struct Carried {
    /// Each with the profile's cookie that it stands in for. It lapses when that one changes.
    cookies: Mutex<Vec<(Cookie, Option<Cookie>)>>,
    items: Mutex<HashMap<String, Changes>>,
    readings: tokio::sync::Mutex<HashMap<String, (Instant, Items)>>,
}

impl Browser {
    /// Fails if it cannot give a tab a context of its own.
    pub async fn try_context(&self) -> Result<(), BrowserError> {
        let create = CreateBrowserContextParams { dispose_on_detach: Some(true), ..Default::default() };
        let context = self.session().call(create).await?.browser_context_id;
        self.session().call(DisposeBrowserContextParams::new(context)).await.map(drop)
    }

    async fn recent_items(&self, origin: &str) -> Result<Items, BrowserError> {
        let mut readings = self.carried().readings.lock().await;
        readings.retain(|_, (at, _)| at.elapsed() < FRESH);
        if let Some((_, items)) = readings.get(origin) {
            return Ok(items.clone());
        }
        let items = storage::exchange(self, None, origin, &Changes::new()).await?;
        readings.insert(origin.to_owned(), (Instant::now(), items.clone()));
        Ok(items)
    }
}

impl Fence {
    /// The profile's, with those of the loan in the place of its own for those sites.
    async fn stored_cookies(&self) -> Result<Vec<Cookie>, BrowserError> {
        let mut stored = cookies::read(&self.browser, None).await?;
        if let Some(Loan { from, sites }) = &self.loan {
            stored.retain(|cookie| !cookie.may_go_to(sites));
            stored.extend(cookies::read(from.session(), None).await?.into_iter().filter(|it| it.may_go_to(sites)));
        }
        Ok(stored)
    }

    pub(super) async fn users_cookies(&self, browser: &Browser) -> Result<Vec<Cookie>, BrowserError> {
        let mut all = self.stored_cookies().await?;
        let mut carried = browser.carried().cookies.lock();
        carried.retain(|(cookie, stored)| cookie.counterpart(&all) == stored.as_ref());
        all.retain(|cookie| !carried.iter().any(|(newer, _)| newer.takes_place_of(cookie)));
        all.extend(carried.iter().map(|(cookie, _)| cookie.clone()));
        Ok(all)
    }

    pub(super) async fn users_items(&self, browser: &Browser, origin: &str) -> Result<Items, BrowserError> {
        if !self.apart {
            return storage::exchange(browser, None, origin, &Changes::new()).await;
        }
        let loan = self.loan.as_ref().filter(|loan| loan.sites.iter().any(|site| site.covers(origin)));
        let mut items = loan.map_or(browser, |loan| &loan.from).recent_items(origin).await?;
        let carried = browser.carried().items.lock().get(origin).cloned().unwrap_or_default();
        items.retain(|key, _| !carried.contains_key(key));
        items.extend(carried.into_iter().filter_map(|(key, value)| Some((key, value?))));
        Ok(items)
    }

    async fn pass_on(&self, browser: &Browser, changed: Vec<Cookie>) -> Result<(), BrowserError> {
        if browser.is_hosted() {
            cookies::write(&self.browser, None, &changed).await;
            return Ok(());
        }
        let stored = self.stored_cookies().await?;
        let mut carried = browser.carried().cookies.lock();
        carried.retain(|(older, _)| older.counterpart(&changed).is_none());
        carried.extend(changed.iter().map(|cookie| (cookie.clone(), cookie.counterpart(&stored).cloned())));
        Ok(())
    }

    /// A site that renews a session may stop taking the old cookie, and the user would be signed out.
    pub(super) async fn pass_on_renewals(&self, browser: &Browser) -> Result<(), BrowserError> {
        let lent = Some(&*self.borrowed.lock()).filter(|it| !it.estranged).map(|it| it.cookies.clone());
        let Some(lent) = lent.filter(|lent| !lent.is_empty()) else { return Ok(()) };
        let mut renewed = self.own_cookies().await?;
        renewed.retain(|cookie| cookie.counterpart(&lent).is_some_and(|old| cookie.renews(old)));
        if renewed.is_empty() {
            return Ok(());
        }
        // One that the user or another run has changed meanwhile stays as they left it.
        let users = self.users_cookies(browser).await?;
        renewed.retain(|it| it.counterpart(&users).map(Cookie::value) == it.counterpart(&lent).map(Cookie::value));
        self.pass_on(browser, renewed).await
    }
}

/// Each does nothing unless the tab stands apart.
impl Tab {
    fn apart(&self) -> Option<&Fence> {
        self.fence().filter(|fence| fence.apart)
    }

    /// When it took the user's sign-ins.
    pub fn borrowed_at(&self) -> Option<Instant> {
        self.apart().map(|fence| fence.borrowed.lock().at)
    }

    /// For a sign-in that was made elsewhere since. It holds from the next page on.
    pub async fn borrow_sign_ins_again(&self) -> Result<(), BrowserError> {
        let Some(fence) = self.apart() else { return Ok(()) };
        self.owner().carried().readings.lock().await.clear();
        fence.borrow(self.owner()).await
    }

    /// Its session is no longer the user's, so no renewal of it is passed on.
    pub fn estrange(&self) {
        if let Some(fence) = self.apart() {
            fence.borrowed.lock().estranged = true;
        }
    }

    /// It is about to sign in for the user. What it has changed so far is its own.
    pub async fn begin_sign_in(&self) -> Result<(), BrowserError> {
        let Some(fence) = self.apart() else { return Ok(()) };
        let now = fence.own_cookies().await?;
        fence.borrowed.lock().cookies = now;
        self.storage_changes(self.load_time()).await.map(drop)
    }

    /// It has just signed in for the user, and later tabs start from that.
    pub async fn share_sign_in(&self) -> Result<(), BrowserError> {
        let (Some(fence), browser) = (self.apart(), self.owner()) else { return Ok(()) };
        let now = fence.own_cookies().await?;
        let lent = std::mem::replace(&mut fence.borrowed.lock().cookies, now.clone());
        fence.borrowed.lock().estranged = false;
        fence.pass_on(browser, cookies::changes(&lent, now)).await?;
        let Some((origin, changes)) = self.storage_changes(self.load_time()).await? else { return Ok(()) };
        if browser.is_hosted() {
            storage::exchange(browser, None, &origin, &changes).await?;
            browser.carried().readings.lock().await.clear();
        } else {
            browser.carried().items.lock().entry(origin).or_default().extend(changes);
        }
        Ok(())
    }
}
