use tiller_protocol::{Outcome, Snapshot, Verdict};
use tiller_rules::done::{Doubt, Trail, is_question};

use crate::sketch::{act, page};

/// A run from the first page through steps, each with the page that it led to.
fn run(first: &str, steps: &[(&str, &str, Verdict)]) -> (Trail, Snapshot) {
    let (mut trail, mut now) = (Trail::default(), page(first));
    for (step, after, verdict) in steps {
        let after = page(after);
        trail.record(&act(step, &now), &now, &after, &Outcome::default(), *verdict);
        now = after;
    }
    (trail, now)
}

#[test]
fn evidence_must_be_visible_and_the_runs_own() {
    let start = "heading `Renew your loans`\nbutton `Renew`";
    let (trail, now) =
        run(start, &[("click e2", &format!("{start}\ntext `Renewed until 3 June.`"), Verdict::Verified)]);
    let check = |quote: &str| trail.check("Renew the atlas", "Done.", quote, &now);
    assert_eq!(check("“Renewed until 3 June”"), Ok(()));
    assert_eq!(check("Renewed until 4 June"), Err(Doubt::NotShown("Renewed until 4 June".into())));
    assert_eq!(check("Renew your loans"), Err(Doubt::NotBroughtAbout("Renew your loans".into())));
    assert_eq!(check(" "), Err(Doubt::NoQuote));
}

#[test]
fn a_question_needs_no_action_but_its_answer_must_be_in_the_quote() {
    let (trail, now) = run("text `Total: £24.00`", &[]);
    assert_eq!(trail.check("What is the total?", "The total is £24.00.", "Total: £24.00", &now), Ok(()));
    assert_eq!(trail.check("What is the total?", "£99", "Total", &now), Err(Doubt::AnswerNotQuoted("Total".into())));
    assert!(trail.check("Pay the bill. What was the total?", "£24.00", "Total: £24.00", &now).is_err());
    assert!(trail.check("Can you pay the bill?", "£24.00", "Total: £24.00", &now).is_err());
}

#[test]
fn typed_text_is_no_evidence() {
    let (trail, now) =
        run("textbox `Note`", &[("type \"Saved\" into e1", "textbox `Note` value=Saved", Verdict::Verified)]);
    assert_eq!(trail.check("Save a note", "", "Saved", &now), Err(Doubt::OnlyTyped("Saved".into())));
}

#[test]
fn a_typed_form_must_be_sent() {
    let form = |more: &str| format!("Form\n  textbox `Name` value=Ada + button `Join` submits\n{more}");
    let (start, typed, sent) = (form(""), form("text `Looks good`"), form("text `Welcome`"));
    let typing = ("type \"Ada\" into e1", typed.as_str(), Verdict::Verified);
    let (trail, now) = run(&start, &[typing]);
    assert_eq!(trail.check("Join as Ada", "", "Looks good", &now), Err(Doubt::Unsent("Name".into())));
    assert_eq!(trail.obstacle("Join as Ada", &now), Some(Doubt::Unsent("Name".into())));
    assert_eq!(trail.obstacle("Fill it in, but don't submit it", &now), None);
    let (trail, now) = run(&start, &[typing, ("click \"Join\"", &sent, Verdict::Verified)]);
    assert_eq!(trail.check("Join as Ada", "", "Welcome", &now), Ok(()));
}

#[test]
fn an_entry_that_another_field_has_wiped_is_missed_when_the_form_would_be_sent() {
    let form = |city: &str, size: &str, more: &str| {
        format!(
            "Form\n  textbox `City` value=`{city}`\n  combobox `Size` value={size}\n  combobox `Land` value=UK
  button `Reset` + button `Save` submits\n{more}"
        )
    };
    let lost = |steps: &[(&str, String)], next: &str| {
        let filling =
            [("type \"Paris\" into e1", form("Paris", "Any", "")), ("select \"L\" from e2", form("Paris", "L", ""))];
        let all =
            Vec::from_iter(filling.iter().chain(steps).map(|(step, after)| (*step, &after[..], Verdict::Verified)));
        let (trail, now) = run(&form("", "Any", ""), &all);
        trail.would_lose(&act(next, &now), &now).map(str::to_owned)
    };
    let choosing = |city, size, more| ("select \"UK\" from e3", form(city, size, more));
    assert_eq!(lost(&[choosing("", "L", "")], "click Save").as_deref(), Some("City"));
    assert_eq!(lost(&[choosing("Paris", "Choose…", "")], "click Save").as_deref(), Some("Size"));
    assert_eq!(lost(&[choosing("", "L", "")], "click Reset"), None);
    for harmless in [
        &[choosing("PARIS 1", "L", "")][..],
        &[choosing("", "L", "text `Paris`")],
        &[choosing("Paris", "L", "option `Paris`"), choosing("", "L", "text `Paris`")],
        &[choosing("Paris", "Custom", "")],
        &[("click Reset", form("", "Any", ""))],
        &[choosing("", "L", ""), ("type \"Bath\" into e1", form("Bath", "L", ""))],
        &[choosing("", "L", ""), ("clear e1", form("", "L", ""))],
    ] {
        assert_eq!(lost(harmless, "click Save"), None, "{harmless:?}");
    }
}

#[test]
fn a_choice_is_lost_when_its_list_is_filled_anew_but_not_when_it_is_only_reworded() {
    let form = |options: [&str; 2], chosen: usize| {
        let mut form = page("Form\n  combobox `Town`\n  combobox `Land`\n  button `Save` submits");
        (form.nodes[0].options, form.nodes[0].value) = (options.map(Into::into).into(), Some(options[chosen].into()));
        form
    };
    let is_lost = |chosen: Snapshot, after: Snapshot| {
        let mut trail = Trail::default();
        for (step, after) in [("select \"x\" from e1", &chosen), ("select \"y\" from e2", &after)] {
            trail.record(&act(step, &chosen), &chosen, after, &Outcome::default(), Verdict::Verified);
        }
        trail.would_lose(&act("click Save", &after), &after).is_some()
    };
    assert!(is_lost(form(["Bath", "York"], 1), form(["Lyon", "Nice"], 0)));
    for chosen in [0, 1] {
        assert!(!is_lost(form(["Bath $1", "York $2"], chosen), form(["Bath $3", "York $6"], chosen)));
    }
}

#[test]
fn an_error_or_an_unknown_outcome_rules_out_success() {
    let (trail, now) =
        run("button `Pay`", &[("click e1", "text `Thanks`\nAlert\n  text `Card declined`", Verdict::Verified)]);
    assert_eq!(trail.check("Pay", "", "Thanks", &now), Err(Doubt::ErrorShowing("Card declined".into())));
    assert_eq!(trail.obstacle("Why was it declined?", &now), None);
    let (trail, now) = run("button `Pay`", &[("click e1", "text `Thanks`", Verdict::Unverified)]);
    assert_eq!(trail.obstacle("Pay", &now), Some(Doubt::OutcomeUnknown));
}

#[test]
fn a_request_is_no_question() {
    for goal in [
        "When is the last bus?",
        "what's the total",
        "Could you tell me the price?",
        "Ines needs a bike. Which does she get?",
    ] {
        assert!(is_question(goal), "{goal}");
    }
    for goal in ["Can you delete it?", "How do I export invoices?", "When it opens, click Save", "Feed the fish"] {
        assert!(!is_question(goal), "{goal}");
    }
}

#[test]
fn a_quote_holds_with_or_without_the_observations_markup() {
    let after = "heading `Loans`\nRow link `Atlas` | text `Renewed` | combobox `Term` value=Long options=Long,Short";
    let (trail, now) = run("button `Renew`", &[("click e1", after, Verdict::Verified)]);
    let check = |quote: &str| trail.check("Renew the atlas", "", quote, &now);
    let copied = "# Loans\n[table]\n [e2 link \"Atlas\"] | Renewed | [e4 combobox \"Term\" = \"Long\" options: \"Long\", \"Short\"]";
    for quote in ["Atlas Renewed", "Atlas | Renewed", "[e2 link \"Atlas\"] | Renewed", copied] {
        assert_eq!(check(quote), Ok(()), "{quote}");
    }
    assert_eq!(check("[e2 link \"Globe\"] | Renewed"), Err(Doubt::NotShown("Globe | Renewed".into())));
    assert_eq!(check("[status]"), Err(Doubt::NoQuote));
    assert!(!trail.has_loose_end());
    assert!(run("button `Renew`", &[("click e1", after, Verdict::Failed)]).0.has_loose_end());
}
