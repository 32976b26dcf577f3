//! Passes the user's own input to the page. It is never gated, and never waited for: the picture shows what came of it.

use chromiumoxide::cdp::browser_protocol::{
    input::{DispatchMouseEventParams, DispatchMouseEventType, ImeSetCompositionParams, InsertTextParams},
    page::{HandleJavaScriptDialogParams, NavigateParams, NavigateToHistoryEntryParams, ReloadParams},
    target::CloseTargetParams,
};
use tiller_protocol::{Outcome, Point, UserInput};

use super::keyboard::{bits, key_event};
use crate::{BrowserError, Tab};

impl Tab {
    /// Brings back the page that a tab had. That is no touch of the user's, so a guard stays up.
    pub fn load_again(&self, url: &str) -> Result<(), BrowserError> {
        self.session().map(|session| session.post(NavigateParams::new(url)))
    }

    /// `UserInput::Open` must hold a whole URL.
    pub async fn input(&self, input: UserInput) -> Result<(), BrowserError> {
        let session = self.session()?;
        let point =
            |event, modifiers| session.post(DispatchMouseEventParams { modifiers: Some(bits(modifiers)), ..event });
        self.take_in_hand(&input);
        if input.takes_over() {
            self.state().guard.raised = false;
            self.allow_downloads();
        }
        match input {
            UserInput::Open { address } => session.post(NavigateParams::new(address)),
            UserInput::Back | UserInput::Forward => {
                if let Some(entry) = self.history_entry(if input == UserInput::Back { -1 } else { 1 }).await? {
                    session.post(NavigateToHistoryEntryParams::new(entry));
                }
            }
            UserInput::Reload => session.post(ReloadParams::default()),
            UserInput::Resize { size, scale } => self.update(|state| state.resize(size, scale)),
            UserInput::MouseMove { at, button, modifiers } => {
                point(self.mouse_event(DispatchMouseEventType::MouseMoved, at, button, 0), modifiers)
            }
            UserInput::MouseDown { at, button, clicks, modifiers } => {
                point(self.mouse_event(DispatchMouseEventType::MousePressed, at, Some(button), clicks), modifiers);
            }
            UserInput::MouseUp { at, button, clicks, modifiers } => {
                point(self.mouse_event(DispatchMouseEventType::MouseReleased, at, Some(button), clicks), modifiers);
            }
            UserInput::Wheel { at, by, modifiers } => {
                let wheel = self.mouse_event(DispatchMouseEventType::MouseWheel, at, None, 0);
                point(DispatchMouseEventParams { delta_x: Some(by.x), delta_y: Some(by.y), ..wheel }, modifiers);
            }
            UserInput::KeyDown { key, code, modifiers } => session.post(key_event(true, &key, Some(&code), modifiers)),
            UserInput::KeyUp { key, code, modifiers } => session.post(key_event(false, &key, Some(&code), modifiers)),
            UserInput::Text { text } => session.post(InsertTextParams::new(text)),
            UserInput::Compose { text } => {
                let end = text.encode_utf16().map(|_| 1).sum::<i64>();
                session.post(ImeSetCompositionParams::new(text, end, end));
            }
            UserInput::Paste { text } => self.paste(text).await?,
            UserInput::AnswerPopup { popup, answer } => self.answer_popup(popup, answer).await?,
            UserInput::AnswerDialog { accept, text } => {
                session.post(HandleJavaScriptDialogParams { accept, prompt_text: text })
            }
            UserInput::SwitchTab { index } => self.front(index)?,
            UserInput::CloseTab => {
                let state = self.state();
                if state.pages.len() > 1 {
                    self.browser().post(CloseTargetParams::new(state.page()?.target.clone()));
                }
            }
        }
        Ok(())
    }

    /// Returns once the page has taken all the user's input so far. `pointer` is where the pointer rests.
    pub async fn catch_up(&self, pointer: Point) -> Result<(), BrowserError> {
        let moved = self.mouse_event(DispatchMouseEventType::MouseMoved, pointer, None, 0);
        super::unless_gone(self.answer(self.session()?.call(moved)).await).map(drop)
    }

    /// From here on, what happens is the doing of the user's next input.
    pub async fn begin_by_hand(&self) -> Result<(), BrowserError> {
        self.begin(None).await
    }

    /// Waits for what that input started.
    pub async fn settle_by_hand(&self) -> Result<Outcome, BrowserError> {
        self.settle().await
    }
}
