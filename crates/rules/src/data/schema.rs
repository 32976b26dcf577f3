//! The user's JSON Schema, and making data fit it.

use jsonschema::Validator;
use serde_json::{Map, Value};
use tiller_protocol::Snapshot;

use super::{number, tables};
use crate::text::clip;

const MOST_PROBLEMS: usize = 5;
/// How many `$ref`s in a row are followed, since they can form a ring.
const DEEPEST: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("This is not a usable JSON Schema: {0}.")]
pub struct SchemaError(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("The data does not fit the schema: {}.", .problems.join("; "))]
pub struct Mismatch {
    problems: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Schema {
    json: Value,
    validator: std::sync::Arc<Validator>,
}

impl Schema {
    pub fn new(json: Value) -> Result<Self, SchemaError> {
        if !json.is_object() {
            return Err(SchemaError("it must be an object, such as {\"type\": \"array\", \"items\": …}".into()));
        }
        let validator = jsonschema::validator_for(&json).map_err(|error| SchemaError(clip(&error.to_string(), 300)))?;
        Ok(Self { json, validator: validator.into() })
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The data in the schema's shape, or what is wrong with it. A missing property becomes null, which is allowed
    /// for any property; text becomes a number where one is wanted; a wrapper such as `{"data": …}` is taken off.
    pub fn conform(&self, data: Value) -> Result<Value, Mismatch> {
        let data = self.fit(self.unwrapped(data), &self.json);
        let is_property = |pointer: &str| {
            pointer.rsplit_once('/').and_then(|(parent, _)| data.pointer(parent)).is_some_and(Value::is_object)
        };
        let problems = self.validator.iter_errors(&data).filter_map(|error| {
            let pointer = error.instance_path().to_string();
            let missing = is_property(&pointer) && data.pointer(&pointer).is_some_and(Value::is_null);
            let place = if pointer.is_empty() { String::new() } else { format!("at {pointer}, ") };
            (!missing).then(|| format!("{place}{}", clip(&error.to_string(), 200)))
        });
        let problems: Vec<String> = problems.take(MOST_PROBLEMS).collect();
        if problems.is_empty() { Ok(data) } else { Err(Mismatch { problems }) }
    }

    /// Leaves out the optional properties that are null where the schema forbids it.
    /// Gives the pointers of the required ones, which stay null and so do not validate.
    pub fn drop_forbidden_nulls(&self, data: &mut Value) -> Vec<String> {
        let mut forbidden: Vec<String> =
            self.validator.iter_errors(data).map(|error| error.instance_path().to_string()).collect();
        forbidden.dedup();
        forbidden.retain(|pointer| data.pointer(pointer).is_some_and(Value::is_null));
        forbidden.retain(|pointer| {
            let Some((parent, name)) = pointer.rsplit_once('/') else { return true };
            let unescaped = |part: &str| part.replace("~1", "/").replace("~0", "~");
            let holder = parent.split('/').skip(1).fold(self.resolved(&self.json), |schema, part| {
                self.resolved(schema["properties"].get(unescaped(part)).unwrap_or(&schema["items"]))
            });
            let name = unescaped(name);
            let required = holder["required"].as_array().is_some_and(|names| names.iter().any(|it| *it == name));
            let fields = data.pointer_mut(parent).and_then(Value::as_object_mut).filter(|_| !required);
            fields.map(|fields| fields.shift_remove(&name)).is_none()
        });
        forbidden
    }

    /// The rows of the page's table, if the schema asks for rows whose properties are all among its columns and
    /// nothing is left to judgement.
    pub fn read_tables(&self, page: &Snapshot) -> Option<Value> {
        let root = self.resolved(&self.json);
        let wrapper =
            root["properties"].as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
        let list = wrapper.map_or(root, |(_, list)| self.resolved(list));
        let row = self.resolved(list.get("items")?);
        let columns: Vec<_> =
            row["properties"].as_object()?.iter().map(|(name, it)| (name.as_str(), self.resolved(it))).collect();
        let has_rules = |schema: &Value| schema["description"].as_str().is_some_and(|text| text.split(' ').count() > 4);
        if [root, list, row].into_iter().chain(columns.iter().map(|(_, schema)| *schema)).any(has_rules) {
            return None;
        }
        let rows = Value::Array(tables::rows(page, &columns)?);
        self.conform(match wrapper {
            Some((name, _)) => Value::Object(Map::from_iter([(name.clone(), rows)])),
            None => rows,
        })
        .ok()
    }

    /// Through `$ref`s, and through a choice between one type and null.
    fn resolved<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let next = |schema: &&'a Value| {
            let referred = schema["$ref"].as_str().and_then(|to| self.json.pointer(to.strip_prefix('#')?));
            let choices =
                ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[*key].as_array()).into_iter().flatten();
            let real: Vec<&Value> = choices.filter(|choice| choice["type"] != "null").collect();
            referred.or(real.first().copied().filter(|_| real.len() == 1 && schema.get("type").is_none()))
        };
        std::iter::successors(Some(schema), next).take(DEEPEST).last().unwrap_or(schema)
    }

    fn unwrapped(&self, data: Value) -> Value {
        let root = self.resolved(&self.json);
        match data {
            Value::Object(fields)
                if fields.len() == 1
                    && fields.iter().all(|(name, inner)| {
                        let is_wrapper = if allows(root, "object") {
                            name == "data" && inner.is_object()
                        } else {
                            root.get("type").is_some()
                        };
                        is_wrapper && root["properties"].get(name).is_none()
                    }) =>
            {
                fields.into_values().next().unwrap_or_default()
            }
            other => other,
        }
    }

    fn fit(&self, value: Value, schema: &Value) -> Value {
        let schema = self.resolved(schema);
        let numeric = allows(schema, "number") || allows(schema, "integer");
        match value {
            Value::Array(items) => items.into_iter().map(|item| self.fit(item, &schema["items"])).collect(),
            Value::Object(mut fields) => {
                let known = schema["properties"].as_object().into_iter().flatten();
                let mut fitted: Map<String, Value> = known
                    .map(|(name, it)| (name.clone(), self.fit(fields.shift_remove(name).unwrap_or_default(), it)))
                    .collect();
                fitted.extend(fields);
                Value::Object(fitted)
            }
            Value::String(text) if numeric && !allows(schema, "string") => {
                number::json(&text).unwrap_or(Value::String(text))
            }
            Value::Number(number) if allows(schema, "string") && !numeric => Value::String(number.to_string()),
            other => other,
        }
    }
}

pub(super) fn allows(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|other| other == kind))
}
