//! Reading a period's fact rows.

use std::collections::HashMap;

use rusqlite::{Connection, Row};
use tiller_protocol::{Method, NamedRate, Rate, RunId, WorkflowStep};

use crate::Result;

pub(super) struct Run {
    number: i64,
    pub id: RunId,
    pub started_ms: u64,
    /// `None` if it was stopped.
    pub succeeded: Option<bool>,
    pub cause: Option<String>,
    pub effort: Effort,
    pub site: Option<String>,
    pub ladder: Option<Vec<Method>>,
    pub workflow: Option<String>,
    pub revision: Option<u32>,
    /// What the run that taught its workflow took.
    pub teacher: Option<Effort>,
    pub failed_at: Option<WorkflowStep>,
    /// How many steps each of [`Method::ALL`] settled. Filled by [`steps`].
    pub methods: [u32; Method::ALL.len()],
}

#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub usd: Option<f64>,
    pub ms: i64,
}

/// Newest first.
pub(super) fn runs(database: &Connection, since_ms: i64) -> Result<Vec<Run>> {
    let mut query = database.prepare_cached(
        "SELECT it.run, runs.id, it.started_ms, iif(it.status = 'stopped', NULL, it.status = 'succeeded'), it.cause,
                it.cost_usd, it.ms, it.site, it.ladder, it.workflow, it.revision, teacher.cost_usd, teacher.ms,
                it.failed_workflow, it.failed_revision, it.failed_place
         FROM run_facts AS it JOIN runs ON runs.number = it.run
         LEFT JOIN runs AS taught ON taught.id = it.taught_by
         LEFT JOIN run_facts AS teacher ON teacher.run = taught.number AND teacher.status = 'succeeded'
         WHERE it.counts AND it.started_ms >= ? ORDER BY it.started_ms DESC, it.run DESC",
    )?;
    Ok(query.query_map([since_ms], read_run)?.collect::<rusqlite::Result<_>>()?)
}

fn read_run(row: &Row<'_>) -> rusqlite::Result<Run> {
    let (teacher_usd, failed_revision) = (row.get(11)?, row.get(14)?);
    let failed_at = row.get::<_, Option<String>>(13)?.zip(row.get(15)?);
    Ok(Run {
        number: row.get(0)?,
        id: RunId(row.get(1)?),
        started_ms: row.get::<_, i64>(2)?.unsigned_abs(),
        succeeded: row.get(3)?,
        cause: row.get(4)?,
        effort: Effort { usd: row.get(5)?, ms: row.get(6)? },
        site: row.get(7)?,
        // One with a method that only a newer Tiller knows is as good as unknown.
        ladder: row.get_ref(8)?.as_str_or_null()?.and_then(|json| serde_json::from_str(json).ok()),
        workflow: row.get(9)?,
        revision: row.get(10)?,
        teacher: row.get::<_, Option<i64>>(12)?.map(|ms| Effort { usd: teacher_usd, ms }),
        failed_at: failed_at.map(|(workflow, place)| WorkflowStep { workflow, revision: failed_revision, place }),
        methods: Default::default(),
    })
}

#[derive(Default)]
pub(super) struct Steps {
    pub times: Vec<u64>,
    pub by_action: Rates,
    pub by_site: Rates,
}

pub(super) fn steps(database: &Connection, runs: &mut [Run]) -> Result<Steps> {
    let mut query =
        database.prepare_cached("SELECT action, site, method, verified, ms FROM step_facts WHERE run = ?")?;
    let mut steps = Steps::default();
    for run in runs {
        let mut rows = query.query([run.number])?;
        while let Some(row) = rows.next()? {
            let name = |column| -> rusqlite::Result<_> { Ok(row.get_ref(column)?.as_str_or_null()?) };
            let verified = row.get(3)?;
            steps.by_action.add(name(0)?, verified);
            steps.by_site.add(name(1)?, verified);
            if let Some(count) = run.methods.get_mut(usize::from(row.get::<_, u8>(2)?)) {
                *count += 1;
            }
            steps.times.push(row.get::<_, i64>(4)?.unsigned_abs());
        }
    }
    Ok(steps)
}

/// For each name, how many succeeded and how many there were.
#[derive(Default)]
pub(super) struct Rates(HashMap<String, (u32, u32)>);

impl Rates {
    fn add(&mut self, name: Option<&str>, succeeded: bool) {
        let Some(name) = name else { return };
        match self.0.get_mut(name) {
            Some((good, all)) => (*good, *all) = (*good + u32::from(succeeded), *all + 1),
            None => drop(self.0.insert(name.to_owned(), (succeeded.into(), 1))),
        }
    }

    /// The most first.
    pub fn ranked(self) -> Vec<NamedRate> {
        let mut rates = Vec::from_iter(
            self.0.into_iter().map(|(name, (good, all))| NamedRate { name, rate: Rate::new(good, all) }),
        );
        rates.sort_by(|one, other| other.rate.of.cmp(&one.rate.of).then_with(|| one.name.cmp(&other.name)));
        rates
    }
}
