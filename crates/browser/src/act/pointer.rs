//! The one path of every pointer action: scroll into view, wait until still and enabled, test the hit point, press.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::{self, DispatchMouseEventParams, DispatchMouseEventType};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiller_protocol::{Element, MouseButton, Node, Point, Rect, Ref};
use tiller_rules::verify;
use tokio::time::{Instant, sleep};

use super::unless_gone;
use crate::{ActError, Tab, tab::Spot};

const UNTIL_ENABLED: Duration = Duration::from_secs(10);
const UNTIL_STILL: Duration = Duration::from_secs(5);
/// A cover with nothing to press is a spinner or a fading backdrop, and goes by itself.
const UNTIL_UNCOVERED: Duration = Duration::from_secs(10);
/// Any other needs closing, unless it is already on its way out.
const FOR_A_DIALOG_TO_LEAVE: Duration = Duration::from_millis(300);
const PAUSE: Duration = Duration::from_millis(30);
const MOST_PRESSES_MISSED: usize = 20;

/// `AimOptions` in `page/isolated/aim.ts`.
#[derive(Clone, Copy, Serialize)]
pub struct Aiming {
    pub offset: Option<Point>,
    pub enabled: bool,
    pub scroll: Scroll,
    pub steady: bool,
    pub hurry: Hurry,
}

impl Aiming {
    pub const PRESS: Self =
        Self { offset: None, enabled: true, scroll: Scroll::IfNeeded, steady: false, hurry: Hurry::Never };

    pub fn at(element: &Element) -> Self {
        Self { offset: element.offset, ..Self::PRESS }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scroll {
    Never,
    IfNeeded,
    Always,
}

/// The browser passes a move on at the next frame, unless a press follows it. This says when one may.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hurry {
    Never,
    /// No script listens for the pointer's movement.
    IfUnheard,
    Always,
}

#[derive(Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
enum Aim {
    Ready { point: Point, rect: Rect, guarded: Option<bool> },
    Covered { by: String, group: Option<Ref>, passing: bool },
    Detached,
    Disabled,
    Moving,
    OutOfReach,
}

/// What became of a press, by `release` in `page/isolated/press.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Arrived,
    /// It would have hit something else, and the page never heard of it.
    Swallowed,
    /// It only took the focus from a field, whose answer left the element with no click.
    Lost,
}

/// What `followPress` in `page/isolated/press.ts` gives.
#[derive(Default, Deserialize)]
struct Followed {
    shift: Option<Point>,
    left: Option<(String, String)>,
}

pub struct Aimed {
    pub point: Point,
    pub rect: Rect,
    /// The press is guarded, though the pointer has not been moved yet.
    hurried: bool,
}

impl Tab {
    pub(crate) fn mouse_event(
        &self,
        kind: DispatchMouseEventType,
        at: Point,
        button: Option<MouseButton>,
        clicks: u8,
    ) -> DispatchMouseEventParams {
        let at = self.on_surface(at);
        let (name, bit) = match button {
            Some(MouseButton::Left) => (input::MouseButton::Left, 1),
            Some(MouseButton::Right) => (input::MouseButton::Right, 2),
            Some(MouseButton::Middle) => (input::MouseButton::Middle, 4),
            None => (input::MouseButton::None, 0),
        };
        let held = if kind == DispatchMouseEventType::MouseReleased { 0 } else { bit };
        DispatchMouseEventParams {
            button: Some(name),
            buttons: Some(held),
            click_count: Some(clicks.into()),
            force: Some(if held == 0 { 0.0 } else { 0.5 }),
            ..DispatchMouseEventParams::new(kind, at.x, at.y)
        }
    }

    /// Scrolls the element into view and waits until a click would reach it. Sends no input.
    pub async fn reveal(&self, element: &Element) -> Result<Rect, ActError> {
        let spot = self.locate(element)?;
        if !self.is_in_view(&element.node) {
            self.await_screenshots().await;
        } else if self.state().traffic.unheard && element.node.editable && !element.node.disabled {
            // The next field of a page that has not stirred. Typing tests again that nothing covers it.
            return Ok(element.node.rect);
        }
        let rect = self.aim(&spot, Aiming::at(element)).await?.rect;
        self.state().revealed = Some((spot, Instant::now()));
        Ok(rect)
    }

    pub(super) fn is_in_view(&self, node: &Node) -> bool {
        let (Rect { x, y, width, height }, viewport) = (node.rect, self.state().viewport);
        let fits = |start: f64, length: f64, room: u32| start >= 0.0 && start + length <= f64::from(room);
        !node.out_of_sight && fits(x, width, viewport.width) && fits(y, height, viewport.height)
    }

    pub(super) async fn aim(&self, spot: &Spot, mut aiming: Aiming) -> Result<Aimed, ActError> {
        const STILL_STEADY: Duration = Duration::from_millis(200);
        let start = Instant::now();
        aiming.steady =
            self.state().revealed.take().is_some_and(|(seen, at)| seen == *spot && at.elapsed() < STILL_STEADY);
        loop {
            let blocked = match self.aim_once(spot, aiming).await {
                Ok(aimed) => return Ok(aimed),
                Err(blocked) => blocked,
            };
            let patience = match &blocked {
                ActError::Disabled => UNTIL_ENABLED,
                ActError::Moving => UNTIL_STILL,
                ActError::OutOfReach => UNTIL_STILL / 2,
                ActError::Covered { passing: false, .. } => FOR_A_DIALOG_TO_LEAVE,
                ActError::Covered { .. } => UNTIL_UNCOVERED,
                _ => Duration::ZERO,
            };
            if start.elapsed() >= patience {
                return Err(blocked);
            }
            // Only the frames around it can tell that it is out of view.
            let framed = self.state().frames.get(&spot.frame).is_some_and(|frame| frame.parent.is_some());
            if framed && matches!(blocked, ActError::OutOfReach | ActError::Covered { .. }) {
                aiming.scroll = if aiming.scroll == Scroll::Always { Scroll::IfNeeded } else { Scroll::Always };
            }
            aiming.steady = false;
            sleep(PAUSE).await;
        }
    }

    pub(super) async fn aim_once(&self, spot: &Spot, aiming: Aiming) -> Result<Aimed, ActError> {
        let mut frame = spot.frame.clone();
        let mut aim = self.call(&frame, "aim", json!([spot.local, aiming])).await?;
        loop {
            let (point, rect, hurried) = match aim {
                Aim::Ready { point, rect, guarded } => (point, rect, guarded.is_some()),
                Aim::Covered { by, group, passing } => {
                    let group = group.and_then(|local| self.ref_of(&Spot { frame, local }));
                    return Err(ActError::Covered { by, group, passing });
                }
                Aim::Detached => return Err(ActError::Detached),
                Aim::Disabled => return Err(ActError::Disabled),
                Aim::Moving => return Err(ActError::Moving),
                Aim::OutOfReach => return Err(ActError::OutOfReach),
            };
            let Some(parent) = self.state().frames.get(&frame).and_then(|frame| frame.parent.clone()) else {
                return Ok(Aimed { point, rect, hurried });
            };
            let width: f64 = self.call(&frame, "width", json!([])).await?;
            aim = self.call(&parent, "aimThroughFrame", json!([frame, width, point, rect])).await?;
            frame = parent;
        }
    }

    /// Moves onto the element, and makes sure that the page agrees: hovering can change what is there.
    pub(super) async fn point_at(&self, spot: &Spot, aiming: Aiming) -> Result<Aimed, ActError> {
        for _ in 0..MOST_PRESSES_MISSED {
            let aimed = self.aim(spot, aiming).await?;
            if aimed.hurried {
                return Ok(aimed);
            }
            let moved =
                self.session()?.call(self.mouse_event(DispatchMouseEventType::MouseMoved, aimed.point, None, 0));
            self.answer(moved).await?;
            if self.ask(spot, "guard").await? {
                return Ok(aimed);
            }
            sleep(PAUSE).await;
        }
        Err(ActError::Moving)
    }

    pub(super) async fn hover(&self, element: &Element) -> Result<(), ActError> {
        let spot = self.locate(element)?;
        self.point_at(&spot, Aiming { enabled: false, ..Aiming::at(element) }).await?;
        Ok(self.tell(&spot.frame, "release", json!([])).await?)
    }

    /// A click that is a whole action. What the hover alone changes is not its effect.
    pub(super) async fn click_element(
        &self,
        element: &Element,
        button: MouseButton,
        clicks: u8,
    ) -> Result<(), ActError> {
        let spot = self.locate(element)?;
        let aiming = Aiming { hurry: Hurry::IfUnheard, ..Aiming::at(element) };
        self.press_on(&spot, aiming, Press { button, clicks, modifiers: 0, begins: true }).await
    }

    /// A click on the way to something else.
    pub(super) async fn click(&self, spot: &Spot) -> Result<(), ActError> {
        self.press_on(spot, Aiming::PRESS, Press::CLICK).await
    }

    /// A click that only puts the caret in a field, whatever the page makes of the hover.
    pub(super) async fn click_into(&self, spot: &Spot) -> Result<(), ActError> {
        self.press_on(spot, Aiming { hurry: Hurry::Always, ..Aiming::PRESS }, Press::CLICK).await
    }

    pub(super) async fn press_on(&self, spot: &Spot, mut aiming: Aiming, press: Press) -> Result<(), ActError> {
        use DispatchMouseEventType::{MouseMoved, MousePressed, MouseReleased};
        for missed in 0..MOST_PRESSES_MISSED {
            // The hover could bring another frame under the pointer, where the press would not be guarded.
            if missed > 0 || self.has_inner_frames() {
                aiming.hurry = Hurry::Never;
            }
            let Aimed { point: at, hurried, .. } = self.point_at(spot, aiming).await?;
            if press.begins {
                self.begin(Some(spot)).await?;
            }
            let event = |kind, at, count| DispatchMouseEventParams {
                modifiers: Some(press.modifiers),
                ..self.mouse_event(kind, at, Some(press.button), count)
            };
            let moved = hurried.then(|| self.mouse_event(MouseMoved, at, None, 0));
            let click = |count| [event(MousePressed, at, count), event(MouseReleased, at, count)];
            if press.clicks == 1 && self.moves_the_focus(spot) {
                self.dispatch(moved.into_iter().chain([event(MousePressed, at, 1)])).await?;
                let Followed { shift, left } = self.follow_press(spot).await;
                // A form must not go off with another number than the one that was read back.
                let altered = press.begins && left.is_some_and(|(held, holds)| verify::is_other_number(&held, &holds));
                if altered {
                    self.tell(&spot.frame, "withdraw", json!([])).await?;
                }
                let at = shift.map_or(at, |by| Point { x: at.x + by.x, y: at.y + by.y });
                self.dispatch([event(MouseReleased, at, 1)]).await?;
                if altered {
                    return self.release(spot).await.and(Err(ActError::Altered));
                }
            } else {
                self.dispatch(moved.into_iter().chain((1..=press.clicks).flat_map(click))).await?;
            }
            // Only the page's own word that the press did nothing allows another.
            let moved_on = self.state().is_fetching();
            match if moved_on { Fate::Arrived } else { self.release(spot).await? } {
                Fate::Swallowed => {}
                // The page is not as it was judged, so the element must be found and cleared again.
                Fate::Lost if press.begins && press.clicks == 1 && press.button == MouseButton::Left => {
                    self.settle().await?;
                    return Err(ActError::Detached);
                }
                Fate::Arrived | Fate::Lost => return Ok(()),
            }
        }
        Err(ActError::Moving)
    }

    pub(super) async fn release(&self, spot: &Spot) -> Result<Fate, ActError> {
        Ok(unless_gone(self.call(&spot.frame, "release", json!([])).await)?.unwrap_or(Fate::Arrived))
    }

    fn moves_the_focus(&self, pressed: &Spot) -> bool {
        let focused = self.state().last_snapshot.focused().map(|node| node.id);
        focused.is_some() && focused != self.ref_of(pressed)
    }

    /// A field that loses the focus often shows a message, and so moves the button.
    async fn follow_press(&self, spot: &Spot) -> Followed {
        let far = Instant::now() + self.load_time();
        tokio::select! {
            followed = self.call(&spot.frame, "followPress", json!([])) => followed.unwrap_or_default(),
            // A page that is being left answers nothing.
            _ = self.until(far, |state| state.is_fetching().then_some(())) => Followed::default(),
        }
    }

    pub(super) fn has_inner_frames(&self) -> bool {
        let state = self.state();
        state.frames.iter().any(|(id, frame)| Some(&frame.page) == state.fronted.last() && *id != frame.page)
    }
}

#[derive(Clone, Copy)]
pub struct Press {
    pub button: MouseButton,
    pub clicks: u8,
    pub modifiers: i64,
    /// The action starts with this press.
    pub begins: bool,
}

impl Press {
    pub const CLICK: Self = Self { button: MouseButton::Left, clicks: 1, modifiers: 0, begins: false };
}
