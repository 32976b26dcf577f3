//! Many servers turn a write down with HTTP 200, and say so only in the answer's JSON.

use serde_json::{Map, Value};

use crate::{
    message,
    text::{Phrases, fold, identifier_words},
};

const FLAGS: Phrases = Phrases("ok, success, succeeded, successful, is success");
const STATES: Phrases = Phrases("status, result");
const ERRORS: Phrases = Phrases("error, errors, user errors, error message");
/// What may stand beside an error. Anything else is a result, so part of the work was done.
const REMARKS: Phrases = Phrases(
    "message, msg, code, error code, status, status code, detail, details, reason, type, typename, field, jsonrpc, id, \
     request id, timestamp, extensions",
);

/// Whether the body says that its request was not carried out.
pub fn declines(body: &str) -> bool {
    // A GraphQL server asks for the whole query this way, and gets it at once.
    if body.contains("PersistedQueryNotFound") {
        return false;
    }
    match serde_json::from_str(body) {
        Ok(Value::Array(answers)) => !answers.is_empty() && answers.iter().all(says_no),
        answer => answer.is_ok_and(|answer| says_no(&answer)),
    }
}

/// GraphQL, JSON-RPC and ASP.NET wrap the answer, in an object that holds nothing else.
fn says_no(answer: &Value) -> bool {
    let Some(answer) = answer.as_object() else { return false };
    let under = |name: &str| answer.get(name).filter(|inner| inner.is_object() && answer.len() == 1);
    let mutation = under("data").and_then(Value::as_object).filter(|data| data.len() == 1);
    let result = answer.get("result").filter(|_| answer.contains_key("jsonrpc"));
    let inner = mutation.and_then(|data| data.values().next()).or(result).or(under("d")).or(under("result"));
    is_refusal(inner.and_then(Value::as_object).unwrap_or(answer))
}

fn is_refusal(answer: &Map<String, Value>) -> bool {
    let named =
        |names: Phrases| answer.iter().filter(move |(key, _)| names.is(&identifier_words(key))).map(|(_, value)| value);
    // A record may be of a job that has failed, and a search may have found nothing.
    let is_record = answer.get("id").is_some_and(|id| !id.is_null()) && !answer.contains_key("jsonrpc");
    if is_record || answer.values().filter_map(Value::as_str).any(message::finds_nothing) {
        return false;
    }
    if let Some(succeeded) = named(FLAGS).find_map(Value::as_bool) {
        return !succeeded;
    }
    if let Some(state) = named(STATES).find_map(Value::as_str) {
        return Phrases("error, fail, failure").has(&fold(state));
    }
    let is_result = |(key, value): (&String, &Value)| {
        let key = identifier_words(key);
        !ERRORS.is(&key) && !REMARKS.is(&key) && !is_empty(value)
    };
    // A number is a code, and 0 or 200 is success.
    named(ERRORS).any(|error| !is_empty(error) && !error.is_number() && error["code"] != 0)
        && !answer.iter().any(is_result)
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => Phrases("0, false, none, no, null, ok").has(&fold(text)) || text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_empty),
        Value::Number(number) => number.as_u64() == Some(0),
        Value::Bool(true) => false,
    }
}
