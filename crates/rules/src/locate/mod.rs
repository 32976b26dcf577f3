//! Finding the element that a target names, and touching nothing when two fit equally.

mod choice;
mod description;
mod kind;
mod likeness;
pub mod option;
mod scope;
mod score;

use std::fmt;

use choice::{Choice, choose, top};
pub(crate) use description::{Clarity, Ordinal, Phrase, Reading, Relation, clarity, readings};
pub(crate) use kind::Kind;
pub use kind::Purpose;
pub(crate) use likeness::singular;
use score::Hit;
pub(crate) use score::Thing;
use tiller_protocol::{Group, GroupKind, Node, Ref, Role, Snapshot, Target};

use crate::{layout, text::clip};

/// Below this, a candidate is only a suggestion.
const SURE: f64 = 0.7;
const NEAREST: usize = 3;
const MOST_TWINS: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Resolution {
    /// A ref, or the one element of that very role and name.
    Exact(Candidate),
    /// The best by a clear margin, with a score of 0.7 or more.
    Likely(Candidate),
    /// Several fit equally. At most the first twenty are given.
    Ambiguous(Vec<Candidate>),
    Missing {
        nearest: Vec<Candidate>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub node: Node,
    /// The confidence that it is the one meant, from 0 to 1.
    pub score: f64,
    /// Its row or section, to tell twins apart. May be empty.
    pub context: String,
}

/// `button "Remove" in "Kettle"`
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.context.as_str() {
            "" => self.node.fmt(f),
            context => write!(f, "{} in \"{context}\"", self.node),
        }
    }
}

/// Resolves any target but [`Target::Css`], which only the browser can.
pub fn resolve(target: &Target, purpose: Purpose, page: &Snapshot) -> Resolution {
    let choice = match target {
        Target::Described(words) => described(words, purpose, page),
        Target::SearchBox => choose(score::search_boxes(page), None, purpose, page),
        Target::Ref(id) => by_ref(*id, page).map_or(Choice::Nothing, Choice::One),
        Target::TestId(id) => {
            let marked = (0..page.nodes.len()).filter(|at| !id.is_empty() && page.nodes[*at].hints.test_id == *id);
            choose(marked.map(|at| Hit { thing: Thing::Node(at), score: 1.0 }).collect(), None, purpose, page)
        }
        Target::Css(_) => Choice::Nothing,
    };
    match choice {
        Choice::One(hit) if hit.score >= 0.945 => Resolution::Exact(candidate(hit, page)),
        Choice::One(hit) => Resolution::Likely(candidate(hit, page)),
        Choice::Twins(hits) => {
            Resolution::Ambiguous(hits.into_iter().take(MOST_TWINS).map(|hit| candidate(hit, page)).collect())
        }
        Choice::Nothing => {
            let mut nearest = shortlist(target, purpose, page, NEAREST);
            nearest.retain(|candidate| candidate.score >= 0.2);
            Resolution::Missing { nearest }
        }
    }
}

/// The `count` likeliest elements, best first, for a model to pick from. If the words match few, the rest are
/// whatever suits the purpose. None is from outside a row or section that the target names in quotes.
pub fn shortlist(target: &Target, purpose: Purpose, page: &Snapshot, count: usize) -> Vec<Candidate> {
    let (readings, mut hits) = match target {
        Target::Described(words) => (description::readings(words), Vec::new()),
        Target::SearchBox => (Vec::new(), score::search_boxes(page)),
        Target::Ref(_) | Target::Css(_) | Target::TestId(_) => return Vec::new(),
    };
    hits.extend(readings.iter().flat_map(|reading| score::hits(&reading.head, purpose, page)));
    let usable = page.nodes.iter().enumerate().filter(|(_, node)| !node.label && purpose.fit(node) > 0.5);
    hits.extend(usable.map(|(at, node)| Hit {
        thing: Thing::Node(at),
        score: purpose.fit(node) * if node.out_of_sight { 0.04 } else { 0.05 },
    }));
    let scopes = readings.last().map_or(&[][..], |reading| &reading.scopes);
    for (relation, place) in scopes.iter().filter(|(relation, place)| *relation == Relation::In && place.quoted) {
        hits = scope::narrow(hits, *relation, place, false, page);
    }
    hits.sort_by(|one, other| other.score.total_cmp(&one.score));
    let mut found: Vec<Hit> = Vec::new();
    for hit in hits {
        if found.len() < count && found.iter().all(|other| other.thing != hit.thing) {
            found.push(hit);
        }
    }
    found.into_iter().map(|hit| candidate(hit, page)).collect()
}

/// All that fit the target about as well as the best does, in reading order.
pub(crate) fn all(target: &Target, page: &Snapshot) -> Vec<Node> {
    let hits = match target {
        Target::Described(words) => best_reading(words, Purpose::Point, page).map(|(_, hits)| hits).unwrap_or_default(),
        Target::TestId(id) => return page.nodes.iter().filter(|node| node.hints.test_id == *id).cloned().collect(),
        Target::SearchBox => score::search_boxes(page),
        Target::Ref(_) | Target::Css(_) => Vec::new(),
    };
    let best = top(&hits);
    hits.into_iter().filter(|hit| hit.score >= best - choice::ALIKE).map(|hit| candidate(hit, page).node).collect()
}

/// The node with this ref. For a container's ref, a node that stands for the container.
pub fn element(page: &Snapshot, id: Ref) -> Option<Node> {
    by_ref(id, page).map(|hit| candidate(hit, page).node)
}

fn by_ref(id: Ref, page: &Snapshot) -> Option<Hit> {
    let node = page.nodes.iter().position(|node| node.id == id).map(Thing::Node);
    let thing = node.or_else(|| page.groups.iter().position(|group| group.id == id).map(Thing::Group))?;
    Some(Hit { thing, score: 1.0 })
}

fn described(words: &str, purpose: Purpose, page: &Snapshot) -> Choice {
    let best = best_reading(words, purpose, page);
    best.map_or(Choice::Nothing, |(reading, hits)| choose(hits, reading.head.ordinal, purpose, page))
}

/// The reading that the page bears out best; between equals, the more literal.
fn best_reading(words: &str, purpose: Purpose, page: &Snapshot) -> Option<(Reading, Vec<Hit>)> {
    let mut best: Option<(f64, Reading, Vec<Hit>)> = None;
    for reading in description::readings(words) {
        let mut hits = score::hits(&reading.head, purpose, page);
        hits.retain(|hit| hit.score >= SURE);
        // The widest scope is named last.
        for (relation, place) in reading.scopes.iter().rev() {
            if !hits.is_empty() {
                hits = scope::narrow(hits, *relation, place, reading.head.ordinal.is_some(), page);
            }
        }
        // "the Search button" means a button, sooner than something called "Search button".
        let score = top(&hits) - if reading.head.kind.is_none() { 0.03 } else { 0.0 };
        if best.as_ref().is_none_or(|(best, ..)| score > best + 0.025) {
            best = Some((score, reading, hits));
        }
    }
    best.map(|(_, reading, hits)| (reading, hits))
}

/// Those of the things that stand in the row or card that the words name.
pub(crate) fn in_row(things: &[Thing], row: &str, page: &Snapshot) -> Vec<Thing> {
    let hits = things.iter().map(|thing| Hit { thing: *thing, score: 1.0 }).collect();
    let place = description::Phrase { name: row.to_owned(), kind: Some(kind::Kind::Row), ..Default::default() };
    scope::narrow(hits, Relation::In, &place, false, page).into_iter().map(|hit| hit.thing).collect()
}

pub(crate) fn candidate_of(thing: Thing, score: f64, page: &Snapshot) -> Candidate {
    candidate(Hit { thing, score }, page)
}

fn candidate(hit: Hit, page: &Snapshot) -> Candidate {
    let node = match hit.thing {
        Thing::Node(index) => page.nodes[index].clone(),
        Thing::Group(index) => stand_in(index, &page.groups[index], page),
    };
    Candidate { context: context(&node, hit.place(page), page), node, score: hit.score }
}

fn stand_in(index: usize, group: &Group, page: &Snapshot) -> Node {
    let nodes = page.nodes_in(group);
    let by_content = group.name.is_empty() || (group.kind == GroupKind::Cell && !nodes.is_empty());
    Node {
        id: group.id,
        role: Role::Text,
        name: if by_content { layout::gist(nodes, 80) } else { group.name.clone() },
        line: nodes.first().map_or(0, |node| node.line),
        group: Some(index),
        rect: group.rect,
        out_of_sight: !nodes.is_empty() && nodes.iter().all(|node| node.out_of_sight),
        ..Node::default()
    }
}

fn context(node: &Node, index: usize, page: &Snapshot) -> String {
    const LONGEST: usize = 80;
    let others = |nodes: &[Node]| {
        let telling = |other: &&Node| other.id != node.id && !matches!(other.role, Role::Button | Role::Checkbox);
        // A link that the rows around have as well, such as "Change", does not say which row this is.
        let near = page.nodes.iter().skip(index.saturating_sub(100)).take(200);
        let count = |of: &Node| near.clone().filter(|it| it.role == of.role && it.name == of.name).count();
        let is_stock = |it: &Node| it.role == Role::Link && count(it) >= count(node).saturating_sub(1).max(2);
        let own = nodes.iter().filter(telling).enumerate().filter(|(at, it)| *at == 0 || !is_stock(it));
        layout::gist(own.map(|(_, it)| it), LONGEST)
    };
    let holders = || page.ancestors(node.group).map(|(_, group)| group).filter(|group| group.id != node.id);
    let rows = holders().filter(|group| group.is_row());
    let label = (node.name.is_empty() && node.role.is_control()).then(|| layout::nearby_label(page, index)).flatten();
    let line =
        page.nodes[layout::line_of(page, index)].iter().filter(|other| other.role.is_text() && other.id != node.id);
    let named = holders().filter(|group| group.kind != GroupKind::Cell).map(|group| group.name.as_str());
    let heading = layout::heading_over(page, index).map(|heading| heading.name.as_str());
    let mut options = rows
        .map(|row| others(page.nodes_in(row)))
        .chain(label.map(|label| clip(label, LONGEST)))
        .chain([layout::gist(line, LONGEST)])
        .chain(named.chain(heading).map(|name| clip(name, LONGEST)));
    options.find(|text| !text.is_empty()).unwrap_or_default()
}
