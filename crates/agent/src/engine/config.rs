//! Reading and setting one setting by its dotted key. It works on the settings as JSON, so it knows of every field.

use serde_json::{Value, json};
use tiller_models::parse_choice;
use tiller_protocol::{ConfigCommand, ConfigReply, Reply, SettingEntry, Settings};
use tiller_rules::workflow::suggestion;
use tiller_store::StoreError;

use super::{Engine, EngineError};

const ALLOWANCES: &str = "gate.allowances";

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("There is no setting \"{key:.80}\". {hint}")]
    NoSuchKey { key: String, hint: String },
    #[error("The setting {key} cannot be \"{value:.80}\": {why}.")]
    BadValue { key: String, value: String, why: String },
    #[error("The setting {0} has no default, so set it, or unset what it is part of.")]
    NoDefault(String),
    #[error("Allowances are given at an approval, and taken back with `tiller gate revoke`.")]
    Allowances,
}

impl Engine {
    pub(super) fn config(&self, command: ConfigCommand) -> Result<Reply, EngineError> {
        let stored = || Ok::<_, EngineError>(as_json(&self.store.settings()?)?);
        let (key, value) = match command {
            ConfigCommand::GetSetting { key: None } => return Ok(entries("", stored()?)),
            ConfigCommand::GetSetting { key: Some(key) } => return Ok(entries(&key, find(&stored()?, &key)?.clone())),
            ConfigCommand::SetSetting { key, value } => (key, Some(value)),
            ConfigCommand::UnsetSetting { key } => (key, None),
        };
        self.change_settings(|settings| {
            let all = as_json(settings)?;
            *settings = match value {
                Some(value) => set(&all, &key, &value)?,
                None => unset(all, &key)?,
            };
            Ok::<_, EngineError>(())
        })?;
        // An item that was taken out of a list is no longer there.
        Ok(entries(&key, find(&stored()?, &key).cloned().unwrap_or_default()))
    }
}

fn as_json(settings: &Settings) -> Result<Value, StoreError> {
    Ok(serde_json::to_value(settings)?)
}

fn entries(key: &str, value: Value) -> Reply {
    Reply::Config(ConfigReply::Entries { entries: leaves(key, &value), value })
}

/// A list of plain values is one leaf, and a list of groups is numbered from 0.
fn leaves(key: &str, value: &Value) -> Vec<SettingEntry> {
    let below = |part: &str, value| leaves(format!("{key}.{part}").trim_start_matches('.'), value);
    match value {
        Value::Object(fields) if !fields.is_empty() => fields.iter().flat_map(|(name, it)| below(name, it)).collect(),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().enumerate().flat_map(|(place, item)| below(&place.to_string(), item)).collect()
        }
        _ => vec![SettingEntry { key: key.to_owned(), value: value.clone() }],
    }
}

fn pointer(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1").replace('.', "/"))
}

fn find<'a>(all: &'a Value, key: &str) -> Result<&'a Value, ConfigError> {
    all.pointer(&pointer(key)).ok_or_else(|| ConfigError::NoSuchKey { key: key.to_owned(), hint: hint(all, key) })
}

fn hint(all: &Value, key: &str) -> String {
    let groups = key.rmatch_indices('.').map(|(at, _)| &key[..at]);
    let nearest = groups.filter_map(|group| Some((group, all.pointer(&pointer(group))?))).next();
    if let Some((group, Value::Null)) = nearest {
        return format!("Nothing is set for {group}, so set that first.");
    }
    let keys: Vec<String> = leaves("", all).into_iter().map(|entry| entry.key).collect();
    // The name may be right and its group wrong, or left out.
    let name = key.rsplit('.').next().unwrap_or(key).replace('-', "_").to_lowercase();
    let named = keys.iter().filter(|known| known.rsplit('.').next() == Some(&name));
    let named: Vec<String> = named.map(|known| format!("`{known}`")).collect();
    if !named.is_empty() {
        return format!("Did you mean {}?", named.join(" or "));
    }
    match nearest.and_then(|(group, fields)| Some((group, fields.as_object()?))) {
        // Whole keys of one group all look alike, so only what follows the group is compared.
        Some((group, fields)) => {
            let said = suggestion(&key[group.len() + 1..], fields.keys().map(String::as_str));
            said.replacen('`', &format!("`{group}."), 1)
        }
        None if key.contains('.') => suggestion(key, keys.iter().map(String::as_str)),
        None => suggestion(key, all.as_object().into_iter().flat_map(|all| all.keys().map(String::as_str))),
    }
}

/// What the key holds now, if it is the user's to change.
fn changeable<'a>(all: &'a Value, key: &str) -> Result<&'a Value, ConfigError> {
    let now = find(all, key)?;
    if key.starts_with(ALLOWANCES) { Err(ConfigError::Allowances) } else { Ok(now) }
}

/// Takes the first reading of the text that fits the setting's type. If none does, the first says why.
fn set(all: &Value, key: &str, text: &str) -> Result<Settings, ConfigError> {
    let now = changeable(all, key)?;
    let mut readings = Vec::from_iter(serde_json::from_str::<Value>(text));
    if now.is_array() && !text.trim_start().starts_with(['[', '{']) {
        readings.push(text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect());
    }
    readings.push(text.into());
    if let Ok(choice) = parse_choice(text) {
        // Another model of the same provider is on the same server.
        let base_url = now.get("base_url").filter(|_| now.get("provider") == Some(&json!(choice.provider)));
        readings.push(json!({ "provider": choice.provider, "name": choice.name, "base_url": base_url }));
    }
    let mut first_fault = None;
    for reading in readings {
        match with(all.clone(), key, reading) {
            Ok(settings) => return Ok(settings),
            Err(why) => first_fault = first_fault.or(Some(why)),
        }
    }
    Err(ConfigError::BadValue { key: key.to_owned(), value: text.to_owned(), why: first_fault.unwrap_or_default() })
}

fn with(mut all: Value, key: &str, value: Value) -> Result<Settings, String> {
    let given = leaves(key, &value);
    if let Some(place) = all.pointer_mut(&pointer(key)) {
        *place = value;
    }
    let settings: Settings = serde_json::from_value(all).map_err(|error| in_words(&error.to_string()))?;
    // Reading drops a field that it does not know, and a misspelt one must not pass for saved.
    let kept = as_json(&settings).map_err(|error| error.to_string())?;
    match given.into_iter().find(|entry| kept.pointer(&pointer(&entry.key)).is_none()) {
        Some(unknown) => Err(format!("there is no {}", unknown.key)),
        None => Ok(settings),
    }
}

/// serde's complaint, without Rust's names for types.
fn in_words(complaint: &str) -> String {
    let wanted = match complaint.rsplit_once(", expected ").map(|(_, wanted)| wanted) {
        None => return complaint.to_owned(),
        Some("u8" | "u16" | "u32" | "u64") => "a whole number that is neither negative nor huge",
        Some("f64") => "a number",
        Some("a boolean") => "true or false",
        Some("a sequence") => "a list, in JSON",
        Some("struct ModelChoice") => "PROVIDER:NAME, where the provider is openai, anthropic, gemini or ollama",
        Some(wanted) if wanted.starts_with("struct ") || wanted == "a map" => "a group of settings, in JSON",
        Some(wanted) => wanted,
    };
    format!("it takes {wanted}")
}

/// A field that is left out has its default, and an item of a list has none.
fn unset(mut all: Value, key: &str) -> Result<Settings, ConfigError> {
    changeable(&all, key)?;
    let (group, name) = key.rsplit_once('.').map_or((String::new(), key), |(group, name)| (pointer(group), name));
    match (all.pointer_mut(&group), name.parse::<usize>()) {
        (Some(Value::Object(fields)), _) => drop(fields.remove(name)),
        (Some(Value::Array(items)), Ok(place)) if place < items.len() => drop(items.remove(place)),
        _ => {}
    }
    serde_json::from_value(all).map_err(|_| ConfigError::NoDefault(key.to_owned()))
}
