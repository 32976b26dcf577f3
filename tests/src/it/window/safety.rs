//! Allowances, secrets and a site's rules in Settings, and what keeps a page's words from becoming the window's markup.

use std::fs;

use serde_json::{Value, json};
use tiller_tests::{Model, Response, Site, Tiller, act, done, eventually, plan};

use super::driver::{ENTER, Window, files_under, holds};

fn settings(tiller: &Tiller) -> Value {
    serde_json::from_slice(&fs::read(tiller.home().join("settings.json")).unwrap()).unwrap()
}

#[test]
fn an_allowance_outlasts_an_open_edit_of_the_settings_and_stays_revoked() {
    let site = Site::new(
        r#"<p id=out></p><button onclick="report('sent'); out.textContent += 'Gone. '">Send message</button>"#,
    );
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.press("Settings");
    window.unfold("Sites");
    window.press("Add a site");
    window.fill("Masked fields", &format!("IBAN{ENTER}Salary"));
    window.click("//label[contains(., 'Take no screenshots')]");
    window.audit("sites");

    window.press("Chat");
    window.click_on_arrival(".approval .always");
    window.start(r#"click "Send message""#);
    window.expect(".approval", "Send message");
    window.audit("always-allow");
    window.press("Always allow this on this site");
    window.ended("succeeded");
    window.press("Settings");
    window.press("Save");
    window.expect("footer", "Saved");
    let saved = &settings(&tiller)["sites"][0];
    assert_eq!((&saved["masked_fields"], &saved["no_screenshots"]), (&json!(["IBAN", "Salary"]), &json!(true)));
    assert_eq!(site.url("/"), format!("http://{}/", saved["host"].as_str().unwrap()));
    window.press("Chat");
    window.start(r#"click "Send message""#);
    window.ended("succeeded");
    site.saw(&["sent", "sent"]);

    window.press("Settings");
    window.unfold("Approvals");
    window.click("//details[@aria-label='Approvals']//option[@value='careful']");
    window.expect("[aria-label='Always allowed']", "Send message");
    window.audit("approvals");
    window.press("Revoke");
    window.expect("[aria-label=Approvals]", "Nothing yet");
    window.press("Save");
    window.expect("footer", "Saved");
    assert_eq!(settings(&tiller)["gate"]["level"], "careful");
    window.press("Chat");
    window.start(r#"click "Send message""#);
    window.fill("Reason for rejecting", &format!("Never write to them{ENTER}"));
    window.ended("needs_user");
    site.saw(&[]);

    window.press("Settings");
    window.unfold("Corrections");
    window.expect("[aria-label='Remembered corrections']", "Never write to them");
    window.press("Forget");
    window.expect("[aria-label=Corrections]", "None yet");
}

#[test]
fn a_password_in_a_goal_becomes_a_secret_and_no_words_become_markup() {
    const PASSWORD: &str = "tr0ub4dor-Xq9";
    let bait = Site::empty();
    let url = bait.url("/bait");
    let markup = format!("<img src={url} onerror=window.ran=1><script>window.ran=1</script>![a]({url})");
    let escaped = markup.replace('<', "&lt;");
    let site = Site::new(&format!(
        r#"<title>{escaped}</title><label>Password <input type=password id=word></label>
        <label>{escaped} <input value="{escaped}"></label><p id=out></p>
        <button onclick="report(word.value); out.textContent = 'Gone: ' + this.textContent">Delete {escaped}</button>"#
    ));
    let said = markup.clone();
    let model = Model::answering(move |request| match request.number {
        0 => Response::says(json!({"reasoning": said, "actions": [act("ask", "", &said)]})),
        1 => plan([act("type", "the Password field", "{{secret:password}}"), act("click", r#"css "button""#, "")]),
        _ => done("Gone: Delete", &said),
    });
    let tiller = Tiller::new();
    tiller.write(
        "settings.json",
        json!({"model": {"provider": "openai", "name": "scripted", "base_url": model.base_url()}}),
    );
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));

    window.fill("Goal", &format!("Tidy up my things, my password is {PASSWORD}{ENTER}"));
    window.expect("[aria-label='Password warning']", "The model would read it");
    window.audit("password");
    assert!(model.requests().is_empty());
    window.press("Make it a secret");
    window.expect("[aria-label=Question]", &markup);
    window.press("Done, carry on");
    window.expect(".approval", "<img src=");
    window.press("Approve");
    assert!(window.ended("succeeded").contains(&markup));
    site.saw(&[PASSWORD]);
    assert!(model.requests().iter().all(|request| !request.text().contains(PASSWORD)));

    window.script("for (const part of document.querySelectorAll('.run details')) part.open = true", []);
    window.expect(".phases", &markup);
    assert_eq!(window.count("body :is(script, a, iframe, img:not([src^='data:']))"), 0);

    // Were markup ever to get in, the policy would keep it from running or loading.
    let plant = "window.refused = [];
        document.addEventListener('securitypolicyviolation', event => refused.push(event.effectiveDirective));
        const [url] = arguments;
        document.body.append(document.createRange().createContextualFragment(`<img src=${url}><iframe src=${url}></iframe>
            <link rel=stylesheet href=${url}><script src=${url}></script><script>window.ran = 1</script>`));
        fetch(url).catch(() => {});
        __TAURI_INTERNALS__.invoke('plugin:window|title').catch(error => refused.push(String(error)))";
    window.script(plant, [url.into()]);
    for refusal in ["img-src", "frame-src", "style-src", "script-src", "connect-src", "not allowed"] {
        window.wait(refusal, || window.script("return refused.join()", []).to_string().contains(refusal));
    }
    assert_eq!(window.script("return window.ran ?? null", []), Value::Null);
    assert!(bait.requests("/bait").is_empty());
    window.script("document.querySelectorAll('body > :is(img, iframe)').forEach(planted => planted.remove())", []);

    window.press("Settings");
    window.unfold("Secrets");
    window.press("Add a secret");
    window.fill("Name", "code");
    window.click("//label[contains(., 'TOTP')]");
    window.fill("Set-up key", "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP");
    window.audit("secrets");
    window.press("Keep secret");
    window.expect("ul[aria-label=Secrets]", "one-time codes");
    assert_eq!(window.count("[aria-label=Secrets] input"), 0);
    window.click("//ul[@aria-label='Secrets']/li[not(contains(., 'one-time'))]/button");
    window.press("Delete for good");
    window.wait("one secret to be left", || window.count("ul[aria-label=Secrets] li") == 1);
    assert!(!window.script("return document.body.textContent", []).to_string().contains(PASSWORD));

    drop(window);
    for file in files_under(tiller.home()) {
        assert!(!holds(&file, PASSWORD), "it is in {}", file.display());
    }
}

#[test]
fn a_total_that_changes_under_its_card_brings_another_which_says_so() {
    let site = Site::new(
        "<h1>Checkout</h1><form method=post action=/pay><label>Name <input name=who value=Ada></label>
        <p>Total: <b id=total>$40.00</b></p><button>Pay now</button></form><script>const poll = setInterval(async () => {
          if ((await fetch('/dearer')).ok) { clearInterval(poll); total.textContent = '$95.00'; report('dearer') } }, 100)</script>",
    )
    .page("/pay", "<p>Thanks</p>");
    let tiller = Tiller::new();
    let window = Window::open(&tiller);
    window.visit(&site.url("/"));
    window.start(r#"click "Pay now""#);
    window.expect(".approval", "$40.00");
    let site = site.page("/dearer", "");
    assert!(eventually(|| !site.reports().is_empty()));
    window.press("Approve");
    window.expect(".approval", "You are asked again");
    window.expect(".approval", "$95.00");
    window.audit("asked-again");
    assert!(site.requests("/pay").is_empty());
    window.press("Approve");
    window.ended("succeeded");
    assert_eq!(site.requests("/pay").len(), 1);
}
