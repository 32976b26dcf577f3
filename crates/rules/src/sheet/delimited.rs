//! CSV, with whichever delimiter it has.

use std::cmp::Reverse;

use super::{
    MOST_COLUMNS, MOST_ROWS, Row, Sheet, SheetError,
    table::{self, Header},
};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Put after the last line. An open quote swallows it.
const END: &str = "\0";

struct Reading {
    delimiter: u8,
    rows: Vec<Row>,
    header: Header,
    open_quote: Option<u32>,
}

pub(super) fn read(text: &str, wanted: &[String]) -> Result<Sheet, SheetError> {
    let (declared, text) = declared_delimiter(text);
    let text = format!("{text}\n{END}");
    let delimiters = declared.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let readings = delimiters.iter().map(|delimiter| Reading::of(&text, *delimiter, wanted));
    let best = readings.min_by_key(|reading| {
        let Header { found, width, .. } = reading.header;
        (Reverse(found), Reverse(width), reading.overflowing().count(), reading.open_quote.is_some())
    });
    let best = best.ok_or(SheetError::Empty)?;
    if let Some(row) = best.open_quote {
        return Err(SheetError::OpenQuote(row));
    }
    if let Some(row) = best.overflowing().next() {
        return Err(SheetError::Overflow { row: row.number, delimiter: best.delimiter.into() });
    }
    table::under(best.header, best.rows)
}

/// Excel's first line `sep=;`.
fn declared_delimiter(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] => (Some(*delimiter), rest),
        _ => (None, text),
    }
}

impl Reading {
    fn of(text: &str, delimiter: u8, wanted: &[String]) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
        let (mut rows, mut number, mut open_quote) = (Vec::new(), 0, None);
        // Sound text in memory, with any number of cells a row, leaves the reader nothing to fail on.
        for record in reader.into_records().map_while(Result::ok) {
            // The reader passes over empty lines, which a spreadsheet numbers.
            let start = record.position().and_then(|at| text.get(usize::try_from(at.byte()).ok()?..));
            number += 1 + start.unwrap_or_default().bytes().take_while(|byte| *byte == b'\n').map(|_| 1).sum::<u32>();
            if record.as_slice().ends_with(END) {
                open_quote = (record.as_slice() != END).then_some(number);
            } else if !is_filler(record.as_slice()) {
                rows.push(Row { number, cells: record.iter().take(MOST_COLUMNS + 1).map(cell).collect() });
            }
            if rows.len() > MOST_ROWS + table::HEADER_REACH {
                break;
            }
        }
        Self { delimiter, header: Header::find(&rows, wanted), rows, open_quote }
    }

    /// A delimiter inside a value shifts the cells after it, which must not pass unseen. One that ends every line is harmless.
    fn overflowing(&self) -> impl Iterator<Item = &Row> {
        let width = self.rows.get(self.header.at).map_or(0, |header| header.cells.len());
        let body = self.rows.get(self.header.at + 1..).unwrap_or_default();
        let shortest = body.iter().map(|row| row.cells.len()).min().unwrap_or_default();
        body.iter().filter(move |row| {
            row.cells.len() > width.max(shortest) || row.cells.iter().skip(width).any(|cell| !cell.is_empty())
        })
    }
}

/// Blank, or the fence that text copied from a chat has around it.
fn is_filler(line: &str) -> bool {
    matches!(line.trim(), "" | "```" | "```csv")
}

fn cell(text: &str) -> String {
    // `="007"` is how exports keep leading zeros, and in `a, "b"` the reader takes the quotes for text.
    let marked = text.strip_prefix('=').or_else(|| text.starts_with(' ').then(|| text.trim()));
    let quoted = marked.and_then(|text| text.strip_prefix('"')?.strip_suffix('"'));
    table::trim(quoted.filter(|inside| !inside.contains('"')).unwrap_or(text))
}
