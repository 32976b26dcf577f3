//! The private certificate authorities that `--ca-file` names.

use std::{fmt::Display, io, path::Path};

use rustls::pki_types::{CertificateDer, pem::PemObject};

pub fn read(file: &Path) -> io::Result<Vec<CertificateDer<'static>>> {
    let unusable = |why: &dyn Display| io::Error::other(format!("the CA file {} {why}", file.display()));
    let read = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let certificates = read.map_err(|error| unusable(&format_args!("cannot be read ({error})")))?;
    if certificates.is_empty() { Err(unusable(&"holds no PEM certificate")) } else { Ok(certificates) }
}
