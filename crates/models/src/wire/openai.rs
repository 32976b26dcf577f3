//! OpenAI's chat completions, which most other servers speak too.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{Access, BEARER, Call, Wire, images, text_of, without};
use crate::{
    Message,
    address::Address,
    reply::{Counts, End, Reply},
    schema,
};

/// The list does not say what a model is for, so these are told by their names.
const NOT_FOR_CHAT: [&str; 9] =
    ["embed", "whisper", "tts", "dall-e", "moderation", "gpt-image", "realtime", "transcribe", "sora"];

pub(super) struct OpenAi;

impl Wire for OpenAi {
    fn access(&self) -> Access {
        Access {
            usual_origin: "https://api.openai.com",
            key_variables: ("OPENAI_API_KEY", None),
            key_header: BEARER,
            headers: &[],
        }
    }

    fn base_path(&self, given: &str) -> String {
        if given.is_empty() { "/v1" } else { without(given, &["/chat/completions"]) }.to_owned()
    }

    fn request(&self, call: Call<'_>) -> (Url, Value) {
        let Call { prompt, quirks, .. } = call;
        let cache_hints = call.address.is_usual() && !quirks.no_extras;
        let mut messages = Vec::new();
        if !prompt.system.is_empty() {
            // The models that bill for cache writes are those that cache up to a breakpoint.
            let content = if cache_hints && call.bills_cache_writes {
                json!([{"type": "text", "text": prompt.system, "prompt_cache_breakpoint": {"mode": "explicit"}}])
            } else {
                json!(prompt.system)
            };
            messages.push(json!({"role": "system", "content": content}));
        }
        messages.extend(prompt.messages.iter().map(message));

        let mut body = json!({"model": call.model, "messages": messages, "stream": true});
        // OpenAI's reasoning models refuse the old name, and some compatible servers silently ignore the new one.
        let new_name = call.address.is_usual() != quirks.other_limit_name;
        body[if new_name { "max_completion_tokens" } else { "max_tokens" }] = json!(call.max_tokens);
        if !quirks.no_extras {
            body["stream_options"] = json!({"include_usage": true});
        }
        if cache_hints {
            let mut hasher = DefaultHasher::new();
            prompt.system.hash(&mut hasher);
            body["prompt_cache_key"] = json!(format!("tiller-{:x}", hasher.finish()));
        }
        if let Some(schema) = call.schema {
            let format = json!({"name": "reply", "strict": schema::count_optional(&schema) == 0, "schema": schema});
            body["response_format"] = json!({"type": "json_schema", "json_schema": format});
        }
        (call.address.endpoint(&["chat", "completions"]), body)
    }

    fn read(&self, json: Value, reply: &mut Reply<'_>) -> serde_json::Result<bool> {
        let chunk: Chunk = serde_json::from_value(json)?;
        if let Some(usage) = chunk.usage {
            let details = usage.prompt_tokens_details.unwrap_or_default();
            reply.count(Counts {
                input: usage.prompt_tokens,
                cached: details.cached_tokens,
                cache_written: details.cache_write_tokens,
                output: usage.completion_tokens,
                cache_apart: false,
            });
        }
        let Some(choices) = chunk.choices else { return Ok(false) };
        let Some(choice) = choices.into_iter().next() else { return Ok(true) };
        let whole = choice.delta.is_none() && choice.message.is_some();
        let said = choice.delta.or(choice.message).unwrap_or_default();
        reply.add_thinking(&said.reasoning_content.or(said.reasoning).unwrap_or_default());
        match said.content {
            Some(Content::Text(text)) => reply.add_text(&text),
            Some(Content::Parts(parts)) => {
                parts.into_iter().filter_map(|part| part.text).for_each(|text| reply.add_text(&text))
            }
            None => {}
        }
        let refusal = said.refusal.unwrap_or_default();
        match (&mut reply.end, choice.finish_reason.as_deref().unwrap_or_default()) {
            (Some(End::Declined(so_far)), _) => so_far.push_str(&refusal),
            (end, _) if !refusal.is_empty() => *end = Some(End::Declined(refusal)),
            (end, "content_filter") => *end = Some(End::Declined("a content filter stopped it".to_owned())),
            (end, "length") => *end = Some(End::Truncated),
            (_, "") if !whole => {}
            (end, _) => *end = end.take().or(Some(End::Complete)),
        }
        Ok(true)
    }

    fn models_url(&self, address: &Address) -> Url {
        address.endpoint(&["models"])
    }

    fn model_names(&self, listing: Value) -> serde_json::Result<Vec<String>> {
        let (Listing::Wrapped { data } | Listing::Bare(data)) = serde_json::from_value(listing)?;
        let names = data.into_iter().map(|model| model.id);
        Ok(names.filter(|name| !NOT_FOR_CHAT.iter().any(|word| name.contains(word))).collect())
    }

    /// The shorter edge is scaled to 768 at most, which this meets at 4:3 and wider.
    fn image_limit(&self) -> u32 {
        1024
    }
}

fn message(message: &Message) -> Value {
    // Servers without vision may take only a string.
    if message.images.is_empty() {
        return json!({"role": message.role, "content": text_of(message)});
    }
    let image = |data| json!({"type": "image_url", "image_url": {"url": format!("data:image/jpeg;base64,{data}")}});
    let parts: Vec<Value> =
        images(message).map(image).chain([json!({"type": "text", "text": text_of(message)})]).collect();
    json!({"role": message.role, "content": parts})
}

#[derive(Deserialize)]
struct Chunk {
    choices: Option<Vec<Choice>>,
    usage: Option<TokenUsage>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Said>,
    message: Option<Said>,
    finish_reason: Option<String>,
}

#[derive(Default, Deserialize)]
struct Said {
    content: Option<Content>,
    refusal: Option<String>,
    /// The name in llama.cpp and DeepSeek.
    reasoning_content: Option<String>,
    /// The name in Ollama and OpenRouter.
    reasoning: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
}

#[derive(Deserialize)]
struct TokenUsage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
    prompt_tokens_details: Option<PromptDetails>,
}

#[derive(Default, Deserialize)]
struct PromptDetails {
    cached_tokens: Option<u64>,
    cache_write_tokens: Option<u64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "its reply is not a list of models")]
enum Listing {
    Wrapped { data: Vec<Listed> },
    Bare(Vec<Listed>),
}

#[derive(Deserialize)]
struct Listed {
    id: String,
}
