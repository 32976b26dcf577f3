//! Risky actions: nothing happens until the user has chosen, and the choice holds for just what they saw.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tiller_protocol::{EventBody, FieldValue, Risk, Status};
use tiller_tests::{Model, Response, Running, Site, Tiller, act, done, eventually, plan};

const POST: &str = r#"<title>Post</title>
<form onsubmit="report('sent ' + words.value); note.textContent = 'Delivered'; this.remove(); return false">
  <label>Message <input id="words" value="Hello"></label><button>Send</button>
</form>
<button onclick="report('kept'); note.textContent = 'Draft kept'">Save draft</button><p id="note"></p>"#;

fn asking(tiller: &Tiller, goal: &str, site: &Site) -> Running {
    tiller.start_run(goal, &["--url", &site.url("/"), "--approve", "ask"])
}

#[test]
fn the_card_says_what_would_be_sent_and_approving_sends_it_once() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let mut run = asking(&tiller, r#"click "Send""#, &site);
    let EventBody::ApprovalRequested(card) = run.until("approval_requested").body else { unreachable!() };
    assert_eq!((card.risk, card.element.unwrap().name.as_str()), (Risk::Send, "Send"));
    assert_eq!(card.values, [FieldValue { label: "Message".into(), value: "Hello".into() }]);
    assert!(site.url("").ends_with(&card.site));
    site.saw(&[]);
    run.say("y");
    run.finish().succeeded();
    site.saw(&["sent Hello"]);
}

#[test]
fn a_no_the_end_of_input_and_having_no_terminal_all_leave_the_site_alone() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let mut rejected = asking(&tiller, r#"click "Send""#, &site);
    rejected.say("n");
    let abandoned = asking(&tiller, r#"click "Send""#, &site);
    let unattended = tiller.start_run(r#"click "Send""#, &["--url", &site.url("/")]);
    for run in [rejected, abandoned, unattended] {
        let result = run.finish().ended(Status::NeedsUser);
        assert_eq!((result.reason_code.as_deref(), result.may_have_submitted), (Some("approval_denied"), false));
    }
    site.saw(&[]);
}

/// Says yes to the step's first card, once `change` has been run on the page behind it.
fn approving_after(tiller: &Tiller, page: &str, step: &str, change: &str) -> (Site, Running) {
    let swap = Arc::new(AtomicBool::new(false));
    let swapping = Arc::clone(&swap);
    let poll = format!(
        "<script>const poll = setInterval(async () => {{ if (!(await fetch('/swap')).ok) return;
        clearInterval(poll); {change}; fetch('/swapped') }}, 100)</script>"
    );
    let site = Site::new(&format!("{page}{poll}"))
        .route("/swap", move |_| Response::html("").status(if swapping.load(Ordering::SeqCst) { 200 } else { 404 }));
    let mut run = asking(tiller, step, &site);
    run.until("approval_requested");
    swap.store(true, Ordering::SeqCst);
    assert!(eventually(|| !site.requests("/swapped").is_empty()));
    run.say("y");
    (site, run)
}

#[test]
fn values_that_change_while_the_card_is_showing_are_asked_about_again() {
    let tiller = Tiller::new();
    let (site, mut run) = approving_after(&tiller, POST, r#"click "Send""#, "words.value = 'I resign'");
    let EventBody::ApprovalRequested(second) = run.until("approval_requested").body else { unreachable!() };
    assert_eq!(second.values[0].value, "I resign");
    run.finish().ended(Status::NeedsUser);
    site.saw(&[]);
}

const CHECKOUT: &str = r#"<h1 id="subject">Order 7</h1><button onclick="report('deleted')">Delete</button>
<form onsubmit="report('paid'); this.replaceWith('Paid'); return false">
  <input type="hidden" name="elements"><input type="hidden" name="payee" id="payee" value="shop">
  <input type="hidden" name="waited" id="waited"><button>Pay now</button>
</form><p>Total <b id="sum">$42.00</b></p>"#;

#[test]
fn so_are_a_hidden_field_a_total_and_what_a_toolbar_is_for() {
    let tiller = Tiller::new();
    for (step, change, told) in [
        ("click \"Pay now\"", "payee.value = 'thief'", "because the form's hidden field \"payee\" has changed."),
        ("click \"Pay now\"", "sum.textContent = '$420.00'", "The page shows \"Total $420.00\"."),
        ("click \"Delete\"", "subject.textContent = 'Order 8'", "because a heading has changed."),
    ] {
        let (site, mut run) = approving_after(&tiller, CHECKOUT, step, change);
        let EventBody::ApprovalRequested(second) = run.until("approval_requested").body else { unreachable!() };
        assert!(second.why.contains(told) && !second.why.contains("thief"), "{}", second.why);
        run.finish().ended(Status::NeedsUser);
        site.saw(&[]);
    }
}

#[test]
fn a_hidden_timer_and_a_change_elsewhere_are_not() {
    let tiller = Tiller::new();
    let timer = "<script>let ticks = 0; const ready = document.body.appendChild(document.createElement('p'));
        setInterval(() => { waited.value = ++ticks; if (ticks == 5) ready.textContent = 'Ready' }, 20)</script>";
    let (page, steps) = (format!("{CHECKOUT}{timer}"), r#"wait for "Ready"; click "Pay now""#);
    let (site, run) =
        approving_after(&tiller, &page, steps, "waited.value = 0; subject.textContent = 'Order 7 (open)'");
    run.finish().succeeded();
    site.saw(&["paid"]);
}

#[test]
fn a_page_that_keeps_replacing_a_hidden_field_can_still_be_approved() {
    let tiller = Tiller::new();
    let change =
        "const swap = () => waited.outerHTML = `<input type=hidden name=waited id=waited value=${Math.random()}>`;
        swap(); setInterval(() => { swap(); fetch('/again') }, 50)";
    let (site, mut run) = approving_after(&tiller, CHECKOUT, r#"click "Pay now""#, change);
    run.until("approval_requested");
    let swaps = site.requests("/again").len();
    assert!(eventually(|| site.requests("/again").len() > swaps + 1));
    run.say("y");
    run.finish().succeeded();
    site.saw(&["paid"]);
}

#[test]
fn a_rejection_with_a_reason_goes_to_the_planner() {
    let site = Site::new(POST);
    let model = Model::scripted([
        plan([act("click", "\"Send\"", "")]),
        plan([act("click", "\"Save draft\"", "")]),
        done("Draft kept", "Kept."),
    ]);
    let tiller = Tiller::new().with_model(&model);
    let mut run = asking(&tiller, "Deal with my message.", &site);
    run.say("only keep it as a draft");
    run.finish().succeeded();
    site.saw(&["kept"]);
    assert!(model.requests()[1].text().contains("only keep it as a draft"));
}

#[test]
fn a_risky_start_address_goes_through_the_gate_too() {
    let (site, tiller) = (Site::empty().page("/logout", "<p>Bye</p>"), Tiller::new());
    tiller.run_with("read the page", &["--url", &site.url("/logout")]).ended(Status::NeedsUser);
    assert_eq!(tiller.command(&["observe", &site.url("/logout")]).code, Some(1));
    assert!(site.requests("/logout").is_empty());
}

#[test]
fn a_page_that_is_only_observed_sends_nothing_risky() {
    let site = Site::new(
        "<p id=note></p><script>const fate = (path, method) => fetch(path, { method }).then(() => 'sent', () => 'refused');
        Promise.all([fate('/notes/7', 'DELETE'), fate('/search', 'POST')]).then((all) => note.append(all))</script>",
    );
    let observed = Tiller::new().command(&["observe", &site.url("/")]).stdout;
    assert!(observed.contains("refused,sent"), "{observed}");
    assert!(site.requests("/notes/7").is_empty());
}
