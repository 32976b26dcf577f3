//! Times recording and finding on a table of 16,000 nodes.

use std::time::Instant;

use tiller_protocol::{Group, GroupKind, Node, Ref, Role, Snapshot};
use tiller_rules::{
    heal::{self, Match},
    locate::Purpose,
};

use crate::Done;

const ROWS: usize = 4000;
const ROUNDS: u32 = 5;

fn table(button: &str) -> Snapshot {
    let mut page = Snapshot::default();
    for row in 0..ROWS {
        let start = page.nodes.len();
        let cells = [
            (Role::Link, format!("Invoice {row}")),
            (Role::Text, format!("£{}", row % 97)),
            (Role::Button, button.to_owned()),
            (Role::Button, "Print".to_owned()),
        ];
        for (role, name) in cells {
            let id = Ref::Element(page.nodes.len() as u32);
            page.nodes.push(Node { id, role, name, line: row as u32, group: Some(row), ..Node::default() });
        }
        let (id, end) = (Ref::Text(row as u32), page.nodes.len());
        page.groups.push(Group { id, kind: GroupKind::Row, start, end, ..Group::default() });
    }
    page
}

fn timed<T>(what: &str, work: impl Fn() -> T) -> T {
    let start = Instant::now();
    let result = (1..ROUNDS).fold(work(), |_, _| work());
    println!("{what}: {:.1} ms", (start.elapsed() / ROUNDS).as_secs_f64() * 1000.0);
    result
}

pub fn report() -> Done<()> {
    let (old, new) = (table("Archive"), table("Archive it"));
    for (what, node) in [("a link", &old.nodes[4 * 2208]), ("a button with 3,999 twins", &old.nodes[4 * 2208 + 2])] {
        let print = timed(&format!("Recording {what}"), || heal::fingerprint(node, None, &old));
        match timed(&format!("Finding {what}"), || heal::find(&print, Purpose::Click, &new)) {
            Match::Same(found) | Match::Healed(found) if found.node.id == node.id => {}
            other => return Err(format!("{what} was not found: {other:?}").into()),
        }
    }
    Ok(())
}
