//! The real client against a scripted HTTP server.

mod connections;
mod failures;
mod formats;
mod prices;
mod schemas;
mod scripted;

use std::{path::Path, time::Duration};

use scripted::{Answer, Scripted};
use serde_json::{Value, json};
use tiller_protocol::{ModelChoice, NetworkSettings, Provider};

use crate::{Client, Completion, Message, ModelError, Prices, Progress, Prompt};

const KEY: &str = "sk-test-0123456789abcdef";

fn built_in_prices() -> Prices {
    Prices::load(Path::new("no-such-file.json")).unwrap()
}

fn choice(provider: Provider, name: &str, base_url: Option<&str>) -> ModelChoice {
    ModelChoice { provider, name: name.to_owned(), base_url: base_url.map(str::to_owned) }
}

fn client_at(provider: Provider, url: &str, key: Option<&str>) -> Client {
    let choice = choice(provider, "m", Some(url));
    let mut client = Client::new(choice, key.map(Into::into), &built_in_prices(), &NetworkSettings::default()).unwrap();
    client.server.patience.first_wait = Duration::from_millis(1);
    client
}

async fn serve(provider: Provider, answers: impl IntoIterator<Item = Answer>) -> (Scripted, Client) {
    let server = Scripted::serve(answers).await;
    let client = client_at(provider, &server.url, Some(KEY));
    (server, client)
}

fn schema() -> Value {
    json!({"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": false})
}

fn prompt() -> Prompt {
    let messages = vec![Message::user("Hi")];
    Prompt { system: "Be brief.".to_owned(), messages, schema: Some(schema()), max_output_tokens: 100 }
}

fn prompt_with_image() -> Prompt {
    let look = Message { images: vec![b"jpeg".to_vec()], ..Message::user("Look") };
    Prompt { messages: vec![Message::user("Hi"), Message::assistant(""), look], ..prompt() }
}

#[derive(Debug, Default)]
struct Heard {
    text: Vec<String>,
    thinking: String,
    waits: Vec<Duration>,
    whys: Vec<String>,
}

async fn call(client: &Client, prompt: &Prompt) -> (Result<Completion, ModelError>, Heard) {
    let mut heard = Heard::default();
    let mut listen = |progress: Progress<'_>| match progress {
        Progress::Text(text) => heard.text.push(text.to_owned()),
        Progress::Thinking(text) => heard.thinking.push_str(text),
        Progress::Retrying { why, wait } => {
            heard.waits.push(wait);
            heard.whys.push(why);
        }
    };
    (client.complete(prompt, &mut listen).await, heard)
}

/// A reply that thinks "Hm" and says "Hello", for 100 tokens in (60 of them cached, where that is told) and 7 out.
/// Without its last two pieces it has not ended.
fn pieces(provider: Provider) -> Vec<Value> {
    match provider {
        Provider::OpenAi => vec![
            json!({"choices": [{"delta": {"role": "assistant", "content": null, "reasoning_content": "Hm"}}], "usage": null}),
            json!({"choices": [{"delta": {"content": "Hel"}, "finish_reason": null}], "obfuscation": "x"}),
            json!({"choices": [{"delta": {"content": "lo"}, "finish_reason": "stop"}]}),
            json!({"choices": [], "usage": {
                "prompt_tokens": 100, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 60},
            }}),
        ],
        Provider::Anthropic => vec![
            json!({"type": "message_start", "message": {"type": "message", "content": [], "stop_reason": null, "usage": {
                "input_tokens": 30, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 10, "output_tokens": 1,
            }}}),
            json!({"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": ""}}),
            json!({"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "Hm"}}),
            json!({"type": "content_block_delta", "index": 0, "delta": {"type": "signature_delta", "signature": "x"}}),
            json!({"type": "content_block_stop", "index": 0}),
            json!({"type": "ping"}),
            json!({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "Hel"}}),
            json!({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "lo"}}),
            json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 7}}),
            json!({"type": "message_stop"}),
        ],
        Provider::Gemini => vec![
            json!({"candidates": [{"content": {"parts": [{"text": "Hm", "thought": true}, {"text": "Hel"}]}}]}),
            json!({"candidates": [{"content": {"parts": [{"text": "lo", "thoughtSignature": "x"}]}, "finishReason": "STOP"}]}),
            json!({"usageMetadata": {
                "promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 4, "thoughtsTokenCount": 3,
            }}),
        ],
        Provider::Ollama => vec![
            json!({"message": {"role": "assistant", "content": "", "thinking": "Hm"}, "done": false}),
            json!({"message": {"content": "Hel"}, "done": false}),
            json!({"message": {"content": "lo"}, "done": false}),
            json!({"message": {"content": ""}, "done": true, "done_reason": "stop", "prompt_eval_count": 100, "eval_count": 7}),
        ],
    }
}

/// The reply up to somewhere in its text.
fn first_pieces(provider: Provider) -> Vec<Value> {
    let mut pieces = pieces(provider);
    pieces.truncate(pieces.len() - 2);
    pieces
}

fn stream(provider: Provider, pieces: &[Value]) -> Answer {
    let frame = |piece: &Value| match provider {
        Provider::Ollama => format!("{piece}\n"),
        Provider::Anthropic => format!("event: {}\ndata: {piece}\n\n", piece["type"].as_str().unwrap()),
        Provider::Gemini => format!("data: {piece}\r\n\r\n"),
        Provider::OpenAi => format!("data: {piece}\n\n"),
    };
    Answer::text(200, pieces.iter().map(frame).collect::<String>())
}

fn hello(provider: Provider) -> Answer {
    stream(provider, &pieces(provider))
}
