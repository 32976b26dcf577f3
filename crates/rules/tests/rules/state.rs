use tiller_protocol::{
    PageState::{Captcha, CookieBanner, Dialog, ErrorPage, Loading, SignInWall},
    Snapshot,
};
use tiller_rules::{overlay, state};

use crate::sketch::page;

#[test]
fn each_state_is_recognised() {
    let of = |sketch: &str| state::of(&page(sketch));
    assert_eq!(of("text `Loading…`"), [Loading]);
    assert_eq!(of("heading `404 Not Found`"), [ErrorPage]);
    assert_eq!(state::of(&Snapshot { status: Some(503), ..page("") }), [ErrorPage]);
    assert_eq!(of("textbox `Email` + textbox `Password` input_type=password + button `Log in`"), [SignInWall]);
    assert_eq!(of("checkbox `I’m not a robot`"), [Captcha]);
    assert_eq!(of("Dialog `Rename`\n  button `OK`"), [Dialog]);
    assert_eq!(of("Dialog\n  text `We use cookies.` + button `Accept`"), [CookieBanner]);
}

#[test]
fn a_page_that_only_talks_of_them_is_in_none() {
    for sketch in [
        "heading `500 great recipes`\ntext `Loading a van safely`",
        "link `Sign in` + searchbox `Search`",
        "textbox `New password` input_type=password + button `Save`",
        "heading `Cookies`\ntext `Bake the cookies.` + button `OK`",
        "Frame url=https://captcha.example.com/recaptcha/anchor?size=invisible\n  text `protected by reCAPTCHA`",
    ] {
        assert_eq!(state::of(&page(sketch)), [], "{sketch}");
    }
}

#[test]
fn not_all_that_is_red_or_announced_is_an_error() {
    let page = page(
        "textbox `Email *` invalid=`Enter an address` + text `Enter an address` look=error + text `*` look=error
         Row text `Invoice 7` | text `Failed` look=error
         text `Sale ends soon` look=error
         Alert
           text `Saved successfully`
           text `Could not reach the bank`",
    );
    assert_eq!(state::errors(&page), ["Email: Enter an address", "Could not reach the bank"]);
}

fn dismissal(sketch: &str) -> Option<(String, bool)> {
    let page = page(sketch);
    overlay::dismissal(&page, page.groups[0].id).map(|found| (found.button.caption().to_owned(), found.cookies))
}

#[test]
fn a_cookie_banner_is_declined_and_never_accepted() {
    let banner = |buttons: &str| {
        dismissal(&format!("Overlay\nDialog\n  text `We use cookies.`\n  button `Accept all` + {buttons}"))
    };
    for label in
        ["Reject all", "Accept only necessary", "Alle ablehnen", "Continuer sans accepter", "Solo necesarias", "Close"]
    {
        assert_eq!(banner(&format!("button `{label}`")), Some((label.to_owned(), true)));
    }
    assert_eq!(banner("button `×` + button `Decline`"), Some(("Decline".into(), true)));
    assert_eq!(banner("button `Got it` + button `Settings` + button `Reject and subscribe`"), None);
}

#[test]
fn another_overlay_is_closed_unless_it_is_in_use() {
    assert_eq!(
        dismissal("Overlay\n  button `Subscribe` + link `No thanks, I like full prices`"),
        Some(("No thanks, I like full prices".into(), false))
    );
    assert_eq!(dismissal("Dialog\n  button icon=close"), Some(("close".into(), false)));
    assert_eq!(dismissal("Dialog\n  button `Close account` + button `Decline`"), None);
    assert_eq!(dismissal("Dialog\n  textbox `Name` value=Ada + button `Close`"), None);
}
