//! Figures about past runs, from small rows that are written as each run ends.

pub(crate) mod facts;
mod period;
mod reading;
mod sums;

use jiff::Zoned;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use tiller_protocol::{
    Failures, Metrics, PredictionRates, Rate, RunId, RunSummary, TransitionCount, Variant, VariantFigures,
};

use crate::{
    Result, Store,
    history::{SUMMARY_COLUMNS, read_summary},
};

/// How many transitions the metrics hold.
const TOP: u32 = 10;

impl Store {
    /// `now` also says whose calendar to go by.
    pub fn metrics(&self, days: Option<u32>, now: &Zoned, alert_usd: Option<f64>) -> Result<Metrics> {
        self.read_period(days, now, |database, since| {
            let mut runs = reading::runs(database, since)?;
            let steps = reading::steps(database, &mut runs)?;
            let (grain, starts) = period::intervals(days, runs.last().map(|run| run.started_ms), now);
            let earlier = "SELECT count(*) FROM run_facts WHERE counts AND started_ms < ?";
            Ok(Metrics {
                since_ms: period::start(days, now),
                earlier_runs: database.query_row(earlier, [since], |row| row.get(0))?,
                totals: sums::figures(&runs),
                grain,
                timeline: sums::timeline(&runs, starts),
                cost_alert: alert_usd.map(|above| sums::cost_alert(&runs, above)),
                savings: sums::savings(&runs),
                step_time: sums::step_time(steps.times),
                by_action: steps.by_action.ranked(),
                by_site: steps.by_site.ranked(),
                predictions: predictions(database, since)?,
                transitions: transitions(database, since, TOP)?,
                failures: failures(database, &runs)?,
                variants: sums::variants(&runs),
            })
        })
    }

    pub fn top_transitions(&self, days: Option<u32>, now: &Zoned, k: u32) -> Result<Vec<TransitionCount>> {
        self.read_period(days, now, |database, since| transitions(database, since, k))
    }

    pub fn compare(&self, days: Option<u32>, now: &Zoned, variants: Vec<Variant>) -> Result<Vec<VariantFigures>> {
        self.read_period(days, now, |database, since| {
            let mut runs = reading::runs(database, since)?;
            runs.retain(|run| variants.iter().any(|variant| sums::fits(run, variant)));
            reading::steps(database, &mut runs)?;
            let side = |variant| VariantFigures {
                figures: sums::figures(runs.iter().filter(|run| sums::fits(run, &variant))),
                variant,
            };
            Ok(variants.into_iter().map(side).collect())
        })
    }

    /// A run that is not there is left out.
    pub fn summaries(&self, runs: &[RunId]) -> Result<Vec<RunSummary>> {
        let database = self.database.lock();
        let found = runs.iter().filter_map(|run| summary(&database, run).transpose());
        found.collect()
    }

    /// All of one answer is read from one state of the database, whatever other programs write meanwhile.
    fn read_period<T>(
        &self,
        days: Option<u32>,
        now: &Zoned,
        read: impl FnOnce(&Connection, i64) -> Result<T>,
    ) -> Result<T> {
        self.stop_abandoned_runs()?;
        self.fill_in_facts()?;
        let mut database = self.database.lock();
        let view = database.transaction_with_behavior(TransactionBehavior::Deferred)?;
        read(&view, period::start(days, now).unwrap_or(0).try_into().unwrap_or(i64::MAX))
    }
}

fn summary(database: &Connection, run: &RunId) -> Result<Option<RunSummary>> {
    let mut query = database.prepare_cached(&format!("SELECT {SUMMARY_COLUMNS} FROM runs WHERE id = ?"))?;
    Ok(query.query_row([&run.0], read_summary).optional()?)
}

fn failures(database: &Connection, runs: &[reading::Run]) -> Result<Failures> {
    let mut by_cause = sums::failures(runs, |run| Some(run.cause.clone().unwrap_or_else(|| "unknown".to_owned())));
    let mut by_site = sums::failures(runs, |run| run.site.clone());
    let mut by_step = sums::failures(runs, |run| run.failed_at.as_ref().map(ToString::to_string));
    for group in by_cause.iter_mut().chain(&mut by_site).chain(&mut by_step) {
        let newest = group.runs.first().map(|run| summary(database, run)).transpose()?.flatten();
        group.reason = newest.and_then(|run| run.result?.reason);
    }
    Ok(Failures { by_cause, by_site, by_step })
}

/// Here and below, `CROSS` makes SQLite begin with the period's runs, and not read all that there is.
fn predictions(database: &Connection, since_ms: i64) -> Result<PredictionRates> {
    let mut query = database.prepare_cached(
        "SELECT sum(predictions), sum(first), sum(top_three), sum(executed), sum(verified)
         FROM run_facts CROSS JOIN runs ON number = run_facts.run CROSS JOIN prediction_facts ON prediction_facts.run = id
         WHERE counts AND run_facts.started_ms >= ?",
    )?;
    Ok(query.query_row([since_ms], |row| {
        let sum = |column: usize| row.get::<_, Option<u32>>(column).map(Option::unwrap_or_default);
        let (first, top_three) = (Rate::new(sum(1)?, sum(0)?), Rate::new(sum(2)?, sum(0)?));
        Ok(PredictionRates { first, top_three, executed: Rate::new(sum(4)?, sum(3)?) })
    })?)
}

fn transitions(database: &Connection, since_ms: i64, k: u32) -> Result<Vec<TransitionCount>> {
    let mut query = database.prepare_cached(
        "SELECT it.site, previous, signature, count(*),
                1.0 * count(*) / sum(count(*)) OVER (PARTITION BY it.site, previous)
         FROM run_facts CROSS JOIN runs ON runs.number = run_facts.run CROSS JOIN transitions AS it ON it.run = runs.id
         WHERE counts AND run_facts.started_ms >= ? AND previous IS NOT NULL
         GROUP BY it.site, previous, signature ORDER BY count(*) DESC, it.site, previous, signature LIMIT ?",
    )?;
    let found = query.query_map(params![since_ms, k], |row| {
        Ok(TransitionCount {
            site: row.get(0)?,
            from: row.get(1)?,
            to: row.get(2)?,
            count: row.get(3)?,
            share: row.get(4)?,
        })
    })?;
    Ok(found.collect::<rusqlite::Result<_>>()?)
}
