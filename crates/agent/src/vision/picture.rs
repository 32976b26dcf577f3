//! A screenshot made fit for a model: secrets blacked out, scaled, and with its controls numbered.
//!
//! All of it is done to the picture. Nothing is drawn in the page, where the page could see it or hide it.

use std::sync::Arc;

use image::{ImageError, ImageFormat, codecs::jpeg::JpegEncoder, imageops};
use sha2::{Digest, Sha256};
use tiller_protocol::{Action, Node, Point, Provider, Rect, Ref, Size, Snapshot};

use super::{Shot, drawing, is_picture};
use crate::{
    EngineError,
    run::{Fault, Run},
};

const QUALITY: u8 = 85;
/// More would bury the page.
const MOST_MARKS: usize = 150;
/// Gemini is trained to point on a grid of this size, whatever the picture's.
const GEMINI_GRID: Size = Size { width: 1000, height: 1000 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    None,
    /// Each control in view gets the number of its ref.
    Controls,
}

#[derive(Clone)]
pub struct Picture {
    pub jpeg: Vec<u8>,
    /// The range of the coordinates that the model is asked for.
    pub grid: Size,
    viewport: Size,
    marks: Vec<u32>,
}

impl Picture {
    /// Leaves the run's snapshot matching the picture. The inner `Err` says why there is none.
    pub async fn take(run: &mut Run, marks: Marks) -> Result<Result<Self, String>, Fault> {
        let Some(eyes) = run.models.planner.clone() else { return Ok(Err("No model is set.".into())) };
        run.observe().await?;
        if let Some(hidden) = hidden_canvas(&run.page) {
            run.act_aside(Action::ScrollTo { target: hidden.into() }).await?;
        }
        let Shot { jpeg: shot, places: mut secret, .. } = match run.album.capture().await {
            Ok(Some(shot)) => shot,
            Ok(None) => return Ok(Err("No picture of this page may be shown.".into())),
            Err(error) => return Ok(Err(error.to_string())),
        };
        secret.extend(password_fields(&run.page));
        run.observe().await?;
        secret.extend(password_fields(&run.page));

        let (page, limit) = (Arc::clone(&run.page), eyes.image_limit());
        let made = tokio::task::spawn_blocking(move || Self::make(&shot, &page, &secret, marks, limit));
        Ok(match made.await.map_err(EngineError::from)? {
            Ok(picture) if eyes.choice().provider == Provider::Gemini => Ok(Self { grid: GEMINI_GRID, ..picture }),
            Ok(picture) => Ok(picture),
            Err(error) => Err(format!("The screenshot could not be read: {error}.")),
        })
    }

    fn make(shot: &[u8], page: &Snapshot, secret: &[Rect], marks: Marks, limit: u32) -> Result<Self, ImageError> {
        let mut image = image::load_from_memory_with_format(shot, ImageFormat::Jpeg)?.into_rgb8();
        // One pixel to a CSS pixel is plenty, however dense the screen.
        let viewport = page.viewport;
        let longest = image.width().max(image.height());
        let shrink = f64::from(limit.min(viewport.width.max(viewport.height)).max(1)) / f64::from(longest);
        if shrink < 1.0 {
            let shrunk = |side: u32| (f64::from(side) * shrink).round().max(1.0) as u32;
            image = imageops::thumbnail(&image, shrunk(image.width()), shrunk(image.height()));
        }
        let scale = f64::from(image.width()) / f64::from(viewport.width.max(1));
        let scaled = |rect: &Rect| drawing::scaled(rect, scale);

        secret.iter().for_each(|rect| drawing::black_out(&mut image, scaled(rect)));
        let controls =
            page.nodes.iter().filter(|node| marks == Marks::Controls && node.role.is_control() && !node.out_of_sight);
        let numbered = controls
            .filter_map(|node| if let Ref::Element(number) = node.id { Some((number, node.rect)) } else { None });
        let numbered: Vec<_> = numbered.take(MOST_MARKS).collect();
        numbered.iter().for_each(|(number, rect)| drawing::mark(&mut image, scaled(rect), *number));

        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image)?;
        let grid = Size { width: image.width(), height: image.height() };
        Ok(Self { jpeg, grid, viewport, marks: numbered.into_iter().map(|(number, _)| number).collect() })
    }

    #[cfg(test)]
    pub fn blank() -> Self {
        Self { jpeg: Vec::new(), grid: Size::default(), viewport: Size::default(), marks: Vec::new() }
    }

    pub(super) fn digest(&self) -> [u8; 32] {
        Sha256::digest(&self.jpeg).into()
    }

    pub(super) fn has_mark(&self, number: u32) -> bool {
        self.marks.contains(&number)
    }

    /// A point of the grid in the viewport's CSS pixels, unless it is off the picture.
    pub(super) fn on_page(&self, x: f64, y: f64) -> Option<Point> {
        let along = |at: f64, grid: u32, side: u32| {
            (0.0..=f64::from(grid)).contains(&at).then(|| at / f64::from(grid) * f64::from(side))
        };
        Some(Point {
            x: along(x, self.grid.width, self.viewport.width)?,
            y: along(y, self.grid.height, self.viewport.height)?,
        })
    }
}

/// A canvas to scroll to, if no picture is in view.
fn hidden_canvas(page: &Snapshot) -> Option<Node> {
    let in_view = page.nodes.iter().any(|node| is_picture(node) && !node.out_of_sight);
    page.nodes.iter().find(|node| !in_view && node.role == tiller_protocol::Role::Canvas).cloned()
}

/// Their dots tell a password's length.
fn password_fields(page: &Snapshot) -> Vec<Rect> {
    let is_one = |node: &&Node| node.is_password() || node.hints.autocomplete.contains("password");
    page.nodes.iter().filter(is_one).map(|node| node.rect).collect()
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};
    use tiller_protocol::Role;

    use super::*;

    const VIEWPORT: Size = Size { width: 400, height: 200 };

    fn white_shot(ratio: f64) -> Vec<u8> {
        let image = RgbImage::from_pixel((400.0 * ratio) as u32, (200.0 * ratio) as u32, Rgb([255; 3]));
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode_image(&image).unwrap();
        jpeg
    }

    #[test]
    fn places_and_points_are_right_at_any_pixel_ratio_and_limit() {
        let page = Snapshot { viewport: VIEWPORT, ..Snapshot::default() };
        let secret = Rect { x: 280.0, y: 130.0, width: 40.0, height: 40.0 };
        for (ratio, limit, width) in [(1.0, 1000, 400), (2.0, 1000, 400), (1.5, 200, 200), (0.5, 1000, 200)] {
            let picture = Picture::make(&white_shot(ratio), &page, &[secret], Marks::None, limit).unwrap();
            let image = image::load_from_memory(&picture.jpeg).unwrap().into_rgb8();
            assert_eq!((image.width(), image.height()), (width, width / 2));
            let (x, y) = (width * 3 / 4, width * 3 / 8);
            assert!(image.get_pixel(x, y)[0] < 30 && image.get_pixel(x / 2, y)[0] > 220, "at ratio {ratio}");
            assert_eq!(picture.on_page(x.into(), y.into()), Some(secret.center()));
            assert_eq!(picture.on_page(f64::from(width) + 1.0, 5.0), None);
        }
    }

    #[test]
    fn only_controls_in_view_are_marked_and_wild_rectangles_do_no_harm() {
        let node = |number, role, x: f64, out_of_sight| {
            let rect = Rect { x, y: -5.0, width: 1e12, height: 30.0 };
            Node { id: Ref::Element(number), role, rect, out_of_sight, ..Node::default() }
        };
        let nodes = vec![
            node(1, Role::Button, -1e9, false),
            node(2, Role::Canvas, 0.0, false),
            node(3, Role::Link, 0.0, true),
            node(4_000_000_000, Role::Link, f64::NAN, false),
        ];
        let page = Snapshot { viewport: VIEWPORT, nodes, ..Snapshot::default() };
        assert_eq!(
            Picture::make(&white_shot(1.0), &page, &[], Marks::Controls, 1000).unwrap().marks,
            [1, 4_000_000_000]
        );
    }
}
