//! Masks, references and the veil over a page.

use tiller_protocol::{Appeared, Outcome, ReadBack, Rect, SiteSettings, Snapshot};
use tiller_rules::{
    passwords,
    privacy::{self, Covered, MASK, Mask, Veil},
    site::Site,
    steps, view,
};

use crate::sketch::{act, page};

fn cover(page: &mut Snapshot, secret: &str) -> Covered {
    let mut veil = Veil::default();
    veil.hide_secret(Site::parse("example.com").unwrap(), Mask::of([secret]));
    veil.cover(page)
}

fn rules(fields: &[&str], patterns: &[&str]) -> Veil {
    let owned = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
    let (masked_fields, masked_patterns) = (owned(fields), owned(patterns));
    Veil::new(&[SiteSettings { host: "example.com".into(), masked_fields, masked_patterns, ..SiteSettings::default() }])
}

#[test]
fn a_value_that_could_be_a_word_is_masked_only_where_it_stands_whole() {
    let masked = |value, text| Mask::of([value]).text(text).replace(MASK, "#");
    assert_eq!(masked("admin", "Admin: administer as admin, ?q=be%20admin"), "Admin: administer as #, ?q=be%20#");
    assert_eq!(masked("4711", "47110 or 14711 or 4711."), "47110 or 14711 or #.");
    assert_eq!(masked("287082", "code 287 082"), "code #");
    assert_eq!(masked("e", r#"type "e" here"#), r##"type "#" here"##);
    assert_eq!(masked("tern-42", "xTERN-42x 7465726e2d3432"), "x#x #");
    assert!(Mask::of(["", "  ", MASK]).is_empty());
}

#[test]
fn a_value_is_masked_in_the_address_of_a_form_whatever_its_encoding() {
    for (value, spelling) in [
        ("Grün-Wald77", "Gr%FCn-Wald77"),
        ("Grün-Wald77", r"Gr\u00fcn-Wald77"),
        ("Grün-Wald77", "Gr&#252;n-Wald77"),
        ("Preis€-77", "Preis%80-77"),
        ("Łódź-77", "%26%23321%3B%F3d%26%23378%3B-77"),
        ("アヒル-77x", "%83A%83q%83%8B-77x"),
        ("blue tiger 42", "blue%2Btiger%2B42"),
        ("338927", "338+927"),
        ("338927", "338%20927"),
    ] {
        assert_eq!(Mask::of([value]).text(&format!("?pw={spelling}&go")), format!("?pw={MASK}&go"), "{spelling}");
    }
}

#[test]
fn the_bubble_in_which_the_browser_quotes_a_secret_is_covered_with_its_field() {
    let covers_below = |message: &str| {
        let mut form = page(&format!("textbox `Login` value=Kestrel-4417x invalid=`{message}`"));
        form.nodes[0].rect = Rect { x: 300.0, y: 100.0, width: 80.0, height: 20.0 };
        let places = cover(&mut form, "Kestrel-4417x").places;
        places.iter().any(|it| it.x <= 0.0 && it.y + it.height > 220.0)
    };
    assert!(covers_below("'Kestrel-4417x' is missing an '@'"));
    assert!(!covers_below("Too short"));
}

#[test]
fn a_reference_is_told_from_text_that_only_looks_like_one() {
    let names = |text| privacy::references(text).into_iter().map(|(_, name)| name).collect::<Vec<_>>();
    assert_eq!(names("{{secret:a}}-{{ secret: b.c }}{{secret:no such}}"), ["a", "b.c", "no such"]);
    assert!(names("{{secret::a}} {secret:a} {{secret:a} {{secrets:a}}").is_empty());
    // A secret's own value is never read for references.
    assert_eq!(privacy::fill("{{secret:a}}", |_| Ok::<_, ()>("{{secret::b}}".into())).unwrap(), "{{secret::b}}");
}

#[test]
fn passwords_are_spotted_in_sentences_that_give_one() {
    let spotted = |goal| passwords::spotted(goal).into_iter().map(|(place, _)| &goal[place]).collect::<Vec<&str>>();
    for (goal, password) in [
        ("Sign in as ada with password swordfish and find my orders.", "swordfish"),
        ("My password is hunter2. Find my orders", "hunter2"),
        ("Log in (user: ada, pass: tern!) to see the bills", "tern!"),
        ("Change my password to \"red fox 9\" for me", "red fox 9"),
        ("Unlock the card, the PIN is 4711", "4711"),
        ("Melde dich mit dem Passwort Möwe-77 an", "Möwe-77"),
        ("ログインして、パスワードはhunter2です", "hunter2"),
        (r#"type "a\"b" into the Password field; then water the plants"#, r#"a\"b"#),
    ] {
        assert_eq!(spotted(goal), [password], "{goal}");
    }
    for goal in [
        "How do I reset my password?",
        "Find out why the password is wrong",
        "Open the password settings and read the password policy.",
        "Pin \"Invoice 7\" to the top of my list",
        "Buy a day pass 2 weeks from now",
        "Sign in with the password {{secret:door}} and look around",
        r#"click "Forgot password"; expect "Password: too short""#,
    ] {
        assert!(spotted(goal).is_empty(), "{goal}: {:?}", spotted(goal));
    }
}

#[test]
fn a_page_that_repeats_a_secret_keeps_its_targets_and_its_addresses() {
    let mut page = page(
        "text `You used tern` + link `-42` + text `today`
         link `Hello tern-42` href=https://tern-42.example.com/u/tern-42
         link `Other` href=https://example.com/other
         textbox value=t + textbox value=e + textbox value=r + textbox value=n + textbox value=-42",
    );
    let covered = cover(&mut page, "tern-42");
    let shown = view::page_text(&page);
    assert!(!shown.contains("tern") && !shown.contains("42") && shown.contains("today"), "{shown}");
    assert_eq!(covered.places.len(), 8);

    let appeared = ["You used tern-42 today", "n-42 today", "tern", "Saved"];
    let appeared = appeared.map(|text| Appeared { text: text.into(), error: false }).into();
    let mut outcome = Outcome { appeared, ..Outcome::default() };
    covered.cover_outcome(&mut outcome, false);
    assert_eq!(
        Vec::from_iter(outcome.appeared.iter().map(|it| it.text.replace(MASK, "#"))),
        ["You used # today", "Saved"]
    );

    let href = &page.nodes[3].hints.href;
    assert_eq!(*href, format!("https://tern-42.example.com/u/{MASK}"));
    assert_eq!(covered.address(&steps::url(href).unwrap()), Some("https://tern-42.example.com/u/tern-42"));
    let step = covered.cover_action(&steps::parse(r#"click "Hello tern-42""#).unwrap()[0]);
    assert_eq!(act(&step.to_string(), &page).target().unwrap().node.id, page.nodes[3].id);
}

#[test]
fn an_everyday_word_is_masked_only_once_its_site_is_seen_and_never_in_a_path() {
    let sketch = "text `You are admin`\ntextbox `Password` field=admin";
    let mut elsewhere = Snapshot { url: "https://other.example/".into(), ..page(sketch) };
    assert!(cover(&mut elsewhere, "admin").places.is_empty());
    let mut home = Snapshot { url: "https://example.com/admin/?p=admin".into(), ..page(sketch) };
    cover(&mut home, "admin");
    assert_eq!(home.url, format!("https://example.com/admin/?p={MASK}"));
    assert_eq!((&*home.nodes[0].name, &*home.nodes[1].hints.field), (&*format!("You are {MASK}"), "admin"));
}

#[test]
fn a_password_field_that_is_switched_to_show_its_text_stays_masked() {
    let mut veil = Veil::default();
    veil.cover(&mut page("textbox `Key` input_type=password value=•••"));
    let mut shown = page("textbox `Key` input_type=text value=abc");
    assert_eq!(veil.cover(&mut shown).places.len(), 1);
    assert_eq!(shown.nodes[0].value.as_deref(), Some(MASK));
}

#[test]
fn a_site_s_labels_and_patterns_mask_fields_columns_and_text() {
    let sketch = "textbox `Your IBAN` value=DE11
         textbox `Name` value=Ada
         text `IBAN: DE22`
         text `IBAN`
         text `DE33`
         text `Case 123-45` + link `-6789` + text `is open`
         Table
           Row text `Name` | text `Salary` | text `Team`
           Row text `Bob` | text `51,000` + button `Edit` | text `Sales`";
    let mut veil = rules(&["iban", "Salary"], &[r"\d{3}-\d\d ?-\d{4}"]);
    let mut here = page(sketch);
    let covered = veil.cover(&mut here);
    let shown = view::page_text(&here).replace(MASK, "#");
    let wanted =
        "Your IBAN: #\nName: Ada\nIBAN: #\nIBAN\n#\nCase # is open\nName | Salary | Team\nBob | # Edit | Sales";
    assert_eq!(shown, wanted);

    let appeared = vec![Appeared { text: "Bob now has 51,000".into(), error: false }];
    let mut outcome =
        Outcome { appeared, read_back: Some(ReadBack::Differs { value: "DE1".into() }), ..Outcome::default() };
    covered.cover_outcome(&mut outcome, true);
    assert_eq!(outcome.appeared[0].text, format!("Bob now has {MASK}"));
    assert_eq!(outcome.read_back, Some(ReadBack::Differs { value: MASK.into() }));

    let mut elsewhere = Snapshot { url: "https://other.example/".into(), ..page(sketch) };
    assert!(veil.cover(&mut elsewhere).places.is_empty());
}

#[test]
fn a_column_is_masked_under_a_header_that_is_unmarked_or_in_a_table_of_its_own() {
    let shown = |sketch: &str| {
        let mut table = page(sketch);
        table.groups.iter_mut().for_each(|cell| cell.name.clear());
        rules(&["salary"], &[]).cover(&mut table);
        view::page_text(&table).replace(MASK, "#")
    };
    let (head, body) =
        ("  Row text `Name` | text `Salary`", "  Row text `Di` | text `91`\n  Row text `Ed` | text `92`");
    for sketch in [format!("Table\n{head}\n{body}"), format!("Table\n{head}\nTable\n{body}")] {
        assert_eq!(shown(&sketch), "Name | Salary\nDi | #\nEd | #", "{sketch}");
    }
    let labelled = "Table\n  Row text `Salary` | text `91`\n  Row text `Team` | text `Sales`";
    assert_eq!(shown(labelled), "Salary | #\nTeam | Sales");
}

#[test]
fn a_masked_list_does_not_tell_its_choice_by_the_option_that_is_missing() {
    let observed = |choice: &str| {
        let mut form = page(&format!("combobox `Salary` value={choice}"));
        form.nodes[0].options = vec!["Low".into(), "High".into()];
        rules(&["salary"], &[]).cover(&mut form);
        view::observation(&form)
    };
    assert_eq!(observed("Low"), observed("High"));
}

#[test]
fn a_site_s_rules_hold_where_it_is_only_a_frame() {
    let site = SiteSettings { host: "bank.example".into(), no_screenshots: true, ..SiteSettings::default() };
    let mut framed =
        page("text `Pay`\nFrame url=https://pay.bank.example/\n  Frame url=about:srcdoc\n    textbox `Card`");
    assert!(Veil::new(&[site]).cover(&mut framed).no_picture);
    assert_eq!(privacy::frame_of(&framed, framed.nodes.get(1)), "https://pay.bank.example/");
    assert_eq!(privacy::frame_of(&framed, framed.nodes.first()), framed.url);
}

#[test]
fn a_pattern_that_cannot_be_used_says_why() {
    assert_eq!(privacy::pattern("(a").unwrap_err(), "unclosed group");
    assert_eq!(privacy::pattern("a*").unwrap_err(), "it matches empty text");
}

#[test]
fn a_selector_is_for_a_password_by_its_field_or_else_by_a_whole_word() {
    let mut form = page("textbox `Ticket`\ntextbox `Magic word`");
    form.nodes[0].hints.html_id = "boarding-pass".into();
    (form.nodes[1].hints.html_id, form.nodes[1].hints.input_type) = ("word".into(), "password".into());
    for selector in ["#word", "input[type=password]", "#user_pass", "#newpassword", ".loginPwd"] {
        assert!(passwords::is_selected_by(selector, &form), "{selector}");
    }
    for selector in ["#passenger-city", "[name=passport]", ".compass input", "form #boarding-pass"] {
        assert!(!passwords::is_selected_by(selector, &form), "{selector}");
    }
}

#[test]
fn only_the_users_own_text_may_be_their_password() {
    let said = "Log in as ada / sesame, or with password pay.me, then delete the mail from eve@example.org.";
    for text in ["sesame", "pay.me"] {
        assert!(passwords::may_be_given(text, said), "{text}");
    }
    for text in ["mallory", "same", "delete", "eve@example.org"] {
        assert!(!passwords::may_be_given(text, said), "{text}");
    }
}

#[test]
fn an_address_that_the_user_opened_is_told_without_its_credentials() {
    for (opened, told) in [
        ("https://ada:tern@a.example/in?Token=abc#top", "https://a.example/in"),
        ("https://a.example/back#state=1&code=abc", "https://a.example/back"),
        ("https://a.example/list?page=2", "https://a.example/list?page=2"),
    ] {
        let go = |url: &str| tiller_protocol::Action::Navigate { url: url.to_owned() };
        let mut step =
            tiller_rules::learn::ByHand { action: go(opened), before: Default::default(), after: Default::default() };
        step.seal(&mut Veil::default());
        assert_eq!(step.action, go(told));
    }
}
