use std::fs;

use secrecy::ExposeSecret;
use tiller_protocol::{Provider, Settings};

use super::*;
use crate::StoreError;

fn key(store: &Store, provider: Provider) -> Option<String> {
    store.key(provider).unwrap().map(|key| key.expose_secret().to_owned())
}

#[test]
fn names_cannot_leave_their_folder() {
    let (_home, store) = fresh();
    record(&store, "a", "x", json!(null));
    for name in ["../../tiller.db", "..", ".", "", "/etc/passwd", "a\\b", "c:d", "a\0"] {
        assert!(matches!(store.save_screenshot(&id("a"), name, b""), Err(StoreError::BadName(_))), "{name}");
        assert!(matches!(store.screenshot(&id("a"), name), Err(StoreError::BadName(_))), "{name}");
        assert!(matches!(store.screenshot(&id(name), "tiller.db"), Err(StoreError::BadName(_))), "{name}");
        assert!(matches!(store.begin_run(&id(name), "x", None, 1, true), Err(StoreError::BadName(_))), "{name}");
    }
    assert_eq!(store.screenshot(&id("a"), "1.jpg").unwrap_err().to_string(), "Run a has no screenshot \"1.jpg\".");
}

#[test]
fn settings_are_shared_and_may_be_written_in_part_by_hand() {
    let (home, store) = fresh();
    let mut settings = store.settings().unwrap();
    assert_eq!(settings, Settings::default());
    settings.ladder.threshold = 0.9;
    store.save_settings(&settings).unwrap();
    assert_eq!(Store::open(home.path()).unwrap().settings().unwrap(), settings);

    fs::write(home.path().join("settings.json"), "\u{feff}{\"ladder\": {\"threshold\": 0.5}}").unwrap();
    settings.ladder.threshold = 0.5;
    assert_eq!(store.settings().unwrap(), settings);
}

#[test]
fn broken_settings_are_named_and_never_lost() {
    let (home, store) = fresh();
    fs::write(home.path().join("settings.json"), "{\n\"model\": oops").unwrap();
    let error = store.settings().unwrap_err().to_string();
    assert!(error.contains("settings.json cannot be read") && error.contains("line 2"), "{error}");
    store.save_settings(&Settings::default()).unwrap();
    assert_eq!(store.settings().unwrap(), Settings::default());
    assert_eq!(fs::read_to_string(home.path().join("settings.json.damaged-1")).unwrap(), "{\n\"model\": oops");
}

#[test]
fn without_a_keychain_keys_are_kept_encrypted() {
    let (home, store) = fresh();
    assert_eq!(key(&store, Provider::OpenAi), None);
    store.set_key(Provider::OpenAi, Some("sk-first-secret".into())).unwrap();
    store.set_key(Provider::Gemini, Some("sk-second-secret".into())).unwrap();
    assert!(!on_disk(&home, "-secret"));
    assert!(store.key_place().starts_with("an encrypted file"));

    let store = Store::open(home.path()).unwrap();
    assert_eq!(key(&store, Provider::OpenAi).unwrap(), "sk-first-secret");
    store.set_key(Provider::OpenAi, None).unwrap();
    assert_eq!(key(&store, Provider::OpenAi), None);
    assert_eq!(key(&store, Provider::Gemini).unwrap(), "sk-second-secret");
}

#[test]
fn damaged_key_files_give_an_error_that_saving_again_mends() {
    let (home, store) = fresh();
    for (file, bytes, advice) in [
        ("keys.secret", &[7; 32][..], "so save the key again."),
        ("keys.secret", b"", "put it back, or save the key again."),
        ("keys.json", br#"{"openai":"sk-pasted"}"#, "so save the key again."),
    ] {
        store.set_key(Provider::OpenAi, Some("old".into())).unwrap();
        fs::write(home.path().join(file), bytes).unwrap();
        let error = store.key(Provider::OpenAi).unwrap_err().to_string();
        assert!(error.ends_with(advice) && !error.contains("sk-pasted"), "{error}");
        store.set_key(Provider::OpenAi, Some("new".into())).unwrap();
        assert_eq!(key(&store, Provider::OpenAi).unwrap(), "new");
    }
}

#[test]
fn a_key_in_a_keychain_that_has_gone_is_an_error_not_a_missing_key() {
    let (home, store) = fresh();
    fs::write(home.path().join("keys.json"), r#"{"openai": {"place": "keychain"}}"#).unwrap();
    let error = store.key(Provider::OpenAi).unwrap_err().to_string();
    assert!(error.starts_with("The openai key is in the keychain, which is not available"), "{error}");
}
