//! Files and folders that only their owner can read, written so that a crash leaves the old or the new.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::{Result, StoreError};

/// Creates a folder that only its owner can enter. One that already holds files keeps its mode, since
/// `TILLER_HOME` may name a folder that has other uses.
pub fn create_private_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(StoreError::file("create the folder", path))?;
    #[cfg(unix)]
    if fs::read_dir(path).map_err(StoreError::file("read the folder", path))?.next().is_none() {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        // A mounted volume may belong to someone else and still be writable.
        if let Err(error) = fs::set_permissions(path, private) {
            tracing::warn!(%error, path = %path.display(), "could not make the folder private");
        }
    }
    Ok(())
}

pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub(crate) fn lock_file(path: &Path) -> Result<File> {
    private_file().create(true).truncate(false).open(path).map_err(StoreError::file("open", path))
}

/// Keeps other processes from changing the folder's shared files until the result is dropped.
pub(crate) fn lock_folder(home: &Path) -> Result<File> {
    let path = home.join("folder.lock");
    let file = lock_file(&path)?;
    file.lock().map_err(StoreError::file("lock", &path))?;
    Ok(file)
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(StoreError::file("write", path))
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    unless_missing(fs::read(path)).map_err(StoreError::file("read", path))
}

pub(crate) fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Renames a file that cannot be read to the first free `NAME.damaged-N`. Hold the folder's lock.
pub(crate) fn set_aside(path: &Path) -> Result<PathBuf> {
    let aside = first_free(|number| with_suffix(path, &format!(".damaged-{number}")));
    fs::rename(path, &aside).map_err(StoreError::file("move", path))?;
    tracing::warn!(to = %aside.display(), "a damaged file was set aside");
    Ok(aside)
}

/// The first of the paths numbered from 1 at which there is nothing.
pub(crate) fn first_free(numbered: impl Fn(u64) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}

/// Passes only a name that stays inside the folder that it is joined to.
pub(crate) fn plain_name(name: &str) -> Result<&str> {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    if plain && (1..=100).contains(&name.len()) && !name.starts_with('.') {
        Ok(name)
    } else {
        Err(StoreError::BadName(name.to_owned()))
    }
}
