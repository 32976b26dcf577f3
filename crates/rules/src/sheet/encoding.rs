//! A CSV file's bytes as text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::SheetError;
use crate::text::is_meant_as_utf8;

/// With every line ending as `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<String, SheetError> {
    let (encoding, bom) = Encoding::for_bom(bytes).map_or_else(|| guess(bytes).map(|guess| (guess, 0)), Ok)?;
    let (text, broken) = encoding.decode_without_bom_handling(&bytes[bom..]);
    if text.contains('\0') {
        return Err(SheetError::NotASheet);
    }
    if broken {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(SheetError::Encoding(line_after(sound.as_bytes())));
    }
    // Files that were joined have further byte order marks, and DOS ended a file with Ctrl-Z.
    Ok(text.trim_end_matches('\u{1a}').replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

fn guess(bytes: &[u8]) -> Result<&'static Encoding, SheetError> {
    if bytes.starts_with(b"%PDF") {
        return Err(SheetError::NotASheet);
    }
    let zeros = |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even + odd > 0 {
        let is_utf16 = even.max(odd) > bytes.len() / 8 && even.min(odd) * 4 < even.max(odd);
        return is_utf16.then_some(if odd > even { UTF_16LE } else { UTF_16BE }).ok_or(SheetError::NotASheet);
    }
    if is_meant_as_utf8(bytes) {
        return Ok(UTF_8);
    }
    // Western words never have four accented letters in a row. Cyrillic, Greek and Asian code pages do.
    match bytes.windows(4).position(|run| run.iter().all(|byte| *byte > 0x7F && *byte != 0xA0)) {
        Some(at) => Err(SheetError::Encoding(line_after(&bytes[..at]))),
        None => Ok(WINDOWS_1252),
    }
}

fn line_after(text: &[u8]) -> usize {
    text.split(|byte| *byte == b'\n').count()
}
