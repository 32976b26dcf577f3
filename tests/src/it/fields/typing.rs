//! `type`, `append` and `clear`.

use super::{step_fails, steps_leave};

#[test]
fn controlled_inputs_hear_every_edit_even_when_they_are_drawn_again() {
    let page = r#"<label>Name <input id="person" value="Old" onblur="value = heard.person"></label>
      <label>Note <textarea id="note">Old</textarea></label>
      <label>Town <input id="town" value="Old" oninput="
        const fresh = this.cloneNode(); this.replaceWith(fresh); fresh.focus(); fresh.selectionStart = 99"></label>
      <label>Tag <input id="tag" value="Old"></label>"#;
    let steps = r#"type "A. Lovelace" into the Name field; append "\nand new" to the Note field
        type "Bath" into the Town field; append " Spa" to the Town field; clear the Tag field"#;
    steps_leave(page, steps, "A. Lovelace | Old\nand new | Bath Spa | ");
}

#[test]
fn any_script_arrives_whole() {
    let page = r#"<label>One <input id="one"></label><label>Two <input id="two" dir="rtl" value="שלום"></label>
      <label>Three <textarea id="three"></textarea></label>"#;
    let steps = r#"type "東京 서울" into the One field; append " مرحبا" to the Two field
        type "👩‍👩‍👧 é ß" into the Three field"#;
    steps_leave(page, steps, "東京 서울 | שלום مرحبا | 👩‍👩‍👧 é ß");
}

#[test]
fn masks_may_reformat_at_once_or_a_moment_later() {
    let page = r#"<label>Card <input id="card" oninput="value = value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')"></label>
      <label>Phone <input id="phone" value="___-____"></label>
      <script>
        phone.oninput = () => {
          const digits = [...phone.value.replace(/\D/g, '')];
          phone.value = '___-____'.replace(/_/g, () => digits.shift() ?? '_');
          phone.setSelectionRange(0, 0);
          setTimeout(() => phone.selectionStart = phone.value.concat('_').indexOf('_'));
        };
        state = () => card.value + ' | ' + phone.value;
      </script>"#;
    let steps = r#"type "4242424242424242" into the Card field; type "5551234" into the Phone field"#;
    steps_leave(page, steps, "4242 4242 4242 4242 | 555-1234");
}

#[test]
fn a_field_that_drops_some_of_the_text_fails_the_step_and_says_what_it_holds() {
    let page = r#"<label>Count <input oninput="value = value.replace(/\D/g, '')"></label>
      <label>Initials <input maxlength="2"></label><label>Serial <input readonly value="7"></label>"#;
    step_fails(page, r#"type "12a4" into the Count field"#, "step_failed", r#""124""#);
    step_fails(page, r#"type "XYZ" into the Initials field"#, "step_failed", r#""XY""#);
    step_fails(page, r#"type "8" into the Serial field"#, "not_editable", "read-only");
}

const CODES: &str = r#"<style>input { width: 24px }</style>
  <fieldset id="moving"><legend>Text code</legend></fieldset><p>Door code</p><div id="staying"></div>
  <script>
    moving.innerHTML += '<input maxlength="1" value="0">'.repeat(6);
    staying.innerHTML = '<input maxlength="1">'.repeat(4);
    moving.oninput = e => e.target.value && e.target.nextElementSibling?.focus();
    state = () => [...document.querySelectorAll('input')].map(box => box.value).join('');
  </script>"#;

#[test]
fn a_code_fills_its_boxes_whether_or_not_the_page_moves_the_focus() {
    steps_leave(
        CODES,
        r#"type "402 917" into the Text code field; type "8361" into the Door code field"#,
        "4029178361",
    );
    step_fails(CODES, r#"type "83610" into the Door code field"#, "bad_value", "one character for each box");
}

const NATIVES: &str = r#"<label>Day <input id="day" type="date" value="2020-01-31"></label>
  <label>Hour <input id="hour" type="time"></label><label>Start <input id="start" type="datetime-local"></label>
  <label>Month <input id="month" type="month"></label><label>Week <input id="week" type="week"></label>
  <label>Level <input id="level" type="range" step="5"></label><label>Seats <input id="seats" type="number" value="3"></label>"#;

#[test]
fn native_dates_times_and_ranges_take_iso_values_by_real_input() {
    let steps = r#"type "2031-01-01" into the Day field; type "0:05" into the Hour field
        type "2031-12-31 23:59" into the Start field; type "2031-03" into the Month field
        type "2031-W10" into the Week field; type "0" into the Level slider; type "-2.5" into the Seats field"#;
    steps_leave(NATIVES, steps, "2031-01-01 | 00:05 | 2031-12-31T23:59 | 2031-03 | 2031-W10 | 0 | -2.5");
    steps_leave(NATIVES, "clear the Day field; type \"100\" into the Level slider", " | 100");
}

#[test]
fn a_native_input_says_what_it_wants() {
    step_fails(NATIVES, r#"type "2031-02-30" into the Day field"#, "bad_value", "a date like 2031-03-09");
    step_fails(NATIVES, r#"type "42" into the Level slider"#, "bad_value", "one of its steps");
}

#[test]
fn scripted_sliders_go_to_the_value_by_key_or_by_pointer() {
    let page = r#"<style>.track { position: relative; width: 300px; height: 20px; margin: 20px; background: #ddd }
        [role=slider] { position: absolute; width: 20px; height: 20px; margin-left: -10px; background: #333 }</style>
      <div class="track"><div id="keyed" role="slider" tabindex="0" aria-label="Heat" aria-valuemin="0" aria-valuemax="30" aria-valuenow="0"></div></div>
      <div class="track"><div id="dragged" role="slider" aria-label="Fan" aria-valuemin="0" aria-valuemax="30" aria-valuenow="0"></div></div>
      <script>
        const move = (thumb, to) => thumb.style.left = (thumb.ariaValueNow = Math.max(0, Math.min(30, to))) * 10 + 'px';
        keyed.onkeydown = e => move(keyed, +keyed.ariaValueNow + ({ArrowUp: .5, ArrowDown: -.5}[e.key] ?? 0));
        dragged.onpointerdown = e => dragged.setPointerCapture(e.pointerId);
        dragged.onpointermove = e => e.buttons && move(dragged, Math.round((e.clientX - dragged.parentNode.offsetLeft) / 10));
        state = () => keyed.ariaValueNow + ' | ' + dragged.ariaValueNow;
      </script>"#;
    steps_leave(page, r#"type "7.5" into the Heat slider; type "22" into the Fan slider"#, "7.5 | 22");
    step_fails(page, r#"type "31" into the Heat slider"#, "bad_value", "within its range");
}

#[test]
fn the_title_and_the_body_of_an_editor_are_told_apart() {
    let page = r#"<div id="doc" contenteditable><h1>Untitled</h1><p>One</p><p>Two</p></div>
      <iframe id="framed" title="Comment" srcdoc="<body contenteditable aria-label=Comment><b>Kept</b>"></iframe>
      <script>state = () => doc.innerHTML + ' | ' + framed.contentDocument.body.innerHTML</script>"#;
    let steps = r#"type "Minutes" into the Title field; type "Agreed" into the Body field
        append "." to the Body field; append "!" to the Comment field"#;
    steps_leave(page, steps, "<h1>Minutes</h1><p>Agreed.</p> | <b>Kept!</b>");
}

#[test]
fn an_editor_that_throws_the_text_away_fails_the_step() {
    let page = r#"<div contenteditable aria-label="Story" oninput="setTimeout(() => this.textContent = 'Once', 50)">Once</div>"#;
    step_fails(page, r#"append " more" to the Story field"#, "step_failed", r#""Once""#);
}

#[test]
fn editing_a_cell_of_a_plain_table_keeps_the_others() {
    let page = r#"<table id="sheet"><tr><th>Item<th>Count<th>Note
        <tr><td>Kettle<td>1<td contenteditable>Dented<tr><td>Tent<td>2<td contenteditable>Blue</table>
      <script>
        sheet.ondblclick = ({target: cell}) => {
          if (cell.cellIndex !== 1) return;
          const box = Object.assign(document.createElement('input'), {value: cell.textContent});
          box.onkeydown = e => { if (e.key === 'Enter') cell.textContent = box.value };
          cell.replaceChildren(box);
          box.focus();
        };
        state = () => [...sheet.querySelectorAll('td')].map(cell => cell.textContent.trim()).join();
      </script>"#;
    let steps = r#"type "9" into the Count cell in the row "Tent"; append " lid" to the Note cell in the row "Kettle""#;
    steps_leave(page, steps, "Kettle,1,Dented lid,Tent,9,Blue");
}

#[test]
fn a_click_that_leaves_the_focus_behind_does_not_overwrite_the_previous_field() {
    let page = r#"<label>First <input id="first"></label>
      <label>Second <input id="second" onmousedown="return false" onclick="return false"></label>
      <table onmousedown="return false"><tr><th>Item<th>Count<tr><td>Tent<td>2</table>"#;
    steps_leave(page, r#"type "one" into the First field; type "two" into the Second field"#, "one | two");
    let steps = r#"type "one" into the First field; type "9" into the Count cell in the row "Tent""#;
    step_fails(page, steps, "not_editable", "does not take text");
}
