//! A run, as its caller is told it.

use std::collections::VecDeque;

use rmcp::model::{CallToolResult, ContentBlock};
use tiller_protocol::{EventBody, RunId, RunResult, Status};

const MOST_ENTRIES: usize = 40;

const CANNOT_ASK: &str = "You cannot approve it. This client offers no way to ask the user (MCP elicitation), so tell \
                          them what is left to do.";
const NOT_ANSWERED: &str = "The user was asked and did not answer with a yes, so that step was not done.";

#[derive(Default)]
pub struct Report {
    /// The latest steps and notices.
    entries: VecDeque<String>,
    left_out: usize,
    doing: String,
    steps: u32,
    /// An approval was needed, and the client has no way to ask for one.
    pub could_not_ask: bool,
    /// The user closed a form without choosing.
    pub dismissed: bool,
}

impl Report {
    /// Gives what the run is now doing, if the event changes that.
    pub fn hear(&mut self, event: &EventBody) -> Option<String> {
        match event {
            EventBody::Reasoning { intent, .. } => {
                self.doing = line(intent);
                return Some(self.doing());
            }
            EventBody::Action { description, .. } => self.doing = line(description),
            EventBody::Verification { verdict, summary, changes, .. } => {
                let mut entry = format!("{} => {}{}", self.doing(), verdict.flag(), line(summary));
                let news = changes.iter().filter(|change| !summary.contains(&change.text));
                entry.extend(news.map(|change| format!("\n   {}", line(&change.text))));
                self.steps += 1;
                self.add(entry);
            }
            EventBody::Notice { text } => self.add(format!("Note: {}", line(text))),
            _ => {}
        }
        None
    }

    fn doing(&self) -> String {
        format!("{}. {}", self.steps + 1, self.doing)
    }

    fn add(&mut self, entry: String) {
        self.entries.push_back(entry);
        if self.entries.len() > MOST_ENTRIES {
            self.entries.pop_front();
            self.left_out += 1;
        }
    }

    /// The report, then the page or why it cannot be shown.
    pub fn conclude(&self, run: &RunId, result: &RunResult, page: Result<String, String>) -> CallToolResult {
        let code = result.reason_code.as_deref().unwrap_or_default();
        let mut lines = vec![match code {
            "" => format!("Status: {} (run {run})", result.status),
            code => format!("Status: {}, {code} (run {run})", result.status),
        }];
        let reason = if self.dismissed { Some(NOT_ANSWERED) } else { result.reason.as_deref() };
        lines.extend(reason.map(line));
        lines.extend((self.could_not_ask && code == "approval_denied").then(|| CANNOT_ASK.to_owned()));
        if result.may_have_submitted {
            lines.push("Something may have been sent already, so look at the page before trying again.".to_owned());
        }
        // As JSON, in which a page's text cannot begin a line of the report.
        lines.extend(result.answer.iter().map(|answer| format!("Answer: {answer}")));
        lines.extend(result.outputs.iter().map(|(name, value)| format!("Output {name}: {value}")));
        lines.extend(result.downloads.iter().map(|path| format!("Downloaded: {path:?}")));
        lines.extend((self.left_out > 0).then(|| format!("({} earlier entries are left out)", self.left_out)));
        lines.extend(self.entries.iter().cloned());

        let page = page.unwrap_or_else(|why| if Some(&*why) == reason { String::new() } else { line(&why) });
        let parts = [lines.join("\n") + "\n", page].into_iter().filter(|part| !part.is_empty());
        let content = parts.map(ContentBlock::text).collect();
        // A dry run that has judged its steps has done what the user set it to.
        let is_good = result.status == Status::Succeeded || code == "dry_run";
        if is_good { CallToolResult::success(content) } else { CallToolResult::error(content) }
    }
}

/// Text that may come from a page, kept to one line that reads in its own order.
pub fn line(text: &str) -> String {
    let is_odd = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_odd, " ")
}
