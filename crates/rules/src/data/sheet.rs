//! Data as CSV that a spreadsheet opens without running anything.

use serde_json::{Map, Value};

#[derive(Debug, thiserror::Error)]
#[error("The data could not be written as CSV: {0}.")]
pub struct CsvError(#[from] csv::Error);

/// A row for each item of the data's list, or one row if it has none. Nested objects become `outer.inner` columns.
pub fn csv(data: &Value) -> Result<String, CsvError> {
    let only_field = data.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.values().next());
    let items = only_field.unwrap_or(data).as_array().map_or(std::slice::from_ref(data), Vec::as_slice);
    let mut columns = Map::new();
    let mut rows = Vec::new();
    for item in items {
        let mut row = Map::new();
        flatten(item, "", &mut row);
        columns.extend(row.keys().map(|name| (name.clone(), Value::Null)));
        rows.push(row);
    }
    if columns.is_empty() {
        return Ok(String::new());
    }
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(columns.keys().map(|name| inert(name)))?;
    for row in &rows {
        writer.write_record(columns.keys().map(|name| row.get(name).map(cell).unwrap_or_default()))?;
    }
    writer.flush().map_err(csv::Error::from)?;
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn flatten(value: &Value, path: &str, row: &mut Map<String, Value>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                flatten(field, &if path.is_empty() { name.clone() } else { format!("{path}.{name}") }, row);
            }
        }
        _ => {
            row.insert(if path.is_empty() { "value" } else { path }.to_owned(), value.clone());
        }
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        other => other.to_string(),
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula.
fn inert(text: &str) -> String {
    let starts_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if starts_formula || text.starts_with(['\t', '\r', '\n']) { format!("'{text}") } else { text.to_owned() }
}
