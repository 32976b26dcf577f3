//! Does one job at one size, and prints its best time in milliseconds. `scripts/bench/growth` runs this.
//!
//! It then waits for its input to end, so that its memory can be read.

use std::{
    error::Error,
    hint::black_box,
    io,
    path::Path,
    time::{Duration, Instant},
};

use serde_json::json;
use tempfile::TempDir;
use tiller_agent::likeliest;
use tiller_protocol::{Action, Outcome, RunId, Snapshot, Target};
use tiller_rules::{
    locate::{self, Purpose, Resolution},
    predict::{History, Order},
    verify, view,
};
use tiller_store::{Store, predictions::Transition};
use tiller_tests::{BareTab, Site};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TRIES: usize = 5;

#[tokio::main]
async fn main() -> Result<()> {
    let [_, job, size, tiller] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a job, a size and the program tiller".into());
    };
    let (size, home) = (size.parse()?, TempDir::new()?);
    let time = match job.as_str() {
        "history" => history(&Store::open(home.path())?, size).await?,
        "transitions" => transitions(&Store::open(home.path())?, size).await?,
        job => {
            let bare = BareTab::open(Path::new(tiller), home.path()).await;
            let time = on_page(job, &bare, size).await;
            bare.close().await;
            time?
        }
    };
    println!("{}", time.as_secs_f64() * 1000.0);
    io::read_to_string(io::stdin())?;
    Ok(())
}

async fn best<T>(job: impl AsyncFn() -> Result<T>) -> Result<Duration> {
    let mut best = Duration::MAX;
    for _ in 0..TRIES {
        let started = Instant::now();
        black_box(job().await?);
        best = best.min(started.elapsed());
    }
    Ok(best)
}

/// A table in which every row has twins of the other rows' controls. At `#drawn`, all of it is drawn anew and changed.
fn orders(rows: usize) -> String {
    let row = |n| {
        format!(
            "<tr><td><a href=/orders/{n}>Order {n}</a><td>Customer {n}<td>Open\
             <td><label for=n{n}>Note</label> <input id=n{n}><td><button>Edit</button>"
        )
    };
    let rows: String = (1..=rows).map(row).collect();
    let redraw = "onhashchange = () => list.innerHTML = list.innerHTML.replaceAll('Open', 'Sent')";
    format!(
        "<table><thead><tr><th>Order<th>Customer<th>State<th>Note<th><tbody id=list>{rows}</table><script>{redraw}</script>"
    )
}

async fn on_page(job: &str, bare: &BareTab, rows: usize) -> Result<Duration> {
    let site = Site::new(&orders(rows));
    bare.go_to(&site.url("/")).await;
    let page = bare.tab.observe().await?;
    if page.truncated {
        return Err("the page is larger than a snapshot holds".into());
    }
    let target = Target::Described(format!("\"Edit\" in the row \"Order {rows}\""));
    let find = |page: &Snapshot| match locate::resolve(&target, Purpose::Click, page) {
        Resolution::Exact(found) | Resolution::Likely(found) => Ok(found.node),
        other => Err(format!("the button was not found: {other:?}")),
    };
    match job {
        "snapshot" => best(async || Ok(view::observation(&bare.tab.observe().await?))).await,
        "glance" => best(async || Ok(view::observation(&bare.tab.glance().await?))).await,
        "target" => best(async || Ok(find(&page)?)).await,
        "diff" => {
            bare.go_to(&site.url("/#drawn")).await;
            let after = bare.tab.observe().await?;
            if !after.nodes.iter().any(|node| node.name == "Sent") {
                return Err("the page did not change".into());
            }
            let click = Action::Click { target: find(&page)?.into() };
            best(async || Ok(verify::step(&click, &page, &after, &Outcome::default()))).await
        }
        _ => Err(format!("there is no job {job}").into()),
    }
}

/// Two words that a fifth of the runs hold.
async fn history(store: &Store, runs: usize) -> Result<Duration> {
    let customers = ["Larch Studio", "Juniper Books", "Harbour Works", "Quay Bakery", "Birch Dental"];
    for (n, customer) in (0..runs as u64).zip(customers.iter().cycle()) {
        let run = RunId(format!("run{n}"));
        let _lock = store.begin_run(&run, &format!("Write invoice {n} for {customer}"), None, n, true)?;
        store.append(&serde_json::from_value(json!({
            "type": "run_finished", "run": run, "seq": 0, "at_ms": n, "status": "succeeded",
            "may_have_submitted": false, "steps": 0, "model_calls": 0, "duration_ms": 1,
        }))?)?;
    }
    best(async || match store.runs(Some("invoice juniper"), 0, 50)? {
        found if found.is_empty() => Err("no run was found".into()),
        found => Ok(found),
    })
    .await
}

/// One prediction, where every other action is the same and the rest are all different.
async fn transitions(store: &Store, count: usize) -> Result<Duration> {
    const PAGE: &str = "http://site.example/orders";
    let run = RunId("counted".to_owned());
    let _lock = store.begin_run(&run, "counted", None, 0, true)?;
    let mut context = History::default().at(PAGE).ok_or("no site")?;
    for n in 0..count {
        let signature = if n % 2 == 0 { format!("click link {n}") } else { "click button save".to_owned() };
        let transition = Transition {
            site: context.site(),
            contexts: &context.keys(),
            previous: context.last(),
            signature: &signature,
            step: None,
        };
        store.count_transitions(&run, &[transition], &[])?;
        context = context.then(&signature).at(PAGE).ok_or("no site")?;
    }
    best(async || Ok(likeliest(store, &context, Order::SecondWithUrl)?)).await
}
