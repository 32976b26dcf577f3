//! A spreadsheet through a workflow: the mapping, a first row, one approval, and the rows that failed.

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering},
};

use tiller_tests::{Response, Site, Tiller};

use super::driver::{Window, files_under};

#[test]
fn a_batch_is_previewed_tried_approved_once_and_its_failed_row_run_again() {
    let form = |customers: &str| {
        format!(
            "<title>Refunds</title><form method=post action=/send enctype=multipart/form-data>
            <label>Customer <select name=customer><option><option>Ada<option>Bob<option>Di{customers}</select></label>
            <label>Receipt <input type=file name=receipt></label><button>Send refund</button></form>"
        )
    };
    let site = Site::empty().page("/send", "<p>The refund was sent.</p>");
    static KNOWS_CY: AtomicBool = AtomicBool::new(false);
    let site = site
        .route("/", move |_| Response::html(&form(if KNOWS_CY.load(Ordering::SeqCst) { "<option>Cy" } else { "" })));
    let tiller = Tiller::new();
    tiller.write("settings.json", r#"{"ladder": {"target_seconds": 1, "order": ["memory", "dom", "locator"]}}"#);
    let workflow = format!(
        r#"format: 1
name: refund
url: {}
parameters:
  customer: {{label: Customer, default: Ada}}
  receipt: {{label: Receipt, file: true}}
steps:
  - select "{{{{ customer }}}}" from Customer
  - {{do: 'upload "{{{{ receipt }}}}" to Receipt', risk: upload}}
  - {{do: 'click "Send refund"', risk: spend}}
  - expect "was sent"
"#,
        site.url("/")
    );
    tiller.import(&workflow);
    let sheet = tiller.write("refunds.csv", "Client;RECEIPT\r\nAda;a.txt\r\nBob;b.txt\r\nCy;c.txt\r\nDi;d.txt\r\n");
    let receipts = tempfile::tempdir().unwrap();
    for name in ["a", "b", "c", "d"] {
        fs::write(receipts.path().join(format!("{name}.txt")), format!("receipt-{name}")).unwrap();
    }
    let sent = || {
        let receipt = |body: &str| body.split_once("receipt-").unwrap().1[..1].to_owned();
        String::from_iter(site.requests("/send").iter().map(|request| receipt(&request.body)))
    };

    let window = Window::open(&tiller);
    window.press("Workflows");
    window.click("//li/button[contains(., 'refund')]");
    window.choose("For each row of a spreadsheet");
    window.fill("Spreadsheet", &sheet);
    window.fill("Attachments folder", &receipts.path().display().to_string());
    window.expect(".setup [role=alert]", "customer");
    assert_eq!(window.count(".setup > .row button:enabled"), 0, "the recorded customer must not be sent");
    window.audit("batch-unmapped");
    window.click("//select[@aria-label='Column for Customer']/option[contains(., 'Column “Client”')]");
    window.expect(".setup table", "Bob");
    window.audit("batch-setup");

    window.press("Try the first row");
    window.press("Approve all rows");
    window.expect(".result", "1 succeeded · 3 not run");
    assert_eq!(sent(), "a");

    window.press("Run the rest");
    window.expect(".approval table", "d.txt");
    assert_eq!(window.count(".approval tbody tr"), 3);
    window.audit("batch-approval");
    // The time left is gone when the batch ends, which a busy machine might not look before.
    let watch = "window.progress = new Set(); new MutationObserver(() => progress.add([...document.querySelectorAll('.progress .row')].map(it => it.textContent).join()))
        .observe(document.body, { subtree: true, childList: true, characterData: true })";
    window.script(watch, []);
    window.press("Approve all rows");
    window.expect(".progress", "of 3 done");
    window.picture("batch-progress");
    window.expect(".result", "3 succeeded · 1 failed");
    let estimated = r"return [...progress].some(text => /[12] of 3 done\s*about .* left/.test(text))";
    assert_eq!(window.script(estimated, []), true);
    assert_eq!(sent(), "abd");
    assert_eq!(site.requests("/").len(), 4, "each row starts afresh, even where the last one left the form open");
    window.click("//details[contains(@class, 'line')]/summary[contains(., 'Row 4')]");
    window.expect(".line[open] .result", "Cy");
    window.audit("batch-results");

    KNOWS_CY.store(true, Ordering::SeqCst);
    window.press("Failed rows only");
    window.press("Approve all rows");
    window.expect(".result", "4 succeeded");
    assert_eq!(sent(), "abdc");
    let results = files_under(&tiller.home().join("downloads"));
    assert!(results.iter().any(|file| window.text(".result").contains(&file.display().to_string())), "{results:?}");
}
