//! Starts a run, shows its events and passes on what the user types.

use std::process::ExitCode;

use tiller_agent::Engine;
use tiller_protocol::{Command, EventBody, Reply, RunId, RunRequest};

use crate::{
    CliError,
    keyboard::Keyboard,
    options::DataFile,
    output::{inline, print, print_json, tell},
    progress::Progress,
    signals::Interrupts,
    transcript,
};

pub async fn run(
    engine: &Engine,
    request: RunRequest,
    output: Option<DataFile>,
    json: bool,
) -> Result<ExitCode, CliError> {
    let request = Box::new(request);
    let (policy, attended) = (request.approve, request.attended);
    let interrupts = Interrupts::listen().map_err(CliError::Signals)?;
    let mut events = engine.events();
    let Reply::Started { run } = engine.send(Command::StartRun { request }).await? else {
        return Err(CliError::WrongReply);
    };
    let _listening = interrupts.aim_at(engine.clone(), run.clone());
    let mut keyboard = Keyboard::new(run.clone(), policy, attended);
    let mut progress = Progress::new();
    let mut extracted = false;

    let result = loop {
        let command = tokio::select! {
            biased;
            event = events.recv() => {
                let event = event.ok_or(CliError::WrongReply)?;
                let asks = matches!(event.body, EventBody::ApprovalRequested(_) | EventBody::QuestionAsked(_));
                if json {
                    print_json(&event)?;
                }
                if !json || (asks && attended) {
                    progress.show(&event);
                }
                keyboard.follow(&event.body);
                extracted |= matches!(event.body, EventBody::Extracted { .. });
                match event.body {
                    EventBody::RunFinished(result) => break result,
                    _ => continue,
                }
            }
            command = keyboard.next() => command,
        };
        if let Err(error) = engine.send(command).await {
            tell(&inline(&error.to_string()));
        }
    };

    if let Some(answer) = transcript::answer(&result).filter(|_| !json) {
        print(&answer)?;
    }
    // A run that failed before it extracted anything has said why already.
    if let Some(file) = output.filter(|_| extracted || result.status.exit_code() == 0) {
        save(engine, run, file).await?;
    }
    Ok(result.status.exit_code().into())
}

async fn save(engine: &Engine, run: RunId, DataFile { path, format }: DataFile) -> Result<(), CliError> {
    let Reply::Text { text } = engine.send(Command::ExportData { run, format }).await? else {
        return Err(CliError::WrongReply);
    };
    std::fs::write(&path, text).map_err(|source| CliError::Save { path, source })
}
