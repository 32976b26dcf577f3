//! Finding runs by their goal, address and answer.

use rusqlite::{Connection, params, params_from_iter};
use serde_json::Value;
use tiller_protocol::RunSummary;

use crate::{
    Result, Store,
    history::{SUMMARY_COLUMNS, read_summary},
};

/// Keeps a pasted essay within SQLite's limits on a query.
const MOST_TERMS: usize = 64;

/// Words that goals share without being alike.
const FILLER: [&str; 20] = [
    "and", "are", "can", "click", "for", "from", "how", "into", "please", "that", "the", "then", "this", "type", "was",
    "what", "which", "with", "you", "your",
];

impl Store {
    /// Newest first. Every word of `search` must be somewhere in the goal, the address or the answer.
    pub fn runs(&self, search: Option<&str>, offset: u32, limit: u32) -> Result<Vec<RunSummary>> {
        self.stop_abandoned_runs()?;
        let search = searchable(search.unwrap_or_default());
        let (long, short): (Vec<&str>, Vec<&str>) =
            search.split_whitespace().take(MOST_TERMS).partition(|word| word.chars().count() >= 3);

        // The index holds trigrams, so shorter words are found by reading the text.
        let mut tests = vec!["instr(goal || ' ' || url || ' ' || answer, ?)"; short.len()];
        let mut values: Vec<String> = short.into_iter().map(str::to_owned).collect();
        if !long.is_empty() {
            tests.push("run_text MATCH ?");
            values.push(long.into_iter().map(quoted).collect::<Vec<_>>().join(" AND "));
        }
        let filter = if tests.is_empty() {
            String::new()
        } else {
            format!("WHERE number IN (SELECT rowid FROM run_text WHERE {})", tests.join(" AND "))
        };
        let database = self.database.lock();
        let mut query = database.prepare(&format!(
            "SELECT {SUMMARY_COLUMNS} FROM runs {filter}
             ORDER BY started_ms DESC, number DESC LIMIT {limit} OFFSET {offset}"
        ))?;
        Ok(query.query_map(params_from_iter(values), read_summary)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Finished runs that may be learned from and whose goals share words with this one, the most alike first.
    pub fn similar_runs(&self, goal: &str, limit: u32) -> Result<Vec<RunSummary>> {
        let Some(words) = any_word_of(goal) else { return Ok(Vec::new()) };
        let database = self.database.lock();
        let mut query = database.prepare(&format!(
            "SELECT {SUMMARY_COLUMNS} FROM run_text JOIN runs ON runs.number = run_text.rowid
             WHERE run_text.goal MATCH ? AND learn AND result IS NOT NULL ORDER BY rank, started_ms DESC LIMIT ?"
        ))?;
        Ok(query.query_map(params![words, limit], read_summary)?.collect::<rusqlite::Result<_>>()?)
    }
}

/// A query for the goals that share a telling word with this one.
pub(crate) fn any_word_of(goal: &str) -> Option<String> {
    let goal = searchable(goal);
    let words = goal.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !FILLER.contains(word));
    let terms: Vec<String> = words.flat_map(terms_of).take(MOST_TERMS).collect();
    (!terms.is_empty()).then(|| terms.join(" OR "))
}

pub(crate) fn index_run(database: &Connection, number: i64, goal: &str, url: Option<&str>) -> Result<()> {
    database.execute(
        "INSERT INTO run_text (rowid, goal, url, answer) VALUES (?, ?, ?, '')",
        params![number, searchable(goal), searchable(url.unwrap_or_default())],
    )?;
    Ok(())
}

pub(crate) fn index_goal(database: &Connection, number: i64, goal: &str) -> Result<()> {
    database.execute("UPDATE run_text SET goal = ? WHERE rowid = ?", params![searchable(goal), number])?;
    Ok(())
}

pub(crate) fn index_answer(database: &Connection, number: i64, answer: Option<&Value>) -> Result<()> {
    if let Some(answer) = answer {
        let text = searchable(&leaves(answer));
        database.execute("UPDATE run_text SET answer = ? WHERE rowid = ?", params![text, number])?;
    }
    Ok(())
}

fn leaves(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(leaves).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields.values().map(leaves).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// A NUL would end the text early for FTS5, so control characters become spaces.
fn searchable(text: &str) -> String {
    text.to_lowercase().replace(char::is_control, " ")
}

/// A string of FTS5's query language, in which nothing is an operator.
fn quoted(term: &str) -> String {
    format!("\"{}\"", term.replace('"', "\"\""))
}

/// In scripts with no spaces a "word" is a whole phrase, so it is compared three letters at a time.
fn terms_of(word: &str) -> Vec<String> {
    let letters: Vec<char> = word.chars().collect();
    let unspaced = letters.iter().any(|letter| matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}'));
    let length = if unspaced { 3 } else { letters.len().max(3) };
    letters.windows(length).map(|part| quoted(&String::from_iter(part))).collect()
}
