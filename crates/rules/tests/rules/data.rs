use serde_json::{Value, json};
use tiller_rules::data::{self, Schema, csv, merge, ungrounded};

use crate::sketch::page;

fn rows_of(properties: Value) -> Schema {
    let row = json!({ "type": "object", "properties": properties, "required": ["name"] });
    Schema::new(json!({ "type": "array", "items": { "$ref": "#/$defs/row" }, "$defs": { "row": row } }))
        .expect("a schema")
}

fn products() -> Schema {
    rows_of(json!({ "name": { "type": "string" }, "unit_price": { "type": "number" } }))
}

#[test]
fn data_is_made_to_fit_or_told_why_not() {
    let given =
        json!({ "data": [{ "name": "A", "unit_price": "£1,200.50" }, { "unit_price": "1.200,50 €" }, { "name": 7 }] });
    let wanted = json!([{ "name": "A", "unit_price": 1200.5 }, { "name": null, "unit_price": 1200.5 }, { "name": "7", "unit_price": null }]);
    assert_eq!(products().conform(given), Ok(wanted));
    let error = products().conform(json!([{ "name": "A", "unit_price": "5k" }])).unwrap_err().to_string();
    assert_eq!(error, r#"The data does not fit the schema: at /0/unit_price, "5k" is not of type "number"."#);
    assert!(products().conform(Value::Null).is_err());
    assert!(Schema::new(json!({ "type": "list" })).is_err());
}

#[test]
fn a_table_is_read_when_nothing_is_left_to_judgement() {
    let table = "Table
                   Row text `Name` | text `Stock` | text `Unit price (£)`
                   Row link `Teapot` | text `Yes` | text `£24.00`
                   Row text `Kettle` | text `Soon` |
                   Row text `Total` | | text `£24.00`\n";
    let wanted = json!([{ "name": "Teapot", "unit_price": 24 }, { "name": "Kettle", "unit_price": null }]);
    assert_eq!(products().read_tables(&page(table)), Some(wanted));
    assert_eq!(products().read_tables(&page(&table.repeat(2))), None);
    for other in [
        json!({ "name": {}, "colour": {} }),
        json!({ "name": {}, "stock": { "type": "boolean" } }),
        json!({ "name": { "description": "Leave out those that are greyed out" } }),
    ] {
        assert_eq!(rows_of(other).read_tables(&page(table)), None);
    }
}

#[test]
fn pages_are_merged_without_duplicates() {
    let mut all = Value::Null;
    assert_eq!(merge(&mut all, json!({ "shop": null, "rows": [{ "a": "X y", "n": 1 }] })), 1);
    assert_eq!(
        merge(&mut all, json!({ "shop": "Tea", "rows": [{ "n": 1.0, "a": "x  Y" }, { "a": null }, { "a": "Z" }] })),
        2
    );
    assert_eq!(all, json!({ "shop": "Tea", "rows": [{ "a": "X y", "n": 1 }, { "a": "Z" }] }));
}

#[test]
fn a_value_that_no_page_showed_is_flagged() {
    let text = "Clay  Teapot | £1,200.50 | 3rd of March 2031 | −4 °C | 12 345 sold | 1.5k likes | 04/05/2031";
    let shown = json!(["clay teapot", 1200.5, "1200.50", "2031-03-03", -4, 12345, 1500, "2031-05-04", true, null]);
    assert_eq!(ungrounded(&shown, text), [""; 0]);
    let invented = json!({ "a/b": "Kettle", "rows": [200, "2031-03-04", "Tea"] });
    assert_eq!(ungrounded(&invented, text), ["/a~1b", "/rows/0", "/rows/1", "/rows/2"]);
}

#[test]
fn csv_runs_no_formula() {
    let data = json!({ "rows": [{ "=a": "=1+1", "n": -2, "in": { "b": "x,\"y\"" } }, { "n": null, "tags": ["@a"] }] });
    assert_eq!(csv(&data).unwrap(), "'=a,n,in.b,tags\n'=1+1,-2,\"x,\"\"y\"\"\",\n,,,\"[\"\"@a\"\"]\"\n");
    assert_eq!(csv(&json!([])).unwrap(), "");
}

#[test]
fn a_forbidden_null_is_left_out_unless_it_is_required() {
    let schema = rows_of(json!({ "name": { "type": "string" }, "a/b": { "type": "number" }, "note": {} }));
    let mut data = schema.conform(json!([{ "name": "A" }, { "a/b": 2 }])).unwrap();
    assert_eq!(schema.drop_forbidden_nulls(&mut data), ["/1/name"]);
    assert_eq!(data, json!([{ "name": "A", "note": null }, { "name": null, "a/b": 2, "note": null }]));
}

fn sights(sketch: &str) -> Vec<data::Listing> {
    vec![data::Listing::of(&page(sketch))]
}

#[test]
fn a_table_is_learned_by_its_columns_and_refused_when_one_is_gone() {
    let table = |rows: &str| sights(&format!("Table\n Row text `Article` | text `Cost` | text `State`\n{rows}"));
    let first =
        [table(" Row text `Awl` | text `£4.50` | text `Unpaid`\n Row text `Drill` | text `£1,200` | text `Unpaid`")];
    let rows = json!({"tools": [{"name": "Awl", "price": 4.5}, {"name": "Drill", "price": 1200}]});
    let learned = data::induce(&first, &rows, "the tools. Skip the totals row").unwrap();

    let moved = "Table\n Row text `Cost ▲` | text `Article`\n Row text `£9` | link `Saw`\n Row  | text `Vice`\n Row text `Total` | text `2`";
    let read = json!({"tools": [{"name": "Saw", "price": 9}, {"name": "Vice", "price": null}]});
    assert_eq!(data::read_learned(&learned, &sights(moved)), Ok(read));
    let renamed = sights("Table\n Row text `Article` | text `Weight`\n Row text `Saw` | text `9`");
    assert_eq!(
        data::read_learned(&learned, &renamed).unwrap_err().to_string(),
        "no table has the columns Article, Cost"
    );
    assert!(data::read_learned(&learned, &table(" Row text `Saw` | text `Ask us` | text `Paid`")).is_err());

    // Rows were left out, a value was worked out, or the order would leave rows out on another day.
    assert_eq!(data::induce(&first, &json!([{"name": "Awl", "price": 4.5}]), ""), None);
    assert_eq!(
        data::induce(&first, &json!([{"name": "Awl", "pence": 450}, {"name": "Drill", "pence": 120_000}]), ""),
        None
    );
    assert_eq!(data::induce(&first, &rows, "the unpaid tools"), None);
    assert_eq!(data::induce(&first, &rows, "Only those under £2,000"), None);
}

#[test]
fn cards_are_learned_by_their_parts_and_one_that_is_unclear_is_refused() {
    let card = |name: &str, rest: &str| {
        format!("Item\n link `{name}` href=https://shop.example.com/{name}\n{rest}\n button `Buy`\n")
    };
    let shop = |cards: &[String]| sights(&format!("heading `Tools`\n{}Item\n link `Terms`", cards.concat()));
    let first = [shop(&[card("Awl", " text `by Moss`\n text `£4.50`"), card("Drill", " text `by Ito`\n text `£30`")])];
    let row = |name: &str, maker, price| json!({"name": name, "url": format!("https://shop.example.com/{name}"), "maker": maker, "price": price});
    let learned =
        data::induce(&first, &json!([row("Awl", "Moss", json!(4.5)), row("Drill", "Ito", json!(30))]), "the tools")
            .unwrap();

    let sale = card("Saw", " text `by Ek`\n text `£12` look=struck\n text `£9`");
    let read = data::read_learned(&learned, &shop(&[sale, card("Vice", " text `by Roe`\n text `£7`")]));
    assert_eq!(read, Ok(json!([row("Saw", "Ek", json!(9)), row("Vice", "Roe", json!(7))])));
    let alone = "heading `Tools`\nlink `Saw` href=https://shop.example.com/Saw\ntext `by Ek`\ntext `£9`\nbutton `Buy`";
    assert_eq!(data::read_learned(&learned, &sights(alone)), Ok(json!([row("Saw", "Ek", json!(9))])));
    let two_prices = card("Saw", " text `by Ek`\n text `£12`\n text `£9`");
    let unclear = data::read_learned(&learned, &shop(&[two_prices, card("Vice", " text `by Roe`\n text `£7`")]));
    assert_eq!(unclear.unwrap_err().to_string(), "it is not clear what the price of \"Saw\" is");
}
