//! One request to a model's server: the connection, the key, and a body read within bounds.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

use reqwest::{Certificate, Response, header::HeaderValue, redirect};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tiller_protocol::Provider;
use url::Url;

use crate::{
    ModelError,
    address::Address,
    complaint::{Complaint, Kind},
    retry::Patience,
    wire,
};

/// Streams spend some 300 bytes on each token, so this is far beyond any reply that we ask for.
const MOST_BYTES: usize = 32 << 20;
const MOST_ERROR_BYTES: usize = 64 << 10;
const MOST_QUOTED: usize = 300;

pub(crate) enum Fault {
    Complaint(Complaint),
    Error(ModelError),
}

impl From<ModelError> for Fault {
    fn from(error: ModelError) -> Self {
        Self::Error(error)
    }
}

pub(crate) struct Server {
    pub address: Address,
    pub patience: Patience,
    provider: Provider,
    key: Option<SecretString>,
    ca_file: Option<PathBuf>,
    /// Built on first use: loading the system's certificates would slow runs that never call the model.
    http: OnceLock<Result<reqwest::Client, ModelError>>,
}

impl Server {
    pub fn new(provider: Provider, address: Address, key: Option<SecretString>, ca_file: Option<PathBuf>) -> Self {
        let key = key.map(|key| SecretString::from(key.expose_secret().trim()));
        let key = key.filter(|key| !key.expose_secret().is_empty());
        Self { patience: Patience::new(address.is_loopback()), address, provider, key, ca_file, http: OnceLock::new() }
    }

    /// A POST with a body, a GET without. Any status but success is a complaint.
    pub async fn send(&self, url: Url, body: Option<&Value>) -> Result<Body<'_>, Fault> {
        let key_header = self.key_header()?;
        let http = self.http.get_or_init(|| self.connect()).as_ref().map_err(Clone::clone)?;
        let mut request = match body {
            Some(body) => http.post(url).json(body),
            None => http.get(url),
        };
        if let Some((name, value)) = key_header {
            request = request.header(name, value);
        }
        for (name, value) in wire::of(self.provider).access().headers {
            request = request.header(*name, *value);
        }
        let response = self.unless_silent(request.send()).await?;
        let status = response.status();
        let mut body = Body { server: self, response, read: 0 };
        if status.is_success() {
            return Ok(body);
        }
        let mut bytes = Vec::new();
        // The status alone says enough if the body breaks off.
        while bytes.len() < MOST_ERROR_BYTES
            && let Ok(Some(chunk)) = body.chunk().await
        {
            bytes.extend_from_slice(chunk.as_ref());
        }
        let text = String::from_utf8_lossy(&bytes);
        Err(Fault::Complaint(Complaint::from_response(status, body.response.headers(), &text)))
    }

    pub async fn json(&self, url: Url, body: Option<&Value>) -> Result<Value, ModelError> {
        let mut body = self.send(url, body).await.map_err(|fault| self.explain(fault))?;
        let mut bytes = Vec::new();
        while let Some(chunk) = body.chunk().await? {
            bytes.extend_from_slice(chunk.as_ref());
        }
        serde_json::from_slice(&bytes).map_err(|_| self.unreadable("its reply is not JSON"))
    }

    pub fn explain(&self, fault: Fault) -> ModelError {
        let complaint = match fault {
            Fault::Complaint(complaint) => complaint,
            Fault::Error(error) => return error,
        };
        let (provider, server, said) = (self.provider, self.address.to_string(), self.quote(&complaint.message));
        match complaint.kind {
            _ if complaint.is_about_length() => ModelError::TooLong { said },
            Kind::Key if self.key.is_none() => ModelError::MissingKey(provider),
            Kind::Key => ModelError::WrongKey { provider, server, said },
            Kind::Forbidden => ModelError::Forbidden { server, said },
            Kind::Quota => ModelError::NoQuota { server, said },
            Kind::RateLimit => ModelError::RateLimited { server, said },
            Kind::NotFound => ModelError::NotFound { server, said },
            Kind::Server => ModelError::ServerFailed { server, said },
            Kind::Request => ModelError::Rejected { server, said },
        }
    }

    pub fn unreadable(&self, why: &str) -> ModelError {
        ModelError::Unreadable { server: self.address.to_string(), why: self.quote(why) }
    }

    pub fn broke_off(&self, why: &str) -> ModelError {
        ModelError::BrokeOff { server: self.address.to_string(), why: self.quote(why) }
    }

    /// Makes a server's words fit to show and log: one short line, without the key, which servers echo whole or in part.
    pub fn quote(&self, said: &str) -> String {
        let key = self.key.as_ref().map_or("", ExposeSecret::expose_secret);
        let holds_key = |word: &str| match key.len() {
            0 => false,
            // Placeholders such as "x" or "ollama" would match ordinary words.
            1..8 => word.trim_matches(|letter: char| letter.is_ascii_punctuation()) == key,
            _ => word.as_bytes().windows(8).any(|part| key.as_bytes().windows(8).any(|of_key| of_key == part)),
        };
        let words =
            said.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
        let line = words
            .take(MOST_QUOTED)
            .map(|word| if holds_key(word) { "[key]" } else { word })
            .collect::<Vec<_>>()
            .join(" ");
        match line.char_indices().nth(MOST_QUOTED) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.trim_end_matches('.').to_owned(),
        }
    }

    pub fn key_header(&self) -> Result<Option<(&'static str, HeaderValue)>, ModelError> {
        let Some(key) = self.key.as_ref().map(ExposeSecret::expose_secret) else {
            let keyless = self.provider == Provider::Ollama || self.address.is_private();
            return if keyless { Ok(None) } else { Err(ModelError::MissingKey(self.provider)) };
        };
        let (name, scheme) = wire::of(self.provider).access().key_header;
        let mut value = HeaderValue::try_from(format!("{scheme}{key}"))
            .ok()
            .filter(|_| key.bytes().all(|byte| byte.is_ascii_graphic()))
            .ok_or(ModelError::MalformedKey(self.provider))?;
        value.set_sensitive(true);
        Ok(Some((name, value)))
    }

    fn connect(&self) -> Result<reqwest::Client, ModelError> {
        install_cryptography();
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("tiller/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(Duration::from_secs(10))
            // A redirect would carry the key, and the page's text, to a server that the user did not name.
            .redirect(redirect::Policy::none());
        if self.address.is_loopback() {
            builder = builder.no_proxy();
        }
        if self.address.is_loopback() && !self.address.is_https() {
            builder = builder.tls_certs_only([]);
        } else if let Some(path) = &self.ca_file {
            builder = builder.tls_certs_merge(read_authorities(path)?);
        }
        builder.build().map_err(|error| ModelError::Insecure {
            server: self.address.to_string(),
            why: root_cause(&error).to_string(),
        })
    }

    async fn unless_silent<T>(&self, step: impl Future<Output = reqwest::Result<T>>) -> Result<T, ModelError> {
        let error = match tokio::time::timeout(self.patience.silence, step).await {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error.without_url(),
            Err(_) => return Err(self.broke_off(&format!("nothing came for {} s", self.patience.silence.as_secs()))),
        };
        let cause = root_cause(&error);
        let (server, why) = (self.address.to_string(), self.quote(&cause.to_string()));
        Err(match error.is_connect() {
            true if cause.is::<rustls::Error>() => ModelError::Insecure { server, why },
            true => ModelError::Unreachable { server, why },
            false => ModelError::BrokeOff { server, why },
        })
    }
}

pub(crate) struct Body<'a> {
    server: &'a Server,
    response: Response,
    read: usize,
}

impl Body<'_> {
    pub async fn chunk(&mut self) -> Result<Option<impl AsRef<[u8]> + use<>>, ModelError> {
        let chunk = self.server.unless_silent(self.response.chunk()).await?;
        self.read += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if self.read > MOST_BYTES {
            return Err(self.server.unreadable(&format!("its reply is over {} MB", MOST_BYTES >> 20)));
        }
        Ok(chunk)
    }
}

/// Must come before any HTTP client is built, even for plain HTTP.
pub fn install_cryptography() {
    if cryptography().install_default().is_err() {
        tracing::trace!("a TLS provider was installed already");
    }
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds quickly everywhere")]
pub(crate) fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn read_authorities(path: &Path) -> Result<Vec<Certificate>, ModelError> {
    let bad = |why: String| ModelError::BadCaFile { path: path.to_owned(), why };
    let pem = std::fs::read(path).map_err(|error| bad(error.to_string()))?;
    let authorities = Certificate::from_pem_bundle(&pem).map_err(|error| bad(root_cause(&error).to_string()))?;
    if authorities.is_empty() { Err(bad("it holds no certificate".to_owned())) } else { Ok(authorities) }
}

/// `io::Error::source` skips the error that it wraps, so that one is asked for by name.
fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(wrapped) => root_cause(wrapped),
        None => error.source().map_or(error, root_cause),
    }
}
