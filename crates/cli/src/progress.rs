//! A run as it happens: the transcript on standard error, over a spinner that says what is going on now.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tiller_protocol::{Event, EventBody};

use crate::{
    output::{inline, tell},
    transcript::Transcript,
};

/// How much of the newest reasoning the spinner shows.
const TAIL: usize = 70;

pub struct Progress {
    transcript: Transcript,
    spinner: Option<ProgressBar>,
    thought: String,
}

impl Progress {
    pub fn new() -> Self {
        Self { transcript: Transcript::brief(), spinner: None, thought: String::new() }
    }

    pub fn show(&mut self, event: &Event) {
        let lines = self.transcript.lines(event);
        if !lines.is_empty() {
            let print = || lines.iter().for_each(|line| tell(line));
            self.spinner.as_ref().map_or_else(print, |spinner| spinner.suspend(print));
        }
        match &event.body {
            EventBody::RunStarted { url, .. } => {
                self.spin(&format!("Opening {}", url.as_deref().unwrap_or("the browser")))
            }
            EventBody::Observation { .. } => {
                self.thought.clear();
                self.spin("Deciding");
            }
            EventBody::ReasoningDelta { text } => {
                self.thought.push_str(text);
                let skipped = self.thought.chars().count().saturating_sub(TAIL);
                self.spin(&self.thought.chars().skip(skipped).collect::<String>());
            }
            EventBody::Reasoning { intent: doing, .. } | EventBody::Action { description: doing, .. } => {
                self.spin(doing)
            }
            EventBody::QuestionAnswered { .. } => self.spin("Going on"),
            // The spinner would draw over what the user is typing.
            EventBody::ApprovalRequested(_)
            | EventBody::QuestionAsked(_)
            | EventBody::Paused
            | EventBody::RunFinished(_) => {
                self.spinner.take().inspect(|spinner| spinner.finish_and_clear());
            }
            _ => {}
        }
    }

    fn spin(&mut self, doing: &str) {
        let spinner = self.spinner.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("    {spinner} {wide_msg:.dim}").expect("a valid template");
            let spinner = ProgressBar::new_spinner().with_style(style);
            spinner.enable_steady_tick(Duration::from_millis(100));
            spinner
        });
        spinner.set_message(inline(doing));
    }
}
