//! Gives a saved file a safe name, and a place that no other file has.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

const LONGEST_NAME_BYTES: usize = 200;
/// Windows takes these for devices, whatever their extension.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// One plain file name, whatever a site or a value suggests.
pub fn safe_name(suggested: &str) -> String {
    // A change of writing direction can hide the real extension.
    let turns = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let plain = suggested.replace(|c: char| c.is_control() || turns(c) || r#"/\:*?"<>|"#.contains(c), "_");
    // The end is kept, for the extension.
    let plain =
        plain[plain.ceil_char_boundary(plain.len().saturating_sub(LONGEST_NAME_BYTES))..].trim_matches(['.', ' ']);
    let stem = plain.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    match plain {
        "" => "download".to_owned(),
        _ if DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device)) => format!("_{plain}"),
        _ => plain.to_owned(),
    }
}

/// The name that was asked for. If that has no extension, it gets the suggested name's.
pub fn chosen_name(wanted: Option<&str>, suggested: &str) -> String {
    let extension = |name: &str| {
        let (_, end) = name.rsplit_once('.')?;
        let plausible = end.len() <= 5 && end.chars().all(char::is_alphanumeric) && end.contains(char::is_alphabetic);
        plausible.then(|| end.to_owned())
    };
    match wanted.map(str::trim).filter(|wanted| !wanted.is_empty()) {
        Some(wanted) => match (extension(wanted), extension(suggested)) {
            (None, Some(extension)) => safe_name(&format!("{}.{extension}", safe_name(wanted))),
            _ => safe_name(wanted),
        },
        None => safe_name(suggested),
    }
}

/// Has `fill` write a new file of about this name. It never replaces one, and leaves none if it fails.
pub fn save(folder: &Path, name: &str, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (stem, extension) = name.rfind('.').map_or((name, ""), |dot| name.split_at(dot));
    for copy in 1u32.. {
        let path = folder.join(if copy == 1 { name.to_owned() } else { format!("{stem} ({copy}){extension}") });
        match fs::File::create_new(&path).map(drop) {
            Ok(()) => return fill(&path).or_else(|error| fs::remove_file(&path).and(Err(error))).map(|()| path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// Also from one disk to another.
pub fn shift(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).or_else(|_| fs::copy(from, to).and_then(|_| fs::remove_file(from)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_name_stays_one_file_name() {
        assert_eq!(safe_name("../../etc/passwd"), "_.._etc_passwd");
        assert_eq!(safe_name(".."), "download");
        assert_eq!(safe_name("C:\\a\n.csv"), "C__a_.csv");
        assert_eq!(safe_name("com1.txt"), "_com1.txt");
        assert_eq!(safe_name("bill\u{202e}fdp.exe"), "bill_fdp.exe");
        let long = safe_name(&format!("{}.csv", "é".repeat(400)));
        assert!(long.len() <= LONGEST_NAME_BYTES && long.ends_with("é.csv"));
    }

    #[test]
    fn a_chosen_name_keeps_the_kind_of_file() {
        assert_eq!(chosen_name(Some("total 12.50"), "export.csv"), "total 12.50.csv");
        assert_eq!(chosen_name(Some("24/12.txt"), "export.csv"), "24_12.txt");
        assert_eq!(chosen_name(Some(".."), "export.csv"), "download.csv");
        assert_eq!(chosen_name(Some(" "), "export.csv"), "export.csv");
    }
}
