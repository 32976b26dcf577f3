//! Passes the user's own input to the page. It is never gated, and never waited for: the picture shows what came of it.

use chromiumoxide::cdp::browser_protocol::{
    input::{DispatchMouseEventParams, DispatchMouseEventType, InsertTextParams},
    page::{HandleJavaScriptDialogParams, NavigateParams, NavigateToHistoryEntryParams, ReloadParams},
    target::CloseTargetParams,
};
use tiller_protocol::{Outcome, Point, Size, UserInput};

use super::{
    keyboard::{bits, key_event},
    pointer::mouse,
};
use crate::{BrowserError, Tab};

impl Tab {
    /// `UserInput::Open` must hold a whole URL.
    pub async fn input(&self, input: UserInput) -> Result<(), BrowserError> {
        let session = self.session()?;
        let point =
            |event, modifiers| session.post(DispatchMouseEventParams { modifiers: Some(bits(modifiers)), ..event });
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
            UserInput::Resize { size, scale } => self.update(|state| {
                state.viewport = Size { width: size.width.clamp(100, 8000), height: size.height.clamp(100, 8000) };
                state.scale = if scale.is_finite() { scale.clamp(0.5, 4.0) } else { 1.0 };
                state.pages.iter().for_each(|page| state.fit(&page.session));
            }),
            UserInput::MouseMove { at, button, modifiers } => {
                point(mouse(DispatchMouseEventType::MouseMoved, at, button, 0), modifiers)
            }
            UserInput::MouseDown { at, button, clicks, modifiers } => {
                point(mouse(DispatchMouseEventType::MousePressed, at, Some(button), clicks), modifiers);
            }
            UserInput::MouseUp { at, button, clicks, modifiers } => {
                point(mouse(DispatchMouseEventType::MouseReleased, at, Some(button), clicks), modifiers);
            }
            UserInput::Wheel { at, by, modifiers } => {
                let wheel = mouse(DispatchMouseEventType::MouseWheel, at, None, 0);
                point(DispatchMouseEventParams { delta_x: Some(by.x), delta_y: Some(by.y), ..wheel }, modifiers);
            }
            UserInput::KeyDown { key, code, modifiers } => session.post(key_event(true, &key, Some(&code), modifiers)),
            UserInput::KeyUp { key, code, modifiers } => session.post(key_event(false, &key, Some(&code), modifiers)),
            UserInput::Text { text } => session.post(InsertTextParams::new(text)),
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
        let moved = mouse(DispatchMouseEventType::MouseMoved, pointer, None, 0);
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
