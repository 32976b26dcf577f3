use super::*;
use crate::schema::{adapt, count_optional};

fn holding(property: Value) -> Value {
    json!({"type": "object", "properties": {"a": property}, "required": ["a"]})
}

fn adapted(property: &Value, provider: Provider) -> Value {
    adapt(&holding(property.clone()), provider).unwrap()["properties"]["a"].take()
}

#[test]
fn references_are_followed_and_objects_closed() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {"Row": {"title": "Row", "properties": {"pattern": {"const": "x"}}, "required": ["pattern"]}},
        "properties": {"rows": {"items": {"allOf": [{"$ref": "#/$defs/Row"}], "description": "One row"}}},
        "required": ["rows"],
    });
    let row = json!({
        "type": "object", "properties": {"pattern": {"type": "string", "enum": ["x"]}}, "required": ["pattern"],
        "additionalProperties": false, "description": "One row",
    });
    let wanted = json!({
        "type": "object", "properties": {"rows": {"type": "array", "items": row}}, "required": ["rows"],
        "additionalProperties": false,
    });
    for provider in Provider::ALL {
        assert_eq!(adapt(&schema, provider).as_ref(), Some(&wanted), "{provider}");
    }
}

#[test]
fn what_a_provider_cannot_enforce_is_described() {
    let count = json!({"type": "integer", "description": "Stock", "minimum": 0, "multipleOf": 5});
    let described = json!({"type": "integer", "description": "Stock (minimum: 0) (multipleOf: 5)"});
    assert_eq!(adapted(&count, Provider::Anthropic), described);
    let bounded = json!({"type": "integer", "minimum": 0, "description": "Stock (multipleOf: 5)"});
    assert_eq!(adapted(&count, Provider::Gemini), bounded);
}

#[test]
fn an_enum_with_null_is_written_in_each_dialect() {
    let size = json!({"type": ["string", "null"], "enum": ["S", null]});
    assert_eq!(adapted(&size, Provider::OpenAi), size);
    assert_eq!(adapted(&size, Provider::Anthropic), json!({"enum": ["S", null]}));
    assert_eq!(
        adapted(&size, Provider::Gemini),
        json!({"anyOf": [{"type": "string", "enum": ["S"]}, {"type": "null"}]})
    );
}

#[test]
fn strict_mode_is_used_only_where_it_forces_nothing_that_the_schema_forbids() {
    let optional =
        |property| count_optional(&adapt(&json!({"properties": {"a": property}}), Provider::OpenAi).unwrap());
    assert_eq!(optional(json!({"oneOf": [{"type": "string"}, {"type": "null"}]})), 0);
    assert_eq!(optional(json!({"type": "string"})), 1);
    assert_eq!(optional(json!({"type": ["array", "null"], "items": {"properties": {"b": {"type": "string"}}}})), 1);
}

#[test]
fn a_shape_that_cannot_be_kept_is_left_out() {
    let properties = [
        json!(true),
        json!({}),
        json!({"type": "object"}),
        json!({"type": "array"}),
        json!({"type": 7}),
        json!({"enum": []}),
        json!({"type": "object", "additionalProperties": {"type": "number"}}),
        json!({"properties": {"b": {"type": "string"}}, "required": ["c"]}),
        json!({"allOf": [{"type": "string"}, {"minLength": 1}]}),
        json!({"$ref": "#"}),
        json!({"$ref": "#/properties/a"}),
        json!({"$ref": "https://example.com/other.json"}),
        json!({"anyOf": vec![json!({"$ref": "#"}); 50]}),
    ];
    for property in properties {
        for provider in Provider::ALL {
            assert_eq!(adapt(&holding(property.clone()), provider), None, "{provider}: {property}");
        }
    }
}

#[test]
fn each_providers_own_limits_hold() {
    let takers = |schema: Value| Provider::ALL.map(|provider| adapt(&schema, provider).is_some());
    assert_eq!(takers(json!({"type": "array", "items": {"type": "string"}})), [false, false, true, true]);
    let wide = |count, kind: Value| json!({"properties": Value::from_iter((0..count).map(|number| (format!("p{number}"), json!({"type": kind}))))});
    assert_eq!(takers(wide(16, json!(["string", "null"]))), [true; 4]);
    assert_eq!(takers(wide(17, json!(["string", "null"]))), [true, false, true, true]);
    assert_eq!(takers(wide(25, json!("string"))), [true, false, true, true]);
}
