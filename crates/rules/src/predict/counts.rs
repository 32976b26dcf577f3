//! Markov counts: the contexts that an action is counted in, and the probabilities that they give.

use super::page_pattern;
use crate::site;

/// The signature of "the run ended here". It is never predicted, but takes its share of the probability.
pub const END: &str = "end";
const START: &str = "start";

/// The last two actions on the present site.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct History {
    site: String,
    before_last: Option<String>,
    last: Option<String>,
}

impl History {
    /// The context of the next action, on the page at `url`. `None` where there is no site, as on a blank tab.
    pub fn at(&self, url: &str) -> Option<Context> {
        let site = site::of(url)?;
        let history = if site == self.site { self.clone() } else { Self { site, ..Self::default() } };
        Some(Context { history, page: page_pattern(url) })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Context {
    history: History,
    page: String,
}

/// How much of the context a prediction goes by. Tiller uses the last; the others are there to compare it with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    First,
    Second,
    SecondWithUrl,
}

impl Context {
    pub fn site(&self) -> &str {
        &self.history.site
    }

    /// The signature of the action just before, on this site.
    pub fn last(&self) -> Option<&str> {
        self.history.last.as_deref()
    }

    /// The history once this action is done.
    pub fn then(&self, signature: &str) -> History {
        let History { site, last, .. } = self.history.clone();
        History { site, before_last: last, last: Some(signature.to_owned()) }
    }

    /// What an action is counted under: the last action, the last two, the page, and the page with each of those.
    pub fn keys(&self) -> [String; 5] {
        let History { site, before_last, last } = &self.history;
        let (earlier, last) = (before_last.as_deref().unwrap_or(START), last.as_deref().unwrap_or(START));
        let page = self.page.as_str();
        [["", "", last], ["", earlier, last], [page, "", ""], [page, "", last], [page, earlier, last]]
            .map(|parts| format!("{site}\n{}", parts.join("\n")))
    }
}

/// What followed in one context.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub total: u64,
    /// The most frequent signatures, with their counts.
    pub next: Vec<(String, u64)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub signature: String,
    pub probability: f64,
}

/// The `top` likeliest next actions. `tallies` are those of [`Context::keys`].
///
/// Each order falls back on the one below it: wholly if it has no counts, and less the more it has (Witten-Bell).
pub fn rank(context: &Context, tallies: &[Tally; 5], order: Order, top: usize) -> Vec<Prediction> {
    let [first, second, page, page_first, page_second] = tallies;
    let here = if page_first.total == 0 { vec![page] } else { vec![page_first, page_second] };
    let chain = match order {
        Order::First => vec![first],
        Order::Second => vec![first, second],
        // How runs began on other pages says nothing about this one.
        Order::SecondWithUrl if context.history.last.is_none() => here,
        Order::SecondWithUrl => [vec![first, second], here].concat(),
    };
    let mut ranked: Vec<Prediction> = Vec::new();
    for Tally { total, next } in chain.into_iter().filter(|tally| tally.total > 0) {
        let total = *total as f64;
        let weight = if ranked.is_empty() { 1.0 } else { total / (total + next.len() as f64) };
        ranked.iter_mut().for_each(|lower| lower.probability *= 1.0 - weight);
        for (signature, count) in next {
            let probability = weight * *count as f64 / total;
            match ranked.iter_mut().find(|known| known.signature == *signature) {
                Some(known) => known.probability += probability,
                None => ranked.push(Prediction { signature: signature.clone(), probability }),
            }
        }
    }
    ranked.retain(|prediction| prediction.signature != END);
    // Rounding errors must not put an even chance below a threshold of 0.5.
    ranked.iter_mut().for_each(|prediction| prediction.probability = (prediction.probability * 1e6).round() / 1e6);
    ranked.sort_by(|a, b| b.probability.total_cmp(&a.probability).then_with(|| a.signature.cmp(&b.signature)));
    ranked.truncate(top);
    ranked
}
