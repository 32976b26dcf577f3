//! Saved sites in a goal: "in Linear", "on Linear", "open Linear", "go to Linear".

use std::ops::Range;

use tiller_protocol::{Action, SiteSettings};

use super::{each, is_verb, parse, surely_plain, trimmed, url};
use crate::{
    site::{self, Site},
    tokens::{self, Sort, Token},
};

const GOING: &str = "open|open up|go to|goto|visit|navigate to|browse to";
const BEING: &str = "in|on";
const POINTING: &str = "this page|this tab|current page|current tab";
/// Bounds the work on a goal that is really a document.
const MOST_MENTIONS: usize = 50;

/// A goal, read with the saved sites in mind.
#[derive(Debug, PartialEq, Eq)]
pub struct Placed<'a> {
    /// What to read as plain steps: it has addresses in place of names.
    pub steps: String,
    /// Where the run begins.
    pub start: Option<String>,
    /// Those that the goal names, each once.
    pub sites: Vec<&'a SiteSettings>,
}

struct Mention<'a> {
    site: &'a SiteSettings,
    goes: bool,
    /// Its tokens, with the "in" or "go to".
    at: Range<usize>,
}

/// `given` is the address that the user gave the run to start at, which no name overrides.
pub fn place<'a>(goal: &str, sites: &'a [SiteSettings], given: Option<&str>) -> Placed<'a> {
    let all = tokens::read(goal);
    let mut mentions = mentions(&all, sites);
    let (steps, mut start) = rewritten(goal, &all, &mentions, given);
    if steps == goal && surely_plain(goal) {
        // `type "Ada" in Mail subject` is about a field.
        mentions.clear();
    } else if steps == goal || parse(&steps).is_err() {
        let points = (0..all.len()).any(|at| tokens::after(&all[at..], POINTING).is_some());
        let first = mentions.first().filter(|it| !points && (!it.goes || trimmed(&all[..it.at.start]).is_empty()));
        start = given.map(str::to_owned).or_else(|| first.map(|it| site::address(it.site)));
    }
    let is_named = |site: &&SiteSettings| mentions.iter().any(|it| it.site == *site);
    Placed { steps, start, sites: sites.iter().filter(is_named).collect() }
}

fn mentions<'a>(all: &[Token], sites: &'a [SiteSettings]) -> Vec<Mention<'a>> {
    let names: Vec<_> = sites.iter().filter_map(|site| Some((site, site::name_words(site.name.as_ref()?)))).collect();
    let mention = |from: usize| {
        let going = tokens::after(&all[from..], GOING);
        let rest = going.or_else(|| tokens::after(&all[from..], BEING))?;
        let says = |(token, word): (&Token, &String)| !token.is_quoted() && site::bare_word(&token.text) == word;
        let fits = |name: &[String]| (1..=rest.len()).contains(&name.len()) && rest.iter().zip(name).all(says);
        let (site, name) = names.iter().filter(|(_, name)| fits(name)).max_by_key(|(_, name)| name.len())?;
        // These name a link or a field that is called like the site.
        let is_target = match &all[..from] {
            [.., verb, text] if text.is_quoted() => verb.is("type enter append") && going.is_none(),
            [.., verb] => verb.is("click double-click right-click tap hover press"),
            [] => false,
        };
        (!is_target).then(|| Mention { site, goes: going.is_some(), at: from..all.len() - rest.len() + name.len() })
    };
    let mut found: Vec<Mention<'a>> = Vec::new();
    for next in (0..all.len()).filter_map(mention).take(MOST_MENTIONS) {
        if found.last().is_none_or(|last| last.at.end <= next.at.start) {
            found.push(next);
        }
    }
    found
}

/// The goal with each mention that opens or ends a step turned into `go to`, or into the start that is also given.
fn rewritten(goal: &str, all: &[Token], mentions: &[Mention<'_>], given: Option<&str>) -> (String, Option<String>) {
    let is_joint = |token: &Token| token.sort == Sort::Break || trimmed(std::slice::from_ref(token)).is_empty();
    let parts = |token: Option<&Token>| token.is_none_or(|token| token.is("then") || is_joint(token));
    let opens_step = |at: usize| parts(all[..at].last());
    let (mut steps, mut start, mut copied) = (String::new(), given.map(str::to_owned), 0);
    for Mention { site, goes, at } in mentions {
        let (opens, ends) = (opens_step(at.start), parts(all.get(at.end)));
        if if *goes { !(opens && ends) } else { !(opens || ends) } {
            continue;
        }
        let verb = (0..at.start).rfind(|at| opens_step(*at) && is_verb(&all[*at].text)).filter(|_| !opens);
        let step = all[verb.unwrap_or(at.start)].start.max(copied);
        steps.push_str(&goal[copied..step]);

        let address = site::address(site);
        let went = each(&steps).flatten().flatten().filter_map(destination).last();
        let here = went.or_else(|| start.as_deref().and_then(url));
        if *goes {
            steps.push_str(&format!("go to {address}"));
        } else if here.is_none() && (!opens || each(&steps).next().is_none()) {
            start = Some(address);
        } else if !here.is_some_and(|here| is_on(site, &here)) {
            steps.push_str(&format!("\ngo to {address}\n"));
        }
        steps.push_str(&goal[step..all[at.start].start]);
        copied = all[at.end - 1].end;
    }
    (steps + &goal[copied..], start)
}

fn destination(action: Action) -> Option<String> {
    if let Action::Navigate { url } = action { Some(url) } else { None }
}

fn is_on(saved: &SiteSettings, url: &str) -> bool {
    site::address(saved) == url || Site::parse(&saved.host).is_some_and(|site| site.covers(url))
}
