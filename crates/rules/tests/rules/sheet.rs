use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tiller_protocol::Parameter;
use tiller_rules::sheet::{self, Link, Mapped, Marks, Past, Sheet, SheetError, Source};

const WORKBOOK: &[u8] = include_bytes!("fixtures/refunds.xlsx");

fn read(bytes: impl AsRef<[u8]>, wanted: &str) -> Result<Sheet, SheetError> {
    sheet::read(bytes.as_ref(), &Vec::from_iter(wanted.split(' ').map(str::to_owned)), None)
}

/// Each row as `number: cell|cell`.
fn rows(sheet: &Sheet) -> Vec<String> {
    sheet.rows.iter().map(|row| format!("{}: {}", row.number, row.cells.join("|"))).collect()
}

fn map(parameters: &[(&str, Option<&str>)], csv: &str, set: &[(&str, &str)], chosen: &[(&str, &str)]) -> Mapped {
    let parameter = |(name, label): &(&str, Option<&str>)| Parameter {
        name: (*name).to_owned(),
        label: label.map(str::to_owned),
        default: Some("recorded".to_owned()),
        file: false,
    };
    let parameters: Vec<_> = parameters.iter().map(parameter).collect();
    let pairs = |pairs: &[(&str, &str)]| BTreeMap::from_iter(pairs.iter().map(|(a, b)| (a.to_string(), b.to_string())));
    let wanted = sheet::wanted_headers(&parameters, &pairs(chosen));
    sheet::map(&parameters, &sheet::read(csv.as_bytes(), &wanted, None).expect("a sheet"), &pairs(set), &pairs(chosen))
}

#[test]
fn csv_reads_the_same_however_a_spreadsheet_saved_it() {
    let plain = "Guest,Town\nBjörn Ek,Umeå\n007,\"Leeds, North\"\nLia €,\n";
    let semicolons = "GUEST;town\r\nBjörn Ek;Umeå\r\n007;Leeds, North\r\nLia €;\r\n";
    let tabs = semicolons.replace(';', "\t");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let files: [Vec<u8>; 11] = [
        format!("{plain}```\n").into(),
        plain.into(),
        format!("\u{feff}{semicolons};\r\n\r\n\u{1a}").into(),
        format!("sep=;\n{semicolons}").into(),
        plain.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{tabs}"), u16::to_le_bytes),
        utf16(&tabs, u16::to_le_bytes),
        utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes),
        b"Guest;Town\nBj\xf6rn Ek;Ume\xe5\n007;Leeds, North\nLia \x80;".into(),
        " Guest , Town\nBjörn Ek\u{a0}, \"Umeå\"\n=\"007\",\"Leeds, North\"\nLia €".into(),
        "Guest|Town\nBjörn Ek|Umeå|\n007|Leeds, North|\nLia €||".into(),
    ];
    for file in files {
        let sheet = read(&file, "guest town").unwrap();
        assert_eq!(rows(&sheet), ["2: Björn Ek|Umeå", "3: 007|Leeds, North", "4: Lia €|"], "{file:?}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_does_under_a_title_and_among_blank_rows() {
    let file = "Guest\nAs of May, 2027;\n\nGuest;Town\n\nAda;\"Bath\nSomerset\"\n;\nGuest;Town\n\n\nBob;York\n";
    assert_eq!(rows(&read(file, "guest town").unwrap()), ["6: Ada|Bath\nSomerset", "11: Bob|York"]);
    assert_eq!(read("Guests\n\nName,City,Age\nAda,Bath,36", "guest").unwrap().headers, ["Name", "City", "Age"]);
    assert_eq!(rows(&read("Guest\nHale, Tom\nAda", "guest").unwrap()), ["2: Hale, Tom", "3: Ada"]);
}

#[test]
fn what_could_be_misread_is_refused_by_its_row() {
    let not_data = |row, like| SheetError::NotData { row, like };
    let refused = |file: &[u8]| read(file, "guest amount").unwrap_err();
    assert_eq!(refused(b"Guest,Amount\nAda,1\nBob,1,50"), SheetError::Overflow { row: 3, delimiter: ',' });
    assert_eq!(refused(b"Guest,Amount\nAda,1\n\"Bob,2\nCy,3"), SheetError::OpenQuote(3));
    assert_eq!(refused(b"Guest,Amount\nAda,1.50\nBob,2\nTotal,3.5"), not_data(4, "a total"));
    assert_eq!(refused(b"Guest;Amount\nAda;1,50\nBob;2,00\n;3,50"), not_data(4, "a total"));
    assert_eq!(refused(b"Guest,Amount\n,EUR\nAda,1\nBob,2"), not_data(2, "the columns' units"));
    assert_eq!(refused(b"Guest,Amount\nAda,1\n\nExported on 3 May"), not_data(4, "a note"));
    assert_eq!(refused(b"Guest,Amount\n\xc8\xe2\xe0\xed,1"), SheetError::Encoding(2));
    assert_eq!(refused(b"Guest,Amount\nBj\xc3\xb6rn,1\nBj\xf6rn,2"), SheetError::Encoding(3));
    assert_eq!(refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), SheetError::NotASheet);
    assert_eq!(refused(b"\xd0\xcf\x11\xe0\xa1\xb1"), SheetError::OldWorkbook);
    assert_eq!(refused(b" \n\n"), SheetError::Empty);
    assert_eq!(refused(format!("Guest\n{}", "a\n".repeat(sheet::MOST_ROWS + 1)).as_bytes()), SheetError::TooLong);
    assert!(matches!(refused(&WORKBOOK[..900]), SheetError::Workbook(_)));
    assert_eq!(read("Guest,Amount\nAda,1\nBob,2\nTotal,9", "guest").unwrap().rows.len(), 3);
}

#[test]
fn a_workbook_reads_as_it_is_shown() {
    let sheet = read(WORKBOOK, "invoice amount").unwrap();
    assert_eq!((sheet.worksheet.as_deref(), sheet.worksheets.len()), (Some("Refunds"), 2));
    let expected = [
        "4: |00042|12.50|2027-03-04|Björn",
        "5: |007|1,204.50 €|04.03.2027|TRUE",
        "7: |123456789012|0.3|2027-03-04 09:30|7.5%",
        "8: |9|#NOT CALCULATED|14:05|",
    ];
    assert_eq!(rows(&sheet), expected);
    let missing = sheet::read(WORKBOOK, &[], Some("April")).unwrap_err().to_string();
    assert_eq!(missing, "The workbook has no sheet \"April\"; it has \"Read me\", \"Refunds\".");
}

#[test]
fn columns_are_matched_by_name_label_or_choice_and_a_recorded_value_is_never_used() {
    let parameters = [("full_name", None), ("mail", Some("E-mail address")), ("town", None), ("plan", None)];
    let csv = "City,FULL NAME,Email Address,Towm\nBath,Ada,a@example.com,x";
    let mapped = map(&parameters, csv, &[("plan", "Gold")], &[("town", "city")]);
    assert_eq!(mapped.problems, [""; 0]);
    assert_eq!(mapped.sources, [Source::Column(1), Source::Column(2), Source::Column(0), Source::Value("Gold".into())]);

    let mapped = map(&parameters, csv, &[("plan", "")], &[]);
    assert_eq!(mapped.sources[2], Source::Missing { nearest: Some("Towm".into()) });
    let problem = |csv, set: &[_]| map(&[("town", None)], csv, set, &[]).problems.join(" ");
    assert!(mapped.problems[0].contains("No column is headed \"town\"") && mapped.problems[0].contains("is \"Towm\""));
    assert!(problem("Town,town\na,b", &[]).starts_with("Several columns are headed \"Town\""));
    assert!(problem("Town\na", &[("city", "x")]).starts_with("The workflow has no parameter \"city\""));
    assert!(problem("Town\na\n#N/A", &[]).starts_with("Row 3 has #N/A under \"Town\""));
    assert!(problem("Town\na", &[("town", "x")]).starts_with("No parameter takes its value from a column"));
    assert!(problem("Town\n", &[]).starts_with("The sheet has no rows"));
}

/// Rows are words, with a letter for each value. A past row that was sent ends in `!`.
fn recognise(past: &str, now: &str) -> Vec<Link> {
    let marks = |row: &str| -> Marks {
        row.trim_end_matches('!').chars().enumerate().map(|(at, value)| (at.to_string(), value.to_string())).collect()
    };
    let before: Vec<_> = past.split(' ').map(|row| (marks(row), row.ends_with('!'))).collect();
    let past: Vec<_> =
        before.iter().zip(2..).map(|((marks, sent), number)| Past { number, marks, sent: *sent }).collect();
    let now: Vec<_> = now.split(' ').map(marks).collect();
    sheet::recognise(&past, &Vec::from_iter((2..).zip(&now)))
}

#[test]
fn rows_are_known_again_after_sorting_and_editing() {
    use Link::{Corrected, Edited, New, Same};
    assert_eq!(recognise("a1x! b2x! c3x", "c3x d4x a1x b2x"), [Same(2), New, Same(0), Same(1)]);
    assert_eq!(recognise("a1x a1x!", "a1x"), [Same(1)], "the twin that was sent is the one that stays");
    assert_eq!(recognise("a1x! b2x", "a1x b2x a1x"), [Same(0), Same(1), New]);
    assert_eq!(recognise("a1x! b2x! c3x", "c3x b2x a9y"), [Same(2), Same(1), Edited(0)]);
    assert_eq!(recognise("a1x! b2x", "d4y b2x"), [Edited(0), Same(1)], "all its values changed, in its place");
    assert_eq!(recognise("a1x! b2x! c3x", "c4x"), [Corrected(2)], "sent rows deleted, the failed one corrected");
    assert_eq!(recognise("a1x! b2x", "b2x c3x"), [Same(1), New]);
    assert_eq!(recognise("a1! b2", "b2z a1z"), [Same(1), Same(0)], "the workflow has gained a parameter");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 128, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_whole_rows_or_an_error(bytes in vec(prop::sample::select(&b"ab1,;\t\"\n\r =\0\xff\xfe\xc3\xa9"[..]), 0..60)) {
        if let Ok(sheet) = read(&bytes, "a b") {
            prop_assert!(sheet.rows.iter().all(|row| row.cells.len() == sheet.headers.len()));
            prop_assert!(sheet.rows.is_sorted_by(|one, next| one.number < next.number));
        }
    }

    #[test]
    fn quoted_cells_come_back_as_they_were(cells in vec("x[a-c,;\"\t\n|é]{0,6}y", 6), delimiter in "[,;\t]") {
        let line = |cells: &[String]| Vec::from_iter(cells.iter().map(|it| format!("\"{}\"", it.replace('"', "\"\"")))).join(&delimiter);
        let file = format!("p{delimiter}q{delimiter}r\n{}\n{}", line(&cells[..3]), line(&cells[3..]));
        let sheet = read(file, "p q r").unwrap();
        prop_assert_eq!(Vec::from_iter(sheet.rows.into_iter().flat_map(|row| row.cells)), cells);
    }
}
