//! Naming a model, and finding its key in the environment.

use secrecy::SecretString;
use tiller_protocol::{ModelChoice, Provider};

use crate::{ModelError, wire};

/// Reads `PROVIDER:NAME`. The name may hold colons of its own, as Ollama's do.
pub fn parse_choice(text: &str) -> Result<ModelChoice, ModelError> {
    let choice = text.split_once(':').and_then(|(provider, name)| {
        let provider =
            Provider::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(provider.trim()))?;
        Some(ModelChoice { provider, name: name.trim().to_owned(), base_url: None })
    });
    choice.filter(|choice| !choice.name.is_empty()).ok_or_else(|| ModelError::BadChoice(text.to_owned()))
}

/// A local Ollama passes models with this tag on to a paid service.
pub(crate) fn is_cloud(choice: &ModelChoice) -> bool {
    [":cloud", "-cloud"].iter().any(|end| choice.name.trim().ends_with(end))
}

/// The environment variable that usually holds the provider's key.
pub fn key_variable(provider: Provider) -> &'static str {
    wire::of(provider).access().key_variables.0
}

pub fn key_from_env(provider: Provider) -> Option<SecretString> {
    let read = |name| std::env::var(name).ok().filter(|key| !key.trim().is_empty());
    let (usual, other) = wire::of(provider).access().key_variables;
    read(usual).or_else(|| read(other?)).map(SecretString::from)
}
