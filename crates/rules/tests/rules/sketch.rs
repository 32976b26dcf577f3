//! Snapshots from a few lines of text.
//!
//! A line is nodes joined by `+`: a role, a name in backticks, then `flag` or `key=value`. A line that begins with a
//! capital is a group, and holds the lines indented below it. `Row` takes its cells on the same line, joined by `|`,
//! and the first row of a `Table` names the columns.

use serde_json::{Value, json};
use tiller_protocol::{Action, Element, Group, GroupKind, Node, Rect, Ref, Snapshot, Target};
use tiller_rules::{
    locate::{self, Purpose, Resolution},
    steps,
};

const URL: &str = "https://shop.example.com/page";
const BLOCK: &str = "         ";

pub fn page(sketch: &str) -> Snapshot {
    let mut page = Snapshot { url: URL.into(), title: "Shop".into(), document: 1, ..Snapshot::default() };
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut columns: Vec<String> = Vec::new();
    for (line, text) in (0..).zip(sketch.lines().filter(|line| !line.trim().is_empty())) {
        // The first line follows the opening quote, so it lacks the indent that the source gives the others.
        let is_block = line == 0 && sketch.lines().nth(1).is_some_and(|next| next.starts_with(BLOCK));
        let indent = if is_block { BLOCK.len() } else { text.len() - text.trim_start().len() };
        open.retain(|(outer, _)| *outer < indent);
        let (parent, text) = (open.last().map(|(_, group)| *group), text.trim());
        if let Some(cells) = text.strip_prefix("Row ") {
            let row = add_group(&mut page, Group { kind: GroupKind::Row, parent, ..Group::default() });
            let names_columns = columns.is_empty() && parent.is_some_and(|it| page.groups[it].kind == GroupKind::Table);
            for (at, cell) in cells.split('|').enumerate() {
                if names_columns {
                    columns.push(cell.split('`').nth(1).unwrap_or_default().to_owned());
                }
                let name = columns.get(at).filter(|_| !names_columns).cloned().unwrap_or_default();
                let group =
                    add_group(&mut page, Group { kind: GroupKind::Cell, name, parent: Some(row), ..Group::default() });
                add_nodes(&mut page, cell, line, Some(group));
            }
        } else if text.starts_with(char::is_uppercase) {
            let group: Group = serde_json::from_value(fields(text, "kind")).expect("a group");
            if group.kind == GroupKind::Table {
                columns.clear();
            }
            open.push((indent, add_group(&mut page, Group { parent, ..group })));
        } else {
            add_nodes(&mut page, text, line, parent);
        }
    }
    page
}

fn add_group(page: &mut Snapshot, group: Group) -> usize {
    let (index, start) = (page.groups.len(), page.nodes.len());
    page.groups.push(Group { id: Ref::Text(100_000 + index as u32), start, end: start, ..group });
    index
}

fn add_nodes(page: &mut Snapshot, text: &str, line: u32, group: Option<usize>) {
    for text in text.split(" + ").map(str::trim).filter(|text| !text.is_empty()) {
        let mut fields = fields(text, "role");
        fields["hints"] = fields.clone();
        let node: Node = serde_json::from_value(fields).expect("a node");
        let number = page.nodes.len() as u32 + 1;
        let rect = Rect { x: 0.0, y: f64::from(line) * 20.0, width: 200.0, height: 20.0 };
        page.nodes.push(Node {
            id: if node.role.is_text() { Ref::Text(number) } else { Ref::Element(number) },
            editable: node.editable || ["textbox", "searchbox"].contains(&node.role.to_string().as_str()),
            out_of_sight: rect.y >= 720.0,
            line,
            group,
            rect,
            ..node
        });
        let holders: Vec<usize> = page.ancestors(group).map(|(index, _)| index).collect();
        holders.into_iter().for_each(|index| page.groups[index].end = number as usize);
    }
}

fn fields(text: &str, first: &str) -> Value {
    let mut quoted = false;
    let mut parts = text.split(|c| {
        quoted ^= c == '`';
        c == ' ' && !quoted
    });
    let mut fields = json!({ first: parts.next().unwrap_or_default().to_lowercase() });
    for part in parts {
        match part.split_once('=').filter(|_| !part.starts_with('`')) {
            Some(("options", list)) => fields["options"] = list.trim_matches('`').split(',').collect(),
            Some((key, "false")) => fields[key] = false.into(),
            Some((key, value)) => fields[key] = value.trim_matches('`').into(),
            None if part.starts_with('`') => fields["name"] = part.trim_matches('`').into(),
            None => fields[part] = true.into(),
        }
    }
    fields
}

/// One plain step, with its targets resolved on the page.
pub fn act(step: &str, page: &Snapshot) -> Action<Element> {
    let action = steps::parse(step).expect("a plain step").remove(0);
    let purpose = Purpose::of(&action, 0);
    let resolve = |target: Target| match locate::resolve(&target, purpose, page) {
        Resolution::Exact(found) | Resolution::Likely(found) => Ok(found.node.into()),
        other => Err(format!("{step}: {other:?}")),
    };
    action.try_map(resolve).expect("a target that resolves")
}
