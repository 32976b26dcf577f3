//! Finding the table among a sheet's rows: its header, and what is not data.

use std::cmp::Reverse;

use super::{MOST_COLUMNS, MOST_ROWS, Row, Sheet, SheetError};
use crate::text::{self, Phrases};

/// The header is among this many rows.
pub(super) const HEADER_REACH: usize = 50;

const TOTALS: Phrases = Phrases(
    "total, totals, grand total, subtotal, sum, summe, gesamt, gesamtsumme, somme, total général, suma, soma, \
     total geral, 合 計, 合 计, 总 计",
);

#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub at: usize,
    /// How many of the wanted names it has.
    pub found: usize,
    /// How many of its cells are filled.
    pub width: usize,
}

impl Header {
    /// The first row with the most of the wanted names. With none, the first of the widest: a title is narrower.
    pub fn find(rows: &[Row], wanted: &[String]) -> Self {
        let header = |(at, row): (usize, &Row)| {
            let mut keys: Vec<String> = row.cells.iter().map(|cell| key(cell)).collect();
            keys.retain(|key| !key.is_empty() && wanted.contains(key));
            Self { at, found: keys.len(), width: filled(row) }
        };
        let mut headers: Vec<Self> = rows.iter().take(HEADER_REACH).enumerate().map(header).collect();
        // A stray value that happens to be a parameter's name does not outrank a header that has it too.
        let most = headers.iter().map(|header| header.found).max().unwrap_or_default();
        headers.retain(|header| header.found == most);
        let widest = headers.iter().map(|header| header.width).max().unwrap_or_default();
        let is_title = |header: &Self| header.width * 2 <= widest;
        headers.into_iter().min_by_key(|header| (is_title(header), Reverse(header.found))).unwrap_or_default()
    }
}

/// `Full Name`, `full_name` and `FULLNAME:` have the same.
pub(super) fn key(header: &str) -> String {
    text::fold(header).chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn trim(cell: &str) -> String {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}').to_owned()
}

pub(super) fn under(header: Header, rows: Vec<Row>) -> Result<Sheet, SheetError> {
    let mut rows = rows.into_iter().skip(header.at);
    let headers = rows.next().ok_or(SheetError::Empty)?.cells;
    let mut rows: Vec<Row> = rows.collect();
    if rows.len() > MOST_ROWS || headers.len() > MOST_COLUMNS {
        return Err(SheetError::TooLong);
    }
    rows.iter_mut().for_each(|row| row.cells.resize(headers.len(), String::new()));
    // Exports that were joined, or laid out for print, repeat their header.
    rows.retain(|row| filled(row) > 0 && row.cells != headers);
    let refuse = |row: &Row, like| Err(SheetError::NotData { row: row.number, like });
    match (rows.split_first(), rows.split_last()) {
        (Some((first, below)), _) if is_units(first, below) => refuse(first, "the columns' units"),
        (_, Some((last, above))) if is_total(last, above) => refuse(last, "a total"),
        (_, Some((last, above))) if is_note(last, above) => refuse(last, "a note"),
        _ => Ok(Sheet { headers, rows, ..Sheet::default() }),
    }
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// It has gaps, and only words where all the others have numbers.
fn is_units(first: &Row, below: &[Row]) -> bool {
    let has_digit = |cell: &str| cell.contains(char::is_numeric);
    let heads_numbers = |(column, cell): (usize, &String)| {
        cell.is_empty() || (!has_digit(cell) && below.iter().all(|row| has_digit(&row.cells[column])))
    };
    !below.is_empty()
        && below.iter().all(|row| filled(row) > filled(first))
        && first.cells.iter().enumerate().all(heads_numbers)
}

/// Some words on their own, set apart under fuller rows.
fn is_note(last: &Row, above: &[Row]) -> bool {
    let is_apart = above.last().is_some_and(|row| row.number + 1 < last.number);
    let is_words = last.cells.iter().any(|cell| cell.split_whitespace().count() > 2);
    is_apart && is_words && filled(last) == 1 && above.iter().all(|row| filled(row) > 1)
}

/// It says so, and has gaps that the others lack or sums a column: a customer may be called Total.
fn is_total(last: &Row, above: &[Row]) -> bool {
    // With the same decimals in every cell, digits alone add up, however the numbers are written.
    let digits = |cell: &String| cell.chars().filter(char::is_ascii_digit).collect::<String>().parse::<f64>().ok();
    let plain = |cell: &String| cell.parse::<f64>().ok();
    let sums = |column: usize, read: &dyn Fn(&String) -> Option<f64>| {
        let sum: f64 = above.iter().filter_map(|row| read(&row.cells[column])).sum();
        read(&last.cells[column]).is_some_and(|total| total > 0.0 && (total - sum).abs() < 0.005)
    };
    let says_so = last.cells.iter().any(|cell| TOTALS.is(&text::words(cell)));
    let has_gaps = above.iter().all(|row| filled(row) > filled(last));
    let adds_up = || (0..last.cells.len()).any(|column| sums(column, &digits) || sums(column, &plain));
    match above.len() {
        0 => false,
        1 => says_so && (has_gaps || adds_up()),
        _ => (says_so && has_gaps) || ((says_so || (has_gaps && last.cells[0].is_empty())) && adds_up()),
    }
}
