//! For `scripts/bench/gate`: reads a page and one of its controls as a line of JSON. Prints the risk that the gate asks
//! about or `-`, then the same for the control's words alone, then the reason on the card.

use std::io;

use serde::Deserialize;
use tiller_protocol::{Action, Hints, Node, Snapshot};
use tiller_rules::gate::{self, Judgement, Pending, Policy};

#[derive(Deserialize)]
struct Case {
    page: Snapshot,
    control: usize,
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let Case { page, control } = serde_json::from_str(&line?)?;
        let node = page.nodes.get(control).ok_or_else(|| io::Error::other("the page has no such control"))?;
        // A link to another page stays one, with an address that says nothing.
        let leads_away = node.hints.tag == "a" && node.hints.href.starts_with("http") && !node.hints.href.contains('#');
        let href = if leads_away { format!("{}other", page.url) } else { String::new() };
        let hints = Hints { href, ..Hints::default() };
        let bare = Node { id: node.id, role: node.role, name: node.name.clone(), hints, ..Node::default() };
        let alone = Snapshot { url: page.url.clone(), nodes: vec![bare.clone()], ..Snapshot::default() };
        let (in_page, by_words) = (click(node, &page), click(&bare, &alone));
        let risk = |asked: Option<&Pending>| asked.map_or_else(|| "-".to_owned(), |it| format!("{:?}", it.risk));
        let why = in_page.as_ref().map_or("", |it| &it.why);
        println!("{}\t{}\t{why}", risk(in_page.as_ref()), risk(by_words.as_ref()));
    }
    Ok(())
}

fn click(node: &Node, page: &Snapshot) -> Option<Pending> {
    match gate::judge(Action::Click { target: node.clone().into() }, page, &Policy::default()) {
        Judgement::Ask(pending) => Some(pending),
        Judgement::Allow(_) | Judgement::Refuse(_) => None,
    }
}
