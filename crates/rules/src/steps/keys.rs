//! The many spellings of keys and chords.

const MODIFIERS: [(&str, &[&str]); 4] = [
    ("Control", &["control", "ctrl", "ctl", "⌃"]),
    ("Alt", &["alt", "option", "opt", "⌥"]),
    ("Meta", &["meta", "cmd", "command", "win", "windows", "super", "⌘"]),
    ("Shift", &["shift", "⇧"]),
];

const KEYS: [(&str, &[&str]); 18] = [
    ("Enter", &["return", "↵", "⏎"]),
    ("Escape", &["esc"]),
    ("Tab", &[]),
    ("Space", &["spacebar"]),
    ("Backspace", &[]),
    ("Delete", &["del"]),
    ("Insert", &["ins"]),
    ("Home", &[]),
    ("End", &[]),
    ("PageUp", &["pgup"]),
    ("PageDown", &["pgdn", "pgdown"]),
    ("ArrowUp", &["up", "uparrow", "↑"]),
    ("ArrowDown", &["down", "downarrow", "↓"]),
    ("ArrowLeft", &["left", "leftarrow", "←"]),
    ("ArrowRight", &["right", "rightarrow", "→"]),
    ("ContextMenu", &[]),
    ("+", &["plus"]),
    ("-", &["minus"]),
];

/// A key or chord in its usual spelling: `ctrl+a` gives `Control+A`. `None` if it names no key.
pub(crate) fn keys(written: &str) -> Option<String> {
    if written == " " {
        return Some("Space".to_owned());
    }
    let mut rest = written.trim();
    let mut held = [false; MODIFIERS.len()];
    while let Some((first, more)) = rest.split_once(['+', '-', ' ']) {
        let more = more.trim_start();
        let more = more.strip_prefix(['+', '-']).filter(|key| !key.is_empty()).unwrap_or(more).trim_start();
        match modifier(first).filter(|_| !more.is_empty()) {
            Some(index) => (held[index], rest) = (true, more),
            None => break,
        }
    }
    let key = key(rest, held.contains(&true))?;
    let names = MODIFIERS.iter().zip(held).filter(|(_, held)| *held).map(|((name, _), _)| *name);
    Some(names.chain([key.as_str()]).collect::<Vec<_>>().join("+"))
}

fn modifier(word: &str) -> Option<usize> {
    MODIFIERS.iter().position(|(_, spellings)| spellings.contains(&word.to_lowercase().as_str()))
}

fn key(written: &str, in_chord: bool) -> Option<String> {
    let joined = written.to_lowercase().replace([' ', '_', '-'], "");
    let named =
        KEYS.iter().find(|(name, others)| name.eq_ignore_ascii_case(&joined) || others.contains(&joined.as_str()));
    if let Some((name, _)) = named {
        return Some((*name).to_owned());
    }
    if let Some(number @ 1..=12) = joined.strip_prefix('f').and_then(|digits| digits.parse::<u8>().ok()) {
        return Some(format!("F{number}"));
    }
    let mut chars = written.chars();
    match (chars.next()?, chars.next()) {
        (c, None) if c.is_control() => None,
        (c, None) => Some(if in_chord { c.to_ascii_uppercase() } else { c }.to_string()),
        _ => modifier(written).map(|index| MODIFIERS[index].0.to_owned()),
    }
}
