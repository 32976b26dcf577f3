//! The signs of success that are not text: a write, a control's state, a row that went.

use tiller_protocol::{ControlState, GroupKind, Node, Outcome, Request, RequestResult, Snapshot};

use super::Happening;
use crate::{layout, verify::Traffic};

/// The writes that the site accepted, without analytics. A form's own comes first.
pub(super) fn writes<'a>(step: Happening<'a>) -> impl Iterator<Item = &'a Request> {
    let accepted = |it: &&Request| it.writes() && matches!(it.result, RequestResult::Status(..400));
    let mut all: Vec<&Request> = step.outcome.requests.iter().filter(accepted).take(50).collect();
    let host = |url: &str| url::Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned));
    all.sort_by_key(|request| (!request.document, host(&request.url) != host(&step.before.url)));
    all.into_iter().filter(move |request| {
        let alone = Outcome { requests: vec![(*request).clone()], ..Outcome::default() };
        Traffic::of(&alone, step.before, step.after).wrote()
    })
}

/// The states that the action's element is in now, each with whether the action changed it.
pub(super) fn states(Happening { action, before, after, .. }: Happening<'_>) -> Vec<(ControlState, bool)> {
    let Some(old) = action.target().map(|target| &target.node) else { return Vec::new() };
    // A page that is drawn anew has new refs, but the same controls in the same order.
    let twins = |page: &'_ Snapshot| -> Vec<usize> {
        (0..page.nodes.len())
            .filter(|at| (page.nodes[*at].role, &page.nodes[*at].name) == (old.role, &old.name))
            .collect()
    };
    let redrawn = || {
        let (had, has) = (twins(before), twins(after));
        let nth = had.iter().position(|at| before.nodes[*at].id == old.id).filter(|_| had.len() == has.len())?;
        after.nodes.get(has[nth])
    };
    let Some(new) = after.node(old.id).or_else(redrawn) else { return Vec::new() };
    let of = |node: &Node| {
        [
            node.checked.map(|on| if on { ControlState::Checked } else { ControlState::Unchecked }),
            node.expanded.map(|on| if on { ControlState::Expanded } else { ControlState::Collapsed }),
            node.selected.then_some(ControlState::Selected),
        ]
    };
    of(new).into_iter().zip(of(old)).filter_map(|(new, old)| Some((new?, new != old))).collect()
}

/// Whether the text of the element's row has gone, and not only its button.
pub(super) fn row_is_gone(Happening { action, before, after, .. }: Happening<'_>) -> bool {
    let row =
        action.target().and_then(|target| layout::around(before, &target.node, &[GroupKind::Row, GroupKind::Item]));
    let is_listed =
        |page: &Snapshot, node: &Node| layout::around(page, node, &[GroupKind::Row, GroupKind::Item]).is_some();
    let count =
        |page: &Snapshot, text: &str| page.nodes.iter().filter(|it| it.name == text && is_listed(page, it)).count();
    let own = row.map(|row| before.nodes_in(row)).unwrap_or_default();
    let mut texts = own.iter().filter(|node| node.role != tiller_protocol::Role::Button && !node.name.is_empty());
    let is_target = |node: &Node| action.target().is_some_and(|target| target.node.id == node.id);
    // The next page's first row moves up, so only the row's own name is sure to be one fewer.
    let name = texts.by_ref().filter(|node| !is_target(node)).take(6).min_by_key(|node| count(before, &node.name));
    name.is_some_and(|node| count(after, &node.name) < count(before, &node.name))
        && own.iter().all(|node| after.node(node.id).is_none_or(|now| now.name != node.name || now.role.is_control()))
}
