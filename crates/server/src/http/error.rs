//! Every error as a status, a stable code and its cause.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::Serialize;
use tiller_agent::{EngineError, tasks::TaskError};

use super::inputs::{BODY_PATIENCE, LARGEST_BODY, LONGEST_KEY};

const RETRY_AFTER_SECONDS: u16 = 2;

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error(
        "Send the server's token as `Authorization: Bearer TOKEN`; it is $TILLER_TOKEN, or was printed at the start."
    )]
    Unauthorized,
    #[error("The Host header must name this computer, as 127.0.0.1 or localhost.")]
    Host,
    #[error("Requests from web pages are refused, so send this one with no Origin header.")]
    Origin,
    #[error("There is no route at this path; GET /openapi.json lists the ones there are.")]
    NoRoute,
    #[error("This route does not take that method; the Allow header lists those that it does.")]
    Method,
    #[error("The body must be JSON, sent with `Content-Type: application/json`.")]
    NotJson,
    #[error("The body is larger than {LARGEST_BODY} bytes, so send a shorter task.")]
    TooLarge,
    #[error("The body did not arrive within {} seconds.", BODY_PATIENCE.as_secs())]
    TooSlow,
    #[error("The body is not valid JSON: {0}.")]
    Malformed(String),
    #[error("The {part} cannot be used: {cause}. GET /openapi.json describes it.")]
    Unfit { part: &'static str, cause: String },
    #[error("Send one Idempotency-Key, of 1 to {LONGEST_KEY} ASCII characters; a UUID suits.")]
    BadKey,
    #[error("Tiller met a bug of its own ({0}), so please report it.")]
    Bug(String),
    #[error(transparent)]
    Task(#[from] TaskError),
}

/// The body of every reply with a status of 400 or more.
#[derive(Serialize, JsonSchema)]
pub struct ErrorReply {
    error: Cause,
}

#[derive(Serialize, JsonSchema)]
pub struct Cause {
    /// A stable name.
    code: &'static str,
    /// What happened, and what to try.
    message: String,
}

impl ApiError {
    pub fn wrong_reply() -> Self {
        Self::Bug("the engine's reply did not fit the command".to_owned())
    }

    pub fn cause(&self) -> Cause {
        Cause { code: self.class().1, message: self.to_string() }
    }

    fn class(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Unauthorized => (StatusCode::UNAUTHORIZED, "unauthorized"),
            Self::Host => (StatusCode::FORBIDDEN, "bad_host"),
            Self::Origin => (StatusCode::FORBIDDEN, "bad_origin"),
            Self::NoRoute => (StatusCode::NOT_FOUND, "no_such_route"),
            Self::Method => (StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed"),
            Self::NotJson => (StatusCode::UNSUPPORTED_MEDIA_TYPE, "not_json"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "body_too_large"),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "body_too_slow"),
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "malformed_json"),
            Self::Unfit { .. } | Self::BadKey => (StatusCode::BAD_REQUEST, "bad_request"),
            Self::Bug(_) => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Self::Task(error) => (status_of(error), error.code()),
        }
    }
}

fn status_of(error: &TaskError) -> StatusCode {
    match error {
        TaskError::Unfit { .. } => StatusCode::BAD_REQUEST,
        TaskError::NotAllowed { .. } => StatusCode::FORBIDDEN,
        TaskError::QueueFull(_) | TaskError::TooManyFollowers(_) => StatusCode::TOO_MANY_REQUESTS,
        TaskError::KeyReused(_) => StatusCode::UNPROCESSABLE_ENTITY,
        TaskError::RunDeleted(_) => StatusCode::GONE,
        TaskError::Elsewhere(_) => StatusCode::CONFLICT,
        TaskError::Closing => StatusCode::SERVICE_UNAVAILABLE,
        TaskError::EndNotStored(_) => StatusCode::INTERNAL_SERVER_ERROR,
        // Only a site that a list is filtered by can give one.
        TaskError::Engine(EngineError::Privacy(_)) => StatusCode::BAD_REQUEST,
        // The engine's errors are of many types, and their codes are what is stable across them.
        TaskError::Engine(error) => match error.code() {
            "no_such_run" | "no_such_workflow" => StatusCode::NOT_FOUND,
            "ambiguous_run" | "no_such_site" | "url_refused" | "unfit_answer" => StatusCode::BAD_REQUEST,
            "not_asked" => StatusCode::CONFLICT,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        },
    }
}

impl From<EngineError> for ApiError {
    fn from(error: EngineError) -> Self {
        Self::Task(error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, code) = self.class();
        // The message may quote the request, and that may hold a password.
        if status.is_server_error() {
            tracing::error!(code, "a request failed");
        }
        let mut response = (status, Json(ErrorReply { error: self.cause() })).into_response();
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, RETRY_AFTER_SECONDS.into())),
            _ => None,
        };
        response.headers_mut().extend(advice);
        response
    }
}
