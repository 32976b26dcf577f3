//! A server that gives its answers in order, repeating the last, and keeps the requests.

use std::{io, sync::Arc};

use axum::{
    Router,
    body::{Body, Bytes},
    http::{HeaderMap, Method, Uri},
    response::Response,
};
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::{net::TcpListener, sync::Notify};

#[derive(Clone, Copy)]
pub enum Then {
    End,
    /// Drops the connection in the middle of the body.
    Cut,
    Hang,
    Repeat,
}

#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Bytes,
    then: Then,
}

impl Answer {
    pub fn text(status: u16, body: impl Into<String>) -> Self {
        Self { status, headers: Vec::new(), body: body.into().into(), then: Then::End }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::text(status, format!("{body:#}"))
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }
}

#[derive(Clone)]
pub struct Request {
    /// As in "POST /v1/messages".
    pub line: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Scripted {
    pub url: String,
    /// Notified when a client leaves an answer that hangs.
    pub left: Arc<Notify>,
    requests: Arc<Mutex<Vec<Request>>>,
}

struct NotifyOnDrop(Arc<Notify>);

impl Drop for NotifyOnDrop {
    fn drop(&mut self) {
        self.0.notify_one();
    }
}

impl Scripted {
    pub async fn serve(answers: impl IntoIterator<Item = Answer>) -> Self {
        let answers: Vec<Answer> = answers.into_iter().collect();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, left: Arc::default(), requests: Arc::default() };
        let (requests, left) = (server.requests.clone(), server.left.clone());
        let handle = move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let mut requests = requests.lock();
            let answer = answers[requests.len().min(answers.len() - 1)].clone();
            let body = serde_json::from_slice(&body).unwrap_or_default();
            requests.push(Request { line: format!("{method} {uri}"), headers, body });
            respond(answer, left)
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(handle)).into_future());
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().clone()
    }

    /// What each request had at a JSON pointer.
    pub fn sent(&self, pointer: &str) -> Vec<Option<Value>> {
        self.requests().iter().map(|request| request.body.pointer(pointer).cloned()).collect()
    }
}

fn respond(answer: Answer, left: Arc<Notify>) -> Response {
    let first = stream::iter([io::Result::Ok(answer.body.clone())]);
    let body = match answer.then {
        Then::End => Body::from(answer.body),
        Then::Repeat => Body::from_stream(stream::repeat(answer.body).map(io::Result::Ok)),
        Then::Cut => Body::from_stream(first.chain(stream::once(async {
            // Lets what came before be sent.
            tokio::task::yield_now().await;
            Err(io::Error::other("cut"))
        }))),
        Then::Hang => Body::from_stream(first.chain(stream::once(async move {
            let _notify = NotifyOnDrop(left);
            std::future::pending().await
        }))),
    };
    let head = answer.headers.into_iter().fold(Response::builder(), |head, (name, value)| head.header(name, value));
    head.status(answer.status).body(body).unwrap()
}
