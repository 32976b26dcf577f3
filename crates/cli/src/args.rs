//! The command line, and how it becomes a request.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use clap::{Args, Parser, Subcommand, ValueEnum};
use serde_json::Value;
use tiller_agent::{NetworkOverrides, parse_choice};
use tiller_protocol::{ApprovalPolicy, DataFormat, ModelChoice, RunId, RunRequest};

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
    /// Look at past runs
    #[command(subcommand)]
    History(History),
    /// Check the browser, the data folder, the keys and the model
    Doctor,
    /// Serve the practice site until Ctrl-C
    Practice,
}

#[derive(Subcommand)]
pub enum History {
    /// List runs, newest first
    List {
        /// Only runs that match these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: u32,
    },
    /// Show a run step by step
    Show {
        /// A run's id, or its start
        id: String,
    },
    /// Delete a run and its screenshots
    Delete {
        /// A run's id, or its start
        id: String,
    },
}

#[derive(Args)]
pub struct RunArgs {
    /// What to do, such as 'click "Save"; expect "Saved"'
    goal: String,
    /// The page to start on
    #[arg(long)]
    url: Option<String>,
    /// What a risky action gets [default: ask on a terminal, deny elsewhere]
    #[arg(long, value_name = "POLICY")]
    approve: Option<Approve>,
    /// A file that the run may upload, by its file name; repeatable
    #[arg(long = "file", value_name = "PATH", value_parser = existing_file)]
    files: Vec<PathBuf>,
    /// A JSON schema that the answer must fit
    #[arg(long, value_name = "FILE", value_parser = json_file)]
    schema: Option<Value>,
    /// Save the extracted data to this .csv or .json file
    #[arg(long, value_name = "FILE", value_parser = data_file)]
    pub output: Option<DataFile>,
    /// Continue from an earlier run, for goals like "now the same for Bob"
    #[arg(long, value_name = "ID")]
    follows: Option<String>,
    /// Open the start page, then decide, resolve and judge without acting
    #[arg(long)]
    dry_run: bool,
    /// Neither use past runs nor let later runs use this one
    #[arg(long)]
    no_learn: bool,

    /// The planner: openai, anthropic, gemini or ollama, and a model's name
    #[arg(long, value_name = "PROVIDER:NAME", value_parser = parse_choice, help_heading = "Models")]
    model: Option<ModelChoice>,
    /// The address of the planner's server
    #[arg(long, value_name = "URL", help_heading = "Models")]
    base_url: Option<String>,
    /// A stronger model for when the run is stuck
    #[arg(long, value_name = "PROVIDER:NAME", value_parser = parse_choice, help_heading = "Models")]
    strategist: Option<ModelChoice>,
    /// A cheaper model for picking an element from a shortlist
    #[arg(long, value_name = "PROVIDER:NAME", value_parser = parse_choice, help_heading = "Models")]
    identifier: Option<ModelChoice>,
    /// Never ask a model to pick an element from a shortlist
    #[arg(long, conflicts_with = "identifier", help_heading = "Models")]
    no_identifier: bool,

    /// Stop after this many steps [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    max_steps: Option<u32>,
    /// Stop before spending more than this on models [default: 1.00]
    #[arg(long, value_name = "USD", value_parser = dollars, help_heading = "Limits")]
    max_cost: Option<f64>,
    /// Stop the whole run after this long
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Limits")]
    timeout: Option<u64>,

    #[command(flatten)]
    pub browser: BrowserArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserArgs {
    /// Use a running browser's CDP endpoint
    #[arg(long, value_name = "URL")]
    pub connect: Option<String>,
    /// A proxy for the browser: http://host:port or socks5://host:port
    #[arg(long, value_name = "URL", conflicts_with = "connect")]
    proxy: Option<String>,
    /// A PEM file of private certificate authorities to trust
    #[arg(long, value_name = "FILE", value_parser = existing_file)]
    ca_file: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Approve {
    Ask,
    Deny,
    All,
}

#[derive(Clone)]
pub struct DataFile {
    pub path: PathBuf,
    pub format: DataFormat,
}

impl RunArgs {
    pub fn into_request(self) -> RunRequest {
        let terminal = std::io::stdin().is_terminal();
        let approve = match self.approve {
            Some(Approve::All) => ApprovalPolicy::All,
            Some(Approve::Ask) => ApprovalPolicy::Ask,
            None if terminal => ApprovalPolicy::Ask,
            Some(Approve::Deny) | None => ApprovalPolicy::Deny,
        };
        RunRequest {
            goal: self.goal,
            url: self.url,
            live: false,
            follows: self.follows.map(RunId),
            approve,
            attended: terminal || approve == ApprovalPolicy::Ask,
            model: self.model,
            base_url: self.base_url,
            strategist: self.strategist,
            identify: (self.no_identifier || self.identifier.is_some()).then_some(!self.no_identifier),
            identifier: self.identifier,
            files: self.files,
            schema: self.schema,
            max_steps: self.max_steps,
            max_cost_usd: self.max_cost,
            timeout_seconds: self.timeout,
            dry_run: self.dry_run,
            no_learn: self.no_learn,
            connect: self.browser.connect,
            ..RunRequest::default()
        }
    }
}

impl Verb {
    pub fn network(&self) -> NetworkOverrides {
        let browser = match self {
            Self::Run(run) => &run.browser,
            Self::Observe { browser, .. } => browser,
            _ => return NetworkOverrides::default(),
        };
        NetworkOverrides { proxy: browser.proxy.clone(), ca_file: browser.ca_file.clone() }
    }
}

fn existing_file(path: &str) -> Result<PathBuf, String> {
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    if path.is_file() { Ok(path) } else { Err("there is no such file".into()) }
}

fn json_file(path: &str) -> Result<Value, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("it cannot be read: {error}"))?;
    // Some Windows editors start a file with a byte order mark.
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| format!("it is not JSON: {error}"))
}

fn data_file(path: &str) -> Result<DataFile, String> {
    let format = match Path::new(path).extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "csv" => DataFormat::Csv,
        Some(extension) if extension == "json" => DataFormat::Json,
        _ => return Err("its name must end in .csv or .json".into()),
    };
    Ok(DataFile { path: path.into(), format })
}

fn dollars(text: &str) -> Result<f64, String> {
    let amount = text.parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
    amount.ok_or_else(|| "give an amount in dollars, such as 0.50".into())
}
