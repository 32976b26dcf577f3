use super::{DID, has, run, site};

#[test]
fn a_tab_that_an_action_opens_becomes_the_run_s_tab() {
    let site = site(
        r#"<title>Start</title><a href="{{other}}/help" target=_blank>Help</a><button onclick="did('home')">Home</button>
        <button onclick="setTimeout(() => open('/pick', '', 'width=400,height=300'), 300)">Choose</button>"#,
    )
    .page("/help", &format!(r#"{DID}<title>Help centre</title><p><button onclick="did('helped')">Thanks</button>"#))
    .page("/pick", r#"<button onclick="opener.did('picked', event); window.close()">This one</button>"#);
    let goal = "click \"Help\"; switch to tab \"Start\"; click \"Home\"; switch to tab \"Help centre\"; click \"Thanks\"; close tab
        click \"Choose\"; click \"This one\"; expect \"picked\"";
    run(goal, &site).succeeded();
    site.saw(&["home", "helped", "picked"]);
    assert_eq!(site.requests("/help").len(), 1);
    has(&run("switch to tab \"Mail\"", &site).failed("no_such_tab"), &["Start"]);
}

#[test]
fn a_browser_dialog_waits_for_the_step_that_answers_it() {
    let site = site(
        r#"<script>alert('Welcome')</script>
        <button onclick="did(confirm('Go on?') + ' ' + prompt('Name?', 'Nobody') + ' ' + prompt('Town?', 'Leeds'))">Ask</button>"#,
    );
    let goal = "accept the dialog; click \"Ask\"; dismiss the dialog; accept the dialog with \"Ada\"; accept the dialog; expect \"Ada\"";
    run(goal, &site).succeeded();
    site.saw(&["false Ada Leeds"]);
    has(&run("click \"Ask\"", &site).failed("dialog_open"), &["Welcome"]);
}

#[test]
fn a_page_that_asks_before_it_is_left_can_be_kept_or_left() {
    let site = site(
        r#"<label>Note <input></label><a href=/next>Next</a><script>onbeforeunload = e => e.preventDefault()</script>"#,
    )
    .page("/next", "<h1>Second page</h1>");
    run("type \"x\" into the Note field; click \"Next\"; dismiss the dialog; expect \"Note\"", &site).succeeded();
    assert!(site.requests("/next").is_empty());
    let goal = format!("type \"x\" into the Note field; go to {}; accept the dialog; read the page", site.url("/next"));
    has(&run(&goal, &site).succeeded(), &["Second page"]);
}

#[test]
fn a_dialog_in_the_tab_behind_is_answered_and_the_pop_up_comes_back() {
    let site = site(r#"<button onclick="window.open('/pick'); alert('Choose in the new tab')">Open</button>"#)
        .page("/pick", r#"<button onclick="report('picked'); this.remove()">This one</button>"#);
    run("click \"Open\"; accept the dialog; click \"This one\"", &site).succeeded();
    site.saw(&["picked"]);
}
