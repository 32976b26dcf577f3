//! `select`.

use super::{step_fails, steps_leave};

const NATIVES: &str = r#"<label>Country <select id="country"><option>Chad<option disabled>Fiji
    <optgroup label="Europe"><option>France<option>Spain</optgroup></select></label>
  <label>City <select id="city"></select></label>
  <label>Days <select id="days" multiple size="2"><option selected>Mon<option>Tue<option>Wed<option>Thu</select></label>
  <label>Pet <input id="pet" list="pets"></label><datalist id="pets"><option>Cat<option>Dog</datalist>
  <style>#size, #size::picker(select) { appearance: base-select }</style>
  <label>Size <select id="size"><option>Small<option>Large</select></label>
  <fieldset><legend>Meal</legend><label><input id="meal" name="meal" type="radio" value="Fish">Fish</label>
    <label><input name="meal" type="radio" value="Soup">Soup</label></fieldset>
  <script>
    country.onchange = () => setTimeout(() => city.innerHTML = '<option>Nice<option>Paris, Centre<option>Paris, West', 1900);
    days.onchange = () => heard.days = [...days.selectedOptions].map(day => day.text).join();
  </script>"#;

#[test]
fn native_lists_single_dependent_multiple_suggested_and_styled() {
    let steps = r#"select "france" from the Country dropdown; select "Paris, West" from the City dropdown
        select "Thu" from the Days list; select "Mon" from the Days list; select "dog" from the Pet field
        select "Large" from the Size dropdown; select "Fish" from "Meal""#;
    steps_leave(NATIVES, steps, "France | Paris, West | Mon,Thu | Dog | Large | Fish");
}

#[test]
fn an_option_that_is_missing_disabled_or_not_alone_is_not_guessed_at() {
    step_fails(NATIVES, r#"select "Peru" from the Country dropdown"#, "no_such_option", r#"only "Chad", "#);
    step_fails(NATIVES, r#"select "Fiji" from the Country dropdown"#, "bad_value", "not disabled");
    let steps = r#"select "France" from the Country dropdown; select "Paris" from the City dropdown"#;
    step_fails(NATIVES, steps, "no_such_option", r#"namely "Paris, Centre", "Paris, West""#);
}

#[test]
fn a_list_with_no_roles_in_a_portal_is_not_confused_with_the_same_words_on_the_page() {
    let page = r#"<p>Oak</p><p>Wood <span id="wood" style="cursor: pointer">Choose…</span></p>
      <script>
        wood.onclick = () => {
          const list = document.body.appendChild(document.createElement('div'));
          list.style = 'position: absolute; top: 120px; background: white';
          list.innerHTML = '<div>Ash</div><div>Red oak</div><div>Oak</div>';
          list.onclick = e => { heard.wood = wood.textContent = e.target.textContent; list.remove() };
        };
      </script>"#;
    steps_leave(page, r#"select "Oak" from the Wood dropdown"#, "Oak");
}

#[test]
fn a_virtual_list_of_options_is_scrolled() {
    let page = r#"<button id="floor" role="combobox" aria-label="Floor" aria-expanded="false" aria-controls="list">None</button>
      <div id="list" role="listbox" hidden style="height: 200px; overflow: auto"><div id="rows" style="height: 2000px; position: relative"></div></div>
      <script>
        list.onscroll = () => rows.innerHTML = Array.from({length: 11}, (_, at) => at + Math.floor(list.scrollTop / 20))
          .filter(at => at < 100).map(at => `<div role="option" style="position: absolute; top: ${at * 20}px">Floor ${at}</div>`).join('');
        floor.onclick = () => { list.hidden = false; floor.ariaExpanded = true; list.onscroll() };
        list.onclick = e => { heard.floor = floor.textContent = e.target.textContent; list.hidden = true; floor.ariaExpanded = false };
      </script>"#;
    steps_leave(page, r#"select "Floor 71" from the Floor dropdown"#, "Floor 71");
}

/// It searches by the town alone, and shows more than that.
const SUGGESTING: &str = r#"<label>From <input id="from" autocomplete="off"></label><ul id="hints"></ul>
  <script>
    let timer, picked = 'nothing';
    from.onkeyup = () => { clearTimeout(timer); timer = setTimeout(suggest, 300) };
    async function suggest() {
      await fetch('/_slow?ms=300');
      const fits = ([town]) => from.value && town.toLowerCase().startsWith(from.value.toLowerCase());
      hints.innerHTML = [['York', 'UK'], ['York', 'US'], ['Zürich', 'CH']].filter(fits).map(([town, land]) => `<li><b>${town}</b>, ${land}`).join('');
    }
    hints.onclick = e => { picked = from.value = e.target.closest('li').textContent; hints.innerHTML = '' };
    state = () => picked;
  </script>"#;

#[test]
fn late_suggestions_are_waited_for_and_really_picked() {
    steps_leave(SUGGESTING, r#"select "Zürich" from the From field"#, "Zürich, CH");
    steps_leave(SUGGESTING, r#"select "York, US" from the From field"#, "York, US");
}

#[test]
fn typed_text_that_brings_no_suggestion_is_not_a_choice() {
    step_fails(SUGGESTING, r#"select "Oslo" from the From field"#, "no_such_option", r#"no option "Oslo""#);
}

#[test]
fn a_list_that_ignores_the_choice_fails_the_step() {
    let page = r#"<button id="plan" role="combobox" aria-label="Plan" onclick="plans.hidden = false">Free</button>
      <p>Pro costs more.</p>
      <div id="plans" role="listbox" hidden onclick="hidden = true"><div role="option">Free</div><div role="option">Pro</div></div>"#;
    step_fails(page, r#"select "Pro" from the Plan dropdown"#, "step_failed", r#""Free""#);
}

#[test]
fn the_rows_of_a_native_list_can_be_clicked() {
    let page = r#"<select aria-label="Days" size="2" ondblclick="heard.opened = value + ' opened'" id="days">
      <option>Mon<option>Tue<option>Wed<option>Thu</select>"#;
    steps_leave(page, r#"double-click "Thu""#, "Thu | Thu opened");
}

#[test]
fn a_chip_that_resembles_the_option_is_not_taken_for_it() {
    let page = r#"<div style="border: 1px solid"><span id="chips"><b>Aliens</b></span>
        <input style="border: 0" role="combobox" aria-label="Films" onclick="offers.hidden = false"></div>
      <div id="offers" role="listbox" hidden><div role="option" aria-selected="true">Alien</div></div>
      <script>
        offers.onclick = e => { chips.innerHTML += ` <b>${e.target.textContent}</b>`; offers.hidden = true };
        state = () => chips.textContent;
      </script>"#;
    steps_leave(page, r#"select "Alien" from the Films field; select "Aliens" from the Films field"#, "Aliens Alien");
}

#[test]
fn a_list_whose_search_box_opens_with_it_is_searched() {
    let page = r#"<label for="native">Port</label><p><select id="native" hidden></select>
        <span id="port" role="combobox" tabindex="0" onclick="panel.hidden = false">× Cork</span></p>
      <div id="panel" hidden><input id="query" type="search"><ul id="found" role="listbox"></ul></div>
      <script>
        query.oninput = () => found.innerHTML = ['Oslo', 'Ostend'].filter(name => name.startsWith(query.value)).map(name => `<li role="option">${name}`).join('');
        found.onclick = e => { port.textContent = e.target.textContent; panel.hidden = true };
        state = () => port.textContent;
      </script>"#;
    steps_leave(page, r#"select "Ostend" from the Port dropdown"#, "Ostend");
}

#[test]
fn a_suggestion_inside_the_border_of_its_field_is_not_taken_for_a_chip() {
    let page = r#"<div style="border: 1px solid"><input id="herb" aria-label="Herb" style="border: 0">
      <ul id="herbs" onclick="heard.picked = 'picked'; this.remove()"></ul></div>
      <script>herb.oninput = () => herbs.innerHTML = '<li>Sage<li>Savory'</script>"#;
    steps_leave(page, r#"type "Sa" into the Herb field; select "Sage" from the Herb field"#, "Sage | picked");
}
