//! Pastes the system clipboard's text by way of Chromium's own clipboard, so that the page gets a real paste.

use chromiumoxide::cdp::browser_protocol::input::InsertTextParams;
use serde_json::json;
use tiller_protocol::Modifiers;

use super::{keyboard::key_event, unless_gone};
use crate::{BrowserError, Tab};

impl Tab {
    pub(super) async fn paste(&self, text: String) -> Result<(), BrowserError> {
        let session = self.session()?;
        // What a page copied is there already, with its formatting.
        let is_there = self.owner().clipboard_holds(&text);
        if !is_there && !self.load_clipboard(&text).await? {
            session.post(InsertTextParams::new(text));
            return Ok(());
        }
        let meta = cfg!(target_os = "macos");
        let held = Modifiers { meta, control: !meta, ..Modifiers::default() };
        let pasted = session.call(key_event(true, "v", Some("KeyV"), held));
        session.post(key_event(false, "v", Some("KeyV"), held));
        if !is_there {
            // It may be a password, which a run must not be able to paste again.
            let answered = self.answer(pasted).await;
            self.load_clipboard("").await?;
            unless_gone(answered)?;
        }
        Ok(())
    }

    async fn load_clipboard(&self, text: &str) -> Result<bool, BrowserError> {
        let main = self.state().page()?.target.clone();
        let loaded = unless_gone(self.call_as_user(&main, "loadClipboard", json!([text])).await)? == Some(true);
        if loaded {
            self.owner().note_clipboard(None);
        }
        Ok(loaded)
    }
}
