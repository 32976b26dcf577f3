//! Closes every site but a few to one tab.
//!
//! CDP's own blocking misses WebSockets. So the tab gets a browser context of its own, whose only way out is a proxy
//! that knows the list. The context borrows the user's sign-ins for those sites, and gives back what changed.

mod cookies;
mod proxy;
mod storage;
mod upstream;

use std::{collections::HashMap, sync::Arc};

use chromiumoxide::cdp::browser_protocol::target::{CreateBrowserContextParams, DisposeBrowserContextParams};
use parking_lot::Mutex;
use tiller_rules::site::Site;
use url::Url;

use self::{cookies::Cookie, proxy::Proxy, storage::Items, upstream::Upstream};
use crate::{Browser, BrowserError, Tab};

pub(crate) struct Fence {
    pub context: String,
    sites: Arc<[Site]>,
    proxy: Proxy,
    borrowed_cookies: Vec<Cookie>,
    /// The local storage that each origin began with.
    borrowed_items: Mutex<HashMap<String, Items>>,
}

impl Fence {
    pub async fn raise(browser: &Browser, sites: &[Site]) -> Result<Self, BrowserError> {
        let sites: Arc<[Site]> = sites.into();
        let proxy = Proxy::start(Arc::clone(&sites), Upstream::of(&browser.launch().network)?).await?;
        let create = CreateBrowserContextParams {
            dispose_on_detach: Some(true),
            proxy_server: Some(format!("http://{}", proxy.address)),
            // Otherwise this computer's own ports would stay open.
            proxy_bypass_list: Some("<-loopback>".to_owned()),
            ..CreateBrowserContextParams::default()
        };
        let context = browser.session().call(create).await?.browser_context_id.inner().clone();
        let borrowed_cookies = cookies::lend(browser.session(), &context, &sites).await?;
        Ok(Self { context, sites, proxy, borrowed_cookies, borrowed_items: Mutex::default() })
    }

    /// The address's origin, the first time that a page of it is opened.
    pub fn first_visit(&self, url: &str) -> Option<String> {
        let origin = Url::parse(url).ok()?.origin().ascii_serialization();
        let mut visited = self.borrowed_items.lock();
        (!visited.contains_key(&origin)).then(|| {
            visited.insert(origin.clone(), Items::new());
            origin
        })
    }

    pub async fn take_down(&self, browser: &Browser) -> Result<(), BrowserError> {
        let returned = cookies::give_back(browser.session(), &self.context, &self.borrowed_cookies).await;
        browser.session().call(DisposeBrowserContextParams::new(self.context.clone())).await?;
        returned
    }
}

impl Tab {
    pub(crate) fn is_closed_site(&self, url: &str) -> bool {
        let closes = |fence: &Fence| url.starts_with("http") && !fence.sites.iter().any(|site| site.covers(url));
        self.fence().is_some_and(closes)
    }

    /// Why the proxy could not reach the page in front. The browser knows only that the proxy let it down.
    pub(crate) fn unreachable(&self) -> Option<String> {
        let url = self.state().main_frame().filter(|frame| frame.load.error.is_some())?.url.clone();
        self.fence()?.proxy.failure(&Url::parse(&url).ok()?)
    }
}
