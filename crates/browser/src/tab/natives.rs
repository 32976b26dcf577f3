//! What the picture lacks, as the page's scripts tell of it: the cursor, pop-ups and copied text.
//!
//! All of it answers the user's own input. What a run's action opens is never shown.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use chromiumoxide::cdp::js_protocol::runtime::AddBindingParams;
use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Copied, Key, Natives, Offer, Popup, Rect, Ref, UserInput};

use super::{Spot, State, Tab, attach::WORLD, sign_in};
use crate::{
    BrowserError,
    cdp::{
        Session,
        events::{BindingCalled, Event},
        well_formed,
    },
};

const BINDING: &str = "tillerTell";
const MOST_NESTED_ROOTS: usize = 4;
const MOST_ESCAPES: usize = 60;
const BETWEEN_ESCAPES: Duration = Duration::from_millis(50);

/// `News` in `page/isolated/telling.ts`.
#[derive(Deserialize)]
#[serde(tag = "news", rename_all = "snake_case")]
enum News {
    Cursor {
        cursor: String,
    },
    /// `held` when Chromium's own clipboard is known to have it too.
    Copied {
        text: String,
        held: bool,
    },
    Menu {
        rect: Rect,
        offer: Offer,
    },
    Opened,
    OptionsChanged,
}

#[derive(Deserialize)]
struct Found {
    id: Option<Ref>,
    rect: Rect,
    offer: Offer,
}

#[derive(Clone)]
pub struct Opened {
    pub popup: Popup,
    pub frame: String,
    /// The element, if it is an element's.
    pub spot: Option<Spot>,
    /// For a file input, which may be in no document, and so has no lasting spot.
    pub node: Option<(Session, i64)>,
}

#[derive(Default)]
pub struct Hands {
    /// The tab has had input from a user, and its pages are set up for that.
    pub equipped: bool,
    /// From the user's input until a run's next action.
    pub on: bool,
    /// Grows when a pop-up that is still being looked at would come too late.
    turn: u64,
    /// One look at a time: each lets go of all the nodes that CDP has handed out.
    looking: Arc<tokio::sync::Mutex<()>>,
    cursor: String,
    pub opened: Option<Opened>,
    pub copied: Option<Copied>,
    pub challenges: Vec<sign_in::Challenge>,
    /// The requests that were last given a name and password.
    pub tried: Vec<String>,
}

impl Hands {
    pub fn leave_to_run(&mut self) {
        (self.on, self.opened) = (false, None);
        self.turn += 1;
    }
}

pub fn next_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// Sets up a page, or a cross-site frame, of a tab that is worked by hand.
pub fn equip(session: &Session) {
    let world = Some(WORLD.to_owned());
    session.post(AddBindingParams { execution_context_name: world, ..AddBindingParams::new(BINDING) });
}

impl State {
    pub fn natives(&self) -> Natives {
        let in_front = |opened: &&Opened| self.frames.get(&opened.frame).map(|it| &it.page) == self.fronted.last();
        let opened = self.hands.opened.as_ref().filter(in_front).map(|opened| opened.popup.clone());
        let popup = self.challenge().map(sign_in::Challenge::popup).or(opened);
        Natives { cursor: self.hands.cursor.clone(), popup, copied: self.hands.copied.clone() }
    }

    fn frame_of(&self, from: &Session, called: &BindingCalled) -> Option<String> {
        let mut worlds = self.frames.iter().filter_map(|(id, frame)| Some((id, frame.world.as_ref()?)));
        let (id, _) =
            worlds.find(|(_, world)| world.id == called.execution_context_id && world.session.id == from.id)?;
        Some(id.clone())
    }
}

impl Tab {
    /// Called before each input of the user's is sent.
    pub(crate) fn take_in_hand(&self, input: &UserInput) {
        let mut state = self.state();
        if !std::mem::replace(&mut state.hands.equipped, true) {
            state.sessions.keys().for_each(|session| equip(&self.browser().child(session)));
        }
        state.hands.on |= input.takes_over();
        let types = match input {
            UserInput::KeyDown { key, .. } => key.chars().count() == 1 || key == "Backspace",
            other => matches!(other, UserInput::Text { .. } | UserInput::Compose { .. }),
        };
        let stays = match (input, state.hands.opened.as_ref().map(|opened| &opened.popup.offer)) {
            (UserInput::AnswerPopup { .. }, _) | (_, Some(Offer::Files { .. })) => true,
            (UserInput::Resize { .. }, _) => false,
            (_, Some(Offer::Suggestions { .. })) if types => true,
            _ => !input.takes_over(),
        };
        if !stays {
            state.hands.turn += 1;
            if state.hands.opened.take().is_some() {
                self.0.updated.send_replace(());
            }
        }
    }

    pub(super) fn hear_natives(&self, state: &mut State, from: &Session, page: &str, event: &Event) {
        match event {
            Event::BindingCalled(called) if called.name == BINDING => {
                match (serde_json::from_str(&well_formed(&called.payload)), state.frame_of(from, called)) {
                    (Ok(news), Some(frame)) => self.hear_news(state, frame, news),
                    (Err(_), _) => tracing::debug!("a page's news could not be read"),
                    (_, None) => {}
                }
            }
            Event::ChooserOpened(chooser) if state.hands.on => {
                let Some(node) = chooser.backend_node_id else { return };
                let (tab, frame, session) = (self.clone(), chooser.frame_id.clone(), from.clone());
                in_background(async move {
                    tab.pass_node(&frame, node, "noteChooser").await?;
                    let Some(found) = tab.call(&frame, "describeChooser", json!([])).await? else { return Ok(()) };
                    tab.offer(frame, found, None, Some((session, node))).await
                });
            }
            Event::AuthRequired(asked) => state.hear_challenge(from, page, asked),
            Event::Navigated(navigated) => {
                let (frame, hands) = (&navigated.frame.id, &mut state.hands);
                hands.opened.take_if(|opened| opened.frame == *frame);
                hands.challenges.retain(|challenge| !challenge.is_of(frame));
                if frame == page {
                    hands.cursor.clear();
                }
            }
            _ => {}
        }
    }

    fn hear_news(&self, state: &mut State, frame: String, news: News) {
        let (tab, hands) = (self.clone(), &mut state.hands);
        let turn = Some(hands.turn);
        match news {
            News::Cursor { cursor } => hands.cursor = cursor,
            News::Copied { text, held } => {
                self.owner().note_clipboard(Some(text.as_str()).filter(|_| held));
                if hands.on {
                    hands.copied = Some(Copied { id: next_id(), text: Key(text) });
                }
            }
            _ if !hands.on => {}
            News::Menu { rect, offer } => {
                in_background(async move { tab.offer(frame, Found { id: None, rect, offer }, turn, None).await });
            }
            News::Opened => in_background(async move { tab.look_for_popup(frame, turn).await }),
            News::OptionsChanged => {
                let Some(Opened { spot: Some(spot), popup, .. }) = hands.opened.clone() else { return };
                in_background(async move {
                    let Some(Found { offer, .. }) = tab.ask(&spot, "describePopup").await? else { return Ok(()) };
                    tab.update(|state| {
                        if let Some(opened) = state.hands.opened.as_mut().filter(|it| it.popup.id == popup.id) {
                            opened.popup.offer = offer;
                        }
                    });
                    Ok(())
                });
            }
        }
    }

    async fn look_for_popup(&self, frame: String, turn: Option<u64>) -> Result<(), BrowserError> {
        let looking = Arc::clone(&self.state().hands.looking);
        let _alone = looking.lock().await;
        for _ in 0..MOST_NESTED_ROOTS {
            if !self.call::<bool>(&frame, "suspectFocus", json!([])).await? || !self.open_closed_roots(&frame).await? {
                break;
            }
        }
        let Some(found) = self.call::<Option<Found>>(&frame, "openPopup", json!([])).await? else {
            let is_stale = |opened: &mut Opened| matches!(opened.popup.offer, Offer::Suggestions { .. });
            self.update(|state| state.hands.opened.take_if(is_stale));
            return Ok(());
        };
        let own = found.id.filter(|_| !matches!(found.offer, Offer::Suggestions { .. }));
        let (closed, offered) =
            tokio::join!(self.close_unseen(&frame, own), self.offer(frame.clone(), found, turn, None));
        closed.and(offered)
    }

    /// Until Chromium's own pop-up has been closed, which would take the key that gives the user's choice.
    pub(crate) async fn await_unseen_popup(&self) {
        let looking = Arc::clone(&self.state().hands.looking);
        drop(looking.lock().await);
    }

    /// Chromium's own pop-up would take every key from now on, a run's too. It ignores Escape while it is loading.
    async fn close_unseen(&self, frame: &str, control: Option<Ref>) -> Result<(), BrowserError> {
        let Some(control) = control else { return Ok(()) };
        for _ in 0..MOST_ESCAPES {
            self.answer(self.session()?.call(crate::act::stand_in("Escape"))).await?;
            if !self.call::<bool>(frame, "isPopupOpen", json!([control])).await? {
                break;
            }
            tokio::time::sleep(BETWEEN_ESCAPES).await;
        }
        Ok(())
    }

    /// Shows it, unless the user has gone on to something else since `turn`.
    async fn offer(
        &self,
        frame: String,
        Found { id, rect, offer }: Found,
        turn: Option<u64>,
        node: Option<(Session, i64)>,
    ) -> Result<(), BrowserError> {
        let anchor = self.carry_to_page(&frame, rect).await?;
        let spot = id.map(|local| Spot { frame: frame.clone(), local });
        self.update(|State { hands, .. }| {
            if hands.on && turn.is_none_or(|turn| turn == hands.turn) {
                // A press and its click both tell of one list.
                let same = hands.opened.as_ref().filter(|it| node.is_none() && spot.is_some() && it.spot == spot);
                let id = same.map_or_else(next_id, |opened| opened.popup.id);
                hands.opened = Some(Opened { popup: Popup { id, anchor, offer }, frame, spot, node });
            }
        });
        Ok(())
    }

    async fn carry_to_page(&self, frame: &str, mut rect: Rect) -> Result<Rect, BrowserError> {
        let parent_of = |frame: &str| self.state().frames.get(frame).and_then(|frame| frame.parent.clone());
        let mut frame = frame.to_owned();
        while let Some(parent) = parent_of(&frame) {
            self.name_frame(&parent, &frame).await?;
            let width: f64 = self.call(&frame, "width", json!([])).await?;
            rect = self.call(&parent, "carryOutOf", json!([frame, width, rect])).await?;
            frame = parent;
        }
        Ok(rect)
    }

    /// What the last snapshot calls the element that this pop-up is open for.
    pub async fn popup_element(&self, popup: u32) -> Option<Ref> {
        let spot = self.state().hands.opened.as_ref().filter(|opened| opened.popup.id == popup)?.spot.clone()?;
        let local = self.ask::<Option<Ref>>(&spot, "listedAs").await.ok()??;
        self.ref_of(&spot.beside(local))
    }
}

/// A page that moves on while it is being asked has no pop-up to show.
fn in_background(work: impl Future<Output = Result<(), BrowserError>> + Send + 'static) {
    tokio::spawn(async move {
        if let Err(error) = work.await {
            tracing::debug!(code = error.code(), "a pop-up was not shown");
        }
    });
}
