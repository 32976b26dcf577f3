//! The prompts that a workflow may need.

use minijinja::context;
use serde_json::json;
use tiller_models::Prompt;
use tiller_protocol::Snapshot;
use tiller_rules::view;

use super::{Scene, fill, planner, render, schemas};
use crate::vision::Picture;

/// The planner's own prompt, narrowed to one step.
pub fn repair(scene: &Scene, step: &str, trouble: &str) -> Prompt {
    let mut prompt = planner(scene, None);
    let task = render(asset!("repair"), context! { step => view::defuse(step), trouble => view::defuse(trouble) });
    prompt.messages.iter_mut().for_each(|message| message.text.extend(["\n\n", &task]));
    prompt
}

pub fn question(question: &str, page: &Snapshot, picture: Option<Picture>) -> Prompt {
    let values =
        context! { question => view::defuse(question), page => view::observation(page), picture => picture.is_some() };
    let schema = schemas::object(json!({
        "reason": {"type": "string"},
        "answer": {"type": "string", "enum": ["yes", "no", "unknown"]},
        "confidence": {"type": "number"},
    }));
    Prompt { schema: Some(schema), ..fill(asset!("question"), values, picture, 300) }
}
