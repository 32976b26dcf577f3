//! `tiller history`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use jiff::{civil::Date, tz::TimeZone};
use serde_json::json;
use tiller_agent::Engine;
use tiller_protocol::{
    Command, DatasetCommand, DatasetReply, Event, EventBody, HistoryCommand, Reply, RunFilter, RunId, RunSummary,
    Status,
};

use crate::{
    CliError,
    figures::local_time,
    output::{inert, inline, print, print_json, print_list, tell},
    transcript::{self, Transcript},
};

#[derive(Subcommand)]
pub enum History {
    /// List runs, newest first
    List(ListArgs),
    /// Show a run step by step
    Show {
        /// A run's id, or its start
        id: String,
    },
    /// Save a run as a dataset, or as a page that a colleague can open, and print where it is
    Export {
        /// A run's id, or its start
        id: String,
        /// The folder, s3://BUCKET/PATH or gs://BUCKET/PATH to put it in [default: datasets in the data folder]
        dir: Option<String>,
        /// As an illustrated how-to in one HTML file instead [default: tiller-ID.html in the downloads folder]
        #[arg(long, value_name = "FILE", conflicts_with = "dir")]
        html: Option<Option<PathBuf>>,
    },
    /// Delete a run, with its screenshots, and its downloads and dataset in the data folder
    Delete {
        /// A run's id, or its start
        id: String,
    },
}

#[derive(Args)]
pub struct ListArgs {
    /// Only runs with all these words in their goal, address, steps or answer
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// Only runs that ended so: succeeded, unverified, failed, needs_user or stopped
    #[arg(long, value_parser = status)]
    status: Option<Status>,
    /// Only runs that worked on this site or its subdomains
    #[arg(long, value_name = "HOST[:PORT]")]
    site: Option<String>,
    /// Only runs from this day on, such as 2026-03-01
    #[arg(long, value_name = "DAY", value_parser = day)]
    since: Option<Date>,
    /// Only runs up to the end of this day
    #[arg(long, value_name = "DAY", value_parser = day)]
    until: Option<Date>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: u32,
}

pub async fn history(engine: &Engine, verb: History, json: bool) -> Result<(), CliError> {
    let command = match verb {
        History::List(args) => return list(engine, args, json).await,
        History::Export { id, html: Some(file), .. } => return export_page(engine, RunId(id), file, json).await,
        History::Export { id, dir, html: None } => return export_dataset(engine, RunId(id), dir, json).await,
        History::Show { id } => Command::ShowRun { run: RunId(id) },
        History::Delete { id } => Command::DeleteRun { run: RunId(id) },
    };
    match engine.send(command).await? {
        Reply::Events { events } if json => events.iter().try_for_each(print_json),
        Reply::Events { events } => show(&events),
        Reply::Done => Ok(()),
        _ => Err(CliError::WrongReply),
    }
}

async fn list(engine: &Engine, args: ListArgs, json: bool) -> Result<(), CliError> {
    let ListArgs { search, status, site, since, until, limit } = args;
    let before_ms = until.and_then(|day| day.tomorrow().ok()).map(start_of);
    let filter = RunFilter { search, status, site, since_ms: since.map(start_of), before_ms };
    let none = if filter == RunFilter::default() { "No runs." } else { "No run matches." };
    let Reply::Runs { runs, total } = engine.send(Command::ListRuns { filter, offset: 0, limit }).await? else {
        return Err(CliError::WrongReply);
    };
    print_list(&runs, json, none, row)?;
    if total > limit && !json {
        tell(&format!("These are the newest {limit} of {total}; --limit lists more."));
    }
    Ok(())
}

async fn export_dataset(engine: &Engine, run: RunId, to: Option<String>, json: bool) -> Result<(), CliError> {
    let reply = engine.send(Command::Dataset(DatasetCommand::ExportDataset { run, to })).await?;
    let Reply::Dataset(DatasetReply::Dataset { dataset }) = reply else { return Err(CliError::WrongReply) };
    if json {
        return print_json(&dataset);
    }
    dataset.missing.iter().for_each(|lack| tell(lack));
    print(&inert(&dataset.location))
}

async fn export_page(engine: &Engine, run: RunId, file: Option<PathBuf>, json: bool) -> Result<(), CliError> {
    let command =
        if file.is_some() { HistoryCommand::ExportHowTo { run } } else { HistoryCommand::DownloadHowTo { run } };
    let path = match (engine.send(Command::History(command)).await?, file) {
        (Reply::Saved { path }, _) => path,
        (Reply::Text { text }, Some(path)) => match std::fs::write(&path, text) {
            Ok(()) => path,
            Err(source) => return Err(CliError::Save { path, source }),
        },
        _ => return Err(CliError::WrongReply),
    };
    let path = path.display().to_string();
    if json { print_json(&json!({ "path": path })) } else { print(&path) }
}

fn status(name: &str) -> Result<Status, &'static str> {
    let name = name.to_lowercase().replace('-', "_");
    serde_json::from_value(name.into()).map_err(|_| "give succeeded, unverified, failed, needs_user or stopped")
}

fn day(text: &str) -> Result<Date, &'static str> {
    Date::strptime("%Y-%m-%d", text).map_err(|_| "give a day as YEAR-MONTH-DAY, such as 2026-03-01")
}

/// On the user's clock, in milliseconds since 1970.
fn start_of(day: Date) -> u64 {
    let beyond = if day.year() < 1970 { 0 } else { u64::MAX };
    let start = day.to_zoned(TimeZone::system()).ok();
    start.map_or(beyond, |start| start.timestamp().as_millisecond().try_into().unwrap_or(0))
}

fn row(run: &RunSummary) -> String {
    let started = local_time(run.started_ms);
    let status = run.result.as_ref().map_or("Running", |result| transcript::status(result.status));
    format!("{}  {started}  {status:<10}  {}", run.run, console::truncate_str(&inline(&run.goal), 70, "…"))
}

fn show(events: &[Event]) -> Result<(), CliError> {
    let mut transcript = Transcript::detailed();
    for event in events {
        transcript.lines(event).iter().try_for_each(|line| print(line))?;
        if let EventBody::RunFinished(result) = &event.body {
            transcript::answer(result).iter().try_for_each(|answer| print(answer))?;
        }
    }
    Ok(())
}
