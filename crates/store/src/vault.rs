//! Where model keys and site secrets are kept: in the keychain where there is one, and otherwise encrypted in a list.
//!
//! The list names every saved value either way, so the keychain is only asked for what it has.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit},
};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

use crate::{Result, Store, StoreError, disk, keychain::KeychainError};

const CIPHER_KEY: &str = "keys.secret";

/// One list of values.
#[derive(Clone, Copy)]
pub(crate) struct Vault {
    pub file: &'static str,
    /// What its values are called.
    pub noun: &'static str,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    #[serde(flatten)]
    pub place: Place,
    /// The value is the seed of one-time codes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub totp: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "place", rename_all = "snake_case")]
pub(crate) enum Place {
    Keychain,
    /// In base64: a 24-byte nonce, then the XChaCha20-Poly1305 ciphertext.
    File {
        sealed: String,
    },
}

impl Store {
    pub(crate) fn vault_list(&self, vault: Vault) -> Result<BTreeMap<String, Saved>> {
        let Some(json) = disk::read(&self.home.join(vault.file))? else { return Ok(BTreeMap::new()) };
        // The parser's message is dropped, since it may quote a value that someone pasted in.
        serde_json::from_slice(&json).map_err(|_| self.broken(vault))
    }

    /// `None` if the keychain has lost it.
    pub(crate) fn vault_value(&self, vault: Vault, name: &str, place: &Place) -> Result<Option<SecretString>> {
        match place {
            Place::Keychain => self.keychain.get(&vault.label(name)).map_err(vault.keychain_failed(name)),
            Place::File { sealed } => {
                let lost = || StoreError::NoCipherKey { path: self.home.join(CIPHER_KEY), noun: vault.noun };
                unseal(self.cipher_key()?.ok_or_else(lost)?, sealed).map(Some).ok_or_else(|| self.broken(vault))
            }
        }
    }

    /// With `None`, forgets the value.
    pub(crate) fn vault_set(&self, vault: Vault, name: &str, value: Option<SecretString>, totp: bool) -> Result<()> {
        // The keychain may wait for the user, so it is asked before the folder is locked.
        let in_keychain = match &value {
            Some(value) => self
                .keychain
                .set(&vault.label(name), value.clone())
                .inspect_err(|why| tracing::info!("a {} goes to a file, as the keychain {why}", vault.noun))
                .is_ok(),
            None => {
                let list = self.vault_list(vault);
                if list.is_ok_and(|list| list.get(name).is_some_and(|saved| saved.place == Place::Keychain)) {
                    self.keychain.forget(&vault.label(name)).map_err(vault.keychain_failed(name))?;
                }
                false
            }
        };

        let _lock = disk::lock_folder(&self.home)?;
        let mut list = match self.vault_list(vault) {
            Err(StoreError::BrokenKeys { path, .. }) => disk::set_aside(&path).map(|_| BTreeMap::new())?,
            other => other?,
        };
        match value {
            None => list.remove(name),
            Some(value) => {
                let place = if in_keychain { Place::Keychain } else { Place::File { sealed: self.seal(&value)? } };
                list.insert(name.to_owned(), Saved { place, totp })
            }
        };
        disk::replace(&self.home.join(vault.file), &serde_json::to_vec_pretty(&list)?)
    }

    fn broken(&self, vault: Vault) -> StoreError {
        StoreError::BrokenKeys { path: self.home.join(vault.file), noun: vault.noun }
    }

    fn cipher_key(&self) -> Result<Option<[u8; 32]>> {
        Ok(disk::read(&self.home.join(CIPHER_KEY))?.and_then(|bytes| bytes.try_into().ok()))
    }

    fn seal(&self, value: &SecretString) -> Result<String> {
        let cipher_key = match self.cipher_key()? {
            Some(cipher_key) => cipher_key,
            None => {
                let (path, fresh) = (self.home.join(CIPHER_KEY), self.random()?);
                if path.exists() {
                    disk::set_aside(&path)?;
                }
                disk::replace(&path, &fresh)?;
                fresh
            }
        };
        let nonce: [u8; 24] = self.random()?;
        let ciphertext = XChaCha20Poly1305::new(&cipher_key.into())
            .encrypt(&nonce.into(), value.expose_secret().as_bytes())
            .map_err(|error| self.cannot_encrypt(error))?;
        Ok(BASE64_STANDARD.encode([nonce.as_slice(), &ciphertext].concat()))
    }

    pub(crate) fn random<const N: usize>(&self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        getrandom::fill(&mut bytes).map_err(|error| self.cannot_encrypt(error))?;
        Ok(bytes)
    }

    fn cannot_encrypt(&self, cause: impl ToString) -> StoreError {
        StoreError::file("encrypt a value in", &self.home)(std::io::Error::other(cause.to_string()))
    }
}

impl Vault {
    fn label(self, name: &str) -> String {
        format!("{name} {}", self.noun)
    }

    fn keychain_failed(self, name: &str) -> impl FnOnce(KeychainError) -> StoreError {
        move |why| StoreError::Keychain { name: name.to_owned(), noun: self.noun, why: why.to_string() }
    }
}

fn unseal(cipher_key: [u8; 32], sealed: &str) -> Option<SecretString> {
    let bytes = BASE64_STANDARD.decode(sealed).ok()?;
    let (nonce, ciphertext) = bytes.split_first_chunk::<24>()?;
    let value = XChaCha20Poly1305::new(&cipher_key.into()).decrypt(&(*nonce).into(), ciphertext).ok()?;
    Some(String::from_utf8(value).ok()?.into())
}
