//! Runs the examples of `docs/language.md`, straight from the page.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use serde_json::json;
use tiller_protocol::{RunResult, Status};
use tiller_tests::{Response, Site, Tiller};

const MANUAL: &str = include_str!("../../../../docs/language.md");

#[track_caller]
fn follow(kind: &str, site: &Site, options: &[&str]) -> RunResult {
    let section = MANUAL.split_once(&format!("## A {kind} workflow")).expect("the section").1;
    let file = section.split("```").nth(1).and_then(|block| block.strip_prefix("yaml")).expect("its example");
    let tiller = Tiller::new();
    super::keep_secret(&tiller, "portal", "open-sesame");
    tiller.import(
        &file.replace("https://portal.example", &site.url("")).replace("https://books.example", &site.other("")),
    );
    let name = file.lines().find_map(|line| line.strip_prefix("name: ")).expect("its name");
    tiller.replay(name, &[options, &["--approve", "all"]].concat()).ended(Status::Succeeded)
}

#[test]
fn linear() {
    let site = Site::empty()
        .page("/reports", "<form action=/report><label>Day <input name=day></label><button>Show</button></form>")
        .page("/report", "<label>Total <input readonly value='$1,234.5'></label>")
        .page(
            "/entry",
            "<form method=post action=/save><label>Amount <input name=a></label><button>Save</button></form>",
        )
        .page("/save", "Saved");
    let yesterday = || jiff::Zoned::now().date().yesterday().unwrap();
    let (before, result) = (yesterday(), follow("linear", &site, &["--set", "account=R&D"]));
    // Midnight may pass meanwhile.
    let asked = &site.requests("/report")[0].query["day"];
    let day = [before, yesterday()].into_iter().find(|day| day.strftime("%d/%m/%Y").to_string() == *asked);
    assert!(result.downloads[0].ends_with(format!("report-{}.pdf", day.expect("yesterday"))));
    assert_eq!(site.requests("/entry")[0].query["account"], "R&D");
    assert_eq!((site.requests("/save")[0].body.as_str(), &result.outputs["total"]), ("a=1234.50", &json!(1234.5)));
}

#[test]
fn laddered() {
    let tries = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&tries);
    let form =
        "<form method=post action=/file><label>Reference <input name=r></label><button>File claim</button></form>";
    let site = Site::empty().page("/claims", form).route("/file", move |request| {
        let filed = format!("Claim {} is filed", &request.body[2..]);
        Response::html(if counted.fetch_add(1, Ordering::SeqCst) == 0 { "Try again later" } else { &filed })
    });
    follow("laddered", &site, &["--set", "reference=C7"]);
    assert_eq!((tries.load(Ordering::SeqCst), site.requests("/file")[1].body.as_str()), (2, "r=C7"));
}

#[test]
fn conditional() {
    let wall = "<title>Sign in</title><form method=post><label>Password <input type=password name=p></label><button>Sign in</button></form>";
    let list = r#"<title>Invoices</title><table><caption>Invoices</caption><thead><tr><th>Invoice<th>Total<th>Action<tbody id=rows></table>
        <button id=more onclick="add()">More</button><script>
        const all = [['A-1', '$99.00'], ['A-2', '$1,000.00'], ['A-3', '$250.10']];
        function add() {
            const [id, total] = all.shift();
            rows.insertRow().innerHTML = `<td>${id}<td>${total}<td><button onclick="report('${id}'); this.textContent = 'Flagged'">Flag</button>`;
            more.hidden = !all.length;
        }
        add()</script>"#;
    let site = Site::empty()
        .route("/invoices", move |request| Response::html(if request.body == "p=open-sesame" { list } else { wall }));
    assert_eq!(follow("conditional", &site, &[]).outputs["flagged"], 2);
    site.saw(&["A-2", "A-3"]);
}
