//! Saved workflows.

mod commands;
mod editor;

use std::{io, path::PathBuf};

use tiller_protocol::{LibraryReply, Parameter, ParameterSummary, Reply, Revision, Workflow, WorkflowSummary};
use tiller_rules::{
    learn::pick::Unpickable,
    privacy::MASK,
    workflow::{self, Flaw},
};
use tiller_store::{
    Store,
    workflows::{NewRevision, Replacing, StoredWorkflow, WorkflowHead},
};

use crate::{EngineError, run::now_ms};

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error("The saved workflow {name:?} cannot be read. {flaw} Export it, correct it and import it again.")]
    Unreadable { name: String, flaw: Flaw },
    #[error("There is no workflow {name:?}. {hint}")]
    NoSuchWorkflow { name: String, hint: String },
    #[error("The workflow {name:?} has no revision {revision}.")]
    NoSuchRevision { name: String, revision: u32 },
    #[error("There is a workflow {0:?} already, so choose another name.")]
    NameTaken(String),
    #[error("The workflow {0:?} has no earlier revision to go back to.")]
    NothingToUndo(String),
    #[error("{} cannot be read: {cause}.", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    NotExportable(Flaw),
    #[error("The workflow {name:?} has changed since revision {revision}, so nothing was saved. Look at what is new.")]
    Outdated { name: String, revision: u32 },
    #[error(transparent)]
    Unpickable(#[from] Unpickable),
}

impl LibraryError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Flawed(_) | Self::Unreadable { .. } | Self::File { .. } => "bad_workflow",
            Self::NoSuchWorkflow { .. } | Self::NoSuchRevision { .. } => "no_such_workflow",
            Self::NameTaken(_) => "name_taken",
            Self::NothingToUndo(_) => "nothing_to_undo",
            Self::NotExportable(_) => "not_exportable",
            Self::Outdated { .. } => "outdated",
            Self::Unpickable(_) => "unpickable",
        }
    }

    /// What is wrong with the file that was given, if that is the cause.
    pub fn flaw(&self) -> Option<&Flaw> {
        if let Self::Flawed(flaw) = self { Some(flaw) } else { None }
    }
}

/// With no revision, the current one. Gives the revision too.
pub fn load(store: &Store, name: &str, revision: Option<u32>) -> Result<(Workflow, u32), EngineError> {
    let stored = find(store, name, revision)?;
    Ok((parsed(&stored)?, stored.revision))
}

/// Whether a workflow may have this name.
pub fn check_name(name: &str) -> Result<(), EngineError> {
    Ok(workflow::check_name(name).map_err(LibraryError::Flawed)?)
}

/// Whether a new workflow may have this name.
pub fn check_new_name(store: &Store, name: &str) -> Result<(), EngineError> {
    check_name(name)?;
    store.workflow(name, None)?.map_or(Ok(()), |taken| Err(LibraryError::NameTaken(taken.name).into()))
}

/// The name, with a number after it if a workflow has it.
pub fn free_name(store: &Store, name: &str) -> Result<String, EngineError> {
    let heads = store.workflow_heads()?;
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    Ok(names.find(|name| !heads.iter().any(|head| head.name.eq_ignore_ascii_case(name))).unwrap_or_default())
}

/// As a new workflow, or as a new revision of the one of its name. Gives the revision.
pub fn save(store: &Store, workflow: &Workflow, note: &str) -> Result<u32, EngineError> {
    let saved = keep(store, workflow, &written(workflow)?, note, Replacing::Anything)?;
    Ok(saved.ok_or_else(|| LibraryError::NameTaken(workflow.name.clone()))?)
}

/// As [`save`], but `None` and no change if `based_on` is no longer the current revision.
pub fn revise(store: &Store, workflow: &Workflow, based_on: u32, note: &str) -> Result<Option<u32>, EngineError> {
    keep(store, workflow, &written(workflow)?, note, Replacing::Revision(based_on))
}

/// The `Workflow` reply.
pub fn show(store: &Store, name: &str) -> Result<Reply, EngineError> {
    let stored = find(store, name, None)?;
    let (workflow, text) = (parsed(&stored)?, file(&stored)?);
    Ok(shown(&workflow, &StoredWorkflow { text, ..stored }, store.workflow_revisions(name)?))
}

fn shown(workflow: &Workflow, stored: &StoredWorkflow, revisions: Vec<Revision>) -> Reply {
    let (summary, steps) = (Box::new(summary(workflow, stored)), workflow::outline(workflow));
    Reply::Library(LibraryReply::Workflow { workflow: summary, steps, revisions, text: stored.text.clone() })
}

fn parameter_summary(parameter: &Parameter, workflow: &Workflow) -> ParameterSummary {
    ParameterSummary {
        name: parameter.name.clone(),
        label: parameter.label.clone().unwrap_or_else(|| parameter.name.clone()),
        default: parameter.default.clone(),
        file: parameter.file,
        password: workflow::is_password(parameter, workflow),
    }
}

fn summary(workflow: &Workflow, stored: &StoredWorkflow) -> WorkflowSummary {
    WorkflowSummary {
        name: stored.name.clone(),
        revision: stored.revision,
        goal: workflow.goal.clone(),
        url: workflow.url.clone(),
        parameters: workflow.parameters.iter().map(|it| parameter_summary(it, workflow)).collect(),
        steps: u32::try_from(workflow::walk(&workflow.steps).len()).unwrap_or(u32::MAX),
        saved_ms: stored.saved_ms,
    }
}

fn find(store: &Store, name: &str, revision: Option<u32>) -> Result<StoredWorkflow, EngineError> {
    if let Some(stored) = store.workflow(name, revision)? {
        return Ok(stored);
    }
    let (heads, name) = (store.workflow_heads()?, name.to_owned());
    Err(match revision.filter(|_| heads.iter().any(|head| head.name.eq_ignore_ascii_case(&name))) {
        Some(revision) => LibraryError::NoSuchRevision { name, revision },
        None => {
            let hint = workflow::suggestion(&name, heads.iter().map(|head| head.name.as_str()));
            LibraryError::NoSuchWorkflow { name, hint }
        }
    }
    .into())
}

/// The workflow, and then each that it calls, however deep, once and with its revision.
pub fn with_called(store: &Store, first: (Workflow, u32)) -> Result<Vec<(Workflow, u32)>, EngineError> {
    let (mut all, mut searched) = (vec![first], 0);
    while let Some((caller, _)) = all.get_mut(searched) {
        let names: Vec<String> = workflow::calls(&mut caller.steps).into_iter().map(|name| name.clone()).collect();
        for name in names {
            if !all.iter().any(|(known, _)| known.name.eq_ignore_ascii_case(&name)) {
                all.push(load(store, &name, None)?);
            }
        }
        searched += 1;
    }
    Ok(all)
}

/// For a list that leaves the program.
pub fn mask_defaults(workflows: &mut [WorkflowSummary]) {
    let parameters = workflows.iter_mut().flat_map(|workflow| &mut workflow.parameters);
    for default in parameters.filter(|it| it.password).filter_map(|it| it.default.as_mut()) {
        MASK.clone_into(default);
    }
}

fn parsed(stored: &StoredWorkflow) -> Result<Workflow, LibraryError> {
    let name = stored.name.clone();
    match workflow::read(&stored.text) {
        Ok(workflow) => Ok(Workflow { name, ..workflow }),
        Err(flaw) => Err(LibraryError::Unreadable { name, flaw }),
    }
}

/// The text as it was saved, with its comments, unless it has an older name in it.
fn file(stored: &StoredWorkflow) -> Result<String, LibraryError> {
    match workflow::read(&stored.text) {
        Ok(workflow) if workflow.name != stored.name => Ok(renamed(&stored.text, workflow, &stored.name)?),
        _ => Ok(stored.text.clone()),
    }
}

/// Changes only the `name:` line if that is enough, so that comments stay.
fn renamed(text: &str, workflow: Workflow, name: &str) -> Result<String, Flaw> {
    if workflow.name == name {
        return Ok(text.to_owned());
    }
    let workflow = Workflow { name: name.to_owned(), ..workflow };
    let fresh = workflow::write(&workflow)?;
    let is_name = |line: &&str| line.starts_with("name:");
    let new_line = fresh.lines().find(is_name).unwrap_or_default();
    let edited: String = text.lines().flat_map(|line| [if is_name(&line) { new_line } else { line }, "\n"]).collect();
    Ok(if workflow::read(&edited).is_ok_and(|read| read == workflow) { edited } else { fresh })
}

/// Nothing is stored that could not be read again.
fn written(workflow: &Workflow) -> Result<String, LibraryError> {
    let text = workflow::write(workflow)?;
    // The line would be one of a file that nobody has seen.
    workflow::read(&text).map_err(|flaw| Flaw { line: None, ..flaw })?;
    Ok(text)
}

fn keep(
    store: &Store,
    workflow: &Workflow,
    text: &str,
    note: &str,
    over: Replacing,
) -> Result<Option<u32>, EngineError> {
    let head = WorkflowHead { name: workflow.name.clone(), goal: workflow.goal.clone(), url: workflow.url.clone() };
    Ok(store.save_workflow(&NewRevision { head, text, note, saved_ms: now_ms() }, over)?)
}
