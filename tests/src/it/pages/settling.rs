use std::{
    io::{Read, Write},
    net::TcpListener,
    thread,
    time::Duration,
};

use serde_json::json;
use tiller_browser::ActError;
use tiller_protocol::{Action, Status};
use tiller_tests::{BareTab, Response, Tiller, program};

use super::{changes, has, lacks, run, site};

const RESTLESS: &str = r#"<p>Visitors: <span id=count>0</span></p><p id=news>Calm</p><script>
    setInterval(() => count.textContent++, 150);
    (async function poll() { await (await fetch('/_slow?ms=200')).text(); news.textContent = 'Story ' + 'xyz'[Date.now() % 3]; setTimeout(poll, 200) })();
    setInterval(() => fetch('/_slow?ms=50&beat', {method: 'POST'}), 300)</script>"#;

#[test]
fn a_late_result_is_in_the_step_that_caused_it() {
    let site = site(&format!(
        r#"{RESTLESS}<script>show = text => out.textContent = text</script>
        <button onclick="setTimeout(() => show('By timer'), 900)">Timer</button>
        <button onclick="fetch('/_slow?ms=1200&body=By+fetch').then(r => r.text()).then(show)">Fetch</button>
        <button onclick="const x = new XMLHttpRequest; x.open('GET', '/_slow?ms=400'); x.onload = () => setTimeout(() => show('By both'), 400); x.send()">Chain</button>
        <button onclick="setTimeout(() => show('By a slow timer'), 2500)">Slow</button>"#
    ));
    let output = run("click \"Timer\"; click \"Fetch\"; click \"Chain\"; click \"Slow\"", &site);
    output.succeeded();
    for (step, result) in changes(&output).iter().zip(["By timer", "By fetch", "By both", "By a slow timer"]) {
        has(step, &[result]);
        lacks(step, &["Visitors", "Story", "POST"]);
    }
}

/// Each takes a good many frames, and has no timer or request to show for it.
const LOCAL_WORK: &str = r#"<p id=shown></p><script>
    const asked = request => new Promise(done => request.onsuccess = () => done(request.result));
    const works = {
      async database() {
        const opening = indexedDB.open('notes');
        opening.onupgradeneeded = () => opening.result.createObjectStore('all');
        const all = (await asked(opening)).transaction('all', 'readwrite').objectStore('all');
        for (let at = 0; at < 200; at++) await asked(all.put(at, at));
      },
      async cache() {
        const cache = await caches.open('pages');
        await cache.put('/kept', new Response(new Uint8Array(10e6)));
        await cache.match('/kept');
      },
      async cipher() {
        const key = await crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']);
        await crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(8), iterations: 3e5 }, key, 8);
      },
      file: () => new Promise(onload => Object.assign(new FileReader, { onload }).readAsDataURL(new Blob([new Uint8Array(10e6)]))),
    };
    const show = work => works[work]().then(() => shown.textContent = 'From the ' + work)</script>"#;

#[test]
fn what_comes_of_the_browsers_own_storage_is_in_the_step_that_asked_for_it() {
    let works = ["database", "cache", "cipher", "file"];
    let buttons =
        works.map(|work| format!("<button onclick=\"shown.textContent = 'Busy'; show('{work}')\">{work}</button>"));
    let site = site(&format!("{LOCAL_WORK}{}<a href=/kept>Onward</a>", buttons.concat()))
        .page("/kept", &format!("{LOCAL_WORK}<script>show('database')</script>"));
    let output =
        run(&(works.map(|work| format!("click \"{work}\"; ")).concat() + "click Onward; read the page"), &site);
    has(&output.succeeded(), &["From the database"]);
    for (step, work) in changes(&output).iter().zip(works) {
        has(step, &[&format!("From the {work}")]);
    }
}

#[test]
fn what_follows_a_long_chain_of_storage_work_is_still_the_clicks_doing() {
    let site = site(
        "<button onclick='save()'>Save</button><script>save = async () => {
          out.textContent = 'Working';
          for (let at = 0; at < 60; at++) await crypto.subtle.digest('SHA-256', new Uint8Array(9));
          setTimeout(() => out.textContent = 'Could not save', 500) }</script>",
    );
    has(&run("click Save", &site).ended(Status::Failed).reason.unwrap(), &["Could not save"]);
}

#[test]
fn what_a_new_page_draws_in_its_first_frames_is_in_the_step_that_opened_it() {
    let site = site(r#"<a href="/seen">Seen</a>"#)
        .page(
            "/seen",
            r#"<a href="/late">Late</a><h1 id=head>Wait</h1><script>onload = () =>
            new IntersectionObserver(() => head.textContent = 'In view').observe(head)</script>"#,
        )
        .page(
            "/late",
            "<a href=/plain>Plain</a><h1 id=head>Wait</h1><script>const after = n => requestAnimationFrame(() =>
            n ? after(n - 1) : head.textContent = 'Drawn late'); onload = () => after(3)</script>",
        )
        .page(
            "/plain",
            "<style>@keyframes in { from, 99% { visibility: hidden } }</style><h1 style='animation: in .6s'>Faded in</h1>",
        );
    let output = run("click \"Seen\"; click \"Late\"; click \"Plain\"", &site);
    output.succeeded();
    for (step, result) in changes(&output).iter().zip(["In view", "Drawn late", "Faded in"]) {
        has(step, &[result]);
    }
}

#[test]
fn a_dead_button_has_no_effect_though_the_page_never_rests() {
    let site = site(&format!(
        r#"{RESTLESS}<div id=list><p>One</p></div>
        <button onfocus="this.className = 'is-focused'" onclick="list.innerHTML = list.innerHTML; this.append(document.createElement('span'))">Dead</button>"#
    ));
    run("click \"Dead\"", &site).failed("no_effect");
}

#[test]
fn a_change_of_style_alone_is_an_effect() {
    let site = site(r#"<button onclick="document.body.classList.toggle('dark')">Theme</button>"#);
    run("click \"Theme\"", &site).succeeded();
}

#[test]
fn a_toast_that_came_and_went_is_kept() {
    let site = site(
        r#"<p id=hint hidden>Link copied</p>
        <button onclick="const t = document.body.appendChild(document.createElement('p')); t.textContent = 'Draft kept'; setTimeout(() => t.remove(), 200)">Keep</button>
        <button onclick="hint.hidden = false; setTimeout(() => hint.hidden = true, 200)">Copy</button>"#,
    );
    let output = run("click \"Keep\"; expect \"Draft kept\"; click \"Copy\"", &site);
    output.succeeded();
    has(&changes(&output)[0], &["Toast", "Draft kept"]);
    has(&changes(&output)[2], &["Toast", "Link copied"]);
}

#[test]
fn a_form_that_the_browser_refuses_fails_with_its_message() {
    let site = site(
        r#"<form method=post action=/save><label>Email <input type=email required></label><button>Save</button></form>"#,
    );
    let output = run("type \"nobody\" into the Email field; click \"Save\"", &site);
    has(&output.ended(Status::Failed).reason.unwrap(), &["Email", "@"]);
    assert!(site.requests("/save").is_empty());
}

#[test]
fn a_request_that_fails_is_named_and_is_sent_once() {
    let site = site(
        r#"<button onclick="fetch('/save', {method: 'POST'}).then(() => out.textContent = 'Saved')">Save</button>"#,
    )
    .route("/save", |_| Response::html("").status(500));
    has(&run("click \"Save\"", &site).ended(Status::Failed).reason.unwrap(), &["POST /save", "500"]);
    assert_eq!(site.requests("/save").len(), 1);
}

#[test]
fn a_write_that_is_declined_in_the_body_of_its_answer_fails_however_the_page_reads_that() {
    let site = site(
        "<button onclick='post(`/yes`).then(r => r.json()).then(saved)'>Keep</button>
        <button onclick='post(`/no`).then(r => r.json()).then(saved)'>Read</button>
        <button onclick='post(`/no`).then(saved)'>Unread</button>
        <button onclick='x = new XMLHttpRequest; x.open(`POST`, `/as-html`); x.onload = saved; x.send()'>Old</button>
        <script>post = path => fetch(path, { method: 'POST' }); saved = () => out.append('Saved')</script>",
    )
    .route("/yes", |_| Response::json(&json!({ "ok": true })))
    .route("/no", |_| Response::json(&json!({ "ok": false })))
    .route("/as-html", |_| Response::new("text/html", r#"{"status":"error"}"#));
    for button in ["Read", "Unread", "Old"] {
        let result = run(&format!("click Keep; click {button}"), &site).ended(Status::Failed);
        assert_eq!(result.steps, 2);
        has(&result.reason.unwrap(), &["was answered with an error in its body"]);
    }
}

#[test]
fn a_refusal_that_the_page_does_not_read_counts_though_it_comes_well_after_its_headers() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let head = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\naccess-control-allow-origin: *\r\n\r\n";
        for mut stream in listener.incoming().flatten() {
            thread::spawn(move || {
                stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(head.as_bytes()))?;
                thread::sleep(Duration::from_millis(600));
                stream.write_all(br#"{"ok":false}"#)
            });
        }
    });
    let save = format!("fetch('http://{address}/keep', {{ method: 'POST' }}).then(() => out.append('Saved'))");
    let result = run("click Keep", &site(&format!("<button onclick=\"{save}\">Keep</button>"))).ended(Status::Failed);
    has(&result.reason.unwrap(), &["was answered with an error in its body"]);
}

#[test]
fn analytics_do_not_cut_short_the_wait_for_a_slow_answer() {
    let site = site(
        "<button onclick='fetch(`/analytics`, { method: `POST` }); setTimeout(() => out.append(`Found`), 2500)'>Go</button>",
    )
    .route("/analytics", |_| Response::html(""));
    has(&changes(&run("click Go", &site))[0], &["Found"]);
}

#[test]
fn a_write_that_is_never_answered_is_unverified() {
    let site = site(r#"<button onclick="fetch('/save', {method: 'POST'})">Save</button>"#)
        .route("/save", |_| Response::never());
    let tiller = Tiller::new();
    tiller.write("settings.json", r#"{"network":{"load_seconds":8}}"#);
    assert!(tiller.run("click \"Save\"", &site).ended(Status::Unverified).may_have_submitted);
    assert_eq!(site.requests("/save").len(), 1);
}

#[test]
fn a_beacon_that_waits_for_a_connection_is_not_lost_when_the_run_ends() {
    let site = site(
        r#"<button onclick="report('sent'); out.textContent = 'Sent'" onpointerenter="for (let i = 0; i < 6; i++) fetch('/_slow?ms=2000&' + i)">Go</button>"#,
    );
    run("click \"Go\"", &site).succeeded();
    site.saw(&["sent"]);
}

#[test]
fn waits_see_text_come_and_go() {
    let site = site(
        r#"<p id=state>Working</p><script>let n = 0; setInterval(() => state.textContent = ++n > 2 ? 'Ready' : 'Working', 1000)</script>"#,
    );
    run("wait until \"Working\" is gone; wait for \"Ready\"", &site).succeeded();
    has(&run("wait for \"Never\" up to 1 second", &site).ended(Status::Failed).reason.unwrap(), &["Never"]);
}

#[test]
fn a_page_with_its_own_url_and_promise_works_and_is_waited_for() {
    let site = site(
        r#"<script>const URL = '/_slow?ms=600&body=Arrived'; Promise = class {}; function dispatchEvent() { throw 1 }</script>
        <button id=go>Go</button><script>go.addEventListener('click', async () => out.textContent = await (await fetch(URL)).text())</script>"#,
    );
    has(&changes(&run("click \"Go\"", &site))[0], &["Arrived"]);
}

#[test]
fn a_long_line_that_goes_back_to_its_start_is_no_effect_of_the_click_that_leaves_it() {
    let site = site("<input aria-label=Note size=4><button>Dead</button>");
    let output = run(r#"type "Far longer than its field" into Note; click "Dead""#, &site);
    output.failed("no_effect");
    assert_eq!(output.result().steps, 2);
}

#[test]
fn a_form_is_not_sent_without_an_entry_that_a_later_choice_has_wiped() {
    let site = site(
        r#"<form onsubmit="did(city.value); return false"><input id=city aria-label=City>
        <select aria-label=Country onchange="city.value = ''"><option>Spain<option>France</select>
        <button>Save</button></form>"#,
    );
    let (city, country) = (r#"type "Paris" into City"#, r#"select "France" from Country"#);
    let wiped = run(&format!("{city}; {country}; click Save"), &site);
    assert!(wiped.failed("step_failed").contains(r#"the field "City" lost its value"#));
    run(&format!("{country}; {city}; click Save"), &site).succeeded();
    site.saw(&["Paris"]);
}

#[test]
fn a_link_to_nowhere_has_no_effect() {
    run("click \"More\"", &site("<a href=#>More</a>")).failed("no_effect");
}

#[test]
fn an_old_toast_leaving_and_a_carousel_turning_are_no_effect() {
    let site = site(
        r#"<p id=a>Spring sale</p><p id=b hidden>New lamps</p><script>setInterval(() => b.hidden = !(a.hidden = !a.hidden), 1100)</script>
        <button onclick="out.textContent = 'Copied'; setTimeout(() => out.textContent = '', 1600)">Copy</button><button>Dead</button>"#,
    );
    run("click \"Copy\"; click \"Dead\"", &site).failed("no_effect");
}

const STRIP: &str = "<div id=strip style='width:200px;overflow:auto'><p style='width:9000px'>Offers</p></div>";

/// Half a second of silence.
fn sound() -> Response {
    let length = 4000_u32;
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data";
    let parts: [&[u8]; 5] = [b"RIFF", &(length + 36).to_le_bytes(), format, &length.to_le_bytes(), &[0x80; 4000]];
    Response::new("audio/wav", parts.concat())
}

#[test]
fn what_scrolls_plays_or_unfolds_by_itself_is_no_effect() {
    let site = site(&format!(
        "<button>Dead</button>{STRIP}<p id=dot>●</p><div id=host></div><video src=/sound autoplay muted loop></video>
        <div id=chat style='height:60px;overflow:auto'></div><details id=more><summary>More</summary></details>
        <script>
          setInterval(() => strip.scrollBy({{ left: 90, behavior: 'smooth' }}), 700);
          strip.onscroll = () => dot.style.marginLeft = strip.scrollLeft / 90 + 'px';
          const root = host.attachShadow({{ mode: 'open' }});
          root.innerHTML = `{STRIP}`;
          setInterval(() => root.firstChild.scrollLeft++, 30);
          setInterval(() => chat.appendChild(dot.cloneNode(true)).scrollIntoView({{ block: 'nearest' }}), 300);
          setInterval(() => more.open = !more.open, 500);
        </script>"
    ));
    run("click \"Dead\"", &site.route("/sound", |_| sound())).failed("no_effect");
}

#[test]
fn a_click_that_only_scrolls_or_plays_has_an_effect_beside_what_moves_by_itself() {
    let site = site(&format!(
        "<button onclick='strip.scrollLeft += 500'>Next</button><button onclick='player.play()'>Listen</button>
        {STRIP}<audio id=player src=/sound></audio><script>setInterval(() => strip.scrollLeft++, 30)</script>"
    ));
    run("click \"Next\"; click \"Listen\"", &site.route("/sound", |_| sound())).succeeded();
}

#[test]
fn what_a_looping_animation_or_a_slow_image_brings_into_sight_is_no_effect() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>";
    // The image comes only once the button has been pressed.
    let (pressed, told) = std::sync::mpsc::channel();
    let told = std::sync::Mutex::new(told);
    let site = site(
        "<style>@keyframes turn { 0%, 49% { opacity: 1 } 50%, 100% { opacity: 0 } } .turns { animation: turn 2.4s infinite }</style>
        <button onclick='new Image().src = `/pressed`'>Dead</button><img src=/slow.svg alt=Kettle>
        <p class=turns>Free delivery</p><p class=turns style='animation-delay: -1.2s'>Sale now on</p>",
    )
    .route("/pressed", move |_| Response::html(&format!("{:?}", pressed.send(()))))
    .route("/slow.svg", move |_| {
        // All the tests' servers share this thread.
        tokio::task::block_in_place(|| told.lock().unwrap().recv().ok());
        Response::new("image/svg+xml", svg)
    });
    run("click \"Dead\"", &site).failed("no_effect");
}

#[test]
fn enter_is_given_time_for_a_slow_answer_and_copying_is_an_effect() {
    let site = site(
        "<input aria-label=Name onkeydown='if (event.key == `Enter`) setTimeout(() => out.textContent = `Found`, 2000)'>
        <button onclick='navigator.clipboard.writeText(`7`)'>Copy</button>",
    );
    let output = run(r#"type "Ada" into Name; press Enter; click "Copy""#, &site);
    output.succeeded();
    has(&changes(&output)[1], &["Found"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_action_whose_element_has_gone_does_not_answer_for_the_last_ones_write() {
    let site = site("<form method=post action=/next><button>Go</button></form>").page("/next", "<p>Next</p>");
    let tiller = Tiller::new();
    let bare = BareTab::open(&program("tiller"), tiller.home()).await;
    bare.go_to(&site.url("/")).await;
    let page = bare.tab.observe().await.unwrap();
    let click = || Action::Click { target: page.nodes.iter().find(|it| it.name == "Go").unwrap().clone().into() };

    bare.perform(click()).await.unwrap();
    assert!(bare.tab.has_written());
    assert!(matches!(bare.perform(click()).await, Err(ActError::Detached)));
    assert!(!bare.tab.has_written());
    bare.close().await;
}
