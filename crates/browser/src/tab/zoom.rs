//! The size of the page in a window's pane: the screen's density, and the zoom of each site.
//!
//! Zooming lays the page out in a smaller viewport at a higher pixel ratio. So all of Tiller stays in CSS pixels.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chromiumoxide::cdp::browser_protocol::emulation::SetDeviceMetricsOverrideParams;
use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde_json::json;
use tiller_protocol::{Point, Size, ZoomChange};
use tiller_rules::site;
use tokio::{
    task::JoinHandle,
    time::{Instant, timeout},
};

use super::{State, Tab};
use crate::cdp::Session;

const STEPS: [u16; 13] = [50, 67, 75, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300];
const USUAL: u16 = 100;
/// Chromium refuses more.
const LARGEST_SCALE: f64 = 10.0;

/// A page that is held up may never give its screenshot.
pub(super) const FOR_A_SCREENSHOT: Duration = Duration::from_secs(3);
/// How long the page is kept as it is for one.
const TO_POSE: Duration = Duration::from_millis(500);

/// In per cent, by site. A window's tabs share them.
pub type Zooms = Arc<Mutex<BTreeMap<String, u16>>>;

#[derive(Default)]
pub struct Pane {
    /// The pane's size, and the screen's pixels to each of its own. With none, no window shows the tab.
    shape: Option<(Size, f64)>,
    zooms: Zooms,
    /// How many screenshots are being taken.
    shots: usize,
    /// When the last of them was asked for.
    shot_at: Option<Instant>,
    /// A new size is waiting for them.
    overdue: bool,
}

impl State {
    /// Then a document that arrives must not take the page's place before the picture is taken.
    pub fn is_acted_on_while_shot(&self) -> bool {
        self.pane.shots > 0 && self.guard.is_performing()
    }

    /// Whether a screenshot is being taken that leaves the screen as it is. A scaled one is changed for it.
    pub fn takes_input_while_shot(&self) -> bool {
        self.pane.shots > 0 && self.scale == 1.0 && self.device.is_none() && !self.pane.overdue
    }

    fn site(&self) -> String {
        self.main_frame().and_then(|frame| site::of(&frame.url)).unwrap_or_default()
    }

    pub fn zoom(&self) -> u16 {
        self.pane.zooms.lock().get(&self.site()).copied().filter(|zoom| STEPS.contains(zoom)).unwrap_or(USUAL)
    }

    pub fn resize(&mut self, size: Size, density: f64) {
        let size = Size { width: size.width.clamp(100, 8000), height: size.height.clamp(100, 8000) };
        self.pane.shape = Some((size, if density.is_finite() { density.clamp(0.5, 4.0) } else { 1.0 }));
        self.follow_zoom();
    }

    /// Gives the pages the size that the pane and the site in front call for, unless they have it.
    pub fn follow_zoom(&mut self) {
        let Some((size, density)) = self.pane.shape else { return };
        let zoom = self.zoom();
        let side = |pixels: u32| (pixels * u32::from(USUAL)).div_ceil(zoom.into());
        let viewport = Size { width: side(size.width), height: side(size.height) };
        let scale = (density * f64::from(zoom) / f64::from(USUAL)).min(LARGEST_SCALE);
        let differs = (viewport, scale) != (self.viewport, self.scale);
        self.pane.overdue = differs && self.pane.shots > 0;
        if differs && !self.pane.overdue {
            (self.viewport, self.scale) = (viewport, scale);
            self.pages.iter().for_each(|page| self.fit(&page.session));
        }
    }

    /// How much larger than the viewport the surface is that Chromium draws on and takes input from.
    fn magnification(&self) -> f64 {
        if self.device.is_some() { 1.0 } else { self.scale }
    }

    /// Gives a page the tab's size. A screencast shows the surface and ignores the pixel ratio, so the surface is
    /// enlarged to have a pixel for each of the screen's.
    pub fn fit(&self, page: &Session) {
        let (Size { width, height }, by) = (self.viewport, self.magnification());
        let metrics = SetDeviceMetricsOverrideParams::new(width, height, self.scale, self.device.is_some());
        if by == 1.0 {
            return page.post(metrics);
        }
        page.post(SetDeviceMetricsOverrideParams { scale: Some(by), dont_set_visible_size: Some(true), ..metrics });
        let [width, height] = [width, height].map(|side| (f64::from(side) * by).round() as u32);
        drop(page.call_raw::<IgnoredAny, _>("Emulation.setVisibleSize", &json!({ "width": width, "height": height })));
    }
}

impl Tab {
    /// A point of the viewport, as CDP's mouse events take it.
    pub(crate) fn on_surface(&self, at: Point) -> Point {
        let by = self.state().magnification();
        Point { x: at.x * by, y: at.y * by }
    }

    /// When Chromium has taken a screenshot, it puts back the size that the page had before. So a new size waits for
    /// `shot`, in a task that outlasts a caller who gives up.
    pub(super) fn hold_size_for<T: Send + 'static>(
        &self,
        shot: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        {
            let pane = &mut self.state().pane;
            (pane.shots, pane.shot_at) = (pane.shots + 1, Some(Instant::now()));
        }
        let tab = self.clone();
        tokio::spawn(async move {
            let mut shot = std::pin::pin!(shot);
            let in_time = timeout(FOR_A_SCREENSHOT, &mut shot).await;
            tab.update(|state| {
                state.pane.shots -= 1;
                state.follow_zoom();
            });
            if let Ok(taken) = in_time {
                return taken;
            }
            let taken = shot.await;
            tab.update(|state| state.pages.iter().for_each(|page| state.fit(&page.session)));
            taken
        })
    }

    /// A screenshot is of the page some frames after it was asked for, and must not show the next action.
    pub(crate) async fn await_screenshots(&self) {
        let Some(asked) = self.state().pane.shot_at else { return };
        self.until(asked + TO_POSE, |state| (state.pane.shots == 0 || state.obstacle().is_some()).then_some(())).await;
    }

    /// What was seen of a page that is about to change its size would be wrong at once.
    pub(super) async fn await_size(&self) {
        self.until(Instant::now() + 2 * FOR_A_SCREENSHOT, |state| (!state.pane.overdue).then_some(())).await;
    }

    pub fn zoom_by_site(&self, zooms: Zooms) {
        self.update(|state| {
            state.pane.zooms = zooms;
            state.follow_zoom();
        });
    }

    /// Zooms the site that is showing.
    pub fn zoom(&self, change: ZoomChange) {
        self.update(|state| {
            let (site, now) = (state.site(), state.zoom());
            let next = match change {
                ZoomChange::In => STEPS.into_iter().find(|step| *step > now),
                ZoomChange::Out => STEPS.into_iter().rfind(|step| *step < now),
                ZoomChange::Reset => Some(USUAL),
            };
            match next.unwrap_or(now) {
                USUAL => state.pane.zooms.lock().remove(&site),
                zoom => state.pane.zooms.lock().insert(site, zoom),
            };
            state.follow_zoom();
        });
    }
}
