//! Choosing among the candidates that fit, or declining to.

use std::ops::Range;

use tiller_protocol::{GroupKind, Look, Node, Role, Snapshot};

use super::{
    SURE,
    description::Ordinal,
    kind::Purpose,
    likeness::DECORATED,
    score::{Hit, Thing},
};
use crate::layout;

/// Scores closer than this are equal.
const TIE: f64 = 0.005;
/// A loose match must lead by this much.
const MARGIN: f64 = 0.055;
/// An ordinal counts those that are this close to the best.
pub(super) const ALIKE: f64 = 0.105;

pub(super) enum Choice {
    One(Hit),
    Twins(Vec<Hit>),
    Nothing,
}

pub(super) fn top(hits: &[Hit]) -> f64 {
    hits.iter().map(|hit| hit.score).fold(0.0, f64::max)
}

/// `hits` are in reading order.
pub(super) fn choose(mut hits: Vec<Hit>, ordinal: Option<Ordinal>, purpose: Purpose, page: &Snapshot) -> Choice {
    hits.retain(|hit| hit.score >= SURE);
    let within = |span: &Range<usize>, hit: &Hit| span.contains(&hit.place(page));
    let (list, dialog) = (open_list(page), layout::top_dialog(page));
    let listed = |hit: &Hit| list.as_ref().is_some_and(|list| within(list, hit));
    if let Some(modal) = dialog.filter(|dialog| dialog.modal).map(|dialog| layout::span(page, dialog)) {
        // A dialog's own pop-ups are drawn after it.
        let floats = |hit: &Hit| {
            hit.place(page) >= modal.end
                && hit.holders(page).any(|(_, it)| matches!(it.kind, GroupKind::Dialog | GroupKind::Choices))
        };
        prefer(&mut hits, |hit| within(&modal, hit) || listed(hit) || floats(hit));
    }
    let best = top(&hits);
    if let Some(ordinal) = ordinal {
        hits.retain(|hit| hit.score >= best - ALIKE);
        return ordinal.pick(&hits).map_or(Choice::Nothing, |hit| Choice::One(*hit));
    }
    let reach = if best > DECORATED { 0.045 } else { MARGIN };
    hits.retain(|hit| hit.score >= best - reach);
    let is = |test: fn(&Node) -> bool| move |hit: &Hit| hit.node(page).is_none_or(test);
    if !matches!(purpose, Purpose::Type | Purpose::Select) {
        prefer(&mut hits, listed);
    }
    if let Some(last) = page.groups.iter().rfind(|group| group.kind == GroupKind::Dialog) {
        prefer(&mut hits, |hit| within(&layout::span(page, last), hit));
    }
    let best = top(&hits);
    let near_misses = hits.iter().any(|hit| hit.score < best - TIE);
    hits.retain(|hit| hit.score >= best - TIE);
    prefer(&mut hits, is(|node| !node.disabled));
    // A calendar greys the days of the months before and after.
    prefer(&mut hits, is(|node| node.look != Some(Look::Greyed)));
    if purpose == Purpose::Type {
        prefer(&mut hits, is(|node| !node.readonly));
    }
    if purpose == Purpose::Read {
        prefer(&mut hits, |hit| matches!(hit.thing, Thing::Group(_)));
        prefer(&mut hits, |hit| !hit.holders(page).any(|(index, _)| layout::is_header(page, index)));
    }
    match hits.as_slice() {
        [] => Choice::Nothing,
        // Two loose matches that differ a little are a question for a model, not a tie for the user.
        [only] if near_misses && only.score < SURE + MARGIN => Choice::Nothing,
        [only] => Choice::One(*only),
        [first, ..] if all_one(&hits, purpose, page) => {
            let in_sight = hits.iter().find(|hit| hit.node(page).is_some_and(|node| !node.out_of_sight));
            Choice::One(*in_sight.unwrap_or(first))
        }
        _ => Choice::Twins(hits),
    }
}

fn prefer(hits: &mut Vec<Hit>, test: impl Fn(&Hit) -> bool) {
    if hits.iter().any(&test) {
        hits.retain(test);
    }
}

/// The last list or menu, if it has been opened and is not just part of the page.
fn open_list(page: &Snapshot) -> Option<Range<usize>> {
    let list = page.groups.iter().rfind(|group| group.kind == GroupKind::Choices && group.start < group.end)?;
    let floats = page.ancestors(list.parent).any(|(_, group)| group.kind == GroupKind::Overlay);
    let opened = page.nodes.iter().any(|node| node.expanded == Some(true) && node.role != Role::Treeitem);
    let in_use = page.nodes_in(list).iter().any(|node| node.focused);
    (floats || opened || in_use || list.end == page.nodes.len()).then(|| layout::span(page, list))
}

/// Whether it makes no difference which of the twins is taken.
fn all_one(twins: &[Hit], purpose: Purpose, page: &Snapshot) -> bool {
    let spans: Option<Vec<_>> = twins
        .iter()
        .map(|hit| if let Thing::Group(at) = hit.thing { Some(layout::span(page, &page.groups[at])) } else { None })
        .collect();
    if let Some(spans) = spans {
        return spans.iter().all(|span| !span.is_empty() && *span == spans[0]);
    }
    let Some(nodes) = twins.iter().map(|hit| hit.node(page)).collect::<Option<Vec<&Node>>>() else { return false };
    let first = nodes[0];
    let href = &first.hints.href;
    let is_real = href.starts_with("http") && !href.ends_with('#') && !href.ends_with("#!") && *href != page.url;
    let same_link = is_real && nodes.iter().all(|node| node.role == Role::Link && node.hints.href == *href);
    let reading = |node: &Node| crate::view::text_of(page, node);
    same_link
        || (purpose == Purpose::Read && nodes.len() <= 8 && nodes.iter().all(|node| reading(node) == reading(first)))
}
