//! Each provider's format: how a request is written and how the pieces of a reply are read. No I/O.

mod anthropic;
mod gemini;
pub(crate) mod ollama;
mod openai;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;
use tiller_protocol::Provider;
use url::Url;

use crate::{Message, Prompt, address::Address, quirks::Quirks, reply::Reply};

pub(crate) struct Call<'a> {
    pub address: &'a Address,
    pub model: &'a str,
    pub prompt: &'a Prompt,
    /// Already in the provider's dialect.
    pub schema: Option<Value>,
    pub max_tokens: u32,
    pub bills_cache_writes: bool,
    pub quirks: &'a Quirks,
}

/// How a provider's server is reached.
pub(crate) struct Access {
    pub usual_origin: &'static str,
    /// The environment variables that may hold its key, the usual one first.
    pub key_variables: (&'static str, Option<&'static str>),
    /// The header that carries the key, and what comes before the key in it.
    pub key_header: (&'static str, &'static str),
    /// Sent with every request.
    pub headers: &'static [(&'static str, &'static str)],
}

const BEARER: (&str, &str) = ("authorization", "Bearer ");

pub(crate) trait Wire: Send + Sync {
    fn access(&self) -> Access;

    /// The path that endpoints' names follow, from one that may lack the API's version or end with an endpoint.
    fn base_path(&self, given: &str) -> String;

    fn request(&self, call: Call<'_>) -> (Url, Value);

    /// Reads a piece of a stream, or a whole reply. `false` if it has nothing of this format.
    fn read(&self, json: Value, reply: &mut Reply<'_>) -> serde_json::Result<bool>;

    fn models_url(&self, address: &Address) -> Url;

    fn model_names(&self, listing: Value) -> serde_json::Result<Vec<String>>;

    fn image_limit(&self) -> u32;
}

pub(crate) fn of(provider: Provider) -> &'static dyn Wire {
    match provider {
        Provider::OpenAi => &openai::OpenAi,
        Provider::Anthropic => &anthropic::Anthropic,
        Provider::Gemini => &gemini::Gemini,
        Provider::Ollama => &ollama::Ollama,
    }
}

/// Strips each of `ends` in turn, where it is there.
fn without<'a>(path: &'a str, ends: &[&str]) -> &'a str {
    ends.iter().fold(path, |path, end| path.strip_suffix(end).unwrap_or(path))
}

fn images(message: &Message) -> impl Iterator<Item = String> {
    message.images.iter().map(|jpeg| BASE64_STANDARD.encode(jpeg))
}

/// Anthropic and Gemini refuse empty text, and a model's own empty reply may be sent back to it.
fn text_of(message: &Message) -> &str {
    if message.text.trim().is_empty() { "(empty)" } else { &message.text }
}
