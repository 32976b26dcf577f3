//! Addresses as people write them.

use url::{Host, Url};

/// The URL that these words name, with `https://` added where the scheme is missing (`http://` for a local host).
/// `None` if they name none. Whether it may be opened is for the gate to say.
pub fn url(written: &str) -> Option<String> {
    let written = written.trim();
    let written = written.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(written);
    let (scheme, rest) = written.split_once(':').unwrap_or_default();
    let known = ["about", "blob", "chrome", "data", "file", "javascript", "mailto", "tel", "view-source"];
    let is_scheme = scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') && rest.starts_with("//");
    if is_scheme || known.contains(&scheme.to_ascii_lowercase().as_str()) {
        return Url::parse(written).is_ok().then(|| written.to_owned());
    }
    if written.contains(char::is_whitespace) || written.starts_with(['/', '\\']) {
        return None;
    }
    let parsed = Url::parse(&format!("http://{written}")).ok().filter(|url| url.username().is_empty())?;
    let local = match parsed.host()? {
        // A lone number parses as an IPv4 address too.
        Host::Ipv4(address) => written.starts_with(&address.to_string()).then_some(true)?,
        Host::Ipv6(_) => true,
        Host::Domain(name) => {
            let ending = name.rsplit('.').next().unwrap_or_default();
            let private = name.contains('.') && ["local", "test", "internal", "lan"].contains(&ending);
            let public = name.contains('.') && psl::suffix(name.as_bytes()).is_some_and(|suffix| suffix.is_known());
            let local = ending == "localhost" || private || (!public && parsed.port().is_some());
            (local || public).then_some(local)?
        }
    };
    Some(format!("{}://{written}", if local { "http" } else { "https" }))
}
