//! Short hashes of the passwords that runs have typed, by which a later run knows one that a page repeats.

use serde::{Deserialize, Serialize};

use crate::{Result, Store, disk};

const FILE: &str = "typed.json";
const MOST_KEPT: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TypedPasswords {
    pub salt: [u8; 16],
    /// Oldest first.
    pub hashes: Vec<TypedPassword>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TypedPassword {
    pub site: String,
    /// In bytes.
    pub length: usize,
    pub hash: u32,
}

impl Store {
    /// A file that cannot be read counts as empty: nothing else depends on it.
    pub fn typed_passwords(&self) -> Result<TypedPasswords> {
        Ok(self.read_typed()?.unwrap_or_default())
    }

    /// `None` if the file is damaged.
    fn read_typed(&self) -> Result<Option<TypedPasswords>> {
        let Some(json) = disk::read(&self.home.join(FILE))? else { return Ok(Some(TypedPasswords::default())) };
        Ok(serde_json::from_slice(&json).inspect_err(|error| tracing::warn!(%error, "{FILE} cannot be read")).ok())
    }

    /// `hashed` is given the folder's salt.
    pub fn note_typed_password(&self, hashed: impl FnOnce(&[u8]) -> TypedPassword) -> Result<()> {
        let _lock = disk::lock_folder(&self.home)?;
        let mut typed = match self.read_typed()? {
            Some(typed) => typed,
            None => disk::set_aside(&self.home.join(FILE)).map(|_| TypedPasswords::default())?,
        };
        if typed.hashes.is_empty() {
            typed.salt = self.random()?;
        }
        let password = hashed(&typed.salt);
        if typed.hashes.contains(&password) {
            return Ok(());
        }
        typed.hashes.push(password);
        typed.hashes.drain(..typed.hashes.len().saturating_sub(MOST_KEPT));
        disk::replace(&self.home.join(FILE), &serde_json::to_vec(&typed)?)
    }
}
