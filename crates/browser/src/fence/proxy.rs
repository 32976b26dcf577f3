//! The fence's proxy: it connects to the allowed sites, and to nothing else. It never looks inside TLS.

use std::{
    collections::HashMap,
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use parking_lot::Mutex;
use tiller_rules::site::Site;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use url::{Position, Url};

use super::upstream::{Route, Upstream};
use crate::BrowserError;

const LONGEST_HEAD: usize = 1 << 21;
const MOST_HEADERS: usize = 256;

/// Dropping it cuts every connection.
pub struct Proxy {
    pub address: SocketAddr,
    rules: Arc<Rules>,
    _serving: JoinSet<()>,
}

struct Rules {
    sites: Arc<[Site]>,
    upstream: Upstream,
    /// Why the last try at a host and port failed.
    failures: Mutex<HashMap<(String, u16), String>>,
}

/// A connection's first request, which says where all of it goes.
struct Opening {
    url: Url,
    /// It is a CONNECT.
    tunnel: bool,
    method: String,
    headers: Vec<u8>,
    /// What came after the head.
    rest: Vec<u8>,
}

impl Proxy {
    pub async fn start(sites: Arc<[Site]>, upstream: Upstream) -> Result<Self, BrowserError> {
        let unusable = |error| BrowserError::Unenforceable(format!("its proxy could not be started ({error})"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(unusable)?;
        let address = listener.local_addr().map_err(unusable)?;
        let rules = Arc::new(Rules { sites, upstream, failures: Mutex::default() });
        let mut serving = JoinSet::new();
        serving.spawn(accept(listener, Arc::clone(&rules)));
        Ok(Self { address, rules, _serving: serving })
    }

    pub fn failure(&self, url: &Url) -> Option<String> {
        self.rules.failures.lock().get(&place(url)?).cloned()
    }
}

fn place(url: &Url) -> Option<(String, u16)> {
    Some((url.host_str()?.to_owned(), url.port_or_known_default()?))
}

async fn accept(listener: TcpListener, rules: Arc<Rules>) {
    let mut connections = JoinSet::new();
    loop {
        match listener.accept().await {
            Ok((client, _)) => drop(connections.spawn(serve(client, Arc::clone(&rules)))),
            // The port is kept, so that no other program can take the proxy's place.
            Err(error) => {
                tracing::warn!(%error, "the fence's proxy could not take a connection");
                tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            }
        }
        while let Some(ended) = connections.try_join_next() {
            if let Ok(Err(error)) = ended {
                tracing::debug!(%error, "a connection through the fence broke");
            }
        }
    }
}

async fn serve(mut client: TcpStream, rules: Arc<Rules>) -> io::Result<()> {
    let opening = read_opening(&mut client).await?;
    let allowed = |(host, port): &(String, u16)| rules.sites.iter().any(|site| site.covers_host(host, *port));
    let Some(place) = place(&opening.url).filter(allowed) else {
        return client.write_all(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").await;
    };
    let route = rules.upstream.route(&opening.url);
    let mut server = match route.connect(&place.0, place.1).await {
        Ok(server) => server,
        Err(error) => {
            rules.failures.lock().insert(place, route.explain(&error));
            return Err(error);
        }
    };
    rules.failures.lock().remove(&place);
    client.set_nodelay(true).and(server.set_nodelay(true))?;

    let Opening { url, tunnel, method, headers, rest } = opening;
    let target = match (tunnel, matches!(route, Route::Http(_))) {
        (true, true) => Some(format!("{}:{}", place.0, place.1)),
        (true, false) => None,
        (false, true) => Some(url.to_string()),
        (false, false) => Some(url[Position::BeforePath..].to_owned()),
    };
    match target {
        Some(target) => {
            // One request a connection, so that each is checked.
            let end = if tunnel { "\r\n" } else { "Connection: close\r\n\r\n" };
            let line = format!("{method} {target} HTTP/1.1\r\n");
            server.write_all(&[line.as_bytes(), &headers, end.as_bytes()].concat()).await?;
        }
        None => client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n").await?,
    }
    server.write_all(&rest).await?;
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}

async fn read_opening(client: &mut TcpStream) -> io::Result<Opening> {
    let mut bytes = Vec::with_capacity(1 << 13);
    while bytes.len() < LONGEST_HEAD && client.read_buf(&mut bytes).await? > 0 {
        let mut headers = vec![httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(length) = request.parse(&bytes).map_err(io::Error::other)? else { continue };
        let (method, target) = (request.method.unwrap_or_default(), request.path.unwrap_or_default());
        let tunnel = method == "CONNECT";
        let url = Url::parse(&if tunnel { format!("https://{target}") } else { target.to_owned() });
        let ours = |name: &str| ["connection", "proxy-connection"].iter().any(|own| name.eq_ignore_ascii_case(own));
        let kept = request.headers.iter().filter(|header| !ours(header.name));
        return Ok(Opening {
            url: url.map_err(io::Error::other)?,
            tunnel,
            method: method.to_owned(),
            headers: kept.flat_map(|header| [header.name.as_bytes(), b": ", header.value, b"\r\n"].concat()).collect(),
            rest: bytes[length..].to_vec(),
        });
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}
