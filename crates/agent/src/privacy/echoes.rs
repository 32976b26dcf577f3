//! Knowing a password of an earlier run when its site repeats it, though only a short hash of it was kept.

use sha2::{Digest, Sha256};
use tiller_protocol::Snapshot;
use tiller_rules::{
    privacy::{self, Mask},
    site,
};
use tiller_store::{Store, StoreError, TypedPassword, TypedPasswords};

use super::secrets::covers;

#[derive(Default)]
pub(super) struct Echoes(TypedPasswords);

impl Echoes {
    pub fn load(store: &Store) -> Result<Self, StoreError> {
        store.typed_passwords().map(Self)
    }

    pub fn remember(store: &Store, url: &str, password: &str) -> Result<(), StoreError> {
        let Some(site) = site::of(url) else { return Ok(()) };
        store.note_typed_password(|salt| TypedPassword { site, length: password.len(), hash: hash(salt, password) })
    }

    /// The passwords that stand in the page. Each is found once.
    pub fn find(&mut self, page: &Snapshot) -> Mask {
        let TypedPasswords { salt, hashes } = &mut self.0;
        let is_here = |typed: &TypedPassword| privacy::addresses(page).any(|url| covers(&typed.site, url));
        if !hashes.iter().any(is_here) {
            return Mask::default();
        }
        let nodes = page.nodes.iter().flat_map(|node| node.value.iter().chain([&node.name, &node.hints.href]));
        let dialog = page.dialog.iter().map(|dialog| &dialog.message);
        let texts: Vec<&str> = nodes.chain(dialog).chain([&page.url, &page.title]).map(String::as_str).collect();
        let readings = privacy::readings(&texts.join("\n"));
        let mut found = Mask::default();
        hashes.retain(|typed| {
            let mut pieces = readings.iter().filter(|_| is_here(typed)).flat_map(|text| pieces(text, typed.length));
            let password = pieces.find(|piece| hash(salt, piece) == typed.hash);
            password.inspect(|password| _ = found.add(password)).is_none()
        });
        found
    }
}

/// The pieces of this many bytes that neither begin nor end inside a word.
fn pieces(text: &str, length: usize) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let in_word = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let starts = (0..text.len()).filter(move |at| !in_word(at.checked_sub(1)) && !in_word(at.checked_add(length)));
    starts
        .filter_map(move |at| text.get(at..at.checked_add(length)?))
        .filter(|it| it.trim() == *it && !it.contains('\n'))
}

/// So short that many texts share it: enough to know a password on a page, and little help in guessing a good one.
fn hash(salt: &[u8], password: &str) -> u32 {
    let digest = Sha256::new().chain_update(salt).chain_update(password).finalize();
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}
