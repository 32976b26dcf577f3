//! A schedule from the window: setting it, hearing of it, and answering a run that another process has.

use tiller_tests::{Tiller, eventually};

use super::{
    desktop::Desktop,
    driver::{ENTER, Window},
};
use crate::schedules::{first, schedule, serve, stage, stay_away};

#[test]
fn a_schedule_is_set_answered_allowed_and_removed() {
    let ((site, tiller), desktop) = (stage(Tiller::new()), Desktop::start());
    // `tiller serve` is the only one up when the time comes, so the run is not the window's.
    let serving = serve(&tiller);
    schedule(&tiller, &["add", "invite", "--set", "guest=<b>Ada</b>", "--cron", "* * * * * *"]);
    assert!(eventually(|| !schedule(&tiller, &["waiting"]).is_empty()));
    schedule(&tiller, &["edit", "1", "--cron", "0 9 1 1 *"]);
    schedule(&tiller, &["show", "1"]);

    let window = Window::open_with(&tiller, &[("DBUS_SESSION_BUS_ADDRESS", &desktop.address)]);
    window.expect(".alerts", "invite waits for your approval");
    window.audit("schedule-alert");
    window.press("Review");
    window.expect(".approval", "<b>Ada</b>");
    window.audit("schedule-approval");
    window.press("See the page");
    window.press("Back to the schedule");
    assert!(site.requests("/invite").is_empty());
    window.press("Approve");
    window.expect("[aria-label='Last times']", "Succeeded");
    assert_eq!(site.requests("/invite").len(), 1);
    drop(serving);

    window.press("Allow in revision 1");
    window.expect(".schedule", "these go unasked");
    window.audit("schedule");
    window.press("Settings");
    window.unfold("Approvals");
    window.expect("[aria-label='Allowed on a schedule']", "invite, revision 1");
    window.press("Revoke");
    window.wait("the allowance to go", || first(&tiller).allowance.is_none());

    window.lose_focus();
    stay_away(&tiller, 2 * 366 * 86_400);
    window.expect(".alerts", "invite missed");
    let told = |title: &str| desktop.shown().iter().rposition(|shown| shown.0 == title);
    window.wait("a notification", || told("Tiller missed a run").is_some());
    let missed = told("Tiller missed a run").unwrap();
    window.press("Workflows");
    window.audit("schedule-missed");
    window.press("Show");
    window.expect("[aria-label='Last times']", "Neither the app nor tiller serve was up.");
    window.press("Delete schedule");
    window.press("Delete");
    window.expect_focus("nav [aria-current=true]");

    window.click("//li/button[contains(., 'invite')]");
    window.press("Add a schedule");
    window.expect_focus("form[aria-label=Schedule] select");
    window.click("//option[.='Every weekday']");
    window.replace("At", "17:30");
    window.fill("Time zone", "Asia/Tokyo");
    window.expect(".meaning", "17:30 JST");
    window.expect(".meaning", "Every weekday at 17:30");
    window.click("//form[@aria-label='Schedule']//label[contains(., 'Guest')]/input");
    window.keys("Bob");
    window.audit("schedule-form");
    window.keys(ENTER);
    window.expect(".schedule", "Every weekday at 17:30");
    assert_eq!(first(&tiller).plan.cron, "30 17 * * 1-5");
    window.press("Pause");
    window.wait("the pause", || first(&tiller).paused);
    window.press("Resume");

    window.press("Edit schedule");
    window.click("//option[.='By a cron pattern']");
    window.replace("Pattern", "soon");
    window.expect(".meaning", "is not a cron pattern");
    window.audit("schedule-refused");
    window.replace("Pattern", &format!("* * * * * *{ENTER}"));
    window.expect_focus("[aria-label='Edit schedule']");
    window.press("Chat");
    window.lose_focus();
    window.expect(".alerts", "waits for your approval");
    window.wait("another notification", || told("Tiller needs your approval") > Some(missed));
    assert_eq!(window.count(".run"), 0, "the run has a tab of its own, and leaves the chat alone");
    window.wait("the notification to lead to its card", || {
        desktop.click((told("Tiller needs your approval").unwrap() + 1).try_into().unwrap());
        window.count(".approval") == 1
    });
    window.press("Pause");
    window.press("Reject");
    window.expect("[aria-label='Last times']", "You rejected");
    assert_eq!(site.requests("/invite").len(), 1);
}
