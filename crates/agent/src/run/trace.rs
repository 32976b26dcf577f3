//! What a model is told of the run so far. It stays the same size however long the run gets.

use serde::Serialize;
use tiller_protocol::{Change, ChangeKind, Event, EventBody, RunId, Verdict};
use tiller_rules::{privacy::Mask, text, verify::Verification, view};
use tiller_store::{Store, StoreError};

/// How many steps are told in full.
const RECENT: usize = 4;
const CHANGES_A_STEP: usize = 5;
/// In characters, for all older steps together.
const LEDGER_BUDGET: usize = 1200;
/// How many earlier runs of a conversation are told.
const EARLIER_RUNS: usize = 3;
/// How many of the user's own steps are told: the latest.
const BY_HAND: usize = 20;

#[derive(Default)]
pub struct Trace {
    steps: Vec<Step>,
    earlier: Vec<String>,
    additions: Vec<String>,
    by_hand: Vec<String>,
    /// Told once.
    notes: Vec<String>,
    /// Told every time.
    standing_notes: Vec<String>,
    advice: String,
    reasoning: String,
}

struct Step {
    number: u32,
    action: String,
    verdict: Verdict,
    summary: String,
    changes: Vec<String>,
    /// What came of it, for when it is told in brief.
    gist: String,
    /// It changed something beyond the page, so doing it twice would matter.
    milestone: bool,
}

/// The trace, ready for a prompt.
#[derive(Debug, Default, Serialize)]
pub struct Memo {
    pub earlier: Vec<String>,
    pub from_user: Vec<String>,
    pub advice: String,
    pub left_out: usize,
    pub ledger: Vec<String>,
    /// Older steps that did not work, or not for sure.
    pub setbacks: Vec<String>,
    pub recent: Vec<String>,
    /// What the user did in the tab.
    pub by_hand: Vec<String>,
    pub reasoning: String,
    pub notes: Vec<String>,
}

/// The runs that led up to `last`, and that one, with their events: oldest first, and at most `most`.
pub fn conversation(store: &Store, last: Option<&RunId>, most: usize) -> Result<Vec<(RunId, Vec<Event>)>, StoreError> {
    let (mut earlier, mut next) = (Vec::new(), last.cloned());
    while let Some(run) = next.take().filter(|_| earlier.len() < most) {
        let events = match store.events(&run) {
            // The user has deleted it, so it is forgotten.
            Err(StoreError::NoSuchRun(_)) => break,
            events => events?,
        };
        if let Some(EventBody::RunStarted { follows, .. }) = events.first().map(|event| &event.body) {
            next.clone_from(follows);
        }
        earlier.insert(0, (run, events));
    }
    Ok(earlier)
}

impl Trace {
    /// A trace that knows the conversation which ended with `last`.
    pub fn following(store: &Store, last: Option<&RunId>) -> Result<Self, StoreError> {
        let earlier = conversation(store, last, EARLIER_RUNS)?.iter().map(|(_, events)| Self::retell(events)).collect();
        Ok(Self { earlier, ..Self::default() })
    }

    /// A past run in one line: its goal, what it did and how it ended.
    pub fn retell(events: &[Event]) -> String {
        let (mut opening, mut done, mut doing, mut ending) = (String::new(), Vec::new(), None, String::new());
        for event in events {
            match &event.body {
                EventBody::RunStarted { goal, .. } => opening = format!("Goal: {}", Self::line(goal, 400)),
                EventBody::Observation { url, .. } if event.step == Some(1) => {
                    opening += &format!(" (at {})", Self::line(url, 120))
                }
                EventBody::Correction { text } => opening += &format!(" Corrected: {}", Self::line(text, 200)),
                EventBody::Action { action, description, .. } => doing = (action != "done").then_some(description),
                EventBody::Verification { verdict: Verdict::Verified, .. } => {
                    done.extend(doing.take().map(String::as_str))
                }
                EventBody::RunFinished(result) => {
                    let said = result.answer.as_ref().map(ToString::to_string).or_else(|| result.reason.clone());
                    ending = format!("{} {}", result.status, Self::line(&said.unwrap_or_default(), 400));
                }
                _ => {}
            }
        }
        format!("{opening} | Steps: {} | Ended: {}", Self::line(&done.join("; "), 700), ending.trim_end())
    }

    /// Text that may come from a page, as one short line that cannot close the fence around it.
    pub fn line(text: &str, limit: usize) -> String {
        let text = view::defuse(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        if text.chars().count() > limit { format!("{text:.limit$}…") } else { text }
    }

    pub fn record(&mut self, number: u32, action: &str, verification: &Verification, milestone: bool) {
        let Verification { verdict, summary, changes } = verification;
        let message = changes.iter().find(|it| matches!(it.kind, ChangeKind::Appeared | ChangeKind::Toast));
        let navigated = changes.iter().any(|it| it.kind == ChangeKind::Navigated);
        let gist = match message.filter(|_| navigated && *verdict == Verdict::Verified) {
            Some(message) => message.text.clone(),
            None => summary.split_once("\" (http").map_or(summary.clone(), |(place, _)| format!("{place}\".")),
        };
        // A request that went well is news only when the page says nothing of it.
        let tells = |it: &&Change| it.kind != ChangeKind::Request || (message.is_none() && !navigated);
        let mut changes: Vec<String> =
            changes.iter().filter(tells).map(|it| it.text.clone()).filter(|it| !summary.contains(it)).collect();
        changes.truncate(CHANGES_A_STEP);
        let (action, summary) = (action.to_owned(), summary.clone());
        self.steps.push(Step { number, action, verdict: *verdict, summary, changes, gist, milestone });
    }

    /// Whether a step that worked saw this text, which may have gone since.
    pub fn showed(&self, quote: &str) -> bool {
        let worked = self.steps.iter().filter(|step| step.verdict == Verdict::Verified);
        worked.flat_map(|step| step.changes.iter().chain([&step.summary])).any(|seen| text::says(seen, quote))
    }

    pub fn user_said(&mut self, text: String) {
        self.additions.push(text);
    }

    pub fn user_did(&mut self, steps: &[String]) {
        let when = self.steps.last().map_or("At the start".to_owned(), |last| format!("After step {}", last.number));
        self.by_hand.extend(steps.iter().map(|step| format!("{when}: {step}")));
        self.by_hand.drain(..self.by_hand.len().saturating_sub(BY_HAND));
    }

    pub fn additions(&self) -> &[String] {
        &self.additions
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    pub fn keep_in_mind(&mut self, text: String) {
        self.standing_notes.push(text);
    }

    pub fn advise(&mut self, advice: String) {
        self.advice = advice;
    }

    /// The planner has read the notes and replied.
    pub fn planned(&mut self, reasoning: &str) {
        self.notes.clear();
        reasoning.clone_into(&mut self.reasoning);
    }

    /// The user's own words are passed on as they are, since a password in them is meant for the model.
    pub fn memo(&self, mask: &Mask) -> Memo {
        let told = |text: &str, limit| Self::line(&mask.text(text), limit);
        let (old, recent) = self.steps.split_at(self.steps.len().saturating_sub(RECENT));
        let in_full = |step: &Step| {
            let changes = step.changes.iter().map(|change| format!("\n   {}", told(change, 160)));
            let head = format!(
                "{}. {} => {}{}",
                step.number,
                told(&step.action, 160),
                step.verdict.flag(),
                told(&step.summary, 500)
            );
            head + &changes.collect::<String>()
        };
        let in_brief = |step: &Step| match (step.milestone, step.verdict) {
            (false, Verdict::Verified) => format!("{}. {}", step.number, told(&step.action, 80)),
            _ => format!(
                "{}. {} => {}{}",
                step.number,
                told(&step.action, 80),
                step.verdict.flag(),
                told(&step.gist, 60)
            ),
        };

        // Milestones are kept longest, and among equals the newest.
        let mut by_worth: Vec<&Step> = old.iter().collect();
        by_worth.sort_by_key(|step| std::cmp::Reverse((step.milestone, step.number)));
        let mut budget = LEDGER_BUDGET;
        let within_budget = |step: &Step| {
            let brief = in_brief(step);
            budget = budget.checked_sub(brief.chars().count() + 1)?;
            Some((step.number, step.verdict == Verdict::Verified, brief))
        };
        let mut kept: Vec<(u32, bool, String)> = by_worth.into_iter().map_while(within_budget).collect();
        kept.sort();
        let briefs = |worked: bool| kept.iter().filter(|it| it.1 == worked).map(|it| it.2.clone()).collect();

        Memo {
            earlier: self.earlier.clone(),
            from_user: self.additions.clone(),
            advice: told(&self.advice, 900),
            left_out: old.len() - kept.len(),
            ledger: briefs(true),
            setbacks: briefs(false),
            recent: recent.iter().map(in_full).collect(),
            by_hand: self.by_hand.iter().map(|step| told(step, 180)).collect(),
            reasoning: told(&self.reasoning, 700),
            notes: self.standing_notes.iter().chain(&self.notes).map(|note| told(note, 500)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trace(steps: u32, milestone: impl Fn(u32) -> bool) -> Trace {
        let mut trace = Trace::default();
        for number in 1..=steps {
            let saved =
                Verification { verdict: Verdict::Verified, summary: format!("Saved {number}."), changes: vec![] };
            trace.record(number, &format!("type \"sesame-{number}\" into textbox \"Word\""), &saved, milestone(number));
        }
        trace
    }

    #[test]
    fn an_old_milestone_outlasts_newer_ordinary_steps() {
        let memo = trace(500, |number| number == 2).memo(&Mask::default());
        assert_eq!(memo.ledger[0], "2. type \"sesame-2\" into textbox \"Word\" => Saved 2.");
        assert!(memo.ledger.last().unwrap().starts_with("496. "));
        assert!(memo.ledger.concat().len() <= LEDGER_BUDGET);
        assert_eq!(memo.left_out + memo.ledger.len() + memo.recent.len(), 500);
    }

    #[test]
    fn old_steps_keep_their_news_and_a_failure_is_no_accomplishment() {
        let went = "Went to \"Cart\" (https://shop.example/cart)";
        let change = |kind, text: &str| Change { kind, text: text.into() };
        let (moved, posted) = (change(ChangeKind::Navigated, went), change(ChangeKind::Request, "POST /add"));
        let added = change(ChangeKind::Appeared, "Appeared: \"Added\"");
        let mut trace = Trace::default();
        let mut record = |number, verdict, summary: &str, changes| {
            let verification = Verification { verdict, summary: summary.into(), changes };
            trace.record(number, "click", &verification, verdict == Verdict::Verified);
        };
        record(1, Verdict::Failed, "It is covered.", vec![]);
        record(2, Verdict::Verified, went, vec![moved.clone()]);
        for number in 3..=7 {
            record(number, Verdict::Verified, went, vec![moved.clone(), added.clone(), posted.clone()]);
        }
        let memo = trace.memo(&Mask::default());
        assert_eq!(memo.setbacks, ["1. click => FAILED: It is covered."]);
        assert_eq!(memo.ledger, ["2. click => Went to \"Cart\".", "3. click => Appeared: \"Added\""]);
        assert_eq!(memo.recent[0], format!("4. click => {went}\n   Appeared: \"Added\""));
    }

    #[test]
    fn a_password_is_masked_in_old_and_recent_steps() {
        let memo = trace(6, |_| false).memo(&Mask::of(["sesame-1", "sesame-6"]));
        let told = [memo.ledger, memo.recent].concat().concat();
        assert!(!told.contains("sesame-1") && !told.contains("sesame-6") && told.contains("sesame-2"), "{told}");
    }
}
