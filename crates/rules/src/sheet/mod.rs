//! Spreadsheets as people save them: reading one, matching its columns to parameters, and knowing its rows again.

mod delimited;
mod encoding;
mod mapping;
mod recognise;
mod table;
mod workbook;

pub use mapping::{Mapped, Source, map, wanted_headers};
pub use recognise::{Link, Marks, Past, recognise};

pub const MOST_BYTES: usize = 20 * 1024 * 1024;
pub const MOST_ROWS: usize = 10_000;
const MOST_COLUMNS: usize = 1_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    /// A workbook's sheets, and the one that was read.
    pub worksheets: Vec<String>,
    pub worksheet: Option<String>,
    pub headers: Vec<String>,
    /// None is blank, and each has a cell for every header.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: u32,
    pub cells: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("The sheet is larger than {} MB, so split it.", MOST_BYTES / 1024 / 1024)]
    TooLarge,
    #[error("The sheet has more than {MOST_ROWS} rows or {MOST_COLUMNS} columns, so split it.")]
    TooLong,
    #[error("The sheet is empty.")]
    Empty,
    #[error("The file is neither CSV nor .xlsx, so save it as one of those.")]
    NotASheet,
    #[error("The file is an old .xls workbook or has a password, so save it as .xlsx or CSV with no password.")]
    OldWorkbook,
    #[error("The workbook cannot be read ({0}), so save it again as .xlsx or CSV.")]
    Workbook(String),
    #[error("The workbook has no sheet \"{name}\"; it has {}.", listed(known))]
    NoWorksheet { name: String, known: Vec<String> },
    #[error("Line {0} is not in UTF-8, UTF-16 or Windows-1252, so save the sheet as \"CSV UTF-8\" or .xlsx.")]
    Encoding(usize),
    #[error("Row {0} opens a quote that is never closed, so correct it.")]
    OpenQuote(u32),
    #[error("Row {row} has more cells than the header, so put any value that holds {delimiter:?} in double quotes.")]
    Overflow { row: u32, delimiter: char },
    #[error("Row {row} looks like {like}, so delete it, or move it among the others if it is a row of its own.")]
    NotData { row: u32, like: &'static str },
}

/// `wanted` are the headers to look for. They tell the header from a title above it, and pick a workbook's sheet.
pub fn read(bytes: &[u8], wanted: &[String], worksheet: Option<&str>) -> Result<Sheet, SheetError> {
    let wanted: Vec<String> = wanted.iter().map(|name| table::key(name)).collect();
    match bytes {
        _ if bytes.len() > MOST_BYTES => Err(SheetError::TooLarge),
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes, &wanted, worksheet),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Err(SheetError::OldWorkbook),
        _ => delimited::read(&encoding::decode(bytes)?, &wanted),
    }
}

/// `"a", "b"`
fn listed(names: &[String]) -> String {
    let named = names.iter().filter(|name| !name.is_empty());
    named.take(20).map(|name| format!("\"{}\"", crate::text::clip(name, 60))).collect::<Vec<_>>().join(", ")
}
