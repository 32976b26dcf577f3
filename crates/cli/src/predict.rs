//! `tiller predict`

use std::process::ExitCode;

use clap::{ArgGroup, Args};
use tiller_agent::Engine;
use tiller_protocol::{Command, PredictionCommand, PredictionFigures, PredictionReply, Reply, RunRequest};

use crate::{
    CliError,
    options::RunOptions,
    output::{print, print_json},
    run,
};

#[derive(Args)]
#[command(group(ArgGroup::new("task").required(true).args(["url", "figures", "forget"])))]
pub struct PredictArgs {
    /// The most steps to take
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Print how good the predictions have been
    #[arg(long)]
    figures: bool,
    /// Forget all that was counted; the history stays
    #[arg(long)]
    forget: bool,
    #[command(flatten)]
    pub options: RunOptions,
}

pub async fn predict(engine: &Engine, args: PredictArgs, json: bool) -> Result<ExitCode, CliError> {
    let command = match args {
        PredictArgs { figures: true, .. } => PredictionCommand::ShowPredictionFigures,
        PredictArgs { forget: true, .. } => PredictionCommand::ForgetPredictions,
        PredictArgs { steps, options, .. } => {
            let output = options.output.clone();
            return run::run(engine, RunRequest { predict: Some(steps), ..options.into_request() }, output, json).await;
        }
    };
    match engine.send(Command::Prediction(command)).await? {
        Reply::Prediction(PredictionReply::PredictionFigures { figures }) if json => print_json(&figures)?,
        Reply::Prediction(PredictionReply::PredictionFigures { figures }) => show(&figures)?,
        Reply::Done => {}
        _ => return Err(CliError::WrongReply),
    }
    Ok(ExitCode::SUCCESS)
}

fn show(figures: &PredictionFigures) -> Result<(), CliError> {
    let share = |share: Option<f64>| share.map(|share| format!("{:.1}%", share * 100.0));
    let rows = [
        ("Actions counted", Some(figures.transitions.to_string())),
        ("Predictions scored", Some(figures.predictions.to_string())),
        ("Right first", share(figures.accuracy)),
        ("Right within three", share(figures.top_three_accuracy)),
        ("Mean confidence", share(figures.mean_confidence)),
        ("Carried out", Some(figures.executed.to_string())),
        ("Of those, verified", share(figures.execution_success)),
        ("Passed over as risky", Some(figures.unsafe_filtered.to_string())),
        ("Mean time to decide", figures.mean_decision_ms.map(|ms| format!("{ms:.2} ms"))),
    ];
    rows.into_iter().try_for_each(|(name, value)| print(&format!("{name:<21} {}", value.as_deref().unwrap_or("-"))))
}
