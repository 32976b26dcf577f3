//! A connection to Chromium, shared by its tabs.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock, Weak},
    time::Duration,
};

use chromiumoxide::cdp::browser_protocol::{
    browser::{CancelDownloadParams, GetVersionParams},
    page::GetFrameTreeParams,
    target::{
        AttachToTargetParams, CreateTargetParams, DetachFromTargetParams, FilterEntry, SetAutoAttachParams,
        TargetFilter,
    },
};
use chromiumoxide::cdp::js_protocol::runtime::RunIfWaitingForDebuggerParams;
use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde_json::json;
use sha2::{Digest, Sha256};
use tiller_protocol::{NetworkSettings, Size};
use tiller_rules::site::Site;
use tokio::{
    sync::{RwLock, oneshot},
    time::Instant,
};

use crate::{
    BrowserError, Device, OrdinaryWindow, Tab,
    cdp::{Connection, Session, Transport, events::Event, websocket},
    fence::{Carried, Fence, Loan},
    host,
    tab::{HUNG_AFTER, Shared, paused},
};

#[derive(Debug, Clone)]
pub struct Launch {
    /// The data folder, for the profile, the downloads and the host's socket.
    pub home: PathBuf,
    /// A program that calls [`crate::host_main`].
    pub host_program: PathBuf,
    pub network: NetworkSettings,
    /// A profile with a browser, and sign-ins, of its own. With none, the usual one.
    pub profile: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct TabOptions {
    pub viewport: Size,
    pub device: Option<&'static Device>,
    /// Given any, every other site is closed to the tab.
    pub sites: Vec<Site>,
    /// It gets a browser context of its own, which starts from the browser's sign-ins.
    pub apart: bool,
    /// Further sign-ins for a tab that is `apart`.
    pub loan: Option<Loan>,
}

#[derive(Clone)]
pub struct Browser(Arc<Inner>);

struct Inner {
    session: Session,
    tabs: Arc<Tabs>,
    launch: Launch,
    hosted: bool,
    /// A hash of the text that a page last copied, while that is on the browser's clipboard.
    clipboard: Mutex<Option<[u8; 32]>>,
    carried: Carried,
    /// Held for reading by each [errand](Browser::errand).
    errands: Arc<RwLock<()>>,
    /// Until when a guarded page that has closed may still send something.
    needed_until: Mutex<Option<Instant>>,
}

#[derive(Default)]
struct Tabs {
    browser: OnceLock<Option<String>>,
    open: Mutex<Vec<Weak<Shared>>>,
}

impl Tabs {
    fn tell(&self, from: &Session, event: &Event) {
        let open: Vec<_> = self.open.lock().iter().filter_map(Weak::upgrade).collect();
        let from_browser = self.browser.get() == Some(&from.id);
        if let (Event::Paused(request), true) = (event, from_browser) {
            return paused::route(open.into_iter().map(Tab).collect(), from, request);
        }
        let mut claimed = false;
        for tab in open {
            claimed |= tab.hear(from, from_browser, event);
        }
        // Every new page waits for us, so that a pop-up can be set up before it runs. This one is somebody else's.
        if let (Event::Attached(attached), true, false) = (event, from_browser, claimed) {
            from.child(&attached.session_id).post(RunIfWaitingForDebuggerParams {});
            from.post(DetachFromTargetParams { session_id: Some(attached.session_id.clone().into()) });
        }
    }
}

/// Makes each new target of these types attach, and wait to be set up.
pub(crate) fn auto_attach(kinds: &[&str]) -> SetAutoAttachParams {
    let entry = |kind: &&str| FilterEntry { exclude: None, r#type: Some((*kind).to_owned()) };
    let only = TargetFilter::new(kinds.iter().map(entry).collect::<Vec<_>>());
    SetAutoAttachParams { flatten: Some(true), filter: Some(only), ..SetAutoAttachParams::new(true, true) }
}

impl Browser {
    /// Joins the data folder's browser, starting it if nobody has.
    pub async fn start(launch: &Launch) -> Result<Self, BrowserError> {
        let (transport, session) = host::join(launch, None).await?;
        Self::over(transport, Some(session), launch).await
    }

    /// Uses a browser that is already running, by its CDP address.
    pub async fn connect(address: &str, launch: &Launch) -> Result<Self, BrowserError> {
        Self::over(websocket::connect(address, &launch.network).await?, None, launch).await
    }

    async fn over(transport: Transport, session: Option<String>, launch: &Launch) -> Result<Self, BrowserError> {
        let tabs = Arc::new(Tabs::default());
        tabs.browser.get_or_init(|| session.clone());
        let hosted = session.is_some();
        let listening = Arc::clone(&tabs);
        let session = Connection::new(transport, move |from, event| listening.tell(from, event)).session(session);
        let browser = Self(Arc::new(Inner {
            session,
            tabs,
            launch: launch.clone(),
            hosted,
            clipboard: Mutex::default(),
            carried: Carried::default(),
            errands: Arc::default(),
            needed_until: Mutex::default(),
        }));
        browser.session().call(auto_attach(&["page"])).await?;
        browser.session().call(paused::pause_requests()).await?;
        Ok(browser)
    }

    pub(crate) fn session(&self) -> &Session {
        &self.0.session
    }

    pub(crate) fn launch(&self) -> &Launch {
        &self.0.launch
    }

    /// Whether it is Tiller's own, and not one that somebody else started.
    pub(crate) fn is_hosted(&self) -> bool {
        self.0.hosted
    }

    pub(crate) fn carried(&self) -> &Carried {
        &self.0.carried
    }

    pub(crate) fn note_clipboard(&self, text: Option<&str>) {
        *self.0.clipboard.lock() = text.map(|text| Sha256::digest(text).into());
    }

    pub(crate) fn clipboard_holds(&self, text: &str) -> bool {
        *self.0.clipboard.lock() == Some(Sha256::digest(text).into())
    }

    pub async fn version(&self) -> Result<String, BrowserError> {
        Ok(self.session().call(GetVersionParams {}).await?.product)
    }

    pub fn is_alive(&self) -> bool {
        !self.session().connection.is_closed()
    }

    /// Whether another program is using it too.
    pub async fn is_shared(&self) -> Result<bool, BrowserError> {
        self.session().call_raw(host::IS_SHARED, &json!({})).await
    }

    /// Closes it, and opens its profile in an ordinary window.
    pub async fn reopen_ordinary(&self, url: &str) -> Result<OrdinaryWindow, BrowserError> {
        self.close().await;
        OrdinaryWindow::open(self.launch(), url).await
    }

    pub fn cancel_download(&self, id: String) {
        self.session().post(CancelDownloadParams::new(id));
    }

    /// If this program dies, the browser lets go of what it had paused. So the host is told to refuse this request first.
    pub(crate) fn refuse_if_lost(&self, request: &str) {
        if self.0.hosted {
            drop(self.session().call_raw::<IgnoredAny, _>(host::HOLD, &json!({ "requestId": request })));
        }
    }

    pub async fn open_tab(&self, viewport: Size) -> Result<Tab, BrowserError> {
        self.open_tab_with(&TabOptions { viewport, ..TabOptions::default() }).await
    }

    pub async fn open_tab_with(&self, options: &TabOptions) -> Result<Tab, BrowserError> {
        if self.0.hosted {
            return self.open(options).await;
        }
        // No host closes a tab whose caller has given up on it.
        let (browser, options, (sender, opened)) = (self.clone(), options.clone(), oneshot::channel());
        self.errand(async move {
            if let Err(Ok(tab)) = sender.send(browser.open(&options).await) {
                tab.close_now().await;
            }
        })
        .await;
        opened.await.unwrap_or(Err(BrowserError::Closed))
    }

    /// Work that goes on if its caller stops waiting, and is finished before the browser is let go.
    pub async fn errand(&self, work: impl Future<Output = ()> + Send + 'static) {
        let going = Arc::clone(&self.0.errands).read_owned().await;
        let done = tokio::spawn(async move {
            work.await;
            drop(going);
        });
        if let Err(error) = done.await {
            tracing::error!(%error, "work in the browser broke off");
        }
    }

    async fn open(&self, options: &TabOptions) -> Result<Tab, BrowserError> {
        let opening = async {
            let fence = match (options.sites.as_slice(), self.0.hosted) {
                ([], _) if !options.apart => None,
                ([], _) | (_, true) => Some(Fence::raise(self, options).await?),
                (_, false) => return Err(BrowserError::Unenforceable("the browser is not Tiller's own".to_owned())),
            };
            let device = match options.device {
                Some(device) => Some((device, self.version().await?)),
                None => None,
            };
            let context = fence.as_ref().map(|fence| fence.context.clone());
            let viewport = options.device.map_or(options.viewport, |device| device.viewport);
            let tab = Tab::new(self.clone(), self.create(viewport, context).await?, viewport, fence);
            if let Some((device, product)) = device {
                let major = product.split(['/', '.']).nth(1).unwrap_or_default().to_owned();
                tab.update(|state| (state.scale, state.device) = (device.scale, Some((device, major))));
            }
            self.attach(tab).await
        };
        tokio::time::timeout(HUNG_AFTER, opening).await.unwrap_or(Err(BrowserError::Hung(HUNG_AFTER.as_secs())))
    }

    /// A tab in which every address is a blank page, and nothing goes to the network.
    pub(crate) async fn open_scratch_tab(&self, context: Option<&str>) -> Result<Tab, BrowserError> {
        // A hidden tab costs a fraction of a window, and goes when this program does. Not every browser has them.
        let hidden = CreateTargetParams {
            hidden: Some(true),
            background: Some(true),
            browser_context_id: context.map(|context| context.to_owned().into()),
            ..CreateTargetParams::new("about:blank")
        };
        let target = match self.session().call(hidden).await {
            Err(BrowserError::Refused { .. }) => self.create(Size::default(), context.map(str::to_owned)).await?,
            created => created?.target_id.inner().clone(),
        };
        let tab = Tab::new(self.clone(), target, Size::default(), None);
        tab.state().scratch = true;
        self.attach(tab).await
    }

    async fn create(&self, viewport: Size, context: Option<String>) -> Result<String, BrowserError> {
        // In a window of its own, a tab is never in the background.
        let create = CreateTargetParams {
            new_window: Some(true),
            width: Some(viewport.width.into()),
            height: Some(viewport.height.into()),
            browser_context_id: context.map(Into::into),
            ..CreateTargetParams::new("about:blank")
        };
        Ok(self.session().call(create).await?.target_id.inner().clone())
    }

    /// From now on the tab is told of events.
    pub(crate) fn register(&self, tab: &Tab) {
        let mut open = self.0.tabs.open.lock();
        open.retain(|tab| tab.strong_count() > 0);
        open.push(Arc::downgrade(&tab.0));
    }

    async fn attach(&self, tab: Tab) -> Result<Tab, BrowserError> {
        let target = tab.state().first_target.clone().into();
        self.register(&tab);
        self.session().call(AttachToTargetParams { target_id: target, flatten: Some(true) }).await?;
        // A navigation is the browser's business, and would overtake the set-up that the page's process has yet to read.
        tab.answer(tab.session()?.call_as::<IgnoredAny, _>(GetFrameTreeParams {})).await?;
        Ok(tab)
    }

    /// Chromium tells of a page's end before its last requests, and lets those go once nobody is there to judge them.
    pub(crate) fn stay_until(&self, time: Instant) {
        *self.0.needed_until.lock() = Some(time);
    }

    async fn hear_last_words(&self) {
        let until = *self.0.needed_until.lock();
        if let Some(until) = until {
            tokio::time::timeout_at(until, self.session().connection.closed()).await.ok();
        }
    }

    /// Closes our tabs. If we were the last to use the browser, waits until it has saved its profile and exited.
    pub async fn close(&self) {
        const PATIENCE: Duration = Duration::from_secs(15);
        let connection = &self.session().connection;
        let leaving = async {
            drop(self.0.errands.write().await);
            if self.0.hosted {
                self.hear_last_words().await;
                drop(self.session().call_raw::<IgnoredAny, _>(host::LEAVE, &json!({})));
                return connection.closed().await;
            }
            let open: Vec<_> = self.0.tabs.open.lock().iter().filter_map(Weak::upgrade).map(Tab).collect();
            futures::future::join_all(open.iter().map(Tab::close)).await;
            self.hear_last_words().await;
        };
        if tokio::time::timeout(PATIENCE, leaving).await.is_err() {
            tracing::warn!("the browser is slow to close");
        }
        connection.close();
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        self.session.connection.close();
    }
}
