//! What a call saves on, and when it must not.

use serde_json::json;
use tiller_tests::{Site, Tiller, eventually};

use super::{Client, listed_runs};

#[test]
fn a_call_takes_the_last_calls_picture_only_while_the_page_is_unchanged() {
    let site = Site::new(
        "<button onclick=\"paint('red')\">Red</button><button onclick=\"paint('lime')\">Lime</button><p id=out></p>
        <script>paint = colour => out.textContent = document.documentElement.style.background = colour
        const poll = setInterval(async () => {
          if ((await fetch('/due')).ok && !window.done) { clearInterval(poll); done = paint('blue'); report('blue') }
        }, 100)</script>",
    );
    let tiller = Tiller::new();
    let mut client = Client::alone(&tiller, &["--url", &site.url("/")]);
    client.act("click \"Red\"").shows("red");
    let site = site.page("/due", "");
    site.saw(&["blue"]);
    client.act("click \"Lime\"").shows("lime");
    let folder = |goal: &str| {
        let runs = listed_runs(&tiller);
        let run = runs.iter().find(|run| run["goal"] == goal).unwrap()["run"].as_str().unwrap();
        tiller.home().join("screenshots").join(run)
    };
    // A click waits only so long for a picture that is slow to come.
    assert!(eventually(|| folder("click \"Lime\"").join("1-after.jpg").exists()));
    client.act("click the Red button").shows("red");
    drop(client);

    let before = |goal: &str| {
        let picture = image::open(folder(goal).join("1-before-1.jpg")).unwrap();
        picture.into_rgb8().get_pixel(600, 400).0.map(|part| u8::from(part > 127))
    };
    assert_eq!(["click \"Lime\"", "click the Red button"].map(before), [[0, 0, 1], [0, 1, 0]]);
}

#[test]
fn a_long_page_is_read_whole_for_a_step_and_where_a_label_may_mask_a_value() {
    let site =
        Site::new(&("<p>One more line of a long story, which goes on for a good while.".repeat(1000) + "<p>Fin"));
    let tiller = Tiller::new();
    let mut client = Client::alone(&tiller, &["--url", &site.url("/")]);
    client.observe().shows("[more lines left out]");
    client.act(&format!("go to {}; expect \"Fin\"", site.url("/"))).shows("The page shows \"Fin\"");
    tiller.write("settings.json", json!({ "sites": [{ "host": "127.0.0.1", "masked_fields": ["Salary"] }] }));
    client.observe().shows(" lines left out]").hides("[more lines left out]");
}

#[test]
fn what_a_glance_passed_over_makes_no_ref_stale_and_is_no_change() {
    let post = |name: &str| {
        let lines = |from: u32| (from..from + 600).map(|n| format!("<p>Line {n} of what {name} has to say at length."));
        let like = format!("<button id={name} onclick='report(id); textContent = `Liked`'>Like</button>");
        format!("<li>{}{like}<button>Like</button>{}", lines(0).collect::<String>(), lines(600).collect::<String>())
    };
    let leaving = "<script>onbeforeunload = event => event.preventDefault()</script>";
    let site = Site::new(&format!("<ul>{}{}</ul>{leaving}", post("Ada"), post("Bob"))).page("/away", "Away");
    let tiller = Tiller::new();
    let mut client = Client::alone(&tiller, &["--url", &site.url("/#Bob")]);
    let like = client.observe().shows("[more lines left out]").ref_of("\"Like\"");
    client.act(&format!("click {like}")).shows("Liked");
    site.saw(&["Bob"]);
    client.act(&format!("go to {}", site.url("/away"))).hides("Appeared");
}
