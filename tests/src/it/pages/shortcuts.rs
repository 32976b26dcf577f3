//! Where a step is quick, it must come to the same as the long way, and its picture must still be its own.

use std::time::Duration;

use tiller_protocol::{EventBody, Moment, Status};
use tiller_tests::{Output, Response, Site, Tiller};

use super::{DID, changes, has, run, site};

/// The step, moment and file name of each picture.
fn pictures(output: &Output) -> Vec<(u32, Moment, String)> {
    let told = output.events().into_iter().filter_map(|event| match event.body {
        EventBody::Screenshot { name, moment } => Some((event.step?, moment, name)),
        _ => None,
    });
    let mut pictures: Vec<_> = told.collect();
    pictures.sort_by_key(|(step, moment, _)| (*step, *moment == Moment::After));
    pictures
}

/// Whether there is red, green and blue in the middle of the picture from after a step.
fn colour_after(step: u32, tiller: &Tiller, output: &Output) -> [u8; 3] {
    let folder = tiller.home().join("screenshots").join(&output.events()[0].run.0);
    let picture = image::open(folder.join(format!("{step}-after.jpg"))).unwrap().into_rgb8();
    picture.get_pixel(600, 400).0.map(|part| u8::from(part > 127))
}

#[test]
fn a_page_gets_keys_a_hover_and_a_press_however_it_listens_for_them() {
    let field = "<label>Name <input id=person onchange='report(keys + ` keys: ` + value)'></label>";
    let listening = [
        "<script>addEventListener('keydown', () => keys++)</script>",
        "<script>document.onkeyup = () => keys++</script>",
        "<script>person.onfocus = () => person.onkeypress = () => keys++</script>",
        "<script>person.setAttribute('oninput', 'keys++')</script>",
        "",
    ];
    let late_hover = "<button onmouseover='setTimeout(() => warm = true)' onclick='did(`warm: ` + warm)'>Go</button>";
    let mut site = site(&format!("<script>warm = false</script>{late_hover}"));
    let mut goal = "click \"Go\"".to_owned();
    for (number, script) in listening.iter().enumerate() {
        let path = format!("/{number}");
        site = site.page(&path, &format!("<script>keys = 0</script>{field}<label>Town <input></label>{script}"));
        goal += &format!("\ngo to {}\ntype \"ad{number}\" into Name\nclick the Town field", site.url(&path));
    }
    let site = site.page("/press", "<input aria-label=Name><script>onmousedown = () => report('pressed')</script>");
    goal += &format!("\ngo to {}\ntype \"ada\" into Name", site.url("/press"));
    run(&goal, &site).succeeded();
    site.saw(&["warm: true", "3 keys: ad0", "3 keys: ad1", "3 keys: ad2", "3 keys: ad3", "0 keys: ad4", "pressed"]);
}

#[test]
fn a_form_with_no_script_is_filled_read_back_and_seen_like_any_other() {
    let site = Site::new(
        "<style>p { display: none } #town:not(:placeholder-shown) ~ p { display: block }</style>
        <form action=/sent><input name=who aria-label=Name value=Old><input name=town id=town aria-label=Town placeholder=Town>
        <p>We deliver there</p><input name=code aria-label=Code maxlength=3><input aria-label=Number readonly>
        <div style='height:2000px'></div><textarea name=note aria-label=Note></textarea><button>Next</button></form>",
    )
    .page("/sent", "<p>Thanks</p>");
    let tiller = Tiller::new().keeping_browser();
    let output = tiller.run(r#"type "Ada" into Name; type "Köln" into Town; type "Ring" into Note; click Next"#, &site);
    output.succeeded();
    has(&changes(&output)[1], &["We deliver there"]);
    let sent = &site.requests("/sent")[0].query;
    assert_eq!(["who", "town", "note"].map(|name| &*sent[name]), ["Ada", "Köln", "Ring"]);

    for (field, why) in [("Code", "holds \"123\""), ("Number", "read-only")] {
        let output = tiller.run(&format!(r#"type "Ada" into Name; type "12345" into {field}"#), &site);
        has(&output.ended(Status::Failed).reason.unwrap(), &[why]);
    }
}

#[test]
fn whatever_a_style_makes_of_a_later_field_of_a_row_is_seen_at_that_field() {
    let typed = "#town:not(:placeholder-shown)";
    let styles = [
        format!("<style>p {{ color: transparent }} {typed} ~ p {{ color: black }}</style>"),
        "<style>p { opacity: 0 } form:has(#town:focus) p { opacity: 1 }</style>".to_owned(),
        "<style>p { visibility: hidden } @media screen { #town:valid ~ p { visibility: visible } }</style>".to_owned(),
        format!("<style>p {{ display: none }} {typed} {{ & ~ p {{ display: block }} }}</style>"),
        format!("<style>p, {typed} ~ p {{ display: block }} form p {{ display: none }}</style>"),
        "<style>@import '/own.css';</style>".to_owned(),
        "<link rel=stylesheet href='{{other}}/own.css'>".to_owned(),
    ];
    let sheet = format!("p {{ display: none }} {typed} ~ p {{ display: block }}");
    let mut site = Site::new("").route("/own.css", move |_| Response::new("text/css", sheet.clone()));
    let mut goal = String::new();
    for (number, style) in styles.iter().enumerate() {
        let form = "<form><input aria-label=Name><input aria-label=Street>
            <input id=town aria-label=Town placeholder=Town required><input aria-label=Code><p>We deliver there</p></form>";
        site = site.page(&format!("/{number}"), &format!("{style}{form}"));
        goal += &format!("go to {}\n", site.url(&format!("/{number}")));
        goal += "type \"Ada\" into Name\ntype \"Ring\" into Street\ntype \"Köln\" into Town\n";
    }
    let output = run(&goal, &site);
    output.succeeded();
    let seen = |steps: &[String]| steps.iter().position(|changes| changes.contains("We deliver there"));
    assert_eq!(changes(&output).chunks(4).map(seen).collect::<Vec<_>>(), [Some(3); 7]);
}

#[test]
fn a_row_of_fields_is_seen_with_every_value_the_focus_and_a_tick_between_them() {
    let site = Site::new(
        "<input aria-label=Name><input aria-label=Town><input type=password aria-label=Word>
        <input type=checkbox aria-label=Gift><input aria-label=Code>",
    );
    let goal = r#"type "Ada" into Name; check Gift; type "Köln" into Town; type "7" into Code
        type "tern-42" into Word; expect "Köln""#;
    let output = run(goal, &site);
    output.succeeded();
    let text = |body| if let EventBody::Observation { text, .. } = body { Some(text) } else { None };
    let seen: Vec<_> = output.events().into_iter().filter_map(|event| text(event.body)).collect();
    let line = |step: usize, name: &str| seen[step - 1].split('[').find(|it| it.contains(name)).unwrap().to_owned();
    assert_ne!(line(4, "Gift"), line(2, "Gift"), "it is ticked");
    has(&line(5, "Code"), &["7", "focused"]);
    assert!(!line(5, "Town").contains("focused"), "{}", seen[4]);
    has(&line(6, "Word"), &["••", "focused"]);
    has(&seen[5], &["Ada", "Köln"]);
}

#[test]
fn steps_whose_text_went_in_with_one_call_are_told_as_if_each_had_its_own() {
    let names = ["One", "Two", "Three", "Four", "Five"];
    let fields = names.map(|name| format!("<p><label>{name} <input name={name} value=Old></label>")).concat();
    let form = format!("<form action=/sent>{fields}<button>Next</button></form>");
    let site = Site::empty().plain_page("/", &form).page("/sent", "<p>Thanks</p>");
    let goal = names.map(|name| format!("type \"<{name}>\" into \"{name}\"\n")).concat() + "click Next";
    let told = |output: &Output| {
        let phase = |body| match body {
            EventBody::Observation { text, .. } => Some(text),
            EventBody::Action { description, element, .. } => Some(format!("{description} {element:?}")),
            EventBody::Verification { verdict, summary, changes, .. } => {
                Some(format!("{verdict:?} {summary} {changes:?}"))
            }
            _ => None,
        };
        output.succeeded();
        (output.events().into_iter().filter_map(|event| phase(event.body)).collect::<Vec<_>>(), pictures(output))
    };
    let together = run(&goal, &site);
    // A script could be watching, though this one listens to nothing.
    let site = site.page("/", &form);
    let apart = run(&goal, &site);
    assert_eq!(told(&together), told(&apart));
    assert_eq!([&together, &apart].map(|output| output.stdout.matches("steps up to 5 may go in").count()), [1, 0]);
    let sent = site.requests("/sent");
    assert_eq!((sent.len(), &sent[0].query), (2, &sent[1].query));
}

#[test]
fn the_picture_of_a_filled_form_is_not_of_the_page_that_answers_it() {
    let form = |more: &str| {
        format!(
            "<html style='background:#0f0'><form action=/sent><input aria-label=Name><button>Next</button></form>{more}"
        )
    };
    let site = Site::new(&form(""))
        .page(
            "/heard",
            &form("<script>onsubmit = () => { document.documentElement.style.background = '#00f' }</script>"),
        )
        .page("/link", &form("<a href=/sent>Skip</a>"))
        .page("/sent", "<html style='background:#f00'><p>Thanks</p>");
    let steps = |path, last| format!("go to {}\ntype \"Ada\" into Name\nclick {last}\n", site.url(path));
    let tiller = Tiller::new();
    let output = tiller.run(&[steps("/", "Next"), steps("/heard", "Next"), steps("/link", "Skip")].concat(), &site);
    output.succeeded();
    let (green, red) = ([0, 1, 0], [1, 0, 0]);
    assert_eq!(
        [2, 3, 5, 6, 8, 9].map(|step| colour_after(step, &tiller, &output)),
        [green, red, green, red, green, red]
    );
}

#[test]
fn what_a_hover_puts_under_the_pointer_is_not_pressed_and_a_late_answer_to_typing_is_seen() {
    let site = site(
        r#"<style>#bin { display: none; position: absolute; inset: 30px } :hover > #bin { display: block }</style>
        <div role=button aria-label="Open" onclick="did('opened')" style="position:relative;width:200px;height:90px">
          <button id=bin onclick="did('binned'); event.stopPropagation()" style="width:140px">Bin</button></div>
        <a href=/next>Next</a>"#,
    )
    .page(
        "/next",
        r#"<div id=slot></div><input aria-label=Name style="display:block"
          onpointerenter="this.onpointerenter = null; slot.append(wipe.content)"
          oninput="setTimeout(() => note.textContent = value + ' is free', 200)"><p id=note></p>
        <template id=wipe><button style="display:block;width:300px" onclick="report('wiped')">Wipe</button></template>"#,
    );
    let output = run(r#"click "Open"; click "Next"; type "Ada" into Name"#, &site);
    output.succeeded();
    has(&changes(&output)[2], &["Ada is free"]);
    site.saw(&["opened"]);
}

#[test]
fn no_kind_of_control_that_a_hover_shows_is_pressed_for_its_card() {
    let binned = "id=bin onclick='report(`binned`); event.stopPropagation(); return false'";
    let controls = [
        (format!("<a href=/bin {binned}>Bin</a>"), "display: none; inset: 30px"),
        (format!("<a href=/bin {binned}>Bin</a>"), "opacity: 0; transition: 1s; inset: 30px"),
        (format!("<button {binned}>Bin</button>"), "visibility: hidden; inset: 30px 0; width: 100%"),
    ];
    let (mut site, mut goal) = (site(""), String::new());
    for (number, (control, style)) in controls.iter().enumerate() {
        let page = format!(
            "{DID}<style>#bin {{ position: absolute; {style} }}
              div:hover > #bin {{ display: block; opacity: 1; visibility: visible }}</style>
            <div role=button aria-label=Open onclick='did(`opened`)'
              style='position:relative;width:200px;height:90px;left:{}px'>{control}</div>",
            // Each away from where the pointer was left.
            300 * (number + 1)
        );
        site = site.page(&format!("/{number}"), &page);
        goal += &format!("go to {}\nclick \"Open\"\n", site.url(&format!("/{number}")));
    }
    run(&goal, &site).succeeded();
    site.saw(&["opened"; 3]);
}

#[test]
fn a_button_that_its_style_renames_under_the_pointer_is_not_pressed_under_its_old_name() {
    let site = site(
        "<style>#on, button:hover #off { display: inline } #off, button:hover #on { display: none }</style>
        <p>Plan</p><button onclick='did(`cancelled`)' style='width:200px'>
          <span id=on>Subscribed</span><span id=off>Cancel subscription</span></button>",
    );
    let output = Tiller::new().run(r#"click the "Subscribed" button"#, &site);
    assert_ne!(output.result().status, Status::Succeeded);
    site.saw(&[]);
}

#[test]
fn typing_follows_a_focus_that_is_handed_on_and_is_heard_in_a_written_frame() {
    let site = site(
        "<input aria-label=Name onfocus='real.hidden = false; real.focus()'>
        <input id=real hidden aria-label='Full name' onchange='report(value)'><input aria-label=Town>",
    )
    .page(
        "/written",
        r#"<iframe id=inner></iframe><script>inner.contentDocument.open();
          inner.contentDocument.write('<input aria-label=Code id=code><script>code.onkeyup = () => parent.report("key")<\/script>');
          inner.contentDocument.close()</script>"#,
    );
    let goal =
        format!(r#"type "Ada" into Name; click the Town field; go to {}; type "x" into Code"#, site.url("/written"));
    run(&goal, &site).succeeded();
    site.saw(&["Ada", "key"]);
}

#[test]
fn no_picture_shows_a_later_step_and_a_row_of_fields_has_one_at_its_end() {
    let site = site(
        r#"<input aria-label=One><input aria-label=Two><input aria-label=Three>
        <button onclick="paint('#f00')">Red</button><button onclick="paint('#0f0')">Green</button>
        <button onclick="paint('#00f')">Blue</button>
        <script>paint = colour => document.documentElement.style.background = colour</script>"#,
    );
    let tiller = Tiller::new();
    let goal = r#"type "1" into One; type "2" into Two; type "3" into Three; click "Red"; click "Green"; click "Blue""#;
    let output = tiller.run(goal, &site);
    output.succeeded();

    let before = |step| (step, Moment::Before, "1-before-1.jpg".to_owned());
    let after = |step| (step, Moment::After, format!("{step}-after.jpg"));
    assert_eq!(pictures(&output), [before(1), before(2), before(3), after(3), after(4), after(5), after(6)]);
    let colour = |step| colour_after(step, &tiller, &output);
    assert_eq!([3, 4, 5, 6].map(colour), [[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]);
}

fn with_slow_icon(site: Site, path: &str) -> Site {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><circle cx='10' cy='10' r='9'/></svg>";
    site.route(path, move |_| Response::new("image/svg+xml", svg).after(Duration::from_millis(150)))
}

#[test]
fn an_icon_that_a_click_brings_is_seen_though_it_has_no_size_until_it_loads() {
    let site = site(
        "<style>a { content: url(/icon.svg) }</style>
        <button onclick='tools.hidden = false'>Tools</button><p id=tools hidden>Open <a href=/ aria-label=Share></a>",
    );
    let output = run(r#"click "Tools""#, &with_slow_icon(site, "/icon.svg"));
    has(&changes(&output)[0], &["Share"]);
}

#[test]
fn an_icon_that_is_gone_while_its_hovered_image_loads_gets_its_click() {
    let site = site(
        "<style>a { content: url(/icon.svg); height: 20px } a:hover { content: url(/lit.svg) }</style>
        <p><a href=# aria-label=Share onclick='did(`shared`); return false'></a>",
    );
    let site = with_slow_icon(with_slow_icon(site, "/icon.svg"), "/lit.svg");
    run(r#"click "Share""#, &site).succeeded();
    site.saw(&["shared"]);
}

#[test]
fn an_animation_by_interval_is_seen_to_its_end_and_an_endless_one_is_let_be() {
    let site = site(
        "<button onclick='slide()'>Open</button><button onclick='setInterval(() => {}, 20); did(`polling`)'>Poll</button>
        <script>slide = (ticks = 0) => {
          const id = setInterval(() => { if (++ticks == 8) { clearInterval(id); out.textContent = 'Fully open' } }, 40);
          out.textContent = 'Opening';
        }</script>",
    );
    let output = run(r#"click "Open"; click "Poll""#, &site);
    output.succeeded();
    has(&changes(&output)[0], &["Appeared: \"Fully open\""]);
    site.saw(&["polling"]);
}
