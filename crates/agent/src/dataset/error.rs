use std::{
    io,
    path::{Path, PathBuf},
};

use tiller_protocol::RunId;

#[derive(Debug, thiserror::Error)]
pub enum DatasetError {
    #[error("A dataset cannot go to {0:?}: give a folder, s3://BUCKET/PATH or gs://BUCKET/PATH.")]
    BadPlace(String),
    #[error("The dataset could not be written to {}: {cause}. Make room there or choose another folder.", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "The upload to {address} failed: {cause}. The dataset is kept in {}; export it again to repeat the upload.",
        kept.display()
    )]
    Upload { address: String, cause: UploadError, kept: PathBuf },
    #[error(
        "Some secrets cannot be read, so they could not be masked and nothing was written. Unlock the keychain, or see \
         `tiller doctor`."
    )]
    SecretsUnread,
    #[error("Run {0} has no dataset in the data folder, so export it first.")]
    NotExported(RunId),
    #[error("No file manager could be opened ({why}). The dataset is in {}.", path.display())]
    NoFileManager { path: PathBuf, why: opener::OpenError },
}

/// Each is a part of a sentence.
#[derive(Debug, thiserror::Error)]
pub enum UploadError {
    #[error(
        "there are no credentials. Set {0}, or TILLER_INSTANCE_CREDENTIALS=1 to use those of the cloud machine that \
         Tiller runs on"
    )]
    NoCredentials(&'static str),
    #[error("{name} must be {wanted}")]
    BadVariable { name: String, wanted: &'static str },
    #[error("the certificates in {} cannot be read ({why})", path.display())]
    BadCaFile { path: PathBuf, why: String },
    #[error("the server refused it ({0}), so check the credentials and that they may write to the bucket")]
    Refused(String),
    #[error("the bucket was not found ({0}), so create it or check its name")]
    NoBucket(String),
    #[error("{0}")]
    Other(String),
}

impl DatasetError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadPlace(_) => "bad_place",
            Self::SecretsUnread => "keychain",
            Self::Write { .. } => "not_saved",
            Self::Upload { cause: UploadError::NoCredentials(_), .. } => "no_credentials",
            Self::Upload { .. } => "upload_failed",
            Self::NotExported(_) | Self::NoFileManager { .. } => "dataset_not_shown",
        }
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
