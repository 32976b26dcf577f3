//! Keeping a typed password out of what is stored and shown.

use tiller_protocol::{Action, Element, Node};

use crate::{
    layout, steps,
    text::{Phrases, identifier_words},
};

/// Of one length, so that it tells nothing.
pub(crate) const MASK: &str = "••••••••";
const NAMES: Phrases = Phrases("password, passwords, passphrase, passcode, passwd, pwd, pin");

/// What the goal's plain steps type into targets whose words say password, even if other parts are not plain.
pub fn in_goal(goal: &str) -> Vec<String> {
    let secret = |action| match action {
        Action::Type { target: Some(target), text } | Action::Append { target, text } => {
            let target: tiller_protocol::Target = target;
            (NAMES.within(&identifier_words(&target.to_string())) && is_literal(&text)).then_some(text)
        }
        _ => None,
    };
    steps::each(goal).filter_map(Result::ok).flatten().filter_map(secret).collect()
}

/// The text that the action types into a password field.
pub fn typed(action: &Action<Element>) -> Option<&str> {
    match action {
        Action::Type { target: Some(target), text }
        | Action::Append { target, text }
        | Action::Search { target, text } => (layout::is_password(&target.node) && is_literal(text)).then_some(text),
        _ => None,
    }
}

/// The text with each password masked, also where it is written with escapes or as part of a URL.
pub fn mask(text: &str, passwords: &[String]) -> String {
    let spellings = passwords.iter().filter(|password| !password.is_empty()).flat_map(|password| {
        let in_url: String = url::form_urlencoded::byte_serialize(password.as_bytes()).collect();
        let escaped = password.replace('\\', "\\\\").replace('"', "\\\"");
        [password.clone(), password.replace('"', "\\\""), escaped, in_url.replace('+', "%20"), in_url]
    });
    let mut spellings: Vec<String> = spellings.collect();
    spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
    spellings.iter().fold(text.to_owned(), |text, spelling| {
        // Masking every "a" would ruin the text and give the password away, so a short one goes only where quoted.
        if spelling.chars().count() >= 4 {
            return text.replace(spelling, MASK);
        }
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
        quotes.iter().fold(text, |text, (open, close)| {
            text.replace(&format!("{open}{spelling}{close}"), &format!("{open}{MASK}{close}"))
        })
    })
}

/// A field's value as it may be told. A password's length is not.
pub(crate) fn shown_value(node: &Node) -> &str {
    let value = node.value.as_deref().unwrap_or_default();
    if layout::is_password(node) && !value.is_empty() { MASK } else { value }
}

fn is_literal(text: &str) -> bool {
    !text.is_empty() && !text.starts_with("{{secret:")
}
