//! What the Playwright export refuses. The integration tests run what it writes.

use tiller_rules::{playwright::export, workflow::read};

#[test]
fn a_step_with_no_faithful_equivalent_is_named() {
    let refused = [
        ("extract: the invoices", "`extract the invoices` of chore. An extraction needs Tiller"),
        ("check: {ask: Is it paid}", "`check that \"Is it paid\"` of chore. An `ask` needs"),
        (
            "{if: {url: a}, then: [click \"Pay\" next to \"Ada\"]}",
            "`click \"Pay\" next to \"Ada\"` of chore. Its target",
        ),
        ("type \"{{ today | date('%U') }}\"", "the filter `date` is not exported"),
    ];
    for (step, cause) in refused {
        let workflow = read(&format!("format: 1\nname: chore\nsteps:\n- go back\n- {step}")).unwrap();
        let flaw = export(&workflow, &[]).unwrap_err();
        assert!(flaw.cause.contains(cause), "{flaw}");
    }
}
