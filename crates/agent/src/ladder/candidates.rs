//! The elements that were weighed for a target, for whoever looks into the step later.

use tiller_protocol::{Detail, Ref, ScoredElement, Target};
use tiller_rules::locate::{Candidate, Resolution};

const MOST: usize = 8;
/// Below this, an element is only of the right kind.
const SLIGHT: f64 = 0.1;

/// `rivals` are the likeliest by the target's words, best first.
pub(super) fn detail(target: &Target, found: &Resolution, rivals: &[Candidate], chosen: Option<Ref>) -> Detail {
    let found = match found {
        Resolution::Exact(one) | Resolution::Likely(one) => std::slice::from_ref(one),
        Resolution::Ambiguous(all) | Resolution::Missing { nearest: all } => all,
    };
    let is_chosen = |it: &Candidate| Some(it.node.id) == chosen;
    let is_rival = |it: &&Candidate| found.iter().all(|other| other.node.id != it.node.id);
    let all = found.iter().chain(rivals.iter().filter(is_rival).filter(|it| it.score >= SLIGHT || is_chosen(it)));
    let shown = all.enumerate().filter(|(place, it)| *place < MOST || is_chosen(it)).map(|(_, it)| ScoredElement {
        label: it.to_string(),
        score: it.score.clamp(0.0, 1.0),
        chosen: is_chosen(it),
    });
    Detail::Candidates { target: target.to_string(), candidates: shown.collect() }
}
