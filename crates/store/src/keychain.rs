//! The platform's keychain, behind time limits: a Secret Service that is absent or stuck must not hang Tiller.

use std::{
    path::{Path, PathBuf},
    sync::{OnceLock, mpsc},
    thread,
    time::Duration,
};

use keyring::Entry;
use secrecy::{ExposeSecret, SecretString};

const TO_CONNECT: Duration = Duration::from_secs(3);
/// Long enough to type a password into an unlock prompt.
const TO_ANSWER: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
pub(crate) enum KeychainError {
    #[error("is not available")]
    Absent,
    #[error("did not answer")]
    Silent,
    #[error("refused ({0})")]
    Refused(#[from] keyring::Error),
}

pub(crate) struct Keychain {
    home: PathBuf,
    available: OnceLock<bool>,
}

impl Keychain {
    pub fn new(home: &Path) -> Self {
        // Unit tests stay out of the developer's own keychain.
        let off = cfg!(test) || std::env::var_os("TILLER_KEYCHAIN").is_some_and(|value| value == "off");
        Self { home: home.to_owned(), available: if off { false.into() } else { OnceLock::new() } }
    }

    pub fn is_available(&self) -> bool {
        *self.available.get_or_init(|| {
            let status = within(TO_CONNECT, || Entry::store_status().as_ref().map(drop).map_err(ToString::to_string));
            let why = match status {
                Ok(Ok(())) => return true,
                Ok(Err(why)) => why,
                Err(error) => error.to_string(),
            };
            tracing::info!(why, "there is no keychain");
            false
        })
    }

    pub fn get(&self, label: &str) -> Result<Option<SecretString>, KeychainError> {
        self.with_entry(label, |entry| match entry.get_password() {
            Err(keyring::Error::NoEntry) => Ok(None),
            other => other.map(|key| Some(key.into())),
        })
    }

    pub fn set(&self, label: &str, key: SecretString) -> Result<(), KeychainError> {
        self.with_entry(label, move |entry| entry.set_password(key.expose_secret()))
    }

    pub fn forget(&self, label: &str) -> Result<(), KeychainError> {
        self.with_entry(label, |entry| match entry.delete_credential() {
            Err(keyring::Error::NoEntry) => Ok(()),
            other => other,
        })
    }

    fn with_entry<T: Send + 'static>(
        &self,
        label: &str,
        call: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
    ) -> Result<T, KeychainError> {
        if !self.is_available() {
            return Err(KeychainError::Absent);
        }
        // Each data folder has keys of its own.
        let home = self.home.canonicalize().unwrap_or_else(|_| self.home.clone());
        let account = format!("{label} for {}", home.display());
        Ok(within(TO_ANSWER, move || call(Entry::new("Tiller", &account)?))??)
    }
}

/// Runs `call` on a thread of its own, which is left behind if it takes too long.
fn within<T: Send + 'static>(limit: Duration, call: impl FnOnce() -> T + Send + 'static) -> Result<T, KeychainError> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(call()).is_ok());
    receiver.recv_timeout(limit).map_err(|_| KeychainError::Silent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_never_returns_is_given_up() {
        let (_held, never) = mpsc::channel::<()>();
        assert!(matches!(within(Duration::from_millis(1), move || never.recv()), Err(KeychainError::Silent)));
    }
}
