//! The tables and lists that a loop can go through, and words for them.

use std::collections::BTreeMap;

use tiller_protocol::{Group, GroupKind, Node, Pickable, Rect, Ref, Snapshot, Target, quoted};

use super::{Unpickable, naming::ORDINALS, outlined};
use crate::{
    conditions, layout,
    locate::{self, Purpose, Resolution},
    text::{clip, one_line},
};

pub(super) struct List {
    pub shown: Pickable,
    /// Its container, or the heading over items that have none.
    node: Node,
    /// The index of its first node.
    start: usize,
}

pub(super) fn all(page: &Snapshot) -> Vec<List> {
    let mut held: BTreeMap<Ref, Vec<&Group>> = BTreeMap::new();
    for row in page.groups.iter().filter(|group| group.is_row() && group.start < group.end) {
        let parent = row.parent.and_then(|index| page.groups.get(index));
        if parent.is_some_and(|it| it.is_row() || it.kind == GroupKind::Cell) {
            continue;
        }
        let named = parent.filter(|it| it.kind == GroupKind::Table || !it.name.is_empty());
        // A card's own heading does not stand over the card after it.
        let is_outside = |it: &&Node| layout::around(page, it, &[GroupKind::Row, GroupKind::Item]).is_none();
        let heading = || {
            let over = |at: usize| layout::heading_over(page, at);
            std::iter::successors(over(row.start), |it| over(layout::index_of(page, it)?)).find(is_outside)
        };
        if let Some(id) = named.map(|it| it.id).or_else(|| heading().map(|it| it.id)).or(parent.map(|it| it.id)) {
            held.entry(id).or_default().push(row);
        }
    }
    let mut lists: Vec<List> = held.into_iter().filter_map(|(id, rows)| list(id, &rows, page)).collect();
    lists.sort_by_key(|list| list.start);
    lists
}

fn list(id: Ref, rows: &[&Group], page: &Snapshot) -> Option<List> {
    let (node, first) = (locate::element(page, id)?, rows.first()?);
    let count = conditions::rows(page, &node)?.len();
    let mut shown = outlined(&node, page);
    shown.mark.name = clip(&node.name, 80);
    shown.mark.rect = rows.iter().map(|row| row.rect).reduce(around_both)?;
    (if first.kind == GroupKind::Row { "table" } else { "list" }).clone_into(&mut shown.kind);
    shown.context = format!("{count} {}", if count == 1 { "row" } else { "rows" });
    Some(List { shown, node, start: first.start })
}

fn around_both(one: Rect, other: Rect) -> Rect {
    let (x, y) = (one.x.min(other.x), one.y.min(other.y));
    let (right, bottom) =
        ((one.x + one.width).max(other.x + other.width), (one.y + one.height).max(other.y + other.height));
    Rect { x, y, width: right - x, height: bottom - y }
}

/// The plainest target that gives the list's rows.
pub(super) fn words(id: Ref, page: &Snapshot) -> Result<Target, Unpickable> {
    let List { shown, node, start } = all(page).into_iter().find(|it| it.shown.id == id).ok_or(Unpickable::Gone)?;
    let (kind, rows) = (&shown.kind, conditions::rows(page, &node));
    let own = page.groups.iter().find(|group| group.id == id).map_or(&node.name, |group| &group.name);
    let names = [Some(own), layout::heading_over(page, start).map(|heading| &heading.name)];
    let named =
        names.into_iter().flatten().filter(|name| !name.is_empty()).flat_map(|name| {
            [kind, "section", "heading"].map(|noun| format!("the {} {noun}", quoted(&one_line(name))))
        });
    let counted = ORDINALS.iter().map(|nth| format!("the {nth} {kind}"));
    let gives_them = |target: &Target| {
        let found = locate::resolve(target, Purpose::Read, page);
        matches!(found, Resolution::Exact(it) | Resolution::Likely(it) if conditions::rows(page, &it.node) == rows)
    };
    let mut tries = named.chain([format!("the {kind}")]).chain(counted).map(Target::Described);
    tries.find(gives_them).ok_or(Unpickable::Nameless)
}
