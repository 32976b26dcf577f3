//! Lets a secret reach only a document of its own site.
//!
//! Keys go to whichever frame has the focus when they arrive, and that can change after any check. So a secret is
//! inserted by the script of one document, which checks its own origin in the same call.

use serde_json::json;
use tiller_protocol::Action;
use tiller_rules::{gate::Permit, site};

use crate::{ActError, Tab, tab::Spot};

impl Tab {
    /// Refuses, before any input, a secret whose field or dialog is not of its site.
    pub(super) async fn confine(&self, permit: &Permit, target: Option<&Spot>) -> Result<(), ActError> {
        self.state().secret_sites = permit.secret_sites().to_vec();
        if !self.is_confined() {
            return Ok(());
        }
        if let Action::Dialog { .. } = permit.action() {
            let asking = self.state().page()?.dialog_url.clone();
            return self.admit(&asking);
        }
        let frame = match target {
            Some(spot) => spot.frame.clone(),
            None => self.caret().await?.ok_or(ActError::NoCaret)?.frame,
        };
        self.admit(&self.call::<String>(&frame, "origin", json!([])).await?)
    }

    pub(super) fn is_confined(&self) -> bool {
        !self.state().secret_sites.is_empty()
    }

    /// A field that takes nothing shows in the read-back.
    pub(super) async fn insert_confined(&self, text: &str) -> Result<(), ActError> {
        let Spot { frame, .. } = self.caret().await?.ok_or(ActError::NoCaret)?;
        let origin: String = self.call(&frame, "origin", json!([])).await?;
        self.admit(&origin)?;
        Ok(self.input_sent(self.tell(&frame, "insertOn", json!([origin, text]))).await?)
    }

    fn admit(&self, address: &str) -> Result<(), ActError> {
        if self.state().secret_sites.iter().all(|site| site.covers(address)) {
            return Ok(());
        }
        Err(ActError::ForeignFrame(site::of(address).unwrap_or_else(|| "a frame with no site".to_owned())))
    }
}
