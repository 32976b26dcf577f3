//! A real Ollama, through its own format, OpenAI's and Anthropic's. Its model is far too small to plan.

use std::{
    fs::{self, File},
    path::Path,
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
};

use axum::{Json, Router, body::Body, http::Uri};
use serde_json::{Value, json};
use tempfile::TempDir;
use tiller_models::{Client, Message, Prices, Progress, Prompt};
use tiller_protocol::{Method, ModelChoice, NetworkSettings, Provider, Status};
use tiller_tests::{Site, Tiller, eventually};

const MODEL: &str = "smollm2-135m";
const FORMATS: [Provider; 3] = [Provider::Ollama, Provider::OpenAi, Provider::Anthropic];

/// Two models that share the processor are far slower than one after the other.
static TURN: Mutex<()> = Mutex::new(());

struct Ollama {
    url: String,
    server: Child,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Ollama {
    fn serve() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/install-ollama");
        let installed = Command::new(script).output().expect("scripts/install-ollama runs");
        assert!(installed.status.success(), "{}", String::from_utf8_lossy(&installed.stderr));
        let cache = String::from_utf8(installed.stdout).expect("a path");
        let cache = Path::new(cache.trim());

        let home = TempDir::new().expect("a home for Ollama");
        let log = File::create(home.path().join("log")).expect("a log file");
        let server = Command::new(cache.join("ollama"))
            .arg("serve")
            .env("HOME", home.path())
            .env("OLLAMA_MODELS", cache.join("models"))
            .envs([("OLLAMA_HOST", "127.0.0.1:0"), ("OLLAMA_NO_CLOUD", "1"), ("OLLAMA_CONTEXT_LENGTH", "8192")])
            .stdout(log.try_clone().expect("a log file"))
            .stderr(log)
            .spawn()
            .expect("Ollama starts");
        let mut ollama = Self { url: String::new(), server, home, _turn: turn };
        assert!(eventually(|| ollama.address().is_some()), "Ollama does not listen");
        ollama.url = format!("http://{}", ollama.address().expect("its address"));
        ollama
    }

    fn address(&self) -> Option<String> {
        let log = fs::read_to_string(self.home.path().join("log")).expect("its log");
        Some(log.split_once("Listening on ")?.1.split_once(' ')?.0.to_owned())
    }

    fn client(&self, provider: Provider, name: &str) -> Client {
        let choice = ModelChoice { provider, name: name.to_owned(), base_url: Some(self.url.clone()) };
        let prices = Prices::load(&self.home.path().join("prices.json")).expect("the built-in prices");
        Client::new(choice, None, &prices, &NetworkSettings::default()).expect("a client")
    }
}

impl Drop for Ollama {
    /// Not killed outright, which would leave the process that runs the model behind.
    fn drop(&mut self) {
        let asked = Command::new("sh").args(["-c", r#"kill "$0""#, &self.server.id().to_string()]).status();
        if let Err(error) = asked.and_then(|_| self.server.wait()) {
            eprintln!("could not end Ollama: {error}");
        }
    }
}

/// Stands in front of Ollama and changes nothing but the token limit. A right plan fits in that, and this model would
/// otherwise babble for minutes a call. Gives its address.
async fn with_short_replies(ollama: &Ollama) -> String {
    // Its first request also installs the TLS provider that reqwest insists on.
    ollama.client(Provider::Ollama, MODEL).list_models().await.expect("Ollama answers");
    let (http, url) = (reqwest::Client::builder().no_proxy().build().expect("a client"), ollama.url.clone());
    let pass_on = move |uri: Uri, Json(mut request): Json<Value>| async move {
        for limit in ["/max_tokens", "/options/num_predict"] {
            if let Some(limit) = request.pointer_mut(limit) {
                *limit = json!(120);
            }
        }
        let answer = http.post(format!("{url}{uri}")).json(&request).send().await.expect("Ollama answers");
        (answer.status(), Body::from_stream(answer.bytes_stream()))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let url = format!("http://{}", listener.local_addr().expect("its address"));
    tokio::spawn(axum::serve(listener, Router::new().fallback(pass_on)).into_future());
    url
}

fn prompt(text: &str, schema: Option<Value>, max_output_tokens: u32) -> Prompt {
    Prompt { system: "Be brief.".to_owned(), messages: vec![Message::user(text)], schema, max_output_tokens }
}

#[tokio::test]
async fn the_wire_works_in_all_three_formats() {
    let ollama = Ollama::serve();
    let mut input_counts = Vec::new();
    for provider in FORMATS {
        let client = ollama.client(provider, MODEL);
        let mut pieces = Vec::new();
        let mut listen = |progress: Progress<'_>| match progress {
            Progress::Text(text) => pieces.push(text.to_owned()),
            other => panic!("{provider}: {other:?}"),
        };
        let reply = client.complete(&prompt("Tell a long story about a cat.", None, 5), &mut listen).await.unwrap();
        assert!(pieces.len() > 1 && pieces.concat() == reply.text, "{provider}: {pieces:?}");
        assert_eq!((reply.truncated, reply.usage.output), (true, 5), "{provider}");
        input_counts.push(reply.usage.input);

        assert_eq!(client.list_models().await.unwrap(), [format!("{MODEL}:latest")], "{provider}");
        let error = ollama.client(provider, "absent").complete(&prompt("Hi", None, 5), &mut |_| {}).await.unwrap_err();
        assert_eq!(error.code(), "model_not_found", "{provider}: {error}");

        // Ollama's Anthropic format takes a schema and ignores it.
        if provider != Provider::Anthropic {
            let schema = json!({"properties": {"pet": {"enum": ["cat", "dog"]}}, "required": ["pet"]});
            let reply = client.complete(&prompt("Name a pet.", Some(schema), 60), &mut |_| {}).await.unwrap();
            let pet: Value = serde_json::from_str(&reply.text).unwrap();
            assert!([json!({"pet": "cat"}), json!({"pet": "dog"})].contains(&pet), "{provider}: {pet}");
        }
    }
    // The server's own count, the same for each format, and not our estimate.
    assert_eq!(input_counts, [input_counts[0]; 3]);
    assert!(input_counts[0] > prompt("Tell a long story about a cat.", None, 5).estimated_tokens());

    let client = ollama.client(Provider::Ollama, MODEL);
    assert!(!client.sees_images().await);
    let error = client.complete(&prompt(&"cat ".repeat(9000), None, 5), &mut |_| {}).await.unwrap_err();
    assert_eq!(error.code(), "prompt_too_long", "{error}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_model_too_weak_to_plan_fails_clearly_in_all_three_formats() {
    let ollama = Ollama::serve();
    let url = with_short_replies(&ollama).await;
    for provider in FORMATS {
        let site = Site::new(
            r#"<title>Hall booking</title><h1>Hall booking</h1>
            <form onsubmit="report(new URLSearchParams(new FormData(this))); return false">
              <label>Organiser <input name="organiser" required></label>
              <label>Guests <input name="guests" type="number" required></label>
              <button>Book</button>
            </form>"#,
        );
        let model = format!("{provider}:{MODEL}");
        let options = ["--url", &site.url("/"), "--model", &model, "--base-url", &url, "--max-steps", "2"];
        let tiller = Tiller::new();
        tiller.write("settings.json", json!({"ladder": {"order": ["dom", "locator", "model"]}}));
        let output = tiller.run_with("Ines needs the hall for a dozen guests.", &options);

        let result = output.result();
        assert_ne!(result.status, Status::Succeeded, "{provider}: {}", output.stdout);
        assert_eq!(output.code, Some(result.status.exit_code().into()));
        assert!(result.reason.is_some() && result.reason_code.is_some(), "{provider}: {result:?}");
        eprintln!("{provider}: {result:?}");
        let attempts = output.attempts();
        let replied = attempts.iter().any(|attempt| attempt.method == Method::Model && attempt.output_tokens > 0);
        assert!(replied && result.input_tokens > 100, "{provider}: {result:?}");
        assert_eq!(result.cost_usd, (provider == Provider::Ollama).then_some(0.0), "{provider}");
    }
}
