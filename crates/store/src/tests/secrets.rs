use std::thread;

use secrecy::ExposeSecret;
use tiller_protocol::SecretSummary;

use super::*;
use crate::Seed;

fn summary(name: &str, site: &str) -> SecretSummary {
    SecretSummary { name: name.into(), site: site.into(), totp: false }
}

#[test]
fn secrets_are_kept_encrypted_by_name_and_site_and_none_is_lost_to_another_writer() {
    let (home, store) = fresh();
    thread::scope(|scope| {
        for site in ["a.example", "b.example:8443", "[::1]:80"] {
            let other = Store::open(home.path()).unwrap();
            scope.spawn(move || other.set_secret(&summary("door", site), format!("sesame {site}").into()).unwrap());
        }
    });
    assert!(!on_disk(&home, "sesame"));
    assert_eq!(store.secret("door", "[::1]:80").unwrap().unwrap().expose_secret(), "sesame [::1]:80");
    store.delete_secret("door", "[::1]:80").unwrap();
    assert!(store.secret("door", "[::1]:80").unwrap().is_none());
    assert_eq!(store.secrets().unwrap(), [summary("door", "a.example"), summary("door", "b.example:8443")]);

    std::fs::remove_file(home.path().join("keys.secret")).unwrap();
    let error = store.secret("door", "a.example").unwrap_err().to_string();
    assert!(error.contains("keys.secret is missing"), "{error}");
}

#[test]
fn codes_are_those_of_rfc_6238() {
    let code = |seed: &str, seconds| Seed::read(&seed.into()).unwrap().code_at(seconds);
    let seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
    assert_eq!(code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq", 59), "287082");
    assert_eq!(code(&format!("otpauth://totp/A:ada?issuer=B&secret={seed}&digits=8"), 1_111_111_109), "07081804");
    let longer = format!("otpauth://totp/x?secret={seed}GEZDGNBVGY3TQOJQGEZA&algorithm=sha256&digits=8&period=30");
    assert_eq!(code(&longer, 59), "46119246");
}

#[test]
fn what_is_no_seed_is_refused() {
    let address = |more| format!("otpauth://totp/x?secret=GEZDGNBVGY3TQOJQ&{more}");
    let flawed = ["digits=10", "period=0", "algorithm=md5"].map(address);
    for text in ["", "123456", "GEZD", "otpauth://hotp/x?secret=GEZDGNBVGY3TQOJQ", "otpauth://totp/x?a=b"] {
        assert!(Seed::read(&text.into()).is_none(), "{text}");
    }
    assert!(flawed.into_iter().all(|text| Seed::read(&text.into()).is_none()));
    assert!(Seed::read(&address("").into()).is_some());
}
