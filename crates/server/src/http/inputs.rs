//! The parts of a request as types. Each fails as an [`ApiError`], and writes its own part of the OpenAPI document.

use std::{error::Error, time::Duration};

use axum::{
    Json,
    extract::{self, FromRequest, FromRequestParts, Request, rejection::JsonRejection},
    http::{HeaderName, StatusCode, request::Parts},
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{
    Api,
    error::ApiError,
    guard::only,
    openapi::{Documented, Operation},
};

pub const LARGEST_BODY: usize = 1 << 20;
pub const BODY_PATIENCE: Duration = Duration::from_secs(30);
pub const LONGEST_KEY: usize = 255;

pub struct Body<T>(pub T);
pub struct Path<T>(pub T);
pub struct Query<T>(pub T);
pub struct IdempotencyKey(pub Option<String>);
pub struct LastEventId(pub Option<u32>);

impl<T: DeserializeOwned> FromRequest<Api> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, api: &Api) -> Result<Self, ApiError> {
        let read = tokio::time::timeout(BODY_PATIENCE, Json::from_request(request, api)).await;
        match read.map_err(|_| ApiError::TooSlow)? {
            Ok(Json(body)) => Ok(Self(body)),
            Err(JsonRejection::MissingJsonContentType(_)) => Err(ApiError::NotJson),
            Err(JsonRejection::JsonSyntaxError(error)) => Err(ApiError::Malformed(cause(&error))),
            Err(JsonRejection::JsonDataError(error)) => Err(ApiError::Unfit { part: "body", cause: cause(&error) }),
            Err(error) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(ApiError::TooLarge),
            Err(error) => Err(ApiError::Unfit { part: "body", cause: cause(&error) }),
        }
    }
}

impl<T: JsonSchema> Documented for Body<T> {
    fn document(operation: &mut Operation<'_>) {
        operation.body::<T>();
        operation.errors(&[400, 408, 413, 415]);
    }
}

impl<T: DeserializeOwned + Send> FromRequestParts<Api> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, api: &Api) -> Result<Self, ApiError> {
        let read = extract::Path::from_request_parts(parts, api).await;
        read.map(|path| Self(path.0)).map_err(|error| ApiError::Unfit { part: "path", cause: error.body_text() })
    }
}

impl<T: JsonSchema> Documented for Path<T> {
    fn document(operation: &mut Operation<'_>) {
        operation.parameters::<T>("path");
        operation.errors(&[400, 404]);
    }
}

impl<T: DeserializeOwned> FromRequestParts<Api> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self, ApiError> {
        let read = extract::Query::try_from_uri(&parts.uri);
        read.map(|query| Self(query.0)).map_err(|error| ApiError::Unfit { part: "query", cause: cause(&error) })
    }
}

impl<T: JsonSchema> Documented for Query<T> {
    fn document(operation: &mut Operation<'_>) {
        operation.parameters::<T>("query");
        operation.errors(&[400]);
    }
}

impl FromRequestParts<Api> for IdempotencyKey {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self, ApiError> {
        let name = HeaderName::from_static("idempotency-key");
        if !parts.headers.contains_key(&name) {
            return Ok(Self(None));
        }
        let key = only(&parts.headers, name).filter(|key| (1..=LONGEST_KEY).contains(&key.len()));
        Ok(Self(Some(key.ok_or(ApiError::BadKey)?.to_owned())))
    }
}

impl Documented for IdempotencyKey {
    fn document(operation: &mut Operation<'_>) {
        operation.header::<String>("Idempotency-Key", "The same request with the same key gives the first one's run.");
        operation.errors(&[400, 410, 422]);
    }
}

impl FromRequestParts<Api> for LastEventId {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Api) -> Result<Self, ApiError> {
        let Some(id) = parts.headers.get("last-event-id").filter(|id| !id.is_empty()) else { return Ok(Self(None)) };
        let unfit = || ApiError::Unfit { part: "Last-Event-ID", cause: "it must be an event's seq".to_owned() };
        Ok(Self(Some(id.to_str().ok().and_then(|id| id.parse().ok()).ok_or_else(unfit)?)))
    }
}

impl Documented for LastEventId {
    fn document(operation: &mut Operation<'_>) {
        operation
            .header::<u32>("Last-Event-ID", "The `seq` of the last event that arrived. The stream begins after it.");
        operation.errors(&[400]);
    }
}

/// Without the library's own preamble.
fn cause(rejection: &impl Error) -> String {
    rejection.source().map_or_else(|| rejection.to_string(), ToString::to_string)
}
