//! `tiller mcp` under the official TypeScript SDK's client, which `tests/clients/mcp.ts` holds.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tiller_tests::{Tiller, program};

pub struct Client {
    node: Child,
    output: BufReader<ChildStdout>,
}

#[derive(Debug)]
pub struct Outcome {
    pub text: String,
    pub failed: bool,
    /// The elicitations that the call sent.
    pub forms: Vec<Value>,
    pub progress: Value,
}

impl Client {
    /// A client that can ask its user.
    pub fn attended(tiller: &Tiller, options: &[&str]) -> Self {
        Self::start("elicits", tiller, options)
    }

    pub fn alone(tiller: &Tiller, options: &[&str]) -> Self {
        Self::start("alone", tiller, options)
    }

    fn start(kind: &str, tiller: &Tiller, options: &[&str]) -> Self {
        let mut node = Command::new("node");
        node.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("clients"));
        node.args(["--import", "tsx", "mcp.ts", kind]).arg(program("tiller")).arg("mcp").args(options);
        node.env("TILLER_HOME", tiller.home()).env("TILLER_KEYCHAIN", "off");
        node.env_remove("OPENAI_API_KEY").env_remove("http_proxy").env_remove("HTTP_PROXY");
        let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("node runs");
        Self { output: BufReader::new(node.stdout.take().expect("its output")), node }
    }

    #[track_caller]
    fn order(&mut self, order: &Value) -> Vec<Value> {
        writeln!(self.node.stdin.as_ref().expect("its input"), "{order}").expect("the client listens");
        let mut line = String::new();
        self.output.read_line(&mut line).expect("the client answers");
        let reply: Value = serde_json::from_str(&line).expect("an outcome");
        assert_eq!(reply["unreadable"], json!([]), "the SDK's complaints");
        reply["outcome"].as_array().expect("a list").clone()
    }

    /// `when` is "now" or "once changed".
    #[track_caller]
    pub fn tools(&mut self, when: &str) -> Vec<Value> {
        self.order(&json!({ "list": when }))
    }

    #[track_caller]
    pub fn at_once(&mut self, calls: &[Value]) -> Vec<Outcome> {
        let read = |it: Value| Outcome {
            text: it["text"].as_str().expect("a text").to_owned(),
            failed: it["failed"] == true,
            forms: it["forms"].as_array().expect("forms").clone(),
            progress: it["progress"].clone(),
        };
        self.order(&json!({ "calls": calls })).into_iter().map(read).collect()
    }

    #[track_caller]
    pub fn send(&mut self, call: Value) -> Outcome {
        self.at_once(&[call]).remove(0)
    }

    #[track_caller]
    pub fn call(&mut self, name: &str, arguments: Value) -> Outcome {
        self.send(json!({ "name": name, "arguments": arguments }))
    }

    #[track_caller]
    pub fn observe(&mut self) -> Outcome {
        self.call("observe", json!({}))
    }

    #[track_caller]
    pub fn act(&mut self, steps: &str) -> Outcome {
        self.call("act", json!({ "steps": steps }))
    }

    /// The user meets any form with this answer.
    #[track_caller]
    pub fn act_and(&mut self, steps: &str, answer: Value) -> Outcome {
        self.send(json!({ "name": "act", "arguments": { "steps": steps }, "answer": answer }))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.node.stdin.take());
        if let Err(error) = self.node.wait() {
            eprintln!("the client did not end: {error}");
        }
    }
}

impl Outcome {
    /// Asserts success, and that the text holds this.
    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        assert!(!self.failed && self.text.contains(text), "no success with {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn fails(self, text: &str) -> Self {
        assert!(self.failed && self.text.contains(text), "no failure with {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn hides(self, text: &str) -> Self {
        assert!(!format!("{self:?}").contains(text), "{text:?} is in {self:#?}");
        self
    }

    /// Asserts that the user was shown one form, which holds this.
    #[track_caller]
    pub fn asked(self, text: &str) -> Self {
        let holds = |form: &Value| form["message"].as_str().is_some_and(|message| message.contains(text));
        assert!(self.forms.len() == 1 && self.forms.iter().all(holds), "not one form with {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn unasked(self) -> Self {
        assert!(self.forms.is_empty(), "{self:#?}");
        self
    }

    /// The ref of the first control that is shown with this name.
    #[track_caller]
    pub fn ref_of(&self, name: &str) -> String {
        let (before, _) = self.text.rsplit_once("[page ").expect("a page").1.split_once(name).expect("the control");
        let from = before.rsplit_once("[e").expect("a ref").1;
        format!("e{}", from.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default())
    }
}
