//! Moves a scripted slider to a value: by its keys, or failing that by its thumb.

use chromiumoxide::cdp::browser_protocol::input::DispatchMouseEventType;
use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{MouseButton, Point};

use super::{
    pointer::Aiming,
    read_back::{Expected, number},
};
use crate::{ActError, Tab, tab::Spot};

const MOST_KEYS: usize = 2000;
const MOST_MOVES: usize = 24;

/// `gauge` in `page/isolated/fields.ts`.
#[derive(Deserialize)]
pub struct Gauge {
    pub now: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    upright: bool,
    pub text: String,
}

pub fn same(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-9
}

impl Tab {
    pub(super) async fn slide(&self, spot: Spot, text: &str) -> Result<Expected, ActError> {
        let gauge: Gauge = self.ask(&spot, "gauge").await?;
        let range = gauge.min.unwrap_or(f64::MIN)..=gauge.max.unwrap_or(f64::MAX);
        let goal = number(text).filter(|goal| range.contains(goal));
        let goal =
            goal.ok_or_else(|| ActError::BadValue { value: text.to_owned(), wanted: "a number within its range" })?;
        let start = gauge.now.ok_or(ActError::NotEditable)?;
        match self.focus(&spot).await {
            Ok(()) => self.slide_by_keys(&spot, start, goal).await?,
            Err(ActError::NotEditable) => {}
            Err(error) => return Err(error),
        }
        if !same(start, goal) && same(start, self.position(&spot).await?) {
            self.slide_by_thumb(&spot, start, goal, gauge.upright).await?;
        }
        Ok(Expected::Slid { spot, goal })
    }

    async fn position(&self, spot: &Spot) -> Result<f64, ActError> {
        self.tell(&spot.frame, "nextFrame", json!([])).await?;
        self.ask::<Gauge>(spot, "gauge").await?.now.ok_or(ActError::Detached)
    }

    /// In large steps while those fall short.
    async fn slide_by_keys(&self, spot: &Spot, mut now: f64, goal: f64) -> Result<(), ActError> {
        let mut strides: &[[&str; 2]] = &[["ArrowLeft", "ArrowRight"], ["ArrowDown", "ArrowUp"]];
        let (mut step, mut leap) = (f64::INFINITY, 0.0);
        for _ in 0..MOST_KEYS {
            let gap = (goal - now).abs();
            let Some(arrows) = strides.first().filter(|_| gap > 1e-9 && (step.is_infinite() || gap >= step - 1e-9))
            else {
                break;
            };
            let leaps = gap >= (step * 12.0).max(leap);
            self.press(if leaps { ["PageDown", "PageUp"] } else { *arrows }[usize::from(goal > now)]).await?;
            let before = std::mem::replace(&mut now, self.position(spot).await?);
            let moved = (now - before).abs();
            if leaps {
                leap = if moved > 0.0 { moved } else { f64::INFINITY };
            } else if moved > 0.0 && (goal > before) == (now > before) {
                step = moved;
            } else {
                strides = &strides[1..];
            }
        }
        Ok(())
    }

    /// The track's length and scale are unknown, so the thumb goes ever further until it has passed, and then closes in.
    async fn slide_by_thumb(&self, spot: &Spot, start: f64, goal: f64, upright: bool) -> Result<(), ActError> {
        let from = self.point_at(spot, Aiming::PRESS).await?.point;
        self.tell(&spot.frame, "release", json!([])).await?;
        let held = Some(MouseButton::Left);
        self.dispatch([self.mouse_event(DispatchMouseEventType::MousePressed, from, held, 1)]).await?;
        let sense = (goal - start).signum();
        let (mut at, mut short, mut past) = (from, 0.0_f64, None);
        for _ in 0..MOST_MOVES {
            let far = past.map_or((short * 2.0).clamp(16.0, 4096.0), |past: f64| short.midpoint(past));
            at = if upright {
                Point { y: from.y - far * sense, ..from }
            } else {
                Point { x: from.x + far * sense, ..from }
            };
            self.dispatch([self.mouse_event(DispatchMouseEventType::MouseMoved, at, held, 0)]).await?;
            match self.position(spot).await {
                Ok(now) if same(now, goal) => break,
                Ok(now) if (goal - now) * sense > 0.0 => short = far,
                Ok(_) => past = Some(far),
                // The button must come up all the same, and reading back then tells what went wrong.
                Err(_) => break,
            }
        }
        self.dispatch([self.mouse_event(DispatchMouseEventType::MouseReleased, at, held, 1)]).await
    }
}
