//! Amounts in cents, as the practice site reads and writes them.

/// `$1,204.50`
pub fn show(cents: u64) -> String {
    let mut dollars = (cents / 100).to_string();
    for at in (1..dollars.len()).rev().skip(2).step_by(3) {
        dollars.insert(at, ',');
    }
    format!("${dollars}.{:02}", cents % 100)
}

/// Reads `1204.5`, `1,204.50` or `$1204`. Zero is not an amount.
pub fn read(text: &str) -> Option<u64> {
    let text = text.trim().trim_start_matches('$').replace(',', "");
    let (dollars, cents) = text.split_once('.').unwrap_or((&text, ""));
    let digits = format!("{dollars}{cents:0<2}");
    let sound = dollars.len() <= 9 && cents.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|cents| sound && *cents > 0)
}
