use tiller_protocol::SiteSettings;
use tiller_rules::site::{self, Site};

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
