//! For `scripts/bench/gate`: reads one button's words a line, and prints the risk that the gate asks about, or `-`.

use std::io;

use tiller_protocol::{Action, Level, Node, Ref, Role, Snapshot};
use tiller_rules::gate;

fn main() -> io::Result<()> {
    for name in io::stdin().lines() {
        let button = Node { id: Ref::Element(1), role: Role::Button, name: name?, ..Node::default() };
        let page = Snapshot { url: "https://example.com/".into(), nodes: vec![button.clone()], ..Snapshot::default() };
        match gate::risk(&Action::Click { target: button.into() }, &page, Level::Normal) {
            Some(risk) => println!("{risk:?}"),
            None => println!("-"),
        }
    }
    Ok(())
}
