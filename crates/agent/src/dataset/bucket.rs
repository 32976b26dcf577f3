//! Copying datasets to `s3://` or `gs://`.

use std::{
    error::Error,
    fmt,
    path::{Path, PathBuf},
};

use futures::{TryStreamExt, stream};
use object_store::{Attribute, Attributes, ObjectStore, path::Path as Key};

use super::{DatasetError, credentials, error::UploadError, folder::META};

const AT_ONCE: usize = 4;
/// In characters.
const MOST_QUOTED: usize = 300;

pub struct Bucket {
    provider: Provider,
    name: String,
    prefix: Key,
}

#[derive(Clone, Copy)]
enum Provider {
    S3,
    Google,
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::S3 => "s3",
            Self::Google => "gs",
        })
    }
}

impl Bucket {
    /// `None` for a folder. A mistyped address is refused, or it would become a folder of that name.
    pub fn parse(place: &str) -> Result<Option<Self>, DatasetError> {
        let bad = || DatasetError::BadPlace(place.to_owned());
        let (scheme, rest) = place.split_once(':').unwrap_or_default();
        let provider = match scheme.to_ascii_lowercase().as_str() {
            "s3" => Provider::S3,
            "gs" => Provider::Google,
            _ if place.trim().is_empty() || rest.starts_with("//") => return Err(bad()),
            _ => return Ok(None),
        };
        let rest = rest.strip_prefix("//").ok_or_else(bad)?;
        let (name, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        if !is_plain || !name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) || rest.len() > 800 {
            return Err(bad());
        }
        Ok(Some(Self { provider, name: name.to_owned(), prefix: Key::parse(prefix).map_err(|_| bad())? }))
    }

    /// Where a dataset's folder goes.
    pub fn address_of(&self, folder: &Path) -> String {
        format!("{}://{}/{}", self.provider, self.name, self.key_of(folder))
    }

    fn key_of(&self, folder: &Path) -> String {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        format!("{}/{name}", self.prefix).trim_start_matches('/').to_owned()
    }

    /// Each `meta.json` goes after all else, so a folder that has one is whole.
    pub async fn upload(&self, files: &[PathBuf], ca_file: Option<&Path>) -> Result<(), UploadError> {
        let store = match self.provider {
            Provider::S3 => credentials::s3(&self.name, ca_file)?,
            Provider::Google => credentials::google(&self.name, ca_file)?,
        };
        let store = store.as_ref();
        let (metas, steps): (Vec<PathBuf>, _) = files.iter().cloned().partition(|file| file.ends_with(META));
        for files in [steps, metas] {
            let files = stream::iter(Vec::from_iter(files.into_iter().map(Ok)));
            files.try_for_each_concurrent(AT_ONCE, |file: PathBuf| self.put(store, file)).await?;
        }
        Ok(())
    }

    async fn put(&self, store: &dyn ObjectStore, file: PathBuf) -> Result<(), UploadError> {
        let unread = |error| UploadError::Other(format!("{} cannot be read ({error})", file.display()));
        let bytes = tokio::fs::read(&file).await.map_err(unread)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let key = format!("{}/{name}", self.key_of(file.parent().unwrap_or(&file)));
        let kind = if name.ends_with(".png") { "image/png" } else { "application/json" };
        let attributes = Attributes::from_iter([(Attribute::ContentType, kind)]);
        let key = Key::parse(key).map_err(object_store::Error::from)?;
        store.put_opts(&key, bytes.into(), attributes.into()).await?;
        Ok(())
    }
}

impl From<object_store::Error> for UploadError {
    fn from(error: object_store::Error) -> Self {
        use object_store::Error::{NotFound, PermissionDenied, Unauthenticated};
        let why = gist(&error);
        match error {
            PermissionDenied { .. } | Unauthenticated { .. } => Self::Refused(why),
            NotFound { .. } => Self::NoBucket(why),
            _ => Self::Other(why),
        }
    }
}

/// The first cause, in a line. A server's whole reply may repeat the request's headers, with the token among them.
fn gist(error: &(dyn Error + 'static)) -> String {
    let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string();
    let inside = |tag: &str| Some(cause.split_once(&format!("<{tag}>"))?.1.split_once('<')?.0);
    let words = match (inside("Code"), inside("Message")) {
        (Some(code), Some(message)) => format!("{code}: {message}"),
        _ => cause.split('<').next().unwrap_or_default().to_owned(),
    };
    let line = Vec::from_iter(words.split_whitespace()).join(" ");
    format!("{line:.MOST_QUOTED$}").trim_end_matches(['.', ':']).to_owned()
}
