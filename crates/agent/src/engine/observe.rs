//! `tiller observe`: one look at an address, with no run.

use tiller_browser::TabOptions;
use tiller_protocol::{Action, Reply};
use tiller_rules::{
    gate::{self, Judgement, Policy},
    steps, view,
};

use super::{Engine, EngineError};
use crate::run::{guard_unattended, loaded};

impl Engine {
    pub(super) async fn observe(
        &self,
        url: &str,
        connect: Option<&str>,
        profile: Option<&str>,
    ) -> Result<Reply, EngineError> {
        let url = steps::url(url).ok_or_else(|| EngineError::NotAnAddress(url.to_owned()))?;
        // With no run there is nobody to ask, so a risky address is refused, and so are the page's risky requests.
        let permit = match gate::judge(Action::Navigate { url }, &Default::default(), &Policy::default()) {
            Judgement::Allow(permit) => permit,
            Judgement::Ask(pending) => return Err(EngineError::RiskyAddress(pending.why.clone())),
            Judgement::Refuse(refusal) => return Err(refusal.into()),
        };
        let settings = self.settings()?;
        let (_, tab) = self.open_tab(connect, profile, &TabOptions::default()).await?;
        guard_unattended(&tab, settings);
        let page = async {
            tab.perform(permit).await?;
            Ok::<_, EngineError>(loaded(&tab).await?)
        }
        .await;
        tab.close().await;
        Ok(Reply::Text { text: view::observation(&self.veil(page?).await?) })
    }
}
