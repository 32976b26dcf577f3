//! Sites, as the user names them: `HOST[:PORT]`.

use tiller_protocol::SiteSettings;
use url::{Host, Url};

use crate::{steps, tokens};

/// A host with its subdomains, on one port or on any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    host: Host,
    port: Option<u16>,
}

impl Site {
    /// Also takes a whole address, and `*.example.com`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
        let authority = rest.split(['/', '?', '#']).next()?.trim_start_matches("*.");
        let (host, port) = match authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
            Some((host, port)) => (host, Some(port.parse().ok()?)),
            None => (authority, None),
        };
        Some(Self { host: Host::parse(host.trim_end_matches('.')).ok()?, port })
    }

    pub fn covers(&self, url: &str) -> bool {
        let Ok(url) = Url::parse(url) else { return false };
        url.host_str().zip(url.port_or_known_default()).is_some_and(|(host, port)| self.covers_host(host, port))
    }

    /// Whether it covers every address that the other does.
    pub fn includes(&self, other: &Self) -> bool {
        self.port.is_none_or(|own| other.port == Some(own))
            && self.covers_host(&other.host.to_string(), other.port.unwrap_or_default())
    }

    pub fn covers_host(&self, host: &str, port: u16) -> bool {
        let same_host = match (&self.host, Host::parse(host.trim_end_matches('.'))) {
            // Anyone can have a subdomain of a public suffix such as github.io, so those are not covered.
            (Host::Domain(own), Ok(Host::Domain(other))) => match other.strip_suffix(own.as_str()) {
                Some("") => true,
                Some(sub) => sub.ends_with('.') && psl::domain_str(own) == psl::domain_str(&other),
                None => false,
            },
            (own, other) => other.as_ref() == Ok(own),
        };
        same_host && self.port.is_none_or(|own| own == port)
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.port {
            Some(port) => write!(f, "{}:{port}", self.host),
            None => self.host.fmt(f),
        }
    }
}

/// An address's host, with its port unless that is the usual one.
pub fn of(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    let host = url.host_str()?;
    Some(url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}")))
}

/// The saved sites that cover an address, the narrowest first.
pub fn saved<'a>(sites: &'a [SiteSettings], url: &str) -> Vec<&'a SiteSettings> {
    let named = sites.iter().filter_map(|saved| Some((Site::parse(&saved.host)?, saved)));
    let mut covering: Vec<_> = named.filter(|(site, _)| site.covers(url)).collect();
    covering.sort_by_key(|(site, _)| std::cmp::Reverse((site.host.to_string().len(), site.port.is_some())));
    covering.into_iter().map(|(_, saved)| saved).collect()
}

/// The saved site with this name, whatever its letter case and spacing.
pub fn named<'a>(sites: &'a [SiteSettings], name: &str) -> Option<&'a SiteSettings> {
    let wanted = name_words(name);
    sites.iter().find(|site| !wanted.is_empty() && site.name.as_deref().is_some_and(|own| name_words(own) == wanted))
}

/// Where a goal that names the site starts.
pub fn address(saved: &SiteSettings) -> String {
    let host = Site::parse(&saved.host).map(|site| site.to_string()).unwrap_or_default();
    let written = saved.url.as_deref().unwrap_or(&host);
    steps::url(written).unwrap_or_else(|| format!("https://{written}"))
}

pub(crate) fn name_words(name: &str) -> Vec<String> {
    let words = tokens::read(name.trim().trim_end_matches(['.', '!']));
    words.iter().map(|word| bare_word(&word.text).to_owned()).collect()
}

/// "In Linear: …" and "… in Linear?" name Linear.
pub(crate) fn bare_word(word: &str) -> &str {
    word.trim_end_matches([':', '?'])
}
