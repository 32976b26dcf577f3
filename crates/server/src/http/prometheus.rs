//! The figures as Prometheus reads them.
//!
//! All are gauges, since runs can be deleted. Text with nothing else is valid both as OpenMetrics and in the older
//! format. A figure of nothing is left out, and never zero.

use std::{fmt, sync::atomic::AtomicU64};

use prometheus_client::{
    encoding::text::encode,
    metrics::{
        family::Family,
        gauge::{ConstGauge, Gauge},
    },
    registry::Registry,
};
use tiller_agent::tasks::Load;
use tiller_protocol::{Metrics, NamedRate, Rate};

struct Gauges(Registry);

pub fn text(metrics: &Metrics, load: &Load) -> Result<String, fmt::Error> {
    let Metrics { totals, savings, predictions, .. } = metrics;
    let mut gauges = Gauges(Registry::with_prefix("tiller"));
    let seconds = |ms: u64| ms as f64 / 1000.0;

    let tasks = [("running", load.running as f64), ("queued", load.queued as f64)];
    gauges.by("state", "tasks", "Tasks that this server has in hand", tasks);
    gauges.one("task_capacity", "The most tasks that it takes at once", Some(load.room as f64));

    let Rate { succeeded, of, share } = totals.success;
    let outcomes = [
        ("succeeded", succeeded),
        ("failed", of.saturating_sub(succeeded)),
        ("stopped", totals.runs.saturating_sub(of)),
    ];
    gauges.by("outcome", "runs", "Runs that have ended", outcomes);
    gauges.one("run_success_ratio", "The share that succeeded, of the runs that were not stopped", share);
    gauges.one("run_median_seconds", "The median time of a run that succeeded", totals.median_ms.map(seconds));
    let causes = metrics.failures.by_cause.iter().map(|group| (&group.name, group.runs.len() as f64));
    gauges.by("reason_code", "failures", "Runs that fell short", causes);

    gauges.one("cost_usd", "What the runs with a known price cost", totals.cost.total_usd);
    gauges.one("unpriced_runs", "Runs whose price is unknown", Some(totals.cost.unpriced));
    gauges.one("replays", "Runs that followed a workflow", Some(savings.replays));
    gauges.one("saved_usd", "The money that replays saved", savings.usd);
    gauges.one("saved_seconds", "The time that replays saved", savings.ms.map(|ms| ms as f64 / 1000.0));

    let methods = totals.methods.iter().map(|it| (it.method, it.steps));
    gauges.by("method", "steps", "Steps, under the dearest method that each needed", methods);
    let times = metrics.step_time.iter().flat_map(|it| [(50, it.p50_ms), (95, it.p95_ms), (99, it.p99_ms)]);
    gauges.by("percentile", "step_seconds", "The time of a step", times.map(|(rank, ms)| (rank, seconds(ms))));
    gauges.rates("action", &metrics.by_action);
    gauges.rates("site", &metrics.by_site);

    let rates =
        [("first", predictions.first), ("top_three", predictions.top_three), ("executed", predictions.executed)];
    let shares = rates.into_iter().filter_map(|(name, rate)| Some((name, rate.share?)));
    gauges.by("measure", "prediction_ratio", "How often predictions were right", shares);

    let mut text = String::new();
    encode(&mut text, &gauges.0).map(|()| text)
}

impl Gauges {
    fn one(&mut self, name: &str, help: &str, value: Option<impl Into<f64>>) {
        if let Some(value) = value {
            self.0.register(name, help, ConstGauge::<f64>::new(value.into()));
        }
    }

    fn by(
        &mut self,
        label: &'static str,
        name: &str,
        help: &str,
        values: impl IntoIterator<Item = (impl ToString, impl Into<f64>)>,
    ) {
        let family = Family::<[(&'static str, String); 1], Gauge<f64, AtomicU64>>::default();
        for (which, value) in values {
            family.get_or_create(&[(label, which.to_string())]).set(value.into());
        }
        self.0.register(name, help, family);
    }

    fn rates(&mut self, label: &'static str, rates: &[NamedRate]) {
        let (taken, verified) = (format!("{label}_steps"), format!("{label}_steps_verified"));
        self.by(label, &taken, "Steps that were taken", rates.iter().map(|it| (&it.name, it.rate.of)));
        self.by(label, &verified, "Steps that were verified", rates.iter().map(|it| (&it.name, it.rate.succeeded)));
    }
}
