//! Radix, MUI, Shoelace, react-select, IMask and input-otp.

use serde_json::json;
use tiller_tests::Tiller;

use super::{site, steps_leave};

#[test]
fn radix_selects_slider_checkbox_and_code() {
    let steps = r#"select "Apple" from the Fruit dropdown
        select "Blueberry" from the Fruit dropdown
        select "2031" from the Year dropdown
        type "87" into the Volume slider
        check "Accept terms and conditions"
        type "402917" into the Verification code field"#;
    let state = json!({"Fruit": "Blueberry", "Year": "2031", "volume": [87], "terms": true, "code": "402917"});
    steps_leave("radix", steps, state);
}

#[test]
fn radix_menus_and_a_select_in_a_dialog() {
    let steps = r#"click "Options"; check "Show bookmarks"
        click "Options"; hover over "More tools"; click "Developer tools"
        click "Edit profile"; type "Ada" into the Name field; select "Sales" from the Team dropdown
        click "Save changes""#;
    steps_leave(
        "radix",
        steps,
        json!({"bookmarks": true, "command": "Developer tools", "name": "Ada", "Team": "Sales"}),
    );
}

#[test]
fn mui_selects_keep_what_is_already_chosen() {
    let steps = r#"select "Twenty" from the Age dropdown
        select "Basil" from the Toppings dropdown
        select "Olives" from the Toppings dropdown
        select "Rocket" from the Toppings dropdown"#;
    steps_leave("mui", steps, json!({"Age": "Twenty", "toppings": ["Olives", "Basil", "Rocket"]}));
}

#[test]
fn mui_autocompletes() {
    let steps = r#"select "The Godfather" from the Film field
        select "Alien" from the Favourites field
        select "Amélie" from the Favourites field
        select "Alien" from the Favourites field"#;
    steps_leave("mui", steps, json!({"film": "The Godfather", "favourites": ["Alien", "Amélie"]}));
}

#[test]
fn mui_menu_dialog_sliders_and_switch() {
    let steps = r#"click "Dashboard"; click "Reports"
        click "Newsletter"; type "ada@example.com" into the Email address field
        select "Weekly" from the Frequency dropdown; click "Done"
        type "72" into the Volume slider; type "35" into the Lowest price slider; check "Dark mode""#;
    let state = json!({
        "command": "Reports", "email": "ada@example.com", "Frequency": "Weekly",
        "volume": 72, "price": [35, 80], "dark": true,
    });
    steps_leave("mui", steps, state);
}

#[test]
fn a_missing_option_fails_and_names_those_there_are() {
    let reason = Tiller::new().run(r#"select "Forty" from the Age dropdown"#, &site("mui")).failed("no_such_option");
    assert!(reason.contains(r#"no option "Forty", only "Ten", "Twenty", "Thirty""#), "{reason}");
}

#[test]
fn mui_dates_and_times_are_typed() {
    let steps = r#"type "2031-03-09" into the Arrival field
        type "12/31/2032" into the Departure field
        type "14:05" into the Check-in field"#;
    steps_leave("mui-dates", steps, json!({"arrival": "2031-03-09", "departure": "2032-12-31", "time": "14:05"}));
}

#[test]
fn a_mui_date_is_picked_from_its_calendar() {
    let steps = r#"click the "Choose date" button in "Departure"; click "Next month"; click "14""#;
    steps_leave("mui-dates", steps, json!({"arrival": null, "departure": "2031-04-14"}));
}

#[test]
fn shoelace_fields() {
    let steps = r#"type "Ada" into the Name field; append " Keep dry." to the Notes field
        select "Large" from the Size dropdown
        select "Box" from the Extras dropdown; select "Card" from the Extras dropdown
        check "Gift"; check "Express"; check "Tuesday"; type "40" into the Volume slider"#;
    let state = json!({
        "name": "Ada", "notes": "Fragile. Keep dry.", "size": "l", "extras": ["card", "box"],
        "gift": true, "express": true, "day": "tue", "volume": 40,
    });
    steps_leave("shoelace", steps, state);
}

#[test]
fn shoelace_menu_and_dialog() {
    let steps = r#"click "Edit"; click "Copy"; click "Add a label"; type "Urgent" into "Label text"; click "Done""#;
    steps_leave("shoelace", steps, json!({"command": "copy", "label": "Urgent"}));
}

#[test]
fn masks_and_a_code_drawn_over_one_input() {
    let steps = r#"type "5551234567" into the Phone field; type "5559876543" into the Phone field
        type "1234567.5" into the Amount field; type "09.03.2031" into the Birthday field
        type "111111" into the Code field; type "402917" into the Code field"#;
    let state = json!({"phone": "15559876543", "amount": 1_234_567.5, "birthday": "09.03.2031", "code": "402917"});
    steps_leave("inputs", steps, state);
}

#[test]
fn react_select_single_multiple_and_loaded() {
    let steps = r#"select "Chocolate" from the Flavour dropdown
        select "Vanilla" from the Scoops dropdown; select "Strawberry" from the Scoops dropdown
        select "Vanilla" from the Scoops dropdown
        select "London" from the City dropdown"#;
    steps_leave(
        "inputs",
        steps,
        json!({"flavour": "Chocolate", "scoops": ["Vanilla", "Strawberry"], "city": "London"}),
    );
}
