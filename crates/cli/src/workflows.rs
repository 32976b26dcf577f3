//! `tiller workflow`

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, Subcommand};
use serde_json::json;
use tiller_agent::{Engine, EngineError};
use tiller_protocol::{
    Command, LearningCommand, LibraryCommand, LibraryReply, ParameterSummary, Reply, Revision, RunId, RunRequest,
    WorkflowCall, WorkflowFormat, WorkflowSummary,
};

use crate::{
    CliError,
    batch::{self, BatchArgs},
    figures::{count, local_time},
    options::{FleetArgs, RunOptions},
    output::{inline, print, print_json, print_list},
    run,
};

#[derive(Subcommand)]
pub enum Workflows {
    /// List the saved workflows
    List,
    /// Show a workflow's parameters, steps and revisions
    Show { name: String },
    /// Replay a workflow, once or for each row of a spreadsheet
    Run(Box<ReplayArgs>),
    /// Check a workflow file without saving it
    Validate { file: PathBuf },
    /// Save a workflow file; one of the same name gets it as a new revision
    Import {
        file: PathBuf,
        /// Save it under this name, not the one in the file
        #[arg(long)]
        name: Option<String>,
    },
    /// Print a workflow's file
    Export {
        name: String,
        /// Print it as a Playwright test
        #[arg(long)]
        playwright: bool,
    },
    /// Save a run that succeeded as a workflow
    Save {
        /// A run's id, or its start
        run: String,
        name: String,
    },
    /// Rename a workflow; its callers and the sites that sign in with it follow
    Rename { name: String, to: String },
    /// Go back to the revision before the current one
    Undo { name: String },
    /// Delete a workflow with all its revisions
    Delete { name: String },
    /// Print the JSON Schema of workflow files
    Schema,
}

#[derive(Args)]
#[command(mut_arg("output", |output| output.conflicts_with("each")))]
#[command(mut_arg("parallel", |it| it.requires("each")), mut_arg("send_sign_ins", |it| it.requires("each")))]
pub struct ReplayArgs {
    /// The workflow
    name: String,
    /// A parameter's value; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// Run this revision, not the current one
    #[arg(long, value_name = "N")]
    revision: Option<u32>,
    #[command(flatten)]
    pub options: RunOptions,
    #[command(flatten)]
    fleet: FleetArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl ReplayArgs {
    pub fn check(&self) -> Result<(), clap::Error> {
        if self.batch.each.is_some() { Ok(()) } else { self.options.browser.only_one() }
    }
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or("write KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub async fn workflows(engine: &Engine, verb: Workflows, json: bool) -> Result<ExitCode, CliError> {
    let in_full = matches!(verb, Workflows::Show { .. });
    let command = match verb {
        Workflows::Run(args) => return replay(engine, *args, json).await,
        Workflows::Validate { file } => return validate(engine, file, json).await,
        Workflows::Save { run, name } => Command::Learning(LearningCommand::SaveWorkflow { run: RunId(run), name }),
        Workflows::List => Command::Library(LibraryCommand::ListWorkflows),
        Workflows::Show { name } => Command::Library(LibraryCommand::ShowWorkflow { name }),
        Workflows::Import { file, name } => {
            let text = Engine::read_workflow_file(&file)?;
            Command::Library(LibraryCommand::ImportWorkflow { text, name, replace: true })
        }
        Workflows::Export { name, playwright } => {
            let format = if playwright { WorkflowFormat::Playwright } else { WorkflowFormat::File };
            Command::Library(LibraryCommand::ExportWorkflow { name, format })
        }
        Workflows::Rename { name, to } => Command::Library(LibraryCommand::RenameWorkflow { name, to }),
        Workflows::Undo { name } => Command::Library(LibraryCommand::UndoRevision { name }),
        Workflows::Delete { name } => Command::Library(LibraryCommand::DeleteWorkflow { name }),
        Workflows::Schema => Command::Library(LibraryCommand::WorkflowSchema),
    };
    match engine.send(command).await? {
        Reply::Library(LibraryReply::Workflows { workflows }) => print_list(&workflows, json, "No workflows.", row),
        Reply::Library(LibraryReply::Workflow { workflow, steps, revisions, text }) => match (json, in_full) {
            (true, _) => {
                print_json(&json!({ "workflow": workflow, "steps": steps, "revisions": revisions, "text": text }))
            }
            (false, true) => description(&workflow, &steps, &revisions).iter().try_for_each(|line| print(line)),
            (false, false) => print(&headline(&workflow)),
        },
        Reply::Text { text } if json => print_json(&json!({ "text": text })),
        // It goes to a file, so it must stay as it is.
        Reply::Text { text } => print(text.strip_suffix('\n').unwrap_or(&text)),
        Reply::Done => Ok(()),
        _ => Err(CliError::WrongReply),
    }?;
    Ok(ExitCode::SUCCESS)
}

async fn replay(engine: &Engine, args: ReplayArgs, json: bool) -> Result<ExitCode, CliError> {
    let ReplayArgs { name, values, revision, mut options, fleet, batch } = args;
    let output = options.output.clone();
    let workflow = Some(WorkflowCall { name, revision, values: values.into_iter().collect() });
    let spread = batch.each.is_some().then(|| fleet.into_spread(&mut options.browser));
    let request = RunRequest { workflow, ..options.into_request() };
    if let Some(spread) = spread {
        return batch::run(engine, batch, request, spread, json).await;
    }
    run::run(engine, request, output, json).await
}

async fn validate(engine: &Engine, file: PathBuf, json: bool) -> Result<ExitCode, CliError> {
    let checked = async {
        let text = Engine::read_workflow_file(&file)?;
        engine.send(Command::Library(LibraryCommand::ValidateWorkflow { text })).await
    };
    match checked.await {
        Ok(Reply::Library(LibraryReply::Workflow { workflow, .. })) => match json {
            true => print_json(&json!({ "valid": true, "workflow": workflow }))?,
            false => print(&format!("{} is valid: {}.", inline(&workflow.name), size(&workflow)))?,
        },
        Ok(_) => return Err(CliError::WrongReply),
        Err(error) => {
            if let (EngineError::Library(error), true) = (&error, json)
                && let Some(flaw) = error.flaw()
            {
                print_json(&json!({ "valid": false, "line": flaw.line, "cause": flaw.cause }))?;
            }
            return Err(error.into());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn size(workflow: &WorkflowSummary) -> String {
    let parameters = u32::try_from(workflow.parameters.len()).unwrap_or(u32::MAX);
    format!("{}, {}", count(workflow.steps, "step"), count(parameters, "parameter"))
}

fn headline(workflow: &WorkflowSummary) -> String {
    format!("{}, revision {}: {}", inline(&workflow.name), workflow.revision, size(workflow))
}

fn row(workflow: &WorkflowSummary) -> String {
    let names: Vec<&str> = workflow.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let (name, saved) = (inline(&workflow.name), local_time(workflow.saved_ms));
    format!("{name:<28}  {saved}  {:<9}  {}", count(workflow.steps, "step"), names.join(", ")).trim_end().to_owned()
}

fn description(workflow: &WorkflowSummary, steps: &[String], revisions: &[Revision]) -> Vec<String> {
    let parameter = |ParameterSummary { name, default, file, .. }: &ParameterSummary| {
        let default = default.as_ref().map_or("must be given".to_owned(), |default| format!("{default:?}"));
        format!("{name}: {}{}", inline(&default), if *file { " (a file)" } else { "" })
    };
    let step = |line: &String| " ".repeat(line.len() - line.trim_start_matches(' ').len()) + &inline(line);
    let revision = |it: &Revision| format!("{}  {}  {}", it.number, local_time(it.saved_ms), inline(&it.note));
    let sections: [(&str, Vec<String>); 3] = [
        ("Parameters", workflow.parameters.iter().map(parameter).collect()),
        ("Steps", steps.iter().map(step).collect()),
        ("Revisions", revisions.iter().map(revision).collect()),
    ];
    let mut lines = vec![headline(workflow)];
    lines.extend(workflow.goal.iter().map(|goal| format!("Goal: {}", inline(goal))));
    lines.extend(workflow.url.iter().map(|url| format!("Starts at {}", inline(url))));
    for (title, items) in sections.into_iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("\n{title}"));
        lines.extend(items.into_iter().map(|item| format!("  {item}")));
    }
    lines
}
