//! Writing to the terminal, safely: pages and models choose much of the text.

use std::io::{self, Write};

use serde::Serialize;

use crate::CliError;

/// Text that cannot move the cursor, recolour the terminal or reorder what is around it.
pub fn inert(text: &str) -> String {
    let steers = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().filter(|c| *c != '\r').map(|c| if steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// [`inert`], and on one line, so that it cannot pass for a line of Tiller's own.
pub fn inline(text: &str) -> String {
    inert(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A line on standard output.
pub fn print(line: &str) -> Result<(), CliError> {
    writeln!(io::stdout(), "{line}").map_err(CliError::Output)
}

pub fn print_json(value: &impl Serialize) -> Result<(), CliError> {
    print(&serde_json::to_string(value).map_err(|error| CliError::Output(error.into()))?)
}

/// A line an item, as JSON or as `row` words it. With no items, `none` goes to standard error.
pub fn print_list<T: Serialize>(
    items: &[T],
    json: bool,
    none: &str,
    row: impl Fn(&T) -> String,
) -> Result<(), CliError> {
    if items.is_empty() && !json {
        tell(none);
    }
    items.iter().try_for_each(|item| if json { print_json(item) } else { print(&row(item)) })
}

/// A line on standard error.
pub fn tell(line: &str) {
    if let Err(error) = writeln!(io::stderr(), "{line}") {
        tracing::debug!(%error, "standard error is closed");
    }
}
