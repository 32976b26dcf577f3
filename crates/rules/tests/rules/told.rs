use std::sync::Arc;

use tiller_protocol::{SiteSettings, Snapshot};
use tiller_rules::{learn::ByHand, privacy::Veil};

use crate::sketch::{act, page};

fn by_hand(step: &str, page: &Arc<Snapshot>) -> ByHand {
    ByHand { action: act(step, page), before: Arc::clone(page), after: Arc::clone(page) }
}

#[test]
fn what_the_user_types_is_told_unless_it_may_be_a_secret() {
    let form = Arc::new(page(
        "textbox `Town`
         textbox `Magic word` input_type=password
         textbox `Tax number`
         textbox `Code` autocomplete=one-time-code
         textbox `Your PIN`",
    ));
    let site =
        SiteSettings { host: "example.com".into(), masked_fields: vec!["Tax number".into()], ..Default::default() };
    let mut veil = Veil::new(&[site]);
    let mut told = |step: &str, page| {
        let mut step = by_hand(step, page);
        (step.seal(&mut veil), step.action.to_string())
    };
    assert_eq!(told(r#"type "Leeds" into "Town""#, &form), (None, r#"type "Leeds" into textbox "Town""#.into()));
    for field in ["Magic word", "Tax number", "Code", "Your PIN"] {
        let expected = (Some("481516".into()), format!(r#"type "••••••••" into textbox "{field}""#));
        assert_eq!(told(&format!(r#"type "481516" into "{field}""#), &form), expected);
    }
    let unveiled = Arc::new(page("textbox `Town` + textbox `Magic word`"));
    assert_eq!(told(r#"type "sesame" into "Magic word""#, &unveiled).0.as_deref(), Some("sesame"));
    assert_eq!(told("press h", &form), (None, r#"type "••••••••""#.into()));
    assert_eq!(told("press Enter", &form), (None, "press Enter".into()));
}

#[test]
fn a_click_that_only_takes_the_tab_is_no_step() {
    let page = Arc::new(page("text `Welcome back` + button `Save`"));
    assert!(by_hand(r#"click "Welcome back""#, &page).is_idle());
    assert!(!by_hand(r#"click "Save""#, &page).is_idle());
}
