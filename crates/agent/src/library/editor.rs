//! What the workflow editor asks of the Engine.

use tiller_protocol::{Aim, DraftFlaw, Edition, EditorCommand, EditorReply, Point, Reply, Snapshot, Workflow};
use tiller_rules::{learn::pick, workflow};
use tiller_store::{Store, workflows::Replacing};

use super::{LibraryError, file, find, keep, parameter_summary, parsed, renamed, show};
use crate::{Engine, EngineError};

impl Engine {
    pub(crate) async fn editor(&self, command: EditorCommand) -> Result<Reply, EngineError> {
        let reply = match command {
            EditorCommand::CheckDraft { text } => {
                let flaws = self.blocking(move |_| Ok(workflow::flaws(&text))).await?;
                let flaws = flaws.into_iter().map(|flaw| DraftFlaw { line: flaw.line, cause: flaw.cause });
                EditorReply::Flaws { flaws: flaws.collect() }
            }
            EditorCommand::ListNeeds { text } => {
                // The line would be one of a file that nobody has seen.
                let unplaced = |flaw| LibraryError::Flawed(workflow::Flaw { line: None, ..flaw });
                let needs = workflow::needs(&text).map_err(unplaced)?;
                EditorReply::Needs {
                    needs: needs.iter().map(|it| parameter_summary(it, &Workflow::default())).collect(),
                }
            }
            EditorCommand::CountTargets { line } => EditorReply::Targets { count: workflow::open_targets(&line) },
            EditorCommand::RewordStep { before, after } => {
                EditorReply::Stale { keys: workflow::stale(&before, &after) }
            }
            EditorCommand::SaveDraft { text, over } => {
                return self.blocking(move |engine| save(&engine.store, text, over.as_ref())).await;
            }
            EditorCommand::CompareRevisions { name, from, to } => {
                let compare = move |engine: &Self| {
                    let text = |revision| Ok::<_, EngineError>(file(&find(&engine.store, &name, Some(revision))?)?);
                    Ok(workflow::changes(&text(from)?, &text(to)?))
                };
                EditorReply::Changes { lines: self.blocking(compare).await? }
            }
            EditorCommand::RestoreRevision { revision, over } => {
                return self.blocking(move |engine| restore(&engine.store, revision, &over)).await;
            }
            EditorCommand::ListElements { aim, search } => {
                let (elements, more) = pick::pickable(&aim, &search, &self.page_to_pick_from().await?);
                EditorReply::Elements { elements, more }
            }
            EditorCommand::ElementAt { aim, at } => self.element_at(&aim, at).await?,
            EditorCommand::PickElement { aim, id } => {
                let picked = pick::pick(&aim, id, &self.page_to_pick_from().await?).map_err(LibraryError::from)?;
                let fingerprint = picked.fingerprint.map(|print| serde_json::json!(print));
                EditorReply::Picked { words: picked.words, fingerprint }
            }
        };
        Ok(Reply::Editor(reply))
    }

    /// Watching the page would disturb a run's own watch.
    async fn idle_tab(&self) -> Result<tiller_browser::Tab, EngineError> {
        if self.run_in_tab().is_some() {
            return Err(EngineError::TabBusy);
        }
        self.shared_tab().await
    }

    async fn page_to_pick_from(&self) -> Result<Snapshot, EngineError> {
        self.veil(self.idle_tab().await?.observe().await?).await
    }

    /// It is asked at every move of the pointer and gives no text, so the keychain is not opened to mask the page.
    async fn element_at(&self, aim: &Aim, share: Point) -> Result<EditorReply, EngineError> {
        let tab = self.idle_tab().await?;
        let page = tab.observe().await?;
        let point = Point { x: share.x * f64::from(page.viewport.width), y: share.y * f64::from(page.viewport.height) };
        let hit = if page.dialog.is_some() { None } else { tab.element_at(point).await?.map(|it| it.node.id) };
        Ok(EditorReply::Elements { elements: Vec::from_iter(pick::at(aim, point, hit, &page)), more: 0 })
    }
}

fn save(store: &Store, mut text: String, over: Option<&Edition>) -> Result<Reply, EngineError> {
    let mut workflow = workflow::read(&text).map_err(LibraryError::Flawed)?;
    let Some(over) = over else {
        return match keep(store, &workflow, &text, "Written in the editor", Replacing::Nothing)? {
            Some(_) => show(store, &workflow.name),
            None => Err(LibraryError::NameTaken(workflow.name).into()),
        };
    };
    // Renaming is a command of its own, which the workflows that call this one follow.
    if workflow.name != over.name {
        text = renamed(&text, workflow.clone(), &over.name).map_err(LibraryError::Flawed)?;
        workflow.name.clone_from(&over.name);
    }
    replace(store, &workflow, &text, "Edited", over)
}

fn restore(store: &Store, revision: u32, over: &Edition) -> Result<Reply, EngineError> {
    let earlier = find(store, &over.name, Some(revision))?;
    replace(store, &parsed(&earlier)?, &file(&earlier)?, &format!("Went back to revision {revision}"), over)
}

fn replace(store: &Store, workflow: &Workflow, text: &str, note: &str, over: &Edition) -> Result<Reply, EngineError> {
    let is_the_same = find(store, &over.name, None)?.saved_ms == over.saved_ms;
    if is_the_same && keep(store, workflow, text, note, Replacing::Revision(over.revision))?.is_some() {
        return show(store, &over.name);
    }
    Err(LibraryError::Outdated { name: over.name.clone(), revision: over.revision }.into())
}
