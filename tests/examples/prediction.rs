//! Scores the predictor on the runs in a data folder, all of one site. `scripts/bench/prediction` runs this.

use std::{error::Error, path::Path, time::Instant};

use rusqlite::Connection;
use tempfile::TempDir;
use tiller_agent::likeliest;
use tiller_protocol::RunId;
use tiller_rules::predict::{Context, END, History, Order};
use tiller_store::{Store, predictions::Transition};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Each action's context and signature.
type Run = Vec<(Context, String)>;

const STORED: usize = 100_000;
const DECISIONS: usize = 10_000;

fn main() -> Result<()> {
    let home = std::env::args().nth(1).ok_or("give a data folder")?;
    let recorded = recorded(Path::new(&home))?;
    let runs = recorded.iter().map(|actions| walk(actions)).collect::<Result<Vec<_>>>()?;
    let (learned, unseen) = runs.split_at(runs.len() * 2 / 3);
    let folder = TempDir::new()?;
    let store = Store::open(folder.path())?;
    learn(&store, "learned", learned)?;

    let asked: Vec<_> = unseen.iter().flatten().filter(|(_, signature)| signature != END).collect();
    println!(
        "Learned from {} runs, and asked about {} actions of {} others.",
        learned.len(),
        asked.len(),
        unseen.len()
    );
    for order in [Order::First, Order::Second, Order::SecondWithUrl] {
        let mut places = Vec::new();
        for (context, signature) in &asked {
            places.extend(likeliest(&store, context, order)?.iter().position(|it| it.signature == *signature));
        }
        let share = |top| 100.0 * places.iter().filter(|place| **place < top).count() as f64 / asked.len() as f64;
        println!("{:<14} top-1 {:.1}%  top-3 {:.1}%", format!("{order:?}"), share(1), share(3));
    }
    time(&store, &recorded)
}

/// Each run's page patterns and signatures, oldest first.
fn recorded(home: &Path) -> Result<Vec<Vec<(String, String)>>> {
    let database = Connection::open(home.join("tiller.db"))?;
    let mut query = database.prepare("SELECT run, contexts ->> 2, signature FROM transitions ORDER BY number")?;
    let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
    let rows: Vec<(String, String, String)> = rows.collect::<rusqlite::Result<_>>()?;
    let action =
        |(_, key, signature): &(_, String, String)| (key.lines().nth(1).unwrap_or("/").to_owned(), signature.clone());
    Ok(rows.chunk_by(|one, next| one.0 == next.0).map(|run| run.iter().map(action).collect()).collect())
}

fn walk(actions: &[(String, String)]) -> Result<Run> {
    let (mut history, mut run) = (History::default(), Vec::new());
    for (page, signature) in actions {
        let context = history.at(&format!("http://site.example{page}")).ok_or("no site")?;
        history = context.then(signature);
        run.push((context, signature.clone()));
    }
    Ok(run)
}

fn learn(store: &Store, name: &str, runs: &[Run]) -> Result<()> {
    let run = RunId(name.to_owned());
    let _lock = store.begin_run(&run, name, None, 0, true)?;
    let keys: Vec<_> = runs.iter().flatten().map(|(context, _)| context.keys()).collect();
    let transitions = runs.iter().flatten().zip(&keys);
    let transitions = transitions.map(|((context, signature), contexts)| Transition {
        site: context.site(),
        contexts,
        previous: context.last(),
        signature,
        step: None,
    });
    Ok(store.count_transitions(&run, &transitions.collect::<Vec<_>>(), &[])?)
}

/// Copies alone would only raise a few counts. So each copy renames every third action, which makes the site's
/// contexts many, and gives the common ones thousands of followers.
fn time(store: &Store, recorded: &[Vec<(String, String)>]) -> Result<()> {
    let (mut runs, mut stored) = (Vec::new(), 0);
    for (copy, actions) in recorded.iter().cycle().enumerate() {
        let mut actions = actions.clone();
        actions
            .iter_mut()
            .skip(copy % 3)
            .step_by(3)
            .for_each(|(_, signature)| signature.push_str(&format!(" {}", copy % 997)));
        runs.push(walk(&actions)?);
        stored += actions.len();
        if stored >= STORED {
            break;
        }
    }
    learn(store, "copies", &runs)?;
    let mut times = Vec::new();
    for (context, _) in runs.iter().flatten().step_by(STORED / DECISIONS) {
        let started = Instant::now();
        std::hint::black_box(likeliest(store, context, Order::SecondWithUrl)?);
        times.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times.get(times.len() * percent / 100).ok_or("no runs were recorded");
    let transitions = store.prediction_figures()?.transitions;
    println!(
        "{} decisions with {transitions} transitions stored: median {:.3} ms, 99th percentile {:.3} ms",
        times.len(),
        at(50)?,
        at(99)?
    );
    Ok(())
}
