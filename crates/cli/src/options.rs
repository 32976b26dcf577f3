//! The options that every kind of run takes, and how they become a request.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum, error::ErrorKind};
use tiller_agent::{NetworkOverrides, fleet::MOST_AT_ONCE, parse_choice};
use tiller_protocol::{ApprovalPolicy, DataFormat, ModelChoice, RunRequest, Spread};

#[derive(Args)]
pub struct RunOptions {
    /// The page to start on
    #[arg(long)]
    url: Option<String>,
    /// What a risky action gets [default: ask on a terminal; elsewhere deny, but for standing allowances]
    #[arg(long, value_name = "POLICY")]
    approve: Option<Approve>,
    /// A file that the run may upload, by its file name; repeatable
    #[arg(long = "file", value_name = "PATH", value_parser = existing_file)]
    files: Vec<PathBuf>,
    /// Save the extracted data to this .csv or .json file
    #[arg(long, value_name = "FILE", value_parser = data_file)]
    pub output: Option<DataFile>,
    /// Close every other site to the run; repeatable
    #[arg(long = "allow-site", value_name = "HOST[:PORT]")]
    allow_sites: Vec<String>,
    /// Where downloads and PDFs go [default: downloads in the data folder]
    #[arg(long, value_name = "FOLDER", value_parser = |path: &str| std::path::absolute(path))]
    download_dir: Option<PathBuf>,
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
    /// A model that looks for risks which the gate's rules miss
    #[arg(long, value_name = "PROVIDER:NAME", value_parser = parse_choice, help_heading = "Models")]
    reviewer: Option<ModelChoice>,
    /// A cheaper model for picking an element from a shortlist
    #[arg(long, value_name = "PROVIDER:NAME", value_parser = parse_choice, help_heading = "Models")]
    identifier: Option<ModelChoice>,
    /// Never ask a model to pick an element from a shortlist
    #[arg(long, conflicts_with = "identifier", help_heading = "Models")]
    no_identifier: bool,

    /// Stop after this many steps [default: budgets.max_steps (50), or a workflow's own bounds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    max_steps: Option<u32>,
    /// Stop before spending more than this on models [default: budgets.max_cost_usd (1.00)]
    #[arg(long, value_name = "USD", value_parser = dollars, help_heading = "Limits")]
    max_cost: Option<f64>,
    /// Stop the whole run after this long [default: budgets.timeout_seconds (none)]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Limits")]
    timeout: Option<u64>,

    /// Emulate a phone or a tablet: iphone, iphone-se, pixel, galaxy or ipad
    #[arg(long, value_name = "NAME", help_heading = "Browser")]
    device: Option<String>,
    #[command(flatten)]
    pub browser: BrowserArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Browser")]
pub struct BrowserArgs {
    /// Use a running browser's CDP endpoint; repeatable for a batch and for `tiller serve`
    #[arg(long, value_name = "URL")]
    pub connect: Vec<String>,
    /// A browser profile with sign-ins of its own, made on first use
    #[arg(long, value_name = "NAME", conflicts_with = "connect")]
    pub profile: Option<String>,
    /// A proxy for the browser: http://host:port or socks5://host:port
    #[arg(long, value_name = "URL", conflicts_with = "connect")]
    proxy: Option<String>,
    /// A PEM file of private certificate authorities to trust
    #[arg(long, value_name = "FILE", value_parser = existing_file)]
    ca_file: Option<PathBuf>,
}

/// For the commands that have many runs to spread.
#[derive(Args)]
#[command(next_help_heading = "Browser")]
pub struct FleetArgs {
    /// Run this many at once, each in a browser context of its own [default: 1, or one for each --connect]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_AT_ONCE)))]
    parallel: Option<u32>,
    /// Send your sign-ins for this site to the connected browsers; repeatable
    #[arg(long, value_name = "HOST[:PORT]", requires = "connect")]
    send_sign_ins: Vec<String>,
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

impl RunOptions {
    /// What `--approve` says, if it was given.
    pub fn approve(&self) -> Option<ApprovalPolicy> {
        self.approve.map(|given| match given {
            Approve::Ask => ApprovalPolicy::Ask,
            Approve::Deny => ApprovalPolicy::Deny,
            Approve::All => ApprovalPolicy::All,
        })
    }

    pub fn into_request(self) -> RunRequest {
        let terminal = std::io::stdin().is_terminal();
        let approve = self.approve().unwrap_or(if terminal { ApprovalPolicy::Ask } else { ApprovalPolicy::Standing });
        RunRequest {
            url: self.url,
            approve,
            attended: terminal || approve == ApprovalPolicy::Ask,
            model: self.model,
            base_url: self.base_url,
            strategist: self.strategist,
            reviewer: self.reviewer,
            identify: (self.no_identifier || self.identifier.is_some()).then_some(!self.no_identifier),
            identifier: self.identifier,
            files: self.files,
            max_steps: self.max_steps,
            max_cost_usd: self.max_cost,
            timeout_seconds: self.timeout,
            dry_run: self.dry_run,
            no_learn: self.no_learn,
            connect: self.browser.connect.into_iter().next(),
            profile: self.browser.profile,
            allow_sites: self.allow_sites,
            download_dir: self.download_dir,
            device: self.device,
            ..RunRequest::default()
        }
    }
}

impl BrowserArgs {
    pub fn network(&self) -> NetworkOverrides {
        NetworkOverrides { proxy: self.proxy.clone(), ca_file: self.ca_file.clone() }
    }

    /// For a command that uses one browser.
    pub fn only_one(&self) -> Result<(), clap::Error> {
        const WHY: &str = "This command uses one browser, so give --connect once. Only `tiller workflow run --each` \
                           and `tiller serve` spread their work over several.\n";
        if self.connect.len() > 1 { Err(clap::Error::raw(ErrorKind::ArgumentConflict, WHY)) } else { Ok(()) }
    }
}

impl FleetArgs {
    /// Takes the endpoints out of `browser`, since the fleet gives each run its own.
    pub fn into_spread(self, browser: &mut BrowserArgs) -> Spread {
        let endpoints = std::mem::take(&mut browser.connect);
        Spread { parallel: self.parallel, endpoints, send_sign_ins: self.send_sign_ins }
    }
}

fn existing_file(path: &str) -> Result<PathBuf, String> {
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    if path.is_file() { Ok(path) } else { Err("there is no such file".into()) }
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
