//! Two real chores with no model (`tests/chores`), judged by the records of the practice site and of the Django admin.

use std::fs;

use serde_json::{Value, json};
use tiller_protocol::{EventBody, Status};
use tiller_rules::site;
use tiller_tests::{Running, Tiller};

use crate::{batches::summary, django::Admin};

/// The practice site, and a Tiller that is not signed in there but knows how.
struct Portal {
    url: String,
    _server: Running,
    tiller: Tiller,
}

impl Portal {
    fn open(admin: Option<&Admin>) -> Self {
        let tiller = Tiller::new().keeping_browser();
        let mut server = tiller.start(&["practice"]);
        let url = server.line().expect("its address");
        let portal = ("portal", url.as_str(), include_str!("../../chores/portal-sign-in.yaml"));
        let admin = admin.map(|admin| ("admin", admin.url.trim(), include_str!("../../chores/admin-sign-in.yaml")));
        let save = |(name, url, sign_in): (&str, &str, &str)| {
            let host = site::of(url).expect("a host");
            let mut secret = tiller.start(&["secret", "set", name, "--site", &host]);
            secret.say("open-sesame");
            assert_eq!(secret.finish().code, Some(0));
            tiller.import(sign_in);
            json!({"host": host, "sign_in": format!("{name}-sign-in")})
        };
        tiller.write("settings.json", json!({"sites": Vec::from_iter([portal].into_iter().chain(admin).map(save))}));
        Self { url, _server: server, tiller }
    }

    fn expire_after(&self, pages: u32) {
        let steps = format!(r#"type "{pages}" into "Pages until then"; click "Start counting""#);
        self.tiller.run_with(&steps, &["--url", &format!("{}/expire", self.url)]).succeeded();
    }

    fn records(&self) -> Value {
        serde_json::from_slice(&fs::read(self.tiller.home().join("practice.json")).expect("records")).expect("JSON")
    }

    fn refunds(&self) -> Vec<String> {
        let line = |it: &Value| {
            ["invoice", "cents", "reason", "attachment", "bytes"].map(|name| it[name].to_string()).join(" ")
        };
        self.records()["refunds"].as_array().expect("refunds").iter().map(line).collect()
    }

    /// Writes a sheet of refunds with their receipts, and gives what the portal should then hold.
    fn prepare_refunds(&self, count: usize) -> Vec<String> {
        self.tiller.import(include_str!("../../chores/refunds.yaml"));
        fs::create_dir(self.tiller.home().join("receipts")).expect("a folder");
        let mut sheet = "Refunds for March;;;\r\n\r\nINVOICE;Amount;Reason;Receipt\r\n".to_owned();
        let refund = |n: usize| {
            let (invoice, reason) = (1030 + n, if n == 2 { "" } else { "Arrived broken, sorry" });
            self.tiller.write(&format!("receipts/receipt-{n}.txt"), "x".repeat(n * 100));
            sheet.push_str(&format!("{invoice};{n}.50;{reason};receipt-{n}.txt\r\n"));
            format!(r#"{invoice} {n}50 "{reason}" "receipt-{n}.txt" {n}00"#)
        };
        let expected = (1..=count).map(refund).collect();
        self.tiller.write("refunds.csv", sheet);
        expected
    }

    fn start_refunds(&self, options: &[&str]) -> Running {
        let [sheet, folder] =
            ["refunds.csv", "receipts"].map(|name| self.tiller.home().join(name).display().to_string());
        let portal = format!("portal={}", self.url);
        let args =
            ["workflow", "run", "refunds", "--json", "--each", &sheet, "--attachments", &folder, "--set", &portal];
        self.tiller.start(&[&args, options].concat())
    }
}

#[test]
fn yesterdays_report_is_downloaded_and_its_total_copied_into_another_system() {
    let admin = Admin::serve();
    let portal = Portal::open(Some(&admin));
    portal.tiller.import(include_str!("../../chores/daily-total.yaml"));
    // The form is shown, and asking for the report meets the sign-in again.
    portal.expire_after(1);
    let folder = portal.tiller.home().join("reports");
    let (from, to) = (format!("portal={}", portal.url), format!("admin={}", admin.url.trim()));
    let options = ["--set", &from, "--set", &to, "--download-dir", folder.to_str().unwrap(), "--approve", "deny"];
    let yesterday = jiff::Zoned::now().date().yesterday().unwrap();
    let result = portal.tiller.replay("daily-total", &options).ended(Status::Succeeded);

    assert_eq!(result.downloads, [folder.join(format!("sales-{}.csv", yesterday.strftime("%Y%m%d")))]);
    let report = fs::read_to_string(&result.downloads[0]).unwrap();
    let total = report.trim().rsplit_once(&format!("{yesterday},Total,")).expect("yesterday's total").1;
    assert_eq!(
        admin.select("SELECT printf('%s %.2f', day, total) FROM library_takings"),
        [format!("{yesterday} {total}")]
    );
    assert_eq!((result.outputs["total"].as_f64(), result.model_calls), (total.parse().ok(), 0));
    assert_eq!(portal.records()["pages_left"], Value::Null, "the sign-in has expired");
}

#[test]
fn refunds_are_issued_with_their_receipts_on_one_approval_while_the_sign_in_expires() {
    let portal = Portal::open(None);
    let expected = portal.prepare_refunds(4);
    // Each row shows two pages, so the third meets the sign-in.
    portal.expire_after(4);
    let mut batch = portal.start_refunds(&["--approve", "ask"]);
    batch.until("approval_requested");
    batch.say("y");
    let output = batch.finish();

    assert_eq!(summary(&output, Status::Succeeded), [4, 0, 0, 0]);
    assert_eq!(portal.refunds(), expected);
    let signs_in =
        |body: &EventBody| matches!(body, EventBody::Action { description, .. } if description.contains("Password"));
    assert_eq!(output.events().iter().filter(|event| signs_in(&event.body)).count(), 2);
    let results = fs::read_to_string(&output.result().downloads[0]).unwrap();
    assert!(results.lines().last().unwrap().ends_with(",Refund 7004"), "{results}");

    for (receipt, fault) in [("../settings.json", "outside the folder"), ("receipt-9.txt", "not a file in")] {
        portal
            .tiller
            .write("refunds.csv", format!("Invoice,Amount,Reason,Receipt\n1021,1,,receipt-1.txt\n1022,1,,{receipt}"));
        let refused = portal.start_refunds(&["--approve", "all"]).finish();
        assert!(
            refused.code == Some(2) && refused.stderr.contains("Row 3") && refused.stderr.contains(fault),
            "{refused:?}"
        );
    }
    assert_eq!(portal.refunds(), expected);
}

#[test]
fn a_batch_of_refunds_that_is_killed_twice_is_resumed_with_no_row_twice() {
    let portal = Portal::open(None);
    let expected = portal.prepare_refunds(5);
    // Killed as a row begins, and then as a row's refund has just gone out.
    let mut first = portal.start_refunds(&["--approve", "all"]);
    first.until("row_finished");
    first.until("row_started");
    first.signal("KILL");
    first.finish();
    let mut second = portal.start_refunds(&["--approve", "all", "--resume"]);
    second.until("row_finished");
    while !second.line().expect("more events").contains(r#""type":"action","action":"click""#) {}
    second.signal("KILL");
    second.finish();

    let output = portal.start_refunds(&["--approve", "all", "--resume"]).finish();
    let results = fs::read_to_string(&output.result().downloads[0]).unwrap();
    let refunds = portal.refunds();
    for (refund, line) in expected.iter().zip(results.lines().skip(1)) {
        let times = refunds.iter().filter(|issued| *issued == refund).count();
        assert!(
            if line.contains(",succeeded,") { times == 1 } else { times <= 1 && line.contains(",maybe_sent,") },
            "{line}\n{refunds:?}"
        );
    }
    assert!(refunds.iter().all(|issued| expected.contains(issued)) && refunds.last() == expected.last(), "{refunds:?}");
    assert!(results.matches(",succeeded,").count() >= 3, "{results}");
}
