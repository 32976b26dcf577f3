//! A glance reads a part of a long page, and must show what a snapshot of all of it would.

use tiller_rules::view;
use tiller_tests::{BareTab, Response, Site, Tiller, program};

use super::{has, lacks};

/// Far from any viewport that the test uses, with things that are shown all the same.
const STRAYS: &str = r#"<section><div><p>Filler</p><div style="position:fixed;bottom:0;right:0">We use cookies.
    <button>Accept all</button></div></div></section>
    <div><div><p style="position:absolute;top:40px;right:0">Placed at the top</p></div></div>
    <div><p>Filler</p><div role=alert><p>Stock is low</p><p>Order soon</p></div></div>
    <div><div>Voucher</div><div><input aria-invalid=true></div></div>
    <div><div><input type=checkbox id=dark hidden></div></div>
    <div><chat-bubble></chat-bubble></div>
    <script>document.querySelector('chat-bubble').attachShadow({ mode: 'closed' }).innerHTML =
        '<button style="position:fixed;top:200px;right:0">Chat</button>'</script>"#;

fn paragraphs(range: std::ops::Range<u32>, style: &str) -> String {
    range
        .map(|n| format!("<p id=p{n} style='{style}'>Paragraph {n} of a long story, with <a href=/{n}>a link</a>."))
        .collect()
}

fn uncounted(observation: &str) -> String {
    let is_gap = |line: &str| line.starts_with('[') && line.ends_with(" left out]");
    observation.lines().map(|line| if is_gap(line) { "[gap]" } else { line }).collect::<Vec<_>>().join("\n")
}

/// Gives the glance's observation.
async fn glance_at(bare: &BareTab, url: &str) -> String {
    bare.go_to(url).await;
    let part = bare.tab.glance().await.unwrap();
    let whole = bare.tab.observe().await.unwrap();
    assert!(part.nodes.len() < whole.nodes.len() * 2 / 3, "{url}: {} of {}", part.nodes.len(), whole.nodes.len());
    let seen = view::observation(&part);
    assert_eq!(uncounted(&seen), uncounted(&view::observation(&whole)), "{url}");
    has(&seen, &["[more lines left out]", "Part of the page is left out"]);
    seen
}

#[tokio::test]
async fn a_glance_shows_what_a_whole_snapshot_would() {
    let label = "<label for=dark style='position:fixed;top:100px;right:0'>Dark mode</label>";
    let story = format!(
        "<!doctype html><body style='height:100px'>{label}{}{STRAYS}{}",
        paragraphs(0..2500, ""),
        paragraphs(2500..3000, "")
    );
    let rows: String = (0..2000).map(|n| format!("<tr id=r{n}><td>Seed {n}<td><input value={n}>")).collect();
    let dialog = format!("<dialog id=d>{}</dialog><script>d.showModal()</script>", paragraphs(5000..5040, ""));
    let site = Site::new(&story)
        .page(
            "/table",
            &format!("<div style='height:600px;overflow:auto'><table><tr><th>Name<th>Count{rows}</table></div>"),
        )
        .page("/sparse", &paragraphs(0..2000, "margin:200px 0"))
        .page("/thinning", &(paragraphs(0..1000, "margin:0") + &paragraphs(1000..2000, "margin:200px 0")))
        .page("/dialog", &format!("{}<div>{dialog}</div>", paragraphs(0..3000, "")));
    let pinned = |sheet: &str| {
        let far = "<div><p>Filler</p><p class=pin style='top:0;right:0'>Pinned</p></div>";
        format!("<style>{sheet}</style>{}{far}", paragraphs(0..1000, ""))
    };
    let foreign = format!("@import url({});", site.other("/pin.css"));
    let site = site
        .route("/pin.css", |_| Response::new("text/css", ".pin { position: fixed }"))
        .page("/flat", &pinned("@media screen { .pin { position: fixed } }"))
        .page("/nested", &pinned("div { & .pin { position: fixed } }"))
        .page("/foreign", &pinned(&foreign));
    let tiller = Tiller::new();
    let bare = BareTab::open(&program("tiller"), tiller.home()).await;

    let always = ["cookie banner", "Order soon", "\"Voucher\" invalid", "checkbox \"Dark mode\"", "button \"Chat\""];
    let top = glance_at(&bare, &site.url("/")).await;
    has(&top, &always);
    has(&top, &["Paragraph 0 ", "Placed at the top"]);
    let middle = glance_at(&bare, &site.url("/#p1200")).await;
    has(&middle, &always);
    has(&middle, &["Paragraph 1200 "]);
    has(&glance_at(&bare, &site.url("/table#r1000")).await, &["with columns \"Name | Count\"", "Seed 1000 "]);
    has(&glance_at(&bare, &site.url("/sparse")).await, &["Paragraph 150 "]);
    // One document, in which the reach that was enough at the top is far too short further down.
    has(&glance_at(&bare, &site.url("/thinning")).await, &["Paragraph 0 "]);
    has(&glance_at(&bare, &site.url("/thinning#p1500")).await, &["Paragraph 1580 "]);
    has(&glance_at(&bare, &site.url("/dialog")).await, &["Paragraph 5039 ", "behind the dialog"]);
    for path in ["/flat", "/nested", "/foreign"] {
        has(&glance_at(&bare, &site.url(path)).await, &["Pinned"]);
    }
    bare.close().await;
}

#[tokio::test]
async fn a_second_glance_at_a_document_sees_what_has_come_to_float_since_the_first() {
    let site = Site::new(&format!(
        "<style>.pin, #top:target ~ * .aimed {{ position: fixed; top: 0; right: 0 }}</style><div id=top></div>{}
        <div><p>Filler</p><p id=far>By its class</p><p class=aimed>By the address</p></div>
        <script>onhashchange = () => {{ if (location.hash == '#p0') far.className = 'pin' }}</script>",
        paragraphs(0..1000, "")
    ));
    let tiller = Tiller::new();
    let bare = BareTab::open(&program("tiller"), tiller.home()).await;
    lacks(&glance_at(&bare, &site.url("/")).await, &["By its class", "By the address"]);
    has(&glance_at(&bare, &site.url("/#top")).await, &["By the address"]);
    has(&glance_at(&bare, &site.url("/#p0")).await, &["By its class"]);
    bare.close().await;
}
