//! `tiller secret`

use std::io::{self, IsTerminal, Read, Write};

use clap::Subcommand;
use console::Term;
use tiller_agent::Engine;
use tiller_protocol::{Command, Key, Reply, SecretCommand, SecretReply, SecretSummary};

use crate::{
    CliError,
    output::{inline, print_list, tell},
};

/// More than the Engine takes, so that it refuses an endless input and is never given a cut one.
const MOST_READ: u64 = 1 << 20;

#[derive(Subcommand)]
pub enum Secrets {
    /// Keep a secret for one site; its value comes on standard input
    Set {
        name: String,
        /// The only site that it may be typed into
        #[arg(long, value_name = "HOST[:PORT]")]
        site: String,
        /// The value is the seed of one-time codes, and a step types the current code
        #[arg(long)]
        totp: bool,
    },
    /// List the secrets' names and sites
    List,
    /// Delete a secret
    Delete {
        name: String,
        /// Only this site's secret of that name
        #[arg(long, value_name = "HOST[:PORT]")]
        site: Option<String>,
    },
}

pub async fn secrets(engine: &Engine, verb: Secrets, json: bool) -> Result<(), CliError> {
    let (command, done) = match verb {
        Secrets::Set { name, site, totp } => {
            let value = Key(value(&name).map_err(CliError::Input)?);
            let done = format!("Saved. A step types it as {{{{secret:{name}}}}}.");
            (SecretCommand::SetSecret { name, site, value, totp }, Some(done))
        }
        Secrets::List => (SecretCommand::ListSecrets, None),
        Secrets::Delete { name, site } => (SecretCommand::DeleteSecret { name, site }, Some("Deleted.".to_owned())),
    };
    let Reply::Secret(SecretReply::Secrets { secrets }) = engine.send(Command::Secret(command)).await? else {
        return Err(CliError::WrongReply);
    };
    match done {
        Some(done) if !json => tell(&inline(&done)),
        _ => print_list(&secrets, json, "No secrets.", row)?,
    }
    Ok(())
}

fn value(name: &str) -> io::Result<String> {
    if io::stdin().is_terminal() {
        // Only a `Term` that is on a terminal turns the echo off.
        let screen = [Term::stderr(), Term::stdout()].into_iter().find(Term::is_term);
        let mut screen = screen.ok_or_else(|| io::Error::other("it cannot be hidden as you type, so pipe it in"))?;
        write!(screen, "The value of {} (not shown): ", inline(name))?;
        return screen.read_secure_line();
    }
    let text = io::read_to_string(io::stdin().take(MOST_READ))?;
    let line = text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(&text);
    // PowerShell starts what it pipes with a byte order mark.
    Ok(line.strip_prefix('\u{feff}').unwrap_or(line).to_owned())
}

fn row(SecretSummary { name, site, totp }: &SecretSummary) -> String {
    format!("{:<24}  {}{}", inline(name), inline(site), if *totp { "  one-time codes" } else { "" })
}
