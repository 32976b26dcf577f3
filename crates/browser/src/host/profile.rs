//! The preferences that Tiller's Chromium profile starts with.

use std::{fs, io, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use rustls::pki_types::{CertificateDer, pem::PemObject};
use serde_json::{Value, json};

/// Sets them anew at each launch, and keeps whatever else the profile holds.
pub fn prepare(profile: &Path, ca_file: Option<&Path>) -> io::Result<()> {
    let file = profile.join("Default").join("Preferences");
    let stored = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).filter(Value::is_object);
    let mut preferences = stored.unwrap_or_else(|| json!({}));
    let before = preferences.clone();
    let authorities = ca_file.map(read_authorities).transpose()?.unwrap_or_default();
    // Chromium's own pop-ups are not in the picture, and would take keys meant for the page.
    set(&mut preferences, &["credentials_enable_service"], json!(false));
    set(&mut preferences, &["autofill", "profile_enabled"], json!(false));
    set(&mut preferences, &["autofill", "credit_card_enabled"], json!(false));
    // What the CACertificates policy sets: these are trusted as roots, with every other check still made.
    set(&mut preferences, &["certificates", "ca_certificates"], json!(authorities));
    if preferences != before {
        fs::create_dir_all(profile.join("Default"))?;
        let draft = file.with_extension("new");
        fs::write(&draft, preferences.to_string())?;
        fs::rename(draft, file)?;
    }
    Ok(())
}

fn set(preferences: &mut Value, path: &[&str], value: Value) {
    let place = path.iter().fold(preferences, |place, key| {
        if !place.is_object() {
            *place = json!({});
        }
        &mut place[key]
    });
    *place = value;
}

fn read_authorities(file: &Path) -> io::Result<Vec<String>> {
    let unusable = |why: &dyn std::fmt::Display| io::Error::other(format!("the CA file {} {why}", file.display()));
    let read = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let certificates = read.map_err(|error| unusable(&format_args!("cannot be read ({error})")))?;
    if certificates.is_empty() {
        return Err(unusable(&"holds no PEM certificate"));
    }
    Ok(certificates.iter().map(|certificate| BASE64_STANDARD.encode(certificate)).collect())
}
