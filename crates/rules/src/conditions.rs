//! What a workflow asks of a page: its address, how many of a thing it has, its rows, and whether it turned a write away.

use serde_json::{Map, Value};
use tiller_protocol::{Group, GroupKind, Node, Outcome, PageState, RequestResult, Role, Snapshot, Target};
use url::Url;

use crate::{
    layout, locate, state,
    text::{one_line, words},
};

/// Whether the pattern is part of the address. `*` stands for anything.
pub fn address_fits(pattern: &str, address: &str) -> bool {
    let decoded = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
    let fits = |address: &str| {
        pattern.split('*').try_fold(address, |rest, part| rest.split_once(part).map(|(_, after)| after)).is_some()
    };
    fits(address) || fits(&decoded)
}

/// The rows or items of the table or list that the node stands for. A row has a field for
/// each column, by its header and in snake case. It also has its whole `text`, and its first words as `name`.
///
/// `None` if the node is no container.
pub fn rows(page: &Snapshot, container: &Node) -> Option<Vec<Value>> {
    let span = match page.groups.iter().find(|group| group.id == container.id) {
        Some(group) if group.is_row() => return None,
        Some(group) => layout::span(page, group),
        None if container.role == Role::Heading => layout::section_of(page, layout::index_of(page, container)?),
        None => return None,
    };
    let (mut rows, mut next) = (Vec::new(), span.start);
    for (index, group) in page.groups.iter().enumerate() {
        let inside = next <= group.start && group.start < group.end && group.end <= span.end;
        if inside && group.is_row() {
            // The items of a list within a row are not rows.
            next = group.end;
            rows.extend(row(page, index, group));
        }
    }
    Some(rows)
}

/// `None` for a row of headers, and for a note across the table such as "No results".
pub(crate) fn row(page: &Snapshot, index: usize, row: &Group) -> Option<Value> {
    let within = page.groups[index + 1..].iter().take_while(|group| group.parent.is_some_and(|parent| parent >= index));
    let cells: Vec<&Group> = within.filter(|it| it.kind == GroupKind::Cell && it.parent == Some(index)).collect();
    let table = page.ancestors(row.parent).find(|(_, group)| group.kind == GroupKind::Table);
    let top =
        table.map_or(&[][..], |(at, _)| &page.groups[at + 1..]).iter().take_while(|it| it.kind != GroupKind::Table);
    let is_note = cells.len() == 1 && top.take(20).filter(|group| group.header).count() > 1;
    if is_note || cells.iter().any(|cell| cell.header) || layout::is_header(page, index) {
        return None;
    }
    let mut fields = Map::new();
    for cell in cells.iter().filter(|cell| !cell.name.is_empty()) {
        let text = Value::from(said(page.nodes_in(cell)));
        fields.entry(words(&cell.name).join("_")).or_insert_with(|| text.clone());
        fields.entry(cell.name.clone()).or_insert(text);
    }
    let nodes = page.nodes_in(row);
    let first = nodes.iter().find(|node| !node.name.is_empty() && !layout::is_toggle(node));
    fields.entry("name").or_insert_with(|| first.map_or("", |node| node.name.as_str()).into());
    fields.entry("text").or_insert_with(|| said(nodes).into());
    Some(fields.into())
}

fn said(nodes: &[Node]) -> String {
    let texts = nodes.iter().filter(|node| !node.label).map(|node| node.value.as_ref().unwrap_or(&node.name).as_str());
    one_line(&texts.collect::<Vec<_>>().join(" "))
}

/// How many things fit the target. For a table or a list, how many rows it has.
pub fn count(target: &Target, page: &Snapshot) -> usize {
    let fitting = locate::all(target, page);
    match fitting.as_slice() {
        [only] if only.role != Role::Heading => rows(page, only).map_or(1, |rows| rows.len()),
        all => all.len(),
    }
}

pub fn is_wall(page: &Snapshot) -> bool {
    state::of(page).contains(&PageState::SignInWall)
}

/// A page that stands in the place of what was asked for, so that a thing's absence from it shows nothing.
pub fn is_blind(page: &Snapshot) -> bool {
    state::of(page)
        .iter()
        .any(|state| matches!(state, PageState::SignInWall | PageState::ErrorPage | PageState::Captcha))
}

/// A field that was filled in `then`, and is empty, gone or otherwise set `now`.
pub fn lost_entry<'a>(then: &'a Snapshot, now: &Snapshot) -> Option<&'a Node> {
    let has_text = |node: &Node| node.value.as_ref().is_some_and(|value| !value.is_empty());
    then.nodes.iter().filter(|node| layout::is_field(node) || layout::is_toggle(node)).find(|old| {
        let mut twins = now.nodes.iter().filter(|new| (new.role, &new.name) == (old.role, &old.name)).peekable();
        // A text may differ by itself, as a time or a running number does.
        let keeps = |new: &Node| match old.editable {
            true => has_text(new) || !has_text(old),
            false => (new.checked, &new.value) == (old.checked, &old.value),
        };
        if twins.peek().is_none() { has_text(old) || old.checked == Some(true) } else { !twins.any(keeps) }
    })
}

/// Whether the site answered every write with a demand to sign in, which shows that it took none of them.
///
/// Landing on a sign-in page is not enough: a sign-up or a new password ends there too. The write itself must have
/// got a 401, or been sent straight on to a sign-in page that offers to come back to it.
pub fn bounced(before: &Snapshot, after: &Snapshot, outcome: &Outcome) -> bool {
    let requests = &outcome.requests;
    let comes_back = |write: &str| {
        let Ok(wall) = Url::parse(&after.url) else { return false };
        let path = |address: &str| wall.join(address).map(|address| address.path().to_owned()).ok();
        let mut offers =
            wall.query_pairs().map(|(_, back)| back).filter(|it| it.starts_with('/') || it.starts_with("http"));
        offers.any(|back| path(&back) == path(write) || path(&back) == path(&before.url))
    };
    let turned_away = |at: usize| match requests[at].result {
        RequestResult::Status(401) => true,
        RequestResult::Status(300..=399) => {
            requests[at + 1..].iter().find(|next| next.document).is_some_and(|next| next.url == after.url)
                && comes_back(&requests[at].url)
        }
        _ => false,
    };
    let answered = |at: &usize| requests[*at].writes() && requests[*at].result != RequestResult::Sent;
    let mut writes = (0..requests.len()).filter(answered).peekable();
    writes.peek().is_some() && writes.all(turned_away) && is_wall(after) && !is_wall(before)
}
