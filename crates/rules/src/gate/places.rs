//! Where an action takes place, where it leads, and which addresses are private.

use std::net::{IpAddr, Ipv4Addr};

use tiller_protocol::{Action, Element, GroupKind, Node, Snapshot};
use url::{Host, Url};

use super::{address, keys};
use crate::{layout, site::Site};

/// The address of the page or frame that gets the action. For `go to`, the address that it opens.
pub(super) fn scene<'a>(action: &'a Action<Element>, page: &'a Snapshot) -> &'a str {
    match action {
        Action::Navigate { url } => url,
        _ => keys::reached(action, page).map_or(&page.url, |node| home_of(node, page)),
    }
}

/// The address of the frame that holds a node. A frame with none of its own belongs to the one around it.
pub(super) fn home_of<'a>(node: &Node, page: &'a Snapshot) -> &'a str {
    let frames = page.ancestors(node.group).map(|(_, group)| group).filter(|group| group.kind == GroupKind::Frame);
    frames.map(|frame| &frame.url).find(|url| url.starts_with("http")).unwrap_or(&page.url)
}

/// The address that an action opens, or sends a form to.
pub fn destination<'a>(action: &'a Action<Element>, page: &'a Snapshot) -> Option<&'a str> {
    if let Action::Navigate { url } = action {
        return Some(url);
    }
    let node = keys::activated(action, page)?;
    let form = layout::form_of(page, node).filter(|_| node.hints.submits || layout::is_field(node));
    let url = if node.hints.href.is_empty() { &form?.url } else { &node.hints.href };
    let leaves = form.is_some() || address::leads_away(url, &page.url) || address::is_browsers_own(url);
    (leaves && !url.is_empty()).then_some(url.as_str())
}

/// What a URL tells of whether its host is private.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reachable {
    Public,
    Private,
    /// It depends on what this name resolves to.
    Name(String),
}

impl Reachable {
    /// `public` are the sites that count as public whatever their addresses. `None` for a URL with no host.
    pub fn of(url: &str, public: &[Site]) -> Option<Self> {
        const LOCAL_NAMES: [&str; 6] = [".localhost", ".local", ".internal", ".lan", ".home.arpa", ".localdomain"];
        let parsed = Url::parse(url).ok()?;
        let private = match parsed.host()? {
            _ if public.iter().any(|site| site.covers(url)) => false,
            Host::Ipv4(ip) => is_private(ip.into()),
            Host::Ipv6(ip) => is_private(ip.into()),
            Host::Domain(name) => {
                let name = name.trim_end_matches('.');
                if name.contains('.') && !LOCAL_NAMES.iter().any(|ending| name.ends_with(ending)) {
                    return Some(Self::Name(name.to_owned()));
                }
                true
            }
        };
        Some(if private { Self::Private } else { Self::Public })
    }
}

/// On this computer, its network or its provider's.
pub fn is_private(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let shared = matches!(ip.octets(), [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || ip.is_broadcast() || shared
        }
        IpAddr::V6(ip) => match ip.segments() {
            // These two carry an IPv4 address at their end, and `::1` reads as 0.0.0.1.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0, 0, 0, 0, 0, 0, high, low] => {
                is_private(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            _ => ip.is_unique_local() || ip.is_unicast_link_local(),
        },
    }
}

/// The sites that a text names: its URLs, and what reads as a host.
pub(super) fn named_in(text: &str) -> Vec<Site> {
    let apart = |c: char| !c.is_ascii_graphic() && !matches!(c, 'À'..='ӿ') || "\"'`<>(){},;|".contains(c);
    let pieces = text.split(apart).map(|piece| piece.trim_end_matches(['.', ':', '!', '?']));
    pieces.filter(|piece| piece.contains("://") || is_host(piece)).filter_map(Site::parse).collect()
}

/// Not "3.50", "ada@example.com" or "report.pdf".
fn is_host(piece: &str) -> bool {
    let authority = piece.split(['/', '?', '#']).next().unwrap_or_default();
    let (host, port) = authority.rsplit_once(':').unwrap_or((authority, ""));
    let host = host.to_lowercase();
    let registered = psl::domain(host.as_bytes()).is_some_and(|domain| domain.suffix().is_known());
    let has_port = port.parse::<u16>().is_ok() && host.contains(|c: char| c.is_alphabetic() || c == '[');
    !host.contains('@') && (registered || has_port || host == "localhost" || host.parse::<Ipv4Addr>().is_ok())
}

/// What one owner's addresses have in common: the registered domain, or a bare host with its port.
pub(super) fn owner(url: &str) -> Option<String> {
    let parsed = Url::parse(url).ok()?;
    let domain = parsed.domain().filter(|_| parsed.port().is_none()).and_then(psl::domain_str);
    domain.map(str::to_owned).or_else(|| crate::site::of(url))
}
