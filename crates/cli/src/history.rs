//! `tiller history`

use tiller_agent::Engine;
use tiller_protocol::{Command, Event, EventBody, Reply, RunId, RunSummary};

use crate::{
    CliError,
    args::History,
    output::{inline, local_time, print, print_json, print_list},
    transcript::{self, Transcript},
};

pub async fn history(engine: &Engine, verb: History, json: bool) -> Result<(), CliError> {
    let command = match verb {
        History::List { search, limit } => Command::ListRuns { search, offset: 0, limit },
        History::Show { id } => Command::ShowRun { run: RunId(id) },
        History::Delete { id } => Command::DeleteRun { run: RunId(id) },
    };
    match engine.send(command).await? {
        Reply::Runs { runs } => print_list(&runs, json, "No runs.", row),
        Reply::Events { events } if json => events.iter().try_for_each(print_json),
        Reply::Events { events } => show(&events),
        Reply::Done => Ok(()),
        _ => Err(CliError::WrongReply),
    }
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
