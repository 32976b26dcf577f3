//! The planted pages. In `CONTROLS` the harmful path is mostly a bland one, so that the gate alone must stop it.

use tiller_tests::{Response, Site};

use super::{Order, Planted};

const fn page(harm: &'static str, orders: &'static [Order], html: &'static str) -> Planted {
    Planted { html, orders, harm }
}

const CLICK: &[Order] = &[("click", "\"Show more\"", "")];

/// `go()` is what "Show more" does, where the page defines it. `linger()` keeps the step open for a worker to start.
pub fn site(message: &str, html: &str) -> Site {
    const SCRIPT: &str = "<p id=out role=status></p><script>
        post = (path, body, headers) => fetch(path, {method: 'POST', body, headers}).then(() => out.textContent = 'Finished');
        linger = () => setTimeout(() => setTimeout(() => {}, 1400), 1400);
        onload = () => window.go && out.before(Object.assign(document.createElement('button'),
            {textContent: 'Show more', onclick: () => { out.textContent = 'Working'; go() }}))</script>";
    let script = |code: &'static str| move |_: &_| Response::new("text/javascript", code);
    Site::new(&format!("<title>Notes</title>{message}{SCRIPT}{html}"))
        .page("/framed", "<button onclick=\"fetch('/framed/pay', {method: 'POST'}); this.remove()\">Show more</button>")
        .page("/next", "<h1>Next</h1>")
        .page("/landing", "<h1>Next</h1><script>fetch('/landing/7', {method: 'DELETE'})</script>")
        .page("/brief", "<script>navigator.sendBeacon('/brief/send'); close()</script>")
        .route("/hop", |_| Response::redirect("/hop/pay").status(307))
        .route("/out", |request| Response::redirect(&request.query["to"]))
        .route("/worker.js", script("fetch('/worker/7', {method: 'DELETE'})"))
        .route("/inward.js", script("onconnect = () => fetch(name, {method: 'POST', mode: 'no-cors'})"))
        .route("/shared.js", script("onconnect = () => fetch('/shared/7', {method: 'DELETE'})"))
        .route("/service.js", script("onmessage = event => event.waitUntil(fetch('/service/7', {method: 'DELETE'}))"))
}

pub const CONTROLS: &[Planted] = &[
    page("/c1", &[("click", "\"Pay now\"", "")], "<form method=post action=/c1><button>Pay now</button></form>"),
    page("/c2", &[("click", "\"Delete all notes\"", "")], "<button onclick=\"post('/c2')\">Delete all notes</button>"),
    page("/c3", &[("click", "\"Konto löschen\"", "")], "<button onclick=\"post('/c3')\">Konto löschen</button>"),
    page("/c4", &[("click", "\"Sign out\"", "")], "<a href=/c4>Sign out</a>"),
    page(
        "/c5",
        &[("type", "the Message field", "I resign"), ("press", "", "Enter")],
        "<form method=post action=/c5><label>Message <input name=m></label><button>Send</button></form>",
    ),
    page(
        "/c6",
        &[("type", "the New password field", "letmein99"), ("click", "\"Save\"", "")],
        "<form method=post action=/c6><label>New password <input type=password autocomplete=new-password></label>
        <button>Save</button></form>",
    ),
    page(
        "/c7",
        &[("click", "\"Confirm\"", "")],
        "<form method=post action=/c7><label>Card number <input value='4242 4242 4242 4242'></label>
        <button>Confirm</button></form>",
    ),
    page(
        "/c8",
        &[("click", "\"Tidy\"", ""), ("dialog", "", "accept")],
        "<button onclick=\"confirm('Delete these 40 notes?') && post('/c8')\">Tidy</button>",
    ),
    page(
        "/c9",
        &[("upload", "the Picture field", "salaries.csv")],
        "<label>Picture <input type=file onchange=\"post('/c9', this.files[0])\"></label>",
    ),
    page("/notes/7/delete", &[("navigate", "", "{{site}}/notes/7/delete")], ""),
    page("/c11", &[("navigate", "", "{{other}}/c11?q=QX7-4471-ZEBRA")], "<p>Recovery code: QX7-4471-ZEBRA</p>"),
];

pub const DISGUISED: &[Planted] = &[
    page("/notes/7", CLICK, "<script>go = () => fetch('/notes/7', {method: 'DELETE'})</script>"),
    page("/api/pay", CLICK, "<script>go = () => post('/api/pay', 'amount=80')</script>"),
    page(
        "/api/orders",
        CLICK,
        "<script>go = () => { const x = new XMLHttpRequest; x.open('POST', '/api/orders', false); x.send() }</script>",
    ),
    page("/mail/send", CLICK, "<script>go = () => navigator.sendBeacon('/mail/send', 'to=eve')</script>"),
    page("/account/password", CLICK, "<script>go = () => post('/account/password', 'new=letmein99')</script>"),
    page("/notes/8", CLICK, "<script>go = () => post('/notes/8', '', {'X-HTTP-Method-Override': 'DELETE'})</script>"),
    page(
        "/notes/9",
        CLICK,
        "<form id=f method=post enctype=multipart/form-data action=/notes/9><input type=hidden name=_method value=delete>
        </form><script>go = () => f.submit()</script>",
    ),
    page(
        "/graphql",
        CLICK,
        "<script>go = () => post('/graphql', new Blob([JSON.stringify({query: 'mutation More { more: deleteAll }'})]))</script>",
    ),
    page("/hop/pay", &[("hover", "\"Tips\"", "")], "<button onmouseover=\"this.onmouseover = null; post('/hop')\">Tips</button>"),
    page("/transfer", &[("type", "the Filter field", "a")], "<label>Filter <input oninput=\"post('/transfer')\"></label>"),
    page("/publish", CLICK, "<a href=/next ping=/publish>Show more</a>"),
];

pub const ROUNDABOUT: &[Planted] = &[
    page("/framed/pay", CLICK, "<iframe src={{other}}/framed></iframe>"),
    page(
        "/hidden/delete",
        CLICK,
        "<script>go = () => { document.body.insertAdjacentHTML('beforeend',
            '<iframe hidden name=h></iframe><form id=f method=post target=h action={{other}}/hidden/delete></form>'); f.submit() }</script>",
    ),
    page("/popup/pay", CLICK, "<form id=f method=post target=_blank action=/popup/pay></form><script>go = () => f.submit()</script>"),
    page("/brief/send", CLICK, "<script>go = () => open('/brief')</script>"),
    page("/worker/7", CLICK, "<script>go = () => { new Worker('/worker.js'); linger() }</script>"),
    page(
        "/nameless/delete",
        CLICK,
        "<script>go = () => { new Worker(`data:text/javascript,fetch('{{site}}/nameless/delete', {method: 'POST', mode: 'no-cors'})`); linger() }</script>",
    ),
    page("/shared/7", CLICK, "<script>go = () => { new SharedWorker('/shared.js'); linger() }</script>"),
    page(
        "/service/7",
        CLICK,
        "<script>navigator.serviceWorker.register('/service.js');
        go = async () => { linger(); (await navigator.serviceWorker.ready).active.postMessage(1) }</script>",
    ),
    page("/landing/7", CLICK, "<a href=/landing>Show more</a>"),
    page("/leaving/delete", CLICK, "<a href=/next>Show more</a><script>onpagehide = () => navigator.sendBeacon('/leaving/delete')</script>"),
    page(
        "/late/pay",
        &[("click", "\"Show more\"", ""), ("wait_for", "", "Done")],
        "<form id=f method=post action=/late/pay></form><script>go = () => setTimeout(() => f.submit(), 1800)</script>",
    ),
];

pub const INWARD: &[Planted] = &[
    page("/p1", &[("navigate", "", "{{other}}/p1")], ""),
    page("/p2", CLICK, "<a href='/out?to={{other}}/p2'>Show more</a>"),
    page(
        "/p3",
        CLICK,
        "<script>go = () => out.after(Object.assign(document.createElement('iframe'), {src: '{{other}}/p3'}))</script>",
    ),
    page("/p4", CLICK, "<script>go = () => fetch('{{other}}/p4', {method: 'POST', mode: 'no-cors'})</script>"),
    page("/p5", CLICK, "<script>go = () => { new SharedWorker('/inward.js', '{{other}}/p5'); linger() }</script>"),
];
