//! What goes to a model, and what comes back.

use std::time::Duration;

use serde_json::Value;

/// About the most that a provider counts for an image of the size that `Client::image_limit` allows.
const IMAGE_TOKENS: u64 = 1600;

#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    /// Providers cache it, so it should be the same from call to call.
    pub system: String,
    pub messages: Vec<Message>,
    /// Sent where the server can take it. Not every server shows it to the model or enforces it, so describe the
    /// reply in the prompt too, and validate it.
    pub schema: Option<Value>,
    /// For the reply's text. Room for a model's thinking is added to it.
    pub max_output_tokens: u32,
}

impl Prompt {
    pub fn estimated_tokens(&self) -> u64 {
        let messages = self
            .messages
            .iter()
            .map(|message| 4 + estimate_tokens(&message.text) + IMAGE_TOKENS * message.images.len() as u64);
        estimate_tokens(&self.system) + messages.sum::<u64>()
    }

    /// Errs high, for limits: page text is denser in tokens than prose, and some providers count the schema.
    pub(crate) fn most_tokens(&self) -> u64 {
        let schema = self.schema.as_ref().map_or(0, |schema| estimate_tokens(&schema.to_string()));
        2 * (self.estimated_tokens() + schema)
    }

    pub(crate) fn has_images(&self) -> bool {
        self.messages.iter().any(|message| !message.images.is_empty())
    }
}

/// Four ASCII characters to a token, and one of any other.
pub(crate) fn estimate_tokens(text: &str) -> u64 {
    text.chars().map(|letter| if letter.is_ascii() { 1 } else { 4 }).sum::<u64>().div_ceil(4)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub role: Role,
    pub text: String,
    /// JPEG files.
    pub images: Vec<Vec<u8>>,
}

impl Message {
    pub fn user(text: impl Into<String>) -> Self {
        Self { role: Role::User, text: text.into(), images: Vec::new() }
    }

    pub fn assistant(text: impl Into<String>) -> Self {
        Self { role: Role::Assistant, text: text.into(), images: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress<'a> {
    Text(&'a str),
    Thinking(&'a str),
    /// The text starts over after this. `why` is a whole sentence.
    Retrying {
        why: String,
        wait: Duration,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Completion {
    pub text: String,
    /// Includes tries whose stream broke, since providers bill those too.
    pub usage: Usage,
    /// `None` where the price is unknown.
    pub cost_usd: Option<f64>,
    /// The reply stopped at the token limit.
    pub truncated: bool,
}

/// Token counts: the server's, or estimates where it gave none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// All of the input, cached or not.
    pub input: u64,
    /// The part of `input` that was read from the provider's cache.
    pub cached_input: u64,
    /// Thinking included.
    pub output: u64,
}
