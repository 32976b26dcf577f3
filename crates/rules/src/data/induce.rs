//! Working out how a table or a list can be read, from what a model read in it.

use serde_json::{Map, Value};
use tiller_protocol::{FieldKind, LearnedField, LearnedTable, Role};

use super::{
    identity,
    learned::{matching, read_learned, value},
    listing::{Listing, Part, layout},
    merge, number,
};
use crate::{
    learn,
    text::{Phrases, fold, identifier_words, says, words},
};

/// The fields are worked out from this many rows, and then tried on all.
const MOST_EXAMPLES: usize = 50;
/// An order that leaves rows out, though it may have left none out that day.
const FILTERS: Phrases = Phrases(
    "only, except, excluding, exclude, skip, ignore, leave out, omit, unless, under, above, below, at least, at most, \
     more than, less than, cheaper, that are, which are, that have, whose",
);
/// With these, such words are about a value's form or a table's edges.
const FORMS: Phrases = Phrases("total, totals, header, headers, digits, currency, sign, symbol, unit, units");

type Row = Map<String, Value>;

/// `pages` holds each page's snapshots, `data` is all that was read from them, and `order` what the model was told.
/// `None` unless the way that is found gives exactly that data again.
pub fn induce(pages: &[Vec<Listing>], data: &Value, order: &str) -> Option<LearnedTable> {
    let (under, rows) = match data {
        Value::Object(fields) if fields.len() == 1 => {
            fields.iter().next().map(|(name, rows)| (Some(name.clone()), rows))?
        }
        rows => (None, rows),
    };
    let rows: Vec<&Row> = rows.as_array()?.iter().map(Value::as_object).collect::<Option<_>>()?;
    let lists = pages.iter().flatten().flat_map(|listing| &listing.lists);
    let records: Vec<&[Part]> =
        lists.flat_map(|list| &list.records).take(20 * MOST_EXAMPLES).map(Vec::as_slice).collect();
    let texts: Vec<Vec<String>> =
        records.iter().map(|record| record.iter().map(|it| fold(&it.text)).collect()).collect();
    let example = |row: &&Row| holder(row, &records, &texts);
    let examples: Vec<(&Row, &[Part])> =
        rows.iter().take(MOST_EXAMPLES).filter_map(|row| Some((*row, example(row)?))).collect();
    let is_table = examples.first()?.1.iter().any(|part| !part.column.is_empty());

    let mut table = LearnedTable { under, ..LearnedTable::default() };
    for built in examples.iter().filter(|_| !is_table).map(|(_, record)| layout(record)) {
        if !table.cards.contains(&built) {
            table.cards.push(built);
        }
    }
    for name in rows.iter().flat_map(|row| row.keys()) {
        if table.fields.iter().all(|field| field.name != *name) {
            table.fields.push(field(name, &examples)?);
        }
    }
    let mut again = Value::Null;
    for sights in pages {
        merge(&mut again, read_learned(&table, sights).ok()?);
    }
    let is_enough = is_table || examples.len() > 1;
    (is_enough && identity(&again) == identity(data) && !selects(order, &table, &examples)).then_some(table)
}

/// The record that has the most of the row's values, and the smallest of those.
fn holder<'a>(row: &Row, records: &[&'a [Part]], texts: &[Vec<String>]) -> Option<&'a [Part]> {
    let wanted: Vec<String> =
        row.values().map(|value| fold(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect();
    let score = |texts: &Vec<String>| -> usize {
        let points =
            |value: &String| texts.iter().map(|it| usize::from(it == value) + usize::from(it.contains(value))).max();
        wanted.iter().filter_map(points).sum()
    };
    let scored =
        records.iter().zip(texts).map(|(record, texts)| (score(texts), *record)).filter(|(score, _)| *score > 0);
    scored.min_by_key(|(score, record)| (std::cmp::Reverse(*score), record.len())).map(|(_, record)| record)
}

fn field(name: &str, examples: &[(&Row, &[Part])]) -> Option<LearnedField> {
    let wanted = |row: &Row| row.get(name).cloned().unwrap_or_default();
    let optional = examples.iter().any(|(row, _)| wanted(row).is_null());
    let filled = examples.iter().filter(|(row, _)| !wanted(row).is_null());
    let all = filled.take(3).flat_map(|(row, record)| candidates(&wanted(row), record));
    let reads_all = |field: &LearnedField| {
        examples
            .iter()
            .all(|(row, record)| value(field, record).is_some_and(|it| identity(&it) == identity(&wanted(row))))
    };
    let fitting: Vec<LearnedField> = all.filter(reads_all).collect();
    // Two columns may have held the same that day, as "Ordered" and "Delivered" often do. Then only its name can tell.
    let own = identifier_words(name);
    let place = |field: &LearnedField| field.column.clone();
    let is_named =
        |field: &&LearnedField| words(&place(field).unwrap_or_default()).iter().any(|word| own.contains(word));
    let first = fitting.iter().find(is_named).or(fitting.first())?;
    let rivals = fitting.iter().any(|other| place(other) != place(first) && is_named(&other) == is_named(&first));
    (!rivals).then(|| LearnedField { name: name.to_owned(), optional, ..first.clone() })
}

/// The ways in which a record may give this value, the sturdiest first.
fn candidates(wanted: &Value, record: &[Part]) -> Vec<LearnedField> {
    let mut found = Vec::new();
    for (at, part) in record.iter().enumerate() {
        let take = match wanted {
            Value::Number(_) => FieldKind::Number,
            Value::Bool(_) => FieldKind::Flag,
            Value::String(text) if *text == part.address => FieldKind::Address,
            _ => FieldKind::Text,
        };
        let column = Some(part.column.clone()).filter(|column| !column.is_empty());
        let bare = LearnedField { column, take, ..LearnedField::default() };
        let (prefix, suffix) = around(wanted, &part.text).unwrap_or_default();
        let trimmed = LearnedField { prefix: prefix.to_owned(), suffix: suffix.to_owned(), ..bare.clone() };
        let label = at.checked_sub(1).map(|at| &record[at]).filter(|it| it.role.is_text()).map(|it| it.text.clone());
        let counted = |field: LearnedField| {
            let parts = matching(&field, record);
            let place = parts.iter().position(|(other, _)| std::ptr::eq(*other, part));
            let ends = place.and_then(|at| Some([i32::try_from(at).ok()? + 1, -i32::try_from(parts.len() - at).ok()?]));
            ends.into_iter().flatten().map(move |nth| LearnedField { nth: Some(nth), ..field.clone() })
        };
        if bare.column.is_some() {
            found.extend([bare.clone(), trimmed.clone()]);
        } else if part.role == Role::Text && trimmed == bare && label.is_some() {
            found.push(LearnedField { label, ..bare.clone() });
        }
        found.extend(
            [trimmed, bare].into_iter().flat_map(|field| counted(LearnedField { role: Some(part.role), ..field })),
        );
    }
    found.retain(|field| value(field, record).is_some_and(|it| identity(&it) == identity(wanted)));
    found
}

/// What stands before the value in a text, and after it.
fn around<'a>(wanted: &Value, text: &'a str) -> Option<(&'a str, &'a str)> {
    if let Some(wanted) = wanted.as_str() {
        return text.split_once(wanted);
    }
    let pieces =
        text.split(|c: char| !c.is_ascii_digit() && !",.".contains(c)).map(|piece| piece.trim_matches([',', '.']));
    let mut written = pieces.filter(|piece| number::only(piece).is_some_and(|it| Some(it) == wanted.as_f64()));
    text.split_once(written.next()?)
}

/// Whether the order may pick among the rows: by its wording, or by naming something that every row happened to say.
fn selects(order: &str, table: &LearnedTable, examples: &[(&Row, &[Part])]) -> bool {
    let filters = |sentence: &str| {
        let all = words(sentence);
        (FILTERS.within(&all) || learn::compares(sentence)) && !FORMS.within(&all)
    };
    let is_label = |part: &Part| {
        let names_it = |field: &LearnedField| {
            field.label.as_ref() == Some(&part.text) || identifier_words(&field.name) == words(&part.text)
        };
        part.column.is_empty() && (part.text.ends_with(':') || table.fields.iter().any(names_it))
    };
    let is_common = |part: &&Part| {
        part.role.is_text()
            && !is_label(part)
            && examples.iter().all(|(_, it)| it.iter().any(|other| other.text == part.text))
    };
    let common = examples.first().into_iter().flat_map(|(_, record)| record.iter()).filter(is_common);
    order.split(['.', '\n', ';']).any(filters)
        || common.into_iter().any(|part| part.text.len() > 2 && says(order, &part.text))
}
