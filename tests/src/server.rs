//! A loopback HTTP server that hands every request to one function.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, Query},
    http::{HeaderMap, Method, Uri},
};
use socket2::{Domain, Socket, Type};
use tokio::{runtime::Runtime, task::AbortHandle};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime for the test servers"));

#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub query: HashMap<String, String>,
    pub headers: HeaderMap,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

#[derive(Debug, Clone)]
pub struct Response {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    delay: Duration,
}

impl Response {
    pub fn new(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, headers: Vec::new(), body: body.into(), delay: Duration::ZERO }
            .header("content-type", content_type)
            .header("cache-control", "no-store")
    }

    /// A page in which `report(text)` is defined.
    pub fn html(body: &str) -> Self {
        const HEAD: &str = "<!doctype html><script>report = text => navigator.sendBeacon('/_report', text)</script>";
        Self::new("text/html; charset=utf-8", format!("{HEAD}{body}"))
    }

    pub fn json(body: &serde_json::Value) -> Self {
        Self::new("application/json", body.to_string())
    }

    pub fn redirect(to: &str) -> Self {
        Self::new("text/plain", "").status(302).header("location", to)
    }

    pub fn status(mut self, status: u16) -> Self {
        self.status = status;
        self
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn after(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    /// Is not sent within any test's life.
    pub fn never() -> Self {
        Self::html("").after(Duration::from_secs(3600))
    }

    async fn send(self) -> axum::response::Response {
        tokio::time::sleep(self.delay).await;
        let head = axum::response::Response::builder().status(self.status);
        let head = self.headers.into_iter().fold(head, |head, (name, value)| head.header(name, value));
        head.body(Body::from(self.body)).expect("a valid response")
    }
}

pub(crate) struct Server {
    pub port: u16,
    task: AbortHandle,
}

impl Server {
    pub fn start(answer: impl Fn(Request) -> Response + Send + Sync + 'static) -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a free port");
        listener.set_nonblocking(true).expect("a non-blocking socket");
        let port = listener.local_addr().expect("the port").port();
        let answer = Arc::new(answer);
        let handler = move |method: Method, uri: Uri, Query(query), headers, body: Bytes| {
            let body = String::from_utf8_lossy(&body).into_owned();
            answer(Request { method: method.to_string(), path: uri.path().to_owned(), query, headers, body }).send()
        };
        let app = axum::Router::new().fallback(handler).layer(DefaultBodyLimit::disable());
        let task = RUNTIME.spawn(async move {
            let listener = tokio::net::TcpListener::from_std(listener).expect("a listener");
            axum::serve(listener, app).await.expect("the server runs");
        });
        Self { port, task: task.abort_handle() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// A port that refuses connections, and that no other test can take while this lasts.
pub fn closed_port() -> Socket {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).expect("a socket");
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).expect("a free port");
    socket
}

/// Whether `holds` comes true in time. That is generous, since only a test that fails waits it out.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !holds() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}
