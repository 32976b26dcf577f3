//! The workflow file.

mod properties;
mod templates;

use serde_json::Value;
use tiller_protocol::{Items, Step};
use tiller_rules::workflow::{self, decode, read, write};

const EVERYTHING: &str = include_str!("workflow/everything.yaml");
const MANUALS: [&str; 2] =
    [include_str!("../../../../docs/language.md"), include_str!("../../../../docs/workflows.md")];

/// Its `rest` begins on line 4.
fn with_steps(rest: &str) -> String {
    format!("format: 1\nname: test\nsteps:\n{rest}\n")
}

#[test]
fn a_parameter_is_a_password_by_its_name_or_by_the_field_that_it_goes_into() {
    let steps = r#"- type "{{ who }}" into Name
- type "who{{ key | trim }}{{secret:who}}" into the Password field
- type "{{ key_hint }} {{ pin }}" into "PIN code"
parameters: { who: , key: , key_hint: , pin: }"#;
    let signing_in = read(&with_steps(steps)).unwrap();
    let passwords = signing_in.parameters.iter().filter(|it| workflow::is_password(it, &signing_in));
    assert_eq!(Vec::from_iter(passwords.map(|it| &it.name)), ["key", "pin"]);
}

#[test]
fn every_key_is_read_and_written_without_loss() {
    let read_once = read(EVERYTHING).unwrap();
    let written = write(&read_once).unwrap();
    assert_eq!(read(&written).unwrap(), read_once, "{written}");
    let parameters = read_once.parameters.iter().map(|it| (it.name.as_str(), it.default.as_deref(), it.file));
    let expected = [
        ("full_name", Some("Ada Lovelace"), false),
        ("amount", Some("1.50"), false),
        ("phone", Some("+0044123"), false),
        ("straße", None, false),
        ("receipt", Some("a.pdf"), true),
    ];
    assert_eq!(Vec::from_iter(parameters), expected);
    let listed = Items::List(vec!["1.10".into(), "{{ word }}".into()]);
    assert!(
        workflow::walk(&read_once.steps).iter().any(|it| matches!(it, Step::ForEach { items, .. } if *items == listed))
    );
    insta::assert_snapshot!(format!("{written}\n{}", workflow::outline(&read_once).join("\n")));
}

#[test]
fn a_flaw_names_its_line_and_its_cause() {
    let flawed = [
        ("- go back\n- polish the brass", 5, "`polish the brass` is not a plain step"),
        ("- click e12", 4, "ref e12"),
        ("- do: go back\n  efect: {}", 5, "Did you mean `effect`?"),
        ("- do: click \"A\"\n  element:\n    name: A\n    nmae: B", 7, "`nmae` is not a key"),
        ("- do: go back\n  then: [go back]", 4, "`then` does not go with `do`"),
        ("- do: go back\n  ladder: [memory, locater]", 5, "Did you mean `locator`?"),
        ("- do: press Tab twice", 4, "is 2 steps"),
        ("- go back\n- expect \"Total: 5\"", 5, "single quotes"),
        ("- click the Order #5 link", 4, "ends at its #"),
        ("- check:\n    element: \"Pay\" in the row \"A\"", 5, "single quotes"),
        ("- set:\n    a: {{ today }}", 5, "single quotes"),
        ("- if: signd_out\n  then: []\nstates:\n  signed_out: {url: x}", 4, "Did you mean `signed_out`?"),
        ("- if: 1 > 2\n  then: []", 4, "write {value: …}"),
        ("- go back\nstates:\n  a: {not: b}\n  b: a", 6, "in a circle"),
        ("- check: {}", 4, "A condition needs"),
        ("- check: {count: {of: rows}}", 4, "`at_least`"),
        ("- type \"{{ totl }}\"\nparameters: {total: 1}", 4, "Did you mean `total`?"),
        ("- type \"{{ a }}\"\n- read the page as a", 4, "no earlier step"),
        ("- {for_each: a, in: [1], steps: [go back]}\n- type \"{{ a }}\"", 5, "no earlier step"),
        ("- do: go back\n  effect: {shows: ['{{ a }}']}", 5, "no earlier step"),
        ("- type \"{{ today\"", 4, "no closing }}"),
        ("- type \"{{ today + }}\"", 4, "cannot be used"),
        ("- type \"{{ today | dat }}\"", 4, "Did you mean `date`?"),
        ("- type \"{{ today | date('%!') }}\"", 4, "no date format"),
        ("- type \"{% if a %}\"", 4, "takes no {% … %}"),
        ("- read the page as 1st", 4, "cannot be a name"),
        ("- set: {a: '{{secret:pin}}'}", 4, "A secret cannot be kept"),
        ("- repeat: [go back]\n  until: {shows: End}", 4, "must have a bound"),
        ("- repeat: [go back]\n  until: {shows: End}\n  at_most: 10001", 6, "from 1 to 10000"),
        ("- for_each: a\n  steps: [go back]", 4, "either `rows`"),
        ("- do: go back\n  retry: {delays: [.inf]}", 5, "0 to 3600 seconds"),
        ("- do: go back\n  retry: {delays: [1], on: [always]}", 5, "missing, no_effect, error"),
        ("- extract: rows\n  schema: {type: table}", 5, "schema"),
        ("- do: go back\n  drift: '0.1'", 5, "Write a number here"),
        ("- do: go back\n  ladder: dom", 5, "A list belongs here"),
        ("- go back\nparameters: [a]", 5, "`key: value` belong here"),
        ("- go back\n```", 5, "Markdown"),
        ("- go back\nurl:\u{a0}example.com", 5, "no-break space"),
        ("- [go back]", 4, "a list does not fit"),
        ("- go back\nname: again", 5, "name"),
    ];
    let wrong = flawed.into_iter().filter_map(|(steps, line, cause)| match read(&with_steps(steps)) {
        Err(flaw) if flaw.line == Some(line) && flaw.cause.contains(cause) => None,
        other => Some(format!("{steps}\n  gave {:?}", other.err())),
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_newer_format_and_other_files_are_refused_as_such() {
    for newer in ["name: a\nformat: 2\nsteps: [go back]", "name: a\nformat: 2\nparallel: true"] {
        let refusal = "Line 2: This file is of format 2, and this Tiller reads up to format 1. Update Tiller.";
        assert_eq!(read(newer).unwrap_err().to_string(), refusal);
    }
    for other in ["", "# notes", "services: {web: {}}"] {
        assert!(read(other).unwrap_err().cause.contains("lacks the line `format: 1`"), "{other}");
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let nested = |depth| (0..depth).fold("go back".to_owned(), |step, _| format!("{{if: {{url: a}}, then: [{step}]}}"));
    assert!(read(&with_steps(&format!("- {}", nested(8)))).is_ok());
    let doubling = (0..30).map(|n| format!("  s{}: &s{} {{any: [*s{n}, *s{n}]}}\n", n + 1, n + 1)).collect::<String>();
    let too_much = [
        (format!("- {}", nested(9)), "nested at most 8 deep"),
        (format!("- {}", nested(100)), "nested more than"),
        ("- go back\n".repeat(2001), "at most 2000 steps"),
        (format!("- &a go back\n{}", "- *a\n".repeat(101)), "at most 100 aliases"),
        (format!("- go back\nstates:\n  s0: &s0 {{url: a}}\n{doubling}"), "its aliases"),
        (format!("- go back\n#{}", "x".repeat(workflow::MOST_BYTES)), "at most 4 MB"),
        (format!("- type \"{{{{ {}1{} }}}}\"", "(".repeat(200), ")".repeat(200)), "16 brackets"),
        (format!("- type \"{{{{ {}1 }}}}\"", "-".repeat(450)), "cannot be used"),
    ];
    for (steps, cause) in too_much {
        let flaw = read(&with_steps(&steps)).unwrap_err();
        assert!(flaw.cause.contains(cause), "{cause}: {flaw}");
    }
}

#[test]
fn a_file_means_the_same_however_an_editor_saved_it() {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{EVERYTHING}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let saved = [
        format!("\u{feff}{}", EVERYTHING.replace('\n', "\r\n")).into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        EVERYTHING.chars().map(|c| u8::try_from(c).unwrap()).collect(),
    ];
    for bytes in saved {
        assert_eq!(read(&decode(&bytes).unwrap()), read(EVERYTHING));
    }
    assert!(decode(b"PK\x03\x04\0\0").unwrap_err().cause.contains("not text"));
    assert_eq!(decode(&["name: Zoë\n# caf".as_bytes(), b"\xe9\n"].concat()).unwrap_err().line, Some(2));
}

#[test]
fn the_published_schema_is_current_and_fits_what_the_reader_takes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/workflow.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, workflow::schema()).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap();
    assert!(published == workflow::schema(), "it is stale: run this test with UPDATE_SCHEMA=1");

    let schema = jsonschema::validator_for(&serde_json::from_str(&published).unwrap()).unwrap();
    let as_json = |text: &str| serde_saphyr::from_str::<Value>(text).unwrap();
    let examples =
        MANUALS.iter().flat_map(|page| page.split("```yaml\n").skip(1)).map(|it| it.split("```").next().unwrap());
    let examples: Vec<&str> = examples.chain([EVERYTHING]).collect();
    assert!(examples.len() > 4);
    for example in examples {
        let written = write(&read(example).unwrap()).unwrap();
        for text in [example, &written] {
            assert_eq!(schema.validate(&as_json(text)).map_err(|error| error.to_string()), Ok(()), "{text}");
        }
    }
    for steps in ["- {do: a, efect: {}}", "- {do: a, then: []}", "- {repeat: [a], until: b}", "- check: {}"] {
        assert!(!schema.is_valid(&as_json(&with_steps(steps))), "{steps}");
    }
}
