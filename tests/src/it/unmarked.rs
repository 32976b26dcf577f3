//! Widgets whose markup says too little, or says it twice.

use tiller_tests::{Site, Tiller};

#[test]
fn a_tab_that_is_one_link_is_clicked_on_that_link() {
    let site = Site::new(
        r##"<ul role=tablist><li role=tab style="width:200px"><a href="#past" style="display:block"
        onclick="report('past')">Past orders</a></li></ul>"##,
    );
    Tiller::new().run(r#"click the "Past orders" tab"#, &site).succeeded();
    site.saw(&["past"]);
}

#[test]
fn a_swatch_goes_by_its_colour() {
    let swatch = |paint| format!(r#"<span style="background:{paint}" onclick="report('{paint}')"></span>"#);
    let swatches = ["#e60000", "#f90", "#0066cc", "#888"].map(swatch).concat();
    let site = Site::new(&format!("<style>span {{ display:inline-block; padding:10px }}</style>{swatches}"));
    Tiller::new().run(r#"click "blue"; click "orange"; click "grey"; click "red""#, &site).succeeded();
    site.saw(&["#0066cc", "#f90", "#888", "#e60000"]);
}

#[test]
fn keys_caught_by_a_hidden_field_count_only_if_the_page_shows_them() {
    let terminal = |echo: &str| {
        Site::new(&format!(
            r#"<p onclick="keys.focus()">Prompt</p><p id=line></p>
            <input id=keys style="opacity:0" oninput="{echo}; value = ''" onfocus="report('focus')">"#
        ))
    };
    let steps = r#"click "Prompt"; type "ls -l""#;
    Tiller::new().run(steps, &terminal("line.append(value)")).succeeded();
    Tiller::new().run(steps, &terminal("")).failed("step_failed");
}

#[test]
fn a_label_below_its_field_is_not_taken_for_the_next_one() {
    let block = |name| format!(r#"<div class=entry><input oninput="report('{name}')"><div>{name}</div></div>"#);
    let site = Site::new(&["Town", "Street"].map(block).concat());
    Tiller::new().run(r#"type "a" into the Street field; type "b" into the Town field"#, &site).succeeded();
    site.saw(&["Street", "Town"]);
}

#[test]
fn a_drop_on_a_short_name_passes_the_middle_of_its_item() {
    let site = Site::new(
        r#"<style>ul { display:flex; user-select:none } li { width:200px; list-style:none }</style>
        <ul><li>Ada</li><li onmouseup="report(event.offsetX > 100 ? 'past' : 'short'); append('!')">Bo</li></ul>"#,
    );
    Tiller::new().run(r#"drag "Ada" to "Bo""#, &site).succeeded();
    site.saw(&["past"]);
}
