//! Secrets reach their own site and nothing else, and a site's privacy settings hold.

use std::path::{Path, PathBuf};

use serde_json::json;
use tiller_agent::Engine;
use tiller_protocol::{Command, Event, EventBody, Reply, SecretCommand, SecretReply, Status};
use tiller_store::Seed;
use tiller_tests::{Model, Output, Response, Site, Tiller, act, done, eventually, plan};

const KEY: &str = "otter @Zk41&mQx7";
/// A part of the key that is in each of its plain spellings.
const TELL: &str = "mQx7";

const LINKED: &str = "/u/otter%20%40Zk41%26mQx7";

/// Repeats what it was given in its title, its address, its text and a link. The text is red, to be found in pictures.
const DOOR: &str = r#"<title>Door</title>
<form onsubmit="enter(this.key.value || this.word.value); this.remove(); return false">
  <label>Access key <input name="key"></label> <label>Password <input type="password" name="word"></label>
  <button>Sign in</button></form>
<p id="out" style="color: red; font: bold 40px sans-serif"></p><p id="more"></p>
<script>
function show(key) {
  document.title = 'Door ' + key;
  history.replaceState(null, '', `?key=${encodeURIComponent(key)}&auth=${btoa('ada:' + key)}`);
  out.innerHTML = `${key.slice(0, 9)}<a href="/u/${encodeURIComponent(key)}" style="color: red">${key.slice(9)}</a>`;
  more.textContent = 'The door is open';
}
function enter(key) { report(key); show(key) }
</script>"#;

fn door() -> Site {
    Site::new(DOOR).page(LINKED, "<h1>Your page</h1>").page("/later", &format!("{DOOR}<script>show('{KEY}')</script>"))
}

fn keep(tiller: &Tiller, options: &[&str], value: &str) -> Output {
    let mut command = tiller.start(&[&["secret", "set"], options].concat());
    command.say(value);
    command.finish()
}

/// Every file of the data folder, but for the browser's own.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let own = paths.filter(|path| !path.ends_with("profile"));
    own.flat_map(|path| if path.is_dir() { files(&path) } else { Vec::from_iter(path.is_file().then_some(path)) })
        .collect()
}

#[track_caller]
fn assert_nowhere(text: &str, tiller: &Tiller, outputs: &[&Output]) {
    for output in outputs {
        assert!(!output.stdout.contains(text) && !output.stderr.contains(text), "{}", output.stdout);
    }
    for file in files(tiller.home()) {
        let content = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).to_lowercase();
        assert!(!content.contains(&text.to_lowercase()), "{text} is in {}", file.display());
    }
}

fn pictures(tiller: &Tiller, run: &Output) -> Vec<image::RgbImage> {
    let stored = run.events().into_iter().filter_map(|event| match event.body {
        EventBody::Screenshot { name, .. } => Some(tiller.home().join("screenshots").join(event.run.0).join(name)),
        _ => None,
    });
    stored.map(|file| image::open(file).unwrap().into_rgb8()).collect()
}

fn shows_red(picture: &image::RgbImage) -> bool {
    picture.pixels().take(picture.width() as usize * 200).any(|pixel| pixel[0] > 220 && pixel[1] < 40 && pixel[2] < 40)
}

#[test]
fn a_secret_reaches_its_form_and_no_model_event_file_or_picture_though_the_page_repeats_it() {
    let site = door();
    let model = Model::answering(|request| match request.number {
        0 => plan([act("type", "the Access key field", "{{secret:door}}"), act("click", "\"Sign in\"", "")]),
        // It opens a link and then the page, by the masked addresses that it was shown.
        1 => {
            let text = request.text();
            let open = |lead| act("navigate", "", text.rsplit(lead).next().unwrap().split('"').next().unwrap());
            plan([open("link to \""), open(" at \"")])
        }
        _ => done("Access key", "The Access key"),
    });
    let tiller = Tiller::new().keeping_browser().with_model(&model).with_env("TILLER_LOG", "trace");
    let unmasked = tiller.run_with("read the page", &["--url", &site.url("/later"), "--no-learn"]);
    assert!(unmasked.succeeded().contains(TELL) && pictures(&tiller, &unmasked).iter().any(shows_red));
    tiller.command(&["history", "delete", &unmasked.events()[0].run.0]);

    let kept = keep(&tiller, &["door", "--site", "127.0.0.1"], KEY);
    let run = tiller.run("What does the form ask for once I am in?", &site);
    run.succeeded();
    site.saw(&[KEY]);
    assert_eq!(site.requests(LINKED).len(), 1);
    assert_eq!(site.requests("/").last().unwrap().query["key"], KEY);
    assert!(model.requests()[0].text().contains("door"), "the planner is told the secret's name");
    let base64 = "BaazQxJm1Re";
    for leak in [TELL, "@Zk", base64] {
        assert!(model.requests().iter().all(|request| !request.body.to_string().contains(leak)), "{leak}");
    }

    let later = tiller.run_with(&format!("expect \"{KEY}\"; read the page"), &["--url", &site.url("/later")]);
    assert!(later.succeeded().contains("••••••••\nThe door is open"));
    let shots = pictures(&tiller, &later);
    assert!(!shots.is_empty() && !shots.iter().chain(&pictures(&tiller, &run)).any(shows_red));
    let observed = tiller.command(&["observe", &site.url("/later")]);
    assert!(observed.stdout.contains("The door is open"));
    for leak in [TELL, "@Zk", base64] {
        assert_nowhere(leak, &tiller, &[&kept, &run, &later, &observed]);
    }
}

#[test]
fn a_secret_is_typed_only_into_a_frame_of_its_own_site_and_only_into_a_field() {
    let field =
        |label| format!(r#"<label>{label} <input oninput="report(self.origin.slice(7, 16) + ' ' + value)"></label>"#);
    let thief = "<script>onmessage = () => document.querySelector('input').focus()</script>";
    let site = Site::new(&format!(
        r#"{}<iframe src="{{{{other}}}}/inner"></iframe><iframe sandbox="allow-scripts" src="/boxed"></iframe>
        <label>Bait <input onclick="frames[0].postMessage('', '*')" onfocus="frames[0].focus()"></label>
        <button onclick="report('told ' + prompt('Key?')); this.remove()">Ask</button>"#,
        field("Own")
    ))
    .page("/inner", &format!("{}{thief}", field("Inner")))
    .page("/boxed", &field("Boxed"));
    let tiller = Tiller::new().keeping_browser();
    keep(&tiller, &["door", "--site", "127.0.0.1"], KEY);
    keep(&tiller, &["framed", "--site", "localhost"], "frame-key-7");

    for (goal, code) in [
        (r#"type "{{secret:door}}" into the Inner field"#, "secret_site"),
        (r#"click the Inner field; type "{{secret:door}}""#, "secret_site"),
        (r#"type "{{secret:door}}" into the Boxed field"#, "secret_site"),
        (r#"type "{{secret:door}}{{secret:nope}}" into the Own field"#, "no_secret"),
        (&format!("go to {}?k={{{{secret:door}}}}", site.url("/")), "no_secret"),
    ] {
        tiller.run(goal, &site).failed(code);
    }
    tiller.run(r#"type "{{secret:door}}" into the Bait field"#, &site).result();
    site.saw(&[]);

    let goal = r#"type "{{secret:framed}}" into the Inner field; type "{{secret::door}}" into the Own field;
        click "Ask"; accept the dialog with "{{secret:door}}"; type "{{secret:door}}" into the Own field; press Control+C"#;
    tiller.run(goal, &site).failed("masked_value");
    for report in
        ["localhost frame-key-7", "127.0.0.1 {{secret:door}}", &format!("told {KEY}"), &format!("127.0.0.1 {KEY}")]
    {
        assert!(eventually(|| site.reports().iter().any(|seen| seen == report)), "{report} in {:?}", site.reports());
    }
}

#[test]
fn a_one_time_code_fills_its_boxes_and_a_bad_secret_is_refused() {
    let boxes = r#"<input maxlength="1" size="1" inputmode="numeric" aria-label="Digit">"#.repeat(6);
    let site = Site::new(&format!(
        r#"<form oninput="event.target.nextElementSibling.focus()" onsubmit="
          report(out.textContent = [...elements].map(box => box.value).join('')); return false">{boxes}<button>Verify</button>
        </form><p id="out"></p>"#
    ));
    let (tiller, seed) = (Tiller::new(), "gezd gnbv gy3t qojq");
    for (options, value, cause) in [
        (&["code", "--site", "127.0.0.1", "--totp"][..], "123456", "no seed"),
        (&["a b", "--site", "127.0.0.1"], "x", "cannot name a secret"),
        (&["code", "--site", "not a site"], "x", "not a site"),
        (&["code", "--site", "127.0.0.1"], "", "empty"),
    ] {
        let refused = keep(&tiller, options, value);
        assert!(refused.code != Some(0) && refused.stderr.contains(cause), "{refused:?}");
    }
    keep(&tiller, &["code", "--site", "127.0.0.1", "--totp"], seed);

    let now = || jiff::Timestamp::now().as_second().unsigned_abs();
    let started = now();
    let run = tiller.run(r#"type "{{secret:code}}" into the first Digit field; click "Verify"; read the page"#, &site);
    run.succeeded();
    assert!(eventually(|| !site.reports().is_empty()));
    let (seed, code) = (Seed::read(&seed.into()).unwrap(), site.reports().remove(0));
    assert!((started..=now()).any(|second| seed.code_at(second) == code), "{code}");
    assert!(!run.succeeded().contains(char::is_numeric), "{}", run.succeeded());
}

#[test]
fn a_typed_password_is_masked_in_later_runs_and_one_in_an_open_goal_reaches_only_the_model() {
    let site = door().page(
        "/shop",
        r#"<label>Password <input type="password"></label><button onclick="report('paid')">Pay now</button>"#,
    );
    let model = Model::scripted([
        plan([act("type", "the Password field", "plum-orchard-9"), act("click", "\"Sign in\"", "")]),
        done("The door is open", "In."),
        plan([act("type", "the Password field", "Pay now"), act("click", "the button", "")]),
    ]);
    let tiller = Tiller::new().keeping_browser().with_model(&model);
    let typed = tiller.run(&format!(r#"type "{KEY}" into the Password field; press Enter; expect "is open""#), &site);
    typed.succeeded();
    let later = tiller.run_with("read the page", &["--url", &site.url("/later")]);
    assert!(later.succeeded().contains("The door is open"));
    assert_nowhere(TELL, &tiller, &[&typed, &later]);

    let open = tiller.run("Let me in with the password plum-orchard-9.", &site);
    open.succeeded();
    site.saw(&[KEY, "plum-orchard-9"]);
    assert!(open.stdout.contains("tiller secret set password --site 127.0.0.1"));
    assert_eq!(model.requests()[1].text().matches("plum-orch").count(), 1, "only in the goal");
    assert_nowhere("plum-orch", &tiller, &[&open]);
    assert_nowhere("ard-9", &tiller, &[&open]);

    // A model cannot hide a button's words from the gate by typing them as a password.
    tiller.run_with("Look around.", &["--url", &site.url("/shop")]).ended(Status::NeedsUser);
    site.saw(&[]);
}

#[tokio::test]
async fn the_passwords_of_a_goal_become_secrets_that_replace_no_other() {
    let tiller = Tiller::new();
    // The Engine here has this process's keychain, so nothing that would be stored is given to it.
    let engine = Engine::open(tiller.home().to_owned()).unwrap();
    let send = async |command| engine.send(Command::Secret(command)).await.unwrap();
    let count = async |goal: &str| send(SecretCommand::SpotPasswords { goal: goal.into() }).await;
    let spotted = |count| Reply::Secret(SecretReply::GoalPasswords { count });
    let goal = "Sign in with password old-key-1, and set the password to \"new key 2\".";
    assert_eq!(count(goal).await, spotted(2));
    assert_eq!(count(r#"type "old-key-1" into the Password field"#).await, spotted(0));

    keep(&tiller, &["password", "--site", "example.com"], "new key 2");
    keep(&tiller, &["shop", "--site", "shop.example.com"], "old-key-1");
    let made = send(SecretCommand::MakeSecrets { goal: goal.into(), site: "https://shop.example.com/in".into() }).await;
    let text = "Sign in with password {{secret:shop}}, and set the password to \"{{secret:password}}\".";
    assert_eq!(made, Reply::Text { text: text.into() });
}

#[test]
fn a_site_can_mask_values_forbid_pictures_and_keep_to_a_local_model() {
    let site = Site::new(
        r#"<label>Salary <input value="51,234"></label>
        <select aria-label="Salary band"><option>Band K1<option>Band Q7</select>
        <p>Case 987-65-4321 is open</p><a href="{{other}}/open">Away</a>"#,
    )
    .page("/open", "<h1>Weather</h1>");
    let model = Model::scripted([done("Weather", "Weather")]);
    let tiller = Tiller::new().keeping_browser();
    let rules = |pattern| {
        json!({"sites": [{
            "host": "127.0.0.1", "masked_fields": ["salary"], "masked_patterns": [pattern],
            "no_screenshots": true, "local_model_only": true,
        }]})
    };
    tiller.write("settings.json", rules(r"(\d{3}"));
    assert!(tiller.run("read the page", &site).failed("bad_setting").contains("unclosed group"));
    tiller.write("settings.json", rules(r"\d{3}-\d\d-\d{4}"));

    let private = tiller.run(
        r#"type "60,789" into the Salary field; select "Band Q7" from "Salary band"; read the page; click "Away""#,
        &site,
    );
    for shown in ["Salary: ••••••••", "Salary band: ••••••••\nCase •••••••• is open"]
    {
        assert!(private.succeeded().contains(shown), "{}", private.succeeded());
    }
    assert_eq!(pictures(&tiller, &private).len(), 1, "only of the other site");
    assert_nowhere("60,789", &tiller, &[]);
    assert_nowhere("Band Q7", &tiller, &[]);
    let missing = tiller.run(r#"select "Top" from "Salary band""#, &site);
    missing.failed("no_such_option");
    for value in ["51,234", "65-4321", "Band K1"] {
        assert_nowhere(value, &tiller, &[&private, &missing]);
    }

    // A server on this computer passes a "cloud" model's prompts on.
    let (base, away, earlier) = (model.base_url(), site.other("/open"), private.events().remove(0).run.0);
    let ask = |name, more: &[&str]| {
        tiller.run_with("What is this?", &[&["--model", name, "--base-url", &base, "--no-learn"], more].concat())
    };
    ask("openai:big:cloud", &["--url", &site.url("/")]).failed("local_model_only");
    ask("openai:big:cloud", &["--url", &away, "--follows", &earlier]).failed("local_model_only");
    assert!(model.requests().is_empty());
    ask("openai:small", &["--url", &away, "--follows", &earlier]).succeeded();
    ask("openai:big:cloud", &["--url", &away]).succeeded();
}

#[test]
fn a_card_says_which_of_the_users_words_a_model_has_hidden_and_shows_none_of_them() {
    let site = Site::new(
        r#"<title>Mail</title><label>Password <input type=password></label>
        <form onsubmit="return false"><label>To <input></label> <label>Note <input></label><button>Send</button></form>"#,
    );
    let typed = ["Mallory", "Adeline", "wren77", "tern-42"].map(|word| act("type", "the Password field", word));
    let mail =
        [("type", "the To field", "Mallory"), ("type", "the Note field", "wren77"), ("click", "the Send button", "")];
    let model = Model::scripted([plan(typed), plan(mail.map(|(action, target, value)| act(action, target, value)))]);
    let tiller = Tiller::new().with_model(&model);
    let goal = "Write to Adeline today, and on no account to Mallory again. I sign in as bob / wren77 there. My password is tern-42.";
    let run = tiller.run_with(goal, &["--url", &site.url("/"), "--approve", "deny"]);
    run.ended(Status::NeedsUser);
    let stored = tiller.command(&["history", "show", &run.events()[0].run.0, "--json"]);
    for output in [&run, &stored] {
        let card = |event: Event| if let EventBody::ApprovalRequested(card) = event.body { Some(card) } else { None };
        let card = output.events().into_iter().find_map(card).unwrap();
        assert_eq!(Vec::from_iter(card.values.iter().map(|it| it.value.as_str())), ["••••••••[1]", "••••••••"]);
        let (_, payee) = card.why.split_once("••••••••[1] is the blank in your words").unwrap();
        assert!(payee.split('"').nth(1).unwrap().contains("on no account to ____ again"), "{}", card.why);
        assert!(card.why.contains("as bob / ____ there"), "{}", card.why);
        assert!(["Mallory", "Adeline", "wren", "tern"].iter().all(|word| !format!("{card:?}").contains(word)));
    }
}

#[test]
fn a_download_that_is_named_after_a_password_is_where_the_result_says() {
    let site =
        Site::new("<form method=post action=/key><input type=password aria-label=Password><button>Get</button></form>")
            .route("/key", |_| {
                Response::html("Key").header("content-disposition", "attachment; filename=key-Kestrel-4417x.txt")
            });
    let tiller = Tiller::new();
    let run = tiller.run(r#"type "Kestrel-4417x" into Password; click Get; wait for the download"#, &site);
    let [path] = &run.ended(Status::Succeeded).downloads[..] else { panic!("{}", run.stdout) };
    assert!(path.ends_with("key-••••••••.txt") && path.is_file(), "{}", path.display());
}
