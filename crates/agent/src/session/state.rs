//! What a session keeps between its runs, and looking at its page.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tiller_browser::{BrowserError, Tab};
use tiller_protocol::{Risk, RunRequest, SessionLook, Settings, Snapshot};
use tiller_rules::{privacy::Veil, view};
use tokio::{sync::oneshot, task::JoinSet, time::timeout};

use super::SessionError;
use crate::{
    Engine, EngineError,
    privacy::{self, Privacy},
    run::{Hidden, OwnDialogs, Picture, Recollection, glimpse, loaded},
};

/// A run's last snapshot stands for the page only for as long as it takes to store the run's end.
const STILL_FRESH: Duration = Duration::from_millis(100);
/// A run that has given up on its page is not followed by the same long wait.
const AFTER_TROUBLE: Duration = Duration::from_secs(10);
const FOR_PICTURES: Duration = Duration::from_secs(1);

pub struct Session {
    options: Arc<RunRequest>,
    tab: Option<Tab>,
    /// The last run or look fell short, perhaps because the page hangs.
    pub troubled: bool,
    pub gate: Recollection,
    pub privacy: Privacy,
    pub hidden: Hidden,
    pub own_dialogs: OwnDialogs,
    pub last_risk: Option<Risk>,
    /// The page that the caller's refs were read from.
    pub shown: Option<Arc<Snapshot>>,
    /// The page as the last run saw it, and when.
    pub left: Option<(Arc<Snapshot>, Instant)>,
    /// The last run's last picture, which may serve the next run as its first.
    pub picture: Option<Picture>,
    /// The last pictures of runs that are over.
    pub developing: JoinSet<()>,
    /// Ends once acting on the page can no longer put something hidden into one of them.
    pub shutter: Option<oneshot::Receiver<()>>,
}

impl Session {
    pub(super) fn new(options: Arc<RunRequest>) -> Self {
        Self {
            gate: Recollection::new(&options),
            options,
            tab: None,
            troubled: false,
            privacy: Privacy::default(),
            hidden: Hidden::default(),
            own_dialogs: OwnDialogs::default(),
            last_risk: None,
            shown: None,
            left: None,
            picture: None,
            developing: JoinSet::new(),
            shutter: None,
        }
    }

    /// The loss of the tab is told once. The next call gets a new one.
    pub async fn tab(&mut self, engine: &Engine) -> Result<Tab, EngineError> {
        let Some(tab) = self.tab.clone() else {
            return Ok(self.tab.insert(engine.own_tab(&self.options).await?).clone());
        };
        if tab.is_lost() {
            self.drop_tab().await;
            return Err(SessionError::Lost.into());
        }
        if std::mem::take(&mut self.troubled) {
            tab.revive().await?;
        }
        if tab.is_trapped() {
            self.drop_tab().await;
            return Err(SessionError::Trapped.into());
        }
        Ok(tab)
    }

    /// Refs start again in the next tab, so all that goes by them is forgotten.
    async fn drop_tab(&mut self) {
        self.privacy.forget_fields();
        (self.own_dialogs, self.shown, self.left, self.picture, self.troubled) = Default::default();
        if let Some(tab) = self.tab.take() {
            tab.close_now().await;
        }
    }

    pub(super) async fn close(&mut self) {
        let developed = async { while self.developing.join_next().await.is_some() {} };
        if timeout(FOR_PICTURES, developed).await.is_err() {
            self.developing.shutdown().await;
        }
        if let Some(tab) = self.tab.take() {
            tab.close().await;
        }
    }

    pub(super) async fn observe(&mut self, engine: &Engine, look: SessionLook) -> Result<String, EngineError> {
        let will_do = |(page, taken): &(Arc<Snapshot>, Instant)| match look {
            SessionLook::Now => false,
            SessionLook::AfterLoad if page.loading => false,
            SessionLook::AfterRun | SessionLook::AfterLoad => taken.elapsed() < STILL_FRESH,
        };
        let page = match self.left.take().filter(will_do) {
            Some((page, _)) => page,
            None if look != SessionLook::Now && self.tab.is_none() => return Ok(String::new()),
            None if look != SessionLook::Now && self.troubled => {
                timeout(AFTER_TROUBLE, self.look(engine, look)).await.map_err(|_| SessionError::Silent)??
            }
            None => self.look(engine, look).await?,
        };
        let text = self.text_of(&page);
        self.shown = Some(page);
        Ok(text)
    }

    /// Takes the page in as a run does: veiled first, and then noted by the gate.
    async fn look(&mut self, engine: &Engine, look: SessionLook) -> Result<Arc<Snapshot>, EngineError> {
        let (tab, settings) = (self.tab(engine).await?, engine.settings()?);
        let (page, renewed) = tokio::join!(snapshot(&tab, look, &settings), self.privacy.renew(engine, &settings));
        renewed?.iter().for_each(|error| tracing::warn!(%error, "some secrets cannot be masked"));
        let mut page = self.admit(page, &tab, &settings).await?;
        self.privacy.cover(&mut page);
        self.gate.note(&page);
        Ok(Arc::new(page))
    }

    /// A tab that can show the caller nothing more is given up, so that the next call works.
    async fn admit(
        &mut self,
        page: Result<Snapshot, BrowserError>,
        tab: &Tab,
        settings: &Settings,
    ) -> Result<Snapshot, EngineError> {
        let refusal = match page {
            Ok(page) => match privacy::check_page_for_caller(settings, &page) {
                Ok(()) => return Ok(page),
                Err(withheld) => SessionError::Withheld(withheld),
            },
            Err(_) if tab.is_lost() => SessionError::Lost,
            Err(error) => {
                self.troubled = true;
                return Err(error.into());
            }
        };
        self.drop_tab().await;
        Err(refusal.into())
    }

    /// The passwords that the caller typed are masked only here, where the gate has already read the page.
    fn text_of(&self, page: &Snapshot) -> String {
        let typed = self.hidden.mask.without(|value| self.privacy.veils(value));
        if typed.is_empty() {
            return view::observation(page);
        }
        let (mut veil, mut page) = (Veil::default(), page.clone());
        veil.hide(&typed);
        veil.cover(&mut page);
        view::observation(&page)
    }
}

async fn snapshot(tab: &Tab, look: SessionLook, settings: &Settings) -> Result<Snapshot, BrowserError> {
    if look == SessionLook::AfterLoad { loaded(tab).await } else { glimpse(tab, settings).await }
}
