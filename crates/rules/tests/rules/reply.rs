use serde_json::{Value, json};
use tiller_rules::reply::{Move, ReplyError, partial_reasoning, plan_schema, read_json, read_plan};

const PLAN: &str = r#"{"reasoning":"Go {now}.","actions":[{"action":"click","target":"e7","value":null}],"mood":1}"#;

fn one(action: Value) -> String {
    match read_plan(&json!({ "actions": [action] }).to_string()).map(|mut plan| plan.moves.remove(0)) {
        Ok(Move::Act(action)) => action.to_string(),
        Ok(other) => format!("{other:?}"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_plan_is_read_through_fences_prose_and_thinking() {
    let plain = read_plan(PLAN).unwrap();
    assert_eq!(plain.reasoning, "Go {now}.");
    for wrapped in [
        format!("```json\n{PLAN}\n```"),
        format!("Sure! I see [e7] and {{this}} and [1].\n{PLAN} Hope that helps }}"),
        format!(r#"<think>{{"actions":[{{"action":"back"}}]}}</think>{PLAN}"#),
        PLAN.replace("}]", "},]"),
    ] {
        assert_eq!(read_plan(&wrapped), Ok(plain.clone()), "{wrapped}");
    }
}

#[test]
fn no_part_of_a_broken_reply_is_used() {
    assert_eq!(read_plan(r#"{"actions":[{"action":"back"},{"action":"cl"#), Err(ReplyError::CutOff));
    assert!(matches!(read_plan(r#"{"actions":[{"action":"back"} {"action":"back"}]}"#), Err(ReplyError::Syntax(_))));
    assert!(matches!(
        read_plan(r#"{"actions":[{"action":"back"},{"action":"ignite"}]}"#),
        Err(ReplyError::UnknownAction { number: 2, .. })
    ));
    assert_eq!(read_plan(r#"{"reasoning":"Hm","actions":[]}"#), Err(ReplyError::NoActions));
    assert_eq!(read_plan("bell bell }{ door"), Err(ReplyError::NoJson));
}

#[test]
fn each_action_takes_its_arguments() {
    for (action, target, value, wanted) in [
        ("navigate", "", json!("example.com"), "go to https://example.com"),
        ("type", "e7", json!(42), "type \"42\" into e7"),
        ("type", "e7", json!(""), "clear e7"),
        ("press", "", json!("ctrl+a"), "press Control+A"),
        ("drag", "e1", json!("the Done column"), "drag e1 to the Done column"),
        ("scroll", "e3", json!("Down"), "scroll down in e3"),
        ("scroll", "e3", json!(""), "scroll to e3"),
        ("find", "Parcel 7", json!(null), "find \"Parcel 7\""),
        ("dialog", "", json!("dismiss"), "dismiss the dialog"),
        ("dialog", "", json!("Picnic"), "accept the dialog with \"Picnic\""),
        ("dialog", "", json!("accept: 10:30"), "accept the dialog with \"10:30\""),
        ("doubleClick", "e2", json!(null), "double-click e2"),
        ("done", "Bike 27 waits", json!(27), r#"Done { answer: "27", evidence: "Bike 27 waits" }"#),
        ("select", "e2", json!(""), "Action 1 (select) needs the option as its \"value\"."),
    ] {
        assert_eq!(one(json!({ "action": action, "target": target, "value": value })), wanted);
    }
}

#[test]
fn every_name_in_the_schema_is_understood() {
    let schema = plan_schema();
    assert!(jsonschema::is_valid(
        &schema,
        &json!({ "reasoning": "", "actions": [{ "action": "back", "target": "", "value": "" }] })
    ));
    for name in schema.pointer("/properties/actions/items/properties/action/enum").unwrap().as_array().unwrap() {
        assert!(!one(json!({ "action": name })).contains("does not exist"), "{name}");
    }
}

#[test]
fn other_replies_are_read_into_their_type() {
    assert_eq!(read_json::<Vec<u32>>("Not {\"a\": 1} but [1, 2]."), Ok(vec![1, 2]));
    assert_eq!(read_json::<Value>("{\"a\": \"two\nlines\"}"), Ok(json!({ "a": "two\nlines" })));
    assert!(matches!(read_json::<Vec<u32>>("{\"a\": [1]}"), Err(ReplyError::Shape(_))));
}

#[test]
fn reasoning_is_read_while_it_is_written() {
    assert_eq!(partial_reasoning(r#"{"reasoning": "Say \"hi\" \ud83c\udf3b \u00"#), "Say \"hi\" 🌻 ");
    assert_eq!(partial_reasoning(r#"<think>"reasoning": "no"#), "");
}
