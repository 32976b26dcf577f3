//! Model keys.

use secrecy::SecretString;
use tiller_protocol::Provider;

use crate::{
    Result, Store,
    secrets::SECRETS,
    vault::{Place, Vault},
};

const KEYS: Vault = Vault { file: "keys.json", noun: "key" };

impl Store {
    pub fn key(&self, provider: Provider) -> Result<Option<SecretString>> {
        let name = provider.to_string();
        self.vault_list(KEYS)?.get(&name).map_or(Ok(None), |saved| self.vault_value(KEYS, &name, &saved.place))
    }

    /// With `None`, forgets the key.
    pub fn set_key(&self, provider: Provider, key: Option<SecretString>) -> Result<()> {
        self.vault_set(KEYS, &provider.to_string(), key, false)
    }

    /// Where keys and secrets are kept, as words that can follow "kept in".
    pub fn key_place(&self) -> String {
        let in_file = |vault: &Vault| {
            self.vault_list(*vault).is_ok_and(|list| list.values().any(|saved| saved.place != Place::Keychain))
        };
        if [KEYS, SECRETS].iter().any(in_file) || !self.keychain.is_available() {
            format!("an encrypted file that only you can read, in {}", self.home.display())
        } else {
            "the system keychain".to_owned()
        }
    }
}
