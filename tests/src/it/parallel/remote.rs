//! A Chromium that Tiller did not start, and a gateway in front of one.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::Arc,
};

use async_tungstenite::tungstenite::{self, Message, WebSocket, stream::MaybeTlsStream};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    runtime::Runtime,
    sync::watch,
};
use tokio_rustls::TlsAcceptor;

/// Dropping it kills it.
pub struct Remote {
    process: Child,
    pub socket: String,
    client: WebSocket<MaybeTlsStream<std::net::TcpStream>>,
    _profile: TempDir,
}

impl Remote {
    /// Sites know it by `name`, its user agent.
    pub fn start(name: &str) -> Self {
        let profile = TempDir::new().expect("a profile");
        let mut process = Command::new(tiller_browser::find_browser().expect("Chromium"))
            .args(["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"])
            .arg("--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup")
            .args([format!("--user-data-dir={}", profile.path().display()), format!("--user-agent={name}")])
            .args(["--remote-debugging-port=0", "about:blank"])
            .stderr(Stdio::piped())
            .spawn()
            .expect("Chromium starts");
        let mut said = BufReader::new(process.stderr.take().expect("its errors")).lines().map_while(Result::ok);
        let socket = said.find_map(|line| Some(line[line.find("ws://")?..].to_owned())).expect("its socket");
        std::thread::spawn(move || said.count());
        let (client, _) = tungstenite::connect(&socket).expect("it listens");
        Self { process, socket, client, _profile: profile }
    }

    /// `HOST:PORT`
    pub fn host(&self) -> &str {
        self.socket.split('/').nth(2).expect("a host")
    }

    fn call(&mut self, session: Option<&Value>, method: &str, params: Value) -> Value {
        let mut command = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = session {
            command["sessionId"] = session.clone();
        }
        self.client.send(Message::text(command.to_string())).expect("it listens");
        loop {
            let message = self.client.read().expect("a reply");
            let mut reply: Value = serde_json::from_str(message.to_text().expect("text")).expect("JSON");
            if reply["id"] == 1 {
                assert_eq!(reply["error"], Value::Null, "{method}");
                return reply["result"].take();
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.call(None, method, params)
    }

    /// Runs a script in a tab, as its user would.
    pub fn evaluate(&mut self, tab: &Value, script: &str) -> Value {
        let session = self.ask("Target.attachToTarget", json!({"targetId": tab, "flatten": true}))["sessionId"].take();
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true});
        let value = self.call(Some(&session), "Runtime.evaluate", params)["result"]["value"].take();
        self.ask("Target.detachFromTarget", json!({"sessionId": session}));
        value
    }

    /// Its tabs, hidden ones too, its contexts and its cookies.
    pub fn state(&mut self) -> Value {
        let targets = self.ask("Target.getTargets", json!({"filter": [{"type": "page"}, {"type": "other"}]}));
        let tab = |it: &Value| format!("{} {} {}", it["targetId"], it["url"], it["attached"]);
        let mut tabs = Vec::from_iter(targets["targetInfos"].as_array().expect("targets").iter().map(tab));
        tabs.sort_unstable();
        json!([tabs, self.ask("Target.getBrowserContexts", json!({})), self.ask("Storage.getCookies", json!({}))])
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        if let Err(error) = self.process.kill().and_then(|()| self.process.wait()) {
            eprintln!("could not end Chromium: {error}");
        }
    }
}

/// As a hosted service has it: TLS, here from a private authority, and a token in the query.
pub struct Gateway {
    pub port: u16,
    pub authority: String,
    /// Once it is set, nothing more passes, and no connection is closed or taken.
    pub is_silent: watch::Sender<bool>,
    _runtime: Runtime,
}

impl Gateway {
    pub fn to(host: &str, token: &'static str) -> Self {
        let key = || KeyPair::generate().expect("a key");
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "Test authority");
        let (authority, key) = (CertifiedIssuer::self_signed(authority, key()).expect("an authority"), key());
        let certificate =
            CertificateParams::new(["127.0.0.1".to_owned()]).and_then(|it| it.signed_by(&key, &authority));
        #[expect(deprecated, reason = "it is the provider that Tiller uses")]
        let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().expect("TLS").with_no_client_auth();
        let config = config.with_single_cert(vec![certificate.expect("a certificate").der().clone()], key.into());
        let tls = TlsAcceptor::from(Arc::new(config.expect("a usable certificate")));

        let runtime = Runtime::new().expect("a runtime");
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let (port, host) = (listener.local_addr().expect("the port").port(), host.to_owned());
        let (is_silent, silence) = watch::channel(false);
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await
                && !*silence.borrow()
            {
                tokio::spawn(pass(tls.clone(), client, host.clone(), token, silence.clone()));
            }
        });
        Self { port, authority: authority.pem(), is_silent, _runtime: runtime }
    }
}

async fn pass(
    tls: TlsAcceptor,
    client: TcpStream,
    host: String,
    token: &str,
    mut silence: watch::Receiver<bool>,
) -> std::io::Result<()> {
    client.set_nodelay(true)?;
    let (mut client, mut first_line) = (tokio::io::BufReader::new(tls.accept(client).await?), String::new());
    client.read_line(&mut first_line).await?;
    if !first_line.contains(&format!("?token={token} ")) {
        client.write_all(b"HTTP/1.1 401 Unauthorized\r\ncontent-length: 0\r\n\r\n").await?;
        client.shutdown().await?;
        return tokio::io::copy(&mut client, &mut tokio::io::sink()).await.map(drop);
    }
    let mut browser = TcpStream::connect(host).await?;
    browser.set_nodelay(true)?;
    browser.write_all(first_line.as_bytes()).await?;
    tokio::select! {
        copied = tokio::io::copy_bidirectional(&mut client, &mut browser) => return copied.map(drop),
        _ = silence.wait_for(|is_silent| *is_silent) => {}
    }
    std::future::pending().await
}
