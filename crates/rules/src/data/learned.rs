//! Reading a table or a list in the way that was learned. What does not fit is refused, never guessed at.

use serde_json::{Map, Value};
use tiller_protocol::{FieldKind, LearnedField, LearnedTable};

use super::{
    listing::{List, Listing, Part, layout},
    merge, number, tables,
};
use crate::text::{clip, fold};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("no table has the columns {0}")]
    NoTable(String),
    #[error("no list is built like the one that was learned")]
    NoList,
    #[error("several lists are like the one that was learned")]
    Several,
    #[error("it is not clear what the {field} of \"{row}\" is")]
    Field { field: String, row: String },
}

/// The rows of one page, which was seen in these snapshots.
pub fn read_learned(table: &LearnedTable, sights: &[Listing]) -> Result<Value, Misfit> {
    let (mut rows, mut found) = (Value::Array(Vec::new()), false);
    for listing in sights {
        let Some(records) = records(table, listing)? else { continue };
        merge(&mut rows, records.into_iter().map(|record| row(table, record)).collect::<Result<_, _>>()?);
        found = true;
    }
    match &table.under {
        _ if !found && table.cards.is_empty() => Err(Misfit::NoTable(columns(table).collect::<Vec<_>>().join(", "))),
        _ if !found => Err(Misfit::NoList),
        Some(name) => Ok(Value::Object(Map::from_iter([(name.clone(), rows)]))),
        None => Ok(rows),
    }
}

fn columns(table: &LearnedTable) -> impl Iterator<Item = &str> {
    table.fields.iter().filter_map(|field| field.column.as_deref())
}

/// A header may carry a mark for the order that the table is sorted in.
fn same_column(one: &str, other: &str) -> bool {
    let plain = |header: &str| fold(header.trim_matches(['▲', '▼', '↑', '↓', '⇅', ' ']));
    one == other || plain(one) == plain(other)
}

fn records<'a>(table: &LearnedTable, listing: &'a Listing) -> Result<Option<Vec<&'a [Part]>>, Misfit> {
    let is_known = |record: &[Part]| table.cards.contains(&layout(record));
    // A card with a badge more is still one of the list. A link after the list is not.
    let is_akin = |record: &Vec<Part>| {
        let own = layout(record);
        let own: Vec<&str> = own.split(' ').collect();
        let mut known = table.cards.iter().map(|card| card.split(' ').collect::<Vec<_>>());
        known.any(|card| strsim::generic_levenshtein(&card, &own) <= card.len() / 2)
    };
    let in_list = |list: &'a List| -> Option<Vec<&'a [Part]>> {
        if table.cards.is_empty() {
            let has = |column| list.columns.iter().any(|own| same_column(own, column));
            let fits = columns(table).next().is_some() && columns(table).all(has);
            return fits.then(|| list.records.iter().map(Vec::as_slice).collect());
        }
        list.records.iter().find(|record| list.columns.is_empty() && is_known(record))?;
        let span = list.records.iter().position(is_akin)?..=list.records.iter().rposition(is_akin)?;
        Some(list.records[span].iter().map(Vec::as_slice).collect())
    };
    let mut found: Vec<Vec<&[Part]>> = listing.lists.iter().filter_map(in_list).collect();
    if found.is_empty() && table.fields.iter().any(|field| is_anchored(field) && !field.optional) {
        let lengths = table.cards.iter().map(|card| card.split(' ').count()).filter(|length| *length > 2);
        let alone = lengths.flat_map(|length| listing.loose.windows(length));
        found.extend(alone.filter(|record| is_known(record) && row(table, record).is_ok()).map(|record| vec![record]));
    }
    if found.len() > 1 { Err(Misfit::Several) } else { Ok(found.pop()) }
}

fn row(table: &LearnedTable, record: &[Part]) -> Result<Value, Misfit> {
    let read = |field: &LearnedField| {
        let value = value(field, record).filter(|value| {
            // An empty cell is plainly empty, where a card may have moved its part.
            let is_blank = field.column.is_some() && in_column(field, record).next().is_none();
            (!value.is_null() || field.optional || is_blank) && is_placed(table, field, record)
        });
        let named = || clip(record.first().map_or("", |part| &part.text), 60);
        value
            .map(|value| (field.name.clone(), value))
            .ok_or_else(|| Misfit::Field { field: field.name.clone(), row: named() })
    };
    table.fields.iter().map(read).collect::<Result<Map<_, _>, _>>().map(Value::Object)
}

fn is_anchored(field: &LearnedField) -> bool {
    field.label.is_some() || !field.prefix.is_empty() || !field.suffix.is_empty()
}

/// In a card that is built in a new way, counting parts tells nothing.
fn is_placed(table: &LearnedTable, field: &LearnedField, record: &[Part]) -> bool {
    let role = field.role.map(|role| role.to_string());
    let count = |card: &str| card.split(' ').filter(|it| role.as_deref().is_none_or(|role| role == *it)).count();
    table.cards.is_empty()
        || table.cards.iter().any(|card| count(card) == count(&layout(record)))
        || (is_anchored(field) && matching(field, record).len() == 1)
}

fn in_column<'a>(field: &LearnedField, record: &'a [Part]) -> impl Iterator<Item = (usize, &'a Part)> {
    let column = field.column.clone();
    record.iter().enumerate().filter(move |(_, part)| column.as_ref().is_none_or(|it| same_column(it, &part.column)))
}

/// The parts that fit the field, each with its text less the prefix and the suffix. What is struck out does not count.
pub(super) fn matching<'a>(field: &LearnedField, record: &'a [Part]) -> Vec<(&'a Part, &'a str)> {
    let is_labelled = |at: usize| {
        field
            .label
            .as_ref()
            .is_none_or(|label| at.checked_sub(1).is_some_and(|at| fold(&record[at].text) == fold(label)))
    };
    let fits =
        |(at, part): &(usize, &Part)| !part.struck && field.role.is_none_or(|it| it == part.role) && is_labelled(*at);
    let inner = |(_, part): (usize, &'a Part)| {
        Some((part, part.text.strip_prefix(&field.prefix)?.strip_suffix(&field.suffix)?.trim()))
    };
    in_column(field, record).filter(fits).filter_map(inner).collect()
}

/// Null if no part fits, and `None` if one does but is not of the field's kind.
pub(super) fn value(field: &LearnedField, record: &[Part]) -> Option<Value> {
    let mut parts = matching(field, record);
    if let Some(nth) = field.nth {
        let skipped = nth.unsigned_abs().checked_sub(1)? as usize;
        let one = if nth > 0 { parts.get(skipped) } else { parts.iter().rev().nth(skipped) };
        parts = one.copied().into_iter().collect();
    }
    let text = parts.iter().map(|(_, text)| *text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ");
    match field.take {
        _ if parts.is_empty() => Some(Value::Null),
        FieldKind::Address => {
            parts.iter().find(|(part, _)| !part.address.is_empty()).map(|(it, _)| it.address.as_str().into())
        }
        FieldKind::Flag => {
            parts.iter().find_map(|(part, _)| part.checked).or_else(|| tables::flag(&text)).map(Value::Bool)
        }
        _ if text.is_empty() => Some(Value::Null),
        FieldKind::Number => number::json(&text),
        FieldKind::Text => Some(text.into()),
    }
}
