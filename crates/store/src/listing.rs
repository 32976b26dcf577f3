//! The history as a list: filtered, newest first, a page at a time.

use rusqlite::{params_from_iter, types::Value};
use tiller_protocol::{RunFilter, RunSummary};

use crate::{
    Result, Store,
    history::{SUMMARY_COLUMNS, read_summary},
    search,
};

/// More than anyone reads in a list.
const MOST_SITES: u32 = 200;

impl Store {
    /// [`Self::filtered_runs`] by words alone.
    pub fn runs(&self, search: Option<&str>, offset: u32, limit: u32) -> Result<Vec<RunSummary>> {
        let filter = RunFilter { search: search.map(str::to_owned), ..RunFilter::default() };
        Ok(self.filtered_runs(&filter, offset, limit)?.0)
    }

    /// A page of the runs that fit, and how many fit in all.
    pub fn filtered_runs(&self, filter: &RunFilter, offset: u32, limit: u32) -> Result<(Vec<RunSummary>, u32)> {
        self.stop_abandoned_runs()?;
        let (tests, values): (Vec<String>, Vec<Value>) = tests_of(filter).into_iter().unzip();
        let fitting = tests.iter().fold("FROM runs WHERE true".to_owned(), |all, test| format!("{all} AND {test}"));
        let database = self.database.lock();
        // Numbers alone come from the indexes, so one pass both counts the runs and finds the page.
        let numbers: Vec<i64> = database
            .prepare(&format!("SELECT number {fitting} ORDER BY started_ms DESC, number DESC"))?
            .query_map(params_from_iter(values), |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        let mut summary = database.prepare_cached(&format!("SELECT {SUMMARY_COLUMNS} FROM runs WHERE number = ?"))?;
        let mut page = Vec::new();
        for number in numbers.iter().skip(offset as usize).take(limit as usize) {
            // Another program may have deleted it meanwhile.
            page.extend(summary.query_map([number], read_summary)?.next().transpose()?);
        }
        Ok((page, numbers.len().try_into().unwrap_or(u32::MAX)))
    }

    /// The sites with the most runs, in the order of the alphabet.
    pub fn run_sites(&self) -> Result<Vec<String>> {
        let database = self.database.lock();
        let mut query = database.prepare_cached(
            "SELECT site FROM (SELECT site FROM run_sites GROUP BY site ORDER BY count(*) DESC LIMIT ?) ORDER BY site",
        )?;
        Ok(query.query_map([MOST_SITES], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }
}

/// Conditions on `runs`, each with its one parameter, which is numbered by its place.
fn tests_of(RunFilter { search, status, site, since_ms, before_ms }: &RunFilter) -> Vec<(String, Value)> {
    const STATUS: &str = "iif(json_valid(result), result ->> 'status', NULL) = ?";
    // The dot and the colon let a site cover its subdomains and its ports, and nothing that only looks like it.
    const SITE: &str = "id IN (SELECT run FROM run_sites WHERE instr('.' || site || ':', '.' || ? || ':'))";
    let moment = |ms: u64| Value::Integer(ms.try_into().unwrap_or(i64::MAX));
    let mut tests: Vec<(&str, Value)> = search::tests_of(search.as_deref().unwrap_or_default());
    tests.extend(status.map(|status| (STATUS, status.to_string().into())));
    tests.extend(site.clone().map(|site| (SITE, site.into())));
    tests.extend(since_ms.map(|ms| ("started_ms >= ?", moment(ms))));
    tests.extend(before_ms.map(|ms| ("started_ms < ?", moment(ms))));
    tests.into_iter().zip(1..).map(|((test, value), place)| (test.replace('?', &format!("?{place}")), value)).collect()
}
