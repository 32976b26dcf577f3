//! Where a data folder's host listens.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use interprocess::local_socket::Name;
use sha2::{Digest, Sha256};

pub fn folder(home: &Path) -> PathBuf {
    home.join("host")
}

pub fn failure_file(home: &Path) -> PathBuf {
    folder(home).join("failure.txt")
}

fn digest(home: &Path) -> String {
    Sha256::digest(home.as_os_str().as_encoded_bytes()).iter().take(10).map(|byte| format!("{byte:02x}")).collect()
}

/// Creates the socket's folder, which only the user can enter.
#[cfg(unix)]
pub fn socket(home: &Path) -> io::Result<Name<'static>> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    use interprocess::local_socket::{GenericFilePath, ToFsName};

    /// A socket's whole path must fit in 104 bytes on macOS.
    const LONGEST_FOLDER: usize = 90;
    let user = rustix::process::geteuid().as_raw();
    let private = |folder: &Path| {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let found = fs::symlink_metadata(folder)?;
        let ours = found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0;
        if ours { Ok(()) } else { Err(io::Error::other(format!("{} is open to other users", folder.display()))) }
    };
    let mut place = folder(home);
    private(&place)?;
    if place.as_os_str().len() > LONGEST_FOLDER {
        place = Path::new("/tmp").join(format!("tiller-{user}-{}", digest(home)));
        private(&place)?;
    }
    place.join("socket").to_fs_name::<GenericFilePath>()
}

/// By default, only a named pipe's owner and the administrators may write to it.
#[cfg(windows)]
pub fn socket(home: &Path) -> io::Result<Name<'static>> {
    use interprocess::local_socket::{GenericNamespaced, ToNsName};

    fs::create_dir_all(folder(home))?;
    format!("tiller-{}", digest(home)).to_ns_name::<GenericNamespaced>()
}
