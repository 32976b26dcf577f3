use tiller_rules::predict::{self, END, History, Order, Tally};

use crate::sketch::{act, page};

const SITE: &str = "https://shop.example.com";

/// A run is actions with the path that each was done on: `open@/ pay@/cart`.
fn predictions(runs: &[&str], so_far: &str, path: &str, order: Order) -> String {
    let at = |history: &History, path: &str| history.at(&format!("{SITE}{path}")).expect("a site");
    let walk = |run: &str| {
        let (mut history, mut counted) = (History::default(), Vec::new());
        for (signature, path) in run.split(' ').filter_map(|step| step.split_once('@')) {
            counted.push((at(&history, path).keys(), signature.to_owned()));
            history = at(&history, path).then(signature);
        }
        (history, counted)
    };
    let counted: Vec<_> = runs.iter().flat_map(|run| walk(run).1).collect();
    let context = at(&walk(so_far).0, path);
    let tallies = context.keys().map(|key| {
        let mut next: Vec<_> =
            counted.iter().filter(|(keys, _)| keys.contains(&key)).map(|(_, it)| it.clone()).collect();
        next.sort();
        let counts = next.chunk_by(|a, b| a == b).map(|same| (same[0].clone(), same.len() as u64));
        Tally { total: next.len() as u64, next: counts.collect() }
    });
    let ranked = predict::rank(&context, &tallies, order, 2);
    Vec::from_iter(ranked.iter().map(|it| format!("{} {:.2}", it.signature, it.probability))).join(", ")
}

#[test]
fn each_order_uses_more_of_the_context_and_falls_back_without_it() {
    let runs = ["a@/ x@/ b@/", "a@/ x@/ b@/", "a@/ x@/ b@/", "c@/ x@/ d@/", "c@/ x@/ e@/cart/17"];
    assert_eq!(predictions(&runs, "c@/ x@/", "/cart/99", Order::First), "b 0.60, d 0.20");
    assert_eq!(predictions(&runs, "c@/ x@/", "/cart/99", Order::Second), "d 0.35, e 0.35");
    assert_eq!(predictions(&runs, "c@/ x@/", "/cart/99", Order::SecondWithUrl), "e 0.84, d 0.09");
    assert_eq!(predictions(&runs, "new@/ x@/", "/unseen", Order::SecondWithUrl), "b 0.60, d 0.20");
    assert_eq!(predictions(&runs, "", "/", Order::SecondWithUrl), "a 0.60, c 0.40");
    assert_eq!(predictions(&runs, "", "/cart/5", Order::SecondWithUrl), "e 1.00");
    assert_eq!(predictions(&runs, "", "/unseen", Order::SecondWithUrl), "");
}

#[test]
fn an_ending_takes_its_share_and_another_site_has_its_own_counts() {
    let ended = format!("a@/ {END}@/");
    assert_eq!(predictions(&[&ended, &ended, &ended, "a@/ b@/"], "a@/", "/", Order::SecondWithUrl), "b 0.25");
    let here = History::default().at(SITE).unwrap();
    let (there, fresh) = (here.then("a").at("https://other.example"), History::default().at("https://other.example"));
    assert_eq!(there, fresh);
    assert!(there.unwrap().keys().iter().all(|key| !here.keys().contains(key)));
}

#[test]
fn signatures_and_patterns_leave_out_what_differs_between_runs() {
    let signature = |step: &str, sketch: &str| predict::signature(&act(step, &page(sketch)), &page(sketch));
    assert_eq!(signature("click \"Invoice 1042\"", "link `Invoice 1042`").unwrap(), "click link invoice #");
    assert_eq!(
        signature("click \"INVOICE 7\"", "text `New!` + link `INVOICE 7` html_id=x9").unwrap(),
        "click link invoice #"
    );
    assert_eq!(signature("type \"Ada\" into Name", "text `Name:` + textbox").unwrap(), "type textbox name");
    assert_eq!(signature("press x", "textbox `PIN`").unwrap(), "press a character");
    assert_eq!(signature("scroll down", "text `Hello`"), None);
    for (url, pattern) in [
        ("/Invoices/1042/edit/?token=abc#top", "/invoices/*/edit"),
        ("/users/ada@example.com/3f2a9c1e/step2.html", "/users/*/*/step2.html"),
        ("/app#!/orders/7?tab=2", "/app/orders/*"),
    ] {
        assert_eq!(predict::page_pattern(&format!("{SITE}{url}")), pattern);
    }
}

#[test]
fn a_step_is_kept_unless_it_is_private_and_a_value_given_once_is_no_habit() {
    let form = page(
        "textbox `Name` + textbox `Key` input_type=password + textbox `Card` autocomplete=cc-number + textbox `PIN`",
    );
    let kept = |step: &str| predict::kept(&act(step, &form), &form);
    for field in ["Key", "Card", "PIN"] {
        assert_eq!(kept(&format!("type \"4711\" into {field}")), None);
    }
    assert_eq!(kept("type \"{{secret:key}}\" into Name"), None);
    assert_eq!(kept("go to https://example.com/?token=1"), None);

    let (ada, bob) = (kept("type \"Ada\" into Name"), kept("type \"Bob\" into Name"));
    assert_eq!(predict::habit(&[ada.clone(), bob.clone()]), None);
    let (step, share) = predict::habit(&[bob, ada.clone(), None, ada.clone()]).unwrap();
    assert_eq!((Some(step.to_string()), share), (ada, 0.5));
    assert!(predict::resolve(&step, "type textbox name", &form).is_some());
    assert!(predict::resolve(&step, "type textbox name", &page("textbox `Name of the ship`")).is_none());
}

#[test]
fn a_goal_never_gets_the_values_of_another() {
    let step = |goal: &str, taken: &[(&str, &str)]| {
        let taken = Vec::from_iter(taken.iter().map(|(step, goal)| (step.to_string(), goal.to_string())));
        predict::for_goal(goal, &taken).is_some()
    };
    let (open, typed, row) = ("click \"Guests\"", "type \"Bath\" into Town", "click \"Edit\" in the row \"Ada\"");
    assert!(step("add Cy", &[(open, "add Ada"), (open, "add Bob")]));
    assert!(!step("add Cy", &[(open, "add Ada")]));
    assert!(!step("add Cy", &[(open, "add Ada"), ("click \"Guests\" in \"Old\"", "add Bob")]));
    assert!(!step("add Cy", &[(typed, "add Ada"), (typed, "add Bob")]));
    assert!(step("add Cy of Bath", &[(typed, "add Ada of Bath"), (typed, "add Bob of Bath")]));
    assert!(!step("call Cy at 5", &[(row, "call Ada at 3"), (row, "call Ada at 4")]));
}
