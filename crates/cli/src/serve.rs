//! `tiller serve`

use std::time::Duration;

use clap::Args;
use serde_json::json;
use tiller_agent::{Bounds, Engine, NetworkOverrides, tasks::Terms};
use tiller_protocol::{ApprovalPolicy, TaskApproval};
use tiller_server::http::{Options, Server, Token};

use crate::{
    CliError,
    options::{DataFile, FleetArgs, RunOptions},
    output::{print, print_json, tell},
    schedules,
    signals::Interrupts,
};

const LONGEST_QUEUE: i64 = 500;
/// Each task that waits holds a file and a connection open, and many systems allow only 256 or 1,024 unasked.
const OPEN_FILES: u64 = 4096;

#[derive(Args)]
#[command(
    mut_arg("approve", |arg| arg.help("What a risky action gets [default: ask if the run is followed; else deny, but for standing allowances]")),
    mut_arg("url", |arg| arg.help("The page to start on, for a task that names none")),
    mut_arg("output", |arg| arg.hide(true).value_parser(|_: &str| Err::<DataFile, _>("a task's data is its reply's answer"))),
    after_help = "Every request needs the header `Authorization: Bearer TOKEN`. The token is $TILLER_TOKEN, or else is made \
                  and printed.\nThe run options are every task's defaults, and a task can only narrow them."
)]
pub struct ServeArgs {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7460)]
    port: u16,
    /// How many tasks may wait for their turn; one more is answered 429
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u16).range(..=LONGEST_QUEUE))]
    queue: u16,
    /// How long a run that needs an answer waits for a follower to come, or to come back
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    follow_within: u16,
    /// Where datasets go: a folder, s3://BUCKET/PATH or gs://BUCKET/PATH [default: datasets in the data folder]
    #[arg(long, value_name = "DIR")]
    datasets: Option<String>,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    fleet: FleetArgs,
}

impl ServeArgs {
    pub fn network(&self) -> NetworkOverrides {
        self.options.browser.network()
    }
}

pub async fn serve(engine: &Engine, args: ServeArgs, json: bool) -> Result<(), CliError> {
    let ServeArgs { port, queue, follow_within, datasets, mut options, fleet } = args;
    let mut interrupts = Interrupts::listen().map_err(CliError::Signals)?;
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES) {
        tracing::warn!(%error, "the limit on open files was not raised");
    }
    let given = std::env::var_os("TILLER_TOKEN").filter(|token| !token.is_empty());
    let token = given.as_ref().map_or_else(|| Ok(Token::generate()), |given| Token::new(&given.to_string_lossy()))?;

    let spread = fleet.into_spread(&mut options.browser);
    let approve = options.approve().map(|policy| match policy {
        ApprovalPolicy::Ask => TaskApproval::Ask,
        ApprovalPolicy::All => TaskApproval::All,
        ApprovalPolicy::Deny | ApprovalPolicy::Standing => TaskApproval::Deny,
    });
    let follow_within = Duration::from_secs(follow_within.into());
    let defaults = options.into_request();
    let bounds = Bounds { deny: approve == Some(TaskApproval::Deny), allow_sites: defaults.allow_sites.clone() };
    let terms = Terms { defaults, approve, spread, queue: queue.into(), follow_within };
    let server = Server::bind(engine, Options { port, token: token.clone(), terms, datasets }).await?;
    engine.keep_schedules(bounds);

    // A token that the user gave is theirs to keep out of logs.
    announce(&server.url(), given.is_none().then(|| token.expose()), json)?;
    tokio::select! {
        served = server.run(interrupts.next()) => Ok(served?),
        () = schedules::report(engine) => Ok(()),
    }
}

fn announce(url: &str, token: Option<&str>, json: bool) -> Result<(), CliError> {
    if json {
        return print_json(&json!({ "url": url, "token": token }));
    }
    print(&format!("Listening on {url}"))?;
    token.map_or(Ok(()), |token| print(&format!("Token: {token}")))?;
    tell("Tiller takes tasks and keeps the schedules until Ctrl-C. GET /openapi.json describes the routes.");
    Ok(())
}
