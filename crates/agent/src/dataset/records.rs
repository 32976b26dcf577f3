//! What `0001.json` and `meta.json` hold.

use jiff::Timestamp;
use serde_json::{Value, json};
use tiller_protocol::{EventBody, Moment, Rect, RunId, Size};
use tiller_store::datasets::{Layout, Placed};

use super::{
    picture::Bounds,
    story::{Step, Story},
};

/// Raised when a field goes or changes its meaning.
const FORMAT: u32 = 1;

pub struct Picture {
    pub file: String,
    pub size: Size,
    /// Before or after the action of the step that it illustrates.
    pub moment: Moment,
}

/// A part that the step did not reach is `null`.
pub fn step(
    number: u32,
    step: &Step<'_>,
    picture: Option<&Picture>,
    layout: Option<&Layout>,
    missing: &[String],
) -> Value {
    let size = picture.map(|picture| picture.size);
    let (mut reasoning, mut intent, mut method) = (None, None, None);
    let (mut action, mut verification, mut approvals, mut attempts) = (None, None, Vec::new(), Vec::new());
    for event in &step.events {
        match &event.body {
            EventBody::Reasoning { text, intent: words, method: by } => {
                (reasoning, intent, method) = (Some(text), Some(words), Some(by));
            }
            EventBody::Action { action: kind, description, element, method } => {
                let target = element.as_ref().map(|mark| {
                    let fits = picture.is_none_or(|picture| picture.moment == Moment::Before);
                    let bounds = Bounds::of(mark.rect, mark.viewport, size).filter(|_| fits);
                    json!({"role": mark.role, "name": mark.name, "box": bounds, "method": method})
                });
                action = Some(json!({"type": kind, "description": description, "target": target}));
            }
            EventBody::Verification { verdict, summary, changes, duration_ms, cost_usd } => {
                verification =
                    Some((json!({"verdict": verdict, "summary": summary, "changes": changes}), duration_ms, cost_usd));
            }
            EventBody::ApprovalRequested(card) => {
                approvals.push(json!({"risk": card.risk, "why": card.why, "decision": null}))
            }
            EventBody::ApprovalResolved { decision, .. } => {
                if let Some(answer) = approvals.last_mut().and_then(|asked| asked.get_mut("decision")) {
                    *answer = json!(decision);
                }
            }
            EventBody::Attempt(attempt) => attempts.push(attempt),
            _ => {}
        }
    }
    let elements = |it: &Layout| Vec::from_iter(it.elements.iter().filter_map(|one| element(one, it.viewport, size)));
    json!({
        "step": number,
        "url": step.url,
        "title": step.title,
        "picture": picture.map(|Picture { file, size, moment }| {
            json!({"file": file, "width": size.width, "height": size.height, "moment": moment})
        }),
        "viewport": layout.map(|layout| layout.viewport),
        "reasoning": reasoning,
        "intent": intent,
        "method": method,
        "action": action,
        "verification": verification.as_ref().map(|(verification, ..)| verification),
        "approvals": approvals,
        "attempts": attempts,
        "by_hand": step.by_hand,
        "started_at": step.events.first().and_then(|first| moment(first.at_ms)),
        "duration_ms": verification.as_ref().map(|(_, ms, _)| ms),
        "cost_usd": verification.as_ref().map(|(.., usd)| usd),
        "observation": step.observation,
        "elements": layout.map(elements),
        "elements_omitted": layout.map(|layout| layout.omitted),
        "missing": missing,
    })
}

fn element(placed: &Placed, viewport: Size, picture: Option<Size>) -> Option<Value> {
    let Placed { id, role, name, value, checked, disabled, rect } = placed;
    let [x, y, width, height] = rect.map(f64::from);
    let bounds = Bounds::of(Rect { x, y, width, height }, viewport, picture)?;
    Some(json!({
        "ref": id, "role": role, "name": name, "value": value, "checked": checked, "disabled": disabled, "box": bounds,
    }))
}

/// `rows` are a batch's, each with the name of its own folder unless its run has been deleted.
pub fn meta(run: &RunId, story: &Story<'_>, rows: &[(u32, &RunId, Option<String>)], missing: &[String]) -> Value {
    let result = story.ending.map(|(result, _)| result);
    json!({
        "format": FORMAT,
        "run": run,
        "task": story.goal,
        "site": story.site(),
        "url": story.url,
        "status": result.map_or("running".to_owned(), |it| it.status.to_string()),
        "reason": result.map(|it| &it.reason),
        "reason_code": result.map(|it| &it.reason_code),
        "answer": result.map(|it| &it.answer),
        "outputs": result.map(|it| &it.outputs),
        "data": story.data,
        "model": story.model,
        "workflow": story.workflow.map(|(name, revision)| json!({"name": name, "revision": revision})),
        "dry_run": story.dry_run,
        "steps": story.steps.len(),
        "model_calls": result.map(|it| it.model_calls),
        "cost_usd": result.map(|it| it.cost_usd),
        "started_at": moment(story.started_ms),
        "finished_at": story.ending.and_then(|(_, ms)| moment(ms)),
        "duration_ms": result.map(|it| it.duration_ms),
        "rows": Vec::from_iter(rows.iter().map(|(row, run, folder)| json!({"row": row, "run": run, "folder": folder}))),
        "missing": missing,
    })
}

fn moment(ms: u64) -> Option<String> {
    Timestamp::from_millisecond(ms.try_into().ok()?).ok().map(|moment| format!("{moment:.3}"))
}
