use std::{thread, time::Duration};

use tiller_tests::{Site, Tiller, eventually};

use super::{has, hasty, host::signal_all, run, site};

#[test]
fn a_target_is_scrolled_out_from_under_sticky_bars_and_in_inner_panes() {
    let site = site(
        r#"<header style="position:fixed;top:0;left:0;width:70%;height:55vh;background:#eee;z-index:1" onclick="did('header')">Bar</header>
        <div style="height:2000px"></div><div style="height:150px;overflow:auto"><div style="height:900px"></div>
        <button onclick="did('deep')">Deep down</button><div style="height:900px"></div></div><div style="height:2000px"></div>"#,
    );
    run("click \"Deep down\"", &site).succeeded();
    site.saw(&["deep"]);
}

#[test]
fn a_target_is_waited_for_until_it_is_enabled_and_still() {
    let site = site(
        r#"<style>@keyframes slide { from { margin-left: 600px } }</style>
        <button id=go disabled style="animation: slide 2.5s linear" onclick="did('at ' + Math.round(this.offsetLeft))">Go</button>
        <script>setTimeout(() => go.disabled = false, 1800)</script>"#,
    );
    run("click \"Go\"", &site).succeeded();
    site.saw(&["at 8"]);
}

#[test]
fn a_covered_target_is_left_alone_and_the_obstacle_is_named() {
    let site = site(
        r#"<button onclick="did('behind')">Behind</button><div style="position:fixed;inset:0;background:#0008" onclick="did('backdrop')">
        <div role=dialog aria-label="Terms of use" style="margin:200px;background:white"><button onclick="did('agreed')">I agree</button></div></div>"#,
    );
    has(&run("click \"Behind\"", &site).failed("target_covered"), &["Terms of use"]);
    site.saw(&[]);
}

#[test]
fn a_spinner_over_the_target_is_waited_out() {
    let site = site(
        r#"<button onclick="did('clicked')">Start</button><div id=veil style="position:fixed;inset:0;background:#fff8"></div>
        <script>setTimeout(() => veil.remove(), 2500)</script>"#,
    );
    run("click \"Start\"", &site).succeeded();
    site.saw(&["clicked"]);
}

#[test]
fn a_cookie_banner_is_declined_and_a_stray_overlay_is_closed() {
    let site = site(
        r#"<button onclick="did('read')">Read on</button>
        <div id=a style="position:fixed;inset:0;background:#0008"><div style="margin:200px;background:white">Join our newsletter
          <button onclick="did('joined')">Subscribe</button><button onclick="did('closed'); a.remove()">No thanks</button></div></div>
        <div id=back style="position:fixed;inset:0;background:#0008"></div>
        <div id=b role=dialog style="position:fixed;bottom:0;background:white">We use cookies.
          <button onclick="did('accepted')">Accept</button><button onclick="did('declined'); b.remove(); back.remove()">Only necessary</button></div>"#,
    );
    run("click \"Read on\"", &site).succeeded();
    site.saw(&["declined", "closed", "read"]);
}

#[test]
fn the_dialog_that_the_run_is_working_in_is_never_dismissed() {
    let site = site(
        r#"<button onclick="d.showModal()">Edit</button><button onclick="did('behind')">Export</button>
        <dialog id=d><label>Title <input></label><button onclick="did('closed'); d.close()">Close</button></dialog>"#,
    );
    run("click \"Edit\"; type \"Draft\" into the Title field; click \"Export\"", &site).failed("target_covered");
    site.saw(&[]);
}

#[test]
fn a_click_on_a_card_does_not_land_on_a_button_inside_it() {
    let site = site(
        r#"<div role=button aria-label="Open the plan" onclick="did('opened')" style="width:200px;height:90px;display:grid;place-items:center">
        <button onclick="did('discarded'); event.stopPropagation()">Discard</button></div>"#,
    );
    run("click \"Open the plan\"", &site).succeeded();
    site.saw(&["opened"]);
}

#[test]
fn what_slips_under_the_pointer_at_the_last_moment_is_not_clicked() {
    let site = site(
        r#"<div id=slot></div><button style="display:block" onclick="did('kept')" onpointerenter="this.onpointerenter = null;
        slot.innerHTML = `<button style='display:block;width:200px' onclick=&quot;did('wrong')&quot;>Wipe</button>`">Keep</button>"#,
    );
    run("click \"Keep\"", &site).succeeded();
    site.saw(&["kept"]);
}

#[test]
fn hover_menus_double_clicks_and_right_clicks_work() {
    let site = site(
        r#"<style>li ul { display:none; position:absolute } li:hover ul { display:block }</style>
        <p ondblclick="did('double')">Old name</p><p oncontextmenu="did('right'); return false">Report.txt</p>
        <ul><li style="width:200px">Products<ul><li><a href=# onclick="did('lamps'); return false">Lamps</a></ul></ul>"#,
    );
    run("hover over \"Products\"; click \"Lamps\"; double-click \"Old name\"; right-click \"Report.txt\"", &site)
        .succeeded();
    site.saw(&["lamps", "double", "right"]);
}

#[test]
fn styled_checkboxes_are_checked_once() {
    let site = site(
        r#"<label><input type=checkbox style="display:none" onchange="did('a ' + this.checked)"> Apples</label>
        <label style="position:relative"><input type=checkbox checked style="position:absolute;opacity:0" onchange="did('b ' + this.checked)"> Beans</label>
        <div role=switch aria-checked=false onclick="did('c ' + (this.ariaChecked = this.ariaChecked != 'true'))">Corn</div>
        <label><input type=checkbox onclick="return false"> Dates</label>"#,
    );
    run("check \"Apples\"; check \"Apples\"; uncheck \"Beans\"; check \"Corn\"", &site).succeeded();
    site.saw(&["a true", "b false", "c true"]);
    has(&run("check \"Dates\"", &site).result().reason.unwrap(), &["did not become checked"]);
}

#[test]
fn both_kinds_of_drag_and_drop_work() {
    let site = site(
        r#"<div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
        <div id=knob style="position:relative;width:60px;user-select:none">Knob</div>
        <div id=bin style="margin:80px;height:80px;width:200px">Tray</div><div style="height:1500px"></div>
        <section aria-label=Finished style="height:80px" ondragover="return false" ondrop="did('dropped ' + event.dataTransfer.getData('text'))">Nothing yet</section>
        <script>knob.onpointerdown = () => {
          onpointermove = e => knob.style.translate = `${e.clientX - 30}px ${e.clientY - 40}px`;
          onpointerup = e => { onpointermove = onpointerup = null;
            did('released on ' + (document.elementsFromPoint(e.clientX, e.clientY).includes(bin) ? 'tray' : 'nothing'), e) } }</script>"#,
    );
    run("drag \"Knob\" to \"Tray\"; drag \"Card\" to the \"Finished\" section", &site).succeeded();
    site.saw(&["released on tray", "dropped card"]);
}

#[test]
fn virtual_and_lazy_lists_are_scrolled_to_their_end_and_no_further() {
    let site = site(
        r#"<div id=box style="height:300px;width:200px;overflow:auto"><div id=track style="position:relative;height:9000px"></div></div>
        <div id=feed style="height:200px;width:200px;overflow:auto"></div><script>
        const row = (text, style = '') => `<button style="display:block;height:30px;${style}" onclick="did('${text}')">${text}</button>`;
        (box.onscroll = () => { const first = Math.min(289, Math.floor(box.scrollTop / 30));
          track.innerHTML = Array.from({length: 11}, (_, i) => row('Crate ' + (first + i), `position:absolute;top:${(first + i) * 30}px`)).join('') })();
        let posts = 0, busy = false;
        const more = () => feed.insertAdjacentHTML('beforeend', Array.from({length: 10}, () => row('Post ' + ++posts)).join(''));
        more();
        feed.onscroll = async () => { if (busy || posts >= 40 || feed.scrollTop + 205 < feed.scrollHeight) return;
          busy = true; await fetch('/_slow?ms=200'); more(); busy = false }</script>"#,
    );
    run("click \"Crate 250\"; click \"Crate 12\"; click \"Post 38\"", &site).succeeded();
    site.saw(&["Crate 250", "Crate 12", "Post 38"]);
    hasty().run("click \"Crate 300\"", &site).failed("target_missing");
    site.saw(&[]);
}

#[test]
fn no_row_of_a_virtual_list_is_scrolled_past_while_the_browser_is_late_to_draw() {
    let site = site(
        r#"<div id=box style="height:300px;width:200px;overflow:auto"><div id=track style="position:relative;height:9000px"></div></div>
        <script>(box.onscroll = () => { const first = Math.floor(box.scrollTop / 30);
          track.innerHTML = Array.from({length: 11}, (_, i) => first + i).map(n =>
            `<button style="height:30px;position:absolute;top:${n * 30}px" onclick="did('${n}')">Crate ${n}</button>`).join('') })();
        box.addEventListener('scroll', () => { const ask = new XMLHttpRequest;
          do { ask.open('GET', '/go', false); ask.send() } while (ask.status != 200) }, { once: true })</script>"#,
    );
    let tiller = Tiller::new();
    let run = tiller.start_run("click \"Crate 80\"", &["--url", &site.url("/")]);
    assert!(eventually(|| !site.requests("/go").is_empty()), "the list is not scrolled");
    signal_all(&tiller, "--type=gpu-process", "STOP");
    let site = site.page("/go", "");
    thread::sleep(Duration::from_millis(1200));
    signal_all(&tiller, "--type=gpu-process", "CONT");
    run.finish().succeeded();
    site.saw(&["80"]);
}

#[test]
fn a_selector_or_a_test_id_names_a_target() {
    let site = site(
        r#"<button data-testid=first onclick="did('first')">Same</button><button onclick="did('second')"><b class=mark>Same</b></button>
        <div class=total><span>12</span> <span>kg</span></div>"#,
    );
    assert_eq!(run("click testid \"first\"; click css \".mark\"; read css \".total\"", &site).succeeded(), "12 kg");
    site.saw(&["first", "second"]);
    run("click css \"[[\"", &site).failed("bad_selector");
}

#[test]
fn scrolling_moves_the_pane_that_a_person_would_expect() {
    let site = site(
        r#"<style>html, body { height:100%; margin:0; overflow:hidden }</style>
        <main style="height:100%;overflow:auto" onscroll="this.scrollTop > 300 && did('main')"><div style="height:5000px">Long</div></main>"#,
    );
    run("scroll down", &site).succeeded();
    site.saw(&["main"]);
}

#[test]
fn what_fades_in_as_it_is_scrolled_to_is_found() {
    let site = site(
        r#"<script>const fade = new IntersectionObserver(all => all.forEach(e => e.target.style.opacity = +e.isIntersecting));
        for (let n = 1; n <= 40; n++) { document.body.insertAdjacentHTML('beforeend', `<p style="opacity:0;height:100px"><button onclick="did('plan ${n}')">Plan ${n}</button>`);
          fade.observe(document.body.lastChild) }</script>"#,
    );
    run("click \"Plan 20\"", &site).succeeded();
    site.saw(&["plan 20"]);
}

#[test]
fn a_button_that_a_left_field_pushes_away_gets_its_one_click() {
    let button = "<div><button onmousedown='report(`down`)' onclick='did(`applied`)'>Apply</button></div>";
    let site = site(&format!("<input aria-label=Name onblur='note.hidden = false'><p id=note hidden>Fine</p>{button}")).page(
        "/styled",
        &format!(
            "{}<style>input:not(:focus) + p {{ display: none }}</style><input aria-label=Name><p>As on your card</p>{button}",
            super::DID
        ),
    );
    let steps = r#"type "Ada" into Name; click "Apply""#;
    run(&format!("{steps}; go to {}; {steps}", site.url("/styled")), &site).succeeded();
    site.saw(&["down", "applied", "down", "applied"]);
}

#[test]
fn a_drag_that_drops_nothing_has_no_effect() {
    let lists = "<div id=card style='width:200px'>Write tests</div><div style='height:200px'>Done</div>";
    let snaps_back = "<div id=said aria-live=assertive style='position:fixed;width:1px;height:1px;overflow:hidden'></div>
        <script>card.onpointerdown = () => onpointermove = ({ y }) => card.style.translate = `0 ${y}px`;
          onpointerup = () => { onpointermove = null; card.style.translate = ''; said.textContent = 'Dropped' }</script>";
    for script in ["", snaps_back] {
        run(r#"drag "Write tests" to "Done""#, &site(&format!("{lists}{script}"))).failed("no_effect");
    }
}

/// Each page has a field that does this when it is left, and a button that tells its number.
fn leaving(pages: &[(&str, &str)]) -> (Site, String) {
    let (mut site, mut goal) = (site(""), String::new());
    for (number, (on_leaving, event)) in pages.iter().enumerate() {
        let page = format!(
            "{}<input aria-label=Name onblur='note.textContent = `Checked`; {on_leaving}'>
            <div id=box><button id=save {event}='did(`{number}`)'><span>Save</span></button></div><p id=note></p>
            <div id=veil hidden style='position:fixed;inset:0'></div>",
            super::DID
        );
        site = site.page(&format!("/{number}"), &page);
        goal += &format!("go to {}\ntype \"Ada\" into Name\nclick \"Save\"\n", site.url(&format!("/{number}")));
    }
    (site, goal)
}

#[test]
fn a_click_that_a_left_field_spoils_is_made_again_but_not_one_that_has_acted() {
    let (site, goal) = leaving(&[
        ("box.innerHTML += ``", "onclick"),
        ("save.innerHTML = `<span>Save</span>`", "onclick"),
        ("save.disabled = true; setTimeout(() => save.disabled = false, 400)", "onclick"),
        ("veil.hidden = false; setTimeout(() => veil.hidden = true, 400)", "onclick"),
        ("box.innerHTML += ``", "onmousedown"),
        ("save.innerHTML = `<span>Save</span>`", "onpointerup"),
        ("", "onclick"),
    ]);
    run(&goal, &site).succeeded();
    site.saw(&["0", "1", "2", "3", "4", "5", "6"]);
}

#[test]
fn a_button_that_moves_the_focus_or_redraws_itself_is_clicked_once() {
    let site = site(
        "<input aria-label=Name id=person><div id=box>
          <button onclick='person.focus(); did(`focused`)'>Edit</button>
          <button onmousedown='person.blur(); box.innerHTML += ``; did(`pressed`)'>Keep</button>
          <button onclick='box.innerHTML += ``; did(`redrawn`)'>Refresh</button></div>",
    );
    run(r#"click "Edit"; click "Keep"; click "Refresh""#, &site).succeeded();
    site.saw(&["focused", "pressed", "redrawn"]);
}

#[test]
fn a_button_is_not_clicked_if_pressing_it_makes_the_last_field_change_its_number() {
    let site = site(
        "<input aria-label=Count onchange='value = Math.min(10, value).toFixed(1)'>
        <button onclick='did(`saved ` + previousElementSibling.value)'>Save</button>",
    );
    run(r#"type "55" into Count; click Save"#, &site).failed("bad_value");
    run(r#"type "7" into Count; click Save"#, &site).succeeded();
    site.saw(&["saved 7.0"]);
}
