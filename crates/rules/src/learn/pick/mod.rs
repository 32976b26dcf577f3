//! An element that the user points at: what can be pointed at, and the step that it makes.

mod lists;
mod step;

use tiller_protocol::{Aim, Fingerprint, Mark, Node, Pickable, Point, Ref, Role, Snapshot};

use super::{hand, naming};
use crate::{
    layout,
    locate::{self, Purpose, Thing},
    text::{clip, fold},
    workflow,
};

const MOST_LISTED: usize = 60;

#[derive(Debug, Clone, PartialEq)]
pub struct Picked {
    /// For a step, its whole line. Otherwise the target.
    pub words: String,
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unpickable {
    #[error("That element has left the page. Pick it again.")]
    Gone,
    #[error("This step cannot use the {0}. Pick another element, or change the step's first word.")]
    Unfit(String),
    #[error("No words tell that from the others on the page. Pick something beside it, or write css \"…\".")]
    Nameless,
}

/// What suits the aim and holds each word of `search`, with what is in sight first. Also how many more there are.
pub fn pickable(aim: &Aim, search: &str, page: &Snapshot) -> (Vec<Pickable>, usize) {
    let search = fold(search);
    let fits = |text: String| search.split_whitespace().all(|word| text.contains(word));
    if *aim == Aim::Rows {
        let all = lists::all(page).into_iter().map(|list| list.shown);
        return (all.filter(|it| fits(fold(&format!("{} {}", it.mark.name, it.kind)))).collect(), 0);
    }
    let purpose = step::purpose(aim);
    let is_meant = |index: &usize| {
        let node = &page.nodes[*index];
        let line = layout::gist(&page.nodes[layout::line_of(page, *index)], 200);
        fits(fold(&format!("{} {} {line}", layout::label_of(page, *index), kind(node))))
    };
    let suitable = (0..page.nodes.len()).filter(|index| suits(&page.nodes[*index], purpose));
    let mut found: Vec<usize> = suitable.filter(|index| search.is_empty() || is_meant(index)).collect();
    found.sort_by_cached_key(|index| {
        let (node, name) = (&page.nodes[*index], fold(layout::label_of(page, *index)));
        let is_named = search.split_whitespace().next().is_none_or(|word| name.contains(word));
        (!is_named, node.out_of_sight, purpose.fit(node) < 0.9)
    });
    let more = found.len().saturating_sub(MOST_LISTED);
    let listed = found.into_iter().take(MOST_LISTED).map(|index| {
        let mut shown = outlined(&page.nodes[index], page);
        shown.mark.name = clip(&naming::label(&page.nodes[index], page), 80);
        Pickable { context: locate::candidate_of(Thing::Node(index), 1.0, page).context, ..shown }
    });
    (listed.collect(), more)
}

/// What the pointer is on, with none of the page's text. `hit` is what the browser finds there.
pub fn at(aim: &Aim, point: Point, hit: Option<Ref>, page: &Snapshot) -> Option<Pickable> {
    if *aim == Aim::Rows {
        let area = |it: &Pickable| it.mark.rect.width * it.mark.rect.height;
        let under = lists::all(page).into_iter().map(|list| list.shown).filter(|it| it.mark.rect.contains(point));
        let smallest = under.min_by(|one, other| area(one).total_cmp(&area(other)))?;
        return Some(Pickable { mark: Mark { name: String::new(), ..smallest.mark }, ..smallest });
    }
    let node = hand::pressed(hit.and_then(|id| page.node(id)).or_else(|| hand::at(point, page))?, page);
    suits(node, step::purpose(aim)).then(|| outlined(node, page))
}

pub fn pick(aim: &Aim, id: Ref, page: &Snapshot) -> Result<Picked, Unpickable> {
    let node = || page.node(id).ok_or(Unpickable::Gone);
    let target = match aim {
        Aim::Step { line, nth, row } => return step::pick(line, *nth, row.as_deref(), node()?, page),
        Aim::Rows => lists::words(id, page)?,
        Aim::Element => {
            let target = naming::describe(node()?, Purpose::Point, &[], page).target;
            naming::finds(&target, node()?, Purpose::Point, page).then_some(target).ok_or(Unpickable::Nameless)?
        }
    };
    Ok(Picked { words: workflow::literal(&target.to_string()), fingerprint: None })
}

fn suits(node: &Node, purpose: Purpose) -> bool {
    let is_blank = node.role.is_text() && !node.name.chars().any(char::is_alphanumeric);
    !node.label && !is_blank && purpose.fit(node) > 0.5
}

fn kind(node: &Node) -> &'static str {
    match naming::noun(node) {
        "" if node.role == Role::Text => "text",
        "" => "element",
        noun => noun,
    }
}

fn outlined(node: &Node, page: &Snapshot) -> Pickable {
    Pickable {
        id: node.id,
        mark: Mark { role: node.role, name: String::new(), rect: node.rect, viewport: page.viewport },
        kind: kind(node).to_owned(),
        context: String::new(),
        out_of_sight: node.out_of_sight,
    }
}
