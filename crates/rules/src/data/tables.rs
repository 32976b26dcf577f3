//! Reading rows straight from a table whose column headers are the schema's properties.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use tiller_protocol::{Group, GroupKind, Look, Node, Snapshot};

use super::schema::allows;
use crate::text::{Phrases, identifier_words, one_line, words};

pub(super) const SUMS: Phrases = Phrases("total, totals, subtotal, grand total, sum");

/// `None` unless exactly one table has all the columns, as it would take judgement to choose between two.
pub(super) fn rows(page: &Snapshot, columns: &[(&str, &Value)]) -> Option<Vec<Value>> {
    let mut tables: BTreeMap<Option<usize>, BTreeMap<usize, Vec<&Group>>> = BTreeMap::new();
    for cell in page.groups.iter().filter(|group| group.kind == GroupKind::Cell) {
        let table =
            page.ancestors(cell.parent).find(|(_, group)| group.kind == GroupKind::Table).map(|(index, _)| index);
        tables.entry(table).or_default().entry(cell.parent?).or_default().push(cell);
    }
    let mut fitting = tables
        .values()
        .filter_map(|rows| Some((rows, headers(rows.values().max_by_key(|cells| cells.len())?, columns)?)));
    let (rows, headers) = fitting.next().filter(|_| !columns.is_empty())?;
    if fitting.next().is_some() {
        return None;
    }
    let mut found = Vec::new();
    for cells in rows.values() {
        let is_header = cells.iter().all(|cell| cell.name.is_empty());
        let is_sum = cells
            .iter()
            .map(|cell| text(page, cell))
            .find(|text| !text.is_empty())
            .is_none_or(|first| SUMS.is(&words(&first)));
        // One cell across the table is a note, such as "No results".
        if is_header || is_sum || (cells.len() == 1 && headers.len() > 1) {
            continue;
        }
        let mut row = Map::new();
        for ((name, schema), header) in columns.iter().zip(&headers) {
            let cell = cells.iter().find(|cell| cell.name == *header);
            row.insert((*name).to_owned(), cell.map_or(Some(Value::Null), |cell| value(page, cell, schema))?);
        }
        found.push(Value::Object(row));
    }
    (!found.is_empty()).then_some(found)
}

/// For each column, the header of the one cell that is it.
fn headers<'a>(cells: &[&'a Group], columns: &[(&str, &Value)]) -> Option<Vec<&'a str>> {
    let header = |(name, schema): &(&str, &Value)| {
        let names =
            [Some(*name), schema["title"].as_str()].map(|name| name.map(|name| identifier_words(name).concat()));
        let is_it = |cell: &&&Group| {
            let plain = words(cell.name.split('(').next().unwrap_or_default()).concat();
            !plain.is_empty() && names.contains(&Some(plain))
        };
        let mut named = cells.iter().filter(is_it);
        named.next().filter(|_| named.next().is_none()).map(|cell| cell.name.as_str())
    };
    columns.iter().map(header).collect()
}

fn text(page: &Snapshot, cell: &Group) -> String {
    let said = |node: &Node| node.value.clone().unwrap_or_else(|| node.name.clone());
    one_line(&page.nodes_in(cell).iter().filter(|node| !node.label).map(said).collect::<Vec<_>>().join(" "))
}

/// `None` when the cell needs judgement: a struck-out price, or words where a yes or no is wanted.
fn value(page: &Snapshot, cell: &Group, schema: &Value) -> Option<Value> {
    let (nodes, text) = (page.nodes_in(cell), text(page, cell));
    if nodes.iter().any(|node| node.look == Some(Look::Struck)) {
        return None;
    }
    if !allows(schema, "boolean") {
        return Some(if text.is_empty() { Value::Null } else { Value::String(text) });
    }
    nodes.iter().find_map(|node| node.checked).or(flag(&text)).map(Value::Bool)
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "true" | "✓" | "✔" => Some(true),
        "no" | "false" | "✗" | "✘" => Some(false),
        _ => None,
    }
}
