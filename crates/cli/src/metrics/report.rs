//! The figures as text.

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};
use tiller_protocol::{
    CostAlert, Costs, FailureGroup, Grain, Interval, Metrics, NamedRate, PredictionRates, Rate, RunFigures, RunId,
    Savings, TransitionCount, Variant, VariantFigures,
};

use crate::{
    figures::{cost, count, local_time, time},
    output::inline,
};

/// How much of each list is printed.
#[derive(Clone, Copy)]
pub struct Extent {
    rows: usize,
    runs: usize,
    /// In columns.
    reason: usize,
}

impl Extent {
    pub const BRIEF: Self = Self { rows: 15, runs: 3, reason: 60 };
    pub const WHOLE: Self = Self { rows: usize::MAX, runs: usize::MAX, reason: usize::MAX };

    fn ids(self, runs: &[RunId]) -> String {
        let named = runs.iter().take(self.runs).map(|run| run.0.as_str());
        Vec::from_iter(named.chain((runs.len() > self.runs).then_some("…"))).join(" ")
    }

    fn table<const N: usize>(self, title: &str, rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
        let mut rows = rows.into_iter();
        let mut lines = columns(title, rows.by_ref().take(self.rows).collect());
        lines.extend(Some(rows.count()).filter(|more| *more > 0).map(|more| format!("  and {more} more, with --all")));
        lines
    }
}

pub fn whole(metrics: &Metrics, extent: Extent) -> Vec<String> {
    // Every field is named, so that a figure cannot be added to Insights and forgotten here.
    let Metrics {
        since_ms,
        earlier_runs: _,
        totals,
        grain,
        timeline,
        cost_alert,
        savings: saved,
        step_time,
        by_action,
        by_site,
        predictions: PredictionRates { first, top_three, executed },
        transitions: frequent,
        failures,
        variants,
    } = metrics;
    let period = since_ms.map_or("All time".to_owned(), |since| format!("Since {}", local_time(since)));
    let mut head = Vec::from(summary(totals).map(|(name, value)| [name.to_owned(), value]));
    head.extend(totals.cost.highest_usd.map(|usd| ["Highest cost".to_owned(), cost(Some(usd))]));
    head.extend(totals.cost.total_usd.map(|usd| ["Cost in all".to_owned(), cost(Some(usd))]));
    head.extend(cost_alert.as_ref().map(|CostAlert { above_usd, runs }| {
        let dear = format!("{} above ${above_usd}", count(runs.len() as u32, "run"));
        ["Cost alert".to_owned(), if runs.is_empty() { dear } else { format!("{dear}: {}", extent.ids(runs)) }]
    }));
    head.extend(step_time.map(|it| {
        let times = format!("p50 {}, p95 {}, p99 {}", time(it.p50_ms), time(it.p95_ms), time(it.p99_ms));
        ["Step time".to_owned(), format!("{times} ({})", count(totals.steps, "step"))]
    }));
    let predicted = [("Right first", first), ("Right within three", top_three), ("Taken and verified", executed)];
    let predicted = predicted.into_iter().filter(|(_, it)| it.of > 0).map(|(name, it)| [name.to_owned(), rate(*it)]);
    let named = |it: &NamedRate| [it.name.clone(), rate(it.rate)];
    let failed = |it: &FailureGroup| {
        let reason = truncate_str(it.reason.as_deref().unwrap_or_default(), extent.reason, "…").into_owned();
        [it.name.clone(), count(it.runs.len() as u32, "run"), extent.ids(&it.runs), reason]
    };
    let busy = timeline.iter().rev().filter(|it| it.figures.runs > 0);
    [
        columns(&period, head),
        extent.table("Over time, newest first", busy.map(|it| interval(it, *grain))),
        savings(saved),
        extent.table("Verified steps by action", by_action.iter().map(named)),
        extent.table("Verified steps by site", by_site.iter().map(named)),
        extent.table("Failures by cause", failures.by_cause.iter().map(failed)),
        extent.table("Failures by site", failures.by_site.iter().map(failed)),
        extent.table("Failures by workflow step", failures.by_step.iter().map(failed)),
        columns("Predictions", predicted.collect()),
        transitions(frequent),
        extent.table("For --compare", variants.iter().map(|it| [name(&it.variant), count(it.runs, "run")])),
    ]
    .concat()
}

pub fn transitions(transitions: &[TransitionCount]) -> Vec<String> {
    let row = |it: &TransitionCount| {
        [it.count.to_string(), percent(it.share), it.site.clone(), format!("{} → {}", it.from, it.to)]
    };
    columns("Top transitions", transitions.iter().map(row).collect())
}

pub fn comparison(sides: &[VariantFigures]) -> Vec<String> {
    let side = |it: &VariantFigures| {
        columns(&name(&it.variant), summary(&it.figures).map(|(name, value)| [name.to_owned(), value]).into())
    };
    sides.iter().flat_map(side).collect()
}

/// As `--compare` takes it, and after "in" what `--workflow` takes.
pub fn name(Variant { workflow, revision, ladder }: &Variant) -> String {
    let workflow = workflow.iter().map(|name| revision.map_or(name.clone(), |number| format!("{name}@{number}")));
    let ladder = ladder.iter().map(|order| Vec::from_iter(order.iter().map(ToString::to_string)).join(","));
    Vec::from_iter(ladder.chain(workflow)).join(" in ")
}

fn summary(figures: &RunFigures) -> [(&'static str, String); 5] {
    let timed = |ms| format!("{} (median of {} that succeeded)", time(ms), count(figures.success.succeeded, "run"));
    let stopped = match figures.runs.saturating_sub(figures.success.of) {
        0 => String::new(),
        stopped => format!(", {stopped} more stopped"),
    };
    [
        ("Runs", figures.runs.to_string()),
        ("Succeeded", rate(figures.success) + &stopped),
        ("Cost a run", mean_cost(&figures.cost)),
        ("Time a run", figures.median_ms.map_or("-".to_owned(), timed)),
        ("Steps by method", methods(figures)),
    ]
}

fn interval(Interval { start_ms, figures }: &Interval, grain: Grain) -> [String; 4] {
    let start = local_time(*start_ms);
    let start = match grain {
        Grain::Hour => start,
        Grain::Day => format!("{start:.10}"),
        Grain::Week => format!("Week of {start:.10}"),
        Grain::Month => format!("{start:.7}"),
    };
    let costs = match figures.cost.highest_usd {
        Some(highest) => format!("mean {}, highest {}", cost(figures.cost.mean_usd), cost(Some(highest))),
        None => cost(None),
    };
    let costs = match figures.cost {
        Costs { priced: 1.., unpriced: unpriced @ 1.., .. } => format!("{costs}, {unpriced} unknown"),
        _ => costs,
    };
    [start, count(figures.runs, "run"), costs, methods(figures)]
}

fn savings(&Savings { replays, measured, priced, usd, ms }: &Savings) -> Vec<String> {
    if replays == 0 {
        return Vec::new();
    }
    let of = |figure: Option<(bool, String)>, counted: u32| {
        let signed = |(lost, amount)| if lost { format!("-{amount}") } else { amount };
        format!("{} ({counted} of {})", figure.map_or("unknown".to_owned(), signed), count(replays, "replay"))
    };
    let rows = [
        ("Money", of(usd.map(|usd| (usd < 0.0, cost(Some(usd.abs())))), priced)),
        ("Time", of(ms.map(|ms| (ms < 0, time(ms.unsigned_abs()))), measured)),
        ("Method", "The run that taught the workflow, less the replay. One that fails only spends.".to_owned()),
    ];
    columns("Saved by replay", rows.map(|(name, value)| [name.to_owned(), value]).into())
}

fn mean_cost(&Costs { priced, unpriced, mean_usd, .. }: &Costs) -> String {
    match (mean_usd, unpriced) {
        (None, _) => format!("unknown (no price for {})", count(unpriced, "run")),
        (_, 0) => format!("{} (mean of {})", cost(mean_usd), count(priced, "run")),
        _ => format!("{} (mean of {}; {unpriced} more of unknown price)", cost(mean_usd), count(priced, "run")),
    }
}

fn methods(figures: &RunFigures) -> String {
    let shares = figures.methods.iter().map(|it| format!("{} {}", it.method, percent(it.share)));
    let shares = shares.reduce(|all, share| format!("{all}, {share}"));
    shares.map_or("-".to_owned(), |shares| format!("{shares} ({})", count(figures.steps, "step")))
}

fn rate(Rate { succeeded, of, share }: Rate) -> String {
    share.map_or("-".to_owned(), |share| format!("{} ({succeeded} of {of})", percent(share)))
}

/// Nearly all is not rounded up to all, nor a few down to none.
fn percent(share: f64) -> String {
    match format!("{:.1}%", share * 100.0) {
        rounded if rounded == "100.0%" && share < 1.0 => ">99.9%".to_owned(),
        rounded if rounded == "0.0%" && share > 0.0 => "<0.1%".to_owned(),
        rounded => rounded,
    }
}

/// With no rows, not even the title.
fn columns<const N: usize>(title: &str, rows: Vec<[String; N]>) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    let rows = Vec::from_iter(rows.into_iter().map(|row| row.map(|cell| inline(&cell))));
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| measure_text_width(&row[at])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        format!("  {}", Vec::from_iter(cells).join("  ").trim_end())
    };
    [String::new(), style(inline(title)).bold().to_string()].into_iter().chain(rows.iter().map(line)).collect()
}
