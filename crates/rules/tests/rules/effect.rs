//! Learning a step's effect once, and checking it on later answers of the site.

use tiller_protocol::{Appeared, Download, DownloadState, Effect, Outcome, Request, RequestResult, Snapshot};
use tiller_rules::effect::{self, Happening};

use crate::sketch::{act, page};

const FORM: &str = "heading `Desks`\nbutton `Go on`";

struct Step {
    plain: &'static str,
    before: Snapshot,
    after: Snapshot,
    outcome: Outcome,
}

impl Step {
    fn new(before: &str, after: &str) -> Self {
        Self { plain: "click \"Go on\"", before: page(before), after: page(after), outcome: Outcome::default() }
    }

    /// The button goes, and a message comes.
    fn saying(message: &str) -> Self {
        Self::new(FORM, &format!("heading `Desks`\nStatus\n  text `{message}`"))
    }

    fn posting(mut self, path: &str, result: RequestResult) -> Self {
        let url = format!("https://shop.example.com{path}");
        self.outcome.requests.push(Request { method: "POST".into(), url, document: false, result });
        self
    }

    fn arriving(mut self, path: &str) -> Self {
        (self.after.url, self.after.document) = (format!("https://shop.example.com{path}"), 2);
        self
    }

    fn with<T>(&self, judge: impl FnOnce(Happening) -> T) -> T {
        let action = act(self.plain, &self.before);
        judge(Happening { action: &action, before: &self.before, after: &self.after, outcome: &self.outcome })
    }

    fn learn(&self, values: &[&str]) -> Effect {
        let effect = self.with(|step| effect::learn(step, values)).expect("an effect");
        assert_eq!(self.check(&effect).err(), None, "{effect:?}");
        effect
    }

    fn check(&self, effect: &Effect) -> Result<String, String> {
        self.with(|step| effect::check(effect, step))
    }
}

const OK: RequestResult = RequestResult::Status(200);

fn with_value(mut effect: Effect, old: &str, new: &str) -> Effect {
    effect.texts_mut().into_iter().for_each(|text| *text = text.replace(old, new));
    effect
}

#[test]
fn a_confirmation_may_be_reworded_but_not_turned() {
    for (old, fine, not) in [
        (
            "Your desk is reserved.",
            &["Desk reserved!", "We have booked your desk.", "Reserved", "Your desk is reserved. No need to call."][..],
            &[
                "Sorry, no desks are left",
                "All desks are taken.",
                "Your desk is not reserved.",
                "Your desk is already reserved.",
                "Your desk",
            ][..],
        ),
        ("Your badge is up to date.", &["Your badge has been updated.", "Badge saved"], &["Nothing was kept."]),
        ("Your order has been placed.", &["Thanks! Order placed."], &["Your order has been cancelled."]),
        ("The book was added successfully.", &["Book added"], &["The book was deleted successfully."]),
        ("Thank you, we have your reading.", &["Thanks, your reading was received."], &["That reading is too low."]),
        ("Nothing more is due.", &["Nothing more is due now."], &["£640 is due.", "More is due."]),
    ] {
        let effect = Step::saying(old).learn(&[]);
        fine.iter().for_each(|new| assert_eq!(Step::saying(new).check(&effect).err(), None, "{new}"));
        for new in not {
            let why = Step::saying(new).check(&effect).expect_err(new);
            assert!(why.contains(new), "{why}");
        }
        assert!(Step::new(FORM, "heading `Desks`").check(&effect).is_err(), "the button only vanished");
    }
}

#[test]
fn values_must_be_there_and_numbers_and_dates_need_not() {
    let effect = Step::saying("Order A-1042 for Flat 12 is placed for Friday, 3 May 2031.").learn(&["Flat 12", "3"]);
    assert_eq!(effect.shows, ["Order * for Flat 12 is placed for *."]);
    let effect = with_value(effect, "Flat 12", "Flat 14");
    assert!(Step::saying("Order B-7 for Flat 14 is placed for Monday, 9 June 2032.").check(&effect).is_ok());
    assert!(Step::saying("Order B-7 for Flat 12 is placed for Monday, 14 June 2032.").check(&effect).is_err());
}

#[test]
fn a_part_of_a_value_and_a_quoted_name_may_differ() {
    let effect = Step::saying("Thanks, Ada! The card “Gold member” was added.").learn(&["Ada Moss"]);
    assert_eq!(effect.shows, ["Thanks, *! The card * was added."]);
    assert!(Step::saying("Thanks, Ben! The card “Guest” was added.").check(&effect).is_ok());
    assert!(Step::saying("Order failed").check(&Step::saying("Order 12").learn(&[])).is_err());
}

#[test]
fn the_rest_of_the_row_may_differ() {
    let archive = |number: &str, firm: &str| {
        let row = format!("Row text `{number}` | text `{firm}` | button `Go on`");
        Step::new(&row, &format!("{row}\nStatus\n  text `{number} of {firm} is archived.`"))
    };
    let effect = with_value(archive("Invoice 2208", "Acme Tools").learn(&["Invoice 2208"]), "2208", "2209");
    assert!(archive("Invoice 2209", "Harbour Press").check(&effect).is_ok());
    assert!(archive("Invoice 2208", "Acme Tools").check(&effect).is_err());
}

#[test]
fn an_old_confirmation_counts_only_if_it_came_again() {
    let saved = "button `Go on`\nStatus\n  text `Saved.`";
    let effect = Step::saying("Saved.").learn(&[]);
    let mut again = Step::new(saved, saved);
    assert!(again.check(&effect).is_err());
    again.outcome.appeared.push(Appeared { text: "Saved.".into(), error: false });
    assert!(again.check(&effect).is_ok());
    assert_eq!(again.learn(&[]), effect);
    assert!(Step::new(saved, saved).posting("/save", OK).check(&effect).is_ok());
    assert!(
        Step::new(saved, &format!("{saved}\ntext `The disk is full.`")).posting("/save", OK).check(&effect).is_err()
    );
}

#[test]
fn a_toast_counts_and_its_herald_does_not() {
    let toasts = |texts: &[&str]| {
        let mut step = Step::new(FORM, FORM);
        step.outcome.appeared = texts.iter().map(|text| Appeared { text: (*text).into(), error: false }).collect();
        step
    };
    let effect = toasts(&["Saving…", "Saved"]).learn(&[]);
    assert_eq!(effect.shows, ["Saved"]);
    assert!(toasts(&["Saving…"]).check(&effect).is_err());
}

#[test]
fn a_write_must_be_accepted_and_not_complained_of() {
    let quiet = || Step::new(FORM, FORM);
    let effect = quiet().posting("/desks/12/hold?token=abc", OK).learn(&[]);
    assert_eq!(effect.writes.as_deref(), Some("POST /desks/*/hold"));
    assert!(quiet().posting("/desks/7/hold", OK).check(&effect).is_ok());
    for failed in [
        quiet(),
        quiet().posting("/ping", OK),
        quiet().posting("/desks/7/hold", RequestResult::Status(409)),
        quiet().posting("/desks/7/hold", OK).posting("/desks/7/pay", RequestResult::Pending),
        Step::new(FORM, "heading `Desks`\ntext `Sorry, no desks are left`").posting("/desks/7/hold", OK),
    ] {
        assert!(failed.check(&effect).is_err(), "{:?}", failed.outcome);
    }
}

#[test]
fn an_address_is_a_pattern() {
    let going = |path: &str| Step::new(FORM, "heading `Anything`").arriving(path);
    let effect = going("/people/ada-moss/orders/1042?session=x").learn(&["Ada Moss"]);
    assert_eq!(effect, Effect { address: Some("/people/*/orders/*".into()), ..Effect::default() });
    assert!(going("/people/ben/orders/7/").check(&effect).is_ok());
    assert!(going("/login").check(&effect).unwrap_err().contains("go to /people/*/orders/*"));
}

#[test]
fn a_list_must_gain_the_value() {
    let list = |items: &[&str]| items.iter().fold(FORM.to_owned(), |all, item| format!("{all}\nItem\n  text `{item}`"));
    let effect = Step::new(&list(&[]), &(list(&["Lentils"]) + "\ntext `1 item left`")).learn(&["Lentils"]);
    let effect = with_value(effect, "Lentils", "Fix the error");
    assert!(Step::new(&list(&["Lentils"]), &list(&["Lentils", "Fix the error"])).check(&effect).is_ok());
    assert!(Step::new(&list(&["Fix the error"]), &list(&["Fix the error"])).check(&effect).is_err());
}

#[test]
fn what_a_look_up_finds_is_no_confirmation() {
    let look_up = |text: &str| Step {
        plain: "click \"Track\"",
        ..Step::new("button `Track`", &format!("button `Track`\nStatus\n  text `{text}`"))
    };
    let effect = with_value(look_up("Parcel 742 is in Leeds.").learn(&["742"]), "742", "980");
    assert!(look_up("Parcel 980 has not left Hull.").check(&effect).is_ok());
    assert!(look_up("Parcel 742 is in Leeds.").check(&effect).is_err());
}

#[test]
fn a_state_a_download_and_a_row_that_goes() {
    let opening = |open: &str| Step::new("button `Go on` expanded=false", &format!("button `Go on` {open}"));
    assert!(opening("expanded=false").check(&opening("expanded").learn(&[])).is_err());

    let mut download = Step::new(FORM, FORM);
    download.outcome.downloads.push(Download { name: "may.csv".into(), state: DownloadState::Running });
    assert!(Step::new(FORM, FORM).check(&download.learn(&[])).unwrap_err().contains("download"));

    let rows = "Row text `Kettle` | button `Go on`\nRow text `Ladder`";
    let effect = Step::new(rows, "Row text `Ladder`").learn(&[]);
    assert!(Step::new(rows, "Row text `Kettle`\nRow text `Ladder`").check(&effect).unwrap_err().contains("row"));
}

#[test]
fn typing_has_only_its_read_back() {
    let typing =
        Step { plain: "type \"Ada\" into Name", ..Step::new("textbox `Name`", "textbox `Name`\ntext `3 of 40`") };
    assert_eq!(typing.with(|step| effect::learn(step, &["Ada"])), None);
}
