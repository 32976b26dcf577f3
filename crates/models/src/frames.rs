//! Cuts a body into JSON documents, be it server-sent events, one document a line or a single document.
//!
//! The form is told from the lines themselves, because servers and gateways get the content type wrong.

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub(crate) enum Frame {
    Json(Value),
    /// OpenAI's `[DONE]`.
    Done,
}

#[derive(Default)]
pub(crate) struct Frames {
    line: Vec<u8>,
    /// Lines that are not a whole document yet.
    pending: String,
}

impl Frames {
    pub fn push(&mut self, bytes: &[u8]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend_from_slice(part);
            if part.ends_with(b"\n") {
                let line = std::mem::take(&mut self.line);
                frames.extend(self.read_line(&String::from_utf8_lossy(&line)));
            }
        }
        frames
    }

    /// At the end of the body.
    pub fn finish(&mut self) -> Vec<Frame> {
        self.push(b"\n\n")
    }

    /// What never became a document.
    pub fn leftover(&self) -> &str {
        &self.pending
    }

    fn read_line(&mut self, line: &str) -> Option<Frame> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
            return None;
        }
        let data = line.strip_prefix("data:").unwrap_or(line).trim_start();
        if data == "[DONE]" {
            return Some(Frame::Done);
        }
        // A document of several lines is parsed once, at the empty line that ends it.
        let may_be_whole = self.pending.is_empty() != line.is_empty();
        self.pending.push_str(data);
        let json = may_be_whole.then(|| serde_json::from_str(&self.pending))?.ok()?;
        self.pending.clear();
        Some(Frame::Json(json))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_form_is_read_wherever_the_network_cuts_it() {
        let bodies = [
            "\u{feff}: hello\r\n\r\nevent: x\r\ndata: {\"a\":\"é😀\"}\r\n\r\ndata:{\"b\":\r\ndata: 2}\r\n\r\n",
            "data: {\"a\":\"é😀\"}\ndata:\ndata: {\"b\":2}",
            "{\"a\":\"é😀\"}\n{\"b\":2}\n",
            "{\n  \"a\": \"é😀\"\n}\n\n{\n\n  \"b\": 2\n}",
        ];
        for body in bodies {
            for size in 1..=body.len() {
                let mut frames = Frames::default();
                let mut read: Vec<Frame> = body.as_bytes().chunks(size).flat_map(|part| frames.push(part)).collect();
                read.extend(frames.finish());
                assert_eq!(
                    read,
                    [Frame::Json(json!({"a": "é😀"})), Frame::Json(json!({"b": 2}))],
                    "{body:?} by {size}"
                );
            }
        }
    }
}
