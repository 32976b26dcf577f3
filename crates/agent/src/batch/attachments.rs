//! The files that a sheet's rows name. A sheet can reach only those that the user gave.

use std::path::{Component, Path, PathBuf};

/// The file that a cell names, or why it cannot be used, as the end of a sentence.
pub fn find(named: &str, folder: Option<&Path>, files: &[PathBuf]) -> Result<PathBuf, String> {
    if let Some(given) = files.iter().find(|file| file.file_name().is_some_and(|name| name == named)) {
        return Ok(given.clone());
    }
    let folder = folder.ok_or("and no folder of attachments was given; give one with --attachments")?;
    let outside = || format!("which is outside the folder {}", folder.display());
    let root = folder.canonicalize().map_err(|cause| format!("but {} cannot be read: {cause}", folder.display()))?;
    // A sheet that was made on Windows has backslashes.
    let path = root.join(named.replace('\\', "/"));
    match path.canonicalize() {
        Ok(real) if !real.starts_with(&root) => Err(outside()),
        Ok(real) if real.is_file() => Ok(real),
        _ if !path.starts_with(&root) || path.components().any(|part| part == Component::ParentDir) => Err(outside()),
        _ => Err(format!("which is not a file in {}", folder.display())),
    }
}
