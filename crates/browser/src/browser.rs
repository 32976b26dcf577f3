//! A connection to Chromium, shared by its tabs.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock, Weak},
    time::Duration,
};

use chromiumoxide::cdp::browser_protocol::{
    browser::GetVersionParams,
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
use tiller_protocol::{NetworkSettings, Size};

use crate::{
    BrowserError, Tab,
    cdp::{Connection, Session, Transport, events::Event, websocket},
    host,
    tab::Shared,
};

#[derive(Debug, Clone)]
pub struct Launch {
    /// The data folder, for the profile, the downloads and the host's socket.
    pub home: PathBuf,
    /// A program that calls [`crate::host_main`].
    pub host_program: PathBuf,
    pub network: NetworkSettings,
}

#[derive(Clone)]
pub struct Browser(Arc<Inner>);

struct Inner {
    session: Session,
    tabs: Arc<Tabs>,
    launch: Launch,
    hosted: bool,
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

/// Makes each new target of one type attach, and wait to be set up.
pub(crate) fn auto_attach(kind: &str) -> SetAutoAttachParams {
    let only = TargetFilter::new(vec![FilterEntry { exclude: None, r#type: Some(kind.to_owned()) }]);
    SetAutoAttachParams { flatten: Some(true), filter: Some(only), ..SetAutoAttachParams::new(true, true) }
}

impl Browser {
    /// Joins the data folder's browser, starting it if nobody has.
    pub async fn start(launch: &Launch) -> Result<Self, BrowserError> {
        let (transport, session) = host::join(launch).await?;
        Self::over(transport, Some(session), launch).await
    }

    /// Uses a browser that is already running, by its CDP address.
    pub async fn connect(address: &str, launch: &Launch) -> Result<Self, BrowserError> {
        Self::over(websocket::connect(address).await?, None, launch).await
    }

    async fn over(transport: Transport, session: Option<String>, launch: &Launch) -> Result<Self, BrowserError> {
        let tabs = Arc::new(Tabs::default());
        tabs.browser.get_or_init(|| session.clone());
        let hosted = session.is_some();
        let listening = Arc::clone(&tabs);
        let session = Connection::new(transport, move |from, event| listening.tell(from, event)).session(session);
        let browser = Self(Arc::new(Inner { session, tabs, launch: launch.clone(), hosted }));
        browser.session().call(auto_attach("page")).await?;
        Ok(browser)
    }

    pub(crate) fn session(&self) -> &Session {
        &self.0.session
    }

    pub(crate) fn launch(&self) -> &Launch {
        &self.0.launch
    }

    pub async fn version(&self) -> Result<String, BrowserError> {
        Ok(self.session().call(GetVersionParams {}).await?.product)
    }

    pub fn is_alive(&self) -> bool {
        !self.session().connection.is_closed()
    }

    pub async fn open_tab(&self, viewport: Size) -> Result<Tab, BrowserError> {
        // In a window of its own, a tab is never in the background.
        let create = CreateTargetParams {
            new_window: Some(true),
            width: Some(viewport.width.into()),
            height: Some(viewport.height.into()),
            ..CreateTargetParams::new("about:blank")
        };
        let target = self.session().call(create).await?.target_id;
        let tab = Tab::new(self.clone(), target.inner().clone(), viewport);
        {
            let mut open = self.0.tabs.open.lock();
            open.retain(|tab| tab.strong_count() > 0);
            open.push(Arc::downgrade(&tab.0));
        }
        self.session().call(AttachToTargetParams { target_id: target, flatten: Some(true) }).await?;
        // A navigation is the browser's business, and would overtake the set-up that the page's process has yet to read.
        tab.answer(tab.session()?.call_as::<IgnoredAny, _>(GetFrameTreeParams {})).await?;
        Ok(tab)
    }

    /// Closes our tabs. If we were the last to use the browser, waits until it has saved its profile and exited.
    pub async fn close(&self) {
        const PATIENCE: Duration = Duration::from_secs(15);
        let connection = &self.session().connection;
        let leaving = async {
            if self.0.hosted {
                drop(self.session().call_raw::<IgnoredAny, _>(host::LEAVE, &json!({})));
                return connection.closed().await;
            }
            let open: Vec<_> = self.0.tabs.open.lock().iter().filter_map(Weak::upgrade).collect();
            for tab in open {
                Tab(tab).close().await;
            }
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
