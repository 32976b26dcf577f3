//! A step's picture as a PNG, and places in its pixels.

use std::path::Path;

use image::{
    ImageError, ImageFormat,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use serde::Serialize;
use tiller_protocol::{Rect, Size};

pub struct Png {
    pub bytes: Vec<u8>,
    pub size: Size,
}

impl Png {
    pub fn from_jpeg(jpeg: &[u8]) -> Result<Self, ImageError> {
        let (image, mut bytes) = (image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg)?, Vec::new());
        image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up))?;
        Ok(Self { bytes, size: Size { width: image.width(), height: image.height() } })
    }

    /// The size of one that an earlier export wrote.
    pub fn size_at(path: &Path) -> Option<Size> {
        image::image_dimensions(path).ok().map(|(width, height)| Size { width, height })
    }
}

#[derive(Serialize)]
pub struct Bounds {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

impl Bounds {
    /// The part of a place in the viewport that a picture shows, in that picture's pixels. With no picture, in the
    /// viewport's.
    pub fn of(rect: Rect, viewport: Size, picture: Option<Size>) -> Option<Self> {
        let size = picture.unwrap_or(viewport);
        let scale = f64::from(size.width) / f64::from(viewport.width.max(1));
        let within = |at: f64, most: u32| ((at * scale).round() as u32).min(most);
        let (x, y) = (within(rect.x, size.width), within(rect.y, size.height));
        let width = within(rect.x + rect.width, size.width).saturating_sub(x);
        let height = within(rect.y + rect.height, size.height).saturating_sub(y);
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }
}
