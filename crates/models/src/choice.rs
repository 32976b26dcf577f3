//! Naming a model, and finding its key in the environment.

use secrecy::SecretString;
use tiller_protocol::{ModelChoice, Provider};

use crate::ModelError;

/// Reads `PROVIDER:NAME`. The name may hold colons of its own, as Ollama's do.
pub fn parse_choice(text: &str) -> Result<ModelChoice, ModelError> {
    let choice = text.split_once(':').and_then(|(provider, name)| {
        let provider =
            Provider::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(provider.trim()))?;
        Some(ModelChoice { provider, name: name.trim().to_owned(), base_url: None })
    });
    choice.filter(|choice| !choice.name.is_empty()).ok_or_else(|| ModelError::BadChoice(text.to_owned()))
}

/// The environment variable that usually holds the provider's key.
pub fn key_variable(provider: Provider) -> &'static str {
    match provider {
        Provider::OpenAi => "OPENAI_API_KEY",
        Provider::Anthropic => "ANTHROPIC_API_KEY",
        Provider::Gemini => "GEMINI_API_KEY",
        Provider::Ollama => "OLLAMA_API_KEY",
    }
}

pub fn key_from_env(provider: Provider) -> Option<SecretString> {
    let read = |name| std::env::var(name).ok().filter(|key| !key.trim().is_empty());
    let key = read(key_variable(provider));
    key.or_else(|| read("GOOGLE_API_KEY").filter(|_| provider == Provider::Gemini)).map(SecretString::from)
}
