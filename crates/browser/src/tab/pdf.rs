//! Reads a PDF, whose viewer shows nothing to a script, and saves a page as one.
//!
//! The bytes are kept as they arrive, since a link that works once, or a POST, cannot be asked for again.

use std::{fs, sync::Arc};

use chromiumoxide::cdp::browser_protocol::{fetch::GetResponseBodyParams, page::PrintToPdfParams};
use serde_json::json;
use tiller_protocol::{Node, Ref};

use super::{Tab, decode, files};
use crate::{
    BrowserError,
    cdp::{Session, events::Paused},
};

const MIME_TYPE: &str = "application/pdf";
const LARGEST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Pdf {
    pub showing: bool,
    arriving: Option<Vec<u8>>,
    bytes: Option<Vec<u8>>,
    text: Option<Arc<str>>,
}

impl Pdf {
    pub fn commit(&mut self, mime_type: &str) {
        *self = Self { showing: mime_type == MIME_TYPE, bytes: self.arriving.take(), ..Self::default() };
    }
}

/// For a PDF, what must be done before its answer goes on.
pub fn keeping(tab: &Tab, session: &Session, paused: &Paused) -> Option<impl Future<Output = ()> + use<>> {
    let headers = paused.response_headers.as_deref().unwrap_or_default();
    let header = |name: &str| {
        let found = headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| header.value.trim().to_ascii_lowercase()).unwrap_or_default()
    };
    let shown =
        header("content-type").starts_with(MIME_TYPE) && !header("content-disposition").starts_with("attachment");
    if !shown || header("content-length").parse().is_ok_and(|length: usize| length > LARGEST_BYTES) {
        return None;
    }
    let body = session.call(GetResponseBodyParams::new(paused.request_id.clone()));
    let (tab, frame) = (tab.clone(), paused.frame_id.clone());
    Some(async move {
        let bytes =
            body.await.and_then(|body| if body.base64_encoded { decode(&body.body) } else { Ok(body.body.into()) });
        if let Some(frame) = tab.state().frames.get_mut(&frame) {
            frame.pdf.arriving = bytes.inspect_err(|error| tracing::warn!(%error, "a PDF could not be kept")).ok();
        }
    })
}

impl Tab {
    /// Prints the page into the download folder. A page that is a PDF already is saved as it came.
    pub(crate) async fn save_pdf(&self, name: Option<&str>) -> Result<(), BrowserError> {
        let (own, name, folder) = {
            let mut state = self.state();
            let wanted = state.downloads.take_name(name).filter(|name| !name.trim().is_empty());
            let name = wanted.unwrap_or_else(|| state.last_snapshot.title.clone());
            let name = files::safe_name(&state.downloads.mask.text(&name));
            let own = state.main_frame().filter(|frame| frame.pdf.showing).and_then(|frame| frame.pdf.bytes.clone());
            (own, name, state.downloads.folder.clone())
        };
        let print = PrintToPdfParams { print_background: Some(true), ..PrintToPdfParams::default() };
        let bytes = match own {
            Some(bytes) => bytes,
            None => decode(self.answer(self.session()?.call(print)).await?.data.as_ref())?,
        };
        let name = if name.to_lowercase().ends_with(".pdf") { name } else { format!("{name}.pdf") };
        let path = files::save(&folder, &name, |path| fs::write(path, bytes)).map_err(BrowserError::file(folder))?;
        self.update(|state| state.downloads.add(path));
        Ok(())
    }

    /// The lines of the PDF that a frame shows.
    pub(super) async fn pdf_lines(&self, frame: &str) -> Result<Vec<Node>, BrowserError> {
        let known = self.state().frames.get(frame).map(|frame| {
            let unread = frame.pdf.bytes.as_ref().filter(|_| frame.pdf.text.is_none());
            (frame.pdf.text.clone(), unread.cloned(), frame.url.starts_with("blob:"), frame.document)
        });
        let (text, mut bytes, scripted, document) = known.ok_or(BrowserError::Replaced)?;
        let text = match text {
            Some(text) => text,
            None => {
                if bytes.is_none() && scripted {
                    bytes = self
                        .call::<Option<String>>(frame, "ownBytes", json!([]))
                        .await?
                        .as_deref()
                        .map(decode)
                        .transpose()?;
                }
                let text = Arc::from(extract(bytes).await);
                if let Some(frame) = self.state().frames.get_mut(frame).filter(|frame| frame.document == document) {
                    frame.pdf.text = Some(Arc::clone(&text));
                }
                text
            }
        };
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let node = |(line, name)| Node { id: Ref::Text(line), name, line, ..Node::default() };
        Ok((1..).zip(lines.filter(|line| !line.is_empty())).map(node).collect())
    }
}

async fn extract(bytes: Option<Vec<u8>>) -> String {
    let Some(bytes) = bytes else { return "(This PDF is too large to read.)".to_owned() };
    // The library panics on some damaged files, which ends only this task.
    match tokio::task::spawn_blocking(move || pdf_extract::extract_text_from_mem(&bytes)).await {
        Ok(Ok(text)) if text.trim().is_empty() => "(This PDF has no text: it may be a scan.)".to_owned(),
        Ok(Ok(text)) => text,
        Ok(Err(error)) => format!("(This PDF cannot be read: {error}.)"),
        Err(_) => "(This PDF cannot be read: it is damaged.)".to_owned(),
    }
}
