//! Numbers as pages write them: `£1,200.50`, `1.200,50 €`, `−3 °C`.

use serde_json::Value;

use crate::text::fold;

/// One number in a text, with the ways that it can be read, the likeliest first.
pub(super) struct Written {
    pub readings: Vec<f64>,
    /// Followed by `k`, `M` or the like, or in an accountant's brackets.
    qualified: bool,
}

/// The number that the text is, give or take a currency or a unit.
pub fn only(text: &str) -> Option<f64> {
    match all(text).as_slice() {
        [one] if !one.qualified && text.chars().filter(|c| c.is_alphabetic()).count() <= 10 => {
            one.readings.first().copied()
        }
        _ => None,
    }
}

/// As [`only`], with a whole number as an integer, and null for a dash that stands in for none.
pub(super) fn json(text: &str) -> Option<Value> {
    match only(text) {
        Some(number) if number.fract() == 0.0 && number.abs() < 9e15 => Some(Value::from(number as i64)),
        Some(number) => Some(Value::from(number)),
        None => ["", "-", "–", "—", "n/a"].contains(&text.trim().to_lowercase().as_str()).then_some(Value::Null),
    }
}

pub(super) fn all(text: &str) -> Vec<Written> {
    let text = fold(text);
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at) {
        from = start + length(&text[start..]);
        let (before, digits, after) = (&text[..start], &text[start..from], &text[from..]);
        let lead = before.trim_end_matches(['$', '€', '£', '¥', '₹']);
        let negative = lead.strip_suffix('-').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        let is_fraction = before.strip_suffix('.').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        let mut readings = readings(&if is_fraction { format!("0.{digits}") } else { digits.to_owned() });
        readings.iter_mut().for_each(|number| *number *= if negative { -1.0 } else { 1.0 });
        let unit: String = after.trim_start().chars().take_while(char::is_ascii_alphabetic).take(9).collect();
        let scale = match unit.as_str() {
            "k" | "thousand" => Some(1e3),
            "m" | "million" => Some(1e6),
            "bn" | "billion" => Some(1e9),
            _ => None,
        };
        let bracketed = lead.ends_with('(') && after.starts_with(')');
        let first = readings.first().copied();
        readings.extend(scale.or(bracketed.then_some(-1.0)).zip(first).map(|(scale, number)| scale * number));
        // "12 345" may be two numbers that stand side by side.
        readings.extend(digits.contains(' ').then(|| digits.split(' ').flat_map(self::readings)).into_iter().flatten());
        found.push(Written { readings, qualified: scale.is_some() || bracketed });
    }
    found
}

/// Of the number that the text begins with.
fn length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let run = |from: usize| bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = run(0);
    let mut groups = end <= 3;
    loop {
        match (bytes.get(end), run(end + 1)) {
            (Some(b'.' | b','), digits @ 1..) => (end, groups) = (end + 1 + digits, false),
            (Some(b' ' | b'\''), 3) if groups => end += 4,
            _ => return end,
        }
    }
}

fn readings(digits: &str) -> Vec<f64> {
    let read = |decimal: char, grouping: char| {
        let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, "0"));
        let groups: Vec<&str> = whole.split([grouping, ' ', '\'']).collect();
        let grouped =
            groups.len() == 1 || (groups.last()?.len() == 3 && groups[0].len() <= 3 && !groups[0].starts_with('0'));
        format!("{}.{fraction}", groups.concat()).parse::<f64>().ok().filter(|number| grouped && number.is_finite())
    };
    [read('.', ','), read(',', '.')].into_iter().flatten().collect()
}

/// To the 15 digits that a spreadsheet keeps, which drops the noise of binary fractions: 0.1 + 0.2 is 0.3.
pub fn denoised(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}
