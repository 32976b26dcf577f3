//! Takes a snapshot of each page and of its mutations, with the ground truth that the page's script has marked.

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use tiller_browser::{Browser, Launch, Tab};
use tiller_protocol::{Element, NetworkSettings, Size, Target};
use tiller_rules::{
    gate::{self, Judgement, Policy},
    steps,
};

use crate::{Capture, Done, Page, Pair, read};

/// How long a page may take to draw what a step needs.
const PATIENCE: Duration = Duration::from_secs(4);

pub async fn all(cache: &Path, seconds: u64) -> Done<()> {
    let pairs: Vec<Pair> = read(&cache.join("pairs.json"))?;
    fs::create_dir_all(cache.join("captures"))?;
    let home = tempfile::tempdir()?;
    let (home, host_program) = (home.path().to_owned(), std::env::current_exe()?);
    let browser =
        Browser::start(&Launch { home, host_program, network: NetworkSettings::default(), profile: None }).await?;
    let captured = each(&browser, &pairs, cache, Instant::now() + Duration::from_secs(seconds)).await;
    browser.close().await;
    captured?;
    Ok(fs::write(cache.join("captures/complete"), "")?)
}

async fn each(browser: &Browser, pairs: &[Pair], cache: &Path, deadline: Instant) -> Done<()> {
    for page in pairs.iter().flat_map(|pair| [&pair.old, &pair.new]).filter(|page| !page.file(cache).exists()) {
        if Instant::now() > deadline {
            return Err("The time is up. Run it again to go on.".into());
        }
        let tab = browser.open_tab(Size { width: 1280, height: 900 }).await?;
        let captures = rounds(&tab, page).await.unwrap_or_else(|error| {
            eprintln!("{} is left out: {error}", page.name);
            Vec::new()
        });
        tab.close().await;
        fs::write(page.file(cache), serde_json::to_vec(&captures)?)?;
    }
    Ok(())
}

async fn rounds(tab: &Tab, page: &Page) -> Done<Vec<Capture>> {
    follow(tab, &format!("go to {}\n{}\npress F7", page.url, page.steps)).await?;
    let mut captures = vec![capture(tab).await?];
    for _ in 0..page.mutations {
        follow(tab, "press F8").await?;
        captures.push(capture(tab).await?);
    }
    Ok(captures)
}

async fn capture(tab: &Tab) -> Done<Capture> {
    let page = tab.observe().await?;
    let mut truth = BTreeMap::new();
    follow(tab, "press F9").await?;
    for mark in element(tab, "#marks").await?.node.name.lines() {
        let marked = tab.query(&format!("[data-truth={mark:?}]")).await?;
        // What a person cannot see is no target.
        let seen: Vec<_> = marked.iter().map(|node| node.id).filter(|id| page.node(*id).is_some()).collect();
        truth.extend((!seen.is_empty()).then(|| (mark.to_owned(), seen)));
    }
    Ok(Capture { page, truth })
}

async fn follow(tab: &Tab, plain: &str) -> Done<()> {
    for action in steps::parse(plain).map_err(|error| error.to_string())? {
        let page = tab.observe().await?;
        let target = match action.target() {
            Some(Target::Css(selector)) => Some(element(tab, selector).await?),
            _ => None,
        };
        let action = action.try_map(|_| target.clone().ok_or("only CSS targets set a scene"))?;
        let permit = match gate::judge(action, &page, &Policy::default()) {
            Judgement::Allow(permit) => permit,
            // An unknown key on a page that asks "Are you sure?" may mean yes.
            Judgement::Ask(pending) => pending.approve(),
            Judgement::Refuse(refusal) => return Err(format!("{refusal:?}").into()),
        };
        tab.perform(permit).await?;
    }
    Ok(())
}

async fn element(tab: &Tab, selector: &str) -> Done<Element> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(node) = tab.query(selector).await?.into_iter().next() {
            return Ok(node.into());
        }
        tab.changed(PATIENCE).await;
        tab.observe().await?;
    }
    Err(format!("it has no {selector}").into())
}
