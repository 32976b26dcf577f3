use super::*;
use crate::{Usage, address::Address};

fn users(json: &str) -> Result<Prices, ModelError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json).unwrap();
    Prices::load(file.path())
}

fn most_cost(prices: &Prices, provider: Provider, name: &str, url: Option<&str>) -> Option<f64> {
    Client::new(choice(provider, name, url), None, prices, &NetworkSettings::default()).unwrap().most_cost(&prompt())
}

#[test]
fn a_price_is_assumed_only_at_the_providers_own_address() {
    use Provider::*;
    let prices = built_in_prices();
    let cost = |provider, name, url| most_cost(&prices, provider, name, url);
    assert!(cost(OpenAi, "gpt-5.2", None).unwrap() > 0.0);
    assert_eq!(cost(OpenAi, "gpt-5.2", Some("https://api.openai.com/v1")), cost(OpenAi, "gpt-5.2", None));
    assert!(cost(Gemini, "models/gemini-3.5-flash", None).unwrap() > 0.0);
    assert_eq!(cost(Ollama, "qwen3:8b", None), Some(0.0));

    assert_eq!(cost(OpenAi, "gpt-5.2-pro-max", None), None);
    assert_eq!(cost(OpenAi, "gpt-5.2", Some("https://api.openai.com.example/v1")), None);
    assert_eq!(cost(OpenAi, "gpt-5.2", Some("http://localhost:4000")), None);
    assert_eq!(cost(Ollama, "qwen3:8b", Some("https://ollama.example")), None);
    assert_eq!(cost(Ollama, "gpt-oss:120b-cloud", None), None);
}

#[tokio::test]
async fn the_users_price_holds_anywhere_and_bills_each_kind_of_token() {
    let json = r#"{
        "anthropic:m": {"input": 1e6, "output": 1e9, "cached_input": 1e5, "cache_write": 2e6},
        "openai:gpt-5.2": {"input": 0, "output": 0}
    }"#;
    let prices = users(json).unwrap();
    assert_eq!(most_cost(&prices, Provider::OpenAi, "gpt-5.2", None), Some(0.0));

    let server = Scripted::serve([hello(Provider::Anthropic)]).await;
    let choice = choice(Provider::Anthropic, "m", Some(&server.url));
    let client = Client::new(choice, None, &prices, &NetworkSettings::default()).unwrap();
    assert!(client.most_cost(&prompt()).unwrap() > 100.0 * 1000.0);
    assert_eq!(call(&client, &prompt()).await.0.unwrap().cost_usd, Some(30.0 + 6.0 + 20.0 + 7000.0));
}

#[test]
fn a_long_prompt_is_billed_wholly_at_its_own_rate() {
    let json =
        r#"{"gemini:m": {"input": 1e6, "output": 0, "long": {"above": 10, "price": {"input": 2e6, "output": 0}}}}"#;
    let choice = choice(Provider::Gemini, "m", None);
    let price = users(json).unwrap().of(&choice, &Address::of(&choice).unwrap()).unwrap();
    assert_eq!([10, 11].map(|input| price.cost(Usage { input, ..Usage::default() }, 0)), [10.0, 22.0]);
}

#[test]
fn a_faulty_price_file_is_named_with_its_fault() {
    let faults = [
        ("{", "line 1"),
        (r#"{"gpt": {"input": 1, "output": 1}}"#, "PROVIDER:NAME"),
        (r#"{"openai:m": {"input": 1}}"#, "missing field `output`"),
        (r#"{"openai:m": {"input": 1, "output": 1, "cached": 1}}"#, "unknown field `cached`"),
        (r#"{"openai:m": {"input": -1, "output": 1}}"#, "negative"),
    ];
    for (json, fault) in faults {
        let error = users(json).unwrap_err().to_string();
        assert!(error.starts_with("The prices in ") && error.contains(fault), "{error}");
    }
}
