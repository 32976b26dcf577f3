//! A client for a bucket, set up from the provider's usual variables.
//!
//! With no credentials, `object_store` asks the cloud's metadata address for the machine's own. That takes a while to
//! fail on a desktop, and on a server it uploads under a name that nobody chose, so it happens only when asked for.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use object_store::{
    Certificate, ClientOptions, ObjectStore, RetryConfig,
    aws::{AmazonS3Builder, AmazonS3ConfigKey},
    gcp::{GoogleCloudStorageBuilder, GoogleConfigKey},
};
use url::Url;

use super::error::UploadError;

const OPT_IN: &str = "TILLER_INSTANCE_CREDENTIALS";
const FOR_S3: &str = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
const FOR_GOOGLE: &str = "GOOGLE_APPLICATION_CREDENTIALS to a service account's key file";

pub fn s3(bucket: &str, ca_file: Option<&Path>) -> Result<Box<dyn ObjectStore>, UploadError> {
    use AmazonS3ConfigKey::{AccessKeyId, DefaultRegion, Endpoint, Region, S3Endpoint, SecretAccessKey, Token};
    let mut builder = AmazonS3Builder::new().with_client_options(options(ca_file)?).with_retry(patience());
    for (name, key, value) in variables("AWS_") {
        match key {
            Endpoint | S3Endpoint => check_address(name, &value)?,
            AccessKeyId | Token | Region | DefaultRegion => {
                check_word(name, &value, key != Token && key != AccessKeyId)?
            }
            _ => {}
        }
        builder = builder.with_config(key, value);
    }
    if ![AccessKeyId, SecretAccessKey].iter().all(|key| builder.get_config_value(key).is_some()) && !has_opted_in() {
        return Err(UploadError::NoCredentials(FOR_S3));
    }
    Ok(Box::new(builder.with_bucket_name(bucket).build()?))
}

pub fn google(bucket: &str, ca_file: Option<&Path>) -> Result<Box<dyn ObjectStore>, UploadError> {
    use GoogleConfigKey::{ApplicationCredentials, BaseUrl, BearerToken, ServiceAccount, ServiceAccountKey};
    let mut builder = GoogleCloudStorageBuilder::new().with_client_options(options(ca_file)?).with_retry(patience());
    if let Some(path) = gcloud_sign_in() {
        builder = builder.with_application_credentials(path.to_string_lossy());
    }
    for (name, key, value) in variables("GOOGLE_") {
        match key {
            BaseUrl => check_address(name, &value)?,
            BearerToken => check_word(name, &value, false)?,
            _ => {}
        }
        builder = builder.with_config(key, value);
    }
    let ways = [ApplicationCredentials, ServiceAccount, ServiceAccountKey, BearerToken];
    if !ways.iter().any(|key| builder.get_config_value(key).is_some()) && !has_opted_in() {
        return Err(UploadError::NoCredentials(FOR_GOOGLE));
    }
    Ok(Box::new(builder.with_bucket_name(bucket).build()?))
}

/// Each with its name, the setting that it stands for, and its value. An empty one counts as not set.
fn variables<Key: std::str::FromStr>(prefix: &str) -> impl Iterator<Item = (String, Key, String)> {
    std::env::vars_os().filter_map(move |(name, value)| {
        let (name, value) = (name.to_str().filter(|name| name.starts_with(prefix))?, value.to_str()?.trim());
        let key = name.to_ascii_lowercase().parse().ok().filter(|_| !value.is_empty())?;
        Some((name.to_owned(), key, value.to_owned()))
    })
}

fn has_opted_in() -> bool {
    std::env::var(OPT_IN).is_ok_and(|value| matches!(value.trim(), "1" | "true"))
}

/// What `gcloud auth application-default login` has saved.
fn gcloud_sign_in() -> Option<PathBuf> {
    let (home, folder) = if cfg!(windows) { ("APPDATA", "gcloud") } else { ("HOME", ".config/gcloud") };
    let path = Path::new(&std::env::var_os(home)?).join(folder).join("application_default_credentials.json");
    path.is_file().then_some(path)
}

/// `object_store` panics on what cannot stand in a request.
fn check_address(name: String, value: &str) -> Result<(), UploadError> {
    let is_web = Url::parse(value).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    let fits = is_web && value.contains("://") && value.parse::<axum::http::Uri>().is_ok();
    if fits {
        Ok(())
    } else {
        Err(UploadError::BadVariable { name, wanted: "an address that begins with https:// or http://" })
    }
}

/// The same for a header's value, or for a part of a host's name.
fn check_word(name: String, value: &str, in_host: bool) -> Result<(), UploadError> {
    let fits = |byte: u8| {
        if in_host { byte.is_ascii_alphanumeric() || b"-_".contains(&byte) } else { byte.is_ascii_graphic() }
    };
    let wanted = "one word, with no spaces or unusual characters";
    if value.bytes().all(fits) { Ok(()) } else { Err(UploadError::BadVariable { name, wanted }) }
}

/// Plain HTTP is used only for an endpoint that the user wrote so.
fn options(ca_file: Option<&Path>) -> Result<ClientOptions, UploadError> {
    tiller_models::install_cryptography();
    let options = ClientOptions::new().with_allow_http(true);
    let Some(path) = ca_file else { return Ok(options) };
    let bad = |why: String| UploadError::BadCaFile { path: path.to_owned(), why };
    let pem = std::fs::read(path).map_err(|error| bad(error.to_string()))?;
    let authorities = Certificate::from_pem_bundle(&pem).map_err(|error| bad(error.to_string()))?;
    if authorities.is_empty() {
        return Err(bad("it holds no certificate".to_owned()));
    }
    Ok(authorities.into_iter().fold(options, ClientOptions::with_root_certificate))
}

/// Someone is waiting, and can repeat it. The usual patience is three minutes a file.
fn patience() -> RetryConfig {
    RetryConfig { max_retries: 3, retry_timeout: Duration::from_secs(15), ..RetryConfig::default() }
}
