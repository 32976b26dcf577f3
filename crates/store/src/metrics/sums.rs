//! The arithmetic. Runs come newest first.

use std::collections::HashMap;

use tiller_protocol::{
    CostAlert, Costs, FailureGroup, Interval, Method, MethodShare, Rate, RunFigures, Savings, StepTime, Variant,
    VariantCount,
};

use super::reading::Run;

pub(super) fn figures<'a>(runs: impl IntoIterator<Item = &'a Run>) -> RunFigures {
    let (mut count, mut judged, mut costs, mut times) = (0, 0, Vec::new(), Vec::new());
    let mut methods = Method::ALL.map(|method| (method, 0));
    for run in runs {
        count += 1;
        judged += u32::from(run.succeeded.is_some());
        costs.extend(run.effort.usd);
        times.extend((run.succeeded == Some(true)).then_some(run.effort.ms.unsigned_abs()));
        methods.iter_mut().zip(run.methods).for_each(|((_, sum), steps)| *sum += steps);
    }
    times.sort_unstable();
    let (priced, total_usd) = (costs.len() as u32, costs.iter().copied().reduce(|sum, usd| sum + usd));
    let all: u32 = methods.iter().map(|(_, steps)| steps).sum();
    let share = |(method, steps)| MethodShare { method, steps, share: f64::from(steps) / f64::from(all) };
    RunFigures {
        runs: count,
        success: Rate::new(times.len() as u32, judged),
        cost: Costs {
            priced,
            unpriced: count - priced,
            total_usd,
            mean_usd: total_usd.map(|total| total / f64::from(priced)),
            highest_usd: costs.into_iter().reduce(f64::max),
        },
        median_ms: percentile(&times, 50),
        steps: all,
        methods: methods.into_iter().filter(|(_, steps)| *steps > 0).map(share).collect(),
    }
}

fn percentile(sorted: &[u64], percent: usize) -> Option<u64> {
    sorted.get((sorted.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

pub(super) fn step_time(mut times: Vec<u64>) -> Option<StepTime> {
    times.sort_unstable();
    Some(StepTime { p50_ms: percentile(&times, 50)?, p95_ms: percentile(&times, 95)?, p99_ms: percentile(&times, 99)? })
}

/// A run from after the clock was set back is in the last interval.
pub(super) fn timeline(mut runs: &[Run], starts: Vec<u64>) -> Vec<Interval> {
    let mut timeline = Vec::new();
    for start_ms in starts.into_iter().rev() {
        let (within, earlier) = runs.split_at(runs.partition_point(|run| run.started_ms >= start_ms));
        timeline.push(Interval { start_ms, figures: figures(within) });
        runs = earlier;
    }
    timeline.reverse();
    timeline
}

pub(super) fn cost_alert(runs: &[Run], above_usd: f64) -> CostAlert {
    let mut dear =
        Vec::from_iter(runs.iter().filter_map(|run| Some((run.effort.usd.filter(|usd| *usd > above_usd)?, run))));
    dear.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    CostAlert { above_usd, runs: dear.into_iter().map(|(_, run)| run.id.clone()).collect() }
}

pub(super) fn savings(runs: &[Run]) -> Savings {
    let mut sum = Savings::default();
    for run in runs.iter().filter(|run| run.workflow.is_some()) {
        sum.replays += 1;
        let Some(teacher) = run.teacher else { continue };
        let did_it = run.succeeded == Some(true);
        sum.measured += 1;
        sum.ms = Some(sum.ms.unwrap_or(0).saturating_add(if did_it { teacher.ms } else { 0 } - run.effort.ms));
        if let Some((spared, spent)) = teacher.usd.zip(run.effort.usd) {
            sum.priced += 1;
            sum.usd = Some(sum.usd.unwrap_or(0.0) + if did_it { spared } else { 0.0 } - spent);
        }
    }
    sum
}

/// The groups have no `reason` yet.
pub(super) fn failures(runs: &[Run], name: impl Fn(&Run) -> Option<String>) -> Vec<FailureGroup> {
    let mut groups: HashMap<String, Vec<_>> = HashMap::new();
    for run in runs.iter().filter(|run| run.succeeded == Some(false)) {
        if let Some(name) = name(run) {
            groups.entry(name).or_default().push(run.id.clone());
        }
    }
    let mut groups = Vec::from_iter(groups.into_iter().map(|(name, runs)| FailureGroup { name, runs, reason: None }));
    groups.sort_by(|one, other| other.runs.len().cmp(&one.runs.len()).then_with(|| one.name.cmp(&other.name)));
    groups
}

/// The one that ran last is first.
pub(super) fn variants(runs: &[Run]) -> Vec<VariantCount> {
    let (mut counts, mut places) = (Vec::<VariantCount>::new(), HashMap::new());
    for run in runs {
        let (saved, ladder) = (run.workflow.as_deref().filter(|_| run.revision.is_some()), run.ladder.as_deref());
        let keys = [
            saved.map(|_| (saved, run.revision, None)),
            ladder.map(|_| (None, None, ladder)),
            saved.and(ladder).map(|_| (saved, None, ladder)),
        ];
        for key @ (workflow, revision, ladder) in keys.into_iter().flatten() {
            let place = *places.entry(key).or_insert_with(|| {
                let (workflow, ladder) = (workflow.map(str::to_owned), ladder.map(<[Method]>::to_vec));
                counts.push(VariantCount { variant: Variant { workflow, revision, ladder }, runs: 0 });
                counts.len() - 1
            });
            counts[place].runs += 1;
        }
    }
    counts
}

pub(super) fn fits(run: &Run, Variant { workflow, revision, ladder }: &Variant) -> bool {
    let saved = run.workflow.as_ref().filter(|_| run.revision.is_some());
    workflow.as_ref().is_none_or(|name| saved.is_some_and(|saved| saved.eq_ignore_ascii_case(name)))
        && (revision.is_none() || *revision == run.revision)
        && (ladder.is_none() || *ladder == run.ladder)
}
