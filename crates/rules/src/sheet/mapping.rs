//! Which column gives which parameter. A recorded value is never used in place of a missing one.

use std::collections::BTreeMap;

use tiller_protocol::Parameter;

use super::{Sheet, listed, table::key, workbook::NOT_CALCULATED};

const CELL_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", NOT_CALCULATED];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Column(usize),
    Value(String),
    Missing { nearest: Option<String> },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mapped {
    /// One for each parameter.
    pub sources: Vec<Source>,
    /// Why no row may run, in sentences.
    pub problems: Vec<String>,
}

/// Every header that could give a parameter.
pub fn wanted_headers(parameters: &[Parameter], chosen: &BTreeMap<String, String>) -> Vec<String> {
    let own = parameters.iter().flat_map(|parameter| [&parameter.name].into_iter().chain(&parameter.label));
    own.chain(chosen.values()).cloned().collect()
}

/// `values` are the same in every row, and `chosen` names a parameter's header. Both come before a column of its name,
/// and that before one of its label.
pub fn map(
    parameters: &[Parameter],
    sheet: &Sheet,
    values: &BTreeMap<String, String>,
    chosen: &BTreeMap<String, String>,
) -> Mapped {
    let names: Vec<String> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
    let unknown = values.keys().chain(chosen.keys()).filter(|name| !names.contains(name));
    let mut problems: Vec<String> =
        unknown.map(|name| format!("The workflow has no parameter \"{name}\"; it has {}.", listed(&names))).collect();

    let columns_named = |name: &str| -> Vec<usize> {
        let (wanted, all) = (key(name), 0..sheet.headers.len());
        all.filter(|at| !wanted.is_empty() && key(&sheet.headers[*at]) == wanted).collect()
    };
    let candidates = |parameter: &Parameter| {
        if let Some(header) = chosen.get(&parameter.name) {
            let exact: Vec<usize> = (0..sheet.headers.len()).filter(|at| sheet.headers[*at] == *header).collect();
            return if exact.is_empty() { columns_named(header) } else { exact };
        }
        // Two fields may have one label, and a column of that name is not for both.
        let is_own = |label: &&String| {
            let mut others = parameters.iter().filter(|other| other.name != parameter.name);
            !others.any(|other| [&other.name].into_iter().chain(&other.label).any(|name| key(name) == key(label)))
        };
        let by_name = columns_named(&parameter.name);
        match parameter.label.as_ref().filter(is_own) {
            Some(label) if by_name.is_empty() => columns_named(label),
            _ => by_name,
        }
    };
    let taken: Vec<usize> = parameters.iter().flat_map(candidates).collect();

    let mut source = |parameter: &Parameter| {
        let name = &parameter.name;
        match (values.get(name), candidates(parameter).as_slice()) {
            (Some(value), _) => Source::Value(value.clone()),
            (None, [column]) => Source::Column(*column),
            (None, [first, ..]) => {
                let header = &sheet.headers[*first];
                problems
                    .push(format!("Several columns are headed \"{header}\", so rename all but the one for {name}."));
                Source::Missing { nearest: None }
            }
            (None, []) => {
                let sought = chosen.get(name).unwrap_or(name);
                let nearest = nearest(sought, &sheet.headers, &taken);
                let hint = nearest.as_ref().map(|header| format!(" The nearest header is \"{header}\"."));
                problems.push(format!(
                    "No column is headed \"{sought}\", and a batch never sends the recorded value.{} Rename a column, \
                     choose one with --column {name}=HEADER, or give one value for all rows with --set {name}=VALUE.",
                    hint.unwrap_or_default()
                ));
                Source::Missing { nearest }
            }
        }
    };
    let sources: Vec<Source> = parameters.iter().map(&mut source).collect();

    let columns = sources.iter().filter_map(|source| if let Source::Column(at) = source { Some(*at) } else { None });
    if problems.is_empty() && columns.clone().next().is_none() {
        problems.push("No parameter takes its value from a column, so every row would do the same.".to_owned());
    }
    problems.extend(columns.filter_map(|column| cell_error(sheet, column)));
    if sheet.rows.is_empty() {
        problems.push("The sheet has no rows under its header.".to_owned());
    }
    Mapped { sources, problems }
}

/// A header that no other parameter has comes first.
fn nearest(name: &str, headers: &[String], taken: &[usize]) -> Option<String> {
    let name = key(name);
    let likeness = |(at, header): &(usize, &String)| {
        let header = key(header);
        let holds = !header.is_empty() && (header.contains(&name) || name.contains(&header));
        strsim::jaro_winkler(&name, &header) + f64::from(holds) + 2.0 * f64::from(!taken.contains(at))
    };
    let named = headers.iter().enumerate().filter(|(_, header)| !header.is_empty());
    named.rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other))).map(|(_, header)| header.clone())
}

fn cell_error(sheet: &Sheet, column: usize) -> Option<String> {
    let row = sheet.rows.iter().find(|row| CELL_ERRORS.contains(&row.cells[column].as_str()))?;
    Some(format!(
        "Row {} has {} under \"{}\", so open the sheet, see to that formula and save it.",
        row.number, row.cells[column], sheet.headers[column]
    ))
}
