//! Carries out an action with real input, waits for what it started, and reads it back.

mod by_hand;
mod cell;
mod confine;
mod drag;
mod dropdown;
mod field;
mod keyboard;
mod navigate;
mod paste;
mod pointer;
mod popups;
mod read_back;
mod select;
mod slider;
mod typing;
mod unheard;
mod upload;

use chromiumoxide::Command;
use futures::future::try_join_all;
use serde_json::json;
use tiller_protocol::{Action, Element, MouseButton, Outcome, ReadBack, Role};
use tiller_rules::{gate::Permit, verify};

pub(crate) use self::{popups::stand_in, unheard::Row};
use self::{read_back::Expected, typing::Typing};
use crate::{ActError, BrowserError, Tab, tab::Spot};

impl Tab {
    /// The only way to act on a page. A failure that is not [`ActError::sent`] has changed nothing that lasts,
    /// but for [`ActError::SiteClosed`] and a field that saved itself when it was left, where [`Self::has_written`] tells.
    pub async fn perform(&self, permit: Permit) -> Result<Outcome, ActError> {
        self.perform_with(permit, &[]).await
    }

    /// [`Self::perform`], where text for a page with no script may take `along` that of the actions which come next.
    /// They must be performed all the same, and then give what was read back at the time.
    pub async fn perform_with(&self, permit: Permit, along: &[Permit]) -> Result<Outcome, ActError> {
        if !self.spares_the_picture(permit.action()).await {
            self.await_screenshots().await;
        }
        let _performing = self.performing(permit.was_approved());
        self.state().turned_away = None;
        // An action can fail before it has begun, and must not then answer for what the last one sent.
        self.state().traffic.disown();
        let performed = self.send_and_settle(&permit, along).await;
        self.state().secret_sites.clear();
        let document = self.state().main_frame().map_or(0, |frame| frame.document);
        self.state().grip.note(permit.action(), performed.as_ref().err(), document);
        if let Some(site) = self.state().turned_away.take() {
            return Err(ActError::SiteClosed(site));
        }
        match performed {
            Err(ActError::Browser(error)) if self.state().traffic.sent => Err(ActError::Interrupted(error)),
            Err(ActError::Detached) if self.state().was_left_by_input() => {
                Err(ActError::Interrupted(BrowserError::Replaced))
            }
            other => other,
        }
    }

    async fn send_and_settle(&self, permit: &Permit, along: &[Permit]) -> Result<Outcome, ActError> {
        let action = permit.action();
        let leaves =
            matches!(action, Action::Navigate { .. } | Action::Reload | Action::SwitchTab { .. } | Action::CloseTab);
        match (self.state().obstacle(), action) {
            (Some(BrowserError::Dialog(_)), Action::Dialog { .. }) | (None, _) => {}
            (Some(BrowserError::Crashed), _) if leaves => {}
            (Some(obstacle), _) => return Err(obstacle.into()),
        }
        let target = action.target().map(|element| self.locate(element)).transpose()?;
        self.confine(permit, target.as_ref()).await?;
        if let (Action::Type { text, .. }, Some(spot)) = (action, &target)
            && let Some(outcome) = self.type_unheard(spot, text, along).await?
        {
            return Ok(outcome);
        }
        let drawn_on = action.target().is_some_and(|element| element.node.role == Role::Canvas);
        let picture = if drawn_on { self.screenshot().await.ok() } else { None };
        self.begin(target.as_ref()).await?;

        let expected = self.send(permit).await?;
        let mut outcome = self.settle().await?;
        if !permit.was_approved() {
            outcome = self.outlast_outage(outcome).await?;
        }
        self.check_loaded(action)?;
        if picture.is_some() {
            outcome.restyled |= self.screenshot().await.is_ok_and(|now| Some(now) != picture);
        }
        let pressed = matches!(action, Action::Click { .. } | Action::DoubleClick { .. } | Action::RightClick { .. })
            || matches!(action, Action::Press { keys } if keys.ends_with("Enter"));
        let is_silent = verify::is_silent(&outcome, &self.state().last_snapshot);
        if pressed && is_silent && !self.has_visibly_changed().await? {
            outcome = self.settle_late().await?;
        }
        if let Action::WaitDownload { .. } = action {
            let downloads = &mut self.state().downloads;
            outcome.downloads = downloads.since(downloads.awaited);
            downloads.awaited = downloads.count();
        }
        outcome.read_back = match expected {
            Some(expected) => Some(self.read_back(expected).await?),
            None => None,
        };
        Ok(outcome)
    }

    /// Sends the action's input. Gives what an element should hold once the page has settled.
    async fn send(&self, permit: &Permit) -> Result<Option<Expected>, ActError> {
        match permit.action() {
            Action::Navigate { url } => self.navigate(url).await?,
            Action::Back => self.go_back().await?,
            Action::Reload => self.reload().await?,
            Action::SwitchTab { title } => self.switch_tab(title)?,
            Action::CloseTab => self.close_front().await?,
            Action::Dialog { accept, text } => self.answer_dialog(*accept, text.clone()).await?,
            Action::Click { target } => self.click_element(target, MouseButton::Left, 1).await?,
            Action::DoubleClick { target } => self.click_element(target, MouseButton::Left, 2).await?,
            Action::RightClick { target } => self.click_element(target, MouseButton::Right, 1).await?,
            Action::Hover { target } => self.hover(target).await?,
            Action::Drag { target, to } => self.drag(target, to).await?,
            Action::Press { keys } => self.press(keys).await?,
            Action::Type { target: None, text } => return self.type_at_caret(text).await.map(Some),
            Action::Type { target: Some(target), text } => {
                return self.fill(target, text, Typing::Replace).await.map(Some);
            }
            Action::Append { target, text } => return self.fill(target, text, Typing::Append).await.map(Some),
            Action::Clear { target } => return self.fill(target, "", Typing::Replace).await.map(Some),
            Action::Search { target, text } => {
                let typed = self.read_back(self.fill(target, text, Typing::Replace).await?).await?;
                if matches!(typed, ReadBack::Holds { .. }) {
                    self.press("Enter").await?;
                }
                return Ok(Some(Expected::Known(typed)));
            }
            Action::Select { target, option } => return self.select(target, option).await.map(Some),
            Action::Check { target } => return self.set_checked(target, true).await.map(Some),
            Action::Uncheck { target } => return self.set_checked(target, false).await.map(Some),
            Action::Upload { target, .. } => return self.upload(target, permit.file()).await.map(Some),
            Action::Scroll { target, direction } => {
                let spot = target.as_ref().map(|target| self.locate(target)).transpose()?;
                let frames = spot.as_ref().map_or_else(|| self.visible_frames(), |spot| vec![spot.frame.clone()]);
                for frame in frames {
                    if self.call(&frame, "scrollPane", json!([spot.as_ref().map(|spot| spot.local), direction])).await?
                    {
                        break;
                    }
                }
            }
            // The lines of a PDF are not elements, and all of them are in every snapshot.
            Action::ScrollTo { .. } if self.state().last_snapshot.pdf => {}
            Action::ScrollTo { target } => {
                self.ask::<bool>(&self.locate(target)?, "scrollTo").await?.then_some(()).ok_or(ActError::Detached)?
            }
            Action::WaitDownload { seconds } => self.await_download(*seconds).await?,
            Action::SavePdf { name } => self.save_pdf(name.as_deref()).await?,
            Action::Find { .. }
            | Action::WaitFor { .. }
            | Action::WaitGone { .. }
            | Action::Expect { .. }
            | Action::Read { .. } => {}
        }
        Ok(None)
    }

    fn locate(&self, element: &Element) -> Result<Spot, ActError> {
        self.spot(element.node.id).ok_or(ActError::Detached)
    }

    /// For changes that leave no trace in the markup: a ticked box, a new tab, a dialog.
    async fn has_visibly_changed(&self) -> Result<bool, BrowserError> {
        let before = std::sync::Arc::clone(&self.state().last_snapshot);
        let now = self.observe().await?;
        let state = |snapshot: &tiller_protocol::Snapshot| {
            let steady = snapshot.nodes.iter().filter(|node| !node.restless && !now.drifted.contains(&node.id));
            let nodes: Vec<_> = steady
                .map(|node| (node.name.clone(), node.value.clone(), node.checked, node.invalid.clone()))
                .collect();
            (snapshot.document, snapshot.url.clone(), snapshot.dialog.clone(), nodes)
        };
        Ok(state(&before) != state(&now))
    }

    async fn set_checked(&self, target: &Element, wanted: bool) -> Result<Expected, ActError> {
        let spot = self.locate(target)?;
        let checked = self.field(&spot).await?.checked;
        if checked == Some(true) && !wanted && target.node.role == Role::Radio {
            return Err(ActError::Radio);
        }
        if checked.is_none() {
            return Err(ActError::BadValue { value: "a tick".to_owned(), wanted: "a click, as it is not a checkbox" });
        }
        if checked != Some(wanted) {
            self.click(&spot).await?;
        }
        Ok(Expected::Checked { spot, wanted })
    }

    /// Sends the events at once, in their order.
    async fn dispatch(&self, events: impl IntoIterator<Item = impl Command>) -> Result<(), ActError> {
        let session = self.session()?;
        let replies: Vec<_> = events.into_iter().map(|event| session.call(event)).collect();
        Ok(self.input_sent(try_join_all(replies)).await?)
    }

    /// Input makes the page's process answer, which it cannot while the input's own dialog is open or after the
    /// input has closed its tab. Either way the input has arrived.
    async fn input_sent<T>(&self, reply: impl Future<Output = Result<T, BrowserError>>) -> Result<(), BrowserError> {
        self.state().traffic.sent = true;
        match self.answer(reply).await {
            Ok(_) | Err(BrowserError::Dialog(_) | BrowserError::Replaced) => Ok(()),
            Err(error) => Err(error),
        }
    }
}

/// For a call whose page may be gone, or behind a dialog, because of the input just sent.
fn unless_gone<T>(answer: Result<T, BrowserError>) -> Result<Option<T>, BrowserError> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(BrowserError::Replaced | BrowserError::Dialog(_)) => Ok(None),
        Err(error) => Err(error),
    }
}
