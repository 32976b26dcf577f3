//! The workflow editor: what is made in it runs, and nothing of the file or of the user's edits is lost.

use tiller_tests::{Site, Tiller};

use super::driver::{ENTER, Window};

const EVERYTHING: &str = include_str!("../../../../crates/rules/tests/rules/workflow/everything.yaml");
const INVOICES: &str = r#"<title>Invoices</title>
<style>body { font: 15px sans-serif; margin: 0 } table { position: absolute; top: 60px; left: 20px; border-spacing: 0 }
td, th, caption { box-sizing: border-box; height: 40px; padding: 0; text-align: left } td, th { width: 100px; border-bottom: 1px solid #ddd }
td button { width: 90px; height: 32px } p { margin: 20px } #out { position: absolute; top: 260px }</style>
<p><label>Note <input id=note></label> <button onclick="report('deleted')">Delete all invoices</button></p>
<table><caption>Open invoices</caption><tr><th>Invoice<th>Total<th>Action
<tr><td>A-101<td>120.00<td><button>Flag</button><tr><td>A-102<td>80.50<td><button>Flag</button>
<tr><td>A-103<td>310.00<td><button>Flag</button></table><p id=out></p>
<script>document.querySelector('table').onclick = ({ target }) => {
  const invoice = target.closest('tr')?.cells[0].textContent;
  report(`${invoice} ${note.value}`.trim());
  out.textContent = `${invoice} is flagged`;
};
// A redesign in the middle of the last run, for it to heal.
note.oninput = () => note.value === 'late' && document.querySelectorAll('td button').forEach(it => it.textContent = 'Flag invoice');
</script>"#;

impl Window {
    fn open_step(&self, path: &str) {
        self.click(&format!("//button[@data-path='steps.{path}']"));
        self.wait("the step to open", || self.count(&format!("[data-path='steps.{path}'][aria-expanded=true]")) == 1);
    }

    #[track_caller]
    fn expect_step(&self, path: &str, words: &str) {
        self.expect(&format!("[data-path='steps.{path}']"), words);
    }

    /// Moves the real pointer to a place in an element, from its top left corner.
    fn point_in(&self, css: &str, x: f64, y: f64) {
        let script = "const { x, y } = document.querySelector(arguments[0]).getBoundingClientRect(); return [x, y]";
        let corner = self.script(script, [css.into()]);
        let [x, y] = [(0, x), (1, y)].map(|(axis, by)| format!("{:.0}", corner[axis].as_f64().unwrap() + by));
        self.xdotool(&["mousemove", &x, &y]);
    }

    fn point_at_page(&self, x: f64, y: f64) {
        self.wait("the picking to begin", || self.count(".pointing") == 1 && self.count("[role=option]") > 0);
        self.point_in(".pointing", x, y);
        self.wait("an outline", || self.count(".pointing .outline") == 1);
    }

    fn strike(&self, keys: &str) {
        self.xdotool(&[&["key"], &Vec::from_iter(keys.split(' '))[..]].concat());
    }
}

#[test]
fn a_workflow_is_edited_into_a_loop_by_pointing_then_tried_saved_and_run() {
    let (site, tiller) = (Site::new(INVOICES), Tiller::new());
    tiller.import(&format!(
        r#"format: 1
name: flag-invoices
url: {}
steps:
  # Accounts looks at what is flagged.
  - do: click "Flag" in the row "A-101"
    element: {{ role: button, name: Flag, row: A-101 }}
    effect: {{ shows: [A-101 is flagged] }}
  - click "Delete all invoices"
"#,
        site.url("/")
    ));
    let window = Window::open(&tiller);
    window.press("Workflows");
    window.click("//ol[@aria-label='Workflows']//button");
    window.press("Edit");
    window.press("Open the start page");
    window.expect_address(&site.url("/"));

    // A step that is tried passes the gate like any other.
    window.open_step("1");
    window.press("Try");
    window.expect("[aria-label=Trial]", "This may delete something");
    window.press("Reject");
    window.expect("[aria-label=Trial] .result", "Needs you");
    window.press("Close the trial");
    window.expect_focus("[data-path='steps.1']");
    window.strike("Delete");
    window.expect(".status", "The step was deleted");

    window.open_step("0");
    window.press("Wrap in For each");
    window.press("Save");
    window.expect(".step.selected .flaw", "The target is empty");
    window.press("Pick: Table or list");
    window.point_at_page(60.0, 160.0);
    window.xdotool(&["click", "1"]);
    window.expect_step("0", r#"row in the "Open invoices" table"#);

    window.open_step("0.steps.0");
    window.press("Pick: the element");
    window.point_at_page(260.0, 200.0);
    window.audit("editor");
    window.xdotool(&["click", "1"]);
    window.expect_step("0.steps.0", r#"Click the "Flag" button in the row "{{ row.invoice }}""#);
    assert_eq!(site.reports(), [""; 0], "a click reached the page");
    window.press("Try");
    window.expect("[aria-label=Trial] .result", "Succeeded");
    site.saw(&["A-101"]);
    window.audit("editor-trial");
    window.press("Close the trial");

    // By keyboard: a step is picked from the list, given a parameter that is not there yet, and moved into the loop.
    window.expect_focus("[data-path='steps.0.steps.0']");
    window.strike("Down Down Return");
    window.expect_focus("[aria-label='Kind of step'] button");
    window.strike("Tab Return");
    window.expect_focus("[role=combobox][aria-label='Find an element']");
    window.strike("n o t e Return");
    window.expect_step("1", r#"Type "" into the "Note" field"#);
    window.replace("Step", &format!(r#"type "{{{{ note }}}}" into the "Note" field{ENTER}"#));
    window.expect(".step.selected .flaw", "`note` is no parameter");
    window.strike("ctrl+Return");
    window.expect_focus("[aria-label=Trial] input");
    window.keys(&format!("soon{ENTER}"));
    window.expect("[aria-label=Trial] .result", "Succeeded");
    window.expect("[aria-label=Trial]", "soon");
    window.press("Close the trial");
    window.expect_focus("[data-path='steps.1']");
    window.strike("alt+Up");
    window.expect_step("0.steps.1", "Note");
    window.expect_focus("[data-path='steps.0.steps.1']");
    window.strike("Escape");
    window.wait("the step to close", || window.count(".step.selected") == 0);
    // And out of it again, to the top, by dragging.
    window.point_in("[data-path='steps.0.steps.1']", 14.0, 12.0);
    window.xdotool(&["mousedown", "1"]);
    window.point_in("[data-path='steps.0']", 60.0, 4.0);
    window.wait("a place to drop it", || window.count(".drop") == 1);
    window.xdotool(&["mouseup", "1"]);
    window.expect_step("0", "Note");

    window.choose("Setup");
    window.press("Add a parameter");
    window.expect_focus("[aria-label='Name of parameter 1']");
    window.keys(&format!("note{ENTER}"));
    window.fill("Default of note", "late");
    window.strike("ctrl+s");
    window.expect(".status", "Saved as revision 2");
    let file = tiller.command(&["workflow", "export", "flag-invoices"]).stdout;
    assert!(file.contains("# Accounts looks at what is flagged.\n      - do: click"), "{file}");
    assert!(!file.contains("A-10") && file.matches("element:").count() == 2, "{file}");

    window.press("Done");
    window.press("Run");
    window.expect(".run", "Replaying flag-invoices, revision 2");
    window.ended("succeeded");
    site.saw(&["A-101 late", "A-102 late", "A-103 late"]);
    window.press("Workflows");
    window.click("//ol[@aria-label='Revisions']//button[contains(., 'Healed')]");
    window.expect(".changes .added", "name: Flag invoice");
    window.audit("workflow-revisions");
}

#[test]
fn no_key_comment_edit_or_revision_is_lost() {
    let tiller = Tiller::new();
    let export = || tiller.command(&["workflow", "export", "Café 2"]).stdout;
    let window = Window::open(&tiller);
    window.resize(900, 600);
    window.press("Workflows");
    window.press("Import");
    window.upload(tiller.write("everything.yaml", EVERYTHING).as_ref());
    window.press("Import");
    window.press("Edit");

    // Other words for an element take its fingerprint and the effect with them, but a slip does not.
    window.open_step("6");
    window.replace("Step", &format!("dargg{ENTER}"));
    window.expect(".step.selected .flaw", "is not a plain step");
    window.replace("Step", &format!(r#"drag "Send" to "Bin"{ENTER}"#));
    window.expect(".status", "Step 7 has forgotten");
    window.expect("[aria-label=Fingerprint]", "button “Send”");
    window.expect("[aria-label=Effect]", "Any change counts");
    window.press("Undo the last edit");
    window.press("Undo the last edit");
    window.expect(".status", "Revision 1");
    window.unfold("Retry");
    window.replace("Seconds before each try", &format!("2, 30{ENTER}"));
    window.audit("editor-retry");
    window.unfold("Retry");
    window.unfold("Ladder");
    window.press("Try dom earlier");
    window.choose("Setup");
    window.expect(".workflow-editor", "Outputs");
    window.audit("editor-setup");

    // Someone else saves a revision meanwhile.
    tiller.import(&EVERYTHING.replace("at_most: 50", "at_most: 60"));
    window.press("Save");
    window.expect(".workflow-editor .waiting", "Revision 2 came into use");
    assert!(export().contains("at_most: 60"));
    window.press("See its changes");
    window.expect(".changes .added", "at_most: 60");
    window.audit("editor-outdated");
    window.press("Save mine over it");
    window.expect(".status", "Saved as revision 3");
    assert_eq!(export(), EVERYTHING.replace("[0.5, 5]", "[2, 30]").replace("[memory, dom,", "[dom, memory,"));

    window.choose("Revisions");
    window.click("//button[contains(., 'Revision 1 ')]");
    window.press("Go back to revision 1");
    window.expect(".status", "Revision 4");
    assert_eq!(export(), EVERYTHING);
    window.click("//button[contains(., 'Revision 4 ')]");
    window.expect(".changes .removed", "30");
    window.audit("editor-revisions");

    // The File side lets nothing go stale either.
    window.choose("File");
    window.click("//textarea[@aria-label='Workflow file']");
    let reword = r#"const box = document.activeElement; box.value = box.value.replace('drag "Send"', 'drag "Keep"');
        box.dispatchEvent(new Event('input', { bubbles: true }))"#;
    window.script(reword, []);
    window.audit("editor-file");
    window.choose("Steps");
    window.expect(".status", "Step 7 has forgotten");
    window.press("Close the editor");
    window.expect(".workflow-editor .waiting", "Your edits are not saved");

    // Nor are edits lost with the window's page.
    window.script("location.reload()", []);
    window.wait("the window to start again", || window.count(".workflow-editor .waiting") == 0);
    window.press("Workflows");
    window.expect_step("6", r#"Drag "Keep""#);
    window.press("Close the editor");
    window.press("Discard");
    window.press("All workflows");
    assert_eq!(export(), EVERYTHING);

    window.press("New");
    window.expect(".workflow-editor", "No steps yet");
    window.press("Add a step");
    window.audit("editor-new");
    window.press("If");
    window.fill("Page shows", &format!("Sign in{ENTER}"));
    window.press("Otherwise");
    window.press("Add a step: Otherwise step 1");
    window.press("Plain step");
    window.fill("Step", "reload");
    window.press("Duplicate");
    window.expect_focus("[data-path='steps.0.else.1']");
    window.strike("shift+Up");
    window.press("Wrap in Repeat");
    window.fill("Page shows", &format!("Busy{ENTER}"));
    window.click("//select[@aria-label='Kind of test']/option[@value='not']");
    window.expect_step("0.else.0", "Repeat until not (the page shows “Busy”)");
    window.audit("editor-condition");
    // The driver does not scroll to what the sidebar's own pane hides.
    window.script("document.querySelector('.step.selected').scrollIntoView()", []);
    window.press("Wrap in If");
    window.press("Unwrap its steps");
    window.press("Save");
    window.expect(".status", "Saved as revision 1");
    let made = tiller.command(&["workflow", "export", "new-workflow"]).stdout;
    let steps = "
  - if:
      shows: Sign in
    then: []
    else:
      - repeat:
          - reload
          - reload
        until:
          not:
            shows: Busy
        at_most: 20
";
    assert!(made.ends_with(steps), "{made}");
}
