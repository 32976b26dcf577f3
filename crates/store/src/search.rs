//! Finding runs by their goal, address, steps and answer.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, params};
use serde_json::Value;
use tiller_protocol::{Event, EventBody, RunId, RunSummary};
use url::Url;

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

/// For each word, a condition on `runs` that it is somewhere in the run, and the value of that condition's `?`.
pub(crate) fn tests_of(search: &str) -> Vec<(&'static str, rusqlite::types::Value)> {
    const LONG: &str = "number IN (SELECT rowid FROM run_text WHERE run_text MATCH ?
        UNION ALL SELECT rowid FROM step_text WHERE step_text MATCH ?)";
    // The index holds trigrams, so shorter words are found by reading the text.
    const SHORT: &str = "number IN (SELECT rowid FROM run_text WHERE instr(goal || ' ' || url || ' ' || answer, ?)
        UNION ALL SELECT rowid FROM step_text WHERE instr(text, ?))";
    let test = |word: &str| match word.chars().count() {
        ..3 => (SHORT, word.to_owned().into()),
        _ => (LONG, quoted(word).into()),
    };
    let search = searchable(search);
    BTreeSet::from_iter(search.split_whitespace().take(MOST_TERMS)).into_iter().map(test).collect()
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

/// Waits for the run's end, since a value may be found to be secret, and masked, steps after it was first stored.
pub(crate) fn index_steps(database: &Connection, number: i64, run: &RunId, events: &[Event]) -> Result<()> {
    let (mut texts, mut sites) = (BTreeSet::<&str>::new(), BTreeMap::<String, u32>::new());
    for event in events {
        let (url, steps) = match &event.body {
            EventBody::RunStarted { url: Some(url), .. } => (url, 0),
            EventBody::Observation { url, .. } => (url, 1),
            EventBody::Action { description, .. } => {
                texts.insert(description);
                continue;
            }
            EventBody::RunFinished(result) => {
                texts.extend(result.reason.as_deref());
                continue;
            }
            _ => continue,
        };
        if let Some(site) = site_of(url) {
            *sites.entry(site).or_default() += steps;
        }
    }
    texts.extend(sites.keys().map(String::as_str));
    database.execute("DELETE FROM step_text WHERE rowid = ?", [number])?;
    let text = searchable(&Vec::from_iter(texts).join(" "));
    database.execute("INSERT INTO step_text (rowid, text) VALUES (?, ?)", params![number, text])?;
    database.execute("DELETE FROM run_sites WHERE run = ?", [&run.0])?;
    for (site, steps) in sites {
        database.execute("INSERT INTO run_sites VALUES (?, ?, ?)", params![run.0, site, steps])?;
    }
    Ok(())
}

/// `HOST[:PORT]`
pub(crate) fn site_of(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url[url::Position::BeforeHost..url::Position::AfterPort].to_owned())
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
