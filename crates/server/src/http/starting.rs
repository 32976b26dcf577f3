//! The routes that start runs. No field of theirs names a file, a browser or a model: those are the operator's.

use std::collections::BTreeMap;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiller_agent::tasks::{Idempotency, Taken, Task, Work};
use tiller_protocol::{RunId, RunResult, RunView, Status, TaskOptions, WorkflowCall, WorkflowSummary};

use super::{
    Api,
    error::{ApiError, Cause},
    inputs::{Body, IdempotencyKey, Path, Query},
    openapi::{Documented, JSON, Operation},
    runs::{self, Wait},
};

const REPLAYED: &str = "Idempotent-Replayed";

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskBody {
    /// The goal: plain steps, or your own words if the server has a model.
    task: String,
    /// The page to start on.
    url: Option<String>,
    /// A saved site's name, which gives the start page unless `url` does.
    app: Option<String>,
    /// A JSON Schema that the answer must fit.
    schema: Option<Value>,
    #[serde(default)]
    options: TaskOptions,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkflowBody {
    /// By parameter. One that is left out has its default.
    #[serde(default)]
    values: BTreeMap<String, String>,
    /// With none, the current one.
    revision: Option<u32>,
    /// A page to start on, in place of the workflow's own.
    url: Option<String>,
    #[serde(default)]
    options: TaskOptions,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskQuery {
    /// Whether to write the run out as a dataset. With none, it is.
    dataset: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub struct WorkflowPath {
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct TaskReply {
    /// Whether `status` is `succeeded`.
    success: bool,
    /// The goal as the history has it, with passwords masked.
    task: String,
    app: Option<String>,
    run: RunId,
    #[serde(flatten)]
    result: RunResult,
    /// The folder or address that holds the dataset's `meta.json`.
    dataset: Option<String>,
    /// Why there is no dataset, if one was wanted.
    dataset_error: Option<Cause>,
}

#[derive(Serialize, JsonSchema)]
pub struct WorkflowList {
    workflows: Vec<WorkflowSummary>,
}

/// A reply about a task that was taken. It is 202 unless the caller waited for the end.
pub struct Started<T> {
    taken: Taken,
    awaited: bool,
    body: T,
}

pub async fn task(
    State(api): State<Api>,
    Query(query): Query<TaskQuery>,
    key: IdempotencyKey,
    Body(body): Body<TaskBody>,
) -> Result<Started<TaskReply>, ApiError> {
    let (app, idempotency) = (body.app.clone(), key.with(json!({ "task": body })));
    // On a task of its own, so that the dataset is written even if the caller hangs up.
    let work = tokio::spawn(async move {
        let taken = api.tasks.take(body.into_task(true), idempotency).await?;
        let RunView { run, goal, result, .. } = api.tasks.ended(taken.run.0.clone()).await?;
        let result = result.ok_or_else(ApiError::wrong_reply)?;
        // The run has happened, so a dataset that fails must not make its reply look like a reason to send it again.
        let written = if query.dataset.unwrap_or(true) { Some(runs::export(&api, run.clone()).await) } else { None };
        let (dataset, dataset_error) = match written.transpose() {
            Ok(written) => (written.map(|it| it.dataset), None),
            Err(error) => (None, Some(error.cause())),
        };
        let success = result.status == Status::Succeeded;
        let body = TaskReply { success, task: goal, app, run, result, dataset, dataset_error };
        Ok(Started { taken, awaited: true, body })
    });
    work.await.map_err(|error| ApiError::Bug(error.to_string()))?
}

pub async fn run(
    State(api): State<Api>,
    Query(Wait { wait }): Query<Wait>,
    key: IdempotencyKey,
    Body(body): Body<TaskBody>,
) -> Result<Started<RunView>, ApiError> {
    let idempotency = key.with(json!({ "task": body }));
    start(&api, body.into_task(wait), idempotency).await
}

pub async fn workflow(
    State(api): State<Api>,
    Path(WorkflowPath { name }): Path<WorkflowPath>,
    Query(Wait { wait }): Query<Wait>,
    key: IdempotencyKey,
    Body(body): Body<WorkflowBody>,
) -> Result<Started<RunView>, ApiError> {
    let idempotency = key.with(json!({ "workflow": name, "with": body }));
    let WorkflowBody { values, revision, url, options } = body;
    let work = Work::Workflow(WorkflowCall { name, revision, values });
    start(&api, Task { work, url, app: None, options, awaited: wait }, idempotency).await
}

pub async fn workflows(State(api): State<Api>) -> Result<Json<WorkflowList>, ApiError> {
    Ok(Json(WorkflowList { workflows: api.tasks.workflows().await? }))
}

async fn start(api: &Api, task: Task, idempotency: Option<Idempotency>) -> Result<Started<RunView>, ApiError> {
    let awaited = task.awaited;
    let taken = api.tasks.take(task, idempotency).await?;
    let id = taken.run.0.clone();
    let view = if awaited { api.tasks.ended(id).await? } else { api.tasks.show(id).await? };
    Ok(Started { taken, awaited, body: view })
}

impl TaskBody {
    fn into_task(self, awaited: bool) -> Task {
        let Self { task, url, app, schema, options } = self;
        Task { work: Work::Goal { goal: task, schema }, url, app, options, awaited }
    }
}

impl IdempotencyKey {
    /// Spacing, the order of fields and defaults that are spelt out do not make it another request.
    fn with(self, mut request: Value) -> Option<Idempotency> {
        request.sort_all_objects();
        self.0.map(|key| Idempotency { key, request: request.to_string() })
    }
}

impl<T: Serialize> IntoResponse for Started<T> {
    fn into_response(self) -> Response {
        let status = if self.awaited { StatusCode::OK } else { StatusCode::ACCEPTED };
        let location = [(header::LOCATION, format!("/api/runs/{}", self.taken.run))];
        (status, location, [(REPLAYED, self.taken.repeated.to_string())], Json(self.body)).into_response()
    }
}

impl Documented for Started<TaskReply> {
    fn document(operation: &mut Operation<'_>) {
        document_started::<TaskReply>(operation, 200, "The run has ended, well or not.");
    }
}

impl Documented for Started<RunView> {
    fn document(operation: &mut Operation<'_>) {
        document_started::<RunView>(operation, 200, "With `wait`: the run has ended, well or not.");
        document_started::<RunView>(operation, 202, "The task was taken.");
    }
}

fn document_started<T: JsonSchema>(operation: &mut Operation<'_>, status: u16, description: &str) {
    operation.reply::<T>(status, JSON, description);
    operation.reply_header::<String>(status, "Location", "The run's own path.");
    operation.reply_header::<bool>(status, REPLAYED, "Whether an earlier request with this key started the run.");
}
