use tiller_protocol::EventBody;

use super::{has, lacks, observe, run, site};

#[track_caller]
fn line_with<'a>(observation: &'a str, text: &str) -> &'a str {
    observation.lines().find(|line| line.contains(text)).unwrap_or_else(|| panic!("{text:?} is not in:\n{observation}"))
}

#[test]
fn controls_come_with_their_role_name_value_and_state() {
    let seen = observe(&site(
        r#"<h1>Profile</h1><p><label>Name <input value=Ada required></label>
        <p><label for=p>Password</label><input id=p type=password value=hunter2>
        <p><span id=s>Size</span><select aria-labelledby=s><option>Small<option selected>Large</select>
        <p><label><input type=checkbox checked> Letters</label><p><button disabled>Save</button>
        <p><button aria-expanded=false aria-label=Options>…</button>"#,
    ));
    has(line_with(&seen, "\"Name\""), &["textbox", "Ada", "required"]);
    has(line_with(&seen, "\"Size\""), &["combobox", "Large", "Small"]);
    has(line_with(&seen, "\"Letters\""), &["checkbox", "checked"]);
    has(line_with(&seen, "\"Save\""), &["button", "disabled"]);
    has(line_with(&seen, "\"Options\""), &["collapsed"]);
    lacks(&seen, &["hunter2"]);
}

#[test]
fn what_a_person_could_not_see_is_left_out() {
    let seen = observe(&site(
        r#"<p>Plain</p><p style="display:none">Aardvark</p><p style="opacity:0">Badger</p>
        <div style="visibility:hidden">Camel <b style="visibility:visible">Revealed</b></div>
        <p style="position:absolute;left:-9999px">Dingo</p><p style="color:white">Egret</p><p style="font-size:0">Ferret</p>
        <p style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Gecko</p>
        <div style="height:0;overflow:hidden"><button>Heron</button></div>
        <details><summary>Folded</summary>Ibis <a href=/x>Jackal</a></details>
        <nav style="position:fixed;left:0;width:200px;transform:translateX(-100%)"><a href=/y>Koala</a></nav>
        <div style="height:0;overflow:hidden"><p style="position:fixed;bottom:0">Escaped</p></div>
        <div style="display:contents"><p>Boxless</p></div><p style="color:white;background:navy">Inverse</p>
        <label>Styled <input type=checkbox style="display:none"></label><input type=hidden value=Lemur>
        <div style="height:40px;overflow:auto"><p style="margin-top:400px">Scrollable</p></div>"#,
    ));
    has(&seen, &["Plain", "Revealed", "Folded", "Escaped", "Boxless", "Inverse", "checkbox \"Styled\"", "Scrollable"]);
    let ghosts = [
        "Aardvark", "Badger", "Camel", "Dingo", "Egret", "Ferret", "Gecko", "Heron", "Ibis", "Jackal", "Koala", "Lemur",
    ];
    lacks(&seen, &ghosts);
}

#[test]
fn clickable_divs_and_icon_buttons_are_found() {
    let site = site(
        r#"<div style="cursor:pointer">By cursor</div><div id=a>By listener</div><div id=b>By property</div>
        <div id=all><p>Only text</p><p>More text</p></div>
        <p><button onclick="did('gear')"><i class="fa fa-gear" style="display:block;width:9px;height:9px"></i></button>
        <p><button><svg width=9 height=9><title>Share</title></svg></button>
        <script>a.addEventListener('click', () => did('listener')); b.onclick = () => {}; all.onclick = () => {}</script>"#,
    );
    let seen = observe(&site);
    has(
        &seen,
        &[
            "clickable \"By cursor\"",
            "clickable \"By listener\"",
            "clickable \"By property\"",
            "gear",
            "button \"Share\"",
        ],
    );
    lacks(line_with(&seen, "Only text"), &["clickable"]);
    run("click \"By listener\"; click the gear icon", &site).succeeded();
    site.saw(&["listener", "gear"]);
}

#[test]
fn a_row_keeps_its_cells_together_and_a_dialog_comes_first() {
    let seen = observe(&site(
        r#"<table><tr><th>Item<th>Price<th></tr><tr><td><div>Kettle</div><td><p>£20</p><td><a href=/k>Edit</a></tr>
        <tr><td>Lamp<td>£35<td><a href=/l>Edit</a></tr></table>
        <dialog id=d><h2>Welcome back</h2><button>Continue</button></dialog><script>d.showModal()</script>"#,
    ));
    has(line_with(&seen, "Kettle"), &["£20", "Edit"]);
    lacks(line_with(&seen, "Kettle"), &["Lamp"]);
    assert!(seen.find("Continue") < seen.find("Kettle"), "{seen}");
    has(&seen.to_lowercase(), &["cover"]);
}

#[test]
fn a_huge_page_is_cut_to_the_budget_and_all_of_it_can_still_be_reached() {
    let site = site(
        r#"<ul id=list onclick="did(event.target.textContent); return false"></ul>
        <script>list.innerHTML = Array.from({length: 4000}, (_, i) => `<li><a href="/${i}">Recipe ${i + 1}</a>`).join('')</script>"#,
    );
    let seen = observe(&site);
    assert!(seen.chars().count() <= 12_000, "{} characters", seen.chars().count());
    has(&seen, &["Recipe 1\"", "find", "scroll"]);
    lacks(&seen, &["Recipe 3900"]);
    run("click \"Recipe 3900\"", &site).succeeded();
    site.saw(&["Recipe 3900"]);
}

#[test]
fn a_ref_stays_with_its_element_until_that_means_something_else() {
    let site = site(
        r#"<p><button onclick="this.parentNode.before(Object.assign(document.createElement('button'), {textContent: 'New'}));
        toggle.textContent = 'Stop'">Add</button><p><button id=toggle>Start</button>"#,
    );
    let output = run("click \"Add\"; expect \"New\"", &site);
    let texts = output.events().into_iter().filter(|event| event.step.is_some()).filter_map(|event| match event.body {
        EventBody::Observation { text, .. } => Some(text),
        _ => None,
    });
    let [before, after] = &texts.collect::<Vec<_>>()[..] else { panic!("two steps: {}", output.stdout) };
    assert_eq!(line_with(before, "\"Add\"").split('"').next(), line_with(after, "\"Add\"").split('"').next());
    assert_ne!(line_with(before, "\"Start\"").split('"').next(), line_with(after, "\"Stop\"").split('"').next());
}

#[test]
fn the_state_of_the_page_is_named() {
    let pages = [
        (
            "<h1>Sign in</h1><form><label>User <input></label><label>Password <input type=password></label><button>Sign in</button></form>",
            "sign-in",
        ),
        ("<h1>One more step</h1><label><input type=checkbox> I'm not a robot</label>", "captcha"),
        (
            "<div role=dialog style='position:fixed;bottom:0'>We use cookies. <button>Accept all</button><button>Reject all</button></div>",
            "cookie banner",
        ),
        ("<main aria-busy=true>One moment</main>", "loading"),
    ];
    for (html, state) in pages {
        has(&observe(&site(html)).to_lowercase(), &[state]);
    }
}

#[test]
fn a_page_that_redefines_everything_is_read_all_the_same() {
    let site = site(
        r#"<form id=tiller><input name=action aria-label=Verb><input name=id aria-label=Key><input name=children aria-label=Kids>
        <input name=childNodes aria-label=Nodes><input name=parentNode aria-label=Parent></form><img name=title alt=""><img name=body alt="">
        <form role=search><input name=children aria-label=Infants style="float:right">
        <input type=hidden name=matches><input type=hidden name=closest><input type=hidden name=contains></form>
        <button onclick="did('pressed')">Press \ud83d</button><script>
        JSON.stringify = Array.from = getComputedStyle = Element.prototype.getBoundingClientRect = () => { throw 1 };
        document.title = 'half \ud83d'; document.querySelector('button').textContent = 'Press \ud83d'</script>"#,
    );
    has(&observe(&site), &["Verb", "Nodes", "Infants", "Press"]);
    run(r#"type "x" into the Parent field; type "2" into the Infants field; click "Press""#, &site).succeeded();
    site.saw(&["pressed"]);
}

#[test]
fn a_drawer_beside_the_page_is_unseen_and_a_popover_in_a_clipped_card_is_seen() {
    let seen = observe(&site(&format!(
        r#"<style>body {{ overflow-x:hidden }}</style><nav style="position:absolute;left:100%;width:200px">Walrus</nav>
        <div style="height:20px;overflow:hidden;transform:scale(1)"><div popover=manual id=menu>Rename</div></div>
        <a href=/post>{} Last words</a><script>menu.showPopover()</script>"#,
        "A long card. ".repeat(40)
    )));
    has(&seen, &["Rename", "Last words"]);
    lacks(&seen, &["Walrus"]);
}
