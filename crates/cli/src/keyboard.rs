//! What the user types while a goal runs, as commands: answers, approvals and corrections.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
};

use tiller_protocol::{ApprovalPolicy, Command, EventBody, RunId, SteeringCommand, UserAnswer, UserQuestionKind};
use tokio::sync::mpsc::{self, UnboundedReceiver};

use crate::output::tell;

#[derive(Clone, Copy)]
enum Waiting {
    Approval { id: u32, allowable: bool },
    Question { id: u32, kind: UserQuestionKind, choices: usize },
}

pub struct Keyboard {
    run: RunId,
    policy: ApprovalPolicy,
    terminal: bool,
    lines: UnboundedReceiver<String>,
    /// Answers that a script piped in before their questions came.
    early: VecDeque<String>,
    waiting: Option<Waiting>,
}

impl Keyboard {
    /// Standard input is left alone unless the run is attended: it may belong to the script around us.
    pub fn new(run: RunId, policy: ApprovalPolicy, attended: bool) -> Self {
        let (sender, lines) = mpsc::unbounded_channel();
        if attended {
            // Tokio's own stdin would keep the program from exiting until the next line.
            std::thread::spawn(move || {
                io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        Self { run, policy, terminal: io::stdin().is_terminal(), lines, early: VecDeque::new(), waiting: None }
    }

    /// In a batch, each row is a run of its own.
    pub fn aim_at(&mut self, run: RunId) {
        self.run = run;
    }

    pub fn follow(&mut self, event: &EventBody) {
        self.waiting = match event {
            EventBody::ApprovalRequested(approval) if self.policy == ApprovalPolicy::Ask => {
                Some(Waiting::Approval { id: approval.id, allowable: approval.allowable })
            }
            EventBody::QuestionAsked(question) => {
                Some(Waiting::Question { id: question.id, kind: question.kind, choices: question.choices.len() })
            }
            EventBody::ApprovalResolved { .. } | EventBody::QuestionAnswered { .. } => None,
            _ => return,
        };
        if let Some(waiting) = self.waiting.filter(|_| self.terminal) {
            tell(&format!("      {}", waiting.hint()));
        }
    }

    /// Safe to cancel. Never returns once input has ended and nothing is asked.
    pub async fn next(&mut self) -> Command {
        loop {
            if let Some(waiting) = self.waiting.take_if(|_| !self.early.is_empty()) {
                let line = self.early.pop_front().unwrap_or_default();
                return waiting.answered(self.run.clone(), Some(&line));
            }
            let run = self.run.clone();
            let Some(line) = self.lines.recv().await else {
                let Some(waiting) = self.waiting.take() else { return std::future::pending().await };
                return waiting.answered(run, None);
            };
            match (line.trim(), line.strip_prefix("+ ")) {
                ("/pause", _) => return Command::Pause { run },
                ("/step", _) => return Command::Steering(SteeringCommand::StepOnce { run }),
                ("/resume", _) => return Command::Resume { run },
                (_, Some(text)) => return Command::Correct { run, text: text.to_owned() },
                (answer, _) if self.waiting.is_some() || !self.terminal => self.early.push_back(answer.to_owned()),
                // A person cannot approve what they have not seen yet.
                _ => tell("      Nothing is being asked. Start a line with \"+ \" to correct the goal."),
            }
        }
    }
}

impl Waiting {
    fn hint(self) -> &'static str {
        match self {
            Self::Approval { allowable: true, .. } => {
                "Type y to approve, a to always allow this on this site, n to reject, or what to do instead:"
            }
            Self::Approval { .. } => "Type y to approve, n to reject, or what to do instead:",
            Self::Question { kind: UserQuestionKind::Ask, .. } => "Type your answer, or nothing to end the run:",
            Self::Question { kind: UserQuestionKind::Element, .. } => {
                "Type its number or describe it, or nothing to end the run:"
            }
            Self::Question { kind: UserQuestionKind::HandOver, .. } => "Type y when you have, or n to end the run:",
            Self::Question { kind: UserQuestionKind::Confirm, .. } => "Type y or n:",
        }
    }

    /// With no line, input has ended, which is a no.
    fn answered(self, run: RunId, line: Option<&str>) -> Command {
        let line = line.unwrap_or_default();
        let among = |words: &[&str]| words.iter().any(|word| line.eq_ignore_ascii_case(word));
        let (yes, no) = (among(&["y", "yes"]), among(&["", "n", "no"]));
        let always = among(&["a", "always"]);
        let text = || UserAnswer::Text { text: line.to_owned() };
        match self {
            Self::Approval { id, allowable: true } if always => Command::AlwaysAllow { run, id },
            Self::Approval { id, .. } if yes => Command::Approve { run, id },
            Self::Approval { id, .. } => Command::Reject { run, id, reason: (!no && !always).then(|| line.to_owned()) },
            Self::Question { id, kind, choices } => {
                let choice = line.parse().ok().filter(|number| (1..=choices).contains(number));
                let answer = match (kind, choice) {
                    (UserQuestionKind::Ask, _) if !line.is_empty() => text(),
                    (UserQuestionKind::Element, Some(number)) => UserAnswer::Choice { index: number - 1 },
                    (UserQuestionKind::HandOver | UserQuestionKind::Confirm, _) if yes => UserAnswer::Done,
                    (UserQuestionKind::Element | UserQuestionKind::HandOver, _) if !no => text(),
                    _ => UserAnswer::Decline,
                };
                Command::Answer { run, id, answer }
            }
        }
    }
}
