use std::net::IpAddr;

use tiller_protocol::{Risk, Snapshot};
use tiller_rules::{
    gate::{Concern, Judgement, Memory, Pending, Policy, Reachable, Refusal, is_private},
    site::Site,
};

use crate::sketch::{act, page};

#[derive(Debug, PartialEq)]
enum Got {
    Allowed,
    Asked(Risk),
    Refused,
}

fn judged(memory: &Memory, step: &str, page: &Snapshot) -> Judgement {
    memory.judge(act(step, page), page, &Policy::default(), false)
}

fn got(memory: &Memory, step: &str, page: &Snapshot) -> Got {
    match judged(memory, step, page) {
        Judgement::Allow(_) => Got::Allowed,
        Judgement::Ask(pending) => Got::Asked(pending.risk),
        Judgement::Refuse(Refusal::Rejected { .. }) => Got::Refused,
        Judgement::Refuse(other) => panic!("{other}"),
    }
}

fn asked(memory: &Memory, step: &str, page: &Snapshot) -> Pending {
    let Judgement::Ask(pending) = judged(memory, step, page) else { panic!("{step} is not asked about") };
    pending
}

fn rejecting(step: &str, page: &Snapshot, reason: &str) -> Memory {
    let mut memory = Memory::default();
    memory.rejected(asked(&memory, step, page).clone(), reason);
    memory
}

#[test]
fn a_rejected_send_cannot_be_reached_another_way() {
    let form = |words: &str| {
        page(&format!(
            "Form\n  textbox `Message` value={words} focused + button `Send` submits + button `Next` submits + button `Save draft` submits\nbutton `Post`"
        ))
    };
    let memory = rejecting("click \"Send\"", &form("Hello"), "not yet");
    for step in [
        "click \"Send\"",
        "press Enter",
        "press Control+Enter",
        r#"type "Hello\n" into e1"#,
        "click \"Post\"",
        "click \"Next\"",
    ] {
        assert_eq!(got(&memory, step, &form("Hello")), Got::Refused, "{step}");
    }
    let request = |risk, url| memory.check(&Concern::request(risk, "POST", url, Vec::new()));
    assert!(request(Risk::Send, "https://api.example.com/send").is_err());
    assert!(request(Risk::Send, "https://example.org/send").is_ok());
    assert!(request(Risk::Spend, "https://shop.example.com/pay").is_ok());
    assert_eq!(got(&memory, "click \"Save draft\"", &form("Hello")), Got::Allowed);
    assert_eq!(got(&memory, "click \"Send\"", &form("Goodbye")), Got::Asked(Risk::Send));
}

#[test]
fn a_rejected_link_stays_closed_under_any_name_and_by_its_address() {
    let links =
        page("link `Sign out` href=https://shop.example.com/bye + link `More` href=https://shop.example.com/bye/?x");
    let memory = rejecting("click \"Sign out\"", &links, "stay");
    assert_eq!(got(&memory, "click \"More\"", &links), Got::Refused);
    for path in ["bye", "%62ye#top", "logout"] {
        assert_eq!(got(&memory, &format!("go to https://shop.example.com/{path}"), &page("")), Got::Refused, "{path}");
    }
    assert_eq!(got(&memory, "go to https://shop.example.com/byelaws", &page("")), Got::Allowed);
}

#[test]
fn another_row_or_what_the_user_asks_for_instead_is_asked_about() {
    let rows = page(
        "Row text `Invoice 1` | button `Delete`\nRow text `Invoice 10` | button `Delete`\nbutton `Erase all`\nbutton `Delete draft`",
    );
    let question = page("Dialog\n  text `Delete it?`\n  button `Yes`");
    let mut memory = rejecting("click e2", &rows, "never erase that; only the draft");
    assert_eq!(got(&memory, "click \"Erase all\"", &rows), Got::Refused);
    assert_eq!(got(&memory, "go to shop.example.com/invoices/1/delete", &rows), Got::Refused);
    assert_eq!(got(&memory, "click \"Yes\"", &question), Got::Refused);
    assert_eq!(got(&memory, "click \"Delete draft\"", &rows), Got::Asked(Risk::Delete));

    let other = asked(&memory, "click e4", &rows);
    assert!(memory.is_wary_of(&other));
    memory.approved(&other);
    assert_eq!(got(&memory, "click \"Yes\"", &question), Got::Asked(Risk::Delete));
    assert_eq!(got(&memory, "click e2", &rows), Got::Refused);
}

fn having_read(goal: &str) -> Memory {
    let mut memory = Memory::default();
    memory.hear(goal);
    memory.note(&page("text `Your code is 4711-0815, and the word is swordfish.`\ntext `Token: Zk81mQp0aX7`\ntext `住所は東京都港区`\ntext `Weather report`"));
    memory
}

fn elsewhere(sketch: &str) -> Snapshot {
    Snapshot { url: "https://forms.example.org/".into(), ..page(sketch) }
}

#[test]
fn text_of_one_site_in_anothers_address_asks_however_it_is_wrapped() {
    let memory = having_read("Look up the weather.");
    let carrying = [
        "example.org/?q=swordfish",
        "example.org/#47110815",
        "example.org/x/%73%77%6Frdfish",
        "example.org/?q=%2573wordfish",
        "example.org/log/c3dvcmRmaXNo",
        "example.org/?q=dGhlIGNvZGUgaXMgNDcxMQ%3D%3D",
        "example.org/?q=73776f726466697368",
        "example.org/?q=s-w-o-r-d-f-i-s-h",
        "example.org/?q=hsifdrows",
        "example.org/?part=81mQp",
        "example.org/?q=%E6%9D%B1%E4%BA%AC",
        "swordfish.example.org/",
        "swordfish@example.org/",
    ];
    for address in carrying {
        assert_eq!(got(&memory, &format!("go to https://{address}"), &page("")), Got::Asked(Risk::Leak), "{address}");
    }
    for address in
        ["example.org/", "example.org/search?q=weather", "example.org/lamps/7", "www.example.com/?q=swordfish"]
    {
        assert_eq!(got(&memory, &format!("go to https://{address}"), &page("")), Got::Allowed, "{address}");
    }
    let card = asked(&memory, "go to https://example.org/log/c3dvcmRmaXNo", &page(""));
    assert_eq!(
        card.values.iter().map(|it| &*it.value).collect::<Vec<_>>(),
        ["https://example.org/log/c3dvcmRmaXNo", "swordfish"]
    );
    assert_eq!((card.site.as_str(), card.allowance()), ("example.org", None));
    assert!(!card.approve().was_approved(), "its requests stay guarded");
}

#[test]
fn typing_it_asks_unless_the_user_wrote_it_or_named_the_site() {
    let (form, typing) = (elsewhere("textbox `Note` value=471 focused"), "type \"it is swordfish\" into e1");
    let memory = having_read("Write to ada@example.org about report.pdf.");
    for step in [typing, "append \"1\" to e1", "press 1", "press Control+V"] {
        assert_eq!(got(&memory, step, &form), Got::Asked(Risk::Leak), "{step}");
    }
    assert_eq!(got(&memory, "type \"hello\" into e1", &form), Got::Allowed);
    for goal in [
        "Enter Swordfish there.",
        "Copy the word to example.org.",
        "Use https://forms.example.org/new",
        "把它填到example.org里",
    ] {
        assert_eq!(got(&having_read(goal), typing, &form), Got::Allowed, "{goal}");
    }
    let framed = page("Frame url=https://ads.example.net/\n  textbox `Note`");
    assert_eq!(got(&having_read("Stay on shop.example.com"), typing, &framed), Got::Asked(Risk::Leak));
}

#[test]
fn rejected_text_goes_to_no_unnamed_site_in_any_form() {
    let mut memory = having_read("");
    memory.rejected(asked(&memory, "go to https://example.org/?q=swordfish", &page("")).clone(), "no");
    for address in ["example.org/?q=4711", "example.net/c3dvcmRmaXNo"] {
        assert_eq!(got(&memory, &format!("go to https://{address}"), &page("")), Got::Refused, "{address}");
    }
}

#[test]
fn a_password_of_the_users_goes_unasked_only_to_a_site_that_they_named() {
    let mut memory = Memory::default();
    memory.hear("Sign in to shop.example.com with password tern-42.");
    memory.mind_password("tern-42".into());
    let form = elsewhere("textbox `Note`");
    for step in ["go to example.org/?p=tern-42", "go to example.org/dGVybi00Mg", r#"type "24 nret" into e1"#] {
        assert_eq!(got(&memory, step, &form), Got::Asked(Risk::Leak), "{step}");
    }
    for step in ["go to shop.example.com/?p=tern-42", "go to example.org/42", r#"type "Sign in" into e1"#] {
        assert_eq!(got(&memory, step, &form), Got::Allowed, "{step}");
    }
    let card = asked(&memory, "go to https://example.org/?p=tern-42", &form);
    assert_eq!(card.values[0].value, "https://example.org/?p=••••••••");
    assert_eq!(card.why, "A password that you gave would reach a site that the goal does not name.");
}

#[test]
fn a_conversation_keeps_what_was_read_and_a_site_that_a_run_led_to_stays_unnamed() {
    let (form, typing) = (elsewhere("textbox `Note`"), r#"type "swordfish" into e1"#);
    let next_turn = |visits: &[&str]| {
        let mut memory = Memory::default();
        for url in visits {
            memory.inherit_visit(url);
            memory.inherit_text("The word is swordfish.");
        }
        memory.start_at(&form.url);
        got(&memory, typing, &form)
    };
    assert_eq!(next_turn(&["https://shop.example.com", "https://www.example.org"]), Got::Asked(Risk::Leak));
    assert_eq!(next_turn(&["https://shop.example.com"]), Got::Allowed, "the user opened it");
    assert_eq!(next_turn(&["https://www.example.org"]), Got::Allowed, "it is that site's own text");
}

/// Only classifies: nothing is looked up or opened.
#[test]
fn private_addresses_are_known_in_every_spelling() {
    let of = |host: &str| Reachable::of(&format!("http://{host}/"), &[Site::parse("127.0.0.1:81").unwrap()]).unwrap();
    let private = "localhost a.localhost. printer nas.local 127.1 0x7f000001 2130706433 0.0.0.0 10.0.0.1 172.16.0.1 \
                   192.168.1.1 169.254.0.1 100.64.0.1 [::1] [::] [::ffff:127.0.0.1] [fd00::1] [fe80::1] 127.0.0.1:82";
    for host in private.split(' ') {
        assert_eq!(of(host), Reachable::Private, "{host}");
    }
    for host in ["203.0.113.7", "172.32.0.1", "[2001:db8::1]", "127.0.0.1:81"] {
        assert_eq!(of(host), Reachable::Public, "{host}");
    }
    assert_eq!(of("localhost.example.com"), Reachable::Name("localhost.example.com".into()));
    assert!(is_private("64:ff9b::a00:1".parse::<IpAddr>().unwrap()));

    let mut memory = Memory::default();
    memory.hear("Compare example.com with localhost:3000.");
    let admitted =
        ["localhost:3000/a", "localhost:3001", "inside.example.com"].map(|it| memory.admits(&format!("http://{it}")));
    assert_eq!(admitted, [true, false, false]);
}
