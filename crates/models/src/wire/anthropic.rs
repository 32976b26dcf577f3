//! Anthropic's Messages API.

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{Access, Call, Wire, images, text_of, without};
use crate::{
    Message,
    address::Address,
    reply::{Counts, End, Reply},
};

pub(super) struct Anthropic;

impl Wire for Anthropic {
    fn access(&self) -> Access {
        Access {
            usual_origin: "https://api.anthropic.com",
            key_variables: ("ANTHROPIC_API_KEY", None),
            key_header: ("x-api-key", ""),
            headers: &[("anthropic-version", "2023-06-01")],
        }
    }

    fn base_path(&self, given: &str) -> String {
        format!("{}/v1", without(given, &["/messages", "/v1"]))
    }

    fn request(&self, call: Call<'_>) -> (Url, Value) {
        let messages: Vec<Value> = call.prompt.messages.iter().map(message).collect();
        let mut body =
            json!({"model": call.model, "max_tokens": call.max_tokens, "stream": true, "messages": messages});
        if !call.prompt.system.trim().is_empty() {
            let mut system = json!({"type": "text", "text": call.prompt.system});
            if !call.quirks.no_extras {
                system["cache_control"] = json!({"type": "ephemeral"});
            }
            body["system"] = json!([system]);
        }
        // Not a forced tool, which thinking models refuse.
        if let Some(schema) = call.schema {
            body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}});
        }
        (call.address.endpoint(&["messages"]), body)
    }

    fn read(&self, json: Value, reply: &mut Reply<'_>) -> serde_json::Result<bool> {
        if json.get("type").is_none() {
            return Ok(false);
        }
        match serde_json::from_value(json)? {
            Piece::Message(whole) => {
                read_message(whole, reply);
                reply.end.get_or_insert(End::Complete);
            }
            Piece::MessageStart { message } => read_message(message, reply),
            Piece::ContentBlockStart { content_block: block } | Piece::ContentBlockDelta { delta: block } => {
                read_block(block, reply);
            }
            Piece::MessageDelta { delta, usage } => read_message(Said { usage, ..delta }, reply),
            Piece::MessageStop => drop(reply.end.get_or_insert(End::Complete)),
            Piece::Other => {}
        }
        Ok(true)
    }

    fn models_url(&self, address: &Address) -> Url {
        let mut url = address.endpoint(&["models"]);
        url.query_pairs_mut().append_pair("limit", "1000");
        url
    }

    fn model_names(&self, listing: Value) -> serde_json::Result<Vec<String>> {
        let models = serde_json::from_value::<Listing>(listing)?.data.into_iter();
        Ok(models.filter(|model| model.lifecycle.as_deref() != Some("retired")).map(|model| model.id).collect())
    }

    /// Images beyond about 1.15 megapixels are scaled, and coordinates come back in the scaled image's pixels.
    fn image_limit(&self) -> u32 {
        1072
    }
}

fn message(message: &Message) -> Value {
    let image = |data| json!({"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": data}});
    let blocks: Vec<Value> =
        images(message).map(image).chain([json!({"type": "text", "text": text_of(message)})]).collect();
    json!({"role": message.role, "content": blocks})
}

fn read_block(block: Block, reply: &mut Reply<'_>) {
    reply.add_thinking(&block.thinking.unwrap_or_default());
    reply.add_text(&block.text.unwrap_or_default());
}

fn read_message(said: Said, reply: &mut Reply<'_>) {
    said.content.into_iter().flatten().for_each(|block| read_block(block, reply));
    if let Some(usage) = said.usage {
        reply.count(Counts {
            input: usage.input_tokens,
            cached: usage.cache_read_input_tokens,
            cache_written: usage.cache_creation_input_tokens,
            output: usage.output_tokens,
            cache_apart: true,
        });
    }
    reply.end = match said.stop_reason.as_deref() {
        None | Some("") => return,
        Some("max_tokens" | "model_context_window_exceeded" | "pause_turn") => Some(End::Truncated),
        Some("refusal") => Some(End::Declined("it gave the stop reason \"refusal\"".to_owned())),
        Some(_) => Some(End::Complete),
    };
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Piece {
    Message(Said),
    MessageStart {
        message: Said,
    },
    ContentBlockStart {
        content_block: Block,
    },
    ContentBlockDelta {
        delta: Block,
    },
    MessageDelta {
        delta: Said,
        usage: Option<TokenUsage>,
    },
    MessageStop,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Said {
    content: Option<Vec<Block>>,
    stop_reason: Option<String>,
    usage: Option<TokenUsage>,
}

#[derive(Deserialize)]
struct Block {
    text: Option<String>,
    thinking: Option<String>,
}

#[derive(Deserialize)]
struct TokenUsage {
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    cache_creation_input_tokens: Option<u64>,
}

#[derive(Deserialize)]
struct Listing {
    data: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: String,
    lifecycle: Option<String>,
}
