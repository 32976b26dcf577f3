//! A browser context for one tab, which borrows the user's sign-ins.
//!
//! A tab gets one to stand `apart` from the runs beside it, or to have every site but a few closed to it. CDP's own
//! blocking misses WebSockets, so such a context's only way out is a proxy that knows the list.

mod apart;
mod cookies;
mod proxy;
mod storage;
mod upstream;

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

pub(crate) use apart::Carried;
pub use apart::Loan;
use chromiumoxide::cdp::browser_protocol::target::{CreateBrowserContextParams, DisposeBrowserContextParams};
use parking_lot::Mutex;
use tiller_rules::site::Site;
use url::Url;

use self::{cookies::Cookie, proxy::Proxy, storage::Items, upstream::Upstream};
use crate::{Browser, BrowserError, Tab, TabOptions, cdp::Session};

pub(crate) struct Fence {
    pub context: String,
    browser: Session,
    /// With none, every site is open, and there is no proxy.
    sites: Arc<[Site]>,
    proxy: Option<Proxy>,
    apart: bool,
    loan: Option<Loan>,
    borrowed: Mutex<Borrowed>,
    is_down: AtomicBool,
}

struct Borrowed {
    at: Instant,
    cookies: Vec<Cookie>,
    /// The local storage that each origin began with.
    items: HashMap<String, Items>,
    /// The tab has signed out, or in as somebody who may not be the user.
    estranged: bool,
}

impl Borrowed {
    fn nothing() -> Self {
        Self { at: Instant::now(), cookies: Vec::new(), items: HashMap::new(), estranged: false }
    }
}

impl Fence {
    pub async fn raise(browser: &Browser, options: &TabOptions) -> Result<Self, BrowserError> {
        let sites: Arc<[Site]> = options.sites.as_slice().into();
        let proxy = match sites.is_empty() {
            true => None,
            false => Some(Proxy::start(Arc::clone(&sites), Upstream::of(&browser.launch().network)?).await?),
        };
        let create = CreateBrowserContextParams {
            dispose_on_detach: Some(true),
            proxy_server: proxy.as_ref().map(|proxy| format!("http://{}", proxy.address)),
            // Otherwise this computer's own ports would stay open.
            proxy_bypass_list: proxy.as_ref().map(|_| "<-loopback>".to_owned()),
            ..CreateBrowserContextParams::default()
        };
        let fence = Self {
            context: browser.session().call(create).await?.browser_context_id.inner().clone(),
            browser: browser.session().clone(),
            sites,
            proxy,
            apart: options.apart,
            loan: options.loan.clone(),
            borrowed: Mutex::new(Borrowed::nothing()),
            is_down: AtomicBool::new(false),
        };
        fence.borrow(browser).await?;
        Ok(fence)
    }

    /// Takes the user's cookies now. Each origin's local storage comes when a page of it is next opened.
    async fn borrow(&self, browser: &Browser) -> Result<(), BrowserError> {
        let nothing = Borrowed::nothing();
        let mut lent = self.users_cookies(browser).await?;
        lent.retain(|cookie| self.sites.is_empty() || cookie.may_go_to(&self.sites));
        cookies::write(&self.browser, Some(&self.context), &lent).await;
        let cookies = self.own_cookies().await?;
        *self.borrowed.lock() = Borrowed { cookies, ..nothing };
        Ok(())
    }

    async fn own_cookies(&self) -> Result<Vec<Cookie>, BrowserError> {
        cookies::read(&self.browser, Some(&self.context)).await
    }

    /// The address's origin, the first time that a page of it is opened.
    pub fn first_visit(&self, url: &str) -> Option<String> {
        let origin = Url::parse(url).ok()?.origin().ascii_serialization();
        let visited = &mut self.borrowed.lock().items;
        (!visited.contains_key(&origin)).then(|| {
            visited.insert(origin.clone(), Items::new());
            origin
        })
    }

    pub async fn take_down(&self, browser: &Browser) -> Result<(), BrowserError> {
        if self.is_down.load(Ordering::Relaxed) || !browser.is_alive() {
            return Ok(());
        }
        let returned = if self.apart { self.pass_on_renewals(browser).await } else { self.give_back().await };
        self.is_down.store(true, Ordering::Relaxed);
        self.browser.call(DisposeBrowserContextParams::new(self.context.clone())).await?;
        returned
    }

    /// Only what the run changed: meanwhile the user may have changed the others.
    async fn give_back(&self) -> Result<(), BrowserError> {
        let now = self.own_cookies().await?;
        let changed = cookies::changes(&self.borrowed.lock().cookies, now);
        cookies::write(&self.browser, None, &changed).await;
        Ok(())
    }
}

/// For a tab that never finished opening or closing.
impl Drop for Fence {
    fn drop(&mut self) {
        if !*self.is_down.get_mut() {
            self.browser.post(DisposeBrowserContextParams::new(self.context.clone()));
        }
    }
}

impl Tab {
    pub(crate) fn is_closed_site(&self, url: &str) -> bool {
        let closes = |fence: &Fence| url.starts_with("http") && !fence.sites.iter().any(|site| site.covers(url));
        self.fence().filter(|fence| !fence.sites.is_empty()).is_some_and(closes)
    }

    /// Why the proxy could not reach the page in front. The browser knows only that the proxy let it down.
    pub(crate) fn unreachable(&self) -> Option<String> {
        let url = self.state().main_frame().filter(|frame| frame.load.error.is_some())?.url.clone();
        self.fence()?.proxy.as_ref()?.failure(&Url::parse(&url).ok()?)
    }
}
