//! The page as a model is shown it, and as `read` gives it.
//!
//! Whatever Tiller says in an observation stands in square brackets, which page text cannot imitate.

mod budget;
mod line;
mod markup;
mod outline;
mod reading;

pub(crate) use line::label;
pub use markup::unmarked;
pub use reading::{page_text, text_of};
use tiller_protocol::{DialogKind, PageState, Snapshot};

use crate::{state, text::clip};

/// In characters, the last line break included.
pub const BUDGET: usize = 12_000;
const MOST_TABS: usize = 8;

/// A prompt puts these around page text. Nothing from this module contains them.
pub const FENCE_OPEN: &str = "<page>";
pub const FENCE_CLOSE: &str = "</page>";

/// At most 12,000 characters, ending in a line break.
pub fn observation(page: &Snapshot) -> String {
    within(page, BUDGET)
}

/// An observation of at most `budget` characters: what is nearest the viewport, in reading order.
pub fn within(page: &Snapshot, budget: usize) -> String {
    let mut text = cut(header(page, budget), budget);
    let room = budget - text.chars().count();
    text.push_str(&cut(budget::body(page, room), room));
    text
}

/// Text from a page, made unable to pass for a control, one of Tiller's notes or the fence.
pub fn defuse(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let visible = |c: &char| !c.is_whitespace() && !crate::text::is_invisible(*c);
    let mut starts_line = true;
    for (at, c) in text.char_indices() {
        let following = || text[at + c.len_utf8()..].chars().take(200).filter(visible).map(|c| c.to_ascii_lowercase());
        let is_ref = || matches!(following().take(2).collect::<Vec<_>>()[..], ['e' | 't', '0'..='9']);
        safe.push(match c {
            '[' | '［' if starts_line || is_ref() => '(',
            '<' | '＜' if following().skip_while(|c| *c == '/').take(4).eq("page".chars()) => '‹',
            '\n' | '\t' => c,
            _ if c.is_control() => ' ',
            _ => c,
        });
        starts_line = c == '\n' || (starts_line && !visible(&c));
    }
    safe
}

/// One line of page text, in quotes that it cannot close.
fn quote(text: &str, longest: usize) -> String {
    let shown = text.trim().replace('\\', "\\\\").replace('\n', "\\n");
    let clipped = clip(&shown, longest).replace('"', "\\\"");
    defuse(&format!("\"{clipped}\""))
}

/// Whole lines only.
fn cut(mut text: String, budget: usize) -> String {
    if let Some((over, _)) = text.char_indices().nth(budget) {
        text.truncate(text[..over].rfind('\n').map_or(0, |end| end + 1));
    }
    text
}

fn header(page: &Snapshot, budget: usize) -> String {
    let longest = (budget / 20).clamp(40, 300);
    let mut lines = vec![format!("[page {} at {}]", quote(&page.title, longest.min(120)), quote(&page.url, longest))];
    let states = state::of(page).into_iter().filter_map(|state| match state {
        PageState::Loading => Some("still loading"),
        PageState::ErrorPage => Some("an error page"),
        PageState::SignInWall => Some("asks for a sign-in"),
        PageState::Captcha => Some("shows a CAPTCHA"),
        PageState::CookieBanner => Some("shows a cookie banner"),
        PageState::Dialog => None,
    });
    let mut facts: Vec<String> = states.chain(page.pdf.then_some("a PDF")).map(str::to_owned).collect();
    facts.extend(page.status.filter(|status| *status >= 400).map(|status| format!("HTTP {status}")));
    facts.extend(page.load_error.as_deref().map(|error| quote(error, longest)));
    if !facts.is_empty() {
        lines.push(format!("[state: {}]", facts.join(", ")));
    }
    if let Some(dialog) = &page.dialog {
        let kind = match dialog.kind {
            DialogKind::Alert => "alert".to_owned(),
            DialogKind::Confirm => "confirm".to_owned(),
            DialogKind::Prompt => format!("prompt (holding {})", quote(&dialog.default_text, 60)),
            DialogKind::Beforeunload => "leave-this-page".to_owned(),
        };
        let message = quote(&dialog.message, longest * 2);
        lines.push(format!("[browser {kind} dialog {message}: it blocks the page until you accept or dismiss it]"));
    }
    if page.tabs.len() > 1 {
        let shown = page.tabs.iter().skip(page.tabs.len().saturating_sub(MOST_TABS)).map(|tab| {
            let name = quote(if tab.title.is_empty() { &tab.url } else { &tab.title }, longest.min(50));
            if tab.current { format!("{name} (this one)") } else { name }
        });
        lines.push(format!("[{} tabs: {}]", page.tabs.len(), shown.collect::<Vec<_>>().join(", ")));
    }
    lines.join("\n") + "\n"
}
