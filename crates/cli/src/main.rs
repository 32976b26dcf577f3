//! The `tiller` command: the Engine on a terminal.

mod args;
mod batch;
mod config;
mod figures;
mod gate;
mod history;
mod keyboard;
mod mcp;
mod metrics;
mod options;
mod output;
mod predict;
mod progress;
mod run;
mod schedules;
mod secrets;
mod serve;
mod signals;
mod sites;
mod transcript;
mod workflows;

use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use console::style;
use tiller_agent::{Engine, EngineError, practice::Practice};
use tiller_protocol::{Command, Reply};

use crate::{
    args::{Cli, Verb},
    options::BrowserArgs,
    output::{inert, inline, print, print_json, tell},
    signals::Interrupts,
};

#[derive(Debug, thiserror::Error)]
enum CliError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Http(#[from] tiller_server::http::ServeError),
    #[error(transparent)]
    Mcp(#[from] tiller_server::mcp::McpError),
    #[error("The output could not be written: {0}.")]
    Output(io::Error),
    #[error("The data could not be saved to {}: {source}.", path.display())]
    Save { path: PathBuf, source: io::Error },
    #[error("The secret could not be read from standard input: {0}.")]
    Input(io::Error),
    #[error("There is no saved site {0:?}; `tiller site list` shows the ones there are.")]
    NoSuchSite(String),
    #[error("There is no run of {0} in that period; `tiller metrics` lists what can be compared.")]
    NothingToCompare(String),
    #[error("There is no allowance {0}; `tiller gate list` shows their numbers.")]
    NoSuchAllowance(usize),
    #[error("Tiller could not listen for Ctrl-C: {0}.")]
    Signals(io::Error),
    #[error("Tiller could not start its threads: {0}.")]
    Runtime(io::Error),
    #[error("The engine's reply did not fit the command, which is a bug in Tiller.")]
    WrongReply,
}

fn main() -> ExitCode {
    if let Some(code) = tiller_agent::host_main() {
        return code;
    }
    let cli = Cli::parse();
    if let Err(misuse) = cli.command.check() {
        misuse.exit();
    }
    start(cli).unwrap_or_else(|error| {
        // A reader that has left, as `head` does, wants no complaint.
        if !matches!(&error, CliError::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe) {
            tell(&format!("{} {}", style("error:").for_stderr().red().bold(), inline(&error.to_string())));
        }
        ExitCode::FAILURE
    })
}

fn start(cli: Cli) -> Result<ExitCode, CliError> {
    let home = tiller_agent::default_home().map_err(EngineError::from)?;
    let _logging = tiller_agent::start_logging(&home);
    let runtime = tokio::runtime::Runtime::new().map_err(CliError::Runtime)?;
    let code = runtime.block_on(async {
        let engine = Engine::open_with(home.clone(), cli.command.network())?;
        if let Some(notice) = engine.opening_notice() {
            tell(&format!("{} {}", style("warning:").for_stderr().yellow().bold(), inline(&notice)));
        }
        let code = obey(&engine, &home, cli).await;
        engine.close().await;
        code
    });
    // A name lookup that a stopped run left behind must not hold up the exit.
    runtime.shutdown_background();
    code
}

async fn obey(engine: &Engine, home: &Path, Cli { command, json }: Cli) -> Result<ExitCode, CliError> {
    match command {
        Verb::Run(args) => {
            let output = args.options.output.clone();
            return run::run(engine, args.into_request(), output, json).await;
        }
        Verb::Workflow(verb) => return workflows::workflows(engine, verb, json).await,
        Verb::Predict(args) => return predict::predict(engine, *args, json).await,
        Verb::Secret(verb) => secrets::secrets(engine, verb, json).await?,
        Verb::Site(verb) => sites::sites(engine, verb, json).await?,
        Verb::Gate(verb) => gate::gate(engine, verb, json).await?,
        Verb::Schedule(verb) => schedules::schedules(engine, verb, json).await?,
        Verb::Serve(args) => serve::serve(engine, *args, json).await?,
        Verb::Mcp(args) => mcp::mcp(engine, *args).await?,
        Verb::Doctor => return doctor(engine, json).await,
        Verb::Observe { url, browser } => observe(engine, url, browser, json).await?,
        Verb::Config(verb) => config::config(engine, verb, json).await?,
        Verb::History(verb) => history::history(engine, verb, json).await?,
        Verb::Metrics(args) => metrics::metrics(engine, args, json).await?,
        Verb::Practice => practice(home, json).await?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn observe(engine: &Engine, url: String, browser: BrowserArgs, json: bool) -> Result<(), CliError> {
    let connect = browser.connect.into_iter().next();
    match engine.send(Command::Observe { url, connect, profile: browser.profile }).await? {
        Reply::Text { text } if json => print_json(&serde_json::json!({ "text": text })),
        Reply::Text { text } => print(inert(&text).trim_end()),
        _ => Err(CliError::WrongReply),
    }
}

async fn doctor(engine: &Engine, json: bool) -> Result<ExitCode, CliError> {
    let Reply::Checks { checks } = engine.send(Command::Doctor).await? else { return Err(CliError::WrongReply) };
    for check in &checks {
        if json {
            print_json(check)?;
        } else {
            let mark = if check.ok { style("✓").green() } else { style("✗").red() };
            print(&format!("{mark} {:<12} {}", check.name, inline(&check.detail)))?;
        }
    }
    Ok(if checks.iter().all(|check| check.ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn practice(home: &Path, json: bool) -> Result<(), CliError> {
    let mut interrupts = Interrupts::listen().map_err(CliError::Signals)?;
    let site = Practice::serve(home).await.map_err(EngineError::Practice)?;
    if json {
        print_json(&serde_json::json!({ "url": site.url(), "samples": site.samples() }))?;
    } else {
        print(&site.url())?;
        tell("The practice site is up until Ctrl-C.");
    }
    interrupts.next().await;
    Ok(())
}
