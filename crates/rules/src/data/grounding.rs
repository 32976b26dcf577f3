//! Finding the extracted values that no page showed.

use std::collections::HashSet;

use serde_json::Value;

use super::number;
use crate::text::{Prose, fold};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// JSON pointers to the texts and numbers in `data` that are not in the pages' text, however numbers and dates are
/// written there. Booleans and nulls are judgements, and are never flagged.
pub fn ungrounded(data: &Value, pages_text: &str) -> Vec<String> {
    let numbers = number::all(pages_text).into_iter().flat_map(|number| number.readings).map(key).collect();
    let source = Source { prose: Prose::new(pages_text), numbers, dates: dates(pages_text) };
    let mut flagged = Vec::new();
    source.walk(data, "", &mut flagged);
    flagged
}

struct Source {
    prose: Prose,
    numbers: HashSet<String>,
    dates: HashSet<[u32; 3]>,
}

impl Source {
    fn walk(&self, value: &Value, pointer: &str, flagged: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(at, item)| self.walk(item, &format!("{pointer}/{at}"), flagged));
            }
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.walk(field, &format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1")), flagged);
                }
            }
            Value::String(text) if !self.shows(text) => flagged.push(pointer.to_owned()),
            Value::Number(number) if !number.as_f64().is_some_and(|number| self.numbers.contains(&key(number))) => {
                flagged.push(pointer.to_owned());
            }
            _ => {}
        }
    }

    fn shows(&self, text: &str) -> bool {
        let as_number = || {
            !text.contains(char::is_alphabetic) && number::only(text).is_some_and(|it| self.numbers.contains(&key(it)))
        };
        let as_date = || parts(text).len() == 3 && !dates(text).is_disjoint(&self.dates);
        text.trim().is_empty() || self.prose.holds(text) || as_number() || as_date()
    }
}

fn key(number: f64) -> String {
    format!("{:.6}", number + 0.0)
}

/// Each word as a number, if it is one or names a month.
fn parts(text: &str) -> Vec<Option<u32>> {
    let part = |word: &str| {
        let month = MONTHS
            .iter()
            .zip(1..)
            .find(|(name, _)| word.len() >= 3 && name.starts_with(word))
            .map(|(_, number)| number);
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
        month.or_else(|| digits.parse().ok())
    };
    fold(text)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && *word != "of")
        .map(part)
        .collect()
}

/// As year, month and day. `03/04/2031` is both of the dates that it can be.
fn dates(text: &str) -> HashSet<[u32; 3]> {
    let named_month = |word: &str| MONTHS.iter().any(|name| word.len() >= 3 && name.starts_with(word));
    let folded = fold(text);
    let names: Vec<bool> = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && *word != "of")
        .map(named_month)
        .collect();
    let mut found = HashSet::new();
    for (run, names) in parts(text).windows(3).zip(names.windows(3)) {
        let [Some(first), Some(second), Some(third)] = *run else { continue };
        let orders = [
            ([first, second, third], !names[2]),
            ([third, second, first], !names[0]),
            ([third, first, second], !names[1]),
        ];
        let real = |[year, month, day]: &[u32; 3]| {
            (1000..3000).contains(year) && (1..=12).contains(month) && (1..=31).contains(day)
        };
        found.extend(orders.into_iter().filter(|(date, possible)| *possible && real(date)).map(|(date, _)| date));
    }
    found
}
