//! The address of a browser that somebody else started. Its user name, path and query may each hold a token.

use url::{Host, Url};

const VERSION: &str = "/json/version";

/// What may be shown of the address: its scheme, host and port. `None` if it is no endpoint's.
pub fn endpoint_name(address: &str) -> Option<String> {
    parse(address).map(|url| url.origin().ascii_serialization())
}

pub fn parse(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(|url| matches!(url.scheme(), "ws" | "wss" | "http" | "https"))
}

pub fn is_secure(url: &Url) -> bool {
    matches!(url.scheme(), "wss" | "https")
}

pub fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Where the browser may list its socket, best first. With none, the address is the socket's own.
pub fn listings(given: &Url) -> Vec<Url> {
    let path = given.path().trim_end_matches('/');
    // Selenium Grid has given a session's socket as an HTTP address.
    if given.scheme().starts_with("ws") || path.ends_with("/se/cdp") {
        return Vec::new();
    }
    let mut paths = vec![format!("{}{VERSION}", path.trim_end_matches(VERSION)), VERSION.to_owned()];
    paths.dedup();
    let at = |path: &String| {
        let mut url = given.clone();
        url.set_path(path);
        url
    };
    paths.iter().map(at).collect()
}

/// The socket that a browser lists, as it is reached from here. Behind a proxy or in a container, a browser knows
/// neither its outside address nor the token. Another server is not given the token.
pub fn reach(given: &Url, listed: Url) -> Url {
    let is_inside = matches!(listed.host_str(), Some("0.0.0.0" | "[::]")) || (is_local(&listed) && !is_local(given));
    let is_same = (listed.host(), listed.port_or_known_default()) == (given.host(), given.port_or_known_default());
    let drops_tls = is_secure(given) && !is_secure(&listed);
    if !(is_inside || is_same || drops_tls) {
        return listed;
    }
    let mut url = given.clone();
    url.set_path(listed.path());
    for (name, value) in listed.query_pairs().filter(|(name, _)| given.query_pairs().all(|(own, _)| own != *name)) {
        url.query_pairs_mut().append_pair(&name, &value);
    }
    url
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_holds_no_token() {
        assert_eq!(endpoint_name("wss://me:key@b.test:8443/key?token=key#key").unwrap(), "wss://b.test:8443");
        assert_eq!(endpoint_name("localhost:9222"), None);
    }

    #[test]
    fn a_socket_is_looked_up_only_for_an_http_address() {
        let listed = |address| Vec::from_iter(listings(&parse(address).unwrap()).into_iter().map(String::from));
        assert_eq!(listed("https://b.test?token=k"), ["https://b.test/json/version?token=k"]);
        assert_eq!(listed("http://b.test/json/version"), ["http://b.test/json/version"]);
        assert_eq!(listed("http://b.test/7/"), ["http://b.test/7/json/version", "http://b.test/json/version"]);
        assert!(listed("http://grid.test:4444/session/7/se/cdp").is_empty() && listed("wss://b.test").is_empty());
    }

    #[test]
    fn a_listed_socket_keeps_tls_and_the_token_stays_with_its_server() {
        let given = parse("https://b.test?token=k").unwrap();
        let reached = |listed| String::from(reach(&given, parse(listed).unwrap()));
        assert_eq!(reached("ws://0.0.0.0:3000/x"), "https://b.test/x?token=k");
        assert_eq!(reached("ws://other.test/x"), "https://b.test/x?token=k");
        assert_eq!(reached("wss://b.test/x?id=1"), "https://b.test/x?token=k&id=1");
        assert_eq!(reached("wss://other.test/x"), "wss://other.test/x");
    }
}
