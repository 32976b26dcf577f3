//! The named values that a request carries, in its query and in a form, multipart or JSON body.

use std::ops::RangeInclusive;

use serde_json::Value;
use tiller_protocol::FieldValue;
use url::{Url, form_urlencoded};

use super::Outgoing;
use crate::text::{Phrases, clip, identifier_words};

const MOST_SHOWN: usize = 12;
const LONGEST_SHOWN: usize = 300;
const PLUMBING: [&str; 5] = ["_method", "query", "operationName", "operations", "jsonrpc"];
const CONFIDENTIAL: Phrases = Phrases(
    "password, password1, password2, passwd, pwd, pass, passcode, pin, secret, token, csrf, csrfmiddlewaretoken, key, \
     otp, code, card, cardnumber, cc, cvc, cvv",
);
const CARD_CODES: Phrases = Phrases("cvc, cvc2, cvv, cvv2, cvn, csc, security code, card code, verification value");

#[derive(Default)]
pub(super) struct Fields {
    /// From the query or a form.
    plain: Vec<(String, String)>,
    /// From JSON, each by its path: `variables.id`. The operations of a batch share their paths.
    structured: Vec<(String, String)>,
}

impl Fields {
    pub fn of(request: &Outgoing, url: &Url) -> Self {
        let mut fields = Self { plain: url.query_pairs().into_owned().collect(), ..Self::default() };
        let kind = request.header("content-type").unwrap_or_default();
        // Servers often read a body by its looks, whatever type it claims.
        if let Some((_, boundary)) = kind.split_once("boundary=").filter(|_| kind.starts_with("multipart/")) {
            let boundary = format!("--{}", boundary.split(';').next().unwrap_or_default().trim_matches('"'));
            fields.plain.extend(request.body.split(&boundary).filter_map(part));
        } else if let Ok(json) = serde_json::from_str(&request.body) {
            fields.flatten("", &json);
        } else if request.body.contains('=') {
            fields.plain.extend(form_urlencoded::parse(request.body.as_bytes()).into_owned());
        }
        // This is how GraphQL travels beside a file.
        let operations = fields.all("operations").find_map(|text| serde_json::from_str(text).ok());
        fields.flatten("", &operations.unwrap_or_default());
        fields
    }

    fn flatten(&mut self, path: &str, value: &Value) {
        match value {
            Value::Null => {}
            Value::Array(items) => items.iter().for_each(|item| self.flatten(path, item)),
            Value::Object(entries) => {
                for (name, value) in entries {
                    self.flatten(&if path.is_empty() { name.clone() } else { format!("{path:.80}.{name}") }, value);
                }
            }
            Value::String(text) => self.structured.push((clip(path, 160), text.clone())),
            other => self.structured.push((clip(path, 160), other.to_string())),
        }
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.plain.iter().chain(&self.structured).filter(move |(own, _)| own.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    pub fn plain(&self) -> &[(String, String)] {
        &self.plain
    }

    /// A card's number and its security code, which is all that a payment needs.
    pub fn hold_a_card(&self) -> bool {
        let all = || self.plain.iter().chain(&self.structured);
        let is_code =
            |(name, value): &(String, String)| CARD_CODES.within(&identifier_words(name)) && is_digits(value, 3..=4);
        all().any(|(_, value)| is_card_number(value)) && all().any(is_code)
    }

    pub fn shown(&self) -> Vec<FieldValue> {
        let all = self.plain.iter().chain(&self.structured);
        let telling = all.filter(|(name, value)| !value.is_empty() && !PLUMBING.contains(&name.as_str()));
        let show = |(name, value): &(String, String)| {
            let value = match value.chars().count() {
                _ if is_card_number(value) || CONFIDENTIAL.within(&identifier_words(name)) => "••••".to_owned(),
                // A secret that was cut in two would no longer be recognised, and masked.
                length if length > LONGEST_SHOWN => format!("({length} characters)"),
                _ => value.clone(),
            };
            FieldValue { label: clip(name.trim_start_matches("variables."), 80), value }
        };
        telling.take(MOST_SHOWN).map(show).collect()
    }
}

fn is_digits(text: &str, count: RangeInclusive<usize>) -> bool {
    count.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_card_number(text: &str) -> bool {
    is_digits(&text.replace([' ', '-'], ""), 13..=19)
}

/// One part of a multipart body. A file stands as its name.
fn part(text: &str) -> Option<(String, String)> {
    let (head, content) = text.split_once("\r\n\r\n")?;
    let attribute = |name: &str| head.split_once(name)?.1.split('"').next();
    let value = attribute(" filename=\"").unwrap_or_else(|| content.trim_end_matches("\r\n"));
    Some((attribute(" name=\"")?.to_owned(), value.to_owned()))
}
