//! How the fence's proxy reaches a site: directly, or through the proxy that the browser would have used.

use std::{io, net::IpAddr};

use hyper_util::client::proxy::matcher::Matcher;
use tiller_protocol::NetworkSettings;
use tiller_rules::site::Site;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use url::Url;

use crate::BrowserError;

pub struct Upstream {
    proxies: Matcher,
    /// The matcher knows domains and address ranges, but no ports.
    bypassed: Vec<Site>,
    /// As in Chromium, loopback skips a proxy unless the list says `<-loopback>`.
    proxies_loopback: bool,
}

/// A proxy is given as `HOST:PORT`.
pub enum Route {
    Direct,
    Http(String),
    Socks5(String),
    /// Going round the user's proxy would be worse than not going.
    Unsupported,
}

impl Upstream {
    pub fn of(settings: &NetworkSettings) -> Result<Self, BrowserError> {
        let Some(proxy) = &settings.proxy else {
            return Ok(Self { proxies: Matcher::from_system(), bypassed: Vec::new(), proxies_loopback: false });
        };
        let scheme = proxy.split_once("://").map_or("http", |(scheme, _)| scheme);
        if !matches!(scheme, "http" | "socks5") || proxy.contains(['=', ';', ',']) {
            return Err(BrowserError::Unenforceable("it works only with one http or socks5 proxy".to_owned()));
        }
        let entries = settings.proxy_bypass.iter().flat_map(|list| list.split([',', ';'])).map(str::trim);
        let entries: Vec<_> = entries.map(|entry| entry.strip_prefix("*.").unwrap_or(entry)).collect();
        Ok(Self {
            proxies: Matcher::builder().all(proxy.as_str()).no(entries.join(",")).build(),
            bypassed: entries.iter().filter_map(|entry| Site::parse(entry)).collect(),
            proxies_loopback: entries.contains(&"<-loopback>"),
        })
    }

    pub fn route(&self, url: &Url) -> Route {
        let host = url.host_str().unwrap_or_default();
        let loopback = is_localhost(host) || unbracketed(host).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        if (loopback && !self.proxies_loopback) || self.bypassed.iter().any(|site| site.covers(url.as_str())) {
            return Route::Direct;
        }
        let Ok(origin) = url.origin().ascii_serialization().parse() else { return Route::Unsupported };
        let Some(proxy) = self.proxies.intercept(&origin) else { return Route::Direct };
        let proxy = proxy.uri();
        let at = |usual| format!("{}:{}", proxy.host().unwrap_or_default(), proxy.port_u16().unwrap_or(usual));
        match proxy.scheme_str() {
            Some("http") => Route::Http(at(80)),
            Some("socks5" | "socks5h") => Route::Socks5(at(1080)),
            _ => Route::Unsupported,
        }
    }
}

fn is_localhost(host: &str) -> bool {
    host == "localhost" || host.ends_with(".localhost")
}

fn unbracketed(host: &str) -> &str {
    host.trim_matches(['[', ']'])
}

impl Route {
    /// A connection to the site, or for `Http` to the proxy that is then to be asked for it.
    pub async fn connect(&self, host: &str, port: u16) -> io::Result<TcpStream> {
        match self {
            Self::Direct if is_localhost(host) => TcpStream::connect(("localhost", port)).await,
            Self::Direct => TcpStream::connect((unbracketed(host), port)).await,
            Self::Http(proxy) => TcpStream::connect(proxy).await,
            Self::Socks5(proxy) => socks5(TcpStream::connect(proxy).await?, unbracketed(host), port).await,
            Self::Unsupported => Err(io::Error::other("--allow-site works only with an http or socks5 proxy")),
        }
    }

    pub fn explain(&self, error: &io::Error) -> String {
        match self {
            Self::Direct => format!("it could not be reached, so check the address and that the site is up ({error})"),
            _ => format!("the proxy could not be used, so check its setting ({error})"),
        }
    }
}

/// RFC 1928, with no authentication and the name left for the proxy to resolve, as Chromium does it.
async fn socks5(mut proxy: TcpStream, host: &str, port: u16) -> io::Result<TcpStream> {
    proxy.write_all(&[5, 1, 0]).await?;
    if proxy.read_u16().await? != 0x0500 {
        return Err(io::Error::other("it wants a sign-in"));
    }
    let length = u8::try_from(host.len()).map_err(io::Error::other)?;
    proxy.write_all(&[&[5, 1, 0, 3, length], host.as_bytes(), &port.to_be_bytes()].concat()).await?;
    let address_length = match proxy.read_u32().await?.to_be_bytes() {
        [5, 0, _, 1] => 4,
        [5, 0, _, 3] => proxy.read_u8().await?.into(),
        [5, 0, _, 4] => 16,
        [_, code, ..] => return Err(io::Error::other(format!("it refused with code {code}"))),
    };
    proxy.read_exact(&mut vec![0; address_length + 2]).await?;
    Ok(proxy)
}
