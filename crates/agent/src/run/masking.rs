//! Keeps typed passwords out of events.

use serde_json::Value;
use tiller_protocol::{Event, EventBody, UserAnswer};
use tiller_rules::passwords;

pub(super) fn mask(body: &mut EventBody, passwords: &[String]) {
    if !passwords.is_empty() {
        for text in wording(body) {
            *text = passwords::mask(text, passwords);
        }
    }
}

/// Masks stored events, also where streamed reasoning has a password in several pieces.
pub(super) fn mask_all(events: &mut [Event], passwords: &[String]) {
    for step in events.chunk_by_mut(|one, other| one.step == other.step) {
        let mut pieces: Vec<&mut String> = Vec::new();
        for event in step {
            mask(&mut event.body, passwords);
            if let EventBody::ReasoningDelta { text } = &mut event.body {
                pieces.push(text);
            }
        }
        let whole: String = pieces.iter().map(|piece| piece.as_str()).collect();
        let mut masked = passwords::mask(&whole, passwords);
        if masked != whole {
            for piece in pieces {
                *piece = std::mem::take(&mut masked);
            }
        }
    }
}

/// All that a user, a page or a model may have worded. Names and codes are left alone: a password may be "click".
fn wording(body: &mut EventBody) -> Vec<&mut String> {
    match body {
        EventBody::RunStarted { goal, url, .. } => [goal].into_iter().chain(url).collect(),
        EventBody::Observation { url, title, text, .. } => vec![url, title, text],
        EventBody::Reasoning { text, intent, .. } => vec![text, intent],
        EventBody::Attempt(attempt) => vec![&mut attempt.note],
        EventBody::ApprovalRequested(approval) => {
            let values = approval.values.iter_mut().map(|field| &mut field.value);
            values.chain([&mut approval.action, &mut approval.why]).collect()
        }
        EventBody::ApprovalResolved { reason, .. } => reason.iter_mut().collect(),
        EventBody::Action { description, element, .. } => {
            element.iter_mut().map(|mark| &mut mark.name).chain([description]).collect()
        }
        EventBody::Verification { summary, changes, .. } => {
            changes.iter_mut().map(|change| &mut change.text).chain([summary]).collect()
        }
        EventBody::QuestionAsked(question) => {
            question.choices.iter_mut().map(|choice| &mut choice.label).chain([&mut question.text]).collect()
        }
        EventBody::ReasoningDelta { text }
        | EventBody::Correction { text }
        | EventBody::Notice { text }
        | EventBody::QuestionAnswered { answer: UserAnswer::Text { text }, .. } => vec![text],
        EventBody::Extracted { data, .. } => strings(data),
        EventBody::HowTo { steps } => steps.iter_mut().map(|step| &mut step.text).collect(),
        EventBody::RunFinished(result) => {
            result.answer.iter_mut().flat_map(strings).chain(&mut result.reason).collect()
        }
        EventBody::Replaying { .. }
        | EventBody::Learned { .. }
        | EventBody::Revised { .. }
        | EventBody::Drift { .. }
        | EventBody::Batch(_)
        | EventBody::QuestionAnswered { .. }
        | EventBody::Screenshot { .. }
        | EventBody::Paused
        | EventBody::Resumed => Vec::new(),
    }
}

fn strings(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(strings).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use tiller_protocol::RunId;

    use super::*;

    #[test]
    fn a_password_is_masked_in_earlier_events_and_across_streamed_pieces() {
        let events = |first: &str, second: &str, notice: &str| {
            let delta = |text: &str| EventBody::ReasoningDelta { text: text.into() };
            [delta(first), delta(second), EventBody::Notice { text: notice.into() }].map(|body| Event {
                body,
                run: RunId("a".into()),
                step: Some(1),
                seq: 0,
                at_ms: 0,
            })
        };
        let mut stored = events("I type ses", "ame now", "type sesame");
        mask_all(&mut stored, &["sesame".into()]);
        assert_eq!(stored, events("I type •••••••• now", "", "type ••••••••"));
    }
}
