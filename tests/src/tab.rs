//! A tab with no agent in front of it, for what no command shows by itself.

use std::path::Path;

use tiller_browser::{ActError, Browser, Launch, Tab};
use tiller_protocol::{Action, Element, NetworkSettings, Outcome, Size, Snapshot};
use tiller_rules::gate::{self, Judgement, Policy};

pub struct BareTab {
    browser: Browser,
    pub tab: Tab,
}

impl BareTab {
    /// `tiller` is the program that hosts the browser.
    pub async fn open(tiller: &Path, home: &Path) -> Self {
        let launch = Launch {
            home: home.to_owned(),
            host_program: tiller.to_owned(),
            network: NetworkSettings::default(),
            profile: None,
        };
        let browser = Browser::start(&launch).await.expect("a browser");
        Self { tab: browser.open_tab(Size::default()).await.expect("a tab"), browser }
    }

    pub async fn go_to(&self, url: &str) {
        self.perform(Action::Navigate { url: url.to_owned() }).await.expect("the page loads");
    }

    pub async fn perform(&self, action: Action<Element>) -> Result<Outcome, ActError> {
        let Judgement::Allow(permit) = gate::judge(action, &Snapshot::default(), &Policy::default()) else {
            panic!("the gate does not allow it");
        };
        self.tab.perform(permit).await
    }

    pub async fn close(self) {
        self.tab.close().await;
        self.browser.close().await;
    }
}
