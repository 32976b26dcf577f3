//! Counts of which action followed which, and how well they have predicted.

use std::collections::HashMap;

use rusqlite::{Connection, params};
use tiller_protocol::{PredictionFigures, RunId};

use crate::{Result, Store};

/// How many of a context's signatures are read, so that a decision takes no longer as the counts grow.
const MOST_FREQUENT: u32 = 16;
const LATEST_STEPS: u32 = 10;

pub struct Transition<'a> {
    pub site: &'a str,
    /// What it is counted under.
    pub contexts: &'a [String],
    /// The signature of the action before, if this is an action and there was one.
    pub previous: Option<&'a str>,
    pub signature: &'a str,
    pub step: Option<&'a str>,
}

/// What is added up for [`PredictionFigures`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Predictions,
    Right,
    AmongThree,
    Confidence,
    Executed,
    Verified,
    Filtered,
    Decisions,
    DecisionMs,
}

impl Figure {
    fn name(self) -> &'static str {
        match self {
            Self::Predictions => "predictions",
            Self::Right => "right",
            Self::AmongThree => "among_three",
            Self::Confidence => "confidence",
            Self::Executed => "executed",
            Self::Verified => "verified",
            Self::Filtered => "filtered",
            Self::Decisions => "decisions",
            Self::DecisionMs => "decision_ms",
        }
    }
}

impl Store {
    /// They are forgotten when the run is deleted.
    pub fn count_transitions(&self, run: &RunId, transitions: &[Transition], figures: &[(Figure, f64)]) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        for Transition { site, contexts, previous, signature, step } in transitions {
            change
                .prepare_cached(
                    "INSERT INTO transitions (run, site, contexts, previous, signature, step) VALUES (?, ?, ?, ?, ?, ?)",
                )?
                .execute(params![run.0, site, serde_json::to_string(contexts)?, previous, signature, step])?;
        }
        add(&change, figures)?;
        add_to_run(&change, run, figures)?;
        Ok(change.commit()?)
    }

    pub fn add_prediction_figures(&self, figures: &[(Figure, f64)]) -> Result<()> {
        add(&self.database.lock(), figures)
    }

    /// How many actions followed in this context, and the most frequent of them with their counts.
    pub fn followers(&self, context: &str) -> Result<(u64, Vec<(String, u64)>)> {
        const FREQUENT: &str =
            "SELECT signature, count FROM transition_counts WHERE context = ? ORDER BY count DESC, signature LIMIT ?";
        let database = self.database.lock();
        let mut query = database.prepare_cached(FREQUENT)?;
        let mut counts = query.query_map(params![context, MOST_FREQUENT + 1], |row| {
            Ok((row.get::<_, String>(0)?, row.get::<_, i64>(1)?.unsigned_abs()))
        })?;
        // No count is above the total, and no signature sorts before the empty one.
        let total = counts.next().transpose()?.map_or(0, |(_, total)| total);
        Ok((total, counts.collect::<rusqlite::Result<_>>()?))
    }

    /// The plain steps that a signature stood for, newest first.
    pub fn latest_steps(&self, site: &str, signature: &str) -> Result<Vec<Option<String>>> {
        const LATEST: &str =
            "SELECT step FROM transitions WHERE site = ? AND signature = ? ORDER BY number DESC LIMIT ?";
        let database = self.database.lock();
        let mut query = database.prepare_cached(LATEST)?;
        let steps = query.query_map(params![site, signature, LATEST_STEPS], |row| row.get(0))?;
        Ok(steps.collect::<rusqlite::Result<_>>()?)
    }

    /// The same in one run, each with the run's goal.
    pub fn steps_in_run(&self, run: &RunId, signature: &str) -> Result<Vec<(String, String)>> {
        const STEPS: &str = "SELECT step, goal FROM transitions JOIN runs ON runs.id = run
            WHERE run = ? AND signature = ? AND step IS NOT NULL";
        let database = self.database.lock();
        let mut query = database.prepare_cached(STEPS)?;
        let steps = query.query_map([run.0.as_str(), signature], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(steps.collect::<rusqlite::Result<_>>()?)
    }

    /// Takes back those of a run's transitions that hold a text which has turned out to be a secret.
    pub fn forget_transitions(&self, run: &RunId, tells: impl Fn(&str) -> bool) -> Result<()> {
        let database = self.database.lock();
        let texts: Vec<(i64, String)> = database
            .prepare_cached("SELECT number, concat_ws(' ', contexts, signature, step) FROM transitions WHERE run = ?")?
            .query_map([&run.0], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        let telling: Vec<i64> = texts.into_iter().filter(|(_, text)| tells(text)).map(|(number, _)| number).collect();
        for number in &telling {
            database.execute("DELETE FROM transitions WHERE number = ?", [number])?;
        }
        if telling.is_empty() { Ok(()) } else { crate::history::wipe_log(&database) }
    }

    pub fn forget_predictions(&self) -> Result<()> {
        let mut database = self.database.lock();
        let change = database.transaction()?;
        change.execute_batch("DELETE FROM transition_counts; DELETE FROM transitions; DELETE FROM prediction_sums; DELETE FROM prediction_facts")?;
        change.commit()?;
        crate::history::wipe_log(&database)
    }

    pub fn prediction_figures(&self) -> Result<PredictionFigures> {
        let database = self.database.lock();
        let transitions: i64 = database.query_row("SELECT count(*) FROM transitions", [], |row| row.get(0))?;
        let sums: HashMap<String, f64> = database
            .prepare("SELECT name, sum FROM prediction_sums")?
            .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?;
        let sum = |figure: Figure| sums.get(figure.name()).copied().unwrap_or_default();
        let mean = |figure, of| (sum(of) > 0.0).then(|| sum(figure) / sum(of));
        Ok(PredictionFigures {
            transitions: transitions.unsigned_abs(),
            predictions: sum(Figure::Predictions) as u64,
            accuracy: mean(Figure::Right, Figure::Predictions),
            top_three_accuracy: mean(Figure::AmongThree, Figure::Predictions),
            mean_confidence: mean(Figure::Confidence, Figure::Predictions),
            executed: sum(Figure::Executed) as u64,
            execution_success: mean(Figure::Verified, Figure::Executed),
            unsafe_filtered: sum(Figure::Filtered) as u64,
            mean_decision_ms: mean(Figure::DecisionMs, Figure::Decisions),
        })
    }
}

fn add(database: &Connection, figures: &[(Figure, f64)]) -> Result<()> {
    const ADD: &str = "INSERT INTO prediction_sums VALUES (?, ?) ON CONFLICT DO UPDATE SET sum = sum + excluded.sum";
    for (figure, amount) in figures {
        database.prepare_cached(ADD)?.execute(params![figure.name(), amount])?;
    }
    Ok(())
}

fn add_to_run(database: &Connection, run: &RunId, figures: &[(Figure, f64)]) -> Result<()> {
    const ADD: &str = "INSERT INTO prediction_facts VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET
        predictions = predictions + ?2, first = first + ?3, top_three = top_three + ?4,
        executed = executed + ?5, verified = verified + ?6";
    let sum = |wanted| figures.iter().filter(|(figure, _)| *figure == wanted).map(|(_, sum)| *sum as u32).sum::<u32>();
    let [predictions, first, top_three, executed, verified] =
        [Figure::Predictions, Figure::Right, Figure::AmongThree, Figure::Executed, Figure::Verified].map(sum);
    if predictions + executed > 0 {
        database.prepare_cached(ADD)?.execute(params![run.0, predictions, first, top_three, executed, verified])?;
    }
    Ok(())
}
