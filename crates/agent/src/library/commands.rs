//! What front ends do with saved workflows.

use std::{
    fs::File,
    io::{ErrorKind, Read, Write},
    path::Path,
};

use tiller_protocol::{LibraryCommand, LibraryReply, Reply, Workflow, WorkflowFormat};
use tiller_rules::{playwright, workflow};
use tiller_store::{
    Store,
    workflows::{Replacing, StoredWorkflow},
};

use super::{
    LibraryError, check_name, file, find, keep, load, parsed, renamed, revise, show, shown, summary, with_called,
};
use crate::{Engine, EngineError};

impl Engine {
    /// A workflow file's text, in whatever encoding it was saved.
    pub fn read_workflow_file(path: &Path) -> Result<String, EngineError> {
        let (mut bytes, too_many) = (Vec::new(), workflow::MOST_BYTES as u64 + 1);
        let read = File::open(path).and_then(|file| file.take(too_many).read_to_end(&mut bytes));
        read.map_err(|cause| LibraryError::File { path: path.to_owned(), cause })?;
        Ok(workflow::decode(&bytes).map_err(LibraryError::Flawed)?)
    }

    pub(crate) async fn library(&self, command: LibraryCommand) -> Result<Reply, EngineError> {
        self.blocking(|engine| obey(&engine.store, command)).await
    }
}

fn obey(store: &Store, command: LibraryCommand) -> Result<Reply, EngineError> {
    match command {
        LibraryCommand::ListWorkflows => list(store),
        LibraryCommand::ShowWorkflow { name } => show(store, &name),
        LibraryCommand::ValidateWorkflow { text } => {
            let workflow = workflow::read(&text).map_err(LibraryError::Flawed)?;
            let unsaved = StoredWorkflow { name: workflow.name.clone(), revision: 0, saved_ms: 0, text };
            Ok(shown(&workflow, &unsaved, Vec::new()))
        }
        LibraryCommand::ImportWorkflow { text, name, replace } => import(store, text, name, replace),
        LibraryCommand::ExportWorkflow { name, format } => Ok(Reply::Text { text: export(store, &name, format)? }),
        LibraryCommand::DownloadWorkflow { name, format } => download(store, &name, format),
        LibraryCommand::RenameWorkflow { name, to } => rename(store, &name, &to),
        LibraryCommand::DeleteWorkflow { name } => {
            store.delete_workflow(&find(store, &name, None)?.name)?;
            Ok(Reply::Done)
        }
        LibraryCommand::UndoRevision { name } => {
            let name = find(store, &name, None)?.name;
            if store.undo_workflow(&name)? { show(store, &name) } else { Err(LibraryError::NothingToUndo(name).into()) }
        }
        LibraryCommand::WorkflowSchema => Ok(Reply::Text { text: workflow::schema() }),
    }
}

/// Each with its contents. One that cannot be read has none, so that it can still be listed, exported and deleted.
fn all(store: &Store) -> Result<Vec<(StoredWorkflow, Workflow)>, EngineError> {
    let mut all = Vec::new();
    for head in store.workflow_heads()? {
        let Some(stored) = store.workflow(&head.name, None)? else { continue };
        let workflow = parsed(&stored).unwrap_or_else(|error| {
            tracing::warn!(%error, "a saved workflow cannot be read");
            Workflow { name: head.name, goal: head.goal, url: head.url, ..Workflow::default() }
        });
        all.push((stored, workflow));
    }
    Ok(all)
}

fn list(store: &Store) -> Result<Reply, EngineError> {
    let workflows = all(store)?.iter().map(|(stored, workflow)| summary(workflow, stored)).collect();
    Ok(Reply::Library(LibraryReply::Workflows { workflows }))
}

fn import(store: &Store, mut text: String, name: Option<String>, replace: bool) -> Result<Reply, EngineError> {
    let mut workflow = workflow::read(&text).map_err(LibraryError::Flawed)?;
    if let Some(name) = name {
        check_name(&name)?;
        text = renamed(&text, workflow.clone(), &name).map_err(LibraryError::Flawed)?;
        workflow.name = name;
    }
    match keep(store, &workflow, &text, "Imported", if replace { Replacing::Anything } else { Replacing::Nothing })? {
        Some(_) => show(store, &workflow.name),
        None => Err(LibraryError::NameTaken(workflow.name).into()),
    }
}

/// The workflows that call it, and the sites that sign in with it, follow.
fn rename(store: &Store, name: &str, to: &str) -> Result<Reply, EngineError> {
    check_name(to)?;
    let old = find(store, name, None)?.name;
    // What cannot be read must show before anything has changed.
    let (callers, sites) = (all(store)?, store.settings()?.sites);
    if !store.rename_workflow(&old, to)? {
        return Err(LibraryError::NameTaken(to.to_owned()).into());
    }
    let follow = |names: Vec<&mut String>| {
        names.into_iter().filter(|name| name.eq_ignore_ascii_case(&old)).map(|name| to.clone_into(name)).count() > 0
    };
    for (stored, mut caller) in callers {
        follow(vec![&mut caller.name]);
        if follow(workflow::calls(&mut caller.steps)) {
            revise(store, &caller, stored.revision, &format!("{old} was renamed to {to}"))?;
        }
    }
    if sites.iter().any(|site| site.sign_in.is_some() || !site.profile_sign_ins.is_empty()) {
        store.update_settings(|settings| {
            for site in &mut settings.sites {
                follow(site.sign_in.iter_mut().chain(site.profile_sign_ins.values_mut()).collect());
            }
        })?;
    }
    Ok(Reply::Done)
}

fn export(store: &Store, name: &str, format: WorkflowFormat) -> Result<String, EngineError> {
    let stored = find(store, name, None)?;
    if format == WorkflowFormat::File {
        return Ok(file(&stored)?);
    }
    let all = Vec::from_iter(with_called(store, load(store, name, None)?)?.into_iter().map(|(workflow, _)| workflow));
    Ok(playwright::export(&all[0], &all[1..]).map_err(LibraryError::NotExportable)?)
}

/// An earlier export may have been edited, so it is never overwritten.
fn download(store: &Store, name: &str, format: WorkflowFormat) -> Result<Reply, EngineError> {
    let text = export(store, name, format)?;
    let folder = store.downloads_folder();
    tiller_store::create_private_folder(&folder)?;
    let stem: String = name.chars().take(50).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect();
    let ending = match format {
        WorkflowFormat::File => "yaml",
        WorkflowFormat::Playwright => "spec.ts",
    };
    let (mut path, mut copies) = (folder.join(format!("{stem}.{ending}")), 1);
    loop {
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => return Ok(Reply::Saved { path }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copies += 1,
            Err(error) => return Err(EngineError::Save(error)),
        }
        path = folder.join(format!("{stem}-{copies}.{ending}"));
    }
}
