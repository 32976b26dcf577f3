//! Keeping, listing and looking up site secrets.

use secrecy::{ExposeSecret, SecretString};
use tiller_protocol::{Key, Reply, SecretCommand, SecretReply, SecretSummary};
use tiller_rules::{
    passwords,
    privacy::{self, Mask},
    site::{self, Site},
    steps,
};
use tiller_store::{Seed, StoreError};

use super::PrivacyError;
use crate::{Engine, EngineError};

const LONGEST_SECRET: usize = 4096;

/// All the secrets of the data folder.
#[derive(Default)]
pub(super) struct Vaulted {
    pub secrets: Vec<SecretSummary>,
    pub masks: Vec<(Site, Mask)>,
    /// Why some could not be read.
    pub trouble: Option<EngineError>,
}

impl Engine {
    pub(crate) async fn secrets(&self, command: SecretCommand) -> Result<Reply, EngineError> {
        self.blocking(move |engine| {
            match command {
                SecretCommand::SetSecret { name, site, value: Key(value), totp } => {
                    let totp = totp || value.trim_start().starts_with("otpauth:");
                    engine.set_secret(&SecretSummary { name, site: site_named(&site)?, totp }, value)?;
                }
                SecretCommand::ListSecrets => {}
                SecretCommand::DeleteSecret { name, site } => engine.delete_secret(name, site.as_deref())?,
                SecretCommand::SpotPasswords { goal } => {
                    let count = if steps::surely_plain(&goal) { 0 } else { passwords::spotted(&goal).len() };
                    return Ok(Reply::Secret(SecretReply::GoalPasswords {
                        count: count.try_into().unwrap_or(u32::MAX),
                    }));
                }
                SecretCommand::MakeSecrets { goal, site } => {
                    return Ok(Reply::Text { text: engine.make_secrets(&goal, &site)? });
                }
            }
            Ok(Reply::Secret(SecretReply::Secrets { secrets: engine.store.secrets()? }))
        })
        .await
    }

    /// Keeps a password that the user typed. Gives the secret's name, which is like `name`. `site` may be an address.
    pub(crate) async fn keep_secret(&self, name: &str, site: &str, value: String) -> Result<String, EngineError> {
        let (name, site) = (name.to_owned(), site.to_owned());
        self.blocking(move |engine| engine.add_secret(&name, &site, value)).await
    }

    /// Never replaces a secret, and never keeps one twice.
    fn add_secret(&self, name: &str, site: &str, value: String) -> Result<String, EngineError> {
        let site = site_named(site)?;
        let kept = self.store.secrets()?;
        let here = || kept.iter().filter(|secret| covers(&secret.site, &format!("https://{site}")));
        for secret in here() {
            // One that cannot be read is simply not this one.
            if matches!(self.store.secret(&secret.name, &secret.site), Ok(Some(it)) if it.expose_secret() == value) {
                return Ok(secret.name.clone());
            }
        }
        let base = if privacy::is_secret_name(name) { format!("{name:.56}") } else { "password".to_owned() };
        let (mut name, mut number) = (base.clone(), 1);
        while here().any(|secret| secret.name == name) {
            number += 1;
            name = format!("{base}_{number}");
        }
        self.set_secret(&SecretSummary { name: name.clone(), site: site.clone(), totp: false }, value)?;
        Ok(name)
    }

    fn set_secret(&self, secret: &SecretSummary, value: String) -> Result<(), EngineError> {
        let length = value.chars().count();
        let value = SecretString::from(value);
        let flaw = match length {
            _ if !privacy::is_secret_name(&secret.name) => Some(PrivacyError::BadName(secret.name.clone())),
            _ if value.expose_secret().trim().is_empty() => Some(PrivacyError::Empty),
            length if length > LONGEST_SECRET => Some(PrivacyError::TooLong(LONGEST_SECRET)),
            _ => (secret.totp && Seed::read(&value).is_none()).then_some(PrivacyError::BadSeed),
        };
        flaw.map_or_else(|| Ok(self.store.set_secret(secret, value)?), |flaw| Err(flaw.into()))
    }

    fn delete_secret(&self, name: String, site: Option<&str>) -> Result<(), EngineError> {
        let site = site.map(site_named).transpose()?;
        let mut named = self.store.secrets()?;
        named.retain(|secret| secret.name == name && site.as_ref().is_none_or(|site| *site == secret.site));
        match named.as_slice() {
            [] => Err(PrivacyError::NotKept(name).into()),
            [secret] => Ok(self.store.delete_secret(&secret.name, &secret.site)?),
            _ => Err(PrivacyError::SeveralSites { name, sites: sites_of(&named) }.into()),
        }
    }

    fn make_secrets(&self, goal: &str, site: &str) -> Result<String, EngineError> {
        let (mut text, mut from) = (String::new(), 0);
        for (place, password) in passwords::spotted(goal) {
            let reference = privacy::reference(&self.add_secret("password", site, password)?);
            text.extend([&goal[from..place.start], &reference]);
            from = place.end;
        }
        Ok(text + &goal[from..])
    }

    /// What a reference types in a frame at this address, and the site that alone may take it.
    pub(super) fn secret_for(&self, name: &str, url: &str) -> Result<(Site, String), EngineError> {
        let here = site::of(url).unwrap_or_else(|| "no site".to_owned());
        let unknown = || PrivacyError::Unknown { name: name.to_owned(), site: here.clone() };
        let mut named = self.store.secrets()?;
        named.retain(|secret| secret.name == name);
        if named.is_empty() {
            return Err(unknown().into());
        }
        let narrowest = named.iter().filter(|secret| covers(&secret.site, url)).max_by_key(|secret| secret.site.len());
        let Some((secret, site)) = narrowest.and_then(|secret| Some((secret, Site::parse(&secret.site)?))) else {
            return Err(PrivacyError::OtherSite { name: name.to_owned(), sites: sites_of(&named), here }.into());
        };
        let value = self.store.secret(name, &secret.site)?.ok_or_else(unknown)?;
        if !secret.totp {
            return Ok((site, value.expose_secret().to_owned()));
        }
        let seed = Seed::read(&value).ok_or(PrivacyError::BadSeed)?;
        Ok((site, seed.code_at(jiff::Timestamp::now().as_second().unsigned_abs())))
    }

    pub(super) async fn vaulted(&self) -> Result<Vaulted, EngineError> {
        self.blocking(|engine| {
            let mut all = Vaulted::default();
            all.trouble = engine.read_secrets(&mut all).err();
            Ok(all)
        })
        .await
    }

    /// Stops at the first that cannot be read, since a locked keychain would ask again for each.
    fn read_secrets(&self, all: &mut Vaulted) -> Result<(), EngineError> {
        all.secrets = self.store.secrets()?;
        let mut broken = Ok(());
        for secret in &all.secrets {
            let value = match self.store.secret(&secret.name, &secret.site) {
                Err(error @ (StoreError::BrokenKeys { .. } | StoreError::NoCipherKey { .. })) => {
                    broken = Err(error.into());
                    continue;
                }
                value => value?,
            };
            if let Some((site, value)) = Site::parse(&secret.site).zip(value) {
                let seed = Seed::read(&value).filter(|_| secret.totp).map(|seed| seed.base32());
                all.masks.push((site, Mask::of([seed.as_deref().unwrap_or(value.expose_secret())])));
            }
        }
        broken
    }
}

pub(super) fn covers(site: &str, url: &str) -> bool {
    Site::parse(site).is_some_and(|site| site.covers(url))
}

/// A site as secrets are filed under it.
fn site_named(text: &str) -> Result<String, PrivacyError> {
    Site::parse(text).map(|site| site.to_string()).ok_or_else(|| PrivacyError::BadSite(text.to_owned()))
}

fn sites_of(secrets: &[SecretSummary]) -> String {
    secrets.iter().map(|secret| secret.site.as_str()).collect::<Vec<_>>().join(", ")
}
