//! Finding a recorded element again, and declining when unsure.

mod content;
mod control;
mod english;
mod evidence;
mod fit;
mod marks;
mod meaning;
mod row;

use meaning::{Likeness, Meaning};
pub(crate) use meaning::{has_digit, usual_terms};
use tiller_protocol::{Fingerprint, Node, Snapshot};

use crate::{
    layout,
    locate::{self, Candidate, Purpose, Thing},
    text::{self, clip},
    workflow,
};

const NEAREST: usize = 3;
const MOST_TWINS: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Match {
    /// The element as it was recorded, but for what does not matter: its place, generated ids.
    Same(Candidate),
    /// It has changed, but is the best by a clear margin, and nothing speaks against it.
    Healed(Candidate),
    /// Several fit equally.
    Ambiguous(Vec<Candidate>),
    /// `why` is a sentence.
    Missing { why: String, nearest: Vec<Candidate> },
}

/// A [`Match`] before its candidates are described.
enum Verdict {
    Same(Thing),
    /// With the confidence.
    Healed(Thing, f64),
    Ambiguous(Vec<Thing>),
    Missing(Vec<Thing>),
}

/// `row` is the words by which the step named the element's row, if it did. If it did not, and the element has twins
/// in other rows, the row is named after its first telling text.
pub fn fingerprint(node: &Node, row: Option<&str>, page: &Snapshot) -> Fingerprint {
    match thing_of(node, page) {
        Some(Thing::Node(index)) => control::record(index, row.filter(|row| stands_in(node, row, page)), page),
        Some(group) => content::record(group, row.filter(|row| stands_in(node, row, page)), page),
        // A selector can name what a snapshot does not list.
        None => Fingerprint { role: node.role, name: clip(marks::name(node), 80), exact: true, ..Default::default() },
    }
}

/// The fingerprint of what a step reads, which will say something else next time.
pub fn reading(node: &Node, row: Option<&str>, page: &Snapshot) -> Fingerprint {
    match thing_of(node, page) {
        Some(Thing::Node(index)) if !marks::takes_value(node) && !content::is_label(index, page) => {
            content::record(Thing::Node(index), row.filter(|row| stands_in(node, row, page)), page)
        }
        _ => fingerprint(node, row, page),
    }
}

/// The words by which [`fingerprint`] would name the row of an element that has twins in other rows.
pub fn row_of(node: &Node, page: &Snapshot) -> Option<String> {
    control::row_of(layout::index_of(page, node)?, page)
}

/// The fingerprint to store after a heal. `stored` is the old one with its templates, which are kept, and `filled`
/// is the same with them filled in.
pub fn renewed(stored: &Fingerprint, filled: &Fingerprint, node: &Node, page: &Snapshot) -> Fingerprint {
    let record = if stored.varies { reading } else { fingerprint };
    let mut new = record(node, filled.row.as_deref(), page);
    for text in new.texts_mut() {
        *text = workflow::literal(text);
    }
    if caption(stored) != caption(filled) {
        *(if new.name.is_empty() { &mut new.label } else { &mut new.name }) = caption(stored).to_owned();
    }
    if stored.section != filled.section {
        new.section.clone_from(&stored.section);
    }
    new.row = stored.row.clone().or(new.row);
    new
}

/// The fingerprint's templates are filled in already.
pub fn find(wanted: &Fingerprint, purpose: Purpose, page: &Snapshot) -> Match {
    let goes_by_name = wanted.container.is_none() && !wanted.varies;
    let verdict = if goes_by_name { control::find(wanted, page) } else { content::find(wanted, page) };
    let one = |thing, score| locate::candidate_of(thing, score, page);
    let some = |things: Vec<Thing>, most, score| things.into_iter().take(most).map(|it| one(it, score)).collect();
    // What was typed into must still take text, whatever it is called.
    let suits = |thing| !matches!(thing, Thing::Node(at) if purpose.fit(&page.nodes[at]) < 0.5);
    match verdict {
        Verdict::Same(thing) => Match::Same(one(thing, 1.0)),
        Verdict::Healed(thing, confidence) if suits(thing) => Match::Healed(one(thing, confidence)),
        Verdict::Healed(thing, _) => Match::Missing { why: why(wanted, page), nearest: vec![one(thing, 0.4)] },
        Verdict::Ambiguous(things) => Match::Ambiguous(some(things, MOST_TWINS, 0.5)),
        Verdict::Missing(things) => Match::Missing { why: why(wanted, page), nearest: some(things, NEAREST, 0.4) },
    }
}

/// Why an element that another method picked cannot be the recorded one, if so: another row, an opposite meaning.
pub fn contradiction(wanted: &Fingerprint, node: &Node, page: &Snapshot) -> Option<String> {
    let thing = thing_of(node, page)?;
    if let Some(row) = wanted.row.as_deref().filter(|_| !row::holds(thing, wanted, page)) {
        return Some(format!("The {node} is not in the row \"{}\".", clip(row, 80)));
    }
    let Thing::Node(index) = thing else { return None };
    if wanted.varies || wanted.container.is_some() {
        return None;
    }
    let ours = Meaning::of(caption(wanted));
    let theirs = Meaning::of(&marks::caption(page, index, wanted.row.as_deref()));
    let is_equal = ours.likeness(&theirs, false) == Likeness::Equal;
    let section = Meaning::of(&marks::section(page, index, node.group));
    let how = match ours.conflict(&theirs) {
        _ if fit::Sought::new(wanted).is_known_other(index, page) => "was there beside it when it was recorded",
        _ if wanted.exact && !is_equal => "has another name",
        Some(how) if !ours.is_empty() => how,
        _ if wanted.place.is_some() && is_equal && control::is_other_twin(wanted, index, page) => "is its twin",
        _ if Meaning::of(&wanted.section).opposes(&section) => "is in another part of the page",
        _ => return None,
    };
    Some(format!("The {node} cannot be the {}: it {how}.", sought(wanted)))
}

fn thing_of(node: &Node, page: &Snapshot) -> Option<Thing> {
    let group = || page.groups.iter().position(|group| group.id == node.id).map(Thing::Group);
    layout::index_of(page, node).map(Thing::Node).or_else(group)
}

/// Words that do not name the node's row today would never find it again.
fn stands_in(node: &Node, row: &str, page: &Snapshot) -> bool {
    let lenient = Fingerprint { row: Some(row.to_owned()), row_in_part: true, ..Fingerprint::default() };
    thing_of(node, page).is_some_and(|thing| row::holds(thing, &lenient, page))
}

fn caption(print: &Fingerprint) -> &str {
    if print.name.is_empty() { &print.label } else { &print.name }
}

/// `button "Archive" in the row "Invoice 2208"`
fn sought(wanted: &Fingerprint) -> String {
    let kind = wanted.container.map_or(wanted.role.to_string(), |kind| format!("{kind:?}").to_lowercase());
    let quoted = |lead: &str, text: &str| Some(format!("{lead} \"{}\"", clip(text, 80))).filter(|_| !text.is_empty());
    let name = quoted(if wanted.varies && wanted.name.is_empty() { " for" } else { "" }, caption(wanted));
    let row = wanted.row.as_deref().and_then(|row| quoted(" in the row", row));
    let section = quoted(" under", &wanted.section).filter(|_| wanted.place.is_some() || caption(wanted).is_empty());
    [Some(kind), name, row.or(section)].into_iter().flatten().collect()
}

fn why(wanted: &Fingerprint, page: &Snapshot) -> String {
    if let Some(row) = wanted.row.as_deref().filter(|row| !text::shows(page, row)) {
        return format!("The page has no row \"{}\".", clip(row, 80));
    }
    let id = wanted.attributes.get(&tiller_protocol::Attribute::Id);
    let heir = id.and_then(|id| page.nodes.iter().find(|node| node.hints.html_id == *id));
    let reused = heir.map(|node| format!(" Its id now belongs to the {node}, which is not taken for it."));
    let twins = wanted.place.filter(|place| place.of > 1 && !wanted.varies);
    let twins = twins.map(|place| format!(" It was number {} of {} alike.", place.nth, place.of));
    format!("The page has no {}.{}", sought(wanted), reused.or(twins).unwrap_or_default())
}
