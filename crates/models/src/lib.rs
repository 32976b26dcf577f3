//! Clients for OpenAI and compatible servers, Anthropic, Gemini and Ollama, over one HTTP and retry layer.
//!
//! This crate knows nothing of pages or plans: a prompt goes in, and text, token counts and a cost come out.

mod address;
mod choice;
mod client;
mod complaint;
mod error;
mod frames;
mod http;
mod prices;
mod prompt;
mod quirks;
mod reply;
mod retry;
mod schema;
#[cfg(test)]
mod tests;
mod wire;

pub use choice::{key_from_env, key_variable, parse_choice};
pub use client::Client;
pub use error::ModelError;
pub use http::install_cryptography;
pub use prices::Prices;
pub use prompt::{Completion, Message, Progress, Prompt, Role, Usage};
