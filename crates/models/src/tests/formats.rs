//! What each provider is sent, and how its replies are read.

use super::*;
use crate::{
    Usage,
    address::Address,
    quirks::Quirks,
    wire::{self, Call},
};

async fn request_to(provider: Provider) -> scripted::Request {
    let (server, client) = serve(provider, [hello(provider)]).await;
    call(&client, &prompt_with_image()).await.0.unwrap();
    let [request] = server.requests().try_into().ok().unwrap();
    request
}

#[tokio::test]
async fn the_request_to_a_server_compatible_with_openai() {
    let request = request_to(Provider::OpenAi).await;
    assert_eq!(request.line, "POST /v1/chat/completions");
    assert_eq!(request.headers["authorization"], format!("Bearer {KEY}"));
    let wanted = json!({
        "model": "m", "stream": true, "max_tokens": 100, "stream_options": {"include_usage": true},
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": "(empty)"},
            {"role": "user", "content": [
                {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,anBlZw=="}},
                {"type": "text", "text": "Look"},
            ]},
        ],
        "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema()}},
    });
    assert_eq!(request.body, wanted);
}

#[test]
fn openai_itself_gets_the_new_limit_and_cache_hints_that_follow_the_system_prompt() {
    let address = Address::of(&choice(Provider::OpenAi, "m", None)).unwrap();
    let write = |prompt: &Prompt, bills_cache_writes| {
        let quirks = &Quirks::default();
        let call =
            Call { address: &address, model: "m", prompt, schema: None, max_tokens: 9, bills_cache_writes, quirks };
        wire::of(Provider::OpenAi).request(call).1
    };
    let (first, later) = (write(&prompt(), false), write(&prompt_with_image(), true));
    assert_eq!((&first["max_completion_tokens"], first.get("max_tokens")), (&json!(9), None));
    assert_eq!(first["prompt_cache_key"], later["prompt_cache_key"]);
    let other = write(&Prompt { system: "Be long.".to_owned(), ..prompt() }, false);
    assert_ne!(first["prompt_cache_key"], other["prompt_cache_key"]);
    assert_eq!(first["messages"][0]["content"], "Be brief.");
    assert_eq!(later["messages"][0]["content"][0]["prompt_cache_breakpoint"], json!({"mode": "explicit"}));
}

#[tokio::test]
async fn the_request_to_anthropic() {
    let request = request_to(Provider::Anthropic).await;
    assert_eq!(request.line, "POST /v1/messages");
    assert_eq!(request.headers["x-api-key"], KEY);
    assert_eq!(request.headers["anthropic-version"], "2023-06-01");
    let wanted = json!({
        "model": "m", "stream": true, "max_tokens": 100,
        "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": "Hi"}]},
            {"role": "assistant", "content": [{"type": "text", "text": "(empty)"}]},
            {"role": "user", "content": [
                {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": "anBlZw=="}},
                {"type": "text", "text": "Look"},
            ]},
        ],
        "output_config": {"format": {"type": "json_schema", "schema": schema()}},
    });
    assert_eq!(request.body, wanted);
}

#[tokio::test]
async fn the_request_to_gemini() {
    let request = request_to(Provider::Gemini).await;
    assert_eq!(request.line, "POST /v1beta/models/m:streamGenerateContent?alt=sse");
    assert_eq!(request.headers["x-goog-api-key"], KEY);
    let wanted = json!({
        "systemInstruction": {"parts": [{"text": "Be brief."}]},
        "contents": [
            {"role": "user", "parts": [{"text": "Hi"}]},
            {"role": "model", "parts": [{"text": "(empty)"}]},
            {"role": "user", "parts": [{"inlineData": {"mimeType": "image/jpeg", "data": "anBlZw=="}}, {"text": "Look"}]},
        ],
        "generationConfig": {
            "maxOutputTokens": 100, "thinkingConfig": {"includeThoughts": true},
            "responseMimeType": "application/json", "responseJsonSchema": schema(),
        },
    });
    assert_eq!(request.body, wanted);
}

#[tokio::test]
async fn the_request_to_ollama() {
    let request = request_to(Provider::Ollama).await;
    assert_eq!(request.line, "POST /api/chat");
    let wanted = json!({
        "model": "m", "stream": true, "truncate": false, "shift": false, "format": schema(),
        "options": {"num_ctx": 16384, "num_predict": 100},
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": "Hi"},
            {"role": "assistant", "content": "(empty)"},
            {"role": "user", "content": "Look", "images": ["anBlZw=="]},
        ],
    });
    assert_eq!(request.body, wanted);
}

#[tokio::test]
async fn a_local_model_gains_room_once_it_thinks_and_its_context_never_shrinks() {
    let (server, client) = serve(Provider::Ollama, [hello(Provider::Ollama)]).await;
    for prompt in [Prompt { system: "word ".repeat(10_000), ..prompt() }, prompt()] {
        call(&client, &prompt).await.0.unwrap();
    }
    let options = |num_predict| Some(json!({"num_ctx": 32768, "num_predict": num_predict}));
    assert_eq!(server.sent("/options"), [options(100), options(4196)]);
}

#[tokio::test]
async fn streams_give_text_thinking_and_token_counts() {
    for provider in Provider::ALL {
        let (_server, client) = serve(provider, [hello(provider)]).await;
        let (completion, heard) = call(&client, &prompt()).await;
        let local = provider == Provider::Ollama;
        let usage = Usage { input: 100, cached_input: if local { 0 } else { 60 }, output: 7 };
        let wanted = Completion { text: "Hello".to_owned(), usage, cost_usd: local.then_some(0.0), truncated: false };
        assert_eq!(completion.unwrap(), wanted, "{provider}");
        assert_eq!(heard.text, ["Hel", "lo"], "{provider}");
        assert_eq!(heard.thinking, "Hm", "{provider}");
    }
}

#[tokio::test]
async fn a_plain_json_body_is_read_too_and_missing_counts_are_estimated() {
    let candidate = json!({"candidates": [{"content": {"parts": [{"text": "Hello"}]}, "finishReason": "STOP"}]});
    let bodies = [
        (Provider::OpenAi, json!({"choices": [{"message": {"content": "Hello"}}], "usage": {"prompt_tokens": 0}})),
        (Provider::OpenAi, json!({"choices": [{"message": {"content": [{"type": "text", "text": "Hello"}]}}]})),
        (Provider::Anthropic, json!({"type": "message", "content": [{"type": "text", "text": "Hello"}]})),
        (Provider::Gemini, json!([candidate])),
        (Provider::Gemini, candidate),
        (Provider::Ollama, json!({"message": {"content": "Hello"}, "done": true})),
    ];
    for (provider, body) in bodies {
        let (_server, client) = serve(provider, [Answer::json(200, body)]).await;
        let completion = call(&client, &prompt()).await.0.unwrap();
        assert_eq!(completion.text, "Hello", "{provider}");
        assert_eq!(completion.usage, Usage { input: 8, cached_input: 0, output: 2 }, "{provider}");
    }
}

#[tokio::test]
async fn a_reply_that_hits_the_limit_says_so() {
    let ends = [
        (Provider::OpenAi, json!({"choices": [{"delta": {}, "finish_reason": "length"}]})),
        (Provider::Anthropic, json!({"type": "message_delta", "delta": {"stop_reason": "max_tokens"}})),
        (Provider::Gemini, json!({"candidates": [{"finishReason": "MAX_TOKENS"}]})),
        (Provider::Ollama, json!({"done": true, "done_reason": "length"})),
    ];
    for (provider, end) in ends {
        let (_server, client) =
            serve(provider, [stream(provider, &[first_pieces(provider), vec![end]].concat())]).await;
        let completion = call(&client, &prompt()).await.0.unwrap();
        assert!(completion.truncated && completion.text.starts_with("Hel"), "{provider}");
    }
}

#[tokio::test]
async fn a_model_that_declines_is_not_asked_again() {
    let refusal = |text| json!({"choices": [{"delta": {"refusal": text}}]});
    let stop = json!({"choices": [{"delta": {}, "finish_reason": "stop"}]});
    let replies = [
        (Provider::OpenAi, vec![refusal("I will "), refusal("not."), stop], "(I will not)"),
        (Provider::OpenAi, vec![json!({"choices": [{"finish_reason": "content_filter"}]})], "content filter"),
        (Provider::Anthropic, vec![json!({"type": "message_delta", "delta": {"stop_reason": "refusal"}})], "refusal"),
        (Provider::Gemini, vec![json!({"candidates": [{"finishReason": "SAFETY"}]})], "SAFETY"),
        (Provider::Gemini, vec![json!({"promptFeedback": {"blockReason": "BLOCKLIST"}})], "BLOCKLIST"),
    ];
    for (provider, pieces, why) in replies {
        let (server, client) = serve(provider, [stream(provider, &pieces)]).await;
        let error = call(&client, &prompt()).await.0.unwrap_err();
        assert!(error.code() == "model_declined" && error.to_string().contains(why), "{error}");
        assert_eq!(server.requests().len(), 1);
    }
}

#[tokio::test]
async fn model_lists_hold_the_models_that_can_chat() {
    let gemini = |name, method| json!({"name": name, "supportedGenerationMethods": [method]});
    let lists = [
        (Provider::OpenAi, "/v1/models", json!({"data": [{"id": "b"}, {"id": "text-embedding-3"}, {"id": "a"}]})),
        (Provider::OpenAi, "/v1/models", json!([{"id": "b"}, {"id": "a"}])),
        (
            Provider::Anthropic,
            "/v1/models?limit=1000",
            json!({"data": [{"id": "a", "lifecycle": "active"}, {"id": "b"}, {"id": "c", "lifecycle": "retired"}]}),
        ),
        (
            Provider::Gemini,
            "/v1beta/models?pageSize=1000",
            json!({"models": [
                gemini("models/a", "generateContent"), gemini("models/b", "generateContent"), gemini("models/c", "embedContent"),
            ]}),
        ),
        (Provider::Ollama, "/api/tags", json!({"models": [{"name": "b"}, {"name": "a"}]})),
    ];
    for (provider, path, list) in lists {
        let (server, client) = serve(provider, [Answer::json(200, list)]).await;
        assert_eq!(client.list_models().await.unwrap(), ["a", "b"], "{provider}");
        assert_eq!(server.requests()[0].line, format!("GET {path}"));
    }
}

#[tokio::test]
async fn only_ollama_is_asked_whether_it_sees_and_only_once() {
    for (capabilities, sees) in [(json!(["completion", "vision"]), true), (json!(["completion"]), false)] {
        let (server, client) =
            serve(Provider::Ollama, [Answer::json(200, json!({"capabilities": capabilities}))]).await;
        assert_eq!([client.sees_images().await, client.sees_images().await], [sees; 2]);
        assert_eq!(server.requests().into_iter().map(|request| request.line).collect::<Vec<_>>(), ["POST /api/show"]);
    }
    let (server, client) = serve(Provider::OpenAi, [hello(Provider::OpenAi)]).await;
    assert!(client.sees_images().await && server.requests().is_empty());
}
