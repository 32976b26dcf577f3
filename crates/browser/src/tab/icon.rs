//! A site's icon, as pixels that Tiller has written itself.

use std::{io::Cursor, time::Duration};

use base64::{Engine, prelude::BASE64_STANDARD};
use chromiumoxide::cdp::browser_protocol::{
    io::{CloseParams, ReadParams, StreamHandle},
    network::{LoadNetworkResourceOptions, LoadNetworkResourceParams},
};
use image::{ImageFormat, ImageReader, Limits};
use serde::Deserialize;
use serde_json::json;

use super::{Tab, decode};
use crate::{BrowserError, cdp::Session};

/// In pixels: sharp at twice the usual density.
const SIDE: u32 = 32;
const MOST_BYTES: usize = 512 * 1024;
const TO_FETCH: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Loaded {
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    stream: Option<StreamHandle>,
}

/// Decodes a small PNG in base64 and encodes it again, so that only its pixels are left.
pub fn redrawn_icon(base64: &str) -> Option<String> {
    let png = BASE64_STANDARD.decode(base64).ok().filter(|png| png.len() <= MOST_BYTES)?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height, limits.max_alloc) = (Some(SIDE), Some(SIDE), Some(1 << 20));
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(limits);
    let pixels = reader.decode().ok()?.into_rgba8();
    let mut clean = Cursor::new(Vec::new());
    pixels.write_to(&mut clean, ImageFormat::Png).ok()?;
    pixels.pixels().any(|pixel| pixel[3] > 0).then(|| BASE64_STANDARD.encode(clean.into_inner()))
}

impl Tab {
    /// The first of these addresses that gives a picture.
    pub(super) async fn first_icon(&self, page: &str, addresses: &[String]) -> Result<Option<String>, BrowserError> {
        let session = self.state().page_mut(page).ok_or(BrowserError::TabClosed)?.session.clone();
        for address in addresses {
            let bytes = match address.split_once(':') {
                Some(("data", _)) => data_url::DataUrl::process(address)
                    .ok()
                    .and_then(|url| url.decode_to_vec().ok())
                    .map(|(bytes, _)| bytes),
                Some(("http" | "https", _)) if !self.is_closed_site(address) => {
                    let fetched = tokio::time::timeout(TO_FETCH, fetch(&session, page, address)).await;
                    let fetched = fetched.map_err(|_| BrowserError::Hung(TO_FETCH.as_secs()))?;
                    fetched.inspect_err(|error| tracing::debug!(%error, "an icon was not fetched")).ok().flatten()
                }
                _ => None,
            };
            let Some(bytes) = bytes.filter(|bytes| !bytes.is_empty()) else { continue };
            let drawn: Option<String> =
                self.await_call(page, "drawIcon", json!([BASE64_STANDARD.encode(bytes), SIDE])).await?;
            if let Some(icon) = drawn.as_deref().and_then(redrawn_icon) {
                return Ok(Some(icon));
            }
        }
        Ok(None)
    }
}

/// The browser asks on the page's behalf, with its proxy and cookies. It is no request of the page's own, so neither
/// the network guard nor settling hears of it.
async fn fetch(session: &Session, frame: &str, url: &str) -> Result<Option<Vec<u8>>, BrowserError> {
    let load = LoadNetworkResourceParams {
        frame_id: Some(frame.to_owned().into()),
        ..LoadNetworkResourceParams::new(url, LoadNetworkResourceOptions::new(false, true))
    };
    let Some(stream) = session.call_as::<Loaded, _>(load).await?.resource.stream else { return Ok(None) };
    let read = async {
        let mut bytes = Vec::new();
        while bytes.len() <= MOST_BYTES {
            let piece = session.call(ReadParams { size: Some(1 << 17), ..ReadParams::new(stream.clone()) }).await?;
            bytes.extend(if piece.base64_encoded == Some(true) {
                decode(&piece.data)?
            } else {
                piece.data.into_bytes()
            });
            if piece.eof {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }
    .await;
    session.post(CloseParams::new(stream));
    read
}
