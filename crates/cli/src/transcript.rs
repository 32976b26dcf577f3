//! Events as lines for a person to read, live or from the history.

use console::Style;
use serde_json::Value;
use tiller_protocol::{
    Approval, Attempt, AttemptResult, ChangeKind, Decision, Event, EventBody, Method, RunResult, Status, UserQuestion,
    Verdict,
};

use crate::{
    figures::{cost, count, time},
    output::{inert, inline},
};

/// A step is one line, printed once it is verified. What is out of the ordinary gets lines of its own.
pub struct Transcript {
    plain: Style,
    /// Also shows each step's page, attempts and changes.
    detailed: bool,
    action: String,
    reasoning: String,
}

impl Transcript {
    pub fn brief() -> Self {
        Self { plain: Style::new().for_stderr(), detailed: false, action: String::new(), reasoning: String::new() }
    }

    pub fn detailed() -> Self {
        Self { plain: Style::new(), detailed: true, ..Self::brief() }
    }

    pub fn lines(&mut self, event: &Event) -> Vec<String> {
        match &event.body {
            EventBody::RunStarted { goal, url, .. } if self.detailed => {
                let start = url.iter().map(|url| self.aside(&format!("Starts at {url}")));
                [self.plain.clone().bold().apply_to(inert(goal)).to_string()].into_iter().chain(start).collect()
            }
            EventBody::Observation { url, title, .. } if self.detailed => {
                vec![String::new(), self.aside(&format!("On {title} <{url}>"))]
            }
            EventBody::Reasoning { text, method, .. }
                if !matches!(method, Method::Dom | Method::Memory) && *text != self.reasoning =>
            {
                self.reasoning.clone_from(text);
                vec![self.aside(text)]
            }
            EventBody::Attempt(attempt) if self.detailed || climbed(attempt) => vec![self.aside(&tried(attempt))],
            EventBody::Action { description, .. } => {
                self.action = inline(description);
                Vec::new()
            }
            EventBody::Verification { verdict, summary, changes, duration_ms, .. } => {
                let (mark, style) = self.mark(*verdict);
                let note = self.plain.clone().dim().apply_to(format!("{} ({})", inline(summary), time(*duration_ms)));
                let step = format!("{:>3} {} {}  {note}", event.step.unwrap_or(0), style.apply_to(mark), self.action);
                let shown = changes.iter().filter(|change| self.detailed || change.kind == ChangeKind::Download);
                [step].into_iter().chain(shown.map(|change| self.aside(&change.text))).collect()
            }
            EventBody::ApprovalRequested(approval) => self.card(approval),
            EventBody::ApprovalResolved { decision, reason, .. } => {
                let word = match decision {
                    Decision::Approved => "Approved",
                    Decision::Rejected => "Rejected",
                    Decision::Voided => "No longer asked",
                };
                vec![self.aside(&reason.as_ref().map_or(word.to_owned(), |reason| format!("{word}: {reason}")))]
            }
            EventBody::QuestionAsked(question) => self.question(question),
            EventBody::Correction { text } => vec![self.aside(&format!("Correction: {text}"))],
            EventBody::Paused => vec![self.aside("Paused")],
            EventBody::Resumed => vec![self.aside("Resumed")],
            EventBody::TookOver { steps } => steps.iter().map(|step| self.aside(&format!("By hand: {step}"))).collect(),
            EventBody::Notice { text } => vec![self.aside(text)],
            EventBody::HowTo { steps } => {
                let steps = steps.iter().zip(1..).map(|(step, number)| format!("{number:>3}. {}", inline(&step.text)));
                ["How to do it:".to_owned()].into_iter().chain(steps).collect()
            }
            EventBody::Replaying { workflow, revision: Some(revision), .. } => {
                vec![self.aside(&format!("Replaying {workflow}, revision {revision}"))]
            }
            EventBody::Replaying { revision: None, .. } => vec![self.aside("Replaying what a like goal taught")],
            EventBody::Learned { name, revision: Some(revision) } => {
                vec![self.aside(&format!("Saved as the workflow {name}, revision {revision}"))]
            }
            EventBody::Learned { name, revision: None } => {
                vec![self.aside(&format!("To keep this as a workflow: tiller workflow save {} {name}", event.run))]
            }
            EventBody::Revised { workflow, revision, note } => vec![
                self.aside(&format!("{workflow} is now at revision {revision}: {note}")),
                self.aside(&format!("To go back: tiller workflow undo {workflow:?}")),
            ],
            EventBody::Batch(event) => crate::batch::lines(event),
            EventBody::Drift { text, .. } => vec![self.asking(text)],
            EventBody::RunFinished(result) => self.ending(result),
            _ => Vec::new(),
        }
    }

    fn aside(&self, text: &str) -> String {
        format!("      {}", self.plain.clone().dim().apply_to(inline(text)))
    }

    fn mark(&self, verdict: Verdict) -> (&'static str, Style) {
        let style = self.plain.clone();
        match verdict {
            Verdict::Verified => ("✓", style.green()),
            Verdict::NoEffect | Verdict::Failed => ("✗", style.red()),
            Verdict::Unverified => ("?", style.yellow()),
            Verdict::Skipped => ("-", style.dim()),
        }
    }

    fn asking(&self, text: &str) -> String {
        format!(
            "    {} {}",
            self.plain.clone().yellow().apply_to("!"),
            self.plain.clone().bold().apply_to(inline(text))
        )
    }

    fn card(&self, approval: &Approval) -> Vec<String> {
        let head = [
            self.asking(&format!("Needs approval: {} on {}", approval.action, approval.site)),
            format!("      {}", inline(&approval.why)),
        ];
        let values =
            approval.values.iter().map(|field| format!("      {}: {}", inline(&field.label), inline(&field.value)));
        head.into_iter().chain(values).collect()
    }

    fn question(&self, question: &UserQuestion) -> Vec<String> {
        let choices =
            question.choices.iter().zip(1..).map(|(choice, n)| format!("      {n}. {}", inline(&choice.label)));
        [self.asking(&question.text)].into_iter().chain(choices).collect()
    }

    fn ending(&self, result: &RunResult) -> Vec<String> {
        let style = match result.status {
            Status::Succeeded => self.plain.clone().green(),
            Status::Failed => self.plain.clone().red(),
            Status::Unverified | Status::NeedsUser | Status::Stopped => self.plain.clone().yellow(),
        };
        let mut figures = vec![count(result.steps, "step"), time(result.duration_ms)];
        if result.model_calls > 0 {
            figures.extend([count(result.model_calls, "model call"), cost(result.cost_usd)]);
        }
        let mut lines = vec![format!("{} ({})", style.bold().apply_to(status(result.status)), figures.join(", "))];
        lines.extend(result.reason.as_deref().map(inline));
        if result.may_have_submitted {
            lines.push("Something may have been sent already, so check the site before running this again.".into());
        }
        lines.extend(result.above_alert_usd.map(|usd| format!("This run cost more than your alert of ${usd}.")));
        lines.extend(result.downloads.iter().map(|path| format!("Saved {}", inline(&path.display().to_string()))));
        lines
    }
}

/// A run's answer: text as it is, data as indented JSON. A workflow's outputs follow it, a line each.
pub fn answer(result: &RunResult) -> Option<String> {
    let answer = result.answer.as_ref().map(|answer| match answer {
        Value::String(text) => inert(text),
        data => inert(&format!("{data:#}")),
    });
    let outputs = result.outputs.iter().map(|(name, value)| match value {
        Value::String(text) => inline(&format!("{name}: {text}")),
        data => inert(&format!("{name}: {data}")),
    });
    answer.into_iter().chain(outputs).reduce(|all, line| format!("{all}\n{line}"))
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Succeeded => "Succeeded",
        Status::Unverified => "Unverified",
        Status::Failed => "Failed",
        Status::NeedsUser => "Needs you",
        Status::Stopped => "Stopped",
    }
}

/// Whether it went beyond the routine: the free methods, and the planner answering.
fn climbed(attempt: &Attempt) -> bool {
    let routine = attempt.question == tiller_protocol::Question::WhatNext
        && attempt.method == Method::Model
        && attempt.result == AttemptResult::Answered;
    !routine && !matches!(attempt.method, Method::Memory | Method::Dom | Method::Locator)
}

fn tried(attempt: &Attempt) -> String {
    let result = match attempt.result {
        AttemptResult::Answered => "answered",
        AttemptResult::Unsure => "was unsure",
        AttemptResult::Failed => "failed",
    };
    let paid = if attempt.input_tokens > 0 { format!(", {}", cost(attempt.cost_usd)) } else { String::new() };
    format!("{} {result}: {} ({}{paid})", attempt.method, attempt.note, time(attempt.duration_ms))
}
