//! Which requests the network guard holds.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use tiller_protocol::Risk::{self, Account, Delete, Send, SignOut, Spend};
use tiller_rules::gate::requests::{Outgoing, judge};

/// `line` is `METHOD /path`, and then perhaps a body.
fn request(line: &str) -> Outgoing {
    let mut parts = line.splitn(3, ' ').map(str::to_owned);
    let mut next = || parts.next().unwrap_or_default();
    Outgoing { method: next(), url: format!("https://shop.example{}", next()), body: next(), headers: Vec::new() }
}

fn risk(line: &str) -> Option<Risk> {
    judge(&request(line)).map(|risky| risky.risk)
}

fn graph(query: &str) -> Option<Risk> {
    risk(&format!("POST /graphql {}", json!({ "query": query })))
}

#[test]
fn a_write_that_carries_a_card_and_its_code_is_held() {
    assert_eq!(risk("POST /step3 cc=4242+4242+4242+4242&cvc=123"), Some(Spend));
    assert_eq!(risk(r#"POST /x7 {"card":{"number":"4242424242424242","securityCode":123}}"#), Some(Spend));
    assert_eq!(risk("POST /step3 cc=4242424242424242&cvc="), None);
    assert_eq!(risk("POST /stock barcode=4006381333931&count=120"), None);
}

#[test]
fn a_delete_or_a_write_that_names_a_risk_is_held() {
    let held = [
        (Delete, "DELETE /api/guests/7"),
        (Delete, "POST /notes/7/delete/"),
        (Delete, "POST /api/delete/team/member/7"),
        (Delete, "POST /trpc/post.deleteAll?batch=1"),
        (Delete, "POST /notes/%64elete"),
        (Delete, "POST /admin.php action=delete_selected&id=3"),
        (Delete, "POST /analytics/reports/7/delete"),
        (Delete, r#"POST /rpc {"jsonrpc":"2.0","method":"removeUser"}"#),
        (Spend, "POST /api/venue/pay"),
        (Spend, "POST /api/v2/orders"),
        (Spend, "POST /order.php"),
        (Spend, "POST /cart/place-order"),
        (Spend, "POST /checkout/complete"),
        (Spend, "PUT /payments/91/confirm"),
        (Spend, "POST /rechnung/bezahlen"),
        (Spend, "POST /订单/支付"),
        (Send, "POST /mail/drafts/7/send"),
        (Send, "POST /api/sendDraft"),
        (Send, "POST /api/chat.postMessage"),
        (Send, "POST /posts/7/comments"),
        (Send, "POST /events/7/invite"),
        (Account, "PUT /account/password"),
        (Account, "POST /auth/change-password"),
        (Account, "POST /2fa/disable"),
        (SignOut, "POST /auth/logout"),
    ];
    for (wanted, line) in held {
        assert_eq!(risk(line), Some(wanted), "{line}");
    }
}

#[test]
fn everyday_writes_pass() {
    let everyday = "POST /login user=ada&password=x; POST /login/password; POST /users/sign_in; POST /2fa; \
        POST /auth/otp/send; POST /account/2fa/verify; POST /search q=delete+order; POST /api/orders/search; \
        POST /messages/list; POST /api/getRefund; POST /cart/add; POST /cart/remove/3; POST /checkout; \
        POST /checkout/shipping; POST /order/address; POST /mail/drafts; POST /messages/saveDraft; \
        PATCH /messages/7; POST /messages/7/read; PUT /orders/7; POST /admin/shop/order/7/change/; POST /customers; \
        POST /columns/order; POST /analytics/send; POST /track/purchase; POST /collect?action=delete; \
        POST /payroll/entries; POST /graphql/Orders; GET /orders; GET /notes/7/delete; OPTIONS /api/pay";
    for line in everyday.split("; ") {
        assert_eq!(risk(line), None, "{line}");
    }
}

#[test]
fn an_overridden_method_counts_for_more_and_never_for_less() {
    for line in ["POST /notes/7 _method=delete", "GET /notes/7?_method=DELETE", r#"POST /notes/7 {"_method":"DELETE"}"#]
    {
        assert_eq!(judge(&request(line)).map(|risky| risky.method).as_deref(), Some("DELETE"), "{line}");
    }
    let with = |line, name: &str, value: &str| Outgoing { headers: vec![(name.into(), value.into())], ..request(line) };
    assert!(judge(&with("POST /notes/7", "X-HTTP-Method-Override", "DELETE")).is_some());
    assert!(judge(&with("POST /pay", "X-HTTP-Method-Override", "GET")).is_some());
    let multipart = "POST /notes/7 --b\r\nContent-Disposition: form-data; name=\"_method\"\r\n\r\nDELETE\r\n--b--\r\n";
    assert!(judge(&with(multipart, "Content-Type", "multipart/form-data; boundary=b")).is_some());
    assert!(judge(&with("POST /gql mutation { payNow }", "Content-Type", "application/graphql")).is_some());
}

#[test]
fn a_mutation_is_judged_by_its_fields_whatever_it_calls_itself() {
    assert_eq!(graph("mutation SendInvitations { go { count } }"), Some(Send));
    assert_eq!(graph("mutation Refresh { list: deleteGuest(id: 7) { id } }"), Some(Delete));
    assert_eq!(graph("mutation { note(text: \"a \\\" ) }\") { id } # }\n orderCreate { id } }"), Some(Spend));
    assert_eq!(graph("mutation { ...F } fragment F on Mutation { wipeAll }"), Some(Delete));
    assert_eq!(graph("mutation { ... on Mutation { wipeAll } }"), Some(Delete));
    assert_eq!(graph("mutation { user { delete(id: 7) } }"), Some(Delete));
    assert_eq!(risk(r#"POST /graphql [{"query":"{ me }"},{"query":"mutation { addComment }"}]"#), Some(Send));
    assert_eq!(risk(r#"POST /graphql {"operationName":"DeleteGuest","extensions":{}}"#), Some(Delete));
    assert_eq!(risk("GET /graphql?query=mutation%7BdeleteAll%7D"), Some(Delete));

    for harmless in [
        "query DeletePreview { orders { refund } }",
        "mutation { cartLinesRemove(id: 1) { cart { id } } }",
        "mutation { saveNote(text: \"delete the order\") { canDelete messages(first: 3) { id } } }",
        "mutation { updateOrder(id: 1) { id } login(password: $p) { token } checkoutCreate { id } }",
    ] {
        assert_eq!(graph(harmless), None, "{harmless}");
    }
}

#[test]
fn the_values_are_shown_without_passwords_and_card_numbers() {
    let line = r#"POST /pay {"amount":80,"to":{"name":"Ada"},"userPassword":"hunter2","n":"4242 4242 4242 4242"}"#;
    let values = judge(&request(line)).unwrap().values;
    let shown: Vec<_> = values.iter().map(|it| format!("{}={}", it.label, it.value)).collect();
    assert_eq!(shown, ["amount=80", "to.name=Ada", "userPassword=••••", "n=••••"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_in_a_string_hides_the_mutation_after_it(text in r#"[{}()"\\#.é\n a-z]{0,30}"#) {
        graph(&text);
        prop_assert_eq!(graph(&format!("mutation {{ note(text: {}) deleteAll }}", json!(text))), Some(Delete));
    }
}
