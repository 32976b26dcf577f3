//! Site secrets, kept like the model keys, and the one-time codes of those that are seeds.

use secrecy::{ExposeSecret, SecretString};
use tiller_protocol::SecretSummary;
use totp_rs::{Builder, Secret, Totp};

use crate::{
    Result, Store,
    vault::{Place, Vault},
};

/// Its entries are named `NAME@SITE`.
pub(crate) const SECRETS: Vault = Vault { file: "secrets.json", noun: "secret" };
/// 80 bits. The standard asks for more, but many sites give no more.
const SHORTEST_SEED: usize = 10;

impl Store {
    /// By name. The keychain is not asked.
    pub fn secrets(&self) -> Result<Vec<SecretSummary>> {
        let listed = self.vault_list(SECRETS)?.into_iter().filter_map(|(entry, saved)| {
            let (name, site) = entry.split_once('@')?;
            Some(SecretSummary { name: name.to_owned(), site: site.to_owned(), totp: saved.totp })
        });
        Ok(listed.collect())
    }

    /// The value as it was saved: for one-time codes, the seed.
    pub fn secret(&self, name: &str, site: &str) -> Result<Option<SecretString>> {
        let entry = format!("{name}@{site}");
        self.vault_list(SECRETS)?.get(&entry).map_or(Ok(None), |saved| self.vault_value(SECRETS, &entry, &saved.place))
    }

    /// The values that can be had with no wait, since they are not in the keychain.
    pub fn secrets_at_hand(&self) -> Result<Vec<SecretString>> {
        let in_file = self.vault_list(SECRETS)?.into_iter().filter(|(_, saved)| saved.place != Place::Keychain);
        in_file.filter_map(|(entry, saved)| self.vault_value(SECRETS, &entry, &saved.place).transpose()).collect()
    }

    pub fn set_secret(&self, SecretSummary { name, site, totp }: &SecretSummary, value: SecretString) -> Result<()> {
        self.vault_set(SECRETS, &format!("{name}@{site}"), Some(value), *totp)
    }

    pub fn delete_secret(&self, name: &str, site: &str) -> Result<()> {
        self.vault_set(SECRETS, &format!("{name}@{site}"), None, false)
    }
}

/// What one-time codes are made from.
pub struct Seed(Totp);

impl Seed {
    /// Takes base32 as sites show it, in any letter case and with spaces, or an `otpauth://totp/` address.
    pub fn read(text: &SecretString) -> Option<Self> {
        let text = text.expose_secret().trim();
        let (mut builder, mut key) = (Builder::new(), text.to_owned());
        if let Some((_, query)) = text.strip_prefix("otpauth://totp").and_then(|rest| rest.split_once('?')) {
            // The library refuses lower-case seeds, and labels that disagree with the issuer. Sites give both.
            for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
                match name {
                    "secret" => key = value.replace("%20", "").replace("%3D", ""),
                    "digits" => builder = builder.with_digits(value.parse().ok().filter(|n| (6..=8).contains(n))?),
                    "period" => builder = builder.with_step_duration(value.parse().ok().filter(|n| *n > 0)?),
                    "algorithm" => builder = builder.with_algorithm(value.to_uppercase().try_into().ok()?),
                    _ => {}
                }
            }
        }
        let secret = Secret::try_from_base32(key.replace([' ', '-', '=', '+'], "").to_uppercase()).ok()?;
        (secret.as_bytes().len() >= SHORTEST_SEED).then(|| Self(builder.with_secret(secret).build_noncompliant()))
    }

    /// As a site's set-up page shows it.
    pub fn base32(&self) -> String {
        self.0.secret().to_base32()
    }

    /// `seconds` are since 1970.
    pub fn code_at(&self, seconds: u64) -> String {
        self.0.generate(seconds).to_string()
    }
}
