//! A server's error, in any provider's form, sorted by what can be done about it.
//!
//! Statuses and codes decide wherever there are any. Servers have no code for "I lack that feature", so there the
//! message's words are all that there is to go by.

use std::time::{Duration, SystemTime};

use reqwest::{StatusCode, header::HeaderMap};
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Key,
    Forbidden,
    Quota,
    RateLimit,
    NotFound,
    /// The server's own trouble, which may pass.
    Server,
    /// Something in the request.
    Request,
}

#[derive(Debug)]
pub(crate) struct Complaint {
    pub kind: Kind,
    pub message: String,
    /// How long the server asked us to wait.
    pub wait: Option<Duration>,
    /// The server said `x-should-retry: false`.
    pub is_final: bool,
    /// The message, the codes and the parameter at fault, in lower case.
    words: String,
}

impl Complaint {
    pub fn from_response(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).map(str::trim);
        let plain = if body.trim_start().starts_with('<') { "" } else { body };
        let json = serde_json::from_str(body).unwrap_or_else(|_| Value::from(plain));
        let mut complaint = Self::read(Some(status.as_u16()), json.get(0).unwrap_or(&json));
        if complaint.message.trim().is_empty() {
            complaint.message = format!("HTTP {status}");
        }
        let milliseconds = header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000);
        let after = header("retry-after").and_then(|after| seconds(after).or_else(|| until(after)));
        complaint.wait = milliseconds.or(after).or(complaint.wait);
        complaint.is_final = header("x-should-retry") == Some("false");
        complaint
    }

    /// An error that came under status 200.
    pub fn in_stream(json: &Value) -> Option<Self> {
        let is_error = json["error"].is_object() || json["error"].as_str().is_some_and(|text| !text.is_empty());
        let status = json["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok());
        is_error.then(|| Self::read(status.filter(|status| (400..600).contains(status)), json))
    }

    fn read(status: Option<u16>, json: &Value) -> Self {
        let error = json.get("error").filter(|error| !error.is_null()).unwrap_or(json);
        let message = [&error["message"], &json["message"], &json["detail"], error]
            .into_iter()
            .find(|part| !part.is_null() && part.as_object().is_none_or(|fields| !fields.is_empty()))
            .map_or_else(String::new, |part| part.as_str().map_or_else(|| part.to_string(), str::to_owned));

        // Google puts the reason, the quota's name and the time to wait in `details`.
        let details = error["details"].as_array().map_or(&[][..], Vec::as_slice);
        let reasons = details.iter().map(|detail| &detail["reason"]);
        let codes: Vec<&str> = [&error["code"], &error["type"], &error["status"]]
            .into_iter()
            .chain(reasons)
            .filter_map(Value::as_str)
            .collect();
        let daily = (details.iter().filter_map(|detail| detail["violations"].as_array()).flatten())
            .any(|violation| violation["quotaId"].as_str().is_some_and(|quota| quota.contains("PerDay")));
        let wait = details.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?));

        let words = format!(" {message} {} {}", codes.join(" "), error["param"].as_str().unwrap_or("")).to_lowercase();
        let has = |wanted: &[&str]| wanted.iter().any(|code| codes.contains(code));
        let kind = match status {
            _ if daily || has(&["insufficient_quota", "billing_error", "billing_hard_limit_reached"]) => Kind::Quota,
            _ if has(&["invalid_api_key", "authentication_error", "API_KEY_INVALID"]) => Kind::Key,
            // Anthropic gives an empty account no code of its own.
            Some(400) if words.contains("credit balance") => Kind::Quota,
            Some(401) => Kind::Key,
            Some(402) => Kind::Quota,
            Some(403) => Kind::Forbidden,
            Some(300..400 | 404 | 405) => Kind::NotFound,
            Some(429) => Kind::RateLimit,
            Some(408 | 409 | 500 | 502..) => Kind::Server,
            Some(_) => Kind::Request,
            None if has(&["rate_limit_error", "rate_limit_exceeded"]) => Kind::RateLimit,
            None if has(&["invalid_request_error"]) => Kind::Request,
            None => Kind::Server,
        };
        Self { kind, message, wait, is_final: false, words }
    }

    /// Local servers answer 500, and routers 404, to what others call a bad request.
    pub fn mentions(&self, phrases: &[&str]) -> bool {
        matches!(self.kind, Kind::Request | Kind::Server | Kind::NotFound)
            && phrases.iter().any(|phrase| self.words.contains(phrase))
    }

    pub fn is_about_length(&self) -> bool {
        self.mentions(&[
            "context_length",
            "context length",
            "context size",
            "context window",
            "context limit",
            "prompt is too long",
            "prompt too long",
            "request_too_large",
            "input token count",
        ])
    }

    pub fn is_about_images(&self) -> bool {
        self.mentions(&["image", " vision", "multimodal", "multi-modal", "content must be a string"])
    }
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

fn until(date: &str) -> Option<Duration> {
    Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
}
