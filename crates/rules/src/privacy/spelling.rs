//! The ways in which a page or an address may write a value.

use std::collections::BTreeSet;

use base64::{
    Engine,
    prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD},
};
use encoding_rs::{
    BIG5, EUC_JP, Encoding, GBK, ISO_8859_15, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use percent_encoding::percent_decode_str;

/// Stands between texts that are searched as one, such as a page's nodes.
pub(super) const SEAM: char = '\u{1f}';
/// A shorter run of base64 turns up by chance.
const SHORTEST_BASE64: usize = 6;

/// A space, also as a form writes it, in an address that may itself be inside another.
pub(super) const SPACE: &str = r"(?:[\s\x1f+]|%(?:25)*2[0Bb])";
/// A form is sent in its page's encoding.
const ENCODINGS: [&Encoding; 9] =
    [UTF_8, WINDOWS_1252, ISO_8859_15, WINDOWS_1250, WINDOWS_1251, SHIFT_JIS, EUC_JP, GBK, BIG5];

/// A pattern for the value, with each character as it is, escaped or percent-encoded. `gap` may stand between any two.
pub(super) fn spelt(value: &str, gap: &str) -> String {
    let word = |word: &str| word.chars().map(character).collect::<Vec<_>>().join(gap);
    value.split_whitespace().map(word).collect::<Vec<_>>().join(&format!("{SPACE}+"))
}

fn percent_encoded(byte: u8) -> String {
    format!("%(?:25)*(?i-u:{byte:02x})")
}

/// The ways in which a letter outside ASCII is written in an address, in JSON and in HTML.
fn foreign(written: &str) -> String {
    let byte = |byte: &u8| match char::from(*byte) {
        plain if plain.is_ascii() => format!("(?:{}|{})", regex::escape(&plain.to_string()), percent_encoded(*byte)),
        _ => percent_encoded(*byte),
    };
    // An encoding that lacks the letter gives its HTML number.
    let mut ways: BTreeSet<String> =
        ENCODINGS.iter().map(|it| it.encode(written).0.iter().map(byte).collect()).collect();
    ways.insert(written.encode_utf16().map(|unit| format!(r"(?:\\+|%)u(?i-u:{unit:04x})")).collect());
    ways.extend(written.chars().map(|letter| format!("&#(?:{0}|x(?i-u:{0:x}));", u32::from(letter))));
    Vec::from_iter(ways).join("|")
}

fn character(letter: char) -> String {
    let mut buffer = [0; 4];
    let written = &*letter.encode_utf8(&mut buffer);
    let encoded = if letter.is_ascii() { written.bytes().map(percent_encoded).collect() } else { foreign(written) };
    let entity = match letter {
        '&' => "&amp;|",
        '<' => "&lt;|",
        '>' => "&gt;|",
        '"' => "&quot;|",
        '\'' => "&#0?39;|&#x27;|",
        _ => "",
    };
    let escapes = if letter.is_ascii_punctuation() { r"\\*" } else { "" };
    format!("(?:{entity}{encoded}|{escapes}{})", regex::escape(written))
}

/// A pattern for the value in hexadecimal, and in base64 wherever it stands in what was encoded.
pub(super) fn encoded(value: &str) -> String {
    let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
    let shifted = (0..3).filter_map(|shift| {
        let bytes = [&[0; 2][..shift], value.as_bytes()].concat();
        let text = BASE64_STANDARD_NO_PAD.encode(&bytes);
        // The characters at each end also hold bits of the value's neighbours.
        let own = text.get([0, 2, 3][shift]..bytes.len() * 4 / 3).filter(|own| own.len() >= SHORTEST_BASE64)?;
        let own = own.replace('+', "(?:[-+ ]|%2[Bb])").replace('/', "(?:[/_]|%2[Ff])");
        Some(format!("|[A-Za-z0-9]?{own}[A-Za-z0-9]?(?:=|%3[Dd]){{0,2}}"))
    });
    format!("(?i-u:{hex}){}", shifted.collect::<String>())
}

pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The text, and what it says once its percent-encoding or base64 is undone.
pub fn readings(text: &str) -> Vec<String> {
    let mut found = vec![text.to_owned()];
    if text.contains(['%', '+']) {
        found.push(decoded(&text.replace('+', " ")));
    }
    let runs = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"+-_".contains(letter));
    let decoded = runs
        .filter(|run| run.len() >= SHORTEST_BASE64)
        .filter_map(|run| String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(run.replace('+', "-")).ok()?).ok());
    found.extend(decoded);
    found
}
