//! `tiller mcp`. Standard output belongs to the protocol, so nothing is printed here.

use std::io::IsTerminal;

use clap::Args;
use tiller_agent::{Engine, NetworkOverrides};
use tiller_server::mcp::{McpError, serve};

use crate::{CliError, options::RunOptions, output::tell, signals::Interrupts};

#[derive(Args)]
#[command(
    mut_arg("approve", |arg| arg.help("What a risky action gets [default: ask through the client; if it cannot, deny, but for standing allowances]")),
    mut_arg("output", |arg| arg.hide(true))
)]
pub struct McpArgs {
    #[command(flatten)]
    pub options: RunOptions,
}

impl McpArgs {
    pub fn network(&self) -> NetworkOverrides {
        self.options.browser.network()
    }
}

pub async fn mcp(engine: &Engine, McpArgs { options }: McpArgs) -> Result<(), CliError> {
    if options.output.is_some() {
        return Err(McpError::Output.into());
    }
    if std::io::stdin().is_terminal() {
        tell("This speaks MCP on standard input and output: name it as a command in your client. Ctrl-C ends it.");
    }
    let mut interrupts = Interrupts::listen().map_err(CliError::Signals)?;
    tokio::select! {
        served = serve(engine, options.into_request()) => Ok(served?),
        () = interrupts.next() => Ok(()),
    }
}
