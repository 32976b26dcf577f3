//! Drags one element onto another, whether the page uses HTML5 drag-and-drop or follows the pointer.

use chromiumoxide::cdp::browser_protocol::input::{DispatchMouseEventType, SetInterceptDragsParams};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tiller_protocol::{Element, GroupKind, MouseButton, Point, Role};

use super::{
    pointer::{Aimed, Aiming, Fate, Scroll},
    unless_gone,
};
use crate::{ActError, Tab, tab::Spot};

/// Pages start a drag only after some movement, and sortable lists follow it move by move.
const MOVES: u32 = 10;
const TO_START: f64 = 12.0;
const LEFT: Option<MouseButton> = Some(MouseButton::Left);

impl Tab {
    pub(super) async fn drag(&self, source: &Element, destination: &Element) -> Result<(), ActError> {
        let (from, to) = (self.locate(source)?, self.landing_place(destination)?);
        let landing = Aiming { enabled: false, ..Aiming::at(destination) };
        self.aim(&to, landing).await?;
        let start = self.point_at(&from, Aiming::at(source)).await?.point;
        // Once the drag is on, what is dragged may hide the destination. So it is found now, if it is in view.
        let in_view = self.aim_once(&to, Aiming { scroll: Scroll::Never, ..landing }).await.ok();

        if source.node.id != destination.node.id {
            self.tell(&from.frame, "noteCarrying", json!([])).await?;
        }
        let session = self.session()?;
        session.post(SetInterceptDragsParams::new(true));
        self.dispatch([self.mouse_event(DispatchMouseEventType::MousePressed, start, LEFT, 1)]).await?;
        let dropped = match self.release(&from).await? {
            Fate::Swallowed => Err(ActError::Moving),
            _ => self.carry(start, &to, in_view, landing).await,
        };
        let end = *dropped.as_ref().unwrap_or(&start);
        self.dispatch([self.mouse_event(DispatchMouseEventType::MouseReleased, end, LEFT, 1)]).await?;
        session.post(SetInterceptDragsParams::new(false));
        dropped.map(drop)
    }

    /// An item's text stands for the item, whose middle is what a sortable list goes by.
    fn landing_place(&self, destination: &Element) -> Result<Spot, ActError> {
        let page = std::sync::Arc::clone(&self.state().last_snapshot);
        let node = &destination.node;
        let item = page.ancestors(node.group).next().filter(|(index, group)| {
            // One of several lists side by side looks like an item too, but has a line for each of its own.
            group.kind == GroupKind::Item
                && page.nodes_in(group).iter().all(|it| it.group == Some(*index) && it.line == node.line)
        });
        let item = item.filter(|_| node.role == Role::Text && destination.offset.is_none());
        item.and_then(|(_, item)| self.spot(item.id)).map_or_else(|| self.locate(destination), Ok)
    }

    async fn carry(&self, start: Point, to: &Spot, in_view: Option<Aimed>, landing: Aiming) -> Result<Point, ActError> {
        let Aimed { point, rect, .. } = match in_view {
            Some(aimed) => aimed,
            None => {
                self.glide(start, Point { x: start.x + TO_START, y: start.y }, to).await?;
                self.aim(to, landing).await?
            }
        };
        // A sortable list makes room only once the pointer is past the middle of an item.
        let past = |from: f64, to: f64, size: f64| {
            if (to - from).abs() < size / 2.0 {
                to
            } else {
                to + (to - from).signum() * (size / 4.0).min(TO_START / 2.0)
            }
        };
        let end = match landing.offset {
            Some(_) => point,
            None => Point { x: past(start.x, point.x, rect.width), y: past(start.y, point.y, rect.height) },
        };
        self.glide(start, end, to).await?;
        let data = self.state().drag.take();
        if let Some(data) = data {
            self.drop_data(end, &data).await?;
        }
        Ok(end)
    }

    async fn glide(&self, from: Point, to: Point, watched: &Spot) -> Result<(), ActError> {
        // The last place is given twice: some pages act on the move before the latest.
        for step in (1..=MOVES).chain([MOVES]) {
            if self.state().drag.is_some() {
                break;
            }
            let share = f64::from(step) / f64::from(MOVES);
            let at = Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
            self.dispatch([self.mouse_event(DispatchMouseEventType::MouseMoved, at, LEFT, 0)]).await?;
            unless_gone(self.tell(&watched.frame, "nextFrame", json!([])).await)?;
        }
        Ok(())
    }

    /// `data` is CDP's drag data, which goes back as it came.
    pub(super) async fn drop_data(&self, at: Point, data: &Value) -> Result<(), ActError> {
        // Unlike the mouse's, these points are not on the enlarged surface.
        for kind in ["dragEnter", "dragOver", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": at.x, "y": at.y, "data": data });
            self.input_sent(self.session()?.call_raw::<IgnoredAny, _>("Input.dispatchDragEvent", &event)).await?;
            let main = self.state().page()?.target.clone();
            unless_gone(self.tell(&main, "nextFrame", json!([])).await)?;
        }
        Ok(())
    }
}
