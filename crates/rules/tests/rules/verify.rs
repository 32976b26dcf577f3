use tiller_protocol::{
    Appeared, Outcome, ReadBack, Request,
    RequestResult::{self, Declined, Pending, Status},
    Snapshot,
    Verdict::{self, Failed, NoEffect, Unverified, Verified},
};
use tiller_rules::verify::{self, Verification};

use crate::sketch::{act, page};

fn verified(step: &str, before: &str, after: &str, outcome: &Outcome) -> Verification {
    let before = page(before);
    verify::step(&act(step, &before), &before, &page(after), outcome)
}

fn quietly(step: &str, before: &str, after: &str) -> Verdict {
    verified(step, before, after, &Outcome::default()).verdict
}

fn request(method: &str, url: &str, result: RequestResult) -> Request {
    let url = if url.starts_with('/') { format!("https://api.example.com{url}") } else { url.to_owned() };
    Request { method: method.into(), url, document: false, result }
}

#[test]
fn focus_clocks_and_rerenders_are_no_effect() {
    let before = "button `Renew` + text `3 online` + text `Time 10:00:01`\ntext `Atlas`";
    let after =
        "button `Renew` focused + text `4 online` restless + text `Time 10:00:02`\ntext `0` restless\ntext `Atlas`";
    assert_eq!(quietly("click \"Renew\"", before, after), NoEffect);
}

#[test]
fn small_effects_count() {
    assert_eq!(quietly("click e1", "textbox `Name`", "textbox `Name` focused"), Verified);
    assert_eq!(quietly("click e1", "button `+`\ntext `1`", "button `+`\ntext `2`"), Verified);
    assert_eq!(quietly("click e1", "button `Sort`\ntext `B`\ntext `A`", "button `Sort`\ntext `A`\ntext `B`"), Verified);
    let restyled = Outcome { restyled: true, ..Outcome::default() };
    assert_eq!(verified("click e1", "button `Dark`", "button `Dark`", &restyled).verdict, Verified);
}

#[test]
fn some_actions_need_no_effect() {
    let same = "textbox `Name` focused";
    for step in ["hover over e1", "scroll down", "press Control+A", "press ArrowLeft", "accept the dialog"] {
        assert_eq!(quietly(step, same, same), Verified, "{step}");
    }
    for step in ["press Enter", "press Control+S", "go back", "type \"a\""] {
        assert_eq!(quietly(step, same, same), NoEffect, "{step}");
    }
}

#[test]
fn a_field_is_judged_by_what_it_holds() {
    let typed = |field: &str, read_back| {
        let found =
            verified("type \"x\" into e1", field, field, &Outcome { read_back: Some(read_back), ..Outcome::default() });
        (found.verdict, found.summary)
    };
    let (holds, differs) = (ReadBack::Holds { value: "X".into() }, ReadBack::Differs { value: "hunter".into() });
    assert_eq!(typed("textbox `Code`", holds), (Verified, "The textbox \"Code\" holds \"X\".".into()));
    let masked = "The textbox \"Key\" did not take it, and holds \"••••••••\".";
    assert_eq!(typed("textbox `Key` input_type=password", differs), (Failed, masked.into()));
    assert_eq!(typed("textbox `Code`", ReadBack::Gone).0, Unverified);
}

#[test]
fn going_on_to_the_next_field_fails_if_the_last_throws_its_text_away() {
    let typed = |city: &str| {
        let outcome = Outcome { read_back: Some(ReadBack::Holds { value: "Ada".into() }), ..Outcome::default() };
        let before = "combobox `City` editable value=Otley focused\ntextbox `Name`";
        verified("type \"Ada\" into Name", before, city, &outcome)
    };
    let name = "textbox `Name` value=Ada focused";
    let lost = typed(&format!("combobox `City`\n{name}"));
    assert_eq!(lost.verdict, Failed);
    assert!(lost.summary.starts_with("The combobox \"City\" has lost the text"), "{}", lost.summary);
    assert_eq!(typed(&format!("combobox `City` value=`OTLEY, UK`\n{name}")).verdict, Verified);
    assert_eq!(typed(&format!("combobox `City`\n{name}\ntext `Otley ×`")).verdict, Verified);
    assert_eq!(typed(&format!("combobox `City`\n{name}\ntextbox `Cities` value=`Bath, Otley`")).verdict, Verified);

    let outcome = Outcome { read_back: Some(ReadBack::Holds { value: "Ada".into() }), ..Outcome::default() };
    let before = "combobox `City` editable value=Otley focused\ntextbox `Name`\ntext `Offices: Otley`";
    let after = format!("combobox `City`\n{name}\ntext `Offices: Otley`");
    assert_eq!(verified("type \"Ada\" into Name", before, &after, &outcome).verdict, Failed);

    let outcome = Outcome { read_back: Some(ReadBack::Holds { value: "5".into() }), ..Outcome::default() };
    let either =
        ["textbox `Percent` value=10 focused\ntextbox `Amount`", "textbox `Percent`\ntextbox `Amount` value=5"];
    assert_eq!(verified("type \"5\" into Amount", either[0], either[1], &outcome).verdict, Verified);
}

#[test]
fn a_write_that_is_answered_with_an_unmarked_refusal_fails() {
    let answered = |shown: &str| {
        let form = "textbox `Note` value=`Could not reproduce`\nbutton `Save`";
        let outcome = Outcome { requests: vec![request("POST", "/notes", Status(200))], ..Outcome::default() };
        verified("click \"Save\"", form, &format!("{form}\n{shown}"), &outcome).verdict
    };
    for refusal in [
        "text `That name is already taken.`",
        "text `Something went wrong. Please try again.`",
        "text `You do not have permission to edit this`",
        "Dialog\n  heading `Error`\n  text `Failed to save profile.`",
        "text `Die Notiz konnte nicht gespeichert werden.`",
        "text `Ce nom est déjà utilisé.`",
        "text `Une erreur s’est produite`",
        "text `No se pudo guardar la nota`",
        "text `Não foi possível salvar`",
        "text `保存に失敗しました。`",
        "text `保存失败，请稍后再试`",
        "text `沒有權限`",
        "text `Incorrect username or password. Forgot it?`",
        "text `The passwords don’t match`",
        "text `Falsches Passwort`",
        "text `Usuario o contraseña incorrectos`",
        "text `パスワードが違います`",
        "text `没有保存成功，请重试`",
    ] {
        assert_eq!(answered(refusal), Failed, "{refusal}");
    }
    for other in [
        "text `Ada wrote: Could not reproduce`",
        "text `Sorry, we could not find any such notes`",
        "text `If no letter comes, try again`",
        "text `Note saved.`\ntext `Could not notify Ben`",
        "Table\n  Row\n    text `Failed to build`",
        "text `Notiz gespeichert.`\ntext `Der Versand an Ben ist fehlgeschlagen`",
        "text `Wenn keine E-Mail ankommt, versuchen Sie es erneut`",
        "text `Désolé, aucun résultat`",
        "text `保存しました。通知は送信できませんでした`",
        "text `保存成功`",
        "text `Wrong code? Ask for another`",
        "text `Imported 48 contacts and skipped 2 with an invalid code.`",
        "text `A code is on its way. A wrong one locks the account.`",
        "Alert\n  text `Saved. It cannot be changed again this month.`",
    ] {
        assert_eq!(answered(other), Verified, "{other}");
    }
}

#[test]
fn a_message_that_quotes_what_was_typed_is_judged_by_its_own_words() {
    let answered = |message: &str| {
        let form = "textbox `Subject` value=`Payment failed`\nbutton `Save`";
        let outcome = Outcome { requests: vec![request("POST", "/tickets", Status(201))], ..Outcome::default() };
        verified("click \"Save\"", form, &format!("{form}\nAlert\n  text `{message}`"), &outcome).verdict
    };
    assert_eq!(answered("Ticket Payment failed is now open."), Verified);
    assert_eq!(answered("Payment failed could not be opened."), Failed);
}

#[test]
fn a_crash_or_a_lapsed_sign_in_in_place_of_an_answer_leaves_a_form_unverified() {
    let answered = |sketch: &str| {
        let before = page("textbox `Name` value=Ada\nbutton `Save` submits");
        let posted = Request { document: true, ..request("POST", "/save", Status(200)) };
        let outcome = Outcome { requests: vec![posted], ..Outcome::default() };
        verify::step(&act("click Save", &before), &before, &Snapshot { document: 2, ..page(sketch) }, &outcome).verdict
    };
    let wall = "heading `Sign in`\ntextbox `Password` input_type=password\nbutton `Sign in`";
    assert_eq!(answered("text `Fatal error: Uncaught PDOException`"), Unverified);
    assert_eq!(answered(&format!("text `Your session has expired.`\n{wall}")), Unverified);
    assert_eq!(answered(&format!("text `Your account is ready.`\n{wall}")), Verified);
    assert_eq!(answered("Table\n  Row text `Fatal error on start`"), Verified);
}

#[test]
fn a_sign_in_that_is_answered_by_its_own_form_fails_whatever_the_words() {
    let form = |button, value| {
        format!(
            "textbox `Tunnus`\ntextbox `Salasana` input_type=password autocomplete=current-password {value}\nbutton `{button}` submits"
        )
    };
    let answered = |after: Snapshot| {
        let before = page(&form("Kirjaudu", "value=•••"));
        let posted = Request { document: true, ..request("POST", "/in", Status(200)) };
        let outcome = Outcome { requests: vec![posted], ..Outcome::default() };
        verify::step(&act("click Kirjaudu", &before), &before, &Snapshot { document: 2, ..after }, &outcome).verdict
    };
    let same = form("Kirjaudu", "");
    assert_eq!(answered(page(&same)), Failed);
    assert_eq!(answered(page(&format!("text `Väärä salasana`\n{same}"))), Failed);
    for goes_on in [
        page("textbox `Koodi` input_type=password\nbutton `Kirjaudu` submits"),
        page(&form("Jatka", "")),
        page(&same.replace("current-password", "off")),
        page(&format!("text `Password updated.`\n{same}")),
        Snapshot { url: "https://other.example/".into(), ..page(&same) },
    ] {
        assert_eq!(answered(goes_on), Verified);
    }
}

#[test]
fn a_field_may_dress_its_number_up_when_it_is_left_but_not_change_it() {
    let left = |held: &str, holds: &str| {
        let before = format!("textbox `Qty` editable value=`{held}` focused\ntextbox `Note`");
        quietly("press Tab", &before, &format!("textbox `Qty` editable value=`{holds}`\ntextbox `Note` focused"))
    };
    for (held, holds) in [("55", "10"), ("1,250.00", "1.00"), ("$5", "NaN")] {
        assert_eq!(left(held, holds), Failed, "{held}");
    }
    for (held, holds) in [("1250", "£1,250.00"), ("9", "09:00"), ("5551234567", "+15551234567"), ("7", "")] {
        assert_eq!(left(held, holds), Verified, "{held}");
    }
}

#[test]
fn an_answer_declines_only_if_its_envelope_says_so() {
    for body in [
        r#"{"ok":false}"#,
        r#"{"success":false,"data":{"name":"taken"}}"#,
        r#"{"isSuccess":false}"#,
        r#"{"d":{"Success":false,"Message":"Name exists"}}"#,
        r#"{"jsonrpc":"2.0","id":4,"result":{"success":false}}"#,
        r#"[{"id":null,"success":false}]"#,
        r#"{"status":"ERROR","message":"Locked"}"#,
        r#"{"error":"Locked","code":7}"#,
        r#"{"errors":{"name":["taken"]}}"#,
        r#"{"data":{"saveNote":null},"errors":[{"message":"Forbidden"}]}"#,
        r#"{"data":{"saveNote":{"note":null,"userErrors":[{"message":"Too long"}]}}}"#,
        r#"{"jsonrpc":"2.0","id":4,"error":{"code":-1,"message":"Locked"}}"#,
    ] {
        assert!(verify::declines(body), "{body}");
    }
    for body in [
        r#"{"ok":true,"error":"Ben was not notified"}"#,
        r#"{"status":"ok","errors":["Row 7 was skipped"]}"#,
        r#"{"error":null}"#,
        r#"{"error":0}"#,
        r#"{"error":"false"}"#,
        r#"{"error":{"code":0,"message":""}}"#,
        r#"{"errors":[]}"#,
        r#"{"imported":6,"errors":["Row 7 was skipped"]}"#,
        r#"{"id":7,"success":false}"#,
        r#"{"success":false,"message":"No results"}"#,
        r#"{"data":{"saveNote":{"id":7}},"errors":[{"message":"No avatar"}]}"#,
        r#"{"errors":[{"message":"PersistedQueryNotFound"}]}"#,
        r#"{"error":{"code":0,"message":"success"}}"#,
        r#"[{"ok":false},{"ok":true}]"#,
        "<p>error</p>",
        "",
    ] {
        assert!(!verify::declines(body), "{body}");
    }
}

#[test]
fn a_declined_write_fails_its_press_unless_the_page_goes_on() {
    let with = |results: &[(&str, RequestResult)], after: &str| {
        let requests = results.iter().map(|(path, result)| request("POST", path, result.clone())).collect();
        let outcome = Outcome { requests, ..Outcome::default() };
        verified("click e1", "button `Save`", &format!("button `Save`\n{after}"), &outcome).verdict
    };
    let (declined, saved) = ([("/notes", Declined)], "text `Saved`");
    assert_eq!(with(&declined, saved), Failed);
    assert_eq!(with(&declined, ""), Failed);
    assert_eq!(with(&declined, "text `A code is required`\ntextbox `Code` editable"), Verified);
    assert_eq!(with(&[("/graphql", Declined), ("/graphql", Status(200))], saved), Failed);
    assert_eq!(with(&declined, "Dialog\n  button `Overwrite`"), Verified);
    assert_eq!(with(&[("/notes", Declined), ("/renew", Status(200)), ("/notes", Status(200))], saved), Verified);
    assert_eq!(with(&[("/notes", Status(200)), ("/chat/poll", Declined)], saved), Verified);
}

#[test]
fn a_request_that_is_taken_for_analytics_is_still_named() {
    let requests = vec![request("POST", "https://parcels.example.org/v1/collect", Status(204))];
    let found = verified("click e1", "button `Fetch`", "button `Fetch`", &Outcome { requests, ..Outcome::default() });
    assert!(found.summary.ends_with("looks like analytics: POST /v1/collect was answered with HTTP 204."), "{found:?}");
}

#[test]
fn requests_decide_when_they_are_the_actions_own() {
    let with = |requests: &[Request], after: &str| {
        let outcome = Outcome { requests: requests.to_vec(), ..Outcome::default() };
        verified("click e1", "button `Save`", &format!("button `Save`\n{after}"), &outcome).verdict
    };
    let (saved, reset) = ("text `Saved`", RequestResult::Failed("reset".into()));
    assert_eq!(with(&[request("POST", "/notes", Status(200))], ""), Verified);
    assert_eq!(with(&[request("POST", "/notes", Status(500))], saved), Failed);
    assert_eq!(with(&[request("POST", "/notes", Pending)], saved), Unverified);
    assert_eq!(with(&[request("PUT", "/notes", reset.clone())], saved), Unverified);
    assert_eq!(
        with(&[request("POST", "/notes", Status(401)), request("POST", "/notes", Status(200))], saved),
        Verified
    );
    assert_eq!(with(&[request("POST", "https://count.example.org/hit", reset)], saved), Verified);
    assert_eq!(with(&[request("POST", "/analytics", Status(204))], ""), NoEffect);
    assert_eq!(with(&[request("POST", "https://count.example.org/v1/collect?v=2", Status(204))], ""), NoEffect);
    assert_eq!(with(&[request("POST", "/parcels/7/collect", Status(204))], ""), Verified);
    assert_eq!(with(&[request("GET", "/avatar", Status(404))], saved), Verified);
    assert_eq!(with(&[request("GET", "/notes", Status(404))], ""), Failed);
    assert_eq!(with(&[request("GET", "/notes", Status(500))], "text `Could not load the notes`"), Failed);
}

#[test]
fn a_file_that_the_page_turns_down_fails() {
    let answered = |messages: &[&str], error| {
        let appeared = messages.iter().map(|text| Appeared { text: (*text).into(), error }).collect();
        let outcome = Outcome { appeared, read_back: Some(ReadBack::Gone), ..Outcome::default() };
        let after = format!("file `Menu`\ntext `{}`", messages.join(" "));
        verified("upload \"too-big-error.txt\" to e1", "file `Menu`", &after, &outcome).verdict
    };
    for refusal in [
        "Only PDF files are allowed",
        "too-big-error.txt exceeds 2 MB",
        "This type is not supported",
        "Please choose a PDF",
    ] {
        assert_eq!(answered(&[refusal], false), Failed, "{refusal}");
    }
    assert_eq!(answered(&["Could not read it"], true), Failed);
    assert_eq!(answered(&["too-big-error.txt"], false), Verified);
    assert_eq!(answered(&["too-big-error.txt", "Only three files are allowed"], false), Verified);
    assert_eq!(answered(&["Row 7: payment failed"], false), Verified);
}

#[test]
fn a_form_that_is_refused_fails() {
    let form = |state: &str| format!("Form\n  textbox `Email` {state}\n  button `Join` submits + button `Add row`");
    let (clean, wrong) = (form("required"), form("invalid=`Enter an address`"));
    let refused = verified("click \"Join\"", &clean, &wrong, &Outcome::default());
    assert_eq!((refused.verdict, refused.summary.as_str()), (Failed, "The page refused it: Email: Enter an address."));
    assert_eq!(quietly("click \"Join\"", &wrong, &wrong), Failed);
    assert_eq!(quietly("click \"Add row\"", &clean, &format!("{wrong}\n  textbox `Phone`")), Verified);

    let posted = Outcome {
        requests: vec![Request { document: true, ..request("POST", "/join", Status(200)) }],
        ..Outcome::default()
    };
    let again = Snapshot { document: 2, ..page(&wrong) };
    assert_eq!(verify::step(&act("click \"Join\"", &page(&wrong)), &page(&wrong), &again, &posted).verdict, Failed);
}

#[test]
fn an_error_page_fails_but_a_page_about_errors_does_not() {
    let before = page("link `Logs`");
    let follow = |after| verify::step(&act("click e1", &before), &before, &after, &Outcome::default()).verdict;
    let logs = Snapshot {
        document: 2,
        url: "https://shop.example.com/logs".into(),
        ..page("text `The backup failed last night` look=error")
    };
    assert_eq!(follow(logs.clone()), Verified);
    assert_eq!(follow(Snapshot { status: Some(404), ..logs }), Failed);
}

#[test]
fn an_error_that_came_and_went_still_fails() {
    let appeared = vec![Appeared { text: "Could not archive".into(), error: true }];
    let found =
        verified("click e1", "button `Archive`", "button `Archive`", &Outcome { appeared, ..Outcome::default() });
    assert_eq!((found.verdict, found.summary.as_str()), (Failed, "The page refused it: Could not archive."));
}

#[test]
fn the_diff_names_what_happened() {
    let rows: String = (1..=30).map(|n| format!("Row text `Note {n}` | button `Open`\n")).collect();
    let outcome = Outcome {
        appeared: ["Saving…", "Note saved", "Note 1"].map(|text| Appeared { text: text.into(), error: false }).into(),
        requests: vec![request("POST", "/notes?key=1", Status(201)), request("GET", "/avatar", Status(404))],
        ..Outcome::default()
    };
    let before = "textbox `Note` value=Hi + button `Save`\nDialog `Tips`\n  text `No notes yet`";
    let found =
        verified("click \"Save\"", before, &format!("textbox `Note` + button `Save` disabled\n{rows}"), &outcome);
    let changes: Vec<String> =
        found.changes.iter().map(|change| format!("{:?}: {}", change.kind, change.text)).collect();
    insta::assert_snapshot!(format!("{:?}: {}\n{}", found.verdict, found.summary, changes.join("\n")));
}

fn told(found: &Verification) -> Vec<&str> {
    found.changes.iter().map(|change| change.text.as_str()).collect()
}

#[test]
fn a_fields_result_is_told_once_and_by_its_label() {
    let holds = Outcome { read_back: Some(ReadBack::Holds { value: "Ace".into() }), ..Outcome::default() };
    let before = "text `Maker` + combobox\nlistbox `Parts` value=Bolt\ntextbox `Key` input_type=password";
    let after = "text `Maker` + combobox value=Ace\nlistbox `Parts`\ntextbox `Key` input_type=password value=•••";
    let found = verified("select \"Ace\" from e2", before, after, &holds);
    assert_eq!(found.summary, "The combobox \"Maker\" holds \"Ace\".");
    let others = ["The listbox \"Parts\" now has nothing selected", "The textbox \"Key\" now holds \"••••••••\""];
    assert_eq!(told(&found), others);
}

#[test]
fn a_new_document_is_told_by_its_messages_and_heading() {
    let before = page("button `Go`");
    let sketch = "Navigation\n  link `Home`\ntext `The book was added.`\nheading `Stock`\ntextbox `Find`\ntext `Atlas`";
    let after = Snapshot { document: 2, title: "Books".into(), ..page(sketch) };
    let found = verify::step(&act("click e1", &before), &before, &after, &Outcome::default());
    let went = "Went to \"Books\" (https://shop.example.com/page)";
    assert_eq!(told(&found), [went, "Appeared: \"The book was added.\"", "Appeared: \"Stock\""]);
}
