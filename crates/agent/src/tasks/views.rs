//! Runs as they stand, whichever program they belong to.

use tiller_protocol::{
    Command, EventBody, LibraryCommand, LibraryReply, Reply, RunFilter, RunId, RunState, RunSummary, RunView,
    WorkflowSummary,
};
use tiller_store::StoreError;

use super::{TaskError, Tasks};
use crate::library;

impl Tasks {
    /// `id` may be only the start of one.
    pub(super) async fn find(&self, id: String) -> Result<RunId, TaskError> {
        self.blocking(move |tasks| Ok(tasks.0.engine.store.find_run(&id)?)).await
    }

    pub async fn show(&self, id: String) -> Result<RunView, TaskError> {
        self.blocking(move |tasks| {
            let store = &tasks.0.engine.store;
            let run = store.find_run(&id)?;
            if tasks.ticket(&run).is_none() {
                // This ends the run if its program has died.
                store.going_runs()?;
            }
            tasks.view(store.summaries(&[run])?.pop().ok_or(StoreError::NoSuchRun(id))?)
        })
        .await
    }

    /// A page of the runs that fit, newest first, and how many fit in all.
    pub async fn list(&self, filter: RunFilter, offset: u32, limit: u32) -> Result<(Vec<RunView>, u32), TaskError> {
        let command = Command::ListRuns { filter, offset, limit };
        let Reply::Runs { runs, total } = self.0.engine.send(command).await? else {
            return Ok((Vec::new(), 0));
        };
        self.blocking(move |tasks| Ok((runs.into_iter().map(|it| tasks.view(it)).collect::<Result<_, _>>()?, total)))
            .await
    }

    /// The saved workflows, without their passwords.
    pub async fn workflows(&self) -> Result<Vec<WorkflowSummary>, TaskError> {
        let listed = self.0.engine.library(LibraryCommand::ListWorkflows).await?;
        let Reply::Library(LibraryReply::Workflows { mut workflows }) = listed else { return Ok(Vec::new()) };
        library::mask_defaults(&mut workflows);
        Ok(workflows)
    }

    /// The runs that wait for an approval or an answer, oldest first.
    pub async fn waiting(&self) -> Result<Vec<RunView>, TaskError> {
        self.blocking(|tasks| {
            let store = &tasks.0.engine.store;
            let going = store.summaries(&store.going_runs()?)?;
            let views: Vec<RunView> = going.into_iter().map(|it| tasks.view(it)).collect::<Result<_, _>>()?;
            Ok(views.into_iter().filter(|view| view.state == RunState::Waiting).collect())
        })
        .await
    }

    fn view(&self, RunSummary { run, goal, url, started_ms, result, .. }: RunSummary) -> Result<RunView, TaskError> {
        let exchange = if result.is_none() { self.0.engine.store.last_exchange(&run)? } else { None };
        let (state, approval, question) = match exchange.map(|event| event.body) {
            _ if result.is_some() => (RunState::Finished, None, None),
            Some(EventBody::ApprovalRequested(approval)) => (RunState::Waiting, Some(approval), None),
            Some(EventBody::QuestionAsked(question)) => (RunState::Waiting, None, Some(question)),
            _ if self.ticket(&run).is_some_and(|ticket| ticket.is_queued()) => (RunState::Queued, None, None),
            _ => (RunState::Running, None, None),
        };
        Ok(RunView { run, goal, url, started_ms, state, approval, question, result })
    }
}
