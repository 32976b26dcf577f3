//! `tiller metrics`

mod report;

use clap::Args;
use tiller_agent::Engine;
use tiller_protocol::{Command, MetricsCommand, MetricsReply, Reply, Variant};

use self::report::Extent;
use crate::{
    CliError,
    figures::count,
    output::{print, print_json, tell},
};

#[derive(Args)]
pub struct MetricsArgs {
    /// Only the last N days; 1 is the last 24 hours [default: all time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    days: Option<u32>,
    /// Compare two revisions (invite@1 invite@2) or two ladders (memory,dom memory,dom,model)
    #[arg(long, num_args = 2, value_names = ["A", "B"], value_parser = variant)]
    compare: Vec<Variant>,
    /// Compare the ladders on this workflow's runs alone
    #[arg(long, value_name = "NAME", requires = "compare")]
    workflow: Option<String>,
    /// Only the K most frequent transitions from one action to the next
    #[arg(long, value_name = "K", conflicts_with = "compare", value_parser = clap::value_parser!(u32).range(1..))]
    transitions: Option<u32>,
    /// Every row of each list, every run's id and each reason in full [default: 15 rows and 3 runs]
    #[arg(long, conflicts_with_all = ["compare", "transitions"])]
    all: bool,
}

pub async fn metrics(engine: &Engine, args: MetricsArgs, json: bool) -> Result<(), CliError> {
    let MetricsArgs { days, compare, workflow, transitions, all } = args;
    let narrowed = |variant: Variant| Variant { workflow: variant.workflow.or(workflow.clone()), ..variant };
    let command = match transitions {
        Some(k) => MetricsCommand::TopTransitions { days, k },
        None if compare.is_empty() => MetricsCommand::ShowMetrics { days },
        None => MetricsCommand::CompareVariants { days, variants: compare.into_iter().map(narrowed).collect() },
    };
    let Reply::Metrics(reply) = engine.send(Command::Metrics(command)).await? else { return Err(CliError::WrongReply) };
    let lines = match reply {
        MetricsReply::Metrics { metrics } if json => return print_json(&metrics),
        MetricsReply::Metrics { metrics } if metrics.totals.runs == 0 => {
            tell(&match metrics.earlier_runs {
                0 => "No runs yet.".to_owned(),
                runs => format!("No runs in that period; leave out --days for the {}.", count(runs, "earlier run")),
            });
            return Ok(());
        }
        MetricsReply::Metrics { metrics } => report::whole(&metrics, if all { Extent::WHOLE } else { Extent::BRIEF }),
        MetricsReply::Transitions { transitions } if json => return transitions.iter().try_for_each(print_json),
        MetricsReply::Transitions { transitions } if transitions.is_empty() => {
            tell("No run has taken two actions in a row.");
            return Ok(());
        }
        MetricsReply::Transitions { transitions } => report::transitions(&transitions),
        MetricsReply::Comparison { sides } => {
            if let Some(side) = sides.iter().find(|side| side.figures.runs == 0) {
                return Err(CliError::NothingToCompare(report::name(&side.variant)));
            }
            if json {
                return sides.iter().try_for_each(print_json);
            }
            report::comparison(&sides)
        }
    };
    print(lines.join("\n").trim_start_matches('\n'))
}

fn variant(text: &str) -> Result<Variant, &'static str> {
    const WANTED: &str =
        "give a revision as NAME@NUMBER, or a ladder as its methods with commas, such as memory,dom,model";
    if let Some((name, revision)) = text.rsplit_once('@') {
        let revision = revision.parse().map_err(|_| WANTED)?;
        return Ok(Variant { workflow: Some(name.to_owned()), revision: Some(revision), ladder: None });
    }
    let methods = text.split(',').map(|method| serde_json::from_value(method.trim().to_lowercase().into()));
    Ok(Variant { ladder: Some(methods.collect::<Result<_, _>>().map_err(|_| WANTED)?), ..Variant::default() })
}
