use super::{DID, has, lacks, observe, run, site};

#[test]
fn controls_in_nested_frames_of_other_sites_are_read_in_order_and_worked() {
    let site = site(
        r#"<p>Before</p><div style="height:1500px"></div>
        <iframe src="{{other}}/outer" style="width:600px;height:300px;margin-left:150px;border:12px solid;padding:9px;transform:scale(.8)"></iframe>
        <p>After</p><iframe src="{{other}}/unseen" style="display:none"></iframe>"#,
    )
    .page("/outer", r#"<p>Outer</p><div style="height:400px"></div><iframe src="{{site}}/inner" style="margin-left:90px"></iframe>"#)
    .page("/inner", &format!(r#"{DID}<p><label>Code <input id=code></label> <button onclick="did('got ' + code.value)">Apply</button>"#))
    .page("/unseen", "<p>Walrus</p>");
    let seen = observe(&site);
    let places =
        ["Before", "Outer", "Apply", "After"].map(|text| seen.find(text).unwrap_or_else(|| panic!("{text} in {seen}")));
    assert!(places.is_sorted(), "{seen}");
    lacks(&seen, &["Walrus"]);
    run("type \"A-1\" into the Code field; click \"Apply\"; expect \"got A-1\"", &site).succeeded();
    site.saw(&["got A-1"]);
}

#[test]
fn a_frame_that_moves_to_another_site_is_followed() {
    let site = site(r#"<iframe src="/first"></iframe><iframe sandbox srcdoc="<p>No scripts here</p><a href='{{site}}/last'>Leave</a>"></iframe>"#)
        .page("/first", r#"<a href="{{other}}/second">Onward</a>"#)
        .page("/second", &format!(r#"{DID}<p><button onclick="did('arrived')">Finish</button>"#))
        .page("/last", "<p>Left</p>");
    run("click \"Onward\"; click \"Finish\"; expect \"No scripts here\"; click \"Leave\"; expect \"Left\"", &site)
        .succeeded();
    site.saw(&["arrived"]);
}

#[test]
fn an_editor_that_is_a_whole_frame_takes_text() {
    let site = site(
        r#"<iframe id=f title="Message" srcdoc="<body contenteditable style='min-height:80px'>"></iframe>
        <button onclick="did(f.contentDocument.body.innerText)">Keep</button>"#,
    );
    run("type \"Dear all\" into the Message editor; click \"Keep\"", &site).succeeded();
    site.saw(&["Dear all"]);
}

#[test]
fn shadow_roots_are_entered_whether_open_closed_or_nested() {
    let site = site(
        r#"<x-card><span slot=title>Slotted</span><span>Unslotted</span></x-card><div id=host><b>Light</b></div>
        <div><template shadowrootmode=closed><button onclick="did('declared')">Declared</button></template></div>
        <script>
        customElements.define('x-card', class extends HTMLElement { connectedCallback() {
          this.attachShadow({mode: 'closed'}).innerHTML = `<button onclick="did('card')"><slot name=title></slot></button>` } });
        const outer = host.attachShadow({mode: 'closed'});
        outer.innerHTML = '<div></div><slot></slot>';
        outer.firstChild.attachShadow({mode: 'closed'}).innerHTML = `<label>Deep <input onchange="did('deep ' + this.value)"></label>`;
        </script>"#,
    );
    let seen = observe(&site);
    has(&seen, &["button \"Slotted\"", "button \"Declared\"", "textbox \"Deep\""]);
    lacks(&seen, &["Unslotted"]);
    run("type \"down\" into the Deep field; click \"Slotted\"; click \"Declared\"", &site).succeeded();
    site.saw(&["deep down", "card", "declared"]);
}

#[test]
fn a_frame_that_a_script_writes_can_be_worked() {
    let site = site(
        r#"<iframe id=f></iframe><script>setTimeout(() => { const d = f.contentDocument; d.open();
        d.write(`<button onclick="parent.did('written', event)">Written</button>`); d.close() }, 300)</script>"#,
    );
    run("click \"Written\"", &site).succeeded();
    site.saw(&["written"]);
}
