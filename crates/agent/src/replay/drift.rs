//! Telling when a page has come to look unlike its recorded picture.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbImage};
use tiller_protocol::{Deed, EventBody};

use super::Frame;
use crate::{
    EngineError,
    run::{Fault, Run},
};

/// Too coarse to read, so a recorded picture gives nothing away, and other names in the same places barely show.
const GRID: (u32, u32) = (48, 30);
/// How far a colour may differ, of 255, and still count as the same.
const TOLERANCE: u8 = 16;

impl Run {
    /// A step that asks for it records its picture the first time, and compares with that ever after.
    pub(super) async fn mind_drift(&mut self, frame: &mut Frame, deed: &mut Deed, place: &str) -> Result<(), Fault> {
        let Some(allowed) = deed.drift else { return Ok(()) };
        let Some(jpeg) = self.safe_screenshot().await? else {
            return Ok(self.journal.notice(format!("Step {place} has no screenshot to compare."))?);
        };
        let recorded = deed.picture.clone();
        let compared = tokio::task::spawn_blocking(move || {
            let now = image::load_from_memory(&jpeg)?.thumbnail_exact(GRID.0, GRID.1).into_rgb8();
            match recorded.as_deref().and_then(decode) {
                Some(then) => Ok(Ok(difference(&then, &now))),
                None => encode(&now).map(Err),
            }
        });
        match compared.await.map_err(EngineError::from)? {
            Ok(Ok(difference)) if difference > allowed => {
                let share = difference * 100.0;
                let text = format!("After step {place}, {share:.0}% of the page looks unlike its recorded picture.");
                self.journal.emit(EventBody::Drift { difference, text })?;
            }
            Ok(Ok(_)) => {}
            Ok(Err(picture)) => {
                deed.picture = Some(picture);
                frame.notes.push(format!("Step {place} has recorded its picture."));
            }
            Err(error) => {
                self.journal.notice(format!("The screenshot of step {place} could not be compared: {error}."))?
            }
        }
        Ok(())
    }
}

fn encode(picture: &RgbImage) -> ImageResult<String> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(BASE64_STANDARD.encode(png.into_inner()))
}

/// `None` for anything but a picture of Tiller's own.
fn decode(text: &str) -> Option<RgbImage> {
    let png = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?;
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(png), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(GRID.0), Some(GRID.1));
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgb8()).filter(|picture| picture.dimensions() == GRID)
}

/// The share of the cells that differ.
fn difference(then: &RgbImage, now: &RgbImage) -> f64 {
    let pairs = then.pixels().zip(now.pixels());
    let differing = pairs.filter(|(one, other)| one.0.iter().zip(other.0).any(|(a, b)| a.abs_diff(b) > TOLERANCE));
    differing.count() as f64 / f64::from(GRID.0 * GRID.1)
}
