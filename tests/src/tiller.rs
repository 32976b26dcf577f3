//! Runs the built `tiller` command with a data folder of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use parking_lot::Mutex;
use tempfile::TempDir;
use tiller_protocol::{Attempt, Event, EventBody, RunResult, Status};

use crate::{Model, Site};

/// Only a hung program is silent for so long.
const PATIENCE: Duration = Duration::from_secs(180);

/// Says whether the process was there to be sent it.
pub fn signal(name: &str, id: &str) -> bool {
    Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, id]).status().expect("sh runs").success()
}

/// A program of this workspace, from the folder that the test itself was built into.
pub fn program(name: &str) -> PathBuf {
    let test = std::env::current_exe().expect("the test's own path");
    let folder = test.ancestors().nth(2).expect("target/PROFILE/deps/TEST");
    let path = folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.is_file(), "{} is not built; scripts/test builds it", path.display());
    path
}

pub struct Tiller {
    /// Dropped before the folder that it uses.
    keeper: Option<parking_lot::Mutex<Running>>,
    home: TempDir,
    env: Vec<(String, String)>,
    model_args: Vec<String>,
}

impl Default for Tiller {
    fn default() -> Self {
        Self::new()
    }
}

impl Tiller {
    pub fn new() -> Self {
        Self { keeper: None, home: TempDir::new().expect("a data folder"), env: Vec::new(), model_args: Vec::new() }
    }

    /// Its runs use this model, as `openai:scripted`.
    pub fn with_model(mut self, model: &Model) -> Self {
        self.model_args = ["--model", "openai:scripted", "--base-url", &model.base_url()].map(str::to_owned).into();
        self
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Keeps the browser open between its commands, which saves each of them a second. The history gains one run.
    pub fn keeping_browser(mut self) -> Self {
        let mut keeper = self.start(&["run", r#"wait for "the end" up to 30 minutes"#, "--json", "--no-learn"]);
        keeper.until("action");
        self.keeper = Some(keeper.into());
        self
    }

    /// `tiller workflow import`, which must succeed.
    #[track_caller]
    pub fn import(&self, workflow: &str) {
        let output = self.command(&["workflow", "import", &self.write("imported.yaml", workflow)]);
        assert_eq!(output.code, Some(0), "{}", output.stderr);
    }

    /// `tiller workflow run NAME --json OPTIONS`
    pub fn replay(&self, name: &str, options: &[&str]) -> Output {
        let model = self.model_args.iter().map(String::as_str);
        let args = ["workflow", "run", name, "--json"].into_iter().chain(model).chain(options.iter().copied());
        self.command(&Vec::from_iter(args))
    }

    /// `$TILLER_HOME`.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file into the data folder and gives its path.
    pub fn write(&self, name: &str, content: impl ToString) -> String {
        let path = self.home().join(name);
        std::fs::write(&path, content.to_string()).expect("a writable data folder");
        path.display().to_string()
    }

    /// Runs a goal on the site's first page, with every approval given.
    pub fn run(&self, goal: &str, site: &Site) -> Output {
        self.run_with(goal, &["--url", &site.url("/"), "--approve", "all"])
    }

    /// `tiller run GOAL --json OPTIONS`
    pub fn run_with(&self, goal: &str, options: &[&str]) -> Output {
        self.start_run(goal, options).finish()
    }

    pub fn start_run(&self, goal: &str, options: &[&str]) -> Running {
        let model = self.model_args.iter().map(String::as_str);
        self.start(&Vec::from_iter(["run", goal, "--json"].into_iter().chain(model).chain(options.iter().copied())))
    }

    /// `tiller ARGS`
    pub fn command(&self, args: &[&str]) -> Output {
        self.start(args).finish()
    }

    /// `tiller ARGS`, not yet started.
    pub fn prepare(&self, args: &[&str]) -> Command {
        let mut command = Command::new(program("tiller"));
        // The developer's own keys and proxies must not reach a test.
        for name in
            ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY", "http_proxy", "HTTP_PROXY"]
        {
            command.env_remove(name);
        }
        command.args(args).env("TILLER_HOME", self.home()).env("TILLER_KEYCHAIN", "off").envs(self.env.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, args: &[&str]) -> Running {
        let mut child = self.prepare(args).spawn().expect("tiller starts");
        let stdout = BufReader::new(child.stdout.take().expect("its output"));
        let mut errors = BufReader::new(child.stderr.take().expect("its errors"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let stderr = Arc::new(Mutex::new(String::new()));
        let (told, mut line) = (Arc::clone(&stderr), String::new());
        let listener = thread::spawn(move || {
            while errors.read_line(&mut line).expect("UTF-8 on standard error") > 0 {
                told.lock().extend(line.drain(..));
            }
        });
        Running { child, lines, stdout: String::new(), stderr, listener: Some(listener) }
    }
}

/// A `tiller` that is still running. Dropping it kills it.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    stdout: String,
    stderr: Arc<Mutex<String>>,
    /// Reads its standard error.
    listener: Option<JoinHandle<()>>,
}

impl Running {
    /// The next line of its standard output, or `None` at the end.
    #[track_caller]
    pub fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => {
                self.stdout.extend([&line, "\n"]);
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("tiller hangs after:\n{}", self.stdout),
        }
    }

    /// Reads events up to the next one of this `type`.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> Event {
        while let Some(line) = self.line() {
            let event: serde_json::Value = serde_json::from_str(&line).expect("a JSON line");
            if event["type"] == kind {
                return serde_json::from_value(event).expect("an event");
            }
        }
        panic!("no {kind} event in:\n{}", self.stdout)
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        self.stderr.lock().clone()
    }

    /// Types a line on its standard input.
    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().expect("its input"), "{line}").expect("tiller reads its input");
    }

    /// Sends it a signal, by name: `INT`, `TERM`, `KILL`.
    pub fn signal(&self, name: &str) {
        assert!(signal(name, &self.child.id().to_string()));
    }

    /// Closes its input and waits for its end.
    #[track_caller]
    pub fn finish(mut self) -> Output {
        drop(self.child.stdin.take());
        while self.line().is_some() {}
        let code = self.child.wait().expect("tiller ends").code();
        self.listener.take().and_then(|listener| listener.join().ok()).expect("its errors");
        let stderr = self.stderr();
        Output { code, stdout: std::mem::take(&mut self.stdout), stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = self.child.kill().and_then(|()| self.child.wait()) {
            eprintln!("could not end tiller: {error}");
        }
    }
}

#[derive(Debug)]
pub struct Output {
    /// `None` when a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Fails unless every line of the output is an event.
    #[track_caller]
    pub fn events(&self) -> Vec<Event> {
        let read = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in the line {line}"));
        self.stdout.lines().map(read).collect()
    }

    pub fn attempts(&self) -> Vec<Attempt> {
        let attempt = |event: Event| if let EventBody::Attempt(attempt) = event.body { Some(attempt) } else { None };
        self.events().into_iter().filter_map(attempt).collect()
    }

    #[track_caller]
    pub fn result(&self) -> RunResult {
        match self.events().pop().map(|event| event.body) {
            Some(EventBody::RunFinished(result)) => result,
            _ => panic!("the last event is not run_finished:\n{}\n{}", self.stdout, self.stderr),
        }
    }

    /// Asserts the run's status and its exit code.
    #[track_caller]
    pub fn ended(&self, status: Status) -> RunResult {
        let result = self.result();
        assert_eq!(result.status, status, "{:?}\n{}\n{}", result.reason, self.stdout, self.stderr);
        assert_eq!(self.code, Some(status.exit_code().into()));
        result
    }

    /// Asserts success, and gives the answer as text.
    #[track_caller]
    pub fn succeeded(&self) -> String {
        match self.ended(Status::Succeeded).answer {
            Some(serde_json::Value::String(text)) => text,
            other => other.map(|data| data.to_string()).unwrap_or_default(),
        }
    }

    /// Asserts failure with this `reason_code`, and gives the reason.
    #[track_caller]
    pub fn failed(&self, code: &str) -> String {
        let result = self.ended(Status::Failed);
        assert_eq!(result.reason_code.as_deref(), Some(code), "{:?}", result.reason);
        result.reason.expect("a failure has a reason")
    }
}
