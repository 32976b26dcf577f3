//! `.xlsx` workbooks, with each cell as a spreadsheet shows it.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::{
    MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Row, Sheet, SheetError,
    table::{self, Header},
};

/// Stands for a formula whose result the file lacks, as when a program wrote it and no spreadsheet has opened it.
pub(super) const NOT_CALCULATED: &str = "#NOT CALCULATED";

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

impl From<XlsxError> for SheetError {
    fn from(error: XlsxError) -> Self {
        Self::Workbook(error.to_string())
    }
}

pub(super) fn read(bytes: &[u8], wanted: &[String], worksheet: Option<&str>) -> Result<Sheet, SheetError> {
    let mut book: Book = Xlsx::new(Cursor::new(bytes))?;
    let shown = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let worksheets: Vec<String> =
        shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| sheet.name.clone()).collect();
    let is_meant = |name: &&String| worksheet.is_none_or(|meant| meant.to_lowercase() == name.to_lowercase());
    if let Some(name) = worksheet.filter(|_| !worksheets.iter().any(|name| is_meant(&name))) {
        return Err(SheetError::NoWorksheet { name: name.to_owned(), known: worksheets });
    }
    let mut best: Option<(Header, Vec<Row>, String)> = None;
    for name in worksheets.iter().filter(is_meant) {
        let rows = rows(&mut book, name)?;
        let header = Header::find(&rows, wanted);
        if !rows.is_empty() && best.as_ref().is_none_or(|(best, ..)| header.found > best.found) {
            best = Some((header, rows, name.clone()));
        }
    }
    let (header, rows, name) = best.ok_or(SheetError::Empty)?;
    Ok(Sheet { worksheets, worksheet: Some(name), ..table::under(header, rows)? })
}

/// It stops just past the limits, which matter only if this sheet is the one chosen.
fn rows(book: &mut Book, name: &str) -> Result<Vec<Row>, SheetError> {
    let date_system = if book.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    let mut grid: BTreeMap<u32, BTreeMap<usize, String>> = BTreeMap::new();
    let is_full = |grid: &BTreeMap<_, _>| grid.len() > MOST_ROWS + table::HEADER_REACH;
    let column_of = |column: u32| usize::try_from(column).unwrap_or(usize::MAX).min(MOST_COLUMNS);

    let mut cells = book.worksheet_cells_reader(name)?;
    let formats: Vec<_> = cells.styles().iter().map(|style| format(style.number_format.as_ref()?)).collect();
    let mut size = 0;
    while let Some((cell, style)) = cells.next_cell_with_style_id()?.filter(|_| !is_full(&grid)) {
        let (row, column) = cell.get_position();
        if let Some(text) = shown(cell.get_value(), formats.get(style).and_then(Option::as_ref), &options) {
            size += text.len();
            grid.entry(row).or_default().insert(column_of(column), table::trim(&text));
        }
        if size > MOST_BYTES {
            return Err(SheetError::TooLarge);
        }
    }
    drop(cells);

    let mut formulas = book.worksheet_cells_reader(name)?;
    while let Some(cell) = formulas.next_formula()?.filter(|_| !is_full(&grid)) {
        let (row, column) = cell.get_position();
        if !cell.get_value().is_empty() {
            grid.entry(row).or_default().entry(column_of(column)).or_insert_with(|| NOT_CALCULATED.to_owned());
        }
    }

    let row = |(index, mut cells): (u32, BTreeMap<usize, String>)| {
        cells.retain(|_, text| !text.is_empty());
        let last = *cells.keys().next_back()?;
        let cells = (0..=last).map(|column| cells.remove(&column).unwrap_or_default()).collect();
        Some(Row { number: index.saturating_add(1), cells })
    };
    Ok(grid.into_iter().filter_map(row).collect())
}

/// `None` for the general format.
fn format(format: &calamine::NumberFormat) -> Option<NumberFormat> {
    let code = format.format_code.as_str();
    // These take their look from the reader's regional settings, which the file does not hold. ISO is never misread.
    let code = match format.format_id {
        Some(14 | 27..=31 | 34..=36 | 50..=58) => "yyyy-mm-dd",
        Some(22) => "yyyy-mm-dd hh:mm",
        Some(32 | 33) => "hh:mm:ss",
        _ if code.eq_ignore_ascii_case("general") || code == "@" => return None,
        _ => code,
    };
    NumberFormat::parse(code).ok()
}

fn shown(value: &DataRef, format: Option<&NumberFormat>, options: &FormatOptions) -> Option<String> {
    let formatted = |number: f64| format.filter(|_| number.abs() < 1e15)?.try_format(number, options).ok();
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => formatted(*number as f64).unwrap_or_else(|| number.to_string()),
        DataRef::Float(number) => formatted(*number).unwrap_or_else(|| general(*number)),
        DataRef::DateTime(date) => formatted(date.as_f64()).unwrap_or_else(|| {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }),
        DataRef::String(text) | DataRef::DurationIso(text) => text.replace("\r\n", "\n"),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::DateTimeIso(text) => text.trim_end_matches('Z').trim_end_matches("T00:00:00").replace('T', " "),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
    })
}

/// Never with an exponent, which would lose digits.
fn general(number: f64) -> String {
    crate::data::denoised(number).to_string()
}
