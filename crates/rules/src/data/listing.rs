//! A page's tables and lists of cards, as rows of parts.

use std::collections::BTreeMap;

use tiller_protocol::{Group, GroupKind, Look, Node, Role, Snapshot};

use super::tables::SUMS;
use crate::{
    layout,
    text::{one_line, words},
};

/// A page with more parts than this is not searched for a card that stands alone.
const MOST_LOOSE: usize = 300;

/// All that a learned extraction needs of one snapshot.
#[derive(Debug, Default)]
pub struct Listing {
    pub(super) lists: Vec<List>,
    /// The whole page. A card with no siblings is not marked as one.
    pub(super) loose: Vec<Part>,
}

#[derive(Debug, Default)]
pub(super) struct List {
    /// A table's headers. Cards, and a table without headers, have none.
    pub columns: Vec<String>,
    pub records: Vec<Vec<Part>>,
}

#[derive(Debug)]
pub(super) struct Part {
    pub role: Role,
    pub text: String,
    pub column: String,
    pub address: String,
    pub checked: Option<bool>,
    pub struck: bool,
}

impl Listing {
    pub fn of(page: &Snapshot) -> Self {
        let loose = if page.nodes.len() > MOST_LOOSE { Vec::new() } else { parts(&page.nodes, page) };
        Self { lists: tables(page).into_iter().chain(cards(page)).collect(), loose }
    }
}

/// How a card is built.
pub(super) fn layout(record: &[Part]) -> String {
    record.iter().map(|part| part.role.to_string()).collect::<Vec<_>>().join(" ")
}

fn parts(nodes: &[Node], page: &Snapshot) -> Vec<Part> {
    let part = |node: &Node| Part {
        role: node.role,
        text: one_line(node.value.as_deref().unwrap_or(&node.name)),
        column: layout::column_of(page, node).unwrap_or_default().to_owned(),
        address: node.hints.href.clone(),
        checked: node.checked,
        struck: node.look == Some(Look::Struck),
    };
    nodes.iter().filter(|node| !node.label).map(part).collect()
}

fn tables(page: &Snapshot) -> Vec<List> {
    let mut rows: BTreeMap<usize, Vec<&Group>> = BTreeMap::new();
    for cell in page.groups.iter().filter(|group| group.kind == GroupKind::Cell) {
        rows.entry(cell.parent.unwrap_or_default()).or_default().push(cell);
    }
    let mut tables: BTreeMap<Option<usize>, List> = BTreeMap::new();
    for (row, cells) in rows {
        let table = page.ancestors(Some(row)).find(|(_, group)| group.kind == GroupKind::Table).map(|(index, _)| index);
        let list = tables.entry(table).or_default();
        let is_header = cells.iter().all(|cell| cell.name.is_empty())
            && (cells.iter().any(|cell| cell.header) || layout::is_header(page, row));
        let header = |cell: &&Group| if is_header { layout::gist(page.nodes_in(cell), 200) } else { cell.name.clone() };
        for name in cells.iter().map(header).filter(|name| !name.is_empty()) {
            if !list.columns.contains(&name) {
                list.columns.push(name);
            }
        }
        let record = parts(page.nodes_in(&page.groups[row]), page);
        // One cell across the table is a note, such as "No results".
        let is_note = cells.len() == 1 && list.columns.len() > 1;
        if !is_header && !is_note && record.first().is_some_and(|first| !SUMS.is(&words(&first.text))) {
            list.records.push(record);
        }
    }
    tables.into_values().collect()
}

/// Items that follow each other, also from one line of a grid to the next.
fn cards(page: &Snapshot) -> Vec<List> {
    let holders = |group: &Group| page.ancestors(group.parent).map(|(_, it)| it.kind).collect::<Vec<_>>();
    let mut items: Vec<(Vec<GroupKind>, &Group)> = (page.groups.iter())
        .filter(|group| group.kind == GroupKind::Item && group.start < group.end)
        .map(|group| (holders(group), group))
        .filter(|(holders, _)| !holders.contains(&GroupKind::Navigation))
        .collect();
    items.sort_by_key(|(holders, group)| (holders.len(), group.start));
    let follows = |(outer, one): &(Vec<GroupKind>, &Group), (others, other): &(Vec<GroupKind>, &Group)| {
        let in_grid = outer == others && outer.first() == Some(&GroupKind::Item);
        one.end == other.start && (one.parent == other.parent || in_grid)
    };
    let list = |run: &[(Vec<GroupKind>, &Group)]| List {
        columns: Vec::new(),
        records: run.iter().map(|(_, item)| parts(page.nodes_in(item), page)).collect(),
    };
    items.chunk_by(follows).map(list).collect()
}
