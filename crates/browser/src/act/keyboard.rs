//! Key presses, as a US keyboard would send them.

use chromiumoxide::{
    cdp::browser_protocol::input::{DispatchKeyEventParams, DispatchKeyEventType, InsertTextParams},
    keys::USKEYBOARD_LAYOUT,
};
use tiller_protocol::Modifiers;

use crate::{ActError, Tab};

const MAC: bool = cfg!(target_os = "macos");
/// The key that selects all, copies, and adds to a selection.
pub const PRIMARY: &str = if MAC { "Meta" } else { "Control" };
pub const PRIMARY_BIT: i64 = if MAC { 4 } else { 2 };

pub fn bits(Modifiers { alt, control, meta, shift }: Modifiers) -> i64 {
    i64::from(alt) | i64::from(control) << 1 | i64::from(meta) << 2 | i64::from(shift) << 3
}

/// Key codes come from the table and never from characters: a full stop would be 46, which is Delete.
/// With no `code`, the key is taken to be on the main part of the keyboard.
pub fn key_event(down: bool, key: &str, code: Option<&str>, held: Modifiers) -> DispatchKeyEventParams {
    let named = || USKEYBOARD_LAYOUT.iter().filter(|known| known.key == key);
    let known = (named().find(|known| code.map_or(!known.code.starts_with("Numpad"), |code| known.code == code)))
        .or_else(|| named().next())
        .or_else(|| USKEYBOARD_LAYOUT.iter().find(|known| Some(known.code) == code));
    let shortcut = held.meta || held.control != held.alt && !(MAC && held.alt);
    let text = match key {
        _ if !down || shortcut => None,
        "Enter" => Some("\r"),
        _ => (key.chars().count() == 1).then_some(key),
    };
    let kind = match (down, text) {
        (false, _) => DispatchKeyEventType::KeyUp,
        (true, Some(_)) => DispatchKeyEventType::KeyDown,
        (true, None) => DispatchKeyEventType::RawKeyDown,
    };
    DispatchKeyEventParams {
        modifiers: Some(bits(held)),
        key: Some(key.to_owned()),
        code: code.or(known.map(|known| known.code)).map(str::to_owned),
        windows_virtual_key_code: known.map(|known| known.key_code),
        text: text.map(str::to_owned),
        unmodified_text: text.map(str::to_owned),
        commands: mac_command(key, held).filter(|_| MAC && down).map(|command| vec![command.to_owned()]),
        ..DispatchKeyEventParams::new(kind)
    }
}

/// On macOS the system, not the browser, turns shortcuts into editing.
fn mac_command(key: &str, held: Modifiers) -> Option<&'static str> {
    match key.to_ascii_lowercase().as_str() {
        _ if !held.meta => None,
        "a" => Some("selectAll"),
        "c" => Some("copy"),
        "x" => Some("cut"),
        "v" => Some("paste"),
        "z" => Some(if held.shift { "redo" } else { "undo" }),
        "end" | "arrowdown" => Some("moveToEndOfDocument"),
        "home" | "arrowup" => Some("moveToBeginningOfDocument"),
        _ => None,
    }
}

/// The events of one key or chord: `Enter`, `Control+A`, `Control++`.
fn chord(keys: &str) -> Option<Vec<DispatchKeyEventParams>> {
    let last_plus = keys.strip_suffix('+').unwrap_or(keys).rfind('+');
    let (modifiers, key) = last_plus.map_or(("", keys), |at| (&keys[..at], &keys[at + 1..]));
    let mut held = Modifiers::default();
    let mut events = Vec::new();
    let mut releases = Vec::new();
    for modifier in modifiers.split('+').filter(|name| !name.is_empty()) {
        releases.push(key_event(false, modifier, None, held));
        *match modifier {
            "Alt" => &mut held.alt,
            "Control" => &mut held.control,
            "Meta" => &mut held.meta,
            "Shift" => &mut held.shift,
            _ => return None,
        } = true;
        events.push(key_event(true, modifier, None, held));
    }
    let key = match key {
        "Space" => " ".to_owned(),
        // The A of Control+A is the plain key.
        _ if key.chars().count() == 1 && held.shift => key.to_uppercase(),
        _ if key.chars().count() == 1 && !events.is_empty() => key.to_lowercase(),
        _ if key.chars().count() == 1 || USKEYBOARD_LAYOUT.iter().any(|known| known.key == key) => key.to_owned(),
        _ => return None,
    };
    events.extend([true, false].map(|down| key_event(down, &key, None, held)));
    events.extend(releases.into_iter().rev());
    Some(events)
}

impl Tab {
    pub(super) async fn press(&self, keys: &str) -> Result<(), ActError> {
        self.dispatch(chord(keys).ok_or_else(|| ActError::UnknownKey(keys.to_owned()))?).await
    }

    /// A key for each character, which is what masks and autocompletes listen for. Control characters are left
    /// out: a line break would be Enter, and a tab would leave the field.
    pub(super) async fn type_keys(&self, text: &str) -> Result<(), ActError> {
        if self.is_confined() {
            return self.insert_confined(text).await;
        }
        let strokes = text.chars().filter(|character| !character.is_control()).flat_map(|character| {
            let shift = character.is_ascii_uppercase() || "~!@#$%^&*()_+{}|:\"<>?".contains(character);
            let held = Modifiers { shift, ..Modifiers::default() };
            [true, false].map(|down| key_event(down, character.encode_utf8(&mut [0; 4]), None, held))
        });
        self.dispatch(strokes.collect::<Vec<_>>()).await
    }

    /// As an input method commits text: no key is pressed, so no shortcut or auto-pairing is set off.
    pub(super) async fn insert_text(&self, text: &str) -> Result<(), ActError> {
        if self.is_confined() {
            return self.insert_confined(text).await;
        }
        self.dispatch([InsertTextParams::new(text)]).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(keys: &str) -> Vec<(String, Option<i64>, Option<String>)> {
        let events = chord(keys).unwrap().into_iter().filter(|event| event.r#type != DispatchKeyEventType::KeyUp);
        events.map(|event| (event.key.unwrap(), event.windows_virtual_key_code, event.text)).collect()
    }

    #[test]
    fn a_full_stop_is_not_the_delete_key() {
        assert_eq!(sent("."), [(".".to_owned(), Some(190), Some(".".to_owned()))]);
    }

    #[test]
    fn a_shortcut_types_nothing() {
        assert_eq!(sent("Control+A"), [("Control".to_owned(), Some(17), None), ("a".to_owned(), Some(65), None)]);
        assert_eq!(sent("Control++")[1].0, "+");
    }

    #[test]
    fn an_unknown_key_is_refused() {
        assert!(chord("Hyper+A").is_none() && chord("Frobnicate").is_none() && chord("").is_none());
    }
}
