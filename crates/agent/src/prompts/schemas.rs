//! The shapes of the smaller replies, for servers that can hold a model to one.

use serde_json::{Value, json};
use tiller_rules::gate::Opinion;

pub fn identifier() -> Value {
    object(json!({"choice": {"type": ["integer", "null"]}, "confidence": {"type": "number"}}))
}

pub fn pointer() -> Value {
    let (integer, number) = (json!({"type": ["integer", "null"]}), json!({"type": ["number", "null"]}));
    let answer = object(json!({"mark": integer, "x": number, "y": number, "confidence": {"type": "number"}}));
    object(json!({"answers": {"type": "array", "items": answer}}))
}

pub fn verifier() -> Value {
    object(json!({
        "quote": {"type": "string"},
        "reason": {"type": "string"},
        "verdict": {"type": "string", "enum": ["done", "not_done", "unknown"]},
        "confidence": {"type": "number"},
    }))
}

pub fn strategist() -> Value {
    object(json!({
        "reasoning": {"type": "string"},
        "decision": {"type": "string", "enum": ["subgoals", "retry", "ask", "give_up"]},
        "subgoals": {"type": "array", "items": {"type": "string"}},
        "text": {"type": "string"},
    }))
}

pub fn reviewer() -> Value {
    object(json!({"effect": {"type": "string"}, "risk": {"type": "string", "enum": Opinion::NAMES}}))
}

/// With just these properties, all required, as strict servers want.
pub(super) fn object(properties: Value) -> Value {
    let required: Vec<&String> = properties.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
