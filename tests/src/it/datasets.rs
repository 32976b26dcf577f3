//! `tiller history export ID DIR`

mod buckets;
mod seaweed;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};
use tiller_protocol::Dataset;
use tiller_tests::{Output, Site, Tiller};

const SHOP: &str = r#"<title>Shop</title><meta name=viewport content="width=device-width">
<style>button { width: 120px; height: 60px; border: 0; color: transparent; display: block }</style>
<label>Name <input></label> <label>Password <input type=password></label> <label>Tax number <input></label>
<label>Key <input></label> <p id=out>Voucher plum-7781</p>
<button style="background: #00f" onclick="out.append(' near')">Near</button>
<div style="height: 2500px"></div>
<button style="background: #f00" onclick="this.after('Done')">Far</button>"#;

fn id(run: &Output) -> String {
    run.events().remove(0).run.0
}

/// `tiller history export RUN [DIR] --json`, which must succeed.
#[track_caller]
fn export(tiller: &Tiller, run: &str, to: Option<&str>) -> Dataset {
    let output = tiller.command(&Vec::from_iter(["history", "export", run, "--json"].into_iter().chain(to)));
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entry = |path: PathBuf| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(&path).unwrap());
    fs::read_dir(folder).unwrap().map(|it| entry(it.unwrap().path())).collect()
}

fn read(dataset: &Dataset, file: &str) -> Value {
    serde_json::from_slice(&fs::read(dataset.path.join(file)).unwrap()).unwrap()
}

fn element<'a>(step: &'a Value, name: &str) -> Option<&'a Value> {
    step["elements"].as_array().unwrap().iter().find(|it| it["name"] == name)
}

/// Whether the box fits a patch of this channel's colour: inside at both corners, and not outside.
fn outlines(picture: &RgbImage, bounds: &Value, channel: usize) -> bool {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| bounds[key].as_u64().unwrap() as u32);
    let has = |x, y| picture.get_pixel(x, y).0.iter().enumerate().all(|(at, level)| (*level > 150) == (at == channel));
    has(x + 4, y + 4) && has(x + width - 5, y + height - 5) && !has(x + width + 4, y + 4)
}

#[test]
fn each_step_has_a_picture_that_its_boxes_fit_and_nothing_secret() {
    let (site, tiller) = (Site::new(SHOP), Tiller::new().keeping_browser());
    tiller.write("settings.json", json!({"sites": [{"host": "127.0.0.1", "masked_fields": ["Tax number"]}]}));
    let save_secret = |name: &str, value: &str| {
        let mut saving = tiller.start(&["secret", "set", name, "--site", "127.0.0.1"]);
        saving.say(value);
        assert_eq!(saving.finish().code, Some(0));
    };
    save_secret("key", "heron-5590");
    let out = tiller.home().join("out/new").display().to_string();

    let goal = r#"click "Near"; click "Far"; expect "Done""#;
    let runs = [&[][..], &["--device", "pixel"]].map(|device| {
        let run = tiller.run_with(goal, &[&["--url", &site.url("/")], device].concat());
        run.succeeded();
        let dataset = export(&tiller, &id(&run)[..8], Some(&out));
        assert_eq!(dataset.path, Path::new(&out).join(format!("click-near-click-far-expect-done-{}", id(&run))));
        assert_eq!((dataset.steps, dataset.pictures, dataset.missing.len()), (3, 3, 0));
        let written = files(&dataset.path);
        let names = ["0001.json", "0001.png", "0002.json", "0002.png", "0003.json", "0003.png", "meta.json"];
        assert_eq!(Vec::from_iter(written.keys()), names);
        for (number, name, channel, other) in [(1, "Near", 2, "Far"), (2, "Far", 0, "Near"), (3, "Far", 0, "Near")] {
            let (step, png) = (read(&dataset, &format!("000{number}.json")), &written[&format!("000{number}.png")]);
            let picture = image::load_from_memory_with_format(png, ImageFormat::Png).unwrap().into_rgb8();
            assert_eq!((&step["picture"]["width"], &step["url"]), (&json!(picture.width()), &json!(site.url("/"))));
            assert!(outlines(&picture, &element(&step, name).unwrap()["box"], channel), "{step:#}");
            assert!(number == 3 || outlines(&picture, &step["action"]["target"]["box"], channel), "{step:#}");
            assert!(element(&step, other).is_none() && step["reasoning"].is_string(), "{step:#}");
            assert_eq!([&step["method"], &step["verification"]["verdict"]], ["dom", "verified"]);
        }
        let meta = read(&dataset, "meta.json");
        assert_eq!([&meta["task"], &meta["status"], &meta["site"]], [goal, "succeeded", &site.url("")[7..]]);
        assert_eq!(meta["duration_ms"], run.result().duration_ms);
        assert!(meta["started_at"].as_str() < meta["finished_at"].as_str());
        (id(&run), dataset, written)
    });

    // Repeating changes nothing, even once the screenshots have expired. A fresh export then says what it lacks.
    let [(first, dataset, written), (second, ..)] = runs;
    fs::remove_dir_all(tiller.home().join("screenshots").join(&first)).unwrap();
    assert_eq!(tiller.command(&["history", "export", &first, &out]).stdout.trim(), dataset.location);
    assert!(files(&dataset.path) == written);
    let bare = export(&tiller, &first, None);
    assert_eq!(bare.missing, ["No picture for 3 of 3 steps: the screenshot has expired or been deleted."]);
    assert!(element(&read(&bare, "0002.json"), "Far").is_some());

    let goal = r#"type "tern-42" into Password; type "88-1234" into "Tax number"; type "{{secret:key}}" into Key;
        type "plum-7781" into Name; click "Near""#;
    let run = tiller.run(goal, &site);
    run.succeeded();
    let private = export(&tiller, &id(&run), None);
    let text = |dataset: &Dataset| {
        let json = files(&dataset.path).into_iter().filter(|(name, _)| name.ends_with(".json"));
        json.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect::<String>() + &dataset.location
    };
    assert!(["tern", "88-1234", "heron"].iter().all(|secret| !text(&private).contains(secret)), "{}", text(&private));
    assert_eq!(element(&read(&private, "0005.json"), "Password").unwrap()["value"], "••••••••");
    assert!(private.pictures > 0 && text(&private).contains("plum-7781"));

    // What becomes a secret later is masked too, and so is a site that has since forbidden pictures.
    save_secret("voucher", "plum-7781");
    let later = export(&tiller, &id(&run), None);
    assert!(!text(&later).contains("plum") && later.missing[0].contains("made secret since"), "{later:?}");
    assert!(files(&later.path).keys().all(|name| name.ends_with(".json")));
    tiller.write("settings.json", json!({"sites": [{"host": "127.0.0.1", "no_screenshots": true}]}));
    assert!(export(&tiller, &second, None).missing[0].contains("forbid screenshots"));

    for run in [first, second, id(&run)] {
        assert_eq!(tiller.command(&["history", "delete", &run]).code, Some(0));
    }
    assert!(files(&tiller.home().join("datasets")).is_empty() && files(&dataset.path) == written);
    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    let stored = "SELECT count(*) FROM layouts WHERE instr(json, 'Near')";
    assert_eq!(database.query_row(stored, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_crowded_page_a_batch_and_an_unfinished_run_export_and_say_what_they_lack() {
    let crowd = "<button style='font-size: 4px; padding: 0'>b</button>".repeat(600);
    let site = Site::new(r#"<label>Name <input></label>"#)
        .page("/crowd", &format!("<h1>Hint: otter-31</h1><input aria-label=Entry type=password>{crowd}"));
    let tiller = Tiller::new().keeping_browser();

    // The password is on the page, and stored with its elements, before it is known to be one.
    let goal = r#"wait for "Hint"; expect "Hint"; go to {site}/_slow?ms=800&body=Hi; go back;
        type "otter-31" into Entry; wait for "never" up to 5 minutes"#;
    let mut going = tiller.start_run(&goal.replace("{site}", &site.url("")), &["--url", &site.url("/crowd")]);
    let run = [(); 6].map(|()| going.until("action"))[0].run.0.clone();
    let unfinished = export(&tiller, &run, None);
    assert!(unfinished.missing[0].contains("still going") && read(&unfinished, "meta.json")["status"] == "running");
    assert_eq!(read(&unfinished, "0006.json")["verification"], Value::Null);
    going.signal("INT");
    going.finish();
    let ended = export(&tiller, &run, None);
    let step = read(&ended, "0002.json");
    assert_eq!((&ended.path, &read(&ended, "meta.json")["status"]), (&unfinished.path, &json!("stopped")));
    assert_eq!((step["elements"].as_array().unwrap().len(), &step["elements_omitted"]), (400, &json!(202)));
    assert_eq!(step["elements"][0]["name"], "Hint: ••••••••");

    tiller.run_with(r#"type "Ada" into Name"#, &["--url", &site.url("/"), "--save-as", "greet"]).succeeded();
    let batch = tiller.replay("greet", &["--each", &tiller.write("names.csv", "name\nBo\nCy\n"), "--approve", "all"]);
    let whole = export(&tiller, &id(&batch), None);
    let rows = read(&whole, "meta.json")["rows"].clone();
    assert_eq!((whole.steps, whole.pictures, rows.as_array().unwrap().len()), (2, 2, 2), "{whole:?}");
    let second = whole.path.with_file_name(rows[1]["folder"].as_str().unwrap());
    assert!(fs::read_to_string(second.join("0001.json")).unwrap().contains("Cy"));
    tiller.command(&["history", "delete", rows[0]["run"].as_str().unwrap()]);
    assert_eq!(export(&tiller, &id(&batch), None).missing, ["No run for 1 of 2 rows: deleted from the history."]);
}

#[test]
fn a_step_on_a_called_workflows_start_page_has_that_pages_elements() {
    let (site, tiller) = (Site::new("<h1>Porch</h1>").page("/hall", "<h1>Hall</h1>"), Tiller::new());
    for (name, path, steps) in [("hall", "/hall", "read the page"), ("porch", "/", "read the page, {call: hall}")] {
        tiller.import(&format!("format: 1\nname: {name}\nurl: {}\nsteps: [{steps}]", site.url(path)));
    }
    let run = tiller.replay("porch", &[]);
    run.succeeded();
    let dataset = export(&tiller, &id(&run), None);
    let step = read(&dataset, &format!("000{}.json", dataset.steps));
    assert!(step["url"] == site.url("/hall") && element(&step, "Hall").is_some(), "{step:#}");
}

#[test]
fn any_goal_names_one_safe_folder_and_a_wrong_place_is_refused() {
    let tiller = Tiller::new();
    let out = tiller.home().join("out");
    let long = "請求書".repeat(200);
    let slugs = [
        ("../../etc/passwd\n\u{1b}[2J", "etc-passwd-2j"),
        ("CON", "con"),
        ("🙂 ?*", "task"),
        ("Überweise ٣ \u{202e}Rechnungen", "überweise-٣-rechnungen"),
        (&long, &long[..60]),
        ("Sign in with the password tern-42 now", "sign-in-with-the-password-now"),
    ];
    let mut run = String::new();
    for (goal, slug) in slugs {
        run = id(&tiller.run_with(goal, &[]));
        let dataset = export(&tiller, &run, out.to_str());
        assert_eq!(dataset.path, out.join(format!("{slug}-{run}")));
        assert_eq!(dataset.missing, ["The run took no step."]);
        assert_eq!(read(&dataset, "meta.json")["reason_code"], "no_model");
    }

    let file = tiller.write("file", "kept");
    for (place, said) in [(file.as_str(), "could not be written to"), ("", "give a folder")]
        .into_iter()
        .chain(["s3://", "s3:/runs", "gs://runs/../up", "s3://a b", "ftp://runs"].map(|place| (place, "give a folder")))
    {
        let refused = tiller.command(&["history", "export", &run, place]);
        assert!(refused.code == Some(1) && refused.stderr.contains(said), "{place}: {refused:?}");
    }
    assert!(tiller.command(&["history", "export", "none", &file]).stderr.contains("There is no run"));
    assert_eq!(tiller.command(&["history", "export", &run, &file, "--html"]).code, Some(2));
}

#[test]
fn a_run_of_the_first_format_exports_what_it_has() {
    let tiller = Tiller::new();
    let database = rusqlite::Connection::open(tiller.home().join("tiller.db")).unwrap();
    database.execute_batch(include_str!("../../../crates/store/src/tests/fixtures/format-1.sql")).unwrap();
    fs::create_dir_all(tiller.home().join("screenshots/old")).unwrap();
    tiller.write("settings.json", json!({"history": {"screenshot_days": null}}));
    tiller.write("screenshots/old/1-before.jpg", "no picture");

    let dataset = export(&tiller, "old", None);
    let step = read(&dataset, "0001.json");
    assert_eq!([&step["action"]["description"], &step["approvals"][0]["decision"]], ["Click Pay", "approved"]);
    assert_eq!([&step["elements"], &step["picture"]], [&Value::Null; 2]);
    assert!(dataset.missing[0].contains("damaged") && dataset.missing[1].contains("earlier version"), "{dataset:?}");
    assert_eq!(read(&dataset, "meta.json")["missing"], json!(dataset.missing));
}
