//! Where a model's server is.

use std::{fmt, net::IpAddr};

use tiller_protocol::{ModelChoice, Provider};
use url::{Host, Url};

use crate::{ModelError, wire};

#[derive(Clone)]
pub(crate) struct Address {
    /// Ends with the API's version, so that an endpoint's name can follow.
    base: Url,
    provider: Provider,
}

fn usual(provider: Provider) -> &'static str {
    wire::of(provider).access().usual_origin
}

impl Address {
    /// Takes a base URL as people paste it: with or without the scheme, the version or the endpoint.
    pub fn of(choice: &ModelChoice) -> Result<Self, ModelError> {
        let provider = choice.provider;
        let given = choice.base_url.as_deref().map(str::trim).filter(|url| !url.is_empty()).unwrap_or(usual(provider));
        let parse = |text: &str| match Url::parse(text) {
            Ok(base) if matches!(base.scheme(), "http" | "https") => Ok(Self { base, provider }),
            Ok(_) => Err(ModelError::BadAddress("is neither http nor https".to_owned())),
            Err(error) => Err(ModelError::BadAddress(format!("cannot be read ({error})"))),
        };
        let mut address = if given.contains("://") {
            parse(given)?
        } else {
            let plain = parse(&format!("http://{given}"))?;
            if plain.is_private() { plain } else { parse(&format!("https://{given}"))? }
        };

        let path = wire::of(provider).base_path(address.base.path().trim_end_matches('/'));
        address.base.set_path(&path);
        Ok(address)
    }

    /// Segments are escaped, so a model's name cannot change the route.
    pub fn endpoint(&self, segments: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }

    pub fn is_https(&self) -> bool {
        self.base.scheme() == "https"
    }

    /// Whether this is the provider's own service, and not something compatible with it.
    pub fn is_usual(&self) -> bool {
        self.base.origin().ascii_serialization() == usual(self.provider)
    }

    pub fn is_loopback(&self) -> bool {
        match self.ip() {
            Some(ip) => ip.is_loopback() || ip.is_unspecified(),
            None => self.base.domain().is_some_and(|name| name == "localhost" || name.ends_with(".localhost")),
        }
    }

    /// On this machine or its own network, where servers often have no keys.
    ///
    /// Narrower than the gate's list on purpose: a doubtful address makes the gate ask, but would get plain HTTP here.
    pub fn is_private(&self) -> bool {
        self.is_loopback()
            || match self.ip() {
                Some(IpAddr::V4(ip)) => ip.is_private(),
                Some(IpAddr::V6(ip)) => ip.is_unique_local(),
                None => self.base.domain().is_some_and(|name| {
                    !name.contains('.') || [".local", ".lan", ".internal"].iter().any(|end| name.ends_with(end))
                }),
            }
    }

    fn ip(&self) -> Option<IpAddr> {
        match self.base.host()? {
            Host::Ipv4(ip) => Some(ip.into()),
            Host::Ipv6(ip) => Some(ip.to_canonical()),
            Host::Domain(_) => None,
        }
    }
}

/// Only the host and port, since the rest of a URL may hold credentials.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.base[url::Position::BeforeHost..url::Position::AfterPort])
    }
}
