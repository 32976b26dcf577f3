//! Telling which texts are passwords.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use tiller_protocol::{Action, Element, Node, Snapshot};

pub use crate::privacy::MASK;
use crate::{
    gate,
    privacy::{Mask, references},
    steps,
    text::{Phrases, identifier_words},
    tokens,
};

const NAMES: Phrases = Phrases(
    "password, passwords, passphrase, passcode, passwd, pwd, pin, passwort, kennwort, mot de passe, contraseña, \
     senha, 密 码, 密 碼",
);
/// What follows "password" in a sentence that gives none.
const PROSE: Phrases = Phrases(
    "a, again, and, as, at, being, blank, box, but, change, changed, correct, empty, expired, field, fields, for, \
     form, from, if, in, incorrect, input, invalid, is, it, link, login, long, manager, missing, my, needed, not, of, \
     on, or, page, policy, prompt, protected, protection, recovery, required, reset, rules, saved, set, settings, \
     short, shown, still, stored, strength, strong, that, the, then, to, too, valid, weak, when, which, with, wrong, you",
);

/// The name, what joins it to the password, and the password in quotes or as one word.
static IN_PROSE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?ix) (?<lead> (?-u:\b) (?:with|and|using) \s+ (?:the\s+)? )?
        (?<name> (?-u:\b) (?:pass(?:word|phrase|code|wd|wort)?|pwd?|pin|kennwort|mot\ de\ passe|contraseña|senha) | パスワード | 密码 )
        (?<joint> \s*[:=：は是]\s* | \s+(?:is|ist|est|es|é):?\s+ | \s+to\s+ | \s+ )
        (?: "(?<double>[^"\n]+)" | '(?<single>[^'\n]+)' | “(?<curly>[^”\n]+)” | (?<word>[!-~\u{c0}-\u{24f}]+) )"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// Whether a field or a column of this name holds a password.
pub fn is_named(label: &str) -> bool {
    NAMES.within(&identifier_words(label)) || label.contains("パスワード")
}

/// Whether a CSS selector seems to be for a password field. Only the browser can tell for sure.
pub fn is_selected_by(selector: &str, page: &Snapshot) -> bool {
    let id = selector.trim().rsplit_once('#').map(|(_, id)| id).filter(|id| !id.is_empty());
    if let Some(node) = page.nodes.iter().find(|node| Some(node.hints.html_id.as_str()) == id) {
        return node.is_password();
    }
    let is_short_for_it = |word: &String| matches!(word.as_str(), "pass" | "pw") || word.contains("passw");
    is_named(selector) || identifier_words(selector).iter().any(is_short_for_it)
}

/// Whether a text that a model types may be a password that the user has `said`.
///
/// An address or a risky command is one only if the user calls it so: those are what an approval turns on.
pub fn may_be_given(text: &str, said: &str) -> bool {
    let text = text.trim();
    let stands_whole = |(at, _): (usize, &str)| {
        let in_word = |letter: char| letter.is_ascii_alphanumeric();
        !said[..at].ends_with(in_word) && !said[at + text.len()..].starts_with(in_word)
    };
    let decides = || gate::names_a_site(&text.replace('@', " ")) || gate::label_risk(text).is_some();
    spotted(said).iter().any(|(_, password)| password.trim() == text)
        || (said.match_indices(text).any(stands_whole) && !decides())
}

/// What the goal's plain steps type into targets whose words say password, even if other parts are not plain.
pub fn in_goal(goal: &str) -> Vec<String> {
    let secret = |action| match action {
        Action::Type { target: Some(target), text } | Action::Append { target, text } => {
            let target: tiller_protocol::Target = target;
            (is_named(&target.to_string()) && is_literal(&text)).then_some(text)
        }
        _ => None,
    };
    steps::each(goal).filter_map(Result::ok).flatten().filter_map(secret).collect()
}

/// Each password of a goal and where it stands: in a plain step, or in words such as "with the password hunter2".
pub fn spotted(goal: &str) -> Vec<(Range<usize>, String)> {
    let typed = in_goal(goal);
    let quoted = tokens::read(goal).into_iter().filter(|token| token.is_quoted() && typed.contains(&token.text));
    let inside = |token: tokens::Token| {
        (goal.ceil_char_boundary(token.start + 1)..goal.floor_char_boundary(token.end - 1), token.text)
    };
    let mut found: Vec<_> = quoted.map(inside).collect();
    let unquoted = typed.iter().filter(|text| found.iter().all(|(_, known)| known != *text));
    let unquoted = unquoted.filter_map(|text| goal.find(text.as_str()).map(|at| (at..at + text.len(), text.clone())));
    found.extend(unquoted.collect::<Vec<_>>());
    if !steps::surely_plain(goal) {
        found.extend(IN_PROSE.captures_iter(goal).filter_map(|parts| in_prose(&parts)));
    }
    found.sort_by_key(|(place, _)| place.start);
    found.dedup_by(|next, kept| next.0.start < kept.0.end);
    found
}

fn in_prose(parts: &regex::Captures<'_>) -> Option<(Range<usize>, String)> {
    let found = ["double", "single", "curly", "word"].into_iter().find_map(|name| parts.name(name))?;
    let is_word = parts.name("word").is_some();
    let text = if is_word { found.as_str().trim_end_matches(['.', ',', ';', ')']) } else { found.as_str() };
    let core = text.trim_end_matches(['?', '!', ':', '"', '\'']);
    let joined = !matches!(parts["joint"].trim(), "" | "to");
    let unusual = core.contains(|letter: char| !letter.is_alphabetic() && letter != '-');
    let is_one = match parts["name"].to_lowercase().as_str() {
        "pin" => core.len() >= 4 && core.bytes().all(|byte| byte.is_ascii_digit()),
        "pass" => joined || (unusual && parts.name("lead").is_some()),
        _ if !is_word || unusual => true,
        _ => (joined || parts.name("lead").is_some()) && !PROSE.has(&core.to_lowercase()),
    };
    let is_text = !core.is_empty() && !text.starts_with(['(', '•']) && !text.contains("{{");
    (is_one && is_text).then(|| (found.start()..found.start() + text.len(), text.to_owned()))
}

/// The text that the action types into a password field.
pub fn typed(action: &Action<Element>) -> Option<&str> {
    action.typed().filter(|text| action.target().is_some_and(|it| it.node.is_password()) && is_literal(text))
}

/// The text with each password masked. For many texts, make one [`Mask`].
pub fn mask(text: &str, passwords: &[String]) -> String {
    Mask::of(passwords).text(text)
}

/// A field's value as it may be told. A password's length is not.
pub(crate) fn shown_value(node: &Node) -> &str {
    let value = node.value.as_deref().unwrap_or_default();
    if node.is_password() && !value.is_empty() { MASK } else { value }
}

/// Whether the text is itself what is typed, and names no secret.
pub fn is_literal(text: &str) -> bool {
    !text.is_empty() && references(text).is_empty()
}
