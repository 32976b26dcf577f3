//! Keeps secrets, passwords and masked values out of events.

use std::collections::HashSet;

use serde_json::Value;
use tiller_protocol::{Approval, BatchEvent, Detail, Event, EventBody, RunResult, UserAnswer};
use tiller_rules::privacy::Mask;
use tiller_store::datasets::Layout;

/// A card shows what a model has `chosen`, or the model could blank its own card by calling that a password.
pub(super) fn mask(body: &mut EventBody, mask: &Mask, chosen: &HashSet<String>) {
    if mask.is_empty() {
        return;
    }
    if matches!(body, EventBody::ApprovalRequested(_)) {
        mask.without(|value| chosen.contains(value)).pieces(wording(body));
        return;
    }
    mask.pieces(wording(body));
    // A name is there to be used, so it is spoilt only for what cannot be in it by chance.
    match body {
        EventBody::Replaying { workflow: name, .. }
        | EventBody::Learned { name, .. }
        | EventBody::Revised { workflow: name, .. } => *name = mask.distinct().text(name),
        EventBody::RunFinished(RunResult { downloads, workflow_step, .. }) => {
            if let Some(step) = workflow_step {
                step.workflow = mask.distinct().text(&step.workflow);
            }
            for path in downloads {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let masked = mask.distinct().text(&name);
                if masked != name {
                    path.set_file_name(masked);
                }
            }
        }
        _ => {}
    }
}

/// Masks stored events, also where streamed reasoning has a password in several pieces.
pub fn mask_all(events: &mut [Event], hidden: &Mask, chosen: &HashSet<String>) {
    hidden.pieces(events.iter_mut().filter_map(|event| match &mut event.body {
        EventBody::ReasoningDelta { text } => Some(text),
        _ => None,
    }));
    events.iter_mut().for_each(|event| mask(&mut event.body, hidden, chosen));
}

/// A model's instructions never vary, so a mask in them would only give its word away.
pub(super) fn mask_detail(detail: &mut Detail, mask: &Mask) {
    match detail {
        Detail::Exchange { messages, reply, .. } => {
            mask.pieces(messages.iter_mut().map(|it| &mut it.text).chain(reply))
        }
        Detail::Candidates { target, candidates } => {
            mask.pieces(candidates.iter_mut().map(|it| &mut it.label).chain([target]))
        }
    };
}

pub fn mask_layout(layout: &mut Layout, mask: &Mask) {
    mask.pieces(layout.elements.iter_mut().map(|it| &mut it.name));
    mask.pieces(layout.elements.iter_mut().flat_map(|it| &mut it.value));
}

pub(super) fn card_wording(card: &mut Approval) -> Vec<&mut String> {
    let values = card.values.iter_mut().flat_map(|field| [&mut field.label, &mut field.value]);
    let values = values.chain(card.element.iter_mut().map(|mark| &mut mark.name));
    values.chain([&mut card.action, &mut card.why]).collect()
}

/// All that a user, a page or a model may have worded. Names and codes are left alone: a password may be "click".
fn wording(body: &mut EventBody) -> Vec<&mut String> {
    match body {
        EventBody::RunStarted { goal, url, .. } => [goal].into_iter().chain(url).collect(),
        EventBody::Observation { url, title, text, .. } => vec![url, title, text],
        EventBody::Reasoning { text, intent, .. } => vec![text, intent],
        EventBody::Attempt(attempt) => vec![&mut attempt.note],
        EventBody::ApprovalRequested(approval) => card_wording(approval),
        EventBody::ApprovalResolved { reason, .. } => reason.iter_mut().collect(),
        EventBody::Action { description, element, .. } => {
            element.iter_mut().map(|mark| &mut mark.name).chain([description]).collect()
        }
        EventBody::Verification { summary, changes, .. } => {
            changes.iter_mut().map(|change| &mut change.text).chain([summary]).collect()
        }
        EventBody::QuestionAsked(question) => {
            let choices = question.choices.iter_mut().flat_map(|it| [&mut it.label, &mut it.element.name]);
            choices.chain([&mut question.text]).collect()
        }
        EventBody::ReasoningDelta { text }
        | EventBody::Correction { text }
        | EventBody::Notice { text }
        | EventBody::Drift { text, .. }
        | EventBody::Revised { note: text, .. }
        | EventBody::QuestionAnswered { answer: UserAnswer::Text { text }, .. } => vec![text],
        EventBody::TookOver { steps } => steps.iter_mut().collect(),
        EventBody::Extracted { data, .. } => strings(data),
        EventBody::HowTo { steps } => steps
            .iter_mut()
            .flat_map(|it| it.element.iter_mut().map(|mark| &mut mark.name).chain([&mut it.text]))
            .collect(),
        EventBody::RunFinished(result) => ending(result),
        EventBody::Batch(BatchEvent::RowFinished { result, .. }) => ending(result),
        EventBody::Batch(BatchEvent::BatchFinished { reason, .. }) => reason.iter_mut().collect(),
        EventBody::Batch(BatchEvent::BatchPlanned { preview, .. }) => {
            let fixed = preview.mapping.iter_mut().flat_map(|mapping| &mut mapping.value);
            let steps = preview.risks.iter_mut().map(|risky| &mut risky.step);
            preview.rows.iter_mut().flat_map(|row| &mut row.values).chain(fixed).chain(steps).collect()
        }
        EventBody::Replaying { values, .. } => values.values_mut().collect(),
        EventBody::Learned { .. }
        | EventBody::Batch(BatchEvent::RowStarted { .. } | BatchEvent::RowPlaced { .. })
        | EventBody::QuestionAnswered { .. }
        | EventBody::Screenshot { .. }
        | EventBody::Paused
        | EventBody::Resumed => Vec::new(),
    }
}

fn ending(RunResult { answer, reason, outputs, .. }: &mut RunResult) -> Vec<&mut String> {
    answer.iter_mut().chain(outputs.values_mut()).flat_map(strings).chain(reason).collect()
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
        mask_all(&mut stored, &Mask::of(["sesame"]), &HashSet::new());
        assert_eq!(stored, events("I type ••••••••", " now", "type ••••••••"));
    }
}
