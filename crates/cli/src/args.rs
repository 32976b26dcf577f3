//! The command line.

use clap::{Args, Parser, Subcommand};
use serde_json::Value;
use tiller_agent::NetworkOverrides;
use tiller_protocol::{RunId, RunRequest};

use crate::{
    config::Config,
    gate::Gate,
    history::History,
    mcp::McpArgs,
    metrics::MetricsArgs,
    options::{BrowserArgs, RunOptions},
    predict::PredictArgs,
    schedules::Schedules,
    secrets::Secrets,
    serve::ServeArgs,
    sites::Sites,
    workflows::Workflows,
};

/// A browser agent that shows its work.
#[derive(Parser)]
#[command(name = "tiller", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Verb,
    /// Print one JSON value a line, and nothing else on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Carry out a goal: plain steps, or anything else if a model is set
    Run(Box<RunArgs>),
    /// Print a page exactly as a model is shown it
    Observe {
        url: String,
        #[command(flatten)]
        browser: BrowserArgs,
    },
    /// Run, check and keep workflows: chores that replay with no model
    #[command(subcommand)]
    Workflow(Workflows),
    /// Run workflows at set times, while the app or `tiller serve` is up
    #[command(subcommand)]
    Schedule(Schedules),
    /// Take the steps that usually come next on a page, with no model and nothing risky
    Predict(Box<PredictArgs>),
    /// Keep passwords and one-time codes, which steps type as {{secret:NAME}}
    #[command(subcommand)]
    Secret(Secrets),
    /// Set what holds on a site: the gate's level, its sign-in, what is masked
    #[command(subcommand)]
    Site(Sites),
    /// Set how much the gate asks, and revoke what was always allowed
    #[command(subcommand)]
    Gate(Gate),
    /// Look at past runs
    #[command(subcommand)]
    History(History),
    /// Print figures about past runs: methods, cost, savings, success, times and failures
    Metrics(MetricsArgs),
    /// Read and change the settings that the window's Settings shows
    #[command(subcommand)]
    Config(Config),
    /// Take tasks over HTTP, on this computer only, until Ctrl-C
    Serve(Box<ServeArgs>),
    /// Be the browser of an MCP client, on standard input and output
    Mcp(Box<McpArgs>),
    /// Check the browser, the data folder, the keys and the model
    Doctor,
    /// Serve the practice site until Ctrl-C
    Practice,
}

#[derive(Args)]
pub struct RunArgs {
    /// What to do, such as 'click "Save"; expect "Saved"'
    goal: String,
    /// If the run succeeds, save it as a workflow of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["no_learn", "dry_run"])]
    save_as: Option<String>,
    /// A JSON schema that the answer must fit
    #[arg(long, value_name = "FILE", value_parser = json_file)]
    schema: Option<Value>,
    /// Continue from an earlier run, for goals like "now the same for Bob"
    #[arg(long, value_name = "ID")]
    follows: Option<String>,
    #[command(flatten)]
    pub options: RunOptions,
}

impl RunArgs {
    pub fn into_request(self) -> RunRequest {
        let Self { goal, save_as, schema, follows, options } = self;
        RunRequest { goal, save_as, schema, follows: follows.map(RunId), ..options.into_request() }
    }
}

impl Verb {
    /// The wrong usage that the parser cannot see.
    pub fn check(&self) -> Result<(), clap::Error> {
        match self {
            Self::Run(run) => run.options.browser.only_one(),
            Self::Workflow(Workflows::Run(run)) => run.check(),
            Self::Predict(predict) => predict.options.browser.only_one(),
            Self::Mcp(mcp) => mcp.options.browser.only_one(),
            Self::Observe { browser, .. } => browser.only_one(),
            _ => Ok(()),
        }
    }

    pub fn network(&self) -> NetworkOverrides {
        match self {
            Self::Run(run) => run.options.browser.network(),
            Self::Workflow(Workflows::Run(run)) => run.options.browser.network(),
            Self::Predict(predict) => predict.options.browser.network(),
            Self::Serve(serve) => serve.network(),
            Self::Mcp(mcp) => mcp.network(),
            Self::Observe { browser, .. } => browser.network(),
            _ => NetworkOverrides::default(),
        }
    }
}

fn json_file(path: &str) -> Result<Value, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("it cannot be read: {error}"))?;
    // Some Windows editors start a file with a byte order mark.
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| format!("it is not JSON: {error}"))
}
