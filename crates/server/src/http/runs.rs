//! The routes that look at runs, answer them and stop them.

use axum::{Json, extract::State, response::NoContent};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiller_agent::tasks::TaskError;
use tiller_protocol::{Command, DatasetCommand, DatasetReply, Reply, RunFilter, RunId, RunView, Status, UserAnswer};

use super::{
    Api,
    error::ApiError,
    inputs::{Body, Path, Query},
};

const USUAL_PAGE: u32 = 50;
const LONGEST_PAGE: u32 = 200;

#[derive(Deserialize, JsonSchema)]
pub struct RunPath {
    /// A run's id, or enough of its start.
    pub run: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct AskPath {
    /// A run's id, or enough of its start.
    run: String,
    /// The `id` of the approval or the question.
    id: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// Answer only once the run has ended.
    #[serde(default)]
    pub wait: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListQuery {
    /// Words, each of which is somewhere in the goal, the address, the steps or the answer.
    search: Option<String>,
    status: Option<Status>,
    /// `HOST[:PORT]`, with its subdomains.
    site: Option<String>,
    /// Started at this moment or later, in milliseconds since 1970.
    since_ms: Option<u64>,
    /// Started before this moment.
    before_ms: Option<u64>,
    #[serde(default)]
    offset: u32,
    /// With none, 50.
    #[schemars(range(max = LONGEST_PAGE))]
    limit: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct RunList {
    runs: Vec<RunView>,
    /// How many fit, on every page.
    total: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "decision", rename_all = "snake_case", deny_unknown_fields)]
pub enum Ruling {
    /// For this action, once.
    Approve {},
    /// With a reason, a model reads it and goes on. Without one the run ends.
    Reject { reason: Option<String> },
}

#[derive(Serialize, JsonSchema)]
pub struct DatasetWritten {
    /// The folder or address that holds `meta.json`.
    pub dataset: String,
    steps: u32,
    pictures: u32,
    /// What it lacks and why, a sentence each.
    missing: Vec<String>,
}

pub async fn list(State(api): State<Api>, Query(query): Query<ListQuery>) -> Result<Json<RunList>, ApiError> {
    let ListQuery { search, status, site, since_ms, before_ms, offset, limit } = query;
    let limit = limit.unwrap_or(USUAL_PAGE);
    if limit > LONGEST_PAGE {
        let cause = format!("limit must be {LONGEST_PAGE} or less, so go on with offset");
        return Err(ApiError::Unfit { part: "query", cause });
    }
    let (runs, total) = api.tasks.list(RunFilter { search, status, site, since_ms, before_ms }, offset, limit).await?;
    Ok(Json(RunList { runs, total }))
}

pub async fn waiting(State(api): State<Api>) -> Result<Json<RunList>, ApiError> {
    let runs = api.tasks.waiting().await?;
    Ok(Json(RunList { total: runs.len().try_into().unwrap_or(u32::MAX), runs }))
}

pub async fn show(
    State(api): State<Api>,
    Path(RunPath { run }): Path<RunPath>,
    Query(Wait { wait }): Query<Wait>,
) -> Result<Json<RunView>, ApiError> {
    Ok(Json(if wait { api.tasks.ended(run).await? } else { api.tasks.show(run).await? }))
}

pub async fn stop(State(api): State<Api>, Path(RunPath { run }): Path<RunPath>) -> Result<Json<RunView>, ApiError> {
    Ok(Json(api.tasks.stop(run).await?))
}

pub async fn decide(
    State(api): State<Api>,
    Path(AskPath { run, id }): Path<AskPath>,
    Body(ruling): Body<Ruling>,
) -> Result<NoContent, ApiError> {
    match ruling {
        Ruling::Approve {} => api.tasks.approve(run, id).await?,
        Ruling::Reject { reason } => api.tasks.reject(run, id, reason).await?,
    }
    Ok(NoContent)
}

pub async fn answer(
    State(api): State<Api>,
    Path(AskPath { run, id }): Path<AskPath>,
    Body(answer): Body<UserAnswer>,
) -> Result<NoContent, ApiError> {
    api.tasks.answer(run, id, answer).await?;
    Ok(NoContent)
}

pub async fn dataset(
    State(api): State<Api>,
    Path(RunPath { run }): Path<RunPath>,
) -> Result<Json<DatasetWritten>, ApiError> {
    Ok(Json(export(&api, RunId(run)).await?))
}

pub async fn export(api: &Api, run: RunId) -> Result<DatasetWritten, ApiError> {
    let to = api.datasets.as_deref().map(str::to_owned);
    let exporting = async {
        let _turn = api.exports.acquire().await;
        api.engine.send(Command::Dataset(DatasetCommand::ExportDataset { run, to })).await
    };
    // A slow bucket must not keep a caller from hearing how its run ended.
    match api.closing.run_until_cancelled(exporting).await.ok_or(TaskError::Closing)?? {
        Reply::Dataset(DatasetReply::Dataset { dataset: it }) => {
            Ok(DatasetWritten { dataset: it.location, steps: it.steps, pictures: it.pictures, missing: it.missing })
        }
        _ => Err(ApiError::wrong_reply()),
    }
}
