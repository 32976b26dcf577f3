//! What a client has learned about its server, by being refused, so that it is refused only once.

use serde_json::Value;

use crate::complaint::{Complaint, Kind};

#[derive(Debug, Clone, Default)]
pub(crate) struct Quirks {
    /// It wants `max_completion_tokens` where `max_tokens` was expected, or the other way round.
    pub other_limit_name: bool,
    /// It refuses the fields that a reply can do without: usage, cache hints, thoughts.
    pub no_extras: bool,
    pub thinks: bool,
    pub no_room_to_think: bool,
    /// `None` until it is known.
    pub sees_images: Option<bool>,
    /// Only grows, because Ollama loads the model again whenever it changes.
    pub context_tokens: u64,
    pub took_a_schema: bool,
    refused_schemas: Vec<Value>,
}

impl Quirks {
    /// A server that has taken one schema and refused another objects to that one only.
    pub fn takes(&self, schema: &Value) -> bool {
        if self.took_a_schema { !self.refused_schemas.contains(schema) } else { self.refused_schemas.is_empty() }
    }

    /// Changes the next request to meet the complaint, and says how. `None` if nothing is left to change.
    pub fn adapt(
        &mut self,
        complaint: &Complaint,
        sent: &Value,
        schema: Option<&Value>,
        room: bool,
    ) -> Option<&'static str> {
        let about_limit =
            complaint.mentions(&["max_tokens", "max_completion_tokens", "maxoutputtokens", "max_output_tokens"]);
        let unknown =
            complaint.mentions(&["unsupported", "not supported", "unrecognized", "unknown", "extra", "permitted"]);
        let has_limit_name = ["max_tokens", "max_completion_tokens"].iter().any(|name| sent.get(name).is_some());
        if about_limit && unknown && has_limit_name && !self.other_limit_name {
            self.other_limit_name = true;
            return Some("The server wants another name for the token limit.");
        }
        if about_limit || complaint.is_about_length() {
            self.no_room_to_think |= room;
            return room.then_some("The server wants a lower token limit.");
        }
        let extras = ["stream_options", "include_usage", "prompt_cache", "cache_control", "thinking"];
        if complaint.mentions(&extras) && complaint.kind == Kind::Request && !self.no_extras {
            self.no_extras = true;
            return Some("The server refused an optional field.");
        }
        // Refusals of a schema are worded in too many ways to list, so any bad request is tried once without it.
        if complaint.kind == Kind::Request || complaint.mentions(&["schema", "response_format", "grammar"]) {
            self.refused_schemas.push(schema?.clone());
            return Some("The server refused a request with a JSON schema, so the schema is left out.");
        }
        None
    }
}
