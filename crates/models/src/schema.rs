//! Rewrites any JSON schema into the part of the language that a provider takes.
//!
//! The shape is kept exactly or the schema is left out. A bound that the provider cannot enforce moves into the
//! description, where the model can still read it.

use serde_json::{Map, Value, json};
use tiller_protocol::Provider;

/// OpenAI's limits, which the others are held to as well. The depth also ends a schema that refers to itself.
const MOST_DEPTH: usize = 10;
const MOST_PARTS: usize = 5000;
const MOST_ENUM_VALUES: usize = 1000;
const ANTHROPIC_MOST_UNIONS: usize = 16;
const ANTHROPIC_MOST_OPTIONAL: usize = 24;

/// Keywords that decide the shape in ways that no provider follows.
const INEXPRESSIBLE: [&str; 8] =
    ["allOf", "if", "not", "patternProperties", "prefixItems", "dependentSchemas", "dependencies", "$dynamicRef"];
const BOUNDS: [&str; 4] = ["minimum", "maximum", "minItems", "maxItems"];
const HINTS: [&str; 9] = [
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "format",
    "uniqueItems",
    "default",
];

/// `None` if the provider cannot be told this schema.
pub(crate) fn adapt(schema: &Value, provider: Provider) -> Option<Value> {
    let mut adapter = Adapter { root: schema, provider, parts: 0, unions: 0, enum_values: 0 };
    let adapted = adapter.part(schema, 0)?;
    let fits = match provider {
        Provider::OpenAi => adapted["type"] == "object",
        Provider::Anthropic => {
            adapted["type"] == "object"
                && adapter.unions <= ANTHROPIC_MOST_UNIONS
                && count_optional(&adapted) <= ANTHROPIC_MOST_OPTIONAL
        }
        Provider::Gemini | Provider::Ollama => true,
    };
    (fits && adapter.enum_values <= MOST_ENUM_VALUES).then_some(adapted)
}

/// How many properties of an adapted schema may be left out. OpenAI's strict mode allows none.
pub(crate) fn count_optional(schema: &Value) -> usize {
    let properties = schema["properties"].as_object().into_iter().flat_map(Map::values);
    let own = properties.clone().count().saturating_sub(schema["required"].as_array().map_or(0, Vec::len));
    let inner = properties.chain(schema["anyOf"].as_array().into_iter().flatten()).chain(schema.get("items"));
    own + inner.map(count_optional).sum::<usize>()
}

struct Adapter<'a> {
    root: &'a Value,
    provider: Provider,
    parts: usize,
    unions: usize,
    enum_values: usize,
}

impl Adapter<'_> {
    fn part(&mut self, schema: &Value, depth: usize) -> Option<Value> {
        self.parts += 1;
        let source = self.resolve(schema)?;
        if depth > MOST_DEPTH || self.parts > MOST_PARTS || INEXPRESSIBLE.iter().any(|word| source.contains_key(*word))
        {
            return None;
        }
        let mut adapted = match source.get("anyOf").or(source.get("oneOf")) {
            Some(_) if source.contains_key("properties") || source.contains_key("items") => return None,
            Some(options) => {
                self.unions += 1;
                let options = options.as_array()?.iter().map(|option| self.part(option, depth + 1));
                json!({"anyOf": options.collect::<Option<Vec<_>>>()?})
            }
            None => self.typed(&source, depth)?,
        };

        let mut notes: Vec<String> =
            source.get("description").and_then(Value::as_str).map(str::to_owned).into_iter().collect();
        for (word, value) in &source {
            let is_bound = BOUNDS.contains(&word.as_str());
            let anthropic_takes = word == "minItems" && value.as_u64().is_some_and(|least| least <= 1);
            if is_bound && (self.provider != Provider::Anthropic || anthropic_takes) {
                adapted[word] = value.clone();
            } else if is_bound || HINTS.contains(&word.as_str()) {
                notes.push(format!("({word}: {value})"));
            }
        }
        if !notes.is_empty() {
            adapted["description"] = json!(notes.join(" "));
        }
        Some(adapted)
    }

    fn typed(&mut self, source: &Map<String, Value>, depth: usize) -> Option<Value> {
        let values = match source.get("const") {
            Some(only) => Some(vec![only.clone()]),
            None => source.get("enum").and_then(Value::as_array).cloned(),
        };
        let mut types: Vec<&str> = match (&values, source.get("type")) {
            (Some(values), _) => values.iter().map(scalar_type).collect::<Option<_>>()?,
            (None, Some(Value::Array(types))) => types.iter().map(Value::as_str).collect::<Option<_>>()?,
            (None, Some(one)) => vec![one.as_str()?],
            (None, None) if source.contains_key("properties") => vec!["object"],
            (None, None) if source.contains_key("items") => vec!["array"],
            (None, None) => return None,
        };
        types.sort_by_key(|name| (*name == "null", *name));
        types.dedup();
        self.unions += usize::from(types.len() > 1);
        let mut adapted = match types.as_slice() {
            [] => return None,
            [one] => json!({"type": one}),
            several => json!({"type": several}),
        };
        if let Some(values) = values {
            self.enum_values += values.len();
            adapted = self.with_values(adapted, values)?;
        }
        if types.contains(&"array") {
            adapted["items"] = self.part(source.get("items")?, depth + 1)?;
        }
        if types.contains(&"object") {
            self.add_properties(&mut adapted, source, depth)?;
        }
        Some(adapted)
    }

    fn with_values(&self, mut adapted: Value, mut values: Vec<Value>) -> Option<Value> {
        match self.provider {
            // As its SDK does: a list of types beside an enum is refused.
            Provider::Anthropic if adapted["type"].is_array() => return Some(json!({"enum": values})),
            // Its enums hold only strings and numbers.
            Provider::Gemini if values.iter().any(Value::is_boolean) => return None,
            Provider::Gemini if values.contains(&Value::Null) => {
                values.retain(|value| !value.is_null());
                let of_one_type = json!({"type": scalar_type(values.first()?)?, "enum": values});
                return Some(json!({"anyOf": [of_one_type, {"type": "null"}]}));
            }
            _ => adapted["enum"] = json!(values),
        }
        Some(adapted)
    }

    fn add_properties(&mut self, adapted: &mut Value, source: &Map<String, Value>, depth: usize) -> Option<()> {
        // Closing an object whose keys are free would leave the model only `{}` to say.
        let listed = source.get("properties")?.as_object().filter(|listed| !listed.is_empty())?;
        let wanted = source.get("required").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let unlisted = wanted.iter().any(|name| name.as_str().is_none_or(|name| !listed.contains_key(name)));
        if unlisted || source.get("additionalProperties").is_some_and(Value::is_object) {
            return None;
        }
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for (name, property) in listed {
            let property = self.part(property, depth + 1)?;
            // Where null is allowed it can stand for "left out", which lets OpenAI's strict mode be used.
            if wanted.iter().any(|wanted| wanted == name)
                || (self.provider == Provider::OpenAi && allows_null(&property))
            {
                required.push(name);
            }
            properties.insert(name.clone(), property);
        }
        adapted["properties"] = properties.into();
        adapted["required"] = json!(required);
        adapted["additionalProperties"] = json!(false);
        Some(())
    }

    /// Follows references within the schema, and an `allOf` of one, keeping what stands beside them.
    fn resolve(&self, schema: &Value) -> Option<Map<String, Value>> {
        let mut merged = schema.as_object()?.clone();
        for _ in 0..MOST_DEPTH {
            let inner = if let Some(reference) = merged.shift_remove("$ref") {
                self.root.pointer(reference.as_str()?.strip_prefix('#')?)?.clone()
            } else if merged.get("allOf").and_then(Value::as_array).is_some_and(|all| all.len() == 1) {
                merged.shift_remove("allOf")?[0].take()
            } else {
                return Some(merged);
            };
            for (word, value) in inner.as_object()? {
                let kept = merged.entry(word).or_insert_with(|| value.clone());
                if kept != value && ["properties", "required", "items"].contains(&word.as_str()) {
                    return None;
                }
            }
        }
        None
    }
}

fn scalar_type(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => Some("null"),
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("number"),
        Value::String(_) => Some("string"),
        Value::Array(_) | Value::Object(_) => None,
    }
}

fn allows_null(adapted: &Value) -> bool {
    adapted["type"] == "null"
        || adapted["type"].as_array().is_some_and(|types| types.iter().any(|name| name == "null"))
        || adapted["anyOf"].as_array().is_some_and(|options| options.iter().any(allows_null))
}
