//! Runs every example of `docs/plain-steps.md`, each section's on a page made for it.

use tiller_tests::{Response, Site, Tiller};

use super::{DID, has, hasty, site};

const MANUAL: &str = include_str!("../../../../docs/plain-steps.md");
const SECTIONS: [&str; 8] = [
    "Pages and tabs",
    "Pointing",
    "Typing",
    "Choosing",
    "Scrolling",
    "The browser's dialogs",
    "Waiting and reading",
    "Targets",
];

fn block<'a>(text: &'a str, language: &str) -> Option<&'a str> {
    text.split_once(&format!("```{language}\n"))?.1.split("```").next()
}

/// Runs a section's examples as one goal, after the steps that set the scene. Gives the answer.
#[track_caller]
fn follow(section: &str, first: &str, site: &Site) -> String {
    assert!(SECTIONS.contains(&section));
    let text = MANUAL.split("\n## ").find(|text| text.starts_with(section)).expect("the section");
    let steps = block(text, "steps").expect("its examples").replace("https://example.com", &site.url(""));
    let tiller = Tiller::new();
    let file = tiller.write("menu.txt", "Soup");
    tiller
        .run_with(&format!("{first}\n{steps}"), &["--url", &site.url("/"), "--approve", "all", "--file", &file])
        .succeeded()
}

#[test]
fn no_example_is_without_a_test() {
    let sections = MANUAL.split("\n## ").skip(1).filter(|text| text.contains("```"));
    assert_eq!(sections.map(|text| text.lines().next().unwrap()).collect::<Vec<_>>(), SECTIONS);
    assert_eq!(MANUAL.matches("```").count(), 2 * (SECTIONS.len() + 1));
}

#[test]
fn the_first_command() {
    let site = site(r#"<label>Name <input id=n></label><button onclick="did('Saved ' + n.value)">Save</button>"#);
    Tiller::new().run(block(MANUAL, "sh").unwrap().split('\'').nth(1).unwrap(), &site).succeeded();
    site.saw(&["Saved Ada"]);
}

#[test]
fn pages_and_tabs() {
    let site = site("<title>Start</title><a href=/help target=_blank>Help</a>")
        .page("/help", "<title>Help</title>Help<script>onpagehide = () => report('help closed')</script>")
        .page("/invoices", "Invoices");
    follow("Pages and tabs", "click \"Help\"; switch to tab \"Start\"", &site);
    site.saw(&["help closed"]);
    assert_eq!((site.requests("/invoices").len(), site.requests("/").len()), (2, 2));
}

#[test]
fn pointing() {
    let site = site(
        r#"<button onclick="did('saved')">Save</button><p ondblclick="did('opened')" oncontextmenu="did('menu'); return false">Report</p>
        <p onpointerenter="did('hovered'); this.onpointerenter = null" style="margin-left:600px">Products</p><p draggable=true style="width:200px">Write tests</p>
        <p ondragover="return false" ondrop="did('moved')" style="width:200px">Done</p>"#,
    );
    follow("Pointing", "", &site);
    site.saw(&["saved", "opened", "menu", "hovered", "moved"]);
}

#[test]
fn typing() {
    let site = site(
        r#"<form onsubmit="did([who.dataset.was, who.value, due.value, note.value, volume.value, q.value, keys].join('|')); return false">
        <p><label>Name <input id=who oninput="this.dataset.was = this.value || this.dataset.was"></label><p><label>Due <input id=due type=date></label>
        <p><label>Note <textarea id=note>Paid.</textarea></label><p><label>Volume <input id=volume type=range></label>
        <p><input type=search id=q aria-label=Search><button>Go</button><a href=#>Last</a></form>
        <script>let keys = ''; onkeydown = e => keys += e.key == 'Tab' ? 'T' : e.ctrlKey && e.target == volume && e.key == 'a' ? 'A' : ''</script>"#,
    );
    follow("Typing", "", &site);
    site.saw(&["Ada||2031-03-09|Paid. Thanks!at the caret|40|teapot|ATTT"]);
}

#[test]
fn choosing() {
    let site = site(
        r#"<p><label>Size <select onchange="did(this.value)"><option>Small<option>Large</select></label>
        <p><label>Colours <select multiple onchange="did([...this.selectedOptions].map(o => o.text).join())"><option>Red<option>Pink<option>Green<option>Blue</select></label>
        <p><label><input type=checkbox onchange="did('wrap ' + this.checked)"> Gift wrap</label>
        <p><label>Document <input type=file onchange="did(this.files[0].name)"></label>"#,
    );
    follow("Choosing", "", &site);
    site.saw(&["Large", "Red", "Red,Green", "Red,Green,Blue", "wrap true", "wrap false", "menu.txt"]);
}

#[test]
fn scrolling() {
    let site = site(
        r#"<nav id=topics aria-label=Topics style="position:fixed;right:0;top:40px;height:200px;overflow:auto"><p style="height:2000px">Knots</nav>
        <p style="margin-top:2500px">Prices<p style="margin-top:2500px">Parcel 742<p style="margin-top:2500px">End<script>
        topics.scrollTop = 1000; topics.onscroll = () => topics.scrollTop < 1000 && report('pane up');
        const seen = new IntersectionObserver(all => all.forEach(one => one.isIntersecting && report(one.target.innerText)));
        [...document.querySelectorAll('[style*=margin-top]')].forEach(p => seen.observe(p));
        onscroll = () => { report('page moved'); onscroll = null }</script>"#,
    );
    follow("Scrolling", "", &site);
    site.saw(&["page moved", "pane up", "End", "Prices", "Parcel 742"]);
}

#[test]
fn the_browser_s_dialogs() {
    let site = site("<script>report([confirm('Start?'), prompt('Name?'), confirm('Again?')].join())</script>");
    follow("The browser's dialogs", "", &site);
    site.saw(&["true,Picnic,false"]);
}

#[test]
fn waiting_and_reading() {
    let site = Site::new(&format!(
        r#"{DID}<p>Saved</p><p id=state>Saving</p><dl><dt>Total<dd>£55</dl>
        <table><tr><th>Item<th>Price<tr><td>Kettle<td>£20<tr><td>Teapot<td>£35</table>
        <script>setTimeout(() => {{ state.textContent = 'Ready'; location = '/file' }}, 2500)</script>"#
    ))
    .route("/file", |_| Response::new("text/csv", "a").header("content-disposition", "attachment; filename=a.csv"));
    let answer = follow("Waiting and reading", "", &site);
    assert!(answer.starts_with("Total\n£55\n£35\n"), "{answer}");
    has(&answer, &["Ready", "Kettle"]);
}

#[test]
fn targets() {
    let row = |name: &str| {
        format!(
            r#"<tr><td>{name}<td><input size=2 oninput="did('{name} x' + this.value)"><td><input type=checkbox onchange="did('tick {name}')">
            <td><a href=#{0} onclick="did('edit {name}')">Edit</a> <button onclick="did('delete {name}')">Delete</button>"#,
            name.replace(' ', "")
        )
    };
    let town = |section: &str| {
        format!(
            r#"<fieldset><legend>{section}</legend><label>Town <input onchange="did('{section} ' + this.value)"></label></fieldset>"#
        )
    };
    let site = site(&format!(
        r#"<table><tr><th>Item<th>Quantity<th><th>{}{}{}</table>{}{}<button id=save data-testid=save onclick="did('save ' + ++this.value)">Save</button>
        <p>Lamp <button onclick="did('lamp')">Remove</button><p>Kettle <button onclick="did('kettle')">Remove</button>"#,
        row("Invoice 1042"),
        row("Teapot"),
        row("Tray"),
        town("Billing"),
        town("Shipping"),
    ));
    follow("Targets", "", &site);
    let rows = ["delete Tray", "edit Teapot", "delete Invoice 1042", "tick Tray", "Teapot x3"];
    site.saw(&[&rows[..], &["save 1", "save 2", "save 3", "Shipping Otley", "kettle"]].concat());
}

#[test]
fn the_table_of_lookalikes() {
    let names = ["Send later", "Send", "Unpublish", "Delete all", "Parcel 74", "Inbox (3)", "Next ›"];
    let buttons = names.map(|name| format!(r#"<p><button onclick="did('{name}')">{name}</button>"#)).concat();
    let site = site(&format!(
        r#"{buttons}<p><label>Name * <input oninput="did('named')"></label><h2>Archive</h2><button onclick="did('control')">Archive</button>
        <table><tr><td>Order 204<td><tr><td>Order 2041<td><button onclick="did('wrong row')">Cancel</button></table>
        <p><a href=#same onclick="did('same')">Twin</a><p><a href=#same onclick="did('same')">Twin</a>
        <p><button onclick="did('left')">Equal</button><p><button onclick="did('right')">Equal</button>"#
    ));
    let tiller = hasty();
    let goal =
        "click \"Send\"; click \"Inbox\"; click \"Next\"; type \"A\" into \"Name\"; click \"Archive\"; click \"Twin\"";
    tiller.run(goal, &site).succeeded();
    site.saw(&["Send", "Inbox (3)", "Next ›", "named", "control", "same"]);
    for target in ["\"Publish\"", "\"Delete\"", "\"Parcel 742\"", "\"Cancel\" in the row \"Order 204\""] {
        tiller.run(&format!("click {target}"), &site).failed("target_missing");
    }
    assert_eq!(tiller.run("click \"Equal\"", &site).result().reason_code.as_deref(), Some("target_ambiguous"));
    site.saw(&[]);
}
