//! Looking back at runs, and the settings that the command line shares.

use std::fs;

use tiller_tests::{Site, Tiller};

use super::driver::{END, ENTER, Window};

const DOWN: &str = "\u{e015}";
const ESCAPE: &str = "\u{e00c}";
const LIST: &str = "[aria-label='Past runs'] li";

#[test]
fn a_past_run_is_found_looked_through_exported_run_again_and_deleted() {
    let site = Site::new(
        r#"<title>Guests</title><body style="margin: 60px; font: 28px sans-serif"><h1>Guest list</h1>
        <label>Guest <input id=guest style="font: inherit"></label> <button style="font: inherit"
        onclick="report(guest.value); out.textContent = guest.value + ' is on the list'">Add</button><p id=out></p>"#,
    );
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.press("History");
    window.expect("aside", "No runs yet");
    let goal = r#"type "Ada" into Guest; click "Add""#;
    tiller.run_with(goal, &["--url", &site.url("/")]).succeeded();
    tiller.run_with("Sing a song", &[]).failed("no_model");
    window.press("Chat");
    window.press("History");
    window.expect("[role=status]", "2 runs");
    window.audit("history");
    window.click("//select[@aria-label='Status']/option[@value='failed']");
    window.wait("the failed run", || window.count(LIST) == 1 && window.text(LIST).contains("Sing a song"));
    window.click("//select[@aria-label='Site']/option[contains(., '127.0.0.1')]");
    window.click("//select[@aria-label='Date']/option[@value='between']");
    window.expect("aside", "No run matches");
    window.audit("history-none");
    window.press("Clear filters");

    // By keyboard alone, from the search field.
    window.expect("[role=status]", "2 runs");
    window.keys(DOWN);
    window.wait("the list to have the focus", || window.count(&format!("{LIST} :focus")) == 1);
    window.keys(END);
    window.expect(":focus", "Ada");
    window.keys(ENTER);
    window.wait("two marked pictures", || window.count(".strip .outline") == 2);
    window.click("//*[@aria-label='Steps in pictures']//button");
    window.keys(END);
    window.expect(".filmstrip", "2 of 2 steps");
    window.wait("before and after", || window.count(".pair img") == 2 && window.count(".pair .outline") == 1);
    window.press("Export how-to");
    window.expect(".past", "Saved to ");
    let page = fs::read_dir(tiller.home().join("downloads")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(page).unwrap().contains("Ada is on the list"));
    window.press("Export dataset");
    window.expect(".actions", "2 steps and 2 pictures saved to ");
    let dataset = fs::read_dir(tiller.home().join("datasets")).unwrap().next().unwrap().unwrap().path();
    assert!(dataset.join("0002.png").is_file() && window.text(".actions").contains(dataset.to_str().unwrap()));
    window.press("Save as workflow");
    window.replace("Workflow name", &format!("invite{ENTER}"));
    window.expect(".actions", "Saved as invite");
    window.audit("past-run");
    window.press("Run again");
    site.saw(&["Ada", "Ada"]);
    window.ended("succeeded");
    window.press("Export dataset");
    window.expect(".result", "2 steps and 2 pictures saved to ");
    assert_eq!(fs::read_dir(tiller.home().join("datasets")).unwrap().count(), 2);
    window.audit("dataset");

    tiller.replay("invite", &["--set", "guest=Bob"]).succeeded();
    window.resize(900, 600);
    window.press("History");
    window.fill("Search past runs", "invite bob");
    window.expect("[role=status]", "1 run");
    window.click("//li/button[contains(., 'Bob')]");
    window.press("Run again");
    window.expect("[aria-label='Run again']", "Guest");
    window.audit("run-again");
    window.press("Run");
    site.saw(&["Bob", "Bob"]);
    window.ended("succeeded");

    window.press("History");
    window.click("//li/button[contains(., 'Sing a song')]");
    window.expect(".past", "Failed");
    window.keys(ESCAPE);
    window.expect("li :focus", "Sing a song");
    window.keys(ENTER);
    window.press("Delete run");
    window.expect(":focus", "Keep");
    window.press("Delete");
    window.expect("[role=status]", "4 runs");
}

#[test]
fn a_damaged_history_is_told_of_in_a_banner_and_runs_are_kept_again() {
    let tiller = Tiller::new();
    tiller.write("tiller.db", "not a database".repeat(100));
    let window = Window::open(&tiller);
    window.expect(".banner[role=alert]", "The history was damaged");
    let aside = tiller.home().join("tiller.db.damaged-1");
    assert!(aside.is_file() && window.text(".banner").contains(aside.to_str().unwrap()));
    window.audit("damaged-history");
    window.press("Dismiss");
    window.wait("the banner to go", || window.count(".banner") == 0);
    window.start("read the page");
    window.ended("succeeded");
    window.press("History");
    window.expect(LIST, "read the page");
}

#[test]
fn the_window_and_the_command_line_change_the_same_settings() {
    let tiller = Tiller::new();
    let get = |key| tiller.command(&["config", "get", key]).stdout.trim().to_owned();
    tiller.command(&["config", "set", "theme", "dark"]);
    tiller.command(&["config", "set", "sites", r#"[{"host": "a.test", "profile_sign_ins": {"work": "gone"}}]"#]);
    let window = Window::open(&tiller);
    let theme = |name: &str| window.wait(name, || window.count(&format!(":root[data-theme={name}]")) == 1);
    theme("dark");

    window.press("Settings");
    window.unfold("Appearance");
    window.click("//input[@value='light']");
    theme("light");
    window.press("Discard");
    theme("dark");
    window.click("//input[@value='light']");
    window.unfold("Retention");
    window.click("//label[contains(., 'Delete old runs')]");
    window.unfold("Budgets");
    tiller.command(&["config", "set", "budgets.max_cost_usd", "2.5"]);
    window.replace("Most steps for a goal", &format!("7{ENTER}"));
    window.expect("footer", "Saved");
    assert_eq!(["theme", "history.run_days", "budgets.max_steps"].map(get), ["light", "365", "7"]);
    assert_eq!(get("budgets.max_cost_usd"), "2.5", "saving keeps what another program has set meanwhile");
    window.audit("settings");

    window.unfold("Approvals");
    window.fill("Private addresses that count as public", "not a host");
    window.press("Save");
    window.expect("footer", "not a host");
    assert_eq!(get("gate.public_sites"), "[]");
    window.resize(900, 600);
    window.script("document.querySelectorAll('aside details').forEach(group => group.open = true)", []);
    window.expect("[aria-label=Sites]", "Sign-in workflow of the profile work");
    window.audit("settings-small");
}
