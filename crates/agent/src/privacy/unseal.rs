//! The last moment before an action: references become secrets, and masked addresses real ones.

use std::collections::HashMap;

use tiller_protocol::{Action, Node};
use tiller_rules::{
    gate::Permit,
    passwords,
    privacy::{self, MASK, Mask},
};

use super::{PrivacyError, echoes::Echoes};
use crate::{
    EngineError,
    run::{Fault, Run},
};

impl Run {
    /// Puts the secrets in for their references. All else sees only the references.
    pub async fn unseal(&mut self, permit: Permit) -> Result<Permit, Fault> {
        self.privacy.typed_hidden = false;
        let mut action = permit.action().clone();
        let text = action.text_mut().cloned().unwrap_or_default();
        let readings = privacy::readings(&text);
        let is_masked = readings.iter().any(|text| text.contains(MASK));
        let permit = match &action {
            _ if action.takes_secrets() => {
                if text.contains(MASK) {
                    return Err(PrivacyError::Masked.into());
                }
                self.unseal_typing(permit, &text).await?
            }
            _ if readings.iter().any(|text| !privacy::references(text).is_empty()) => {
                return Err(PrivacyError::Misplaced.into());
            }
            Action::Select { target, option } if self.privacy.veil.hides_field(&self.page, &target.node) => {
                self.hide_entry(option)?;
                permit
            }
            Action::Navigate { .. } if is_masked => {
                permit.unsealed(self.real_address(&text).ok_or(PrivacyError::Masked)?, Vec::new())
            }
            // Pasting would carry it to any site.
            Action::Press { keys } if privacy::is_copying(keys) && !self.privacy.covered.places.is_empty() => {
                return Err(PrivacyError::Copying.into());
            }
            // A session's caller may be able to read the file.
            Action::SavePdf { .. } if self.session.is_some() && !self.privacy.covered.places.is_empty() => {
                return Err(PrivacyError::Copying.into());
            }
            _ => permit,
        };
        Ok(permit)
    }

    async fn unseal_typing(&mut self, permit: Permit, text: &str) -> Result<Permit, Fault> {
        let page = std::sync::Arc::clone(&self.page);
        let field = match permit.action() {
            Action::Dialog { .. } => None,
            action => action.target().map(|element| &element.node).or_else(|| page.focused()),
        };
        if field.is_some_and(Node::is_password) {
            self.tab.estrange();
        }
        let url = privacy::frame_of(&page, field).to_owned();
        let (mut sites, mut values) = (Vec::new(), HashMap::new());
        for (_, name) in privacy::references(text) {
            let (asked, url) = (name.to_owned(), url.clone());
            let (site, value) = match self.engine.blocking(move |engine| engine.secret_for(&asked, &url)).await {
                Err(EngineError::Privacy(error)) => return Err(error.into()),
                found => found?,
            };
            self.hide_users_password(&value)?;
            sites.push(site);
            values.insert(name, value);
        }
        let typed = privacy::fill(text, |name| values.get(name).cloned().ok_or(PrivacyError::Misplaced))?;

        self.privacy.typed_hidden = !sites.is_empty();
        match field {
            Some(field) if !sites.is_empty() => self.privacy.veil.hide_field(field.id),
            Some(field) if field.is_password() && passwords::is_literal(text) => {
                self.journal.hide(&typed)?;
                self.weigh_passwords();
                let is_veiled = !self.privacy.veil.mask().distinct().only(|known| known == typed).is_empty();
                if is_veiled && !self.request.no_learn {
                    Echoes::remember(&self.store, &url, &typed)?;
                }
            }
            Some(field) if self.privacy.veil.hides_field(&page, field) => self.hide_entry(&typed)?,
            _ => {}
        }
        Ok(permit.unsealed(typed, sites))
    }

    /// For what is about to go into a field whose value is hidden.
    fn hide_entry(&mut self, entry: &str) -> Result<(), Fault> {
        self.privacy.typed_hidden = true;
        Ok(self.journal.conceal(&Mask::of([entry]))?)
    }

    fn real_address(&self, masked: &str) -> Option<String> {
        let plain = privacy::decoded(masked);
        let visited = self.privacy.visited.iter().rfind(|(seen, _)| privacy::decoded(seen) == plain);
        visited.map(|(_, real)| real.as_str()).or_else(|| self.privacy.covered.address(masked)).map(str::to_owned)
    }
}
