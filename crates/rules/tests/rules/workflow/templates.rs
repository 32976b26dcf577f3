//! Templates and expressions.

use serde_json::{Value, json};
use tiller_protocol::{Action, Target};
use tiller_rules::workflow::{Scope, is_name, line};

pub fn scope(values: Value) -> Scope {
    let mut scope = Scope::new("2028-03-01T09:05:00[UTC]".parse().unwrap());
    for (name, value) in values.as_object().unwrap() {
        scope.set(name, value.clone());
    }
    scope
}

fn filled(step: &str, value: &str) -> Result<String, String> {
    let action = scope(json!({ "v": value })).action(&line(step).unwrap().action);
    action.map(|action| action.to_string()).map_err(|flaw| flaw.cause)
}

fn sample() -> Scope {
    scope(json!({
        "total": "$1,234.50", "nine": "9", "urgent": "True", "name": " Ada Lovelace ", "blank": "",
        "rows": [{"Due date": "31.12.2027", "Total": "1.200,50 €"}, {"Due date": "01.01.2028", "Total": "0,25 €"}],
    }))
}

#[test]
fn expressions_read_text_as_a_number_where_one_is_wanted() {
    let worked_out = [
        ("total | number", json!(1234.5)),
        ("total > 100 and nine < 100 and nine < '10' and 1 < nine <= 9", json!(true)),
        ("nine == 9 and name != 9 and urgent == true and nine in [8, 9] and 'Ada' in name", json!(true)),
        ("nine + 1", json!(10)),
        ("nine ~ 1", json!("91")),
        ("0.1 + 0.2", json!(0.3)),
        ("(total * 2) | fixed(2)", json!("2469.00")),
        ("1.005 | round(2)", json!(1.01)),
        ("rows | map(attribute='Total') | sum", json!(1200.75)),
        ("rows[-1].total | number", json!(0.25)),
        ("rows[0].due_date | date('%Y-%m-%d', '%d.%m.%Y') < today", json!(true)),
        (r#"yesterday | date("%d/%m/%Y")"#, json!("29/02/2028")),
        ("today | add_months(-1) | add_days(-1) | date('%-d %B')", json!("31 January")),
        ("now | date('%H:%M')", json!("09:05")),
        ("(name | trim | split | last | upper)[:4]", json!("LOVE")),
        ("name | trim | replace('a', 'o') | split(' ') | join('+') | lower", json!("ado+loveloce")),
        ("blank or rows[0].nothing | default('none')", json!("none")),
        ("'yes' if unknown is defined else rows | length", json!(2)),
        ("{{ total is startingwith('$') and 'x' not in total }}", json!(true)),
    ];
    for (expression, value) in worked_out {
        assert_eq!(sample().evaluate(expression), Ok(value), "{expression}");
    }
    assert_eq!(sample().value("{{ nine * 1 }}"), Ok(json!(9)));
    assert_eq!(sample().value("{{ nine * 1 }} {{ none }}{{ 1 < 2 }}"), Ok(json!("9 true")));
    assert_eq!(sample().holds("blank"), Ok(false));
}

#[test]
fn an_expression_that_cannot_be_worked_out_says_why() {
    let bomb = format!("name{}", " | replace('', name)".repeat(12));
    let failures = [
        ("name > 1", "\"Ada Lovelace\" is not a number"),
        ("blank + 1", "\"\" is not a number"),
        ("unknown", "`unknown` has no value"),
        ("rows[0].Totl", "Did you mean `Total`"),
        ("rows[2]", "has no `2`"),
        ("[] | first", "not there"),
        ("rows | map(attribute='x')", "not there"),
        ("1 / 0", "division by zero"),
        ("'x' * 999999999", "not a number"),
        ("name | date('%Y')", "is not a date"),
        (&bomb, "longer than 1 MB"),
    ];
    for (expression, cause) in failures {
        let flaw = sample().evaluate(expression).unwrap_err();
        assert!(flaw.cause.contains(cause), "{expression}: {flaw}");
    }
}

#[test]
fn a_value_changes_neither_a_target_nor_an_address() {
    let cases = [
        (
            r#"click "Pay" in the row "{{ v }}""#,
            r#"A" in the row "B"#,
            r#"click "Pay" in the row "A\" in the row \"B""#,
        ),
        ("click the {{ v }} link", "last", r#"click the "last" link"#),
        ("click {{ v }}", "e12", r#"click "e12""#),
        (r#"click css "[title='{{ v }}']""#, "'], a", r#"click css "[title='\\27 \\5d \\2c \\20 a']""#),
        (
            "go to https://a.example/{{ v }}?q={{ v }}",
            "b/&c=d é",
            "go to https://a.example/b%2F%26c%3Dd%20%C3%A9?q=b%2F%26c%3Dd%20%C3%A9",
        ),
        ("go to {{ v }}/list", "example.com/shop", "go to https://example.com/shop/list"),
        (r#"type "{{ today | date(\"%d\") }}; {{ v }}""#, "{{ today }}", r#"type "01; {{ today }}""#),
        (r#"save the page as PDF "{{ v }}.pdf""#, "May", r#"save the page as PDF "May.pdf""#),
    ];
    for (step, value, expected) in cases {
        assert_eq!(filled(step, value).as_deref(), Ok(expected));
    }
    assert!(filled(r#"click "Pay" in the row "{{ v }}""#, " ").unwrap_err().contains("empty name"));
    assert!(filled("go to https://a.example/x/{{ v }}/delete", "..").unwrap_err().contains("change the path"));
}

#[test]
fn only_the_workflow_can_name_a_secret() {
    let step = line(r#"type "{{secret:pin}} {{ a }} {{ b }}{{ c }}""#).unwrap().action;
    let values = scope(json!({"a": "{{secret:bank}}", "b": "{{sec", "c": "ret:bank}}"}));
    let Ok(Action::Type { text, .. }) = values.action(&step) else { panic!("no text to type") };
    let typed = tiller_rules::privacy::fill(&text, |name| Ok::<_, ()>(name.to_uppercase()));
    assert_eq!(typed.unwrap(), "PIN {{secret:bank}} {{secret:bank}}");
}

#[test]
fn a_read_can_name_its_value() {
    let read = line(r#"Read the "Save as" field as Größe"#).unwrap();
    let target = Some(Target::Described(r#"the "Save as" field"#.into()));
    assert_eq!((read.action, read.name.as_deref()), (Action::Read { target }, Some("Größe")));
    assert_eq!(
        ["氏名", "from", "a_1", "in", "true", "1a", "a b", "a.b", ""].map(is_name).map(u8::from),
        [1, 1, 1, 0, 0, 0, 0, 0, 0]
    );
}
