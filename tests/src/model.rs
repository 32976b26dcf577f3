//! A scripted model behind an OpenAI-compatible server, so that Tiller's real client is always under test.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::server::{Response, Server};

pub struct Model {
    requests: Arc<Mutex<Vec<ModelRequest>>>,
    server: Server,
}

#[derive(Debug, Clone)]
pub struct ModelRequest {
    /// Counted from 0.
    pub number: usize,
    pub authorization: Option<String>,
    pub body: Value,
}

impl Model {
    /// Gives these replies in order, and then the last again and again.
    pub fn scripted(replies: impl IntoIterator<Item = Response>) -> Self {
        let replies: Vec<_> = replies.into_iter().collect();
        Self::answering(move |request| replies[request.number.min(replies.len() - 1)].clone())
    }

    pub fn answering(answer: impl Fn(&ModelRequest) -> Response + Send + Sync + 'static) -> Self {
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&requests);
        let server = Server::start(move |request| match request.path.as_str() {
            "/v1/models" => Response::json(&json!({"object": "list", "data": [{"id": "scripted", "object": "model"}]})),
            "/v1/chat/completions" => {
                let mut seen = seen.lock();
                let request = ModelRequest {
                    number: seen.len(),
                    authorization: request.header("authorization").map(str::to_owned),
                    body: serde_json::from_str(&request.body).expect("a JSON request"),
                };
                seen.push(request.clone());
                answer(&request)
            }
            _ => Response::json(&json!({})).status(404),
        });
        Self { requests, server }
    }

    pub fn base_url(&self) -> String {
        format!("http://127.0.0.1:{}/v1", self.server.port)
    }

    pub fn requests(&self) -> Vec<ModelRequest> {
        self.requests.lock().clone()
    }
}

impl ModelRequest {
    pub fn model(&self) -> &str {
        self.body["model"].as_str().unwrap_or_default()
    }

    pub fn system(&self) -> String {
        self.texts(|role| matches!(role, "system" | "developer"))
    }

    /// All the text but the system prompt.
    pub fn text(&self) -> String {
        self.texts(|role| !matches!(role, "system" | "developer"))
    }

    pub fn images(&self) -> Vec<image::RgbImage> {
        let parts = self.messages().filter_map(|message| message["content"].as_array()).flatten();
        let encoded = parts.filter_map(|part| Some(part["image_url"]["url"].as_str()?.split_once(',')?.1));
        let decode = |text| image::load_from_memory(&BASE64_STANDARD.decode(text).expect("base64"));
        encoded.map(|text| decode(text).expect("an image").into_rgb8()).collect()
    }

    fn messages(&self) -> impl Iterator<Item = &Value> {
        self.body["messages"].as_array().into_iter().flatten()
    }

    fn texts(&self, wanted: impl Fn(&str) -> bool) -> String {
        let messages = self.messages().filter(|message| message["role"].as_str().is_some_and(&wanted));
        let texts = messages.flat_map(|message| match &message["content"] {
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            content => Vec::from_iter(content.as_str()),
        });
        texts.collect::<Vec<_>>().join("\n")
    }
}

impl Response {
    /// A model's reply, streamed in two pieces, that reports 1,000 tokens read and 50 written.
    pub fn says(text: impl ToString) -> Self {
        Self::says_using(text, 1000, 50)
    }

    pub fn says_using(text: impl ToString, input_tokens: u64, output_tokens: u64) -> Self {
        let text = text.to_string();
        let (start, end) = text.split_at(text.floor_char_boundary(text.len() / 2));
        let chunks = [
            json!({"choices": [{"index": 0, "delta": {"role": "assistant", "content": start}}]}),
            json!({"choices": [{"index": 0, "delta": {"content": end}, "finish_reason": "stop"}]}),
            json!({"choices": [], "usage": {"prompt_tokens": input_tokens, "completion_tokens": output_tokens}}),
        ];
        let stream: String = chunks.iter().map(|chunk| format!("data: {chunk}\n\n")).collect();
        Self::new("text/event-stream", stream + "data: [DONE]\n\n")
    }
}

/// One action of a planner's reply. An empty target or value is left out.
pub fn act(action: &str, target: &str, value: &str) -> Value {
    let fields = [("action", action), ("target", target), ("value", value)];
    fields.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// A planner's reply.
pub fn plan(actions: impl IntoIterator<Item = Value>) -> Response {
    Response::says(json!({"reasoning": "This is what the goal needs next.", "actions": Vec::from_iter(actions)}))
}

/// A planner's reply that claims success.
pub fn done(evidence: &str, answer: &str) -> Response {
    plan([act("done", evidence, answer)])
}
