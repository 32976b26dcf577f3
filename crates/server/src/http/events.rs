//! A run as server-sent events. Each has the event's JSON as its data, and its `seq` as its id.

use std::time::Duration;

use axum::{
    BoxError,
    extract::State,
    response::{
        IntoResponse, NoContent, Response,
        sse::{self, KeepAlive, Sse},
    },
};
use futures::{StreamExt, stream};
use tiller_agent::tasks::{Follower, TaskError};
use tiller_protocol::Event;

use super::{
    Api,
    error::ApiError,
    inputs::{LastEventId, Path},
    openapi::{Documented, Operation},
    runs::RunPath,
};

/// Well within the time for which a run waits for a follower to come back.
const RECONNECT: Duration = Duration::from_millis(500);

pub struct Events(Follower);

pub async fn follow(
    State(api): State<Api>,
    Path(RunPath { run }): Path<RunPath>,
    LastEventId(after): LastEventId,
) -> Result<Events, ApiError> {
    Ok(Events(api.tasks.follow(run, after).await?))
}

impl IntoResponse for Events {
    fn into_response(self) -> Response {
        // An EventSource connects again whenever a stream ends, until it is given a 204.
        if self.0.is_done() {
            return NoContent.into_response();
        }
        let opening = stream::iter([Ok(sse::Event::default().retry(RECONNECT))]);
        Sse::new(opening.chain(stream::try_unfold(self.0, next))).keep_alive(KeepAlive::default()).into_response()
    }
}

/// An error breaks the connection. The client's next request then gets it as a reply.
async fn next(mut follower: Follower) -> Result<Option<(sse::Event, Follower)>, BoxError> {
    match follower.next().await {
        Ok(Some(event)) => Ok(Some((sse::Event::default().id(event.seq.to_string()).json_data(&event)?, follower))),
        Ok(None) | Err(TaskError::Closing) => Ok(None),
        Err(error) => Err(error.code().into()),
    }
}

impl Documented for Events {
    fn document(operation: &mut Operation<'_>) {
        let description =
            "Each message's `data` fits the schema, and its `id` is the `seq`. It ends after `run_finished`.";
        operation.reply::<Event>(200, "text/event-stream", description);
        operation.response(204, "The run has ended, and has no event after `Last-Event-ID`.");
    }
}
