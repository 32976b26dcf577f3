//! Steering a run: taking over, the keys, the details, and hearing of it from afar.

use std::{thread, time::Duration};

use serde_json::json;
use tiller_tests::{Model, Site, Tiller, act, done, plan};

use super::{
    desktop::Desktop,
    driver::{ENTER, Window, files_under, holds},
};

const PASSWORD: &str = "plum-orchard-9";
/// Each thing is on a line of its own, 60 pixels high.
const SHOP: &str = r#"<title>Kettles</title><style>body { margin: 0; font: 15px sans-serif }
    p { display: flex; gap: 12px; align-items: center; height: 60px; margin: 0 24px } p > :first-child { width: 180px; padding: 6px }</style>
    <p><input id=who aria-label=Name placeholder=Name><p><input id=town aria-label=Town placeholder=Town>
    <p><input id=word type=password aria-label="Gift code" placeholder="Gift code"><p><label><input id=wrap type=checkbox> Gift wrap</label>
    <div onclick="report([event.target.textContent, who.value, town.value, word.value, wrap.checked].join('|')); out.textContent = 'Thanks, with ' + word.value">
    <p><button>Buy the red kettle</button> <button>Buy the blue kettle</button></div><p id=out>"#;

impl Window {
    /// Opens the step whose line has these words, with the details switched on.
    #[track_caller]
    pub fn look_into(&self, step: &str) {
        self.click(&format!("//details[contains(@class, 'step')]/summary[contains(., '{step}')]"));
        self.expect(".step[open] [role=switch]", "Details");
        // The pictures above the switch move it as they come, and a press may miss it.
        let loaded = "return [...document.querySelectorAll('.step[open] .picture')].every(it => it.querySelector('img')?.naturalWidth)";
        self.wait("the step's pictures", || self.script(loaded, []) == true);
        self.wait("the details to be shown", || {
            let is_on = self.count(".step[open] [role=switch][aria-checked=true]") > 0;
            if !is_on {
                self.press("Details");
            }
            is_on
        });
    }

    /// Answers the system's file dialog.
    fn pick(&self, title: &str, path: &str) {
        self.xdotool(&["search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync", "%1"]);
        // The dialog gives no sign of being ready, and drops the keys that come before that.
        self.wait("the file to be taken", || {
            self.xdotool(&["sleep", "0.5", "key", "slash", "ctrl+a", "type", path]);
            self.xdotool(&["sleep", "0.5", "key", "Return"]);
            (0..60).any(|_| {
                thread::sleep(Duration::from_millis(100));
                self.count(".files") == 1
            })
        });
    }

    fn take_focus(&self) {
        self.xdotool(&["search", "--name", "^Tiller$", "windowfocus", "%@"]);
        self.wait("the focus", || self.script("return document.hasFocus()", []) == true);
    }

    /// With no window manager, the focus follows the pointer unless it is given away.
    pub fn lose_focus(&self) {
        self.xdotool(&["mousemove", "1300", "850", "search", "--maxdepth", "0", "--name", "", "windowfocus", "%1"]);
    }

    /// The keys do nothing until the card has been in sight for a moment.
    #[track_caller]
    fn approve_by_keys(&self) {
        self.wait("the keys to approve", || {
            self.xdotool(&["key", "ctrl+shift+y"]);
            self.count(".approval") == 0
        });
    }
}

#[test]
fn after_a_take_over_the_planner_is_told_what_the_user_did_and_the_keys_reject_and_approve() {
    let site = Site::new(SHOP);
    let buy = |colour| act("click", &format!("the \"Buy the {colour} kettle\" button"), "");
    let model = Model::scripted([
        plan([act("type", "the Name field", "Ada"), buy("red")]),
        plan([buy("red")]),
        plan([buy("blue")]),
        done("Thanks, with", "The blue kettle is on its way."),
    ]);
    let tiller = Tiller::new();
    let settings = json!({"model": {"provider": "openai", "name": "scripted", "base_url": model.base_url()}});
    tiller.write("settings.json", settings);
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.start("Get Ada a kettle");
    window.expect(".approval", "red kettle");

    window.click_page(60.0, 90.0);
    window.expect("aside .status", "Paused");
    window.keys(&format!("Leeds\u{e004}{PASSWORD}"));
    window.click_page(40.0, 210.0);
    // Input is sent in order, so the box is ticked once the picture shows its colour.
    let ticked = "const { data } = document.querySelector('canvas').getContext('2d').getImageData(30, 200, 20, 20);
        return data.some((red, at) => at % 4 === 0 && data[at + 2] > red + 100)";
    window.wait("the box to be ticked", || window.script(ticked, []) == true);
    window.audit("paused");
    window.xdotool(&["key", "ctrl+shift+p"]);

    let steps = [
        r#"type "Leeds" into textbox "Town""#,
        r#"type "••••••••" into textbox "Gift code""#,
        r#"check checkbox "Gift wrap""#,
    ];
    window.expect(".by-hand", "Gift wrap");
    assert_eq!(window.text(".by-hand li").to_lowercase(), steps.join("\n").to_lowercase());
    window.expect(".approval", "red kettle");
    let prompt = model.requests()[1].text();
    let told = steps.map(|step| format!("After step 1: {step}\n")).concat();
    assert!(prompt.contains(&format!("# Done by the user by hand, so not to be done again\n{told}")), "{prompt}");
    assert!(prompt.contains("The user took the tab over"), "{prompt}");
    window.audit("took-over");

    // The page still has the keyboard, and a shortcut must not count as touching it.
    window.xdotool(&["key", "ctrl+shift+n"]);
    window.wait("the reason to have the focus", || window.count(".approval input:focus") == 1);
    window.keys(&format!("Blue, please{ENTER}"));
    window.expect(".approval", "blue kettle");
    assert!(model.requests()[2].text().contains("Blue, please"));
    // The card has gone, and has left the keyboard in the goal box.
    window.keys("yY");
    assert_eq!(window.count("#goal:focus"), 1);
    site.saw(&[]);
    window.approve_by_keys();
    window.ended("succeeded");
    site.saw(&[&format!("Buy the blue kettle|Ada|Leeds|{PASSWORD}|true")]);

    window.resize(900, 600);
    window.look_into("blue kettle");
    window.expect(".step[open] .attempts", "Which element?");
    window.expect(".candidate:has([aria-label=Chosen])", "blue kettle");
    window.expect(".candidate:not(:has([aria-label=Chosen]))", "red kettle");
    window.expect(".exchange pre", r#""action":"click""#);
    window.click("//summary[normalize-space()='Prompt']");
    window.expect(".exchange pre", steps[1]);
    window.script("document.querySelector('.step[open] [role=switch]').scrollIntoView()", []);
    window.audit("details");

    drop(window);
    assert!(model.requests().iter().all(|request| !request.text().contains(PASSWORD)));
    let is_tillers =
        |file: &&std::path::PathBuf| ["tiller.db", "/logs/"].iter().any(|it| file.to_string_lossy().contains(it));
    for file in files_under(tiller.home()).iter().filter(is_tillers) {
        assert!(!holds(file, PASSWORD), "{}", file.display());
    }
}

#[test]
fn a_picked_file_is_tried_dry_then_uploaded_out_of_sight_and_a_long_run_folds() {
    let site = Site::new(
        r#"<title>Claims</title><label>Receipt &lt;b&gt; <input type=file onchange="report(out.textContent = this.files[0].name)"></label><p id=out>
        <script>setInterval(async () => (await fetch('/filed')).ok && (out.textContent = 'Filed'), 200)</script>"#,
    );
    let (tiller, desktop) = (Tiller::new(), Desktop::start());
    let receipt = tiller.write("taxi.txt", "12.50");
    tiller.import(&format!("format: 1\nname: long\nsteps:\n{}", "  - expect \"Receipt\"\n".repeat(160)));
    let window =
        Window::open_with(&tiller, &[("DBUS_SESSION_BUS_ADDRESS", &desktop.address), ("GSETTINGS_BACKEND", "memory")]);
    window.expect_address("http://127.0.0.1:");
    window.resize(900, 600);
    window.visit(&site.url("/"));

    window.press("Attach files");
    window.pick("Files that the goal may upload", &receipt);
    window.expect(".files", "taxi.txt");
    window.take_focus();
    window.press("Dry run");
    let goal = r#"upload "taxi.txt" to Receipt; wait for "Filed" up to 2 minutes"#;
    window.start(goal);
    assert!(window.ended("unverified").contains("Dry run finished"));
    window.expect(".would", "It would need approval");
    window.audit("dry-run");
    site.saw(&[]);

    window.press("Workflows");
    window.click("//li/button[contains(., 'long')]");
    window.press("Run");
    window.expect(".run:last-of-type > .result", "160 steps");
    assert_eq!(window.count(".run:last-of-type .step"), 60);
    window.click("//button[contains(., 'Show 100 more')]");
    window.wait("all the steps", || window.count(".run:last-of-type .step") == 160);
    assert_eq!(desktop.shown(), [], "these runs were in sight");

    window.lose_focus();
    window.press("Dry run");
    window.start(goal);
    window.wait("a notification", || desktop.shown().len() == 1);
    let (title, body) = desktop.shown().remove(0);
    assert_eq!(title, "Tiller needs your approval");
    assert!(body.contains("taxi.txt") && body.contains("Receipt &lt;b&gt;") && !body.contains('<'), "{body}");
    window.audit("approval-small");
    window.press("Approve");
    site.saw(&["taxi.txt"]);

    window.take_focus();
    window.xdotool(&["key", "ctrl+t"]);
    window.expect("aside", "What should Tiller do?");
    let _site = site.page("/filed", "");
    window.wait("a second notification", || desktop.shown().len() == 2);
    assert_eq!(desktop.shown()[1].0, "Tiller: succeeded");
    window.wait("the notification to lead back to its run", || {
        desktop.click(2);
        window.count(".run") == 3
    });

    window.lose_focus();
    window.start(r#"expect "Filed""#);
    window.wait("a third notification", || desktop.shown().len() == 3);
    assert_eq!(desktop.shown()[2].1, r#"Expect "Filed""#);
    tiller.write("settings.json", json!({"notifications": {"enabled": false}}));
    // The second run gives the first one's notification its time to come.
    for _ in 0..2 {
        window.start(r#"expect "Receipt""#);
        window.ended("succeeded");
    }
    assert_eq!(desktop.shown().len(), 3);
}
