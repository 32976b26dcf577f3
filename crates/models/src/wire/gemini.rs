//! The Gemini API. It caches a repeated prefix by itself.

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{Access, Call, Wire, images, text_of, without};
use crate::{
    Message, Role,
    address::Address,
    reply::{Counts, End, Reply},
};

pub(super) struct Gemini;

impl Wire for Gemini {
    fn access(&self) -> Access {
        Access {
            usual_origin: "https://generativelanguage.googleapis.com",
            key_variables: ("GEMINI_API_KEY", Some("GOOGLE_API_KEY")),
            key_header: ("x-goog-api-key", ""),
            headers: &[],
        }
    }

    fn base_path(&self, given: &str) -> String {
        if given.ends_with("/v1") || given.ends_with("/v1alpha") {
            return given.to_owned();
        }
        format!("{}/v1beta", without(given, &["/models", "/v1beta"]))
    }

    fn request(&self, call: Call<'_>) -> (Url, Value) {
        let mut config = json!({"maxOutputTokens": call.max_tokens});
        if !call.quirks.no_extras {
            config["thinkingConfig"] = json!({"includeThoughts": true});
        }
        if let Some(schema) = call.schema {
            config["responseMimeType"] = json!("application/json");
            config["responseJsonSchema"] = schema;
        }
        let contents: Vec<Value> = call.prompt.messages.iter().map(message).collect();
        let mut body = json!({"contents": contents, "generationConfig": config});
        if !call.prompt.system.trim().is_empty() {
            body["systemInstruction"] = json!({"parts": [{"text": call.prompt.system}]});
        }
        let mut url = call.address.endpoint(&["models", &format!("{}:streamGenerateContent", short(call.model))]);
        url.query_pairs_mut().append_pair("alt", "sse");
        (url, body)
    }

    fn read(&self, json: Value, reply: &mut Reply<'_>) -> serde_json::Result<bool> {
        // A gateway that drops `alt=sse` gets the whole stream as one array.
        if let Value::Array(chunks) = json {
            return chunks.into_iter().try_fold(false, |known, chunk| Ok(self.read(chunk, reply)? || known));
        }
        let chunk: Chunk = serde_json::from_value(json)?;
        let known = chunk.candidates.is_some() || chunk.usage_metadata.is_some();
        if let Some(usage) = chunk.usage_metadata {
            reply.count(Counts {
                input: Some(usage.prompt_token_count),
                cached: Some(usage.cached_content_token_count),
                output: Some(usage.candidates_token_count.saturating_add(usage.thoughts_token_count)),
                ..Counts::default()
            });
        }
        if let Some(reason) = chunk.prompt_feedback.and_then(|feedback| feedback.block_reason) {
            reply.end = Some(End::Declined(format!("the prompt was blocked as {reason}")));
        }
        let Some(candidate) = chunk.candidates.into_iter().flatten().next() else { return Ok(known) };
        for part in candidate.content.parts {
            if part.thought { reply.add_thinking(&part.text) } else { reply.add_text(&part.text) }
        }
        reply.end = match candidate.finish_reason.as_str() {
            "" | "FINISH_REASON_UNSPECIFIED" => return Ok(true),
            "MAX_TOKENS" => Some(End::Truncated),
            reason @ ("SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII"
            | "IMAGE_SAFETY") => Some(End::Declined(format!("it gave the finish reason {reason}"))),
            // After MALFORMED_RESPONSE and its like the text is unreadable, and the caller asks again.
            _ => Some(End::Complete),
        };
        Ok(true)
    }

    fn models_url(&self, address: &Address) -> Url {
        let mut url = address.endpoint(&["models"]);
        url.query_pairs_mut().append_pair("pageSize", "1000");
        url
    }

    fn model_names(&self, listing: Value) -> serde_json::Result<Vec<String>> {
        let chats =
            |model: &Listed| model.supported_generation_methods.iter().any(|method| method == "generateContent");
        let models = serde_json::from_value::<Listing>(listing)?.models;
        Ok(models.into_iter().filter(chats).map(|model| short(&model.name).to_owned()).collect())
    }

    /// Two of its 768-pixel tiles.
    fn image_limit(&self) -> u32 {
        1536
    }
}

fn short(model: &str) -> &str {
    model.strip_prefix("models/").unwrap_or(model)
}

fn message(message: &Message) -> Value {
    let image = |data| json!({"inlineData": {"mimeType": "image/jpeg", "data": data}});
    let parts: Vec<Value> = images(message).map(image).chain([json!({"text": text_of(message)})]).collect();
    json!({"role": if message.role == Role::User { "user" } else { "model" }, "parts": parts})
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Chunk {
    candidates: Option<Vec<Candidate>>,
    usage_metadata: Option<TokenUsage>,
    prompt_feedback: Option<Feedback>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Candidate {
    content: Content,
    finish_reason: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    parts: Vec<Part>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    text: String,
    thought: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TokenUsage {
    prompt_token_count: u64,
    cached_content_token_count: u64,
    candidates_token_count: u64,
    thoughts_token_count: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Feedback {
    block_reason: Option<String>,
}

#[derive(Deserialize)]
struct Listing {
    models: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    #[serde(default)]
    supported_generation_methods: Vec<String>,
}
