//! Ollama's own API, the only one of its three that can set the size of the context.

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{Access, BEARER, Call, Wire, images, text_of, without};
use crate::{
    address::Address,
    reply::{Counts, End, Reply},
};

/// Holds a full observation, so most runs never make Ollama load the model a second time.
const LEAST_CONTEXT: u64 = 16_384;

pub(super) struct Ollama;

impl Wire for Ollama {
    fn access(&self) -> Access {
        Access {
            usual_origin: "http://127.0.0.1:11434",
            key_variables: ("OLLAMA_API_KEY", None),
            key_header: BEARER,
            headers: &[],
        }
    }

    fn base_path(&self, given: &str) -> String {
        format!("{}/api", without(given, &["/chat", "/api", "/v1"]))
    }

    fn request(&self, call: Call<'_>) -> (Url, Value) {
        let mut messages = Vec::new();
        if !call.prompt.system.is_empty() {
            messages.push(json!({"role": "system", "content": call.prompt.system}));
        }
        for message in &call.prompt.messages {
            let mut written = json!({"role": message.role, "content": text_of(message)});
            if !message.images.is_empty() {
                written["images"] = images(message).collect();
            }
            messages.push(written);
        }
        let context = call.quirks.context_tokens.next_power_of_two().max(LEAST_CONTEXT);
        let mut body = json!({
            "model": call.model,
            "messages": messages,
            "stream": true,
            // Left alone, Ollama silently drops what does not fit in a context of 4,096 tokens.
            "truncate": false,
            "shift": false,
            "options": {"num_ctx": context, "num_predict": call.max_tokens},
        });
        if let Some(schema) = call.schema {
            body["format"] = schema;
        }
        (call.address.endpoint(&["chat"]), body)
    }

    fn read(&self, json: Value, reply: &mut Reply<'_>) -> serde_json::Result<bool> {
        let line: Line = serde_json::from_value(json)?;
        reply.add_thinking(&line.message.thinking);
        reply.add_text(&line.message.content);
        reply.count(Counts { input: line.prompt_eval_count, output: line.eval_count, ..Counts::default() });
        if line.done == Some(true) {
            reply.end = Some(if line.done_reason == "length" { End::Truncated } else { End::Complete });
        }
        Ok(line.done.is_some())
    }

    fn models_url(&self, address: &Address) -> Url {
        address.endpoint(&["tags"])
    }

    fn model_names(&self, listing: Value) -> serde_json::Result<Vec<String>> {
        Ok(serde_json::from_value::<Listing>(listing)?.models.into_iter().map(|model| model.name).collect())
    }

    /// It differs by model, and Ollama does not say.
    fn image_limit(&self) -> u32 {
        1024
    }
}

pub(crate) fn show(address: &Address, model: &str) -> (Url, Value) {
    (address.endpoint(&["show"]), json!({"model": model}))
}

pub(crate) fn has_vision(shown: &Value) -> bool {
    shown["capabilities"].as_array().is_some_and(|all| all.iter().any(|capability| capability == "vision"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    message: Said,
    done: Option<bool>,
    done_reason: String,
    prompt_eval_count: Option<u64>,
    eval_count: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Said {
    content: String,
    thinking: String,
}

#[derive(Deserialize)]
struct Listing {
    models: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
}
