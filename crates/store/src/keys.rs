//! Model keys: in the keychain where there is one, and otherwise encrypted in `keys.json`.
//!
//! `keys.json` lists every saved key either way, so the keychain is only asked for keys that it has.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit},
};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use tiller_protocol::Provider;

use crate::{Result, Store, StoreError, disk, keychain::KeychainError};

const LIST: &str = "keys.json";
const CIPHER_KEY: &str = "keys.secret";

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "place", rename_all = "snake_case")]
enum Saved {
    Keychain,
    /// In base64: a 24-byte nonce, then the XChaCha20-Poly1305 ciphertext.
    File {
        sealed: String,
    },
}

type KeyList = BTreeMap<String, Saved>;

impl Store {
    pub fn key(&self, provider: Provider) -> Result<Option<SecretString>> {
        match self.key_list()?.get(&provider.to_string()) {
            None => Ok(None),
            Some(Saved::Keychain) => self.keychain.get(provider).map_err(keychain_failed(provider)),
            Some(Saved::File { sealed }) => {
                let key = self.cipher_key()?.and_then(|cipher_key| unseal(cipher_key, sealed));
                key.map(Some).ok_or_else(|| StoreError::BrokenKeys { path: self.home.join(LIST) })
            }
        }
    }

    /// With `None`, forgets the key.
    pub fn set_key(&self, provider: Provider, key: Option<SecretString>) -> Result<()> {
        let name = provider.to_string();
        // The keychain may wait for the user, so it is asked before the folder is locked.
        let in_keychain = match &key {
            Some(key) => self
                .keychain
                .set(provider, key.clone())
                .inspect_err(|why| tracing::info!(%provider, "the key goes to a file, as the keychain {why}"))
                .is_ok(),
            None => {
                if self.key_list().is_ok_and(|list| list.get(&name) == Some(&Saved::Keychain)) {
                    self.keychain.forget(provider).map_err(keychain_failed(provider))?;
                }
                false
            }
        };

        let _lock = disk::lock_folder(&self.home)?;
        let mut list = match self.key_list() {
            Err(StoreError::BrokenKeys { path }) => disk::set_aside(&path).map(|_| KeyList::new())?,
            other => other?,
        };
        match key {
            None => list.remove(&name),
            Some(_) if in_keychain => list.insert(name, Saved::Keychain),
            Some(key) => list.insert(name, Saved::File { sealed: self.seal(&key)? }),
        };
        disk::replace(&self.home.join(LIST), &serde_json::to_vec_pretty(&list)?)
    }

    /// Where keys are kept, as words that can follow "kept in".
    pub fn key_place(&self) -> String {
        let any_in_file = self.key_list().is_ok_and(|list| list.values().any(|saved| *saved != Saved::Keychain));
        if any_in_file || !self.keychain.is_available() {
            format!("an encrypted file that only you can read, {}", self.home.join(LIST).display())
        } else {
            "the system keychain".to_owned()
        }
    }

    fn key_list(&self) -> Result<KeyList> {
        let path = self.home.join(LIST);
        let Some(json) = disk::read(&path)? else { return Ok(KeyList::new()) };
        // The parser's message is dropped, since it may quote a key that someone pasted in.
        serde_json::from_slice(&json).map_err(|_| StoreError::BrokenKeys { path })
    }

    fn cipher_key(&self) -> Result<Option<[u8; 32]>> {
        Ok(disk::read(&self.home.join(CIPHER_KEY))?.and_then(|bytes| bytes.try_into().ok()))
    }

    fn seal(&self, key: &SecretString) -> Result<String> {
        let cipher_key = match self.cipher_key()? {
            Some(cipher_key) => cipher_key,
            None => {
                let fresh = self.random()?;
                disk::replace(&self.home.join(CIPHER_KEY), &fresh)?;
                fresh
            }
        };
        let nonce: [u8; 24] = self.random()?;
        let ciphertext = XChaCha20Poly1305::new(&cipher_key.into())
            .encrypt(&nonce.into(), key.expose_secret().as_bytes())
            .map_err(|error| self.cannot_encrypt(error))?;
        Ok(BASE64_STANDARD.encode([nonce.as_slice(), &ciphertext].concat()))
    }

    fn random<const N: usize>(&self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        getrandom::fill(&mut bytes).map_err(|error| self.cannot_encrypt(error))?;
        Ok(bytes)
    }

    fn cannot_encrypt(&self, cause: impl ToString) -> StoreError {
        StoreError::file("encrypt", self.home.join(LIST))(std::io::Error::other(cause.to_string()))
    }
}

fn unseal(cipher_key: [u8; 32], sealed: &str) -> Option<SecretString> {
    let bytes = BASE64_STANDARD.decode(sealed).ok()?;
    let (nonce, ciphertext) = bytes.split_first_chunk::<24>()?;
    let key = XChaCha20Poly1305::new(&cipher_key.into()).decrypt(&(*nonce).into(), ciphertext).ok()?;
    Some(String::from_utf8(key).ok()?.into())
}

fn keychain_failed(provider: Provider) -> impl FnOnce(KeychainError) -> StoreError {
    move |why| StoreError::Keychain { provider, why: why.to_string() }
}
