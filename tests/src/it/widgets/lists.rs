//! TanStack Virtual, MUI's data grid, AG Grid and SortableJS.

use serde_json::json;

use super::steps_leave;

#[test]
fn rows_of_a_virtual_list_are_found_below_and_above() {
    let steps = r#"click "Open" in the row "Parcel 250"; click "Open" in the row "Parcel 25""#;
    steps_leave("virtual-list", steps, json!({"opened": [250, 25]}));
}

fn editing_a_cell_keeps_the_others(page: &str) {
    let steps = r#"type "7" into the Count cell in the row "Lantern"
        append " pegs" to the Item cell in the row "Tent"
        select "South" from the Shelf cell in the row "Kettle"
        type "0" into the Count cell in the row "Part 60""#;
    let edited = ["Kettle, South, 100", "Lantern, North, 7", "Tent pegs, North, 102", "Part 60, North, 0"];
    steps_leave(page, steps, json!({"edited": edited}));
}

#[test]
fn mui_data_grid() {
    editing_a_cell_keeps_the_others("mui-grid");
}

#[test]
fn ag_grid() {
    editing_a_cell_keeps_the_others("ag-grid");
}

#[test]
fn sortable_lists_by_html5_and_by_pointer() {
    let state = json!({"native": ["Dry", "Fold", "Wash", "Store"], "pointer": ["Serve", "Peel", "Chop", "Fry"]});
    steps_leave("sortable", r#"drag "Wash" to "Fold"; drag "Serve" to "Peel""#, state);
}
