use serde_json::json;
use tiller_protocol::{Outcome, Request, RequestResult, Snapshot};
use tiller_rules::{conditions, steps};

use crate::sketch::{act, page};

#[test]
fn an_address_pattern_is_a_part_of_it_with_stars() {
    let address = "https://shop.example/caf%C3%A9/orders/17?tab=open";
    for (pattern, fits) in [("/orders/*?tab=", true), ("/café/", true), ("orders*shop", false), ("/login*", false)] {
        assert_eq!(conditions::address_fits(pattern, address), fits, "{pattern}");
    }
}

#[test]
fn rows_have_their_columns_and_leave_out_the_header() {
    let page = page(
        "Table `Stock`
           Row text `Item` | text `On hand`
           Row link `Bolts` | text `4` + button `Top up`
           Row link `Nuts` | text `250` + button `Top up`
         Section `Notes`
           Item
             checkbox `Done` + text `Call Ada` + text `today`",
    );
    let rows = |target: &str| conditions::rows(&page, &act(&format!("read {target}"), &page).target()?.node);
    let stock = rows("the Stock table").expect("a table");
    assert_eq!((stock.len(), &stock[1]["item"], &stock[1]["On hand"]), (2, &json!("Nuts"), &stock[1]["on_hand"]));
    assert_eq!(rows("the Notes section"), Some(vec![json!({"name": "Call Ada", "text": "Done Call Ada today"})]));
    assert_eq!(rows("the \"Nuts\" link"), None);
    for (target, count) in [("the Stock table", 2), ("the \"Top up\" button", 2), ("\"Nuts\"", 1), ("\"Rivets\"", 0)] {
        assert_eq!(conditions::count(&steps::target(target), &page), count, "{target}");
    }
}

#[test]
fn only_a_write_that_was_plainly_turned_away_counts_as_bounced() {
    let (form, wall) = (page("button `Save`"), page("heading `Sign in`\ntextbox `Password` input_type=password"));
    let bounced = |hops: &[(&str, &str, u16)]| {
        let request = |(method, path, status): &(&str, &str, u16)| Request {
            method: (*method).into(),
            url: format!("https://shop.example{path}"),
            document: true,
            result: RequestResult::Status(*status),
        };
        let outcome = Outcome { requests: hops.iter().map(request).collect(), ..Outcome::default() };
        let url = outcome.requests.last().map(|last| last.url.clone()).unwrap_or_default();
        conditions::bounced(&form, &Snapshot { url, ..wall.clone() }, &outcome)
    };
    assert!(bounced(&[("POST", "/save", 302), ("GET", "/login?next=%2Fsave", 200)]));
    assert!(bounced(&[("POST", "/api/save", 401), ("GET", "/login", 200)]));
    assert!(!bounced(&[("POST", "/register", 302), ("GET", "/login", 200)]));
    assert!(!bounced(&[("POST", "/register", 302), ("GET", "/login?next=/welcome", 200)]));
    assert!(!bounced(&[("POST", "/save", 303), ("GET", "/list", 302), ("GET", "/login?next=/list", 200)]));
    assert!(!bounced(&[("POST", "/api/save", 200), ("POST", "/api/more", 401), ("GET", "/login", 200)]));
    assert!(!bounced(&[("GET", "/list", 302), ("GET", "/login?next=/list", 200)]));
}

#[test]
fn an_entry_is_lost_when_its_field_is_empty_gone_or_set_otherwise() {
    let form = "textbox `Name` value=Ada\ntextbox `Note`\ncombobox `Class` value=Welsh\ncheckbox `Member` checked";
    let then = page(form);
    for (from, to, lost) in [
        ("Ada", "Ada", None),
        ("Ada", "Adele", None),
        ("\ntextbox `Note`", "", None),
        (" value=Ada", "", Some("Name")),
        ("`Name`", "`Town`", Some("Name")),
        ("Welsh", "Pottery", Some("Class")),
        (" checked", "", Some("Member")),
    ] {
        let now = page(&form.replace(from, to));
        assert_eq!(conditions::lost_entry(&then, &now).map(|node| node.name.as_str()), lost, "{from} to {to}");
    }
}
