use std::path::PathBuf;

use tiller_protocol::Provider;

use crate::key_variable;

/// `server` is a host and port. `said` is the server's own message: one short line, with the key masked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error(
        "{0:?} does not name a model: write PROVIDER:NAME, where the provider is openai, anthropic, gemini or ollama."
    )]
    BadChoice(String),
    #[error("The model's base URL {0}; it should look like https://api.example.com/v1.")]
    BadAddress(String),
    #[error("The prices in {} cannot be used ({why}), so correct the file or delete it.", path.display())]
    BadPrices { path: PathBuf, why: String },
    #[error("The certificate authorities in {} cannot be used ({why}); it should be a PEM file.", path.display())]
    BadCaFile { path: PathBuf, why: String },
    #[error("There is no key for {0}: save one in Settings, or set {variable}.", variable = key_variable(*.0))]
    MissingKey(Provider),
    #[error("The {0} key has spaces or characters that no key has, so copy it again.")]
    MalformedKey(Provider),
    #[error(
        "{server} refused the key ({said}); check it in Settings or in {variable}.",
        variable = key_variable(*provider)
    )]
    WrongKey { provider: Provider, server: String, said: String },
    #[error("{server} refused access ({said}); check that the key may use this model.")]
    Forbidden { server: String, said: String },
    #[error("The account's quota at {server} is used up ({said}); add credit or choose another model.")]
    NoQuota { server: String, said: String },
    #[error("{server} does not know the model or the address ({said}); check the model's name and the base URL.")]
    NotFound { server: String, said: String },
    #[error("{server} is limiting the rate of requests ({said}); try again later.")]
    RateLimited { server: String, said: String },
    #[error("The model server at {server} failed ({said}); try again later.")]
    ServerFailed { server: String, said: String },
    #[error("Could not reach the model server at {server} ({why}); check that it is running and the base URL.")]
    Unreachable { server: String, why: String },
    #[error(
        "There is no secure connection to {server} ({why}); check the base URL, or name a private authority's file \
         in the network settings."
    )]
    Insecure { server: String, why: String },
    #[error("The reply from {server} broke off ({why}); try again.")]
    BrokeOff { server: String, why: String },
    #[error("{server} did not answer as a model server does ({why}); check the provider and the base URL.")]
    Unreadable { server: String, why: String },
    #[error("The prompt is too long for the model ({said}); choose a model with a larger context.")]
    TooLong { said: String },
    #[error("The model's reply ran past {0} KB, so it was broken off; try again, or choose another model.")]
    Endless(usize),
    #[error("The model does not take images ({said}); choose one that does.")]
    NoImages { said: String },
    #[error("The model declined to answer ({said}); reword the goal or choose another model.")]
    Declined { said: String },
    #[error("{server} rejected the request ({said}); check the model's name, or choose another model.")]
    Rejected { server: String, said: String },
}

impl ModelError {
    /// The sentence without its advice, for a failure that is about to be tried again.
    pub(crate) fn cause(&self) -> String {
        let sentence = self.to_string();
        sentence.rsplit_once("; ").map_or_else(|| sentence.clone(), |(cause, _)| format!("{cause}."))
    }

    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadChoice(_) => "bad_model",
            Self::BadAddress(_) => "bad_base_url",
            Self::BadPrices { .. } => "bad_prices",
            Self::BadCaFile { .. } => "bad_ca_file",
            Self::MissingKey(_) => "missing_key",
            Self::MalformedKey(_) | Self::WrongKey { .. } => "wrong_key",
            Self::Forbidden { .. } => "model_forbidden",
            Self::NoQuota { .. } => "no_quota",
            Self::NotFound { .. } => "model_not_found",
            Self::RateLimited { .. } => "rate_limited",
            Self::ServerFailed { .. } => "model_server_failed",
            Self::Unreachable { .. } => "model_unreachable",
            Self::Insecure { .. } => "model_certificate",
            Self::BrokeOff { .. } => "model_broke_off",
            Self::Unreadable { .. } => "not_a_model_server",
            Self::TooLong { .. } => "prompt_too_long",
            Self::Endless(_) => "reply_too_long",
            Self::NoImages { .. } => "no_images",
            Self::Declined { .. } => "model_declined",
            Self::Rejected { .. } => "model_rejected",
        }
    }
}
