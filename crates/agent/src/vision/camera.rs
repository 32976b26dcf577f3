//! Taking a screenshot that shows nothing hidden.

use std::sync::Arc;

use image::{ImageError, ImageFormat, codecs::jpeg::JpegEncoder};
use tiller_browser::Tab;
use tiller_protocol::{Overflow, Rect, Size, Snapshot};
use tiller_rules::privacy::{Covered, Veil};

use super::drawing;
use crate::{
    EngineError,
    run::{Fault, Journal},
};

const QUALITY: u8 = 75;

#[derive(Clone)]
pub struct Camera {
    tab: Tab,
    journal: Arc<Journal>,
    shade: Arc<Shade>,
}

/// What the run's latest snapshot hid.
#[derive(Default)]
struct Shade {
    veil: Veil,
    places: Vec<Rect>,
    forbidden: bool,
    view: (u64, Overflow, Size),
}

/// A screenshot as it was taken, and the places that must be covered before anyone sees it.
pub struct Shot {
    pub(super) jpeg: Vec<u8>,
    pub(super) places: Vec<Rect>,
    viewport: Size,
}

impl Camera {
    pub fn new(tab: Tab, journal: Arc<Journal>) -> Self {
        Self { tab, journal, shade: Arc::default() }
    }

    pub fn shade(&mut self, veil: &Veil, covered: &Covered, page: &Snapshot) {
        let (veil, places, forbidden) = (veil.clone(), covered.places.clone(), covered.no_picture);
        self.shade = Arc::new(Shade { veil, places, forbidden, view: view(page) });
    }

    pub fn is_forbidden(&self) -> bool {
        self.shade.forbidden
    }

    /// Whether a picture that is taken late could show something hidden.
    pub fn is_wary(&self) -> bool {
        self.shade.veil.is_needed() || !self.journal.mask().is_empty()
    }

    /// Whatever showed something hidden just before or just after the shot is to be covered. `None` if that cannot be
    /// told, or the site forbids pictures.
    pub async fn capture(&self) -> Result<Option<Shot>, Fault> {
        if self.shade.forbidden {
            return Ok(None);
        }
        let jpeg = self.tab.screenshot().await?;
        let (mut veil, mut places) = (self.shade.veil.clone(), self.shade.places.clone());
        veil.hide(&self.journal.mask().only(|_| true));
        if veil.is_needed() {
            let mut page = self.tab.observe().await?;
            let covered = veil.cover(&mut page);
            places.extend(covered.places);
            if covered.no_picture || (view(&page) != self.shade.view && !places.is_empty()) {
                return Ok(None);
            }
        }
        let viewport = self.shade.view.2;
        places.retain(|it| it.y < f64::from(viewport.height) && it.y + it.height >= 0.0);
        Ok(Some(Shot { jpeg, places, viewport }))
    }
}

fn view(page: &Snapshot) -> (u64, Overflow, Size) {
    (page.document, Overflow { below: 0.0, right: 0.0, ..page.overflow }, page.viewport)
}

impl Shot {
    /// The JPEG, with its places blacked out.
    pub async fn develop(self) -> Result<Vec<u8>, Fault> {
        if self.places.is_empty() {
            return Ok(self.jpeg);
        }
        let covered = tokio::task::spawn_blocking(move || self.cover()).await.map_err(EngineError::from)?;
        covered.map_err(|error| tiller_browser::BrowserError::Unreadable(error.to_string()).into())
    }

    fn cover(&self) -> Result<Vec<u8>, ImageError> {
        let mut image = image::load_from_memory_with_format(&self.jpeg, ImageFormat::Jpeg)?.into_rgb8();
        let scale = f64::from(image.width()) / f64::from(self.viewport.width.max(1));
        self.places.iter().for_each(|rect| drawing::black_out(&mut image, drawing::scaled(rect, scale)));
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image)?;
        Ok(jpeg)
    }
}
