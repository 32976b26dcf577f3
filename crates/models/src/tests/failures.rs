//! What is tried again, what is changed, and what stops at once.

use std::time::SystemTime;

use reqwest::{StatusCode, header::HeaderMap};

use super::{scripted::Then, *};
use crate::complaint::Complaint;

fn error(status: u16, error: Value) -> Answer {
    Answer::json(status, json!({"error": error}))
}

fn says(status: u16, message: &str) -> Answer {
    error(status, json!({"message": message}))
}

fn millis(waits: &[Duration]) -> Vec<u128> {
    waits.iter().map(Duration::as_millis).collect()
}

#[tokio::test]
async fn what_waiting_cannot_mend_ends_after_one_request() {
    use Provider::*;
    let daily =
        json!([{"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]}, {"retryDelay": "0s"}]);
    let cases = [
        (OpenAi, error(401, json!({"message": "No.", "code": "invalid_api_key"})), "wrong_key"),
        (OpenAi, error(429, json!({"message": "No.", "code": "insufficient_quota"})), "no_quota"),
        (OpenAi, says(402, "Insufficient credits"), "no_quota"),
        (OpenAi, says(403, "Not in your region"), "model_forbidden"),
        (OpenAi, error(400, json!({"message": "No.", "code": "context_length_exceeded"})), "prompt_too_long"),
        (OpenAi, says(500, "Oops").header("x-should-retry", "false"), "model_server_failed"),
        (OpenAi, says(429, "Later").header("retry-after", "3600"), "rate_limited"),
        (OpenAi, Answer::text(307, "").header("location", "/elsewhere"), "model_not_found"),
        (OpenAi, Answer::text(200, "<html>Welcome</html>"), "not_a_model_server"),
        (OpenAi, hello(Ollama), "not_a_model_server"),
        (OpenAi, Answer::json(200, json!({"choices": 7})), "not_a_model_server"),
        (Anthropic, error(401, json!({"type": "authentication_error", "message": "invalid x-api-key"})), "wrong_key"),
        (Anthropic, says(400, "Your credit balance is too low to access the API."), "no_quota"),
        (Anthropic, says(400, "prompt is too long: 201000 tokens"), "prompt_too_long"),
        (Gemini, error(400, json!({"message": "No.", "details": [{"reason": "API_KEY_INVALID"}]})), "wrong_key"),
        (Gemini, error(429, json!({"status": "RESOURCE_EXHAUSTED", "details": daily})), "no_quota"),
        (Ollama, error(404, json!("model 'm' not found")), "model_not_found"),
        (Ollama, error(500, json!("the input length exceeds the context length")), "prompt_too_long"),
    ];
    for (provider, answer, code) in cases {
        let (server, client) = serve(provider, [answer, hello(provider)]).await;
        let error = call(&client, &prompt()).await.0.unwrap_err();
        assert_eq!((error.code(), server.requests().len()), (code, 1), "{provider}: {error}");
    }
}

#[tokio::test]
async fn a_rate_limit_waits_as_long_as_it_is_told() {
    let answers = [
        says(429, "You exceeded your current quota of tokens per minute").header("retry-after", "0.02"),
        says(429, "Slow down").header("retry-after", "9").header("retry-after-ms", "3"),
        error(429, json!({"status": "RESOURCE_EXHAUSTED", "details": [{"retryDelay": "0.005s"}]})),
        says(429, "Slow down").header("retry-after", "-1e999"),
        hello(Provider::OpenAi),
    ];
    let (_server, client) = serve(Provider::OpenAi, answers).await;
    let (completion, heard) = call(&client, &prompt()).await;
    assert_eq!(completion.unwrap().text, "Hello");
    assert_eq!(millis(&heard.waits), [20, 3, 5, 32]);
    assert!(heard.whys[1].ends_with("is limiting the rate of requests (Slow down)."), "{heard:?}");
}

#[test]
fn retry_after_may_be_a_date() {
    let wait = |date| {
        let headers =
            HeaderMap::from_iter([(reqwest::header::RETRY_AFTER, httpdate::fmt_http_date(date).parse().unwrap())]);
        Complaint::from_response(StatusCode::TOO_MANY_REQUESTS, &headers, "").wait.unwrap().as_secs()
    };
    assert_eq!(wait(SystemTime::now() + Duration::from_secs(36_000 + 1800)) / 3600, 10);
    assert_eq!(wait(SystemTime::UNIX_EPOCH), 0);
}

#[tokio::test]
async fn a_failing_server_is_backed_off_from_and_then_given_up() {
    for provider in Provider::ALL {
        let answers = [says(529, "Overloaded"), says(408, "Slow"), Answer::text(502, "<html>Bad</html>")];
        let (server, client) = serve(provider, answers).await;
        let (result, heard) = call(&client, &prompt()).await;
        assert!(result.unwrap_err().to_string().ends_with("failed (HTTP 502 Bad Gateway); try again later."));
        assert_eq!((server.requests().len(), millis(&heard.waits)), (5, vec![1, 2, 4, 8]));
    }
}

#[tokio::test]
async fn a_broken_stream_starts_over_and_its_tokens_still_count() {
    for provider in Provider::ALL {
        let begun = first_pieces(provider);
        let overloaded = match provider {
            Provider::Ollama => json!({"error": "the runner stopped"}),
            _ => json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}),
        };
        let breaks = [
            stream(provider, &begun),
            stream(provider, &begun).then(Then::Cut),
            stream(provider, &[begun, vec![overloaded]].concat()),
        ];
        for broken in breaks {
            let (_server, client) = serve(provider, [broken, hello(provider)]).await;
            let (completion, heard) = call(&client, &prompt()).await;
            let completion = completion.unwrap();
            assert_eq!((completion.text.as_str(), heard.waits.len()), ("Hello", 1), "{provider}");
            assert!(completion.usage.input > 100 && completion.usage.output > 7, "{provider}: {completion:?}");
        }
    }
}

#[tokio::test]
async fn a_stream_with_a_piece_missing_is_never_taken_for_whole() {
    let piece = r#"data: {"choices":[{"delta":{"content":"a"}}]}"#;
    for body in [format!("{piece}\n\ndata: {{\"choi\n\n{piece}\n\ndata: [DONE]\n\n"), String::new()] {
        let (_server, client) = serve(Provider::OpenAi, [Answer::text(200, body)]).await;
        assert_eq!(call(&client, &prompt()).await.0.unwrap_err().code(), "model_broke_off");
    }
}

#[tokio::test]
async fn a_refused_schema_is_left_out_from_then_on() {
    let places = ["/response_format", "/output_config", "/generationConfig/responseJsonSchema", "/format"];
    for (provider, place) in Provider::ALL.into_iter().zip(places) {
        for refusal in [says(400, "That will not do."), says(500, "failed to parse grammar")] {
            let (server, client) = serve(provider, [refusal, hello(provider)]).await;
            let other = json!({"type": "object", "properties": {"b": {"type": "number"}}});
            for prompt in [prompt(), prompt(), Prompt { schema: Some(other), ..prompt() }] {
                call(&client, &prompt).await.0.unwrap();
            }
            let had_schema: Vec<bool> = server.sent(place).iter().map(Option::is_some).collect();
            assert_eq!(had_schema, [true, false, false, false], "{provider}");
        }
    }
}

#[tokio::test]
async fn one_refused_schema_does_not_cost_those_that_worked() {
    let ok = hello(Provider::OpenAi);
    let (server, client) = serve(Provider::OpenAi, [ok.clone(), says(400, "Invalid schema"), ok]).await;
    let odd = Prompt { schema: Some(json!({"type": "object", "properties": {"b": {"type": "number"}}})), ..prompt() };
    for prompt in [&prompt(), &odd, &odd, &prompt()] {
        call(&client, prompt).await.0.unwrap();
    }
    let strict = |strict| Some(json!(strict));
    assert_eq!(
        server.sent("/response_format/json_schema/strict"),
        [strict(true), strict(false), None, None, strict(true)]
    );
}

#[tokio::test]
async fn a_request_that_fails_without_the_schema_too_does_not_blame_it() {
    let (server, client) = serve(Provider::OpenAi, [says(400, "No."), says(400, "No."), hello(Provider::OpenAi)]).await;
    assert_eq!(call(&client, &prompt()).await.0.unwrap_err().code(), "model_rejected");
    call(&client, &prompt()).await.0.unwrap();
    assert_eq!(server.sent("/response_format").iter().map(Option::is_some).collect::<Vec<_>>(), [true, false, true]);
}

#[tokio::test]
async fn fields_that_a_server_refuses_are_changed_and_the_schema_stays() {
    let answers = [
        says(400, "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."),
        Answer::json(
            422,
            json!({"detail": [{"loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted"}]}),
        ),
        hello(Provider::OpenAi),
        says(400, "max_completion_tokens is too large: 4196."),
        hello(Provider::OpenAi),
    ];
    let (server, client) = serve(Provider::OpenAi, answers).await;
    for _ in 0..3 {
        call(&client, &prompt()).await.0.unwrap();
    }
    let limits = [None, Some(100), Some(100), Some(4196), Some(100), Some(100)];
    assert_eq!(server.sent("/max_completion_tokens"), limits.map(|limit| limit.map(Value::from)));
    assert_eq!(server.sent("/stream_options").iter().flatten().count(), 2);
    assert!(server.sent("/response_format").iter().all(Option::is_some));
}

#[tokio::test]
async fn a_model_that_refuses_images_is_known_not_to_see() {
    let refusals = [
        says(400, "Invalid content type. image_url is only supported by certain models."),
        says(500, "image input is not supported"),
        says(404, "No endpoints found that support image input"),
    ];
    for refusal in refusals {
        let (server, client) = serve(Provider::OpenAi, [refusal]).await;
        assert!(matches!(call(&client, &prompt_with_image()).await.0, Err(ModelError::NoImages { .. })));
        assert!(!client.sees_images().await);
        assert_eq!(server.requests().len(), 1);
    }
}

#[tokio::test]
async fn a_key_that_the_server_echoes_is_masked_and_its_message_is_one_short_line() {
    let echo = format!("Bad key\n'{KEY}', or sk-test-01****cdef \u{1b}[2J{}", "é".repeat(5000));
    for status in [401, 400, 500] {
        let (_server, client) = serve(Provider::OpenAi, [says(status, &echo)]).await;
        let (result, heard) = call(&client, &prompt()).await;
        let error = result.unwrap_err();
        let sentence = error.to_string();
        assert!(sentence.contains("(Bad key [key] or [key] ") && sentence.chars().count() < 450, "{sentence}");
        assert!(!sentence.contains(char::is_control) && !format!("{error:?} {heard:?}").contains("sk-test"));
    }
}
