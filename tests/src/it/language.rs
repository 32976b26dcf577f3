//! Workflows written by hand: values, branches, loops, calls and drift.

mod retry;
mod sign_in;

use serde_json::{Value, json};
use tiller_protocol::{EventBody, Method, Question, Status};
use tiller_tests::{Model, Response, Site, Tiller};

use crate::replay::{Changing, hasty, revisions};

/// `body` is the rest of the file.
fn import(tiller: &Tiller, name: &str, url: &str, body: &str) {
    tiller.import(&format!("format: 1\nname: {name}\nurl: {url}\n{body}"));
}

const STOCK: &str = r#"<title>Stock room</title>
    <table aria-label="Stock"><thead><tr><th>Item</th><th>On hand</th><th></th></tr></thead><tbody id="rows"></tbody></table>
    <table aria-label="Returns"><thead><tr><th>Item</th><th>Reason</th></tr></thead></table>
    <button id="more" onclick="load()">Show more</button> <label>Budget <input value="$1,250.00" readonly></label>
    <script>
      const waiting = [['Bolts "M6"', 4], ['Nuts', 250], ['Washers', 9]];
      function load() {
        const [name, count] = waiting.shift(), row = rows.insertRow(), button = document.createElement('button');
        row.insertCell().textContent = name;
        row.insertCell().textContent = count;
        button.textContent = 'Recount';
        button.onclick = () => { report('recount ' + name); row.cells[1].textContent = 100; };
        row.insertCell().append(button);
        more.hidden = waiting.length == 0;
      }
      load();
    </script>"#;

#[test]
fn values_branches_loops_and_calls_steer_a_run() {
    let note = r#"<label>Note <input id="note"></label><button onclick="report(note.value); said.textContent = 'N-17'">Keep</button>
        <p><span>Reference</span> <output id="said" aria-label="Reference"></output></p>"#;
    let (site, tiller) = (Site::new(STOCK).page("/notes", note), hasty());
    let steps = r##"parameters: {text: }
steps:
  - type "{{ text }}" into Note
  - click "Keep"
  - read css "#said" as reference
outputs: {reference: "{{ reference }}"}"##;
    import(
        &tiller,
        "note",
        &site.url("/notes"),
        &steps.replace(r##"- read css "#said" as reference"##, r##"- 'read css "#said" as reference'"##),
    );
    let steps = r#"parameters: {least: "10", rounds: "5"}
states:
  all_shown: {title: Stock, url: "127.0.0.1:*/", not: {element: the "Show more" button}}
steps:
  - repeat: [click "Show more"]
    until: all_shown
    at_most: 5
  - check: {count: {of: the Stock table, at_least: 3, at_most: 3}}
  - check: {count: {of: the Returns table, at_most: 0}}
  - check: {count: {of: the "Recount" button, at_least: 3}}
  - read the Budget field as budget
  - set: {topped: "{{ 0 }}", spared: nothing}
  - for_each: row
    rows: the Stock table
    steps:
      - if: {value: row.on_hand | number < least | number}
        then:
          - click "Recount" in the row "{{ row.item }}"
          - set: {topped: "{{ topped + 1 }}"}
        else:
          - set: {spared: "{{ row.item }}"}
  - check: {any: [{value: topped > 0}, {shows: Nothing to do}]}
    message: Nothing is under {{ least }}
  - call: note
    with: {text: "{{ topped }} of {{ budget | number }} on {{ yesterday | date('%Y-%m-%d') }}"}
    as: kept
outputs: {topped: "{{ topped }}", spared: "{{ spared }}", reference: "{{ kept.reference }}"}"#;
    import(&tiller, "stock", &site.url("/"), steps);

    let result = tiller.replay("stock", &[]).ended(Status::Succeeded);
    assert_eq!(Value::from(result.outputs), json!({"topped": 2, "spared": "Nuts", "reference": "N-17"}));
    let yesterday = jiff::Zoned::now().yesterday().expect("a day before").date();
    site.saw(&[r#"recount Bolts "M6""#, "recount Washers", &format!("2 of 1250 on {yesterday}")]);

    assert!(tiller.replay("stock", &["--set", "least=1"]).failed("check_failed").starts_with("Nothing is under 1."));
    site.saw(&[]);
}

#[test]
fn every_loop_and_call_has_a_bound_and_the_fifty_steps_are_not_one() {
    let (site, tiller) = (Site::new(STOCK), hasty());
    let limit = |name: &str, steps: &str| {
        import(&tiller, name, &site.url("/"), &format!("steps:\n{steps}"));
        tiller.replay(name, &[]).failed("workflow_limit")
    };
    let endless = "- {repeat: [expect \"Budget\"], until: {shows: Never}, at_most: 55}";
    assert!(limit("endless", endless).contains("55 times"));
    tiller.replay("endless", &["--max-steps", "3"]).failed("max_steps");
    let many = "- {for_each: it, in: [a, b, c], at_most: 2, steps: ['click \"Recount\"']}";
    assert!(limit("many", many).contains("none was begun"));
    import(&tiller, "hopeful", &site.url("/"), "steps: [click \"Recount\", call: unwritten]");
    assert_eq!(tiller.replay("hopeful", &[]).ended(Status::Failed).steps, 0);
    site.saw(&[]);
    // As deep as a file may be, as often as calls may go: the deepest that a run's stack can get.
    let nested = (1..8).fold("expect \"Budget\", call: pong".to_owned(), |inner, _| {
        format!("{{for_each: it, in: [a], steps: [{inner}]}}")
    });
    import(&tiller, "pong", &site.url("/"), &format!("steps: [{}]", nested.replace("pong", "ping")));
    assert!(limit("ping", &format!("- {nested}")).contains("deep"));
}

#[test]
fn a_question_climbs_to_the_model_only_when_the_page_does_not_settle_the_state() {
    let site = Site::new(
        r#"<p>We are away until June.</p><button onclick="report('noted'); this.after('Noted')">Note it</button>"#,
    );
    let tiller = hasty();
    let steps = r#"parameters: {word: away}
states:
  closed: {shows: "{{ word }}", ask: Is the shop closed?}
steps:
  - if: closed
    then: [click "Note it"]"#;
    import(&tiller, "shop", &site.url("/"), steps);
    assert!(tiller.replay("shop", &[]).ended(Status::NeedsUser).reason.is_some_and(|it| it.contains("shop closed?")));

    let model = Model::scripted([Response::says(json!({"reason": "It is away.", "answer": "yes", "confidence": 0.9}))]);
    let tiller = tiller.with_model(&model);
    assert_eq!(tiller.replay("shop", &["--set", "word=open"]).ended(Status::Succeeded).model_calls, 0);
    site.saw(&[]);
    let asked = tiller.replay("shop", &[]);
    asked.succeeded();
    site.saw(&["noted"]);
    let states = asked.attempts().into_iter().filter(|attempt| attempt.question == Question::WhichState);
    assert_eq!(states.map(|attempt| attempt.method).collect::<Vec<_>>(), [Method::Dom, Method::Model]);
    assert!(model.requests()[0].text().contains("We are away until June."));
}

#[test]
fn an_extraction_follows_its_written_rules_and_gives_later_steps_its_data() {
    let site = Site::new("<ul><li>Bolts: 4</li><li>Nuts: 250</li></ul>");
    let model = Model::scripted([Response::says(json!({"data": [{"item": "Bolts"}], "confidence": 1}))]);
    let tiller = Tiller::new().with_model(&model);
    let steps = r#"steps:
  - extract: the stock
    as: low
    schema: {type: array, items: {type: object, properties: {item: {type: string}}}}
    rules: Only what has under 10 left.
outputs: {first: "{{ low[0].item }}"}"#;
    import(&tiller, "low", &site.url("/"), steps);
    assert_eq!(tiller.replay("low", &[]).ended(Status::Succeeded).outputs["first"], "Bolts");
    assert!(model.requests()[0].text().contains("Only what has under 10 left."));
}

#[test]
fn a_step_reports_when_the_page_has_come_to_look_different() {
    let page = |colour: &str| format!(r#"<h1>Harbour</h1><div style="height: 50vh; background: {colour}"></div>"#);
    let (shop, tiller) = (Changing::new(&page("navy")), hasty());
    import(&tiller, "look", &shop.site.url("/"), "steps:\n  - {do: expect \"Harbour\", drift: 0.1}");
    let drift = || {
        let output = tiller.replay("look", &[]);
        output.succeeded();
        let share = |body| if let EventBody::Drift { difference, .. } = body { Some(difference) } else { None };
        (revisions(&output).len(), output.events().into_iter().find_map(|event| share(event.body)))
    };
    assert_eq!(drift(), (1, None));
    assert_eq!(drift(), (0, None));
    shop.becomes(&page("orange"));
    assert!(matches!(drift(), (0, Some(0.4..0.6))));
}
