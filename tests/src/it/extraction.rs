//! `extract` and `--schema`.

use serde_json::{Value, json};
use tiller_protocol::{
    AttemptResult::{Answered, Failed, Unsure},
    EventBody,
    Method::{self, Dom, Vision},
    Question::WhatData,
    Status,
};
use tiller_tests::{Model, Output, Response, Site, Tiller, act, plan};

use crate::{ladder::climbs, planner::ref_of};

fn list_of(properties: Value) -> Value {
    json!({"type": "array", "items": {"type": "object", "properties": properties}})
}

fn extract(tiller: &Tiller, goal: &str, site: &Site, schema: &Value, options: &[&str]) -> Output {
    // With a byte order mark, as Notepad saves it.
    let schema = tiller.write("schema.json", format!("\u{feff}{schema}"));
    tiller.run_with(goal, &[&["--url", &site.url("/"), "--schema", &schema], options].concat())
}

/// Three pages whose rows overlap. The last one's "Next" starts over, and no page ever looks the same twice.
fn catalogue() -> Site {
    let page = |rows: &[(&str, &str)], next: &str| {
        let rows: String =
            rows.iter().map(|(name, price)| format!("<tr><td>{name}</td><td>{price}</td></tr>")).collect();
        format!(
            "<table><tr><th>Name</th><th>Price</th></tr>{rows}</table><p><a href='{next}'>Next</a></p><script>document.write(Math.random())</script>"
        )
    };
    Site::new(&page(&[("Awl", "£4.50"), ("Bradawl", "£1,200")], "/2"))
        .page("/2", &page(&[("Bradawl", "£1,200"), ("Chisel, fine", "")], "/3"))
        .page("/3", &page(&[("Drill", "£30")], "/"))
}

#[test]
fn a_table_is_read_across_its_pages_with_no_model_and_saved_as_csv() {
    let (site, tiller) = (catalogue(), Tiller::new());
    let schema = list_of(json!({"name": {"type": "string"}, "price": {"type": ["number", "null"]}}));
    let file = tiller.home().join("tools.csv");
    let run = extract(&tiller, "expect \"Awl\"", &site, &schema, &["--output", file.to_str().unwrap()]);
    let rows = run.ended(Status::Succeeded).answer.unwrap();
    let rows: Vec<_> =
        rows.as_array().unwrap().iter().map(|row| (row["name"].as_str().unwrap(), row["price"].as_f64())).collect();
    assert_eq!(rows, [("Awl", Some(4.5)), ("Bradawl", Some(1200.0)), ("Chisel, fine", None), ("Drill", Some(30.0))]);
    assert_eq!(climbs(&run, WhatData), [(Dom, Answered); 4]);
    let csv = std::fs::read_to_string(file).unwrap();
    assert!(csv.lines().count() == 5 && csv.contains("name,price") && csv.contains("\"Chisel, fine\","), "{csv}");
}

/// Plans `extract` and `done`, and reads pages with `read`.
fn reader(read: impl Fn(&tiller_tests::ModelRequest) -> Value + Send + Sync + 'static) -> Model {
    Model::answering(move |request| match request.system().contains("\"actions\"") {
        true => plan([act("extract", "", "what the goal asks for"), act("done", "", "")]),
        false => Response::says(read(request)),
    })
}

#[test]
fn a_model_reads_by_the_schemas_written_rules_and_follows_the_pages() {
    let site = Site::new(r#"<p><button>Room Amber</button></p><p><button disabled>Room Birch</button></p><p><a href="/2">Onward</a></p>"#)
        .page("/2", "<p><button disabled>Room Birch</button></p><p><button>Room Cedar</button></p>");
    let model = reader(|request| {
        let text = request.text();
        assert!(text.contains("greyed out means taken"));
        let lines = text.lines().filter(|line| !line.starts_with("[{"));
        let room = |line: &str| {
            Some(json!({"room": line.split_once("Room ")?.1.get(..5)?, "free": !line.contains("disabled")}))
        };
        let next = text.contains("Onward").then(|| ref_of(request, "Onward"));
        json!({"data": lines.filter_map(room).collect::<Vec<_>>(), "next": next, "confidence": 0.9})
    });
    let schema = list_of(
        json!({"room": {"type": "string"}, "free": {"type": "boolean", "description": "greyed out means taken"}}),
    );
    let run = extract(&Tiller::new().with_model(&model), "Which rooms are there?", &site, &schema, &[]);
    let rooms =
        json!([{"room": "Amber", "free": true}, {"room": "Birch", "free": false}, {"room": "Cedar", "free": true}]);
    assert_eq!(run.ended(Status::Succeeded).answer, Some(rooms));
    assert_eq!(model.requests().len(), 3);
}

#[test]
fn a_virtual_list_is_read_to_its_end() {
    let site = Site::new(
        r#"<div id="pane" style="height: 200px; overflow: auto"><div id="track" style="position: relative; height: 1600px"></div></div><script>
        (pane.onscroll = () => {
          const first = Math.floor(pane.scrollTop / 40), rows = [0, 1, 2, 3, 4, 5].map(n => first + n).filter(n => n < 40);
          track.innerHTML = rows.map(n => `<div style="position: absolute; top: ${n * 40}px">Crate K${100 + n}</div>`).join('');
        })()</script>"#,
    );
    let model = reader(|request| {
        let text = request.text();
        json!({"data": text.split("Crate ").skip(1).map(|rest| json!({"code": rest.get(..4)})).collect::<Vec<_>>(), "confidence": 1})
    });
    let run = extract(
        &Tiller::new().with_model(&model),
        "List the crates.",
        &site,
        &list_of(json!({"code": {"type": "string"}})),
        &[],
    );
    let all: Value = (100..140).map(|number| json!({"code": format!("K{number}")})).collect();
    assert_eq!(run.ended(Status::Succeeded).answer, Some(all));
    assert_eq!(model.requests().len(), 2);
}

#[test]
fn a_missing_value_is_null_and_an_invented_one_is_flagged() {
    let site = Site::new("<h1>Ines Farrow</h1><p>Harbour pilot</p>");
    let model = reader(|_| json!({"data": {"name": "Ines Farrow", "phone": "0161 496 0000"}, "confidence": 1}));
    let text = json!({"type": ["string", "null"]});
    let schema = json!({"type": "object", "properties": {"name": text, "phone": text, "email": text}});
    let run = extract(&Tiller::new().with_model(&model), "Get the contact.", &site, &schema, &[]);
    let result = run.ended(Status::Unverified);
    assert_eq!(result.reason_code.as_deref(), Some("not_on_page"));
    assert_eq!(result.answer, Some(json!({"name": "Ines Farrow", "phone": "0161 496 0000", "email": null})));
    assert!(
        run.events()
            .iter()
            .any(|event| matches!(&event.body, EventBody::Extracted { flagged, .. } if *flagged == ["/phone"]))
    );
}

#[test]
fn data_that_is_only_drawn_climbs_to_vision() {
    let site =
        Site::new(r#"<canvas id="dial"></canvas><script>dial.getContext('2d').fillText('Depth 17', 20, 40)</script>"#);
    let model = reader(|request| match request.images().is_empty() {
        true => json!({"data": {"depth": null}, "confidence": 0.1}),
        false => json!({"data": {"depth": 17}, "confidence": 0.9}),
    });
    let schema = json!({"type": "object", "properties": {"depth": {"type": ["number", "null"]}}});
    let run = extract(&Tiller::new().with_model(&model), "scroll to the top", &site, &schema, &[]);
    assert_eq!(run.ended(Status::Succeeded).answer, Some(json!({"depth": 17})));
    assert_eq!(climbs(&run, WhatData), [(Dom, Failed), (Method::Model, Unsure), (Vision, Answered)]);
}

#[test]
fn a_bad_schema_or_data_that_never_fits_it_fails_clearly() {
    let site = Site::new("<p>Berth 9</p>");
    let model = reader(|_| json!({"data": {"berth": ["nine"]}, "confidence": 1}));
    let tiller = Tiller::new().with_model(&model);
    extract(&tiller, "expect \"Berth\"", &site, &json!({"type": "harbour"}), &[]).failed("bad_schema");
    let schema = json!({"type": "object", "properties": {"berth": {"type": "integer"}}});
    let run = extract(&tiller, "expect \"Berth\"", &site, &schema, &[]);
    assert!(run.failed("no_data").contains("berth"));
    assert_eq!(run.result().answer, None);
}
