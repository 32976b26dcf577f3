//! Addresses, keys, certificates, silence and cancelling.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::Arc,
};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio::sync::Notify;

use super::{scripted::Then, *};
use crate::{address::Address, parse_choice};

#[test]
fn a_choice_is_a_provider_and_a_name() {
    assert_eq!(parse_choice("Ollama:qwen3:8b").unwrap(), choice(Provider::Ollama, "qwen3:8b", None));
    for text in ["gpt-5", "openai:", "acme:m", ""] {
        assert!(parse_choice(text).unwrap_err().to_string().contains("write PROVIDER:NAME"), "{text}");
    }
}

#[test]
fn base_urls_are_taken_as_people_paste_them() {
    use Provider::*;
    let cases = [
        (OpenAi, " ", "https://api.openai.com/v1/x"),
        (OpenAi, "localhost:8080", "http://localhost:8080/v1/x"),
        (OpenAi, "router.example/api/v1/", "https://router.example/api/v1/x"),
        (OpenAi, "https://a.example/d/chat/completions?api-version=1", "https://a.example/d/x?api-version=1"),
        (Anthropic, "https://a.example/anthropic", "https://a.example/anthropic/v1/x"),
        (Anthropic, "https://a.example/v1/messages", "https://a.example/v1/x"),
        (Gemini, "https://a.example/v1beta/", "https://a.example/v1beta/x"),
        (Gemini, "https://a.example/v1", "https://a.example/v1/x"),
        (Ollama, "", "http://127.0.0.1:11434/api/x"),
        (Ollama, "192.168.1.5:11434/v1", "http://192.168.1.5:11434/api/x"),
    ];
    for (provider, given, wanted) in cases {
        assert_eq!(Address::of(&choice(provider, "m", Some(given))).unwrap().endpoint(&["x"]).as_str(), wanted);
    }
    for given in ["ftp://a.example", "http://", "not a url"] {
        assert_eq!(Address::of(&choice(OpenAi, "m", Some(given))).err().unwrap().code(), "bad_base_url");
    }
    let address = Address::of(&choice(Gemini, "m", Some("https://me:secret@a.example:8443/?key=secret"))).unwrap();
    assert_eq!(address.to_string(), "a.example:8443");
    assert_eq!(address.endpoint(&["../b?c"]).path(), "/v1beta/..%2Fb%3Fc");
}

#[test]
fn a_missing_key_is_said_before_any_request() {
    for provider in [Provider::OpenAi, Provider::Anthropic, Provider::Gemini] {
        for (url, key) in [("", None), ("https://router.example", Some(" "))] {
            assert_eq!(
                client_at(provider, url, key).server.key_header().unwrap_err(),
                ModelError::MissingKey(provider)
            );
        }
        for url in ["http://localhost:1", "http://[::1]:1", "http://192.168.0.9", "http://gpu-box:8000"] {
            assert_eq!(client_at(provider, url, None).server.key_header(), Ok(None), "{url}");
        }
    }
    let sentence = ModelError::MissingKey(Provider::Gemini).to_string();
    assert_eq!(sentence, "There is no key for gemini: save one in Settings, or set GEMINI_API_KEY.");
}

#[tokio::test]
async fn loopback_needs_no_key_unless_it_asks_and_a_malformed_key_is_never_sent() {
    let server = Scripted::serve([hello(Provider::OpenAi), Answer::text(401, "")]).await;
    let client = client_at(Provider::OpenAi, &server.url, None);
    call(&client, &prompt()).await.0.unwrap();
    assert!(!server.requests()[0].headers.contains_key("authorization"));
    assert_eq!(call(&client, &prompt()).await.0.unwrap_err().code(), "missing_key");

    let client = client_at(Provider::OpenAi, &server.url, Some("sk-1\r\nX-Other: 2"));
    assert_eq!(call(&client, &prompt()).await.0.unwrap_err(), ModelError::MalformedKey(Provider::OpenAi));
    assert_eq!(server.requests().len(), 2);
}

#[tokio::test]
async fn a_local_server_that_is_not_running_is_not_waited_for() {
    // Bound but not listening, so that the port stays ours and refuses.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let (result, heard) = call(&client_at(Provider::Ollama, &address, None), &prompt()).await;
    assert!(result.unwrap_err().to_string().starts_with(&format!("Could not reach the model server at {address} (")));
    assert!(heard.waits.is_empty());
}

#[tokio::test]
async fn dropping_the_call_closes_the_connection() {
    for provider in Provider::ALL {
        let (server, client) = serve(provider, [stream(provider, &first_pieces(provider)).then(Then::Hang)]).await;
        let (begun, prompt) = (Notify::new(), prompt());
        let mut listen = |_: Progress<'_>| begun.notify_one();
        tokio::select! {
            result = client.complete(&prompt, &mut listen) => panic!("{result:?}"),
            () = begun.notified() => {}
        }
        tokio::time::timeout(Duration::from_secs(60), server.left.notified()).await.unwrap();
        assert_eq!(server.requests().len(), 1);
    }
}

#[tokio::test]
async fn a_stream_that_falls_silent_is_given_up_unless_its_reply_is_whole() {
    let provider = Provider::Anthropic;
    let (_server, mut client) = serve(provider, [stream(provider, &first_pieces(provider)).then(Then::Hang)]).await;
    client.server.patience.silence = Duration::from_millis(20);
    let (result, heard) = call(&client, &prompt()).await;
    assert!(result.unwrap_err().to_string().contains("broke off (nothing came for"));
    assert_eq!(heard.waits.len(), 4);

    for then in [Then::Hang, Then::Cut] {
        let (_server, mut client) = serve(provider, [hello(provider).then(then)]).await;
        client.server.patience.after_end = Duration::from_millis(1);
        assert_eq!(call(&client, &prompt()).await.0.unwrap().text, "Hello");
    }
}

#[tokio::test]
async fn an_endless_reply_is_cut_off() {
    let (server, client) = serve(Provider::OpenAi, [Answer::text(200, "x".repeat(1 << 20)).then(Then::Repeat)]).await;
    assert!(call(&client, &prompt()).await.0.unwrap_err().to_string().contains("its reply is over 32 MB"));
    assert_eq!(server.requests().len(), 1);

    for part in ["content", "reasoning_content"] {
        let piece = serde_json::json!({"choices": [{"index": 0, "delta": {part: "and so on ".repeat(1000)}}]});
        let endless = Answer::text(200, format!("data: {piece}\n\n")).then(Then::Repeat);
        let (server, client) = serve(Provider::OpenAi, [endless]).await;
        assert_eq!(call(&client, &prompt()).await.0.unwrap_err().code(), "reply_too_long");
        assert_eq!(server.requests().len(), 1);
    }
}

/// Serves an empty model list over TLS. Gives its address and its private authority's certificate.
fn serve_privately() -> (String, String) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
    let config = rustls::ServerConfig::builder_with_provider(crate::http::cryptography().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate.der().clone()], key.into()).unwrap());

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for socket in listener.incoming() {
            let mut tls =
                rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), socket.unwrap());
            if BufReader::new(&mut tls).lines().map_while(Result::ok).any(|line| line.is_empty()) {
                tls.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n[]").unwrap();
            }
        }
    });
    (url, authority.pem())
}

#[tokio::test]
async fn a_private_authority_is_trusted_only_when_its_file_is_named() {
    let (url, pem) = serve_privately();
    let list = async |ca_file| {
        let network = NetworkSettings { ca_file, ..NetworkSettings::default() };
        Client::new(choice(Provider::OpenAi, "", Some(&url)), None, &built_in_prices(), &network)?.list_models().await
    };
    assert_eq!(list(None).await.unwrap_err().code(), "model_certificate");
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(list(Some(file.path().to_owned())).await.unwrap_err().to_string().contains("holds no certificate"));
    std::fs::write(&file, pem).unwrap();
    assert_eq!(list(Some(file.path().to_owned())).await, Ok(Vec::new()));
}
