use tiller_protocol::SiteSettings;
use tiller_rules::{
    site::{self, Site},
    steps,
};

#[test]
fn a_site_covers_its_subdomains_and_no_look_alike() {
    let cases = [
        ("example.com", "https://example.com/a", true),
        ("Example.COM.", "http://shop.example.com:8080/", true),
        ("*.example.com", "wss://live.example.com", true),
        ("https://example.com/sign-in", "https://example.com", true),
        ("example.com:443", "https://example.com", true),
        ("bücher.example", "https://xn--bcher-kva.example", true),
        ("[::1]:8000", "http://[::1]:8000/", true),
        ("[::1]", "http://[::1]:8000/", true),
        ("example.com:443", "http://example.com", false),
        ("example.com", "https://badexample.com", false),
        ("example.com", "https://example.com.evil.test", false),
        ("example.com", "https://example.com@evil.test", false),
        ("shop.example.com", "https://example.com", false),
        ("github.io", "https://stranger.github.io", false),
        ("com", "https://example.com", false),
        ("127.0.0.1:8000", "http://127.0.0.1:8001", false),
        ("example.com", "about:blank", false),
    ];
    for (site, url, covers) in cases {
        assert_eq!(Site::parse(site).expect(site).covers(url), covers, "{site} and {url}");
    }
    for nonsense in ["", "two words", "example.com:port", "example.com:70000"] {
        assert_eq!(Site::parse(nonsense), None);
    }
}

#[test]
fn the_narrowest_saved_site_comes_first() {
    let sites = ["example.com", "other.test", "pay.example.com:443", "pay.example.com"]
        .map(|host| SiteSettings { host: host.into(), ..SiteSettings::default() });
    let hosts: Vec<&str> = site::saved(&sites, "https://pay.example.com/").iter().map(|it| it.host.as_str()).collect();
    assert_eq!(hosts, ["pay.example.com:443", "pay.example.com", "example.com"]);
}

fn named_sites() -> [SiteSettings; 3] {
    [
        ("linear.app", "Linear", Some("https://linear.app/acme")),
        ("mail.test", "Mail", None),
        ("wiki", "Mail Wiki", None),
    ]
    .map(|(host, name, url)| SiteSettings {
        host: host.into(),
        name: Some(name.into()),
        url: url.map(Into::into),
        ..SiteSettings::default()
    })
}

#[test]
fn a_sites_name_in_plain_steps_becomes_their_start_or_a_step() {
    const LINEAR: Option<&str> = Some("https://linear.app/acme");
    let cases = [
        (r#"In Linear, click "New""#, None, LINEAR, r#"click "New""#),
        (r#"please, on LINEAR: click "New""#, None, LINEAR, r#"click "New""#),
        (r#"click "New"; type "a" into Title in Linear."#, None, LINEAR, r#"click "New"; type "a" into Title"#),
        (r#"open Linear and click "New""#, None, None, r#"go to https://linear.app/acme; click "New""#),
        ("Go to mail wiki", None, None, "go to https://wiki"),
        ("read the page; in Mail read the page", None, None, "read the page; go to http://mail.test; read the page"),
        (
            r#"click "A" in Linear, then click "B" in Linear, then click "C" in Mail"#,
            None,
            LINEAR,
            r#"click "A"; click "B"; go to http://mail.test; click "C""#,
        ),
        (r#"in Linear click "A""#, Some("linear.app/7"), Some("linear.app/7"), r#"click "A""#),
        (r#"in Mail click "A""#, Some("linear.app"), Some("linear.app"), r#"go to http://mail.test; click "A""#),
    ];
    let sites = named_sites();
    for (goal, given, start, meant) in cases {
        let placed = steps::place(goal, &sites, given);
        assert_eq!(placed.start.as_deref(), start, "{goal}");
        assert_eq!(steps::parse(&placed.steps), Ok(steps::parse(meant).expect(meant)), "{goal}");
        assert!(!placed.sites.is_empty(), "{goal}");
    }
}

#[test]
fn a_goal_in_prose_starts_at_its_site_unless_it_begins_elsewhere() {
    let cases = [
        ("Which bugs in Linear are mine?", Some("https://linear.app/acme"), 1),
        ("What is new on Mail?", Some("http://mail.test"), 1),
        ("Open Mail and file what Ada sent in Linear", Some("http://mail.test"), 2),
        ("Summarise this page as an issue in Linear", None, 1),
        ("Note the total, then open Mail and send it to Ada", None, 1),
    ];
    let sites = named_sites();
    for (goal, start, named) in cases {
        let placed = steps::place(goal, &sites, None);
        assert_eq!((placed.start.as_deref(), placed.sites.len()), (start, named), "{goal}");
    }
}

#[test]
fn a_link_a_field_or_a_quotation_that_is_called_like_a_site_does_not_name_it() {
    let sites = named_sites();
    let goals = [
        "click on Linear",
        r#"type "Ada" in Mail"#,
        r#"type "see it in Linear" into Note"#,
        r#"click "Send" in "Mail""#,
        r#"click "Send" in Mail settings"#,
        "Draw it in linearity",
        "",
    ];
    for goal in goals {
        let placed = steps::place(goal, &sites, None);
        assert_eq!((placed.steps.as_str(), placed.start, placed.sites.len()), (goal, None, 0));
    }
    assert_eq!(site::named(&sites, " mail  WIKI "), Some(&sites[2]));
    assert_eq!(site::named(&sites, ""), None);
}
