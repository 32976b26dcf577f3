//! The routes that give figures about past runs.

use std::{convert::Infallible, num::NonZeroU32};

use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiller_protocol::{Command, Metrics, MetricsCommand, MetricsReply, Reply, TransitionCount};

use super::{
    Api,
    error::ApiError,
    inputs::Query,
    openapi::{Documented, JSON, Operation},
    prometheus,
};

const OPEN_METRICS: &str = "application/openmetrics-text";
const TEXT: &str = "text/plain";
const USUAL_TRANSITIONS: u32 = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MetricsQuery {
    /// Only the last so many days; 1 is the last 24 hours. With none, all time.
    days: Option<NonZeroU32>,
    /// With none, the Accept header decides, and then it is JSON.
    format: Option<Format>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Json,
    Prometheus,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TransitionsQuery {
    /// How many. With none, 10.
    k: Option<NonZeroU32>,
    /// Only the last so many days. With none, all time.
    days: Option<NonZeroU32>,
}

#[derive(Serialize, JsonSchema)]
pub struct TransitionList {
    /// The most frequent first.
    transitions: Vec<TransitionCount>,
}

/// The media type that the caller likes best, of those that the figures come in.
pub struct Liked(&'static str);

pub enum Figures {
    Json(Box<Metrics>),
    Text { content_type: &'static str, text: String },
}

pub async fn metrics(
    State(api): State<Api>,
    Query(MetricsQuery { days, format }): Query<MetricsQuery>,
    Liked(liked): Liked,
) -> Result<Figures, ApiError> {
    let command = Command::Metrics(MetricsCommand::ShowMetrics { days: days.map(NonZeroU32::get) });
    let Reply::Metrics(MetricsReply::Metrics { metrics }) = api.engine.send(command).await? else {
        return Err(ApiError::wrong_reply());
    };
    let content_type = match (format, liked) {
        (Some(Format::Json), _) | (None, JSON) => return Ok(Figures::Json(metrics)),
        (_, OPEN_METRICS) => "application/openmetrics-text; version=1.0.0; charset=utf-8",
        _ => "text/plain; version=0.0.4; charset=utf-8",
    };
    let text = prometheus::text(&metrics, &api.tasks.load()).map_err(|error| ApiError::Bug(error.to_string()))?;
    Ok(Figures::Text { content_type, text })
}

pub async fn transitions(
    State(api): State<Api>,
    Query(TransitionsQuery { k, days }): Query<TransitionsQuery>,
) -> Result<Json<TransitionList>, ApiError> {
    let (days, k) = (days.map(NonZeroU32::get), k.map_or(USUAL_TRANSITIONS, NonZeroU32::get));
    match api.engine.send(Command::Metrics(MetricsCommand::TopTransitions { days, k })).await? {
        Reply::Metrics(MetricsReply::Transitions { transitions }) => Ok(Json(TransitionList { transitions })),
        _ => Err(ApiError::wrong_reply()),
    }
}

impl FromRequestParts<Api> for Liked {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self, Infallible> {
        let lists = parts.headers.get_all(header::ACCEPT).iter().filter_map(|list| list.to_str().ok());
        let mut best = (JSON, 0.0);
        for range in lists.flat_map(|list| list.split(',')) {
            let mut pieces = range.split(';').map(str::trim);
            let name = pieces.next().unwrap_or_default();
            let known = [JSON, OPEN_METRICS, TEXT].into_iter().find(|known| known.eq_ignore_ascii_case(name));
            let weight = pieces.find_map(|piece| piece.strip_prefix("q=")?.parse::<f32>().ok()).unwrap_or(1.0);
            // Common clients list JSON and text as equals, and mean JSON.
            if let Some(known) = known.filter(|known| weight > best.1 || (weight >= best.1 && *known == JSON)) {
                best = (known, weight);
            }
        }
        Ok(Self(best.0))
    }
}

impl Documented for Liked {
    fn document(_: &mut Operation<'_>) {}
}

impl IntoResponse for Figures {
    fn into_response(self) -> Response {
        match self {
            Self::Json(metrics) => Json(metrics).into_response(),
            Self::Text { content_type, text } => ([(header::CONTENT_TYPE, content_type)], text).into_response(),
        }
    }
}

impl Documented for Figures {
    fn document(operation: &mut Operation<'_>) {
        Json::<Metrics>::document(operation);
        [OPEN_METRICS, TEXT].into_iter().for_each(|media_type| operation.reply::<String>(200, media_type, "OK"));
    }
}
