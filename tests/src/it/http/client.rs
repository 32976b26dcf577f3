//! A running `tiller serve`, and the calls that a script makes to it.

use std::time::Duration;

use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use tiller_tests::{Output, Running, Tiller};

pub struct Served {
    pub url: String,
    pub token: String,
    program: Running,
    client: Client,
}

impl Served {
    /// A `Tiller` that sets the token must set it to `open-sesame`.
    pub fn start(tiller: &Tiller, options: &[&str]) -> Self {
        let mut program = tiller.start(&[&["serve", "--port", "0", "--json"], options].concat());
        let Some(line) = program.line() else { panic!("{:?}", program.finish()) };
        let said: Value = serde_json::from_str(&line).expect("JSON");
        #[expect(deprecated, reason = "the client wants its TLS set up even for plain HTTP")]
        rustls::crypto::ring::default_provider().install_default().ok();
        Self {
            url: said["url"].as_str().expect("its address").to_owned(),
            token: said["token"].as_str().unwrap_or("open-sesame").to_owned(),
            client: Client::builder().no_proxy().timeout(Duration::from_secs(300)).build().expect("a client"),
            program,
        }
    }

    pub fn end(self, signal: &str) -> Output {
        self.program.signal(signal);
        self.program.finish()
    }

    pub fn to_get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url)).bearer_auth(&self.token)
    }

    pub fn to_post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.client.post(format!("{}{path}", self.url)).bearer_auth(&self.token).json(body)
    }

    pub async fn get(&self, path: &str) -> Value {
        let (status, body) = json(self.to_get(path)).await;
        assert_eq!(status, 200, "{body}");
        body
    }

    pub async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        json(self.to_post(path, &body)).await
    }

    pub async fn refusal(&self, path: &str, body: Value) -> (u16, String) {
        code(self.post(path, body).await)
    }

    pub async fn task(&self, body: Value) -> Value {
        let (status, reply) = self.post("/api/agent/task", body).await;
        assert_eq!(status, 200, "{reply}");
        reply
    }

    pub async fn start_run(&self, body: Value) -> String {
        let (status, reply) = self.post("/api/runs", body).await;
        assert_eq!(status, 202, "{reply}");
        reply["run"].as_str().expect("an id").to_owned()
    }

    pub async fn result(&self, run: &str) -> Value {
        self.get(&format!("/api/runs/{run}?wait=true")).await["result"].take()
    }

    /// Asks until the reply is as wanted.
    pub async fn poll(&self, path: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..1200 {
            let reply = self.get(path).await;
            if wanted(&reply) {
                return reply;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("{path} stays {}", self.get(path).await)
    }

    pub async fn follow(&self, run: &str, last: Option<&Value>) -> Stream {
        let request = self.to_get(&format!("/api/runs/{run}/events"));
        let request =
            last.iter().fold(request, |request, last| request.header("last-event-id", last["seq"].to_string()));
        let response = request.send().await.expect("a reply");
        assert_eq!(response.status(), 200);
        Stream { response, unread: Vec::new(), seen: Vec::new() }
    }
}

/// An empty body is `null`.
pub async fn json(request: RequestBuilder) -> (u16, Value) {
    let reply = request.send().await.expect("a reply");
    let status = reply.status().as_u16();
    let text = reply.text().await.expect("a body");
    (status, if text.is_empty() { Value::Null } else { serde_json::from_str(&text).expect("JSON") })
}

pub fn code((status, body): (u16, Value)) -> (u16, String) {
    (status, body["error"]["code"].as_str().map_or_else(|| body.to_string(), str::to_owned))
}

/// Dropping it hangs up.
pub struct Stream {
    response: Response,
    unread: Vec<u8>,
    seen: Vec<Value>,
}

impl Stream {
    pub async fn until(&mut self, kind: &str) -> Value {
        while let Some(event) = self.next().await {
            if event["type"] == kind {
                return event;
            }
        }
        panic!("no {kind} in {:#?}", self.seen)
    }

    /// Hangs up, and gives the events so far.
    pub fn leave(self) -> Vec<Value> {
        self.seen
    }

    /// Reads until the server ends the stream.
    pub async fn all(mut self) -> Vec<Value> {
        while self.next().await.is_some() {}
        self.seen
    }

    async fn next(&mut self) -> Option<Value> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(self.response.chunk().await.expect("an unbroken stream")?);
                continue;
            };
            let message = String::from_utf8(self.unread.drain(..end + 2).collect()).expect("UTF-8");
            let field = |name: &str| message.lines().find_map(|line| line.strip_prefix(name));
            if let Some(data) = field("data: ") {
                let event: Value = serde_json::from_str(data).expect("JSON");
                assert_eq!(field("id: "), Some(event["seq"].to_string().as_str()));
                self.seen.push(event.clone());
                return Some(event);
            }
        }
    }
}
