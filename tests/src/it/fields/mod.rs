//! Typing and selecting, on small pages of each kind. A page's `state()` is what its own script has been told.

mod selecting;
mod typing;

use tiller_tests::{Site, Tiller};

/// `heard` holds the last value that a real `input` event brought for each field.
fn site(page: &str) -> Site {
    Site::new(&format!(
        r#"<title>Form</title><script>
          heard = {{}};
          addEventListener('input', e => {{ if (e.isTrusted) heard[e.target.id] = e.target.value }});
          state = () => Object.values(heard).join(' | ');
        </script>
        <button onclick="report(state())">Show state</button>{page}"#
    ))
}

#[track_caller]
fn steps_leave(page: &str, steps: &str, state: &str) {
    let site = site(page);
    Tiller::new().run(&format!("{steps}\nclick \"Show state\""), &site).succeeded();
    site.saw(&[state]);
}

#[track_caller]
fn step_fails(page: &str, step: &str, code: &str, wording: &str) {
    let reason = Tiller::new().run(step, &site(page)).failed(code);
    assert!(reason.contains(wording), "{reason}");
}
