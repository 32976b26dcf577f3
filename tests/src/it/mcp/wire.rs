//! The protocol's versions, spoken by hand: the TypeScript SDK speaks only its own.

use serde_json::{Value, json};
use tiller_tests::{Running, Site, Tiller, eventually};

use super::gate::POST;
use crate::pages::host::processes;

fn request(server: &mut Running, id: u32, method: &str, params: Value) -> Value {
    server.say(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string());
    hear(server)
}

fn hear(server: &mut Running) -> Value {
    serde_json::from_str(&server.line().expect("a message")).expect("nothing but JSON")
}

#[test]
fn the_user_is_asked_in_every_version_and_closing_the_input_ends_it_all() {
    let (site, tiller) = (Site::new(POST), Tiller::new());
    let start = || tiller.start(&["mcp", "--url", &site.url("/")]);
    let send = json!({ "name": "act", "arguments": { "steps": "click \"Send\"" } });
    let yes = json!({ "action": "accept", "content": { "approve": true } });

    let mut newest = start();
    let with = |more: Value| {
        let mut params = json!({ "_meta": {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
            "io.modelcontextprotocol/clientCapabilities": { "elicitation": { "form": {} } },
        }});
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        params
    };
    let answering = |asked: &Value| {
        let mut params = with(send.clone());
        (params["requestState"], params["inputResponses"]) = (asked["requestState"].clone(), json!({ "form": yes }));
        params
    };
    let abandoned = request(&mut newest, 1, "tools/call", with(send.clone()))["result"].take();
    let asked = request(&mut newest, 2, "tools/call", with(send.clone()))["result"].take();
    assert_eq!(asked["resultType"], "input_required", "{asked}");
    assert!(asked["inputRequests"]["form"]["params"]["message"].as_str().unwrap().contains("Send"));
    assert_eq!(request(&mut newest, 3, "tools/call", answering(&abandoned))["result"]["isError"], true);
    site.saw(&[]);
    assert!(request(&mut newest, 4, "tools/call", answering(&asked)).to_string().contains("Delivered"));
    assert_eq!(request(&mut newest, 5, "tools/call", answering(&asked))["result"]["isError"], true);
    site.saw(&["sent ada"]);
    let listening = with(json!({ "notifications": { "toolsListChanged": true } }));
    assert_eq!(
        request(&mut newest, 6, "subscriptions/listen", listening)["method"],
        "notifications/subscriptions/acknowledged"
    );
    tiller.import("format: 1\nname: look\nsteps:\n  - read the page\n");
    assert_eq!(hear(&mut newest)["method"], "notifications/tools/list_changed");
    newest.say(
        &json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": 6 } }).to_string(),
    );

    for version in ["2024-11-05", "2025-03-26", "2025-06-18"] {
        let mut server = start();
        let client = json!({ "name": "test", "version": "1" });
        let hello = json!({ "protocolVersion": version, "capabilities": { "elicitation": {} }, "clientInfo": client });
        assert_eq!(request(&mut server, 1, "initialize", hello)["result"]["protocolVersion"], version);
        server.say(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        let form = request(&mut server, 2, "tools/call", send.clone());
        assert_eq!(form["method"], "elicitation/create");
        server.say(&json!({ "jsonrpc": "2.0", "id": form["id"], "result": yes }).to_string());
        assert!(hear(&mut server).to_string().contains("Delivered"));
        assert_eq!(request(&mut server, 3, "tools/call", send.clone())["method"], "elicitation/create");
        assert_eq!(server.finish().code, Some(0));
        site.saw(&["sent ada"]);
    }
    assert_eq!(newest.finish().code, Some(0));
    assert!(eventually(|| processes(&tiller).is_empty()), "{:?}", processes(&tiller));
}
