//! Gives the page what the user chose in a list, a picker or the file chooser that the window drew for it.

use std::path::PathBuf;

use chromiumoxide::cdp::browser_protocol::{
    dom::{BackendNodeId, SetFileInputFilesParams},
    input::{DispatchKeyEventParams, InsertTextParams},
};
use serde_json::json;
use tiller_protocol::{Modifiers, Offer, PopupAnswer};

use super::{keyboard::key_event, unless_gone};
use crate::{
    BrowserError, Tab,
    cdp::Session,
    tab::{Opened, Spot},
};

/// `page/isolated/popups.ts` keeps keys with this code from the page.
const STAND_IN: &str = "F24";

/// A key that the browser acts on and the page does not hear, as it would not hear one in a pop-up.
pub fn stand_in(key: &str) -> DispatchKeyEventParams {
    key_event(true, key, Some(STAND_IN), Modifiers::default())
}

impl Tab {
    pub(super) async fn answer_popup(&self, id: u32, answer: PopupAnswer) -> Result<(), BrowserError> {
        let opened = self.update(|state| {
            let given = match &answer {
                PopupAnswer::SignIn { user, password } => Some((user.clone(), password.clone())),
                _ => None,
            };
            state.answer_challenge(id, given);
            state.hands.copied.take_if(|copied| copied.id == id);
            state.hands.opened.take_if(|opened| opened.popup.id == id)
        });
        let Some(Opened { popup, spot: Some(spot), node, .. }) = opened else {
            let is_lost = !matches!(answer, PopupAnswer::Dismiss | PopupAnswer::SignIn { .. });
            return if is_lost { Err(BrowserError::ChoiceTooLate) } else { Ok(()) };
        };
        if matches!(popup.offer, Offer::List { .. } | Offer::Picker { .. }) {
            self.await_unseen_popup().await;
        }
        let given = match (popup.offer, answer, node) {
            (Offer::List { .. }, PopupAnswer::Option { index, label }, _) => {
                self.take_option(&spot, index, &label).await
            }
            (Offer::Suggestions { .. }, PopupAnswer::Value { value }, _) => self.take_suggestion(&spot, value).await,
            (Offer::Picker { value: old, .. }, PopupAnswer::Value { value }, _) if value != old => {
                self.take_value(&spot, value).await
            }
            (_, PopupAnswer::Files { paths }, Some((session, node))) => give_files(&session, node, paths),
            (Offer::Files { .. }, ..) => self.tell(&spot.frame, "cancelChooser", json!([])).await,
            _ => Ok(()),
        };
        unless_gone(given).map(drop)
    }

    /// `page/isolated/natives.ts` says why it goes this way. On macOS the key would open the system's menu.
    async fn take_option(&self, spot: &Spot, index: usize, label: &str) -> Result<(), BrowserError> {
        let options = self.list_options(spot).await?;
        let option = options.get(index).filter(|option| option.label == label && !option.disabled);
        if option.ok_or(BrowserError::ChoiceTooLate)?.selected {
            return Ok(());
        }
        if cfg!(target_os = "macos") || !self.ask::<bool>(spot, "focus").await? {
            return self.tell(&spot.frame, "forceValue", json!([spot.local, index])).await;
        }
        self.tell(&spot.frame, "approachOption", json!([spot.local, index])).await?;
        self.session()?.post(stand_in("ArrowDown"));
        Ok(())
    }

    async fn take_suggestion(&self, spot: &Spot, value: String) -> Result<(), BrowserError> {
        self.ask::<bool>(spot, "awaitSuggestion").await?.then_some(()).ok_or(BrowserError::ChoiceTooLate)?;
        self.session()?.post(InsertTextParams::new(value));
        Ok(())
    }

    async fn take_value(&self, spot: &Spot, value: String) -> Result<(), BrowserError> {
        if !self.call::<bool>(&spot.frame, "presetValue", json!([spot.local, value])).await? {
            return Err(BrowserError::ChoiceRefused(value));
        }
        self.tell(&spot.frame, "forceValue", json!([spot.local, value])).await
    }
}

fn give_files(session: &Session, node: i64, paths: Vec<PathBuf>) -> Result<(), BrowserError> {
    let checked = |path: PathBuf| {
        let whole = path.metadata().and_then(|_| std::path::absolute(&path)).map_err(BrowserError::file(&path))?;
        Ok(whole.to_string_lossy().into_owned())
    };
    let files = paths.into_iter().map(checked).collect::<Result<Vec<_>, BrowserError>>()?;
    let input = Some(BackendNodeId::new(node));
    session.post(SetFileInputFilesParams { backend_node_id: input, ..SetFileInputFilesParams::new(files) });
    Ok(())
}
