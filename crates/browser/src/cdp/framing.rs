//! Messages on a pipe or socket: JSON, each ended by a zero byte.

use std::{borrow::Cow, io};

use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt},
    sync::mpsc::UnboundedReceiver,
};

/// `None` once the other side has closed.
pub async fn read_message(from: &mut (impl AsyncBufRead + Unpin)) -> Option<String> {
    let mut bytes = Vec::new();
    if let Err(error) = from.read_until(0, &mut bytes).await {
        tracing::debug!(%error, "a CDP stream broke");
    }
    bytes.pop().filter(|last| *last == 0)?;
    Some(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

pub async fn write_messages(
    mut messages: UnboundedReceiver<String>,
    mut to: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut batch = Vec::new();
    while messages.recv_many(&mut batch, 256).await > 0 {
        let bytes: Vec<u8> = batch.drain(..).fold(Vec::new(), |mut bytes, message| {
            bytes.extend_from_slice(message.as_bytes());
            bytes.push(0);
            bytes
        });
        to.write_all(&bytes).await?;
        to.flush().await?;
    }
    Ok(())
}

/// JavaScript strings may hold half of a surrogate pair, which Rust's may not. Each becomes U+FFFD.
pub fn well_formed(json: &str) -> Cow<'_, str> {
    let unit_at = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = Cow::Borrowed(json);
    let mut from = 0;
    while let Some(at) = json.get(from..).and_then(|rest| rest.find('\\')).map(|found| from + found) {
        from = match (unit_at(at), unit_at(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 12,
            (Some(0xD800..=0xDFFF), _) => {
                mended.to_mut().replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_pair_is_replaced_and_all_else_is_kept() {
        let json = r#""\ud83c\udf3b \ud83d \udc4d \\ud83d \u00e9 \ud83d\ud83c\udf3b""#;
        let text: String = serde_json::from_str(&well_formed(json)).unwrap();
        assert_eq!(text, "🌻 \u{fffd} \u{fffd} \\ud83d é \u{fffd}🌻");
    }
}
