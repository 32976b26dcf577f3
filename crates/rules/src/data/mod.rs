//! Extracted data: fitting it to the user's schema, joining its pages, checking it against the page, and CSV.

mod grounding;
mod induce;
mod learned;
mod listing;
mod number;
mod schema;
mod sheet;
mod tables;

use std::collections::HashSet;

pub use grounding::ungrounded;
pub use induce::induce;
pub use learned::{Misfit, read_learned};
pub use listing::Listing;
pub(crate) use number::denoised;
pub use number::only as number;
pub use schema::{Mismatch, Schema, SchemaError};
use serde_json::Value;
pub use sheet::{CsvError, csv};

use crate::text::fold;

/// Adds one more page's data, leaving out rows that are there already and filling in values that were null.
/// Start from `Value::Null`. Gives the number of rows and values that are new.
pub fn merge(all: &mut Value, more: Value) -> usize {
    if all.is_null() && more.is_array() {
        *all = Value::Array(Vec::new());
    } else if all.is_null() && more.is_object() {
        *all = Value::Object(serde_json::Map::new());
    }
    match (all, more) {
        (Value::Array(rows), Value::Array(more)) => {
            let mut seen: HashSet<String> = rows.iter().map(identity).collect();
            let had = rows.len();
            rows.extend(more.into_iter().filter(|row| !is_blank(row) && seen.insert(identity(row))));
            rows.len() - had
        }
        (Value::Object(fields), Value::Object(more)) => {
            more.into_iter().map(|(name, value)| merge(fields.entry(name).or_insert(Value::Null), value)).sum()
        }
        (empty @ Value::Null, value) => {
            *empty = value;
            usize::from(!empty.is_null())
        }
        _ => 0,
    }
}

fn is_blank(row: &Value) -> bool {
    row.is_null() || row.as_object().is_some_and(|fields| fields.values().all(Value::is_null))
}

/// The same for two readings of one row, whatever their spacing, letter case or order of fields.
fn identity(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{:?}", fold(text)),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(identity).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let filled = fields.iter().filter(|(_, value)| !value.is_null());
            let mut fields: Vec<String> = filled.map(|(name, value)| format!("{name:?}:{}", identity(value))).collect();
            fields.sort();
            format!("{{{}}}", fields.join(","))
        }
        other => other.to_string(),
    }
}
