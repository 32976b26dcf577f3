//! What must hold for any file and any value. The seed is fixed, so a failure repeats.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::json;
use tiller_protocol::{Action, Deed, Fingerprint, Parameter, Step, Target, Workflow};
use tiller_rules::workflow::{line, literal, read, write};

use super::{EVERYTHING, templates::scope};

/// Text made of the pieces that YAML, Jinja and the step parser care about.
fn soup() -> impl Strategy<Value = String> {
    const PIECES: &str = "{{¦}}¦{¦}¦{%¦{#¦: ¦ #¦- ¦[¦]¦(¦)¦&a ¦*a¦!¦|¦>¦~¦null¦no¦007¦1.50¦\"¦'¦“¦”¦\\¦\n¦\r¦\t¦ ¦;¦,¦ then ¦ into ¦\
        today¦ in the row ¦é¦写¦\u{85}¦\u{2028}¦\u{feff}¦\u{fdd0}¦\u{1b}¦0¦---¦<<¦%¦.¦ if ¦ is ";
    vec(select(PIECES.split('¦').collect::<Vec<_>>()), 0..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_is_refused_on_one_of_its_lines_or_survives_writing(at: Index, cut in 0..12_usize, put in soup()) {
        let mut chars: Vec<char> = EVERYTHING.chars().collect();
        let at = at.index(chars.len() - cut);
        chars.splice(at..at + cut, put.chars());
        let text = String::from_iter(chars);
        match read(&text) {
            Ok(workflow) => prop_assert_eq!(read(&write(&workflow).unwrap()), Ok(workflow)),
            Err(flaw) => prop_assert!(flaw.line.unwrap_or(1) as usize <= text.split(['\n', '\r']).count() + 1),
        }
    }

    #[test]
    fn any_text_is_typed_as_it_was_recorded_or_given(recorded in soup(), given in soup()) {
        let target = Some(Target::Described("the Note field".into()));
        let step = Action::Type { target: target.clone(), text: literal(&recorded) + "{{ note }}" };
        let element = Some(Fingerprint { name: literal(&recorded), ..Fingerprint::default() });
        let workflow = Workflow {
            name: "note".into(),
            parameters: vec![Parameter { name: "note".into(), default: Some(given.clone()), ..Parameter::default() }],
            steps: vec![Step::Do(Box::new(Deed { line: step.to_string(), element, ..Deed::default() }))],
            ..Workflow::default()
        };
        prop_assert_eq!(read(&write(&workflow).unwrap()), Ok(workflow));
        let filled = scope(json!({ "note": given })).action(&line(&step.to_string()).unwrap().action);
        prop_assert_eq!(filled, Ok(Action::Type { target, text: recorded + &given }));
    }

    #[test]
    fn an_expression_means_the_same_in_braces(expression in soup(), value in soup()) {
        let values = scope(json!({ "no": value }));
        if let (Ok(alone), false) = (values.evaluate(&expression), expression.contains("{{")) {
            prop_assert_eq!(values.value(&format!("{{{{ {expression} }}}}")), Ok(alone));
        }
    }
}
