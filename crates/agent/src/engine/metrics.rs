//! The figures that Insights and `tiller metrics` show.

use jiff::Zoned;
use tiller_protocol::{MetricsCommand, MetricsReply, Reply};

use super::{Engine, EngineError};

impl Engine {
    pub(super) fn metrics(&self, command: MetricsCommand) -> Result<Reply, EngineError> {
        let (store, now) = (&self.store, &Zoned::now());
        Ok(Reply::Metrics(match command {
            MetricsCommand::ShowMetrics { days } => {
                let alert_usd = self.settings()?.budgets.alert_usd;
                MetricsReply::Metrics { metrics: Box::new(store.metrics(days, now, alert_usd)?) }
            }
            MetricsCommand::TopTransitions { days, k } => {
                MetricsReply::Transitions { transitions: store.top_transitions(days, now, k)? }
            }
            MetricsCommand::CompareVariants { days, variants } => {
                MetricsReply::Comparison { sides: store.compare(days, now, variants)? }
            }
            MetricsCommand::SummarizeRuns { runs } => {
                let runs = store.summaries(&runs)?;
                return Ok(Reply::Runs { total: runs.len().try_into().unwrap_or(u32::MAX), runs });
            }
        }))
    }
}
