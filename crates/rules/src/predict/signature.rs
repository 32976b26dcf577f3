//! What makes two actions, or two pages, the same from one run to the next.

use tiller_protocol::{Action, Element, Snapshot};
use url::Url;

use crate::{layout, site, text};

const LONGEST: usize = 80;

/// The kind of action, and its element's role and words: `click link invoice #`. It holds no ref, id, place, row,
/// number or typed value. Scrolling and looking have none: they depend on the window, and change nothing.
pub fn signature(action: &Action<Element>, page: &Snapshot) -> Option<String> {
    let detail = match action {
        _ if action.only_looks() => return None,
        Action::Scroll { .. } | Action::ScrollTo { .. } | Action::WaitDownload { .. } => return None,
        Action::Navigate { url } => format!("{}{}", site::of(url)?, page_pattern(url)),
        Action::Press { keys } if is_character(keys) => "a character".to_owned(),
        Action::Press { keys } => keys.to_lowercase(),
        Action::Dialog { accept, .. } => if *accept { "accept" } else { "dismiss" }.to_owned(),
        _ => {
            let named = |Element { node, .. }: &Element| {
                let label = layout::index_of(page, node).map_or(node.caption(), |at| layout::label_of(page, at));
                let words = text::words(text::head(label, LONGEST)).into_iter();
                let words = words.map(|word| if word.contains(char::is_numeric) { "#".to_owned() } else { word });
                format!("{} {}", node.role, words.collect::<Vec<_>>().join(" "))
            };
            action.targets().map(named).collect::<Vec<_>>().join(" to ")
        }
    };
    Some(format!("{} {detail}", action.kind()).trim_end().to_owned())
}

/// One key at a time, a password can be pressed too.
pub(super) fn is_character(keys: &str) -> bool {
    keys.trim_start_matches("Shift+").chars().count() == 1
}

/// The path, with `*` for each part that names one record, and the route of a page that keeps it after `#`.
/// The query is left out: it holds searches, page numbers and tokens.
pub fn page_pattern(url: &str) -> String {
    let Ok(url) = Url::parse(url) else { return "/".to_owned() };
    let route = url.fragment().filter(|fragment| fragment.starts_with(['/', '!']));
    let route = route.and_then(|route| route.split('?').next()).unwrap_or_default();
    let parts = url.path().split('/').chain(route.trim_start_matches('!').split('/')).filter(|part| !part.is_empty());
    let general = parts.take(12).map(|part| {
        // `step2.html` and `v2` are names. `1042`, `a1b2c3` and `ada@example.com` are records.
        let digits = part.bytes().filter(u8::is_ascii_digit).count();
        let is_record = digits > 1 || digits == part.len() || part.len() > 32 || part.contains(['@', '%', '=', ';']);
        if is_record { "*".to_owned() } else { part.to_lowercase() }
    });
    format!("/{}", general.collect::<Vec<_>>().join("/"))
}
